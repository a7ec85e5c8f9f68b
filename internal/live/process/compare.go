package process

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"rea/internal/base/term"
	"rea/internal/base/textdiff"
	"rea/internal/live/capture/redact"
)

// The outcomes of a comparison.
const Unchanged, Changed, Unknown = "unchanged", "changed", "unknown"

const (
	maxDiffLines = 120
	longestLine  = 300
)

// A Comparison says how two runs differ. Timing, and how output was cut into reads, are no part of it.
type Comparison struct {
	Status      string      `json:"status"`
	Terminal    string      `json:"terminal"`
	Interaction string      `json:"interaction"`
	Exit        string      `json:"exit"`
	Filesystem  string      `json:"filesystem"`
	Process     string      `json:"process"`
	Divergence  *Divergence `json:"first_divergence"`
	// Diffs has a unified diff for each dimension that changed.
	Diffs map[string]string `json:"diffs"`
	// Unobserved names the dimensions that are unchanged only in that nothing of them was recorded.
	Unobserved  []string `json:"unobserved,omitzero"`
	Limitations []string `json:"limitations"`
}

// A Divergence is the first line that differs, in the first dimension that does. A missing side is nil.
type Divergence struct {
	Dimension string  `json:"dimension"`
	Line      int     `json:"line"`   // from 1
	Column    int     `json:"column"` // in bytes, from 1
	Left      *string `json:"left"`
	Right     *string `json:"right"`
}

// Compare compares two runs, each under its own normalization.
func Compare(left, right *Capture) *Comparison {
	left, right = left.against(right), right.against(left)
	c := &Comparison{Status: Unchanged, Diffs: map[string]string{}, Limitations: []string{
		"Processes are sampled, so only whether any outlived the command is compared.",
	}}
	c.Terminal = c.dimension("terminal", left, right, (*Capture).output)
	c.Interaction = c.dimension("interaction", left, right, (*Capture).interactions)
	c.Exit = c.dimension("exit", left, right, (*Capture).ending)
	c.Filesystem = c.dimension("filesystem", left, right, (*Capture).effects)
	c.Process = c.dimension("process", left, right, func(r *Capture) []string { return []string{r.Settlement.State} })
	if len(left.Before)+len(left.After)+len(right.Before)+len(right.After) == 0 {
		c.Unobserved, c.Limitations = []string{"filesystem"}, append(c.Limitations, "No file was observed in either run.")
	} else if effects(left.Before, right.Before) != nil {
		c.Limitations = append(c.Limitations, "The observed files differed before the runs began, and writing what a file already holds is no effect. Start both from the same files.")
	}
	return c
}

func (c *Comparison) dimension(name string, left, right *Capture, lines func(*Capture) []string) string {
	a, b := lines(left), lines(right)
	partial := left.partial(name) || right.partial(name)
	if partial && name == "terminal" {
		// What both got to print in full lines can still differ.
		shared := max(min(len(a), len(b))-1, 0)
		a, b = a[:shared], b[:shared]
	}
	// A number may equal a process ID by chance, so lines that are equal as they stand stay so.
	x, y := left.normalize(a), right.normalize(b)
	edits := textdiff.Edits(x, y)
	if plain := textdiff.Edits(a, b); len(a) == len(b) && edits != nil {
		for i := range a {
			if a[i] == b[i] {
				x[i], y[i] = a[i], b[i]
			}
		}
		edits = textdiff.Edits(x, y)
	} else if weight(plain) < weight(edits) {
		x, y, edits = a, b, plain
	}
	sure, inDoubt := certain(x, y, edits)
	if sure == nil && inDoubt {
		return c.unknown(redact.NotComparable)
	}
	if edits == nil && !partial {
		return Unchanged
	}
	// That one run ended and the other timed out is itself a difference.
	telling := name == "terminal" || name == "exit" && left.Exit.Reason != "cancelled" && right.Exit.Reason != "cancelled"
	if edits == nil || partial && !telling {
		return c.unknown("The " + name + " of a run was not seen to its end.")
	}
	diff := textdiff.Lines(textdiff.Unified(x, y, edits, 2))
	textdiff.Focus(diff, longestLine)
	for i := range diff {
		diff[i] = term.Clip(diff[i], longestLine)
	}
	if len(diff) > maxDiffLines {
		diff = append(diff[:maxDiffLines], fmt.Sprintf("... and %d more lines", len(diff)-maxDiffLines))
	}
	if c.Status, c.Diffs[name] = Changed, strings.Join(diff, "\n"); c.Divergence == nil {
		c.Divergence = diverge(name, x, y, sure[0])
	}
	return Changed
}

