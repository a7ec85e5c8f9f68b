package dwarf

import (
	"slices"

	"rea/internal/native/types/ctype"
)

// settleAlignment gives a record that of its strictest member, or 1 if its layout shows it to be packed.
func (in *Info) settleAlignment(t *ctype.Type, depth int) {
	for t.Kind == ctype.Array {
		t = t.Elem
	}
	if t.Record == nil || t.Record.Align > 0 {
		return
	}
	t.Record.Align = 1 // which also ends a cycle in damaged data
	if depth == 0 {
		return
	}
	strictest, packed := 1, false
	for _, f := range t.Fields {
		in.settleAlignment(f.Type, depth-1)
		_, align := in.platform.Model.Storage(f.Type)
		strictest = max(strictest, align)
		packed = packed || f.Offset%align != 0
	}
	for _, f := range t.BitFields() {
		if _, align := in.platform.Model.Storage(f.Type); f.Type.IsInteger() && t.Size%align == 0 {
			strictest = max(strictest, align)
		}
	}
	if !packed && t.Size%strictest == 0 {
		t.Record.Align = strictest
	}
}

// noteHoles finds room that neither a member nor alignment explains. Debug data leaves out
// a bit field with no name, which may still decide which registers a small record travels in.
func (in *Info) noteHoles(t *ctype.Type) {
	const largestInRegisters = 64
	if t.Size > largestInRegisters || len(t.Fields) == 0 {
		return
	}
	isHole := func(from, to, align int) bool {
		for _, f := range t.BitFields() {
			if start, end := f.Bytes(); start < to {
				from = max(from, end)
			}
		}
		return to-from >= align
	}
	end := 0
	for _, f := range t.Fields {
		_, align := in.platform.Model.Storage(f.Type)
		t.Record.Partial = t.Record.Partial || isHole(end, f.Offset, align)
		end = max(end, f.Offset+f.Type.Size)
	}
	t.Record.Partial = t.Record.Partial || isHole(end, t.Size, t.Record.Align)
}

// openOverlapped replaces a base or a member by its own members, where C++ has put the next one into its padding.
func openOverlapped(t *ctype.Type) {
	for range maxTypeDepth {
		i := firstOverlapped(t)
		if i < 0 {
			return
		}
		outer := t.Fields[i]
		members := slices.Clone(outer.Type.Fields)
		for j := range members {
			members[j].Offset += outer.Offset
		}
		for _, f := range outer.Type.BitFields() {
			f.Bit += 8 * outer.Offset
			t.Record.BitFields = append(t.Record.BitFields, f)
		}
		t.Record.Partial = t.Record.Partial || len(members) > 0 && !outer.Type.IsPlainRecord()
		t.Fields = slices.Replace(t.Fields, i, i+1, members...)
		nameApart(t.Fields)
		slices.SortStableFunc(t.Fields, func(a, b ctype.Field) int { return a.Offset - b.Offset })
	}
}

// firstOverlapped returns the index of a struct among t's fields that shares bytes with its neighbour, or -1.
func firstOverlapped(t *ctype.Type) int {
	if t.Kind != ctype.Struct {
		return -1
	}
	for i := 1; i < len(t.Fields); i++ {
		before, f := t.Fields[i-1], t.Fields[i]
		switch {
		case before.Offset+before.Type.Size <= f.Offset:
		case before.Type.Kind == ctype.Struct:
			return i - 1
		case f.Type.Kind == ctype.Struct:
			return i
		}
	}
	return -1
}
