package proto

import (
	"rea/internal/native/ir"
)

// A function that only takes the address of its last stack parameter does not show where that ends:
//
//	long sum(struct { int v[20]; } t) { for (int i = 0; i < 20; i++) s += t.v[i]; }
//
// So the parameter is a record that stays in the caller's frame, and the callers bound its size.

// smallestOpenRecord is the size given to such a record when nothing shows more. No registers could hold it.
const smallestOpenRecord = 32

// passesRecordsInPlace reports whether C puts a large record on the stack.
func (c *convention) passesRecordsInPlace() bool {
	return c.Placer().PutsOnStack(Bytes(smallestOpenRecord))
}

// addOpenRecord ends the stack parameters with a record that holds all that is read from an offset on.
func (w *sweeper) addOpenRecord(start int) {
	end := start
	for _, read := range w.frame.reads {
		end = max(end, roundUp(read.offset+read.size, w.spec.PointerSize))
	}
	record := onStack(start, max(end-start, smallestOpenRecord))
	record.record = true
	w.s.stack = append(w.s.stack, record)
	w.s.recordRead = int64(end - start)
}

// sizeOpenRecords makes each open-ended record as large as the least room that any caller has for it.
func (t *solver) sizeOpenRecords(order []*summary) {
	w := &sweeper{solver: t}
	for _, s := range order {
		n := len(s.stack)
		if n == 0 || !s.stack[n-1].record || len(s.callers) == 0 || s.fn.Go() {
			continue
		}
		record := &s.stack[n-1]
		room := int64(maxStackArgs)
		for _, caller := range s.callers {
			room = min(room, w.roomAbove(caller, s, int64(record.offset)))
		}
		room = max(room, s.recordRead)
		if room > 0 && room < maxStackArgs && s.conv.Placer().PutsOnStack(Bytes(int(room))) {
			record.size = int32(room)
			record.record = room > int64(s.conv.Word())
		}
	}
}

// roomAbove returns the fewest bytes, at any of caller's calls of callee, from an offset among the arguments
// to the next thing in the caller's frame that is its own: what it reads back, points to or has saved.
func (w *sweeper) roomAbove(caller, callee *summary, offset int64) int64 {
	// The sweep runs on a copy, since it writes to its summary.
	again := *caller
	w.s, w.survey = &again, &frameSurvey{callee: callee}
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
	room := int64(maxStackArgs)
	for _, sp := range w.survey.calls {
		start := sp + offset
		room = min(room, -start)
		for _, own := range w.survey.own {
			if own > start {
				room = min(room, own-start)
			}
		}
	}
	return room
}

// A frameSurvey is what roomAbove asks a sweep to note. Offsets are from the stack pointer on entry.
type frameSurvey struct {
	callee *summary
	calls  []int64 // the stack pointer at each call of callee
	own    []int64
}

func (s *frameSurvey) noteOwn(address fact) {
	if s != nil && address.kind == inFrame {
		s.own = append(s.own, int64(address.n))
	}
}

func (s *frameSurvey) noteCall(c *call, sp fact) {
	if s != nil && c.callee == s.callee && !c.tail && sp.kind == inFrame {
		s.calls = append(s.calls, int64(sp.n))
	}
}
