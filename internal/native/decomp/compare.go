package decomp

import (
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

func (g *generator) comparison(v *ssa.Value) *csyntax.Expr {
	a, b := v.Args[0], v.Args[1]
	op := [...]string{"==", "!=", "<", "<", "<=", "<="}[v.Op-ir.Eq]
	if a.IsConst() || a.Block == nil && b.Block != nil && v.Op > ir.Ne || b.IsStep() && v.Op > ir.Ne {
		a, b, op = b, a, tidy.Mirrored(op)
	} else if v.Op <= ir.Ne && (b.IsStep() || b.Op == ssa.Phi && a.Op == ssa.Param) {
		a, b = b, a
	}
	x, y := g.value(a), g.value(b)
	signed := v.Op == ir.LessS || v.Op == ir.LessEqS
	if !signed && g.isPointer(x.Expr) && (g.isPointer(y.Expr) || b.Is(0)) {
		if b.Is(0) {
			return binary(op, intType, x.Expr, g.null())
		}
		return binary(op, intType, x.Expr, g.toPointer(y, b, g.decayed(x.Expr)))
	}
	x, y = g.toInteger(x, a), g.toInteger(y, b)
	switch {
	case v.Op <= ir.Ne:
		x, y = g.equatable(x, y, a, b)
	case signed && b.IsConst():
		x, y = g.toSigned(x, a), g.number(b, true)
	case signed:
		x, y = g.toSigned(x, a), g.toSigned(y, b)
	case b.IsConst():
		x, y = g.toUnsigned(x, a), g.number(b, false)
	default:
		// One unsigned operand of the full width converts the other.
		if t := usual(x.Type, y.Type); t.Signed || t.Size != int(a.Size) {
			if x = g.toUnsigned(x, a); usual(x.Type, y.Type).Signed || usual(x.Type, y.Type).Size != int(a.Size) {
				y = g.toUnsigned(y, b)
			}
		}
	}
	return tidy.Rounder(binary(op, intType, x.Expr, beside(y, x.Expr).Expr))
}

// equatable makes two operands equal exactly when their values are.
func (g *generator) equatable(x, y operand, a, b *ssa.Value) (left, right operand) {
	size := int(a.Size)
	switch {
	case b.IsConst() && x.Type.Size == size && (size >= 4 || b.NonNegative()):
		if y = g.naturalNumber(b); y.Type.Size > size || size == 8 && !y.sign && !y.zero {
			y = g.number(b, x.sign)
		}
		if y.Type.Size > size && !x.sign && !x.zero {
			x = g.toUnsigned(x, a)
		}
	case b.IsConst() && x.sign && !x.zero:
		y = g.number(b, true)
	case b.IsConst():
		x, y = g.toUnsigned(x, a), g.number(b, false)
	case usual(x.Type, y.Type).Size == size, x.zero && y.zero, x.sign && y.sign && usual(x.Type, y.Type).Signed:
	case x.Type.Size == size && ctype.Same(x.Type, y.Type):
	case x.Type.Size == size && size >= 4:
		y.Expr = cast(x.Type, y.Expr)
	case y.Type.Size == size && size >= 4:
		x.Expr = cast(y.Type, x.Expr)
	default:
		x, y = g.toUnsigned(x, a), g.toUnsigned(y, b)
	}
	return x, y
}

// choice writes a selection, as a value of type t when that is given.
func (g *generator) choice(v *ssa.Value, t *ctype.Type) operand {
	if t == nil {
		t = g.types.Of(v)
	}
	c, a, b := v.Args[0], v.Args[1], v.Args[2]
	if x := magnitudeOf(v); x != nil {
		if v.Size < 4 {
			return exact(g.library("abs", g.signed(x).Expr), v, true, false)
		}
		return g.typed(g.library(either(v.Size == 4, "abs", "llabs"), g.integer(x).Expr), v)
	}
	e := &csyntax.Expr{Kind: csyntax.Choice, Type: t, X: g.condition(c)}
	if t.Kind == ctype.Pointer || t.Kind == ctype.Float {
		e.Y, e.Z = g.as(a, t), g.as(b, t)
		// Like NULL, undefined takes the type of the other arm.
		isNull := func(arm *csyntax.Expr) bool { return arm.Text == "NULL" || arm.Marks == csyntax.LostValue }
		switch {
		case t.Kind == ctype.Float:
			e.Type = usual(e.Y.Type, e.Z.Type)
		case isNull(e.Y) && isNull(e.Z):
			e.Y = cast(t, e.Y)
		case isNull(e.Y):
			e.Type = g.decayed(e.Z)
		case isNull(e.Z), ctype.Same(g.decayed(e.Y), g.decayed(e.Z)):
			e.Type = g.decayed(e.Y)
		default:
			e.Type = g.pointerTo(ctype.VoidType)
			if g.decayed(e.Y).Elem.Kind != ctype.Void && g.decayed(e.Z).Elem.Kind != ctype.Void {
				e.Y = cast(e.Type, e.Y)
			}
		}
		return operand{Expr: g.extremum(e)}
	}
	x, y := g.integer(a), g.integer(b)
	if common := usual(x.Type, y.Type); common.Size < int(v.Size) && !common.Signed && (!x.zero || !y.zero) {
		x = widened(x, int(v.Size))
	}
	e.Y, e.Z, e.Type = x.Expr, y.Expr, usual(x.Type, y.Type)
	if e = g.extremum(e); e.Type.Size == int(v.Size) {
		return g.typed(e, v)
	}
	return exact(e, v, x.zero && y.zero, x.sign && y.sign && e.Type.Signed)
}

// magnitudeOf returns x when v is x < 0 ? -x : x.
func magnitudeOf(v *ssa.Value) *ssa.Value {
	c, a, b := v.Args[0], v.Args[1], v.Args[2]
	if c.Op != ir.LessS && c.Op != ir.LessEqS {
		return nil
	}
	tested := c.Args[0]
	if tested.Is(0) {
		tested, a, b = c.Args[1], b, a
	} else if !c.Args[1].Is(0) {
		return nil
	}
	negation := func(n, x *ssa.Value) bool { return n.Op == ir.Neg && n.Args[0] == x }
	switch {
	case !c.Inlined:
	case negation(a, b) && tested == b && b.HasVariable():
		return b
	}
	return nil
}

// extremum names a choice between the two things that it compares.
func (g *generator) extremum(e *csyntax.Expr) *csyntax.Expr {
	c := e.X
	if c.Kind != csyntax.Binary || c.Op[0] != '<' && c.Op[0] != '>' || len(c.Op) > 1 && c.Op[1] != '=' || e.HasEffects() {
		return e
	}
	// With NaN and signed zeros, only the macros' own spelling may be renamed.
	float := e.Type.Kind == ctype.Float
	less := c.Op[0] == '<'
	switch {
	case float && len(c.Op) > 1:
		return e
	case csyntax.Equal(c.X, e.Y) && csyntax.Equal(c.Y, e.Z):
	case csyntax.Equal(c.X, e.Z) && csyntax.Equal(c.Y, e.Y):
		less = !less
	default:
		return e
	}
	return g.helper(either(less, "min", "max"), e.Type, e.Y, e.Z)
}
