package decomp

import (
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// choice writes a selection, as a value of type t when that is given.
func (g *generator) choice(v *ssa.Value, t *ctype.Type) operand {
	if t == nil {
		t = g.types.Of(v)
	}
	if x := magnitudeOf(v); x != nil {
		return g.absolute(x, v)
	}
	a, b := v.Args[1], v.Args[2]
	e := &csyntax.Expr{Kind: csyntax.Choice, Type: t, X: g.condition(v.Args[0])}
	switch t.Kind {
	case ctype.Float:
		e.Y, e.Z = g.as(a, t), g.as(b, t)
		e.Type = usual(e.Y.Type, e.Z.Type)
		return operand{Expr: g.extremum(e)}
	case ctype.Pointer:
		e.Y, e.Z = g.as(a, t), g.as(b, t)
		g.reconcilePointers(e)
		return operand{Expr: g.extremum(e)}
	}
	x, y := g.integer(a), g.integer(b)
	// An unsigned int in one arm would cut a negative number in the other to 32 bits.
	bothUnsigned := x.zero && y.zero
	if common := usual(x.Type, y.Type); common.Size < int(v.Size) && !common.Signed && !bothUnsigned {
		x = widened(x, int(v.Size))
	}
	e.Y, e.Z = x.Expr, y.Expr
	e.Type = usual(x.Type, y.Type)
	e = g.extremum(e)
	if e.Type.Size == int(v.Size) {
		return g.typed(e, v)
	}
	return exact(e, v, bothUnsigned, x.sign && y.sign && e.Type.Signed)
}

// reconcilePointers gives a choice between pointers the type that C gives it, with a cast where C would refuse the arms.
func (g *generator) reconcilePointers(e *csyntax.Expr) {
	// Like NULL, undefined takes the type of the other arm.
	isNull := func(arm *csyntax.Expr) bool { return arm.Text == "NULL" || arm.Marks == csyntax.LostValue }
	yes, no := g.decayed(e.Y), g.decayed(e.Z)
	switch {
	case isNull(e.Y) && isNull(e.Z):
		e.Y = cast(e.Type, e.Y)
	case isNull(e.Y):
		e.Type = no
	case isNull(e.Z), ctype.Same(yes, no):
		e.Type = yes
	default:
		e.Type = g.pointerTo(ctype.VoidType)
		if yes.Elem.Kind != ctype.Void && no.Elem.Kind != ctype.Void {
			e.Y = cast(e.Type, e.Y)
		}
	}
}

// magnitudeOf returns x when v is x < 0 ? -x : x, or 0 < x ? x : -x. Otherwise it returns nil.
func magnitudeOf(v *ssa.Value) *ssa.Value {
	test := v.Args[0]
	if !test.Inlined || test.Op != ir.LessS && test.Op != ir.LessEqS {
		return nil
	}
	x := test.Args[0]
	ifNegative, ifPositive := v.Args[1], v.Args[2]
	switch {
	case x.Is(0):
		x = test.Args[1]
		ifNegative, ifPositive = ifPositive, ifNegative
	case !test.Args[1].Is(0):
		return nil
	}
	negates := ifNegative.Op == ir.Neg && ifNegative.Args[0] == x
	if negates && ifPositive == x && x.HasVariable() {
		return x
	}
	return nil
}

// absolute writes v, the magnitude of x, as a library call.
func (g *generator) absolute(x, v *ssa.Value) operand {
	switch {
	case v.Size < intSize:
		return exactUnsigned(g.library("abs", g.signed(x).Expr), v)
	case v.Size == intSize:
		return g.typed(g.library("abs", g.integer(x).Expr), v)
	}
	return g.typed(g.library("llabs", g.integer(x).Expr), v)
}

// extremum writes a < b ? a : b as min(a, b), and likewise max. It returns any other choice as it is.
func (g *generator) extremum(e *csyntax.Expr) *csyntax.Expr {
	test := e.X
	var same, reversed string // the helpers for arms in the order of the test, and in the other
	switch test.Op {
	case "<", "<=":
		same, reversed = "min", "max"
	case ">", ">=":
		same, reversed = "max", "min"
	default:
		return e
	}
	// With NaN and signed zeros, only the macros' own spelling may be renamed.
	isStrict := test.Op == "<" || test.Op == ">"
	switch {
	case e.HasEffects(), isFloat(e.Type) && !isStrict:
		return e
	case csyntax.Equal(test.X, e.Y) && csyntax.Equal(test.Y, e.Z):
		return g.helper(same, e.Type, e.Y, e.Z)
	case csyntax.Equal(test.X, e.Z) && csyntax.Equal(test.Y, e.Y):
		return g.helper(reversed, e.Type, e.Y, e.Z)
	}
	return e
}
