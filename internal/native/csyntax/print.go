package csyntax

import (
	"strings"
	"unicode"

	"rea/internal/native/types/ctype"
)

// A TokenKind is a token's part of speech, for highlighting and links.
type TokenKind uint8

// The kinds of token. Punctuation is not recorded.
const (
	KeywordToken TokenKind = iota
	TypeToken
	VariableToken
	FunctionToken
	GlobalToken
	FieldToken
	NumberToken
	StringToken
	LabelToken
	CommentToken
)

// A Token is a span of printed code.
type Token struct {
	Start, End int32 // byte offsets
	Kind       TokenKind
	Address    uint64 // of the instruction behind the token's statement, or 0
	Target     uint64 // of the function, global or string that it names, or 0
}

// A Printer writes C, and records its tokens.
type Printer struct {
	text      strings.Builder
	Tokens    []Token
	Marks     Marks // of all the lines written
	lineMarks Marks
	depth     int
	pc        uint64
}

// maxIndent keeps very deep nests on the page.
const maxIndent = 24

func (p *Printer) String() string { return p.text.String() }

func (p *Printer) raw(s string) { p.text.WriteString(s) }

func (p *Printer) token(kind TokenKind, s string, target uint64) {
	start := int32(p.text.Len())
	p.raw(s)
	p.Tokens = append(p.Tokens, Token{start, int32(p.text.Len()), kind, p.pc, target})
}

func (p *Printer) keyword(s string) { p.token(KeywordToken, s, 0) }

func (p *Printer) indent() {
	for range min(p.depth, maxIndent) {
		p.raw("  ")
	}
}

// Comment writes text as a comment that nothing in it can end.
func (p *Printer) Comment(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.indent()
		p.token(CommentToken, commentText(line), 0)
		p.raw("\n")
	}
}

func commentText(line string) string {
	line = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, line)
	// A final backslash, or the trigraph for one, would join the next line to the comment.
	if line = strings.TrimRight(line, " "); strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "??/") {
		line += "."
	}
	return "// " + line
}

// declaration writes name with its type around it.
func (p *Printer) declaration(t *ctype.Type, name string, kind TokenKind) {
	before, after, _ := strings.Cut(t.Declare("\x00"), "\x00")
	p.typeText(before)
	p.token(kind, name, 0)
	p.raw(strings.ReplaceAll(after, "[0]", "[]"))
}

func (p *Printer) typeText(text string) {
	base := strings.TrimRight(text, " *(")
	p.token(TypeToken, base, 0)
	p.raw(text[len(base):])
}

// Signature writes a function's head.
func (p *Printer) Signature(f *Function) {
	if f.Attribute != "" {
		p.raw("__attribute__((" + f.Attribute + ")) ")
	}
	before, after, _ := strings.Cut(f.Result.Declare("\x00"), "\x00")
	p.typeText(before)
	p.token(FunctionToken, f.Name, 0)
	p.raw("(")
	for i, v := range f.Params {
		if i > 0 {
			p.raw(", ")
		}
		p.declaration(v.Type, v.Name, VariableToken)
	}
	if f.Variadic && len(f.Params) > 0 {
		p.raw(", ...")
	} else if len(f.Params) == 0 && !f.Variadic {
		p.token(TypeToken, "void", 0)
	}
	p.raw(")" + after)
}

// Function writes a definition.
func (p *Printer) Function(f *Function) {
	if f.Comment != "" {
		p.Comment(f.Comment)
	}
	p.Signature(f)
	p.raw(" {")
	p.lineMarks = f.Marks
	p.newline("")
	p.list(f.Body)
	p.pc = 0
	p.raw("}\n")
}

func (p *Printer) list(list []*Stmt) {
	p.depth++
	for i, s := range list {
		if s.Kind == Label {
			p.depth--
			p.indent()
			p.depth++
			p.token(LabelToken, s.Text, 0)
			if p.raw(":"); i == len(list)-1 || !list[i+1].canBeLabelled() {
				p.raw(";")
			}
			p.raw("\n")
			continue
		}
		if s.Kind == Comment {
			p.Comment(s.Text)
			continue
		}
		if s.Kind == Omission {
			p.omission(s)
			continue
		}
		p.indent()
		p.statement(s)
	}
	p.depth--
}

func (s *Stmt) canBeLabelled() bool {
	return s.Kind != Declare && s.Kind != Comment && s.Kind != Omission
}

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
	open := false
	switch s.Kind {
	case If:
		open = p.ifStatement(s)
	case For:
		p.loopHead(s)
		open = p.body(s, s.Body, false)
	case DoWhile:
		if p.keyword("do"); p.body(s, s.Body, true) {
			p.raw(" ")
		}
		p.pc = s.PC
		p.head("while", s.X)
		p.raw(";")
		p.newline("")
	case Switch:
		p.switchStatement(s)
	default:
		p.simple(s)
		p.raw(";")
		p.newline(s.Note)
	}
	if open {
		p.newline("")
	}
}

func (p *Printer) simple(s *Stmt) {
	switch s.Kind {
	case Declare:
		p.declaration(s.Vars[0].Type, s.Vars[0].Name, VariableToken)
		for _, v := range s.Vars[1:] {
			p.raw(", " + strings.Repeat("*", strings.Count(v.Type.String(), "*")))
			p.token(VariableToken, v.Name, 0)
		}
		if s.X != nil {
			p.raw(" = ")
			p.expr(s.X, precAssign)
		}
	case Return:
		if p.keyword("return"); s.X != nil {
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
	if p.raw(" ("); s.Init != nil {
		p.simple(s.Init)
	}
	for _, x := range [2]*Expr{s.X, s.Step} {
		if p.raw(";"); x != nil {
			p.raw(" ")
			p.expr(x, precComma)
		}
	}
	p.raw(")")
}

func (p *Printer) switchStatement(s *Stmt) {
	const valuesPerLine = 8
	p.head("switch", s.X)
	p.raw(" {")
	p.newline(s.Note)
	for _, c := range s.Cases {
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
		// A label cannot be followed by a declaration, or by nothing.
		declares := len(c.Body) == 0
		for _, inner := range c.Body {
			declares = declares || !inner.canBeLabelled()
		}
		if declares {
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
