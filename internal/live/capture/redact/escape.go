package redact

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Escapes are a set of ways to spell a character. They are read here, one at a time, because
// a secret that is found in the plain text must be traced back to its place in the escaped one.
type escapes uint8

const (
	percent escapes = 1 << iota
	plusForSpace
	backslash
	entities
	// sequences and controls are what a terminal is sent between the characters of a word: colours and moves, and line ends.
	sequences
	controls

	formEscapes = percent | plusForSpace
	anyEscapes  = percent | backslash | entities
)

// at reads the escape that text starts with. Its size is 0 if there is none.
func (k escapes) at(text string) (plain string, size int) {
	switch c := text[0]; {
	case c == '%' && k&percent != 0:
		return hexByte(text, 1)
	case c == '+' && k&plusForSpace != 0:
		return " ", 1
	case c == '\\' && k&backslash != 0 && len(text) > 1:
		return backslashAt(text)
	case c == '&' && k&entities != 0:
		const longestEntity = 12
		entity := text[:strings.IndexByte(text[:min(len(text), longestEntity)], ';')+1]
		if plain := html.UnescapeString(entity); plain != entity && strings.Count(entity, "&") == 1 {
			return plain, len(entity)
		}
	case c == ansi.ESC && k&sequences != 0 && strings.HasPrefix(text[1:], "["):
		const longestSequence = 64
		final := strings.IndexFunc(text[2:min(len(text), longestSequence)], func(c rune) bool { return c >= '@' })
		return "", final + 3
	case c < ' ' && c != '\t' && k&controls != 0:
		return "", 1
	}
	return "", 0
}

func hexByte(text string, at int) (plain string, size int) {
	if len(text) < at+2 || !isHex(text[at:at+2]) {
		return "", 0
	}
	n, _ := strconv.ParseUint(text[at:at+2], 16, 8)
	return string([]byte{byte(n)}), at + 2
}

// backslashAt reads the escapes of JSON, JavaScript, C and the shell.
func backslashAt(text string) (plain string, size int) {
	unit := func(at int) (rune, bool) {
		if len(text) < at+6 || text[at:at+2] != `\u` || !isHex(text[at+2:at+6]) {
			return 0, false
		}
		n, _ := strconv.ParseUint(text[at+2:at+6], 16, 16)
		return rune(n), true
	}
	if first, ok := unit(0); ok {
		if second, ok := unit(6); ok && utf16.IsSurrogate(first) {
			return string(utf16.DecodeRune(first, second)), 12
		}
		return string(first), 6
	}
	if c := text[1]; !isAlnum(c) && c < utf8.RuneSelf {
		return text[1:2], 2
	}
	c, _, rest, err := strconv.UnquoteChar(text, '"')
	if err != nil {
		return "", 0
	}
	return string([]byte{byte(c)}), len(text) - len(rest)
}

func mayStartEscape(c byte) bool { return c == '%' || c == '+' || c == '\\' || c == '&' || c < ' ' }

// each visits the escapes of a text.
func (k escapes) each(text string, visit func(at, size int, plain string)) {
	for i := 0; k != 0 && i < len(text); i++ {
		if !mayStartEscape(text[i]) {
			continue
		}
		if plain, size := k.at(text[i:]); size > 0 {
			visit(i, size, plain)
			i += size - 1
		}
	}
}

// decode removes one layer of escapes.
func (k escapes) decode(text string) string {
	var out strings.Builder
	done := 0
	k.each(text, func(at, size int, plain string) {
		out.WriteString(text[done:at])
		out.WriteString(plain)
		done = at + size
	})
	if done == 0 {
		return text
	}
	out.WriteString(text[done:])
	return out.String()
}

// restore moves spans of k.decode(text) to their places in text.
func (k escapes) restore(text string, spans []span) []span {
	if len(spans) == 0 || k == 0 {
		return spans
	}
	// Byte i of the plain text comes from text[starts[i]:ends[i]].
	starts, ends := make([]int32, 0, len(text)), make([]int32, 0, len(text))
	done := 0
	copyUpTo := func(end int) {
		for ; done < end; done++ {
			starts, ends = append(starts, int32(done)), append(ends, int32(done+1))
		}
	}
	k.each(text, func(at, size int, plain string) {
		copyUpTo(at)
		for range len(plain) {
			starts, ends = append(starts, int32(at)), append(ends, int32(at+size))
		}
		done = at + size
	})
	copyUpTo(len(text))
	for i, s := range spans {
		spans[i].start, spans[i].end = int(starts[s.start]), int(ends[s.end-1])
	}
	return spans
}
