package header

import (
	"debug/elf"
	"iter"

	"rea/internal/base/binread"
)

// The tables in this file are given as bytes, since a loader finds them by address and a lister by section.

// An ELFDynamic is the values of the dynamic section, by tag, in order.
type ELFDynamic map[elf.DynTag][]uint64

// Dynamic reads the dynamic section.
func (f *ELF) Dynamic(table []byte) ELFDynamic {
	const mostTags = 1 << 16
	tags := ELFDynamic{}
	r := f.Order.At(table, 0)
	for range mostTags {
		tag, value := elf.DynTag(r.Uint(f.Word)), r.Uint(f.Word)
		if tag == elf.DT_NULL {
			break
		}
		tags[tag] = append(tags[tag], value)
	}
	return tags
}

// Has reports whether the tag is there.
func (d ELFDynamic) Has(tag elf.DynTag) bool { return d[tag] != nil }

// Get returns the tag's last value, which is the one that a loader goes by, or 0.
func (d ELFDynamic) Get(tag elf.DynTag) uint64 {
	if values := d[tag]; values != nil {
		return values[len(values)-1]
	}
	return 0
}

// Names returns the values of the tags as names.
func (d ELFDynamic) Names(names StringTable, tags ...elf.DynTag) (all []string) {
	for _, tag := range tags {
		for _, offset := range d[tag] {
			all = append(all, names.At(offset))
		}
	}
	return all
}

// Linkage finds the dynamic section and its names by the segments, which stripped firmware keeps when it drops its sections.
func (f *ELF) Linkage(programs []ELFProgram) (ELFDynamic, StringTable) {
	var table []byte
	for _, p := range programs {
		if p.Type == elf.PT_DYNAMIC {
			table = f.Stored(p)
		}
	}
	tags := f.Dynamic(table)
	if !tags.Has(elf.DT_STRTAB) {
		return tags, ""
	}
	names := f.BytesAt(programs, tags.Get(elf.DT_STRTAB))
	if tags.Has(elf.DT_STRSZ) {
		names = binread.Clamp(names, 0, tags.Get(elf.DT_STRSZ))
	}
	return tags, StringTable(names)
}

// An ELFSymbol is a row of a symbol table.
type ELFSymbol struct {
	Name        string
	Value, Size uint64
	Type        elf.SymType
	Binding     elf.SymBind
	Section     elf.SectionIndex
}

// SymbolSize returns the size of a row of a symbol table.
func (f *ELF) SymbolSize() int { return 8 + 2*f.Word }

// Symbols yields every row of a symbol table, the empty first one too.
func (f *ELF) Symbols(table []byte, names StringTable) iter.Seq[ELFSymbol] {
	return func(yield func(ELFSymbol) bool) {
		for r := f.Order.At(table, 0); r.Len() >= f.SymbolSize(); {
			s := ELFSymbol{Name: names.At(uint64(r.U32()))}
			if f.Word == 4 {
				s.Value, s.Size = r.Uint(4), r.Uint(4)
			}
			info := r.U8()
			s.Type, s.Binding = elf.ST_TYPE(info), elf.ST_BIND(info)
			r.Skip(1) // the visibility
			s.Section = elf.SectionIndex(r.U16())
			if f.Word == 8 {
				s.Value, s.Size = r.U64(), r.U64()
			}
			if !yield(s) {
				return
			}
		}
	}
}

// An ELFVersion is the version of a dynamic symbol, with the library that an import is to come from.
type ELFVersion struct{ Name, Library string }

// ELFVersions are those of a file's dynamic symbols.
type ELFVersions struct {
	order    binread.Order
	bySymbol []byte
	byIndex  map[uint16]ELFVersion
}

// Of returns the version of the symbol in that row, which is empty when it has none.
func (v ELFVersions) Of(row int) ELFVersion {
	const hidden, firstNamed = 0x8000, 2 // 0 and 1 stand for local and global
	r := v.order.At(v.bySymbol, 2*uint64(row))
	if index := r.U16() &^ hidden; index >= firstNamed {
		return v.byIndex[index]
	}
	return ELFVersion{}
}

