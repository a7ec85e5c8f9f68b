// Package swift reads the types that a Swift program describes for its runtime, which stripping leaves.
package swift

import (
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image"
)

// A Type is a class, struct, enum or protocol, or an extension that declares a type or a conformance.
type Type struct {
	Address  uint64
	Name     string
	Category string // classes, structs, enums, protocols, extensions or other
	Fields   []string
	Conforms []string
	Accessor uint64
	Methods  []Method
	Mangled  []string
}

// A Method is a slot of a class's virtual table.
type Method struct {
	Kind string
	Code uint64
}

// The kinds of context descriptor.
const extension, anonymous, protocol, class, structure, enum = 1, 2, 3, 16, 17, 18

type reader struct {
	*image.Image
	room int
}

func (r *reader) u32(at uint64) uint64 {
	value, _ := r.Uint(at, 4)
	return value
}

func (r *reader) follow(at uint64) uint64 {
	if offset := int32(r.u32(at)); offset != 0 {
		return at + uint64(offset)
	}
	return 0
}

func (r *reader) text(at uint64) string {
	if at = r.follow(at); at == 0 {
		return ""
	}
	text := binread.CString(r.Bytes(at))
	r.room -= len(text) + 16
	return text
}

// context follows a reference that may go through a slot. An import has only its mangled name.
func (r *reader) context(at uint64, indirect bool) (address uint64, imported string) {
	if !indirect {
		return at, ""
	}
	if x := r.RelocationAt(at); x != nil && x.Kind == image.External {
		return 0, r.Imports[x.Import].Name
	}
	address, _ = r.Pointer(at)
	return address, ""
}

func (r *reader) tagged(at uint64) (address uint64, imported string) {
	target := r.follow(at)
	return r.context(target&^3, target&1 != 0)
}

func (r *reader) name(descriptor uint64) string {
	var name string
	for depth := 0; descriptor != 0 && depth < 16; depth++ {
		switch kind := r.u32(descriptor) & 31; kind {
		case anonymous:
		case extension:
			name = "(extension)." + name
		default:
			name = r.text(descriptor+8) + "." + name
		}
		descriptor, _ = r.tagged(descriptor + 4)
	}
	return strings.TrimSuffix(name, ".")
}

func (r *reader) each(section string, visit func(at uint64)) {
	if s := r.Section(section); s != nil {
		for at := s.Start; at+4 <= s.End && r.room > 0 && r.Bytes(at) != nil; at += 4 {
			r.room -= 64
			visit(at)
		}
	}
}

// Types lists an image's types in the order stored. Cut says that it stopped short of implausibly many.
func Types(img *image.Image) (types []*Type, cut bool) {
	r := &reader{img, 1 << 20}
	for _, s := range img.Segments {
		r.room += 16 * len(s.Data)
	}
	byAddress := map[uint64]*Type{}
	add := func(at uint64) {
		if descriptor, _ := r.tagged(at); descriptor != 0 && byAddress[descriptor] == nil {
			byAddress[descriptor] = r.describe(descriptor)
			types = append(types, byAddress[descriptor])
		}
	}
	r.each("__swift5_types", add)
	r.each("__swift5_protos", add)
	r.each("__swift5_proto", func(at uint64) {
		const indirectDescriptor, objcName, objcClass = 1, 2, 3
		conformance := r.follow(at)
		address, adopted := r.tagged(conformance)
		if address != 0 {
			adopted = r.name(address)
		}
		kind := r.u32(conformance+12) >> 3 & 7
		subject, name := r.context(r.follow(conformance+4), kind == indirectDescriptor || kind == objcClass)
		if t := byAddress[subject]; t != nil {
			t.Conforms = append(t.Conforms, Demangle(adopted))
			return
		}
		if kind == objcName {
			name = r.text(conformance + 4)
		} else if kind != objcClass && subject != 0 {
			name = r.name(subject)
		}
		types = append(types, &Type{Address: conformance, Name: Demangle(strings.TrimPrefix(name, "OBJC_CLASS_$_")), Category: "extensions", Conforms: []string{Demangle(adopted)}})
	})
	return types, r.room <= 0
}

func (r *reader) describe(at uint64) *Type {
	flags := r.u32(at)
	t := &Type{Address: at, Name: r.name(at), Category: map[uint64]string{class: "classes", structure: "structs", enum: "enums", protocol: "protocols"}[flags&31]}
	for _, s := range r.SymbolsAt(at) {
		t.Mangled = append(t.Mangled, s.Name)
	}
	if t.Category == "" {
		t.Category = "other"
	}
	if flags&31 < class {
		return t
	}
	t.Accessor = r.follow(at + 12)
	if fields := r.follow(at + 16); fields != 0 {
		for i := uint64(0); i < r.u32(fields+12) && r.room > 0 && r.Bytes(fields+16+12*i) != nil; i++ {
			t.Fields, r.room = append(t.Fields, r.text(fields+24+12*i)), r.room-16
		}
	}
	// The table follows optional parts; those of a generic class vary in size, and are not measured.
	const generic, hasTable, resilientSuper = 1 << 7, 1 << 31, 1 << 29
	if flags&31 == class && flags&hasTable != 0 && flags&generic == 0 {
		table := at + 44 + 4*(flags&resilientSuper/resilientSuper) + [...]uint64{0, 12, 4, 0}[flags>>16&3]
		for i := uint64(0); i < r.u32(table+4) && r.room > 0 && r.Bytes(table+8+8*i) != nil; i++ {
			kind := [...]string{"method", "init", "getter", "setter", "modify", "read", "other"}[min(r.u32(table+8+8*i)&15, 6)]
			t.Methods, r.room = append(t.Methods, Method{kind, r.follow(table + 12 + 8*i)}), r.room-32
		}
	}
	return t
}

// Demangle spells the symbol of a type's or a protocol's descriptor. One that uses more of
// the mangling than plain names and the common standard types is returned as it is.
func Demangle(symbol string) string {
	body, ok := strings.CutPrefix(symbol, "$s")
	if !ok || len(body) < 4 {
		return symbol
	}
	body = body[:len(body)-2]
	standard := map[string]string{
		"SH": "Hashable", "SQ": "Equatable", "SL": "Comparable", "SY": "RawRepresentable", "Se": "Decodable", "SE": "Encodable",
		"ST": "Sequence", "Sl": "Collection", "St": "IteratorProtocol", "SS": "String", "Si": "Int", "Su": "UInt", "Sb": "Bool",
		"Sd": "Double", "Sf": "Float", "Sa": "Array", "SD": "Dictionary", "Sh": "Set", "Sq": "Optional",
	}
	if name := standard[body]; name != "" {
		return "Swift." + name
	}
	var parts []string
	if body[0] == 's' {
		parts, body = []string{"Swift"}, body[1:]
	}
	for body != "" {
		n, digits := 0, 0
		for ; digits < min(len(body), 4) && body[digits] >= '0' && body[digits] <= '9'; digits++ {
			n = 10*n + int(body[digits]-'0')
		}
		if digits == 0 || body[0] == '0' || digits+n > len(body) {
			return symbol
		}
		if parts, body = append(parts, body[digits:digits+n]), body[digits+n:]; strings.IndexAny(body, "CVOP") == 0 {
			body = body[1:]
		}
	}
	return strings.Join(parts, ".")
}
