package term

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A node is a JSON value that keeps its members in order.
type node struct {
	name     string
	kind     jsontext.Kind
	text     string
	children []node
}

// Value prints any result as an outline, with lists of flat objects as tables.
// Null and empty members are left out.
func (p *Printer) Value(v any) {
	var root node
	data, err := json.Marshal(v, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err == nil {
		root, err = readNode(jsontext.NewDecoder(bytes.NewReader(data)))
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

func readNode(d *jsontext.Decoder) (node, error) {
	token, err := d.ReadToken()
	if err != nil {
		return node{}, err
	}
	n := node{kind: token.Kind()}
	if n.scalar() {
		n.text = token.String()
		return n, nil
	}
	for kind := d.PeekKind(); kind != '}' && kind != ']'; kind = d.PeekKind() {
		var name node
		if n.kind == '{' {
			if name, err = readNode(d); err != nil {
				return n, err
			}
		}
		child, err := readNode(d)
		if err != nil {
			return n, err
		}
		child.name = name.text
		n.children = append(n.children, child)
	}
	_, err = d.ReadToken()
	return n, err
}

func (n node) scalar() bool { return n.kind != '{' && n.kind != '[' }

func (n node) empty() bool { return n.kind == 'n' || !n.scalar() && len(n.children) == 0 }

func (n node) inline() bool { return n.scalar() && !strings.Contains(n.text, "\n") }

func (p *Printer) outline(indent string, n node) {
	if n.scalar() {
		for line := range strings.Lines(n.text) {
			p.Text(indent + line)
		}
		return
	}
	if rows := n.table(); rows != nil {
		p.Table(indent, rows)
		return
	}
	for i, child := range n.children {
		switch {
		case child.empty():
		case n.kind == '[' && child.scalar():
			p.outline(indent, child)
		case n.kind == '[':
			p.Line(Dim, "%s[%d]", indent, i)
			p.outline(indent+"  ", child)
		case child.inline():
			p.Span(Dim, fmt.Sprintf("%s%s: ", indent, child.name))
			p.Line(Plain, "%s", child.text)
		default:
			p.Line(Dim, "%s%s:", indent, child.name)
			p.outline(indent+"  ", child)
		}
	}
}

// table returns a heading and rows if n is a list of flat objects, else nil.
func (n node) table() [][]string {
	if n.kind != '[' {
		return nil
	}
	rows := [][]string{nil}
	for _, object := range n.children {
		if object.kind != '{' {
			return nil
		}
		var row []string
		for _, cell := range object.children {
			if cell.empty() {
				continue
			}
			if !cell.inline() {
				return nil
			}
			column := slices.Index(rows[0], cell.name)
			if column < 0 {
				column, rows[0] = len(rows[0]), append(rows[0], cell.name)
			}
			row = append(row, make([]string, max(column+1-len(row), 0))...)
			row[column] = cell.text
		}
		rows = append(rows, row)
	}
	return rows
}
