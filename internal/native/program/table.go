package program

import (
	"slices"

	"rea/internal/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A site is an indirect jump.
type site struct {
	run   int
	pc    uint64
	slot  uint64 // that a tail call goes through, or 0
	done  bool   // more paths to it cannot change the answer
	paths int    // a digest of the paths that led to it when it was last tried
}

// A table is a jump table with how sure its length is.
type table struct {
	*JumpTable
	checked bool
	indexes image.Range
}

func (t table) end() uint64 { return t.Address + uint64(len(t.Targets)*t.EntrySize) }

// Limits on the search backwards from a jump.
const (
	maxPathBlocks   = 6
	maxOpaqueBlocks = 2
	maxTraces       = 40
)

// resolveSites works out where the indirect jumps go, and reports whether the graph changed.
func (e *explorer) resolveSites() bool {
	changed, tracked := false, false
	track := func() {
		if !tracked {
			tracked = true
			e.tracker.walk(e.graph.blocks)
			e.b.steps += len(e.graph.blocks)
		}
	}
	ends := map[uint64]int32{}
	for i, b := range e.graph.blocks {
		if len(e.sites) > 0 && b.jumps && b.Exit != Falls {
			ends[b.End] = int32(i)
		}
	}
	for i := range e.sites {
		s := &e.sites[i]
		r := &e.runs[s.run]
		block, ok := ends[r.End]
		if !ok || s.done || e.b.cutShort {
			continue
		}
		paths := e.countPaths(block, 3)
		if paths == s.paths {
			continue
		}
		s.paths = paths
		e.trace.steps = 0
		changed = e.resolve(s, r, block, track) || changed
		e.b.steps += e.trace.steps / 8
		e.b.cutShort = e.b.steps > e.limit
	}
	return changed
}

// countPaths changes when a new path to a block is found.
func (e *explorer) countPaths(block int32, depth int) int {
	preds := e.graph.predecessors(block)
	count := 1 + len(preds)
	for _, p := range preds[:min(len(preds), 4)] {
		if depth > 1 && e.graph.blocks[p].Exit != Switches {
			count += e.countPaths(p, depth-1)
		}
	}
	return count
}

func (e *explorer) resolve(s *site, r *run, block int32, track func()) bool {
	search := pathSearch{explorer: e}
	if search.extend([]int32{block}); search.shape == computed {
		track()
		search = pathSearch{explorer: e, tracked: true}
		search.extend([]int32{block})
	}
	if search.shape == tabled && !search.conflict {
		if t := e.readTable(&search); t.JumpTable != nil {
			s.done = !search.merges
			return e.installTable(r, t)
		}
	}
	if r.Exit != Unresolved {
		return false
	}
	// A jump with the frame taken down is a tail call, unless its target is plainly an offset table's.
	if !search.releases || e.tracking {
		track()
		if target := e.tracker.targets[block]; target.kind == slotContent {
			s.slot = target.n
		}
		if depth, known := e.tracker.depth(block); s.slot == 0 && known && depth < 0 && !search.releases {
			return false
		}
	}
	if search.relative && s.slot == 0 {
		return false
	}
	r.Exit, s.done = TailCalls, true
	return true
}

func (e *explorer) installTable(r *run, t table) bool {
	if r.Table != nil {
		if len(t.Targets) <= len(r.Table.Targets) {
			return false
		}
		e.b.tables = slices.DeleteFunc(e.b.tables, func(old table) bool { return old.JumpTable == r.Table })
	}
	r.Exit, r.Table = Switches, t.JumpTable
	e.b.tables = append(e.b.tables, t)
	for _, target := range t.Targets {
		if target != e.c.end {
			e.work = append(e.work, target)
		}
	}
	if slices.Contains(t.Targets, e.c.end) {
		// Cases that cannot happen are sent to the function's end.
		e.runs = append(e.runs, run{Block: Block{Start: e.c.end, End: e.c.end, Exit: Stops}})
	}
	return true
}

// A pathSearch walks backwards from a jump until each path shows a table and its bound.
type pathSearch struct {
	*explorer
	tracked bool // start each path from what the tracker knows
	traces  int

	shape     shape
	base      uint64
	size      int
	path      []int32 // one that shows the table
	checked   bound   // over the paths that check the index
	unchecked uint64  // the highest index on the others
	loose     bool    // there are such paths
	conflict  bool    // paths disagree on the table
	merges    bool    // the search went past the jump's block and its only predecessor
	releases  bool    // the jump's block takes down a frame
	relative  bool    // the target is a sum, as no function pointer is
}

// follow traces a path, given from the jump backwards, and returns the jump's target.
func (s *pathSearch) follow(path []int32) term {
	t, blocks := &s.trace, s.graph.blocks
	t.reset(s.tracker.convention)
	if s.tracked {
		t.assume(s.tracker.state(s.tracker.entries[path[len(path)-1]]))
	}
	for i := len(path) - 1; i >= 0; i-- {
		b := &blocks[path[i]]
		t.run(b.Start, b.End)
		if b.Exit == BranchesAway || b.Exit == Branches && b.Succs[0] != b.Succs[1] {
			t.guards = append(t.guards, guard{t.exit, b.Exit == Branches && b.Succs[0] == path[i-1]})
		}
	}
	return t.exit
}

func (s *pathSearch) extend(path []int32) {
	t := &s.trace
	s.traces++
	target := s.follow(path)
	l, found := t.findLookup(target)
	if len(path) == 1 {
		sp := t.regs[s.CPU.Spec().SP]
		_, moved := t.split(sp)
		s.releases = !s.tracked && ir.Signed(moved, s.Image.PointerSize) > 0
	}
	s.relative = s.relative || t.nodes[target].code == ir.Add
	limit, b := maxOpaqueBlocks, unbounded
	switch {
	case found == tabled:
		size := int(t.nodes[l.load].size)
		if s.shape != tabled {
			s.shape, s.base, s.size, s.path = tabled, l.base, size, slices.Clone(path)
		} else if l.base != s.base || size != s.size {
			// A longer path may fold part of the index into the base.
			s.conflict, s.loose, s.unchecked = s.conflict || !s.extends(path), true, unbounded.high
			return
		}
		if limit, b = maxPathBlocks, t.boundOf(l); b.checked {
			s.addChecked(b)
			return
		}
	case s.shape == tabled:
		// On this path the index is a constant, or is lost.
		s.loose, s.unchecked = true, unbounded.high
		return
	case found == computed:
		if s.shape = computed; !s.tracked {
			return
		}
		limit = maxOpaqueBlocks + 1
	}
	preds := s.graph.predecessors(path[len(path)-1])
	s.merges = s.merges || len(path) > 1 || len(preds) != 1
	ended := len(preds) == 0 || len(path) >= limit || found == tabled && b.high < 0xff && len(path) >= 2
	for _, p := range preds {
		if ended || s.traces >= maxTraces || slices.Contains(path, p) || s.graph.blocks[p].Exit == Switches {
			ended = ended || s.traces >= maxTraces
			s.addUnchecked(found, b)
			continue
		}
		s.extend(append(path, p))
	}
	if ended {
		s.addUnchecked(found, b)
	}
}

// extends reports whether path continues the one that first showed the table.
func (s *pathSearch) extends(path []int32) bool {
	return len(path) > len(s.path) && slices.Equal(path[:len(s.path)], s.path)
}

func (s *pathSearch) addChecked(b bound) {
	if s.checked.checked {
		b.low, b.high = min(b.low, s.checked.low), max(b.high, s.checked.high)
	}
	s.checked = b
}

func (s *pathSearch) addUnchecked(found shape, b bound) {
	if found == tabled {
		s.loose, s.unchecked = true, max(s.unchecked, b.high)
	}
}

// readTable reads the entries that the search allows, up to the first that cannot be one.
func (e *explorer) readTable(s *pathSearch) table {
	t := &e.trace
	target := s.follow(s.path)
	l, _ := t.findLookup(target)
	size, b := uint64(s.size), s.checked
	high := b.high
	if s.loose {
		high = max(high, s.unchecked)
	}
	out := &JumpTable{Address: s.base + b.low*size, EntrySize: s.size}
	section := e.Image.SectionAt(out.Address)
	if section == nil || section.Slots {
		return table{}
	}
	end := section.End
	if known, ok := e.tableEnds[out.Address]; ok {
		end = known
	}
	homeEnd := e.homeEnd()
	away := 0
	for i, at := b.low, out.Address; i <= high && at+size <= end; i, at = i+1, at+size {
		entry, ok := e.Image.Uint(at, s.size)
		to, computable := t.evaluate(target, l.load, entry)
		sure := b.checked && i <= b.high
		if !ok || !computable || !e.plausibleCase(at, to, homeEnd, sure, l.load == target) || !sure && i > b.low && e.sweepHome().data[at] {
			break
		}
		if (to < e.c.entry || to > homeEnd) && !e.inPart(to) || e.isOther(to) && to != e.c.end {
			away++
		}
		// A table among the code ends where the first of its cases starts.
		if section.Code && to > at {
			end = min(end, to)
		}
		out.Targets = append(out.Targets, to)
	}
	e.trace.steps += len(out.Targets)
	// An array of pointers to other functions makes the jump a tail call.
	if len(out.Targets) == 0 || l.load == target && (2*away > len(out.Targets) || !section.Constant && away > 0) {
		return table{}
	}
	return table{out, b.checked && len(out.Targets) <= int(b.high-b.low+1), b.indexes}
}

// homeEnd returns where the function's own stretch of code ends, at the latest.
func (e *explorer) homeEnd() uint64 {
	if e.c.end != 0 {
		return e.c.end
	}
	return e.entries.next(e.c.entry+1, ^uint64(0), true)
}

// plausibleCase judges the entry at an address, which leads to target. It is
// strict where no check says that the table goes on.
func (e *explorer) plausibleCase(at, target, homeEnd uint64, sure, absolute bool) bool {
	if absolute && e.Image.Relocatable && e.Image.RelocationAt(at) == nil {
		return false
	}
	switch {
	case target == e.c.end:
		return target != 0
	case e.code.at(target) == nil || target%uint64(e.CPU.Spec().Alignment) != 0:
		return false
	case sure:
		return true
	case target > e.c.entry && target < homeEnd:
		return e.sweepHome().startsInstruction(target)
	}
	return e.inPart(target)
}

// inPart reports whether an instruction of a split-off part starts at address.
func (e *explorer) inPart(address uint64) bool {
	i, found := slices.BinarySearch(e.parts, address)
	if found || i == 0 {
		return found
	}
	start := e.parts[i-1]
	return e.boundaries.next(start+1, address+1, true) > address && e.entries.next(start, address+1, true) > address && e.startsInstruction(start, address)
}

// A sweep is a linear decoding of a function's stretch of code.
type sweep struct {
	starts []uint64
	end    uint64 // where decoding stopped
	data   map[uint64]bool
}

func (s *sweep) startsInstruction(address uint64) bool {
	_, found := slices.BinarySearch(s.starts, address)
	return found || address >= s.end
}

func (e *explorer) sweepHome() *sweep {
	const longest = 1 << 18
	if e.swept != nil {
		return e.swept
	}
	s := &sweep{end: e.c.entry, data: map[uint64]bool{}}
	r := e.code.at(e.c.entry)
	for end := min(e.homeEnd(), e.c.entry+longest); s.end < end; {
		inst, ok := e.CPU.Decode(r.data[s.end-r.start:], s.end)
		if !ok {
			break
		}
		if inst.Access != arch.NoAccess {
			s.data[inst.Data] = true
		}
		s.starts = append(s.starts, s.end)
		s.end += uint64(inst.Len)
	}
	e.b.steps += len(s.starts) / 4
	e.swept = s
	return s
}

// trimTables shortens the tables that ran into something else that code refers to.
func (d *discovery) trimTables() bool {
	var starts, used []uint64
	loose := false
	for _, c := range d.all {
		for _, t := range c.tables {
			starts, loose = append(starts, t.Address), loose || !t.checked
		}
	}
	for _, c := range d.all {
		for _, r := range c.refs {
			if loose && (r.Kind == TakesAddr || r.Kind == Reads) {
				used = append(used, r.To)
			}
		}
	}
	slices.Sort(starts)
	slices.Sort(used)
	changed := false
	for _, c := range d.all {
		for _, t := range c.tables {
			end := firstIn(starts, t.Address+uint64(t.EntrySize), t.end())
			if !t.checked {
				end = firstIn(used, t.Address+uint64(t.EntrySize), end)
			}
			// Code may also read one known entry of an array of labels.
			if end < t.end() && (t.EntrySize != d.Image.PointerSize || !d.holdsOwnLabels(c, t, end, starts)) {
				d.tableEnds[t.Address], changed = end, true
				d.enqueue(c)
			}
		}
	}
	return changed
}

// holdsOwnLabels reports whether the rest of a table, from an address that is
// not the start of another, still holds pointers into c.
func (d *discovery) holdsOwnLabels(c *candidate, t table, from uint64, starts []uint64) bool {
	label, _ := d.Image.Pointer(from)
	return firstIn(starts, from, t.end()) == t.end() && c.end != 0 && label > c.entry && label < c.end
}

// firstIn returns the first of the sorted addresses in [start, end), or end.
func firstIn(sorted []uint64, start, end uint64) uint64 {
	if i, _ := slices.BinarySearch(sorted, start); i < len(sorted) {
		return min(sorted[i], end)
	}
	return end
}
