// Package locate answers "where is X done?" over any kind of code.
//
// A Corpus has clues: its strings and names. Rank grades each against the Query, follows those that
// match to the units that use them, and adds up each unit's leads. The rules for grades and uses
// are the tables in rules.go, and the sum is in score.go.
package locate

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// MaxFollowed bounds the work that a common word costs; the best matches are kept.
const MaxFollowed = 2000

// A lead is one use of a match.
type lead struct {
	*match
	Use
	strength float64 // how far the use speaks for the clue
}

func (l lead) weight() float64 { return l.grade * l.strength }

// A Candidate is a unit that the query leads to.
type Candidate struct {
	Corpus int // its index among those given to Rank
	Unit
	Score float64
	leads []lead // strongest first
}

// ByPhrase reports whether the strongest lead matches the whole query, and not just words of it.
func (c *Candidate) ByPhrase() bool { return c.leads[0].words == nil }

// An Unused string holds the phrase, but no code was seen to refer to it.
type Unused struct {
	Corpus int
	Text   string // the part around the phrase
}

// A Ranking is the outcome of one query.
type Ranking struct {
	Candidates []*Candidate // best first
	Unused     []Unused
	Cut        bool // more than MaxFollowed clues matched

	query Query
	known map[unitKey]*Candidate
}

type unitKey struct {
	corpus int
	id     uint64
}

// Rank matches the phrase, and its words unless the phrase led convincingly to code.
func Rank(ctx context.Context, q Query, corpora []Corpus) (*Ranking, error) {
	r := &Ranking{query: q, known: map[unitKey]*Candidate{}}
	var all, phrases []match
	for i, c := range corpora {
		clues, err := c.Clues(ctx)
		if err != nil {
			return nil, err
		}
		all = slices.Grow(all, len(clues))
		for _, clue := range clues {
			m := q.matchPhrase(i, clue)
			if m.grade > 0 {
				phrases = append(phrases, m)
			}
			all = append(all, m)
		}
	}
	best, err := r.follow(ctx, corpora, phrases)
	if err == nil && best < convincing {
		_, err = r.follow(ctx, corpora, q.matchWords(all))
	}
	if err != nil {
		return nil, err
	}
	for _, c := range r.Candidates {
		slices.SortStableFunc(c.leads, func(a, b lead) int { return cmp.Compare(b.weight(), a.weight()) })
		c.Score = score(c.leads, c.Size, len(q.words))
	}
	slices.SortFunc(r.Candidates, better)
	return r, nil
}

// follow turns matches into leads, and returns the best grade that reached any code.
func (r *Ranking) follow(ctx context.Context, corpora []Corpus, matches []match) (best float64, err error) {
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.grade, a.grade) })
	r.Cut = r.Cut || len(matches) > MaxFollowed
	for i := range matches[:min(len(matches), MaxFollowed)] {
		m := &matches[i]
		uses, err := corpora[m.corpus].Uses(ctx, m.Clue, m.reach)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		holdsPhrase := m.Kind == StringClue && m.words == nil && m.grade >= convincing
		if holdsPhrase && len(uses) == 0 {
			text := Around(m.Text, strings.Index(strings.ToLower(m.Text), r.query.Phrase), LongestQuote)
			r.Unused = append(r.Unused, Unused{m.corpus, text})
		}
		for _, u := range uses {
			l := lead{m, u, 1}
			for _, rule := range useRules {
				l.strength = rule(l.strength, usage{u, m.Kind, len(uses)})
			}
			r.add(l)
			best = max(best, m.grade)
		}
	}
	return best, nil
}

func (r *Ranking) add(l lead) {
	key := unitKey{l.corpus, l.Unit.ID}
	c := r.known[key]
	if c == nil {
		c = &Candidate{Corpus: l.corpus, Unit: l.Unit}
		r.known[key] = c
		r.Candidates = append(r.Candidates, c)
	}
	c.leads = append(c.leads, l)
}
