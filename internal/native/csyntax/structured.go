package csyntax

import "slices"

// A ClauseForm says which kind of clause ends a try.
type ClauseForm uint8

// The forms. All but the first are those of Windows, and a try has only one of them.
const (
	PlainCatch ClauseForm = iota
	Except
	// FinallyOnException is the way that an exception takes through a __finally block. The other ways have their own copies.
	FinallyOnException
	Finally
)

// The helpers for MSVC's exceptions.
const (
	Rethrow              = "throw"
	Touch                = "touch"
	ExceptionInformation = "GetExceptionInformation"
	// Verdict stands for the value of a filter until the function is finished.
	Verdict = "filter_verdict"
)

func (p *Printer) structuredTry(s *Stmt) {
	c := s.Cases[0]
	p.keyword("__try")
	p.body(s, s.Body, true)
	p.raw(" ")
	switch c.Catch.Form {
	case FinallyOnException:
		p.keyword("__finally_on_exception")
	case Finally:
		p.keyword("__finally")
	default:
		p.keyword("__except")
		p.raw(" (")
		p.filter(s.Else)
		p.raw(")")
	}
	p.body(&Stmt{}, c.Body, true)
	p.raw("\n")
}

// filter writes statements as one expression, whose value is that of the last.
func (p *Printer) filter(list []*Stmt) {
	if len(list) == 1 {
		p.expr(list[0].X, precComma)
		return
	}
	isPlain := !slices.ContainsFunc(list, func(s *Stmt) bool { return s.Kind != Eval || s.Note != "" })
	if !isPlain {
		p.raw("({\n")
		p.list(list)
		p.indent()
		p.raw("})")
		return
	}
	for i, s := range list {
		if i > 0 {
			p.raw(", ")
		}
		p.expr(s.X, precAssign)
	}
}

func (table helperTable) addStructured() {
	table.effect(Rethrow, "")
	table.effect(Verdict, "")
	table.effect(ExceptionInformation, "")
	table.effect(Touch, "#define touch(p) ((void)*(volatile char *)(p))")
}
