package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// This file finds the allocations among the moves of the stack pointer, and alloca.go finishes them.
//
// Until resolveStackPointer has run, a SetSP marks each stack pointer that is not a Local, and an Alloca has
// a second argument: the stack pointer that it is taken from. Its Imm is then bytes to add to its size.

// newStackPointer notes how deep the frame is, and takes a change by a variable amount for an allocation.
func (b *builder) newStackPointer(sp *Value) *Value {
	if sp.Op == Local {
		b.noteDepth(sp)
		return sp
	}
	if moved := unadjusted(sp); moved.Op == ir.Sub { // sub rsp, rax
		makeAllocation(moved, b.get(b.Spec.SP, 0, b.word))
	}
	b.emit(SetSP, 0, 0, sp)
	return sp
}

// noteDepth extends the frame down to a stack pointer, unless that is a funclet's.
func (f *Func) noteDepth(sp *Value) {
	if !f.Plan.HasFunclets() || !f.Plan.Funclets.InFunclet(sp.Int()) {
		f.Frame.bottom = min(f.Frame.bottom, sp.Int())
	}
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
			if ownBase == base && v.Args[1] == block.Args[0] && comesFirst(block, v) {
				f.before(v, func() { f.replace(v, f.offset(block, offset-top)) })
			}
		}
	}
}

// comesFirst reports whether every path to v passes first.
func comesFirst(first, v *Value) bool {
	if first.Block != v.Block {
		return first.Block.Dominates(v.Block)
	}
	return slices.Index(v.Block.Values, first) < slices.Index(v.Block.Values, v)
}
