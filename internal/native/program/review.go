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
	e.tracker.begin(c.goCode, false)
	e.tracker.walk(c.blocks)
	return e.inFrame(c, i)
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

// attachOrphans withdraws the guesses that run into the middle of a function, as
// its exception handlers and dead code do, and makes them its detached code.
func (d *discovery) attachOrphans() bool {
	changed := false
	for _, c := range d.all {
		if c.origin != guessed || len(c.callers) > 0 {
			continue
		}
		if owner := d.ownerOf(c); owner != nil {
			d.withdraw(c)
			owner.roots = append(append(owner.roots, c.entry), c.roots...)
			d.enqueue(owner)
			changed = true
		}
	}
	return changed
}

func (d *discovery) ownerOf(c *candidate) *candidate {
	for _, b := range c.blocks {
		home := d.homeOf(b.Start)
		if home == nil || home == c || home.withdrawn || b.Start == b.End {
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

// splitFunctions proposes the functions that others absorbed, by a tail call
// or by running past a call that does not return.
func (d *discovery) splitFunctions() bool {
	found := make([][]uint64, len(d.all))
	d.parallel(len(d.all), func(e *explorer, i int) {
		c := d.all[i]
		end := c.end
		if end == 0 {
			end = d.entries.next(c.entry+1, ^uint64(0), true)
		}
		if len(c.blocks) > 0 && (c.end == 0 || c.span.Start < c.entry || c.span.End > c.end) {
			found[i] = e.findAbsorbed(c, end)
		}
	})
	entries := slices.DeleteFunc(slices.Concat(found...), func(entry uint64) bool { return d.rejected.has(entry) || d.insideOther(entry) })
	count := len(d.all)
	for _, entry := range entries {
		d.propose(entry, guessed)
	}
	return len(d.all) > count
}

// insideOther reports whether address is a label in the function around it.
func (d *discovery) insideOther(address uint64) bool {
	home := d.homeOf(address)
	if home == nil {
		return false
	}
	if address < home.end {
		return true
	}
	i := blockHolding(home.blocks, address)
	if i < 0 || slices.Contains(home.padded, address) {
		return false
	}
	return home.blocks[i].Start != address || slices.ContainsFunc(home.blocks, func(b Block) bool {
		return !isPlainJump(&b) && !b.afterCall && slices.Contains(b.Succs, i)
	})
}

// findAbsorbed looks for other functions' entries among c's blocks. Its own code ends by end.
func (e *explorer) findAbsorbed(c *candidate, end uint64) []uint64 {
	blocks := c.blocks
	inner := make([]bool, len(blocks))
	for i := range blocks {
		for _, s := range blocks[i].Succs {
			inner[s] = inner[s] || !isPlainJump(&blocks[i]) && !blocks[i].afterCall
		}
	}
	atHome := func(address uint64) bool { return address >= c.entry && address < end }
	// crossed reports whether control passes between the code before address and the code from it on.
	crossed := func(address uint64) bool {
		for i := range blocks {
			b := &blocks[i]
			for _, s := range b.Succs {
				to := blocks[s].Start
				tailCall := isPlainJump(b) && (s == 0 || !inner[s] && to >= address)
				if atHome(b.Start) && atHome(to) && (b.End <= address) != (to < address) && !tailCall && (to != address || !b.afterCall) {
					return true
				}
			}
		}
		return false
	}
	var found []uint64
	walked, tries := false, 64
	for i := range blocks {
		b := &blocks[i]
		if !isPlainJump(b) || !atHome(b.Start) || inner[b.Succs[0]] || b.Succs[0] == 0 || tries == 0 {
			continue
		}
		target := blocks[b.Succs[0]].Start
		if atHome(target) {
			if tries--; c.end != 0 || target < b.End || crossed(target) {
				continue
			}
		} else if e.inPart(target) {
			continue
		}
		if !walked {
			walked = true
			e.tracker.begin(c.goCode, false)
			e.tracker.walk(blocks)
		}
		if !e.inFrame(c, int32(i)) {
			found = append(found, target)
		}
	}
	// Padding after a call aligns a loop or a label, which something jumps to, or else a function.
	for _, address := range c.padded[:min(len(c.padded), 256)] {
		if atHome(address) && address%8 == 0 && blockAt(blocks, address) < 0 && !crossed(address) {
			found = append(found, address)
		}
	}
	return found
}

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
