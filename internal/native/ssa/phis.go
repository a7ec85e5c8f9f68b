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

func commonExtension(phi *Value) (ir.Opcode, int) {
	if phi.Size > 8 || phi.Size < 4 {
		return 0, 0
	}
	op, size := ir.Invalid, 0
	var constants []*Value
	web := []*Value{phi}
	if slices.ContainsFunc(phi.Args, func(a *Value) bool {
		return a.Op != Phi && a.Op != ir.Undef && a.Op != ir.Const && a.Op != ir.ZeroExt && a.Op != ir.SignExt
	}) || len(phi.Args) > 16 {
		if phi.Size == 8 && phi.Max() <= 0xffffffff {
			return ir.ZeroExt, 4
		}
		return 0, 0
	}
	const maxWeb = 16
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
			case (a.Op == ir.ZeroExt || a.Op == ir.SignExt) && (op == ir.Invalid || op == a.Op):
				op, size = a.Op, max(size, a.Args[0].size())
			default:
				if phi.Size == 8 && phi.Max() <= 0xffffffff {
					return ir.ZeroExt, 4
				}
				return 0, 0
			}
		}
	}
	if len(web) >= maxWeb && phi.Size == 8 && phi.Max() <= 0xffffffff {
		return ir.ZeroExt, 4
	} else if len(web) >= maxWeb {
		return 0, 0
	}
	if op == ir.Invalid {
		op, size = ir.ZeroExt, 4
	}
	for _, c := range constants {
		for size < phi.size() && (op == ir.ZeroExt && c.Imm > ir.Mask(size) || op == ir.SignExt && c.Int() != ir.Signed(c.Imm, size)) {
			size = max(4, 2*size)
		}
	}
	if size >= phi.size() {
		return 0, 0
	}
	return op, size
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
			low := a.Op == ir.Extract && a.Imm == 0 && a.Args[0] == w || a.IsConst() && w.IsConst() && w.Imm&a.mask() == a.Imm
			if !low && (a != phi || w != wide) {
				continue next
			}
		}
		return wide
	}
	return nil
}
