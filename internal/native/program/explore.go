package program

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// A body is what exploring a function found. Instructions are not kept.
type body struct {
	blocks     []Block
	detached   []Block     // by address, without successors
	span       image.Range // of both
	refs       []Reference // by source
	unresolved []uint64
	tables     []table
	unmeasured []uint64 // tables that may go on further than they were read
	padded     []uint64 // where code goes on after a call and then padding
	forward    uint64   // the function or slot that it does nothing but jump to
	returns    bool
	cutShort   bool
	steps      int
}

func (b *body) isDetached(address uint64) bool {
	i := sort.Search(len(b.detached), func(i int) bool { return b.detached[i].End > address })
	return i < len(b.detached) && b.detached[i].Start <= address
}

// A run is straight-line code. It is cut into blocks where jumps enter it.
type run struct {
	Block
	target   uint64 // of its jump or branch
	detached bool
}

// An explorer follows one function at a time. Its storage is reused.
type explorer struct {
	*discovery
	c        *candidate
	b        body
	limit    int
	visited  addressSet // starts of instructions
	runs     []run
	joins    []uint64 // targets inside runs
	work     []uint64
	refs     []Reference
	calls    []uint64 // the addresses that follow calls and their padding
	fences   []uint64 // those that turned out to be tables
	sites    []site
	detach   bool // what is being followed is not reached from the entry
	graph    graph
	tracker  tracker
	trace    trace
	sweeps   map[uint64]*sweep // by start
	tracking bool              // addresses are formed in steps, so finding them takes the tracker
}

func newExplorer(d *discovery) *explorer {
	e := &explorer{discovery: d, visited: d.code.newSet(), sweeps: map[uint64]*sweep{}}
	e.tracker.Program, e.trace.Program = d.Program, d.Program
	e.tracking = d.Image.Architecture != image.X8664 || !d.Image.Relocatable
	return e
}

// explore follows c's control flow for at most limit instructions.
func (e *explorer) explore(c *candidate, limit int) body {
	e.fences = e.fences[:0]
	b := e.attempt(c, limit)
	// A table that follows a final call is taken for code until it is known.
	for _, t := range b.tables {
		if _, found := slices.BinarySearch(e.calls, t.Address); found {
			e.fences = append(e.fences, t.Address)
		}
	}
	if len(e.fences) > 0 {
		steps := b.steps
		b = e.attempt(c, limit)
		b.steps += steps
	}
	return b
}

func (e *explorer) attempt(c *candidate, limit int) body {
	e.c, e.b, e.limit, e.detach = c, body{}, limit, false
	clear(e.sweeps)
	e.runs, e.joins, e.refs, e.sites, e.calls = e.runs[:0], e.joins[:0], e.refs[:0], e.sites[:0], e.calls[:0]
	e.tracker.begin(c.goCode, e.code.at(c.entry).stubs)
	e.work = append(e.work[:0], c.entry)
	e.follow()
	for e.buildGraph(); e.resolveSites(); e.buildGraph() {
		e.follow()
	}
	e.b.blocks = e.graph.export()
	e.followDetached()
	if e.tracking {
		e.tracker.findReferences(e.b.blocks, e.b.detached, &e.refs)
	}
	e.summarise()
	for _, r := range e.runs {
		e.visited.fill(r.Start, max(r.End, r.Start+1), false)
	}
	return e.b
}

// follow decodes everything that the work list reaches without jump tables.
func (e *explorer) follow() {
	for len(e.work) > 0 {
		pc := e.work[len(e.work)-1]
		e.work = e.work[:len(e.work)-1]
		if r := e.code.at(pc); r == nil {
			e.runs = append(e.runs, run{Block: Block{Start: pc, End: pc, Exit: Undecodable}})
		} else if e.visited.bit(r.index(pc)) {
			e.joins = append(e.joins, pc)
		} else {
			e.runs = append(e.runs, run{Block: Block{Start: pc, End: pc}, detached: e.detach})
			e.decodeRun(r, &e.runs[len(e.runs)-1])
		}
	}
}

