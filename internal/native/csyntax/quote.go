package csyntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
		case r == 0 && !hasOctalDigitAt(text, i+1):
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
		switch {
		case c >= ' ' && c <= '~' && !strings.ContainsRune(`"\?`, rune(c)):
			s.WriteByte(c)
		case hasOctalDigitAt(data, i+1):
			fmt.Fprintf(&s, `\%03o`, c)
		default:
			fmt.Fprintf(&s, `\%o`, c)
		}
	}
	s.WriteByte('"')
	return s.String()
}

// hasOctalDigitAt reports whether the byte at i would be read as a part of a short octal escape before it.
func hasOctalDigitAt[T string | []byte](text T, i int) bool {
	return i < len(text) && text[i] >= '0' && text[i] <= '7'
}
