package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// slotValue reads an argument or a result from its place.
func (b *builder) slotValue(s proto.Slot, sp *Value) *Value {
	switch {
	case s.Reg == ir.NoReg:
		return b.emit(ir.Load, s.Size, 0, b.offset(sp, int64(s.Offset)))
	case s.High != ir.NoReg:
		return b.concat(b.get(s.High, 0, b.word), b.get(s.Reg, 0, b.word))
	case b.Spec.Registers[s.Reg].Size == 10:
		return b.convert(ir.FConvert, s.Size, b.get(s.Reg, 0, 10))
	}
	return b.get(s.Reg, 0, s.Size)
}

func (b *builder) call(pc uint64, target *Value, tail bool) *Call {
	site := b.env.SiteAt(b.Source, pc, tail)
	if site.ProbesStack {
		return &Call{Site: site}
	}
	p := site.Prototype
	c := &Call{Site: site, Params: slices.Clone(p.Params), Results: slices.Clone(p.Results)}
	if p.Unknown || p.Variadic {
		b.addPrepared(c)
	}
	sp := b.get(b.Spec.SP, 0, b.word)
	arguments := sp
	if tail {
		arguments = b.offset(sp, int64(proto.ReturnAddressSize(b.Spec)))
	}
	args := []*Value{target}
	for _, slot := range c.Params {
		if slot.Unused {
			args = append(args, b.undef(slot.Size))
		} else {
			args = append(args, b.slotValue(slot, arguments))
		}
	}
	if c.counting = p.Unknown || p.Variadic; c.counting {
		args = append(args, arguments)
	}
	v := b.emit(ir.Call, 0, 0, args...)
	v.Call = c
	b.calls = append(b.calls, v)
	for r := range p.Clobbers.All() {
		b.regs.write(b.current, int(r), b.undef(b.Spec.Registers[r].Size))
	}
	for i, slot := range c.Results {
		// A slot that only keeps later results in their places still holds the caller's value.
		if len(c.Results) > 1 && !slot.Float && !p.Clobbers.Has(slot.Reg) {
			continue
		}
		result := b.emit(Result, slot.Size, uint64(i), v)
		switch size := b.Spec.Registers[slot.Reg].Size; {
		case slot.High != ir.NoReg:
			b.put(slot.Reg, 0, b.extract(result, 0, b.word))
			b.put(slot.High, 0, b.extract(result, b.word, b.word))
		case size == 10:
			b.put(slot.Reg, 0, b.convert(ir.FConvert, 10, result))
		default:
			result.Reg = slot.Reg
			b.put(slot.Reg, 0, b.resize(result, size))
		}
	}
	if site.Pops != 0 {
		b.put(b.Spec.SP, 0, b.offset(sp, int64(site.Pops)))
	}
	return c
}

// addPrepared adds the register arguments that the callee does not name.
func (b *builder) addPrepared(c *Call) {
	conv := c.Prototype.Convention
	placer := proto.NewPlacer(conv, b.word, c.Params)
	// A parameter that is still in its register may be on its way to the callee.
	passed := c.Prepared
	if c.Prototype.Unknown {
		for _, p := range b.Params {
			if p.Reg != ir.NoReg && !p.Unused && c.Valid.Has(p.Reg) && !passed.Has(p.Reg) {
				passed, c.Doubtful = passed.With(p.Reg), c.Doubtful.With(p.Reg)
			}
		}
	}
	ints, floats := placer.IntsLeft(), placer.FloatsLeft()
	add := func(r ir.Reg, float bool) {
		c.Params = append(c.Params, proto.Slot{Reg: r, High: ir.NoReg, Size: b.word, Float: float})
	}
	count := func(order []ir.Reg) int {
		n := 0
		for i, r := range order {
			if passed.Has(r) {
				n = i + 1
			} else if !c.Valid.Has(r) && !conv.Positional {
				break
			}
		}
		return n
	}
	if conv.Positional {
		for i := range max(count(ints), count(floats)) {
			if passed.Has(floats[i]) && !c.Doubtful.Has(floats[i]) && (!passed.Has(ints[i]) || c.Doubtful.Has(ints[i])) {
				add(floats[i], true)
			} else {
				add(ints[i], false)
			}
		}
		return
	}
	for _, r := range ints[:count(ints)] {
		add(r, false)
	}
	for _, r := range floats[:count(floats)] {
		add(r, true)
	}
}

