package header

import (
	"bytes"
	"debug/pe"
	"errors"
	"strconv"
	"strings"
	"sync"

	"rea/internal/base/binread"
)

// A PE is the headers of a PE file. Its addresses are relative to Base.
type PE struct {
	Data                                []byte
	Machine                             uint16
	Characteristics, DLLCharacteristics uint16
	Magic                               uint16 // of the optional header, which is at OptionalAt
	OptionalAt                          uint64
	Word                                int // the size of an address, by Magic
	Base                                uint64
	Entry, HeadersSize                  uint32

	optionalSize                 uint64
	directoriesAt                uint64
	directoryCount, sectionCount int
	symbolsAt, symbolCount       uint64
}

// The values of Magic.
const (
	PE32     = 0x10b
	PE32Plus = 0x20b
)

// ErrNotPE is the error for a file of another format, such as a DOS program or text that starts with "MZ".
var ErrNotPE = errors.New("it is not a PE file")

// ReadPE reads the file's header and its optional header. One that is cut short after naming its CPU comes with the error.
func ReadPE(data []byte) (*PE, error) {
	const dosSize, signatureField, fileHeaderSize, usualHeaders = 0x40, 0x3c, 24, 0x1000
	switch {
	case !bytes.HasPrefix(data, []byte("MZ")):
		return nil, ErrNotPE
	case len(data) < dosSize:
		return nil, cutShort(0, "the DOS header")
	}
	at := binread.LittleEndian.Uint(data[signatureField:dosSize])
	r := binread.At(data, at)
	signature := string(r.Bytes(4))
	f := &PE{Data: data, Machine: r.U16()}
	switch {
	case r.Failed() && at < usualHeaders:
		return nil, cutShort(at, "the header")
	case r.Failed() || signature != "PE\x00\x00":
		return nil, ErrNotPE
	}
	f.sectionCount = int(r.U16())
	r.Skip(4) // the time
	f.symbolsAt, f.symbolCount = uint64(r.U32()), uint64(r.U32())
	f.optionalSize, f.Characteristics = uint64(r.U16()), r.U16()
	f.OptionalAt = at + fileHeaderSize
	f.readOptional(&r)
	if r.Failed() {
		return f, cutShort(f.OptionalAt, "the optional header")
	}
	return f, nil
}

const directorySize, mostDirectories = 8, 16

func (f *PE) readOptional(r *binread.Reader) {
	f.Magic, f.Word = r.U16(), 4
	if f.Magic == PE32Plus {
		f.Word = 8
	}
	r.Skip(14) // the linker's version, and the sizes of code and data
	f.Entry = r.U32()
	r.Skip(uint64(12 - f.Word)) // the base of the code, and in PE32 of the data
	f.Base = r.Uint(f.Word)
	r.Skip(28) // alignments, versions and the image's size
	f.HeadersSize = r.U32()
	r.Skip(6) // the checksum and the subsystem
	f.DLLCharacteristics = r.U16()
	r.Skip(uint64(4*f.Word + 4)) // the sizes of stack and heap, and the loader's flags
	f.directoryCount = int(min(r.U32(), mostDirectories))
	f.directoriesAt = r.Offset()
	r.Skip(uint64(directorySize * f.directoryCount))
}

// A PEDirectory is where one of the file's tables lies. It is zero when the file has none.
type PEDirectory struct{ RVA, Size uint32 }

// Holds reports whether rva lies in the table.
func (d PEDirectory) Holds(rva uint32) bool { return rva >= d.RVA && rva-d.RVA < d.Size }

// Directory returns the one at an index such as pe.IMAGE_DIRECTORY_ENTRY_IMPORT.
func (f *PE) Directory(index int) PEDirectory {
	if index >= f.directoryCount {
		return PEDirectory{}
	}
	return f.readDirectory(f.Data, index)
}

// UncountedDirectory is Directory for all that the optional header has room for. The
// loader of .NET ignores their count, so obfuscators lower it.
func (f *PE) UncountedDirectory(index int) PEDirectory {
	return f.readDirectory(binread.Clamp(f.Data, 0, f.OptionalAt+f.optionalSize), index)
}

