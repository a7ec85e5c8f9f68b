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

// countsIn reports whether all that remains is a whole number of items of the given size.
func (p path) countsIn(size int64) bool {
	return p.Offset%size == 0 && !slices.ContainsFunc(p.Terms, func(term ssa.Term) bool { return term.Scale%size != 0 })
}

// isFixed reports whether v is the same throughout the function and is no parameter: a constant or a named address.
func isFixed(v *ssa.Value) bool { return v.Block == nil && v.Op != ssa.Param }

// start splits a sum into its pointer and the rest. It reports false when no term is a pointer.
func (g *generator) start(sum ssa.Sum) (path, bool) {
	at := g.types.Base(sum)
	if at < 0 {
		return path{}, false
	}
	base := sum.Terms[at].Value
	p := path{Sum: ssa.Sum{Terms: slices.Delete(slices.Clone(sum.Terms), at, at+1), Offset: sum.Offset}}
	if isFixed(base) {
		pointer, offset := g.object(base)
		p.pointer = pointer
		p.Offset += offset
		return p, true
	}
	o := g.value(base)
	p.pointer = o.Expr
	if !g.isPointer(o.Expr) {
		p.pointer = g.toPointer(o, base, g.pointerTo(ctype.CharType))
	}
	return p, true
}

// index adds up the terms and the part of the offset that are whole items, and
// leaves the rest in p. It returns nil for no items.
func (g *generator) index(p *path, item int64) *csyntax.Expr {
	total := g.takeTerms(p, item)
	// Round down, so that what is left is an offset into the item.
	n := p.Offset / item
	if p.Offset%item < 0 {
		n--
	}
	if n == 0 {
		return total.Expr
	}
	p.Offset -= n * item
	if total.Expr == nil {
		return integerLiteral(n)
	}
	op, amount := signOf(n), integerLiteral(max(n, -n))
	// A small index, such as a byte or i & 15, cannot overflow, so it needs no widening.
	isMasked := isBinary(total.Expr, "&") && total.Type == intType && total.zero
	if total.Type.Size < intSize || isMasked {
		return binary(op, intType, total.Expr, amount)
	}
	return g.arithmetic(op, total, natural(amount), g.word).Expr
}

// signOf returns the operator that adds n when it is applied to n's magnitude.
func signOf(n int64) string {
	if n < 0 {
		return "-"
	}
	return "+"
}

// takeTerms removes from p the terms that are whole items, and returns their sum in items.
// It has no Expr if there are none.
func (g *generator) takeTerms(p *path, item int64) (total operand) {
	var rest []ssa.Term
	// What is added goes first, for p[n - i] rather than p[-i + n].
	for _, op := range [2]string{"+", "-"} {
		for _, term := range p.Terms {
			if signOf(term.Scale) != op {
				continue
			}
			scale := max(term.Scale, -term.Scale)
			if scale%item != 0 {
				rest = append(rest, term)
				continue
			}
			o := g.scaled(term.Value, scale/item)
			switch {
			case total.Expr != nil:
				total = g.arithmetic(op, total, o, g.word)
			case op == "-":
				o = widened(o, g.word)
				total = operand{Expr: prefix("-", promoted(o.Type), o.Expr)}
			default:
				total = o
			}
		}
	}
	p.Terms = rest
	return total
}

func (g *generator) scaled(v *ssa.Value, by int64) operand {
	if by == 1 {
		return g.integer(v)
	}
	return g.arithmetic("*", g.integer(v), natural(integerLiteral(by)), g.word)
}

// item steps a path to one item of its pointer. It returns nil when items cannot be counted:
// they have no size, or are x87 numbers, whose Size leaves out their padding.
func (g *generator) item(p *path) *csyntax.Expr {
	t := g.decayed(p.pointer).Elem
	switch {
	case t.Size == 0 && t.Kind != ctype.Array, t.IsExtended() && !p.arrived():
		return nil
	case t.Size == 0, t.Kind == ctype.Struct && p.indexesField(t):
		return g.dereference(p.pointer)
	}
	if index := g.index(p, int64(t.Size)); index != nil {
		return subscript(t, p.pointer, index)
	}
	return g.dereference(p.pointer)
}

// indexesField tells p->items[i] from p[i].field. The array may be the last field, and run on past the struct's size.
func (p path) indexesField(record *ctype.Type) bool {
	// A step that a scalar could have says nothing for the struct.
	stepsByRecord := func(term ssa.Term) bool { return term.Scale%int64(record.Size) == 0 && term.Scale > longLongSize }
	return len(p.Terms) > 0 && p.Offset >= 0 && !slices.ContainsFunc(p.Terms, stepsByRecord)
}

