package match

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"sort"

	"rea/internal/analysis"
)

// Data may hold an address that no relocation shows, as a distance from somewhere. MSVC's type information does.

// findShifts notes, by old address, where the sections, the functions and the compared objects went.
func (c *dataComparison) findShifts() {
	for _, old := range c.Old.sections {
		if i := slices.IndexFunc(c.New.sections, func(s analysis.Region) bool { return s.Name == old.Name }); i >= 0 {
			c.shifts = append(c.shifts, move{old.Start, c.New.sections[i].Start})
		}
	}
	for _, p := range c.Pairs {
		c.shifts = append(c.shifts, move{p.Old.Entry, p.New.Entry})
	}
	for _, d := range c.queue {
		c.shifts = append(c.shifts, move{d.From, d.To})
	}
	slices.SortStableFunc(c.shifts, func(a, b move) int { return cmp.Compare(a.from, b.from) })
}

// onlyAddressesDiffer reports whether each 32-bit word that differs is the distance to one thing in both
// builds: from the image's base, from the word itself or from the start of its piece.
func (c *dataComparison) onlyAddressesDiffer(ctx context.Context, a, b piece) bool {
	const size = 4
	if a.bytes == nil || len(a.rows) != len(b.rows) || bytes.Equal(a.bytes, b.bytes) {
		return false
	}
	wordAt := func(p piece, at int) analysis.Address {
		var word [size]byte
		copy(word[:], p.bytes[min(at, len(p.bytes)):])
		return analysis.Address(int32(binary.LittleEndian.Uint32(word[:])))
	}
	oldHeader, newBase := c.Old.program.Header(), c.New.program.Header().Base
	for at := 0; at < max(len(a.bytes), len(b.bytes)); at += size {
		x, y, here := wordAt(a, at), wordAt(b, at), analysis.Address(at)
		if x == y {
			continue
		}
		fromBase := oldHeader.Format != "elf" && c.sameThing(ctx, oldHeader.Base+x, newBase+y)
		if !fromBase && !c.sameThing(ctx, a.at+here+x, b.at+here+y) && !c.sameThing(ctx, a.at+x, b.at+y) {
			return false
		}
	}
	// The pointers in them are not among the bytes.
	return slices.EqualFunc(a.rows, b.rows, func(x, y row) bool { return x.text == y.text || !isPointerRow(x) && !isPointerRow(y) })
}

// sameThing reports whether an address has moved as its neighbours have, or leads to the same distinctive bytes.
func (c *dataComparison) sameThing(ctx context.Context, from, to analysis.Address) bool {
	const sample, distinctive = 40, 12
	if c.Old.segment(from) == nil || c.New.segment(to) == nil {
		return false
	}
	next := sort.Search(len(c.shifts), func(i int) bool { return c.shifts[i].from > from })
	around := c.shifts[max(next-1, 0):min(next+1, len(c.shifts))]
	if slices.ContainsFunc(around, func(m move) bool { return m.to-m.from == to-from }) {
		return true
	}
	a := c.old.read(ctx, analysis.Range{Start: from, End: from + sample}).withoutPointers()
	b := c.new.read(ctx, analysis.Range{Start: to, End: to + sample}).withoutPointers()
	return bytes.Equal(a, b) && len(a)-bytes.Count(a, []byte{0}) >= distinctive
}

// withoutPointers returns a copy of an object's bytes with zeros for its pointers.
func (o object) withoutPointers() []byte {
	data := bytes.Clone(o.bytes)
	for at, p := range o.pointers {
		clear(data[min(at, len(data)):min(at+p.size, len(data))])
	}
	return data
}
