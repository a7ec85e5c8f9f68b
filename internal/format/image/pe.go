package image

import (
	"cmp"
	"debug/pe"
	"fmt"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

type peLoader struct {
	*loader
	header *header.PE
	starts []uint64 // of each section, 0 when it is not mapped

	handlerTablesRead map[uint64]bool
}

func loadPE(base *loader) error {
	f, err := header.ReadPE(base.file)
	if err != nil {
		return fromProblem(PE, 0, err)
	}
	l := &peLoader{loader: base, header: f, handlerTablesRead: map[uint64]bool{}}
	if f.Word != l.PointerSize || f.Magic != header.PE32 && f.Magic != header.PE32Plus {
		return l.corrupt(f.OptionalAt, "optional header magic %#x does not suit %s", f.Magic, l.Architecture)
	}
	storedEnd, err := l.readSections()
	if err != nil {
		return err
	}
	l.Base, l.Library = f.Base, f.Characteristics&pe.IMAGE_FILE_DLL != 0
	if f.Entry != 0 {
		l.Entry = l.address(f.Entry)
	}
	l.readBaseRelocations()
	complete := len(l.Relocations) > 0 && f.Characteristics&pe.IMAGE_FILE_RELOCS_STRIPPED == 0
	l.Relocatable, l.RelocatedCode = complete && l.PointerSize == 8, complete && l.PointerSize == 4
	l.readImports()
	l.readExports()
	l.readSymbols()
	l.applyRelocations()
	l.readTLS()
	config, _ := f.LoadConfig(l.memory)
	l.Cookie = config.Cookie
	if err := l.checkHybrid(config.Hybrid); err != nil {
		return err
	}
	l.separateMergedData()
	l.readExceptions()
	l.noteDirectories()
	l.readUnloaded(max(storedEnd, f.SymbolsEnd()))
	// A stripped file keeps eight letters of the name.
	if s := cmp.Or(l.Section(".eh_frame"), l.Section(".eh_fram")); s != nil {
		l.readEHFrame(s.Start, s.End-s.Start)
	}
	if iat := l.extent(pe.IMAGE_DIRECTORY_ENTRY_IAT); !l.holdsCode(iat.Start) {
		l.carve(Section{Name: "IAT", Start: iat.Start, End: iat.End, Constant: true, Slots: true})
	}
	if l.extent(pe.IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR) != (Range{}) {
		l.warn("this is a .NET assembly; its managed code is not machine code")
	}
	return nil
}

func (l *peLoader) address(rva uint32) uint64 { return l.header.Base + uint64(rva) }

// memory is a header.Memory of what is mapped.
func (l *peLoader) memory(rva uint32) []byte { return l.Bytes(l.address(rva)) }

// extent returns where a directory lies. It is empty when the file has none.
func (l *peLoader) extent(index int) Range {
	d := l.header.Directory(index)
	if d.RVA == 0 {
		return Range{}
	}
	return Range{l.address(d.RVA), l.address(d.RVA) + uint64(d.Size)}
}

func (l *peLoader) directory(index int) binread.Reader {
	d := l.extent(index)
	return binread.At(l.span(d.Start, d.End-d.Start), 0)
}

// readSections maps the headers and the sections, and returns where the last ends in the file.
func (l *peLoader) readSections() (storedEnd uint64, err error) {
	f := l.header
	headers := newSegment("headers", f.Base, uint64(f.HeadersSize), 0, header.Access{Read: true})
	if err := l.mapSegment(headers, min(uint64(f.HeadersSize), uint64(len(l.file))), f.OptionalAt); err != nil {
		return 0, err
	}
	sections, problem := f.Sections()
	l.starts = make([]uint64, len(sections))
	for i, row := range sections {
		size, stored := uint64(cmp.Or(row.Size, row.StoredSize)), uint64(row.StoredSize)
		s := newSegment(row.Name, l.address(row.RVA), size, uint64(row.FileOffset), row.Access)
		storedEnd = max(storedEnd, s.FileOffset+stored)
		if strings.HasPrefix(s.Name, ".debug_") || strings.HasPrefix(s.Name, ".zdebug_") {
			l.addDebug(s.Name[1:], binread.Clamp(l.file, s.FileOffset, min(size, stored)))
			continue
		}
		if err := l.mapSegment(s, stored, row.At); err != nil {
			return 0, err
		}
		l.starts[i] = s.Start
		l.Sections = append(l.Sections, s.asSection())
	}
	if problem != nil {
		return 0, fromProblem(PE, 0, problem)
	}
	return storedEnd, l.settleSegments(f.SectionsAt())
}

func (l *peLoader) kindAt(address uint64) SymbolKind {
	if l.holdsCode(address) {
		return Function
	}
	return Object
}

func (l *peLoader) readBaseRelocations() {
	wholePointer := header.PERelocation32
	if l.PointerSize == 8 {
		wholePointer = header.PERelocation64
	}
	for rva, kind := range l.header.BaseRelocations(l.memory) {
		if kind == wholePointer {
			l.rebase(l.address(rva))
		}
	}
}

func (l *peLoader) readImports() {
	for row := range l.header.Libraries(l.memory) {
		library := l.stringAt(l.address(row.NameAt))
		l.Libraries = append(l.Libraries, library)
		l.LoaderTables = append(l.LoaderTables, l.address(row.NameAt), l.address(row.ImportsAt))
		for taken := range l.header.Imports(l.memory, row) {
			imp := Import{Library: library, Kind: Function}
			if taken.ByOrdinal {
				imp.Name = ordinalName(library, taken.Ordinal)
			} else {
				imp.Name = l.stringAt(l.address(taken.NameAt))
			}
			if !l.relocate(External, l.address(taken.Slot), 0, l.addImport(imp)) {
				return
			}
		}
		if !l.spend(1) {
			return
		}
	}
}

func (l *peLoader) readExports() {
	table := l.header.Exports(l.memory)
	named := make([]bool, table.Len())
	export := func(index int, name string) {
		rva := table.Address(index)
		s := Symbol{Name: name, Address: l.address(rva), Kind: l.kindAt(l.address(rva)), Exported: true}
		// An export that is forwarded lies at the name of its target, such as "NTDLL.RtlAllocateHeap".
		if table.Directory.Holds(rva) {
			s.Kind, s.Size = Object, uint64(len(l.stringAt(s.Address))+1)
		}
		if rva != 0 {
			l.addSymbol(s)
		}
	}
	for index, nameAt := range table.Names() {
		if !l.spend(1) {
			return
		}
		export(index, l.stringAt(l.address(nameAt)))
		named[index] = true
	}
	for index := range named {
		if !named[index] && l.spend(1) {
			export(index, fmt.Sprintf("ordinal_%d", table.FirstOrdinal+uint32(index)))
		}
	}
}

func (l *peLoader) readSymbols() {
	for row := range l.header.Symbols() {
		mapped := row.Section >= 0 && row.Section < len(l.starts) && l.starts[row.Section] != 0
		if !mapped || !row.External && !row.Static || strings.HasPrefix(row.Name, ".") {
			continue
		}
		s := Symbol{Name: row.Name, Address: l.starts[row.Section] + uint64(row.Value)}
		if l.Architecture == X86 && (strings.HasPrefix(s.Name, "_") || strings.HasPrefix(s.Name, "@")) {
			s.Name, _, _ = strings.Cut(s.Name[1:], "@") // stdcall and fastcall add the argument size
		}
		s.Kind = l.kindAt(s.Address)
		if s.Kind == Function && !row.Function {
			s.Kind = Label
		}
		l.addSymbol(s)
	}
}

func (l *peLoader) readTLS() {
	r := l.directory(pe.IMAGE_DIRECTORY_ENTRY_TLS)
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
