package abi

import "rea/internal/native/ir"

// Routines describes the helpers that a platform's compilers call outside its convention. A released
// file has no names for them, so package program knows them by their effect, and lifts a call of one as that effect.
type Routines struct {
	// BuildFrames says that a routine may leave the stack pointer moved, as a shared prologue or epilogue does.
	BuildFrames bool
	// Borrowed holds the registers that only a piece of the caller itself would use without setting them,
	// or leave changed. MSVC's __finally blocks are called, and reach the caller's locals through ebp.
	Borrowed ir.RegSet
	// Cookies are the values that the stack cookie has in a file, before start-up code changes it.
	Cookies []uint64
	// Outlines says that the compiler may move instructions that repeat into fragments, which use any register.
	Outlines bool
	// RegisterVariants is how many registers have their own objc_retain and objc_release.
	RegisterVariants uint64
	Probe            *StackProbe
	Guard            *FlowGuard
	Funclets         *Funclets
}

// Inlined reports whether any file of the platform may have routines. A stack probe alone is rare enough to look for.
func (r *Routines) Inlined() bool {
	return r.Outlines || r.BuildFrames || !r.Borrowed.Empty() || len(r.Cookies) > 0
}

// A StackProbe touches each page of a large frame in turn, so that the system commits it.
// Some also move the stack pointer.
type StackProbe struct {
	// Size holds the frame's size, in units of so many bytes.
	Size ir.Reg
	Unit uint64
	// Touching and Allocating name the imported probes that leave the stack pointer alone, and those that move it.
	Touching, Allocating []string
}

// A FlowGuard is Control Flow Guard. Its routines are called through read-only pointers, which in the file
// lead to stand-ins: the check's only returns, and the dispatcher's only jumps to the target.
type FlowGuard struct {
	// Checked holds the target that a check is asked about. The caller then calls the target itself.
	Checked ir.Reg
	// Dispatched holds the target that a dispatcher checks and calls, or is ir.NoReg.
	Dispatched ir.Reg
}

// The stack cookies of Microsoft's C runtime.
const (
	cookie32 = 0xbb40e64e
	cookie64 = 0x2b992ddfa232
)

// A StoringBarrier is a write barrier of Go's that makes the store itself, and changes no register.
type StoringBarrier struct {
	Address ir.Reg
	// Values gives the register that is stored, by what follows runtime.gcWriteBarrier in the name.
	Values map[string]ir.Reg
}

// Funclets describes how Windows enters a handler, which is called like a function but works in its parent's frame.
type Funclets struct {
	// Frame is given the base of that frame, and Exception is where a filter is told of the exception, or ir.NoReg.
	Frame, Exception ir.Reg
	FramePointer     ir.Reg
	// KeepRegisters says that a funclet finds the preserved registers as its parent had them. The base is then the
	// parent's frame pointer, and the tables place objects from its stack pointer on entry.
	KeepRegisters bool
	// ByReturnAddress says that a call is in the scope of the instruction after it.
	ByReturnAddress bool
}
