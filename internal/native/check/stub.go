package check

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// callAt returns the call that the C has for the instruction at pc, or nil.
func (o *original) callAt(pc uint64, site proto.Site) *ssa.Call {
	for _, c := range o.calls[pc] {
		if c.Callee == site.Callee && c.Import == site.Import {
			return c
		}
	}
	return nil
}

// The C has a routine's calls at the address of the one instruction that enters it, so the two cannot be matched.
const callsInRoutine emu.Reason = "it went on in an outlined fragment or a shared routine"

func (o *original) onCall(c emu.Call) (bool, *emu.Stop) {
	pc := o.m.PC
	switch {
	case o.resume != 0 && c.Target-o.base >= extent:
		return false, nil
	case o.resume != 0:
		return false, &emu.Stop{Reason: "a helper called an import"}
	case !c.Jump:
	case o.block.Exit() == program.BranchesAway && (c.Target <= o.block.Start() || c.Target > o.block.End()):
		return false, o.tailCall(pc, c)
	case o.block.Exit() == program.TailCalls && (c.Target <= o.block.Start() || c.Target >= o.block.End()):
		return false, o.tailCall(pc, c)
	default:
		return false, nil
	}
	site := o.prototypes.SiteAt(o.fn, pc, false)
	call := o.callAt(pc, site)
	// The C leaves out what only the compiler asked for. That must really run, or be modelled.
	switch {
	case call != nil && o.program.RoutineCalledAt(pc).Exists():
		return false, &emu.Stop{Reason: callsInRoutine}
	case call != nil:
	case site.Callee.Exists() && strings.HasPrefix(site.Callee.Name(), "runtime.morestack"):
		return false, &emu.Stop{Reason: "the stack had to grow"}
	case o.m.Steps <= o.guardedUntil && o.block.Exit() == program.Stops:
		return false, &emu.Stop{Reason: "the canary was overwritten"}
	case site.Callee.Exists():
		w, _ := o.program.Code.At(pc)
		o.resume = w.After().PC
		return false, nil
	case site.TLSDescriptor, site.Import != nil && strings.HasSuffix(site.Import.Name, "__tls_get_addr"):
		o.lookUpThreadLocal(site, c.Stack)
		return true, nil
	}
	return true, o.stub(pc, c, site, call)
}

func (o *original) lookUpThreadLocal(site proto.Site, stack uint64) {
	slot, result := o.read(site.Prototype.Params[0], stack).Bits, o.convention.IntResults[0]
	if r := o.program.Image.RelocationAt(slot); r != nil && r.Kind == image.TLSDescriptor {
		o.m.Set(result, o.Load(slot, o.word))
	} else {
		o.m.Set(result, o.threadBlock()+o.Load(slot+uint64(o.word), o.word))
	}
}

func (o *original) tailCall(pc uint64, c emu.Call) *emu.Stop {
	if o.program.RoutineCalledAt(pc).Exists() {
		return &emu.Stop{Reason: callsInRoutine}
	}
	site := o.prototypes.SiteAt(o.fn, pc, true)
	if stop := o.stub(pc, c, site, o.callAt(pc, site)); stop != nil {
		return stop
	}
	o.events[len(o.events)-1].tail = true
	fn := o.program.FunctionAt(c.Target)
	if fn.Exists() && fn.NoReturn() || site.Callee.Exists() && site.Callee.NoReturn() {
		return &emu.Stop{Reason: finished}
	}
	return o.leave(pc)
}

// stub stands in for a callee.
func (o *original) stub(pc uint64, c emu.Call, site proto.Site, call *ssa.Call) *emu.Stop {
	if len(o.events) >= maxEvents {
		return &emu.Stop{Reason: emu.Reason(fmt.Sprintf("more than %d calls", maxEvents))}
	}
	params := site.Prototype.Params
	if call != nil {
		site, params = call.Site, call.Params
	}
	p, number := site.Prototype, len(o.events)
	e := o.record(event{pc: pc, target: o.destination(c.Target)})
	for i, slot := range params {
		v := o.read(slot, c.Stack)
		e.values = append(e.values, v)
		if slot.Type != nil && slot.Type.Kind == ctype.Bool && v.Bits&0xff > 1 {
			e.doubt = improperBool
		}
		// A guessed argument may be a leftover.
		isSure := i == 0 || i < len(p.Params) || slot.IsAddress()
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
	o.giveResults(e, number, p)
	if at := slices.IndexFunc(params, proto.Scalar.IsResultAddress); at >= 0 && o.convention.ResultPointer == ir.NoReg {
		o.m.Set(o.convention.IntResults[0], e.values[at].Bits)
	}
	o.m.Set(o.spec.SP, o.m.Get(o.spec.SP)+uint64(site.Pops))
	return nil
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

func (o *original) giveResults(e *event, number int, p *proto.Prototype) {
	for _, slot := range p.Results {
		h := mix(o.world.input.seed+2, uint64(number<<8|len(e.floats)))
		switch v := asDeclared(o.integerResult(number, len(e.ints)), slot.Size, slot.Type); {
		case o.spec.Registers[slot.Reg()].Size == ctype.Extended.Size:
			// An unknown callee has filled the other float registers already, and the C takes the first for its result.
			e.floats = append(e.floats, ir.FloatBits(float(h), 8))
			o.m.Registers[slot.Reg()] = emu.Extended(ir.Float(e.floats[0], 8))
		case !slot.Float && len(p.Results) > 1 && !p.Clobbers.Has(slot.Reg()):
			e.ints = append(e.ints, v) // the callee leaves this register alone, so the C must not use this value
		case slot.Float:
			e.floats = append(e.floats, floatBits(h)&ir.Mask(slot.Size))
			o.write(slot, e.floats[len(e.floats)-1])
		default:
			e.ints = append(e.ints, v)
			o.write(slot, v)
		}
	}
	if slices.ContainsFunc(p.Results, func(s proto.Scalar) bool { return s.Whole != nil }) {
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
		e.values = append(e.values, operand{o.m.Registers[r], o.word})
	}
	w, _ := o.program.Code.At(pc)
	o.m.Set(conv.Result, e.ints[0])
	o.m.PC = w.After().PC
	return nil
}
