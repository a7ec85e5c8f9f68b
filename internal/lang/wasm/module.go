// Package wasm reads WebAssembly modules and prints them in the text format.
package wasm

import (
	"errors"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
)

// A Module is a decoded module.
type Module struct {
	Sections []Section
	Imports  []Import
	Exports  []Export
	// Producers are the languages and tools that the module says it was made with.
	Producers []string
	// Problems name what could not be decoded. Without any, the module is well formed, though not type-checked.
	Problems []string

	types   []definedType
	spaces  [len(kinds)][]string // the type of each function, table, memory, global and tag
	typeOf  []uint64             // of each function
	names   map[uint64]string    // of functions, as identifiers
	fields  []string             // the text of the definitions, but for functions
	bodies  [][]byte
	imports int // of functions
	room    int
}

// A Section is a part of the file.
type Section struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
}

// An Import is something that the host must provide.
type Import struct {
	Module string `json:"module"`
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Type   string `json:"type"`
}

// An Export is something that the module offers.
type Export struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Index uint64 `json:"index"`
	Type  string `json:"type"`
}

type definedType struct{ text, signature string }

var kinds = [...]string{"func", "table", "memory", "global", "tag"}

const function, table, linearMemory, global, tag = 0, 1, 2, 3, 4

// A reader decodes one section or body. After an error it gives zeros, so loops end.
type reader struct {
	binread.Reader
	*Module
	err error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
	r.Skip(uint64(r.Len()))
}

func (r *reader) ok() bool {
	if r.Failed() {
		r.fail("it ends too soon")
	} else if r.room < 0 {
		r.fail("its text is out of proportion to the file")
	}
	return r.err == nil
}

func (r *reader) peek() byte {
	ahead := r.Reader
	return ahead.U8()
}

func (r *reader) each(visit func()) {
	for n := r.ULEB(); n > 0 && r.ok(); n-- {
		memory.Check()
		visit()
	}
}

func (r *reader) name() string { return string(r.Bytes(r.ULEB())) }

// Parse decodes a module. A damaged section is named in Problems, and the others are still read.
func Parse(data binread.View) (*Module, error) {
	switch {
	case !data.Is(0, "\x00asm") || len(data) < 8:
		return nil, errors.New("it is not a WebAssembly module")
	case data.LE16(6) != 0:
		return nil, errors.New("it is a component, and only core modules are read")
	case data.LE32(4) != 1:
		return nil, fmt.Errorf("version %d is not known", data.LE32(4))
	}
	m := &Module{names: map[uint64]string{}, room: 200*len(data) + 1<<20}
	names := strings.Fields("custom type import function table memory global export start element code data datacount tag")
	for r := binread.At(data, 8); r.Len() > 0; {
		id, size := int(r.U8()), r.ULEB()
		s := Section{ID: id, Offset: int(r.Offset()), Size: int(size)}
		body := binread.At(r.Bytes(size), 0)
		if r.Failed() || id >= len(names) {
			m.Problems = append(m.Problems, fmt.Sprintf("The section at offset %#x is cut short or of no known kind, so the rest was not read.", s.Offset))
			break
		}
		if s.Name = names[id]; id == 0 {
			s.Name = string(body.Bytes(body.ULEB()))
			m.custom(s.Name, &reader{Reader: body, Module: m})
		}
		m.Sections = append(m.Sections, s)
	}
	// Function names come last in the file, and are needed first.
	for _, s := range m.Sections {
		r := &reader{Reader: binread.At(data.Slice(s.Offset, s.Size), 0), Module: m}
		if s.ID == 0 {
			continue
		}
		if r.section(s.Name); r.ok() && r.Len() > 0 {
			r.fail("it has %d bytes too many", r.Len())
		}
		if r.err != nil {
			m.Problems = append(m.Problems, fmt.Sprintf("The %s section is damaged: %v.", s.Name, r.err))
		}
	}
	if declared := len(m.typeOf) - m.imports; declared != len(m.bodies) {
		m.Problems = append(m.Problems, fmt.Sprintf("%d functions are declared, and %d have code.", declared, len(m.bodies)))
	}
	return m, nil
}

func (m *Module) custom(name string, r *reader) {
	const functionNames = 1
	if name == "producers" {
		r.each(func() {
			field := r.name()
			r.each(func() {
				m.Producers = append(m.Producers, strings.TrimSpace(fmt.Sprintf("%.40s: %s %s", field, r.name(), r.name())))
			})
		})
	}
	for name == "name" && r.Len() > 0 {
		if id, part := r.U8(), (&reader{Reader: binread.At(r.Bytes(r.ULEB()), 0), Module: m}); id == functionNames {
			part.each(func() { m.nameFunction(part.ULEB(), part.name()) })
		}
	}
}

