package ssa

import (
	"cmp"
	"slices"

	"rea/internal/native/ir"
)

// A Span is a range of offsets from the stack pointer on entry.
type Span struct{ Start, End int64 }

func (s Span) contains(offset int64) bool { return s.Start <= offset && offset < s.End }
func (s Span) overlaps(t Span) bool       { return s.Start < t.End && t.Start < s.End }

// A Frame is what is known of a function's stack.
type Frame struct {
	// Regions are the parts that stay in memory. Pointers may roam within one,
	// so each must become a single C object.
	Regions []Span

	fences      []Span // saved registers, the canary and promoted cells
	temporaries []Span // made by the decompiler
	bottom      int64  // the lowest stack pointer
	promoted    int    // rounds of promotion so far
}

func (fr *Frame) addFence(offset int64, size int) {
	fr.fences = append(fr.fences, Span{offset, offset + int64(size)})
}

// A cell is a run of the frame that is read and written directly, and never across its ends.
type cell struct {
	Span
	loads, stores []*Value
	irregular     bool // not an aligned word, or a part of one
}

// An escape is a frame address used as a value.
type escape struct {
	offset int64
	// extent is how many bytes its users reach, or 0 when that is unknown.
	extent int64
	// element is the size of the items that it points to, if it is only ever an array of them.
	element  int64
	compared bool
	walked   bool // other pointers are computed from it
	descends bool // a pointer walks down from it
	// isResultRoom says that an unknown function is given it as room for its result.
	isResultRoom bool
}

// frameUses lists the cells and escapes by offset.
func (f *Func) frameUses() ([]*cell, []*escape) {
	var accesses []*Value
	users := map[*Value][]*Value{}
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			if a.Op != Local {
				continue
			}
			if i == 0 && (v.Op == ir.Load || v.Op == ir.Store) {
				accesses = append(accesses, v)
			} else {
				users[a] = append(users[a], v)
			}
		}
	})
	var escapes []*escape
	var all [][]*Value
	var objects []Span
	if len(users) > 0 {
		all, objects = f.Users(), f.knownObjects()
	}
	for local, by := range users {
		e := f.classifyEscape(local, by, all)
		e.confine(objects)
		escapes = append(escapes, e)
	}
	slices.SortFunc(escapes, func(a, b *escape) int { return cmp.Compare(a.offset, b.offset) })
	slices.SortStableFunc(accesses, func(a, b *Value) int { return cmp.Compare(a.Args[0].Int(), b.Args[0].Int()) })
	var cells []*cell
	for _, v := range accesses {
		start := v.Args[0].Int()
		if len(cells) == 0 || cells[len(cells)-1].End <= start {
			cells = append(cells, &cell{Span: Span{start, start}})
		}
		c := cells[len(cells)-1]
		c.End = max(c.End, start+int64(v.Size))
		if v.Op == ir.Load {
			c.loads = append(c.loads, v)
		} else {
			c.stores = append(c.stores, v)
		}
	}
	for _, c := range cells {
		size := c.End - c.Start
		c.irregular = size != 10 && (size > 8 || size&(size-1) != 0) || slices.ContainsFunc(slices.Concat(c.loads, c.stores), func(v *Value) bool {
			return (v.Args[0].Int()-c.Start)%int64(v.Size) != 0 || size == 10 && v.Size != 10
		})
	}
	return cells, escapes
}

// soundFences leaves out fences that the code also uses as data, like a push that only makes room.
func (f *Func) soundFences(cells []*cell, escapes []*escape) []Span {
	return slices.DeleteFunc(slices.Clone(f.Frame.fences), func(fence Span) bool {
		return slices.ContainsFunc(cells, func(c *cell) bool { return c.overlaps(fence) }) ||
			slices.ContainsFunc(escapes, func(e *escape) bool { return fence.contains(e.offset) && !e.endsArray(fence, escapes) })
	})
}

// endsArray reports whether e is the end pointer of a lower object, and so does not point into s.
func (e *escape) endsArray(s Span, escapes []*escape) bool {
	return e.offset == s.Start && e.extent < 0 && escapes[0] != e
}
