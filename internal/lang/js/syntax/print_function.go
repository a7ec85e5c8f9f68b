package syntax

import "strings"

func hasBlock(object Node) bool {
	for property := range object.Children(0) {
		if value := property.Child(1); value.Kind() == Function && value.Child(2).Kind() == Block {
			return true
		}
	}
	return false
}

// members prints first and its siblings in braces.
func (p *printer) members(first Node, broken bool, member func(Node)) {
	if !first.Exists() {
		p.write("{}")
		return
	}
	if p.write("{"); broken {
		p.indent++
	}
	for n := first; n.Exists(); n = n.Next() {
		p.separate(broken)
		member(n)
		p.writeIf(n.Next().Exists(), ",")
	}
	if broken {
		p.indent--
	}
	p.separate(broken)
	p.write("}")
}

func (p *printer) property(n Node) {
	if n.Kind() == Spread {
		p.bare(n)
		return
	}
	key, value := n.First(), n.Child(1)
	if n.Has(Shorthand) && (p.spelling(value) == key.Text() || value.Kind() == Assign && p.spelling(value.First()) == key.Text()) {
		p.bare(value)
		return
	}
	p.mark(n)
	p.writeIf(n.Has(Static), "static ")
	p.writeIf(n.Has(Getter), "get ")
	p.writeIf(n.Has(Setter), "set ")
	p.writeIf(n.Has(Async), "async ")
	p.writeIf(n.Has(Star), "*")
	p.writeIf(n.Has(Computed), "[")
	p.expression(key, assignLevel)
	p.writeIf(n.Has(Computed), "]")
	switch {
	case n.Has(Method):
	case n.Parent().Kind() == Object:
		p.write(": ")
	case value.Exists():
		p.write(" = ")
	}
	p.expression(value, assignLevel)
}

func (p *printer) function(n Node) {
	p.mark(n)
	if !n.Has(Method) {
		p.writeIf(n.Has(Async), "async ")
	}
	if !n.Has(Method | Arrow) {
		p.write("function")
		p.writeIf(n.Has(Star), "*")
		p.write(" ")
		p.bare(n.First())
	}
	p.write("(")
	p.series(n.Child(1).First(), false)
	p.write(") ")
	p.writeIf(n.Has(Arrow), "=> ")
	remark, body := "", n.Child(2)
	if p.Fold != nil {
		remark = p.Fold(n)
	}
	switch {
	case remark != "":
		p.write("{ /* ", strings.NewReplacer("*/", "* /", "\n", " ").Replace(remark), " */ }")
	case body.Kind() == Block:
		p.body(body)
	case p.Unminify && body.Kind() == Sequence:
		p.braces(func() {
			last := p.hoist(body)
			p.start(last, "return ")
			p.expression(last, sequenceLevel)
			p.write(";")
		})
	default:
		p.bodyAt = len(p.out)
		p.expression(body, assignLevel)
	}
}

func (p *printer) class(n Node) {
	p.mark(n)
	p.write("class ")
	if p.bare(n.First()); n.First().Exists() {
		p.write(" ")
	}
	if base := n.Child(1); base.Exists() {
		p.write("extends ")
		p.expression(base, callLevel)
		p.write(" ")
	}
	p.braces(func() {
		for member := range n.Children(2) {
			if p.start(member); member.Kind() == Block {
				p.write("static ")
				p.body(member)
				continue
			}
			p.property(member)
			p.writeIf(!member.Has(Method), ";")
		}
	})
}
