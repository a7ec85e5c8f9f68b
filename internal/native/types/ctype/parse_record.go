package ctype

import (
	"fmt"
	"math"
	"slices"
)

// A member is a field before it is placed. width is -1 unless it is a bit field.
type member struct {
	name  string
	t     *Type
	width int64
}

// record reads a struct or union, and reports whether its tag was invented.
func (p *parser) record() (*Type, bool) {
	defer p.nest()()
	keyword, kind := p.next(), Struct
	if keyword == "union" {
		kind = Union
	}
	for p.marks.packed = false; p.qualifier(); {
	}
	packed, unnamed := p.marks.packed, !p.isName()
	var tag string
	if unnamed {
		p.unnamed++
		tag = fmt.Sprintf("anon_%d", p.unnamed)
	} else {
		tag = p.next()
	}
	// A second body makes a new type, since the first may be shared by now.
	t := p.tags[keyword+" "+tag]
	if t == nil || p.token == "{" && t.hasDeclaredBody() {
		t = &Type{Kind: kind, Name: tag, Record: &Record{}}
		p.tags[keyword+" "+tag] = t
	}
	if p.token != "{" && !unnamed {
		return t, false
	}
	at := p.lexer
	members := p.members()
	for p.marks.packed = false; p.qualifier(); {
	}
	if t.hasDeclaredBody() {
		at.fail("%s is defined inside itself", t)
	}
	p.completed = append(p.completed, t)
	if !p.layOut(t, members, packed || p.marks.packed) {
		at.fail("%s is too large", t)
	}
	p.declarations = append(p.declarations, Declaration{Kind: Tag, Name: tag, Type: t})
	return t, unnamed
}

func (p *parser) members() []member {
	var all []member
	seen := map[string]bool{}
	for p.expect("{"); !p.accept("}"); p.expect(";") {
		spec := p.specifiers()
		for more := true; more; more = p.accept(",") {
			at := p.lexer
			m := member{width: -1}
			m.name, m.t = p.declarator(spec.base)
			if p.accept(":") {
				if m.width = p.expression(0); !m.t.IsInteger() || m.width < 0 || m.width > 8*int64(m.t.Size) {
					at.fail("%s has no bit field %d bits wide", m.t, m.width)
				}
			} else if m.name == "" && !m.t.IsRecord() {
				at.fail("expected a member's name, found %s", at.found())
			}
			if m.t.Size == 0 && m.t.Kind != Array && !m.t.hasDeclaredBody() {
				at.fail("a member cannot have type %s, which has no size", m.t)
			} else if seen[m.name] {
				at.fail("there is already a member %q", m.name)
			}
			seen[m.name] = m.name != ""
			all = append(all, m)
		}
	}
	return all
}

// layOut places members as GCC does, and reports whether they fit.
func (p *parser) layOut(t *Type, members []member, packed bool) bool {
	l := layout{union: t.Kind == Union, align: 1}
	for _, m := range members {
		size, align := p.model.Storage(m.t)
		if packed {
			align = 1
		}
		if packed && m.width > 0 {
			size++ // it may straddle its unit
		}
		bit := int(l.place(size, align, m.width))
		switch {
		case m.width == 0: // it only aligns the next member
		case m.width > 0:
			t.Record.BitFields = append(t.Record.BitFields, BitField{Name: m.name, Type: m.t, Bit: bit, Width: int(m.width)})
		case m.name == "":
			t.absorb(m.t, bit)
		default:
			t.Fields = append(t.Fields, Field{m.name, bit / 8, m.t})
		}
	}
	slices.SortStableFunc(t.Fields, func(a, b Field) int { return a.Offset - b.Offset })
	t.Size, t.Record.Align = int(l.bytes()), l.align
	return l.bytes() <= maxSize && len(t.Fields)+len(t.Record.BitFields) <= 1<<16
}

// absorb makes the members of an unnamed record, which starts at the given bit, t's own.
func (t *Type) absorb(inner *Type, bit int) {
	for _, f := range inner.Fields {
		t.Fields = append(t.Fields, Field{f.Name, bit/8 + f.Offset, f.Type})
	}
	for _, f := range inner.BitFields() {
		f.Bit += bit
		t.Record.BitFields = append(t.Record.BitFields, f)
	}
}

// retag gives a record with an invented tag the name of its typedef, when that is free.
func (p *parser) retag(t *Type, name string) {
	old := t.String()
	if p.tags["struct "+name] != nil || p.tags["union "+name] != nil {
		return
	}
	delete(p.tags, old)
	t.Name = name
	p.tags[t.String()] = t
	if last := len(p.declarations) - 1; p.declarations[last].Type == t {
		p.declarations[last].Name = name
	}
}

func (p *parser) enum() *Type {
	p.next()
	at := p.lexer
	var tag string
	if p.isName() {
		tag = p.next()
	}
	if !p.accept("{") {
		if p.tags["enum "+tag] == nil {
			at.fail("unknown enum %s", at.found())
		}
		return p.tags["enum "+tag]
	}
	t := &Type{Kind: Int, Size: 4, Signed: true}
	for value := int64(0); p.token != "}"; value++ {
		if !p.isName() {
			p.fail("expected an enumerator, found %s", p.found())
		}
		name := p.next()
		if p.accept("=") {
			value = p.expression(0)
		}
		if value > math.MaxUint32 || value < math.MinInt32 {
			t.Size = 8
		} else if value > math.MaxInt32 {
			t.Signed = false
		}
		p.constants[name] = value
		if t.Enumerators = append(t.Enumerators, Enumerator{name, value}); !p.accept(",") {
			break
		}
	}
	p.expect("}")
	if tag != "" {
		p.tags["enum "+tag] = t
		p.declarations = append(p.declarations, Declaration{Kind: Tag, Name: tag, Type: t})
	}
	return t
}
