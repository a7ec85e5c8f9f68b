package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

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