// descend follows a path from a place into its fields and items, until done accepts one. It returns nil if none does.
func (g *generator) descend(place *csyntax.Expr, p path, done func(*ctype.Type) bool) *csyntax.Expr {
	switch t := place.Type; {
	case p.arrived() && done(t):
		return place
	case t.Kind == ctype.Array:
		p.pointer = place
		return g.follow(p, done)
	case t.IsRecord():
		return g.descendToField(place, p, done)
	}
	return nil
}

func (g *generator) descendToField(record *csyntax.Expr, p path, done func(*ctype.Type) bool) *csyntax.Expr {
	for _, f := range slices.Backward(record.Type.Fields) {
		inner := p
		inner.Offset -= int64(f.Offset)
		// The offset of p->items[i + 1] may lie past the array's known end.
		isIndexed := f.Type.Kind == ctype.Array && len(p.Terms) > 0
		inReach := inner.Offset >= 0 && (inner.Offset < int64(f.Type.Size) || isIndexed)
		if !inReach || f.Name == "" {
			continue
		}
		member := fieldOf(record, f)
		if isPrefix(record, "*") {
			member.Op, member.X = "->", record.X
		}
		if found := g.descend(member, inner, done); found != nil {
			return found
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

func anyType(*ctype.Type) bool { return true }

// stepped returns a path as a pointer, by casting and counting in items of type t, or else in bytes:
// (int *)p + 3, or (char *)p + 13.
func (g *generator) stepped(p path, t *ctype.Type) *csyntax.Expr {
	if p.arrived() {
		return p.pointer
	}
	unit := t
	if t.Size == 0 || t.IsExtended() || !p.countsIn(int64(t.Size)) {
		unit = ctype.CharType
	}
	pointer := p.pointer
	switch own := g.decayed(pointer).Elem; {
	case unit.Size == 1 && own.Size == 1 && own.IsInteger():
		unit = own // one kind of byte counts as well as another
	case !ctype.Same(own, unit):
		pointer = cast(g.pointerTo(unit), pointer)
	}
	return g.addressOf(subscript(unit, pointer, g.index(&p, int64(unit.Size))))
}

// place returns the object of t's size at an address, with its declared type if it has one.
func (g *generator) place(address *ssa.Value, t *ctype.Type, written bool) *csyntax.Expr {
	p, ok := g.start(address.AsOperand())
	if !ok {
		return g.dereference(g.toPointer(g.integer(address), address, g.pointerTo(t)))
	}
	fits := func(own *ctype.Type) bool {
		// A store to a bool would turn any other byte into 1.
		losesBits := written && own.Kind == ctype.Bool && t.Kind != ctype.Bool
		return own.IsScalar() && own.Size == t.Size && !losesBits
	}
	if place := g.follow(p, fits); place != nil {
		return place
	}
	// A wide access to narrow fields starts at one of them: *(int64_t *)&p->x.
	var pointer *csyntax.Expr
	first := g.follow(p, anyType)
	if first != nil && len(p.Terms) == 0 && g.decayed(p.pointer).Elem.IsRecord() {
		pointer = g.addressOf(first)
	} else {
		pointer = g.stepped(p, t)
	}
	switch {
	case !ctype.Same(g.decayed(pointer).Elem, t):
		return g.dereference(cast(g.pointerTo(t), pointer))
	case isBinary(pointer, "+"):
		return subscript(t, pointer.X, pointer.Y)
	}
	return g.dereference(pointer)
}

// address returns a sum as a pointer, to want's items if the path passes one. want may be nil.
func (g *generator) address(sum ssa.Sum, want *ctype.Type) *csyntax.Expr {
	p, _ := g.start(sum)
	wanted := func(t *ctype.Type) bool { return want != nil && ctype.Same(t, want.Elem) }
	if want != nil && want.Elem.Size > 0 {
		if place := g.follow(p, wanted); place != nil {
			return g.addressOf(place)
		}
	}
	if p.arrived() {
		return p.pointer
	}
	// A fixed offset past a struct is more likely a field that nothing here reads than a part of p[1].
	own := g.decayed(p.pointer).Elem
	isPastStruct := own.Kind == ctype.Struct && p.Offset >= int64(own.Size) && len(p.Terms) == 0
	if !isPastStruct || wanted(own) {
		if place := g.follow(p, anyType); place != nil {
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
	if g.readsVariable(v) || int(v.Size) != g.word {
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
