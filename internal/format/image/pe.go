package image

import (
	"fmt"
	"strconv"
	"strings"

	"rea/internal/base/binread"
)

var peMachines = map[uint16]Architecture{
	0x14c: X86, 0x8664: X8664, 0xaa64: ARM64, 0x166: "mips", 0x1c0: "arm", 0x1c2: "arm", 0x1c4: "arm",
	0x1f0: "ppc", 0x200: "ia64", 0xebc: "efi bytecode", 0x5032: "riscv32", 0x5064: "riscv64", 0x6264: "loongarch",
}

// peHeader returns the offset of the PE signature.
func peHeader(data []byte) uint64 {
	r := binread.At(data, 0x3c)
	return uint64(r.U32())
}

func identifyPE(data []byte) (Identity, error) {
	id := Identity{Format: PE}
	if len(data) < 0x40 {
		return id, &Error{Cause: Truncated, Format: PE, Detail: "the DOS header"}
	}
	at := peHeader(data)
	r := binread.At(data, at)
	signature, machine := r.U32(), r.U16()
	switch {
	case r.Failed() && at < 0x1000:
		return id, &Error{Cause: Truncated, Format: PE, Offset: at, Detail: "the header"}
	case r.Failed() || signature != 0x4550:
		// A DOS program, or text that happens to start with "MZ".
		return Identity{}, &Error{Cause: UnknownFormat}
	}
	if id.Architecture = peMachines[machine]; id.Architecture == "" {
		id.Architecture = Architecture(fmt.Sprintf("machine %#x", machine))
	}
	return id, nil
}

// Data directories.
const (
	peExports      = 0
	peImports      = 1
	peExceptions   = 3
	peRelocations  = 5
	peTLS          = 9
	peIAT          = 12
	peDelayImports = 13
	peCLR          = 14
)

type peLoader struct {
	*loader
	directories [16]Range // empty when absent
	starts      []uint64  // of each section by number, 0 when it is not mapped
	names       stringTable
	storedEnd   uint64 // in the file, of the last section

	handlerTablesRead map[uint64]bool
}

func loadPE(base *loader) error {
	const relocationsStripped, isDLL, symbolSize = 1, 0x2000, 18
	l := &peLoader{loader: base, handlerTablesRead: map[uint64]bool{}}
	header := peHeader(l.file)
	r := binread.At(l.file, header+6)
	sections, _, symbolsAt, symbols := r.U16(), r.U32(), uint64(r.U32()), uint64(r.U32())
	optionalSize, flags := uint64(r.U16()), r.U16()
	optionalAt := r.Offset()
	imageBase, headersSize, err := l.readOptionalHeader(optionalAt)
	if err != nil {
		return err
	}
	if symbolsAt != 0 {
		t := binread.At(l.file, symbolsAt+symbols*symbolSize)
		l.names = stringTable(binread.Clamp(l.file, symbolsAt+symbols*symbolSize, uint64(t.U32())))
	}
	headers := Segment{Name: "headers", Start: imageBase, End: imageBase + headersSize, Readable: true}
	if err := l.mapSegment(headers, min(headersSize, uint64(len(l.file))), optionalAt); err != nil {
		return err
	}
	if err := l.readSections(optionalAt+optionalSize, int(sections), imageBase); err != nil {
		return err
	}
	l.Base, l.Library = imageBase, flags&isDLL != 0
	l.readBaseRelocations()
	complete := len(l.Relocations) > 0 && flags&relocationsStripped == 0
	l.Relocatable, l.RelocatedCode = complete && l.PointerSize == 8, complete && l.PointerSize == 4
	l.readImports()
	l.readExports()
	if symbolsAt != 0 {
		l.readSymbols(binread.Clamp(l.file, symbolsAt, symbols*symbolSize))
	}
	l.applyRelocations()
	l.readTLS()
	l.readExceptions()
	l.noteDirectories()
	if symbolsAt != 0 {
		l.storedEnd = max(l.storedEnd, symbolsAt+symbols*symbolSize+uint64(len(l.names)))
	}
	l.readUnloaded(l.storedEnd)
	if s := l.Section(".eh_frame"); s != nil {
		l.readEHFrame(s.Start, s.End-s.Start)
	} else if s := l.Section(".eh_fram"); s != nil { // a stripped file keeps eight letters
		l.readEHFrame(s.Start, s.End-s.Start)
	}
	if iat := l.directories[peIAT]; !l.holdsCode(iat.Start) {
		l.carve(Section{Name: "IAT", Start: iat.Start, End: iat.End, Constant: true, Slots: true})
	}
	if l.directories[peCLR] != (Range{}) {
		l.warn("this is a .NET assembly; its managed code is not machine code")
	}
	return nil
}

