package locate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/term"
)

const (
	// maxFollowed bounds the work that a common word costs; the best matches are kept.
	maxFollowed = 2000
	maxReasons  = 4
	// longestQuote is how much of a string a reason shows.
	longestQuote = 120
)

// A match is a clue that resembles the query, as a phrase or by some of its words.
type match struct {
	corpus int
	clue
	grade float64
	reach int
	words []float64 // each word's share of grade; nil for a phrase
}

// A lead is one use of a match.
type lead struct {
	*match
	use
	strength float64 // how far the use speaks for the clue
}

func (l lead) weight() float64 { return l.grade * l.strength }

// A candidate is a unit with the leads that point to it, strongest first.
type candidate struct {
	corpus int
	unit
	leads []lead
	score float64
}

type unitKey struct {
	corpus int
	id     uint64
}

// A ranking is the outcome of one query.
type ranking struct {
	query      query
	corpora    []corpus
	candidates []*candidate // best first
	unused     []*match     // strings that hold the phrase, to which no code was seen to refer
	byWords    bool
	cut        bool // more than maxFollowed clues matched
	known      map[unitKey]*candidate
}

// rank matches the phrase, and its words unless the phrase led convincingly to code.
func rank(ctx context.Context, q query, corpora []corpus) (*ranking, error) {
	r := &ranking{query: q, corpora: corpora, known: map[unitKey]*candidate{}}
	var all, phrases []match
	for i, c := range corpora {
		clues, err := c.Clues(ctx)
		if err != nil {
			return nil, err
		}
		all = slices.Grow(all, len(clues))
		for _, clue := range clues {
			m := match{corpus: i, clue: clue}
			if m.grade, m.reach = q.gradePhrase(clue); m.grade > 0 {
				phrases = append(phrases, m)
			}
			all = append(all, m)
		}
	}
	best, err := r.follow(ctx, phrases)
	if r.byWords = best < convincing; r.byWords && err == nil {
		_, err = r.follow(ctx, q.matchWords(all))
	}
	for _, c := range r.candidates {
		c.total(len(q.words))
	}
	slices.SortFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Size, b.Size), cmp.Compare(a.corpus, b.corpus), cmp.Compare(a.ID, b.ID))
	})
	return r, err
}

// matchWords grades clues by the words that they share with the query. A rare word
// counts for more than a common one, and a short text for more than a help screen.
func (q *query) matchWords(all []match) (matches []match) {
	holders := make([]float64, len(q.words))
	for _, m := range all {
		var length int
		if m.words, length = q.gradeWords(m.clue); m.words == nil {
			continue
		}
		for i, grade := range m.words {
			holders[i] += grade
			m.words[i] /= 1 + 0.2*math.Log2(1+float64(length)/4)
		}
		m.reach = 1
		matches = append(matches, m)
	}
	rarity, whole := make([]float64, len(holders)), 0.0
	for i, n := range holders {
		if n > 0 {
			rarity[i] = math.Log(1 + float64(len(all))/max(n, 1))
			whole += rarity[i]
		}
	}
	for i := range matches {
		m := &matches[i]
		m.grade = 0
		for w := range m.words {
			// Even all the words together stay below a convincing phrase.
			m.words[w] *= convincing * rarity[w] / whole
			m.grade += m.words[w]
		}
	}
	return matches
}

// strengths say how surely a use of each kind of clue tells what a unit is for.
var strengths = [...]float64{stringClue: 1, nameClue: 1.1, globalClue: 0.8, importClue: 0.8, propertyClue: 0.8}

// follow turns matches into leads, and returns the best grade that reached any code.
func (r *ranking) follow(ctx context.Context, matches []match) (best float64, err error) {
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.grade, a.grade) })
	r.cut = r.cut || len(matches) > maxFollowed
	for i := range matches[:min(len(matches), maxFollowed)] {
		m := &matches[i]
		uses, err := r.corpora[m.corpus].Uses(ctx, m.clue, m.reach)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		if len(uses) == 0 && m.Kind == stringClue && m.words == nil && m.grade >= convincing {
			r.unused = append(r.unused, m)
		}
		for _, u := range uses {
			// What is used everywhere says little of any one place.
			l := lead{m, u, strengths[m.Kind] / (1 + 0.05*math.Log2(float64(len(uses))))}
			if u.Through != "" {
				l.strength *= 0.75
			}
			key := unitKey{m.corpus, u.ID}
			if r.known[key] == nil {
				r.known[key] = &candidate{corpus: m.corpus, unit: u.unit}
				r.candidates = append(r.candidates, r.known[key])
			}
			r.known[key].leads = append(r.known[key].leads, l)
			best = max(best, m.grade)
		}
	}
	return best, nil
}

