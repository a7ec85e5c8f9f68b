package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// This file turns the moves of the stack pointer in a frame of variable size into allocations.
//
// Until resolveStackPointer has run, a SetSP marks each stack pointer that is not a Local, and an Alloca has
// a second argument: the stack pointer that it is taken from. Its Imm is then bytes to add to its size.

// reusesBlock is the Imm of a resolved Alloca whose memory is always released before it runs again.
const reusesBlock = 1

// ReusesBlock reports whether an Alloca takes the place of its own last block, as an array in a loop's body does.
func (v *Value) ReusesBlock() bool { return v.Imm == reusesBlock }

// newStackPointer notes how deep the frame is, and takes a change by a variable amount for an allocation.
func (b *builder) newStackPointer(sp *Value) *Value {
	if sp.Op == Local {
		b.Frame.bottom = min(b.Frame.bottom, sp.Int())
		return sp
	}
	if moved := unadjusted(sp); moved.Op == ir.Sub { // sub rsp, rax
		makeAllocation(moved, b.get(b.Spec.SP, 0, b.word))
	}
	b.emit(SetSP, 0, 0, sp)
	return sp
}

// unadjusted returns a stack pointer without the constants that were added to it and the masks that aligned it.
func unadjusted(sp *Value) *Value {
	for (sp.Op == ir.Add || sp.Op == ir.And) && sp.Args[1].IsConst() {
		sp = sp.Args[0]
	}
	return sp
}

// makeAllocation changes a subtraction from the stack pointer, which was old, in place.
func makeAllocation(v, old *Value) {
	from, size := v.Args[0], v.Args[1]
	v.Op = Alloca
	v.Args[0], v.Args[1] = size, from
	v.zeros = 0
	v.startFrom(old)
}

// startFrom notes the stack pointer before an allocation, since the rules move the constant part of a size into a Local.
func (v *Value) startFrom(old *Value) {
	if from := v.Args[1]; from.Op == Local && old.Op == Local {
		v.Imm = uint64(max(old.Int()-from.Int(), 0))
	}
}

// isStackPointerOf reports whether v takes its ith argument as the stack pointer, and not as a pointer to an object.
func (f *Func) isStackPointerOf(v *Value, i int) bool {
	return v.Op == SetSP || v.Op == Alloca && i == 1 || v.Op == Phi && v.Reg == f.Spec.SP
}

// valuesOf lists the values with an operation, in reverse postorder.
func (f *Func) valuesOf(op ir.Opcode) (found []*Value) {
	f.Each(func(v *Value) {
		if v.Op == op {
			found = append(found, v)
		}
	})
	return found
}

// followStackPointer makes each stack pointer a Local or an allocation plus a constant, as far as it can.
func (f *Func) followStackPointer() {
	f.skipProbes()
	const rounds = 2 // one cell may hold a negated size, and another what that is added to
	for range rounds {
		if !f.step((*Func).promoteStackPointers) {
			break
		}
		f.findAllocations()
		f.fold()
		f.skipProbes()
	}
	f.step((*Func).shareAllocations)
	f.step((*Func).dropIdleProbes)
}

// resolveStackPointer drops the marks on the stack pointer, and sizes allocations.
func (f *Func) resolveStackPointer() {
	if len(f.valuesOf(SetSP)) == 0 {
		return
	}
	f.findAllocations()
	f.step((*Func).shareAllocations)
	pushes := slices.ContainsFunc(f.argumentAccesses(), func(v *Value) bool { return v.Op == ir.Store })
	f.step((*Func).moveOutgoingArguments)
	f.allocateConstants(pushes)
	f.step((*Func).moveOutgoingArguments) // those that an object at a constant distance hid

	f.findLoops()
	allocations := f.valuesOf(Alloca)
	reused := map[*Value]bool{}
	for _, v := range allocations {
		reused[v] = v.Block.Loop != nil && isReleasedBefore(v)
	}
	for _, v := range allocations {
		v.Args = v.Args[:1]
	}
	for _, mark := range f.valuesOf(SetSP) {
		mark.Op = ir.Undef
	}
	f.cleanup()
	users := f.Users()
	for _, v := range f.valuesOf(Alloca) {
		f.allocate(v, reused[v], users)
	}
	f.changed = true
}

