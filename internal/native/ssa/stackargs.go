package ssa

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
)

// settleArguments completes each call whose callee does not say what it takes,
// from its format string or from what the caller stores below its own data.
func (f *Func) settleArguments() {
	// A slot that the function reads back or points to is its own data.
	own := map[int64]bool{}
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			switch {
			case v.Op == ir.Call:
				if a.Op == Local && (!v.Call.counting || i < len(v.Args)-1) {
					own[a.Int()] = true
				}
			case a.Op == Local && v.Op != ir.Load && v.Op != SetSP && (i > 0 || v.Op != ir.Store):
				own[a.Int()] = true
			case a.Op == ir.Load && a.Args[0].Op == Local:
				own[a.Args[0].Int()] = true
			}
		}
		if v.Op == ir.Call {
			for _, a := range v.Args {
				if a.Op == ir.Load && a.Args[0].Op == Local && a.PC != v.PC {
					own[a.Args[0].Int()] = true
				}
			}
		}
	})
	f.walk(func(v *Value) *Value {
		if v.Op == ir.Call && v.Call.counting {
			sp := v.Args[len(v.Args)-1]
			v.Args, v.Call.counting = v.Args[:len(v.Args)-1], false
			stored := f.storesBefore(sp)
			if f.applyFormat(v, sp, stored) {
				v.Call.MatchesFormat = true
			} else {
				f.addStackArguments(v, sp, stored, own)
				v.Call.MatchesFormat = f.seemsToMatchFormat(v, stored)
			}
			f.changed = true
		}
		return v
	}, nil)
}

// storesBefore returns what was stored near sp since the previous call, by offset
// from sp. Where paths that join store there, it gives an Undef of that size.
func (f *Func) storesBefore(sp *Value) map[int]*Value {
	stored := map[int]*Value{}
	spBase, spOffset := frameAddress(sp)
	budget := 24
	var scan func(b *Block, joined bool)
	scan = func(b *Block, joined bool) {
		for _, v := range slices.Backward(b.Values) {
			if v.Op == ir.Call && (joined || !f.pushesAcross(v.Call, len(stored) > 0)) {
				return
			}
			if v.Op != ir.Store {
				continue
			}
			base, offset := frameAddress(v.Args[0].resolved())
			if at := int(offset - spOffset); base == spBase && at >= 0 && at < 512 && stored[at] == nil && !f.consumed(v, at, sp) {
				if stored[at] = v.Args[1].resolved(); joined {
					stored[at] = f.undef(v.size())
				}
			}
		}
		for _, p := range b.Preds {
			if budget--; budget > 0 && p.ID < b.ID {
				scan(p, joined || len(b.Preds) > 1)
			}
		}
	}
	scan(f.current, false)
	return stored
}

// pushesAcross reports whether a later call's arguments may have been pushed before an earlier call, as in f(g(), 1).
// begun says that some of them have been found after it.
func (f *Func) pushesAcross(earlier *Call, begun bool) bool {
	return f.Prototype.Convention.StackOnly() && !earlier.Prototype.Unknown && (begun || len(earlier.Params) == 0)
}

// consumed reports whether a store was the argument of an earlier call in the
// current block. Arguments may be pushed before a nested call and outlive it.
func (f *Func) consumed(store *Value, at int, sp *Value) bool {
	values := f.current.Values
	for i := len(values) - 1; i >= 0 && values[i] != store; i-- {
		if v := values[i]; v.Op == ir.Call && slices.ContainsFunc(v.Args, func(a *Value) bool {
			return a.Op == ir.Load && a.PC == v.PC && a.Args[0].Op == Local && sp.Op == Local && a.Args[0].Int() >= sp.Int()+int64(at)
		}) {
			return true
		}
	}
	return false
}

// frameAddress splits an address into a base, which is nil for the fixed frame, and an offset.
func frameAddress(v *Value) (*Value, int64) {
	if v.Op == Local {
		return nil, v.Int()
	}
	return v.SplitOffset()
}

func (v *Value) addArgument(s proto.Scalar, argument *Value) {
	v.Call.Params = append(v.Call.Params, s)
	v.Args = append(v.Args, argument)
}

