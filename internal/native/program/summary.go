package program

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// followDetached explores the code in the function's extent that its entry does not reach.
func (e *explorer) followDetached() {
	e.detach = true
	reached := len(e.runs)
	e.work = append(e.work, e.c.roots...)
	e.follow()
	if e.c.end != 0 {
		e.followHoles()
	}
	e.followHandlers()
	for _, r := range e.runs[reached:] {
		if r.End > r.Start {
			e.b.detached = append(e.b.detached, r.Block)
		}
	}
	slices.SortFunc(e.b.detached, func(a, b Block) int { return cmp.Compare(a.Start, b.Start) })
}

// followHandlers explores the landing pads that lie outside the function's extent, as those of a cold part do.
func (e *explorer) followHandlers() {
	for i := 0; i < len(e.runs) && len(e.Image.Handlers) > 0; i++ { // the list grows meanwhile
		for _, h := range e.Image.HandlersIn(e.runs[i].Start, e.runs[i].End) {
			// On Windows a handler may be a function of its own that is not known yet.
			isPad := e.Image.Format != image.PE || e.inPart(h.Entry)
			if isPad && !e.visited.has(h.Entry) && !e.entries.has(h.Entry) {
				e.work = append(e.work, h.Entry)
				e.follow()
			}
		}
	}
}

func (e *explorer) followHoles() {
	r, at := e.code.at(e.c.entry), e.c.entry
	end := e.entries.next(at+1, e.c.end, true)
	for _, b := range e.b.blocks {
		if b.Start >= at && b.Start < end {
			e.followHole(r, at, b.Start)
			at = b.End
		}
	}
	e.followHole(r, at, end)
}

func (e *explorer) followHole(r *region, at, end uint64) {
	for at < end && !e.b.cutShort {
		if at = e.skipFiller(r, at, end); at >= end || e.holdsData(at) {
			return
		}
		if e.visited.has(at) {
			at = e.firstExit(r, at)
			continue
		}
		first := len(e.runs)
		e.work = append(e.work, at)
		e.follow()
		if e.runs[first].Exit == Undecodable {
			return
		}
		at = max(e.runs[first].End, at+1)
	}
}

// holdsData reports whether address is in one of the function's tables or is marked as data.
func (e *explorer) holdsData(address uint64) bool {
	for _, t := range e.b.tables {
		if t.Address <= address && address < t.end() || t.indexes.Start <= address && address < t.indexes.End {
			return true
		}
	}
	data := e.Image.DataInCode
	i, found := slices.BinarySearchFunc(data, address, func(r image.Range, a uint64) int { return cmp.Compare(r.Start, a) })
	return found || i > 0 && address < data[i-1].End
}

// skipFiller returns the first address from at that is not padding, a trap or zeros.
func (d *discovery) skipFiller(r *region, at, end uint64) uint64 {
	unit := uint64(d.CPU.Spec().Alignment)
	for at < end {
		code := r.data[at-r.start:]
		if code[0] == 0 && unit == 1 {
			at++
			continue
		}
		inst, ok := d.CPU.Decode(code, at)
		switch {
		case ok && inst.Flow == arch.Jump && d.hopsPadding(r, at+uint64(inst.Len), inst.Target):
			at = inst.Target
		case ok && !inst.Landing && (inst.Padding || inst.Flow == arch.Trap):
			at += uint64(inst.Len)
		default:
			return at
		}
	}
	return at
}

// hopsPadding recognises the jump that assemblers put at the start of long
// one-byte padding. A function that only jumps is followed by a longer no-op.
func (d *discovery) hopsPadding(r *region, at, target uint64) bool {
	if target <= at+1 || target-at > 16 || target > r.end {
		return false
	}
	for ; at < target; at++ {
		if inst, ok := d.CPU.Decode(r.data[at-r.start:], at); !ok || !inst.Padding || inst.Len != 1 || inst.Flow != arch.Next {
			return false
		}
	}
	return true
}

// firstExit returns the address after the first jump, branch, return or trap from at.
func (d *discovery) firstExit(r *region, at uint64) uint64 {
	for at < r.end {
		inst, ok := d.CPU.Decode(r.data[at-r.start:], at)
		if !ok {
			return at + uint64(d.CPU.Spec().Alignment)
		}
		if at += uint64(inst.Len); inst.Flow != arch.Next && inst.Flow != arch.Call && inst.Flow != arch.IndirectCall {
			break
		}
	}
	return at
}

// summarise fills in what the body says beyond its blocks.
func (e *explorer) summarise() {
	b := &e.b
	b.span = image.Range{Start: e.c.entry, End: e.c.entry}
	for _, r := range e.runs {
		b.span = image.Range{Start: min(b.span.Start, r.Start), End: max(b.span.End, r.End)}
		b.returns = b.returns || !r.detached && (r.Exit == Returns || r.Exit == Unresolved || r.Exit == Undecodable)
	}
	for _, s := range e.sites {
		r := &e.runs[s.run]
		switch {
		case r.Exit == Switches:
			e.refs = append(e.refs, Reference{From: s.pc, To: r.Table.Address, Kind: Reads, Indirect: true})
			for _, target := range slices.Compact(slices.Sorted(slices.Values(r.Table.Targets))) {
				if target != e.c.end {
					e.refs = append(e.refs, Reference{From: s.pc, To: target, Kind: Jumps, Indirect: true, Conditional: true})
				}
			}
		case s.slot != 0:
			e.throughSlot(s.pc, s.slot, Jumps)
			b.returns = b.returns || !e.neverReturns(s.slot)
		default:
			b.unresolved = append(b.unresolved, s.pc)
			b.returns = true
		}
	}
	slices.SortFunc(e.refs, compareBySource)
	b.refs = slices.Clone(slices.Compact(e.refs))
	b.unresolved = slices.DeleteFunc(b.unresolved, func(pc uint64) bool {
		return slices.ContainsFunc(sourcesIn(b.refs, pc, pc+1), func(r Reference) bool { return r.Kind == Calls })
	})
	slices.Sort(b.unresolved)
	if only := b.blocks[0]; len(b.blocks) == 1 && only.Exit == TailCalls && only.jumps {
		b.forward = e.forwardsTo(only.Start, only.End)
	}
}

// probeStub reports whether the code in [start, end) only jumps through a relocated slot.
func (e *explorer) probeStub(start, end uint64) bool {
	e.tracker.begin(false, true)
	return e.Image.RelocationAt(e.forwardsTo(start, end)) != nil
}

// forwardsTo returns the function or slot that the code in [start, end) jumps to
// without touching memory or an argument, or 0.
func (e *explorer) forwardsTo(start, end uint64) uint64 {
	const longestStub = 28
	if end-start > longestStub {
		return 0
	}
	t := &e.tracker
	c := t.convention
	needed := ir.Regs(slices.Concat(c.IntArgs, c.FloatArgs, c.ExtraArgs)...).Union(c.Preserved).Union(ir.Regs(c.FloatCount))
	t.enter()
	for pc := start; pc < end; {
		size := t.step(pc)
		if size == 0 {
			return 0
		}
		for _, op := range t.builder.Ops {
			switch op.Code {
			case ir.Store, ir.Call, ir.Syscall, ir.Unmodelled, ir.CallIntrinsic, ir.Branch:
				return 0
			case ir.Put:
				if needed.Has(op.Reg) {
					return 0
				}
			case ir.Jump:
				if t.target.kind == slotContent || t.builder.Ops[op.A].Code == ir.Addr {
					return t.target.n
				}
			}
		}
		pc += uint64(size)
	}
	return 0
}
