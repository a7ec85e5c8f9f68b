package invoke

import (
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

// canary ends in a zero byte, as the C library's does.
const canary = 0x5eed_c0de_f00d_ca00

func threadTemplate(img *image.Image) (template image.TLS) {
	if img.TLS != nil {
		return *img.TLS
	}
	// Mach-O keeps it in adjacent sections.
	var start uint64
	for _, s := range img.Sections {
		initialised := strings.HasSuffix(s.Name, "__thread_data")
		if !initialised && !strings.HasSuffix(s.Name, "__thread_bss") {
			continue
		}
		if template.Size == 0 {
			start = s.Start
		}
		template.Size, template.Alignment = s.End-start, 64
		if data := img.Bytes(start); initialised {
			template.Data = data[:min(uint64(len(data)), template.Size)]
		}
	}
	return template
}

// startThread sets up thread-local storage as the image's system lays it out.
func (p *process) startThread() {
	const most, control = 16 << 20, 4096
	template := threadTemplate(p.program.Image)
	word, alignment := uint64(p.word), min(max(template.Alignment, 1), control)
	size := alignUp(min(template.Size, most), alignment)
	// There is room for the block on either side of the thread pointer.
	pointer := alignUp(p.heap.reserve(2*size+4*control)+size+control, control)
	p.Set(p.spec.ThreadPointer, pointer)
	thread := p.program.Platform.Thread
	p.tls = pointer + uint64(thread.Block(size, alignment))
	if thread.PointsToItself {
		p.storeWord(pointer, pointer)
		p.storeWord(pointer+2*word, pointer) // glibc's pointer to the thread's own description
	}
	if thread.Canary != 0 {
		p.storeWord(pointer+uint64(thread.Canary), canary)
	}
	p.Memory.Write(p.tls, template.Data[:min(uint64(len(template.Data)), size)])
	p.resetStack()

	if p.spec.OtherSegment != ir.NoReg && p.program.Image.Format == image.PE {
		teb, blocks := p.heap.reserve(2*control), p.heap.reserve(word)
		p.Set(p.spec.OtherSegment, teb)
		p.storeWord(teb+word, p.base+stackAt+stackSize)
		p.storeWord(teb+2*word, p.base+stackAt)
		p.storeWord(teb+6*word, teb)
		p.storeWord(teb+11*word, blocks)
		p.storeWord(blocks, p.tls)
	}
	if p.convention.Goroutine != ir.NoReg {
		// A goroutine of zeros has its stack guard at zero, so no function asks for more stack.
		g := p.heap.reserve(control)
		p.Set(p.convention.Goroutine, g)
		p.storeWord(pointer-word, g)
	}
	if ebx := p.register("ebx"); ebx != ir.NoReg {
		p.Set(ebx, p.program.GOT)
	}
}

// Two addresses after the imports' have meanings of their own.
const (
	descriptorResolver = iota
	failedResolver
)

func (p *process) importAddress(index int) uint64 {
	return p.base + importsAt + uint64(index)*importStride
}

func (p *process) special(which int) uint64 {
	return p.importAddress(len(p.program.Image.Imports) + which)
}

func (p *process) importAt(address uint64) *image.Import {
	i := (address - p.base - importsAt) / importStride
	if i < uint64(len(p.program.Image.Imports)) && address-p.base < stackAt {
		return &p.program.Image.Imports[i]
	}
	return nil
}

// relocate fills the words that the loader left for the dynamic linker.
func (p *process) relocate() {
	img := p.program.Image
	store := func(address, v uint64) {
		p.storeWord(address, v)
		p.pristine.Store(address, p.word, v)
	}
	distance := p.tls - p.Get(p.spec.ThreadPointer)
	for _, r := range img.Relocations {
		offset := r.Target
		if r.Import >= 0 && r.Kind >= image.TLSOffset {
			// Another module's variable: errno, or else an address that faults by its name.
			offset = p.importAddress(int(r.Import)) - p.tls
			if img.Imports[r.Import].Name == "errno" {
				offset = p.errno - p.tls
			}
		}
		switch r.Kind {
		case image.External:
			store(r.Address, p.resolve(int(r.Import))+r.Target)
		case image.Copy:
			if object := p.object(img.Imports[r.Import].Name); object != 0 {
				store(r.Address, p.loadWord(object))
			}
		case image.TLSOffset:
			store(r.Address, offset)
		case image.TLSThread:
			store(r.Address, offset+distance)
		case image.TLSDescriptor:
			store(r.Address, p.special(descriptorResolver))
			store(r.Address+uint64(p.word), offset+distance)
		}
	}
	// Resolvers run on a machine of their own, with one budget between them.
	resolver := emu.New(p.program.Code, p.Memory)
	resolver.MaxSteps = 100_000
	for _, r := range img.Relocations {
		if r.Kind == image.Resolver {
			resolver.Registers = p.Registers
			target := p.special(failedResolver)
			if resolver.Run(r.Target) == nil {
				target = resolver.Get(p.convention.IntResults[0])
			}
			store(r.Address, target)
		}
	}
	_ = p.Memory.Fault() // a relocation outside the image harms nothing that can run
}

func (p *process) resolve(index int) uint64 {
	imported := p.program.Image.Imports[index]
	if object := p.object(imported.Name); object != 0 {
		return object
	}
	if _, modelled := models()[imported.Name]; imported.Weak && !modelled {
		return 0
	}
	return p.importAddress(index)
}
