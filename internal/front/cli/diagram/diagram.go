// Package diagram prints a tool's graph as Mermaid or as Graphviz DOT.
package diagram

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"rea/internal/base/term"
	"rea/internal/tool"
)

// Formats are the languages that Print writes.
var Formats = []string{"mermaid", "dot"}

const longestLine = 160

// Print writes g in one of Formats.
func Print(g *tool.Graph, format string) []byte {
	if format == "dot" {
		return dot(g)
	}
	return mermaid(g)
}

func legible(text string) string { return term.Escape(term.Clip(text, longestLine)) }

func dot(g *tool.Graph) []byte {
	// Graphviz reads entities even in a quoted string.
	spell := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	direction, lineEnd := "LR", `\n`
	if g.Listing {
		direction, lineEnd = "TB", `\l`
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "digraph {\n  rankdir=%s\n  node [shape=box fontname=monospace]\n  edge [fontname=monospace]\n",
		direction)
	for i, lines := range g.Nodes {
		fmt.Fprintf(&out, `  n%d [label="`, i)
		for j, line := range lines {
			out.WriteString(spell.Replace(legible(line)))
			if g.Listing || j < len(lines)-1 {
				out.WriteString(lineEnd)
			}
		}
		out.WriteString("\"]\n")
	}
	for _, e := range g.Edges {
		fmt.Fprintf(&out, "  n%d -> n%d", e.From, e.To)
		if e.Label != "" {
			fmt.Fprintf(&out, ` [label="%s"]`, spell.Replace(legible(e.Label)))
		}
		out.WriteByte('\n')
	}
	out.WriteString("}\n")
	return out.Bytes()
}

// mermaidText spells as an entity all that Mermaid might read as HTML, Markdown, mathematics, an icon or a directive.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range legible(text) {
		harmless := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,+-/=", r)
		if harmless || r == '_' && out.Len() > 0 {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	if out.Len() == 0 {
		return " " // an empty label is a syntax error
	}
	return out.String()
}

func mermaid(g *tool.Graph) []byte {
	var out bytes.Buffer
	if g.Listing {
		out.WriteString("flowchart TB\n  classDef default text-align:left,font-family:monospace\n")
	} else {
		out.WriteString("flowchart LR\n")
	}
	for i, lines := range g.Nodes {
		spelled := make([]string, len(lines))
		for j, line := range lines {
			spelled[j] = mermaidText(line)
		}
		fmt.Fprintf(&out, "  n%d[\"%s\"]\n", i, strings.Join(spelled, "<br>"))
	}
	for _, e := range g.Edges {
		if e.Label == "" {
			fmt.Fprintf(&out, "  n%d --> n%d\n", e.From, e.To)
		} else {
			fmt.Fprintf(&out, "  n%d -->|\"%s\"| n%d\n", e.From, mermaidText(e.Label), e.To)
		}
	}
	return out.Bytes()
}
