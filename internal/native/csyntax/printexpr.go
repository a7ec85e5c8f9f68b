package csyntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	precComma = iota
	precAssign
	precChoice
	precOr
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precOrder
	precShift
	precSum
	precProduct
	precPrefix
	precPostfix
)

func binaryPrecedence(op string) int {
	switch op {
	case ",":
		return precComma
	case "||":
		return precOr
	case "&&":
		return precAnd
	case "|":
		return precBitOr
	case "^":
		return precBitXor
	case "&":
		return precBitAnd
	case "==", "!=":
		return precEquality
	case "<<", ">>":
		return precShift
	case "+", "-":
		return precSum
	case "*", "/", "%":
		return precProduct
	}
	return precOrder
}

func (e *Expr) precedence() int {
	switch e.Kind {
	case Binary:
		return binaryPrecedence(e.Op)
	case Assign:
		return precAssign
	case Choice:
		return precChoice
	case Prefix, Cast:
		return precPrefix
	case Number:
		if e.Text[0] == '-' {
			return precPrefix
		}
	}
	return precPostfix
}

func (e *Expr) String() string {
	var p Printer
	p.expr(e, precComma)
	return p.String()
}

func (p *Printer) expr(e *Expr, least int) {
	p.lineMarks |= e.Marks
	prec := e.precedence()
	if prec < least {
		p.raw("(")
		defer p.raw(")")
	}
	switch e.Kind {
	case Number:
		p.token(NumberToken, e.Text, 0)
	case String:
		p.token(StringToken, e.Op+Quote(e.Text), e.Value)
	case Variable:
		p.token(VariableToken, e.Var.Name, 0)
	case Reference:
		p.symbol(e.Symbol)
	case Prefix:
		if p.raw(e.Op); e.Op == "-" && (e.X.Kind == Prefix || e.X.Kind == Number) {
			prec = precPostfix // -(-x), not --x
		}
		p.expr(e.X, prec)
	case Postfix:
		p.expr(e.X, prec)
		p.raw(e.Op)
	case Binary:
		p.binary(e, prec)
	case Assign:
		p.expr(e.X, precPrefix)
		p.raw(" " + e.Op + " ")
		p.expr(e.Y, prec)
	case Choice:
		p.expr(e.X, precOr)
		p.raw(" ? ")
		p.expr(e.Y, precOr)
		p.raw(" : ")
		p.expr(e.Z, prec)
	case Cast:
		p.parenthesisedType(e)
		p.expr(e.X, prec)
	case Index:
		p.expr(e.X, prec)
		p.raw("[")
		p.expr(e.Y, precComma)
		p.raw("]")
	case Member:
		p.expr(e.X, prec)
		p.raw(e.Op)
		p.token(FieldToken, e.Text, 0)
	case Call:
		p.expr(e.X, prec)
		p.arguments("(", e.Args, ")")
	case Literal:
		p.parenthesisedType(e)
		p.arguments("{", e.Args, "}")
	case Initialiser:
		p.token(FieldToken, e.Text, 0)
		p.raw(" = ")
		p.expr(e.X, precAssign)
	}
}

func (p *Printer) symbol(s *Symbol) {
	kind := GlobalToken
	if s.Kind == Code || s.Kind == Helper {
		kind = FunctionToken
	}
	if s.Kind == ThreadLocal {
		p.token(kind, s.Name, 0)
	} else {
		p.token(kind, s.Name, s.Address)
	}
}

func (p *Printer) parenthesisedType(e *Expr) {
	p.raw("(")
	p.typeText(e.Type.String())
	p.raw(")")
}

func (p *Printer) arguments(open string, args []*Expr, end string) {
	p.raw(open)
	for i, a := range args {
		if i > 0 {
			p.raw(", ")
		}
		p.expr(a, precAssign)
	}
	p.raw(end)
}

// binary adds the parentheses that C does not need but readers do: round a sum
// inside a shift or a mask, and round && inside ||.
func (p *Printer) binary(e *Expr, prec int) {
	operand := func(x *Expr, least int) {
		if own := x.precedence(); x.Kind == Binary && own != prec {
			bitwise := prec >= precBitOr && prec <= precBitAnd || prec == precShift
			if bitwise && own != precShift && own != precProduct || prec == precOr && own == precAnd ||
				(prec == precEquality || prec == precOrder) && (own == precEquality || own == precOrder) {
				least = precPrefix
			}
		}
		p.expr(x, least)
	}
	operand(e.X, prec)
	if e.Op == "," {
		p.raw(", ")
	} else {
		p.raw(" " + e.Op + " ")
	}
	if e.Y.Kind == Binary && e.Y.Op == e.Op && (prec == precAnd || prec == precOr) {
		operand(e.Y, prec)
	} else {
		operand(e.Y, prec+1)
	}
}

// Quote spells bytes as a C string literal that is safe to show in a terminal.
func Quote(text string) string {
	var s strings.Builder
	s.WriteByte('"')
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch escape := strings.IndexRune("\a\b\f\n\r\t\v\\\"", r); {
		case escape >= 0:
			s.WriteString(`\` + `abfnrtv\"`[escape:escape+1])
		case r == '?' && i > 0 && text[i-1] == '?': // no trigraphs
			s.WriteString(`\?`)
		case r == 0 && (i+1 == len(text) || text[i+1] < '0' || text[i+1] > '7'):
			s.WriteString(`\0`)
		case unicode.IsPrint(r) && (r != utf8.RuneError || size > 1):
			s.WriteRune(r)
		default:
			for _, c := range []byte(text[i : i+size]) {
				fmt.Fprintf(&s, `\%03o`, c)
			}
		}
		i += size
	}
	s.WriteByte('"')
	return s.String()
}

// QuoteBytes is Quote for data, in which bytes above ASCII are not text.
func QuoteBytes(data []byte) string {
	var s strings.Builder
	s.WriteByte('"')
	for i, c := range data {
		digitFollows := i+1 < len(data) && data[i+1] >= '0' && data[i+1] <= '7'
		switch {
		case c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '?':
			s.WriteByte(c)
		case digitFollows:
			fmt.Fprintf(&s, `\%03o`, c)
		default:
			fmt.Fprintf(&s, `\%o`, c)
		}
	}
	s.WriteByte('"')
	return s.String()
}
