package proto

import (
	"slices"
	"strings"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// isCompiledGo reports whether Go's compiler made s, so that it keeps to the convention to the letter.
func (s *summary) isCompiledGo() bool { return s.fn.Go() && !s.fn.GoAssembly() }

// limitGoRegisters rules out the registers in which a Go function is given nothing.
func (w *sweeper) limitGoRegisters() {
	s := w.s
	if w.savesEverything() {
		s.ignored = everyRegister
	}
	if !s.isCompiledGo() {
		return
	}
	s.writes = s.conv.volatile
	context := w.regs.bit[s.conv.ExtraArgs[0]]
	s.ignored |= s.conv.extra &^ context
	lacksContext := func(c call) bool { return c.callee != nil && c.callee.fn.Name() == "runtime.morestack_noctxt" }
	if slices.ContainsFunc(w.calls, lacksContext) {
		s.ignored |= context
	}
	// Before its stack grows, it puts every argument register away, whether or not it reads it.
	if s.fn.GoArguments() == 0 || s.fn.HasBlock(program.Block.GrowsGoStack) {
		s.absent = s.conv.args &^ w.goArea.spilled
		s.ignored |= s.absent
	}
}

// savesEverything recognises Go's hand-written helpers that save every register, to preserve them or to report them.
func (w *sweeper) savesEverything() bool {
	const mostInOthers = 11
	saved := len(w.frame.saves)
	savesAll := saved > mostInOthers || w.s.conv.StackOnly() && saved >= len(w.s.conv.ExtraArgs)
	return w.s.fn.GoAssembly() && savesAll && (w.s.fn.NoReturn() || w.savesScratch())
}

// savesScratch reports whether the function stores the entry value of a register that carries no argument.
func (w *sweeper) savesScratch() bool {
	conv := w.s.conv
	return slices.ContainsFunc(w.frame.saves, func(s save) bool {
		isArgument := w.regs.bit[s.reg]&(conv.args|conv.extra) != 0
		return !isArgument && conv.volatile.Has(s.reg) && s.reg != w.spec.Link
	})
}

func isWriteBarrier(fn program.Function) bool {
	return fn.GoAssembly() && strings.Contains(fn.Name(), "gcWriteBarrier")
}

// asWriteBarrier returns what one of Go's write barriers destroys. It saves every register but the one that
// it points into its buffer, which also brings the size wanted.
func (t *solver) asWriteBarrier(s *summary, writes ir.RegSet) ir.RegSet {
	writes = ir.Regs(s.conv.WriteBarrier).Intersect(writes)
	s.ignored = ^t.regs.maskOf(writes)
	return writes
}

// No register outlives a call in Go, so what a caller reads after one is surely a result. The first round of
// liveness spreads only such reads. What a function seems to return besides is judged from its own code, and
// no later round adds to that, since a guess would spread through every function that passes results on.

// judgeGoResults decides what a Go function returns in registers. Results fill each class from its first
// register, and every path sets them all.
func (t *solver) judgeGoResults(s *summary, f resultFlow) {
	conv := s.conv
	set := f.defined &^ (f.untouched &^ s.params)
	for _, order := range [2][]ir.Reg{conv.IntResults, conv.FloatResults} {
		var run mask
		for _, r := range order {
			run |= t.regs.bit[r]
			if f.purposeful&t.regs.bit[r] != 0 && run&^set == 0 {
				s.likely |= run
			}
		}
	}
	integer, _ := t.firstResults(conv)
	switch {
	case conv.StackOnly(), s.fn.GoAssembly():
		s.likely = 0 // unless callers show otherwise, its results are on the stack
	case f.purposeful&conv.floatResults == conv.floatResults:
		s.likely = 0 // the reflection trampolines fill every register, whatever the function returns
	case s.likely == 0 && s.goResults.size() == 0 && s.open() && f.rank(integer) >= leftOver:
		s.likely = set & integer
	}
	if !isWriteBarrier(s.fn) {
		s.likely |= t.withPredecessors(conv, s.used)
	}
	s.defined, s.mayFill = s.likely, 0
}

// goResults returns the registers that a Go function is taken to return.
func (t *solver) goResults(s *summary) mask {
	switch {
	case isWriteBarrier(s.fn):
		return 0
	case !t.judged:
		return t.withPredecessors(s.conv, s.used)
	}
	// A method's direct callers may all ignore what it gives to those that call it through an interface.
	return s.likely
}
