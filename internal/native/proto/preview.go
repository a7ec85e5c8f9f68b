package proto

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// preview finds what the sweeps of s's callers need to follow their stack pointers:
// how much s pops, and whether it is a stack probe.
func (w *sweeper) preview(s *summary) {
	const (
		pageSize        = 0x1000
		mostProbeBlocks = 5
	)
	conv := s.conv
	mayPop := conv.CalleesMayPop || conv.PopsResultPointer
	if !mayPop && w.platform.System != abi.Windows {
		return
	}
	isSmall := s.fn.NumBlocks() <= mostProbeBlocks
	for i, b := range s.fn.Blocks() {
		if b.Exit() != program.Returns && !isSmall {
			continue
		}
		w.code.Reset()
		for code := b.Walk(); code.Lift(&w.code); {
		}
		for _, op := range w.code.Ops {
			if op.Code == ir.Return {
				s.pops = int(min(op.Imm, maxStackArgs))
			}
			// A stack probe is a short loop that steps down a page at a time.
			if op.Code == ir.Const && op.Imm == pageSize && slices.Contains(b.Succs(), int32(i)) {
				s.probesStack = isSmall
			}
		}
	}
}
