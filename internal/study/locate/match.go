package locate

import "strings"

// A match is a clue that resembles the query, as a phrase or by some of its words.
type match struct {
	corpus int
	Clue
	grade float64
	// reach is how far into the clue a use may start and still show the match.
	reach int
	words []float64 // each word's share of grade; nil for a phrase
}

// matchPhrase grades a clue by phraseRules.
func (q *Query) matchPhrase(corpus int, c Clue) match {
	m := match{corpus: corpus, Clue: c, reach: 1}
	var text string
	if c.Kind == StringClue {
		text = normalise(c.Text)
	}
	for i := 0; i < len(phraseRules) && m.grade == 0; i++ {
		m.grade = phraseRules[i](q, c, text)
	}
	if m.grade == 0 {
		return m
	}
	if at := strings.Index(text, q.Phrase); at >= 0 {
		// Normalising only removes bytes, so the match starts no later than this.
		m.reach += max(len(c.Text)-(len(text)-at), 0)
	}
	return m
}

// gradeWords grades a clue against each word of the query by wordRules, and says how many
// words the clue has. It returns nil when none matches.
func (q *Query) gradeWords(c Clue) (grades []float64, length int) {
	lower := strings.ToLower(c.Text)
	var words []string
	for i, root := range q.stems {
		// Splitting is slow, and most clues have nothing of the query.
		if !strings.Contains(lower, root[:min(len(root), abbreviation)]) {
			continue
		}
		if words == nil {
			words = splitWords(c.Text)
		}
		grade := 0.0
		for _, word := range words {
			for _, rule := range wordRules {
				if rule.grade > grade && rule.holds(wordPair{q.words[i], root, word, c.Kind}) {
					grade = rule.grade
				}
			}
		}
		if grade == 0 {
			continue
		}
		if grades == nil {
			grades = make([]float64, len(q.stems))
		}
		grades[i] = grade
	}
	return grades, len(words)
}

// matchWords returns the clues that share words with the query, each word weighed as score.go says.
func (q *Query) matchWords(all []match) (matches []match) {
	holders := make([]float64, len(q.words))
	for _, m := range all {
		grades, length := q.gradeWords(m.Clue)
		if grades == nil {
			continue
		}
		for i, grade := range grades {
			holders[i] += grade
			grades[i] /= wordiness(length)
		}
		matches = append(matches, match{corpus: m.corpus, Clue: m.Clue, reach: 1, words: grades})
	}
	rarities := make([]float64, len(holders))
	whole := 0.0
	for i, n := range holders {
		rarities[i] = rarity(n, len(all))
		whole += rarities[i]
	}
	for i := range matches {
		m := &matches[i]
		for w := range m.words {
			// Even all the words together stay below a convincing phrase.
			m.words[w] *= convincing * rarities[w] / whole
			m.grade += m.words[w]
		}
	}
	return matches
}
