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
		return max(l.ofMembers(t.Fields), declaredAlignment(t))
	case t.IsExtended():
		return extendedAlignment
	}
	return max(t.Size, 1)
}

func (l layout) ofMembers(fields []ctype.Field) int {
	most := 1
	for _, f := range fields {
		most = max(most, l.alignment(f.Type))
	}
	return most
}

func declaredAlignment(t *ctype.Type) int {
	if t.Record == nil {
		return 1
	}
	return t.Record.Align
}

func (l layout) isPacked(t *ctype.Type) bool {
	misaligned := func(f ctype.Field) bool { return f.Offset%l.alignment(f.Type) != 0 }
	return t.Size%l.alignment(t) != 0 || slices.ContainsFunc(t.Fields, misaligned)
}

// padsItself reports whether every compiler leaves the gap from one offset to another ahead of something so aligned.
// Bytes that hold bit fields are spelled out all the same, since they decide how the record is passed.
func (l layout) padsItself(record *ctype.Type, from, to, align int) bool {
	holdsBits := slices.ContainsFunc(record.BitFields(), func(f ctype.BitField) bool {
		start, end := f.Bytes()
		return start < to && from < end
	})
	return !holdsBits && roundUp(from, align) == to
}

func roundUp(n, to int) int { return (n + to - 1) / to * to }

// Record writes a struct or a union on one line, so that each field lies at its offset whatever the compiler.
// It spells out no gap that the compiler leaves anyway, since bytes of padding can change how the record is passed.
func (p *Printer) Record(t *ctype.Type, model ctype.DataModel) {
	w := recordWriter{Printer: p, layout: layout{model: model, unsure: model.PointerSize < twoWords}, record: t}
	w.packed = w.isPacked(t)
	fields := slices.DeleteFunc(slices.Clone(t.Fields), func(f ctype.Field) bool {
		return f.Name == "" || f.Type.Size == 0 && f.Type.Kind != ctype.Array
	})
	p.typeText(t.String())
	p.raw(" {")
	var at, end int // where another member would go, and where those so far end
	if t.Kind == ctype.Union {
		end = w.alternatives(fields, 0)
	} else {
		end = w.sequence(fields, 0)
		at = end
	}
	overlaysBits := t.Kind == ctype.Union && len(t.BitFields()) > 0
	if w.packed || w.unsure || overlaysBits || !w.padsItself(t, end, t.Size, w.alignment(t)) {
		p.pad(at, t.Size)
	}
	w.closeBody()
	// Bit fields are written as bytes, which do not align the record as their types did.
	if align := declaredAlignment(t); !w.packed && align > w.ofMembers(fields) {
		p.raw(fmt.Sprintf(" __attribute__((aligned(%d)))", align))
	}
	p.raw(";\n")
}

const twoWords = 8

type recordWriter struct {
	*Printer
	layout
	record *ctype.Type
	packed bool
}

func (w recordWriter) closeBody() {
	w.raw(" }")
	if w.packed {
		w.raw(" __attribute__((packed))")
	}
}

func (w recordWriter) end(f ctype.Field) int { return f.Offset + w.size(f.Type) }

// sequence writes fields one after another, from an offset on, and returns where they end.
// Those that overlap came from a union with no name, and become one again.
func (w recordWriter) sequence(fields []ctype.Field, at int) int {
	for len(fields) > 0 {
		first, count, end := fields[0], 1, w.end(fields[0])
		for count < len(fields) && fields[count].Offset < end {
			end = max(end, w.end(fields[count]))
			count++
		}
		align := w.ofMembers(fields[:count])
		dependsOnCompiler := w.unsure && first.Type.Size == twoWords
		if w.packed || dependsOnCompiler || !w.padsItself(w.record, at, first.Offset, align) {
			w.pad(at, first.Offset)
		}
		if count == 1 {
			w.member(first.Type, first.Name)
		} else {
			w.raw(" union {")
			w.alternatives(fields[:count], first.Offset)
			w.closeBody()
			w.raw(";")
		}
		if count > 1 && !w.packed {
			end = roundUp(end, align)
		}
		at, fields = end, fields[count:]
	}
	return at
}

// alternatives writes the members of a union that starts at an offset, and returns where the longest ends.
// Fields that start later follow one that they do not overlap, in a struct with no name.
func (w recordWriter) alternatives(fields []ctype.Field, start int) (end int) {
	var runs [][]ctype.Field
	for _, f := range fields {
		hasRoom := func(run []ctype.Field) bool { return f.Offset > start && w.end(run[len(run)-1]) <= f.Offset }
		if i := slices.IndexFunc(runs, hasRoom); i >= 0 {
			runs[i] = append(runs[i], f)
		} else {
			runs = append(runs, []ctype.Field{f})
		}
		end = max(end, w.end(f))
	}
	for _, run := range runs {
		if len(run) == 1 && run[0].Offset == start {
			w.member(run[0].Type, run[0].Name)
			continue
		}
		w.raw(" struct {")
		w.sequence(run, start)
		w.closeBody()
		w.raw(";")
	}
	return end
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
