package bytecode

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Name spells a name from a file so that it stays one name in source text. An obfuscator's may hold
// what would end a statement, open a string or a comment, or not show at all; each such character
// becomes _x0022_. What compilers put in their own names, as in <Main>b__0 and lambda$0, is kept.
func Name(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return breaksOut(r, false) }) {
		return name
	}
	var b strings.Builder
	depth := 0
	for _, r := range name {
		switch r {
		case '<':
			depth++
		case '>':
			depth--
		}
		if breaksOut(r, depth > 0) {
			fmt.Fprintf(&b, "_x%04X_", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// breaksOut allows parentheses among type arguments, where they spell a tuple.
func breaksOut(r rune, inTypeArguments bool) bool {
	switch r {
	case '"', '\'', '/', '\\', ';', '{', '}':
		return true
	case '(', ')':
		return !inTypeArguments
	}
	return !unicode.IsPrint(r)
}

// Quote spells a string literal, in a way that every dialect reads.
func Quote(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range text {
		// Java would read \0 and a digit as one octal escape.
		if r == 0 && i+1 < len(text) && text[i+1] >= '0' && text[i+1] <= '7' {
			b.WriteString(`\u0000`)
		} else {
			b.WriteString(escape(r, '"'))
		}
	}
	b.WriteByte('"')
	return b.String()
}

func escape(r, quote rune) string {
	switch {
	case r == quote || r == '\\':
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r == '\b':
		return `\b`
	case r == '\f':
		return `\f`
	case r == 0:
		return `\0`
	case unicode.IsPrint(r) && r != unicode.ReplacementChar:
		return string(r)
	case r > 0xffff:
		high, low := utf16.EncodeRune(r)
		return fmt.Sprintf(`\u%04x\u%04x`, high, low)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
