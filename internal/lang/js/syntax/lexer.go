package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	privateToken
	numberToken
	stringToken
	punctuator
)

// A token's text tells keywords and punctuators from all else, since strings keep their
// quotes and names their escapes.
type token struct {
	kind    tokenKind
	newline bool // before it
	start   int
	text    string
}

// A lexer reads one token ahead. The parser tells it where a regular expression or a template starts.
type lexer struct {
	source   string // up to the end of the script
	at       int
	token    token
	lastEnd  int
	html     bool // <!-- and --> start comments
	comments []Range
}

func (l *lexer) byteAt(i int) byte {
	if i < len(l.source) {
		return l.source[i]
	}
	return 0
}

func (l *lexer) next() {
	l.lastEnd = l.at
	newline := l.skipSpace()
	start, kind := l.at, punctuator
	switch c := l.byteAt(start); {
	case start >= len(l.source):
		kind = endToken
	case isLetter(c) || c >= utf8.RuneSelf || c == '\\':
		kind = nameToken
		l.name()
	case isDigit(c) || c == '.' && isDigit(l.byteAt(start+1)):
		kind = numberToken
		l.number()
	case c == '"' || c == '\'':
		kind = stringToken
		l.quoted(c)
	case c == '#':
		kind = privateToken
		l.at++
		l.name()
	default:
		l.at += l.punctuator(c)
	}
	l.token = token{kind, newline, start, l.source[start:l.at]}
}

func (l *lexer) peek() token {
	ahead := *l
	ahead.next()
	return ahead.token
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// breakAt reports whether a line ends at i.
func (l *lexer) breakAt(i int) bool {
	c := l.byteAt(i)
	return c == '\n' || c == '\r' || c == 0xe2 && l.byteAt(i+1) == 0x80 && l.byteAt(i+2)&^1 == 0xa8
}

func (l *lexer) skipLine() {
	for l.at < len(l.source) && !l.breakAt(l.at) {
		l.at++
	}
}

func (l *lexer) skipSpace() (newline bool) {
	for l.at < len(l.source) {
		rest := l.source[l.at:]
		switch c := rest[0]; {
		case c > '<' && c < utf8.RuneSelf:
			return newline
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			l.at++
		case c == '\n' || c == '\r':
			l.at, newline = l.at+1, true
		case strings.HasPrefix(rest, "//"):
			start := l.at
			if l.skipLine(); newline || l.token.kind == endToken {
				l.comments = append(l.comments, Range{start, l.at})
			}
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				fail(l.at, "a comment is not closed")
			}
			newline = newline || strings.ContainsAny(rest[:length+2], "\n\r\u2028\u2029")
			l.at += length + 4
		case l.html && (strings.HasPrefix(rest, "<!--") || (newline || l.token.kind == endToken) && strings.HasPrefix(rest, "-->")):
			l.skipLine()
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(rest)
			if l.breakAt(l.at) {
				newline = true
			} else if r != 0xfeff && !unicode.Is(unicode.Zs, r) {
				return newline
			}
			l.at += size
		default:
			return newline
		}
	}
	return newline
}

func inName(r rune, first bool) bool {
	if r < utf8.RuneSelf {
		return r >= 0 && (isLetter(byte(r)) || !first && isDigit(byte(r)))
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && r != 0x2e2f ||
		!first && (r == 0x200c || r == 0x200d || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue))
}

func (l *lexer) name() {
	start := l.at
	for {
		c := l.byteAt(l.at)
		if isLetter(c) || isDigit(c) && l.at > start {
			l.at++
			continue
		}
		r, size := rune(-1), 0
		if c >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(l.source[l.at:])
		} else if c == '\\' && l.byteAt(l.at+1) == 'u' {
			r, size = escape(l.source[l.at:])
		}
		if !inName(r, l.at == start) {
			if l.at == start || c == '\\' {
				l.stray()
			}
			return
		}
		l.at += size
	}
}

func (l *lexer) stray() {
	r, _ := utf8.DecodeRuneInString(l.source[l.at:])
	fail(l.at, "unexpected character %+q", r)
}

func (l *lexer) digits(base int) {
	for start := l.at; ; l.at++ {
		c := l.byteAt(l.at)
		if c == '_' && l.at > start && digitValue(l.byteAt(l.at+1)) < base {
			continue
		}
		if digitValue(c) >= base {
			if l.at == start {
				fail(l.at, "a number lacks digits")
			}
			return
		}
	}
}

