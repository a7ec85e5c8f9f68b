package headers

import (
	"bytes"
	"cmp"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/apple/macho"
	"rea/internal/format/image"
)

// maxPENames bounds tables that end only at a zero, which many descriptors may share.
const maxPENames = 1 << 18

type peFile struct {
	*pe.File
	data, optional binread.View
	word, base     int
}

func (f *peFile) at(rva int) binread.View {
	for _, s := range f.Sections {
		if offset := rva - int(s.VirtualAddress); offset >= 0 && offset < int(s.Size) {
			return f.data.From(int(s.Offset) + offset).Upto(int(s.Size) - offset)
		}
	}
	return nil
}

func (f *peFile) directory(index int) (rva, size int) {
	at := 80 + 4*f.word + 8*index
	return f.optional.LE32(at), f.optional.LE32(at + 4)
}

func (f *peFile) table(index int) binread.View {
	rva, _ := f.directory(index)
	return f.at(rva)
}

func (f *peFile) pointer(data binread.View, at int) int {
	return data.Uint(binary.LittleEndian, at, f.word)
}

func (l *layout) readPE(data binread.View) error {
	parsed, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return err
	}
	f := &peFile{File: parsed, data: data, optional: data.Slice(data.LE32(0x3c)+24, int(parsed.SizeOfOptionalHeader)), word: 4}
	if f.optional.LE16(0) == 0x20b {
		f.word = 8
	}
	f.base = f.pointer(f.optional, 32-f.word)
	id, _ := image.Identify(data) // a CPU that it cannot name is given by number
	l.Architecture, l.Type, l.Entry = cmp.Or(string(id.Architecture), hex(uint64(f.Machine))), "exe", hex(uint64(f.base+f.optional.LE32(16)))
	if f.Characteristics&pe.IMAGE_FILE_DLL != 0 {
		l.Type = "dll"
	}
	for i, s := range f.Sections {
		has := func(flag uint32) bool { return s.Characteristics&flag != 0 }
		permissions := macho.Permissions(has(pe.IMAGE_SCN_MEM_READ), has(pe.IMAGE_SCN_MEM_WRITE), has(pe.IMAGE_SCN_MEM_EXECUTE))
		l.Sections = append(l.Sections, part{i, s.Name, "", hex(uint64(f.base) + uint64(s.VirtualAddress)), uint64(s.VirtualSize), uint64(s.Offset), permissions})
	}
	l.readImports(f, f.table(pe.IMAGE_DIRECTORY_ENTRY_IMPORT), "import", 20, 12, 0)
	l.readImports(f, f.table(pe.IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT), "delay-import", 32, 4, 16)
	l.readExports(f)
	for _, s := range f.Symbols {
		if n := int(s.SectionNumber) - 1; n >= 0 && n < len(f.Sections) {
			binding := map[bool]string{true: "global", false: "local"}[s.StorageClass == 2]
			l.Symbols = append(l.Symbols, symbol{Name: s.Name, Table: "coff", Binding: binding, Address: hex(uint64(f.base) + uint64(f.Sections[n].VirtualAddress+s.Value))})
		}
	}
	rva, size := f.directory(pe.IMAGE_DIRECTORY_ENTRY_BASERELOC)
	for block := f.at(rva).Upto(size); block.LE32(4) >= 8; block = block.From(block.LE32(4)) {
		for row := range slices.Chunk(block.Slice(8, block.LE32(4)-8), 2) {
			if kind := row.LE16(0) >> 12; kind != 0 {
				name := cmp.Or(map[int]string{3: "HIGHLOW", 10: "DIR64"}[kind], fmt.Sprint(kind))
				l.Relocations = append(l.Relocations, relocation{Address: hex(uint64(f.base + block.LE32(0) + row.LE16(0)&0xfff)), Type: name})
			}
		}
	}
	l.Mitigations = f.mitigations()
	return nil
}

func (f *peFile) mitigations() mitigations {
	has := func(flag int) bool { return f.optional.LE16(70)&flag != 0 }
	_, certificates := f.directory(pe.IMAGE_DIRECTORY_ENTRY_SECURITY)
	m := mitigations{
		PIE: has(pe.IMAGE_DLLCHARACTERISTICS_DYNAMIC_BASE) && f.Characteristics&pe.IMAGE_FILE_RELOCS_STRIPPED == 0,
		NX:  has(pe.IMAGE_DLLCHARACTERISTICS_NX_COMPAT), HighEntropy: new(has(pe.IMAGE_DLLCHARACTERISTICS_HIGH_ENTROPY_VA)), Signed: new(certificates > 0),
	}
	if has(pe.IMAGE_DLLCHARACTERISTICS_GUARD_CF) {
		m.ControlFlow = append(m.ControlFlow, "cfg")
	}
	if config := f.table(pe.IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG); config != nil {
		config, cookie := config.Upto(config.LE32(0)), 32+7*f.word
		if m.Canary = new(f.pointer(config, cookie) != 0); f.word == 4 && config.LE32(cookie+4) != 0 {
			m.ControlFlow = append(m.ControlFlow, "safe-seh")
		}
	}
	return m
}

// readImports reads descriptors of a size, which hold a library's name and a table of its names at two offsets.
func (l *layout) readImports(f *peFile, descriptors binread.View, table string, size, nameAt, namesAt int) {
	for ; descriptors.LE32(nameAt) != 0 && len(l.Linkage.Libraries) < 4096; descriptors = descriptors.From(size) {
		library := f.at(descriptors.LE32(nameAt)).Upto(260).CString(0)
		l.Linkage.Libraries = append(l.Linkage.Libraries, library)
		names := f.at(cmp.Or(descriptors.LE32(namesAt), descriptors.LE32(16)))
		for ; f.pointer(names, 0) != 0 && len(l.Symbols) < maxPENames; names = names.From(f.word) {
			name := f.at(names.LE32(0)).Upto(1024).CString(2)
			if names.U8(f.word-1)&0x80 != 0 {
				name = fmt.Sprint("#", names.LE16(0))
			}
			l.Symbols = append(l.Symbols, symbol{Name: name, Table: table, Binding: "global", Library: library})
		}
	}
}

func (l *layout) readExports(f *peFile) {
	start, size := f.directory(pe.IMAGE_DIRECTORY_ENTRY_EXPORT)
	header := f.at(start)
	addresses, pointers, ordinals := f.at(header.LE32(28)), f.at(header.LE32(32)), f.at(header.LE32(36))
	names := map[int]string{}
	for i := range min(header.LE32(24), len(pointers)/4, maxPENames) {
		names[ordinals.LE16(2*i)] = f.at(pointers.LE32(4 * i)).Upto(1024).CString(0)
	}
	l.Linkage.Name = f.at(header.LE32(12)).CString(0)
	for i := range min(header.LE32(20), len(addresses)/4, maxPENames) {
		rva := addresses.LE32(4 * i)
		s := symbol{Name: cmp.Or(names[i], fmt.Sprint("#", header.LE32(16)+i)), Table: "export", Binding: "global", Address: hex(uint64(f.base + rva))}
		if rva >= start && rva < start+size {
			s.Type, s.Library = "forwarder", f.at(rva).Upto(1024).CString(0)
		}
		if rva != 0 {
			l.Symbols = append(l.Symbols, s)
		}
	}
}
