package invoke

import (
	"context"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// The process adds one span of addresses to the image's. These are offsets in it.
const (
	importsAt    = 0 // never mapped: an import is known by its address
	importStride = 256
	stackAt      = 64 << 20
	stackSize    = 8 << 20
	argumentsAt  = 96 << 20
	heapAt       = 256 << 20
	span         = 512 << 20

	guardSize = 4096 // unmapped bytes after each argument
)

// A process is a machine with an image loaded and the C library's state.
type process struct {
	*emu.Machine
	ctx        context.Context
	program    *program.Program
	spec       *arch.Spec
	convention *abi.Convention
	word       int
	base       uint64
	pristine   *emu.Memory // the image as it was loaded

	heap       heap
	tls, errno uint64
	objects    map[string]uint64 // the library's data, made on first use
	replaced   map[uint64]string // functions of the image that a model stands in for
	transfers  int

	buffers         []BufferResult
	output          []byte
	outputTruncated bool
	calls           map[string]int
}

// segments is an image with its zero-filled parts.
type segments struct {
	*image.Image
	// floor hides the headers of an image that is based at zero, so that a null pointer faults.
	floor uint64
}

func newSegments(img *image.Image) segments {
	if len(img.Sections) == 0 {
		return segments{Image: img}
	}
	return segments{img, min(img.Sections[0].Start, guardSize) &^ (emu.PageSize - 1)}
}

var zeros [emu.PageSize]byte

func (s segments) Bytes(address uint64) []byte {
	if address < s.floor {
		return nil
	}
	if data := s.Image.Bytes(address); len(data) > 0 {
		return data
	}
	if segment := s.SegmentAt(address); segment != nil {
		return zeros[:min(segment.End-address, emu.PageSize)]
	}
	return nil
}

func (s segments) readOnly(address uint64) bool {
	segment := s.SegmentAt(address)
	return segment != nil && !segment.Writable
}

func freeSpan(img *image.Image) (uint64, bool) {
	base := uint64(0xc000_0000)
	if img.PointerSize == 8 {
		base = 0x7f00_0000_0000
	}
	for range 6 {
		if !slices.ContainsFunc(img.Segments, func(s image.Segment) bool { return s.Start < base+span && s.End > base }) {
			return base, true
		}
		base -= span
	}
	return 0, false
}

func newProcess(ctx context.Context, prog *program.Program, convention *abi.Convention, entry uint64) (*process, error) {
	img := newSegments(prog.Image)
	base, ok := freeSpan(prog.Image)
	if !ok {
		return nil, &RequestError{-1, "the image leaves no room for a stack"}
	}
	p := &process{
		Machine:  emu.New(prog.Code, &emu.Memory{Image: img, Order: img.Order}),
		pristine: &emu.Memory{Image: img, Order: img.Order},
		ctx:      ctx, program: prog, spec: prog.Platform.Spec, convention: convention,
		word: img.PointerSize, base: base, heap: newHeap(base+heapAt, base+span),
		objects: map[string]uint64{}, calls: map[string]int{},
	}
	p.Memory.Fill = func(address uint64, _ []byte) bool { return p.heap.holds(address) }
	p.Memory.Map(base+stackAt, stackSize)
	p.errno = p.heap.reserve(4)
	p.startThread()
	p.relocate()
	p.Memory.ReadOnly = img.readOnly
	p.findReplaced(entry)
	p.OnCall = p.onCall
	return p, nil
}

func (p *process) register(name string) ir.Reg {
	if i := slices.IndexFunc(p.spec.Registers, func(r arch.Register) bool { return r.Name == name }); i >= 0 {
		return ir.Reg(i)
	}
	return ir.NoReg
}

// resetStack leaves room above the stack pointer for arguments, and for the callee to spill them.
func (p *process) resetStack() { p.Set(p.spec.SP, p.base+stackAt+stackSize-4096) }

func (p *process) storeWord(address, v uint64) { p.Memory.Store(address, p.word, v) }

func (p *process) loadWord(address uint64) uint64 { return p.Memory.Load(address, p.word) }

func alignUp(n, to uint64) uint64 { return (n + to - 1) / to * to }

// findReplaced picks the image's own functions that only work in a process that
// has started up: those of a statically linked C library, and Go's allocator.
func (p *process) findReplaced(entry uint64) {
	p.replaced = map[uint64]string{}
	if len(p.program.Image.Libraries) > 0 && !p.convention.IsGo() {
		return
	}
	for name, m := range models() {
		address, found := p.program.Lookup(name)
		// Of several names for one function, the first in order is the one reported.
		isFirst := p.replaced[address] == "" || name < p.replaced[address]
		if m.stateful && found && address != entry && isFirst {
			p.replaced[address] = name
		}
	}
}

func (p *process) onCall(c emu.Call) (bool, *emu.Stop) {
	p.transfers++
	if p.transfers%4096 == 0 && p.ctx.Err() != nil {
		return false, &emu.Stop{Reason: Cancelled}
	}
	if imported := p.importAt(c.Target); imported != nil {
		return true, p.callModel(imported.Name, c)
	}
	switch c.Target {
	case p.special(descriptorResolver):
		r := p.convention.IntResults[0]
		p.Set(r, p.loadWord(p.Get(r)+uint64(p.word)))
		return true, nil
	case p.special(failedResolver):
		return false, &emu.Stop{Reason: UnmodelledCall, Detail: "an indirect function whose resolver could not be run"}
	}
	if name, ok := p.replaced[c.Target]; ok {
		return true, p.callModel(name, c)
	}
	return false, nil
}
