package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// condition returns v where only its truth matters.
func (g *generator) condition(v *ssa.Value) *csyntax.Expr {
	o := g.integer(v)
	if !o.sign {
		o = g.toUnsigned(o, v)
	}
	return tidy.Truth(o.Expr)
}

var comparisonOperators = [...]string{
	ir.Eq: "==", ir.Ne: "!=", ir.LessU: "<", ir.LessS: "<", ir.LessEqU: "<=", ir.LessEqS: "<=",
}

func isEquality(v *ssa.Value) bool { return v.Op == ir.Eq || v.Op == ir.Ne }

// comparison writes a comparison of integers or pointers.
func (g *generator) comparison(v *ssa.Value) *csyntax.Expr {
	a, b := v.Args[0], v.Args[1]
	op := comparisonOperators[v.Op]
	if readsBetterMirrored(v) {
		a, b = b, a
		op = tidy.Mirrored(op)
	}
	x, y := g.value(a), g.value(b)
	signed := v.Op == ir.LessS || v.Op == ir.LessEqS
	if !signed && g.isPointer(x.Expr) && !testsWrapping(v) {
		switch {
		case b.Is(0):
			return binary(op, intType, x.Expr, g.null())
		case g.isPointer(y.Expr):
			return binary(op, intType, x.Expr, g.toPointer(y, b, g.decayed(x.Expr)))
		}
	}
	x, y = g.toInteger(x, a), g.toInteger(y, b)
	switch {
	case isEquality(v) && b.IsConst():
		x, y = g.equatableToConstant(x, a, b)
	case isEquality(v):
		x, y = g.equatable(x, y, a, b)
	case signed && b.IsConst():
		x, y = g.toSigned(x, a), g.number(b, true)
	case signed:
		x, y = g.toSigned(x, a), g.toSigned(y, b)
	case b.IsConst():
		x, y = g.toUnsigned(x, a), g.number(b, false)
	default:
		x, y = g.orderedUnsigned(x, y, a, b)
	}
	return tidy.Rounder(binary(op, intType, x.Expr, beside(y, x.Expr).Expr))
}

// testsWrapping recognises p + n < p and p - 1 == 0. C compilers take it that a pointer never wraps,
// even under -fwrapv, and would drop such a test unless it is of integers.
func testsWrapping(v *ssa.Value) bool {
	isSumOf := func(sum, term *ssa.Value) bool {
		movesTerm := sum.Op == ir.Add && slices.Contains(sum.Args, term) || sum.Op == ir.Sub && sum.Args[0] == term
		// end = p + n; if (p < end) is as the source had it.
		return movesTerm && (sum.Inlined || sum.Args[1].IsConst())
	}
	a, b := v.Args[0], v.Args[1]
	if isEquality(v) {
		return a.Op == ir.Add && b.Is(0)
	}
	return isSumOf(a, b) || isSumOf(b, a)
}

// readsBetterMirrored puts what varies on the left and its bound on the right: i < n, not n > i.
func readsBetterMirrored(v *ssa.Value) bool {
	a, b := v.Args[0], v.Args[1]
	switch {
	case a.IsConst(), b.IsStep():
		return true
	case isEquality(v):
		return a.Op == ssa.Param && b.Op == ssa.Phi
	}
	return a.Block == nil && b.Block != nil
}

// orderedUnsigned makes C compare two operands as unsigned, with as few casts as it can.
// One unsigned operand of the full width converts the other.
func (g *generator) orderedUnsigned(x, y operand, a, b *ssa.Value) (left, right operand) {
	suffices := func(x, y operand) bool {
		t := usual(x.Type, y.Type)
		return !t.Signed && t.Size == int(a.Size)
	}
	if !suffices(x, y) {
		x = g.toUnsigned(x, a)
	}
	if !suffices(x, y) {
		y = g.toUnsigned(y, b)
	}
	return x, y
}

// equatableToConstant spells the constant c so that it equals x exactly when their values are equal.
func (g *generator) equatableToConstant(x operand, a, c *ssa.Value) (left, right operand) {
	size := int(a.Size)
	// From an int upwards, C converts the constant to x's type, so that u == -1 works. A narrower x is promoted first.
	anySignServes := x.Type.Size == size && (size >= intSize || c.NonNegative())
	switch {
	case anySignServes:
		y := g.naturalNumber(c)
		isInexact := size == longLongSize && !y.sign && !y.zero
		if y.Type.Size > size || isInexact {
			y = g.number(c, x.sign)
		}
		// A wider literal widens x too, whose sign then matters.
		if y.Type.Size > size && !x.sign && !x.zero {
			x = g.toUnsigned(x, a)
		}
		return x, y
	case x.sign && !x.zero:
		return x, g.number(c, true)
	}
	return g.toUnsigned(x, a), g.number(c, false)
}

// equatable makes two operands equal exactly when their values are.
func (g *generator) equatable(x, y operand, a, b *ssa.Value) (left, right operand) {
	size := int(a.Size)
	common := usual(x.Type, y.Type)
	bothUnsigned := x.zero && y.zero
	bothSigned := x.sign && y.sign && common.Signed
	haveOneType := x.Type.Size == size && ctype.Same(x.Type, y.Type)
	switch {
	case common.Size == size, bothUnsigned, bothSigned, haveOneType:
	case x.Type.Size == size && size >= intSize:
		y.Expr = cast(x.Type, y.Expr)
	case y.Type.Size == size && size >= intSize:
		x.Expr = cast(y.Type, x.Expr)
	default:
		x, y = g.toUnsigned(x, a), g.toUnsigned(y, b)
	}
	return x, y
}
