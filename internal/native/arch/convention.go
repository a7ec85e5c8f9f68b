package arch

import "rea/internal/native/ir"

// An ABI selects one of a CPU's calling conventions.
type ABI uint8

// The ABIs. On 32-bit x86, SystemV and Windows both mean cdecl; stdcall,
// thiscall and fastcall are told apart per function, by what it reads and pops.
const (
	SystemV ABI = iota // and AAPCS64
	Windows
	Apple
	Go // the register ABI
)

// A Convention says where a call's arguments and results travel. A float
// register is named by its lowest slot; the next slot is its upper 8 bytes.
type Convention struct {
	Name         string
	IntArgs      []ir.Reg
	FloatArgs    []ir.Reg
	IntResults   []ir.Reg
	FloatResults []ir.Reg
	// ExtraArgs carry arguments only into functions seen to read them: x8 for a
	// large result, eax, edx and ecx on 32-bit x86, a closure's context.
	ExtraArgs []ir.Reg
	// Preserved holds the slots that a callee leaves as it found them, the stack
	// and thread pointers and control slots included.
	Preserved ir.RegSet
	// Positional says that the nth argument takes the nth integer or float
	// register and uses up both, as on Win64.
	Positional bool
	// StackArgs is the offset of the first stack argument from the stack pointer
	// at the call instruction: 32 on Win64, 8 for Go on AArch64, else 0.
	StackArgs int
	// RedZone is how far below the stack pointer a function may keep data.
	RedZone int
	// VariadicOnStack says that unnamed arguments never use registers.
	VariadicOnStack bool
	// FloatCount tells a variadic callee how many float registers are used, or is ir.NoReg.
	FloatCount ir.Reg
	// Goroutine holds the current goroutine in Go code, or is ir.NoReg.
	Goroutine ir.Reg
	// Zero holds the slots that are always zero (Go's X15).
	Zero ir.RegSet
}

// A CPU is an Arch with its calling conventions.
type CPU interface {
	Arch
	// Convention returns the convention for abi, or SystemV's where the CPU has no other.
	Convention(abi ABI) *Convention
}
