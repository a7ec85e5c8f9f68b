package tool

import (
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"rea/internal/base/fault"
)

// markSpacing is how many bytes of a text are counted through, at most, to find an offset.
const markSpacing = 4096

// A text is a string that views address by UTF-16 code units.
type text struct {
	value string
	units int
	marks []mark // in order, the first at the start
}

// A mark is the start of a character, counted both ways.
type mark struct{ bytes, units int }

func newText(value string) text {
	t := text{value: value, marks: []mark{{}}}
	for at, r := range value {
		if at >= len(t.marks)*markSpacing {
			t.marks = append(t.marks, mark{at, t.units})
		}
		t.units += utf16.RuneLen(r)
	}
	return t
}

// seek returns the byte at which the unit at offset starts, or the end. It is not ok inside a surrogate pair.
func (t *text) seek(offset int) (at int, ok bool) {
	m := t.marks[sort.Search(len(t.marks), func(i int) bool { return t.marks[i].units > offset })-1]
	for m.bytes < len(t.value) && m.units < offset {
		r, size := utf8.DecodeRuneInString(t.value[m.bytes:])
		m = mark{m.bytes + size, m.units + utf16.RuneLen(r)}
	}
	return m.bytes, m.units <= offset
}

func insidePair(offset int) error {
	return fault.Argument("view", "offset %d is inside a surrogate pair", offset)
}

// TextUnits returns the length of text as views count it.
func TextUnits(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}
