package check

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ssa"
)

// This file follows stack memory of variable size. The C gets the addresses that the machine code got.

// An allocation is what the C needs to know of one of the machine code's.
type allocation struct {
	start   uint64
	cleared image.Range
}

// maxCleared is how much of a new block is set to zeros on both sides.
const maxCleared = 1024

func (w *world) clear(r image.Range) { w.set(r.Start, make([]byte, r.End-r.Start)) }

// stackReserve is what an allocation must leave for the calls after it.
const stackReserve = 64 << 10

// noteAllocation records that the last instruction, or detour, has computed a stack pointer below from.
func (o *original) noteAllocation(v *ssa.Value, from uint64) {
	sp := o.m.Get(o.spec.SP)
	// sub r12, rbx; mov rsp, r12
	if written := o.m.Use().Writes.Minus(o.flags); !written.Has(o.spec.SP) && !o.m.Use().Returns && sp == from {
		for r := range written.All() {
			sp = o.m.Get(r)
		}
	}
	o.allocatedIn = o.history.stretch
	if sp > from || !o.inStack(sp-stackReserve) {
		o.doubtful("it allocated more than the stack holds")
	}
	// Earlier calls have left their arguments there, which the C's stack lacks.
	used := image.Range{Start: from - min(from-sp, maxCleared), End: from}
	o.clear(used)
	o.allocas = append(o.allocas, allocation{sp - v.Margin(), used})
	o.allocations = append(o.allocations, image.Range{Start: sp, End: from})
}

// followAlignment moves the last allocation if the code goes on to align the stack pointer, as C's alloca does unasked.
func (o *original) followAlignment() {
	const alignment = 16
	n, sp := len(o.allocations), o.m.Get(o.spec.SP)
	if n == 0 || o.allocatedIn != o.history.stretch {
		return
	}
	use, last := o.m.Use(), &o.allocations[n-1]
	isCopied := use.Writes.Has(o.spec.SP) && !use.Reads.Has(o.spec.SP) // and edi, -16; mov esp, edi
	if isCopied && sp == last.Start&^(alignment-1) {
		o.allocas[n-1].start -= last.Start - sp
		if cleared := &o.allocas[n-1].cleared; cleared.Start == last.Start {
			cleared.Start = sp
			o.clear(*cleared)
		}
		last.Start = sp
	}
}

func (w *world) isAllocated(address uint64) bool {
	return slices.ContainsFunc(w.allocations, func(r image.Range) bool { return r.Start <= address && address < r.End })
}

// allocatedAndPassed returns what a callee can see of such memory. Below its pointers lie outgoing arguments, which C does not have.
func (w *world) allocatedAndPassed(arguments []operand) (seen []image.Range) {
	for _, v := range arguments {
		for _, r := range slices.Backward(w.allocations) {
			if r.Start <= v.Bits && v.Bits < r.End {
				seen = append(seen, image.Range{Start: v.Bits, End: r.End})
				break
			}
		}
	}
	return seen
}

func (r *routine) alloca(size, _, _ uint64) uint64 {
	number := len(r.w.allocations)
	if number == len(r.original.allocas) {
		return r.giveUp("the C's stack grew where the machine code's did not")(0, 0, 0)
	}
	start := r.original.allocas[number].start
	r.w.clear(r.original.allocas[number].cleared)
	r.w.allocations = append(r.w.allocations, image.Range{Start: start, End: start + size})
	return start
}
