// Package program discovers a whole image's functions, references and strings.
package program

import (
	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/types/ctype"
)

// A Program is the result of discovery. It is safe for concurrent use.
type Program struct {
	Image *image.Image
	CPU   arch.CPU
	// ABI is the convention of the image's functions, unless Function.Go is set.
	ABI       arch.ABI
	Functions []*Function // by entry
	// GOT is the value of the PIC register on entry to a 32-bit x86 PLT stub, or 0.
	GOT uint64
	// Limitations say where discovery stopped short.
	Limitations []string

	compiledByGo bool
	references   referenceIndex
	owners       ownerIndex
	names        nameIndex
	text         stringIndex
}

// A Function is one discovered function.
type Function struct {
	Index int // in Program.Functions
	Entry uint64
	// Name is for people: demangled without parameters, an import's for its
	// stub, or sub_<hex>. Symbol is the name as stored, or "".
	Name, Symbol string
	// Blocks[0] starts at Entry; the rest follow by address. They include the
	// function's split-off cold parts, and may be shared with another function.
	Blocks []Block
	// Detached holds its code that no known path from Entry reaches, such as
	// exception handlers and the cases of an unresolved switch.
	Detached []image.Range
	// Import is set when the function only jumps to that import (a PLT stub).
	Import *image.Import
	// Thunk is set when it only jumps to that function, through its PLT too.
	Thunk        *Function
	NoReturn     bool
	Exported     bool
	AddressTaken bool // by code or data, not counting PLT slots and unwind tables
	Go           bool // compiled by Go, with the register ABI
	// Stub says that the linker made it, to reach Import or Thunk through a slot.
	Stub bool

	unresolved []uint64
}

// An Exit is how a block ends.
type Exit uint8

// The exits. A call that returns does not end a block.
const (
	Falls        Exit = iota // into Succs[0], with or without a jump
	Branches                 // to Succs[0] when the branch is taken, else Succs[1]
	Switches                 // through Table to one of Succs
	Returns                  //
	TailCalls                // a jump, direct or not, to another function; or falling into one at End
	BranchesAway             // a conditional tail call, else Succs[0]
	Stops                    // a trap, or a call that never returns
	Unresolved               // an indirect jump inside the function whose targets are unknown
	Undecodable              // the bytes at End are not an instruction
)

// A Block is a run of instructions entered only at its start. It is empty when
// it stands for a target outside the function or for bytes that do not decode.
type Block struct {
	Start, End uint64
	Succs      []int32 // indices in Function.Blocks; distinct but for Branches
	Table      *JumpTable
	Exit       Exit

	last      uint8 // length of the last instruction
	jumps     bool  // it is an unconditional jump
	afterCall bool  // it is a call, or padding after one
}

// A JumpTable is the table behind a Switches exit.
type JumpTable struct {
	Address   uint64 // of the entry that gives Targets[0]
	EntrySize int
	Targets   []uint64 // one per entry, in order
}

// DataModel returns the sizes of C's types on the image's platform.
func (p *Program) DataModel() ctype.DataModel {
	return ctype.ModelOf(p.Image.PointerSize, p.ABI == arch.Windows)
}

// CompiledByGo reports whether the image has Go's table of functions.
func (p *Program) CompiledByGo() bool { return p.compiledByGo }
