package image

import (
	"debug/elf"
	"errors"
	"fmt"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// An Identity is what a file's headers say it is.
type Identity struct {
	Format Format
	// Architecture also names CPUs that the engine lacks ("arm", "riscv64", "mips").
	// For a universal file it is that of the default slice.
	Architecture Architecture
	Supported    bool    // Load maps files for Architecture
	Slices       []Slice // of a universal file
}

// A Slice is one CPU's part of a universal Mach-O file.
type Slice struct {
	Architecture Architecture
	Offset, Size uint64
}

// Identify reads only a file's headers. Its errors are of type *Error.
func Identify(data []byte) (Identity, error) {
	if len(data) == 0 {
		return Identity{}, &Error{Cause: Empty}
	}
	for _, identify := range []func([]byte) (Identity, error){identifyELF, identifyPE, identifyMachO} {
		id, err := identify(data)
		if errors.Is(err, header.ErrNotELF) || errors.Is(err, header.ErrNotPE) || errors.Is(err, header.ErrNotMachO) {
			continue
		}
		id.Supported = id.Architecture.isMapped()
		return id, fromProblem(id.Format, 0, err)
	}
	return Identity{}, &Error{Cause: UnknownFormat}
}

var elfMachines = map[elf.Machine]Architecture{
	elf.EM_SPARC: "sparc", elf.EM_386: X86, elf.EM_68K: "m68k", elf.EM_MIPS: "mips", elf.EM_PPC: "ppc",
	elf.EM_PPC64: "ppc64", elf.EM_S390: "s390", elf.EM_ARM: "arm", elf.EM_SH: "superh", elf.EM_SPARCV9: "sparc64",
	elf.EM_IA_64: "ia64", elf.EM_X86_64: X8664, elf.EM_AVR: "avr", elf.EM_XTENSA: "xtensa", elf.EM_AARCH64: ARM64,
	elf.EM_RISCV: "riscv", elf.EM_BPF: "bpf", elf.EM_LOONGARCH: "loongarch",
}

func identifyELF(data []byte) (Identity, error) {
	id := Identity{Format: ELF}
	f, err := header.ReadELF(data)
	if f == nil {
		return id, err
	}
	cpu, known := elfMachines[f.Machine]
	switch {
	case !known:
		cpu = Architecture(fmt.Sprintf("machine %d", f.Machine))
	case f.Machine == elf.EM_RISCV:
		cpu += Architecture(fmt.Sprint(8 * f.Word))
	}
	id.Architecture = cpu.variant(f.Order, f.Word)
	return id, nil
}

// variant marks a byte order or a pointer size that Load does not map for the CPU.
func (a Architecture) variant(order binread.Order, word int) Architecture {
	m, mapped := machines[a]
	switch {
	case mapped && order == binread.BigEndian && !m.eitherOrder:
		return a + " (big-endian)"
	case mapped && word != m.pointerSize:
		return a + Architecture(fmt.Sprintf(" (%d-bit pointers)", 8*word))
	}
	return a
}

var peMachines = map[uint16]Architecture{
	0x14c: X86, 0x8664: X8664, 0xaa64: ARM64, 0x166: "mips", 0x1c0: "arm", 0x1c2: "arm", 0x1c4: "arm",
	0x1f0: "ppc", 0x200: "ia64", 0xebc: "efi bytecode", 0x5032: "riscv32", 0x5064: "riscv64", 0x6264: "loongarch",
}

func identifyPE(data []byte) (Identity, error) {
	id := Identity{Format: PE}
	f, err := header.ReadPE(data)
	if f == nil {
		return id, err
	}
	id.Architecture = peMachines[f.Machine]
	if id.Architecture == "" {
		id.Architecture = Architecture(fmt.Sprintf("machine %#x", f.Machine))
	}
	return id, nil
}

var machoCPUs = map[uint32]Architecture{
	header.CPUX86: X86, header.CPUX86 | header.CPU64: X8664,
	header.CPUARM: "arm", header.CPUARM | header.CPU64: ARM64, header.CPUARM | header.CPU64On32: "arm64_32",
	header.CPUPowerPC: "ppc", header.CPUPowerPC | header.CPU64: "ppc64",
}

func machoCPU(cpu uint32) Architecture {
	if known, ok := machoCPUs[cpu]; ok {
		return known
	}
	return Architecture(fmt.Sprintf("cpu %#x", cpu))
}

func identifyMachO(data []byte) (Identity, error) {
	id := Identity{Format: MachO}
	all, universal, err := header.MachOSlices(data)
	if err != nil {
		return id, err
	}
	if !universal {
		f, _ := header.ReadMachO(data) // Load reports a header that is cut short, or has the wrong word size
		cpu := machoCPU(f.CPU)
		id.Architecture = cpu.variant(f.Order, machines[cpu].pointerSize)
		return id, nil
	}
	for _, s := range all {
		id.Slices = append(id.Slices, Slice{machoCPU(s.CPU), s.Offset, s.Size})
	}
	first := slices.IndexFunc(id.Slices, func(s Slice) bool { return s.Architecture.isMapped() })
	id.Architecture = id.Slices[max(first, 0)].Architecture
	return id, nil
}
