package script

import (
	"bytes"
	"encoding/binary"
	"sort"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
	"rea/internal/lang/js/sourcemap"
)

// stride is how many bytes lie between the counts that a Text keeps, so that a column in a line of megabytes is cheap.
const stride = 128

// A Text is a file as UTF-8. Offsets count its bytes; addresses count those of the shipped file, which may be UTF-16.
type Text struct {
	Source string
	wide   bool
	mark   int   // the bytes of a UTF-16 file before its text
	lines  []int // where each starts
	units  []int // UTF-16 code units before each stride
}

// Decode reads UTF-8, or UTF-16 in either byte order.
func Decode(data []byte) *Text {
	const work = "reading a script"
	t := &Text{lines: memory.Grow(work, []int{0}, bytes.Count(data, []byte("\n")))}
	memory.Need(work, len(data))
	if order, mark := utf16Order(data); order == nil {
		t.Source = string(data)
	} else {
		memory.Need(work, 5*len(data)) // as code units, then as runes, then as text
		t.Source = binread.View(data[mark:]).UTF16(order)
		t.wide, t.mark = true, mark
	}
	if strings.HasPrefix(t.Source, "\ufeff") {
		t.lines[0] = len("\ufeff")
	}
	count := 0
	for i := range len(t.Source) {
		if i%stride == 0 {
			t.units = append(t.units, count)
		}
		c := t.Source[i]
		count += unitsOf(c)
		if c == '\n' || c == '\r' && !strings.HasPrefix(t.Source[i+1:], "\n") {
			t.lines = append(memory.Grow(work, t.lines, 1), i+1)
		}
	}
	t.units = append(t.units, count)
	return t
}

func utf16Order(data []byte) (order binary.ByteOrder, mark int) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return binary.LittleEndian, 2
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return binary.BigEndian, 2
	case len(data) >= 4 && data[0] != 0 && data[1]|data[3] == 0:
		return binary.LittleEndian, 0
	case len(data) >= 4 && data[1] != 0 && data[0]|data[2] == 0:
		return binary.BigEndian, 0
	}
	return nil, 0
}

// unitsOf gives the first byte of a character all of its code units.
func unitsOf(c byte) int {
	switch {
	case c >= 0xf0:
		return 2
	case c&0xc0 == 0x80:
		return 0
	}
	return 1
}

func (t *Text) unitsBefore(offset int) int {
	count := t.units[offset/stride]
	for i := offset / stride * stride; i < offset; i++ {
		count += unitsOf(t.Source[i])
	}
	return count
}

// Address returns where the text at an offset is in the shipped file.
func (t *Text) Address(offset int) int {
	if !t.wide || offset == 0 {
		return offset
	}
	return t.mark + 2*t.unitsBefore(min(offset, len(t.Source))) + max(0, offset-len(t.Source))
}

// Offset is the inverse of Place. It gives -1 for a place that the text does not have.
func (t *Text) Offset(p sourcemap.Place) int {
	if p.Line < 0 || int(p.Line) >= len(t.lines) || p.Column < 0 {
		return -1
	}
	start := t.lines[p.Line]
	units := t.unitsBefore(start) + int(p.Column)
	offset := start + sort.Search(len(t.Source)-start, func(i int) bool { return t.unitsBefore(start+i+1) > units })
	if offset == len(t.Source) || t.Place(offset) != p {
		return -1
	}
	return offset
}

// Place returns the line and column of an offset, as source maps and engines count them.
func (t *Text) Place(offset int) sourcemap.Place {
	offset = min(max(offset, t.lines[0]), len(t.Source))
	line := sort.SearchInts(t.lines, offset+1) - 1
	return sourcemap.Place{Line: int32(line), Column: int32(t.unitsBefore(offset) - t.unitsBefore(t.lines[line]))}
}
