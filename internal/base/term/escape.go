package term

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape spells out whatever in s could steer a terminal or reorder a line: control
// characters, direction overrides and bytes that are not UTF-8.
func Escape(s string) string { return escape(s, false) }

// EscapeLines is Escape for text that keeps its line breaks and tabs.
func EscapeLines(s string) string { return escape(s, true) }

func escape(s string, layout bool) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		spelled := ""
		switch {
		case r >= ' ' && r <= '~', layout && (r == '\n' || r == '\t'):
		case r == '\n':
			spelled = `\n`
		case r == '\t':
			spelled = `\t`
		case r == '\r':
			spelled = `\r`
		case size == 1:
			spelled = fmt.Sprintf(`\x%02x`, s[i])
		case Steers(r):
			spelled = fmt.Sprintf(`\u%04x`, r)
		}
		if spelled != "" {
			out.WriteString(s[copied:i])
			out.WriteString(spelled)
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// Steers reports whether a terminal would act on r instead of showing it.
func Steers(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clip shortens s to at most limit bytes, at a character boundary, marking the cut.
func Clip(s string, limit int) string {
	const mark = "..."
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(mark), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + mark
}

// EscapeJSON returns the same JSON value with \u escapes for the characters that JSON
// allows raw but a terminal would act on.
func EscapeJSON(data []byte) []byte {
	if !bytes.ContainsFunc(data, func(r rune) bool { return r > '~' && (Steers(r) || r == utf8.RuneError) }) {
		return data
	}
	out := make([]byte, 0, len(data)+1)
	for _, r := range string(data) {
		if r > '~' && Steers(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
