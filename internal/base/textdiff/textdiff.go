// Package textdiff aligns two sequences of lines, and prints the result as a unified diff.
// Lines are compared by keys, so a caller can overlook a difference and still show the real text.
package textdiff

import (
	"fmt"
	"slices"
	"strings"
)

// maxEdits bounds the search, whose memory grows with its square. Past it, a stretch counts as replaced whole.
const maxEdits = 1500

// An Edit replaces the old lines [Old, OldEnd) with the new lines [New, NewEnd).
type Edit struct{ Old, OldEnd, New, NewEnd int }

// Lines splits text into lines without their ends.
func Lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Edits returns what turns a into b, in order.
func Edits[T comparable](a, b []T) []Edit { return align(a, b, Edit{0, len(a), 0, len(b)}, true) }

func align[T comparable](a, b []T, e Edit, anchor bool) []Edit {
	for e.Old < e.OldEnd && e.New < e.NewEnd && a[e.Old] == b[e.New] {
		e.Old, e.New = e.Old+1, e.New+1
	}
	for e.Old < e.OldEnd && e.New < e.NewEnd && a[e.OldEnd-1] == b[e.NewEnd-1] {
		e.OldEnd, e.NewEnd = e.OldEnd-1, e.NewEnd-1
	}
	switch {
	case e.Old == e.OldEnd && e.New == e.NewEnd:
		return nil
	case e.Old == e.OldEnd || e.New == e.NewEnd:
		return []Edit{e}
	}
	if edits := shortest(a, b, e); edits != nil {
		return edits
	}
	if !anchor {
		return []Edit{e}
	}
	// Lines that stand once on each side cut the problem into small ones.
	var edits []Edit
	for _, at := range append(anchors(a, b, e), [2]int{e.OldEnd, e.NewEnd}) {
		edits = append(edits, align(a, b, Edit{e.Old, at[0], e.New, at[1]}, false)...)
		e.Old, e.New = at[0]+1, at[1]+1
	}
	return edits
}

func anchors[T comparable](a, b []T, e Edit) [][2]int {
	type places struct{ inOld, inNew, at int }
	seen := map[T]places{}
	for _, line := range a[e.Old:e.OldEnd] {
		seen[line] = places{inOld: seen[line].inOld + 1}
	}
	for j := e.New; j < e.NewEnd; j++ {
		p := seen[b[j]]
		seen[b[j]] = places{p.inOld, p.inNew + 1, j}
	}
	var pairs [][2]int
	for i := e.Old; i < e.OldEnd; i++ {
		if p := seen[a[i]]; p.inOld == 1 && p.inNew == 1 {
			pairs = append(pairs, [2]int{i, p.at})
		}
	}
	return Ascending(pairs)
}

// Ascending returns the longest run of pairs, which ascend by their first member, that also ascends by the second.
func Ascending(pairs [][2]int) [][2]int {
	var ends []int // of the best run of each length
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		n, _ := slices.BinarySearchFunc(ends, p[1], func(end, wanted int) int { return pairs[end][1] - wanted })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	run := make([][2]int, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		if run[n] = pairs[ends[n]]; n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}

// shortest is Myers' algorithm. It returns nil if more than maxEdits lines differ.
func shortest[T comparable](a, b []T, e Edit) []Edit {
	a, b = a[e.Old:e.OldEnd], b[e.New:e.NewEnd]
	// rounds[d][i] is how far into a the path with d edits gets on the diagonal 2i-d.
	var rounds [][]int32
	inserts := func(d, i int) bool { return i == 0 || i < d && rounds[d-1][i-1] < rounds[d-1][i] }
	for d := 0; d <= maxEdits; d++ {
		rounds = append(rounds, make([]int32, d+1))
		for i := range d + 1 {
			x := 0
			if d > 0 && inserts(d, i) {
				x = int(rounds[d-1][i])
			} else if d > 0 {
				x = int(rounds[d-1][i-1]) + 1
			}
			y := x - (2*i - d)
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			if rounds[d][i] = int32(x); x < len(a) || y < len(b) {
				continue
			}
			var edits []Edit
			for ; d > 0; d-- {
				added := 1
				if !inserts(d, i) {
					added, i = 0, i-1
				}
				x := int(rounds[d-1][i])
				from, to := e.Old+x, e.New+x-(2*i-(d-1))
				step := Edit{from, from + 1 - added, to, to + added}
				if last := len(edits) - 1; last >= 0 && edits[last].Old == step.OldEnd && edits[last].New == step.NewEnd {
					edits[last].Old, edits[last].New = step.Old, step.New
				} else {
					edits = append(edits, step)
				}
			}
			slices.Reverse(edits)
			return edits
		}
	}
	return nil
}

// Count returns how many lines edits remove and add.
func Count(edits []Edit) (removed, added int) {
	for _, e := range edits {
		removed, added = removed+e.OldEnd-e.Old, added+e.NewEnd-e.New
	}
	return removed, added
}

// Unified prints edits with some lines around each, which are taken from b. It has no file header.
func Unified(a, b []string, edits []Edit, context int) string {
	var out strings.Builder
	write := func(mark byte, lines []string) {
		for _, line := range lines {
			fmt.Fprintf(&out, "%c%s\n", mark, line)
		}
	}
	span := func(start, end int) string {
		if end > start {
			return fmt.Sprintf("%d,%d", start+1, end-start)
		}
		return fmt.Sprintf("%d,0", start)
	}
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].New-edits[n-1].NewEnd <= 2*context {
			n++
		}
		first, last := edits[0], edits[n-1]
		before, after := min(context, first.New), min(context, len(b)-last.NewEnd)
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", span(first.Old-before, last.OldEnd+after), span(first.New-before, last.NewEnd+after))
		at := first.New - before
		for _, e := range edits[:n] {
			write(' ', b[at:e.New])
			write('-', a[e.Old:e.OldEnd])
			write('+', b[e.New:e.NewEnd])
			at = e.NewEnd
		}
		write(' ', b[at:at+after])
		edits = edits[n:]
	}
	return out.String()
}

// Focus drops the start of each long line of a unified diff that it shares with the line that
// replaces it, so that their first difference survives clipping to width.
func Focus(diff []string, width int) {
	run := func(start int, mark string) (end int) {
		for end = start; end < len(diff) && strings.HasPrefix(diff[end], mark); {
			end++
		}
		return end
	}
	for i := 0; i < len(diff); {
		added := run(i, "-")
		end := run(added, "+")
		for k := range min(added-i, end-added) {
			a, b, same := diff[i+k], diff[added+k], 1
			for same < min(len(a), len(b)) && a[same] == b[same] {
				same++
			}
			if from := same - width/4; same > width*3/4 {
				diff[i+k], diff[added+k] = "-..."+strings.ToValidUTF8(a[from:], ""), "+..."+strings.ToValidUTF8(b[from:], "")
			}
		}
		i = max(end, i+1)
	}
}
