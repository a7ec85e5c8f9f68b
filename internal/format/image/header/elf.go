package header

import (
	"bytes"
	"debug/elf"
	"errors"

	"rea/internal/base/binread"
)

// An ELF is the header of an ELF file. Its methods read the rest when asked.
type ELF struct {
	Data    []byte
	Word    int // the size of an address
	Order   binread.Order
	Type    elf.Type
	Machine elf.Machine // EM_NONE when the file ends before it
	Entry   uint64

	ProgramTable, SectionTable ELFTable

	size  int // of the header, as it says itself
	names int // the index of the section that holds the others' names
}

// An ELFTable is where the header says that a table lies.
type ELFTable struct {
	Offset         uint64
	RowSize, Count int
}

// End returns the offset after the last row.
func (t ELFTable) End() uint64 { return t.Offset + uint64(t.RowSize*t.Count) }

// ErrNotELF is the error for a file of another format.
var ErrNotELF = errors.New("it is not an ELF file")

// IsELF reports whether data starts as an ELF file does.
func IsELF(data []byte) bool { return bytes.HasPrefix(data, []byte(elf.ELFMAG)) }

// ReadELF reads the file's header. One that is cut short after naming its CPU comes with the error.
func ReadELF(data []byte) (*ELF, error) {
	const machineEnd = 20
	switch {
	case !IsELF(data):
		return nil, ErrNotELF
	case len(data) < machineEnd:
		return nil, cutShort(0, "the header")
	}
	f := &ELF{Data: data}
	switch class := data[elf.EI_CLASS]; elf.Class(class) {
	case elf.ELFCLASS32:
		f.Word = 4
	case elf.ELFCLASS64:
		f.Word = 8
	default:
		return nil, damaged(elf.EI_CLASS, "class %d is neither 32-bit nor 64-bit", class)
	}
	switch order := data[elf.EI_DATA]; elf.Data(order) {
	case elf.ELFDATA2LSB:
	case elf.ELFDATA2MSB:
		f.Order = binread.BigEndian
	default:
		return nil, damaged(elf.EI_DATA, "unknown byte order %d", order)
	}
	r := f.Order.At(data, elf.EI_NIDENT)
	f.Type, f.Machine = elf.Type(r.U16()), elf.Machine(r.U16())
	r.Skip(4) // the version
	f.Entry = r.Uint(f.Word)
	f.ProgramTable.Offset, f.SectionTable.Offset = r.Uint(f.Word), r.Uint(f.Word)
	r.Skip(4) // the flags
	f.size = int(r.U16())
	f.ProgramTable.RowSize, f.ProgramTable.Count = int(r.U16()), int(r.U16())
	f.SectionTable.RowSize, f.SectionTable.Count = int(r.U16()), int(r.U16())
	f.names = int(r.U16())
	if r.Failed() {
		return f, cutShort(0, "the header")
	}
	return f, nil
}

func (f *ELF) headerSize() int { return 40 + 3*f.Word }

// An ELFProgram is a program header: a segment, or something that the loader is to know.
type ELFProgram struct {
	elf.ProgHeader
	At uint64 // where the file describes it
}

// Access returns the segment's.
func (p ELFProgram) Access() Access {
	return Access{p.Flags&elf.PF_R != 0, p.Flags&elf.PF_W != 0, p.Flags&elf.PF_X != 0}
}

// Programs returns the program headers, as many as are there. So it also serves for the
// first page of a program in a core's memory.
func (f *ELF) Programs() (all []ELFProgram, err error) {
	t := f.ProgramTable
	if t.Count > 0 && t.RowSize != 8+6*f.Word {
		const rowSizeFromEnd = 10
		return nil, damaged(uint64(f.headerSize()-rowSizeFromEnd), "a program header cannot be %d bytes long", t.RowSize)
	}
	r := f.Order.At(f.Data, t.Offset)
	for range t.Count {
		p := ELFProgram{At: r.Offset()}
		p.Type = elf.ProgType(r.U32())
		if f.Word == 8 {
			p.Flags = elf.ProgFlag(r.U32())
		}
		for _, field := range []*uint64{&p.Off, &p.Vaddr, &p.Paddr, &p.Filesz, &p.Memsz} {
			*field = r.Uint(f.Word)
		}
		if f.Word == 4 {
			p.Flags = elf.ProgFlag(r.U32())
		}
		p.Align = r.Uint(f.Word)
		if r.Failed() {
			return all, cutShort(t.Offset, "the program header table")
		}
		all = append(all, p)
	}
	return all, nil
}

