package image

import (
	"encoding/binary"
	"fmt"
	"strings"

	"rea/internal/base/binread"
)

var elfMachines = map[uint16]Architecture{
	2: "sparc", 3: X86, 4: "m68k", 8: "mips", 20: "ppc", 21: "ppc64", 22: "s390", 40: "arm", 42: "superh",
	43: "sparc64", 50: "ia64", 62: X8664, 83: "avr", 94: "xtensa", 183: ARM64, 243: "riscv", 247: "bpf", 258: "loongarch",
}

func identifyELF(data []byte) (Identity, error) {
	id := Identity{Format: ELF}
	if len(data) < 20 {
		return id, &Error{Cause: Truncated, Format: ELF, Detail: "the header"}
	}
	class, order := data[4], data[5]
	if class != 1 && class != 2 {
		return id, &Error{Cause: Corrupt, Format: ELF, Offset: 4, Detail: fmt.Sprintf("class %d is neither 32-bit nor 64-bit", class)}
	}
	if order != 1 && order != 2 {
		return id, &Error{Cause: Corrupt, Format: ELF, Offset: 5, Detail: fmt.Sprintf("unknown byte order %d", order)}
	}
	machine := binary.LittleEndian.Uint16(data[18:])
	if order == 2 {
		machine = binary.BigEndian.Uint16(data[18:])
	}
	cpu, known := elfMachines[machine]
	bits := Architecture(fmt.Sprint(32 * int(class)))
	switch size := cpu.pointerSize(); {
	case !known:
		cpu = Architecture(fmt.Sprintf("machine %d", machine))
	case cpu == "riscv":
		cpu += bits
	case size != 0 && order == 2:
		cpu += " (big-endian)"
	case size != 0 && size != 4*int(class):
		cpu += " (" + bits + "-bit pointers)"
	}
	id.Architecture = cpu
	return id, nil
}

// Program header types.
const (
	ptLoad    = 1
	ptDynamic = 2
	ptInterp  = 3
	ptTLS     = 7
	ptEHFrame = 0x6474e550
	ptRelro   = 0x6474e552
)

// Section types and flags.
const (
	shtSymtab       = 2
	shtRela         = 4
	shtNobits       = 8
	shtRel          = 9
	shtInitArray    = 14
	shtPreinitArray = 16

	shfWrite      = 1
	shfAlloc      = 2
	shfExec       = 4
	shfTLS        = 0x400
	shfCompressed = 0x800
)

type elfProgram struct {
	kind, flags                            uint32
	offset, address, fileSize, size, align uint64
}

type elfSection struct {
	name                         string
	kind, link                   uint32
	flags, address, offset, size uint64
}

type elfLoader struct {
	*loader
	programs map[uint32]elfProgram // the last of each type
	sections []elfSection
	tags     map[uint64]uint64
	dynamic  []elfSymbol
	slots    Range // from the first GOT relocation to the last
}

func loadELF(base *loader) error {
	l := &elfLoader{loader: base, programs: map[uint32]elfProgram{}, tags: map[uint64]uint64{}}
	r := binread.At(l.file, 16)
	kind := r.U16()
	r.Skip(6)
	l.Entry = r.Uint(l.PointerSize)
	programsAt, sectionsAt := r.Uint(l.PointerSize), r.Uint(l.PointerSize)
	r.Skip(6)
	sizesAt := r.Offset()
	programSize, programs, sectionSize, sections, names := r.U16(), r.U16(), r.U16(), r.U16(), r.U16()
	switch {
	case r.Failed():
		return l.truncated(0, "the header")
	case kind == 1:
		return &Error{Cause: Unsupported, Format: ELF, Detail: "an object file has no addresses until it is linked"}
	case programs > 0 && int(programSize) != 8+6*l.PointerSize:
		return l.corrupt(sizesAt, "a program header cannot be %d bytes long", programSize)
	}
	if err := l.readPrograms(programsAt, int(programs)); err != nil {
		return err
	}
	l.readSectionHeaders(sectionsAt, int(sectionSize), int(sections), int(names))
	l.readDynamic()
	l.Relocatable = kind == 3
	_, interpreted := l.programs[ptInterp]
	_, named := l.tags[dtSoname]
	l.Library = kind == 3 && l.tags[dtFlags1]&df1PIE == 0 && (named || !interpreted)
	l.readSections()
	l.applyRelocations()
	l.readStartup()
	l.readUnwind()
	l.readUnloaded(sectionsAt + uint64(sectionSize)*uint64(sections))
	return nil
}

func (l *elfLoader) readPrograms(offset uint64, count int) error {
	r := binread.At(l.file, offset)
	word := func() uint64 { return r.Uint(l.PointerSize) }
	for range count {
		at := r.Offset()
		p := elfProgram{kind: r.U32()}
		if l.PointerSize == 8 {
			p.flags = r.U32()
		}
		p.offset, p.address, _, p.fileSize, p.size = word(), word(), word(), word(), word()
		if l.PointerSize == 4 {
			p.flags = r.U32()
		}
		if p.align = word(); r.Failed() {
			return l.truncated(offset, "the program header table")
		}
		l.programs[p.kind] = p
		if p.kind != ptLoad {
			continue
		}
		s := Segment{
			Name: fmt.Sprintf("LOAD%d", len(l.Segments)), Start: p.address, End: p.address + p.size, FileOffset: p.offset,
			Readable: p.flags&4 != 0, Writable: p.flags&2 != 0, Executable: p.flags&1 != 0,
		}
		if err := l.mapSegment(s, p.fileSize, at); err != nil {
			return err
		}
	}
	return l.settleSegments(offset)
}

