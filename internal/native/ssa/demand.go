package ssa

import (
	"math/bits"
	"slices"

	"rea/internal/native/ir"
)

// A demand is the part of a value that its users can tell from any other.
type demand struct {
	bits uint64
	// width is in bytes, and ignores masks: x & 1 does not make x a byte.
	width uint8
}

func (f *Func) findDemands() []demand {
	demands := make([]demand, f.nextID)
	changed := true
	want := func(v *Value, mask uint64, width uint8) {
		d := &demands[v.ID]
		if next := (demand{d.bits | mask&v.mask(), max(d.width, min(width, v.Size))}); next != *d {
			*d = next
			changed = changed || v.Op != ir.Const
		}
	}
	for changed {
		again := false
		for _, b := range slices.Backward(f.Blocks) {
			for _, v := range b.Control {
				want(v, ^uint64(0), v.Size)
			}
			for _, v := range slices.Backward(b.Values) {
				passDemand(v, demands[v.ID], want)
			}
			// Only a phi can reach a value that this round has already seen.
			changed = false
			for _, phi := range b.Phis {
				for i, a := range phi.Args {
					before := changed
					want(a, demands[phi.ID].bits, demands[phi.ID].width)
					changed = before || changed && b.Preds[i].ID >= b.ID
				}
			}
			again = again || changed
		}
		changed = again
	}
	return demands
}

func passDemand(v *Value, d demand, want func(*Value, uint64, uint8)) {
	const all = ^uint64(0)
	if len(v.Args) == 0 || d.width == 0 && v.IsPure() {
		return
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch v.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Neg: // a bit of the result depends on all those below it
		want(x, upTo(d.bits), d.width)
		want(y, upTo(d.bits), d.width)
	case ir.And, ir.Or, ir.Xor, ir.Not, ir.ZeroExt:
		if v.Op == ir.And && y.IsConst() {
			want(x, d.bits&y.Imm, min(d.width, max(intSize, widthFor((bits.Len64(y.Imm)+7)/8))))
			return
		}
		want(x, d.bits, d.width)
		want(y, d.bits, d.width)
	case ir.Select:
		want(x, all, 1)
		want(v.Args[1], d.bits, d.width)
		want(y, d.bits, d.width)
	case ir.SignExt:
		if d.bits > x.mask() {
			d.bits |= signBit(x.size())
		}
		want(x, d.bits, d.width)
	case ir.Extract:
		want(x, d.bits<<(8*v.Imm), widthFor(int(v.Imm)+int(d.width)))
	case ir.Concat:
		want(y, d.bits, d.width)
		if high := d.bits >> y.bits(); high != 0 {
			want(x, high, x.Size)
		}
	default:
		for _, a := range v.Args {
			want(a, all, a.Size)
		}
	}
}

func widthFor(bytes int) uint8 {
	if bytes > longestInt {
		return longestInt
	}
	return 1 << bits.Len(uint(max(bytes, 1)-1))
}

// narrow shrinks values to the bytes that are used. It changes the bits that are
// not, so it must not share a walk with rules that rely on known bits.
func (f *Func) narrow() {
	demands := f.findDemands()
	f.narrowParams(demands)
	f.reshapePhis(func(phi *Value) *Value {
		if width := int(demands[phi.ID].width); width > 0 && width < phi.size() && phi.Size <= longestInt {
			return f.emit(ir.ZeroExt, phi.size(), 0, f.partOfPhi(phi, 0, width))
		}
		return nil
	})
	f.walk(func(v *Value) *Value {
		if int(v.ID) >= len(demands) || v.Size > longestInt || v.Size == 0 || v.HasEffect() {
			return v
		}
		return f.narrowValue(v, demands[v.ID])
	}, nil)
}

func (f *Func) narrowValue(v *Value, d demand) *Value {
	width, size := int(d.width), v.size()
	if width == 0 {
		return f.undef(size)
	}
	if isNeedlessMask(v, d) {
		return v.Args[0]
	}
	widened := func(x *Value) *Value { return f.emit(ir.ZeroExt, size, 0, x) }
	switch v.Op {
	case ir.Concat:
		if d.bits>>(4*v.Size) == 0 {
			return widened(v.Args[1])
		}
	case ir.Load, Result:
		if width < size && !hasKnownType(v) {
			source := v.Args[0]
			if at := f.partInMemory(0, width, size); v.Op == ir.Load && at != 0 {
				source = f.emit(ir.Add, f.word, 0, source, f.Const(f.word, uint64(at)))
			}
			narrow := f.emit(v.Op, width, v.Imm, source)
			narrow.Reg = v.Reg
			return widened(narrow)
		}
	case ir.Add, ir.Sub, ir.Mul, ir.Neg, ir.Not, ir.And, ir.Or, ir.Xor, ir.Select:
		width = max(width, intSize) // C computes in nothing smaller
		if width >= size || v.Args[0].isSymbolic() {
			break
		}
		args := slices.Clone(v.Args)
		for i, a := range args {
			if v.Op != ir.Select || i > 0 {
				args[i] = f.emit(ir.Extract, width, 0, a)
			}
		}
		return widened(f.emit(v.Op, width, 0, args...))
	}
	return v
}

// isNeedlessMask reports whether v is a bitwise operation with a constant that changes no bit in demand.
func isNeedlessMask(v *Value, d demand) bool {
	if !isBitwise(v.Op) || !v.Args[1].IsConst() {
		return false
	}
	c := v.Args[1].Imm
	if v.Op != ir.And {
		return d.bits&c == 0
	}
	all := ir.Mask(int(d.width))
	onlyTruncates := c&all == all                                           // (char)(x & 0xff)
	maskedAgain := v.Uses == 1 && bits.OnesCount64(d.bits) < 8*int(d.width) // (x & 0xf) & 1
	return d.bits&^c == 0 && (onlyTruncates || maskedAgain)
}

// hasKnownType reports whether a Load or a Result has a size that must stay.
func hasKnownType(v *Value) bool {
	if v.Op == ir.Load {
		return isCharacterClass(v.Args[0])
	}
	return v.Args[0].Call.Results[v.Imm].Type != nil
}

func (f *Func) narrowParams(demands []demand) {
	for i := range f.Params {
		p := &f.Params[i]
		old := f.leaves[leaf{Param, uint8(p.Size), uint64(i)}]
		if old == nil || p.Type != nil || p.Size > longestInt {
			continue
		}
		width := int(demands[old.ID].width)
		if p.Float {
			width = max(width, floatSize)
		}
		// On a 32-bit stack a narrower parameter would move those after it.
		if width == 0 || width >= p.Size || p.Size > f.word && p.IsStack() {
			continue
		}
		entry := f.Blocks[0]
		f.replace(old, f.emitIn(entry, ir.ZeroExt, p.Size, 0, f.leaf(Param, width, uint64(i))))
		moveLastToFront(entry, 1)
		p.Resize(width)
	}
}
