package check

import (
	"fmt"
	"slices"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// makeCall records a call, and has the callee's own code or a stub answer it.
func (o *original) makeCall(t transfer) *emu.Stop {
	if len(o.events) >= maxEvents {
		return &emu.Stop{Reason: emu.Reason(fmt.Sprintf("more than %d calls", maxEvents))}
	}
	number, p := len(o.events), t.site.Prototype
	e := o.record(event{pc: t.pc, target: o.destination(t.Target)})
	e.isRunnable = t.call != nil && t.site.Callee.Exists() && t.site.Callee.Entry() == e.target
	for i, slot := range t.params() {
		v := o.read(slot, t.Stack)
		v.isUsed = !e.isRunnable && p.Declared != nil && i < len(p.Params)
		v.size = min(v.size, o.sizeStored(slot, t.Stack))
		if t.site.Callee == o.fn && i < len(o.graph.Params) && !slot.InPlace() {
			v.size = min(v.size, o.graph.Params[i].Size) // the definition may have found that it needs less
		}
		if o.meansNothing(t, i) {
			v = operand{}
		}
		e.values = append(e.values, v)
		if slot.Type != nil && slot.Type.Kind == ctype.Bool && v.Bits&0xff > 1 {
			e.doubt = improperBool
		}
	}
	o.consume(t.Stack, o.stackEnd(t))
	if !slices.ContainsFunc(t.params(), proto.Scalar.InPlace) {
		e.sp = t.Stack + uint64(o.stackEnd(t))
	}
	e.allocated = o.allocatedAndPassed(e.values)
	// A declared import may be given more than it takes, as free is in place of a sized operator delete.
	if t.call != nil && (p.Variadic || !e.isRunnable && p.Declared == nil) {
		e.flaw = o.preparedAndNotPassed(t)
		o.noteOutgoing(t)
	}
	if !e.isRunnable || !o.runCallee(t, e, number) {
		o.stub(t, e, number)
	}
	return nil
}

// meansNothing reports whether an argument of the C is only a guess, with nothing in the machine code to support it.
func (o *original) meansNothing(t transfer, i int) bool {
	slot, p := t.params()[i], t.site.Prototype
	switch r := slot.Reg(); {
	case i < len(p.Params):
		return slot.Unread && t.isBlank(i)
	case slot.IsStack():
		return t.isBlank(i)
	default:
		isResult := slices.Contains(p.Convention.IntResults, r) || slices.Contains(p.Convention.FloatResults, r)
		return p.Unknown && o.history.left.Has(r) && !isResult
	}
}

// stub stands in for a callee, as its prototype describes it.
func (o *original) stub(t transfer, e *event, number int) {
	params, p := t.params(), t.site.Prototype
	for i, slot := range params {
		// A guessed argument may be a leftover.
		v, isSure := e.values[i], i == 0 || i < len(p.Params) || slot.IsAddress()
		if !isSure || v.size != o.word || slot.Float {
			continue
		}
		if o.objectAt(v.Bits).End != 0 || o.isPointer(v.Bits) && mix(o.world.input.seed, uint64(number))%3 == 0 {
			e.disturbed = append(e.disturbed, o.reach(v.Bits))
		}
	}
	o.disturb(number, e.disturbed)
	for r := range p.Clobbers.All() {
		o.spoil(r, number+1)
	}
	o.giveResults(e, number, t)
	if at := slices.IndexFunc(params, proto.Scalar.IsResultAddress); at >= 0 && o.convention.ResultPointer == ir.NoReg {
		o.m.Set(o.convention.IntResults[0], e.values[at].Bits)
	}
	o.m.Set(o.spec.SP, o.m.Get(o.spec.SP)+uint64(t.site.Pops))
	o.stubbed = true
	o.history.afterCall(p.Clobbers, p.Clobbers.Minus(registersOf(p.Results)))
}

func registersOf(slots []proto.Scalar) (set ir.RegSet) {
	for _, s := range slots {
		set = set.Union(s.Registers())
	}
	return set
}

func (o *original) integerResult(number, index int) uint64 {
	in := o.world.input
	if v, ok := in.results[number]; ok && index == 0 {
		return v
	}
	h := mix(in.seed+1, uint64(number<<8|index))
	if h>>60 < 3 {
		return 0
	}
	return o.datum(in, h)
}

func (o *original) isExtended(slot proto.Scalar) bool {
	return !slot.IsStack() && o.spec.Registers[slot.Reg()].Size == ctype.Extended.Size
}

// bypassesX87 reports whether a call's result is in a vector register, where floats usually come on the x87's stack.
func (s *subject) bypassesX87(results []proto.Scalar) bool {
	isVector := len(results) == 1 && slices.Contains(s.convention.ExtraFloatArgs, results[0].Reg())
	return isVector && s.convention.FloatsOnX87()
}

// isKept reports whether a result's register only fills a gap. The callee leaves it alone, so the C must not use that result.
func isKept(p *proto.Prototype, slot proto.Scalar) bool {
	return !slot.Float && !slot.IsStack() && len(p.Results) > 1 && !p.Clobbers.Has(slot.Reg())
}

// giveResults makes up a stub's results.
func (o *original) giveResults(e *event, number int, t transfer) {
	p := t.site.Prototype
	give := func(slot proto.Scalar, v uint64) {
		if !slot.IsStack() {
			o.write(slot, v)
			return
		}
		data := make([]byte, slot.Size)
		o.Order.Put(data, v)
		for i, b := range data {
			e.effects = append(e.effects, change{t.Stack + uint64(slot.Offset()+i), b})
		}
	}
	for _, slot := range t.results() {
		h := mix(o.world.input.seed+2, uint64(number<<8|len(e.floats)))
		switch v := asDeclared(o.integerResult(number, len(e.ints)), slot.Size, slot.Type); {
		case o.isExtended(slot):
			// An unknown callee has filled the other float registers already, and the C takes the first for its result.
			e.floats = append(e.floats, ir.FloatBits(float(h), 8))
			o.m.Registers[slot.Reg()] = emu.Extended(ir.Float(e.floats[0], 8))
		case isKept(p, slot):
			e.ints = append(e.ints, v)
		case slot.Float:
			e.floats = append(e.floats, floatBits(h)&ir.Mask(slot.Size))
			give(slot, e.floats[len(e.floats)-1])
		default:
			e.ints = append(e.ints, v)
			give(slot, v)
		}
	}
	o.apply(e.effects)
	o.finishResults(e, t)
}

// takeResults notes what a callee that really ran has left where the C will look for its results.
func (o *original) takeResults(e *event, number int, t transfer) {
	p := t.site.Prototype
	for _, slot := range p.Results {
		switch {
		case o.isExtended(slot):
			// The C is handed a double, so the machine code must not get more digits.
			f := o.m.Registers[slot.Reg()].Float64()
			e.floats = append(e.floats, ir.FloatBits(f, 8))
			o.m.Registers[slot.Reg()] = emu.Extended(f)
		case isKept(p, slot):
			e.ints = append(e.ints, o.integerResult(number, len(e.ints)))
		case slot.Float:
			e.floats = append(e.floats, o.read(slot, t.Stack).Bits)
		default:
			v := o.read(slot, t.Stack).Bits
			if slot.Type != nil && slot.Type.Kind == ctype.Bool && v&0xff > 1 {
				o.doubtful(improperBool)
			}
			e.ints = append(e.ints, v)
		}
	}
	o.finishResults(e, t)
}

func (o *original) finishResults(e *event, t transfer) {
	isPart := func(s proto.Scalar) bool { return s.Whole != nil }
	bypasses := func(call *ssa.Value) bool { return o.bypassesX87(call.Call.Results) }
	if slices.ContainsFunc(t.site.Prototype.Results, isPart) || slices.ContainsFunc(o.calls[t.pc], bypasses) {
		e.given = slices.Clone(o.m.Registers[:])
	}
	if len(e.ints) == 0 {
		e.ints = []uint64{0}
	}
}

func (o *original) systemCall(pc uint64) *emu.Stop {
	if len(o.events) >= maxEvents {
		return &emu.Stop{Reason: emu.StepLimit, PC: pc}
	}
	conv := o.spec.Syscall
	e := o.record(event{kind: systemCalled, pc: pc, ints: []uint64{o.integerResult(len(o.events), 0)}})
	for _, r := range append([]ir.Reg{conv.Number}, conv.Args...) {
		e.values = append(e.values, operand{Value: o.m.Registers[r], size: o.word})
	}
	o.m.Set(conv.Result, e.ints[0])
	o.m.PC = o.after(pc)
	return nil
}
