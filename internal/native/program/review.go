package program

import (
	"slices"
	"sort"

	"rea/internal/native/arch"
)

// homeOf returns the candidate whose entry is the last one at or below address, or nil.
func (d *discovery) homeOf(address uint64) *candidate {
	if i := sort.Search(len(d.all), func(i int) bool { return d.all[i].entry > address }); i > 0 {
		return d.all[i-1]
	}
	return nil
}

// blockHolding returns the index of the block with the byte at address, or -1.
func blockHolding(blocks []Block, address uint64) int32 {
	if len(blocks) == 0 {
		return -1
	}
	i := sort.Search(len(blocks)-1, func(i int) bool { return blocks[i+1].Start > address })
	for _, j := range [2]int{i, 0} {
		if blocks[j].Start <= address && address < blocks[j].End {
			return int32(j)
		}
	}
	return -1
}

// foldParts withdraws the candidates that are split-off parts of another
// function: never called, and reached as no function would be.
func (d *discovery) foldParts() bool {
	var doubtful []*candidate
	for _, c := range d.all {
		if c.origin != certain && len(c.callers) > 0 {
			doubtful = append(doubtful, c)
		}
	}
	isPart := make([]bool, len(doubtful))
	d.parallel(len(doubtful), func(e *explorer, i int) { isPart[i] = e.isPart(doubtful[i]) })
	for i, c := range doubtful {
		if isPart[i] {
			d.withdraw(c)
			if c.origin == listed {
				d.parts = append(d.parts, c.entry)
				d.boundaries.add(c.entry)
			}
		}
	}
	slices.Sort(d.parts)
	return slices.Contains(isPart, true)
}

func (e *explorer) isPart(c *candidate) bool {
	var parent *candidate
	part, shared := false, false
	for _, caller := range c.callers {
		if caller.withdrawn || caller == c || caller == parent {
			continue
		}
		for _, r := range caller.refs {
			if r.To != c.entry || r.Kind != Jumps {
				continue
			}
			parent, shared = caller, shared || parent != nil && parent != caller
			switch {
			case shared && c.origin == listed:
				return false
			case e.taken.has(c.entry) && !r.Indirect:
			case r.Conditional:
				part = true
			case c.origin == listed:
				// Without a frame, only a jump back tells a part from a tail call.
				part = part || c.span.Start < caller.end && c.span.End > caller.entry && caller.end != 0 && entersMiddle(c, caller)
			case !r.Indirect && !part:
				part = e.leavesInFrame(caller, r.From)
			}
		}
	}
	// Compilers align functions, and pack split-off parts.
	return part && (c.origin == guessed || c.entry%16 != 0 || c.noReturn || entersMiddle(c, parent) || len(e.parts) > 0)
}

// entersMiddle reports whether c runs some of other's own code.
func entersMiddle(c, other *candidate) bool {
	return slices.ContainsFunc(c.blocks, func(b Block) bool { return b.Start > other.entry && b.Start < other.end })
}

// leavesInFrame reports whether c still has a frame at the jump at pc.
func (e *explorer) leavesInFrame(c *candidate, pc uint64) bool {
	i := blockHolding(c.blocks, pc)
	if i < 0 || !c.blocks[i].jumps {
		return false
	}
	// One walk serves all of c's jumps in every review. Workers that race here find the same.
	framed := c.framed.Load()
	if framed == nil {
		e.tracker.begin(c.goCode, false)
		e.tracker.walk(c.blocks)
		framed = new(make([]bool, len(c.blocks)))
		for j, b := range c.blocks {
			(*framed)[j] = b.jumps && e.inFrame(c, int32(j))
		}
		c.framed.Store(framed)
	}
	return (*framed)[i]
}

// inFrame reports whether the stack is deeper than on entry when block i ends, after a walk.
func (e *explorer) inFrame(c *candidate, i int32) bool {
	depth, known := e.tracker.depth(i)
	if known && depth < 0 && e.Image.PointerSize == 4 && e.ABI == arch.Windows {
		// Callees that pop their arguments skew the count, but a block that pops is an epilogue.
		e.trace.reset(e.tracker.convention)
		e.trace.run(c.blocks[i].Start, c.blocks[i].End)
		_, moved := e.trace.split(e.trace.regs[e.CPU.Spec().SP])
		return int32(moved) <= 0
	}
	return known && depth < 0
}

