package crash

import (
	"bytes"
	"debug/elf"
	"errors"

	"rea/internal/base/binread"
)

// A Module is a program or a library of the dead process, read from its file.
type Module struct {
	// Bias is what the loader added to the file's own addresses.
	Bias     uint64
	frames   binread.View // .eh_frame, from the address framesAt on
	framesAt uint64
}

// ErrOtherBuild says that a file is not the one that the process ran.
var ErrOtherBuild = errors.New("its build ID is not the one in the core")

// Module reads the file that was mapped under path.
func (c *Core) Module(path string, data []byte) (*Module, error) {
	file := binread.View(data)
	if !file.Is(0, elf.ELFMAG) || cpuOf(elf.Machine(file.LE16(18))) == nil || cpuOf(elf.Machine(file.LE16(18))).name != c.cpu.name {
		return nil, errors.New("it is not an ELF file for " + c.cpu.name)
	}
	m, headers := &Module{}, programHeaders(file, c.cpu)
	for _, mapping := range c.Mappings {
		if mapping.Path != path || mapping.Offset != 0 {
			continue
		}
		if ran, has := c.buildID(c.memory(mapping.Start)), c.buildID(file); ran != nil && !bytes.Equal(ran, has) {
			return nil, ErrOtherBuild
		}
		for _, h := range headers {
			if h.Type == elf.PT_LOAD && h.Off == 0 {
				m.Bias = mapping.Start - h.Vaddr
			}
		}
		break
	}
	at := func(address uint64) binread.View {
		for _, h := range headers {
			if h.Type == elf.PT_LOAD && address-h.Vaddr < h.Filesz {
				return file.From(clamp(h.Off)).Upto(clamp(h.Filesz)).From(clamp(address - h.Vaddr))
			}
		}
		return nil
	}
	for _, h := range headers {
		if h.Type == elf.PT_GNU_EH_FRAME {
			r := &cursor{data: at(h.Vaddr), base: h.Vaddr, word: c.cpu.word, at: 4}
			m.framesAt = r.pointer(r.data.U8(1))
		}
	}
	// A static program has no such header, only the section.
	if parsed, err := elf.NewFile(bytes.NewReader(data)); m.framesAt == 0 && err == nil && parsed.Section(".eh_frame") != nil {
		m.framesAt = parsed.Section(".eh_frame").Addr
	}
	if m.framesAt != 0 {
		m.frames = at(m.framesAt)
	}
	return m, nil
}

func (c *Core) buildID(file binread.View) (id []byte) {
	const buildID = 3
	if !file.Is(0, elf.ELFMAG) {
		return nil
	}
	for _, h := range programHeaders(file, c.cpu) {
		if h.Type == elf.PT_NOTE {
			notes(file.From(clamp(h.Off)).Upto(clamp(h.Filesz)), func(kind int, content binread.View) {
				if kind == buildID && len(content) > 0 {
					id = content
				}
			})
		}
	}
	return id
}
