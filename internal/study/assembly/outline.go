package assembly

import (
	"context"
	"strings"

	"rea/internal/base/parallel"
	"rea/internal/lang/dotnet"
)

// Outline writes the chosen types on every core, and gives each stretch of them to emit in order.
func (m *Members) Outline(ctx context.Context, emit func(text string, err error)) error {
	const batch = 32
	return parallel.Ordered(ctx, (len(m.classes)+batch-1)/batch, func(_ context.Context, i int) (string, error) {
		return m.outline(m.classes[i*batch : min(len(m.classes), (i+1)*batch)]), nil
	}, func(_ int, text string, err error) bool {
		emit(text, err)
		return true
	})
}

// outline writes classes as C# without bodies. Attributes are for a close look, at a selection.
func (m *Members) outline(classes []*dotnet.Class) string {
	a := m.assembly
	var out strings.Builder
	line := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
		out.WriteByte('\n')
	}
	declare := func(indent string, t dotnet.Token, end string) {
		if m.Selection != nil {
			for _, x := range AttributesOf(a, t) {
				line(indent, x)
			}
		}
		out.WriteString(indent)
		a.Declare(&out, t)
		line(end, t.String())
	}
	rows := 0
	for _, c := range classes {
		rows += 1 + len(c.Fields) + len(c.Properties) + len(c.Methods)
	}
	out.Grow(80 * rows)
	for _, c := range classes {
		declare("", c.Token, " { // ")
		for _, t := range c.Fields {
			declare("    ", t, "; // ")
		}
		for _, text := range declareAll(a, c, c.Properties, m.Selection != nil) {
			line("    ", text)
		}
		for _, text := range declareAll(a, c, c.Events, m.Selection != nil) {
			line("    event ", text)
		}
		for _, t := range c.Methods {
			declare("    ", t, "; // ")
		}
		line("}")
	}
	return out.String()
}
