package check

import (
	"math"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// Exported C has 0 for a value that it lacks, and so has the first run here. Such a 0 may be right by chance.
// So a run that reads one is repeated with another number, which must change nothing that matters.

// A gap is a kind of value that the C lacks.
type gap uint8

const (
	lost  gap = 1 << iota // undefined
	unset                 // unused, or a variable before its first assignment
)

// fillGap returns a value of a kind that the C lacks.
func (r *routine) fillGap(kind gap, t *ctype.Type) emu.Value {
	r.trace.gaps |= kind
	if r.trace.poisoned&kind == 0 {
		return emu.Value{}
	}
	bits := uint64(math.MaxUint64)
	if r.reversed {
		bits = mix(r.w.input.seed, 5) | 1
	}
	switch t.Kind {
	case ctype.Bool:
		bits = 1
	case ctype.Float:
		bits = ir.FloatBits(math.Pi, min(t.Size, 8))
	}
	return normal(emu.Value{Bits: bits}, t)
}

// reachOfPoison compares two runs of the C, and says what a lost value has decided. The machine code's run says
// which arguments are used.
func (s *subject) reachOfPoison(original, plain, poisoned *trace) string {
	for i := range plain.events {
		a := &plain.events[i]
		if a.doubt != "" {
			return ""
		}
		if i == len(poisoned.events) || a.kind != poisoned.events[i].kind || a.pc != poisoned.events[i].pc {
			return "a branch"
		}
		b, due := &poisoned.events[i], &original.events[i]
		if a.target != b.target {
			return "the target of " + s.nameEvent(due)
		}
		for k := range min(len(a.values), len(b.values), len(due.values)) {
			if due.values[k].isUsed && (a.values[k].Bits^b.values[k].Bits)&ir.Mask(min(due.values[k].size, 8)) != 0 {
				return nameOperand(due, k) + " of " + s.nameEvent(due)
			}
		}
		stores := false
		eachUnequal(a.changes, b.changes, func(address uint64) { stores = stores || s.isObservable(due, address) })
		if stores {
			return "a store before " + s.nameEvent(due)
		}
	}
	return ""
}