func (b *builder) tailCall(pc uint64, target *Value) {
	c := b.call(pc, target, true)
	if fn := b.Program.FunctionAt(target.Imm); c.Callee.Exists() && c.Callee.NoReturn() || target.Op == ir.Addr && fn.Exists() && fn.NoReturn() {
		return
	}
	b.ret()
}

func (b *builder) ret() {
	b.current.Kind = Return
	for _, slot := range b.Results {
		b.current.Control = append(b.current.Control, b.slotValue(slot, nil))
	}
}

func (b *builder) syscall() {
	conv := b.Spec.Syscall
	args := []*Value{b.get(conv.Number, 0, b.word)}
	for _, r := range conv.Args {
		args = append(args, b.get(r, 0, b.word))
	}
	b.put(conv.Result, 0, b.emit(ir.Syscall, b.word, 0, args...))
}

// narrowPartialResult recognises a float or a boolean returned in the low part
// of a register whose other bytes mean nothing.
func (b *builder) narrowPartialResult() {
	if len(b.Results) != 1 || b.Results[0].Type != nil || b.Results[0].Size > 8 {
		return
	}
	result := &b.Results[0]
	size, packed, seen := result.Size, false, map[*Value]bool{}
	var visit func(v *Value, depth int)
	visit = func(v *Value, depth int) {
		if v = v.resolved(); seen[v] || depth > 64 {
			return
		}
		seen[v] = true
		switch part := b.partial[v]; {
		case result.Float && hasConstantUpperFloat(v):
			packed = true
		case result.Float && (part == 4 || v.Op == ir.ZeroExt && v.Args[0].Size == 4 && v.Args[0].Op != Param):
			size = 4
		case !result.Float && part == 1 && v.Op == ir.Concat && lowestPart(v).IsBool() && hasUndefinedPart(v, 0):
			size = 1
		case v.Op == ir.Or && (v.Args[0].Op == ir.Mul || v.Args[1].Op == ir.Mul):
			packed = true // two floats, joined in an integer register
		case v.Op == Phi, result.Float && (v.Op == ir.And || v.Op == ir.Or || v.Op == ir.Xor):
			for _, a := range v.Args {
				visit(a, depth+1)
			}
		}
	}
	for _, block := range b.Blocks {
		if block.Kind == Return {
			visit(block.Control[0], 0)
		}
	}
	if !packed {
		b.narrowResult(size)
	}
}

// hasConstantUpperFloat recognises the result of "return (struct point){x, 8}". gcc joins the two floats
// in an integer register, and clang puts x into a vector that it loads from constant data.
func hasConstantUpperFloat(v *Value) bool {
	if x, constant, ok := v.withConst(ir.Or); ok {
		return constant != 0 && uint32(constant) == 0 && x.Op == ir.ZeroExt
	}
	return v.Op == ir.Concat && v.Args[0].Size == 4 && v.Args[0].IsConst() && !v.Args[0].Is(0)
}

func lowestPart(v *Value) *Value {
	for v.Op == ir.Concat || v.Op == ir.ZeroExt {
		v = v.Args[len(v.Args)-1]
	}
	return v
}

// hasUndefinedPart reports whether some path leaves part of v without a value.
func hasUndefinedPart(v *Value, depth int) bool {
	v = v.resolved()
	if depth < 8 && (v.Op == ir.Concat || v.Op == ir.Extract || v.Op == Phi || v.Op == ir.ZeroExt) {
		return slices.ContainsFunc(v.Args, func(a *Value) bool { return hasUndefinedPart(a, depth+1) })
	}
	return v.Op == ir.Undef
}

// narrowResult makes the function return only the low bytes of its one result.
func (f *Func) narrowResult(size int) {
	if size == f.Results[0].Size {
		return
	}
	f.Results[0].Size, f.Results[0].High, f.changed = size, ir.NoReg, true
	for _, b := range f.Blocks {
		if b.Kind == Return {
			b.Control[0] = f.emitIn(b, ir.Extract, size, 0, b.Control[0])
		}
	}
}
