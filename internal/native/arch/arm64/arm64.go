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
	spec                 arch.Spec
	aapcs, apple, golang arch.Convention
}

var shared = sync.OnceValue(func() *cpu {
	c := &cpu{spec: newSpec(), aapcs: aapcs64(), apple: aapcs64(), golang: goConvention()}
	c.apple.Name, c.apple.VariadicOnStack, c.apple.RedZone = "apple", true, 128
	c.apple.Preserved = c.apple.Preserved.With(18)
	return c
})

// New returns the CPU.
func New() arch.CPU { return shared() }

func (c *cpu) Spec() *arch.Spec { return &c.spec }

func (c *cpu) Convention(abi arch.ABI) *arch.Convention {
	switch abi {
	case arch.Apple:
		return &c.apple
	case arch.Go:
		return &c.golang
	default:
		return &c.aapcs
	}
}

func newSpec() arch.Spec {
	spec := arch.Spec{
		PointerSize: 8, Alignment: 4, Saturates: true,
		SP: SP, Link: LR, ThreadPointer: TPIDR, OtherSegment: ir.NoReg,
		Defaults: []arch.Default{{Reg: FPCR}, {Reg: FPSR}},
		Syscall:  arch.SyscallConvention{Number: 8, Result: X0, Args: series(X0, 6, 1)},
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

func series(first ir.Reg, count, stride int) []ir.Reg {
	regs := make([]ir.Reg, count)
	for i := range regs {
		regs[i] = first + ir.Reg(i*stride)
	}
	return regs
}

func aapcs64() arch.Convention {
	saved := ir.Regs(series(19, 11, 1)...).Union(ir.Regs(series(Vector(8), 8, 2)...))
	return arch.Convention{
		Name:    "aapcs64",
		IntArgs: series(X0, 8, 1), FloatArgs: series(V0, 8, 2),
		IntResults: series(X0, 2, 1), FloatResults: series(V0, 4, 2),
		ExtraArgs:  []ir.Reg{8},
		Preserved:  saved.Union(ir.Regs(SP, TPIDR, FPCR, FPSR)),
		FloatCount: ir.NoReg, Goroutine: ir.NoReg,
	}
}

func goConvention() arch.Convention {
	const context, goroutine ir.Reg = 26, 28
	return arch.Convention{
		Name:    "go",
		IntArgs: series(X0, 16, 1), FloatArgs: series(V0, 16, 2),
		IntResults: series(X0, 16, 1), FloatResults: series(V0, 16, 2),
		ExtraArgs: []ir.Reg{context},
		Preserved: ir.Regs(SP, FP, goroutine, 18, TPIDR, FPCR, FPSR),
		StackArgs: 8, FloatCount: ir.NoReg, Goroutine: goroutine,
	}
}
