package term

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/memory"
)

// A Node is a JSON value that keeps its members in order.
type Node struct {
	Name     string // as a member of an object
	Kind     jsontext.Kind
	Text     string // a string's content, or another scalar's JSON
	Children []Node
}

// Value prints any result as an outline, with lists of flat objects as tables.
// Null and empty members are left out.
func (p *Printer) Value(v any) {
	var root Node
	data, err := json.Marshal(v, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err == nil {
		root, err = ParseJSON(data)
	}
	switch {
	case err != nil:
		p.Line(Red, "cannot show the result: %v", err)
	case root.empty():
		p.Line(Dim, "none")
	default:
		p.outline("", root)
	}
}

// ParseJSON reads one value.
func ParseJSON(data []byte) (Node, error) {
	memory.NeedForJSON("the result as text", data, 160)
	return readNode(jsontext.NewDecoder(bytes.NewReader(data)))
}

func readNode(d *jsontext.Decoder) (Node, error) {
	token, err := d.ReadToken()
	if err != nil {
		return Node{}, err
	}
	n := Node{Kind: token.Kind()}
	if n.Scalar() {
		n.Text = token.String()
		return n, nil
	}
	for kind := d.PeekKind(); kind != '}' && kind != ']'; kind = d.PeekKind() {
		var name Node
		if n.Kind == '{' {
			if name, err = readNode(d); err != nil {
				return n, err
			}
		}
		child, err := readNode(d)
		if err != nil {
			return n, err
		}
		child.Name = name.Text
		n.Children = append(n.Children, child)
	}
	_, err = d.ReadToken()
	return n, err
}

// Scalar reports whether n is neither an object nor a list.
func (n Node) Scalar() bool { return n.Kind != '{' && n.Kind != '[' }

func (n Node) empty() bool { return n.Kind == 'n' || !n.Scalar() && len(n.Children) == 0 }

func (n Node) inline() bool { return n.Scalar() && !strings.Contains(n.Text, "\n") }

func (p *Printer) outline(indent string, n Node) {
	if n.Scalar() {
		for line := range strings.Lines(n.Text) {
			p.Text(indent + line)
		}
		return
	}
	if rows := n.table(); rows != nil {
		p.Table(indent, rows)
		return
	}
	for i, child := range n.Children {
		switch {
		case child.empty():
		case n.Kind == '[' && child.Scalar():
			p.outline(indent, child)
		case n.Kind == '[':
			p.Line(Dim, "%s[%d]", indent, i)
			p.outline(indent+"  ", child)
		case child.inline():
			p.Span(Dim, fmt.Sprintf("%s%s: ", indent, child.Name))
			p.Line(Plain, "%s", child.Text)
		default:
			p.Line(Dim, "%s%s:", indent, child.Name)
			p.outline(indent+"  ", child)
		}
	}
}

// table returns a heading and rows if n is a list of flat objects, else nil.
func (n Node) table() [][]string {
	if n.Kind != '[' {
		return nil
	}
	rows := [][]string{nil}
	for _, object := range n.Children {
		if object.Kind != '{' {
			return nil
		}
		var row []string
		for _, cell := range object.Children {
			if cell.empty() {
				continue
			}
			if !cell.inline() {
				return nil
			}
			column := slices.Index(rows[0], cell.Name)
			if column < 0 {
				column, rows[0] = len(rows[0]), append(rows[0], cell.Name)
			}
			row = append(row, make([]string, max(column+1-len(row), 0))...)
			row[column] = cell.Text
		}
		rows = append(rows, row)
	}
	return rows
}
