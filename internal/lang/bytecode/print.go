package bytecode

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// braces is the part of a Dialect that the languages written like C have in common.
type braces struct{}

// escapedLineBreak matches what javac turns into a line break before it looks for comments.
var escapedLineBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(u+000[aAdD])`) })

func (braces) comment(w *writer, text string) {
	w.line("// " + escapedLineBreak().ReplaceAllString(text, `\ $1`))
}

func (b braces) declare(w *writer, f *Function, note string) {
	b.comment(w, f.Comment)
	if note != "" {
		w.line(note)
	}
	w.line(f.Signature + ";")
}

func (b braces) define(w *writer, f *Function, body func()) {
	b.comment(w, f.Comment)
	w.line(f.Signature + " {")
	w.depth++
	body()
	w.depth--
	w.line("}")
}

// A syntax has the words in which those languages differ.
type syntax struct {
	base, is, lock, foreach, in string
	// The classes that hold the special floats, and their names for two of those.
	float, double, infinity, negativeInfinity string
	// unboundCatch returns the head of a handler that does not use its exception.
	unboundCatch func(types string) string
}

// A printer writes one method in a language with braces.
type printer struct {
	*Function
	*writer
	syntax *syntax
	labels map[int]string
}

func (s *syntax) print(w *writer, m *Method) {
	p := &printer{Function: m.Function, writer: w, syntax: s, labels: map[int]string{}}
	m.Dialect.define(w, m.Function, func() { p.statements(m.body) })
}

// block leaves the closing brace to its caller.
func (p *printer) block(head string, body []*stmt) {
	p.line(head + " {")
	p.indented(body)
}

func (p *printer) indented(body []*stmt) {
	p.depth++
	p.statements(body)
	p.depth--
}

func (p *printer) statements(list []*stmt) {
	for _, s := range list {
		for _, v := range s.before {
			p.line(declaration(v) + ";")
		}
		p.statement(s, "")
	}
}

func declaration(v *Var) string { return v.Type.String() + " " + v.Name }

// label numbers the labels in the order that the text first has them.
func (p *printer) label(n int) string {
	if p.labels[n] == "" {
		p.labels[n] = "label" + strconv.Itoa(len(p.labels)+1)
	}
	return p.labels[n]
}

// statement prints s after a prefix, such as an else or a label.
func (p *printer) statement(s *stmt, prefix string) {
	switch s.kind {
	case simple:
		p.line(prefix + p.effect(s.expr, s.declares) + ";")
	case breakStmt:
		if s.label == 0 {
			p.line("break;")
		} else {
			p.line("break " + p.label(s.label) + ";")
		}
	case continueStmt:
		p.line("continue;")
	case gotoStmt:
		p.line("goto " + p.label(s.label) + ";")
	case labelStmt:
		p.depth--
		p.line(p.label(s.label) + ":")
		p.depth++
	case blockStmt:
		p.labelled(s, prefix+p.label(s.label)+":")
	case ifStmt:
		p.conditional(s, prefix)
	case doStmt:
		p.block(prefix+"do", s.body)
		p.line("} while (" + p.expr(s.expr, lowest) + ");")
	case switchStmt:
		p.line(prefix + "switch (" + p.expr(s.expr, lowest) + ") {")
		p.cases(s.arms)
		p.line("}")
	case tryStmt:
		p.block(prefix+"try", s.body)
		for _, a := range s.arms {
			p.block("} "+p.handlerHead(a), a.body)
		}
		p.line("}")
	case loopStmt, foreachStmt, usingStmt, lockStmt:
		p.block(prefix+p.head(s), s.body)
		p.line("}")
	}
}

// labelled puts the label on the block's one statement, if that has braces of its own.
func (p *printer) labelled(s *stmt, label string) {
	only := s.body[0]
	hasBraces := only.kind > simple && only.kind < blockStmt
	if len(s.body) == 1 && len(only.before) == 0 && hasBraces {
		p.statement(only, label+" ")
		return
	}
	p.block(label, s.body)
	p.line("}")
}

func (p *printer) conditional(s *stmt, prefix string) {
	p.block(prefix+"if ("+p.expr(s.expr, lowest)+")", s.body)
	if len(s.other) == 1 && s.other[0].kind == ifStmt && len(s.other[0].before) == 0 {
		p.statement(s.other[0], "} else ")
		return
	}
	if len(s.other) > 0 {
		p.block("} else", s.other)
	}
	p.line("}")
}

// head returns what comes before the one body of s.
func (p *printer) head(s *stmt) string {
	if s.kind == loopStmt {
		return p.loopHead(s)
	}
	value := p.expr(s.expr, lowest)
	switch s.kind {
	case foreachStmt:
		return p.syntax.foreach + " (" + declaration(s.bound) + " " + p.syntax.in + " " + value + ")"
	case usingStmt:
		return "using (" + declaration(s.bound) + " = " + value + ")"
	}
	return p.syntax.lock + " (" + value + ")"
}

func (p *printer) loopHead(s *stmt) string {
	var init, test string
	if s.init != nil {
		init = p.effect(s.init, s.declares)
	}
	if s.expr != nil {
		test = p.expr(s.expr, lowest)
	}
	if s.init == nil && len(s.step) == 0 {
		return "while (" + cmp.Or(test, "true") + ")"
	}
	var steps []string
	for _, e := range s.step {
		steps = append(steps, p.effect(e, false))
	}
	return "for (" + init + "; " + test + "; " + strings.Join(steps, ", ") + ")"
}

func (p *printer) cases(arms []*arm) {
	p.depth++
	for _, a := range arms {
		for _, label := range a.labels {
			p.line("case " + p.expr(label, lowest) + ":")
		}
		if a.fallback {
			p.line("default:")
		}
		p.indented(a.body)
	}
	p.depth--
}

func (p *printer) handlerHead(a *arm) string {
	switch a.Kind {
	case Finally:
		return "finally"
	case Fault:
		return "fault"
	}
	var names []string
	for _, t := range a.Types {
		names = append(names, t.Name)
	}
	types := strings.Join(names, " | ")
	head := p.syntax.unboundCatch(types)
	if a.bound != nil {
		head = "catch (" + types + " " + a.bound.Name + ")"
	}
	if a.filter != nil {
		head += " when (" + p.expr(a.filter, lowest) + ")"
	}
	return head
}

// effect prints an expression whose value is not used.
func (p *printer) effect(e *Expr, declares bool) string {
	if declares {
		return e.assigned().Type.String() + " " + p.expr(e, lowest)
	}
	if operator, operand := compound(e); (operator == "+" || operator == "-") && operand.isConst(1) {
		p.mention(e.At)
		return p.expr(e.Args[0], postfix) + operator + operator
	}
	return p.expr(e, lowest)
}

// compound returns the operator and right operand of an assignment, written as shortly as it can be.
func compound(e *Expr) (operator string, operand *Expr) {
	if e.Op != Assign {
		return "", nil
	}
	if e.assigned() != nil && isCompound(e.Args[0], e.Args[1]) {
		return e.Args[1].Text, e.Args[1].Args[1]
	}
	return e.Text, e.Args[1]
}
