package csyntax

import (
	"fmt"

	"rea/internal/native/types/ctype"
)

// storedSize returns the bytes that a member of type t takes, which for a long
// double is more than it uses.
func storedSize(t *ctype.Type, word int) int {
	switch {
	case t.Kind == ctype.Array:
		return t.Len * storedSize(t.Elem, word)
	case t.Kind == ctype.Float && t.Size == 10:
		return 8 + word
	}
	return t.Size
}

func alignment(t *ctype.Type, word int) int {
	switch {
	case t.Kind == ctype.Array:
		return alignment(t.Elem, word)
	case t.IsRecord():
		most := 1
		for _, f := range t.Fields {
			most = max(most, alignment(f.Type, word))
		}
		return most
	case t.Size == 10:
		return 16
	}
	return max(t.Size, 1)
}

// Record writes a struct or a union on one line, with every gap spelled out so
// that each field lies at its offset whatever the compiler.
func (p *Printer) Record(t *ctype.Type, word int) {
	packed := t.Size%alignment(t, word) != 0
	for _, f := range t.Fields {
		packed = packed || f.Offset%alignment(f.Type, word) != 0
	}
	p.typeText(t.String())
	p.raw(" {")
	at := 0
	pad := func(to int) {
		if to > at {
			p.raw(" ")
			p.declaration(ctype.ArrayOf(ctype.CharType, to-at), fmt.Sprintf("pad_%x", at), FieldToken)
			p.raw(";")
		}
	}
	for _, f := range t.Fields {
		if f.Offset < at || f.Name == "" || f.Type.Size == 0 && f.Type.Kind != ctype.Array {
			continue
		}
		if packed || (at+alignment(f.Type, word)-1)/alignment(f.Type, word)*alignment(f.Type, word) != f.Offset || f.Type.Size == 8 && word == 4 {
			pad(f.Offset)
		}
		p.raw(" ")
		p.declaration(f.Type, f.Name, FieldToken)
		if p.raw(";"); t.Kind == ctype.Struct {
			at = f.Offset + storedSize(f.Type, word)
		}
	}
	if align := alignment(t, word); packed || word == 4 || (at+align-1)/align*align != t.Size {
		pad(t.Size)
	}
	if p.raw(" }"); packed {
		p.raw(" __attribute__((packed))")
	}
	p.raw(";\n")
}
