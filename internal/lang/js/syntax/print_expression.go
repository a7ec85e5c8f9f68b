package syntax

import (
	"strconv"
	"strings"
)

func (p *printer) level(n Node) int {
	switch n.Kind() {
	case Sequence:
		return sequenceLevel
	case Assign, Yield:
		return assignLevel
	case Function:
		if n.Has(Arrow) {
			return assignLevel
		}
	case Conditional:
		return conditionalLevel
	case Binary:
		return binaryLevel(n.Op())
	case Unary:
		return unaryLevel
	case Postfix:
		return postfixLevel
	}
	return callLevel
}

// misreads reports whether n would be taken for something else where it stands.
func (p *printer) misreads(n Node) bool {
	atStatement := len(p.out) == p.statementAt
	switch n.Kind() {
	case Function, Class:
		return atStatement && !n.Has(Arrow)
	case Identifier:
		return atStatement && n.Text() == "let"
	case Object:
		return (atStatement || len(p.out) == p.bodyAt) && !n.Has(Pattern)
	case Assign:
		return (atStatement || len(p.out) == p.bodyAt) && n.First().Kind() == Object
	}
	return p.noIn && n.Is(Binary, "in")
}

// expression prints n, in parentheses if it binds more loosely than level.
func (p *printer) expression(n Node, level int) {
	if p.level(n) >= level && !p.misreads(n) {
		p.bare(n)
		return
	}
	p.write("(")
	p.bare(n)
	p.write(")")
}

func (p *printer) spelling(n Node) string {
	if name, ok := p.Names[n.Binding()]; ok {
		return name
	}
	return n.Text()
}

func (p *printer) bare(n Node) {
	first := n.First()
	switch n.Kind() {
	case Identifier:
		p.mark(n)
		p.write(p.spelling(n))
	case Name, Keyword, Number, String, RegExp:
		p.verbatim(n)
	case Template:
		p.template(n)
	case Tagged:
		p.operand(first)
		p.template(first.Next())
	case Array:
		p.array(n)
	case Object:
		p.members(first, n.Len() > lineWidth || hasBlock(n), p.property)
	case Function:
		p.function(n)
	case Class:
		p.class(n)
	case Unary:
		p.unary(n)
	case Postfix:
		p.expression(first, callLevel)
		p.write(n.Op())
	case Binary:
		p.binary(n, n.Op())
	case Assign:
		p.expression(first, callLevel)
		p.write(" ", n.Op(), " ")
		p.expression(first.Next(), assignLevel)
	case Conditional:
		p.conditional(n)
	case Call, New:
		p.call(n)
	case Member, Index:
		p.access(n)
	case Sequence:
		p.series(first, n.Len() > lineWidth)
	case Spread:
		p.write("...")
		p.expression(first, assignLevel)
	case Yield:
		p.write("yield")
		p.writeIf(n.Has(Star), "*")
		p.writeIf(first.Exists(), " ")
		p.expression(first, assignLevel)
	}
}

func (p *printer) template(n Node) {
	p.write("`")
	for part := range n.Children(0) {
		if part.Kind() == Chunk {
			p.verbatim(part)
			continue
		}
		p.write("${")
		p.expression(part, sequenceLevel)
		p.write("}")
	}
	p.write("`")
}

func (p *printer) unary(n Node) {
	op, operand := n.Op(), n.First()
	if value, ok := n.Boolean(); ok && p.Unminify {
		p.write(strconv.FormatBool(value))
		return
	}
	if p.Unminify && n.IsUndefined() && !n.tree.hidesUndefined && !n.Parent().Is(Unary, "delete") {
		p.write("undefined")
		return
	}
	p.write(op)
	p.writeIf(isLetter(op[0]) || op != "!" && operand.Kind() == Unary && operand.Op()[0] == op[0], " ")
	p.expression(operand, unaryLevel)
}

func (p *printer) binary(n Node, op string) {
	level := binaryLevel(op)
	left, right := level, level+1
	switch level {
	case powerLevel:
		left, right = postfixLevel, level
	case nullishLevel:
		if right = andLevel + 1; !n.First().Is(Binary, op) {
			left = right
		}
	}
	// A chain of one operator is broken at every link, or at none.
	chain := n
	for steps := 0; steps < 32 && chain.Parent().Is(Binary, op) && chain.Parent().First() == chain; steps++ {
		chain = chain.Parent()
	}
	first, second := n.First(), n.Child(1)
	if p.Unminify && level == relationLevel-1 && isConstant(first) && !isConstant(second) {
		first, second = second, first
	}
	broken := level <= andLevel && chain.Len() > lineWidth && second.Kind() != Function && second.Kind() != Object ||
		op == "+" && chain.Len() > 2*lineWidth && second.Kind() == String
	p.expression(first, left)
	if p.write(" ", op); broken {
		p.indent++
	}
	p.separate(broken)
	if p.expression(second, right); broken {
		p.indent--
	}
}

