package header

import (
	"cmp"
	"debug/pe"
	"iter"

	"rea/internal/base/binread"
)

// Memory returns a PE file's bytes from a relative address on, or nil. The tables in this
// file give names as addresses, since many rows may share a long one and the caller bounds that.
type Memory func(rva uint32) []byte

// Table returns the bytes from the start of a directory on, or nil when the file has none.
func (f *PE) Table(memory Memory, index int) []byte {
	if d := f.Directory(index); d.RVA != 0 {
		return memory(d.RVA)
	}
	return nil
}

// A PELibrary is one that the file imports from.
type PELibrary struct {
	NameAt, ImportsAt, SlotsAt uint32
	Delayed                    bool // it is loaded at the first call
}

// Libraries yields those that are loaded at once, then the delayed ones. As Windows
// does, it goes by the tables' terminators and ignores their sizes.
func (f *PE) Libraries(memory Memory) iter.Seq[PELibrary] {
	return func(yield func(PELibrary) bool) {
		for r := binread.At(f.Table(memory, pe.IMAGE_DIRECTORY_ENTRY_IMPORT), 0); ; {
			imports := r.U32()
			r.Skip(8) // a time, and a chain of forwarders
			l := PELibrary{NameAt: r.U32(), SlotsAt: r.U32()}
			l.ImportsAt = cmp.Or(imports, l.SlotsAt)
			if l.NameAt == 0 || l.SlotsAt == 0 {
				break
			}
			if !yield(l) {
				return
			}
		}
		for r := binread.At(f.Table(memory, pe.IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT), 0); ; {
			relative := r.U32()&1 != 0 // Visual C++ 6 wrote whole addresses
			l := PELibrary{NameAt: r.U32(), Delayed: true}
			r.Skip(4) // the library's handle
			l.SlotsAt, l.ImportsAt = r.U32(), r.U32()
			r.Skip(12) // the bound and the unloaded slots, and a time
			if !relative || l.NameAt == 0 || l.SlotsAt == 0 || !yield(l) {
				return
			}
		}
	}
}

// A PEImport is one name or ordinal that the file takes from a library.
type PEImport struct {
	Slot      uint32
	NameAt    uint32
	Ordinal   uint16
	ByOrdinal bool
}

// Imports yields those from one library.
func (f *PE) Imports(memory Memory, l PELibrary) iter.Seq[PEImport] {
	const hintSize = 2
	return func(yield func(PEImport) bool) {
		r := binread.At(memory(l.ImportsAt), 0)
		for slot := l.SlotsAt; ; slot += uint32(f.Word) {
			entry := r.Int(f.Word)
			imported := PEImport{Slot: slot, NameAt: uint32(entry) + hintSize}
			if entry < 0 {
				imported = PEImport{Slot: slot, Ordinal: uint16(entry), ByOrdinal: true}
			}
			if entry == 0 || !yield(imported) {
				return
			}
		}
	}
}

// PEExports is the table of what a file offers. An export's ordinal is FirstOrdinal plus its index.
type PEExports struct {
	// Directory holds the address of an export that is forwarded, where the name of its target is.
	Directory            PEDirectory
	NameAt, FirstOrdinal uint32

	addresses, names, indices []byte
}

// Exports returns the table, which is empty when the file has none.
func (f *PE) Exports(memory Memory) PEExports {
	const nameField = 12
	r := binread.At(f.Table(memory, pe.IMAGE_DIRECTORY_ENTRY_EXPORT), nameField)
	e := PEExports{Directory: f.Directory(pe.IMAGE_DIRECTORY_ENTRY_EXPORT), NameAt: r.U32(), FirstOrdinal: r.U32()}
	count, named := uint64(r.U32()), uint64(r.U32())
	e.addresses = binread.Clamp(memory(r.U32()), 0, 4*count)
	e.names = binread.Clamp(memory(r.U32()), 0, 4*named)
	e.indices = memory(r.U32())
	return e
}

