package match

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

const (
	maxDatum = 1 << 20
	rowBytes = 16
)

// A Datum is a table or a variable that the same code uses in both builds, and whose contents differ.
type Datum struct {
	From, To analysis.Address
	User     *Function // in the new build
	// Old and New spell the contents row by row, with what a pointer leads to in its place.
	Old, New []string
}

// Data compares the data that unchanged functions use. Nothing says where one object
// ends, so each is taken to reach the next address that anything refers to.
func (r *Result) Data(ctx context.Context) (changed []Datum) {
	var used []Datum
	partner, surplus := map[*Function]*Function{}, map[uint64]int{}
	for _, f := range r.New.Functions {
		surplus[f.exact]++
	}
	for _, f := range r.Old.Functions {
		surplus[f.exact]--
	}
	for _, p := range r.Pairs {
		if p.Changed || len(p.Old.data) != len(p.New.data) {
			continue
		}
		partner[p.Old] = p.New // a changed function's is not sure enough to call a pointer to another a change
		if p.Basis == ByPosition && surplus[p.Old.exact] != 0 {
			continue // where one of several alike came or went, each may have been taken for its neighbour
		}
		for i, from := range p.Old.data {
			used = append(used, Datum{From: from, To: p.New.data[i], User: p.New})
		}
	}
	slices.SortStableFunc(used, func(a, b Datum) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From)) })
	used = slices.CompactFunc(used, func(a, b Datum) bool { return a.From == b.From && a.To == b.To })
	oldStarts, newStarts := r.Old.dataStarts(), r.New.dataStarts()
	for _, d := range used {
		if ctx.Err() != nil {
			break
		}
		a, b := r.Old.object(ctx, d.From, oldStarts), r.New.object(ctx, d.To, newStarts)
		if a.holdsOffsets(ctx) && b.holdsOffsets(ctx) {
			continue
		}
		if d.Old, d.New = spellObjects(ctx, a, b, partner); !slices.Equal(d.Old, d.New) {
			changed = append(changed, d)
		}
	}
	return changed
}

func (b *Build) dataStarts() (starts []analysis.Address) {
	for _, f := range b.Functions {
		starts = append(append(starts, f.data...), f.tables...)
	}
	return sortedSet(starts)
}

// An object is some data, and the pointers in it by their offsets.
type object struct {
	*Build
	at       analysis.Address
	bytes    []byte
	pointers map[int]analysis.Address
}

func (b *Build) object(ctx context.Context, at analysis.Address, starts []analysis.Address) object {
	o, segment := object{Build: b, at: at, pointers: map[int]analysis.Address{}}, b.segment(at)
	if segment == nil {
		return o
	}
	end := min(at+maxDatum, segment.End)
	if i := slices.IndexFunc(segment.Sections, func(s analysis.Region) bool { return s.Contains(at) && holdsData(s) }); i >= 0 {
		end = min(end, segment.Sections[i].End)
	} else if segment.Sections != nil || !holdsData(analysis.Region{Name: segment.Name}) { // Ghidra gives sections as segments
		return o
	}
	if i, _ := slices.BinarySearch(starts, at+1); i < len(starts) {
		end = min(end, starts[i])
	}
	uses, _ := b.program.ReferencesTo(ctx, analysis.Range{Start: at + 1, End: end})
	for _, use := range uses {
		end = min(end, use.To)
	}
	o.bytes, _ = b.program.Read(ctx, at, int(end-at))
	pointers, _ := b.program.ReferencesFrom(ctx, analysis.Range{Start: at, End: end})
	for _, pointer := range pointers {
		o.pointers[int(pointer.From-at)] = pointer.To
	}
	return o
}

// holdsData leaves out the sections in which the linker writes addresses that no reference shows.
func holdsData(section analysis.Region) bool {
	return !section.Executable && !strings.HasPrefix(section.Name, ".rel") &&
		!slices.Contains([]string{".dynamic", ".got", ".got.plt", ".eh_frame", ".eh_frame_hdr"}, section.Name)
}

// holdsOffsets recognises a table of distances from itself to code or to strings, which change with the layout.
func (o object) holdsOffsets(ctx context.Context) bool {
	if len(o.bytes) < 8 {
		return false
	}
	for entry := range slices.Chunk(o.bytes[:8], 4) {
		to := o.at + analysis.Address(int32(binary.LittleEndian.Uint32(entry)))
		p, _ := o.program.Containing(ctx, to)
		if outside := to-o.at >= analysis.Address(len(o.bytes)); p == nil && (!outside || analysis.StringHolding(o.strings, to) == nil) {
			return false
		}
	}
	return true
}

// spellObjects gives as much of two objects as both are sure to have.
func spellObjects(ctx context.Context, a, b object, partner map[*Function]*Function) (before, after []string) {
	word := 4
	if strings.Contains(a.program.Header().Architecture, "64") {
		word = 8
	}
	size := min(len(a.bytes), len(b.bytes))
	if len(a.bytes) != len(b.bytes) {
		// Where one has padding, the other may already hold its neighbour.
		filled := min(len(bytes.TrimRight(a.bytes, "\x00")), len(bytes.TrimRight(b.bytes, "\x00")))
		size = min(size, max(filled, 1))
	}
	points := func(at int) bool { return a.pointers[at] != 0 || b.pointers[at] != 0 }
	for at, end := 0, 0; at < size; at = end {
		var x, y string
		if points(at) {
			end, x, y = at+word, a.pointee(ctx, at, partner), b.pointee(ctx, at, nil)
			if f, g := a.At(a.pointers[at]), b.At(b.pointers[at]); f != nil && g != nil && f.exact == g.exact {
				x = y // functions with the same code may have been paired crosswise
			}
			if x == "" || y == "" {
				x, y = "a pointer", "a pointer"
			}
		} else {
			for end++; end < size && end%rowBytes != 0 && !points(end); {
				end++
			}
			x, y = fmt.Sprintf("% x", a.bytes[at:end]), fmt.Sprintf("% x", b.bytes[at:end])
		}
		before, after = append(before, fmt.Sprintf("%#x: %s", at, x)), append(after, fmt.Sprintf("%#x: %s", at, y))
	}
	return before, after
}

// pointee names what the word at an offset leads to as the new build would, or is "" if that cannot be told.
func (o object) pointee(ctx context.Context, offset int, partner map[*Function]*Function) string {
	to, found := o.pointers[offset]
	if !found {
		if word := o.bytes[offset:min(offset+4, len(o.bytes))]; len(bytes.Trim(word, "\x00")) == 0 {
			return "null"
		}
		return ""
	}
	switch m, _ := o.meaning(ctx, analysis.Reference{To: to, Kind: analysis.TakesAddress}); {
	case m.text != nil:
		return strconv.Quote(*m.text)
	case m.function != nil && partner == nil:
		return m.function.Name
	case m.function != nil && partner[m.function] != nil:
		return partner[m.function].Name
	default:
		return m.imported
	}
}
