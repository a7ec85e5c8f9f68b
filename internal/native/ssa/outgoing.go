package ssa

import (
	"math"
	"slices"

	"rea/internal/native/ir"
)

// moveOutgoingArguments gives the stack arguments of calls a place in the fixed frame, where they can be promoted,
// when the stack pointer is at no fixed place. C passes them itself, so no allocation need hold them.
func (f *Func) moveOutgoingArguments() {
	passes := f.argumentAccesses()
	users := f.Users()
	var bases []*Value
	for _, access := range passes {
		if base := baseOf(access.Args[0]).value; !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	for _, base := range bases {
		accesses, firstObject := f.usesOfStackPointer(base, users)
		for _, c := range groupIntoCells(accesses) {
			all := slices.Concat(c.loads, c.stores)
			isArgument := slices.ContainsFunc(all, func(v *Value) bool { return slices.Contains(passes, v) })
			if !isArgument || c.End > firstObject {
				continue
			}
			room := f.temporary(c.size())
			for _, v := range all {
				v.Args[0] = f.displaced(room, bytesOf(v).Start-c.Start)
			}
			f.changed = true
		}
	}
}

// argumentAccesses returns the pushes, and the loads that stand for stack arguments, that are not in the fixed frame.
func (f *Func) argumentAccesses() (found []*Value) {
	type push struct {
		pc      uint64
		address *Value
	}
	pushes := map[push]bool{}
	for _, mark := range f.valuesOf(SetSP) {
		pushes[push{mark.PC, mark.Args[0]}] = true
	}
	add := func(access *Value) {
		if !access.Args[0].isSymbolic() {
			found = append(found, access)
		}
	}
	f.Each(func(v *Value) {
		if v.Op == ir.Store && pushes[push{v.PC, v.Args[0]}] {
			add(v)
		}
		for i := 0; v.Op == ir.Call && i < len(v.Call.Params); i++ {
			if a := v.Args[1+i]; v.Call.Params[i].IsStack() && a.Op == ir.Load && a.PC == v.PC {
				add(a)
			}
		}
	})
	return found
}

// usesOfStackPointer returns the loads and stores at constant distances from sp,
// and the lowest distance of a pointer that is computed from it.
func (f *Func) usesOfStackPointer(sp *Value, users [][]*Value) (accesses []*Value, firstObject int64) {
	firstObject = math.MaxInt64
	for work := []*Value{sp}; len(work) > 0; work = work[1:] {
		address := work[0]
		for _, u := range users[address.ID] {
			switch {
			case isAddressOf(address, u):
				accesses = append(accesses, u)
			case u == sp: // a phi that a loop leaves as it is
			case address == sp && sp.isBaseOf(u):
				work = append(work, u)
			case !f.isStackPointerOf(u, slices.Index(u.Args, address)):
				firstObject = min(firstObject, offsetOf(address))
			}
		}
	}
	return accesses, firstObject
}
