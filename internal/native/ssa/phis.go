package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// reshapePhis replaces each phi for which step returns a value. What step emits goes at the top of the block.
func (f *Func) reshapePhis(step func(*Value) *Value) {
	for _, b := range f.Blocks {
		if len(b.Phis) == 0 {
			continue
		}
		top := &Block{}
		f.current = top
		for _, phi := range slices.Clone(b.Phis) {
			if phi.forward != nil {
				continue
			}
			f.pc = phi.PC
			if with := step(phi); with != nil {
				f.replace(phi, with)
			}
		}
		for _, v := range top.Values {
			v.Block = b
		}
		if len(top.Values) > 0 {
			b.Values = append(top.Values, b.Values...)
		}
	}
}

// partOfPhi returns a new phi of some bytes of phi's arguments.
func (f *Func) partOfPhi(phi *Value, offset, size int) *Value {
	part := f.newPhi(phi.Block, size)
	part.Reg, part.Slot = phi.Reg, phi.Slot
	for i, a := range phi.Args {
		part.Args = append(part.Args, f.emitIn(phi.Block.Preds[i], ir.Extract, size, uint64(offset), a))
	}
	return part
}

// shrinkPhis moves an extension that all of a phi's arguments have to its result,
// and merges phis that are the same.
func (f *Func) shrinkPhis() {
	f.reshapePhis(func(phi *Value) *Value {
		for _, other := range phi.Block.Phis {
			if other == phi {
				break
			}
			if other.forward == nil && other.Size == phi.Size && areTwins(other, phi) {
				return other
			}
		}
		if x := unsignedConversion(phi); x != nil {
			return f.emit(ir.FFromU, phi.size(), 0, x)
		}
		if wide := widerTwin(phi); wide != nil {
			return f.emit(ir.Extract, phi.size(), 0, wide)
		}
		if v := f.followingCounter(phi); v != nil {
			return v
		}
		if op, size := commonExtension(phi); size > 0 {
			return f.emit(op, phi.size(), 0, f.partOfPhi(phi, 0, size))
		}
		return nil
	})
}

// areTwins reports whether two phis start equal and are updated alike.
func areTwins(a, b *Value) bool {
	for i, x := range a.Args {
		y := b.Args[i]
		xBase, xStep := x.SplitOffset()
		yBase, yStep := y.SplitOffset()
		if x != y && (xBase != a || yBase != b || xStep != yStep) {
			return false
		}
	}
	return true
}

// maxWeb bounds how many phis, and how many arguments of one, are searched for a common extension.
const maxWeb = 16

// commonExtension returns an extension, and a size to extend from, that give every value of phi.
// The size is 0 if there is none.
func commonExtension(phi *Value) (ir.Opcode, int) {
	if phi.Size > longestInt || phi.Size < intSize {
		return 0, 0
	}
	op, size, constants, ok := extensionsInto(phi)
	switch {
	case !ok && phi.Size == longestInt && phi.fitsInt():
		return ir.ZeroExt, intSize
	case !ok:
		return 0, 0
	case op == ir.Invalid: // only constants
		op, size = ir.ZeroExt, intSize
	}
	for _, c := range constants {
		for size < phi.size() && !c.isExtendedFrom(op, size) {
			size = max(intSize, 2*size)
		}
	}
	if size >= phi.size() {
		return 0, 0
	}
	return op, size
}

// extensionsInto reports whether all that reaches phi, through other phis too, is constant or extended
// in one way. It returns that way, the widest size that is extended, and the constants.
func extensionsInto(phi *Value) (op ir.Opcode, size int, constants []*Value, ok bool) {
	if len(phi.Args) > maxWeb {
		return 0, 0, nil, false
	}
	op = ir.Invalid
	web := []*Value{phi}
	for i := 0; i < len(web) && len(web) < maxWeb; i++ {
		for _, a := range web[i].Args {
			switch {
			case a.Op == ir.Undef:
			case a.IsConst():
				constants = append(constants, a)
			case a.Op == Phi:
				if !slices.Contains(web, a) {
					web = append(web, a)
				}
			case a.isExtension() && (op == ir.Invalid || op == a.Op):
				op = a.Op
				size = max(size, a.Args[0].size())
			default:
				return 0, 0, nil, false
			}
		}
	}
	return op, size, constants, len(web) < maxWeb
}

// widerTwin returns a phi of which this one is always the low part.
func widerTwin(phi *Value) *Value {
	if !slices.ContainsFunc(phi.Args, func(a *Value) bool { return a.Op == ir.Extract }) {
		return nil
	}
next:
	for _, wide := range phi.Block.Phis {
		if wide.Size <= phi.Size || wide.forward != nil {
			continue
		}
		for i, a := range phi.Args {
			w := wide.Args[i]
			bothUnchanged := a == phi && w == wide
			if !a.truncates(w) && !a.isLowConstantOf(w) && !bothUnchanged {
				continue next
			}
		}
		return wide
	}
	return nil
}
