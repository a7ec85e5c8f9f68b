package image

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"rea/internal/base/binread"
)

func machoCPU(cpu uint32) Architecture {
	switch cpu {
	case 7:
		return X86
	case 0x01000007:
		return X8664
	case 0x0100000c:
		return ARM64
	case 12:
		return "arm"
	case 0x0200000c:
		return "arm64_32"
	case 18:
		return "ppc"
	case 0x01000012:
		return "ppc64"
	}
	return Architecture(fmt.Sprintf("cpu %#x", cpu))
}

func identifyMachO(data []byte) (Identity, error) {
	if len(data) < 4 {
		return Identity{}, &Error{Cause: UnknownFormat}
	}
	id := Identity{Format: MachO}
	big, little := binary.BigEndian.Uint32(data)&^1, binary.LittleEndian.Uint32(data)&^1
	switch {
	case big != 0xcafebabe && big != 0xfeedface && little != 0xfeedface:
		return Identity{}, &Error{Cause: UnknownFormat}
	case len(data) < 8:
		return id, &Error{Cause: Truncated, Format: MachO, Detail: "the header"}
	case big == 0xcafebabe:
		return identifyUniversal(data)
	case big == 0xfeedface:
		if id.Architecture = machoCPU(binary.BigEndian.Uint32(data[4:])); id.Architecture.pointerSize() != 0 {
			id.Architecture += " (big-endian)"
		}
	default:
		id.Architecture = machoCPU(binary.LittleEndian.Uint32(data[4:]))
	}
	return id, nil
}

func identifyUniversal(data []byte) (Identity, error) {
	// A Java class has the same magic, then a version of at least 45.
	count := binary.BigEndian.Uint32(data[4:])
	if count == 0 || count >= 45 {
		return Identity{}, &Error{Cause: UnknownFormat}
	}
	id := Identity{Format: MachO}
	wide := data[3]&1 != 0
	r := binread.At(data, 8)
	for range count {
		size := uint64(20)
		if wide {
			size = 32
		}
		entry := r.Bytes(size)
		if entry == nil {
			return id, &Error{Cause: Truncated, Format: MachO, Offset: 8, Detail: "the table of slices"}
		}
		s := Slice{machoCPU(binary.BigEndian.Uint32(entry)), uint64(binary.BigEndian.Uint32(entry[8:])), uint64(binary.BigEndian.Uint32(entry[12:]))}
		if wide {
			s.Offset, s.Size = binary.BigEndian.Uint64(entry[8:]), binary.BigEndian.Uint64(entry[16:])
		}
		id.Slices = append(id.Slices, s)
	}
	first := slices.IndexFunc(id.Slices, func(s Slice) bool { return s.Architecture.pointerSize() != 0 })
	id.Architecture = id.Slices[max(first, 0)].Architecture
	return id, nil
}

// Load commands, less the bit that says dyld must understand them.
const (
	lcSegment        = 0x01
	lcSymtab         = 0x02
	lcUnixThread     = 0x05
	lcDysymtab       = 0x0b
	lcLoadDylib      = 0x0c
	lcLoadWeakDylib  = 0x18
	lcSegment64      = 0x19
	lcReexportDylib  = 0x1f
	lcLazyLoadDylib  = 0x20
	lcEncryption     = 0x21
	lcDyldInfo       = 0x22
	lcUpwardDylib    = 0x23
	lcFunctionStarts = 0x26
	lcMain           = 0x28
	lcDataInCode     = 0x29
	lcEncryption64   = 0x2c
	lcExportsTrie    = 0x33
	lcChainedFixups  = 0x34
)

// Section types.
const (
	sectionPointers     = 0x06
	sectionLazyPointers = 0x07
	sectionInitializers = 0x09
	sectionFinalizers   = 0x0a
	sectionThreadData   = 0x11
	sectionThreadZeros  = 0x12
	sectionInitOffsets  = 0x16
)

type machoSection struct {
	Section
	kind          uint8
	firstIndirect uint32
}

type machoLoader struct {
	*loader
	slice    []byte
	commands map[uint32][]byte // the body of the last of each type
	starts   []uint64          // of the segments, in the file's order
	sections []machoSection
	defined  map[string]uint64 // exported names as stored
}

