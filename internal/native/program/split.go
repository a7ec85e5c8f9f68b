package program

import "slices"

// splitFunctions proposes the functions that others absorbed, by a tail call
// or by running past a call that does not return.
func (d *discovery) splitFunctions() bool {
	found := make([][]uint64, len(d.all))
	aligned := d.alignsFunctions()
	d.parallel(len(d.all), func(e *explorer, i int) {
		c := d.all[i]
		end := c.end
		if end == 0 {
			end = d.entries.next(c.entry+1, ^uint64(0), true)
		}
		if len(c.blocks) > 0 && (c.end == 0 || c.span.Start < c.entry || c.span.End > c.end) {
			found[i] = e.findAbsorbed(c, end, aligned)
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
func (e *explorer) findAbsorbed(c *candidate, end uint64, aligned bool) []uint64 {
	blocks := c.blocks
	clear(e.sweeps)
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
	walk := func() {
		if !walked {
			walked = true
			e.tracker.begin(c.goCode, false)
			e.tracker.walk(blocks)
		}
	}
	for i := range blocks {
		b := &blocks[i]
		if !isPlainJump(b) || !atHome(b.Start) || inner[b.Succs[0]] || b.Succs[0] == 0 || tries == 0 {
			continue
		}
		target := blocks[b.Succs[0]].Start
		if atHome(target) {
			// A spare exit or a jump to the next instruction looks much like a tail call.
			next := blocks[b.Succs[0]]
			doubtful := aligned || target == b.End || next.Exit == Returns && next.End-next.Start == uint64(next.last)
			if c.end != 0 || target < b.End || doubtful && target%16 != 0 {
				continue
			}
			if tries--; crossed(target) {
				continue
			}
		} else if e.inPart(target) {
			continue
		}
		if walk(); !e.inFrame(c, int32(i)) {
			found = append(found, target)
		}
	}
	// Padding after a call aligns a loop or a label, which something jumps to, or else a function.
	for _, address := range c.padded[:min(len(c.padded), 256)] {
		if atHome(address) && address%8 == 0 && blockAt(blocks, address) < 0 && !crossed(address) {
			if walk(); !e.unwindsAfter(blocks, address) {
				found = append(found, address)
			}
		}
	}
	return found
}

// unwindsAfter reports whether code beyond address takes down the function's frame, after a walk.
func (e *explorer) unwindsAfter(blocks []Block, address uint64) bool {
	for i, b := range blocks {
		if depth, known := e.tracker.depth(int32(i)); known && depth == 0 && b.End > address && (b.Exit == Returns || b.Exit == TailCalls) {
			return true
		}
	}
	return false
}
