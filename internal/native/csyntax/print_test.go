package csyntax

import (
	"strings"
	"testing"

	"rea/internal/native/types/ctype"
)

var (
	short = ctype.Integer(2, true)
	word  = ctype.Integer(4, true)
	long  = ctype.Integer(8, true)
)

func name(s string) *Expr { return &Expr{Kind: Variable, Var: &Var{Name: s}} }

func op(x *Expr, operator string, y *Expr) *Expr {
	return &Expr{Kind: Binary, Op: operator, X: x, Y: y}
}

func unary(operator string, x *Expr) *Expr { return &Expr{Kind: Prefix, Op: operator, X: x} }

func choose(test, yes, no *Expr) *Expr { return &Expr{Kind: Choice, X: test, Y: yes, Z: no} }

func TestParentheses(t *testing.T) {
	a, b, c := name("a"), name("b"), name("c")
	set := &Expr{Kind: Assign, Op: "=", X: a, Y: b}
	for want, e := range map[string]*Expr{
		// What C needs.
		"a + b * c":           op(a, "+", op(b, "*", c)),
		"(a + b) * c":         op(op(a, "+", b), "*", c),
		"a - b - c":           op(op(a, "-", b), "-", c),
		"a - (b - c)":         op(a, "-", op(b, "-", c)),
		"a && b && c":         op(a, "&&", op(b, "&&", c)),
		"(a || b) && c":       op(op(a, "||", b), "&&", c),
		"(a & b) == c":        op(op(a, "&", b), "==", c),
		"(a = b) < c":         op(set, "<", c),
		"-(-a)":               unary("-", unary("-", a)),
		"-(-1)":               unary("-", &Expr{Kind: Number, Text: "-1"}),
		"!(a < b)":            unary("!", op(a, "<", b)),
		"*a++":                unary("*", &Expr{Kind: Postfix, Op: "++", X: a}),
		"(*a)++":              {Kind: Postfix, Op: "++", X: unary("*", a)},
		"(*a)[b + c]":         {Kind: Index, X: unary("*", a), Y: op(b, "+", c)},
		"(int)(a + b)":        {Kind: Cast, Type: word, X: op(a, "+", b)},
		"((int *)a)[b]":       {Kind: Index, X: &Expr{Kind: Cast, Type: ctype.PointerTo(word, 8), X: a}, Y: b},
		"c(a = b, (a, b))":    {Kind: Call, X: c, Args: []*Expr{set, op(a, ",", b)}},
		"a ? b : b ? c : a":   choose(a, b, choose(b, c, a)),
		"(a ? b : c) ? b : c": choose(choose(a, b, c), b, c),
		"c ? c : (a = b)":     choose(c, c, set),
		// What only readers need.
		"(a + b) << c":  op(op(a, "+", b), "<<", c),
		"(a + b) & c":   op(op(a, "+", b), "&", c),
		"(a & b) | c":   op(op(a, "&", b), "|", c),
		"a << b | c":    op(op(a, "<<", b), "|", c),
		"(a && b) || c": op(op(a, "&&", b), "||", c),
		"(a < b) == c":  op(op(a, "<", b), "==", c),
	} {
		if got := e.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStatementsStayValidC(t *testing.T) {
	a, b := name("a"), name("b")
	use := []*Stmt{{X: b}}
	declare := &Stmt{Kind: Declare, Vars: []*Var{{Name: "x", Type: word}}}
	label := &Stmt{Kind: Label, Text: "out"}
	inner := []*Stmt{{Kind: If, X: b, Body: use}}
	for want, list := range map[string][]*Stmt{
		"if (a) { if (b) b; } else b;":       {{Kind: If, X: a, Body: inner, Else: use}},
		"if (a) b; else if (b) b;":           {{Kind: If, X: a, Body: use, Else: inner}},
		"while (1) {}":                       {{Kind: For}},
		"for (;; a) b;":                      {{Kind: For, Step: a, Body: use}},
		"out:;":                              {label},
		"out:; int x;":                       {label, declare},
		"switch (a) { default: { int x; } }": {{Kind: Switch, X: a, Cases: []*Case{{Default: true, Body: []*Stmt{declare}}}}},
		`// C:\. b;`:                         {{Kind: Comment, Text: `C:\`}, use[0]},
	} {
		var p Printer
		p.list(list)
		if got := strings.Join(strings.Fields(p.String()), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a\"b\\\n": `"a\"b\\\n"`,
		"??/":      `"?\?/"`,
		"\x00a":    `"\0a"`,
		"\x007":    `"\0007"`,
		"é\xff":    `"é\377"`,
		"\x1b[0m":  `"\033[0m"`,
		"\u202e":   `"\342\200\256"`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got, want := QuoteBytes([]byte("\x01a\x012?é")), `"\1a\0012\77\303\251"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRecordKeepsEachFieldAtItsOffset(t *testing.T) {
	// Each record has a char a at its start, and then b.
	for _, c := range []struct {
		name         string
		kind         ctype.Kind
		pointerSize  int
		b            *ctype.Type
		offset, size int
		want         string
	}{
		{"natural gap", ctype.Struct, 8, word, 4, 8, "struct s { char a; int b; };"},
		{"wider gap", ctype.Struct, 8, word, 8, 12, "struct s { char a; char pad_1[7]; int b; };"},
		{"room at the end", ctype.Struct, 8, short, 2, 8, "struct s { char a; int16_t b; char pad_4[4]; };"},
		{"misaligned", ctype.Struct, 8, word, 2, 6, "struct s { char a; char pad_1[1]; int b; } __attribute__((packed));"},
		{"two words", ctype.Struct, 8, long, 8, 16, "struct s { char a; int64_t b; };"},
		{"two words on 32 bits", ctype.Struct, 4, long, 8, 16, "struct s { char a; char pad_1[7]; int64_t b; };"},
		{"long double", ctype.Struct, 8, ctype.Extended, 16, 32, "struct s { char a; long double b; };"},
		{"overlap", ctype.Struct, 8, word, 0, 4, "struct s { union { char a; int b; }; };"},
		{"union", ctype.Union, 8, word, 0, 4, "union s { char a; int b; };"},
		{"larger union", ctype.Union, 8, word, 0, 8, "union s { char a; int b; char pad_0[8]; };"},
	} {
		fields := []ctype.Field{{Name: "a", Type: ctype.CharType}, {Name: "b", Offset: c.offset, Type: c.b}}
		var p Printer
		p.Record(&ctype.Type{Kind: c.kind, Name: "s", Size: c.size, Fields: fields}, ctype.ModelOf(c.pointerSize, false))
		if got := strings.TrimSpace(p.String()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