func loadMachO(base *loader, slice Slice) error {
	const object, executable, dylib, bundle, pie = 1, 2, 6, 8, 0x200000
	l := &machoLoader{loader: base, commands: map[uint32][]byte{}, defined: map[string]uint64{}}
	var ok bool
	if l.slice, ok = binread.Slice(l.file, slice.Offset, slice.Size); !ok {
		return l.truncated(slice.Offset, "the "+string(slice.Architecture)+" slice")
	}
	l.SliceOffset = slice.Offset
	r := binread.At(l.slice, 0)
	magic, _, kind, count, _, flags := r.U32(), r.U64(), r.U32(), r.U32(), r.U32(), r.U32()
	r.Skip(uint64(l.PointerSize - 4))
	switch {
	case r.Failed():
		return l.truncated(slice.Offset, "the header")
	case magic != 0xfeedface+uint32(l.PointerSize/8):
		return l.corrupt(slice.Offset, "magic %#x does not suit %s", magic, l.Architecture)
	case kind == object:
		return &Error{Cause: Unsupported, Format: MachO, Detail: "an object file has no addresses until it is linked"}
	}
	l.Library = kind == dylib || kind == bundle
	l.Relocatable = kind != executable || flags&pie != 0
	if err := l.readCommands(&r, count); err != nil {
		return err
	}
	l.settleSections()
	l.readEntry()
	l.readFunctionStarts()
	l.readSymbols()
	l.readFixups()
	l.applyRelocations()
	l.readSections()
	l.nameObjC()
	return nil
}

func (l *machoLoader) readCommands(r *binread.Reader, count uint32) error {
	for range count {
		at := l.SliceOffset + r.Offset()
		kind, size := r.U32()&^(1<<31), uint64(r.U32())
		if !r.Failed() && size < 8 {
			return l.corrupt(at, "a load command cannot be %d bytes long", size)
		}
		body := r.Bytes(size - 8)
		if r.Failed() {
			return l.truncated(at, "a load command")
		}
		l.commands[kind] = body
		c := binread.At(body, 0)
		switch kind {
		case lcSegment, lcSegment64:
			if err := l.readSegment(&c, at); err != nil {
				return err
			}
		case lcLoadDylib, lcLoadWeakDylib, lcReexportDylib, lcLazyLoadDylib, lcUpwardDylib:
			l.Libraries = append(l.Libraries, binread.CString(binread.Clamp(body, uint64(c.U32())-8, size)))
		case lcEncryption, lcEncryption64:
			if c.Skip(8); c.U32() != 0 {
				l.warn("the code is encrypted, so what is decoded from it is meaningless")
			}
		}
	}
	return l.settleSegments(l.SliceOffset)
}

func (l *machoLoader) readSegment(r *binread.Reader, at uint64) error {
	const readOnlyAfterFixups, pureInstructions, someInstructions = 0x10, 0x80000000, 0x400
	word := func() uint64 { return r.Uint(l.PointerSize) }
	name := binread.CString(r.Bytes(16))
	start, size, offset, fileSize := word(), word(), word(), word()
	_, access, count, flags := r.U32(), r.U32(), r.U32(), r.U32()
	l.starts = append(l.starts, start)
	for range count {
		s := machoSection{Section: Section{Name: binread.CString(r.Bytes(16))}}
		r.Skip(16)
		s.Start = word()
		s.End = s.Start + word()
		fileOffset := uint64(r.U32())
		r.Skip(12)
		attributes := r.U32()
		s.kind, s.firstIndirect = uint8(attributes), r.U32()
		if r.Skip(uint64(l.PointerSize)); r.Failed() {
			break
		}
		s.Code = attributes&(pureInstructions|someInstructions) != 0 && access&4 != 0
		s.Slots = s.kind == sectionPointers || s.kind == sectionLazyPointers
		s.Constant = access&2 == 0 || flags&readOnlyAfterFixups != 0 || s.Slots || name == "__DATA_CONST" || s.Name == "__const"
		l.sections = append(l.sections, s)
		if name == "__DWARF" {
			l.addDebug(strings.TrimPrefix(s.Name, "__"), binread.Clamp(l.slice, fileOffset, s.End-s.Start))
		} else {
			l.Sections = append(l.Sections, s.Section)
		}
	}
	if r.Failed() {
		return l.corrupt(at, "segment %q lists more sections than its command holds", name)
	}
	if access == 0 || name == "__DWARF" {
		return nil
	}
	return l.mapSegment(Segment{
		Name: name, Start: start, End: start + size, FileOffset: l.SliceOffset + offset,
		Readable: access&1 != 0, Writable: access&2 != 0, Executable: access&4 != 0,
	}, fileSize, at)
}

// command returns a reader of a load command's body, which is empty when it is absent.
func (l *machoLoader) command(kind uint32) binread.Reader { return binread.At(l.commands[kind], 0) }