func (e *explorer) decodeRun(r *region, out *run) {
	for pc := out.Start; ; pc = out.End {
		index := r.index(pc)
		if pc != e.c.entry && e.entries.bit(index) {
			e.leave(out, pc-uint64(out.last), pc)
			return
		}
		if e.visited.bit(index) {
			out.target = pc
			e.joins = append(e.joins, pc)
			return
		}
		inst, ok := e.CPU.Decode(r.data[pc-r.start:], pc)
		if e.b.steps++; e.b.steps > e.limit {
			ok, e.b.cutShort = false, true
		}
		if !ok {
			out.Exit = Undecodable
			return
		}
		e.visited.setBit(index)
		out.End, out.last = pc+uint64(inst.Len), inst.Len
		if inst.Access != arch.NoAccess {
			e.noteData(inst, pc)
		}
		if inst.Flow != arch.Next && e.transfer(r, out, inst, pc) {
			return
		}
	}
}

// transfer handles an instruction that moves control, and reports whether it ends the run.
func (e *explorer) transfer(r *region, out *run, inst arch.Inst, pc uint64) bool {
	switch inst.Flow {
	case arch.Call, arch.IndirectCall:
		if !e.call(r, out, inst, pc) {
			return false
		}
		out.Exit = Stops
	case arch.Jump:
		if out.jumps = true; e.isOther(inst.Target) {
			e.leave(out, pc, inst.Target)
		} else {
			out.target = inst.Target
			e.work = append(e.work, inst.Target)
		}
	case arch.Branch:
		if e.isOther(inst.Target) {
			out.Exit = BranchesAway
			e.refs = append(e.refs, Reference{From: pc, To: inst.Target, Kind: Jumps, Conditional: true})
			e.b.returns = e.b.returns || !e.detach && !e.neverReturns(inst.Target)
		} else {
			out.Exit, out.target = Branches, inst.Target
			e.work = append(e.work, inst.Target)
		}
		e.work = append(e.work, out.End)
	case arch.IndirectJump:
		out.Exit, out.jumps = Unresolved, true
		if slot := e.slotOf(inst); slot != 0 {
			out.Exit = TailCalls
			e.throughSlot(pc, slot, Jumps)
			e.b.returns = e.b.returns || !e.detach && !e.neverReturns(slot)
		} else if !e.detach {
			e.sites = append(e.sites, site{run: len(e.runs) - 1, pc: pc})
		}
	case arch.Return:
		out.Exit = Returns
	default:
		out.Exit = Stops
	}
	return true
}

// isOther reports whether a jump to target leaves the function.
func (e *explorer) isOther(target uint64) bool {
	if target == e.c.entry {
		return false
	}
	r := e.code.at(target)
	return r != nil && e.entries.bit(r.index(target))
}

// leave ends a run by passing control to another function.
func (e *explorer) leave(out *run, from, target uint64) {
	out.Exit = TailCalls
	e.b.returns = e.b.returns || !e.detach && !e.neverReturns(target)
	if out.End > out.Start {
		e.refs = append(e.refs, Reference{From: from, To: target, Kind: Jumps})
	} else {
		e.visited.add(target)
	}
}

// call notes a call and reports whether control stops there.
func (e *explorer) call(r *region, out *run, inst arch.Inst, pc uint64) bool {
	target := inst.Target
	if inst.Flow == arch.Call {
		if target == out.End && !e.entries.bit(r.index(target)) && !e.boundaries.bit(r.index(target)) {
			return false // it only fetches its own address
		}
		e.refs = append(e.refs, Reference{From: pc, To: target, Kind: Calls})
	} else if target = e.slotOf(inst); target != 0 {
		e.throughSlot(pc, target, Calls)
	} else {
		e.b.unresolved = append(e.b.unresolved, pc)
	}
	if e.neverReturns(target) || e.exitsWithStatus(target, out.Start, pc) {
		return true
	}
	// Compilers let a call run into other code only when it cannot return.
	for at := out.End; ; {
		// Windows compilers split one function into abutting parts, and pad a final call.
		abuts := at == out.End && e.Image.Format == image.PE
		if at >= r.end || e.entries.bit(r.index(at)) && !e.withinExtent(at) || e.boundaries.bit(r.index(at)) && !abuts || slices.Contains(e.fences, at) {
			return true
		}
		next, ok := e.CPU.Decode(r.data[at-r.start:], at)
		if !ok || !next.Padding || next.Flow != arch.Next || at-out.End > maxPadding {
			if e.calls = append(e.calls, at); at > out.End && e.c.end == 0 {
				e.b.padded = append(e.b.padded, at)
			}
			return false
		}
		at += uint64(next.Len)
	}
}

const maxPadding = 128

func (e *explorer) withinExtent(address uint64) bool {
	return address > e.c.entry && address < e.c.end
}

