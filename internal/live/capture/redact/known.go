package redact

import (
	"maps"
	"slices"
	"strings"
)

const (
	// longestSpelling bounds the work at each place of a text. A longer secret is hunted in pieces.
	longestSpelling = 4096
	// shortestEncoded is the shortest secret that is hunted in base64 and hex, where a shorter one would occur by chance.
	shortestEncoded = 5
	// shortestCut is how much of a secret must be left, where a text was cut, to be recognised.
	shortestCut = 8
	// maxLayers bounds encodings within encodings.
	maxLayers = 4
)

// A dictionary finds known secrets in texts, in a time that grows only with the logarithm of their number.
type dictionary struct {
	// values maps each spelling to the secret that it spells.
	values map[string]string

	// The rest is derived from values when it is needed.
	sorted []string
	// prefix has, for each of sorted, the index of the longest other one that it starts with, or -1.
	prefix []int
	heads  filter
	short  []string // too short for the filter
}

func (d *dictionary) add(value string) {
	if value == "" || d.values[value] == value {
		return
	}
	if d.values == nil {
		d.values = map[string]string{}
	}
	value = strings.Clone(value)
	for ; len(value) > longestSpelling; value = value[longestSpelling/2:] {
		d.add(value[:longestSpelling/2])
	}
	d.values[value] = value
	// A text loses all its escapes at once, also those that are part of the secret itself.
	spellings := []string{strings.ReplaceAll(value, " ", "+"), anyEscapes.decode(value)}
	if len(value) <= longestName {
		spellings = append(spellings, strings.Join(strings.Split(value, ""), "\x00")) // UTF-16
	}
	for _, spelling := range spellings {
		if len(spelling) >= headBytes && d.values[spelling] == "" {
			d.values[spelling] = value
		}
	}
}

func (d *dictionary) index() {
	if len(d.sorted) == len(d.values) {
		return
	}
	d.sorted = slices.Sorted(maps.Keys(d.values))
	d.prefix, d.heads, d.short = make([]int, len(d.sorted)), newFilter(len(d.sorted)), nil
	for i, spelling := range d.sorted {
		d.prefix[i] = d.longestPrefix(spelling, i-1)
		if len(spelling) < headBytes {
			d.short = append(d.short, spelling)
		} else {
			d.heads.add(spelling)
		}
	}
}

// longestPrefix returns the longest spelling that text starts with, given the last one that sorts before it.
func (d *dictionary) longestPrefix(text string, before int) int {
	for before >= 0 && !strings.HasPrefix(text, d.sorted[before]) {
		before = d.prefix[before]
	}
	return before
}

// find returns the places of the secrets in a text, under the given escapes and in base64 and hex.
func (d *dictionary) find(text string, k escapes) []span {
	if len(d.values) == 0 {
		return nil
	}
	d.index()
	return d.layer(text, k, 0)
}

func (d *dictionary) layer(text string, k escapes, depth int) []span {
	spans := d.literal(text, nil)
	if depth == maxLayers {
		return spans
	}
	if plain := k.decode(text); plain != text {
		return append(spans, k.restore(text, d.layer(plain, k, depth+1))...)
	}
	for _, code := range radixCodes() {
		spans = append(spans, code.find(text, d, depth)...)
	}
	return spans
}

func (d *dictionary) literal(text string, spans []span) []span {
	for i := nextHead(&d.heads, text, 0); i >= 0; i = nextHead(&d.heads, text, i+1) {
		if s, found := d.match(text, i); found {
			spans = append(spans, s)
		}
	}
	for _, spelling := range d.short {
		for i := 0; i+len(spelling) <= len(text); i++ {
			if strings.HasPrefix(text[i:], spelling) && standsAlone(text, i, i+len(spelling)) {
				spans = append(spans, span{start: i, end: i + len(spelling), value: spelling})
			}
		}
	}
	return spans
}

func (d *dictionary) match(text string, at int) (s span, found bool) {
	rest := text[at:min(len(text), at+longestSpelling)]
	next, exact := slices.BinarySearch(d.sorted, rest)
	if exact {
		next++
	}
	for i := d.longestPrefix(rest, next-1); i >= 0; i = d.prefix[i] {
		spelling := d.sorted[i]
		if !isWeak(spelling) || standsAlone(text, at, at+len(spelling)) {
			return span{start: at, end: at + len(spelling), value: d.values[spelling]}, true
		}
	}
	// A log or a limit may have cut the secret short. It then sorts next to what is left of it.
	for _, spelling := range d.sorted[max(next-1, 0):min(next+1, len(d.sorted))] {
		shared := 0
		for shared < min(len(rest), len(spelling)) && rest[shared] == spelling[shared] {
			shared++
		}
		left := rest[:shared]
		if shared >= shortestCut && isCut(text[at+shared:]) && switches(left) >= 2 {
			return span{start: at, end: at + shared, value: left}, true
		}
	}
	return span{}, false
}

// isWeak reports whether a secret could be part of a longer word or number by chance.
func isWeak(spelling string) bool {
	const shortestMixed, shortestPlain = 6, 12
	return len(spelling) < shortestMixed || len(spelling) < shortestPlain && (isDigits(spelling) || isLetters(spelling) && switches(spelling) == 0)
}

func standsAlone(text string, start, end int) bool {
	joins := func(a, b byte) bool { return isDigit(a) && isAlnum(b) || isLetter(a) && isLetter(b) }
	inPlaceholder := strings.HasSuffix(text[:start], marker+":") || strings.HasPrefix(text[max(start-1, 0):], marker)
	return !inPlaceholder && (start == 0 || !joins(text[start], text[start-1])) && (end == len(text) || !joins(text[end-1], text[end]))
}

func isCut(rest string) bool {
	rest = strings.TrimPrefix(rest, `"`)
	return rest == "" || strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "...")
}
