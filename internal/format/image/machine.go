package image

import "debug/elf"

// A machine is what mapping a file must know of its CPU.
type machine struct {
	pointerSize int
	eitherOrder bool // it may also be big-endian
	relocations map[uint32]elfAction
}

// An elfAction is what a relocation type does, whatever the CPU calls it.
type elfAction uint8

const (
	elfUnknown  elfAction = iota
	elfNone               //
	elfRelative           // base + addend
	elfAbsolute           // symbol + addend
	elfSlot               // symbol, ignoring an implicit addend
	elfCopy
	elfResolver
	elfTLSModule
	elfTLSOffset
	elfTLSThread
	elfTLSDescriptor
)

// machines lists the CPUs whose files Load maps.
var machines = map[Architecture]machine{
	X86: {pointerSize: 4, relocations: actions(map[elf.R_386]elfAction{
		elf.R_386_NONE: elfNone, elf.R_386_RELATIVE: elfRelative, elf.R_386_32: elfAbsolute,
		elf.R_386_GLOB_DAT: elfSlot, elf.R_386_JMP_SLOT: elfSlot,
		elf.R_386_COPY: elfCopy, elf.R_386_IRELATIVE: elfResolver,
		elf.R_386_TLS_DTPMOD32: elfTLSModule, elf.R_386_TLS_DTPOFF32: elfTLSOffset,
		elf.R_386_TLS_TPOFF: elfTLSThread, elf.R_386_TLS_DESC: elfTLSDescriptor,
	})},
	X8664: {pointerSize: 8, relocations: actions(map[elf.R_X86_64]elfAction{
		elf.R_X86_64_NONE: elfNone, elf.R_X86_64_RELATIVE: elfRelative, elf.R_X86_64_64: elfAbsolute,
		elf.R_X86_64_GLOB_DAT: elfSlot, elf.R_X86_64_JMP_SLOT: elfSlot,
		elf.R_X86_64_COPY: elfCopy, elf.R_X86_64_IRELATIVE: elfResolver,
		elf.R_X86_64_DTPMOD64: elfTLSModule, elf.R_X86_64_DTPOFF64: elfTLSOffset,
		elf.R_X86_64_TPOFF64: elfTLSThread, elf.R_X86_64_TLSDESC: elfTLSDescriptor,
	})},
	ARM64: {pointerSize: 8, relocations: actions(map[elf.R_AARCH64]elfAction{
		elf.R_AARCH64_NONE: elfNone, elf.R_AARCH64_RELATIVE: elfRelative, elf.R_AARCH64_ABS64: elfAbsolute,
		elf.R_AARCH64_GLOB_DAT: elfSlot, elf.R_AARCH64_JUMP_SLOT: elfSlot,
		elf.R_AARCH64_COPY: elfCopy, elf.R_AARCH64_IRELATIVE: elfResolver,
		elf.R_AARCH64_TLS_DTPMOD64: elfTLSModule, elf.R_AARCH64_TLS_DTPREL64: elfTLSOffset,
		elf.R_AARCH64_TLS_TPREL64: elfTLSThread, elf.R_AARCH64_TLSDESC: elfTLSDescriptor,
	})},
}

func actions[Type ~int](byType map[Type]elfAction) map[uint32]elfAction {
	byNumber := make(map[uint32]elfAction, len(byType))
	for kind, action := range byType {
		byNumber[uint32(kind)] = action
	}
	return byNumber
}

func (a Architecture) isMapped() bool { return a.pointerSize() != 0 }

// pointerSize is 0 for an architecture that Load does not map.
func (a Architecture) pointerSize() int { return machines[a].pointerSize }
