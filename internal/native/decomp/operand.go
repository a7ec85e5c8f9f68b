package decomp

import (
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// An operand is a C expression for a value. If it is an integer, its number
// equals the value modulo 2^bits, whatever its C type. zero says that it is
// exactly the value read as unsigned, and sign that it is the value read as
// signed. A cast is written only where an operation needs one of those.
type operand struct {
	*csyntax.Expr
	zero, sign bool
}

var intType = ctype.Integer(4, true)

func promoted(t *ctype.Type) *ctype.Type {
	if t.IsInteger() && t.Size < 4 {
		return intType
	}
	return t
}

// usual gives the type of an arithmetic operation, by C's usual conversions.
func usual(a, b *ctype.Type) *ctype.Type {
	a, b = promoted(a), promoted(b)
	switch {
	case (a.Kind == ctype.Float) != (b.Kind == ctype.Float):
		if b.Kind == ctype.Float {
			return b
		}
	case b.Size > a.Size, b.Size == a.Size && a.Signed:
		return b
	}
	return a
}

func cast(t *ctype.Type, e *csyntax.Expr) *csyntax.Expr {
	// An inner cast adds nothing when the outer one keeps no more of its bits.
	if e.Kind == csyntax.Cast && e.X.Type.Kind != ctype.Float && e.Type.Kind != ctype.Float && t.Kind != ctype.Float &&
		e.Type.Size >= t.Size && e.Type.Kind != ctype.Bool && (e.X.Type.IsInteger() && t.IsInteger() || e.X.Type.Size == t.Size || e.Type.Kind == t.Kind && t.Kind == ctype.Pointer && !e.X.Type.IsInteger()) {
		if e = e.X; ctype.Same(e.Type, t) {
			return e
		}
	}
	return &csyntax.Expr{Kind: csyntax.Cast, Type: t, X: e}
}

func binary(op string, t *ctype.Type, x, y *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Binary, Op: op, Type: t, X: x, Y: y}
}

func prefix(op string, t *ctype.Type, x *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Prefix, Op: op, Type: t, X: x}
}

func assign(to, from *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Assign, Op: "=", Type: to.Type, X: to, Y: from}
}

func reference(v *csyntax.Var) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Variable, Type: v.Type, Var: v}
}

// decayed returns the type of e where it is used as a value.
func (g *generator) decayed(e *csyntax.Expr) *ctype.Type {
	switch e.Type.Kind {
	case ctype.Array:
		return g.pointerTo(e.Type.Elem)
	case ctype.Func:
		return g.pointerTo(e.Type)
	}
	return e.Type
}

func (g *generator) pointerTo(t *ctype.Type) *ctype.Type { return ctype.PointerTo(t, g.word) }

func (g *generator) isPointer(e *csyntax.Expr) bool { return g.decayed(e).Kind == ctype.Pointer }

// typed makes an operand of an expression whose type alone says how it holds v.
func (g *generator) typed(e *csyntax.Expr, v *ssa.Value) operand {
	o := operand{Expr: e}
	if t := e.Type; t.IsInteger() && t.Size == int(v.Size) {
		o.zero = t.Kind == ctype.Bool || t.Kind == ctype.Int && !t.Signed || v.NonNegative()
		o.sign = t.Kind == ctype.Bool || t.Signed && (t.Kind == ctype.Int || g.signedChar) || v.NonNegative()
	}
	return o
}

// exact makes an operand of an expression that is known to hold v as the given flags say.
func exact(e *csyntax.Expr, v *ssa.Value, zero, sign bool) operand {
	if v.NonNegative() && (zero || sign) {
		zero, sign = true, true
	}
	return operand{e, zero, sign}
}

// integer returns v as some integer.
func (g *generator) integer(v *ssa.Value) operand { return g.toInteger(g.value(v), v) }

