package csyntax

import (
	"fmt"
	"slices"
	"strings"
)

// list writes statements, one level further in.
func (p *Printer) list(list []*Stmt) {
	p.depth++
	for i, s := range list {
		switch s.Kind {
		case Label:
			p.label(s, list[i+1:])
		case Comment:
			p.Comment(s.Text)
		case Omission:
			p.omission(s)
		default:
			p.indent()
			p.statement(s)
		}
	}
	p.depth--
}

// label writes a label one level out. C wants a statement after it, so it gets an empty one if rest starts with none.
func (p *Printer) label(s *Stmt, rest []*Stmt) {
	p.depth--
	p.indent()
	p.depth++
	p.token(LabelToken, s.Text, 0)
	p.raw(":")
	if len(rest) == 0 || rest[0].cannotBeLabelled() {
		p.raw(";")
	}
	p.raw("\n")
}

func (s *Stmt) cannotBeLabelled() bool {
	return s.Kind == Declare || s.Kind == Comment || s.Kind == Omission
}

// isSimple reports whether a body needs no braces. An if is not simple, since it could take a later else.
func isSimple(list []*Stmt) bool {
	if len(list) != 1 {
		return false
	}
	switch list[0].Kind {
	case Eval, Return, Break, Continue, Goto:
		return true
	}
	return false
}

// body writes the body of s, and reports whether it ended with a brace that still needs its newline.
func (p *Printer) body(s *Stmt, list []*Stmt, braces bool) bool {
	if !braces && isSimple(list) {
		p.newline(s.Note)
		p.list(list)
		return false
	}
	if len(list) == 0 && s.Note == "" {
		p.raw(" {}")
		return true
	}
	p.raw(" {")
	p.newline(s.Note)
	p.list(list)
	p.indent()
	p.raw("}")
	return true
}

func (p *Printer) head(keyword string, x *Expr) {
	p.keyword(keyword)
	p.raw(" (")
	p.expr(x, precComma)
	p.raw(")")
}

func (p *Printer) statement(s *Stmt) {
	if s.PC != 0 {
		p.pc = s.PC
	}
	open := false // a closing brace still needs its newline
	switch s.Kind {
	case If:
		open = p.ifStatement(s)
	case For:
		p.loopHead(s)
		open = p.body(s, s.Body, false)
	case DoWhile:
		p.keyword("do")
		p.body(s, s.Body, true)
		p.raw(" ")
		p.pc = s.PC
		p.head("while", s.X)
		p.raw(";")
		p.newline("")
	case Switch:
		p.switchStatement(s)
	case Try:
		p.tryStatement(s)
	default:
		p.simple(s)
		p.raw(";")
		p.newline(s.Note)
	}
	if open {
		p.newline("")
	}
}

// simple writes a statement that holds no others, without its semicolon.
func (p *Printer) simple(s *Stmt) {
	switch s.Kind {
	case Declare:
		p.local(s.Vars[0])
		for _, v := range s.Vars[1:] {
			p.raw(", " + strings.Repeat("*", strings.Count(v.Type.String(), "*")))
			p.token(VariableToken, v.Name, 0)
		}
		if s.X != nil {
			p.raw(" = ")
			p.expr(s.X, precAssign)
		}
	case Return:
		p.keyword("return")
		if s.X != nil {
			p.raw(" ")
			p.expr(s.X, precComma)
		}
	case Break:
		p.keyword("break")
	case Continue:
		p.keyword("continue")
	case Goto:
		p.keyword("goto")
		p.raw(" ")
		p.token(LabelToken, s.Text, 0)
	default:
		p.expr(s.X, precComma)
	}
}

// local declares a variable, with its qualifiers.
func (p *Printer) local(v *Var) {
	before, after := aroundName(v.Type)
	// The qualifier of a pointer follows its star.
	followsStar := strings.HasSuffix(before, "*")
	if v.Volatile && !followsStar {
		p.keyword("volatile")
		p.raw(" ")
	}
	p.typeText(before)
	if v.Volatile && followsStar {
		p.keyword("volatile")
		p.raw(" ")
	}
	p.token(VariableToken, v.Name, 0)
	p.raw(strings.ReplaceAll(after, "[0]", "[]"))
	if v.Alignment != 0 {
		p.raw(fmt.Sprintf(" __attribute__((aligned(%d)))", v.Alignment))
	}
}

// ifStatement writes an if with its chain of else ifs. Its result is that of body.
func (p *Printer) ifStatement(s *Stmt) bool {
	p.head("if", s.X)
	open := p.body(s, s.Body, false)
	if len(s.Else) == 0 {
		return open
	}
	if open {
		p.raw(" ")
	} else {
		p.indent()
	}
	p.keyword("else")
	if next := s.Else[0]; len(s.Else) == 1 && next.Kind == If {
		p.raw(" ")
		p.pc = next.PC
		return p.ifStatement(next)
	}
	return p.body(&Stmt{}, s.Else, false)
}

func (p *Printer) loopHead(s *Stmt) {
	if s.Init == nil && s.Step == nil && s.X != nil {
		p.head("while", s.X)
		return
	}
	if s.Init == nil && s.Step == nil {
		p.head("while", &Expr{Kind: Number, Text: "1"})
		return
	}
	p.keyword("for")
	p.raw(" (")
	if s.Init != nil {
		p.simple(s.Init)
	}
	for _, x := range [2]*Expr{s.X, s.Step} {
		p.raw(";")
		if x != nil {
			p.raw(" ")
			p.expr(x, precComma)
		}
	}
	p.raw(")")
}

func (p *Printer) switchStatement(s *Stmt) {
	p.head("switch", s.X)
	p.raw(" {")
	p.newline(s.Note)
	for _, c := range s.Cases {
		p.caseLabels(c)
		// A label cannot be followed by a declaration, or by nothing.
		if len(c.Body) == 0 || slices.ContainsFunc(c.Body, (*Stmt).cannotBeLabelled) {
			p.body(&Stmt{}, c.Body, true)
			p.raw("\n")
		} else {
			p.raw("\n")
			p.list(c.Body)
		}
	}
	p.indent()
	p.raw("}\n")
}

func (p *Printer) caseLabels(c *Case) {
	const valuesPerLine = 8
	p.indent()
	for i, v := range c.Values {
		if i > 0 && i%valuesPerLine == 0 {
			p.raw("\n")
			p.indent()
		} else if i > 0 {
			p.raw(" ")
		}
		p.keyword("case")
		p.raw(" ")
		p.expr(v, precChoice)
		p.raw(":")
	}
	if c.Default {
		p.keyword("default")
		p.raw(":")
	}
}
