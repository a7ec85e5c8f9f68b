package syntax

func (p *parser) topLevel() id {
	if p.goal != Script && p.is("export") {
		return p.export()
	}
	if p.goal != Script && p.is("import") {
		if after := p.peek().text; after != "(" && after != "." {
			return p.importDeclaration()
		}
	}
	return p.item()
}

func (p *parser) importDeclaration() id {
	start, mark := p.take().start, len(p.pending)
	p.pending = append(p.pending, 0, 0)
	if p.token.kind == stringToken {
		return p.from(Import, start, mark)
	}
	more := true
	if at := p.here(); p.token.kind == nameToken {
		p.push(p.flag(p.node(Specifier, at, 0, p.variable()), Default))
		more = p.eat(",")
	}
	if at := p.here(); more && p.eat("*") {
		p.expect("as")
		p.push(p.flag(p.node(Specifier, at, 0, p.variable()), Star))
	} else if more {
		p.expect("{")
		p.separated("}", p.importSpecifier)
	}
	p.expect("from")
	return p.from(Import, start, mark)
}

func (p *parser) importSpecifier() id {
	start := p.here()
	if p.peek().text != "as" {
		local := p.variable()
		return p.node(Specifier, start, p.node(Name, start), local)
	}
	outer := p.moduleName()
	p.next()
	return p.node(Specifier, start, outer, p.variable())
}

func (p *parser) moduleName() id {
	if p.token.kind == stringToken {
		return p.leaf(String)
	}
	if p.token.kind != nameToken {
		p.unexpected()
	}
	return p.leaf(Name)
}

// from reads a module's name and attributes into the two places that were kept for them.
func (p *parser) from(kind Kind, start, mark int) id {
	if p.token.kind != stringToken {
		p.unexpected()
	}
	p.pending[mark] = p.leaf(String)
	if p.eat("with") || !p.token.newline && p.eat("assert") {
		attributes := p.object()
		p.pending[mark+1] = attributes
	}
	p.semicolon()
	return p.list(kind, start, mark)
}

func (p *parser) export() id {
	start, mark := p.take().start, len(p.pending)
	switch at := p.here(); {
	case p.eat("default"):
		return p.flag(p.node(Export, start, p.defaultExport()), Default)
	case p.eat("*"):
		var name id
		if p.eat("as") {
			name = p.moduleName()
		}
		p.pending = append(p.pending, 0, 0, p.flag(p.node(Specifier, at, 0, name), Star))
		p.expect("from")
		return p.from(ExportList, start, mark)
	case p.eat("{"):
		p.pending = append(p.pending, 0, 0)
		if p.separated("}", p.exportSpecifier); p.eat("from") {
			return p.from(ExportList, start, mark)
		}
		for _, specifier := range p.pending[mark+2:] {
			local := &p.nodes[p.nodes[specifier].first]
			if local.kind != Name || isReserved(p.source[local.start:local.end]) {
				fail(int(local.start), "only a variable can be exported")
			}
			local.kind = Identifier
		}
		p.semicolon()
		return p.list(ExportList, start, mark)
	case p.is("var") || p.is("function") || p.is("class") || p.atAsyncFunction() || p.atLexical():
		return p.node(Export, start, p.item())
	}
	return p.unexpected()
}

func (p *parser) defaultExport() id {
	switch {
	case p.is("function") || p.atAsyncFunction():
		return p.function(Declares, false)
	case p.is("class"):
		return p.class(Declares, false)
	}
	value := p.assignment()
	p.semicolon()
	return value
}

func (p *parser) exportSpecifier() id {
	start, inner := p.here(), p.moduleName()
	if p.eat("as") {
		return p.node(Specifier, start, inner, p.moduleName())
	}
	return p.node(Specifier, start, inner, p.node(p.nodes[inner].kind, start))
}
