package proto

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// On 32-bit Windows a callee may remove its arguments, and nothing says whether an unknown one does.
// But the stack must balance: paths that meet agree on the stack pointer, a saved register is popped from where it
// was pushed, and a return finds its address. The first sweep supposes that no unknown callee pops, and
// notes those equations. balance.go solves them, and a second sweep uses the answer.

// An openCall is a call whose callee may pop.
type openCall struct {
	pc     uint64
	after  int32 // the open call before it on its path, counted from 1, or 0
	pushed int32 // bytes since the call before it
	// change is the first thing that the caller then does to the stack pointer: add esp, 8 or pop ecx after a
	// cdecl function, or MinGW's sub esp, 8 after a stdcall one.
	change  int32
	settled bool // change is final
}

// A balance says that the callees up to one open call pop so many bytes more than those up to another.
type balance struct {
	call, other int32 // counted from 1; 0 stands for the entry
	more        int64
}

// popsSurvey is what a sweep notes of the stack's balance.
type popsSurvey struct {
	calls    []openCall
	balances []balance
	// solved holds the answer by address. It is nil during the first sweep.
	solved map[uint64]int32
	// restored is the equation from the last pop of a saved register in this block.
	restored *balance
	// freeing says that nothing has been pushed since the last call, which is in this block.
	freeing bool
}

func (w *sweeper) surveysPops() bool { return w.s.conv.CalleesMayPop && w.pops.solved == nil }

// lastOpenCall returns the number of the last open call on a path.
func (s *state) lastOpenCall() int32 {
	if s[lastUnknownCall].kind != constant {
		return 0
	}
	return int32(s[lastUnknownCall].n)
}

// openCallPops returns what a call of an unknown function is taken to pop in this sweep.
func (w *sweeper) openCallPops(c *call) int32 {
	if w.pops.solved != nil {
		return w.pops.solved[c.pc]
	}
	w.pops.calls = append(w.pops.calls, openCall{pc: c.pc, after: w.state.lastOpenCall(), pushed: w.state.pushed()})
	w.state[lastUnknownCall] = fact{constant, uint64(len(w.pops.calls))}
	return 0
}

// pushed returns how many bytes may have been pushed as arguments since the last call.
func (s *state) pushed() int32 {
	if s[pushedBytes].kind != constant {
		return 0
	}
	return int32(s[pushedBytes].n)
}

func (s *state) setPushed(n int32) { s[pushedBytes] = fact{constant, uint64(max(n, 0))} }

// outstanding is like pushed, but counts what is still on the stack from before earlier calls too.
func (s *state) outstanding() int32 {
	if s[outstandingBytes].kind != constant {
		return 0
	}
	return int32(s[outstandingBytes].n)
}

func (s *state) addOutstanding(n int32) {
	s[outstandingBytes] = fact{constant, uint64(max(s.outstanding()+n, 0))}
}

// endFrame notes that nothing on the stack so far is an argument.
func (s *state) endFrame() { s[pushedBytes], s[outstandingBytes] = fact{}, fact{} }

// noteFreed sees the "add esp, 20" or the pops with which a caller removes the arguments of its last call.
func (w *sweeper) noteFreed(change int32) {
	w.pops.freeing = w.pops.freeing && change > 0 && change <= w.state.outstanding() && !w.writesPreserved()
	if w.pops.freeing {
		w.calls[len(w.calls)-1].freed += change
	}
}

// settleOpenCall ends the wait for what the caller does to the stack pointer after its last open call.
func (w *sweeper) settleOpenCall() {
	if last := w.state.lastOpenCall(); last > 0 && w.surveysPops() {
		w.pops.calls[last-1].settled = true
	}
}

// noteStackMove sees each new value of the stack pointer, before it is in the state.
func (w *sweeper) noteStackMove(value fact) {
	old := w.state[w.spec.SP]
	readsSP := slices.ContainsFunc(w.code.Ops, func(op ir.Op) bool { return op.Code == ir.Get && op.Reg == w.spec.SP })
	if !readsSP { // mov esp, ebp
		w.state[lastUnknownCall] = fact{}
		w.state.endFrame()
		return
	}
	if old.kind != inFrame || value.kind != inFrame {
		w.followUnknownStack()
		return
	}
	w.noteStackChange(int32(value.n - old.n))
}

// followUnknownStack goes on counting pushes after alloca, though they lead to no equation.
func (w *sweeper) followUnknownStack() {
	for _, op := range w.code.Ops {
		isStep := (op.Code == ir.Add || op.Code == ir.Sub) && w.code.Ops[op.A].Code == ir.Get
		if !isStep || w.code.Ops[op.A].Reg != w.spec.SP || w.code.Ops[op.B].Code != ir.Const {
			continue
		}
		change := int32(w.code.Ops[op.B].Imm)
		if op.Code == ir.Sub {
			change = -change
		}
		w.noteStackChange(change)
		return
	}
}

