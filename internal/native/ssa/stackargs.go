package ssa

import (
	"slices"
	"strings"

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
			if v.Op == ir.Call && (f.word == 8 || len(v.Call.Params) > 0 && len(stored) == 0 || v.Call.Prototype.Unknown || joined) {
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
	if p := call.Call.Params[index]; p.Reg == ir.NoReg && stored[p.Offset] != nil {
		v = stored[p.Offset]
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
	if p.Format < 0 {
		return false
	}
	format, ok := f.formatOf(call, p.Format, stored)
	if !ok {
		return false
	}
	types, ok := proto.FormatArguments(format, p.Scanf, f.Program.DataModel())
	if !ok {
		return false
	}
	named := len(p.Params)
	guessed, values := slices.Clone(c.Params[named:]), slices.Clone(call.Args[1+named:])
	c.Params, call.Args = c.Params[:named], call.Args[:1+named]
	placer := proto.NewPlacer(p.Convention, f.word, c.Params)
	for _, t := range types {
		slot := placer.Next(t.Size, t.Kind == ctype.Float, true)
		slot.Type = t
		value := f.undef(slot.Size)
		if slot.Reg == ir.NoReg {
			value = f.emit(ir.Load, slot.Size, 0, f.offset(sp, int64(slot.Offset)))
		} else if i := slices.IndexFunc(guessed, func(g proto.Slot) bool { return g.Reg == slot.Reg }); i >= 0 {
			value = f.resize(values[i], slot.Size)
		}
		c.Params, call.Args = append(c.Params, slot), append(call.Args, value)
	}
	return true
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

func (f *Func) addStackArguments(call, sp *Value, stored map[int]*Value, own map[int64]bool) {
	c := call.Call
	conv := c.Prototype.Convention
	placer := proto.NewPlacer(conv, f.word, c.Params)
	if tail := sp.Op == Local && sp.Int() >= 0; tail && len(placer.IntsLeft()) == 0 {
		// A jump can only hand on the stack arguments that this function was given.
		for _, p := range f.Params {
			if p.Reg == ir.NoReg && p.Offset >= placer.StackUsed() {
				slot := proto.OnStack(p.Offset, max(p.Size, f.word))
				c.Params = append(c.Params, slot)
				call.Args = append(call.Args, f.emit(ir.Load, slot.Size, 0, f.offset(sp, int64(p.Offset))))
			}
		}
	} else if len(placer.IntsLeft()) == 0 || conv.VariadicOnStack && c.Prototype.Variadic {
		for at := placer.StackUsed(); stored[at] != nil && (sp.Op != Local || !own[sp.Int()+int64(at)]); {
			slot := proto.OnStack(at, max(stored[at].size(), 4))
			slot.Float = stored[at].IsFloat() && slot.Size > f.word
			c.Params = append(c.Params, slot)
			call.Args = append(call.Args, f.emit(ir.Load, slot.Size, 0, f.offset(sp, int64(at))))
			at += (slot.Size + f.word - 1) / f.word * f.word
		}
	}
	f.dropDoubtful(call, stored)
}

// dropDoubtful removes trailing register arguments that are evidently leftovers.
func (f *Func) dropDoubtful(call *Value, stored map[int]*Value) {
	c := call.Call
	named := len(c.Prototype.Params)
	// A variadic function's last named argument is usually a format in the style of printf's.
	keep := len(c.Params)
	if c.Prototype.Variadic && named > 0 {
		if format, ok := f.formatOf(call, named-1, stored); ok && (strings.Contains(format, "%") || strings.Contains(format, " ")) {
			keep = named + strings.Count(format, "%") + strings.Count(format, "*")
		}
	}
	for _, float := range [2]bool{true, false} {
		for i := len(c.Params) - 1; i >= named && c.Params[len(c.Params)-1].Reg != ir.NoReg; i-- {
			p, v := c.Params[i], call.Args[1+i]
			if p.Float != float {
				continue
			}
			doubtful := c.Doubtful.Has(p.Reg)
			untouched := !c.Prepared.Has(p.Reg)
			copied := float && doubtful && !c.Prototype.Variadic && !lowestPart(v).IsFloat() && v.Op != Phi && !subjectOfParam(v)
			// What was moved to another argument register is not also passed where it was.
			moved := untouched && slices.ContainsFunc(call.Args[:1+i], func(a *Value) bool { return paramOf(a) == paramOf(v) }) ||
				doubtful && !float && c.Prototype.Unknown && i > 0 && call.Args[i] == v
			if v.Op != ir.Undef && !copied && !moved && (!untouched || subjectOfParam(v) || v.Op == Phi && !float && slices.ContainsFunc(v.Args, subjectOfParam)) && (i < keep || float) {
				break
			}
			c.Params, call.Args = slices.Delete(c.Params, i, i+1), slices.Delete(call.Args, 1+i, 2+i)
		}
	}
}

// resolveVariadic points the addresses of unnamed arguments at the areas of a real va_list.
func (f *Func) resolveVariadic() {
	if !f.Prototype.Variadic {
		return
	}
	moved := map[*Value]*Value{}
	f.current = f.Blocks[0]
	count := len(f.current.Values)
	f.Each(func(v *Value) {
		for i, a := range v.Args {
			if a.Op != Local || v.Op == SetSP {
				continue
			}
			if _, done := moved[a]; !done {
				moved[a] = nil
				if area, delta, ok := f.vaArea(a.Int()); ok {
					moved[a] = f.offset(f.leaf(VaArea, f.word, uint64(area)), delta)
				}
			}
			if moved[a] != nil {
				v.Args[i] = moved[a]
			}
		}
	})
	moveLastToFront(f.current, len(f.current.Values)-count)
}

func (f *Func) vaArea(offset int64) (Area, int64, bool) {
	p := f.Prototype
	placer := proto.NewPlacer(p.Convention, f.word, p.Params)
	stack := int64(proto.ReturnAddressSize(f.Spec) + placer.StackUsed())
	ints, floats := p.IntSaves, p.FloatSaves
	if p.Convention.Positional && ints.Count > 0 {
		stack = ints.Offset
	}
	switch {
	case offset >= stack:
		return VaStack, offset - stack, true
	case p.Convention.Positional:
	case f.Spec.Link != ir.NoReg:
		if top := floats.Offset + 16*int64(floats.Count); floats.Count > 0 && floats.Offset <= offset && offset <= top {
			return VaFloatRegs, offset - top, true
		}
		if top := ints.Offset + 8*int64(ints.Count); ints.Count > 0 && ints.Offset <= offset && offset <= top {
			return VaIntRegs, offset - top, true
		}
	case ints.Count > 0 || floats.Count > 0:
		start, size := ints.Offset-8*int64(ints.First), 8*int64(ints.First+ints.Count)
		if floats.Count > 0 {
			start, size = floats.Offset-16*int64(floats.First)-48, 48+16*8
		}
		return VaIntRegs, offset - start, start <= offset && offset < start+size
	}
	return 0, 0, false
}
