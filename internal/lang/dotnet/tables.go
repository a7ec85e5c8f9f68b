package dotnet

import (
	"encoding/binary"
	"fmt"
	"iter"

	"rea/internal/base/binread"
)

// A Table is the number of a metadata table.
type Table uint8

// The tables.
const (
	Module Table = iota
	TypeRef
	TypeDef
	FieldPtr
	Field
	MethodPtr
	MethodDef
	ParamPtr
	Param
	InterfaceImpl
	MemberRef
	Constant
	CustomAttribute
	FieldMarshal
	DeclSecurity
	ClassLayout
	FieldLayout
	StandAloneSig
	EventMap
	EventPtr
	Event
	PropertyMap
	PropertyPtr
	Property
	MethodSemantics
	MethodImpl
	ModuleRef
	TypeSpec
	ImplMap
	FieldRVA
	EncLog
	EncMap
	AssemblyDef
	AssemblyProcessor
	AssemblyOS
	AssemblyRef
	AssemblyRefProcessor
	AssemblyRefOS
	FileRef
	ExportedType
	ManifestResource
	NestedClass
	GenericParam
	MethodSpec
	GenericParamConstraint
	tableCount

	userString Table = 0x70
)

// A column is the Table that it indexes, or one of these.
const (
	u16 Table = 0x80 + iota
	u32
	stringIndex
	guidIndex
	blobIndex
	unused
	typeDefOrRef
	hasConstant
	hasAttribute
	hasMarshal
	hasSecurity
	memberParent
	hasSemantics
	methodDefOrRef
	memberForwarded
	implementation
	attributeType
	resolutionScope
	typeOrMethodDef
)

// coded lists the tables that each kind of coded index chooses from, and the bits of its tag.
var coded = [...]struct {
	bits   uint
	tables []Table
}{
	{2, []Table{TypeDef, TypeRef, TypeSpec}},
	{2, []Table{Field, Param, Property}},
	{5, []Table{
		MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity, Property, Event, StandAloneSig, ModuleRef, TypeSpec,
		AssemblyDef, AssemblyRef, FileRef, ExportedType, ManifestResource, GenericParam, GenericParamConstraint, MethodSpec,
	}},
	{1, []Table{Field, Param}},
	{2, []Table{TypeDef, MethodDef, AssemblyDef}},
	{3, []Table{TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec}},
	{1, []Table{Event, Property}},
	{1, []Table{MethodDef, MemberRef}},
	{1, []Table{Field, MethodDef}},
	{2, []Table{FileRef, AssemblyRef, ExportedType}},
	{3, []Table{unused, unused, MethodDef, MemberRef}},
	{2, []Table{Module, ModuleRef, AssemblyRef, TypeRef}},
	{1, []Table{TypeDef, MethodDef}},
}