// nameFunction makes an identifier of a name. The index keeps it unique.
func (m *Module) nameFunction(index uint64, name string) {
	m.names[index] = fmt.Sprintf("$%.200s#%d", strings.Map(func(c rune) rune {
		if c <= ' ' || c > '~' || strings.ContainsRune(`"(),;[]{}`, c) {
			return '_'
		}
		return c
	}, name), index)
}

func (m *Module) functionName(index uint64) string {
	if name := m.names[index]; name != "" {
		return name
	}
	return fmt.Sprint(index)
}

func (r *reader) field(format string, args ...any) {
	r.fields = append(r.fields, fmt.Sprintf(format, args...))
	r.room -= len(r.fields[len(r.fields)-1])
}

func (r *reader) section(name string) {
	defined := func(kind byte) {
		r.each(func() {
			initialised := kind == table && r.peek() == 0x40 && r.U16() > 0
			text, _ := r.declare(kind)
			if kind == global || initialised {
				text += " " + r.constant()
			}
			if kind != function {
				r.field("(%s)", text)
			}
		})
	}
	switch name {
	case "type":
		r.each(r.typeGroup)
	case "import":
		r.each(r.importOne)
	case "function":
		defined(function)
	case "table":
		defined(table)
	case "memory":
		defined(linearMemory)
	case "global":
		defined(global)
	case "tag":
		defined(tag)
	case "export":
		r.each(r.exportOne)
	case "start":
		r.field("(start %s)", r.functionName(r.ULEB()))
	case "element":
		r.each(r.element)
	case "code":
		r.each(func() { r.bodies = append(r.bodies, r.Bytes(r.ULEB())) })
	case "data":
		r.each(func() {
			flags := r.ULEB()
			r.field("(data%s %s)", r.placement(flags, "memory"), quote(r.name()))
		})
	case "datacount":
		r.ULEB()
	}
}

// declare reads the type of the next function, table, memory, global or tag.
func (r *reader) declare(kind byte) (text, typ string) {
	switch kind {
	case function, tag:
		if kind == tag {
			r.U8()
		}
		index := r.ULEB()
		if typ, text = r.signature(index), fmt.Sprintf("(type %d) ", index); kind == function {
			r.typeOf = append(r.typeOf, index)
		}
	case table:
		element := r.valueType()
		typ = r.limits() + " " + element
	case linearMemory:
		typ = r.limits()
	case global:
		typ = r.fieldType()
	default:
		r.fail("kind %d is not known", kind)
		return "", ""
	}
	index := uint64(len(r.spaces[kind]))
	label := fmt.Sprintf("(;%d;)", index)
	if kind == function && r.names[index] != "" {
		label = r.names[index]
	}
	r.spaces[kind], r.room = append(r.spaces[kind], typ), r.room-len(typ)
	return strings.TrimSpace(kinds[kind] + " " + label + " " + text + typ), typ
}

func (r *reader) importOne() {
	module, name, kind := r.name(), r.name(), r.U8()
	if text, typ := r.declare(kind); r.ok() {
		r.Imports, r.imports = append(r.Imports, Import{module, name, kinds[kind], typ}), len(r.typeOf)
		r.field("(import %s %s (%s))", quote(module), quote(name), text)
	}
}

func (r *reader) exportOne() {
	name, kind, index := r.name(), int(r.U8()), r.ULEB()
	if kind >= len(kinds) || index >= uint64(len(r.spaces[kind])) {
		r.fail("%q exports nothing", name)
		return
	}
	r.Exports, r.room = append(r.Exports, Export{name, kinds[kind], index, r.spaces[kind][index]}), r.room-len(r.spaces[kind][index])
	if kind == function && r.names[index] == "" && index >= uint64(r.imports) {
		r.nameFunction(index, name)
	}
	r.field("(export %s (%s %d))", quote(name), kinds[kind], index)
}

// placement reads where an active segment goes.
func (r *reader) placement(flags uint64, kind string) (text string) {
	const passive, indexed = 1, 2
	if flags&passive != 0 {
		return ""
	}
	if flags&indexed != 0 {
		text = fmt.Sprintf(" (%s %d)", kind, r.ULEB())
	}
	return text + " (offset " + r.constant() + ")"
}

func (r *reader) element() {
	const declared, expressions = 3, 4
	flags := r.ULEB()
	parts := []string{"(elem" + r.placement(flags, "table"), "func"}
	if flags&declared == declared {
		parts[0] += " declare"
	}
	switch {
	case flags == expressions:
		parts[1] = "funcref"
	case flags > expressions:
		parts[1] = r.valueType()
	case flags > 0:
		r.U8()
	}
	r.each(func() {
		if flags&expressions != 0 {
			parts = append(parts, "(item "+r.constant()+")")
		} else {
			parts = append(parts, r.functionName(r.ULEB()))
		}
	})
	r.field("%s)", strings.Join(parts, " "))
}

func quote(text string) string {
	const digits = "0123456789abcdef"
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			out = append(out, '\\', digits[b>>4], digits[b&15])
		} else {
			out = append(out, b)
		}
	}
	return string(append(out, '"'))
}
