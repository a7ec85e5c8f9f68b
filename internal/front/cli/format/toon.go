package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/term"
)

// toon writes Token-Oriented Object Notation: members by indentation, and uniform lists as tables.
type toon struct{ bytes.Buffer }

func toonText(text string) string {
	_, notNumber := strconv.ParseFloat(text, 64)
	if text != "" && notNumber != nil && !isDigit(text[0]) && !slices.Contains([]string{"true", "false", "null"}, text) && strings.TrimSpace(text) == text &&
		!strings.ContainsAny(text, `:"\[]{},`) && !strings.ContainsAny(text[:1], "-#") && term.Escape(text) == text ||
		strings.HasPrefix(text, "0x") && strings.Trim(text[2:], "0123456789abcdef") == "" {
		return text
	}
	// TOON has JSON's escapes, less two.
	return strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\f`, `\u000c`).Replace(quote(text))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func toonKey(name string) string {
	for i, c := range []byte(name) {
		if !isLetter(c) && (i == 0 || !isDigit(c) && c != '.') {
			return quote(name)
		}
	}
	if name == "" {
		return `""`
	}
	return name
}

func toonScalar(n term.Node) string {
	if n.Kind == '"' {
		return toonText(n.Text)
	}
	return n.Text
}

func joined(nodes []term.Node, spell func(term.Node) string) string {
	cells := make([]string, len(nodes))
	for i, n := range nodes {
		cells[i] = spell(n)
	}
	return strings.Join(cells, ",")
}

func flat(n term.Node) bool {
	return !slices.ContainsFunc(n.Children, func(c term.Node) bool { return !c.Scalar() })
}

func tabular(list term.Node) bool {
	first := list.Children[0].Children
	return len(first) > 0 && !slices.ContainsFunc(list.Children, func(row term.Node) bool {
		return row.Kind != '{' || !flat(row) || !slices.EqualFunc(row.Children, first, func(a, b term.Node) bool { return a.Name == b.Name })
	})
}

func (w *toon) root(n term.Node) {
	switch n.Kind {
	case '{':
		w.members(n, "", "")
	case '[':
		w.list(n, "", "", true)
	default:
		fmt.Fprintln(w, toonScalar(n))
	}
}

// members writes an object's, the first after lead and the others after indent.
func (w *toon) members(n term.Node, lead, indent string) {
	for _, m := range n.Children {
		switch key := lead + toonKey(m.Name); m.Kind {
		case '{':
			fmt.Fprintf(w, "%s:\n", key)
			w.members(m, indent+"  ", indent+"  ")
		case '[':
			w.list(m, key, indent, true)
		default:
			fmt.Fprintf(w, "%s: %s\n", key, toonScalar(m))
		}
		lead = indent
	}
}

func (w *toon) list(n term.Node, lead, indent string, mayTabulate bool) {
	fmt.Fprintf(w, "%s[%d]", lead, len(n.Children))
	indent += "  "
	switch {
	case len(n.Children) == 0:
		fmt.Fprintln(w, ":")
	case flat(n):
		fmt.Fprintf(w, ": %s\n", joined(n.Children, toonScalar))
	case mayTabulate && tabular(n):
		fmt.Fprintf(w, "{%s}:\n", joined(n.Children[0].Children, func(m term.Node) string { return toonKey(m.Name) }))
		for _, row := range n.Children {
			fmt.Fprintf(w, "%s%s\n", indent, joined(row.Children, toonScalar))
		}
	default:
		fmt.Fprintln(w, ":")
		for _, item := range n.Children {
			switch {
			case item.Scalar():
				fmt.Fprintf(w, "%s- %s\n", indent, toonScalar(item))
			case item.Kind == '[':
				w.list(item, indent+"- ", indent, false)
			case len(item.Children) == 0:
				fmt.Fprintf(w, "%s-\n", indent)
			default:
				w.members(item, indent+"- ", indent+"  ")
			}
		}
	}
}
