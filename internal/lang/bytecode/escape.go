package bytecode

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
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

// escapedLineBreak matches what javac turns into a line break before it looks for comments.
var escapedLineBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(u+000[aAdD])`) })

// comment writes a line that nothing in text can end.
func (p *printer) comment(text string) {
	p.line("// " + escapedLineBreak().ReplaceAllString(text, `\ $1`))
}
