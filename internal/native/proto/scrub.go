package proto

import (
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// A scrub is the run of registers that -fzero-call-used-regs clears before a return. None of them is a result.
type scrub struct {
	cleared mask
	before  node // the node as it was before the run
}

// noteZeroed follows the writes to registers that can carry arguments or results.
func (w *sweeper) noteZeroed(bit mask, source *ir.Op) {
	integer, _ := w.firstResults(w.s.conv)
	switch {
	case source.Code != ir.Const || source.Imm != 0:
		w.scrub.cleared = 0
	case w.scrub.cleared != 0:
		w.scrub.cleared |= bit
	case bit&(integer|w.s.conv.floatResults|w.s.conv.uppers) == 0: // before this, it may be `return 0`
		w.scrub = scrub{cleared: bit, before: w.cur}
	}
}

// ignoreScrubs forgets a block's last writes, if they clear a register that no result is ever in.
func (w *sweeper) ignoreScrubs(b program.Block) {
	cleared, before := w.scrub.cleared, &w.scrub.before
	// A call or a read in between would have used it.
	isIdle := cleared&^w.s.conv.results()&w.cur.unread != 0
	if b.Exit() != program.Returns || !isIdle || w.s.fn.Go() {
		return
	}
	w.cur.def = w.cur.def&^cleared | before.def&cleared
	w.cur.unread = w.cur.unread&^cleared | before.unread&cleared
	w.cur.floatLast, w.cur.vectorLast = before.floatLast, before.vectorLast
}
