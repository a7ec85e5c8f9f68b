package bytecode

import (
	"strconv"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
)

type printer struct {
	*Function
	out      strings.Builder
	depth    int
	lines    int
	mentions []analysis.Mention
	labels   map[int]string
}

func (f *Function) print(body []*stmt) *analysis.Pseudocode {
	p := &printer{Function: f, labels: map[int]string{}}
	p.comment(f.Comment)
	p.block(f.Signature, body)
	p.line("}")
	return &analysis.Pseudocode{Code: p.out.String(), Signature: f.Signature, Mentions: p.mentions}
}

// line escapes its text, since an obfuscator's names may hold anything.
func (p *printer) line(text string) {
	p.out.WriteString(strings.Repeat("    ", min(p.depth, 40)))
	p.out.WriteString(term.Escape(text))
	p.out.WriteByte('\n')
	p.lines++
}

// mention ties the line being written to an instruction.
func (p *printer) mention(at analysis.Address) {
	m := analysis.Mention{Line: p.lines, Address: at}
	if n := len(p.mentions); at != 0 && (n == 0 || p.mentions[n-1] != m) {
		p.mentions = append(p.mentions, m)
	}
}

// block leaves the closing brace to its caller.
func (p *printer) block(head string, body []*stmt) {
	p.line(head + " {")
	p.indented(body)
}

func (p *printer) indented(body []*stmt) {
	p.depth++
	for _, s := range body {
		for _, v := range s.before {
			p.line(v.Type.String() + " " + v.Name + ";")
		}
		p.statement(s, "")
	}
	p.depth--
}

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
		return
	case breakStmt:
		if s.label == 0 {
			p.line("break;")
		} else {
			p.line("break " + p.label(s.label) + ";")
		}
		return
	case continueStmt:
		p.line("continue;")
		return
	case gotoStmt:
		p.line("goto " + p.label(s.label) + ";")
		return
	case labelStmt:
		p.depth--
		p.line(p.label(s.label) + ":")
		p.depth++
		return
	case blockStmt:
		if only := s.body[0]; len(s.body) == 1 && len(only.before) == 0 && only.kind > simple && only.kind < blockStmt {
			p.statement(only, prefix+p.label(s.label)+": ")
			return
		}
		p.block(prefix+p.label(s.label)+":", s.body)
	case ifStmt:
		p.block(prefix+"if ("+p.expr(s.expr, lowest)+")", s.body)
		if len(s.other) == 1 && s.other[0].kind == ifStmt && len(s.other[0].before) == 0 {
			p.statement(s.other[0], "} else ")
			return
		} else if len(s.other) > 0 {
			p.block("} else", s.other)
		}
	case loopStmt:
		p.block(prefix+p.loopHead(s), s.body)
	case doStmt:
		p.block(prefix+"do", s.body)
		p.line("} while (" + p.expr(s.expr, lowest) + ");")
		return
	case switchStmt:
		p.line(prefix + "switch (" + p.expr(s.expr, lowest) + ") {")
		p.cases(s.arms)
	case tryStmt:
		p.block(prefix+"try", s.body)
		for _, a := range s.arms {
			p.block("} "+p.handlerHead(a), a.body)
		}
	case scopeStmt:
		p.block(prefix+p.scopeHead(s), s.body)
	}
	p.line("}")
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
		if s.expr == nil {
			test = "true"
		}
		return "while (" + test + ")"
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
	var types []string
	for _, t := range a.Types {
		types = append(types, t.Name)
	}
	head, declared := "catch", strings.Join(types, " | ")
	switch {
	case a.bound != nil:
		head += " (" + declared + " " + a.bound.Name + ")"
	case p.Dialect == Java:
		head += " (" + declared + " unused)"
	case declared != "object":
		head += " (" + declared + ")"
	}
	if a.filter != nil {
		head += " when (" + p.expr(a.filter, lowest) + ")"
	}
	return head
}

func (p *printer) scopeHead(s *stmt) string {
	word, value := s.word, p.expr(s.expr, lowest)
	if s.bound == nil {
		return word + " (" + value + ")"
	}
	link := " = "
	if word == "foreach" && p.Dialect == Java {
		word, link = "for", " : "
	} else if word == "foreach" {
		link = " in "
	}
	return word + " (" + s.bound.Type.String() + " " + s.bound.Name + link + value + ")"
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
