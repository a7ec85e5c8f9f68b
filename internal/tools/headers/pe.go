package headers

import (
	"cmp"
	"debug/pe"
	"fmt"
	"maps"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// Bounds on tables that end only at a zero, which many descriptors may share, and on the names in them.
const (
	mostPENames     = 1 << 18
	longestFileName = 260
	longestPEName   = 1024
)

// A peFile is one whose headers have been read.
type peFile struct {
	*header.PE
	memory header.Memory
}

func (f peFile) name(rva uint32, longest uint64) string {
	return binread.CString(binread.Clamp(f.memory(rva), 0, longest))
}

func (f peFile) address(rva uint32) string { return hex(f.Base + uint64(rva)) }

func (l *layout) readPE(data []byte) error {
	h, err := header.ReadPE(data)
	if err != nil {
		return err
	}
	sections, err := h.Sections()
	switch {
	case err != nil:
		return err
	case h.SymbolsEnd() > uint64(len(data)):
		return errCutShort
	case h.Magic != header.PE32 && h.Magic != header.PE32Plus:
		return fmt.Errorf("its optional header has the unknown magic %#x", h.Magic)
	}
	f := peFile{h, h.Stored(sections)}
	l.Architecture, l.Type = architectureOf(data), "exe"
	l.Entry = f.address(f.Entry)
	if f.Characteristics&pe.IMAGE_FILE_DLL != 0 {
		l.Type = "dll"
	}
	for i, s := range sections {
		l.Sections = append(
			l.Sections, part{i, s.Name, "", f.address(s.RVA), uint64(s.Size), uint64(s.FileOffset), s.Access.String()},
		)
	}
	l.readImports(f)
	l.readExports(f)
	for s := range f.Symbols() {
		if s.Section < 0 || s.Section >= len(sections) {
			continue
		}
		row := symbol{Name: s.Name, Table: "coff", Binding: "local", Address: f.address(sections[s.Section].RVA + s.Value)}
		if s.External {
			row.Binding = "global"
		}
		l.Symbols = append(l.Symbols, row)
	}
	names := map[int]string{header.PERelocation32: "HIGHLOW", header.PERelocation64: "DIR64"}
	for rva, kind := range f.BaseRelocations(f.memory) {
		l.Relocations = append(l.Relocations, relocation{Address: f.address(rva), Type: cmp.Or(names[kind], fmt.Sprint(kind))})
	}
	l.Mitigations = f.mitigations()
	return nil
}

func (f peFile) mitigations() mitigations {
	has := func(flag uint16) bool { return f.DLLCharacteristics&flag != 0 }
	m := mitigations{
		PIE:         has(pe.IMAGE_DLLCHARACTERISTICS_DYNAMIC_BASE) && f.Characteristics&pe.IMAGE_FILE_RELOCS_STRIPPED == 0,
		NX:          has(pe.IMAGE_DLLCHARACTERISTICS_NX_COMPAT),
		HighEntropy: new(has(pe.IMAGE_DLLCHARACTERISTICS_HIGH_ENTROPY_VA)),
		Signed:      new(f.Directory(pe.IMAGE_DIRECTORY_ENTRY_SECURITY).Size > 0),
	}
	if has(pe.IMAGE_DLLCHARACTERISTICS_GUARD_CF) {
		m.ControlFlow = append(m.ControlFlow, "cfg")
	}
	if config, ok := f.LoadConfig(f.memory); ok {
		m.Canary = new(config.Cookie != 0)
		if f.Magic == header.PE32 && config.Handlers != 0 {
			m.ControlFlow = append(m.ControlFlow, "safe-seh")
		}
	}
	return m
}

func (l *layout) readImports(f peFile) {
	for from := range f.Libraries(f.memory) {
		if len(l.Linkage.Libraries) == mostLibraries {
			return
		}
		row := symbol{Table: "import", Binding: "global", Library: f.name(from.NameAt, longestFileName)}
		if from.Delayed {
			row.Table = "delay-import"
		}
		l.Linkage.Libraries = append(l.Linkage.Libraries, row.Library)
		for taken := range f.Imports(f.memory, from) {
			if len(l.Symbols) == mostPENames {
				break
			}
			row.Name = f.name(taken.NameAt, longestPEName)
			if taken.ByOrdinal {
				row.Name = fmt.Sprint("#", taken.Ordinal)
			}
			l.Symbols = append(l.Symbols, row)
		}
	}
}

func (l *layout) readExports(f peFile) {
	table := f.Exports(f.memory)
	namesAt := map[int]uint32{} // the last of each export's
	maps.Insert(namesAt, table.Names())
	l.Linkage.Name = f.name(table.NameAt, binread.MaxString)
	for i := range min(table.Len(), mostPENames) {
		rva := table.Address(i)
		name := cmp.Or(f.name(namesAt[i], longestPEName), fmt.Sprint("#", int(table.FirstOrdinal)+i))
		s := symbol{Name: name, Table: "export", Binding: "global", Address: f.address(rva)}
		if table.Directory.Holds(rva) {
			s.Type, s.Library = "forwarder", f.name(rva, longestPEName)
		}
		if rva != 0 {
			l.Symbols = append(l.Symbols, s)
		}
	}
}