// slotOf returns the slot that an indirect jump or call goes through, or 0.
func (e *explorer) slotOf(inst arch.Inst) uint64 {
	if inst.Access == arch.Reads && e.isSlot(inst.Data) {
		return inst.Data
	}
	return 0
}

// isSlot reports whether only the loader writes the word at address.
func (p *Program) isSlot(address uint64) bool {
	if s := p.Image.SectionAt(address); s != nil && s.Slots {
		return true
	}
	r := p.Image.RelocationAt(address)
	return r != nil && r.Kind == image.External && (p.Image.Sectionless || p.Image.Format == image.PE)
}

// slotTarget returns the address in the image that a slot holds, or 0.
func (p *Program) slotTarget(slot uint64) uint64 {
	r := p.Image.RelocationAt(slot)
	if r != nil && r.Kind != image.Internal || r == nil && p.Image.Relocatable {
		return 0
	}
	if target, _ := p.Image.Pointer(slot); p.Image.SectionAt(target) != nil {
		return target
	}
	return 0
}

// slotImport returns the index of the import that a slot holds, or -1.
func (p *Program) slotImport(slot uint64) int32 {
	if r := p.Image.RelocationAt(slot); r != nil && r.Kind == image.External {
		return r.Import
	}
	return -1
}

// throughSlot refers to the function in a slot or, for an import, to the slot itself.
func (e *explorer) throughSlot(pc, slot uint64, kind RefKind) {
	e.refs = append(e.refs, Reference{From: pc, To: cmp.Or(e.slotTarget(slot), slot), Kind: kind, Indirect: true})
}

// neverReturns takes a function's entry or a slot.
func (d *discovery) neverReturns(target uint64) bool {
	if c := d.candidates[target]; c != nil {
		return c.noReturn
	}
	if i := d.slotImport(target); i >= 0 {
		return d.fatal[i]
	}
	c := d.candidates[d.slotTarget(target)]
	return c != nil && c.noReturn
}

// importAt returns the name of the import behind a stub or a slot, or "".
func (d *discovery) importAt(target uint64) string {
	if c := d.candidates[target]; c != nil {
		target = c.forward
	}
	if target == 0 {
		return ""
	}
	if i := d.slotImport(target); i >= 0 {
		return d.Image.Imports[i].Name
	}
	return ""
}

// exitsWithStatus recognises the C library's error(status, ...), which exits unless status is 0.
func (e *explorer) exitsWithStatus(target, start, pc uint64) bool {
	if !e.reportsErrors {
		return false
	}
	if name := e.importAt(target); name != "error" && name != "error_at_line" {
		return false
	}
	e.trace.reset(e.tracker.convention)
	e.trace.run(start, pc)
	status, known := e.trace.constant(e.trace.firstArgument())
	return known && uint32(status) != 0
}

func (e *explorer) noteData(inst arch.Inst, pc uint64) {
	ref := Reference{From: pc, To: inst.Data, Kind: TakesAddr}
	switch inst.Access {
	case arch.Immediate:
		if !e.isAbsolute(inst.Data, pc, pc+uint64(inst.Len)) {
			return
		}
	case arch.Reads:
		ref.Kind = Reads
	case arch.Writes:
		ref.Kind = Writes
	case arch.Modifies:
		ref.Kind = Writes
		e.refs = e.addData(e.refs, Reference{From: pc, To: inst.Data, Kind: Reads})
	}
	if inst.Flow != arch.Next && e.slotOf(inst) != 0 {
		e.refs = append(e.refs, ref)
	} else {
		e.refs = e.addData(e.refs, ref)
	}
}

// isAbsolute reports whether a constant in the instruction at [start, end) is an address.
func (p *Program) isAbsolute(v, start, end uint64) bool {
	img := p.Image
	if img.Relocatable || v < max(img.Base, minAddress) || img.SectionAt(v) == nil {
		return false
	}
	return !img.RelocatedCode || slices.ContainsFunc(img.RelocationsIn(start, end), func(r image.Relocation) bool { return r.Target == v })
}

// addData appends a reference to mapped data and, for a slot, one to what it holds.
func (p *Program) addData(refs []Reference, ref Reference) []Reference {
	s := p.Image.SectionAt(ref.To)
	if s == nil {
		return refs
	}
	if refs = append(refs, ref); s.Slots && ref.Kind == Reads {
		if target := p.slotTarget(ref.To); target != 0 {
			refs = append(refs, Reference{From: ref.From, To: target, Kind: TakesAddr, Indirect: true})
		}
	}
	return refs
}
