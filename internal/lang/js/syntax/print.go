package syntax

import "strings"

const (
	// lineWidth is how much source text an expression may have before it is spread over lines.
	lineWidth = 72
	// maxIndent keeps the output linear in the input.
	maxIndent = 40
)

// Options say how to print.
type Options struct {
	// Unminify undoes a minifier's idioms where that cannot change the meaning: !0, void 0,
	// comma sequences, a constant on the left of ==, and &&, || and ?: used as statements.
	Unminify bool
	// Names gives variables other names. The caller sees to it that they do not clash.
	Names map[Binding]string
	// Fold, if set, may give a remark to print in place of a Function's body.
	Fold func(function Node) string
}

// A Mark ties a printed line, counted from 0, to an offset in the source.
type Mark struct{ Line, Offset int }

type printer struct {
	Options
	out    []byte
	marks  []Mark
	line   int
	indent int
	// statementAt and bodyAt are where a statement or an arrow's body began, and some expressions may not.
	statementAt, bodyAt int
	noIn                bool
}

// Print lays out statements, or one expression, declarator or property. It marks each statement, name and literal.
func Print(options Options, nodes ...Node) (string, []Mark) {
	p := &printer{Options: options, statementAt: -1, bodyAt: -1}
	for _, n := range nodes {
		switch {
		case n.Kind() == Program:
			p.statements(n, 0)
		case n.Kind() == Property:
			p.property(n)
		case n.Kind() == Declarator:
			p.declarator(n)
		case n.IsStatement():
			p.statement(n)
		default:
			p.expression(n, sequenceLevel)
		}
	}
	return string(append(p.out, '\n')), p.marks
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *printer) writeIf(condition bool, text string) {
	if condition {
		p.write(text)
	}
}

func (p *printer) newline() {
	if len(p.out) == 0 {
		return
	}
	p.out = append(p.out, '\n')
	p.line++
	for range min(p.indent, maxIndent) {
		p.write("  ")
	}
}

// separate goes to a new line or leaves a space.
func (p *printer) separate(broken bool) {
	if broken {
		p.newline()
	} else {
		p.write(" ")
	}
}

func (p *printer) mark(n Node) {
	if m := (Mark{p.line, n.Start()}); len(p.marks) == 0 || p.marks[len(p.marks)-1] != m {
		p.marks = append(p.marks, m)
	}
}

// verbatim copies a leaf, which may span lines.
func (p *printer) verbatim(n Node) {
	p.mark(n)
	text := strings.ReplaceAll(n.Text(), "\r\n", "\n")
	p.write(text)
	p.line += strings.Count(text, "\n")
}

// start begins a line with a statement.
func (p *printer) start(n Node, texts ...string) {
	p.newline()
	p.mark(n)
	p.write(texts...)
}

func (p *printer) braces(content func()) {
	noIn := p.noIn
	p.write("{")
	p.indent, p.noIn = p.indent+1, false
	before := len(p.out)
	content()
	if p.indent, p.noIn = p.indent-1, noIn; len(p.out) > before {
		p.newline()
	}
	p.write("}")
}

func (p *printer) statements(parent Node, from int) {
	for s := range parent.Children(from) {
		p.statement(s)
	}
}

// body prints any statement as a block.
func (p *printer) body(n Node) {
	p.braces(func() {
		if n.Kind() == Block {
			p.statements(n, 0)
		} else {
			p.statement(n)
		}
	})
}

func (p *printer) head(n Node, keyword string, test Node) {
	p.start(n, keyword, " (")
	p.expression(test, sequenceLevel)
	p.write(") ")
}

func (p *printer) statement(n Node) {
	first, second := n.First(), n.Child(1)
	switch n.Kind() {
	case Expression:
		p.effect(first)
	case Empty:
		// It may be all that keeps a string from being a directive.
		if n.Next().First().Kind() == String && n.Next().Kind() == Expression {
			p.start(n, ";")
		}
	case Var:
		p.variables(n)
	case If:
		test := p.hoist(first)
		p.start(n)
		p.branch(test, false, second, second.Next(), p.effect)
	case Jump:
		p.jump(n)
	case Block:
		p.start(n)
		p.body(n)
	case For, ForEach:
		p.loop(n)
	case While:
		p.head(n, "while", first)
		p.body(second)
	case With:
		p.head(n, "with", first)
		p.body(second)
	case DoWhile:
		p.start(n, "do ")
		p.body(first)
		p.write(" while (")
		p.expression(second, sequenceLevel)
		p.write(");")
	case Labeled:
		if p.start(n, first.Text(), ":"); second.Kind() >= For && second.Kind() <= DoWhile || second.Kind() == Labeled || second.Kind() == Function {
			p.statement(second)
		} else {
			p.write(" ")
			p.body(second)
		}
	case Switch:
		p.head(n, "switch", p.hoist(first))
		p.braces(func() { p.statements(n, 1) })
	case Case:
		p.clause(n)
	case Try:
		p.try(n)
	case Import, ExportList:
		p.specifiers(n)
	case Export:
		p.export(n)
	case Function, Class:
		p.start(n)
		p.bare(n)
	}
}

// hoist prints all but the last of a sequence as statements, and returns what is left.
func (p *printer) hoist(n Node) Node {
	for p.Unminify && n.Kind() == Sequence {
		for n = n.First(); n.Next().Exists(); n = n.Next() {
			p.effect(n)
		}
	}
	return n
}

// effect prints an expression whose value is dropped.
func (p *printer) effect(n Node) {
	n = p.hoist(n)
	p.start(n)
	if p.isBranch(n) {
		p.branchOf(n, p.effect)
		return
	}
	// A string that was no directive must not become one.
	guarded := n.Kind() == String && (n.Has(Parenthesized) || n.Parent().Kind() != Expression)
	p.writeIf(guarded, "(")
	p.statementAt = len(p.out)
	p.expression(n, sequenceLevel)
	p.writeIf(guarded, ")")
	p.write(";")
}

