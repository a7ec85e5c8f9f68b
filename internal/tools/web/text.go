package web

import (
	"cmp"
	"fmt"
	"strings"

	"rea/internal/base/term"
	"rea/internal/live/web"
	"rea/internal/tool/traffic"
)

const widestCell = 160

func targetRow(t web.Target) []string { return []string{t.ID, t.Type, t.Title, t.URL} }

func printListing(p *term.Printer, l *web.Listing) {
	p.Field("Product", l.Product)
	if l.Electron != "" {
		p.Field("Electron", l.Electron)
	}
	term.Section(p, "Targets", l.Targets, targetRow)
	if l.Excluded > 0 {
		p.Line(term.Dim, "Targets of other origins: %d", l.Excluded)
	}
}

func printHead(p *term.Printer, r *web.Recording) {
	p.Field("Title", r.Target.Title)
	p.Field("URL", r.Target.URL)
	p.Field("Product", r.Product)
}

func printCode(p *term.Printer, r *web.Recording) {
	if len(r.Contexts) > 1 {
		term.Section(p, "Contexts", r.Contexts, func(c web.Context) []string {
			if c.Isolated {
				c.Name += " (isolated)"
			}
			return []string{fmt.Sprint(c.ID), c.Origin, c.Name}
		})
	}
	term.Section(p, "Scripts", r.Scripts, func(s *web.Script) []string {
		name := cmp.Or(s.URL, "(evaluated)")
		if s.Line > 0 {
			name += fmt.Sprint(":", s.Line)
		}
		return []string{s.SHA256[:min(len(s.SHA256), 12)], fmt.Sprint(s.Length), name}
	})
	term.Section(p, "Console", r.Console, func(m web.Message) []string {
		return []string{m.Level, term.Clip(m.Text, widestCell), m.Location}
	})
	for _, s := range r.Scripts {
		if s.Source != "" {
			p.End()
			p.Line(term.Bold, "Script %d %s", s.Index, s.URL)
			p.Text(s.Source)
		}
	}
}

func printRuntime(p *term.Printer, r *web.Recording) {
	printHead(p, r)
	printCode(p, r)
	traffic.Print(p, r.Requests)
}

func printSession(p *term.Printer, r *web.Recording) {
	printHead(p, r)
	term.Section(p, "Timeline", r.Timeline, func(e web.Event) []string {
		return []string{fmt.Sprintf("%d ms", e.TimeMS), e.Kind, term.Clip(e.Detail, widestCell)}
	})
	traffic.Print(p, r.Requests)
}

func printPage(p *term.Printer, page *web.Page) {
	printHead(p, &page.Recording)
	term.Section(p, "Controls", page.Controls, func(c web.Control) []string {
		return []string{c.Selector, c.Type, term.Clip(c.Label, widestCell), c.Target}
	})
	term.Section(p, "Listeners", page.Listeners, func(l web.Listener) []string {
		return []string{l.Selector, l.Event, l.Handler}
	})
	term.Section(p, "Text", page.Accessibility, func(l web.Landmark) []string {
		return []string{l.Role, term.Clip(l.Name, widestCell)}
	})
	term.Section(p, "Storage", page.Storage.Items, func(i web.Item) []string { return []string{i.Area, i.Key, i.Value} })
	term.Section(p, "Related targets", page.Related, targetRow)
	printCode(p, &page.Recording)
	traffic.Print(p, page.Requests)
}

func printScenario(p *term.Printer, s *web.Scenario) {
	printHead(p, &s.Recording)
	p.End()
	for _, step := range s.Steps {
		style := term.Green
		if step.Status != "passed" {
			style = term.Red
		}
		p.Span(style, fmt.Sprintf("%-8s", step.Status))
		p.Line(term.Plain, "%s", strings.Join(strings.Fields(fmt.Sprintln(step.Action.Action, step.URL, step.Selector,
			step.Key, step.Value, step.Error)), " "))
		for _, index := range step.Requests {
			if x := s.Requests[index]; !x.IsAsset() {
				p.Line(term.Dim, "          %s %s %d", x.Method, term.Clip(x.URL, widestCell), x.Status)
			}
		}
	}
	printCode(p, &s.Recording)
	traffic.Print(p, s.Requests)
}
