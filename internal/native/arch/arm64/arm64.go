// Package arm64 decodes and lifts AArch64 code, arm64e included.
package arm64

import (
	"strconv"
	"sync"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// The register slots. General register n is slot n.
const (
	X0 ir.Reg = 0
	FP ir.Reg = 29
	LR ir.Reg = 30
)

// The slots after the general registers.
const (
	SP ir.Reg = 31 + iota
	N
	Z
	C
	V
	LT // N != V, kept apart so that a signed condition is one comparison
	TPIDR
	FPCR
	FPSR
	Exclusive // what the last load-exclusive read
	V0        // two slots to a register, lowest first
)

// Vector returns the lower slot of vector register n.
func Vector(n int) ir.Reg { return V0 + ir.Reg(2*n) }

type cpu struct {
	spec   *arch.Spec
	memory arch.Memory
}

var sharedSpec = sync.OnceValue(func() *arch.Spec { return new(newSpec()) })

// New returns the CPU. memory, which may be nil, lets it recognise the calls that go through a thunk.
func New(memory arch.Memory) arch.Arch { return &cpu{sharedSpec(), memory} }

func (c *cpu) Spec() *arch.Spec { return c.spec }

func newSpec() arch.Spec {
	spec := arch.Spec{
		PointerSize: 8, Alignment: 4, Saturates: true,
		SP: SP, Link: LR, ThreadPointer: TPIDR, OtherSegment: ir.NoReg,
		Defaults: []arch.Default{{Reg: FPCR}, {Reg: FPSR}},
		Syscall:  arch.SyscallConvention{Number: 8, Result: X0, Args: []ir.Reg{0, 1, 2, 3, 4, 5}},
	}
	add := func(size int, names ...string) {
		for _, name := range names {
			spec.Registers = append(spec.Registers, arch.Register{Name: name, Size: size})
		}
	}
	for n := range 31 {
		add(8, "x"+strconv.Itoa(n))
	}
	add(8, "sp")
	add(1, "n", "z", "c", "v", "lt")
	add(8, "tpidr", "fpcr", "fpsr", "exclusive")
	for n := range 32 {
		add(8, "v"+strconv.Itoa(n), "v"+strconv.Itoa(n)+"_1")
	}
	return spec
}
