// Package excerpt fits source code into a reader's budget. It needs only braces and
// indentation, so it serves any language of the C family.
package excerpt

import (
	"fmt"
	"strings"

	"rea/internal/base/term"
)

// widestLine keeps one generated line from taking a whole folded excerpt.
const widestLine = 400

// Lines splits code at its line breaks.
func Lines(code string) []string { return strings.Split(strings.TrimSuffix(code, "\n"), "\n") }

// Cost returns about how many bytes text takes inside a JSON string.
func Cost(text string) int {
	cost := len(text)
	for i := range len(text) {
		if c := text[i]; c == '"' || c == '\\' || c < ' ' {
			cost++
		}
	}
	return cost
}

// Head returns how many of lines fit in budget bytes. It is at least one, so paging always advances.
func Head(lines []string, budget int) int {
	for i, line := range lines {
		budget -= Cost(line) + 2
		if budget < 0 {
			return max(i, 1)
		}
	}
	return len(lines)
}

// An Excerpt is code with some runs of lines replaced by comments that give their numbers.
type Excerpt struct {
	Text   string
	Focus  []int // the lines of Text, from 0, that were asked for
	Folded int   // how many lines are left out
}

// Around returns code if it fits in budget bytes. Otherwise it keeps the focus lines (from 0,
// most wanted first), the statements that enclose them, and as many of their neighbours as fit.
func Around(code string, focus []int, budget int) Excerpt {
	lines := Lines(code)
	if Cost(code) <= budget {
		return Excerpt{Text: code, Focus: focus}
	}
	for i, line := range lines {
		lines[i] = term.Clip(line, widestLine)
	}
	f := folder{lines: lines, needs: outline(lines), shown: make([]bool, len(lines))}
	f.spare = budget - f.markerCost()
	// The last line closes the definition, and so brings its signature.
	f.show(len(lines) - 1)
	var seeds []int
	for i, line := range focus {
		if f.show(line) {
			seeds = append(seeds, line)
		} else if i == 0 {
			f.set(line, true)
		}
	}
	if len(focus) == 0 {
		seeds = f.needs[len(lines)-1]
	}
	f.grow(seeds)
	return f.excerpt(focus)
}

type folder struct {
	lines []string
	needs [][]int // for each line, those without which it would mislead
	shown []bool
	spare int
}

func (f *folder) markerCost() int {
	const usualIndent = 12
	return usualIndent + Cost(marker(len(f.lines), len(f.lines)))
}

func marker(first, last int) string {
	return fmt.Sprintf("/* ... lines %d-%d folded ... */\n", first, last)
}

// set shows or hides one line, and pays for it and for the fold that it splits or removes.
func (f *folder) set(line int, shown bool) {
	folds := -1
	for _, beside := range [...]int{line - 1, line + 1} {
		if beside >= 0 && beside < len(f.lines) && !f.shown[beside] {
			folds++
		}
	}
	cost := Cost(f.lines[line]) + 2 + folds*f.markerCost()
	f.shown[line] = shown
	if shown {
		f.spare -= cost
	} else {
		f.spare += cost
	}
}

// show adds a line with all that it needs, or nothing if they do not fit.
func (f *folder) show(line int) bool {
	var added []int
	for wanted := []int{line}; len(wanted) > 0 && f.spare >= 0; wanted = wanted[1:] {
		if next := wanted[0]; !f.shown[next] {
			f.set(next, true)
			added, wanted = append(added, next), append(wanted, f.needs[next]...)
		}
	}
	if f.spare >= 0 {
		return true
	}
	for _, next := range added {
		f.set(next, false)
	}
	return false
}

// grow widens the excerpt from each seed, a line at a time in both directions.
func (f *folder) grow(seeds []int) {
	type edge struct{ line, step int }
	var edges []edge
	visited := make([]bool, len(f.lines))
	for _, seed := range seeds {
		visited[seed] = true
		edges = append(edges, edge{seed - 1, -1}, edge{seed + 1, 1})
	}
	for ; len(edges) > 0; edges = edges[1:] {
		if e := edges[0]; e.line >= 0 && e.line < len(f.lines) && !visited[e.line] && f.show(e.line) {
			visited[e.line] = true
			edges = append(edges, edge{e.line + e.step, e.step})
		}
	}
}

func (f *folder) excerpt(focus []int) Excerpt {
	var (
		e    Excerpt
		text strings.Builder
	)
	position := make([]int, len(f.lines))
	for line, written := 0, 0; line < len(f.lines); written++ {
		end := line
		for end < len(f.lines) && !f.shown[end] {
			end++
		}
		if end == line || end == line+1 && Cost(f.lines[line]) < f.markerCost() {
			text.WriteString(f.lines[line] + "\n")
			f.shown[line], position[line] = true, written
			line++
			continue
		}
		text.WriteString(f.lines[line][:indent(f.lines[line])] + marker(line+1, end))
		e.Folded += end - line
		line = end
	}
	for _, line := range focus {
		if f.shown[line] {
			e.Focus = append(e.Focus, position[line])
		}
	}
	e.Text = text.String()
	return e
}