// Stored returns as much of a segment as the file holds.
func (f *ELF) Stored(p ELFProgram) []byte { return binread.Clamp(f.Data, p.Off, p.Filesz) }

// BytesAt returns what the file holds for an address, up to the end of its segment, or nil.
func (f *ELF) BytesAt(programs []ELFProgram, address uint64) []byte {
	for _, p := range programs {
		if p.Type == elf.PT_LOAD && address-p.Vaddr < p.Filesz {
			return from(f.Stored(p), address-p.Vaddr)
		}
	}
	return nil
}

// An ELFSection is a section header.
type ELFSection struct {
	Name                  string
	Type                  elf.SectionType
	Flags                 elf.SectionFlag
	Address, Offset, Size uint64 // Size is as stored, so before any inflating
	Link                  uint32
}

// Has reports whether the section has a flag.
func (s ELFSection) Has(flag elf.SectionFlag) bool { return s.Flags&flag != 0 }

// Access returns the section's.
func (s ELFSection) Access() Access {
	return Access{s.Has(elf.SHF_ALLOC), s.Has(elf.SHF_WRITE), s.Has(elf.SHF_EXECINSTR)}
}

// Sections returns the section headers: all of them, or none.
func (f *ELF) Sections() ([]ELFSection, error) {
	t, names := f.SectionTable, uint64(f.names)
	count := uint64(t.Count)
	if t.Offset == 0 {
		return nil, nil
	}
	// Numbers too large for the header are in the first row.
	first, _ := f.readSection(t.Offset)
	if count == 0 && first.Type == elf.SHT_NULL && first.Size >= uint64(elf.SHN_LORESERVE) {
		count = min(first.Size, uint64(len(f.Data)))
	}
	if names == uint64(elf.SHN_XINDEX) {
		names = uint64(first.Link)
	}
	_, whole := binread.Slice(f.Data, t.Offset, count*uint64(t.RowSize))
	switch {
	case count == 0:
		return nil, nil
	case t.RowSize != 16+6*f.Word:
		return nil, damaged(t.Offset, "a section header cannot be %d bytes long", t.RowSize)
	case names >= count:
		return nil, damaged(t.Offset, "the names are in section %d of %d", names, count)
	case !whole:
		return nil, cutShort(t.Offset, "the section header table")
	}
	var text StringTable
	if names != uint64(elf.SHN_UNDEF) {
		holder, _ := f.readSection(t.Offset + names*uint64(t.RowSize))
		content, _ := f.Content(holder)
		text = StringTable(content)
	}
	all := make([]ELFSection, count)
	for i := range all {
		s, nameAt := f.readSection(t.Offset + uint64(i*t.RowSize))
		s.Name = text.At(nameAt)
		all[i] = s
	}
	return all, nil
}

func (f *ELF) readSection(offset uint64) (s ELFSection, nameAt uint64) {
	r := f.Order.At(f.Data, offset)
	nameAt = uint64(r.U32())
	return ELFSection{
		Type: elf.SectionType(r.U32()), Flags: elf.SectionFlag(r.Uint(f.Word)),
		Address: r.Uint(f.Word), Offset: r.Uint(f.Word), Size: r.Uint(f.Word), Link: r.U32(),
	}, nameAt
}

// Content returns a section as stored, and false when that runs past the end of the file.
func (f *ELF) Content(s ELFSection) ([]byte, bool) {
	if s.Type == elf.SHT_NOBITS {
		return nil, true
	}
	return binread.Slice(f.Data, s.Offset, s.Size)
}

// Compressed takes apart the content of a section that has SHF_COMPRESSED.
func (f *ELF) Compressed(content []byte) (method elf.CompressionType, inflated uint64, stream []byte) {
	r := f.Order.At(content, 0)
	method = elf.CompressionType(r.U32())
	r.Skip(uint64(f.Word - 4))
	inflated = r.Uint(f.Word)
	r.Skip(uint64(f.Word)) // the alignment
	return method, inflated, r.Bytes(uint64(r.Len()))
}

// ELFSize returns where the last segment or the table of sections of an ELF file ends, or 0 if its header is not sound.
func ELFSize(data []byte) int {
	f, _ := ReadELF(data) // what is there of a header may still say that more should be
	if f == nil || elf.Version(data[elf.EI_VERSION]) != elf.EV_CURRENT || f.size != f.headerSize() {
		return 0
	}
	end := int(f.SectionTable.End())
	programs, _ := f.Programs()
	for _, p := range programs {
		end = max(end, int(p.Off+p.Filesz))
	}
	return end
}
