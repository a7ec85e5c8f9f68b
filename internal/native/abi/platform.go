// Package abi says how each platform uses its CPU: where arguments and results
// travel, what a callee keeps, how large C's types are and where a thread's data
// lies. The rest of the engine asks it, and never asks which CPU it is on.
//
// Each CPU has one file here, which holds its conventions and its platforms.
package abi

import (
	"slices"

	"sync"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A System is a family of operating systems that share an ABI.
type System uint8

// The systems.
const (
	Unix System = iota // also bare firmware
	Windows
	Apple
)

// A Platform is one system on one CPU. It never changes.
type Platform struct {
	System System
	Spec   *arch.Spec
	Model  ctype.DataModel
	// C is the convention of C functions. Go is that of Go's, or nil if there is none.
	C, Go *Convention
	// Swift is the convention that any function of a file for Apple's systems is taken to have, or nil.
	Swift *Convention
	// SignedChar says that plain char is signed on every system with this CPU, so wherever pseudocode is compiled.
	SignedChar bool
	// SymbolPrefix is what an assembler's symbol has before a C name.
	SymbolPrefix string
	// Exception and Selector are where the Itanium ABI's unwinder leaves those two for a landing pad.
	Exception, Selector ir.Reg
	Thread              ThreadLayout
	Habits              Habits
	Routines            Routines

	dwarfRegisters map[uint64]ir.Reg
}

// Habits are what compilers for a CPU do that no convention demands, and that would mislead an analysis.
type Habits struct {
	// PadsWithPushes: `push rax` only aligns the stack, and `pop rcx` only undoes that.
	PadsWithPushes bool
	// StepsInAccesses: `ldr x1, [x0], 8` leaves a sum in x0, whether or not anything wants it.
	StepsInAccesses bool
	// RealignsInMain: main starts with `lea ecx, [esp+4]; and esp, -16`, and finds its arguments through ecx.
	RealignsInMain bool
	// LeavesUpperBytes: a bool or a char is put in the lowest byte of a register, whatever the rest holds.
	LeavesUpperBytes bool
	// PoolsConstants: a function loads its large constants from just after its own code.
	PoolsConstants bool
	// KeepsEntrySP: a function with handlers stores the stack pointer that it was entered with, which points to no argument.
	KeepsEntrySP bool
	// LinksHandlersOnStack: a function with handlers chains a record in its frame to the thread, and has no unwind table.
	LinksHandlersOnStack bool
}

// platforms holds each CPU's table.
var platforms = map[image.Architecture]func(System) *Platform{
	image.X8664: tableOf(x8664),
	image.X86:   tableOf(i386),
	image.ARM64: tableOf(aarch64),
}

// tableOf makes a CPU's platforms when one is first wanted, so that a command which reads no code pays nothing.
func tableOf(describe func(System) *Platform) func(System) *Platform {
	table := sync.OnceValue(func() (all [Apple + 1]*Platform) {
		for system := range all {
			p := describe(System(system))
			p.System = System(system)
			if p.System == Apple {
				p.SymbolPrefix = "_"
			}
			p.C.Platform = p
			for _, other := range []*Convention{p.Go, p.Swift} {
				if other != nil {
					other.Platform = p
				}
			}
			all[system] = p
		}
		return all
	})
	return func(system System) *Platform { return table()[system] }
}

// Of returns the platform of an image, or nil if its CPU has no table.
func Of(img *image.Image) *Platform { return For(img.Architecture, systemOf(string(img.Format))) }

// ModelOf returns the sizes of C's types in a file of some format, for any CPU.
func ModelOf(cpu image.Architecture, pointerSize int, format string) ctype.DataModel {
	if p := For(cpu, systemOf(format)); p != nil {
		return p.Model
	}
	return ctype.ModelOf(pointerSize, systemOf(format) == Windows)
}

func systemOf(format string) System {
	switch image.Format(format) {
	case image.PE:
		return Windows
	case image.MachO:
		return Apple
	}
	return Unix
}

// For returns a system's platform on a CPU, or nil if the CPU has no table.
func For(cpu image.Architecture, system System) *Platform {
	if table := platforms[cpu]; table != nil {
		return table(system)
	}
	return nil
}

// Convention returns the convention of Go's functions if isGo, else that of C's.
func (p *Platform) Convention(isGo bool) *Convention {
	if isGo && p.Go != nil {
		return p.Go
	}
	return p.C
}

// DWARFRegister returns the register that debug data and unwind tables mean by a number, or ir.NoReg.
func (p *Platform) DWARFRegister(number uint64) ir.Reg {
	if r, ok := p.dwarfRegisters[number]; ok {
		return r
	}
	return ir.NoReg
}

// numberRegisters gives consecutive DWARF numbers to registers.
func (p *Platform) numberRegisters(first uint64, registers ...ir.Reg) {
	if p.dwarfRegisters == nil {
		p.dwarfRegisters = map[uint64]ir.Reg{}
	}
	for i, r := range registers {
		p.dwarfRegisters[first+uint64(i)] = r
	}
}

// IsProbeStep reports whether a loop that moves the stack pointer by so much may be one that touches each new page.
func IsProbeStep(by int64) bool {
	const smallestPage = 4096
	return by < 0 && by%smallestPage == 0
}

// IsProfiler reports whether a symbol is of the routine that -pg has each function call on entry.
// It changes no register, since the arguments are still in them. AArch64's _mcount is an ordinary function.
func (p *Platform) IsProfiler(symbol string) bool {
	return p.Spec.CallPushes() && slices.Contains([]string{"mcount", "_mcount", "__fentry__"}, symbol)
}
