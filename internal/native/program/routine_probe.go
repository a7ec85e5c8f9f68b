package program

import (
	"slices"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
)

const (
	pageSize      = 0x1000
	maxProbeBytes = 128
)

// IsStackProbe reports whether fn is one. See abi.StackProbe.
func (p *Program) IsStackProbe(fn Function) bool { return p.asStackProbe(fn) != nil }

// hasProbe reports whether the file holds one.
func (p *Program) hasProbe() bool {
	p.probeOnce.Do(func() {
		for _, fn := range p.Functions() {
			p.foundProbe = p.foundProbe || !fn.Go() && p.IsStackProbe(fn)
		}
	})
	return p.foundProbe
}

// asStackProbe returns fn as a routine if it is a stack probe. They come in many forms, so one that steps
// by pages is tried on a stack of its own: it must touch nothing else, and leave the stack pointer
// where it was or lower by the size that it is given.
func (p *Program) asStackProbe(fn Function) *routine {
	probe := p.Platform.Routines.Probe
	if probe == nil || !p.stepsByPages(fn, 0) {
		return nil
	}
	const (
		thread, stackBottom, stackTop = 0x10000, 0x20000, 0x40000
		size, mostPadding             = 3*pageSize + 0x230, 16
		mostSteps                     = 200
	)
	spec := p.Code.Spec()
	memory := &emu.Memory{Image: p.Image, Order: p.Image.Order, ReadOnly: func(uint64) bool { return true }}
	memory.Map(thread, pageSize)
	memory.Map(stackBottom, stackTop-stackBottom)
	// The thread's record says that the stack is committed down to its top, so that every page needs touching.
	const stackLimitWord = 2
	memory.Store(thread+stackLimitWord*uint64(spec.PointerSize), spec.PointerSize, stackTop-pageSize)
	lowest := uint64(stackTop)
	touch := func(address uint64, _ int) {
		if address >= stackBottom {
			lowest = min(lowest, address)
		}
	}
	memory.OnLoad, memory.OnWrite = touch, touch
	m := emu.New(p.Code, memory)
	m.MaxSteps = mostSteps
	if block := p.Platform.Thread.Record; block != nil {
		m.Set(*block, thread)
	}
	const sp = stackTop - pageSize/2
	m.Set(spec.SP, sp)
	m.Set(probe.Size, size/probe.Unit)
	if m.Run(fn.Entry()) != nil || lowest > sp-size+pageSize {
		return nil
	}
	switch moved := sp - m.Get(spec.SP); {
	case moved == 0:
		return p.probeEffect(false)
	case moved >= size && moved <= size+mostPadding:
		return p.probeEffect(true)
	}
	return nil
}

// stepsByPages reports whether fn is a short loop that knows the size of a page, or jumps to one,
// as _alloca_probe_16 does once it has rounded the size.
func (p *Program) stepsByPages(fn Function, depth int) bool {
	if !fn.Exists() || fn.NumBlocks() > maxRoutineBlocks || depth > maxRoutineDepth {
		return false
	}
	var length uint64
	loops := false
	for i, b := range fn.Blocks() {
		length += b.End() - b.Start()
		loops = loops || slices.ContainsFunc(b.Succs(), func(next int32) bool { return int(next) <= i })
	}
	if length > maxProbeBytes {
		return false
	}
	if only := fn.Block(0); only.Exit() == TailCalls {
		next := only.End()
		for w := only.Walk(); w.Decode() && only.row.jumps; {
			next = w.Inst.Target
		}
		return p.stepsByPages(p.FunctionAt(next), depth+1)
	}
	var code ir.Builder
	for _, b := range fn.Blocks() {
		for w := b.Walk(); loops && w.Lift(&code); {
		}
	}
	return slices.ContainsFunc(code.Ops, func(op ir.Op) bool {
		n := ir.Signed(op.Imm, int(op.Size))
		return op.Code == ir.Const && (n == pageSize || n == -pageSize)
	})
}

// importedProbe returns the import with that index as a routine, or nil.
func (p *Program) importedProbe(index int32) *routine {
	probe := p.Platform.Routines.Probe
	switch {
	case probe == nil || index < 0:
	case slices.Contains(probe.Touching, p.Image.Imports[index].Name):
		return p.probeEffect(false)
	case slices.Contains(probe.Allocating, p.Image.Imports[index].Name):
		return p.probeEffect(true)
	}
	return nil
}

// probeEffect returns all that C sees of a probe.
func (p *Program) probeEffect(allocates bool) *routine {
	spec, probe := p.Code.Spec(), p.Platform.Routines.Probe
	var b ir.Builder
	size := b.Get(probe.Size, 0, spec.PointerSize)
	if allocates {
		b.Put(spec.SP, 0, b.Binary(ir.Sub, b.Get(spec.SP, 0, spec.PointerSize), size))
		b.Put(probe.Size, 0, b.Undef(spec.PointerSize))
	}
	return &routine{steps: []step{{ops: b.Ops}}, standsIn: true}
}