// findAllocations finds those whose new stack pointer passes through a phi or a cell before it is set.
func (f *Func) findAllocations() {
	lessensStackPointer := func(v *Value) bool {
		from := unadjusted(v.Args[0])
		return from.Op == Local || from.Op == Alloca || from.Op == Phi && from.Reg == f.Spec.SP
	}
	if !slices.ContainsFunc(f.valuesOf(ir.Sub), lessensStackPointer) {
		return
	}
	f.step((*Func).removeRedundantPhis)
	for _, mark := range f.valuesOf(SetSP) {
		if moved := unadjusted(mark.Args[0]); moved.Op == ir.Sub {
			makeAllocation(moved, moved.Args[0])
		}
	}
}

// promoteStackPointers promotes the cells in which a function only keeps track of its allocations.
// They hold addresses in the frame that point to no object, and would keep all the cells above in memory.
func (f *Func) promoteStackPointers() {
	marks := f.valuesOf(SetSP)
	if len(marks) == 0 {
		return
	}
	users, restored, sizes := f.Users(), map[*Value]bool{}, map[*Value]bool{}
	for _, mark := range marks {
		restored[unadjusted(mark.Args[0])] = true
	}
	for _, allocation := range f.valuesOf(Alloca) {
		sizes[allocation.Args[0]] = true
	}
	isRestored := func(load *Value) bool { return restored[load] }
	storesNegatedSize := func(store *Value) bool { return store.Args[1].Op == ir.Neg && sizes[store.Args[1].Args[0]] }
	storesStackPointer := func(store *Value) bool { return store.Args[1].Op == Phi && store.Args[1].Reg == f.Spec.SP }
	isOnlyLessened := func(load *Value) bool { // the old stack pointer, less the size
		return every(users[load.ID], func(u *Value) bool { return u.isOf(ir.Sub, load) && sizes[u.Args[1]] })
	}
	cells, _ := f.frameUses()
	f.promoteCells(slices.DeleteFunc(cells, func(c *cell) bool {
		keepsTrack := slices.ContainsFunc(c.loads, isRestored) || every(c.loads, isOnlyLessened) ||
			every(c.stores, storesNegatedSize) || every(c.stores, storesStackPointer)
		return !keepsTrack || !c.isWrittenAndRead() || !c.fitsValue()
	}))
}

// shareAllocations points the old stack pointer less the size at the allocation. clang reaches its first bytes so.
func (f *Func) shareAllocations() {
	differences := f.valuesOf(ir.Sub)
	for _, block := range f.valuesOf(Alloca) {
		base, top := frameAddress(block.Args[1])
		for _, v := range differences {
			ownBase, offset := frameAddress(v.Args[0])
			if ownBase == base && v.Args[1] == block.Args[0] && precedes(block, v) {
				f.before(v, func() { f.replace(v, f.offset(block, offset-top)) })
			}
		}
	}
}

// precedes reports whether every path to v passes first.
func precedes(first, v *Value) bool {
	if first.Block != v.Block {
		return first.Block.Dominates(v.Block)
	}
	return slices.Index(v.Block.Values, first) < slices.Index(v.Block.Values, v)
}

// allocateConstants finds `alloca(16)` where the stack pointer is no longer at a fixed place, as in a loop.
// It looks like the room for a call's arguments, but that has been moved away.
// pushes says that the function pushes arguments, rather than keeping room for them.
func (f *Func) allocateConstants(pushes bool) {
	users := f.Users()
	for _, mark := range f.valuesOf(SetSP) {
		sp := mark.Args[0]
		if aligned, _, ok := sp.withConst(ir.And); ok {
			sp = aligned
		}
		base, lowest := sp.SplitOffset()
		if lowest >= 0 || base.Op != Phi { // below an Alloca, it becomes a part of that
			continue
		}
		// Where calls have room of their own above the stack pointer, the object may start above the old one.
		grows := !pushes || f.flowsInto(sp, base, users)
		var below []*Value // what is computed from base once it has moved
		for _, v := range users[base.ID] {
			if _, n := v.SplitOffset(); (n < 0 || n > 0 && grows) && (v == sp || precedes(sp, v)) {
				below = append(below, v)
			}
		}
		pointsIntoRoom := func(v *Value) bool { return v.Args[1].Int() >= lowest && f.isPointer(v, users) }
		if !slices.ContainsFunc(below, pointsIntoRoom) && !(grows && f.isPointer(base, users)) {
			continue
		}
		var block, top *Value
		f.before(sp, func() {
			block = f.emit(Alloca, f.word, 0, f.Const(f.word, uint64(-lowest)), base)
			top = f.offset(block, -lowest)
		})
		for _, v := range below {
			f.before(v, func() { f.replace(v, f.offset(block, v.Args[1].Int()-lowest)) })
		}
		if grows {
			f.replacePointersAfter(sp, base, top, users)
		}
		f.cleanup()
		users = f.Users()
	}
}

