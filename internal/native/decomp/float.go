package decomp

import (
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

var floatOperators = map[ir.Opcode]string{
	ir.FAdd: "+", ir.FSub: "-", ir.FMul: "*", ir.FDiv: "/", ir.FEq: "==", ir.FLess: "<", ir.FLessEq: "<=",
}

var roundings = [...]string{
	ir.RoundEven: "nearbyint", ir.RoundDown: "floor", ir.RoundUp: "ceil", ir.RoundZero: "trunc", ir.RoundAway: "round",
}

// floatOperation writes an operation on floats. A float operand's C type may be
// narrower than its value when the widening is exact and C does it unasked.
func (g *generator) floatOperation(v *ssa.Value) operand {
	a, t := v.Args[0], ctype.FloatOf(int(v.Size))
	switch v.Op {
	case ir.FFromS:
		return operand{Expr: cast(t, g.signed(a).Expr)}
	case ir.FFromU:
		return operand{Expr: cast(t, g.unsigned(a).Expr)}
	case ir.FToS, ir.FToU:
		return g.typed(cast(ctype.Integer(int(v.Size), v.Op == ir.FToS), g.float(a)), v)
	case ir.FConvert:
		return operand{Expr: cast(t, g.float(a))}
	case ir.FNeg:
		x := g.float(a)
		return operand{Expr: prefix("-", x.Type, x)}
	case ir.FUnordered:
		if a == v.Args[1] && !a.Inlined {
			return operand{binary("!=", intType, g.float(a), g.float(a)), true, true}
		}
		return operand{g.helper("isunordered", intType, g.float(a), g.float(v.Args[1])), true, true}
	}
	if op, ok := floatOperators[v.Op]; ok {
		x, y := g.floatPair(a, v.Args[1])
		if !v.Op.IsFloatCompare() {
			return operand{Expr: binary(op, t, x, y)}
		}
		if x.Kind == csyntax.Number {
			x, y, op = y, x, tidy.Mirrored(op)
		}
		return operand{binary(op, intType, x, y), true, true}
	}
	name := map[ir.Opcode]string{ir.FAbs: "fabs", ir.FSqrt: "sqrt", ir.FMulAdd: "fma"}[v.Op]
	if v.Op == ir.FRound {
		name = roundings[v.Imm]
	}
	var args []*csyntax.Expr
	for _, a := range v.Args {
		args = append(args, implicit(g.float(a), t))
	}
	return operand{Expr: g.library(name+map[uint8]string{4: "f", 10: "l"}[v.Size], args...)}
}

// implicit drops a conversion to the float type t, for a place where C converts to t anyway.
func implicit(e *csyntax.Expr, t *ctype.Type) *csyntax.Expr {
	if e.Kind == csyntax.Cast && t.Kind == ctype.Float && ctype.Same(e.Type, t) && (e.X.Type.IsInteger() || e.X.Type.Size < t.Size) {
		return e.X
	}
	return e
}

// floatPair returns two operands of which at least one has the operation's type.
func (g *generator) floatPair(a, b *ssa.Value) (x, y *csyntax.Expr) {
	t := ctype.FloatOf(int(a.Size))
	x, y = g.float(a), g.float(b)
	if !ctype.Same(x.Type, t) && !ctype.Same(y.Type, t) {
		x = cast(t, x)
	}
	if ctype.Same(y.Type, t) && y.Kind != csyntax.Cast {
		x = implicit(x, t)
	} else if ctype.Same(x.Type, t) {
		y = implicit(y, t)
	}
	return wholeNumber(x, y), wholeNumber(y, x)
}
