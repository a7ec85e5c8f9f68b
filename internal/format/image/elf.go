package image

import (
	"debug/elf"
	"fmt"
	"slices"
	"strings"

	"rea/internal/format/image/header"
)

type elfLoader struct {
	*loader
	header      *header.ELF
	programs    map[elf.ProgType]header.ELFProgram // the last of each type
	sections    []header.ELFSection
	tags        header.ELFDynamic
	dynamic     []elfSymbol
	slots       Range // from the first GOT relocation to the last
	relocations map[uint32]elfAction
}

func loadELF(base *loader) error {
	f, err := header.ReadELF(base.file)
	if err != nil {
		return fromProblem(ELF, 0, err)
	}
	if f.Type == elf.ET_REL {
		return errObjectFile(ELF)
	}
	l := &elfLoader{
		loader: base, header: f,
		programs: map[elf.ProgType]header.ELFProgram{}, relocations: machines[base.Architecture].relocations,
	}
	l.Order, l.Entry = f.Order, f.Entry
	if err := l.readPrograms(); err != nil {
		return err
	}
	// The system's loader never reads the section headers, so damage there is no reason to refuse.
	l.sections, err = f.Sections()
	if err != nil {
		l.warn("the section headers at offset %#x are missing or damaged; the segments were used instead", f.SectionTable.Offset)
	}
	l.readDynamic()
	l.Relocatable = f.Type == elf.ET_DYN
	_, interpreted := l.programs[elf.PT_INTERP]
	isProgram := l.tags.Get(elf.DT_FLAGS_1)&uint64(elf.DF_1_PIE) != 0 || interpreted && !l.tags.Has(elf.DT_SONAME)
	l.Library = f.Type == elf.ET_DYN && !isProgram
	l.readSections()
	l.applyRelocations()
	l.readStartup()
	l.readUnwind()
	l.readUnloaded()
	return nil
}

func (l *elfLoader) readPrograms() error {
	programs, problem := l.header.Programs()
	for _, p := range programs {
		l.programs[p.Type] = p
		if p.Type != elf.PT_LOAD {
			continue
		}
		s := newSegment(fmt.Sprintf("LOAD%d", len(l.Segments)), p.Vaddr, p.Memsz, p.Off, p.Access())
		if err := l.mapSegment(s, p.Filesz, p.At); err != nil {
			return err
		}
	}
	if problem != nil {
		return fromProblem(ELF, 0, problem)
	}
	return l.settleSegments(l.header.ProgramTable.Offset)
}

func (l *elfLoader) content(s header.ELFSection) []byte {
	data, whole := l.header.Content(s)
	if !whole {
		l.warn("section %q at offset %#x runs past the end of the file", s.Name, s.Offset)
	}
	return data
}

// relro returns the range that is made read-only once it is relocated.
func (l *elfLoader) relro() Range {
	p := l.programs[elf.PT_GNU_RELRO]
	return Range{p.Vaddr, p.Vaddr + p.Memsz}
}

func (l *elfLoader) readSections() {
	hasCode, hasSymbols := false, false
	for _, s := range l.sections {
		switch {
		case s.Type == elf.SHT_SYMTAB && !hasSymbols && int(s.Link) < len(l.sections):
			hasSymbols = true
			l.readSymbols(l.content(s), header.StringTable(l.content(l.sections[s.Link])), false)
		case !s.Has(elf.SHF_ALLOC):
			l.readDebug(s)
		case s.Type != elf.SHT_NOBITS || !s.Has(elf.SHF_TLS): // .tbss has an address, but takes no room there
			hasCode = hasCode || s.Has(elf.SHF_EXECINSTR)
			l.addSection(s)
		}
	}
	entry := l.SegmentAt(l.Entry)
	if len(l.Sections) == 0 || !hasCode && entry != nil && entry.Executable {
		l.Sections = nil
		l.useSegmentsAsSections()
		l.carve(Section{Name: "RELRO", Start: l.relro().Start, End: l.relro().End, Constant: true})
		l.carveGOT()
	}
}