// attachOrphans withdraws the guesses that make sense only inside another
// function, as its exception handlers and dead code do, and makes them its detached code.
func (d *discovery) attachOrphans() bool {
	owners := make([]*candidate, len(d.all))
	aligned := d.alignsFunctions()
	d.parallel(len(d.all), func(e *explorer, i int) {
		c := d.all[i]
		if c.origin != guessed || len(c.blocks) == 0 || d.taken.has(c.entry) && c.entry%16 == 0 {
			return
		}
		if owners[i] = d.joinedBy(c); owners[i] == nil && i > 0 && ((aligned || c.noReturn && c.forward == 0) && e.trails(c, d.all[i-1]) || e.popsUnmadeFrame(c)) {
			owners[i] = d.all[i-1]
		}
	})
	changed := false
	heirs := map[*candidate]*candidate{}
	for i, c := range d.all {
		owner := owners[i]
		for owner != nil && owner.withdrawn {
			owner = heirs[owner]
		}
		if owner != nil && owner != c {
			d.withdraw(c)
			heirs[c], changed = owner, true
			owner.roots = append(append(owner.roots, c.entry), c.roots...)
			d.enqueue(owner)
		}
	}
	return changed
}

// alignsFunctions reports whether nearly all the functions known for sure start at a multiple of 16.
func (d *discovery) alignsFunctions() bool {
	all, aligned := 0, 0
	for _, c := range d.all {
		if c.origin != guessed && !d.code.at(c.entry).stubs {
			if all++; c.entry%16 == 0 {
				aligned++
			}
		}
	}
	return all >= 16 && 10*aligned >= 8*all
}

// trails reports whether c is dead code of the function before it: unaligned,
// with no prologue, and a handler that never returns, a lone return or straight after a call that does not return.
func (e *explorer) trails(c, previous *candidate) bool {
	if c.entry%16 == 0 || previous.end != 0 || len(c.callers) > 0 && !c.noReturn || e.taken.has(c.entry) {
		return false
	}
	first, before := c.blocks[0], blockHolding(previous.blocks, c.entry-1)
	lone := first.Exit == Returns && first.End-first.Start == uint64(first.last)
	if !c.noReturn && (before < 0 || !lone && previous.blocks[before].Exit != Stops) {
		return false
	}
	e.tracker.begin(c.goCode, false)
	e.tracker.enter()
	e.tracker.run(first.Start, min(first.End, first.Start+8))
	return int64(e.tracker.regs[e.CPU.Spec().SP].n) >= 0
}

// popsUnmadeFrame reports whether c leaves with the stack shallower than it found it.
func (e *explorer) popsUnmadeFrame(c *candidate) bool {
	if c.balanced {
		return false
	}
	e.tracker.begin(c.goCode, false)
	e.tracker.walk(c.blocks)
	for i, b := range c.blocks {
		if depth, known := e.tracker.depth(int32(i)); known && depth > 0 && (b.Exit == Returns || b.Exit == TailCalls) {
			return true
		}
	}
	c.balanced = true
	return false
}

// joinedBy returns the function whose middle c runs into, or nil.
func (d *discovery) joinedBy(c *candidate) *candidate {
	if len(c.callers) > 0 {
		return nil
	}
	for _, b := range c.blocks {
		// A guess further on may itself be a piece of c.
		home := d.homeOf(b.Start)
		if home == nil || home == c || b.Start == b.End || home.origin == guessed && home.entry > c.entry && !d.taken.has(home.entry) {
			continue
		}
		// What only jumps reach may be a function that both of them tail-call.
		if i := blockHolding(home.blocks, b.Start); i >= 0 && (home.blocks[i].Start != b.Start || isInner(home.blocks, i)) {
			return home
		}
		return nil
	}
	return nil
}

// isInner reports whether block i is reached by anything but a plain jump.
func isInner(blocks []Block, i int32) bool {
	return slices.ContainsFunc(blocks, func(b Block) bool { return !isPlainJump(&b) && slices.Contains(b.Succs, i) })
}

func isPlainJump(b *Block) bool { return b.Exit == Falls && b.jumps }

// claimParts makes functions of the listed parts that no function reaches.
func (d *discovery) claimParts() bool {
	if len(d.parts) == 0 {
		return false
	}
	reached := d.coverage(false)
	changed := false
	for _, start := range d.parts {
		if end := d.boundaries.next(start+1, ^uint64(0), true); reached.next(start, end, true) == end && d.candidates[start] == nil {
			if c := d.propose(start, certain); c != nil {
				d.setEnd(c, end)
				changed = true
			}
		}
	}
	return changed
}
