package proto

import (
	"maps"
	"slices"

	"rea/internal/native/ir"
)

// A frameSurvey is what a sweep notes of how a caller passes stack arguments to one function.
// Offsets are from the stack pointer on entry.
type frameSurvey struct {
	callee *summary
	word   int64
	calls  []surveyedCall
	own    []int64              // what the caller reads back, points to or has saved, at any time
	filled map[int64]filledWord // what it has written since its last call, and not read back
	kept   []int64              // those of own that it has saved, or reads other than by a pop
	blind  bool                 // since its last call it has copied a block to a place that is not known
	// passedIn has, for each word that has not been written since, the index of the call that it was filled for.
	passedIn map[int64]int
}

type surveyedCall struct {
	sp     int64
	filled map[int64]filledWord
	blind  bool
}

type filledWord struct {
	value  fact
	mayPad bool // a pushed register, which may only keep the stack aligned
	copied bool // as part of a block
	goesOn bool // the first of a block of unknown size
}

func newFrameSurvey(callee *summary) *frameSurvey {
	return &frameSurvey{
		callee: callee, word: int64(callee.conv.Word()),
		filled: map[int64]filledWord{}, passedIn: map[int64]int{},
	}
}

// A measure gives a number of bytes at one call, from an offset in the caller's frame on.
type measure func(s *frameSurvey, c surveyedCall, start int64) int64

// leastAtCalls returns the least measure at any call of callee, from an offset among the arguments on.
// It is largestRecord if no call shows one.
func (w *sweeper) leastAtCalls(callee *summary, offset int64, bytes measure) int64 {
	least := int64(largestRecord)
	for _, caller := range callee.callers {
		w.surveyCalls(caller, callee)
		for _, c := range w.survey.calls {
			least = min(least, bytes(w.survey, c, c.sp+offset))
		}
		if least == 0 {
			break
		}
	}
	return least
}

func (w *sweeper) surveyCalls(caller, callee *summary) {
	// The sweep runs on a copy, since it writes to its summary.
	again := *caller
	w.s, w.survey = &again, newFrameSurvey(callee)
	w.order = reversePostorder(caller.fn, w.order[:0])
	w.unstable = ir.RegSet{}
	w.popsResult = w.popsResult[:0]
	w.pops = popsSurvey{solved: map[uint64]int32{}}
	for _, c := range caller.calls {
		w.pops.solved[c.pc] = c.pops
		if c.returnsInMemory {
			w.popsResult = append(w.popsResult, c.pc)
		}
	}
	w.sweep()
	w.survey.finishBlocks()
}

// filledEnd returns where the words end that are written for a call, side by side from start on.
func (s *frameSurvey) filledEnd(c surveyedCall, start int64) int64 {
	for end := start; ; end += s.word {
		if _, ok := c.filled[end]; !ok {
			return end
		}
	}
}

// finishBlocks takes each block of unknown size to reach the next thing that the caller keeps.
func (s *frameSurvey) finishBlocks() {
	for _, c := range s.calls {
		for start, word := range c.filled {
			if !word.goesOn {
				continue
			}
			end := min(nextOf(s.kept, start+s.word), start+largestRecord)
			for at := start + s.word; at < end; at += s.word {
				c.filled[at] = filledWord{copied: true, goesOn: c.filled[at].goesOn}
			}
		}
	}
}

// nextOf returns the first of the offsets from one on, or else the top of the frame.
func nextOf(offsets []int64, from int64) int64 {
	next := int64(0)
	for _, offset := range offsets {
		if offset >= from {
			next = min(next, offset)
		}
	}
	return next
}

// copiedAt returns the bytes from start on that are written for a call, or 0 if no block is among them.
func (s *frameSurvey) copiedAt(c surveyedCall, start int64) int64 {
	end := s.filledEnd(c, start)
	for at := start; at < end; at += s.word {
		if c.filled[at].copied {
			return end - start
		}
	}
	return 0
}

// passedAt returns the bytes from start on that are written for a call, or 0 if they may all be padding.
func (s *frameSurvey) passedAt(c surveyedCall, start int64) int64 {
	const stackAlignment = 16
	end := s.filledEnd(c, start)
	for at := start; at < end; at += s.word {
		if !c.filled[at].mayPad || end-start >= stackAlignment {
			return end - start
		}
	}
	return 0
}

// roomAt returns the bytes from start on that may be an argument: up to the next thing that is the caller's own.
// What is written for this call is not that, whatever the same place is used for at other times.
func (s *frameSurvey) roomAt(c surveyedCall, start int64) int64 {
	filledEnd := s.filledEnd(c, start)
	own := s.own
	// Unoptimised clang reloads the address of a second record from the frame, so any pointer may be to that.
	if c.blind && s.copiedAt(c, start) > 0 {
		own = s.kept
	}
	room := nextOf(own, max(filledEnd, start+1)) - start
	// Much room says nothing, unless the caller writes there or points there.
	if room >= maxStackArgs && filledEnd == start && !slices.Contains(s.own, start) {
		return largestRecord
	}
	return room
}

func (s *frameSurvey) noteOwn(address fact) {
	if s != nil && address.kind == inFrame {
		s.own = append(s.own, int64(address.n))
	}
}

// surveyRead notes a load. What is read is no argument, of the next call or of the last, unless a pop only discards it.
func (w *sweeper) surveyRead(address fact) {
	s := w.survey
	if s == nil || address.kind != inFrame {
		return
	}
	s.noteOwn(address)
	at := int64(address.n) & -s.word
	delete(s.filled, at)
	if w.movesSP(ir.Load) && !w.movesSP(ir.Store) {
		return
	}
	s.kept = append(s.kept, at)
	if index, ok := s.passedIn[at]; ok {
		delete(s.calls[index].filled, at)
	}
}

func (s *frameSurvey) noteWrite(address fact, size int64, with filledWord) {
	if s == nil {
		return
	}
	if address.kind != inFrame {
		s.blind = s.blind || with.copied && (address.kind == nothing || address.kind == offsetIndex)
		return
	}
	start := int64(address.n)
	for at := start & -s.word; at < start+size; at += s.word {
		s.filled[at] = with
		delete(s.passedIn, at)
	}
}

// surveyStore notes a store that may be of an argument, which the saving of a register is not.
func (w *sweeper) surveyStore(op *ir.Op) {
	address := w.facts[op.A]
	if w.survey == nil || address.kind != inFrame {
		return
	}
	value := w.facts[op.B]
	if value.kind == entryValue && !w.s.conv.volatile.Has(ir.Reg(value.n)) {
		w.survey.kept = append(w.survey.kept, int64(address.n))
		return
	}
	pushesRegister := w.movesSP(ir.Store) && w.code.Ops[op.B].Code == ir.Get
	mayPad := pushesRegister && w.platform.Habits.PadsWithPushes
	w.survey.noteWrite(address, int64(op.Size), filledWord{value: value, mayPad: mayPad})
}

// noteCall sees a call other than one that copies a block, which may be on the way to the next.
func (s *frameSurvey) noteCall(c *call, sp fact) {
	if s == nil {
		return
	}
	if c.callee == s.callee && !c.tail && sp.kind == inFrame {
		for at := range s.filled {
			s.passedIn[at] = len(s.calls)
		}
		s.calls = append(s.calls, surveyedCall{int64(sp.n), maps.Clone(s.filled), s.blind})
	}
	clear(s.filled)
	s.blind = false
}
