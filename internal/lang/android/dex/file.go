// Package dex reads Dalvik executables: their classes, their code as smali, and Java-like pseudocode.
// What is damaged is noted with its offset, and the rest is still read.
package dex

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"rea/internal/base/binread"
)

// A File is one DEX file. It does not change, and is safe for concurrent use.
type File struct {
	Name     string
	Data     binread.View
	Classes  []*Class
	Problems []string

	strings, fields, methods, callSites, handles list

	types  []Type
	protos []Ref
}

// A list is a table of rows of one size.
type list struct{ count, offset, size int }

// at returns where a row is, or an offset that every read finds empty.
func (l list) at(index int) int {
	if index < 0 || index >= l.count {
		return -1 << 20
	}
	return l.offset + index*l.size
}

// Is reports whether data starts as a DEX file does.
func Is(data binread.View) bool { return data.Is(0, "dex\n0") && data.Is(7, "\x00") }

// Read reads the classes of a file, and leaves their code until it is asked for.
func Read(name string, data binread.View) (*File, error) {
	switch {
	case !Is(data):
		return nil, errors.New("it is not a DEX file")
	case len(data) < 0x70:
		return nil, errors.New("its header is cut short")
	case data.LE32(40) != 0x12345678:
		return nil, errors.New("it is not little-endian")
	}
	f := &File{Name: name, Data: data}
	f.strings, f.fields, f.methods = f.list("strings", 56, 4), f.list("fields", 80, 8), f.list("methods", 88, 8)
	f.readTypes(f.list("types", 64, 4), f.list("prototypes", 72, 12))
	for at, i := data.LE32(52), 0; i < min(data.LE32(at), 64); i++ {
		switch item := at + 4 + 12*i; data.LE16(item) {
		case 7:
			f.callSites = f.list("call sites", item+4, 4)
		case 8:
			f.handles = f.list("method handles", item+4, 8)
		}
	}
	if data.Is(4, "041") && data.LE32(32) < len(data) {
		f.note(data.LE32(32), "more DEX files follow in the same container, and are not read")
	}
	f.readClasses(f.list("classes", 96, 32))
	return f, nil
}

func (f *File) list(what string, at, size int) list {
	l := list{f.Data.LE32(at), f.Data.LE32(at + 4), size}
	if held := len(f.Data.From(l.offset)) / size; held < l.count {
		f.note(at, "%d %s are declared, and the file holds %d", l.count, what, held)
		l.count = held
	}
	return l
}

const maxProblems = 50

func (f *File) note(offset int, format string, args ...any) {
	if len(f.Problems) < maxProblems {
		f.Problems = append(f.Problems, fmt.Sprintf("In %s at offset %#x, %s.", f.Name, offset, fmt.Sprintf(format, args...)))
	}
}

const (
	maxString = 1 << 18 // the most that a Java constant takes, as UTF-8
	maxName   = 1024
)

// text decodes a string of up to limit bytes, and says where it is and how long.
func (f *File) text(index, limit int) (text string, offset, size int) {
	if index < 0 || index >= f.strings.count {
		return "", 0, 0
	}
	r := binread.At(f.Data, uint64(f.Data.LE32(f.strings.at(index))))
	r.ULEB()
	offset = int(r.Offset())
	data, plain := f.Data.From(offset).Upto(limit), true
	for size < len(data) && data[size] != 0 {
		plain, size = plain && data[size] < 0x80, size+1
	}
	if plain {
		return string(data[:size]), offset, size
	}
	// Modified UTF-8 encodes each UTF-16 unit on its own.
	var units []uint16
	for i := 0; i < size; i++ {
		switch unit := data.U8(i); {
		case unit >= 0xe0:
			units, i = append(units, uint16(unit&0xf<<12|data.U8(i+1)&0x3f<<6|data.U8(i+2)&0x3f)), i+2
		case unit >= 0xc0:
			units, i = append(units, uint16(unit&0x1f<<6|data.U8(i+1)&0x3f)), i+1
		default:
			units = append(units, uint16(unit))
		}
	}
	return string(utf16.Decode(units)), offset, size
}

// Literal returns a string of the file's table, where it is stored, and its size there.
func (f *File) Literal(index int) (text string, offset, size int) { return f.text(index, maxString) }

func (f *File) name(index int) string {
	text, _, _ := f.text(index, maxName)
	// A line break in a name would pass for a line of a listing.
	return strings.ReplaceAll(text, "\n", `\n`)
}

// A Type is a descriptor, such as I or Ljava/lang/String;.
type Type string

