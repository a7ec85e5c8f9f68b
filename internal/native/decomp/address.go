package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// A path is a pointer, and what remains to be added to it.
type path struct {
	pointer *csyntax.Expr
	ssa.Sum
}

func (p path) arrived() bool { return len(p.Terms) == 0 && p.Offset == 0 }

// start splits a sum into its pointer and the rest. It reports false when no term is a pointer.
func (g *generator) start(sum ssa.Sum) (path, bool) {
	at := g.types.Base(sum)
	if at < 0 {
		return path{}, false
	}
	base := sum.Terms[at].Value
	p := path{Sum: ssa.Sum{Terms: slices.Delete(slices.Clone(sum.Terms), at, at+1), Offset: sum.Offset}}
	if base.Block == nil && base.Op != ssa.Param {
		pointer, offset := g.object(base)
		p.pointer, p.Offset = pointer, p.Offset+offset
		return p, true
	}
	o := g.value(base)
	if p.pointer = o.Expr; !g.isPointer(o.Expr) {
		p.pointer = g.toPointer(o, base, g.pointerTo(ctype.CharType))
	}
	return p, true
}

// index adds up the terms and the part of the offset that are whole items, and
// leaves the rest in p. It returns nil for no items.
func (g *generator) index(p *path, item int64, wholeOffset bool) *csyntax.Expr {
	var total operand
	add := func(o operand, negative bool) {
		switch {
		case total.Expr != nil:
			total = g.arithmetic(either(negative, "-", "+"), total, o, g.word)
		case negative:
			o = widened(o, g.word)
			total = operand{Expr: prefix("-", promoted(o.Type), o.Expr)}
		default:
			total = o
		}
	}
	var rest []ssa.Term
	for _, negative := range [2]bool{false, true} {
		for _, term := range p.Terms {
			scale := max(term.Scale, -term.Scale)
			switch {
			case term.Scale < 0 != negative:
			case scale%item != 0:
				rest = append(rest, term)
			case scale == item:
				add(g.integer(term.Value), negative)
			default:
				add(g.scaled(term.Value, scale/item), negative)
			}
		}
	}
	p.Terms = rest
	n := p.Offset / item
	if p.Offset%item < 0 {
		n--
	}
	if n != 0 && wholeOffset {
		if p.Offset -= n * item; total.Expr == nil {
			return integerLiteral(n)
		}
		// A small index cannot overflow, so it needs no widening.
		if total.Type.Size < 4 || total.Kind == csyntax.Binary && total.Op == "&" && total.Type == intType && total.zero {
			return binary(either(n < 0, "-", "+"), intType, total.Expr, integerLiteral(max(n, -n)))
		}
		add(operand{integerLiteral(max(n, -n)), true, true}, n < 0)
	}
	return total.Expr
}

func (g *generator) scaled(v *ssa.Value, by int64) operand {
	return g.arithmetic("*", g.integer(v), operand{integerLiteral(by), true, true}, g.word)
}

func (g *generator) dereference(pointer *csyntax.Expr) *csyntax.Expr {
	switch {
	case pointer.Kind == csyntax.Prefix && pointer.Op == "&":
		return pointer.X
	case pointer.Type.Kind == ctype.Array:
		return &csyntax.Expr{Kind: csyntax.Index, Type: pointer.Type.Elem, X: pointer, Y: integerLiteral(0)}
	}
	return prefix("*", pointer.Type.Elem, pointer)
}

// addressOf returns a pointer to a place, which for an array is to its first item.
func (g *generator) addressOf(place *csyntax.Expr) *csyntax.Expr {
	switch {
	case place.Type.Kind == ctype.Array:
		return place
	case place.Kind == csyntax.Prefix && place.Op == "*":
		return place.X
	case place.Kind == csyntax.Index && place.Y.Kind == csyntax.Number && place.Y.Value == 0:
		return place.X
	case place.Kind == csyntax.Index && place.Y.Kind == csyntax.Number && place.Y.Text[0] == '-':
		return binary("-", g.pointerTo(place.Type), place.X, integerLiteral(-ir.Signed(place.Y.Value, place.Y.Type.Size)))
	case place.Kind == csyntax.Index && place.Y.Kind == csyntax.Prefix && place.Y.Op == "-" && place.Y.Type.Size == g.word:
		return binary("-", g.pointerTo(place.Type), place.X, place.Y.X)
	case place.Kind == csyntax.Index && (place.Y.Kind != csyntax.Binary || place.Y.Op == "*"):
		return binary("+", g.pointerTo(place.Type), place.X, place.Y)
	}
	return prefix("&", g.pointerTo(place.Type), place)
}

// item steps a path to one item of its pointer. It returns nil when items have no size.
func (g *generator) item(p *path) *csyntax.Expr {
	t := g.decayed(p.pointer).Elem
	if t.Size == 0 && t.Kind != ctype.Array || t.Size == 10 && !p.arrived() {
		return nil
	}
	// The last field of a struct that is not indexed may be an array that runs on.
	overruns := t.Kind == ctype.Struct && len(p.Terms) > 0 && p.Offset >= 0 && !slices.ContainsFunc(p.Terms, func(term ssa.Term) bool { return term.Scale%int64(t.Size) == 0 && term.Scale > 8 })
	if t.Size == 0 || overruns {
		return g.dereference(p.pointer)
	}
	if index := g.index(p, int64(t.Size), true); index != nil {
		return &csyntax.Expr{Kind: csyntax.Index, Type: t, X: p.pointer, Y: index}
	}
	return g.dereference(p.pointer)
}

