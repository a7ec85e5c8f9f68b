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

// natural makes an operand of an expression that is the value however that is read, as a comparison's 0 or 1 is.
func natural(e *csyntax.Expr) operand { return operand{Expr: e, zero: true, sign: true} }

// exact makes an operand of an expression that is known to hold v as the given flags say.
func exact(e *csyntax.Expr, v *ssa.Value, zero, sign bool) operand {
	if v.NonNegative() && (zero || sign) {
		return natural(e)
	}
	return operand{Expr: e, zero: zero, sign: sign}
}

func exactUnsigned(e *csyntax.Expr, v *ssa.Value) operand { return exact(e, v, true, false) }

func exactSigned(e *csyntax.Expr, v *ssa.Value) operand { return exact(e, v, false, true) }

// typed makes an operand of an expression whose type alone says how it holds v.
func (g *generator) typed(e *csyntax.Expr, v *ssa.Value) operand {
	switch t := e.Type; {
	case !t.IsInteger() || t.Size != int(v.Size):
		return operand{Expr: e}
	case t.Kind == ctype.Bool, v.NonNegative():
		return natural(e)
	case t.Kind == ctype.Char:
		return operand{Expr: e, sign: t.Signed && g.signedChar}
	default:
		return operand{Expr: e, zero: !t.Signed, sign: t.Signed}
	}
}

// integer returns v as some integer.
func (g *generator) integer(v *ssa.Value) operand { return g.toInteger(g.value(v), v) }

// toInteger returns the bits of a float or a pointer as an integer.
func (g *generator) toInteger(o operand, v *ssa.Value) operand {
	switch {
	case isFloat(o.Type):
		return g.typed(g.bitsOf(o.Expr), v)
	case g.isPointer(o.Expr):
		return g.typed(plainCast(g.unsignedWord(), o.Expr), v)
	}
	return o
}

// bitsOf returns the bits of a float or a double.
func (g *generator) bitsOf(e *csyntax.Expr) *csyntax.Expr {
	if e.Type.Size == floatSize {
		return g.helper("float_bits", ctype.Integer(floatSize, false), e)
	}
	return g.helper("double_bits", ctype.Integer(doubleSize, false), e)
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

// read returns v as a signed or as an unsigned number.
func (g *generator) read(v *ssa.Value, signed bool) operand {
	if signed {
		return g.signed(v)
	}
	return g.unsigned(v)
}

// widened makes sure that arithmetic on o is done in at least size bytes.
func widened(o operand, size int) operand {
	if promoted(o.Type).Size >= size {
		return o
	}
	// Either type would hold a number that is not negative, so it keeps the sign that it has.
	signed := !o.zero || o.sign && o.Type.Signed
	o.Expr = plainCast(ctype.Integer(size, signed), o.Expr)
	return o
}

// float returns v as a float of its own size.
func (g *generator) float(v *ssa.Value) *csyntax.Expr {
	if v.IsConst() && v.Size >= floatSize {
		return g.floatLiteral(v.Imm, int(v.Size))
	}
	return g.toFloat(g.value(v), v, max(int(v.Size), floatSize))
}

// toFloat reads the bits of o as a float of the given size. An x87 number has no bits that C can
// name, so to or from one it is the number that is kept.
func (g *generator) toFloat(o operand, v *ssa.Value, size int) *csyntax.Expr {
	toExtended := size == ctype.Extended.Size
	switch {
	case isFloat(o.Type) && (size == int(v.Size) || toExtended || isExtended(v)):
		return o.Expr
	case toExtended:
		return cast(ctype.Extended, o.Expr)
	case size == floatSize:
		return g.helper("as_float", ctype.Float32, g.toInteger(o, v).Expr)
	}
	return g.helper("as_double", ctype.Float64, g.toUnsigned(g.toInteger(o, v), v).Expr)
}

// isExtended reports whether v is an x87 number.
func isExtended(v *ssa.Value) bool { return int(v.Size) == ctype.Extended.Size }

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
	if e.Kind == csyntax.Cast && keepsLowBytes(e.Type, t.Size) && e.X.Type.IsInteger() {
		return e.X
	}
	return e
}

// converted is as, for a place where C converts to t by itself: an assignment, an argument or a return.
func (g *generator) converted(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	return implicit(g.as(v, t), t)
}

// toPointer returns o as something that can be assigned to a pointer of type t.
func (g *generator) toPointer(o operand, v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	from := g.decayed(o.Expr)
	if from.Kind == ctype.Pointer {
		if ctype.Same(from, t) || from.Elem.Kind == ctype.Void || t.Elem.Kind == ctype.Void {
			return o.Expr
		}
		return cast(t, o.Expr)
	}
	// Compilers warn of a cast to a pointer from an integer of another size.
	o = g.toInteger(o, v)
	if o.Type.Size != g.word {
		if int(v.Size) < g.word {
			o = g.toUnsigned(o, v)
		}
		o.Expr = cast(g.unsignedWord(), o.Expr)
	}
	return cast(t, o.Expr)
}
