package redact

import (
	"encoding/csv"
	"slices"
	"strings"
)

// table reads CSV, whose first row names the columns. What follows a malformed row is read as plain text.
func (f finder) table(text string) []span {
	rows := csv.NewReader(strings.NewReader(text))
	rows.FieldsPerRecord, rows.LazyQuotes = -1, true
	if strings.Contains(f.mediaType, "tab-separated") {
		rows.Comma = '\t'
	}
	names, _ := rows.Read() // an error recurs below
	lines, root := lineStarts(text), node{kind: listNode}
	for {
		read := int(rows.InputOffset())
		cells, err := rows.Read()
		if err != nil {
			spans := append(f.judge(text, &root, field{risk: harmless}), shift(f.scan(text[read:]), read)...)
			return append(spans, f.scan(text[:until(text, 0, "\n")])...)
		}
		row, end := node{kind: objectNode}, int(rows.InputOffset())
		for i := len(cells) - 1; i >= 0; i-- {
			line, column := rows.FieldPos(i)
			start := min(lines[line-1]+column-1, end)
			cell := node{start: past(text[:end], start, `"`)}
			cell.end = cell.start + len(strings.TrimRight(text[cell.start:end], "\"\r\n"))
			if i < len(names) {
				cell.name = names[i]
			}
			row.children, end = append(row.children, cell), max(start-1, 0)
		}
		root.children = append(root.children, row)
	}
}

// lineStarts returns the offset of each line, and then the length of the text.
func lineStarts(text string) []int {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// delimited reads values that only a bar separates, as those of GWT's remote calls are.
func (f finder) delimited(text string) []span {
	root, at := node{kind: listNode}, 0
	for value := range strings.SplitSeq(text, "|") {
		root.children = append(root.children, node{start: at, end: at + len(value)})
		at += len(value) + 1
	}
	return f.judge(text, &root, field{risk: harmless})
}

// nameCells judges the cells of a table by their columns, as in {"columns": ["user", "password"], "rows": [["ada", "x"]]}.
func (j *judge) nameCells(table *node) {
	at := slices.IndexFunc(table.children, func(child node) bool {
		return child.kind == listNode && slices.Contains([]string{"columns", "cols", "fields", "headers"}, child.name)
	})
	if at < 0 {
		return
	}
	columns := table.children[at].children
	for i, rows := range table.children {
		for _, row := range rows.children {
			if i == at || row.kind != listNode || len(row.children) != len(columns) {
				continue
			}
			for column := range columns {
				// Only a leaf, since anything deeper would be judged twice at each level.
				cell, place := &row.children[column], j.columnField(&columns[column])
				if place.risk >= secret && cell.kind != objectNode && cell.kind != listNode {
					j.leaf(cell, place)
				}
			}
		}
	}
}

// columnField reads a column's name, which stands alone or in an object.
func (j *judge) columnField(column *node) field {
	if at := slices.IndexFunc(column.children, func(child node) bool { return child.name == "name" }); at >= 0 {
		column = &column.children[at]
	}
	return j.field(j.word(column))
}