// readSectionHeaders tolerates damage, as the system's loader never reads them.
func (l *elfLoader) readSectionHeaders(offset uint64, size, count, names int) {
	if offset == 0 || count == 0 {
		return
	}
	table, ok := binread.Slice(l.file, offset, uint64(size*count))
	if !ok || size != 16+6*l.PointerSize || names >= count {
		l.warn("the section headers at offset %#x are missing or damaged; the segments were used instead", offset)
		return
	}
	r := binread.At(table, 0)
	word := func() uint64 { return r.Uint(l.PointerSize) }
	nameOffsets := make([]uint32, count)
	for i := range count {
		nameOffsets[i] = r.U32()
		l.sections = append(l.sections, elfSection{kind: r.U32(), flags: word(), address: word(), offset: word(), size: word(), link: r.U32()})
		r.Skip(uint64(4 + 2*l.PointerSize))
	}
	text := stringTable(l.content(l.sections[names]))
	for i := range l.sections {
		l.sections[i].name = text.at(uint64(nameOffsets[i]))
	}
}

func (l *elfLoader) content(s elfSection) []byte {
	if s.kind == shtNobits {
		return nil
	}
	data, ok := binread.Slice(l.file, s.offset, s.size)
	if !ok {
		l.warn("section %q at offset %#x runs past the end of the file", s.name, s.offset)
	}
	return data
}

func (l *elfLoader) readSections() {
	relro := l.programs[ptRelro]
	_, linked := l.programs[ptDynamic]
	hasCode, hasSymbols := false, false
	for _, s := range l.sections {
		switch {
		case s.kind == shtSymtab && !hasSymbols && int(s.link) < len(l.sections):
			hasSymbols = true
			l.readSymbols(l.content(s), stringTable(l.content(l.sections[s.link])), false)
		case s.flags&shfAlloc == 0:
			l.readDebug(s)
		case s.kind != shtNobits || s.flags&shfTLS == 0:
			if !linked && (s.kind == shtRela || s.kind == shtRel) {
				l.readRelocations(l.content(s), s.kind == shtRela)
			}
			slots := s.name == ".got" || s.name == ".got.plt"
			frozen := s.address >= relro.address && s.address+s.size <= relro.address+relro.size
			if l.GOT == 0 && s.name == ".got.plt" {
				l.GOT = s.address
			}
			hasCode = hasCode || s.flags&shfExec != 0
			l.Sections = append(l.Sections, Section{
				Name: s.name, Start: s.address, End: s.address + s.size, Code: s.flags&shfExec != 0, Slots: slots,
				Constant: s.flags&shfWrite == 0 || frozen || slots || strings.HasPrefix(s.name, ".data.rel.ro"),
			})
		}
	}
	if segment := l.SegmentAt(l.Entry); len(l.Sections) == 0 || !hasCode && segment != nil && segment.Executable {
		l.Sections = nil
		l.useSegmentsAsSections()
		l.carve(Section{Name: "RELRO", Start: relro.address, End: relro.address + relro.size, Constant: true})
		l.carveGOT()
	}
}

// carveGOT finds the global offset table from the relocations that only it has.
func (l *elfLoader) carveGOT() {
	if s := l.slots; s.Start < s.End && s.End-s.Start <= uint64(l.PointerSize*(len(l.Relocations)+4)) {
		// Part of it may lie beyond the range that is made read-only.
		relro := l.programs[ptRelro]
		split := min(max(relro.address+relro.size, s.Start), s.End)
		l.carve(Section{Name: "GOT", Start: s.Start, End: split, Constant: true, Slots: true})
		l.carve(Section{Name: "GOT", Start: split, End: s.End, Constant: true, Slots: true})
	}
}

func (l *elfLoader) readDebug(s elfSection) {
	name := strings.TrimPrefix(s.name, ".")
	if s.flags&shfCompressed == 0 {
		l.addDebug(name, l.content(s))
		return
	}
	r := binread.At(l.content(s), 0)
	method, size := uint32(r.Uint(l.PointerSize)), r.Uint(l.PointerSize)
	r.Skip(uint64(l.PointerSize))
	if kind, ok := strings.CutPrefix(name, "debug_"); ok && method == 1 {
		l.Debug = append(l.Debug, DebugSection{Name: kind, Data: r.Bytes(uint64(r.Len())), Inflated: size})
	} else if ok {
		l.warn("debug information is compressed with a method other than zlib and was not read")
	}
}

func (l *elfLoader) readStartup() {
	if p, ok := l.programs[ptTLS]; ok {
		l.TLS = &TLS{Data: l.span(p.address, min(p.fileSize, p.size)), Size: p.size, Alignment: max(p.align, 1)}
	}
	l.Initializers = append(l.Initializers, l.tags[dtInit], l.tags[dtFini])
	if len(l.tags) > 0 {
		l.addInitializers(l.tags[dtPreinitArray], l.tags[dtPreinitArray+1])
		l.addInitializers(l.tags[dtInitArray], l.tags[dtInitArray+2])
		l.addInitializers(l.tags[dtFiniArray], l.tags[dtFiniArray+2])
		return
	}
	for _, s := range l.sections {
		if s.kind >= shtInitArray && s.kind <= shtPreinitArray {
			l.addInitializers(s.address, s.size)
		} else if s.name == ".init" || s.name == ".fini" {
			l.Initializers = append(l.Initializers, s.address)
		}
	}
}

func (l *elfLoader) readUnwind() {
	if s := l.Section(".eh_frame"); s != nil {
		l.readEHFrame(s.Start, s.End-s.Start)
	} else if p, ok := l.programs[ptEHFrame]; ok && p.fileSize >= 8 && l.Sectionless {
		r := l.at(p.address)
		version, encoding := r.U8(), r.U8()
		if r.Skip(2); version == 1 {
			l.readEHFrame(l.readEncoded(&r, encoding, p.address), ^uint64(0))
		}
	}
}
