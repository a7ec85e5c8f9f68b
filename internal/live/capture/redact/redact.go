// Package redact hides credentials in what was captured. Each distinct secret becomes
// a numbered placeholder, so one can still see where a token is issued and where it is used.
//
// The work has two steps. Parsers first read every text by its structure, and judge each value by its
// name and its look. What they find is then hunted in all the texts, in any encoding. A text keeps its
// layout, since only the spans that hold secrets are replaced.
package redact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const marker = "[redacted"

// A Redactor remembers the secrets of one capture. A nil Redactor hides nothing.
// It is not safe for concurrent use.
type Redactor struct {
	// hidden holds the value of each placeholder, by its number less one.
	hidden  []string
	numbers map[string]int
	known   dictionary
	risks   map[string]risk
}

// New returns a Redactor, or nil if secrets are to be shown.
func New(showSecrets bool) *Redactor {
	if showSecrets {
		return nil
	}
	return &Redactor{numbers: map[string]int{}, risks: map[string]risk{}}
}

// Count returns how many distinct values were hidden.
func (r *Redactor) Count() int {
	if r == nil {
		return 0
	}
	return len(r.hidden)
}

// Placeholder returns what stands for a value. It tells nothing of the value but the order in which it was met.
func (r *Redactor) Placeholder(value string) string {
	if r == nil || value == "" || isPlaceholder(value) {
		return value
	}
	if r.numbers[value] == 0 {
		r.hidden = append(r.hidden, value)
		r.numbers[value] = len(r.hidden)
	}
	return marker + ":" + strconv.Itoa(r.numbers[value]) + "]"
}

// Hide returns the placeholder of a password, and has it hunted wherever else it occurs.
func (r *Redactor) Hide(value string) string {
	if r != nil && password.hunts(value) {
		r.known.add(value)
	}
	return r.Placeholder(value)
}

// Hunt has a secret that the user supplied hidden wherever it occurs, however short or ordinary it is.
func (r *Redactor) Hunt(value string) {
	if r == nil {
		return
	}
	r.known.add(value)
	// A terminal changes line ends, and a program may print one line of a key.
	for line := range strings.FieldsFuncSeq(value, func(c rune) bool { return c == '\r' || c == '\n' }) {
		if opaque(line) {
			r.known.add(line)
			r.huntPieces(line)
		}
	}
}

// huntPieces covers a long token that is printed in parts, as a hex dump or a debugger does. Parts that could be words are left out.
func (r *Redactor) huntPieces(token string) {
	const size, leastSwitches = 10, 3
	for at := 0; at+size <= min(len(token), longestSpelling); at++ {
		if piece := token[at : at+size]; switches(piece) >= leastSwitches {
			r.known.add(piece)
		}
	}
}

func (r *Redactor) learn(spans []span) {
	for _, s := range spans {
		if s.hunted {
			r.known.add(s.value)
		}
	}
}

// A span is the place of a secret in a text.
type span struct {
	start, end int
	value      string // without the escapes that it has there
	hunted     bool
}

func shift(spans []span, by int) []span {
	for i := range spans {
		spans[i].start += by
		spans[i].end += by
	}
	return spans
}

// merge sorts spans, and joins those that overlap. Of two that coincide, the first is kept.
func merge(text string, spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	merged := spans[:0]
	for _, s := range spans {
		last := len(merged) - 1
		switch {
		case last < 0 || s.start >= merged[last].end:
			merged = append(merged, s)
		case s.end > merged[last].end:
			merged[last].end, merged[last].value = s.end, text[merged[last].start:s.end]
		}
	}
	return merged
}

// besides adds the spans of a second reading of a text, where the first and better one found nothing.
func besides(text string, first, second []span) []span {
	if len(second) == 0 {
		return first
	}
	first = merge(text, first)
	count := len(first)
	for _, s := range second {
		at, _ := slices.BinarySearchFunc(first[:count], s.start+1, func(f span, offset int) int { return f.end - offset })
		if at == count || first[at].start >= s.end {
			first = append(first, s)
		}
	}
	return first
}

// replace puts placeholders in place of merged spans. A text that starts as JSON stays JSON.
func (r *Redactor) replace(text string, spans []span) string {
	var out strings.Builder
	done, isJSON, inString := 0, startsAsJSON(text), false
	for _, s := range spans {
		if s.start >= len(text) {
			break
		}
		between := text[done:s.start]
		done = min(s.end, len(text))
		inString = inString != oddQuotes(between)
		out.WriteString(between)
		if isJSON && !inString && isDigits(strings.TrimPrefix(s.value, "-")) {
			out.WriteString(`"` + r.Placeholder(s.value) + `"`)
		} else {
			out.WriteString(r.Placeholder(s.value))
		}
	}
	out.WriteString(text[done:])
	return out.String()
}

func oddQuotes(text string) (odd bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			odd = !odd
		}
	}
	return odd
}

// Holds reports whether text has a placeholder in it.
func Holds(text string) bool { return strings.Contains(text, marker) }

func isPlaceholder(value string) bool {
	number, opens := strings.CutPrefix(value, marker+":")
	number, closes := strings.CutSuffix(number, "]")
	return opens && closes && isDigits(number)
}
