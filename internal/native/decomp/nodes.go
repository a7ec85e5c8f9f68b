package decomp

import (
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// This file makes the nodes of a C tree, and has C's rules for their types.

// Sizes that every platform shares.
const (
	intSize      = 4
	longLongSize = 8
	floatSize    = 4
	doubleSize   = 8
)

var intType = ctype.Integer(intSize, true)

func isFloat(t *ctype.Type) bool { return t.Kind == ctype.Float }

// isWhole reports whether SSA holds a t as several values.
func isWhole(t *ctype.Type) bool { return t.IsRecord() || t.IsWide() }

// promoted gives the type of an operand after C's integer promotions.
func promoted(t *ctype.Type) *ctype.Type {
	if t.IsInteger() && t.Size < intSize {
		return intType
	}
	return t
}

// usual gives the type of an arithmetic operation, by C's usual conversions.
func usual(a, b *ctype.Type) *ctype.Type {
	a, b = promoted(a), promoted(b)
	switch {
	case isFloat(a) && !isFloat(b):
		return a
	case isFloat(b) && !isFloat(a):
		return b
	case b.Size > a.Size, b.Size == a.Size && a.Signed:
		return b
	}
	return a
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

func (g *generator) unsignedWord() *ctype.Type { return ctype.Integer(g.word, false) }

func (g *generator) isPointer(e *csyntax.Expr) bool { return g.decayed(e).Kind == ctype.Pointer }

// cast converts e to t, and drops a cast inside that makes no difference.
func cast(t *ctype.Type, e *csyntax.Expr) *csyntax.Expr {
	if e.Kind == csyntax.Cast && isNeedlessStep(e.X.Type, e.Type, t) {
		e = e.X
		if ctype.Same(e.Type, t) {
			return e
		}
	}
	return plainCast(t, e)
}

// isNeedlessStep reports whether (to)(via)x is the same as (to)x for an x of type from.
func isNeedlessStep(from, via, to *ctype.Type) bool {
	if isFloat(from) || isFloat(via) || isFloat(to) || !keepsLowBytes(via, to.Size) {
		return false
	}
	// Between a pointer and an integer of another size, the step keeps the compiler from warning.
	betweenIntegers := from.IsInteger() && to.IsInteger()
	betweenPointers := !from.IsInteger() && via.Kind == ctype.Pointer && to.Kind == ctype.Pointer
	return betweenIntegers || betweenPointers || from.Size == to.Size
}

// keepsLowBytes reports whether a cast to t leaves the lowest size bytes as they are. One to bool tests them instead.
func keepsLowBytes(t *ctype.Type, size int) bool { return t.Size >= size && t.Kind != ctype.Bool }

func plainCast(t *ctype.Type, e *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Cast, Type: t, X: e}
}

func binary(op string, t *ctype.Type, x, y *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Binary, Op: op, Type: t, X: x, Y: y}
}

func prefix(op string, t *ctype.Type, x *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Prefix, Op: op, Type: t, X: x}
}

func isBinary(e *csyntax.Expr, op string) bool { return e.Kind == csyntax.Binary && e.Op == op }

func isPrefix(e *csyntax.Expr, op string) bool { return e.Kind == csyntax.Prefix && e.Op == op }

func assign(to, from *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Assign, Op: "=", Type: to.Type, X: to, Y: from}
}

func reference(v *csyntax.Var) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Variable, Type: v.Type, Var: v}
}

func symbolExpr(s *csyntax.Symbol) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Reference, Symbol: s, Type: s.Type}
}

func subscript(item *ctype.Type, pointer, index *csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Index, Type: item, X: pointer, Y: index}
}

// fieldOf returns record.f.
func fieldOf(record *csyntax.Expr, f ctype.Field) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Member, Op: ".", Text: f.Name, Type: f.Type, X: record, Value: uint64(f.Offset)}
}

func stringLiteral(text string) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.String, Text: text, Type: ctype.ArrayOf(ctype.CharType, len(text)+1)}
}

func (g *generator) dereference(pointer *csyntax.Expr) *csyntax.Expr {
	switch {
	case isPrefix(pointer, "&"):
		return pointer.X
	case pointer.Type.Kind == ctype.Array:
		return subscript(pointer.Type.Elem, pointer, integerLiteral(0))
	}
	return prefix("*", pointer.Type.Elem, pointer)
}

// addressOf returns a pointer to a place, which for an array is to its first item.
func (g *generator) addressOf(place *csyntax.Expr) *csyntax.Expr {
	switch {
	case place.Type.Kind == ctype.Array:
		return place
	case isPrefix(place, "*"):
		return place.X
	case place.Kind == csyntax.Index:
		return g.addressOfItem(place)
	}
	return prefix("&", g.pointerTo(place.Type), place)
}

// addressOfItem writes &p[i] as p + i, unless the index would then need parentheses.
func (g *generator) addressOfItem(item *csyntax.Expr) *csyntax.Expr {
	pointer, index := item.X, item.Y
	t := g.pointerTo(item.Type)
	switch {
	case index.Kind == csyntax.Number && index.Value == 0:
		return pointer
	case index.Kind == csyntax.Number && index.Text[0] == '-':
		return binary("-", t, pointer, integerLiteral(-ir.Signed(index.Value, index.Type.Size)))
	case isPrefix(index, "-") && index.Type.Size == g.word:
		return binary("-", t, pointer, index.X)
	case index.Kind != csyntax.Binary, index.Op == "*":
		return binary("+", t, pointer, index)
	}
	return prefix("&", t, item)
}
