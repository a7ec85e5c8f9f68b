package ssa

import (
	"cmp"
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// A Go function keeps the bottom of its frame for calls: their stack arguments, and after those their stack results.
// For a call through a pointer, what is stored there just before is the first, and what is read just after the second.

// maxGoCallBytes bounds the search for either.
const maxGoCallBytes = 1 << 10

// A goCall is a call of an unknown Go function.
type goCall struct {
	*Value
	start  int64    // of its arguments in the frame
	stores []*Value // of them
	end    int64    // of them
	loads  []*Value // of the frame, until the next call
}

// settleGoCalls gives each call of an unknown Go function its arguments and results on the stack.
func (f *Func) settleGoCalls() {
	if !f.Source.Go() {
		return
	}
	f.dropPanicAdjustment()
	var calls []*goCall
	var largest int // of the areas of the known callees
	for _, v := range f.valuesOf(ir.Call) {
		switch c := v.Call; {
		case c.counting && v.Args[len(v.Args)-1].Op == Local:
			calls = append(calls, f.surveyGoCall(v))
		case c.Callee.Exists():
			largest = max(largest, c.Callee.GoArguments())
		}
	}
	if len(calls) == 0 {
		return
	}
	lowest := slices.MinFunc(calls, func(a, b *goCall) int { return cmp.Compare(a.start, b.start) })
	locals := f.startOfGoLocals(calls, lowest.start+int64(largest))
	for _, c := range calls {
		if c.start >= 0 {
			f.settleGoJump(c)
		} else {
			f.settleGoCall(c, locals)
		}
	}
}

// dropPanicAdjustment removes what a generated wrapper does so that recover works in the method that it calls:
//
//	if (g->panic && g->panic->argp == callers_arguments) g->panic->argp = own_arguments;
//
// That address is no variable's, and would keep the arguments of every call in memory.
func (f *Func) dropPanicAdjustment() {
	for _, b := range f.Blocks {
		if len(b.Preds) != 1 || b.Preds[0].Kind != If || !b.Preds[0].Control[0].Op.IsCompare() {
			continue
		}
		compared := b.Preds[0].Control[0].Args
		isCallersArea := func(v *Value) bool { return v.Op == Local && v.Int() == f.inFrame(f.Prototype.Convention.StackArgs) }
		adjusts := func(v *Value) bool {
			loadsSame := func(a *Value) bool { return a.Op == ir.Load && a.Args[0] == v.Args[0] }
			return v.Op == ir.Store && v.Args[1].Op == Local && slices.ContainsFunc(compared, loadsSame)
		}
		if at := slices.IndexFunc(b.Values, adjusts); at >= 0 && slices.ContainsFunc(compared, isCallersArea) {
			f.account(b.Values[at], Housekeeping)
			b.Values = slices.Delete(b.Values, at, at+1)
			f.changed = true
			f.fold()
			return
		}
	}
}

// frameWritten returns the part of the frame that v writes directly, which is empty if there is none.
func frameWritten(v *Value) Span {
	switch {
	case v.Op == ir.Store && v.Args[0].Op == Local:
		return bytesOf(v)
	case v.copiedBytes() > 0 && v.Args[0].Op == Local:
		return Span{v.Args[0].Int(), v.Args[0].Int() + v.copiedBytes()}
	}
	return Span{}
}

// frameRead is frameWritten for what v reads.
func frameRead(v *Value) Span {
	switch {
	case v.loadsFrame():
		return bytesOf(v)
	case v.copiedBytes() > 0 && v.Args[1].Op == Local:
		return Span{v.Args[1].Int(), v.Args[1].Int() + v.copiedBytes()}
	}
	return Span{}
}

func (f *Func) surveyGoCall(call *Value) *goCall {
	c := &goCall{Value: call, start: call.Args[len(call.Args)-1].Int() + int64(f.Prototype.Convention.StackArgs)}
	at := slices.Index(call.Block.Values, call)
	c.findLoads(call.Block.Values[at+1:], call.Block, nil, map[*Block]bool{call.Block: true})
	c.findStores(call.Block.Values[:at])
	c.end = c.start
	for i, v := range c.stores {
		written := frameWritten(v)
		if written.Start > c.end || written.End > c.start+maxGoCallBytes {
			c.stores = c.stores[:i]
			break
		}
		c.end = max(c.end, c.start+int64(f.inWholeWords(int(written.End-c.start))))
	}
	return c
}

// findStores collects, by address, the writes to the frame since the previous call that may be of arguments.
func (c *goCall) findStores(before []*Value) {
	var since, inPlace []*Value
	reads := slices.Clone(c.loads)
	for _, v := range slices.Backward(before) {
		if v.Op == ir.Call {
			break
		}
		written := frameWritten(v)
		readsIt := func(load *Value) bool { return frameRead(load).overlaps(written) }
		switch {
		case frameRead(v).size() > 0 && written.size() == 0:
			reads = append(reads, v)
		case written.size() == 0 || written.Start < c.start:
		case v.Op == ir.Store && v.Args[1].Op == Result && v.PC == v.Args[1].Args[0].PC:
			// In w.Write(b.Bytes()), the results of one call are already where the next takes its arguments.
			if !slices.ContainsFunc(reads, readsIt) {
				inPlace = append(inPlace, v)
			}
		default:
			since = append(since, v)
			// The compiler stores the first argument first. What it stores before that is a spill.
			if written.Start == c.start {
				c.stores = since
			}
		}
	}
	if c.stores == nil && slices.ContainsFunc(inPlace, func(v *Value) bool { return frameWritten(v).Start == c.start }) {
		c.stores = since
	}
	c.stores = slices.SortedStableFunc(slices.Values(slices.Concat(c.stores, inPlace)), byAddress)
}

// findLoads collects the reads of the frame among some values of a block, and goes on until the next call.
// It leaves out what has been written since.
func (c *goCall) findLoads(values []*Value, b *Block, written []Span, seen map[*Block]bool) {
	for _, v := range values {
		if v.Op == ir.Call {
			return
		}
		read := frameRead(v)
		isNear := read.size() > 0 && read.Start >= c.start && read.End <= c.start+maxGoCallBytes
		if isNear && !slices.ContainsFunc(written, read.overlaps) {
			c.loads = append(c.loads, v)
		}
		if s := frameWritten(v); s.size() > 0 && s.Start < c.start+maxGoCallBytes {
			written = append(written, s)
		}
	}
	for _, next := range b.Succs {
		if !seen[next] && len(seen) < maxArgumentEdges && c.Block.Dominates(next) {
			seen[next] = true
			c.findLoads(next.Values, next, slices.Clip(written), seen)
		}
	}
}

// startOfGoLocals returns the lowest offset, from shared on, that holds something of the function's own.
// That is the lowest which is written other than for a call, or pointed to.
func (f *Func) startOfGoLocals(calls []*goCall, shared int64) int64 {
	start := int64(0)
	note := func(offset int64) {
		if offset >= shared {
			start = min(start, offset)
		}
	}
	isArgument := map[*Value]bool{}
	for _, c := range calls {
		for _, store := range c.stores {
			isArgument[store] = true
		}
		for _, load := range c.loads {
			if read := frameRead(load); read.Start < c.end {
				note(read.Start) // a spill that lies just above the arguments
			}
		}
	}
	f.Each(func(v *Value) {
		fills := v.Op == ir.CallIntrinsic && ir.Intrinsic(v.Imm) == ir.Fill
		if written := frameWritten(v); written.size() > 0 && !isArgument[v] {
			note(written.Start)
		}
		if (fills || v.Op == Phi) && v.Args[0].Op == Local {
			note(v.Args[0].Int())
		}
		if v.Op == ir.Store && v.Args[1].Op == Local {
			note(v.Args[1].Int())
		}
		for i := 0; v.Op == ir.Call && !v.Call.counting && i < len(v.Call.Params); i++ {
			if a := v.Args[1+i]; a.Op == Local {
				note(a.Int())
			}
		}
	})
	return start
}

// takeStackPointer ends the guessing of a call's register arguments, and returns the stack pointer at the call.
// The caller adds the stack arguments, and then finishes.
func (f *Func) takeStackPointer(call *Value) (sp *Value, finish func()) {
	sp = call.Args[len(call.Args)-1]
	call.Args = call.Args[:len(call.Args)-1]
	call.Call.counting = false
	finish = call.takeRoles()
	f.dropDoubtful(call, nil)
	f.changed = true
	return sp, finish
}

// settleGoJump is for a wrapper that jumps through a pointer, and so hands on what it was given.
func (f *Func) settleGoJump(c *goCall) {
	sp, finish := f.takeStackPointer(c.Value)
	defer finish()
	f.before(c.Value, func() {
		for _, s := range f.stackParamsFrom(f.Prototype.Convention.StackArgs) {
			f.addStackArgument(c.Value, s, sp)
		}
	})
}

func (f *Func) settleGoCall(c *goCall, locals int64) {
	sp, finish := f.takeStackPointer(c.Value)
	defer finish()
	word := int64(f.word)
	end := min(c.end, max(locals, c.start))
	f.before(c.Value, func() {
		for at := c.start; at < end; at += word {
			size := sizeTouched(c.stores, frameWritten, Span{at, at + word})
			f.addStackArgument(c.Value, proto.Scalar{Slot: abi.OnStack(int(at-sp.Int()), size)}, sp)
		}
	})
	resultsEnd := end
	for _, load := range c.loads {
		if read := frameRead(load); read.End <= locals {
			resultsEnd = max(resultsEnd, read.End)
		}
	}
	f.after(c.Value, func() {
		for at := end; at < resultsEnd; at += word {
			size := sizeTouched(c.loads, frameRead, Span{at, at + word})
			result := f.emit(Result, size, uint64(len(c.Call.Results)), c.Value)
			c.Call.Results = append(c.Call.Results, proto.Scalar{Slot: abi.OnStack(int(at-sp.Int()), size)})
			f.emit(ir.Store, size, 0, f.local(at), result)
		}
	})
}

// sizeTouched returns the size of a value that holds the bytes of a word which some accesses touch.
func sizeTouched(accesses []*Value, touched func(*Value) Span, word Span) int {
	reach := int64(0)
	for _, v := range accesses {
		if s := touched(v); s.overlaps(word) {
			reach = max(reach, min(s.End, word.End)-word.Start)
		}
	}
	size := word.size()
	for reach > 0 && size/2 >= reach {
		size /= 2
	}
	return int(size)
}
