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
	p.Tokens = append(p.Tokens, Token{Start: start, End: int32(p.text.Len()), Kind: kind, Address: p.pc, Target: target})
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

// commentText makes one line a comment, without the characters that could end it or reorder it on screen.
func commentText(line string) string {
	line = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, line)
	// A final backslash, or the trigraph for one, would join the next line to the comment.
	line = strings.TrimRight(line, " ")
	if strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "??/") {
		line += "."
	}
	return "// " + line
}

// declaration writes name with its type around it.
func (p *Printer) declaration(t *ctype.Type, name string, kind TokenKind) {
	before, after := aroundName(t)
	p.typeText(before)
	p.token(kind, name, 0)
	p.raw(strings.ReplaceAll(after, "[0]", "[]"))
}

// aroundName returns the text on each side of the name in a declaration of type t, such as "int (*" and ")[4]".
func aroundName(t *ctype.Type) (before, after string) {
	const placeholder = "\x00"
	before, after, _ = strings.Cut(t.Declare(placeholder), placeholder)
	return before, after
}

// typeText writes a type, with the stars and brackets after its name left out of the token.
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
	before, after := aroundName(f.Result)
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
	p.raw(")")
	if f.NoExcept {
		p.raw(" noexcept")
	}
	p.raw(after)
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
