package proto

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// finishProbeLoop moves the stack pointer to its limit after a loop that touches each page of a large frame,
// since a sweep goes round only once. before is the stack pointer at the start of b.
//
//	loop: sub rsp, 4096; or qword [rsp], 0; cmp rsp, r11; jne loop
func (w *sweeper) finishProbeLoop(b program.Block, index int32, before fact) {
	sp := &w.state[w.spec.SP]
	if !abi.IsProbeStep(int64(sp.n-before.n)) || !slices.Contains(b.Succs(), index) {
		return
	}
	var code ir.Builder
	for walk := b.Walk(); walk.Lift(&code); {
	}
	for _, op := range code.Ops {
		if op.Code == ir.Get && op.Reg < trackedRegs && w.state[op.Reg].kind == inFrame {
			sp.n = uint64(min(int64(sp.n), int64(w.state[op.Reg].n)))
		}
	}
}
