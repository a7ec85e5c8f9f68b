package wasm

import (
	"fmt"
	"strings"
)

// The abstract heap types have codes from firstHeap up.
const firstHeap = 0x69

var heapTypes = [...]string{"exn", "array", "struct", "i31", "eq", "any", "extern", "func", "none", "noextern", "nofunc", "noexn"}

func (r *reader) heapType() string {
	code := r.SLEB()
	if i := code + 0x80 - firstHeap; code < 0 && i >= 0 && i < int64(len(heapTypes)) {
		return heapTypes[i]
	} else if code < 0 {
		r.fail("heap type %d is not known", code)
	}
	return fmt.Sprint(code)
}

func (r *reader) reference(nullable bool) string {
	if nullable {
		return "(ref null " + r.heapType() + ")"
	}
	return "(ref " + r.heapType() + ")"
}

func (r *reader) valueType() string {
	const nullable, nonNull = 0x63, 0x64
	switch code := int(r.U8()); {
	case code == nullable || code == nonNull:
		return r.reference(code == nullable)
	case code >= firstHeap && code < firstHeap+len(heapTypes):
		name := heapTypes[code-firstHeap]
		if rest, ok := strings.CutPrefix(name, "no"); ok {
			name = "null" + strings.TrimPrefix(rest, "ne")
		}
		return name + "ref"
	case code >= 0x7b && code <= 0x7f:
		return [...]string{"v128", "f64", "f32", "i64", "i32"}[code-0x7b]
	case code == 0x77 || code == 0x78:
		return [...]string{"i16", "i8"}[code-0x77]
	default:
		r.fail("value type %#x is not known", code)
		return "?"
	}
}

func (r *reader) valueTypes(keyword string) string {
	var all []string
	if r.each(func() { all = append(all, r.valueType()) }); all == nil {
		return ""
	}
	return "(" + keyword + " " + strings.Join(all, " ") + ")"
}

func (r *reader) fieldType() string {
	typ := r.valueType()
	if r.U8()&1 != 0 {
		return "(mut " + typ + ")"
	}
	return typ
}

func (r *reader) limits() string {
	const bounded, shared, wide = 1, 2, 4
	flags := r.U8()
	text := fmt.Sprint(r.ULEB())
	if flags&wide != 0 {
		text = "i64 " + text
	}
	if flags&bounded != 0 {
		text += fmt.Sprint(" ", r.ULEB())
	}
	if flags&shared != 0 {
		text += " shared"
	}
	return text
}

func (r *reader) signature(index uint64) string {
	if index >= uint64(len(r.types)) {
		r.fail("type %d is not defined", index)
		return ""
	}
	return r.types[index].signature
}

func (r *reader) typeGroup() {
	const recursive = 0x4e
	if r.peek() != recursive {
		r.field("%s", r.subtype())
		return
	}
	r.U8()
	var group []string
	r.each(func() { group = append(group, r.subtype()) })
	r.field("(rec %s)", strings.Join(group, "\n    "))
}

func (r *reader) subtype() string {
	const final, open, array, structure, function = 0x4f, 0x50, 0x5e, 0x5f, 0x60
	var t definedType
	var outer []string
	code := r.U8()
	if code == final || code == open {
		outer = []string{map[byte]string{final: "(sub final", open: "(sub"}[code]}
		r.each(func() { outer = append(outer, fmt.Sprint(r.ULEB())) })
		code = r.U8()
	}
	switch code {
	case function:
		t.signature = strings.TrimSpace(r.valueTypes("param") + " " + r.valueTypes("result"))
		t.text = strings.TrimSpace("(func "+t.signature) + ")"
	case array:
		t.text = "(array " + r.fieldType() + ")"
	case structure:
		parts := []string{"(struct"}
		r.each(func() { parts = append(parts, "(field "+r.fieldType()+")") })
		t.text = strings.Join(parts, " ") + ")"
	default:
		r.fail("type form %#x is not known", code)
	}
	if outer != nil {
		t.text = strings.Join(outer, " ") + " " + t.text + ")"
	}
	r.types = append(r.types, t)
	return fmt.Sprintf("(type (;%d;) %s)", len(r.types)-1, t.text)
}
