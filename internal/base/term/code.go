package term

import (
	"slices"
	"strings"
)

var keywords = []string{
	"break", "case", "const", "continue", "default", "do", "else", "enum", "extern", "for", "goto", "if",
	"return", "sizeof", "static", "struct", "switch", "typedef", "union", "volatile", "while",
}

var typeNames = []string{"bool", "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void"}

// Code prints source text in a language of the C family, highlighted when colour is on.
// It is lexed here, not by the decompiler, so that excerpts and saved records look the same.
func (p *Printer) Code(code string) {
	code = EscapeLines(strings.TrimSuffix(code, "\n"))
	for p.Colour && code != "" {
		style, length := token(code)
		p.styled(style, code[:length])
		code = code[length:]
	}
	p.write(code)
	p.End()
}

// token returns the style and length of the first token of code.
func token(code string) (Style, int) {
	through := func(from int, end string) int {
		if i := strings.Index(code[from:], end); i >= 0 {
			return from + i + len(end)
		}
		return len(code)
	}
	switch first := code[0]; {
	case strings.HasPrefix(code, "/*"):
		return Dim, through(2, "*/")
	case strings.HasPrefix(code, "//"):
		return Dim, through(2, "\n")
	case first == '"' || first == '\'':
		i := 1
		for ; i < len(code) && code[i] != first && code[i] != '\n'; i++ {
			if code[i] == '\\' {
				i++
			}
		}
		return Green, min(i+1, len(code))
	case !inWord(first):
		return Plain, 1
	}
	length := 1
	for length < len(code) && inWord(code[length]) {
		length++
	}
	switch word := code[:length]; {
	case word[0] <= '9':
		return Yellow, length
	case slices.Contains(keywords, word):
		return Magenta, length
	case slices.Contains(typeNames, word) || strings.HasSuffix(word, "_t"):
		return Cyan, length
	case strings.HasPrefix(code[length:], "("):
		return Blue, length
	}
	return Plain, length
}

func inWord(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}
