package traffic

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/term"
	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

// Numbers spells the first few of a list of indices or statuses.
func Numbers(list []int) string {
	const shown = 8
	text := strings.Trim(fmt.Sprint(list[:min(len(list), shown)]), "[]")
	if len(list) > shown {
		text += " …"
	}
	return text
}

// Print prints the API that requests show, by origin. Static assets are only counted.
func Print(p *term.Printer, requests []capture.Exchange) {
	origin, assets := "", 0
	for _, e := range capture.Surface(requests) {
		if e.Asset {
			assets += e.Count
			continue
		}
		if e.Origin != origin {
			origin = e.Origin
			p.End()
			p.Line(term.Bold, "%s", origin)
		}
		p.Span(term.Cyan, fmt.Sprintf("  %-6s ", e.Method))
		p.Span(term.Plain, strings.TrimSuffix(e.Template+"?"+strings.Join(e.QueryNames, "&"), "?"))
		p.Line(term.Dim, "  status %s, request %s", Numbers(e.Statuses), Numbers(e.Indices))
		for _, fact := range [][2]string{
			{"auth", strings.Join(e.Authentication, ", ")}, {"graphql", strings.Join(e.Operations, ", ")},
			{"sends", e.RequestShape}, {"returns", e.ResponseShape}, {"from", strings.Join(e.Initiators, ", ")},
		} {
			if fact[1] != "" {
				p.Span(term.Dim, fmt.Sprintf("         %-8s", fact[0]))
				p.Line(term.Plain, "%s", term.Clip(fact[1], PreviewText))
			}
		}
	}
	if assets > 0 {
		p.End()
		p.Line(term.Dim, "Requests for static assets: %d", assets)
	}
}

// PrintExchange prints a request and its response in full.
func PrintExchange(p *term.Printer, x capture.Exchange) {
	side := func(headers []redact.Header, body *capture.Body) {
		for _, h := range headers {
			p.Span(term.Dim, h.Name+": ")
			p.Line(term.Plain, "%s", h.Value)
		}
		if body != nil {
			p.End()
			p.Text(cmp.Or(body.Text, fmt.Sprintf("(%d bytes, %s)", body.Bytes, body.State)))
		}
		p.End()
	}
	p.End()
	p.Line(term.Bold, "%s %s", x.Method, x.URL)
	side(x.RequestHeaders, x.RequestBody)
	p.Line(term.Bold, "%s", cmp.Or(x.Failure, strconv.Itoa(x.Status)))
	side(x.ResponseHeaders, x.ResponseBody)
	if x.Incomplete != nil {
		p.Line(term.Dim, "The capture lacks a part of the %s.", strings.Join(x.Incomplete, " and of the "))
	}
	for _, m := range x.Messages {
		p.Field(m.Direction, cmp.Or(m.Text, fmt.Sprintf("(%d bytes, %s)", m.Bytes, m.State)))
	}
}