func (l *lexer) number() {
	start := l.at
	base := 0
	if l.source[start] == '0' {
		base = [...]int{0, 2, 8, 16}[1+strings.IndexByte("box", l.byteAt(start+1)|0x20)]
	}
	if base != 0 {
		l.at += 2
		l.digits(base)
	} else if l.source[start] != '.' {
		l.digits(10)
	}
	whole := l.source[start:l.at]
	if l.byteAt(l.at) == 'n' {
		l.at++
	} else if base == 0 && !isLegacyOctal(whole) {
		if l.byteAt(l.at) == '.' {
			if l.at++; isDigit(l.byteAt(l.at)) {
				l.digits(10)
			}
		}
		if l.byteAt(l.at)|0x20 == 'e' {
			if l.at++; l.byteAt(l.at) == '+' || l.byteAt(l.at) == '-' {
				l.at++
			}
			l.digits(10)
		}
	}
	if c := l.byteAt(l.at); isLetter(c) || isDigit(c) || c == '\\' {
		fail(l.at, "a number runs into %q", c)
	}
}

func isLegacyOctal(text string) bool {
	return len(text) > 1 && text[0] == '0' && strings.Trim(text, "01234567") == ""
}

func (l *lexer) quoted(quote byte) {
	start := l.at
	for l.at++; l.at < len(l.source); {
		switch l.source[l.at] {
		case quote:
			l.at++
			return
		case '\\':
			r, size := escape(l.source[l.at:])
			if r == badEscape {
				fail(l.at, "an escape is malformed")
			}
			l.at += size
		case '\n', '\r':
			fail(start, "a string is not closed")
		default:
			l.at++
		}
	}
	fail(start, "a string is not closed")
}

// regexp reads on from the slash that the current token starts with.
func (l *lexer) regexp() {
	inClass := false
	for l.at = l.token.start + 1; inClass || l.byteAt(l.at) != '/'; l.at++ {
		switch l.byteAt(l.at) {
		case '\\':
			l.at++
		case '[':
			inClass = true
		case ']':
			inClass = false
		}
		if l.at >= len(l.source) || l.breakAt(l.at) {
			fail(l.token.start, "a regular expression is not closed")
		}
	}
	for l.at++; isLetter(l.byteAt(l.at)); {
		l.at++
	}
}

// chunk reads template text after the current token, and says whether the template ends there.
func (l *lexer) chunk(tagged bool) (text Range, last bool) {
	text.Start = l.token.start + 1
	for l.at = text.Start; l.at < len(l.source); l.at++ {
		switch c := l.source[l.at]; {
		case c == '\\':
			after := l.byteAt(l.at + 1)
			octal := isDigit(after) && (after != '0' || isDigit(l.byteAt(l.at+2)))
			if r, _ := escape(l.source[l.at:]); !tagged && (r == badEscape || octal) {
				fail(l.at, "an escape is malformed")
			}
			l.at++
		case c == '`':
			text.End, l.at = l.at, l.at+1
			return text, true
		case c == '$' && l.byteAt(l.at+1) == '{':
			text.End, l.at = l.at, l.at+2
			return text, false
		}
	}
	fail(l.token.start, "a template is not closed")
	return text, true
}

// punctuator returns the length of the one that starts with c.
func (l *lexer) punctuator(c byte) int {
	second, length := l.byteAt(l.at+1), 1
	switch c {
	case '(', ')', '[', ']', '{', '}', ',', ';', ':', '~', '`':
		return 1
	case '.':
		if second == '.' && l.byteAt(l.at+2) == '.' {
			return 3
		}
		return 1
	case '=', '!':
		if c == '=' && second == '>' {
			return 2
		}
		if second == '=' {
			length = 2
		}
	case '+', '-':
		if second == c {
			return 2
		}
	case '?':
		if second == '.' && !isDigit(l.byteAt(l.at+2)) {
			return 2
		}
		if second != '?' {
			return 1
		}
		length = 2
	case '*', '&', '|', '<', '>':
		if second == c {
			if length = 2; c == '>' && l.byteAt(l.at+2) == c {
				length = 3
			}
		}
	case '/', '%', '^':
	default:
		l.stray()
	}
	if l.byteAt(l.at+length) == '=' {
		length++
	}
	return length
}
