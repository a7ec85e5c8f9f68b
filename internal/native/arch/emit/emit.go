// Package emit spells out the idioms that the lifters share.
package emit

import "rea/internal/native/ir"

// A Builder adds those idioms to an ir.Builder.
type Builder struct{ *ir.Builder }

// WithConst applies a binary operation to x and a constant.
func (b Builder) WithConst(code ir.Opcode, x ir.Ref, c uint64) ir.Ref {
	return b.Binary(code, x, b.Const(b.Size(x), c))
}

// CompareConst compares x with a constant.
func (b Builder) CompareConst(code ir.Opcode, x ir.Ref, c uint64) ir.Ref {
	return b.Compare(code, x, b.Const(b.Size(x), c))
}

// ShiftBy shifts or rotates x by a constant. A shift may move every bit out.
func (b Builder) ShiftBy(code ir.Opcode, x ir.Ref, count int) ir.Ref {
	if top := 8*b.Size(x) - 1; count > top {
		if code != ir.ShrS {
			return b.Const(b.Size(x), 0)
		}
		count = top
	}
	if count == 0 {
		return x
	}
	return b.Binary(code, x, b.Const(1, uint64(count)))
}

// ShiftOrFill is ShiftBy for an unsigned count that is known only at run time.
func (b Builder) ShiftOrFill(code ir.Opcode, x, count ir.Ref) ir.Ref {
	width := 8 * b.Size(x)
	shifted := b.Binary(code, x, b.WithConst(ir.And, b.Extract(count, 0, 1), uint64(width-1)))
	return b.Select(b.CompareConst(ir.LessU, count, uint64(width)), shifted, b.ShiftBy(code, x, width))
}

// Not negates a boolean.
func (b Builder) Not(cond ir.Ref) ir.Ref { return b.Unary(ir.BoolNot, cond) }

// Negative tests the sign of x.
func (b Builder) Negative(x ir.Ref) ir.Ref { return b.CompareConst(ir.LessS, x, 0) }

// TestBit gives bit n of x as a boolean.
func (b Builder) TestBit(x ir.Ref, n int) ir.Ref {
	if n == 8*b.Size(x)-1 {
		return b.Negative(x)
	}
	return b.CompareConst(ir.Ne, b.WithConst(ir.And, x, 1<<n), 0)
}

// Resize truncates or zero-extends x.
func (b Builder) Resize(x ir.Ref, size int) ir.Ref {
	if size < b.Size(x) {
		return b.Extract(x, 0, size)
	}
	return b.Convert(ir.ZeroExt, size, x)
}

// Extend widens x.
func (b Builder) Extend(x ir.Ref, size int, signed bool) ir.Ref {
	if signed {
		return b.Convert(ir.SignExt, size, x)
	}
	return b.Convert(ir.ZeroExt, size, x)
}

// AddWithCarry gives x + y + carryIn, with its carry and its signed overflow.
func (b Builder) AddWithCarry(x, y, carryIn ir.Ref) (r, carry, overflow ir.Ref) {
	sum, c := b.Binary(ir.Add, x, y), b.Resize(carryIn, b.Size(x))
	r = b.Binary(ir.Add, sum, c)
	carry = b.Binary(ir.Or, b.Compare(ir.LessU, sum, x), b.Compare(ir.LessU, r, sum))
	overflow = b.Binary(ir.Xor, b.Compare(ir.AddOverflows, x, y), b.Compare(ir.AddOverflows, sum, c))
	return r, carry, overflow
}

// SubWithBorrow gives x - y - borrow, and whether that is below zero for unsigned and for signed operands.
func (b Builder) SubWithBorrow(x, y, borrow ir.Ref) (r, below, less ir.Ref) {
	r = b.Binary(ir.Sub, b.Binary(ir.Sub, x, y), b.Resize(borrow, b.Size(x)))
	tie := b.Binary(ir.And, b.Compare(ir.Eq, x, y), borrow)
	return r, b.Binary(ir.Or, b.Compare(ir.LessU, x, y), tie), b.Binary(ir.Or, b.Compare(ir.LessS, x, y), tie)
}

// BySize picks the 32- or the 64-bit variant of an intrinsic, which are adjacent.
func BySize(id32 ir.Intrinsic, size int) ir.Intrinsic { return id32 + ir.Intrinsic(size/8) }