func (w *sweeper) noteStackChange(change int32) {
	pushes := w.movesSP(ir.Store)
	switch {
	case change < 0 && w.buildsFrame(pushes, -change):
		w.state.endFrame()
	case pushes && w.mayMakeRoom():
		w.state.addOutstanding(-change)
	default:
		w.noteFreed(change)
		w.state.setPushed(w.state.pushed() - change)
		w.state.addOutstanding(-change)
	}
	last := w.state.lastOpenCall()
	if last == 0 || !w.surveysPops() {
		return
	}
	c := &w.pops.calls[last-1]
	restores := w.movesSP(ir.Load) && !pushes && w.writesPreserved()
	switch {
	case c.settled:
	case pushes, restores:
		c.settled = true
	default:
		c.change += change
		c.settled = !w.movesSP(ir.Load) // pop ecx; pop ecx
	}
}

// buildsFrame reports whether the current instruction lowers the stack pointer for something other than an argument.
func (w *sweeper) buildsFrame(pushes bool, by int32) bool {
	const largestRoomForArgument = 32 // sub esp, 8; fstp qword [esp]
	if pushes {
		return w.savesRegister()
	}
	first := w.awaitsLocals()
	w.frame.reserved = w.frame.reserved || first
	return first || by > largestRoomForArgument
}

// awaitsLocals reports whether the sweep is in a prologue that has not made room for the locals with sub.
func (w *sweeper) awaitsLocals() bool {
	return len(w.nodes) == 0 && w.state.pushed() == 0 && !w.frame.reserved
}

// mayMakeRoom recognises the "push ecx" that stands for "sub esp, 4".
func (w *sweeper) mayMakeRoom() bool {
	return w.awaitsLocals() && slices.ContainsFunc(w.code.Ops, func(op ir.Op) bool {
		return op.Code == ir.Store && w.facts[op.B].kind == entryValue
	})
}

// linksHandler reports whether a store puts a record on the thread's chain of handlers, which ends a prologue.
func (w *sweeper) linksHandler(address fact) bool {
	isThread := address.kind == entryValue || address.kind == nearEntryValue
	return isThread && w.platform.Thread.IsRecord(ir.Reg(address.n))
}

// savesRegister reports whether the current push is of a register that must be kept, and is its first.
func (w *sweeper) savesRegister() bool {
	return slices.ContainsFunc(w.code.Ops, func(op ir.Op) bool {
		if op.Code != ir.Store || w.code.Ops[op.B].Code != ir.Get {
			return false
		}
		r := w.code.Ops[op.B].Reg
		return w.s.conv.Preserved.Has(r) && w.facts[op.B] == fact{entryValue, uint64(r)} && !w.state.hasSaved(r)
	})
}

func (w *sweeper) writesPreserved() bool {
	return slices.ContainsFunc(w.code.Ops, func(op ir.Op) bool {
		return op.Code == ir.Put && op.Reg != w.spec.SP && w.s.conv.Preserved.Has(op.Reg)
	})
}

// noteRestore sees a pop into r from an address.
func (w *sweeper) noteRestore(b program.Block, r ir.Reg, address fact) {
	// With something pushed, this is push 5; pop esi.
	leaves := b.Exit() == program.Returns || b.Exit() == program.TailCalls
	if !w.surveysPops() || !leaves || address.kind != inFrame || !w.s.conv.Preserved.Has(r) {
		return
	}
	var found *balance
	for _, p := range w.frame.pushes {
		switch {
		case p.reg != r || !p.saves:
		case found != nil:
			return // it is saved on several paths
		default:
			found = &balance{w.state.lastOpenCall(), p.after, p.offset - int64(address.n)}
		}
	}
	if found != nil {
		w.pops.restored = found
	}
}

// noteBalanceAtReturn notes the equations of a block that leaves the function.
func (w *sweeper) noteBalanceAtReturn() {
	if !w.surveysPops() {
		return
	}
	if sp := w.state[w.spec.SP]; sp.kind == inFrame {
		w.pops.balances = append(w.pops.balances, balance{w.state.lastOpenCall(), 0, -int64(sp.n)})
	}
	if w.pops.restored != nil {
		w.pops.balances = append(w.pops.balances, *w.pops.restored)
	}
}

// noteBalanceAtJoin notes the equation of two paths that meet.
func (w *sweeper) noteBalanceAtJoin(other *state) {
	own, theirs := w.state[w.spec.SP], other[w.spec.SP]
	if w.surveysPops() && own.kind == inFrame && theirs.kind == inFrame {
		more := int64(theirs.n - own.n)
		w.pops.balances = append(w.pops.balances, balance{w.state.lastOpenCall(), other.lastOpenCall(), more})
	}
}

// solvePops ends the first sweep, and reports whether a second is needed.
func (w *sweeper) solvePops() bool {
	if !w.surveysPops() {
		return false
	}
	w.pops.solved = map[uint64]int32{}
	for i, pops := range solveBalances(w.pops.calls, w.pops.balances, int32(w.spec.PointerSize)) {
		if pops != 0 {
			w.pops.solved[w.pops.calls[i].pc] = pops
		}
	}
	return len(w.pops.solved) > 0
}
