package locate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/term"
)

const (
	// LongestQuote is how much of a string a reason shows.
	LongestQuote = 120
	maxReasons   = 4
	// worthTelling is the share of the strongest lead's weight that another needs, unless it adds a word.
	worthTelling = 0.7
)

// telling returns the leads worth reporting: the strongest, and any that adds a word.
func (c *Candidate) telling() (told []lead, untold int) {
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
		if len(told) == maxReasons || !adds && l.weight() < worthTelling*c.leads[0].weight() {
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

// Reasons says why a candidate was found, the strongest reason first.
func (r *Ranking) Reasons(c *Candidate) (reasons []string) {
	told, untold := c.telling()
	for _, l := range told {
		reasons = append(reasons, r.reason(l))
	}
	if untold > 0 {
		reasons = append(reasons, fmt.Sprintf("and %d weaker matches", untold))
	}
	return reasons
}

func (r *Ranking) reason(l lead) string {
	var words []string
	for i, share := range l.words {
		if share > 0 {
			words = append(words, r.query.words[i])
		}
	}
	text := term.Clip(l.Text, LongestQuote)
	if l.Kind == StringClue {
		text = quote(l.Text, append(slices.Clone(words), r.query.Phrase)[0])
	}
	reason := kinds[l.Kind].reason + " " + text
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
	return strconv.Quote(Around(text, strings.Index(strings.ToLower(text), stem(wanted)), LongestQuote))
}

// Around returns at most width bytes of text that include the given offset.
func Around(text string, offset, width int) string {
	if start := min(offset, len(text)) - width/3; len(text) > width && start > 0 {
		text = "..." + strings.ToValidUTF8(text[start:], "")
	}
	return term.Clip(text, width)
}
