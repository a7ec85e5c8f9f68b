package headers

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

func plain(name fmt.Stringer) string {
	_, rest, _ := strings.Cut(name.String(), "_")
	return cmp.Or(strings.ToLower(rest), name.String())
}

// An elfFile is one whose headers have been read.
type elfFile struct {
	*header.ELF
	sections []header.ELFSection
}

func (l *layout) readELF(data []byte) error {
	h, err := header.ReadELF(data)
	if err != nil {
		return err
	}
	programs, err := h.Programs()
	if err != nil {
		return err
	}
	sections, err := h.Sections()
	if err != nil {
		return err
	}
	f := elfFile{h, sections}
	l.Architecture, l.Type = architectureOf(data), plain(f.Type)
	l.Entry = hex(f.Entry)
	l.Mitigations = mitigations{PIE: f.Type == elf.ET_DYN, RELRO: "none"}
	l.readPrograms(f, programs)
	l.readLinkage(f, programs)
	names := map[elf.SectionType][]string{}
	for _, kind := range []elf.SectionType{elf.SHT_DYNSYM, elf.SHT_SYMTAB} {
		names[kind] = l.readSymbols(f, kind)
	}
	for i, s := range sections {
		content, _ := f.Content(s)
		size := s.Size
		if s.Has(elf.SHF_COMPRESSED) {
			_, size, _ = f.Compressed(content)
		}
		l.Sections = append(l.Sections, part{i, s.Name, plain(s.Type), hex(s.Address), size, s.Offset, s.Access().String()})
		// Many sections may share one table, and the shortest relocation has 8 bytes.
		hasRoom := len(l.Relocations) < len(data)/8
		if (s.Type == elf.SHT_REL || s.Type == elf.SHT_RELA) && int(s.Link) < len(sections) && hasRoom {
			l.readRelocations(f, content, s.Type == elf.SHT_RELA, names[sections[s.Link].Type])
		}
	}
	if len(sections) == 0 {
		l.limit("It has no section headers, so its symbols and relocations are not listed.")
	}
	return nil
}

func (l *layout) readPrograms(f elfFile, programs []header.ELFProgram) {
	for i, p := range programs {
		l.Segments = append(l.Segments, part{i, plain(p.Type), "", hex(p.Vaddr), p.Memsz, p.Off, p.Access().String()})
		switch p.Type {
		case elf.PT_INTERP:
			l.Linkage.Interpreter = binread.CString(f.Stored(p))
		case elf.PT_GNU_STACK:
			l.Mitigations.NX = !p.Access().Execute
		case elf.PT_GNU_RELRO:
			l.Mitigations.RELRO = "partial"
		case elf.PT_GNU_PROPERTY:
			l.Mitigations.ControlFlow = f.controlFlow(f.Stored(p))
		}
	}
}

func (l *layout) readLinkage(f elfFile, programs []header.ELFProgram) {
	tags, names := f.Linkage(programs)
	// Many tags may share one long name.
	for tag, values := range tags {
		tags[tag] = values[:min(len(values), mostLibraries)]
	}
	l.Linkage.Libraries = tags.Names(names, elf.DT_NEEDED)
	for _, paths := range tags.Names(names, elf.DT_RPATH, elf.DT_RUNPATH) {
		if len(l.Linkage.SearchPaths) < mostLibraries {
			l.Linkage.SearchPaths = append(l.Linkage.SearchPaths, strings.Split(paths, ":")...)
		}
	}
	l.Linkage.Name = cmp.Or(tags.Names(names, elf.DT_SONAME)...)
	bindsNow := tags.Has(elf.DT_BIND_NOW) ||
		elf.DynFlag(tags.Get(elf.DT_FLAGS))&elf.DF_BIND_NOW != 0 || elf.DynFlag1(tags.Get(elf.DT_FLAGS_1))&elf.DF_1_NOW != 0
	if bindsNow && l.Mitigations.RELRO == "partial" {
		l.Mitigations.RELRO = "full"
	}
}