// table returns the bytes that the next offset and count in r describe.
func (l *machoLoader) table(r *binread.Reader, entrySize uint64) []byte {
	offset, size := uint64(r.U32()), uint64(r.U32())*entrySize
	data, ok := binread.Slice(l.slice, offset, size)
	if !ok && size > 0 {
		l.warn("a link table at offset %#x runs past the end of the file", l.SliceOffset+offset)
	}
	return data
}

func (l *machoLoader) linkData(kind uint32) []byte {
	r := l.command(kind)
	return l.table(&r, 1)
}

func (l *machoLoader) readEntry() {
	if r := l.command(lcMain); r.Len() > 0 {
		l.Entry, l.EntryIsMain = l.Base+r.U64(), true
	} else if r := l.command(lcUnixThread); r.Len() > 0 {
		registersBefore := map[Architecture]int{X86: 10, X8664: 16, ARM64: 32}[l.Architecture]
		r.Skip(uint64(8 + registersBefore*l.PointerSize))
		l.Entry = r.Uint(l.PointerSize)
	}
}

func (l *machoLoader) readFunctionStarts() {
	for r, address := binread.At(l.linkData(lcFunctionStarts), 0), l.Base; ; {
		step := r.ULEB()
		if step == 0 {
			break
		}
		address += step
		// The list is complete, so each function runs to the next one.
		if n := len(l.Unwind); n > 0 {
			l.Unwind[n-1].End = min(l.Unwind[n-1].End, address)
		}
		if s := l.SectionAt(address); s != nil {
			l.Unwind = append(l.Unwind, Unwind{Start: address, End: s.End})
		}
	}
	for r := binread.At(l.linkData(lcDataInCode), 0); r.Len() >= 8; r.Skip(2) {
		start := l.Base + uint64(r.U32())
		l.DataInCode = append(l.DataInCode, Range{start, start + uint64(r.U16())})
	}
}

func (l *machoLoader) readSections() {
	var threadStart uint64
	for _, s := range l.sections {
		switch size := s.End - s.Start; s.kind {
		case sectionInitializers, sectionFinalizers:
			l.addInitializers(s.Start, size)
		case sectionInitOffsets:
			for r := binread.At(l.span(s.Start, size), 0); r.Len() >= 4 && l.spend(1); {
				l.Initializers = append(l.Initializers, l.Base+uint64(r.U32()))
			}
		case sectionThreadData, sectionThreadZeros:
			if l.TLS == nil {
				l.TLS, threadStart = &TLS{Alignment: 16}, s.Start
			}
			if l.TLS.Size = s.End - threadStart; s.kind == sectionThreadData {
				l.TLS.Data = l.span(threadStart, l.TLS.Size)
			}
		}
	}
	if s := l.Section("__unwind_info"); s != nil {
		l.readCompactHandlers(l.span(s.Start, s.End-s.Start))
	}
	if len(l.Unwind) > 0 {
		return // the function starts say it all, and some linkers leave __eh_frame unrelocated
	}
	if s := l.Section("__eh_frame"); s != nil {
		l.readEHFrame(s.Start, s.End-s.Start)
	}
	if s := l.Section("__unwind_info"); s != nil {
		l.readCompactUnwind(l.span(s.Start, s.End-s.Start))
	}
}

// readCompactUnwind lists starts only: one entry covers a run of functions that unwind alike.
func (l *machoLoader) readCompactUnwind(table []byte) {
	const regular, compressed, notAStart = 2, 3, 1 << 31
	header := binread.At(table, 4)
	commonAt, common := uint64(header.U32()), uint64(header.U32())
	header.Skip(8)
	index := binread.At(table, uint64(header.U32()))
	for pages := header.U32(); pages > 1 && !index.Failed(); pages-- {
		first, pageAt, _ := uint64(index.U32()), uint64(index.U32()), index.U32()
		page := binread.At(table, pageAt)
		kind, entriesAt, count, ownAt := page.U32(), uint64(page.U16()), page.U16(), pageAt+uint64(page.U16())
		if kind != regular && kind != compressed {
			continue
		}
		for entries := binread.At(table, pageAt+entriesAt); count > 0 && entries.Len() >= 4 && l.spend(1); count-- {
			start := uint64(entries.U32())
			var encoding uint32
			if kind == regular {
				encoding = entries.U32()
			} else {
				r := binread.At(table, commonAt+4*(start>>24))
				if start>>24 >= common {
					r = binread.At(table, ownAt+4*(start>>24-common))
				}
				start, encoding = first+start&0xffffff, r.U32()
			}
			// A zero encoding also marks padding and the end of the last function.
			if encoding != 0 && encoding&notAStart == 0 {
				l.Unwind = append(l.Unwind, Unwind{Start: l.Base + start})
			}
		}
	}
}