func (l *peLoader) readOptionalHeader(at uint64) (imageBase, headersSize uint64, err error) {
	r := binread.At(l.file, at)
	magic := r.U16()
	r.Skip(14)
	entry := uint64(r.U32())
	r.Skip(uint64(12 - l.PointerSize))
	imageBase = r.Uint(l.PointerSize)
	r.Skip(28)
	headersSize = uint64(r.U32())
	r.Skip(uint64(12 + 4*l.PointerSize))
	for i := range min(r.U32(), uint32(len(l.directories))) {
		if start, size := uint64(r.U32()), uint64(r.U32()); start != 0 {
			l.directories[i] = Range{imageBase + start, imageBase + start + size}
		}
	}
	if r.Failed() {
		return 0, 0, l.truncated(at, "the optional header")
	}
	if int(magic) != 0x0b+0x40*l.PointerSize {
		return 0, 0, l.corrupt(at, "optional header magic %#x does not suit %s", magic, l.Architecture)
	}
	if entry != 0 {
		l.Entry = imageBase + entry
	}
	return imageBase, headersSize, nil
}

func (l *peLoader) readSections(offset uint64, count int, imageBase uint64) error {
	const executable, readable, writable = 1 << 29, 1 << 30, 1 << 31
	r := binread.At(l.file, offset)
	l.starts = make([]uint64, count+1)
	for i := range count {
		at := r.Offset()
		name := binread.CString(r.Bytes(8))
		size, start, fileSize, fileOffset := uint64(r.U32()), imageBase+uint64(r.U32()), uint64(r.U32()), uint64(r.U32())
		r.Skip(12)
		flags := r.U32()
		if r.Failed() {
			return l.truncated(offset, "the section table")
		}
		if index, err := strconv.ParseUint(strings.TrimPrefix(name, "/"), 10, 32); err == nil && l.names.at(index) != "" {
			name = l.names.at(index)
		}
		l.storedEnd = max(l.storedEnd, fileOffset+fileSize)
		if size == 0 {
			size = fileSize
		}
		if strings.HasPrefix(name, ".debug_") || strings.HasPrefix(name, ".zdebug_") {
			l.addDebug(name[1:], binread.Clamp(l.file, fileOffset, min(size, fileSize)))
			continue
		}
		s := Segment{
			Name: name, Start: start, End: start + size, FileOffset: fileOffset,
			Readable: flags&readable != 0, Writable: flags&writable != 0, Executable: flags&executable != 0,
		}
		if err := l.mapSegment(s, fileSize, at); err != nil {
			return err
		}
		l.starts[i+1] = start
		l.Sections = append(l.Sections, Section{Name: name, Start: s.Start, End: s.End, Code: s.Executable, Constant: !s.Writable})
	}
	return l.settleSegments(offset)
}

func (l *peLoader) kindAt(address uint64) SymbolKind {
	if l.holdsCode(address) {
		return Function
	}
	return Object
}

func (l *peLoader) directory(index int) binread.Reader {
	d := l.directories[index]
	return binread.At(l.span(d.Start, d.End-d.Start), 0)
}

