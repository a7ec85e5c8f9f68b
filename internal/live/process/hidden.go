package process

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/base/textdiff"
	"rea/internal/live/capture/redact"
)

// Records without seals have oldPlaceholder for sensitive input, and asterisks for its echo.
const oldPlaceholder = "<redacted>"

var oldEcho = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*+`) })

// against returns a copy of r whose hidden values can be compared with those of another run.
func (r *Capture) against(other *Capture) *Capture {
	rewrite := func(text *string) { *text = r.Seals.Against(other.Seals, *text) }
	c := *r
	c.Interactions, c.Effects, c.Before = slices.Clone(r.Interactions), slices.Clone(r.Effects), slices.Clone(r.Before)
	c.Normalization.Patterns, c.Paths = slices.Clone(r.Normalization.Patterns), slices.Clone(r.Paths)
	output := strings.Join(r.output(), "\n")
	for i := range c.Interactions {
		data := &c.Interactions[i].Data
		if r.Seals == nil && *data == oldPlaceholder {
			*data, output = redact.Unsealed, oldEcho().ReplaceAllLiteralString(output, redact.Unsealed)
		}
		rewrite(data)
	}
	rewrite(&output)
	c.Frames = []Frame{{Data: output}}
	rewriteFile := func(f File) File {
		rewrite(&f.Path)
		rewrite(&f.SHA256)
		rewrite(&f.Target)
		return f
	}
	for i, f := range c.Before {
		c.Before[i] = rewriteFile(f)
	}
	for i, e := range c.Effects {
		rewrite(&c.Effects[i].Path)
		if e.After != nil {
			c.Effects[i].After = new(rewriteFile(*e.After))
		}
	}
	for i := range c.Normalization.Patterns {
		rewrite(&c.Normalization.Patterns[i].Pattern)
	}
	for i := range c.Paths {
		rewrite(&c.Paths[i])
	}
	return &c
}

// certain drops the edits that hidden values could explain, and says whether any line is left in doubt.
func certain(a, b []string, edits []textdiff.Edit) (kept []textdiff.Edit, inDoubt bool) {
	for _, e := range edits {
		left, right := a[e.Old:e.OldEnd], b[e.New:e.NewEnd]
		differ := func(i int) bool { return redact.Compare(left[i], right[i]) == redact.Different }
		isCertain := false
		if len(left) == len(right) {
			for i := range left {
				isCertain = isCertain || differ(i)
			}
		} else {
			// A secret may have several lines.
			isCertain = redact.Compare(strings.Join(left, "\n"), strings.Join(right, "\n")) != redact.Undecided
		}
		if isCertain {
			kept = append(kept, e)
		}
	}
	hasUnsealed := func(line string) bool { return strings.Contains(line, redact.Unsealed) }
	return kept, len(kept) < len(edits) || slices.ContainsFunc(a, hasUnsealed)
}
