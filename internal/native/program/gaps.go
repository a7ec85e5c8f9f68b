package program

import (
	"cmp"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// coverage returns the code bytes that functions account for, and with listed
// also those that the file's tables do.
func (d *discovery) coverage(listed bool) addressSet {
	covered := d.code.newSet()
	for _, c := range d.all {
		if listed && c.end != 0 {
			covered.fill(c.entry, c.end, true)
			if len(c.tables) == 0 && c.span.Start >= c.entry && c.span.End <= c.end {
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
	if d.Platform.Habits.PoolsConstants {
		d.coverConstants(covered)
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

// coverConstants adds the words among the code that functions load.
func (d *discovery) coverConstants(covered addressSet) {
	for _, c := range d.all {
		for _, r := range c.refs {
			if r.Kind == Reads && d.code.at(r.To) != nil {
				covered.fill(r.To, r.To+uint64(d.spec.Alignment), true)
			}
		}
	}
}

// extents returns the body's code and tables, merged.
func (b *body) extents() []image.Range {
	ranges := blockRanges(blockRanges(nil, b.blocks), b.detached)
	for _, t := range b.tables {
		ranges = append(ranges, image.Range{Start: t.Address, End: t.end()}, t.indexes)
	}
	return mergeRanges(ranges)
}

func blockRanges(ranges []image.Range, blocks []block) []image.Range {
	for _, b := range blocks {
		if n := len(ranges); n > 0 && ranges[n-1].End == b.start {
			ranges[n-1].End = b.end
		} else {
			ranges = append(ranges, image.Range{Start: b.start, End: b.end})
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
	found := make([][]arch.Place, len(gaps))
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
func (e *explorer) searchGap(gap image.Range) (entries []arch.Place, steps int) {
	r := e.code.at(gap.Start)
	unit := uint64(e.spec.Alignment)
	allowance := effort*int(gap.End-gap.Start)/4 + 1<<14
	amongData := false
	var ahead []image.Range // code of the functions found so far, beyond at
	for at := (gap.Start + unit - 1) &^ (unit - 1); steps < allowance && e.ctx.Err() == nil; {
		// A function that is pointed to may start with a no-op.
		code := e.skipFiller(r, e.likelyPlace(at), gap.End)
		if code >= gap.End {
			break
		}
		at = e.taken.next(at, code, true)
		if e.rejected.has(at) || r.data[at-r.start] == 0 && at != code {
			at = code
		}
		if len(ahead) > 0 && ahead[0].Start <= at {
			at, ahead = max(at, ahead[0].End), ahead[1:]
			continue
		}
		entry := e.likelyPlace(at)
		b := e.explore(&candidate{entry: at, mode: entry.Mode}, allowance-steps)
		steps += b.steps
		amongData = !e.plausibleFunction(&b, gap) || amongData && !e.convincing(&b)
		if amongData || e.rejected.has(at) {
			// Resume at the next address that is aligned as functions are, or is pointed to.
			at = e.taken.next(at+unit, at-at%functionAlignment+functionAlignment, true)
			if at%unit != 0 {
				at += unit - at%unit
			}
			continue
		}
		entries = append(entries, entry)
		ahead = append(ahead, b.extents()...)
		ahead = mergeRanges(slices.DeleteFunc(ahead, func(x image.Range) bool { return x.End <= at || x.Start >= gap.End }))
		at = max(b.blocks[0].end, at+unit)
	}
	return entries, steps
}

// plausibleFunction rejects data that happens to decode.
func (e *explorer) plausibleFunction(b *body, gap image.Range) bool {
	first := b.blocks[0]
	for _, x := range b.blocks {
		// Running off the gap without a jump, or over its end, is not what a function does.
		inGap := x.start >= gap.Start && x.start < gap.End
		runsOff := x.exit == TailCalls && !x.jumps && x.end > x.start
		overruns := x.end > gap.End && e.entries.has(gap.End)
		if x.exit == Undecodable || inGap && (runsOff || overruns) {
			return false
		}
	}
	for _, r := range b.refs {
		if r.Kind == Calls && !r.Indirect && r.To != 0 && e.code.at(r.To) == nil {
			return false
		}
	}
	if e.Platform.Habits.PoolsConstants && e.startsUnmodelled(first) {
		return false
	}
	// A relocation where no operand could be is a pointer among the code.
	if relocations := e.Image.RelocationsIn(first.start, first.end); len(relocations) > 0 {
		mayBeOperand := e.spec.RelocatedOperands || first.exit == Returns
		if relocations[0].Address == first.start || !mayBeOperand {
			return false
		}
	}
	const shortest = 4 // instructions, where code and data are mixed
	standsOut := b.steps >= shortest || e.taken.has(first.start) || first.start%functionAlignment == 0
	return first.end > first.start && (!e.Image.Sectionless || standsOut)
}

func (e *explorer) startsUnmodelled(b block) bool {
	var code ir.Builder
	w := e.Code.Walk(b.place(), b.end)
	return w.Lift(&code) && len(code.Ops) > 0 && code.Ops[0].Code == ir.Unmodelled
}

// convincing reports whether code that follows data has more to show than that it decodes.
func (e *explorer) convincing(b *body) bool {
	entry := b.blocks[0].start
	w := e.Code.Walk(b.blocks[0].place(), arch.Unbounded)
	if w.Decode() && w.Inst.Landing {
		return true
	}
	callsKnownCode := func(r Reference) bool { return r.Kind <= Jumps && (e.entries.has(r.To) || e.isSlot(r.To)) }
	if slices.ContainsFunc(b.refs, callsKnownCode) {
		return true
	}
	// Chance seldom builds a frame and takes it down again.
	e.tracker.begin(false, false)
	e.tracker.enter()
	e.tracker.run(b.blocks[0].place(), min(b.blocks[0].end, entry+8))
	framed := int64(e.tracker.regs[e.spec.SP].n) < 0
	e.tracker.walk(&b.flow)
	const shortest = 8 // instructions
	return (framed && b.steps >= shortest || e.taken.has(entry)) && e.unwindsAfter(b.blocks, entry)
}
