package decomp

import (
	"math"
	"math/bits"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// readsVariable reports whether v is written by its variable's name, rather than spelled out.
func (g *generator) readsVariable(v *ssa.Value) bool { return v.HasVariable() && v != g.defining }

// value returns v where it is an operand.
func (g *generator) value(v *ssa.Value) operand {
	if part := g.bound[v]; part != nil {
		return g.typed(part.Copy(), v)
	}
	if g.readsVariable(v) {
		return g.typed(reference(g.variable(v)), v)
	}
	g.defining = nil
	switch {
	case v.IsConst():
		return g.naturalNumber(v)
	case v.IsPadding():
		return natural(g.helperName(csyntax.Unused, intType))
	case v.Op == ir.Undef:
		return natural(g.undefined())
	case v.Op == ssa.Canary:
		return g.typed(g.helperName("stack_guard", ctype.Integer(int(v.Size), false)), v)
	case v.Block == nil:
		return operand{Expr: g.address(v.AsOperand(), nil)}
	case v.Op.IsCompare():
		return natural(g.comparison(v))
	case isFloatOperation(v.Op):
		return g.floatOperation(v)
	}
	switch v.Op {
	case ir.Load:
		return g.typed(g.place(v.Args[0], g.types.Of(v), false), v)
	case ir.Add, ir.Sub:
		return g.sum(v)
	case ir.Mul:
		return g.product(v)
	case ir.Neg, ir.Not:
		x := widened(g.integer(v.Args[0]), int(v.Size))
		return g.typed(prefix(operators[v.Op], promoted(x.Type), x.Expr), v)
	case ir.Shl:
		return g.shiftLeft(g.integer(v.Args[0]), g.unsigned(v.Args[1]).Expr, v)
	case ir.ShrU, ir.ShrS:
		return g.shiftRight(v)
	case ir.And, ir.Or, ir.Xor:
		return g.bitwise(v)
	case ir.DivU, ir.RemU, ir.DivS, ir.RemS:
		return g.division(v)
	case ir.BoolNot:
		return natural(tidy.Not(g.condition(v.Args[0])))
	case ir.Select:
		return g.choice(v, nil)
	case ir.ZeroExt:
		return natural(g.unsigned(v.Args[0]).Expr)
	case ir.SignExt:
		return exactSigned(g.signed(v.Args[0]).Expr, v)
	case ir.Extract:
		return g.extraction(v)
	case ir.Concat:
		return g.concatenation(v)
	case ir.Call, ssa.Result:
		return g.result(v)
	}
	return g.namedOperation(v)
}

var operators = [...]string{
	ir.Add: "+", ir.Mul: "*", ir.DivU: "/", ir.DivS: "/", ir.RemU: "%", ir.RemS: "%",
	ir.Neg: "-", ir.Not: "~", ir.And: "&", ir.Or: "|", ir.Xor: "^",
}

// arithmetic joins two operands with an operator that wraps, in at least size bytes.
func (g *generator) arithmetic(op string, x, y operand, size int) operand {
	if usual(x.Type, y.Type).Size < size {
		// A cast reads better on a variable than on a number.
		if x.Kind == csyntax.Number && y.Kind != csyntax.Number {
			y = widened(y, size)
		} else {
			x = widened(x, size)
		}
	}
	t := usual(x.Type, y.Type)
	fullWidth := t.Size == size
	return operand{Expr: binary(op, t, x.Expr, y.Expr), zero: fullWidth && !t.Signed, sign: fullWidth && t.Signed}
}

// addOrMultiply writes the sum or the product v.
// Operands that are too small to overflow, such as two bytes, need no cast.
func (g *generator) addOrMultiply(x, y operand, v *ssa.Value) operand {
	op := operators[v.Op]
	if x.zero && y.zero && fitsInt(v) {
		return exactUnsigned(binary(op, usual(x.Type, y.Type), x.Expr, y.Expr), v)
	}
	o := g.arithmetic(op, x, y, int(v.Size))
	return exact(o.Expr, v, o.zero, o.sign)
}

// fitsInt reports whether a sum or a product overflows neither an int nor its own size.
func fitsInt(v *ssa.Value) bool {
	a, b := v.Args[0].Max(), v.Args[1].Max()
	if a > math.MaxInt32 || b > math.MaxInt32 {
		return false
	}
	most := a * b
	if v.Op == ir.Add {
		most = a + b
	}
	return most <= min(math.MaxInt32, ir.Mask(int(v.Size)))
}

// maxSubtracted bounds the n for which x + -n is always written x - n. A larger one may be the constant of a hash.
const maxSubtracted = 1 << 20

func (g *generator) sum(v *ssa.Value) operand {
	size := int(v.Size)
	if size == g.word {
		if sum := v.Sum(); g.types.Base(sum) >= 0 {
			return operand{Expr: g.address(sum, nil)}
		}
	}
	if distance, ok := g.pointerDifference(v, 1); ok {
		return distance
	}
	left, y := g.integer(v.Args[0]), v.Args[1]
	switch {
	case v.Op == ir.Sub:
		return g.arithmetic("-", left, g.integer(y), size)
	case y.IsConst() && looksNegative(y.Int(), maxSubtracted):
		amount := natural(integerLiteral(-y.Int()))
		return g.arithmetic("-", left, beside(amount, left.Expr), size)
	case y.IsConst():
		return g.addOrMultiply(left, g.number(y, false), v)
	}
	return g.addOrMultiply(left, g.integer(y), v)
}

// pointerDifference writes p - q for a distance in items of the given size. It reports false if v is no such thing.
func (g *generator) pointerDifference(v *ssa.Value, item int) (operand, bool) {
	if v.Op != ir.Sub {
		return operand{}, false
	}
	var ends [2]*ssa.Value
	for i, a := range v.Args {
		// For (int)(p - q), compilers subtract just the lower halves.
		if isLowerPart := a.Op == ir.Extract && a.Imm == 0; isLowerPart && a.Inlined && item == 1 {
			a = a.Args[0]
		}
		if !g.pointsToItems(a, item) {
			return operand{}, false
		}
		ends[i] = a
	}
	x, y := g.value(ends[0]), g.value(ends[1])
	t := g.decayed(x.Expr)
	if t.Kind != ctype.Pointer || t.Elem.Size != item {
		t = g.pointerTo(ctype.Integer(item, false))
	}
	typed := func(o operand, a *ssa.Value) *csyntax.Expr {
		if ctype.Same(g.decayed(o.Expr), t) {
			return o.Expr
		}
		return cast(t, g.toPointer(o, a, t))
	}
	distance := binary("-", ctype.Integer(g.word, true), typed(x, ends[0]), typed(y, ends[1]))
	return operand{Expr: distance, sign: int(v.Size) == g.word}, true
}

// pointsToItems reports whether v can be one end of a distance in items of the given size.
func (g *generator) pointsToItems(v *ssa.Value, item int) bool {
	if v.IsConst() || v.Op == ir.Undef || v.Size == 0 {
		return false
	}
	// In memchr(buffer, c, n) - buffer, neither end need have a type of bytes.
	mayBeBytes := item == 1 && (v.Op == ir.Call || v.Op == ssa.Local)
	t := g.types.Of(v)
	return t.Kind == ctype.Pointer && (t.Elem.Size == item || mayBeBytes)
}

// minShiftFactor is the power of two from which a product is written as a shift: x * 8, but x << 8.
const minShiftFactor = 256

func isPowerOfTwo(v *ssa.Value) bool { return v.IsConst() && bits.OnesCount64(v.Imm) == 1 }

func (g *generator) product(v *ssa.Value) operand {
	x, factor := g.integer(v.Args[0]), v.Args[1]
	if isPowerOfTwo(factor) && factor.Imm >= minShiftFactor {
		return g.asShift(x, v)
	}
	return g.addOrMultiply(x, g.integer(factor), v)
}

// division writes a quotient or a remainder.
func (g *generator) division(v *ssa.Value) operand {
	// A divisor below this is written in decimal, however it looks.
	const maxDecimalDivisor = 1 << 16
	signed := v.Op == ir.DivS || v.Op == ir.RemS
	divisor := v.Args[1]
	x, y := g.read(v.Args[0], signed), g.read(divisor, signed)
	if divisor.IsConst() && divisor.NonNegative() && divisor.Imm < maxDecimalDivisor {
		y.Expr = decimal(divisor.Imm)
	}
	// INT_MIN / -1 overflows an int, but not the wider type that the code divides in.
	if signed && !divisor.IsConst() && usual(x.Type, y.Type).Size < int(v.Size) {
		x = widened(x, int(v.Size))
	}
	return exact(binary(operators[v.Op], usual(x.Type, y.Type), x.Expr, y.Expr), v, !signed, signed)
}