func (c *Comparison) unknown(reason string) string {
	if !slices.Contains(c.Limitations, reason) {
		c.Limitations = append(c.Limitations, reason)
	}
	if c.Status == Unchanged {
		c.Status = Unknown
	}
	return Unknown
}

func weight(edits []textdiff.Edit) int {
	removed, added := textdiff.Count(edits)
	return removed + added
}

func diverge(dimension string, a, b []string, e textdiff.Edit) *Divergence {
	d := &Divergence{Dimension: dimension, Line: e.Old + 1, Column: 1}
	if e.Old < len(a) && e.New < len(b) {
		for x, y := a[e.Old], b[e.New]; d.Column <= min(len(x), len(y)) && x[d.Column-1] == y[d.Column-1]; {
			d.Column++
		}
	}
	near := func(lines []string, i int) *string {
		if i >= len(lines) {
			return nil
		}
		return new(term.Clip(strings.ToValidUTF8(lines[i][max(d.Column-longestLine/2, 0):], ""), longestLine))
	}
	d.Left, d.Right = near(a, e.Old), near(b, e.New)
	return d
}

// partial reports whether there may be more to a dimension than was recorded.
func (r *Capture) partial(dimension string) bool {
	if dimension == "process" {
		return r.Settlement.State == "unverifiable" || r.Exit.Reason != "exited"
	}
	return slices.Contains(r.Cut, dimension) || r.Exit.Reason != "exited"
}

// output ends with an empty line if the last one was ended, so that a missing newline shows.
func (r *Capture) output() []string {
	var all strings.Builder
	for _, f := range r.Frames {
		all.WriteString(f.Data)
	}
	return strings.Split(strings.ReplaceAll(all.String(), "\r\n", "\n"), "\n")
}

func (r *Capture) interactions() (lines []string) {
	for _, i := range r.Interactions {
		lines = append(lines, fmt.Sprintf("%s %q %s", i.Type, i.Data, i.Outcome))
	}
	return lines
}

func (e Exit) String() string {
	switch {
	case e.Reason != "exited":
		return e.Reason
	case e.Signal != nil:
		return fmt.Sprint("killed by signal ", *e.Signal)
	case e.Code != nil:
		return fmt.Sprint("exit status ", *e.Code)
	}
	return Unknown
}

func (r *Capture) ending() []string { return []string{r.Exit.String()} }

func (r *Capture) effects() (lines []string) {
	for _, e := range r.Effects {
		line := e.Status + " " + e.Path
		if f := e.After; f != nil {
			line += strings.TrimRight(fmt.Sprintf(": %s %s, %d bytes %s", f.Type, f.Mode, f.Size, f.SHA256+f.Target), " ")
		}
		lines = append(lines, line)
	}
	return lines
}

var (
	number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+`) })
	port   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):[0-9]{2,5}\b`)
	})
)

func (r *Capture) normalize(lines []string) []string {
	n := r.Normalization
	var replacements []string
	for _, p := range n.Patterns {
		replacements = append(replacements, p.Pattern, p.Replacement)
	}
	// The longest path goes first, since one may hold another.
	paths := slices.SortedStableFunc(slices.Values(r.Paths), func(a, b string) int { return len(b) - len(a) })
	for _, path := range paths {
		if n.Paths && len(path) > 1 {
			replacements = append(replacements, path, fmt.Sprintf("<path %d>", slices.Index(r.Paths, path)))
		}
	}
	pids := map[string]bool{}
	for _, s := range r.Samples {
		pids[strconv.Itoa(s.PID)] = n.PIDs
	}
	replacer, normal := strings.NewReplacer(replacements...), make([]string, len(lines))
	for i, line := range lines {
		if line = replacer.Replace(line); n.Ports {
			line = port().ReplaceAllString(line, "$1:<port>")
		}
		normal[i] = number().ReplaceAllStringFunc(line, func(digits string) string {
			if pids[digits] {
				return "<pid>"
			}
			return digits
		})
	}
	return normal
}
