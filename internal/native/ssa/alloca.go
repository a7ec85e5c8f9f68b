package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// reusesBlock is set in the Imm of a resolved Alloca whose memory is always released before it runs again.
// The rest of that Imm is its Margin.
const reusesBlock = 1

// ReusesBlock reports whether an Alloca takes the place of its own last block, as an array in a loop's body does.
func (v *Value) ReusesBlock() bool { return v.Imm&reusesBlock != 0 }

// Margin returns how far below the machine code's new stack pointer an Alloca's memory starts.
func (v *Value) Margin() uint64 { return v.Imm &^ reusesBlock }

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
		memory := f.emit(Alloca, f.word, uint64(-low), f.offset(sp.Args[0], high-low+int64(sp.Imm)))
		if reused {
			memory.Imm |= reusesBlock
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
