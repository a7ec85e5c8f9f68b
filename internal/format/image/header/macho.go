package header

import (
	"errors"

	"rea/internal/base/binread"
)

// ErrNotMachO is the error for a file of another format.
var ErrNotMachO = errors.New("it is not a Mach-O file")

// The magic numbers. Each has its low bit set in the 64-bit form.
const (
	machoMagic     = 0xfeedface
	universalMagic = 0xcafebabe
)

// A MachOSlice is one CPU's part of a file.
type MachOSlice struct {
	CPU, Subtype uint32
	Offset, Size uint64
	AlignmentLog uint32
}

// thinOrder returns the byte order of a thin file, and false for anything else.
func thinOrder(data []byte) (binread.Order, bool) {
	for _, order := range []binread.Order{binread.LittleEndian, binread.BigEndian} {
		if r := order.At(data, 0); r.U32()&^1 == machoMagic {
			return order, true
		}
	}
	return 0, false
}

// MachOSlices lists the parts of a universal file, or a thin one as its only part.
// When the list is cut short, what is missing of it is zero and comes with the error.
func MachOSlices(data []byte) (all []MachOSlice, universal bool, err error) {
	if order, thin := thinOrder(data); thin {
		r := order.At(data, 4)
		cpu := r.U32()
		if r.Failed() {
			err = cutShort(0, "the header")
		}
		return []MachOSlice{{CPU: cpu, Subtype: r.U32(), Size: uint64(len(data))}}, false, err
	}
	// A Java class has the same magic, then a version of at least 45.
	const firstJavaVersion = 45
	r := binread.BigEndian.At(data, 0)
	magic, count := r.U32(), r.U32()
	switch {
	case magic&^1 != universalMagic:
		return nil, false, ErrNotMachO
	case r.Failed():
		return nil, true, cutShort(0, "the header")
	case count == 0 || count >= firstJavaVersion:
		return nil, false, ErrNotMachO
	}
	tableAt, word := r.Offset(), 4<<(magic&1)
	for range count {
		all = append(all, MachOSlice{r.U32(), r.U32(), r.Uint(word), r.Uint(word), r.U32()})
		r.Skip(uint64(word - 4))
	}
	if r.Failed() {
		err = cutShort(tableAt, "the table of slices")
	}
	return all, true, err
}

// A MachO is the header of one slice. Its offsets count from the slice's start.
type MachO struct {
	Data         []byte
	Word         int // the size of an address
	Order        binread.Order
	CPU          uint32
	Type, Flags  uint32
	CommandCount int
	CommandsEnd  uint64
}

// ReadMachO reads the header of a thin file or of a slice. One that is cut short after its magic comes with the error.
func ReadMachO(data []byte) (*MachO, error) {
	order, thin := thinOrder(data)
	if !thin {
		return nil, ErrNotMachO
	}
	r := order.At(data, 0)
	f := &MachO{Data: data, Order: order, Word: 4 << (r.U32() & 1), CPU: r.U32()}
	r.Skip(4) // the subtype
	f.Type, f.CommandCount = r.U32(), int(r.U32())
	f.CommandsEnd = f.commandsAt() + uint64(r.U32())
	f.Flags = r.U32()
	if uint64(len(data)) < f.commandsAt() {
		return f, cutShort(0, "the header")
	}
	return f, nil
}

func (f *MachO) commandsAt() uint64 { return uint64(24 + f.Word) }

// A CommandKind is the type of a load command, less the bit that says that dyld must understand it.
type CommandKind uint32

// The load commands that some caller reads.
const (
	LCSegment        CommandKind = 0x01
	LCSymtab         CommandKind = 0x02
	LCUnixThread     CommandKind = 0x05
	LCDysymtab       CommandKind = 0x0b
	LCLoadDylib      CommandKind = 0x0c
	LCIDDylib        CommandKind = 0x0d
	LCLoadWeakDylib  CommandKind = 0x18
	LCSegment64      CommandKind = 0x19
	LCUUID           CommandKind = 0x1b
	LCRPath          CommandKind = 0x1c
	LCCodeSignature  CommandKind = 0x1d
	LCReexportDylib  CommandKind = 0x1f
	LCLazyLoadDylib  CommandKind = 0x20
	LCEncryption     CommandKind = 0x21
	LCDyldInfo       CommandKind = 0x22
	LCUpwardDylib    CommandKind = 0x23
	LCMinMacOS       CommandKind = 0x24
	LCMinIOS         CommandKind = 0x25
	LCFunctionStarts CommandKind = 0x26
	LCMain           CommandKind = 0x28
	LCDataInCode     CommandKind = 0x29
	LCEncryption64   CommandKind = 0x2c
	LCMinTVOS        CommandKind = 0x2f
	LCMinWatchOS     CommandKind = 0x30
	LCBuildVersion   CommandKind = 0x32
	LCExportsTrie    CommandKind = 0x33
	LCChainedFixups  CommandKind = 0x34
)

