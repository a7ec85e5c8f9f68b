package syntax

import "strings"

// The levels at which expressions bind, loosest first. Binary operators lie between two of them.
const (
	sequenceLevel = iota
	assignLevel
	conditionalLevel
	nullishLevel
	orLevel
	andLevel
	relationLevel = andLevel + 5
	powerLevel    = relationLevel + 4
	unaryLevel    = powerLevel + 1
	postfixLevel  = powerLevel + 2
	callLevel     = powerLevel + 3
)

// binaryLevel returns 0 for what is no binary operator.
func binaryLevel(op string) int {
	switch op {
	case "??":
		return nullishLevel
	case "||":
		return orLevel
	case "&&":
		return andLevel
	case "|":
		return andLevel + 1
	case "^":
		return andLevel + 2
	case "&":
		return andLevel + 3
	case "==", "!=", "===", "!==":
		return andLevel + 4
	case "<", ">", "<=", ">=", "in", "instanceof":
		return relationLevel
	case "<<", ">>", ">>>":
		return relationLevel + 1
	case "+", "-":
		return relationLevel + 2
	case "*", "/", "%":
		return relationLevel + 3
	case "**":
		return powerLevel
	}
	return 0
}

func (p *parser) expression() id {
	start, first := p.here(), p.assignment()
	if !p.is(",") {
		return first
	}
	mark := len(p.pending)
	for p.push(first); p.eat(","); {
		p.push(p.assignment())
	}
	return p.list(Sequence, start, mark)
}

// withIn reads a part in which the operator in is allowed again.
func (p *parser) withIn(read func() id) id {
	noIn := p.noIn
	p.noIn = false
	n := read()
	p.noIn = noIn
	return n
}

func (p *parser) enclosed(closing string) id {
	n := p.withIn(p.expression)
	p.expect(closing)
	return n
}

// isArrow reports whether n is an arrow function, which no operator may follow.
func (p *parser) isArrow(n id) bool { return p.nodes[n].flags&(Arrow|Parenthesized) == Arrow }

func (p *parser) assignment() id {
	p.enter()
	if p.canYield && p.is("yield") {
		return p.leave(p.yield())
	}
	start := p.here()
	p.arrowAt = start
	left := p.binary(nullishLevel)
	switch text := p.token.text; {
	case p.token.kind != punctuator || p.isArrow(left):
	case text == "?":
		p.next()
		then := p.withIn(p.assignment)
		p.expect(":")
		left = p.node(Conditional, start, left, then, p.assignment())
	case text == "=":
		p.toTarget(left, Written)
		op := p.take()
		left = p.operator(p.node(Assign, start, left, p.assignment()), op)
	case strings.HasSuffix(text, "="):
		p.toSimpleTarget(left)
		op := p.take()
		left = p.operator(p.node(Assign, start, left, p.assignment()), op)
	}
	return p.leave(left)
}

func (p *parser) yield() id {
	start := p.take().start
	if !p.token.newline && p.eat("*") {
		return p.flag(p.node(Yield, start, p.assignment()), Star)
	}
	if p.atSemicolon() || p.is(")") || p.is("]") || p.is(",") || p.is(":") || p.is("in") {
		return p.node(Yield, start, 0)
	}
	return p.node(Yield, start, p.assignment())
}

func (p *parser) binary(least int) id {
	start, left := p.here(), p.unary()
	for !p.isArrow(left) {
		level := binaryLevel(p.token.text)
		if level < least || p.noIn && p.is("in") {
			break
		}
		var right id
		op := p.take()
		if level == powerLevel {
			if n := &p.nodes[left]; n.kind == Unary && n.flags&Parenthesized == 0 && !isUpdate(p.view(left).Op()) {
				fail(op.start, "the left side of ** needs parentheses")
			}
			p.enter()
			right = p.leave(p.binary(level))
		} else {
			right = p.binary(level + 1)
		}
		left = p.operator(p.node(Binary, start, left, right), op)
	}
	return left
}

func isUpdate(op string) bool { return op == "++" || op == "--" }

func (p *parser) unary() id {
	op := p.token
	switch op.text {
	case "await":
		if !p.canAwait {
			break
		}
		fallthrough
	case "!", "-", "+", "~", "typeof", "void", "delete", "++", "--":
		p.enter()
		p.next()
		operand := p.leave(p.unary())
		if isUpdate(op.text) {
			p.toSimpleTarget(operand)
		}
		return p.operator(p.node(Unary, op.start, operand), op)
	}
	n := p.suffixes(op.start, p.primary(), true)
	if after := p.token; isUpdate(after.text) && !after.newline {
		p.toSimpleTarget(n)
		p.next()
		n = p.operator(p.node(Postfix, op.start, n), after)
	}
	return n
}

