package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// A known condition accounts for the code on its other side. This file is about the conditions that only seem known.

// Dropped returns where branches lead that were judged never to be taken, though that rests on a guess.
// An optimising compiler leaves no test of a value that it knows, so the callee probably changes it.
func (f *Func) Dropped() []uint64 {
	dropped := slices.Clone(f.cutOff)
	slices.Sort(dropped)
	return slices.Compact(dropped)
}

// noteKeptConstant notes the read of a register whose constant is from before a call.
func (b *builder) noteKeptConstant(r ir.Reg, v *Value) {
	if v.IsConst() && b.callsBefore[r] < len(b.calls) && b.Prototype.Convention.Preserved.Has(r) {
		b.trustsCallee = true
	}
}

// decide turns b, a branch whose condition is known, into a jump to its successor number taken.
func (f *Func) decide(b *Block, taken int) {
	other := b.Succs[1-taken]
	doubtful := slices.Contains(f.doubtfulBranches, b.PC) || f.Frame.guessing
	f.settle(b, b.Succs[taken], NeverTaken)
	if doubtful && len(other.Preds) == 0 && other.doesSomething() {
		f.cutOff = append(f.cutOff, other.Start)
	}
}

// doesSomething reports whether b has an effect of its own or chooses a result.
// A lone trap only restates that b is unreachable.
func (b *Block) doesSomething() bool {
	matters := func(v *Value) bool { return v.HasEffect() && v.Op != ir.Trap }
	return b.Kind == Return || slices.ContainsFunc(b.Values, matters)
}

// HasCanary reports whether the function reads the stack protector's secret.
func (f *Func) HasCanary() bool { return f.leaves[leaf{Canary, uint8(f.word), 0}] != nil }

// foldsLostValue reports whether e is only constant because lost values all look alike, as in lost == lost.
func foldsLostValue(e expression) bool {
	tellsApart := e.op.IsCompare() || e.op == ir.Sub || e.op == ir.Xor
	const maxSteps = 4
	return tellsApart && e.x == e.y && isLost(e.x, maxSteps)
}

// isLost reports whether v is computed in a few steps from a value that was lost.
func isLost(v *Value, steps int) bool {
	if v.Op == ir.Undef || steps == 0 || !v.IsPure() {
		return v.Op == ir.Undef
	}
	return slices.ContainsFunc(v.Args, func(a *Value) bool { return isLost(a, steps-1) })
}

// readsOneRegisterTwice recognises `xor eax, eax` and its kin, whose result is the same whatever the register holds.
func readsOneRegisterTwice(op *ir.Op, ops []ir.Op) bool {
	if op.A < 0 || op.B < 0 {
		return false
	}
	x, y := &ops[op.A], &ops[op.B]
	return x == y || x.Code == ir.Get && *x == *y
}