var schema = [tableCount]struct {
	name    string
	columns []Table
}{
	{"Module", []Table{u16, stringIndex, guidIndex, guidIndex, guidIndex}},
	{"TypeRef", []Table{resolutionScope, stringIndex, stringIndex}},
	{"TypeDef", []Table{u32, stringIndex, stringIndex, typeDefOrRef, Field, MethodDef}},
	{"FieldPtr", []Table{Field}},
	{"Field", []Table{u16, stringIndex, blobIndex}},
	{"MethodPtr", []Table{MethodDef}},
	{"MethodDef", []Table{u32, u16, u16, stringIndex, blobIndex, Param}},
	{"ParamPtr", []Table{Param}},
	{"Param", []Table{u16, u16, stringIndex}},
	{"InterfaceImpl", []Table{TypeDef, typeDefOrRef}},
	{"MemberRef", []Table{memberParent, stringIndex, blobIndex}},
	{"Constant", []Table{u16, hasConstant, blobIndex}},
	{"CustomAttribute", []Table{hasAttribute, attributeType, blobIndex}},
	{"FieldMarshal", []Table{hasMarshal, blobIndex}},
	{"DeclSecurity", []Table{u16, hasSecurity, blobIndex}},
	{"ClassLayout", []Table{u16, u32, TypeDef}},
	{"FieldLayout", []Table{u32, Field}},
	{"StandAloneSig", []Table{blobIndex}},
	{"EventMap", []Table{TypeDef, Event}},
	{"EventPtr", []Table{Event}},
	{"Event", []Table{u16, stringIndex, typeDefOrRef}},
	{"PropertyMap", []Table{TypeDef, Property}},
	{"PropertyPtr", []Table{Property}},
	{"Property", []Table{u16, stringIndex, blobIndex}},
	{"MethodSemantics", []Table{u16, MethodDef, hasSemantics}},
	{"MethodImpl", []Table{TypeDef, methodDefOrRef, methodDefOrRef}},
	{"ModuleRef", []Table{stringIndex}},
	{"TypeSpec", []Table{blobIndex}},
	{"ImplMap", []Table{u16, memberForwarded, stringIndex, ModuleRef}},
	{"FieldRVA", []Table{u32, Field}},
	{"EncLog", []Table{u32, u32}},
	{"EncMap", []Table{u32}},
	{"Assembly", []Table{u32, u16, u16, u16, u16, u32, blobIndex, stringIndex, stringIndex}},
	{"AssemblyProcessor", []Table{u32}},
	{"AssemblyOS", []Table{u32, u32, u32}},
	{"AssemblyRef", []Table{u16, u16, u16, u16, u32, blobIndex, stringIndex, stringIndex, blobIndex}},
	{"AssemblyRefProcessor", []Table{u32, AssemblyRef}},
	{"AssemblyRefOS", []Table{u32, u32, u32, AssemblyRef}},
	{"File", []Table{u32, stringIndex, blobIndex}},
	{"ExportedType", []Table{u32, u32, stringIndex, stringIndex, implementation}},
	{"ManifestResource", []Table{u32, u32, stringIndex, implementation}},
	{"NestedClass", []Table{TypeDef, TypeDef}},
	{"GenericParam", []Table{u16, u16, typeOrMethodDef, stringIndex}},
	{"MethodSpec", []Table{methodDefOrRef, blobIndex}},
	{"GenericParamConstraint", []Table{GenericParam, typeDefOrRef}},
}

func (t Table) String() string {
	if t < tableCount {
		return schema[t].name
	}
	return fmt.Sprintf("table %#x", uint8(t))
}

// A Token is a table's number and a row's, from 1. In JSON it is 0x and eight hex digits.
type Token uint32

// Token returns that of a row of t.
func (t Table) Token(row int) Token { return Token(t)<<24 | Token(row&0xffffff) }

// Table returns the table that t is in.
func (t Token) Table() Table { return Table(t >> 24) }

// Row returns t's row, or 0 for none.
func (t Token) Row() int { return int(t & 0xffffff) }

func (t Token) String() string {
	text := [10]byte{'0', 'x'}
	for i := 9; i > 1; i, t = i-1, t>>4 {
		text[i] = "0123456789abcdef"[t&15]
	}
	return string(text[:])
}

// MarshalText implements encoding.TextMarshaler.
func (t Token) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Token) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "0x%x", (*uint32)(t))
	return err
}

type table struct {
	rows, offset int
	starts       [10]uint8 // of each column in a row, then the row's size
	size         int
}

