package csyntax

import (
	"fmt"
	"slices"

	"rea/internal/native/types/ctype"
)

// A layout is a platform's sizes, with the strictest alignment that a compiler for its CPU may apply.
type layout struct {
	model ctype.DataModel
	// unsure says that compilers for this word size differ in how they align a member of two words.
	unsure bool
}

// extendedAlignment is the most that a compiler aligns an x87 number to.
const extendedAlignment = 16

func (l layout) size(t *ctype.Type) int {
	if t.Kind == ctype.Array {
		return t.Len * l.size(t.Elem)
	}
	size, _ := l.model.Storage(t)
	return size
}

func (l layout) alignment(t *ctype.Type) int {
	switch {
	case t.Kind == ctype.Array:
		return l.alignment(t.Elem)
	case t.IsRecord():
		most := 1
		for _, f := range t.Fields {
			most = max(most, l.alignment(f.Type))
		}
		return most
	case t.IsExtended():
		return extendedAlignment
	}
	return max(t.Size, 1)
}

func (l layout) isPacked(t *ctype.Type) bool {
	misaligned := func(f ctype.Field) bool { return f.Offset%l.alignment(f.Type) != 0 }
	return t.Size%l.alignment(t) != 0 || slices.ContainsFunc(t.Fields, misaligned)
}

// padsItself reports whether every compiler leaves the gap from one offset to another ahead of something of type next.
// Bytes that hold bit fields are spelled out all the same, since they decide how the record is passed.
func (l layout) padsItself(record *ctype.Type, from, to int, next *ctype.Type) bool {
	holdsBits := slices.ContainsFunc(record.BitFields(), func(f ctype.BitField) bool {
		start, end := f.Bytes()
		return start < to && from < end
	})
	align := l.alignment(next)
	return !holdsBits && (from+align-1)/align*align == to
}

// Record writes a struct or a union on one line, with every gap spelled out so
// that each field lies at its offset whatever the compiler.
func (p *Printer) Record(t *ctype.Type, model ctype.DataModel) {
	const twoWords = 8
	l := layout{model: model, unsure: model.PointerSize < twoWords}
	packed := l.isPacked(t)
	p.typeText(t.String())
	p.raw(" {")
	at, end := 0, 0 // where the next member goes, and where those so far end
	for _, f := range t.Fields {
		hasNoSize := f.Type.Size == 0 && f.Type.Kind != ctype.Array
		if f.Offset < at || f.Name == "" || hasNoSize {
			continue
		}
		dependsOnCompiler := l.unsure && f.Type.Size == twoWords
		if packed || dependsOnCompiler || !l.padsItself(t, at, f.Offset, f.Type) {
			p.pad(at, f.Offset)
		}
		p.member(f.Type, f.Name)
		end = max(end, f.Offset+l.size(f.Type))
		if t.Kind == ctype.Struct {
			at = end
		}
	}
	overlaysBits := t.Kind == ctype.Union && len(t.BitFields()) > 0
	if packed || l.unsure || overlaysBits || !l.padsItself(t, end, t.Size, t) {
		p.pad(at, t.Size)
	}
	p.raw(" }")
	if packed {
		p.raw(" __attribute__((packed))")
	}
	p.raw(";\n")
}

func (p *Printer) pad(from, to int) {
	if to > from {
		p.member(ctype.ArrayOf(ctype.CharType, to-from), fmt.Sprintf("pad_%x", from))
	}
}

func (p *Printer) member(t *ctype.Type, name string) {
	p.raw(" ")
	p.declaration(t, name, FieldToken)
	p.raw(";")
}
