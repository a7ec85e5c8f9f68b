package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// A compiler may copy a struct's padding from a slot that nothing ever sets. MSVC does for a pointer to a method:
//
//	ldr w9, [sp, 28]; stp wzr, w9, [x8]

// paddingMark is the Imm of an undefined value that is such padding, and so was not lost.
const paddingMark = 1

// IsPadding reports whether v is one.
func (v *Value) IsPadding() bool { return v.Op == ir.Undef && v.Imm == paddingMark }

// findPadding notes the cells that are only copied, and that no store or pointer reaches.
func (f *Func) findPadding(cells []*cell, escapes []*escape) {
	// Where a callee may pop or leave results on the stack, a slot may only seem never to be set.
	if f.Prototype.Convention.CalleesMayPop || f.Program.CompiledByGo() {
		return
	}
	var users [][]*Value
	for _, c := range cells {
		mayReach := func(e *escape) bool { return e.offset < c.End && (!e.isBounded() || c.overlaps(e.span())) }
		isUnset := len(c.stores) == 0 && c.End <= 0 && !slices.ContainsFunc(f.Frame.fences, c.overlaps)
		if !isUnset || c.size() >= int64(f.word) || slices.ContainsFunc(escapes, mayReach) {
			continue
		}
		if users == nil {
			users = f.Users()
		}
		c.isPadding = every(c.loads, func(load *Value) bool { return isOnlyStored(load, users) })
	}
}

func isOnlyStored(v *Value, users [][]*Value) bool {
	isReturnedOrTested := int(v.Uses) > len(users[v.ID])
	return !isReturnedOrTested && every(users[v.ID], func(u *Value) bool {
		return u.Op == ir.Store && u.Args[0] != v || (u.Op == ir.ZeroExt || u.Op == ir.Extract) && isOnlyStored(u, users)
	})
}

// unset returns what c holds before any store.
func (f *Func) unset(c *cell) *Value {
	if c.isPadding {
		return f.leaf(ir.Undef, int(c.size()), paddingMark)
	}
	return f.undef(int(c.size()))
}
