package ssa

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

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
		arguments = b.offset(sp, int64(b.Spec.ReturnAddressSize()))
	}
	args := []*Value{target}
	for _, slot := range c.Params {
		if slot.Unused {
			args = append(args, b.undef(slot.Size))
		} else {
			args = append(args, b.slotValue(slot, arguments))
		}
	}
	c.counting = p.Unknown || p.Variadic
	if c.counting {
		args = append(args, arguments)
	}
	v := b.emit(ir.Call, 0, 0, args...)
	v.Call = c
	b.calls = append(b.calls, v)
	for r := range p.Clobbers.All() {
		b.regs.write(b.current, int(r), b.undef(b.Spec.Registers[r].Size))
	}
	b.receiveResults(v)
	if site.Pops != 0 {
		b.put(b.Spec.SP, 0, b.offset(sp, int64(site.Pops)))
	}
	return c
}

// addPrepared adds the register arguments that the callee does not name.
func (b *builder) addPrepared(c *Call) {
	conv := c.Prototype.Convention
	placer := proto.After(conv, c.Params)
	passed := c.Prepared
	if c.Prototype.Unknown {
		// A parameter that is still in its register may be on its way to the callee.
		handedOn := b.paramRegisters().Intersect(c.Valid).Minus(passed)
		passed = passed.Union(handedOn)
		c.Doubtful = c.Doubtful.Union(handedOn)
	}
	add := func(r ir.Reg, float bool) {
		slot := abi.InRegister(r, b.word, float)
		if float && conv.HasQuads() && passed.Has(abi.Upper(r)) {
			c.Params = append(c.Params, proto.QuadIn(slot)...)
		} else {
			c.Params = append(c.Params, proto.Scalar{Slot: slot})
		}
	}
	if c.ReturnsInMemory && conv.ResultPointer != ir.NoReg {
		add(conv.ResultPointer, false)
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
	ints, floats := placer.IntsLeft(), placer.FloatsLeft()
	if conv.Positional {
		surely := passed.Minus(c.Doubtful)
		for i := range max(count(ints), count(floats)) {
			if surely.Has(floats[i]) && !surely.Has(ints[i]) {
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

// paramRegisters returns those that hold a parameter which the function is known to have.
func (f *Func) paramRegisters() (set ir.RegSet) {
	for _, p := range f.Params {
		if !p.Unused {
			set = set.Union(p.Registers())
		}
	}
	return set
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