func (f elfFile) controlFlow(note []byte) (features []string) {
	const x86Features, aarch64Features = 0xc0000002, 0xc0000000
	names := map[uint32][]string{x86Features: {"ibt", "shadow-stack"}}
	if f.Machine == elf.EM_AARCH64 {
		names = map[uint32][]string{aarch64Features: {"bti", "pac", "gcs"}}
	}
	for property, bits := range f.Properties(note) {
		for bit, name := range names[property] {
			if bits>>bit&1 != 0 {
				features = append(features, name)
			}
		}
	}
	return features
}

// section returns the first of a type, or one that is empty.
func (f elfFile) section(kind elf.SectionType) header.ELFSection {
	if i := slices.IndexFunc(f.sections, func(s header.ELFSection) bool { return s.Type == kind }); i >= 0 {
		return f.sections[i]
	}
	return header.ELFSection{}
}

// symbolTable returns the rows of the first table of a type, and their names.
func (f elfFile) symbolTable(kind elf.SectionType) ([]byte, header.StringTable, error) {
	s := f.section(kind)
	rows, whole := f.Content(s)
	switch {
	case s.Size == 0:
		return nil, "", nil
	case !whole:
		return nil, "", errors.New("it runs past the end of the file")
	case len(rows)%f.SymbolSize() != 0:
		return nil, "", errors.New("its size is not a whole number of symbols")
	case s.Link == 0 || int(s.Link) >= len(f.sections):
		return nil, "", errors.New("it does not say where its names are")
	}
	names, whole := f.Content(f.sections[s.Link])
	if !whole {
		return nil, "", errors.New("its names run past the end of the file")
	}
	return rows, header.StringTable(names), nil
}

func (f elfFile) versions(names header.StringTable) header.ELFVersions {
	content := func(kind elf.SectionType) []byte {
		data, _ := f.Content(f.section(kind))
		return data
	}
	return f.Versions(content(elf.SHT_GNU_VERSYM), content(elf.SHT_GNU_VERNEED), content(elf.SHT_GNU_VERDEF), names)
}

// readSymbols lists a table, and returns its names by row.
func (l *layout) readSymbols(f elfFile, kind elf.SectionType) (byRow []string) {
	// No linker writes a compressed table.
	isCompressedTable := func(s header.ELFSection) bool { return s.Has(elf.SHF_COMPRESSED) && s.Type != elf.SHT_PROGBITS }
	if slices.ContainsFunc(f.sections, isCompressedTable) {
		l.limit("A table is compressed, so the %s was not read.", plain(kind))
		return nil
	}
	rows, names, err := f.symbolTable(kind)
	if err != nil {
		l.limit("The %s cannot be read: %v.", plain(kind), err)
	}
	var versions header.ELFVersions
	if kind == elf.SHT_DYNSYM {
		versions = f.versions(names)
	}
	for s := range f.Symbols(rows, names) {
		if byRow == nil {
			byRow = []string{""} // the first row stands for no symbol
			continue
		}
		version := versions.Of(len(byRow))
		row := symbol{
			Name: s.Name, Table: plain(kind), Type: plain(s.Type), Binding: plain(s.Binding),
			Size: s.Size, Library: version.Library, Version: version.Name,
		}
		if s.Section != elf.SHN_UNDEF {
			row.Address = hex(s.Value)
		}
		l.Symbols, byRow = append(l.Symbols, row), append(byRow, s.Name)
	}
	return byRow
}

func (l *layout) readRelocations(f elfFile, table []byte, explicit bool, names []string) {
	for row := range f.Relocations(table, explicit) {
		r := relocation{Address: hex(row.Address), Type: relocationName(f.Machine, int(row.Type))}
		if int(row.Symbol) < len(names) {
			r.Symbol = names[row.Symbol]
		}
		l.Relocations = append(l.Relocations, r)
	}
}

func relocationName(machine elf.Machine, kind int) string {
	switch machine {
	case elf.EM_X86_64:
		return elf.R_X86_64(kind).String()
	case elf.EM_386:
		return elf.R_386(kind).String()
	case elf.EM_AARCH64:
		return elf.R_AARCH64(kind).String()
	case elf.EM_ARM:
		return elf.R_ARM(kind).String()
	case elf.EM_MIPS:
		return elf.R_MIPS(kind).String()
	case elf.EM_RISCV:
		return elf.R_RISCV(kind).String()
	}
	return fmt.Sprint(kind)
}