func (p *printer) isBranch(n Node) bool {
	return p.Unminify && (n.Kind() == Conditional || n.Is(Binary, "&&") || n.Is(Binary, "||"))
}

func (p *printer) branchOf(n Node, arm func(Node)) {
	p.branch(n.First(), n.Op() == "||", n.Child(1), n.Child(2), arm)
}

// branch prints an if. Its arms are statements, or expressions for arm to print.
func (p *printer) branch(test Node, negated bool, then, otherwise Node, arm func(Node)) {
	block := func(n Node) {
		if n.IsStatement() {
			p.body(n)
		} else {
			p.braces(func() { arm(n) })
		}
	}
	p.mark(test)
	p.write("if (")
	p.test(test, negated)
	p.write(") ")
	if block(then); !otherwise.Exists() {
		return
	}
	p.write(" else ")
	switch {
	case otherwise.Kind() == If:
		p.branch(otherwise.First(), false, otherwise.Child(1), otherwise.Child(2), p.effect)
	case otherwise.Kind() == Expression && p.isBranch(otherwise.First()):
		p.branchOf(otherwise.First(), p.effect)
	case otherwise.Kind() == Conditional:
		p.branchOf(otherwise, arm)
	case p.isBranch(otherwise) && isDropped(otherwise):
		p.branchOf(otherwise, p.effect)
	default:
		block(otherwise)
	}
}

// isDropped reports whether an arm belongs to a statement that is only an expression.
func isDropped(arm Node) bool {
	for arm.Kind() == Conditional || arm.Kind() == Binary || arm.Kind() == Sequence {
		arm = arm.Parent()
	}
	return arm.Kind() == Expression
}

func (p *printer) test(n Node, negated bool) {
	op := n.Op()
	switch {
	case !negated:
		p.expression(n, sequenceLevel)
	case n.Is(Unary, "!"):
		p.expression(n.First(), sequenceLevel)
	case n.Kind() == Binary && (op == "==" || op == "==="):
		p.binary(n, "!"+op[1:])
	case n.Kind() == Binary && (op == "!=" || op == "!=="):
		p.binary(n, "="+op[1:])
	default:
		p.write("!")
		p.expression(n, unaryLevel)
	}
}

func (p *printer) jump(n Node) {
	var leave func(value Node)
	leave = func(value Node) {
		value = p.hoist(value)
		if p.Unminify && value.Kind() == Conditional && value.Len() > lineWidth {
			p.start(value)
			p.branchOf(value, leave)
			return
		}
		if p.Unminify && n.Op() == "return" && value.Is(Unary, "void") && !value.IsUndefined() {
			p.effect(value.First())
			value = Node{}
		}
		if p.start(n, n.Op()); value.Exists() {
			p.write(" ")
			p.expression(value, sequenceLevel)
		}
		p.write(";")
	}
	leave(n.First())
}

func (p *printer) variables(n Node) {
	if !p.Unminify {
		p.start(n)
		p.declaration(n)
		p.write(";")
		return
	}
	for d := n.First(); d.Exists(); d = d.Next() {
		p.start(d)
		p.writeIf(n.Has(Async), "await ")
		p.write(n.Op(), " ")
		// Those without a value share a line.
		for p.declarator(d); !d.Child(1).Exists() && d.Next().Exists() && !d.Next().Child(1).Exists(); p.declarator(d) {
			p.write(", ")
			d = d.Next()
		}
		p.write(";")
	}
}

func (p *printer) declaration(n Node) {
	p.writeIf(n.Has(Async), "await ")
	p.write(n.Op(), " ")
	for d := range n.Children(0) {
		p.declarator(d)
		p.writeIf(d.Next().Exists(), ", ")
	}
}

func (p *printer) declarator(n Node) {
	if p.expression(n.First(), assignLevel); n.Child(1).Exists() {
		p.write(" = ")
		p.expression(n.Child(1), assignLevel)
	}
}

func (p *printer) loop(n Node) {
	p.start(n, "for ")
	p.writeIf(n.Has(Async), "await ")
	p.write("(")
	if p.noIn = true; n.First().Kind() == Var {
		p.declaration(n.First())
	} else {
		p.statementAt = len(p.out)
		p.writeIf(n.First().Text() == "async", "(")
		p.expression(n.First(), sequenceLevel)
		p.writeIf(n.First().Text() == "async", ")")
	}
	if p.noIn = false; n.Kind() == ForEach {
		p.write(" ", n.Op(), " ")
		p.expression(n.Child(1), assignLevel)
	} else {
		for _, part := range []Node{n.Child(1), n.Child(2)} {
			p.write(";")
			p.writeIf(part.Exists(), " ")
			p.expression(part, sequenceLevel)
		}
	}
	p.write(") ")
	p.body(n.Last())
}

func (p *printer) clause(n Node) {
	if n.First().Exists() {
		p.start(n, "case ")
		p.expression(n.First(), sequenceLevel)
	} else {
		p.start(n, "default")
	}
	p.write(":")
	p.indent++
	p.statements(n, 1)
	p.indent--
}

func (p *printer) try(n Node) {
	p.start(n, "try ")
	p.body(n.First())
	if handler := n.Child(1); handler.Exists() {
		if p.write(" catch "); handler.First().Exists() {
			p.write("(")
			p.expression(handler.First(), assignLevel)
			p.write(") ")
		}
		p.body(handler.Child(1))
	}
	if n.Child(2).Exists() {
		p.write(" finally ")
		p.body(n.Child(2))
	}
}
