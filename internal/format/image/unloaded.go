package image

import (
	"bytes"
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
var toolSections = []string{".debug", ".zdebug", ".gdb", ".stab", ".comment", ".gnu", ".note", ".llvm", ".ARM.attributes", ".GCC."}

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

// readUnloaded takes the end of the section headers.
func (l *elfLoader) readUnloaded(end uint64) {
	const shtProgbits = 1
	for _, s := range l.sections {
		if s.kind != shtNobits {
			end = max(end, s.offset+s.size)
		}
		forTools := slices.ContainsFunc(toolSections, func(prefix string) bool { return strings.HasPrefix(s.name, prefix) })
		if s.kind == shtProgbits && s.flags&shfAlloc == 0 && !forTools {
			l.addUnloaded("section "+s.name, l.content(s))
		}
	}
	l.addAppended(end)
}

// readUnloaded takes the end of the sections and symbols. A signature at the end of the file is left out.
func (l *peLoader) readUnloaded(end uint64) {
	const peCertificates = 4 // its address is an offset in the file
	signature := l.directories[peCertificates]
	if signature != (Range{}) && signature.End-l.Base == uint64(len(l.file)) {
		l.addUnloaded("appended data", binread.Clamp(l.file[:signature.Start-l.Base], end, uint64(len(l.file))))
		return
	}
	l.addAppended(end)
}

// noteDirectories lists the data directories among LoaderTables. Resources are the program's own.
func (l *peLoader) noteDirectories() {
	const peDebug, peLoadConfig, debugEntrySize, debugAddressField = 6, 10, 28, 20
	for _, index := range []int{peExports, peImports, peExceptions, peRelocations, peDebug, peLoadConfig, peDelayImports} {
		if d := l.directories[index]; d.Start != 0 {
			l.LoaderTables = append(l.LoaderTables, d.Start)
		}
	}
	// The load configuration points to the tables of Control Flow Guard and its kin.
	config := l.directories[peLoadConfig]
	for _, r := range l.Relocations {
		if r.Kind == Internal && r.Address >= config.Start && r.Address < config.End {
			l.LoaderTables = append(l.LoaderTables, r.Target)
		}
	}
	for r := l.directory(peDebug); r.Len() >= debugEntrySize; {
		entry := binread.At(r.Bytes(debugEntrySize), debugAddressField)
		l.LoaderTables = append(l.LoaderTables, l.Base+uint64(entry.U32()))
	}
}
