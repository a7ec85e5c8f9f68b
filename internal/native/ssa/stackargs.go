package ssa

import (
	"slices"
	"strings"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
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

// formatOf returns the constant text behind a call's argument, looking through gettext.
func (f *Func) formatOf(call *Value, index int, stored map[int]*Value) (string, bool) {
	v := call.Args[1+index]
	if p := call.Call.Params[index]; p.IsStack() && stored[p.Offset()] != nil {
		v = stored[p.Offset()]
	}
	if v.Op == Result {
		inner := v.Args[0]
		if c := inner.Call; c.Import != nil && strings.HasSuffix(c.Import.Name, "gettext") && len(c.Params) > 0 {
			v = inner.Args[min(2, len(c.Params))].resolved()
		}
	}
	if v.Op != ir.Addr {
		return "", false
	}
	return proto.FormatAt(f.Program.Image, v.Imm)
}

func (f *Func) applyFormat(call, sp *Value, stored map[int]*Value) bool {
	c := call.Call
	p := c.Prototype
	named := len(p.Params)
	if p.Format() == decl.NoFormat {
		return false
	}
	format, ok := f.formatOf(call, named-1, stored)
	if !ok {
		return false
	}
	arguments, ok := p.FormatArguments(format)
	if !ok {
		return false
	}
	guessed, values := slices.Clone(c.Params[named:]), slices.Clone(call.Args[1+named:])
	c.Params, call.Args = c.Params[:named], call.Args[:1+named]
	for _, s := range arguments {
		i := slices.IndexFunc(guessed, func(g proto.Scalar) bool { return g.Reg() == s.Reg() })
		switch {
		case s.IsStack():
			f.addStackArgument(call, s, sp)
		case i >= 0:
			call.addArgument(s, f.resize(values[i], s.Size))
		default:
			call.addArgument(s, f.undef(s.Size))
		}
	}
	return true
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

// seemsToMatchFormat reports whether a variadic function that is not known to take a format is given
// one, with as many conversions as there are arguments after it.
func (f *Func) seemsToMatchFormat(call *Value, stored map[int]*Value) bool {
	c := call.Call
	named := len(c.Prototype.Params)
	if !c.Prototype.Variadic || named == 0 {
		return false
	}
	format, ok := f.formatOf(call, named-1, stored)
	conversions := strings.Count(strings.ReplaceAll(format, "%%", ""), "%") + strings.Count(format, "%*") + strings.Count(format, ".*")
	return ok && conversions == len(c.Params)-named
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

// dropDoubtful removes trailing register arguments that are evidently leftovers.
func (f *Func) dropDoubtful(call *Value, stored map[int]*Value) {
	c := call.Call
	named := len(c.Prototype.Params)
	if c.ReturnsInMemory {
		named++
	}
	keep := f.countByFormat(call, stored)
	for _, float := range [2]bool{true, false} {
		for i := len(c.Params) - 1; i >= named && !c.Params[len(c.Params)-1].IsStack(); i-- {
			p := c.Params[i]
			if p.Place().Float != float {
				continue
			}
			beyondFormat := i >= keep && !float
			if !beyondFormat && !call.isLeftover(i) {
				break
			}
			last := i
			if p.Whole != nil {
				i-- // the lower half goes with the upper
			}
			c.Params = slices.Delete(c.Params, i, last+1)
			call.Args = slices.Delete(call.Args, 1+i, 2+last)
		}
	}
}

// countByFormat returns how many arguments a call has at most. A variadic function's last named argument
// is usually a format in the style of printf's.
func (f *Func) countByFormat(call *Value, stored map[int]*Value) int {
	c := call.Call
	named := len(c.Prototype.Params)
	if !c.Prototype.Variadic || named == 0 {
		return len(c.Params)
	}
	format, ok := f.formatOf(call, named-1, stored)
	if !ok || !strings.ContainsAny(format, "% ") {
		return len(c.Params)
	}
	return named + strings.Count(format, "%") + strings.Count(format, "*")
}

// isLeftover reports whether what a call's ith argument register holds was not put there for the call.
func (v *Value) isLeftover(i int) bool {
	c := v.Call
	p, a := c.Params[i], v.Args[1+i]
	alsoRead, untouched := c.Doubtful.Has(p.Reg()), !c.Prepared.Has(p.Reg())
	switch {
	case a.Op == ir.Undef:
		return true
	case p.Float && alsoRead && !c.Prototype.Variadic && !mayBeFloat(a):
		return true // movups xmm0, [rsi]; movups [rdi], xmm0 only copies memory
	case !p.Place().Float && alsoRead && c.Prototype.Unknown && i > 0 && v.Args[i] == a:
		return true // mov rdi, rsi passes the value once
	case !untouched:
		return false
	}
	// The register is as it was on entry. A parameter that was moved to another argument register is not also passed where it was.
	moved := slices.ContainsFunc(v.Args[:1+i], func(other *Value) bool { return paramOf(other) == paramOf(a) })
	holdsParam := subjectOfParam(a) || a.Op == Phi && !p.Float && slices.ContainsFunc(a.Args, subjectOfParam)
	return moved || !holdsParam
}

func mayBeFloat(v *Value) bool {
	// Nothing but a struct comes back in a second float register, so it is on its way from one call to the next.
	isLaterResult := v.Op == Result && v.Reg != v.Args[0].Call.Prototype.Convention.FloatResults[0] && v.Args[0].Call.Results[v.Imm].Float
	return lowestPart(v).IsFloat() || v.Op == Phi || subjectOfParam(v) || isLaterResult
}