// IsSegment reports whether the command describes a segment.
func (k CommandKind) IsSegment() bool { return k == LCSegment || k == LCSegment64 }

// IsEncryption reports whether the command describes a range that may be encrypted.
func (k CommandKind) IsEncryption() bool { return k == LCEncryption || k == LCEncryption64 }

// IsDependency reports whether the command names a library to load.
func (k CommandKind) IsDependency() bool {
	switch k {
	case LCLoadDylib, LCLoadWeakDylib, LCReexportDylib, LCLazyLoadDylib, LCUpwardDylib:
		return true
	default:
		return false
	}
}

// A Command is a load command. The zero value has no fields.
type Command struct {
	Kind     CommandKind
	Required bool
	Offset   uint64
	Data     []byte // with its type and size
	order    binread.Order
}

const commandHeader = 8

// Fields returns a reader of what follows the command's type and size.
func (c Command) Fields() binread.Reader { return c.order.At(c.Data, commandHeader) }

// Field returns the nth 32-bit field after the type and the size, or 0.
func (c Command) Field(n int) uint32 {
	r := c.order.At(c.Data, uint64(commandHeader+4*n))
	return r.U32()
}

// Path returns the text of a command that names a library or a directory.
func (c Command) Path() string { return binread.CString(from(c.Data, uint64(c.Field(0)))) }

// Commands returns the load commands, up to the first that is damaged.
func (f *MachO) Commands() (all []Command, err error) {
	const required = 1 << 31
	at := f.commandsAt()
	for range f.CommandCount {
		r := f.Order.At(f.Data, at)
		kind, size := r.U32(), uint64(r.U32())
		data, whole := binread.Slice(f.Data, at, size)
		switch {
		case r.Failed() || !whole:
			return all, cutShort(at, "a load command")
		case size < commandHeader:
			return all, damaged(at, "a load command cannot be %d bytes long", size)
		}
		all = append(all, Command{CommandKind(kind &^ required), kind&required != 0, at, data, f.Order})
		at += size
	}
	return all, nil
}

// A MachOSegment is a mapped range and its sections.
type MachOSegment struct {
	Name                                string
	Address, Size, FileOffset, FileSize uint64
	Access                              Access
	Flags                               uint32
	Sections                            []MachOSection
}

// A MachOSection is a named part of a segment.
type MachOSection struct {
	Name                    string
	Address, Size           uint64
	FileOffset, Relocations uint32
	Flags                   uint32 // its type is the low byte
	FirstIndirect           uint32 // its first row in the table of indirect symbols
}

// Segment reads a segment's command, with as many sections as that holds.
func (f *MachO) Segment(c Command) (MachOSegment, error) {
	const nameSize = 16
	r := c.Fields()
	s := MachOSegment{
		Name:    binread.CString(r.Bytes(nameSize)),
		Address: r.Uint(f.Word), Size: r.Uint(f.Word), FileOffset: r.Uint(f.Word), FileSize: r.Uint(f.Word),
	}
	r.Skip(4) // the most access that it may be given
	access, count := r.U32(), r.U32()
	s.Access, s.Flags = Access{access&1 != 0, access&2 != 0, access&4 != 0}, r.U32()
	for range count {
		section := MachOSection{Name: binread.CString(r.Bytes(nameSize))}
		r.Skip(nameSize) // the segment's name again
		section.Address, section.Size = r.Uint(f.Word), r.Uint(f.Word)
		section.FileOffset = r.U32()
		r.Skip(8) // the alignment, and where its relocations are
		section.Relocations = r.U32()
		section.Flags, section.FirstIndirect = r.U32(), r.U32()
		r.Skip(uint64(f.Word))
		if r.Failed() {
			break
		}
		s.Sections = append(s.Sections, section)
	}
	if r.Failed() {
		return s, damaged(c.Offset, "segment %q lists more sections than its command holds", s.Name)
	}
	return s, nil
}

// The CPU types.
const (
	CPUX86     = 7
	CPUARM     = 12
	CPUPowerPC = 18
	CPU64      = 1 << 24 // added to those
	CPU64On32  = 2 << 24 // likewise, for 64-bit code with 32-bit pointers
)

// ThreadEntry returns the program counter among the registers of an LC_UNIXTHREAD.
func (f *MachO) ThreadEntry(c Command) uint64 {
	registersBefore := map[uint32]int{CPUX86: 10, CPUX86 | CPU64: 16, CPUARM: 15, CPUARM | CPU64: 32}[f.CPU]
	r := c.Fields()
	r.Skip(uint64(8 + registersBefore*f.Word)) // after the flavour and the count
	return r.Uint(f.Word)
}
