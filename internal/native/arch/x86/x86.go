// Package x86 decodes and lifts 64- and 32-bit x86 code.
package x86

import (
	"strconv"
	"sync"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// The register slots. General registers come first, in encoding order.
const (
	RAX ir.Reg = iota
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	CF
	ZF
	SF
	OF
	PF
	LT // SF != OF, kept apart so that a signed condition is one comparison
	FS // segment bases
	GS
	MXCSR
	FPUControl
	C0 // x87 condition codes
	C1
	C2
	C3
	ST0
	MM0      = ST0 + 8
	XMM0     = MM0 + 8 // four slots to a register, lowest first
	numSlots = XMM0 + 16*4
)

// XMM returns the lowest slot of vector register n.
func XMM(n int) ir.Reg { return XMM0 + ir.Reg(4*n) }

type cpu struct {
	*mode
	mem arch.Memory
}

// A mode holds what all CPUs of one word size share.
type mode struct {
	word int
	spec arch.Spec
}

var (
	mode64 = sync.OnceValue(func() *mode { return &mode{8, newSpec(8)} })
	mode32 = sync.OnceValue(func() *mode { return &mode{4, newSpec(4)} })
)

// New returns the CPU for 64- or 32-bit code. mem, which may be nil, lets it
// recognise retpolines, and the calls through which 32-bit code learns its own address.
func New(bits int, mem arch.Memory) arch.Arch {
	if bits == 32 {
		return &cpu{mode32(), mem}
	}
	return &cpu{mode64(), mem}
}

func (c *cpu) Spec() *arch.Spec { return &c.spec }

func newSpec(word int) arch.Spec {
	spec := arch.Spec{
		PointerSize: word, Alignment: 1, Registers: make([]arch.Register, 0, numSlots),
		RelativeOperands: word == 8, RelocatedOperands: word == 4, GOTRegister: word == 4,
		SP: RSP, Link: ir.NoReg, ThreadPointer: FS, OtherSegment: GS,
		Defaults: []arch.Default{{Reg: FPUControl, Value: 0x37f}, {Reg: MXCSR, Value: 0x1f80}},
		Syscall:  arch.SyscallConvention{Number: RAX, Result: RAX, Args: []ir.Reg{RDI, RSI, RDX, R10, R8, R9}},
	}
	if word == 4 {
		spec.ThreadPointer, spec.OtherSegment = GS, FS
		spec.Syscall.Args = []ir.Reg{RBX, RCX, RDX, RSI, RDI, RBP}
	}
	add := func(size int, names ...string) {
		for _, name := range names {
			spec.Registers = append(spec.Registers, arch.Register{Name: name, Size: size})
		}
	}
	for n := range uint8(16) {
		add(word, registerName(n, word))
	}
	add(1, "cf", "zf", "sf", "of", "pf", "lt")
	add(word, "fs_base", "gs_base")
	add(4, "mxcsr")
	add(2, "fpu_control")
	add(1, "fpu_c0", "fpu_c1", "fpu_c2", "fpu_c3")
	for n := range 8 {
		add(10, "st"+strconv.Itoa(n))
	}
	for n := range 8 {
		add(8, "mm"+strconv.Itoa(n))
	}
	for n := range 16 {
		name := "xmm" + strconv.Itoa(n)
		add(8, name, name+"_1", name+"_2", name+"_3")
	}
	return spec
}

// registerName names general register n at a size of 4 or 8 bytes.
func registerName(n uint8, size int) string {
	const legacy = "axcxdxbxspbpsidi"
	switch {
	case n < 8 && size == 8:
		return "r" + legacy[2*n:2*n+2]
	case n < 8:
		return "e" + legacy[2*n:2*n+2]
	case size == 8:
		return "r" + strconv.Itoa(int(n))
	}
	return "r" + strconv.Itoa(int(n)) + "d"
}
