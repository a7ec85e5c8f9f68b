// Package image maps ELF, PE, Mach-O and raw files, which package header reads, into one model.
// Addresses are the file's own virtual addresses; a position-independent file is not rebased.
package image

import "rea/internal/base/binread"

// A Format is an executable file format.
type Format string

// The formats.
const (
	ELF   Format = "elf"
	PE    Format = "pe"
	MachO Format = "mach-o"
	Raw   Format = "raw-binary"
)

// An Architecture is a CPU, spelled as Evidence spells it.
type Architecture string

// The architectures that the built-in engine decodes.
const (
	X86   Architecture = "x86"
	X8664 Architecture = "x86_64"
	ARM64 Architecture = "arm64"
)

// An Image is a loaded executable. It does not change after loading.
type Image struct {
	Format       Format
	Architecture Architecture
	PointerSize  int
	Order        binread.Order
	Base         uint64 // lowest mapped address, or the PE image base
	Entry        uint64 // 0 when there is none
	// Relocatable says that every absolute address in the file has a relocation,
	// so a bare constant is never an address.
	Relocatable bool
	// RelocatedCode says that every absolute address has a relocation but some are
	// operands (32-bit PE): Relocatable is false, and RelocationsIn tells them apart.
	RelocatedCode bool
	// Sectionless says that Sections are only the segments, so code sections may hold data.
	Sectionless bool
	Segments    []Segment // by address
	Sections    []Section // mapped ones, by address; the segments when the file names none
	Symbols     []Symbol  // defined ones, by address
	Imports     []Import
	Relocations []Relocation // by address
	TLS         *TLS
	Libraries   []string // those it depends on, in the file's order
	// SearchPaths are where an ELF or Mach-O file tells the loader to look for them.
	SearchPaths []string
	Library     bool // a shared library rather than a program
	// EntryIsMain says that Entry is the C main function, as with LC_MAIN.
	EntryIsMain bool
	Unwind      []Unwind   // by address
	CallSites   []CallSite // by address
	// The loader runs Initializers at the start and Finalizers at exit, each in their order.
	Initializers, Finalizers []uint64
	// GOT is the address of the ELF global offset table (DT_PLTGOT), or 0.
	GOT uint64
	// Cookie is the address of the secret that a PE file guards its stack frames with, or 0.
	Cookie uint64
	// DataInCode lists parts of code sections that the file marks as data.
	DataInCode []Range
	// Debug lists the DWARF sections, which are not mapped.
	Debug []DebugSection
	// LoaderTables are the starts of the tables that a PE file keeps among its data for a loader, an unwinder or a debugger.
	LoaderTables []uint64
	Unloaded     []UnloadedPart
	// SliceOffset is where the chosen slice starts in a universal file.
	SliceOffset uint64
	// Warnings name the damaged or unsupported parts that loading passed over.
	Warnings []string

	copies       []CopiedObject // by address
	handlerData  []handlerData  // of Windows compilers, by function
	actionTables []actionTable
	pushes       []push // by address
}

// A Range is the addresses in [Start, End).
type Range struct{ Start, End uint64 }

// An Unwind is a piece of code that an unwind or function-start table lists.
type Unwind struct {
	Start, End uint64 // End is 0 when the table gives only starts
	// Fragment says that a frame is already set up at Start, so this is a
	// split-off part of a function and not an entry.
	Fragment bool
	// ListsCalls says that the code has an Itanium table of call sites, which may be empty.
	ListsCalls bool
}

// A DebugSection is one DWARF section as stored.
type DebugSection struct {
	Name string // without the format's prefix: "info", "abbrev", "line"
	Data []byte
	// Inflated is the size of the content when Data is a zlib stream, else 0.
	Inflated uint64
}

// A Segment is a mapped range, with internal relocations applied to Data and
// the slots of imports zeroed.
type Segment struct {
	Name                           string
	Start, End                     uint64
	FileOffset                     uint64
	Data                           []byte // may be shorter than the range; the rest is zero
	Readable, Writable, Executable bool
}

// A Section is a named part of a segment.
type Section struct {
	Name       string
	Start, End uint64
	Code       bool // holds instructions
	Constant   bool // never written once relocated (.rodata, .data.rel.ro, .got)
	Slots      bool // holds only pointers that the loader fills (GOT, IAT, __got)
}

// A SymbolKind says what a symbol names.
type SymbolKind uint8

// The kinds of symbol.
const (
	Label SymbolKind = iota
	Function
	Object
	ThreadLocal // Address is an offset in the TLS block
)

// A Symbol is a name that the file defines.
type Symbol struct {
	Name     string // as stored, less a version suffix and the platform's leading underscore
	Address  uint64
	Size     uint64 // 0 when unknown
	Kind     SymbolKind
	Exported bool
	// Resolves says that the function at Address only picks the one that the name stands for (an IFUNC).
	Resolves bool
}

// An Import is a name that the file takes from a library.
type Import struct {
	Name    string // normalised as Symbol.Name is
	Library string // "" when the format does not say
	Kind    SymbolKind
	Weak    bool
}

// A RelocationKind says what the loader stores at a relocated address.
type RelocationKind uint8

// The kinds of relocation.
const (
	Internal      RelocationKind = iota // the address Target, also for a symbol that the file both uses and defines
	External                            // the address of Import, plus Target
	Copy                                // the object Import itself is copied here
	Resolver                            // what the function at Target returns (IRELATIVE)
	TLSModule                           // a module number; the next word is an offset in its block
	TLSOffset                           // the offset Target in the TLS block
	TLSThread                           // that offset's distance from the thread pointer
	TLSDescriptor                       // a function giving that distance, then its argument
)

// A Relocation is a word that the loader fills.
type Relocation struct {
	Address uint64
	Target  uint64
	Import  int32 // index in Imports, or -1
	Kind    RelocationKind
}

// A CopiedObject is room in a program for a library's variable, such as stdout or a table of virtual functions.
// The loader fills it, so the file's bytes there mean nothing.
type CopiedObject struct {
	Range
	Import int32 // index in Imports
}

// TLS is the template of the file's thread-local block.
type TLS struct {
	Data      []byte
	Size      uint64
	Alignment uint64
}