// descend follows a path from a place into its fields and items, until done accepts one.
func (g *generator) descend(place *csyntax.Expr, p path, done func(*ctype.Type) bool) *csyntax.Expr {
	t := place.Type
	switch {
	case p.arrived() && done(t):
		return place
	case t.Kind == ctype.Array:
		p.pointer = place
		if item := g.item(&p); item != nil {
			return g.descend(item, p, done)
		}
	case t.IsRecord():
		for _, f := range slices.Backward(t.Fields) {
			inner := p
			inner.Offset -= int64(f.Offset)
			if inner.Offset < 0 || f.Name == "" || inner.Offset >= int64(f.Type.Size) && (f.Type.Kind != ctype.Array || len(p.Terms) == 0) {
				continue
			}
			member := &csyntax.Expr{Kind: csyntax.Member, Op: ".", Text: f.Name, Type: f.Type, X: place, Value: uint64(f.Offset)}
			if place.Kind == csyntax.Prefix && place.Op == "*" {
				member.Op, member.X = "->", place.X
			}
			if found := g.descend(member, inner, done); found != nil {
				return found
			}
		}
	}
	return nil
}

// follow returns the place that a path reaches through declared fields and items, or nil.
func (g *generator) follow(p path, done func(*ctype.Type) bool) *csyntax.Expr {
	if item := g.item(&p); item != nil {
		return g.descend(item, p, done)
	}
	return nil
}

// stepped returns a path as a pointer to t, by casting and counting in items or in bytes.
func (g *generator) stepped(p path, t *ctype.Type) *csyntax.Expr {
	unit := t
	if size := int64(t.Size); size == 0 || size == 10 || p.Offset%size != 0 || slices.ContainsFunc(p.Terms, func(term ssa.Term) bool { return term.Scale%size != 0 }) {
		unit = ctype.CharType
	}
	pointer := p.pointer
	if own := g.decayed(pointer).Elem; p.arrived() || own.Size == 1 && own.IsInteger() && (t.Size <= 1 || unit != t) {
		unit = own
	} else if !ctype.Same(own, unit) {
		pointer = cast(g.pointerTo(unit), pointer)
	}
	if p.arrived() {
		return pointer
	}
	return g.addressOf(&csyntax.Expr{Kind: csyntax.Index, Type: unit, X: pointer, Y: g.index(&p, int64(unit.Size), true)})
}

// place returns the object of t's size at an address, with its declared type if it has one.
func (g *generator) place(address *ssa.Value, t *ctype.Type, written bool) *csyntax.Expr {
	p, ok := g.start(address.AsOperand())
	if !ok {
		return g.dereference(g.toPointer(g.integer(address), address, g.pointerTo(t)))
	}
	fits := func(own *ctype.Type) bool {
		return own.IsScalar() && own.Size == t.Size && (!written || own.Kind != ctype.Bool || t.Kind == ctype.Bool)
	}
	if place := g.follow(p, fits); place != nil {
		return place
	}
	// A wide access to narrow fields starts at one of them.
	pointer := g.follow(p, func(*ctype.Type) bool { return true })
	if pointer != nil && len(p.Terms) == 0 && g.decayed(p.pointer).Elem.IsRecord() {
		pointer = g.addressOf(pointer)
	} else {
		pointer = g.stepped(p, t)
	}
	if !ctype.Same(g.decayed(pointer).Elem, t) {
		return g.dereference(cast(g.pointerTo(t), pointer))
	}
	if pointer.Kind == csyntax.Binary && pointer.Op == "+" {
		return &csyntax.Expr{Kind: csyntax.Index, Type: t, X: pointer.X, Y: pointer.Y}
	}
	return g.dereference(pointer)
}

// address returns a sum as a pointer, to want's items if the path passes one.
func (g *generator) address(sum ssa.Sum, want *ctype.Type) *csyntax.Expr {
	p, _ := g.start(sum)
	if want != nil && want.Elem.Size > 0 {
		if place := g.follow(p, func(t *ctype.Type) bool { return ctype.Same(t, want.Elem) }); place != nil {
			return g.addressOf(place)
		}
	}
	if p.arrived() {
		return p.pointer
	}
	if own := g.decayed(p.pointer).Elem; own.Kind != ctype.Struct || p.Offset < int64(own.Size) || len(p.Terms) > 0 || want != nil && ctype.Same(want.Elem, own) {
		if place := g.follow(p, func(*ctype.Type) bool { return true }); place != nil {
			return g.addressOf(place)
		}
	}
	if want != nil && want.Elem.IsScalar() {
		return g.stepped(p, want.Elem)
	}
	return g.stepped(p, ctype.CharType)
}

// pointerValue is value, for a place that wants a pointer of type t.
func (g *generator) pointerValue(v *ssa.Value, t *ctype.Type) operand {
	if v.HasVariable() && v != g.defining || int(v.Size) != g.word {
		return g.value(v)
	}
	switch v.Op {
	case ir.Select:
		g.defining = nil
		return g.choice(v, t)
	case ir.Add, ir.Sub, ir.Addr, ssa.Local, ssa.ThreadLocal:
		if sum := v.Sum(); g.types.Base(sum) >= 0 {
			g.defining = nil
			return operand{Expr: g.address(sum, t)}
		}
	}
	return g.value(v)
}
