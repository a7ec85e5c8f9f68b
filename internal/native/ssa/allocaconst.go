package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// allocateConstants finds `alloca(16)` where the stack pointer is no longer at a fixed place, as in a loop.
// It looks like the room for a call's arguments, but that has been moved away.
// pushes says that the function pushes arguments, rather than keeping room for them.
func (f *Func) allocateConstants(pushes bool) {
	// Each mark is compared with all the others.
	const maxMarks = 2000
	marks := f.valuesOf(SetSP)
	if len(marks) > maxMarks || !f.restoresStackPointer() {
		return
	}
	users := f.Users()
	for _, mark := range marks {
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
			_, n := v.SplitOffset()
			mayBeInRoom := n < 0 || n > 0 && grows
			if mayBeInRoom && (v == sp || comesFirst(sp, v)) {
				below = append(below, v)
			}
		}
		pointsIntoRoom := func(v *Value) bool { return v.Args[1].Int() >= lowest && f.isPointer(v, users) }
		holdsObject := slices.ContainsFunc(below, pointsIntoRoom) || grows && f.isPointer(base, users)
		if !holdsObject || f.cancelled() {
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
			follows := u.Op == Phi && first.Block.Dominates(u.Block.Preds[i]) || u.Op != Phi && comesFirst(first, u)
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

// restoresStackPointer reports whether every return finds the stack pointer at a fixed place, as it does after
// an allocation. Otherwise it only seems to vary, because what some callee pops is not known.
func (f *Func) restoresStackPointer() bool {
	seen := map[*Value]bool{}
	var isFixed func(sp *Value) bool
	isFixed = func(sp *Value) bool {
		sp = sp.resolved()
		if sp.Op != Phi || seen[sp] {
			return sp.Op == Local || seen[sp]
		}
		seen[sp] = true
		return every(sp.Args, isFixed)
	}
	return every(f.Frame.atReturns, isFixed)
}
