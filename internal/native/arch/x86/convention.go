package x86

import (
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// alwaysPreserved holds the slots that no convention lets a callee change.
func alwaysPreserved() ir.RegSet { return ir.Regs(RSP, FS, GS, MXCSR, FPUControl) }

func firstXMMs(count int) []ir.Reg {
	regs := make([]ir.Reg, count)
	for n := range regs {
		regs[n] = XMM(n)
	}
	return regs
}

func conventions64() map[arch.ABI]*arch.Convention {
	windowsSaved := alwaysPreserved().Union(ir.Regs(RBX, RBP, RSI, RDI, R12, R13, R14, R15))
	for n := 6; n < 16; n++ {
		windowsSaved = windowsSaved.With(XMM(n)).With(XMM(n) + 1)
	}
	goInts := []ir.Reg{RAX, RBX, RCX, RDI, RSI, R8, R9, R10, R11}
	goZero := ir.Regs(XMM(15), XMM(15)+1)
	return map[arch.ABI]*arch.Convention{
		arch.SystemV: {
			Name:    "sysv",
			IntArgs: []ir.Reg{RDI, RSI, RDX, RCX, R8, R9}, FloatArgs: firstXMMs(8),
			IntResults: []ir.Reg{RAX, RDX}, FloatResults: firstXMMs(2),
			Preserved: alwaysPreserved().Union(ir.Regs(RBX, RBP, R12, R13, R14, R15)),
			RedZone:   128, FloatCount: RAX, Goroutine: ir.NoReg,
		},
		arch.Windows: {
			Name:    "win64",
			IntArgs: []ir.Reg{RCX, RDX, R8, R9}, FloatArgs: firstXMMs(4),
			IntResults: []ir.Reg{RAX}, FloatResults: firstXMMs(1),
			Preserved: windowsSaved, Positional: true, StackArgs: 32,
			FloatCount: ir.NoReg, Goroutine: ir.NoReg,
		},
		arch.Go: {
			Name:    "go",
			IntArgs: goInts, FloatArgs: firstXMMs(15),
			IntResults: goInts, FloatResults: firstXMMs(15),
			ExtraArgs:  []ir.Reg{RDX},
			Preserved:  alwaysPreserved().Union(ir.Regs(RBP, R14)).Union(goZero),
			FloatCount: ir.NoReg, Goroutine: R14, Zero: goZero,
		},
	}
}

func conventions32() map[arch.ABI]*arch.Convention {
	return map[arch.ABI]*arch.Convention{
		arch.SystemV: {
			Name:       "cdecl",
			IntResults: []ir.Reg{RAX, RDX}, FloatResults: []ir.Reg{ST0},
			ExtraArgs:  []ir.Reg{RAX, RDX, RCX},
			Preserved:  alwaysPreserved().Union(ir.Regs(RBX, RBP, RSI, RDI)),
			FloatCount: ir.NoReg, Goroutine: ir.NoReg,
		},
	}
}
