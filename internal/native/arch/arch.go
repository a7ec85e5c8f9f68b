// Package arch says what the engine needs from a CPU, and walks code with it.
// Each CPU is a package below this one, listed in package cpus.
package arch

import "rea/internal/native/ir"

// A Flow is where control goes after an instruction.
type Flow uint8

// The kinds of flow.
const (
	Next         Flow = iota
	Jump              // to Target
	Branch            // to Target or the next instruction
	Call              // of Target
	IndirectJump      // through a register, or through memory at Data
	IndirectCall      // likewise
	Return
	Trap // ud2, int3, hlt, brk, udf
)

// An Access is what an instruction does with the address that it names.
type Access uint8

// The kinds of access.
const (
	NoAccess  Access = iota
	TakesAddr        // lea, adr
	Reads
	Writes
	Modifies  // reads, then writes
	Immediate // a constant wide enough to be an address in non-PIC code
)

// An Inst is what discovery needs of one instruction.
type Inst struct {
	Len      uint8
	Flow     Flow
	Access   Access // how Data is used
	DataSize uint8  // bytes read or written at Data
	Padding  bool   // a no-op that compilers put between functions or before loops
	Landing  bool   // endbr or bti: an indirect branch may arrive here
	// NextMode is the mode of the instruction that follows in memory, and TargetMode
	// that of Target or, for a jump through a table, of its cases.
	NextMode, TargetMode Mode
	Target               uint64 // of a direct Jump, Branch or Call
	Data                 uint64 // an address that the instruction gives whole: PC-relative or absolute
}

// Destination returns where a direct Jump, Branch or Call leads.
func (i Inst) Destination() Place { return Place{i.Target, i.TargetMode} }

// IsCall reports whether the instruction calls, directly or not.
func (i Inst) IsCall() bool { return i.Flow == Call || i.Flow == IndirectCall }

// Memory reads the image. It returns the bytes from address to the end of
// their segment, or nil.
type Memory interface {
	Bytes(address uint64) []byte
}

// An Arch decodes and lifts one CPU's code. It is safe for concurrent use, and
// no input makes it panic. Only a Walker decodes, lifts and formats with it.
type Arch interface {
	Spec() *Spec
	// Decode describes the instruction at the start of code without allocating.
	Decode(code []byte, pc uint64, state State) (Inst, bool)
	// Lift appends the instruction's operations to b and returns its length and
	// Inst.NextMode. The length is 0, with nothing appended, when the bytes do not
	// decode. An instruction that decodes but has no model is lifted as ir.Unmodelled.
	Lift(b *ir.Builder, code []byte, pc uint64, state State) (length int, next Mode)
	// Format gives assembly text, or "" when the bytes do not decode.
	// name, which may be nil, returns the label of an address or "".
	Format(code []byte, pc uint64, state State, name func(address uint64) string) string
	// Outline is Format without what depends on where the linker put things.
	Outline(code []byte, pc uint64, state State, addresses Addresses) Outline
}

// Placeholder stands for an address in an Outline.
const Placeholder = "@"

// An Outline is an instruction as two builds of one source both have it.
type Outline struct {
	// Text starts with the mnemonic. The target of a direct transfer and every address
	// is a Placeholder in it, and an offset that completes an address is left out.
	Text string
	// Constants are the numbers in Text, without their signs, unless they place something in the frame.
	Constants []uint64
	// DataSize is how many bytes of memory the instruction accesses, or 0 when an index picks them.
	DataSize int
}

// Addresses tells an instruction's addresses from its other numbers.
type Addresses struct {
	// Known are those that it refers to, whether it gives them whole or only completes them.
	Known []uint64
	// AllRelative says that any PC-relative operand is one, known or not.
	AllRelative bool
}

// A Register describes one slot of the register file.
type Register struct {
	Name string
	Size int // 1 for a flag, 10 for x87, else the word size or 8
}

// A Spec holds the fixed facts of a CPU.
type Spec struct {
	PointerSize int
	Alignment   int // of instructions, in the mode that needs the least
	// ModeBits are the low bits of a pointer to code that hold its Mode and are no part
	// of its address, as bit 0 does for Thumb. It is 0 exactly when the CPU has one mode.
	ModeBits uint64
	// RelativeOperands says that position-independent code names any address within one
	// instruction. Otherwise it builds addresses in steps, from a page or a base register.
	RelativeOperands bool
	// RelocatedOperands says that compilers put whole pointers in instructions, for the loader to relocate.
	RelocatedOperands bool
	// GOTRegister says that position-independent code keeps the GOT's address in a
	// preserved register, and that PLT stubs rely on it.
	GOTRegister bool
	// Saturates says that a float too large for an integer converts to the nearest one.
	Saturates bool
	Registers []Register // indexed by ir.Reg
	SP        ir.Reg
	// Link receives the return address. With ir.NoReg a call pushes it.
	Link ir.Reg
	// ThreadPointer holds the base of thread-local storage (fs on x86-64, gs on
	// x86, TPIDR_EL0). OtherSegment is the other of fs and gs, or ir.NoReg.
	ThreadPointer, OtherSegment ir.Reg
	// Defaults gives the value on entry of control slots that the ABIs fix,
	// such as the direction flag and the x87 control word.
	Defaults []Default
	Syscall  SyscallConvention
}

// CallPushes reports whether a call leaves its return address on the stack, rather than in Link.
func (s *Spec) CallPushes() bool { return s.Link == ir.NoReg }

// ReturnAddressSize returns what a call leaves on the stack above the callee's frame.
func (s *Spec) ReturnAddressSize() int {
	if s.CallPushes() {
		return s.PointerSize
	}
	return 0
}

// A Default is a register's value on entry to any function.
type Default struct {
	Reg   ir.Reg
	Value uint64
}

// A SyscallConvention is Linux's use of registers in a system call.
type SyscallConvention struct {
	Number, Result ir.Reg
	Args           []ir.Reg
}

// AlignDown applies an alignment mask to an offset from the stack pointer on
// entry. It supposes that the caller's stack pointer was aligned for any mask:
// that is one valid run of a function that realigns its stack.
func (s *Spec) AlignDown(offset, mask int64) int64 {
	pushed := int64(s.ReturnAddressSize())
	return (offset-pushed)&mask + pushed
}
