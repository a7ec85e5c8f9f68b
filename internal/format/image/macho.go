package image

import (
	"debug/macho"
	"errors"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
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
	header   *header.MachO
	commands map[header.CommandKind]header.Command // the last of each kind
	starts   []uint64                              // of the segments, in the file's order
	sections []machoSection
	defined  map[string]uint64 // exported names as stored
}

func loadMachO(base *loader, slice Slice) error {
	l := &machoLoader{loader: base, commands: map[header.CommandKind]header.Command{}, defined: map[string]uint64{}}
	l.SliceOffset = slice.Offset
	if err := l.readHeader(slice); err != nil {
		return err
	}
	if err := l.readCommands(); err != nil {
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

func (l *machoLoader) readHeader(slice Slice) error {
	data, whole := binread.Slice(l.file, slice.Offset, slice.Size)
	if !whole {
		return l.truncated(slice.Offset, "the "+string(slice.Architecture)+" slice")
	}
	f, err := header.ReadMachO(data)
	switch {
	case f == nil || f.Word != l.PointerSize || f.Order != l.Order:
		magic := binread.At(data, 0)
		return l.corrupt(slice.Offset, "magic %#x does not suit %s", magic.U32(), l.Architecture)
	case err != nil:
		return fromProblem(MachO, slice.Offset, err)
	}
	kind := macho.Type(f.Type)
	if kind == macho.TypeObj {
		return errObjectFile(MachO)
	}
	l.header = f
	l.Library = kind == macho.TypeDylib || kind == macho.TypeBundle
	l.Relocatable = kind != macho.TypeExec || f.Flags&macho.FlagPIE != 0
	return nil
}

func (l *machoLoader) readCommands() error {
	const encryptionMethod = 2 // the field, which is 0 for none
	commands, problem := l.header.Commands()
	for _, c := range commands {
		l.commands[c.Kind] = c
		switch {
		case c.Kind.IsSegment():
			if err := l.readSegment(c); err != nil {
				return err
			}
		case c.Kind.IsDependency():
			l.Libraries = append(l.Libraries, c.Path())
		case c.Kind == header.LCRPath:
			l.SearchPaths = append(l.SearchPaths, c.Path())
		case c.Kind.IsEncryption() && c.Field(encryptionMethod) != 0:
			l.warn("the code is encrypted, so what is decoded from it is meaningless")
		}
	}
	if problem != nil {
		return fromProblem(MachO, l.SliceOffset, problem)
	}
	return l.settleSegments(l.SliceOffset)
}

func (l *machoLoader) readSegment(c header.Command) error {
	const readOnlyAfterFixups, pureInstructions, someInstructions = 0x10, 0x80000000, 0x400
	segment, err := l.header.Segment(c)
	if err != nil {
		return fromProblem(MachO, l.SliceOffset, err)
	}
	l.starts = append(l.starts, segment.Address)
	frozen := !segment.Access.Write || segment.Flags&readOnlyAfterFixups != 0 || segment.Name == "__DATA_CONST"
	for _, row := range segment.Sections {
		s := machoSection{
			Section{Name: row.Name, Start: row.Address, End: row.Address + row.Size}, uint8(row.Flags),
			row.FirstIndirect,
		}
		s.Code = row.Flags&(pureInstructions|someInstructions) != 0 && segment.Access.Execute
		s.Slots = s.kind == sectionPointers || s.kind == sectionLazyPointers
		s.Constant = frozen || s.Slots || s.Name == "__const"
		l.sections = append(l.sections, s)
		if segment.Name == "__DWARF" {
			l.addDebug(strings.TrimPrefix(s.Name, "__"), binread.Clamp(l.header.Data, uint64(row.FileOffset), row.Size))
		} else {
			l.Sections = append(l.Sections, s.Section)
		}
	}
	if segment.Access == (header.Access{}) || segment.Name == "__DWARF" {
		return nil
	}
	s := newSegment(segment.Name, segment.Address, segment.Size, l.SliceOffset+segment.FileOffset, segment.Access)
	return l.mapSegment(s, segment.FileSize, l.SliceOffset+c.Offset)
}

func (l *machoLoader) has(kind header.CommandKind) bool { return l.commands[kind].Data != nil }

// noteCutTable warns of a link table that could not be read.
func (l *machoLoader) noteCutTable(err error) {
	if problem, ok := errors.AsType[*header.Problem](err); ok {
		l.warn("a link table at offset %#x runs past the end of the file", l.SliceOffset+problem.Offset)
	}
}

// table returns the one that a command's nth field and the next describe, or nil when the command is absent.
func (l *machoLoader) table(kind header.CommandKind, n int, rowSize uint64) []byte {
	if !l.has(kind) {
		return nil
	}
	data, err := l.header.LinkTable(l.commands[kind], n, rowSize)
	l.noteCutTable(err)
	return data
}

func (l *machoLoader) linkData(kind header.CommandKind) []byte { return l.table(kind, 0, 1) }

func (l *machoLoader) readEntry() {
	if r := l.commands[header.LCMain].Fields(); r.Len() > 0 {
		l.Entry, l.EntryIsMain = l.Base+r.U64(), true
	} else if l.has(header.LCUnixThread) {
		l.Entry = l.header.ThreadEntry(l.commands[header.LCUnixThread])
	}
}

func (l *machoLoader) readFunctionStarts() {
	for r, address := binread.At(l.linkData(header.LCFunctionStarts), 0), l.Base; ; {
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
	for r := binread.At(l.linkData(header.LCDataInCode), 0); r.Len() >= 8; r.Skip(2) {
		start := l.Base + uint64(r.U32())
		l.DataInCode = append(l.DataInCode, Range{start, start + uint64(r.U16())})
	}
}

func (l *machoLoader) readSections() {
	var threadStart uint64
	for _, s := range l.sections {
		switch size := s.End - s.Start; s.kind {
		case sectionInitializers:
			l.Initializers = append(l.Initializers, l.functionsAt(s.Start, size)...)
		case sectionFinalizers:
			l.Finalizers = append(l.Finalizers, l.functionsAt(s.Start, size)...)
		case sectionInitOffsets:
			for r := binread.At(l.span(s.Start, size), 0); r.Len() >= 4 && l.spend(1); {
				l.Initializers = append(l.Initializers, l.Base+uint64(r.U32()))
			}
		case sectionThreadData, sectionThreadZeros:
			if l.TLS == nil {
				l.TLS, threadStart = &TLS{Alignment: 16}, s.Start
			}
			l.TLS.Size = s.End - threadStart
			if s.kind == sectionThreadData {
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
	fields := binread.At(table, 4)
	commonAt, common := uint64(fields.U32()), uint64(fields.U32())
	fields.Skip(8)
	index := binread.At(table, uint64(fields.U32()))
	for pages := fields.U32(); pages > 1 && !index.Failed(); pages-- {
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
