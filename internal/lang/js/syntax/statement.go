package syntax

// item reads a statement or a declaration.
func (p *parser) item() id {
	start := p.here()
	switch {
	case p.is("function") || p.atAsyncFunction():
		return p.function(Declares, true)
	case p.is("class"):
		return p.class(Declares, true)
	case p.atLexical():
		return p.declarationStatement(start)
	}
	return p.statement()
}

func (p *parser) atAsyncFunction() bool {
	if !p.is("async") {
		return false
	}
	after := p.peek()
	return after.text == "function" && !after.newline
}

// atLexical reports whether a let, const or using declaration starts here.
func (p *parser) atLexical() bool {
	switch p.token.text {
	case "const":
		return true
	case "let":
		after := p.peek()
		return after.text == "[" || after.text == "{" || after.kind == nameToken && !isReserved(after.text)
	case "using", "await":
		ahead := p.lexer
		if p.is("await") {
			if ahead.next(); ahead.token.text != "using" || ahead.token.newline || !p.canAwait {
				return false
			}
		}
		after := ahead.peek()
		return after.kind == nameToken && !after.newline && !isReserved(after.text) && after.text != "of"
	}
	return false
}

func (p *parser) statement() id {
	p.enter()
	return p.leave(p.nestedStatement())
}

func (p *parser) nestedStatement() id {
	start := p.here()
	switch p.token.text {
	case "{":
		return p.block()
	case ";":
		return p.leaf(Empty)
	case "var":
		return p.declarationStatement(start)
	case "if":
		p.next()
		test, then, otherwise := p.condition(), p.branch(), id(0)
		if p.eat("else") {
			otherwise = p.branch()
		}
		return p.node(If, start, test, then, otherwise)
	case "for":
		return p.forStatement()
	case "while":
		p.next()
		return p.node(While, start, p.condition(), p.statement())
	case "with":
		p.next()
		return p.node(With, start, p.condition(), p.statement())
	case "do":
		p.next()
		body := p.statement()
		p.expect("while")
		test := p.condition()
		p.eat(";")
		return p.node(DoWhile, start, body, test)
	case "return", "throw", "break", "continue", "debugger":
		return p.jump()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	}
	if p.is("function") || p.is("class") || p.atAsyncFunction() || p.is("let") && p.peek().text == "[" {
		fail(start, "a declaration cannot stand here")
	}
	value := p.expression()
	if n := &p.nodes[value]; n.kind == Identifier && n.flags == 0 && p.is(":") {
		n.kind = Name
		p.next()
		return p.node(Labeled, start, value, p.branch())
	}
	p.semicolon()
	return p.node(Expression, start, value)
}

// branch reads the body of an if or a label, where browsers allow a plain function.
func (p *parser) branch() id {
	if p.is("function") && p.peek().text != "*" {
		return p.function(Declares, true)
	}
	return p.statement()
}

func (p *parser) condition() id {
	p.expect("(")
	return p.enclosed(")")
}

func (p *parser) block() id {
	start, mark := p.here(), len(p.pending)
	p.expect("{")
	for !p.eat("}") {
		p.push(p.item())
	}
	return p.list(Block, start, mark)
}

func (p *parser) declarationStatement(start int) id {
	n := p.declaration()
	p.checkValues(n)
	p.semicolon()
	p.nodes[n].start, p.nodes[n].end = int32(start), int32(p.lastEnd)
	return n
}

func (p *parser) declaration() id {
	start, mark := p.here(), len(p.pending)
	flags, keyword := p.flagIf("await", Async), p.take()
	for more := true; more; more = p.eat(",") {
		at := p.here()
		target, value := p.binding(), id(0)
		if p.eat("=") {
			value = p.assignment()
		}
		p.push(p.node(Declarator, at, target, value))
	}
	return p.flag(p.operator(p.list(Var, start, mark), keyword), flags)
}

// checkValues refuses a pattern that has nothing to take apart.
func (p *parser) checkValues(declaration id) {
	for d := p.nodes[declaration].first; d != 0; d = p.nodes[d].next {
		if target := &p.nodes[p.nodes[d].first]; target.kind != Identifier && p.nodes[target.next].kind == None {
			fail(int(target.end), "a pattern needs a value")
		}
	}
}

func (p *parser) forStatement() id {
	start, flags := p.take().start, Flags(0)
	if p.canAwait {
		flags = p.flagIf("await", Async)
	}
	p.expect("(")
	var init, test, update id
	startsWithLet := p.is("let")
	p.noIn = true
	if p.is("var") || p.atLexical() {
		init = p.declaration()
	} else if !p.is(";") {
		init = p.expression()
	}
	p.noIn = false
	declares := p.nodes[init].kind == Var
	if init != 0 && (p.is("in") || p.is("of")) {
		if head := p.view(init); !declares {
			if startsWithLet && p.is("of") {
				p.unexpected()
			}
			p.toTarget(init, Written)
		} else if only := head.First(); only.Next().Exists() ||
			only.Child(1).Exists() && (p.is("of") || head.Op() != "var" || only.First().Kind() != Identifier) {
			p.unexpected()
		}
		var collection id
		op := p.take()
		if op.text == "of" {
			collection = p.assignment()
		} else {
			collection = p.expression()
		}
		p.expect(")")
		return p.flag(p.operator(p.node(ForEach, start, init, collection, p.statement()), op), flags)
	}
	if flags != 0 {
		p.expect("of")
	}
	if declares {
		p.checkValues(init)
	}
	if p.expect(";"); !p.is(";") {
		test = p.expression()
	}
	if p.expect(";"); !p.is(")") {
		update = p.expression()
	}
	p.expect(")")
	return p.node(For, start, init, test, update, p.statement())
}

func (p *parser) jump() id {
	keyword, operand := p.take(), id(0)
	switch {
	case keyword.text == "return" && !p.canReturn:
		fail(keyword.start, "a return is outside any function")
	case keyword.text == "throw" && p.atSemicolon():
		fail(keyword.start, "a throw has no value on its line")
	case keyword.text == "debugger" || p.atSemicolon():
	case keyword.text == "break" || keyword.text == "continue":
		operand = p.identifier()
		p.nodes[operand].kind = Name
	default:
		operand = p.expression()
	}
	p.semicolon()
	return p.operator(p.node(Jump, keyword.start, operand), keyword)
}

func (p *parser) switchStatement() id {
	start, mark := p.take().start, len(p.pending)
	p.push(p.condition())
	p.expect("{")
	for hasDefault := false; !p.eat("}"); {
		at, inner := p.here(), len(p.pending)
		if !hasDefault && p.eat("default") {
			hasDefault = true
			p.push(0)
		} else {
			p.expect("case")
			p.push(p.expression())
		}
		for p.expect(":"); !p.is("case") && !p.is("default") && !p.is("}"); {
			p.push(p.item())
		}
		p.push(p.list(Case, at, inner))
	}
	return p.list(Switch, start, mark)
}

func (p *parser) tryStatement() id {
	start := p.take().start
	body := p.block()
	var handler, target, finalizer id
	if at := p.here(); p.eat("catch") {
		if p.eat("(") {
			target = p.binding()
			p.expect(")")
		}
		handler = p.node(Catch, at, target, p.block())
	}
	if handler == 0 || p.is("finally") {
		p.expect("finally")
		finalizer = p.block()
	}
	return p.node(Try, start, body, handler, finalizer)
}
