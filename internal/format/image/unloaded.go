package image

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"slices"
	"strings"

	"rea/internal/base/binread"
)

// An UnloadedPart is something that the file carries and no loader maps, such as an installer's payload.
type UnloadedPart struct {
	Name string
	Data []byte
}

// toolSections lists the starts of the names of the sections that compilers, linkers and debuggers keep for themselves.
var toolSections = []string{
	".debug", ".zdebug", ".gdb", ".stab", ".comment", ".gnu", ".note", ".llvm", ".ARM.attributes", ".GCC.",
}

// addAppended notes what follows the last byte that the format accounts for, unless it is padding.
func (l *loader) addAppended(end uint64) {
	for _, s := range l.Segments {
		end = max(end, s.FileOffset+uint64(len(s.Data)))
	}
	l.addUnloaded("appended data", binread.Clamp(l.file, end, uint64(len(l.file))))
}

func (l *loader) addUnloaded(name string, data []byte) {
	if len(bytes.TrimLeft(data, "\x00")) > 0 {
		l.Unloaded = append(l.Unloaded, UnloadedPart{name, data})
	}
}

func (l *elfLoader) readUnloaded() {
	table := l.header.SectionTable
	table.Count = max(table.Count, len(l.sections)) // when there are too many for the header to count
	end := table.End()
	for _, s := range l.sections {
		if s.Type != elf.SHT_NOBITS {
			end = max(end, s.Offset+s.Size)
		}
		forTools := slices.ContainsFunc(toolSections, func(prefix string) bool { return strings.HasPrefix(s.Name, prefix) })
		if s.Type == elf.SHT_PROGBITS && !s.Has(elf.SHF_ALLOC) && !forTools {
			l.addUnloaded("section "+s.Name, l.content(s))
		}
	}
	l.addAppended(end)
}

// readUnloaded takes the end of the sections and symbols. A signature at the end of the file is left out.
func (l *peLoader) readUnloaded(end uint64) {
	signature := l.extent(pe.IMAGE_DIRECTORY_ENTRY_SECURITY) // its address is an offset in the file
	if signature != (Range{}) && signature.End-l.Base == uint64(len(l.file)) {
		l.addUnloaded("appended data", binread.Clamp(l.file[:signature.Start-l.Base], end, uint64(len(l.file))))
		return
	}
	l.addAppended(end)
}

// noteDirectories lists the data directories among LoaderTables. Resources are the program's own.
func (l *peLoader) noteDirectories() {
	const debugEntrySize, debugAddressField = 28, 20
	for _, index := range []int{
		pe.IMAGE_DIRECTORY_ENTRY_EXPORT, pe.IMAGE_DIRECTORY_ENTRY_IMPORT, pe.IMAGE_DIRECTORY_ENTRY_EXCEPTION,
		pe.IMAGE_DIRECTORY_ENTRY_BASERELOC, pe.IMAGE_DIRECTORY_ENTRY_DEBUG, pe.IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG,
		pe.IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT,
	} {
		if d := l.extent(index); d.Start != 0 {
			l.LoaderTables = append(l.LoaderTables, d.Start)
		}
	}
	// The load configuration points to the tables of Control Flow Guard and its kin.
	config := l.extent(pe.IMAGE_DIRECTORY_ENTRY_LOAD_CONFIG)
	for _, r := range l.Relocations {
		if r.Kind == Internal && r.Address >= config.Start && r.Address < config.End {
			l.LoaderTables = append(l.LoaderTables, r.Target)
		}
	}
	for r := l.directory(pe.IMAGE_DIRECTORY_ENTRY_DEBUG); r.Len() >= debugEntrySize; {
		entry := binread.At(r.Bytes(debugEntrySize), debugAddressField)
		l.LoaderTables = append(l.LoaderTables, l.Base+uint64(entry.U32()))
	}
}