// total scores a candidate. Further phrase matches add less and less. Words count once
// each, and for more when one clue holds them together. A large unit matches by chance.
func (c *candidate) total(words int) {
	slices.SortStableFunc(c.leads, func(a, b lead) int { return cmp.Compare(b.weight(), a.weight()) })
	var phrase, together, spread float64
	fading, bestOf := 1.0, make([]float64, words)
	for _, l := range distinct(c.leads) {
		if l.words == nil {
			phrase, fading = phrase+fading*l.weight(), fading/5
			continue
		}
		together = max(together, l.weight())
		for i, share := range l.words {
			bestOf[i] = max(bestOf[i], share*l.strength)
		}
	}
	for _, share := range bestOf {
		spread += share
	}
	bulk := math.Log2(1 + float64(c.Size)/512)
	score := phrase/(1+0.02*bulk) + (together/(1+0.04*bulk)+spread/(1+0.12*bulk))/2
	// Rounding keeps the last bits of floating point, which differ between CPUs, out of the order.
	c.score = math.Round(score*1000) / 1000
}

// distinct keeps the first lead of each text, since an import is both a stub and a slot.
func distinct(leads []lead) (kept []lead) {
	type key struct {
		text   string
		phrase bool
	}
	seen := map[key]bool{}
	for _, l := range leads {
		if k := (key{l.Text, l.words == nil}); !seen[k] {
			seen[k], kept = true, append(kept, l)
		}
	}
	return kept
}

// telling returns the leads worth reporting: the strongest, and any that adds a word.
func (c *candidate) telling() (told []lead, untold int) {
	covered, seen := map[int]bool{}, map[string]bool{}
	for _, l := range c.leads {
		if seen[l.Text] {
			continue
		}
		seen[l.Text] = true
		adds := false
		for i, share := range l.words {
			adds = adds || share > 0 && !covered[i]
		}
		if len(told) == maxReasons || !adds && l.weight() < 0.7*c.leads[0].weight() {
			untold++
			continue
		}
		for i, share := range l.words {
			covered[i] = covered[i] || share > 0
		}
		told = append(told, l)
	}
	return told, untold
}

func (r *ranking) reasons(c *candidate) (reasons []string) {
	told, untold := c.telling()
	for _, l := range told {
		reasons = append(reasons, r.reason(l))
	}
	if untold > 0 {
		reasons = append(reasons, fmt.Sprintf("and %d weaker matches", untold))
	}
	return reasons
}

func (r *ranking) reason(l lead) string {
	var words []string
	for i, share := range l.words {
		if share > 0 {
			words = append(words, r.query.words[i])
		}
	}
	text := term.Clip(l.Text, longestQuote)
	if l.Kind == stringClue {
		text = quote(l.Text, append(slices.Clone(words), r.query.phrase)[0])
	}
	reason := [...]string{stringClue: "uses the string ", nameClue: "is named ", globalClue: "uses the global ", importClue: "uses the import ", propertyClue: "uses the property "}[l.Kind] + text
	if l.Through != "" {
		reason += " through the table at " + l.Through
	} else if l.Site != "" {
		reason += " at " + l.Site
	}
	if words != nil {
		reason += " (matches " + strings.Join(words, ", ") + ")"
	}
	return reason
}

// quote shows a string, or the part of a long one where wanted is.
func quote(text, wanted string) string {
	return strconv.Quote(around(text, strings.Index(strings.ToLower(text), stem(wanted)), longestQuote))
}

// around returns at most width bytes of text that include the given offset.
func around(text string, offset, width int) string {
	if start := min(offset, len(text)) - width/3; len(text) > width && start > 0 {
		text = "..." + strings.ToValidUTF8(text[start:], "")
	}
	return term.Clip(text, width)
}