func (a *Assembly) readTables(stream heap) {
	r := binread.At(stream.data, 6)
	flags := r.U8()
	r.Skip(1)
	present := r.U64()
	r.Skip(8)
	var declared [64]int
	for i := range declared {
		if present>>i&1 != 0 {
			declared[i] = int(r.U32() & 0xffffff)
		}
	}
	if flags&0x40 != 0 {
		r.Skip(4)
	}
	wide := func(column Table) bool {
		switch {
		case column < tableCount:
			return declared[column] > 0xffff
		case column < stringIndex:
			return column == u32
		case column < unused:
			return flags>>(column-stringIndex)&1 != 0
		}
		kind := coded[column-typeDefOrRef]
		for _, t := range kind.tables {
			if t != unused && declared[t] >= 1<<(16-kind.bits) {
				return true
			}
		}
		return false
	}
	at := int(r.Offset())
	for i := range a.tables {
		t := &a.tables[i]
		for j, column := range schema[i].columns {
			if t.size += 2; wide(column) {
				t.size += 2
			}
			t.starts[j+1] = uint8(t.size)
		}
		t.offset, t.rows = stream.offset+at, min(declared[i], max(0, len(stream.data)-at)/t.size)
		if at += declared[i] * t.size; t.rows < declared[i] {
			a.note("truncated-table", "the table "+schema[i].name, t.offset+t.rows*t.size, "only %d of its %d rows are in the stream", t.rows, declared[i])
		}
	}
}

// Count returns how many rows of a table can be read.
func (a *Assembly) Count(t Table) int {
	if t >= tableCount {
		return 0
	}
	return a.tables[t].rows
}

// RowCounts returns the size of each table that has rows, by name.
func (a *Assembly) RowCounts() map[string]int {
	counts := map[string]int{}
	for t := range tableCount {
		if a.Count(t) > 0 {
			counts[t.String()] = a.Count(t)
		}
	}
	return counts
}

// Rows yields the tokens of a table.
func (a *Assembly) Rows(t Table) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for row := 1; row <= a.Count(t) && yield(t.Token(row)); {
			row++
		}
	}
}

// Has reports whether t names a row.
func (a *Assembly) Has(t Token) bool { return t.Row() > 0 && t.Row() <= a.Count(t.Table()) }

// RowOffset returns where the file holds a row, or 0.
func (a *Assembly) RowOffset(t Token) int {
	if !a.Has(t) {
		return 0
	}
	return a.tables[t.Table()].offset + (t.Row()-1)*a.tables[t.Table()].size
}

// number returns a column of a row. Like the other readers of columns, it gives zero for a missing row.
func (a *Assembly) number(t Token, column int) uint32 {
	if !a.Has(t) {
		return 0
	}
	in := &a.tables[t.Table()]
	cell := a.Data[in.offset+(t.Row()-1)*in.size+int(in.starts[column]):]
	if in.starts[column+1]-in.starts[column] == 2 {
		return uint32(binary.LittleEndian.Uint16(cell))
	}
	return binary.LittleEndian.Uint32(cell)
}

// link returns the row that a column refers to, or 0.
func (a *Assembly) link(t Token, column int) Token {
	n := a.number(t, column)
	if n == 0 {
		return 0
	}
	return decodeIndex(schema[t.Table()].columns[column], n)
}

func decodeIndex(kind Table, n uint32) Token {
	if kind < tableCount {
		return kind.Token(int(n))
	}
	c := coded[kind-typeDefOrRef]
	if tag := int(n & (1<<c.bits - 1)); tag < len(c.tables) && n>>c.bits != 0 {
		return c.tables[tag].Token(int(n >> c.bits))
	}
	return 0
}

// checkIndexes notes, once for each column, an index that lies outside its heap or table.
func (a *Assembly) checkIndexes() {
	for t := range tableCount {
		for column, kind := range schema[t].columns {
			if kind != stringIndex && kind != blobIndex && kind < typeDefOrRef {
				continue
			}
			for row := range a.Rows(t) {
				if !a.inRange(kind, a.number(row, column)) {
					a.note("index-out-of-range", fmt.Sprintf("%s row %d", t, row.Row()), a.RowOffset(row), "column %d leads outside its heap or table, as those of later rows may", column+1)
					break
				}
			}
		}
	}
}

func (a *Assembly) inRange(kind Table, n uint32) bool {
	switch {
	case n == 0:
		return true
	case kind == stringIndex:
		return uint64(n) < uint64(len(a.strings.data))
	case kind == blobIndex:
		return uint64(n) < uint64(len(a.blobs.data))
	}
	t := decodeIndex(kind, n)
	return t == 0 || a.Has(t)
}
