package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// A string whose address is compared is a token, as in `if (argument == end_of_list)`. Every function must then use
// that very address, and not a literal of its own with the same text.

// noteCompared records a constant address in read-only data that op compares with some other value.
func (w *sweeper) noteCompared(op *ir.Op) {
	if op.Code != ir.Sub && !op.Code.IsCompare() || w.s.fn.Go() {
		return
	}
	address, other := w.facts[op.A], w.facts[op.B]
	if address.kind != constant {
		address, other = other, address
	}
	if address.kind != constant || other.kind == constant || !w.isAddress(op, address) {
		return
	}
	if n := len(w.s.compared); n == 0 || w.s.compared[n-1] != address.n {
		w.s.compared = append(w.s.compared, address.n)
	}
}

// isAddress reports whether one of op's operands, which is constant, points into read-only data.
func (w *sweeper) isAddress(op *ir.Op, value fact) bool {
	img, a, b := w.program.Image, &w.code.Ops[op.A], &w.code.Ops[op.B]
	isImmediate := a.Code == ir.Const || b.Code == ir.Const
	if int(a.Size) != w.spec.PointerSize || isImmediate && img.Relocatable {
		return false
	}
	section := img.SectionAt(value.n)
	return section != nil && section.Constant && !section.Code
}

// comparedAddresses returns those of all functions, in order.
func (t *solver) comparedAddresses() (all []uint64) {
	for i := range t.summaries {
		all = append(all, t.summaries[i].compared...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// IsCompared reports whether some function compares a pointer with an address in read-only data.
func (t *Table) IsCompared(address uint64) bool {
	_, found := slices.BinarySearch(t.compared, address)
	return found
}