// Len returns how many indices there are.
func (e PEExports) Len() int { return len(e.addresses) / 4 }

// Address returns that of the export at an index below Len, or 0 when the index is unused.
func (e PEExports) Address(index int) uint32 {
	return uint32(binread.LittleEndian.Uint(e.addresses[4*index:][:4]))
}

// Names yields the index of each named export, and the address of its name.
func (e PEExports) Names() iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		indices := binread.At(e.indices, 0)
		for names := binread.At(e.names, 0); names.Len() >= 4; {
			index, nameAt := int(indices.U16()), names.U32()
			if index < e.Len() && !yield(index, nameAt) {
				return
			}
		}
	}
}

// The types of base relocation that hold a whole address.
const (
	PERelocation32 = 3
	PERelocation64 = 10
)

// BaseRelocations yields the address and the type of each, without the padding.
func (f *PE) BaseRelocations(memory Memory) iter.Seq2[uint32, int] {
	const blockHeader, offsetBits = 8, 12
	size := f.Directory(pe.IMAGE_DIRECTORY_ENTRY_BASERELOC).Size
	table := binread.Clamp(f.Table(memory, pe.IMAGE_DIRECTORY_ENTRY_BASERELOC), 0, uint64(size))
	return func(yield func(uint32, int) bool) {
		for r := binread.At(table, 0); r.Len() >= blockHeader; {
			page, size := r.U32(), uint64(r.U32())
			for block := binread.At(r.Bytes(size-blockHeader), 0); block.Len() >= 2; {
				entry := uint32(block.U16())
				if kind := int(entry >> offsetBits); kind != 0 && !yield(page+entry%(1<<offsetBits), kind) {
					return
				}
			}
		}
	}
}

// A PELoadConfig is what the load configuration says of the file's defences.
type PELoadConfig struct {
	Cookie   uint64 // the address of the stack's canary, or 0
	Handlers uint64 // the address of SafeSEH's table, or 0
	Hybrid   uint64 // the address of the description of a file with code for two CPUs, or 0
}

// LoadConfig returns the load configuration, if the file has one.
func (f *PE) LoadConfig(memory Memory) (PELoadConfig, bool) {
	table := f.Table(memory, pe.IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG)
	size := binread.At(table, 0)
	fields := binread.Clamp(table, 0, uint64(size.U32()))
	defences, hybrid := binread.At(fields, uint64(32+7*f.Word)), binread.At(fields, uint64(48+19*f.Word))
	config := PELoadConfig{Cookie: defences.Uint(f.Word), Handlers: defences.Uint(f.Word), Hybrid: hybrid.Uint(f.Word)}
	return config, len(table) > 0
}

// A PESymbol is a row of the COFF table that MinGW and Go leave in unstripped files.
type PESymbol struct {
	Name             string
	Value            uint32 // its offset in its section
	Section          int    // an index among the sections, or negative
	Function         bool
	External, Static bool
}

// Symbols yields the COFF table, without its auxiliary rows.
func (f *PE) Symbols() iter.Seq[PESymbol] {
	const external, static, typeFunction = 2, 3, 0x20
	return func(yield func(PESymbol) bool) {
		if f.symbolsAt == 0 {
			return
		}
		names := StringTable(f.symbolNames())
		for r := binread.At(binread.Clamp(f.Data, f.symbolsAt, symbolRowSize*f.symbolCount), 0); r.Len() >= symbolRowSize; {
			field := r.Bytes(8)
			s := PESymbol{Name: binread.CString(field), Value: r.U32(), Section: int(r.Int(2)) - 1, Function: r.U16() == typeFunction}
			if long := binread.At(field, 0); long.U32() == 0 {
				s.Name = names.At(uint64(long.U32()))
			}
			class := r.U8()
			s.External, s.Static = class == external, class == static
			r.Skip(symbolRowSize * uint64(r.U8()))
			if !yield(s) {
				return
			}
		}
	}
}
