package syntax

func (p *printer) export(n Node) {
	p.start(n, "export ")
	p.writeIf(n.Has(Default), "default ")
	switch value := n.First(); {
	case value.Kind() == Var:
		p.declaration(value)
	case value.Has(Declares):
		p.bare(value)
		return
	default:
		p.statementAt = len(p.out)
		p.expression(value, assignLevel)
	}
	p.write(";")
}

func (p *printer) specifiers(n Node) {
	source, s := n.First(), n.Child(2)
	if n.Kind() == Import {
		p.start(n, "import ")
	} else {
		p.start(n, "export ")
	}
	named := s.Exists() || n.Kind() == ExportList
	if s.Has(Default) {
		p.bare(s.Child(1))
		s = s.Next()
		p.writeIf(s.Exists(), ", ")
	}
	if s.Has(Star) {
		p.write("*")
		p.writeIf(s.Child(1).Exists(), " as ")
		p.bare(s.Child(1))
	} else if s.Exists() || n.Kind() == ExportList {
		p.members(s, n.Len() > 2*lineWidth, p.specifier)
	}
	if source.Exists() {
		p.writeIf(named, " from ")
		p.verbatim(source)
	}
	if attributes := n.Child(1); attributes.Exists() {
		p.write(" with ")
		p.bare(attributes)
	}
	p.write(";")
}

func (p *printer) specifier(n Node) {
	from, to := n.First(), n.Child(1)
	if p.bare(from); p.spelling(from) != p.spelling(to) {
		p.write(" as ")
		p.bare(to)
	}
}
