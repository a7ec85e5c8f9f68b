package crash

import (
	"bytes"
	"debug/elf"
	"errors"
	"slices"

	"rea/internal/format/image/header"
	"rea/internal/format/image/unwind"
)

// A Module is a program or a library of the dead process, read from its file.
type Module struct {
	// Bias is what the loader added to the file's own addresses.
	Bias   uint64
	frames unwind.Table
}

// ErrOtherBuild says that a file is not the one that the process ran.
var ErrOtherBuild = errors.New("its build ID is not the one in the core")

// Module reads the file that was mapped under path.
func (c *Core) Module(path string, data []byte) (*Module, error) {
	f, _ := header.ReadELF(data)
	if f == nil || cpuOf(f.Machine) == nil || cpuOf(f.Machine).name != c.cpu.name {
		return nil, errors.New("it is not an ELF file for " + c.cpu.name)
	}
	programs, _ := f.Programs()
	m := &Module{frames: framesOf(f, programs)}
	first := slices.IndexFunc(c.Mappings, func(mapping Mapping) bool { return mapping.Path == path && mapping.Offset == 0 })
	if first < 0 {
		return m, nil
	}
	start := c.Mappings[first].Start
	if ran := buildID(c.memory(start)); ran != nil && !bytes.Equal(ran, buildID(data)) {
		return nil, ErrOtherBuild
	}
	for _, p := range programs {
		if p.Type == elf.PT_LOAD && p.Off == 0 {
			m.Bias = start - p.Vaddr
		}
	}
	return m, nil
}

// framesOf returns the file's .eh_frame, which is empty when it has none.
func framesOf(f *header.ELF, programs []header.ELFProgram) unwind.Table {
	tableAt := func(address uint64) unwind.Table {
		return unwind.Table{Data: f.BytesAt(programs, address), Address: address, Word: f.Word, Order: f.Order}
	}
	for _, p := range programs {
		if p.Type != elf.PT_GNU_EH_FRAME {
			continue
		}
		if address := tableAt(p.Vaddr).FramesAddress(); address != 0 {
			return tableAt(address)
		}
	}
	// A static program has no such header, only the section.
	sections, _ := f.Sections()
	for _, s := range sections {
		if s.Name == ".eh_frame" && s.Address != 0 {
			return tableAt(s.Address)
		}
	}
	return unwind.Table{}
}

// buildID reads that of a file, or of the first page of one in memory.
func buildID(file []byte) (id []byte) {
	const buildIDNote = 3
	f, _ := header.ReadELF(file)
	if f == nil {
		return nil
	}
	programs, _ := f.Programs()
	for _, p := range programs {
		if p.Type != elf.PT_NOTE {
			continue
		}
		for kind, content := range f.Notes(f.Stored(p)) {
			if kind == buildIDNote && len(content) > 0 {
				id = content
			}
		}
	}
	return id
}
