package ssa

import (
	"math/bits"

	"rea/internal/native/ir"
)

// findKnownZeros recomputes which bits of each value are always 0. Phis start
// with all bits known, so that a flag passed round a loop stays a boolean.
func (f *Func) findKnownZeros() {
	var phis []*Value
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			phi.zeros = ^uint64(0)
			for i, a := range phi.Args {
				if b.Preds[i].ID >= b.ID {
					phi.zeros = 0
					break
				}
				phi.zeros &= a.zeros
			}
		}
		phis = append(phis, b.Phis...)
		for _, v := range b.Values {
			v.zeros = knownZeros(v)
		}
	}
	for _, phi := range phis {
		phi.zeros = ^uint64(0)
	}
	for changed := true; changed; {
		changed = false
		for _, phi := range phis {
			zeros := phi.zeros
			for _, a := range phi.Args {
				zeros &= a.zeros
			}
			changed = changed || zeros != phi.zeros
			phi.zeros = zeros
		}
	}
}

// upTo returns the bits that a number no greater than n can have.
func upTo(n uint64) uint64 { return 1<<bits.Len64(n) - 1 }

func lowZeros(v *Value) int { return bits.TrailingZeros64(v.Max()) }

func knownZeros(v *Value) uint64 { return ^(possibleBits(v) & v.mask()) }

func possibleBits(v *Value) uint64 {
	const all = ^uint64(0)
	if len(v.Args) == 0 || v.Size > longestInt {
		return all
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch v.Op {
	case ir.And:
		return x.Max() & y.Max()
	case ir.Or, ir.Xor:
		return x.Max() | y.Max()
	case ir.Select:
		return v.Args[1].Max() | y.Max()
	case ir.Add:
		low := all << min(lowZeros(x), lowZeros(y))
		if sum, carry := bits.Add64(x.Max(), y.Max(), 0); carry == 0 {
			return upTo(sum) & low
		}
		return low
	case ir.Mul:
		if y.IsConst() && bits.OnesCount64(y.Imm) == 1 {
			return x.Max() * y.Imm
		}
		low := all << (lowZeros(x) + lowZeros(y))
		if high, product := bits.Mul64(x.Max(), y.Max()); high == 0 {
			return upTo(product) & low
		}
		return low
	case ir.ShrU, ir.ShrS:
		switch {
		case v.Op == ir.ShrS && !x.NonNegative():
			return all
		case y.IsConst():
			return x.Max() >> y.Imm
		}
		return upTo(x.Max())
	case ir.DivU:
		if y.IsConst() && y.Imm != 0 {
			return upTo(x.Max() / y.Imm)
		}
		return upTo(x.Max())
	case ir.RemU:
		return upTo(min(x.Max(), y.Max()))
	case ir.ZeroExt:
		return x.Max()
	case ir.SignExt:
		return uint64(ir.Signed(x.Max(), x.size()))
	case ir.Extract:
		return x.Max() >> (8 * v.Imm)
	case ir.Concat:
		return x.Max()<<y.bits() | y.Max()
	case ir.PopCount, ir.LeadingZeros, ir.TrailingZeros:
		return upTo(x.bits())
	case ir.AddOverflows, ir.SubOverflows, ir.BoolNot:
		return 1
	}
	if v.Op.IsCompare() || v.Op.IsFloatCompare() {
		return 1
	}
	return all
}
