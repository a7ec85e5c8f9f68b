package ssa

import (
	"cmp"
	"slices"

	"rea/internal/native/ir"
)

// findRegions groups what is left in memory into objects.
func (f *Func) findRegions() {
	cells, escapes := f.frameUses()
	var spans []Span
	for _, c := range cells {
		spans = append(spans, c.Span)
	}
	fences := f.soundFences(cells, escapes)
	top := f.inFrame(f.Prototype.Convention.StackArgs)
	for _, p := range f.Params {
		if p.IsStack() {
			top = max(top, f.inFrame(p.StackEnd()))
		}
	}
	calls := false
	f.Each(func(v *Value) { calls = calls || v.Op == ir.Call })
	for _, e := range escapes {
		// The address of one object may also be the end pointer of the one before it, and then they must stay side by side.
		endsHere := func(lower *escape) bool {
			return lower.extent > 0 && lower.offset+lower.extent == e.offset && lower.walked
		}
		if at := slices.IndexFunc(escapes, endsHere); at >= 0 && e.compared && e.extent >= 0 {
			spans = append(spans, Span{escapes[at].offset, e.offset + 1})
		}
		// A loop that steps over a local in strides may end past it, at what seems to be a record among the parameters.
		if e.compared && e.extent > 0 && e.offset > 0 {
			spans = append(spans, Span{e.withItsArray(escapes).Start, e.offset + 1})
		}
		if e.extent > 0 {
			spans = append(spans, Span{e.offset, e.offset + e.extent})
			continue
		}
		if e.extent < 0 {
			spans = append(spans, e.withItsArray(escapes))
			continue
		}
		low, high := f.Frame.bottom+int64(f.Prototype.Convention.StackArgs), int64(0)
		if !calls {
			low -= int64(f.Prototype.Convention.RedZone)
		}
		// Where no return address is pushed, offset 0 is both the end of the locals and the first stack parameter.
		isFirstParam := e.offset == 0 && !f.Spec.CallPushes() && top > 0 && !e.descends
		if e.offset > 0 || isFirstParam {
			low, high = e.offset, max(top, e.offset+int64(f.word))
		}
		for _, fence := range fences {
			if fence.End <= e.offset {
				low = max(low, fence.End)
			} else {
				high = min(high, fence.Start)
			}
		}
		// Bytes below that nothing else accounts for are this object's, unless they are few enough to be padding.
		below := slices.ContainsFunc(spans, func(s Span) bool { return s.overlaps(Span{low, e.offset}) })
		if !e.descends && (e.offset-low < 32 || !calls || below) {
			low = e.offset
		}
		spans = append(spans, Span{min(low, e.offset), max(high, e.offset)})
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	var regions []Span
	for _, s := range spans {
		switch n := len(regions); {
		case n > 0 && (s.Start < regions[n-1].End || s.End == regions[n-1].End):
			regions[n-1].End = max(regions[n-1].End, s.End)
		case s.Start == s.End:
			regions = append(regions, Span{s.Start, s.Start + 1})
		default:
			regions = append(regions, s)
		}
	}
	f.Frame.Regions = regions
}

// withItsArray returns the span from an end pointer to the objects that it may be compared with.
func (e *escape) withItsArray(escapes []*escape) Span {
	span := Span{e.offset, e.offset}
	for _, other := range escapes {
		switch {
		case other.extent != 0:
		case other.offset < e.offset:
			span.Start = other.offset
		case span.End == e.offset && (span.Start == e.offset || other.offset-e.offset <= 64 && other.descends):
			span.End = other.offset + 1
		}
	}
	return span
}
