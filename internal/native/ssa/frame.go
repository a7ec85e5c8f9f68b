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

// knownObjects returns the objects in the frame whose extents are known.
func (f *Func) knownObjects() []Span {
	objects := slices.Concat(f.env.StackObjects(f.Source), f.Frame.temporaries)
	for _, p := range f.Params {
		if p.InPlace() {
			objects = append(objects, f.recordParamSpan(p))
		}
	}
	return objects
}

// confine bounds an escape by the recorded variables that start at it, unless it may also be the end of one.
func (e *escape) confine(objects []Span) {
	if e.extent != 0 || e.descends {
		return
	}
	for _, s := range objects {
		if s.Start == e.offset {
			e.extent = max(e.extent, s.End-s.Start)
		}
	}
	if e.compared && slices.ContainsFunc(objects, func(s Span) bool { return s.End == e.offset }) {
		e.extent = 0
	}
}

// Users lists the values that use each value, by its ID.
func (f *Func) Users() [][]*Value {
	users, total := make([][]*Value, f.nextID), 0
	counts := make([]int32, f.nextID)
	f.Each(func(v *Value) {
		for _, a := range v.Args {
			counts[a.ID]++
			total++
		}
	})
	store := make([]*Value, total)
	for id, n := range counts {
		users[id], store = store[:0:n], store[n:]
	}
	f.Each(func(v *Value) {
		for _, a := range v.Args {
			users[a.ID] = append(users[a.ID], v)
		}
	})
	return users
}

// promoteFrame turns the cells that no pointer can reach into variables.
func (f *Func) promoteFrame() {
	cells, escapes := f.frameUses()
	chosen := f.chooseCells(cells, escapes)
	f.Frame.promoted++
	if len(chosen) == 0 {
		return
	}
	index := map[*Value]int{}
	for i, c := range chosen {
		f.DropsStackResult = f.DropsStackResult || f.isStackResult(c)
		f.Frame.fences = append(f.Frame.fences, c.Span)
		for _, v := range slices.Concat(c.loads, c.stores) {
			index[v] = i
		}
	}
	size := func(i int) int { return int(chosen[i].End - chosen[i].Start) }
	defs := f.newDefinitions(len(chosen), size, func(i int) *Value { return f.undef(size(i)) })
	f.walk(func(v *Value) *Value {
		if v.Op != ir.Load && v.Op != ir.Store || v.Args[0].Op != Local {
			return v
		}
		i, ok := index[v]
		if !ok {
			return v
		}
		offset := int(v.Args[0].Int() - chosen[i].Start)
		if v.Op == ir.Load {
			return f.extract(defs.read(v.Block, i), offset, v.size())
		}
		x := v.Args[1]
		if x.Block != nil && x.Slot == 0 {
			x.Slot = int32(chosen[i].Start)
		}
		if v.size() < size(i) {
			x = f.insert(defs.read(v.Block, i), x, offset)
		}
		defs.write(v.Block, i, x)
		return nil
	}, nil)
	defs.finish(func(phi *Value, i int) { phi.Slot = int32(chosen[i].Start) })
}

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

// soundFences leaves out fences that the code also uses as data, like a push that only makes room.
func (f *Func) soundFences(cells []*cell, escapes []*escape) []Span {
	return slices.DeleteFunc(slices.Clone(f.Frame.fences), func(fence Span) bool {
		return slices.ContainsFunc(cells, func(c *cell) bool { return c.overlaps(fence) }) ||
			slices.ContainsFunc(escapes, func(e *escape) bool { return fence.contains(e.offset) && !e.endsArray(fence, escapes) })
	})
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

// endsArray reports whether e is the end pointer of a lower object, and so does not point into s.
func (e *escape) endsArray(s Span, escapes []*escape) bool {
	return e.offset == s.Start && e.extent < 0 && escapes[0] != e
}

// resolveStackPointer drops the marks on the stack pointer, and sizes allocations.
func (f *Func) resolveStackPointer() {
	var allocations []*Value
	f.Each(func(v *Value) {
		switch v.Op {
		case SetSP:
			v.Op, f.changed = ir.Undef, true
		case Alloca:
			allocations = append(allocations, v)
		}
	})
	if len(allocations) > 0 {
		users := f.Users()
		for _, sp := range allocations {
			f.allocate(sp, users)
		}
	}
}

// allocate leaves room round an allocation for the constant offsets that the
// code applies to the stack pointer, such as those of outgoing arguments.
func (f *Func) allocate(sp *Value, users [][]*Value) {
	var low, high int64
	var visit func(v *Value, at int64, depth int)
	visit = func(v *Value, at int64, depth int) {
		low = min(low, at)
		if slices.ContainsFunc(users[v.ID], func(u *Value) bool { return u.Op != ir.And && u.Op != ir.Undef }) {
			high = max(high, at)
		}
		for _, u := range users[v.ID] {
			if base, n := u.SplitOffset(); base == v && n > -4096 && n < 4096 && depth < 4 {
				visit(u, at+n, depth+1)
			} else if _, mask, ok := u.withConst(ir.And); ok && -mask&u.mask() <= 64 && depth < 4 {
				// Memory from alloca is aligned to 16 bytes already.
				if alignment := int64(-mask & u.mask()); alignment <= 16 {
					f.before(u, func() { f.replace(u, f.offset(sp, at&-alignment)) })
					visit(u, at&-alignment, depth+1)
				} else {
					low = min(low, at-alignment)
					visit(u, at, depth+1)
				}
			}
		}
	}
	visit(sp, 0, 0)
	low &^= 15
	f.before(sp, func() {
		memory := f.emit(Alloca, f.word, 0, f.offset(sp.Args[0], high-low))
		f.replace(sp, f.offset(memory, -low))
	})
}

// before runs emit with new values going just before v.
func (f *Func) before(v *Value, emit func()) {
	b := v.Block
	at := slices.Index(b.Values, v)
	rest := slices.Clone(b.Values[at:])
	b.Values, f.current, f.pc = b.Values[:at], b, v.PC
	emit()
	b.Values = append(b.Values, rest...)
}
