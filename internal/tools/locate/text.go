package locate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/term"
	"rea/internal/tool/excerpt"
)

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// where names a place, with its file when that is not the one asked about.
func (p place) where(asked string) string {
	if p.Path != asked {
		return p.Location + " in " + p.Path
	}
	return p.Location
}

func printFeature(p *term.Printer, f *feature) {
	switch {
	case f.Candidates == 0:
		p.Line(term.Bold, "No function was found for %q.", f.Query)
		p.Line(term.Plain, "%s", strings.NewReplacer("search_strings", "'rea search'", "search_code",
			"'rea search-code'").Replace(f.Advice))
	case f.MatchedBy == "words":
		p.Line(term.Dim, "No code uses the phrase %q; ranked %s by its words.", f.Query, count(f.Candidates, "function"))
	default:
		p.Line(term.Dim, "Found %s for %q.", count(f.Candidates, "function"), f.Query)
	}
	for _, s := range f.Unused {
		p.Field("unreferenced", strconv.Quote(s.Text))
	}
	for _, m := range f.Mentions {
		at := fmt.Sprintf("%s at %#x", m.Path, m.Offset)
		if m.Line > 0 {
			at = fmt.Sprintf("%s:%d", m.Path, m.Line)
		}
		p.Field("text in", at+": "+strings.TrimSpace(m.Text))
	}
	for i, h := range f.Hits {
		p.End()
		p.Span(term.Bold, fmt.Sprintf("%d. %s", f.Offset+i+1, h.Name))
		p.Line(term.Dim, " at %s", h.where(f.path))
		printHit(p, h)
	}
	if f.Next == nil {
		return
	}
	p.End()
	var rows [][]string
	for i, r := range f.RunnersUp {
		rows = append(rows, []string{fmt.Sprintf("%d.", f.Offset+len(f.Hits)+i+1), r.Name, r.where(f.path), r.Reasons[0]})
	}
	p.Table("", rows)
	f.Next.Print(p, f.path)
}

func printHit(p *term.Printer, h hit) {
	field := func(label, text string) {
		p.Span(term.Plain, "   ")
		p.Field(label, text)
	}
	if h.Origin != "" {
		field("shipped in", h.Origin)
	}
	if h.Original != "" {
		field("source", h.Original)
	}
	label := "why"
	for _, reason := range h.Reasons {
		field(label, reason)
		label = ""
	}
	switch {
	case h.MoreCallers > 0:
		field("called by", fmt.Sprintf("%s and %d more", strings.Join(h.Callers, ", "), h.MoreCallers))
	case len(h.Callers) > 0:
		field("called by", strings.Join(h.Callers, ", "))
	case len(h.Takers) > 0:
		field("called by", "a pointer, taken in "+strings.Join(h.Takers, ", "))
	default:
		field("called by", "nothing in this file, as far as direct calls show")
	}
	if h.Expand != nil {
		field("folded", fmt.Sprintf("%s; see %s", count(h.FoldedLines, "line"),
			p.Command(h.Path, h.Expand.Name, h.Expand.Arguments)))
	}
	p.End()
	for i, line := range excerpt.Lines(h.Code) {
		if slices.Contains(h.marked, i) {
			p.Span(term.Marked, ">  ")
		} else if line != "" {
			p.Span(term.Plain, "   ")
		}
		p.Code(line)
	}
}

func printSearch(p *term.Printer, s *codeSearch) {
	var last place
	for _, m := range s.Matches {
		if m.place != last {
			p.Span(term.Bold, m.Name)
			p.Line(term.Dim, " at %s", m.where(s.path))
			last = m.place
		}
		p.Span(term.Dim, fmt.Sprintf("%6d  ", m.Line))
		p.Code(m.Text)
	}
	p.Line(term.Dim, "%s in %d of %s searched.", count(len(s.Matches), "line"), s.Searched, count(s.Functions, "function"))
	s.Next.Print(p, s.path)
}
