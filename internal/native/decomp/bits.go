package decomp

import (
	"math/bits"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

func (g *generator) shiftLeft(x operand, count *csyntax.Expr, v *ssa.Value) operand {
	x = widened(x, int(v.Size))
	return g.typed(binary("<<", promoted(x.Type), x.Expr, count), v)
}

// asShift writes v, a product of x and a power of two, as a shift.
func (g *generator) asShift(x operand, v *ssa.Value) operand {
	const intValueBits = 31
	k := bits.TrailingZeros64(v.Args[1].Imm)
	count := integerLiteral(int64(k))
	// p[1] << 8 loses no bit, so it needs no cast.
	if x.zero && bits.Len64(v.Args[0].Max())+k <= min(intValueBits, 8*int(v.Size)) {
		return exactUnsigned(binary("<<", promoted(x.Type), x.Expr, count), v)
	}
	return g.shiftLeft(x, count, v)
}

func (g *generator) shiftRight(v *ssa.Value) operand {
	// The shift by which a distance in bytes becomes one in the largest scalars.
	const maxItemShift = 3
	a, count := v.Args[0], v.Args[1]
	signed := v.Op == ir.ShrS
	// `sub rax, rdi; sar rax, 2` is p - q for two int pointers.
	if signed && a.Inlined && count.IsConst() && count.Imm <= maxItemShift {
		if distance, ok := g.pointerDifference(a, 1<<count.Imm); ok {
			return distance
		}
	}
	x := g.read(a, signed)
	// C does not define a shift by the operand's width or more.
	if count.Max() >= 8*uint64(promoted(x.Type).Size) {
		x = widened(x, int(v.Size))
	}
	return exact(binary(">>", promoted(x.Type), x.Expr, g.unsigned(count).Expr), v, !signed, signed)
}

// bitwise writes &, | and ^.
func (g *generator) bitwise(v *ssa.Value) operand {
	a, b := v.Args[0], v.Args[1]
	if v.Size == 1 && a.IsBool() && b.IsBool() && !b.IsConst() {
		return natural(g.logical(v))
	}
	x := g.bitOperand(a)
	var y operand
	if b.IsConst() {
		y = g.maskLiteral(b)
	} else {
		y = g.bitOperand(b)
	}
	op, t := operators[v.Op], usual(x.Type, y.Type)
	zero := x.zero && y.zero
	if v.Op == ir.And {
		zero = x.zero || y.zero // either clears the upper bits
	}
	// A narrow negative operand would lose its upper bits beside a narrow unsigned one.
	sign := x.sign && y.sign && t.Signed
	if zero || sign {
		return exact(binary(op, t, x.Expr, y.Expr), v, zero, sign)
	}
	o := g.arithmetic(op, x, y, int(v.Size))
	return exact(o.Expr, v, o.zero, o.sign)
}

// logical writes a bitwise operation on two booleans.
func (g *generator) logical(v *ssa.Value) *csyntax.Expr {
	a, b := v.Args[0], v.Args[1]
	switch v.Op {
	case ir.And:
		return binary("&&", intType, g.condition(a), g.condition(b))
	case ir.Or:
		return binary("||", intType, g.condition(a), g.condition(b))
	}
	return binary("!=", intType, g.unsigned(a).Expr, g.unsigned(b).Expr)
}

// bitOperand is integer, but writes a product with a power of two as the shift that it is here: x << 4 | y.
func (g *generator) bitOperand(v *ssa.Value) operand {
	if v.Op == ir.Mul && v.Inlined && isPowerOfTwo(v.Args[1]) {
		return g.asShift(g.integer(v.Args[0]), v)
	}
	return g.integer(v)
}

// concatenation writes high << 32 | low.
func (g *generator) concatenation(v *ssa.Value) operand {
	lowBits := 8 * int64(v.Size) / 2
	high := g.shiftLeft(g.integer(v.Args[0]), integerLiteral(lowBits), v)
	return g.arithmetic("|", high, g.unsigned(v.Args[1]), int(v.Size))
}

// extraction writes some bytes of a wider value. The bytes above them stay until a use needs a cast.
func (g *generator) extraction(v *ssa.Value) operand {
	whole, skipped := v.Args[0], v.Imm
	o := g.integer(whole)
	if skipped > 0 {
		isInexact := !o.zero && !o.sign
		if isInexact || uint64(promoted(o.Type).Size) <= skipped {
			o = widened(o, int(whole.Size))
		}
		o.Expr = binary(">>", promoted(o.Type), o.Expr, integerLiteral(8*int64(skipped)))
	}
	if o.Type.Size == int(v.Size) {
		return g.typed(o.Expr, v)
	}
	nothingAbove := whole.Max()>>(8*skipped) <= ir.Mask(int(v.Size))
	isTop := skipped+uint64(v.Size) == uint64(whole.Size)
	return exact(o.Expr, v, o.zero && nothingAbove, o.sign && isTop)
}
