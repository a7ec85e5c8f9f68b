package fault

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxSuggestions = 5
	// Longer words are not typed by hand, and the distance is quadratic.
	maxTypedLength = 128
)

// Suggest records the candidates that word may be a slip for, names them in the
// remediation, and returns e. Call it after Try.
func (e *Error) Suggest(word string, candidates []string) *Error {
	if near := Nearest(word, candidates); len(near) > 0 {
		e.Details.Suggestions = near
		e.Remediation.Action = "Did you mean " + strings.Join(near, ", ") + "? " + e.Remediation.Action
	}
	return e
}

// Nearest returns the few candidates that are a slip away from word or contain it, best first.
func Nearest(word string, candidates []string) []string {
	if word == "" || len(word) > maxTypedLength {
		return nil
	}
	type near struct {
		text     string
		distance int
	}
	var found []near
	word = strings.ToLower(word)
	slips := min(1+len(word)/5, 3)
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		extra := len(lower) - len(word)
		if max(extra, -extra) <= slips {
			if d := distance(word, lower); d <= slips {
				found = append(found, near{candidate, d})
				continue
			}
		}
		if len(word) >= 3 && strings.Contains(lower, word) {
			found = append(found, near{candidate, slips + extra})
		}
	}
	slices.SortFunc(found, func(a, b near) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.text, b.text))
	})
	found = slices.Compact(found)
	var texts []string
	for _, n := range found[:min(len(found), maxSuggestions)] {
		texts = append(texts, n.text)
	}
	return texts
}

// distance counts the insertions, deletions, substitutions and swaps between a and b.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