func (f *PE) readDirectory(data []byte, index int) PEDirectory {
	r := binread.At(data, f.directoriesAt+uint64(directorySize*index))
	return PEDirectory{r.U32(), r.U32()}
}

// A PESection is a row of the section table.
type PESection struct {
	Name                   string
	RVA, Size              uint32
	FileOffset, StoredSize uint32
	Access                 Access
	At                     uint64 // where the file describes it
}

const sectionRowSize, symbolRowSize = 40, 18

// SectionsAt returns the offset of the section table.
func (f *PE) SectionsAt() uint64 { return f.OptionalAt + f.optionalSize }

// Sections returns as many as the file describes whole.
func (f *PE) Sections() (all PESections, err error) {
	// Most files have no long name, and many rows may share one.
	names := sync.OnceValue(func() StringTable { return StringTable(f.symbolNames()) })
	r := binread.At(f.Data, f.SectionsAt())
	for range f.sectionCount {
		s := PESection{
			At: r.Offset(), Name: binread.CString(r.Bytes(8)),
			Size: r.U32(), RVA: r.U32(), StoredSize: r.U32(), FileOffset: r.U32(),
		}
		r.Skip(12) // the relocations and line numbers of an object file
		flags := r.U32()
		if r.Failed() {
			return all, cutShort(f.SectionsAt(), "the section table")
		}
		s.Access = Access{flags&pe.IMAGE_SCN_MEM_READ != 0, flags&pe.IMAGE_SCN_MEM_WRITE != 0, flags&pe.IMAGE_SCN_MEM_EXECUTE != 0}
		// A name of more than eight letters is "/" and its offset among the symbols' names.
		if digits, long := strings.CutPrefix(s.Name, "/"); long {
			offset, _ := strconv.ParseUint(digits, 10, 32)
			if name := names().At(offset); offset != 0 && name != "" {
				s.Name = name
			}
		}
		all = append(all, s)
	}
	return all, nil
}

// PESections are a file's, in its order.
type PESections []PESection

// Find returns where the file stores rva, and how many bytes of its section follow from there.
func (all PESections) Find(rva uint32) (offset, size uint64, ok bool) {
	for _, s := range all {
		if into := rva - s.RVA; rva != 0 && rva >= s.RVA && into < s.StoredSize {
			return uint64(s.FileOffset) + uint64(into), uint64(s.StoredSize - into), true
		}
	}
	return 0, 0, false
}

// Stored returns the Memory that reads the sections where the file stores them.
func (f *PE) Stored(sections PESections) Memory {
	return func(rva uint32) []byte {
		offset, size, _ := sections.Find(rva)
		return binread.Clamp(f.Data, offset, size)
	}
}

// symbolNamesRange returns where the names of the symbols lie. They start with their own size.
func (f *PE) symbolNamesRange() (offset, size uint64) {
	if f.symbolsAt == 0 {
		return 0, 0
	}
	offset = f.symbolsAt + symbolRowSize*f.symbolCount
	r := binread.At(f.Data, offset)
	return offset, uint64(r.U32())
}

func (f *PE) symbolNames() []byte {
	offset, size := f.symbolNamesRange()
	return binread.Clamp(f.Data, offset, size)
}

// SymbolsEnd returns the offset after the symbols and their names, or 0 when there are none.
func (f *PE) SymbolsEnd() uint64 {
	offset, size := f.symbolNamesRange()
	return offset + size
}

// Size returns how long the headers say that the file is, as far as they are there to say so.
func (f *PE) Size() uint64 {
	size := max(f.SectionsAt()+uint64(sectionRowSize*f.sectionCount), f.SymbolsEnd())
	if sections, err := f.Sections(); err == nil {
		for _, s := range sections {
			size = max(size, uint64(s.FileOffset)+uint64(s.StoredSize))
		}
	}
	return size
}