// flowsInto reports whether a stack pointer comes round to a phi of stack pointers.
func (f *Func) flowsInto(sp, phi *Value, users [][]*Value) bool {
	web := []*Value{sp}
	for i := 0; i < len(web); i++ {
		for _, u := range users[web[i].ID] {
			if u.Op == Phi && u.Reg == f.Spec.SP && !slices.Contains(web, u) {
				web = append(web, u)
			}
		}
	}
	return slices.Contains(web, phi)
}

// replacePointersAfter makes the uses of old as a pointer that follow a value uses of with.
func (f *Func) replacePointersAfter(first, old, with *Value, users [][]*Value) {
	for _, u := range users[old.ID] {
		for i, a := range u.Args {
			follows := u.Op == Phi && first.Block.Dominates(u.Block.Preds[i]) || u.Op != Phi && precedes(first, u)
			if a == old && follows && u.forward == nil && !f.isStackPointerOf(u, i) {
				u.Args[i] = with
			}
		}
	}
}

// isPointer reports whether v has any use but as the stack pointer.
func (f *Func) isPointer(v *Value, users [][]*Value) bool {
	return slices.ContainsFunc(users[v.ID], func(u *Value) bool {
		return !f.isStackPointerOf(u, slices.Index(u.Args, v)) && !v.isBaseOf(u)
	})
}

// isReleasedBefore reports whether the stack pointer that an allocation is taken from owes nothing to its last run.
func isReleasedBefore(allocation *Value) bool {
	seen := map[*Value]bool{}
	for work := []*Value{allocation.Args[1]}; len(work) > 0; work = work[1:] {
		switch sp := unadjusted(work[0]); {
		case seen[sp] || sp.Op == Local:
		case sp.Op == Phi:
			seen[sp] = true
			work = append(work, sp.Args...)
		case sp.Op == Alloca && sp != allocation:
			seen[sp] = true
			work = append(work, sp.Args[1])
		default:
			return false
		}
	}
	return true
}

// These limit what is taken for arithmetic on a new stack pointer.
const (
	maxAllocaOffset = 1 << 16
	maxAllocaSteps  = 4
)

// allocate leaves room round an allocation for the constant offsets that the
// code applies to the stack pointer, such as those of outgoing arguments.
func (f *Func) allocate(sp *Value, reused bool, users [][]*Value) {
	var low, high int64
	var visit func(v *Value, at int64, depth int)
	visit = func(v *Value, at int64, depth int) {
		low = min(low, at)
		if slices.ContainsFunc(users[v.ID], func(u *Value) bool { return u.Op != ir.And }) {
			high = max(high, at)
		}
		if depth >= maxAllocaSteps {
			return
		}
		for _, u := range users[v.ID] {
			base, n := u.SplitOffset()
			alignment, aligns := alignmentOf(u)
			switch {
			case base == v && n > -maxExtent && n < maxAllocaOffset: // lea rax, [rsp+15]
				visit(u, at+n, depth+1)
			case aligns && alignment <= stackAlignment && sp.isBaseOf(v): // and rax, -16, which alloca has seen to
				f.before(u, func() { f.replace(u, f.offset(sp, at&-alignment)) })
				visit(u, at&-alignment, depth+1)
			case aligns: // and rax, -32
				low = min(low, at-alignment)
				visit(u, at, depth+1)
			}
		}
	}
	visit(sp, 0, 0)
	low &^= stackAlignment - 1
	f.before(sp, func() {
		memory := f.emit(Alloca, f.word, 0, f.offset(sp.Args[0], high-low+int64(sp.Imm)))
		if reused {
			memory.Imm = reusesBlock
		}
		f.replace(sp, f.offset(memory, -low))
	})
}

// isBaseOf reports whether address is a constant distance from v.
func (v *Value) isBaseOf(address *Value) bool {
	base, _ := address.resolved().SplitOffset()
	return base == v
}

// alignmentOf returns n when v is x & -n, for a small n.
func alignmentOf(v *Value) (int64, bool) {
	_, mask, ok := v.withConst(ir.And)
	n := -mask & v.mask()
	return int64(n), ok && n <= maxAlignment
}