func (l *peLoader) readBaseRelocations() {
	const highLow, dir64 = 3, 10
	for r := l.directory(peRelocations); r.Len() >= 8; {
		page, size := l.Base+uint64(r.U32()), uint64(r.U32())
		for block := binread.At(r.Bytes(size-8), 0); block.Len() >= 2; {
			entry := block.U16()
			if kind := entry >> 12; kind == highLow && l.PointerSize == 4 || kind == dir64 && l.PointerSize == 8 {
				l.rebase(page + uint64(entry&0xfff))
			}
		}
	}
}

func (l *peLoader) readImports() {
	// Windows goes by the terminator and ignores the directories' sizes.
	for r := l.at(l.directories[peImports].Start); l.directories[peImports].Start != 0; {
		names, _, library, slots := r.U32(), r.U64(), r.U32(), r.U32()
		if names == 0 {
			names = slots
		}
		if slots == 0 || !l.readLibrary(library, names, slots) {
			break
		}
	}
	for r := l.at(l.directories[peDelayImports].Start); l.directories[peDelayImports].Start != 0; {
		relative, library, _, slots, names := r.U32()&1 != 0, r.U32(), r.U32(), r.U32(), r.U32()
		if r.Skip(12); !relative || slots == 0 || !l.readLibrary(library, names, slots) {
			break
		}
	}
}

func (l *peLoader) readLibrary(name, names, slots uint32) bool {
	library := l.stringAt(l.Base + uint64(name))
	l.Libraries = append(l.Libraries, library)
	l.LoaderTables = append(l.LoaderTables, l.Base+uint64(name), l.Base+uint64(names))
	r := l.at(l.Base + uint64(names))
	for slot := l.Base + uint64(slots); ; slot += uint64(l.PointerSize) {
		entry := r.Int(l.PointerSize)
		if entry == 0 {
			return l.spend(1)
		}
		imp := Import{Library: library, Kind: Function}
		if entry < 0 {
			stem, _, _ := strings.Cut(library, ".")
			imp.Name = fmt.Sprintf("%s_%d", stem, uint16(entry))
		} else {
			imp.Name = l.stringAt(l.Base + uint64(entry) + 2)
		}
		if !l.relocate(External, slot, 0, l.addImport(imp)) {
			return false
		}
	}
}

func (l *peLoader) readExports() {
	d := l.directories[peExports]
	if d.Start == 0 {
		return
	}
	r := l.at(d.Start + 16)
	firstOrdinal, count, named := r.U32(), uint64(r.U32()), uint64(r.U32())
	addresses := l.span(l.Base+uint64(r.U32()), 4*count)
	names, indexes := binread.At(l.span(l.Base+uint64(r.U32()), 4*named), 0), l.at(l.Base+uint64(r.U32()))
	done := make([]bool, len(addresses)/4)
	export := func(index int, name string) {
		entry := binread.At(addresses, 4*uint64(index))
		// An address inside the directory is the name of a forwarded export.
		if a := l.Base + uint64(entry.U32()); a != l.Base && (a < d.Start || a >= d.End) {
			l.addSymbol(Symbol{Name: name, Address: a, Kind: l.kindAt(a), Exported: true})
		}
		done[index] = true
	}
	for names.Len() >= 4 && l.spend(1) {
		if name, index := l.stringAt(l.Base+uint64(names.U32())), int(indexes.U16()); index < len(done) {
			export(index, name)
		}
	}
	for index := range done {
		if !done[index] && l.spend(1) {
			export(index, fmt.Sprintf("ordinal_%d", firstOrdinal+uint32(index)))
		}
	}
}

