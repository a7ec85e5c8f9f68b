package locate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A query is a question, ready to compare with clues.
type query struct {
	typed  string
	phrase string   // in lower case, with single spaces
	joined string   // its words run together, as in an identifier
	words  []string // those that carry meaning
	stems  []string // of words
}

// maxWords bounds the work that a pasted paragraph costs.
const maxWords = 16

// fillers say nothing of what code does.
var fillers = strings.Fields(`a an and are as at be by code do does done for from function how i if in is it its
	of on or that the this to was what when where which who why with`)

func parseQuery(text string) query {
	q := query{typed: strings.TrimSpace(text), phrase: normalise(text)}
	all := splitWords(text)
	q.joined = strings.Join(all, "")
	for _, word := range all {
		if root := stem(word); len(word) > 1 && !slices.Contains(fillers, word) && !slices.Contains(q.stems, root) && len(q.words) < maxWords {
			q.words, q.stems = append(q.words, word), append(q.stems, root)
		}
	}
	return q
}

func normalise(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// splitWords parts prose and identifiers alike, so "parseHTTPHeader" gives parse, http and header.
func splitWords(text string) (words []string) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !inWord(r) }) {
		letters, start := []rune(run), 0
		for i := 1; i < len(letters); i++ {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
				words, start = append(words, strings.ToLower(string(letters[start:i]))), i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

// stem drops an English ending, so that "parsing", "parsed" and "parser" meet.
func stem(word string) string {
	const shortest = 4
	for _, ending := range [...]string{"ations", "ation", "ions", "ated", "ates", "ing", "ion", "ies", "ied", "ers", "ate", "ed", "es", "er", "s", "e", "y"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= shortest && (ending != "s" || !strings.HasSuffix(root, "s")) {
			return root
		}
	}
	if len(word) == shortest && !strings.HasSuffix(word, "ss") {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

// convincing is the least grade at which a phrase match makes a search by words needless.
const convincing = 0.6

// gradePhrase says how well a clue matches the whole query, from 0 to about 1, and how
// far into the clue a use may start and still show the match.
func (q *query) gradePhrase(c clue) (grade float64, reach int) {
	if c.Kind != stringClue {
		return q.gradeName(c.Text), 1
	}
	text := normalise(c.Text)
	at := strings.Index(text, q.phrase)
	if at < 0 {
		return q.gradeTemplate(text), 1
	}
	grade = 0.65 + 0.3*float64(len(q.phrase))/float64(len(text))
	if strings.Contains(c.Text, q.typed) {
		grade += 0.05
	}
	if !holdsWords(text, q.phrase) {
		grade /= 2
	}
	// Normalising only removes bytes, so the match starts no later than this.
	return grade, max(len(c.Text)-(len(text)-at), 0) + 1
}

// holdsWords reports whether phrase is in text without starting in the middle of a word.
// It may end in one, since people shorten what they remember.
func holdsWords(text, phrase string) bool {
	isLetter := func(b byte) bool { return b >= 'a' && b <= 'z' }
	for from := 0; ; {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			return false
		}
		if at += from; at == 0 || !isLetter(text[at-1]) || !isLetter(phrase[0]) || at > 1 && text[at-2] == '%' {
			return true
		}
		from = at + 1
	}
}

func (q *query) gradeName(name string) float64 {
	const shortest = 3
	squeezed := strings.Map(func(r rune) rune {
		if !inWord(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	if q.joined == "" || !strings.Contains(squeezed, q.joined) || len(q.joined) < shortest && squeezed != q.joined {
		return 0
	}
	grade := 0.65 + 0.4*float64(len(q.joined))/float64(len(squeezed))
	for _, word := range splitWords(name) {
		if strings.HasPrefix(squeezed, q.joined) {
			return grade
		}
		squeezed = squeezed[min(len(word), len(squeezed)):]
	}
	return grade / 2
}

// placeholder matches what printf, Go and Rust replace in a message.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[-+#0-9.*$]*(?:hh|h|ll|l|z|j|t)?[a-z@]|\{[^{}]*\}`)
})

// gradeTemplate matches a message as the program printed it against the string that it
// came from, which lacks the file names and numbers that were filled in.
func (q *query) gradeTemplate(text string) float64 {
	const shortest = 8
	pieces := []string{text}
	if strings.ContainsAny(text, "%{") {
		pieces = placeholder().Split(text, -1)
	}
	rest, matched, words := q.phrase, 0, 0
	for _, piece := range pieces {
		if piece = strings.TrimFunc(piece, func(r rune) bool { return !inWord(r) }); piece == "" {
			continue
		}
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			return 0
		}
		matched, words = matched+len(piece), words+1+strings.Count(piece, " ")
	}
	if matched < shortest || words < 2 {
		return 0
	}
	if share := float64(matched) / float64(len(q.phrase)); len(pieces) == 1 && share < 0.8 {
		// With nothing to fill in, the rest of the query is words that this string lacks.
		return 0.2 * share
	}
	// A long path in the query should not count against a long match.
	return 0.3 + 0.6*float64(matched)/float64(min(len(q.phrase), matched+24))
}

// gradeWords says how well a clue matches each word of the query, and how many words
// the clue has. It returns nil when none matches.
func (q *query) gradeWords(c clue) (grades []float64, length int) {
	const abbreviation = 4
	lower := strings.ToLower(c.Text)
	var words []string
	for i, root := range q.stems {
		if !strings.Contains(lower, root[:min(len(root), abbreviation)]) {
			continue
		}
		if words == nil {
			words = splitWords(c.Text)
		}
		grade := 0.0
		for _, word := range words {
			switch {
			case word == q.words[i] || stem(word) == root:
				grade = 1
			case len(root) >= abbreviation && strings.HasPrefix(word, root), len(word) >= abbreviation && strings.HasPrefix(root, word):
				grade = max(grade, 0.6)
			case (len(root) > abbreviation || len(root) > 2 && c.Kind != stringClue) && strings.Contains(word, root):
				grade = max(grade, 0.4)
			}
		}
		if grade > 0 {
			if grades == nil {
				grades = make([]float64, len(q.stems))
			}
			grades[i] = grade
		}
	}
	return grades, len(words)
}
