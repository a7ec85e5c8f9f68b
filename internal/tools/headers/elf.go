package headers

import (
	"bytes"
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/apple/macho"
	"rea/internal/format/image"
)

func plain(name fmt.Stringer) string {
	_, rest, _ := strings.Cut(name.String(), "_")
	return cmp.Or(strings.ToLower(rest), name.String())
}

func (l *layout) readELF(data binread.View) error {
	f, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return err
	}
	id, _ := image.Identify(data) // a CPU that it cannot name is named by the header
	l.Architecture, l.Type, l.Entry = cmp.Or(string(id.Architecture), plain(f.Machine)), plain(f.Type), hex(f.Entry)
	l.Mitigations = mitigations{PIE: f.Type == elf.ET_DYN, RELRO: "none"}
	var dynamic binread.View
	for i, p := range f.Progs {
		body := data.Slice(int(p.Off), int(p.Filesz))
		l.Segments = append(l.Segments, part{i, plain(p.Type), "", hex(p.Vaddr), p.Memsz, p.Off, macho.Permissions(p.Flags&elf.PF_R != 0, p.Flags&elf.PF_W != 0, p.Flags&elf.PF_X != 0)})
		switch p.Type {
		case elf.PT_INTERP:
			l.Linkage.Interpreter = body.CString(0)
		case elf.PT_GNU_STACK:
			l.Mitigations.NX = p.Flags&elf.PF_X == 0
		case elf.PT_GNU_RELRO:
			l.Mitigations.RELRO = "partial"
		case elf.PT_GNU_PROPERTY:
			l.Mitigations.ControlFlow = controlFlow(f, body)
		case elf.PT_DYNAMIC:
			dynamic = body
		}
	}
	l.readDynamic(f, data, dynamic)
	tables := map[elf.SectionType][]elf.Symbol{}
	for _, kind := range []elf.SectionType{elf.SHT_DYNSYM, elf.SHT_SYMTAB} {
		tables[kind] = l.readSymbols(f, kind)
	}
	for i, s := range f.Sections {
		permissions := macho.Permissions(s.Flags&elf.SHF_ALLOC != 0, s.Flags&elf.SHF_WRITE != 0, s.Flags&elf.SHF_EXECINSTR != 0)
		l.Sections = append(l.Sections, part{i, s.Name, plain(s.Type), hex(s.Addr), s.Size, s.Offset, permissions})
		if (s.Type == elf.SHT_REL || s.Type == elf.SHT_RELA) && int(s.Link) < len(f.Sections) && len(l.Relocations) < len(data)/8 {
			l.readRelocations(f, s, data.Slice(int(s.Offset), int(s.FileSize)), tables[f.Sections[s.Link].Type])
		}
	}
	if len(f.Sections) == 0 {
		l.Limitations = append(l.Limitations, "It has no section headers, so its symbols and relocations are not listed.")
	}
	return nil
}

func wordOf(f *elf.File) int { return 4 * int(f.Class) }

// readDynamic goes by the segments, which stripped firmware keeps when it drops its sections.
func (l *layout) readDynamic(f *elf.File, data, dynamic binread.View) {
	const maxTags = 4096
	w, tags := wordOf(f), map[elf.DynTag][]int{}
	for row := range slices.Chunk(dynamic.Upto(2*w*maxTags), 2*w) {
		tag := elf.DynTag(row.Uint(f.ByteOrder, 0, w))
		if tag == elf.DT_NULL {
			break
		}
		tags[tag] = append(tags[tag], row.Uint(f.ByteOrder, w, w))
	}
	first := func(tag elf.DynTag) int { return cmp.Or(tags[tag]...) }
	var names binread.View
	for _, p := range f.Progs {
		if at := uint64(first(elf.DT_STRTAB)) - p.Vaddr; p.Type == elf.PT_LOAD && at < p.Filesz {
			names = data.From(int(p.Off + at))
		}
	}
	for _, at := range tags[elf.DT_NEEDED] {
		l.Linkage.Libraries = append(l.Linkage.Libraries, names.CString(at))
	}
	for _, at := range slices.Concat(tags[elf.DT_RPATH], tags[elf.DT_RUNPATH]) {
		l.Linkage.SearchPaths = append(l.Linkage.SearchPaths, strings.Split(names.CString(at), ":")...)
	}
	if tags[elf.DT_SONAME] != nil {
		l.Linkage.Name = names.CString(first(elf.DT_SONAME))
	}
	now := tags[elf.DT_BIND_NOW] != nil || first(elf.DT_FLAGS)&int(elf.DF_BIND_NOW) != 0 || first(elf.DT_FLAGS_1)&int(elf.DF_1_NOW) != 0
	if now && l.Mitigations.RELRO == "partial" {
		l.Mitigations.RELRO = "full"
	}
}

func controlFlow(f *elf.File, note binread.View) (features []string) {
	names := map[int][]string{0xc0000002: {"ibt", "shadow-stack"}}
	if f.Machine == elf.EM_AARCH64 {
		names = map[int][]string{0xc0000000: {"bti", "pac", "gcs"}}
	}
	for p := note.From(16); len(p) >= 12; p = p.From(binread.Align(8+p.Uint(f.ByteOrder, 4, 4), wordOf(f))) {
		for bit, name := range names[p.Uint(f.ByteOrder, 0, 4)] {
			if p.Uint(f.ByteOrder, 8, 4)>>bit&1 != 0 {
				features = append(features, name)
			}
		}
	}
	return features
}

func (l *layout) readSymbols(f *elf.File, kind elf.SectionType) []elf.Symbol {
	read := f.Symbols
	if kind == elf.SHT_DYNSYM {
		read = f.DynamicSymbols
	}
	// A compressed table could expand without bound, and no linker writes one.
	if slices.ContainsFunc(f.Sections, func(s *elf.Section) bool { return s.Flags&elf.SHF_COMPRESSED != 0 && s.Type != elf.SHT_PROGBITS }) {
		l.Limitations = append(l.Limitations, "A table is compressed, so the "+plain(kind)+" was not read.")
		return nil
	}
	symbols, err := read()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		l.Limitations = append(l.Limitations, fmt.Sprintf("The %s cannot be read: %v.", plain(kind), err))
	}
	for _, s := range symbols {
		row := symbol{Name: s.Name, Table: plain(kind), Type: plain(elf.ST_TYPE(s.Info)), Binding: plain(elf.ST_BIND(s.Info)), Size: s.Size, Library: s.Library, Version: s.Version}
		if s.Section != elf.SHN_UNDEF {
			row.Address = hex(s.Value)
		}
		l.Symbols = append(l.Symbols, row)
	}
	return symbols
}

func (l *layout) readRelocations(f *elf.File, s *elf.Section, table binread.View, symbols []elf.Symbol) {
	w := wordOf(f)
	size, shift := 2*w, 6*w-16
	if s.Type == elf.SHT_RELA {
		size += w
	}
	for row := range slices.Chunk(table, size) {
		info := row.Uint(f.ByteOrder, w, w)
		r := relocation{Address: hex(uint64(row.Uint(f.ByteOrder, 0, w))), Type: relocationName(f.Machine, info&(1<<shift-1))}
		if i := info>>shift - 1; i >= 0 && i < len(symbols) {
			r.Symbol = symbols[i].Name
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