// readSymbols reads the COFF table that MinGW and Go leave in unstripped files.
func (l *peLoader) readSymbols(table []byte) {
	const external, static, typeFunction = 2, 3, 0x20
	for r := binread.At(table, 0); r.Len() >= 18; {
		field := r.Bytes(8)
		value, section, kind, class, extra := r.U32(), int(r.Int(2)), r.U16(), r.U8(), r.U8()
		r.Skip(18 * uint64(extra))
		name := binread.CString(field)
		if long := binread.At(field, 0); long.U32() == 0 {
			name = l.names.at(uint64(long.U32()))
		}
		if section <= 0 || section >= len(l.starts) || l.starts[section] == 0 || class != external && class != static || strings.HasPrefix(name, ".") {
			continue
		}
		if l.Architecture == X86 && (strings.HasPrefix(name, "_") || strings.HasPrefix(name, "@")) {
			name, _, _ = strings.Cut(name[1:], "@") // stdcall and fastcall add the argument size
		}
		s := Symbol{Name: name, Address: l.starts[section] + uint64(value)}
		if s.Kind = l.kindAt(s.Address); s.Kind == Function && kind != typeFunction {
			s.Kind = Label
		}
		l.addSymbol(s)
	}
}

func (l *peLoader) readTLS() {
	r := l.directory(peTLS)
	word := func() uint64 { return r.Uint(l.PointerSize) }
	start, end, _, callbacks, zeros := word(), word(), word(), word(), uint64(r.U32())
	if r.Failed() || end < start {
		return
	}
	l.TLS = &TLS{Data: l.span(start, end-start), Size: end - start + zeros, Alignment: 16}
	for list := l.at(callbacks); ; {
		callback := list.Uint(l.PointerSize)
		if callback == 0 {
			return
		}
		l.Initializers = append(l.Initializers, callback)
	}
}

func (l *peLoader) readExceptions() {
	r := l.directory(peExceptions)
	for l.Architecture == X8664 && r.Len() >= 12 {
		start, end, info := uint64(r.U32()), uint64(r.U32()), uint64(r.U32())
		l.LoaderTables = append(l.LoaderTables, l.Base+info)
		header := l.at(l.Base + info)
		flags, prologue, codes := header.U8()>>3, header.U8(), header.U8()
		const hasHandler, chained = 3, 4
		fragment := info&1 != 0 || flags&chained != 0 || prologue == 0 && codes > 0
		if end > start {
			l.Unwind = append(l.Unwind, Unwind{Start: l.Base + start, End: l.Base + end, Fragment: fragment})
		}
		if info&1 == 0 && flags&hasHandler != 0 && flags&chained == 0 {
			// After the header come the codes, padded to four bytes, and the handler routine.
			l.readHandlerData(Range{l.Base + start, l.Base + end}, l.Base+info+4+(uint64(codes)+1)/2*4+4)
		}
	}
	for l.Architecture == ARM64 && r.Len() >= 8 {
		start, info := l.Base+uint64(r.U32()), uint64(r.U32())
		words := info >> 2 & 0x7ff
		if info&3 == 0 {
			words, _ = l.Uint(l.Base+info, 4)
			words &= 0x3ffff
		}
		l.Unwind = append(l.Unwind, Unwind{Start: start, End: start + 4*words, Fragment: info&3 == 2})
		if info&3 == 0 {
			l.LoaderTables = append(l.LoaderTables, l.Base+info)
			l.readARM64Handler(Range{start, start + 4*words}, l.Base+info)
		}
	}
}

// readARM64Handler finds the handler's data in an unwind record, after its epilogues and codes.
func (l *peLoader) readARM64Handler(function Range, record uint64) {
	const hasHandler, packedEpilogue = 1 << 20, 1 << 21
	r := l.at(record)
	header := r.U32()
	epilogues, codeWords := header>>22&0x1f, header>>27
	if epilogues == 0 && codeWords == 0 {
		extension := r.U32()
		epilogues, codeWords = extension&0xffff, extension>>16&0xff
	}
	if header&packedEpilogue != 0 {
		epilogues = 0
	}
	if header&hasHandler != 0 {
		l.readHandlerData(function, record+r.Offset()+4*uint64(epilogues+codeWords)+4)
	}
}
