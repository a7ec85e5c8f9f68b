// Package term writes text for people. Every string is escaped on the way out, so
// that text from a target cannot act on the terminal.
package term

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"rea/internal/base/memory"
)

// A Style is an ANSI rendition.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
	Marked  Style = "1;33"
)

// A Printer collects a command's output.
type Printer struct {
	Colour bool
	// Command spells a tool call as a command line; path is the target it is about.
	Command func(path, tool string, arguments []byte) string
	out     []byte
}

// Bytes returns what has been printed.
func (p *Printer) Bytes() []byte { return p.out }

// Span prints text within the current line.
func (p *Printer) Span(style Style, text string) { p.styled(style, Escape(text)) }

// Line prints text and ends the line.
func (p *Printer) Line(style Style, format string, args ...any) {
	p.Span(style, fmt.Sprintf(format, args...))
	p.End()
}

// End ends the current line.
func (p *Printer) End() { p.write("\n") }

// Field prints a labelled line.
func (p *Printer) Field(label, text string) {
	p.Span(Dim, fmt.Sprintf("%-12s ", label))
	p.Line(Plain, "%s", text)
}

// Text prints whole lines.
func (p *Printer) Text(text string) {
	p.write(EscapeLines(strings.TrimSuffix(text, "\n")))
	p.End()
}

// widestColumn keeps one long cell from pushing a whole table to the right.
const widestColumn = 48

// Table prints rows in aligned columns, with the first column dimmed.
func (p *Printer) Table(indent string, rows [][]string) {
	var widths []int
	width := func(cell string) int { return utf8.RuneCountInString(Escape(cell)) }
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(width(cell), widestColumn))
		}
	}
	for _, row := range rows {
		for len(row) > 1 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		p.write(indent)
		style := Dim
		for i, cell := range row {
			p.Span(style, cell)
			if i < len(row)-1 {
				p.write(strings.Repeat(" ", 2+max(widths[i]-width(cell), 0)))
			}
			style = Plain
		}
		p.End()
	}
}

func (p *Printer) styled(style Style, escaped string) {
	if p.Colour && style != Plain && escaped != "" {
		escaped = "\x1b[" + string(style) + "m" + escaped + "\x1b[0m"
	}
	p.write(escaped)
}

func (p *Printer) write(text string) {
	p.out = append(memory.Grow("the result as text", p.out, len(text)), text...)
}
