package versions

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/term"
)

var statusStyles = map[string]term.Style{added: term.Green, removed: term.Red, changed: term.Yellow}

func (t tally) String() string {
	parts := []string{fmt.Sprint(t.Changed, " changed"), fmt.Sprint(t.Added, " added"), fmt.Sprint(t.Removed, " removed")}
	if t.Moved > 0 {
		parts = append(parts, fmt.Sprint(t.Moved, " moved"))
	}
	if t.Unresolved > 0 {
		parts = append(parts, fmt.Sprint(t.Unresolved, " unresolved"))
	}
	return strings.Join(parts, ", ") + fmt.Sprint(", ", t.Unchanged, " unchanged")
}

// where says all of a heading but its status and its name.
func (h heading) where() string {
	var parts []string
	if former := cmp.Or(h.OldName, h.OldPath); former != "" {
		parts = append(parts, "was "+former)
	}
	if h.Old != "" && h.New != "" {
		parts = append(parts, h.Old+" -> "+h.New)
	} else if h.Old+h.New != "" {
		parts = append(parts, h.Old+h.New)
	}
	if h.Function+h.Data != "" && h.Path != "" {
		parts = append(parts, "in "+h.Path)
	}
	return strings.Join(parts, ", ")
}

func (h heading) name() string { return cmp.Or(h.Function, h.Data, h.Path, "the file") }

func printDiff(p *term.Printer, r *versionDiff) {
	if r.Status == unchanged {
		p.Line(term.Bold, "Nothing changed.")
		return
	}
	if r.Files != (tally{Changed: 1}) {
		p.Field("files", r.Files.String())
	}
	if r.Functions != (tally{}) {
		p.Field("functions", r.Functions.String())
	}
	for i, c := range r.Changes {
		if i == 0 || c.Diff != "" || r.Changes[i-1].Diff != "" {
			p.End()
		}
		printChange(p, c)
	}
	if r.Next == nil {
		return
	}
	p.End()
	var rows [][]string
	for _, h := range r.More {
		rows = append(rows, []string{h.Status, h.name(), h.where()})
	}
	p.Table("", rows)
	p.Line(term.Dim, "%d more: %s", r.Total-r.Offset-len(r.Changes), p.Command("", r.Next.Name, r.Next.Arguments))
}

func printChange(p *term.Printer, c *change) {
	p.Span(cmp.Or(statusStyles[c.Status], term.Magenta), c.Status+" ")
	p.Span(term.Bold, c.name())
	if where := c.where(); c.Basis != "" {
		p.Span(term.Dim, fmt.Sprintf("  %s; paired by %s, %.2f", where, c.Basis, c.Confidence))
	} else if where != "" {
		p.Span(term.Dim, "  "+where)
	}
	if p.End(); c.Note != "" {
		p.Line(term.Dim, "  %s", c.Note)
	}
	c.Strings.print(p, "string", strconv.Quote)
	c.Imports.print(p, "import", term.Escape)
	c.Calls.print(p, "call", term.Escape)
	if p.Diff(c.Diff); c.Sides != nil {
		p.Diff(c.Sides.unified())
	}
	if c.Expand != nil {
		p.Line(term.Dim, "%d more lines: %s", c.Folded, p.Command("", c.Expand.Name, c.Expand.Arguments))
	}
}

func (d *delta) print(p *term.Printer, noun string, spell func(string) string) {
	if d == nil {
		return
	}
	for _, item := range d.Added {
		p.Line(term.Green, "  new %s %s", noun, spell(item))
	}
	for _, item := range d.Removed {
		p.Line(term.Red, "  lost %s %s", noun, spell(item))
	}
	if d.More > 0 {
		p.Line(term.Dim, "  and %d more", d.More)
	}
}