func (p *parser) suffixes(start int, n id, calls bool) id {
	for p.token.kind == punctuator && !p.isArrow(n) {
		flags := Flags(0)
		if calls {
			flags = p.flagIf("?.", Optional)
		}
		switch {
		case calls && p.is("("):
			n = p.call(Call, start, n)
		case p.eat("["):
			n = p.node(Index, start, n, p.enclosed("]"))
		case flags != 0 || p.eat("."):
			if p.token.kind != nameToken && p.token.kind != privateToken {
				p.unexpected()
			}
			n = p.node(Member, start, n, p.leaf(Name))
		case p.is("`"):
			n = p.node(Tagged, start, n, p.template(true))
		default:
			return n
		}
		p.flag(n, flags)
	}
	return n
}

func (p *parser) call(kind Kind, start int, callee id) id {
	mark := len(p.pending)
	if p.push(callee); p.eat("(") {
		p.separated(")", p.element)
	}
	return p.list(kind, start, mark)
}

func (p *parser) element() id {
	if start := p.here(); p.eat("...") {
		return p.node(Spread, start, p.assignment())
	}
	return p.assignment()
}

func (p *parser) primary() id {
	start := p.here()
	switch p.token.kind {
	case numberToken:
		return p.leaf(Number)
	case stringToken:
		return p.leaf(String)
	case privateToken:
		if p.peek().text == "in" {
			return p.leaf(Name)
		}
	case nameToken:
		return p.word()
	}
	switch p.token.text {
	case "(":
		return p.group()
	case "[":
		return p.array()
	case "{":
		return p.object()
	case "`":
		return p.template(false)
	case "/", "/=":
		p.regexp()
		p.next()
		return p.node(RegExp, start)
	}
	return p.unexpected()
}

// word reads an expression that starts with a name.
func (p *parser) word() id {
	start := p.here()
	switch p.token.text {
	case "this", "null", "true", "false":
		return p.leaf(Keyword)
	case "function":
		return p.function(0, false)
	case "class":
		return p.class(0, false)
	case "super":
		if p.next(); !p.is("(") && !p.is(".") && !p.is("[") {
			p.unexpected()
		}
		return p.node(Keyword, start)
	case "import":
		if p.next(); !p.is("(") {
			p.expect(".")
			p.expect("meta")
		}
		return p.node(Keyword, start)
	case "new":
		if p.next(); p.eat(".") {
			p.expect("target")
			return p.node(Keyword, start)
		}
		p.enter()
		return p.call(New, start, p.leave(p.suffixes(p.here(), p.primary(), false)))
	case "async":
		if p.atAsyncFunction() {
			return p.function(0, false)
		}
		if after := p.peek(); start == p.arrowAt && !after.newline {
			if after.text == "(" || after.kind == nameToken && !isReserved(after.text) && (after.text != "of" || !p.noIn) {
				return p.asyncArrow()
			}
		}
	}
	canBeArrow := start == p.arrowAt
	n := p.identifier()
	if canBeArrow && p.is("=>") {
		mark := len(p.pending)
		p.push(n)
		return p.arrow(start, start, mark, false, 0)
	}
	return n
}

func (p *parser) identifier() id {
	word := p.token.text
	if len(word) > 1 {
		word = unescape(word)
	}
	if p.token.kind != nameToken || isReserved(word) || word == "yield" && p.canYield || word == "await" && (p.canAwait || p.goal == Module) {
		p.unexpected()
	}
	return p.leaf(Identifier)
}

// group reads what is in parentheses: an expression, or the parameters of an arrow function.
func (p *parser) group() id {
	start, mark := p.here(), len(p.pending)
	canBeArrow := start == p.arrowAt
	p.next()
	first, end := p.here(), 0
	trailing := p.separated(")", func() id {
		n := p.element()
		end = p.lastEnd
		return n
	})
	if canBeArrow && p.is("=>") {
		return p.arrow(start, start, mark, trailing, 0)
	}
	items := p.pending[mark:]
	for _, item := range items {
		trailing = trailing || p.nodes[item].kind == Spread
	}
	if trailing || len(items) == 0 {
		fail(p.here(), "expected => but found %s", p.found())
	}
	n := items[0]
	if len(items) > 1 {
		n = p.list(Sequence, first, mark)
		p.nodes[n].end = int32(end)
	}
	p.pending = p.pending[:mark]
	return p.flag(n, Parenthesized)
}

func (p *parser) array() id {
	start, mark := p.take().start, len(p.pending)
	trailing := p.separated("]", func() id {
		if p.is(",") {
			return 0
		}
		return p.element()
	})
	return p.literal(Array, start, mark, trailing)
}

// literal ends an array or an object. A comma after a last spread rules out its use as a pattern.
func (p *parser) literal(kind Kind, start, mark int, trailing bool) id {
	if trailing && p.nodes[p.pending[len(p.pending)-1]].kind == Spread {
		p.flag(p.pending[len(p.pending)-1], commaFollows)
	}
	return p.list(kind, start, mark)
}

func (p *parser) template(tagged bool) id {
	start, mark := p.here(), len(p.pending)
	for {
		text, last := p.chunk(tagged)
		p.next()
		chunk := p.node(Chunk, text.Start)
		p.nodes[chunk].end = int32(text.End)
		if p.push(chunk); last {
			return p.list(Template, start, mark)
		}
		if p.push(p.withIn(p.expression)); !p.is("}") {
			p.unexpected()
		}
	}
}
