// Package format prints a JSON reply in the formats that programs read.
package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"rea/internal/base/term"
)

// Names are the formats.
var Names = []string{"json", "jsonl", "yaml", "toon"}

// Render returns a value in the named format, with a final newline. The filter is only reported.
func Render(name string, root term.Node, filter string) ([]byte, error) {
	switch name {
	case "jsonl":
		return lines(root, filter), nil
	case "toon":
		var w toon
		w.root(root)
		return w.Bytes(), nil
	case "yaml":
		var out bytes.Buffer
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2)
		err := cmp.Or(encoder.Encode(yamlNode(root)), encoder.Close())
		// Whatever this escapes is within double quotes, where YAML reads it as JSON does.
		return term.EscapeJSON(out.Bytes()), err
	}
	return append(compact(root), '\n'), nil
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // the only error is for bytes that were replaced on reading
	return string(term.EscapeJSON(quoted))
}

func compact(n term.Node) []byte { return appendJSON(nil, n) }

func appendJSON(out []byte, n term.Node) []byte {
	if n.Kind == '"' {
		return append(out, quote(n.Text)...)
	} else if n.Scalar() {
		return append(out, n.Text...)
	}
	out = append(out, byte(n.Kind))
	for i, child := range n.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == '{' {
			out = append(append(out, quote(child.Name)...), ':')
		}
		out = appendJSON(out, child)
	}
	if n.Kind == '{' {
		return append(out, '}')
	}
	return append(out, ']')
}

func yamlNode(n term.Node) *yaml.Node {
	y := &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	switch n.Kind {
	case '"':
		// Only what no reader of YAML 1.1 or 1.2 could take for another type goes unquoted.
		word := n.Text != "" && isLetter(n.Text[0]) && !slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}, strings.ToLower(n.Text))
		if y.Tag = "!!str"; term.EscapeLines(n.Text) != n.Text || !word {
			y.Style = yaml.DoubleQuotedStyle
		}
	case '[':
		y.Kind = yaml.SequenceNode
	case '{':
		y.Kind = yaml.MappingNode
	}
	for _, child := range n.Children {
		if n.Kind == '{' {
			y.Content = append(y.Content, yamlNode(term.Node{Kind: '"', Text: child.Name}))
		}
		y.Content = append(y.Content, yamlNode(child))
	}
	return y
}

func isLetter(c byte) bool { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// collections returns the paths of the lists that could be a reply's rows.
func collections(n term.Node, path []int) (found [][]int) {
	for i, child := range n.Children {
		at := append(slices.Clone(path), i)
		wrapper := slices.Contains([]string{"normalized_result", "result", "page"}, child.Name)
		if child.Kind == '[' && (wrapper || slices.Contains([]string{"rows", "items", "records", "occurrences"}, child.Name)) {
			found = append(found, at)
		} else if child.Kind == '{' && (wrapper || child.Name == "items") {
			found = append(found, collections(child, at)...)
		}
	}
	return found
}

// without takes the member at path out of n, and returns it with its dotted name.
func without(n *term.Node, path []int) (term.Node, string) {
	child := n.Children[path[0]]
	if n.Children = slices.Clone(n.Children); len(path) == 1 {
		n.Children = slices.Delete(n.Children, path[0], path[0]+1)
		return child, child.Name
	}
	taken, name := without(&n.Children[path[0]], path[1:])
	return taken, child.Name + "." + name
}

// lines gives a line to each row of the reply's one list, and a last line to all the rest.
// A reply without exactly one list is a single line.
func lines(root term.Node, filter string) (out []byte) {
	rows, path := root, ""
	if found := collections(root, nil); root.Kind == '{' && len(found) == 1 {
		rows, path = without(&root, found[0])
	} else if root.Kind != '[' {
		return append(compact(root), '\n')
	}
	for _, row := range rows.Children {
		out = append(appendJSON(out, row), '\n')
	}
	if path == "" {
		return out
	}
	applied := "null"
	if filter != "" {
		applied = quote(filter)
	}
	return fmt.Appendf(out, `{"$rea":"jsonl/v1","type":"metadata","records":{"path":%s,"emitted":%d,"filter":%s},"context":%s}`+"\n",
		quote(path), len(rows.Children), applied, compact(root))
}