func (g *generator) toInteger(o operand, v *ssa.Value) operand {
	switch {
	case o.Type.Kind == ctype.Float && o.Type.Size == 4:
		return g.typed(g.helper("float_bits", ctype.Integer(4, false), o.Expr), v)
	case o.Type.Kind == ctype.Float:
		return g.typed(g.helper("double_bits", ctype.Integer(8, false), o.Expr), v)
	case g.isPointer(o.Expr):
		return g.typed(&csyntax.Expr{Kind: csyntax.Cast, Type: ctype.Integer(g.word, false), X: o.Expr}, v)
	}
	return o
}

// unsigned returns v read as an unsigned number.
func (g *generator) unsigned(v *ssa.Value) operand {
	if v.IsConst() {
		return g.number(v, false)
	}
	return g.toUnsigned(g.integer(v), v)
}

func (g *generator) toUnsigned(o operand, v *ssa.Value) operand {
	if !o.zero {
		return g.typed(cast(ctype.Integer(int(v.Size), false), o.Expr), v)
	}
	return o
}

// signed returns v read as a signed number, in a type that keeps its neighbours signed.
func (g *generator) signed(v *ssa.Value) operand {
	if v.IsConst() {
		return g.number(v, true)
	}
	return g.toSigned(g.integer(v), v)
}

func (g *generator) toSigned(o operand, v *ssa.Value) operand {
	if !o.sign || !promoted(o.Type).Signed {
		return g.typed(cast(ctype.Integer(int(v.Size), true), o.Expr), v)
	}
	return o
}

// widened makes sure that arithmetic on o is done in at least size bytes.
func widened(o operand, size int) operand {
	if t := promoted(o.Type); t.Size < size {
		o.Expr = &csyntax.Expr{Kind: csyntax.Cast, Type: ctype.Integer(size, !o.zero || o.sign && t.Signed && o.Type.Signed), X: o.Expr}
		o.sign = o.sign && (o.Type.Signed || o.zero)
	}
	return o
}

// float returns v as a float of its own size.
func (g *generator) float(v *ssa.Value) *csyntax.Expr {
	if v.IsConst() && v.Size >= 4 {
		return g.floatLiteral(v.Imm, int(v.Size))
	}
	return g.toFloat(g.value(v), v, max(int(v.Size), 4))
}

func (g *generator) toFloat(o operand, v *ssa.Value, size int) *csyntax.Expr {
	switch {
	case o.Type.Kind == ctype.Float && (size == int(v.Size) || size == 10 || v.Size == 10):
		return o.Expr
	case size == 10:
		return cast(ctype.Extended, o.Expr)
	case size == 4:
		return g.helper("as_float", ctype.Float32, g.toInteger(o, v).Expr)
	}
	return g.helper("as_double", ctype.Float64, g.toUnsigned(g.toInteger(o, v), v).Expr)
}

// as returns an expression that gives v's bits when assigned to something of type t.
func (g *generator) as(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	switch {
	case v.IsConst(), v.Op == ir.Undef:
		return g.constantAs(v, t)
	case isWhole(t):
		return g.value(v).Expr
	case t.Kind == ctype.Float:
		return g.toFloat(g.value(v), v, t.Size)
	case t.Kind == ctype.Pointer:
		return g.toPointer(g.pointerValue(v, t), v, t)
	case t.Kind == ctype.Bool, t.Size > int(v.Size):
		return g.unsigned(v).Expr
	}
	e := g.integer(v).Expr
	// The assignment does what a cast to the same width would.
	if e.Kind == csyntax.Cast && e.Type.Size >= t.Size && e.Type.Kind != ctype.Bool && e.X.Type.IsInteger() {
		return e.X
	}
	return e
}

func (g *generator) toPointer(o operand, v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	from := g.decayed(o.Expr)
	if from.Kind == ctype.Pointer {
		if ctype.Same(from, t) || from.Elem.Kind == ctype.Void || t.Elem.Kind == ctype.Void {
			return o.Expr
		}
		return cast(t, o.Expr)
	}
	o = g.toInteger(o, v)
	if o.Type.Size != g.word {
		if int(v.Size) < g.word {
			o = g.toUnsigned(o, v)
		}
		o.Expr = cast(ctype.Integer(g.word, false), o.Expr)
	}
	return cast(t, o.Expr)
}
