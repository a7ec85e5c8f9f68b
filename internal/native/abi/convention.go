package abi

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A Convention says where a call's arguments and results travel. A float register
// is named by its lowest slot; Upper gives the slot of its next 8 bytes.
type Convention struct {
	Name     string
	Platform *Platform

	IntArgs, FloatArgs       []ir.Reg
	IntResults, FloatResults []ir.Reg
	// X87 is where a long double is returned, or ir.NoReg.
	X87 ir.Reg
	// ExtraArgs carry arguments only into functions seen to read them: x8 for a
	// large result, eax, edx and ecx on 32-bit x86, a closure's context.
	ExtraArgs []ir.Reg
	// ExtraFloatArgs are the float registers that vectorcall and link-time code generation add.
	ExtraFloatArgs []ir.Reg
	// ExtraResults hold a result only in functions whose callers are seen to read them.
	ExtraResults []ir.Reg
	// BorrowedFrame is the one of ExtraArgs in which a handler is given its function's frame pointer, or ir.NoReg.
	BorrowedFrame ir.Reg
	// OptionalArgs are those of ExtraArgs that a function which cannot be seen may take, as thiscall and fastcall ones do.
	OptionalArgs []ir.Reg
	// ExtraArgsLead says that ExtraArgs hold a function's first parameters, rather than something after its last.
	ExtraArgsLead bool
	// ExtraArgsArePrivate says that a compiler uses ExtraArgs only in a function whose every caller it sees.
	ExtraArgsArePrivate bool

	// Positional says that the nth argument takes the nth integer or float register and uses up both, as on Win64.
	Positional bool
	// EvenPairs says that a value aligned to two words starts in an even integer register.
	EvenPairs bool
	// DisputesWideIntegers says that compilers differ on an __int128 that finds one register left, or an unaligned stack.
	DisputesWideIntegers bool
	// Backfills says that an argument may take a register that an earlier one was too large for.
	Backfills bool
	// StackArgs is the offset of the first stack argument from the stack pointer at the call instruction.
	StackArgs int
	// PacksStack says that a named argument on the stack takes its own size, rather than whole words.
	PacksStack bool
	// CalleesMayPop says that some functions remove their stack arguments, as stdcall ones do.
	CalleesMayPop bool

	// MixesResults says that one result may take an integer and a float register together.
	MixesResults bool
	// ResultPointer holds the address of a result that is returned in memory. With ir.NoReg
	// that address is the first argument, and the callee returns it.
	ResultPointer ir.Reg
	// PopsResultPointer says that the callee removes that argument from the stack.
	PopsResultPointer bool
	// ResultThunk returns assembly that takes that address as this convention passes it, and calls body with it as an ordinary
	// argument: after so many integer registers, or first of so many bytes on the stack. It returns "" if it cannot.
	// It is nil where the address is an ordinary argument anyway.
	ResultThunk func(body string, integers, stackSize int) string

	// Preserved holds the slots that a callee leaves as it found them, the stack
	// and thread pointers and control slots included.
	Preserved ir.RegSet
	// RedZone is how far below the stack pointer a function may keep data.
	RedZone int

	VaList VaList
	// VariadicOnStack says that unnamed arguments never use registers.
	VariadicOnStack bool
	// VariadicFloatsInInts says that a callee finds an unnamed float in an integer register.
	VariadicFloatsInInts bool
	// FloatCount tells a variadic callee how many float registers are used, or is ir.NoReg.
	FloatCount ir.Reg

	// Roles holds the register of each Role in Swift's convention, and is nil in any other.
	Roles []ir.Reg

	// Goroutine holds the current goroutine in Go code, or is ir.NoReg. On 32-bit x86 that is a thread-local.
	Goroutine ir.Reg
	// WriteBarrier is the one register that Go's write barriers change, or ir.NoReg.
	// It brings them the size wanted, and takes back a pointer into their buffer.
	WriteBarrier ir.Reg
	// StoringBarrier describes the ones of Go 1.20 and earlier.
	StoringBarrier StoringBarrier
	// Zero holds the slots that are always zero (Go's X15).
	Zero ir.RegSet

	// classify says how a record or a value wider than two words travels. With nil, none can be declared.
	classify func(t *ctype.Type, isResult bool) passing
}

// newConvention returns a convention in which no register has a role yet.
func newConvention(name string) *Convention {
	return &Convention{
		Name: name, X87: ir.NoReg, ResultPointer: ir.NoReg, FloatCount: ir.NoReg, BorrowedFrame: ir.NoReg,
		Goroutine: ir.NoReg, WriteBarrier: ir.NoReg,
	}
}

// Upper returns the slot that holds bytes 8 to 15 of a float register.
func Upper(float ir.Reg) ir.Reg { return float + 1 }

// Word returns the size of a general register.
func (c *Convention) Word() int { return c.Platform.Spec.PointerSize }

// IsGo reports whether c is Go's convention.
func (c *Convention) IsGo() bool { return c.Name == goName }

const goName = "go"

// StackOnly reports whether every ordinary argument is on the stack.
func (c *Convention) StackOnly() bool { return len(c.IntArgs) == 0 }

// FloatsOnX87 reports whether floats of every size are returned on the x87 stack.
func (c *Convention) FloatsOnX87() bool { return c.FloatResults[0] == c.X87 }

// PairsResults reports whether a 64-bit integer is returned in two registers.
func (c *Convention) PairsResults() bool { return c.Word() < 8 }

// HasQuads reports whether long double fills a whole 16-byte float register.
func (c *Convention) HasQuads() bool { return c.Platform.Model.LongDouble == ctype.Quad && !c.IsGo() }

// Volatile returns the slots that a callee may change.
func (c *Convention) Volatile() ir.RegSet {
	var all ir.RegSet
	for r := range c.Platform.Spec.Registers {
		all = all.With(ir.Reg(r))
	}
	return all.Minus(c.Preserved).Minus(c.Zero).Minus(ir.Regs(c.Goroutine))
}

// IsExtra reports whether r is one of ExtraArgs or ExtraFloatArgs.
func (c *Convention) IsExtra(r ir.Reg) bool {
	return slices.Contains(c.ExtraArgs, r) || slices.Contains(c.ExtraFloatArgs, r)
}

// Attribute returns how C spells the convention of a function that takes its arguments in these slots,
// and removes so many bytes of them. It is "" for the ordinary convention, and for one that C has no word for.
func (c *Convention) Attribute(params []Slot, pops int) string {
	var extra []ir.Reg
	vectors, onStack := false, false
	for _, p := range params {
		switch {
		case p.IsStack():
			onStack = true
		case slices.Contains(c.ExtraFloatArgs, p.Reg()):
			vectors = true
		case c.IsExtra(p.Reg()):
			extra = append(extra, p.Reg())
		}
	}
	isOptional := len(extra) <= len(c.OptionalArgs) && slices.Equal(extra, c.OptionalArgs[:len(extra)])
	callerPops := c.CalleesMayPop && onStack && pops == 0
	switch {
	case !isOptional || callerPops:
		return ""
	case vectors:
		return "vectorcall"
	case len(extra) == 2:
		return "fastcall"
	case len(extra) == 1:
		return "thiscall"
	case c.CalleesMayPop && pops > 0:
		return "stdcall"
	}
	return ""
}

func series(first ir.Reg, count, stride int) []ir.Reg {
	registers := make([]ir.Reg, count)
	for i := range registers {
		registers[i] = first + ir.Reg(i*stride)
	}
	return registers
}
