package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// A function that only takes the address of its last stack parameter does not show where that ends:
//
//	long sum(struct { int v[20]; } t) { for (int i = 0; i < 20; i++) s += t.v[i]; }
//
// So the parameter is a record that stays in the caller's frame, and the callers bound its size.

// smallestOpenRecord is the size given to such a record when nothing shows more. No registers could hold it.
const smallestOpenRecord = 32

// largestRecord bounds a record of which the code shows more than maxStackArgs bytes.
const largestRecord = 1 << 16

// passesRecordsInPlace reports whether C puts a large record on the stack.
func (c *convention) passesRecordsInPlace() bool {
	return c.Placer().PutsOnStack(Bytes(smallestOpenRecord))
}

// noteFarRead sees a read of the caller's frame that only a large record can explain.
func (w *sweeper) noteFarRead(address fact, size int) {
	at, _ := w.inCallerFrame(address)
	isFar := at >= maxStackArgs || at >= 0 && size >= smallestOpenRecord
	if address.kind == inFrame && isFar && at+size <= largestRecord {
		w.frame.farEnd = max(w.frame.farEnd, at+size)
	}
}

// noteBlockCopy sees a record that is copied whole, from the function's own arguments or to those of a call.
func (w *sweeper) noteBlockCopy(op *ir.Op) {
	if ir.Intrinsic(op.Imm) != ir.CopyForward {
		return
	}
	to, from, size := w.facts[op.A], w.facts[op.B], w.facts[op.C]
	if size.kind != constant || size.n > largestRecord {
		return
	}
	w.noteFarRead(from, int(size.n))
	if w.survey != nil && to.kind == inFrame {
		w.survey.copies = append(w.survey.copies, access{int(int64(to.n)), int(size.n)})
	}
}

// startOfLargeRecord makes one record of the stack parameters, since nothing says which are its members.
// Where all arguments are on the stack, those before the first whose address is taken stay apart.
func (w *sweeper) startOfLargeRecord() int {
	w.frame.openEnded = true
	w.s.takesStack = true
	if !w.s.conv.StackOnly() || len(w.frame.addressed) == 0 {
		return w.s.conv.StackArgs
	}
	return slices.Min(w.frame.addressed) / w.spec.PointerSize * w.spec.PointerSize
}

// addOpenRecord ends the stack parameters with a record that holds all that is read from an offset on.
func (w *sweeper) addOpenRecord(start int) {
	end := max(start, roundUp(w.frame.farEnd, w.spec.PointerSize))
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
		room := int64(largestRecord)
		for _, caller := range s.callers {
			room = min(room, w.roomAbove(caller, s, int64(record.offset)))
		}
		room = max(room, s.recordRead)
		if room > 0 && room < largestRecord && s.conv.Placer().PutsOnStack(Bytes(int(room))) {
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
	room := int64(largestRecord)
	for _, sp := range w.survey.calls {
		room = min(room, w.survey.roomAt(sp+offset))
	}
	return room
}

// A frameSurvey is what roomAbove asks a sweep to note. Offsets are from the stack pointer on entry.
type frameSurvey struct {
	callee *summary
	calls  []int64 // the stack pointer at each call of callee
	own    []int64
	copies []access // blocks that are copied into the frame
}

// roomAt returns the bytes from an offset on that may be an argument. Much room says nothing, unless a copy fills it.
func (s *frameSurvey) roomAt(start int64) int64 {
	room := -start
	for _, own := range s.own {
		if own > start {
			room = min(room, own-start)
		}
	}
	fills := func(c access) bool { return int64(c.offset) <= start && start < int64(c.offset+c.size) }
	if room >= maxStackArgs && !slices.ContainsFunc(s.copies, fills) {
		return largestRecord
	}
	return room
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
