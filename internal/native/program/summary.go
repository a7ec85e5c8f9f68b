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
		if r.end > r.start {
			e.b.detached = append(e.b.detached, r.block)
		}
	}
	slices.SortFunc(e.b.detached, func(a, b block) int { return cmp.Compare(a.start, b.start) })
}

// ownPlace takes code that nothing is seen to jump to to be in the function's mode.
func (e *explorer) ownPlace(pc uint64) arch.Place { return arch.Place{PC: pc, Mode: e.c.mode} }

// followHandlers explores the landing pads that lie outside the function's extent, as those of a cold part do.
func (e *explorer) followHandlers() {
	for i := 0; i < len(e.runs) && len(e.Image.CallSites) > 0; i++ { // the list grows meanwhile
		for _, h := range e.Image.PadsIn(e.runs[i].start, e.runs[i].end) {
			// On Windows a handler may be a function of its own that is not known yet.
			isPad := e.Image.Format != image.PE || e.inPart(h.Entry)
			if isPad && !e.visited.has(h.Entry) && !e.entries.has(h.Entry) {
				e.work = append(e.work, e.ownPlace(h.Entry))
				e.follow()
			}
		}
	}
}

func (e *explorer) followHoles() {
	r, at := e.code.at(e.c.entry), e.c.entry
	end := e.entries.next(at+1, e.c.end, true)
	for _, b := range e.b.blocks {
		if b.start >= at && b.start < end {
			e.followHole(r, at, b.start)
			at = b.end
		}
	}
	e.followHole(r, at, end)
}

func (e *explorer) followHole(r *region, at, end uint64) {
	for at < end && !e.b.cutShort {
		at = e.skipFiller(r, e.ownPlace(at), end)
		if at >= end || e.holdsData(at) {
			return
		}
		if e.visited.has(at) {
			at = e.firstExit(r, e.ownPlace(at))
			continue
		}
		first := len(e.runs)
		e.work = append(e.work, e.ownPlace(at))
		e.follow()
		if e.runs[first].exit == Undecodable {
			return
		}
		at = max(e.runs[first].end, at+1)
	}
}

// holdsData reports whether address is in one of the function's tables or is marked as data.
func (e *explorer) holdsData(address uint64) bool {
	for _, t := range e.b.tables {
		if t.Address <= address && address < t.end() || t.indexes.Start <= address && address < t.indexes.End {
			return true
		}
	}
	loads := func(r Reference) bool { return r.Kind == Reads && r.To == address }
	if e.Platform.Habits.PoolsConstants && slices.ContainsFunc(e.refs, loads) {
		return true
	}
	data := e.Image.DataInCode
	i, found := slices.BinarySearchFunc(data, address, func(r image.Range, a uint64) int { return cmp.Compare(r.Start, a) })
	return found || i > 0 && address < data[i-1].End
}

// skipFiller returns the first address from at that is not padding, a trap or zeros.
func (d *discovery) skipFiller(r *region, at arch.Place, end uint64) uint64 {
	for at.PC < end {
		// Where instructions have any length, zeros would decode, and swallow the start of the next function.
		if r.data[at.PC-r.start] == 0 && d.spec.Alignment == 1 {
			at.PC++
			continue
		}
		w := d.walk(r, at)
		switch {
		case !w.Decode():
			return at.PC
		case w.Inst.Flow == arch.Jump && hopsPadding(r, w.Ahead()):
			at = w.Inst.Destination()
		case !w.Inst.Landing && (w.Inst.Padding || w.Inst.Flow == arch.Trap):
			at = w.After()
		default:
			return at.PC
		}
	}
	return at.PC
}

// hopsPadding recognises the jump that assemblers put at the start of long
// one-byte padding. A function that only jumps is followed by a longer no-op.
func hopsPadding(r *region, w arch.Walker) bool {
	const longest = 16
	at, target := w.After().PC, w.Inst.Target
	if target <= at+1 || target-at > longest || target > r.end {
		return false
	}
	for w.After().PC < target {
		if !w.Decode() || !w.Inst.Padding || w.Inst.Len != 1 || w.Inst.Flow != arch.Next {
			return false
		}
	}
	return true
}

// firstExit returns the address after the first jump, branch, return or trap from at.
func (d *discovery) firstExit(r *region, at arch.Place) uint64 {
	w := d.walk(r, at)
	for w.Decode() {
		if w.Inst.Flow != arch.Next && !w.Inst.IsCall() {
			return w.After().PC
		}
	}
	if w.PC < r.end {
		return w.PC + uint64(d.spec.Alignment) // past what does not decode
	}
	return w.PC
}

// summarise fills in what the body says beyond its blocks.
func (e *explorer) summarise() {
	b := &e.b
	b.span = image.Range{Start: e.c.entry, End: e.c.entry}
	for _, r := range e.runs {
		b.span = image.Range{Start: min(b.span.Start, r.start), End: max(b.span.End, r.end)}
		mayReturn := r.exit == Returns || r.exit == Unresolved || r.exit == Undecodable
		b.returns = b.returns || !r.detached && r.part == ordinaryPart && mayReturn
	}
	for _, s := range e.sites {
		r := &e.runs[s.run]
		switch {
		case r.exit == Switches:
			if !r.table.OfLabels() {
				e.refs = append(e.refs, Reference{From: s.pc, To: r.table.Address, Kind: Reads, Indirect: true})
			}
			e.sorted = append(e.sorted[:0], r.table.Targets...)
			slices.Sort(e.sorted)
			for _, target := range slices.Compact(e.sorted) {
				if !e.isImpossible(target) {
					e.refs = append(e.refs, Reference{From: s.pc, To: target, Kind: Jumps, Indirect: true, Conditional: true})
				}
			}
		case s.slot != 0:
			e.throughSlot(s.pc, s.slot, Jumps)
			b.returns = b.returns || r.part == ordinaryPart && !e.neverReturns(s.slot)
		default:
			b.unresolved = append(b.unresolved, s.pc)
			b.returns = b.returns || r.part == ordinaryPart
		}
	}
	slices.SortFunc(e.refs, compareBySource)
	b.refs = slices.Clone(slices.Compact(e.refs))
	b.unresolved = slices.DeleteFunc(b.unresolved, func(pc uint64) bool {
		return slices.ContainsFunc(sourcesIn(b.refs, pc, pc+1), func(r Reference) bool { return r.Kind == Calls })
	})
	slices.Sort(b.unresolved)
	b.returns = b.returns && !e.throwsForCXX()
	if only := b.blocks[0]; len(b.blocks) == 1 && only.exit == TailCalls && only.jumps {
		b.forward = e.forwardsTo(only.place(), only.end)
	}
}

// probeStub reports whether the code in [start, end) only jumps through a relocated slot.
func (e *explorer) probeStub(start arch.Place, end uint64) bool {
	e.tracker.begin(false, true)
	return e.Image.RelocationAt(e.forwardsTo(start, end)) != nil
}

// forwardsTo returns the function or slot that the code in [start, end) jumps to
// without touching memory or an argument, or 0.
func (e *explorer) forwardsTo(start arch.Place, end uint64) uint64 {
	const longestStub = 28
	if end-start.PC > longestStub {
		return 0
	}
	t := &e.tracker
	c := t.convention
	needed := ir.Regs(slices.Concat(c.IntArgs, c.FloatArgs, c.ExtraArgs)...).Union(c.Preserved).Union(ir.Regs(c.FloatCount))
	t.enter()
	for w := e.Code.Walk(start, end); t.step(&w); {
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
	}
	return 0
}
