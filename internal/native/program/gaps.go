package program

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
)

// coverage returns the code bytes that functions account for, and with listed
// also those that the file's tables do.
func (d *discovery) coverage(listed bool) addressSet {
	covered := d.code.newSet()
	for _, c := range d.all {
		if listed && c.end != 0 {
			if covered.fill(c.entry, c.end, true); len(c.tables) == 0 && c.span.Start >= c.entry && c.span.End <= c.end {
				continue
			}
		}
		for _, r := range c.extents() {
			covered.fill(r.Start, r.End, true)
		}
	}
	if !listed {
		return covered
	}
	for _, u := range d.Image.Unwind {
		covered.fill(u.Start, u.End, true)
	}
	for _, r := range slices.Concat(d.Image.DataInCode, d.goMarkers) {
		covered.fill(r.Start, r.End, true)
	}
	for _, s := range d.Image.Symbols {
		if s.Kind == image.Object {
			covered.fill(s.Address, s.Address+s.Size, true)
		}
	}
	return covered
}

// extents returns the body's code and tables, merged.
func (b *body) extents() []image.Range {
	ranges := blockRanges(blockRanges(nil, b.blocks), b.detached)
	for _, t := range b.tables {
		ranges = append(ranges, image.Range{Start: t.Address, End: t.end()}, t.indexes)
	}
	return mergeRanges(ranges)
}

func blockRanges(ranges []image.Range, blocks []Block) []image.Range {
	for _, b := range blocks {
		if n := len(ranges); n > 0 && ranges[n-1].End == b.Start {
			ranges[n-1].End = b.End
		} else {
			ranges = append(ranges, image.Range{Start: b.Start, End: b.End})
		}
	}
	return ranges
}

// mergeRanges sorts ranges, joins those that touch and drops empty ones.
func mergeRanges(ranges []image.Range) []image.Range {
	slices.SortFunc(ranges, func(a, b image.Range) int { return cmp.Compare(a.Start, b.Start) })
	merged := ranges[:0]
	for _, r := range ranges {
		if n := len(merged); n > 0 && r.Start <= merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, r.End)
		} else if r.End > r.Start {
			merged = append(merged, r)
		}
	}
	return merged
}

// fillGaps looks for functions in the code that nothing accounts for.
func (d *discovery) fillGaps() bool {
	covered := d.coverage(true)
	var gaps []image.Range
	for i := range d.code.regions {
		r := &d.code.regions[i]
		start, end := d.codeExtent(r)
		for at := covered.next(start, end, false); at < end && !r.stubs; {
			stop := covered.next(at, end, true)
			gaps = append(gaps, image.Range{Start: at, End: stop})
			at = covered.next(stop, end, false)
		}
	}
	found := make([][]uint64, len(gaps))
	steps := make([]int, len(gaps))
	d.parallel(len(gaps), func(e *explorer, i int) { found[i], steps[i] = e.searchGap(gaps[i]) })
	count := len(d.all)
	for i, entries := range found {
		d.budget -= steps[i]
		for _, entry := range entries {
			d.propose(entry, guessed)
		}
	}
	return len(d.all) > count
}

// codeExtent returns the part of a region that may hold functions. A segment
// that also holds the file's headers and constants is trusted only between known ones.
func (d *discovery) codeExtent(r *region) (start, end uint64) {
	img := d.Image
	if !img.Sectionless || img.Format == image.Raw || img.SegmentAt(r.start).FileOffset != 0 {
		return r.start, r.end
	}
	start, end = r.end, r.start
	for _, c := range d.all {
		if c.entry >= r.start && c.entry < r.end {
			start, end = min(start, c.entry), max(end, c.entry)
		}
	}
	return start, max(start, end)
}

// searchGap reads a gap from its start, taking each stretch that makes sense as a function.
func (e *explorer) searchGap(gap image.Range) (entries []uint64, steps int) {
	r := e.code.at(gap.Start)
	unit := uint64(e.CPU.Spec().Alignment)
	allowance := effort*int(gap.End-gap.Start)/4 + 1<<14
	amongData := false
	var ahead []image.Range // code of the functions found so far, beyond at
	for at := (gap.Start + unit - 1) &^ (unit - 1); steps < allowance && e.ctx.Err() == nil; {
		// A function that is pointed to may start with a no-op.
		code := e.skipFiller(r, at, gap.End)
		if at = e.taken.next(at, code, true); code >= gap.End {
			break
		} else if e.rejected.has(at) || r.data[at-r.start] == 0 && at != code {
			at = code
		}
		if len(ahead) > 0 && ahead[0].Start <= at {
			at, ahead = max(at, ahead[0].End), ahead[1:]
			continue
		}
		b := e.explore(&candidate{entry: at}, allowance-steps)
		steps += b.steps
		if amongData = !e.plausibleFunction(&b, gap) || amongData && !e.convincing(&b); amongData || e.rejected.has(at) {
			// Resume at the next address that is aligned as functions are, or is pointed to.
			at = e.taken.next(at+unit, at&^15+16, true)
			if at%unit != 0 {
				at += unit - at%unit
			}
			continue
		}
		entries = append(entries, at)
		ahead = append(ahead, b.extents()...)
		ahead = mergeRanges(slices.DeleteFunc(ahead, func(x image.Range) bool { return x.End <= at || x.Start >= gap.End }))
		at = max(b.blocks[0].End, at+unit)
	}
	return entries, steps
}

// plausibleFunction rejects data that happens to decode.
func (e *explorer) plausibleFunction(b *body, gap image.Range) bool {
	first := b.blocks[0]
	for _, block := range b.blocks {
		// Running off the gap without a jump, or over its end, is not what a function does.
		inGap := block.Start >= gap.Start && block.Start < gap.End
		if block.Exit == Undecodable || inGap && (block.Exit == TailCalls && !block.jumps && block.End > block.Start || block.End > gap.End && e.entries.has(gap.End)) {
			return false
		}
	}
	for _, r := range b.refs {
		if r.Kind == Calls && !r.Indirect && r.To != 0 && e.code.at(r.To) == nil {
			return false
		}
	}
	// A relocation where no operand could be is a pointer among the code.
	if relocations := e.Image.RelocationsIn(first.Start, first.End); len(relocations) > 0 && (relocations[0].Address == first.Start || e.Image.PointerSize == 8 && first.Exit != Returns) {
		return false
	}
	const shortest = 4 // instructions, where code and data are mixed
	return first.End > first.Start && (!e.Image.Sectionless || b.steps >= shortest || e.taken.has(first.Start) || first.Start%16 == 0)
}

// convincing reports whether code that follows data has more to show than that it decodes.
func (e *explorer) convincing(b *body) bool {
	entry := b.blocks[0].Start
	if first, _ := e.CPU.Decode(e.Image.Bytes(entry), entry); first.Landing {
		return true
	}
	if slices.ContainsFunc(b.refs, func(r Reference) bool { return r.Kind <= Jumps && (e.entries.has(r.To) || e.isSlot(r.To)) }) {
		return true
	}
	// Chance seldom builds a frame and takes it down again.
	e.tracker.begin(false, false)
	e.tracker.enter()
	e.tracker.run(entry, min(b.blocks[0].End, entry+8))
	framed := int64(e.tracker.regs[e.CPU.Spec().SP].n) < 0
	e.tracker.walk(b.blocks)
	const shortest = 8 // instructions
	return (framed && b.steps >= shortest || e.taken.has(entry)) && e.unwindsAfter(b.blocks, entry)
}