// readTypes reads as many types and prototypes as a 16-bit index can name.
func (f *File) readTypes(types, protos list) {
	for i := range min(types.count, 1<<16) {
		f.types = append(f.types, Type(f.name(f.Data.LE32(types.at(i)))))
	}
	for i := range min(protos.count, 1<<16) {
		f.protos = append(f.protos, Ref{Result: f.Type(f.Data.LE32(protos.at(i) + 4)), Params: f.typeList(f.Data.LE32(protos.at(i) + 8))})
	}
}

// Type returns a row of the table of types.
func (f *File) Type(index int) Type {
	if index < 0 || index >= len(f.types) {
		return Type(fmt.Sprintf("L<type %d>;", index))
	}
	return f.types[index]
}

// Java returns the type's name as the runtime spells it: java.util.Map$Entry[].
func (t Type) Java() string {
	element := strings.TrimLeft(string(t), "[")
	name := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(element, "L"), ";"), "/", ".")
	if at := strings.Index("VZBSCIJFD", element); len(element) == 1 && at >= 0 {
		name = [...]string{"void", "boolean", "byte", "short", "char", "int", "long", "float", "double"}[at]
	}
	return name + strings.Repeat("[]", len(t)-len(element))
}

// Source returns the type's name as source code spells it: java.util.Map.Entry[]. A class without a name keeps its $.
func (t Type) Source() string {
	name := []byte(t.Java())
	for i := 1; i < len(name)-1; i++ {
		if name[i] == '$' && name[i-1] != '$' && name[i-1] != '.' && name[i+1] >= 'A' && name[i+1] <= 'Z' {
			name[i] = '.'
		}
	}
	return string(name)
}

// Simple is Source without the package, unless an obfuscator has left too little of the name to go by.
func (t Type) Simple() string {
	name := t.Java()
	start := strings.LastIndexByte(name, '.') + 1
	if end := strings.IndexAny(name[start:]+"$", "$["); end <= 2 && start > 0 && (end == 0 || name[start] < 'A' || name[start] > 'Z') {
		return t.Source()
	}
	return t.Source()[start:]
}

func (t Type) wide() bool { return t == "J" || t == "D" }

// maxParameters is what one invoke can pass.
const maxParameters = 255

// typeList reads the list at an offset, which is 0 for an empty one.
func (f *File) typeList(offset int) (types []Type) {
	for i := 0; offset != 0 && i < min(f.Data.LE32(offset), maxParameters); i++ {
		types = append(types, f.Type(f.Data.LE16(offset+4+2*i)))
	}
	return types
}

// A Ref names a field or a method.
type Ref struct {
	Class  Type
	Name   string
	Result Type // or a field's type
	Params []Type
	Field  bool
	Offset int // of its row
}

// FieldRef returns a row of the table of fields.
func (f *File) FieldRef(index int) Ref {
	at := f.fields.at(index)
	if at < 0 {
		return Ref{Class: f.Type(-1), Name: fmt.Sprintf("<field %d>", index), Result: f.Type(-1), Field: true}
	}
	return Ref{Class: f.Type(f.Data.LE16(at)), Result: f.Type(f.Data.LE16(at + 2)), Name: f.name(f.Data.LE32(at + 4)), Field: true, Offset: at}
}

func (f *File) proto(index int) Ref {
	if index < 0 || index >= len(f.protos) {
		return Ref{Result: "V"}
	}
	return f.protos[index]
}

// MethodRef returns a row of the table of methods.
func (f *File) MethodRef(index int) Ref {
	at := f.methods.at(index)
	if at < 0 {
		return Ref{Class: f.Type(-1), Name: fmt.Sprintf("<method %d>", index), Result: "V"}
	}
	r := f.proto(f.Data.LE16(at + 2))
	r.Class, r.Name, r.Offset = f.Type(f.Data.LE16(at)), f.name(f.Data.LE32(at+4)), at
	return r
}

// Descriptor returns a method's type as JNI spells it, or a colon and a field's.
func (r Ref) Descriptor() string {
	if r.Field {
		return ":" + string(r.Result)
	}
	var b strings.Builder
	b.WriteByte('(')
	for _, p := range r.Params {
		b.WriteString(string(p))
	}
	return b.String() + ")" + string(r.Result)
}

// String spells r as smali does.
func (r Ref) String() string { return string(r.Class) + "->" + r.Name + r.Descriptor() }

// ParamList returns the simple names of the parameters' types, in parentheses.
func (r Ref) ParamList() string {
	names := make([]string, len(r.Params))
	for i, p := range r.Params {
		names[i] = p.Simple()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Mentions reports whether a type is in the file's table.
func (f *File) Mentions(t Type) bool { return slices.Contains(f.types, t) }
