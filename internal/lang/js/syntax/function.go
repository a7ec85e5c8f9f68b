package syntax

func (p *parser) function(flags Flags, needsName bool) id {
	start, name := p.here(), id(0)
	flags |= p.flagIf("async", Async)
	p.expect("function")
	if flags |= p.flagIf("*", Star); needsName || !p.is("(") {
		outer := p.surroundings
		if flags&Declares == 0 {
			p.surroundings = inside(flags)
		}
		name, p.surroundings = p.variable(), outer
	}
	return p.functionRest(start, name, flags)
}

func inside(function Flags) surroundings {
	return surroundings{canReturn: true, canAwait: function&Async != 0, canYield: function&Star != 0}
}

func (p *parser) functionRest(start int, name id, flags Flags) id {
	p.enter()
	outer, at, mark := p.surroundings, p.here(), len(p.pending)
	p.surroundings = inside(flags)
	p.expect("(")
	parameters := p.parameters(at, mark, p.separated(")", p.element))
	body := p.block()
	p.surroundings = outer
	return p.leave(p.flag(p.node(Function, start, name, parameters, body), flags))
}

// parameters makes a list of the expressions pushed since mark.
func (p *parser) parameters(start, mark int, trailing bool) id {
	n := p.literal(Parameters, start, mark, trailing)
	p.toElements(n, Declares)
	return n
}

func (p *parser) arrow(start, parametersAt, mark int, trailing bool, flags Flags) id {
	parameters := p.parameters(parametersAt, mark, trailing)
	if p.token.newline {
		p.unexpected()
	}
	p.expect("=>")
	var body id
	outer := p.surroundings
	if p.surroundings = inside(flags); p.is("{") {
		body = p.block()
	} else {
		p.noIn = outer.noIn
		body = p.assignment()
	}
	p.surroundings = outer
	return p.flag(p.node(Function, start, 0, parameters, body), flags|Arrow)
}

// asyncArrow reads an async arrow function, or a call of something named async.
func (p *parser) asyncArrow() id {
	keyword := p.take()
	at, mark := p.here(), len(p.pending)
	if !p.eat("(") {
		p.push(p.identifier())
		return p.arrow(keyword.start, at, mark, false, Async)
	}
	p.push(0)
	if trailing := p.separated(")", p.element); p.is("=>") {
		n := p.arrow(keyword.start, at, mark+1, trailing, Async)
		p.pending = p.pending[:mark]
		return n
	}
	callee := p.node(Identifier, keyword.start)
	p.pending[mark], p.nodes[callee].end = callee, int32(keyword.start+len(keyword.text))
	return p.list(Call, keyword.start, mark)
}

func (p *parser) object() id {
	start, mark := p.here(), len(p.pending)
	p.expect("{")
	return p.literal(Object, start, mark, p.separated("}", p.property))
}

func (p *parser) property() id {
	if p.is("...") {
		return p.element()
	}
	start := p.here()
	if p.token.kind == nameToken {
		if after := p.peek().text; after == "," || after == "}" || after == "=" {
			value := p.identifier()
			key := p.node(Name, start)
			if op := p.token; p.eat("=") {
				value = p.operator(p.node(Assign, start, p.flag(value, Written), p.assignment()), op)
			}
			return p.flag(p.node(Property, start, key, value), Shorthand)
		}
	}
	key, flags := p.key()
	if flags&^Computed != 0 || p.is("(") {
		return p.method(start, key, flags)
	}
	p.expect(":")
	return p.flag(p.node(Property, start, key, p.assignment()), flags)
}

// modifier takes a word such as static, unless it is itself the key.
func (p *parser) modifier(word string, flags Flags) Flags {
	if !p.is(word) {
		return 0
	}
	after := p.peek()
	if after.kind == punctuator && after.text != "[" && (after.text != "*" || flags&(Getter|Setter) != 0) || flags == Async && after.newline {
		return 0
	}
	p.next()
	return flags
}

func (p *parser) key() (key id, flags Flags) {
	if flags = p.modifier("async", Async) | p.flagIf("*", Star); flags == 0 {
		if flags = p.modifier("get", Getter); flags == 0 {
			flags = p.modifier("set", Setter)
		}
	}
	switch p.token.kind {
	case nameToken, privateToken:
		return p.leaf(Name), flags
	case stringToken, numberToken:
		return p.primary(), flags
	}
	p.expect("[")
	key = p.withIn(p.assignment)
	p.expect("]")
	return key, flags | Computed
}

func (p *parser) method(start int, key id, flags Flags) id {
	value := p.functionRest(p.here(), 0, flags&(Async|Star)|Method)
	if flags&(Getter|Setter) != 0 {
		parameters := p.view(value).Child(1)
		if count := parameters.Count(); flags&Getter != 0 && count != 0 || flags&Setter != 0 && (count != 1 || parameters.First().Kind() == Spread) {
			fail(parameters.Start(), "a getter takes no parameter, and a setter one")
		}
	}
	return p.flag(p.node(Property, start, key, value), flags|Method)
}

func (p *parser) class(flags Flags, needsName bool) id {
	p.enter()
	start, mark := p.take().start, len(p.pending)
	var name, base id
	if needsName || !p.is("{") && !p.is("extends") {
		name = p.variable()
	}
	if p.eat("extends") {
		base = p.suffixes(p.here(), p.primary(), true)
	}
	p.pending = append(p.pending, name, base)
	for p.expect("{"); !p.eat("}"); {
		if !p.eat(";") {
			p.push(p.classMember())
		}
	}
	return p.leave(p.flag(p.list(Class, start, mark), flags))
}

func (p *parser) classMember() id {
	start, outer := p.here(), p.surroundings
	defer func() { p.surroundings = outer }()
	if p.is("static") && p.peek().text == "{" {
		p.next()
		p.surroundings = surroundings{}
		return p.block()
	}
	static := p.modifier("static", Static)
	key, flags := p.key()
	if flags&^Computed != 0 || p.is("(") {
		return p.method(start, key, flags|static)
	}
	var value id
	if p.surroundings = (surroundings{}); p.eat("=") {
		value = p.assignment()
	}
	p.semicolon()
	return p.flag(p.node(Property, start, key, value), flags|static)
}
