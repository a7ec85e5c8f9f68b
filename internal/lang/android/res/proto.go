package res

import (
	"bytes"
	"iter"

	"rea/internal/base/binread"
)

// A message is one of aapt2's protocol buffers. Field numbers are those of its Resources.proto.
type message []byte

type field struct {
	number uint64
	value  uint64
	data   message
}

// fields yields the fields up to the first that is damaged, which has the number 0.
func (m message) fields() iter.Seq[field] {
	return func(yield func(field) bool) {
		for r := binread.At(m, 0); r.Len() > 0; {
			key := r.ULEB()
			f := field{number: key >> 3}
			switch key & 7 {
			case 0:
				f.value = r.ULEB()
			case 1:
				f.value = r.U64()
			case 2:
				f.data = r.Bytes(r.ULEB())
			case 5:
				f.value = uint64(r.U32())
			default:
				f.number = 0
			}
			if r.Failed() {
				f.number = 0
			}
			if !yield(f) || f.number == 0 {
				return
			}
		}
	}
}

func (m message) each(number uint64) iter.Seq[message] {
	return func(yield func(message) bool) {
		for f := range m.fields() {
			if f.number == number && !yield(f.data) {
				return
			}
		}
	}
}

func (m message) field(number uint64) field {
	for f := range m.fields() {
		if f.number == number {
			return f
		}
	}
	return field{}
}

func (m message) child(number uint64) message { return m.field(number).data }
func (m message) text(number uint64) string   { return string(m.child(number)) }
func (m message) number(number uint64) uint32 { return uint32(m.field(number).value) }

func readProtoNode(node message, depth int) *Element {
	m := node.child(1)
	if m == nil || depth > maxDepth {
		return nil
	}
	e := &Element{Name: m.text(3)}
	for namespace := range m.each(1) {
		e.Prefixes = append(e.Prefixes, [2]string{namespace.text(1), namespace.text(2)})
	}
	for a := range m.each(4) {
		value := Value{Kind: String, Text: a.text(3)}
		if item := a.child(6); item != nil {
			value = readProtoItem(item)
		}
		e.Attributes = append(e.Attributes, Attribute{a.text(1), a.text(2), a.number(5), value})
	}
	var text []byte
	for child := range m.each(5) {
		if inner := readProtoNode(child, depth+1); inner != nil {
			e.Children = append(e.Children, inner)
		}
		text = append(text, child.child(2)...)
	}
	if len(bytes.TrimSpace(text)) > 0 {
		e.Text = string(text)
	}
	return e
}

// protoKinds has the kind of value for each field of a Primitive.
var protoKinds = map[uint64]byte{3: float, 6: decimal, 7: hex, 8: Boolean, 9: argb8, 10: argb8 + 1, 11: argb8 + 2, 12: rgb4, 13: dimension, 14: fraction}

func readProtoItem(item message) Value {
	for f := range item.fields() {
		switch f.number {
		case 1:
			return Value{Kind: Reference + byte(f.data.number(1)&1), Data: f.data.number(2)}
		case 2, 3, 4, 5:
			return Value{Kind: String, Text: f.data.text(1)}
		case 6:
			return Value{Kind: Boolean}
		case 7:
			for primitive := range f.data.fields() {
				if primitive.number == 2 {
					return Value{Kind: Null, Data: 1}
				}
				return Value{Kind: protoKinds[primitive.number], Data: uint32(primitive.value)}
			}
		}
	}
	return Value{}
}

func (t *Table) addProto(name string, table []byte) {
	for f := range message(table).fields() {
		if f.number == 0 {
			t.note("%s is damaged, or is not a table of resources.", name)
		}
	}
	for p := range message(table).each(2) {
		packageID, packageName := p.child(1).number(1), p.text(2)
		for kind := range p.each(3) {
			typeID, typeName := kind.child(1).number(1), kind.text(2)
			for entry := range kind.each(3) {
				r := Resource{ID: packageID<<24 | typeID<<16 | entry.child(1).number(1), Package: packageName, Type: typeName, Name: entry.text(2)}
				for variant := range entry.each(6) {
					v := readProtoValue(variant.child(2))
					v.Config = readProtoConfig(variant.child(1)).String()
					t.add(r, v)
				}
			}
		}
	}
}

func readProtoValue(value message) Variant {
	compound := value.child(5)
	if compound == nil {
		return Variant{Value: readProtoItem(value.child(4))}
	}
	v := Variant{Bag: true, Parent: compound.child(2).child(1).number(2)}
	if attr := compound.child(1); attr != nil {
		v.Items = append(v.Items, Item{formatKey, Value{Kind: decimal, Data: attr.number(1)}})
		for symbol := range attr.each(4) {
			v.Items = append(v.Items, Item{symbol.child(3).number(2), Value{Kind: decimal, Data: symbol.number(4)}})
		}
	}
	for entry := range compound.child(2).each(3) {
		v.Items = append(v.Items, Item{entry.child(3).number(2), readProtoItem(entry.child(4))})
	}
	for element := range compound.child(4).each(1) {
		v.Items = append(v.Items, Item{Value: readProtoItem(element.child(3))})
	}
	for plural := range compound.child(5).each(1) {
		v.Items = append(v.Items, Item{quantityKey + (plural.number(3)+1)%6, readProtoItem(plural.child(4))})
	}
	return v
}

func readProtoConfig(m message) config {
	n := func(number uint64) int { return int(m.number(number)) }
	// Where the binary table counts no, then yes, these count yes, then no.
	flipped := func(number uint64) int { return (3 - n(number)) % 3 }
	return config{
		mcc: n(1), mnc: n(2), locale: m.text(3), direction: n(4), widthPixels: n(5), heightPixels: n(6), width: n(7), height: n(8), smallestWidth: n(9),
		size: n(10), long: flipped(11), round: flipped(12), gamut: flipped(13), hdr: flipped(14), orientation: n(15), mode: n(16), night: flipped(17),
		density: n(18), touch: n(19), keys: n(20), keyboard: n(21), navHidden: n(22), navigation: n(23), sdk: n(24),
	}
}