func (f *Func) addStackArgument(call *Value, s proto.Scalar, sp *Value) {
	address := f.offset(sp, int64(s.Offset()))
	if s.InPlace() {
		call.addArgument(s, address)
	} else {
		call.addArgument(s, f.emit(ir.Load, s.Size, 0, address))
	}
}

// addStackArguments guesses the stack arguments of a call from what is stored at the stack pointer.
func (f *Func) addStackArguments(call, sp *Value, stored map[int]*Value, own map[int64]bool) {
	c := call.Call
	conv := c.Prototype.Convention
	placer := proto.After(conv, c.Params)
	registersFull := len(placer.IntsLeft()) == 0
	isTail := sp.Op == Local && sp.Int() >= 0
	var found []proto.Scalar
	next := placer.StackUsed()
	if isTail && registersFull {
		found = f.stackParamsFrom(next)
	} else {
		found = f.storedArguments(next, sp, stored, own)
	}
	if n := len(found); n > 0 {
		next = found[n-1].StackEnd()
	}
	// A large struct is copied into place in one instruction, and more arguments may follow it.
	if size := f.bytesCopiedTo(sp, next); size > 0 && placer.PutsOnStack(proto.Bytes(size)) {
		found = slices.Concat(found, proto.RecordAt(next, size, f.word), f.storedArguments(next+size, sp, stored, own))
	}
	if !registersFull && !(conv.VariadicOnStack && c.Prototype.Variadic) {
		// What is left in registers must be settled first, since nothing is dropped from before a stack argument.
		f.dropDoubtful(call, stored)
		found = f.besideFreeRegisters(found, placer)
	}
	for _, s := range found {
		f.addStackArgument(call, s, sp)
	}
	f.dropDoubtful(call, stored)
}

// bytesCopiedTo returns the size of a block that is copied to an offset from sp since the last call, or 0.
func (f *Func) bytesCopiedTo(sp *Value, offset int) int {
	for _, v := range slices.Backward(f.current.Values) {
		if v.Op == ir.Call || sp.Op != Local {
			break
		}
		if size := v.copiedBytes(); size > 0 && v.Args[0].resolved() == f.local(sp.Int()+int64(offset)) {
			return int(size)
		}
	}
	return 0
}

// stackParamsFrom returns what a jump can hand on: the stack arguments that this function was given.
func (f *Func) stackParamsFrom(offset int) (found []proto.Scalar) {
	for _, p := range f.Params {
		if !p.IsStack() || p.Offset() < offset {
			continue
		}
		if p.Whole == nil {
			found = append(found, proto.Scalar{Slot: abi.OnStack(p.Offset(), max(p.Size, f.word))})
			offset = p.StackEnd()
			continue
		}
		for offset = p.Offset(); offset < p.StackEnd(); offset += f.word {
			found = append(found, proto.Scalar{Slot: abi.OnStack(offset, f.word)})
		}
	}
	return found
}

// storedArguments returns the run of stack slots from an offset on that are stored, and are not the function's own data.
func (f *Func) storedArguments(at int, sp *Value, stored map[int]*Value, own map[int64]bool) (found []proto.Scalar) {
	const intSize = 4
	for stored[at] != nil && (sp.Op != Local || !own[sp.Int()+int64(at)]) {
		slot := abi.OnStack(at, max(stored[at].size(), intSize))
		slot.Float = stored[at].IsFloat() && slot.Size > f.word
		found = append(found, proto.Scalar{Slot: slot})
		at += (slot.Size + f.word - 1) / f.word * f.word
	}
	return found
}

// besideFreeRegisters keeps those of the stored slots that C would put on the stack although integer
// registers are free: x87 numbers, and a struct too large for registers. Anything else there is no argument.
func (f *Func) besideFreeRegisters(found []proto.Scalar, placer abi.Placer) []proto.Scalar {
	isOther := func(s proto.Scalar) bool { return s.Size != ctype.Extended.Size }
	if !slices.ContainsFunc(found, isOther) {
		return found
	}
	start := found[0].Offset()
	size := (found[len(found)-1].StackEnd() - start + f.word - 1) / f.word * f.word
	// Two words are a long double, or a struct that found too few registers. One word more puts either on the stack, and is never read.
	if size == 2*f.word {
		size += f.word
	}
	if !placer.PutsOnStack(proto.Bytes(size)) {
		return nil
	}
	return proto.RecordAt(start, size, f.word)
}
