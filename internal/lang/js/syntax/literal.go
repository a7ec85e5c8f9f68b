package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	badEscape     rune = -1
	continuedLine rune = -2
)

func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case c|0x20 >= 'a' && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

// digitsAt reads at most limit digits, and stops once they are no code point.
func digitsAt(text string, base, limit int) (r rune, size int) {
	for ; size < min(limit, len(text)) && digitValue(text[size]) < base && r <= unicode.MaxRune; size++ {
		r = r*rune(base) + rune(digitValue(text[size]))
	}
	return r, size
}

// escape decodes the escape that text starts with.
func escape(text string) (r rune, size int) {
	if len(text) < 2 {
		return badEscape, len(text)
	}
	switch c := text[1]; {
	case strings.HasPrefix(text[1:], "u{"):
		r, size = digitsAt(text[3:], 16, len(text))
		if size == 0 || r > unicode.MaxRune || !strings.HasPrefix(text[3+size:], "}") {
			return badEscape, 2
		}
		return r, size + 4
	case c == 'u' || c == 'x':
		want := 4
		if c == 'x' {
			want = 2
		}
		if r, size = digitsAt(text[2:], 16, want); size < want {
			return badEscape, 2
		}
		return r, size + 2
	case c >= '0' && c <= '7':
		r, size = digitsAt(text[1:], 8, 3-int(c-'0')/4)
		return r, size + 1
	case strings.HasPrefix(text[1:], "\r\n"):
		return continuedLine, 3
	}
	r, size = utf8.DecodeRuneInString(text[1:])
	if i := strings.IndexRune("bfnrtv", r); i >= 0 {
		r = rune("\b\f\n\r\t\v"[i])
	} else if r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029 {
		r = continuedLine
	}
	return r, size + 1
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		i := strings.IndexByte(text, '\\')
		if i < 0 {
			return out.String() + text
		}
		out.WriteString(text[:i])
		r, size := escape(text[i:])
		if text = text[i+size:]; utf16.IsSurrogate(r) && strings.HasPrefix(text, `\u`) {
			if low, size := escape(text); utf16.DecodeRune(r, low) != utf8.RuneError {
				r, text = utf16.DecodeRune(r, low), text[size:]
			}
		}
		if r != continuedLine {
			out.WriteRune(r)
		}
	}
}

// Value returns what a name or a literal stands for: text without quotes and escapes, a number in decimal.
func (n Node) Value() string {
	text := n.Text()
	switch n.Kind() {
	case String:
		return unescape(text[1 : len(text)-1])
	case Chunk:
		return unescape(strings.ReplaceAll(text, "\r\n", "\n"))
	case Identifier, Name:
		return unescape(text)
	case Number:
		if whole, err := strconv.ParseUint(text, 0, 53); err == nil {
			return strconv.FormatUint(whole, 10)
		}
		if real, err := strconv.ParseFloat(text, 64); err == nil && real < 1e21 && real >= 1e-6 {
			return strconv.FormatFloat(real, 'f', -1, 64)
		}
	}
	return text
}

// Boolean returns the value of true, false, !0 or !1.
func (n Node) Boolean() (value, ok bool) {
	text := n.Text()
	if n.Is(Unary, "!") {
		text = n.First().Text()
		return text == "0", text == "0" || text == "1"
	}
	return text == "true", n.Kind() == Keyword && (text == "true" || text == "false")
}

// IsUndefined reports whether n is undefined or void 0.
func (n Node) IsUndefined() bool {
	return n.Is(Unary, "void") && n.First().Kind() == Number || n.IsGlobal("undefined")
}

// IsIdentifier reports whether text could name a variable in any context.
func IsIdentifier(text string) bool {
	for i, r := range text {
		if !inName(r, i == 0) {
			return false
		}
	}
	switch text {
	case "", "await", "yield", "let", "static", "async", "arguments", "eval", "undefined",
		"implements", "interface", "package", "private", "protected", "public":
		return false
	}
	return !isReserved(text)
}

func isReserved(word string) bool {
	switch word {
	case "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "enum",
		"export", "extends", "false", "finally", "for", "function", "if", "import", "in", "instanceof", "new", "null",
		"return", "super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with":
		return true
	}
	return false
}