func (l *elfLoader) addSection(s header.ELFSection) {
	// A static program has no dynamic section to list its relocations.
	_, linked := l.programs[elf.PT_DYNAMIC]
	if !linked && (s.Type == elf.SHT_RELA || s.Type == elf.SHT_REL) {
		l.readRelocations(l.content(s), s.Type == elf.SHT_RELA)
	}
	if l.GOT == 0 && s.Name == ".got.plt" {
		l.GOT = s.Address
	}
	slots := s.Name == ".got" || s.Name == ".got.plt"
	frozen := s.Address >= l.relro().Start && s.Address+s.Size <= l.relro().End
	l.Sections = append(l.Sections, Section{
		Name: s.Name, Start: s.Address, End: s.Address + s.Size, Code: s.Has(elf.SHF_EXECINSTR), Slots: slots,
		Constant: !s.Has(elf.SHF_WRITE) || frozen || slots || strings.HasPrefix(s.Name, ".data.rel.ro"),
	})
}

// carveGOT finds the global offset table from the relocations that only it has.
func (l *elfLoader) carveGOT() {
	const reserved = 4 // slots without a relocation
	if s := l.slots; s.Start < s.End && s.End-s.Start <= uint64(l.PointerSize*(len(l.Relocations)+reserved)) {
		// Part of it may lie beyond the range that is made read-only.
		split := min(max(l.relro().End, s.Start), s.End)
		l.carve(Section{Name: "GOT", Start: s.Start, End: split, Constant: true, Slots: true})
		l.carve(Section{Name: "GOT", Start: split, End: s.End, Constant: true, Slots: true})
	}
}

func (l *elfLoader) readDebug(s header.ELFSection) {
	name := strings.TrimPrefix(s.Name, ".")
	if !s.Has(elf.SHF_COMPRESSED) {
		l.addDebug(name, l.content(s))
		return
	}
	method, size, stream := l.header.Compressed(l.content(s))
	if kind, ok := strings.CutPrefix(name, "debug_"); ok && method == elf.COMPRESS_ZLIB {
		l.Debug = append(l.Debug, DebugSection{Name: kind, Data: stream, Inflated: size})
	} else if ok {
		l.warn("debug information is compressed with a method other than zlib and was not read")
	}
}

func (l *elfLoader) readStartup() {
	if p, ok := l.programs[elf.PT_TLS]; ok {
		l.TLS = &TLS{Data: l.span(p.Vaddr, min(p.Filesz, p.Memsz)), Size: p.Memsz, Alignment: max(p.Align, 1)}
	}
	tag := l.tags.Get
	if len(l.tags) > 0 {
		array := func(start, size elf.DynTag) []uint64 { return l.functionsAt(tag(start), tag(size)) }
		l.Initializers = slices.Concat(array(elf.DT_PREINIT_ARRAY, elf.DT_PREINIT_ARRAYSZ),
			[]uint64{tag(elf.DT_INIT)}, array(elf.DT_INIT_ARRAY, elf.DT_INIT_ARRAYSZ))
		l.Finalizers = slices.Concat([]uint64{tag(elf.DT_FINI)}, array(elf.DT_FINI_ARRAY, elf.DT_FINI_ARRAYSZ))
		return
	}
	for _, s := range l.sections {
		switch {
		case s.Type == elf.SHT_INIT_ARRAY, s.Type == elf.SHT_PREINIT_ARRAY:
			l.Initializers = append(l.Initializers, l.functionsAt(s.Address, s.Size)...)
		case s.Type == elf.SHT_FINI_ARRAY:
			l.Finalizers = append(l.Finalizers, l.functionsAt(s.Address, s.Size)...)
		case s.Name == ".init":
			l.Initializers = append(l.Initializers, s.Address)
		case s.Name == ".fini":
			l.Finalizers = append(l.Finalizers, s.Address)
		}
	}
}

func (l *elfLoader) readUnwind() {
	if s := l.Section(".eh_frame"); s != nil {
		l.readEHFrame(s.Start, s.End-s.Start)
	} else if p, ok := l.programs[elf.PT_GNU_EH_FRAME]; ok && l.Sectionless {
		if frames := l.unwindTable(p.Vaddr, p.Filesz).FramesAddress(); frames != 0 {
			l.readEHFrame(frames, toSegmentEnd)
		}
	}
}
