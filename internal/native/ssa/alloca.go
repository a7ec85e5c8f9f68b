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
			v.Op = ir.Undef
			f.changed = true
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

// These limit what is taken for arithmetic on a new stack pointer.
const (
	maxAllocaOffset    = 4096
	maxAllocaAlignment = 64
	maxAllocaSteps     = 4
)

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
		if depth >= maxAllocaSteps {
			return
		}
		for _, u := range users[v.ID] {
			base, n := u.SplitOffset()
			alignment, aligns := alignmentOf(u)
			switch {
			case base == v && n > -maxAllocaOffset && n < maxAllocaOffset: // lea rax, [rsp+15]
				visit(u, at+n, depth+1)
			case aligns && alignment <= stackAlignment: // and rax, -16, which alloca has seen to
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
		memory := f.emit(Alloca, f.word, 0, f.offset(sp.Args[0], high-low))
		f.replace(sp, f.offset(memory, -low))
	})
}

// alignmentOf returns n when v is x & -n, for a small n.
func alignmentOf(v *Value) (int64, bool) {
	_, mask, ok := v.withConst(ir.And)
	n := -mask & v.mask()
	return int64(n), ok && n <= maxAllocaAlignment
}