// Versions reads the table of each symbol's version, and the lists of those that the file needs and defines.
func (f *ELF) Versions(bySymbol, needed, defined []byte, names StringTable) ELFVersions {
	v := ELFVersions{f.Order, bySymbol, map[uint16]ELFVersion{}}
	const definitionNextAt, needNextAt = 16, 12
	for definition := range f.chain(defined, definitionNextAt) {
		r := f.Order.At(definition, 4)
		index := r.U16()
		r.Skip(6) // the number of names, and a hash
		name := f.Order.At(definition, uint64(r.U32()))
		v.byIndex[index] = ELFVersion{Name: names.At(uint64(name.U32()))}
	}
	// Many libraries may share one long list, but there are only so many indices.
	left := 1 << 16
	for library := range f.chain(needed, needNextAt) {
		r := f.Order.At(library, 2)
		count, file := int(r.U16()), names.At(uint64(r.U32()))
		for version := range f.chain(from(library, uint64(r.U32())), needNextAt) {
			if count == 0 || left == 0 {
				break
			}
			count--
			left--
			r := f.Order.At(version, 6)
			index := r.U16()
			v.byIndex[index] = ELFVersion{names.At(uint64(r.U32())), file}
		}
		if left == 0 {
			break
		}
	}
	return v
}

// chain yields the bytes from each record of a list on. A record holds the distance to the next at an offset.
func (f *ELF) chain(data []byte, nextAt uint64) iter.Seq[[]byte] {
	const mostRecords = 1 << 16
	return func(yield func([]byte) bool) {
		for range mostRecords {
			r := f.Order.At(data, nextAt)
			next := uint64(r.U32())
			if r.Failed() || !yield(data) || next == 0 {
				return
			}
			data = from(data, next)
		}
	}
}

// An ELFRelocation is a row of a table of relocations.
type ELFRelocation struct {
	Address      uint64
	Type, Symbol uint32
	Addend       uint64
	// Explicit says that Addend is given. Otherwise the word at Address holds it.
	Explicit bool
}

// Relocation takes apart the field that holds a relocation's type and symbol.
func (f *ELF) Relocation(address, info, addend uint64, explicit bool) ELFRelocation {
	r := ELFRelocation{
		Address: address, Type: elf.R_TYPE64(info), Symbol: elf.R_SYM64(info), Addend: addend, Explicit: explicit,
	}
	if f.Word == 4 {
		r.Type, r.Symbol = elf.R_TYPE32(uint32(info)), elf.R_SYM32(uint32(info))
	}
	return r
}

// Relocations yields the rows of a table, which has addends when explicit is set.
func (f *ELF) Relocations(table []byte, explicit bool) iter.Seq[ELFRelocation] {
	return func(yield func(ELFRelocation) bool) {
		for r := f.Order.At(table, 0); r.Len() > 0; {
			address, info := r.Uint(f.Word), r.Uint(f.Word)
			var addend uint64
			if explicit {
				addend = r.Uint(f.Word)
			}
			if r.Failed() || !yield(f.Relocation(address, info, addend, explicit)) {
				return
			}
		}
	}
}

// Notes yields the type and the content of each note in a segment. The last may be cut short.
func (f *ELF) Notes(segment []byte) iter.Seq2[uint32, []byte] {
	const headerSize = 12
	padded := func(n uint64) uint64 { return (n + 3) &^ 3 }
	return func(yield func(uint32, []byte) bool) {
		for rest := segment; len(rest) >= headerSize; {
			r := f.Order.At(rest, 0)
			start, size := headerSize+padded(uint64(r.U32())), uint64(r.U32())
			if !yield(r.U32(), binread.Clamp(rest, start, size)) {
				return
			}
			rest = from(rest, start+padded(size))
		}
	}
}

// Properties yields the type and the first word of each property in a PT_GNU_PROPERTY segment.
func (f *ELF) Properties(segment []byte) iter.Seq2[uint32, uint32] {
	const noteHeader, shortest = 16, 12
	return func(yield func(uint32, uint32) bool) {
		for rest := from(segment, noteHeader); len(rest) >= shortest; {
			r := f.Order.At(rest, 0)
			kind, size := r.U32(), int(r.U32())
			if !yield(kind, r.U32()) {
				return
			}
			rest = from(rest, uint64(binread.Align(8+size, f.Word)))
		}
	}
}