func isConstant(n Node) bool {
	if n.Kind() == Unary && !isUpdate(n.Op()) {
		return n.First().Kind() == Number
	}
	return n.Kind() == String || n.Kind() == Number || n.Text() == "null"
}

func (p *printer) conditional(n Node) {
	broken := n.Len() > lineWidth
	p.expression(n.First(), nullishLevel)
	if broken {
		p.indent++
	}
	p.separate(broken)
	p.write("? ")
	p.expression(n.Child(1), assignLevel)
	p.separate(broken)
	if p.write(": "); broken && n.Child(2).Kind() == Conditional {
		p.indent, broken = p.indent-1, false
	}
	if p.expression(n.Child(2), assignLevel); broken {
		p.indent--
	}
}

// isLink reports whether n carries on a chain such as a.b(c).
func isLink(n Node) bool {
	return n.Kind() == Member || n.Kind() == Index || n.Kind() == Call || n.Kind() == Tagged
}

// operand prints what is called or indexed. Parentheses that end an optional chain are kept.
func (p *printer) operand(n Node) {
	level := callLevel
	if n.Kind() == Number {
		level++
	}
	if n.Has(Parenthesized) {
		for link := n; isLink(link) && level == callLevel; link = link.First() {
			if link.Has(Optional) {
				level++
			}
		}
	}
	p.expression(n, level)
}

func (p *printer) access(n Node) {
	object := n.First()
	p.operand(object)
	if n.Kind() == Index {
		p.writeIf(n.Has(Optional), "?.")
		p.write("[")
		p.expression(n.Child(1), sequenceLevel)
		p.write("]")
		return
	}
	if object.Kind() == Call && object.Len() > lineWidth/2 && n.Parent().Kind() == Call && !p.endsBlock() {
		p.indent++
		p.newline()
		p.indent--
	}
	p.writeIf(n.Has(Optional), "?")
	p.write(".")
	p.verbatim(n.Child(1))
}

// endsBlock reports whether the current line holds only closing brackets.
func (p *printer) endsBlock() bool {
	i := len(p.out) - 1
	for i > 0 && strings.IndexByte(" )}]", p.out[i]) >= 0 {
		i--
	}
	return p.out[i] == '\n'
}

func (p *printer) call(n Node) {
	callee := n.First()
	if n.Kind() == New {
		level := callLevel
		for link := callee; isLink(link); link = link.First() {
			if link.Kind() == Call || link.Has(Optional) {
				level = callLevel + 1
			}
		}
		p.mark(n)
		p.write("new ")
		p.expression(callee, level)
	} else {
		p.operand(callee)
	}
	p.writeIf(n.Has(Optional), "?.")
	p.write("(")
	// Long arguments that lay themselves out stay on the line; otherwise each gets its own.
	flat, count := 0, 0
	for argument := range n.Children(1) {
		if count++; argument.Kind() != Function && argument.Kind() != Object && argument.Kind() != Array {
			flat += argument.Len()
		}
	}
	p.series(callee.Next(), count > 1 && flat > lineWidth)
	p.write(")")
}

// series prints first and its siblings with commas between.
func (p *printer) series(first Node, broken bool) {
	if broken {
		p.indent++
	}
	for n := first; n.id != 0; n = n.Next() {
		if n != first {
			p.write(",")
			p.separate(broken)
		}
		p.expression(n, assignLevel)
	}
	if broken {
		p.indent--
	}
}

func (p *printer) array(n Node) {
	p.write("[")
	broken, used := n.Len() > lineWidth && n.Child(1).id != 0, lineWidth
	if broken {
		p.indent++
	}
	for element := range n.Children(0) {
		// Short elements fill the line.
		if used += element.Len() + 2; broken && used > lineWidth {
			p.newline()
			used = element.Len()
		} else {
			p.writeIf(element != n.First(), " ")
		}
		p.expression(element, assignLevel)
		p.writeIf(element.Next().id != 0 || !element.Exists(), ",")
	}
	if broken {
		p.indent--
		p.newline()
	}
	p.write("]")
}
