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

// noteAllocation records that the stack pointer has moved down from an address.
func (o *original) noteAllocation(v *ssa.Value, from uint64) {
	sp := o.m.Get(o.spec.SP)
	if sp > from || !o.inStack(sp-stackReserve) {
		o.doubtful("it allocated more than the stack holds")
	}
	// Earlier calls have left their arguments there, which the C's stack lacks.
	used := image.Range{Start: from - min(from-sp, maxCleared), End: from}
	o.clear(used)
	o.allocas = append(o.allocas, allocation{sp - v.Margin(), used})
	o.allocations = append(o.allocations, image.Range{Start: sp, End: from})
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
