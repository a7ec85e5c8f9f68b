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
	w.noteCopy(w.facts[op.A], w.facts[op.B], w.facts[op.C])
}

// noteCopyingCall is noteBlockCopy for a call of memcpy. It reports whether c is one.
func (w *sweeper) noteCopyingCall(c *call) bool {
	if c.imported == nil || c.imported.Name != "memcpy" {
		return false
	}
	w.noteCopy(w.wordArgument(0), w.wordArgument(1), w.wordArgument(2))
	return true
}

// wordArgument returns what is known of an argument of the current call, if those before it are words too.
func (w *sweeper) wordArgument(index int) fact {
	conv := w.s.conv
	switch {
	case index < len(conv.IntArgs):
		return w.state[conv.IntArgs[index]]
	case w.survey == nil:
		return fact{}
	}
	offset := conv.StackArgs + (index-len(conv.IntArgs))*conv.Word()
	return w.survey.filled[int64(w.state[w.spec.SP].n)+int64(offset)].value
}

func (w *sweeper) noteCopy(to, from, size fact) {
	w.surveyRead(from)
	if size.kind != constant || size.n > largestRecord {
		w.survey.noteWrite(to, 1, filledWord{copied: true, goesOn: true})
		return
	}
	w.noteFarRead(from, int(size.n))
	w.survey.noteWrite(to, int64(size.n), filledWord{copied: true})
}

// noteFarAddress sees a pointer into the caller's frame that only a large record can explain.
// It may be a loop's bound past the end, and the record must reach it to keep their distance.
func (w *sweeper) noteFarAddress(address fact) {
	at, _ := w.inCallerFrame(address)
	if address.kind == inFrame && at >= maxStackArgs && at < largestRecord {
		w.frame.farEnd = max(w.frame.farEnd, at)
	}
}

// isBiasedArgument recognises t.v[i - 8] for a parameter t. With the constant folded in, the address that
// is indexed lies below the stack pointer, in a function whose frame holds only saved registers.
func (w *sweeper) isBiasedArgument(base fact) bool {
	sp := w.state[w.spec.SP]
	isBelowStack := base.kind == inFrame && sp.kind == inFrame && int64(base.n) < int64(sp.n)
	if !isBelowStack || !w.s.conv.StackOnly() || w.s.fn.Go() {
		return false
	}
	return -int64(sp.n) <= int64(len(w.frame.saves)*w.spec.PointerSize) && w.accessesMemory()
}

// startOfLargeRecord makes one record of the stack parameters, since nothing says which are its members.
// Where all arguments are on the stack, those before the first whose address is taken stay apart.
func (w *sweeper) startOfLargeRecord() int {
	w.frame.openEnded = true
	w.s.takesStack = true
	if !w.s.conv.StackOnly() || len(w.frame.addressed) == 0 {
		return w.s.conv.StackArgs + w.s.pops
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

// sizeOpenRecords lets the callers say where the stack parameters end, of each function that points to them.
func (t *solver) sizeOpenRecords(order []*summary) {
	w := &sweeper{solver: t}
	for _, s := range order {
		n := len(s.stack)
		switch {
		case n == 0 || len(s.callers) == 0 || s.fn.Go():
		case s.stack[n-1].record:
			w.sizeOpenRecord(s)
		case !s.mayTakeRecord():
		case s.variadic && s.conv.StackOnly():
			w.replaceUnnamed(s)
		case s.takesStack && !s.variadic:
			w.addTail(s, w.leastAtCalls(s, s.stackEnd(), (*frameSurvey).passedAt))
		}
	}
}

// mayTakeRecord reports whether a record of any size may be among the stack parameters.
// A function that removes its own arguments shows where they end.
func (s *summary) mayTakeRecord() bool {
	popsOnlyResult := s.conv.PopsResultPointer && s.pops == s.conv.Word()
	return (s.pops == 0 || popsOnlyResult) && s.conv.passesRecordsInPlace()
}

// sizeOpenRecord makes the last parameter as large as the least room that any caller has for it.
func (w *sweeper) sizeOpenRecord(s *summary) {
	record := &s.stack[len(s.stack)-1]
	room := max(w.leastAtCalls(s, int64(record.offset), (*frameSurvey).roomAt), s.recordRead)
	if room > 0 && room < largestRecord && s.conv.Placer().PutsOnStack(Bytes(int(room))) {
		record.size = int32(room)
		record.record = room > int64(s.conv.Word())
	}
}

// replaceUnnamed is for f(int n, struct text t), whose pointer to t looks like a va_list where all arguments
// are on the stack. It is a record if every caller copies a block of the same size there.
func (w *sweeper) replaceUnnamed(s *summary) {
	size := w.leastAtCalls(s, s.stackEnd(), (*frameSurvey).copiedAt)
	ifSame := func(f *frameSurvey, c surveyedCall, start int64) int64 {
		if f.copiedAt(c, start) != size {
			return 0
		}
		return size
	}
	if size > 0 && size < largestRecord && w.leastAtCalls(s, s.stackEnd(), ifSame) == size {
		s.variadic, s.takesStack = false, true
		w.addTail(s, size)
	}
}

// addTail adds the bytes that every caller passes after the last parameter that the code shows.
// A function may read one member of a record, and reach later ones through a pointer.
func (w *sweeper) addTail(s *summary, size int64) {
	end := int(s.stackEnd())
	switch {
	case size >= largestRecord:
	case size < smallestOpenRecord:
		s.padStack(end, end+int(size), s.conv.Word())
	default:
		tail := onStack(end, int(size))
		tail.record = true
		s.stack = append(s.stack, tail)
	}
}

func (s *summary) stackEnd() int64 {
	return int64(roundUp(int(s.stack[len(s.stack)-1].end()), s.conv.Word()))
}
