package proto

import (
	"rea/internal/native/program"
)

// preview finds how much s pops, which the sweeps of its callers need to follow their stack pointers.
func (w *sweeper) preview(s *summary) {
	if !s.conv.CalleesMayPop && !s.conv.PopsResultPointer {
		return
	}
	for _, b := range s.fn.Blocks() {
		if b.Exit() != program.Returns {
			continue
		}
		for code := b.Walk(); code.Decode(); {
			if code.After().PC == b.End() {
				w.code.Reset()
				code.Operations(&w.code)
				s.pops = int(min(w.code.Ops[len(w.code.Ops)-1].Imm, maxStackArgs))
			}
		}
	}
}
