package ghidra

import (
	"cmp"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"fmt"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/format/image/header"
)

// Each of these fills in the job's header, and reports whether the file is an intact one of its format.

func (j *job) readELF() bool {
	f, err := header.ReadELF(j.Data)
	if err != nil {
		return false
	}
	programs, err := f.Programs()
	if err != nil {
		return false
	}
	known := map[elf.Machine]string{elf.EM_X86_64: "x86_64", elf.EM_386: "x86", elf.EM_AARCH64: "arm64"}
	tags, names := f.Linkage(programs)
	j.header = analysis.Header{
		Format: "elf", Architecture: cmp.Or(known[f.Machine], strings.ToLower(strings.TrimPrefix(f.Machine.String(), "EM_"))),
		WordSize: f.Word, Entry: analysis.Address(f.Entry), Libraries: tags.Names(names, elf.DT_NEEDED),
	}
	if i := slices.IndexFunc(programs, func(p header.ELFProgram) bool { return p.Type == elf.PT_LOAD }); i >= 0 {
		j.header.Base = analysis.Address(programs[i].Vaddr - programs[i].Off)
	}
	if f.Type == elf.ET_DYN && j.header.Base == 0 {
		j.loading = []string{"-loader", "ElfLoader", "-loader-imagebase", "0"} // so that addresses are the file's own
	}
	if f.Machine == elf.EM_ARM {
		j.header.Entry &^= 1 // which says Thumb
	}
	return true
}

func (j *job) readPE() bool {
	f, err := header.ReadPE(j.Data)
	if err != nil {
		return false
	}
	known := map[uint16]string{
		pe.IMAGE_FILE_MACHINE_AMD64: "x86_64", pe.IMAGE_FILE_MACHINE_I386: "x86",
		pe.IMAGE_FILE_MACHINE_ARM64: "arm64", pe.IMAGE_FILE_MACHINE_ARMNT: "arm",
	}
	j.header = analysis.Header{
		Format: "pe", Architecture: cmp.Or(known[f.Machine], fmt.Sprintf("machine-%x", f.Machine)), WordSize: f.Word,
		Base: analysis.Address(f.Base), Entry: analysis.Address(f.Base + uint64(f.Entry)),
	}
	_, err = f.Sections()
	return err == nil
}

func (j *job) readMachO() bool {
	f, err := header.ReadMachO(j.Data)
	if err != nil {
		return false
	}
	cpu := macho.Cpu(f.CPU)
	known := map[macho.Cpu]string{macho.CpuAmd64: "x86_64", macho.Cpu386: "x86"}
	j.header = analysis.Header{
		Format: "mach-o", Architecture: cmp.Or(known[cpu], strings.ToLower(strings.TrimPrefix(cpu.String(), "Cpu"))), WordSize: f.Word,
	}
	commands, err := f.Commands()
	for _, c := range commands {
		if c.Kind.IsDependency() {
			j.header.Libraries = append(j.header.Libraries, c.Path())
		} else if c.Kind.IsSegment() {
			if segment, _ := f.Segment(c); segment.Name == "__TEXT" {
				j.header.Base = analysis.Address(segment.Address)
			}
		}
	}
	return err == nil
}
