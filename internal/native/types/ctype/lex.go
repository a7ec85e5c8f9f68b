package ctype

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A SyntaxError says where and why declarations did not parse.
type SyntaxError struct {
	Line, Column int // from 1; the column counts bytes
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// A lexer is a position in source text. Copying it saves the position.
type lexer struct {
	source string
	token  string // "" at the end
	at     int    // where the token starts
}

// wordLength returns how many bytes of text are an identifier or a number.
func wordLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r == '$' || InIdentifier(r) }))
}

func (l *lexer) isName() bool {
	first, _ := utf8.DecodeRuneInString(l.token)
	return first == '_' || first == '$' || wordLength(l.token) > 0 && unicode.In(first, unicode.L, unicode.Nl)
}

// fail abandons the parse. The entry points recover the error.
func (l *lexer) fail(format string, args ...any) {
	before := l.source[:l.at]
	panic(&SyntaxError{strings.Count(before, "\n") + 1, l.at - strings.LastIndexByte(before, '\n'), fmt.Sprintf(format, args...)})
}

func (l *lexer) found() string {
	if l.token == "" {
		return "the end"
	}
	return strconv.Quote(l.token)
}

// next returns the current token and moves on.
func (l *lexer) next() string {
	current := l.token
	l.at += len(current)
	l.skipSpace()
	rest := l.source[l.at:]
	_, n := utf8.DecodeRuneInString(rest)
	switch word := wordLength(rest); {
	case rest == "":
	case word > 0:
		n = word
	case rest[0] == '\'' && len(rest) > 3:
		n = strings.IndexByte(rest[2:], '\'') + 3
	case strings.HasPrefix(rest, "..."):
		n = 3
	case strings.HasPrefix(rest, "<<"), strings.HasPrefix(rest, ">>"):
		n = 2
	case rest[0] == '#':
		l.fail("preprocessor lines are not supported")
	}
	l.token = rest[:n]
	return current
}

func (l *lexer) skipSpace() {
	for {
		rest := strings.TrimLeft(l.source[l.at:], " \t\r\n")
		l.at = len(l.source) - len(rest)
		closed := true
		switch {
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, rest, closed = strings.Cut(rest[2:], "*/")
		default:
			return
		}
		if !closed {
			l.fail("the comment is not closed")
		}
		l.at = len(l.source) - len(rest)
	}
}

func (l *lexer) accept(token string) bool {
	if l.token != token {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(token string) {
	if !l.accept(token) {
		l.fail("expected %q, found %s", token, l.found())
	}
}

// skipGroup passes over a parenthesised group and returns its text.
func (l *lexer) skipGroup() string {
	start := l.at
	l.expect("(")
	for depth := 1; depth > 0; {
		switch l.next() {
		case "(":
			depth++
		case ")":
			depth--
		case "":
			l.expect(")")
		}
	}
	return l.source[start:l.at]
}

var precedence = map[string]int{"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}

// expression evaluates an integer constant whose operators bind tighter than above.
func (p *parser) expression(above int) int64 {
	x := p.operand()
	for precedence[p.token] > above {
		at := p.lexer
		op := p.next()
		y := p.expression(precedence[op])
		if y == 0 && (op == "/" || op == "%") {
			at.fail("division by zero")
		}
		switch op {
		case "|":
			x |= y
		case "^":
			x ^= y
		case "&":
			x &= y
		case "<<":
			x <<= uint64(y)
		case ">>":
			x >>= uint64(y)
		case "+":
			x += y
		case "-":
			x -= y
		case "*":
			x *= y
		case "/":
			x /= y
		default:
			x %= y
		}
	}
	return x
}

func (p *parser) operand() int64 {
	defer p.nest()()
	switch {
	case p.accept("-"):
		return -p.operand()
	case p.accept("~"):
		return ^p.operand()
	case p.accept("+"):
		return p.operand()
	case p.accept("("):
		v := p.expression(0)
		p.expect(")")
		return v
	case p.accept("sizeof"):
		p.expect("(")
		_, t := p.declarator(p.specifiers().base)
		p.expect(")")
		size, _ := p.model.Storage(t)
		return int64(size)
	}
	v, known := p.constants[p.token]
	if n, err := strconv.ParseUint(strings.TrimRight(p.token, "uUlL"), 0, 64); err == nil {
		v, known = int64(n), true
	} else if text, err := strconv.Unquote(p.token); err == nil && len(text) == 1 {
		v, known = int64(text[0]), true
	}
	if !known {
		p.fail("expected an integer constant, found %s", p.found())
	}
	p.next()
	return v
}
