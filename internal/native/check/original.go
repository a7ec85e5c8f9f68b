package check

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/image"
	"rea/internal/native/ctype"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

type eventKind uint8

const (
	called eventKind = iota
	systemCalled
	returned
	trapped
)

// An event is a moment at which a function can be observed.
type event struct {
	kind    eventKind
	pc      uint64
	target  uint64
	values  []operand // the arguments or the results
	changes []change
	doubt   string // the world's, so far

	// The rest is only known of the machine code.
	tail          bool
	ints, floats  []uint64 // the stub's results, by register
	disturbed     []image.Range
	blocks, reads int    // how many of the trace's came before it
	path          uint64 // a hash of the blocks entered
}

// An operand is an argument or a result. One of no size is not compared.
type operand struct {
	emu.Value
	size int
}

// A trace is one run.
type trace struct {
	input   *input
	events  []event
	blocks  []int32 // in the order first entered
	reads   []Cell
	allocas []uint64
	steps   uint64
	// obstacle says why the run ended early.
	obstacle string
	doubt    string
}

const (
	maxSteps   = 4000
	maxEvents  = 96
	maxReads   = 128
	guardSteps = 12

	finished emu.Reason = "finished"
)

// An original is a run of the machine code.
type original struct {
	*world
	trace
	m     *emu.Machine
	block *program.Block
	seen  []bool
	path  uint64
	// resume is where a helper that is being run, rather than stubbed, returns to.
	resume uint64
	// guardedUntil is the last step at which a call can be due to a test of the canary.
	guardedUntil uint64
}

func (s *subject) runOriginal(in *input, v variant) *trace {
	o := &original{world: s.newWorld(in, v), trace: trace{input: in}, m: s.machine, seen: make([]bool, len(s.fn.Blocks))}
	home := s.base + homeAt + v.junk*0x1111
	o.enter(home)
	o.OnLoad = o.noteLoad
	var stop *emu.Stop
	for stop == nil {
		stop = o.step(home)
	}
	if stop.Reason != finished {
		o.obstacle = "the machine code stopped: " + stop.Error()
	}
	t := o.trace
	t.steps = o.m.Steps
	return &t
}

func (o *original) enter(home uint64) {
	m, conv := o.m, o.convention
	m.Memory, m.OnCall, m.PC, m.Steps = o.Memory, o.onCall, o.fn.Entry, 0
	m.MaxSteps = maxSteps + 20*uint64(len(o.fn.Blocks))
	for r := range o.spec.Registers {
		o.spoil(ir.Reg(r), 0)
	}
	set := func(r ir.Reg, v uint64) {
		if r != ir.NoReg {
			m.Set(r, v)
		}
	}
	for _, class := range [][]ir.Reg{conv.IntArgs, conv.FloatArgs} {
		for _, r := range class {
			set(r, o.variant.spareAt(uint64(r)))
		}
	}
	for _, d := range o.spec.Defaults {
		set(d.Reg, d.Value)
	}
	for r := range conv.Zero.All() {
		set(r, 0)
	}
	set(o.spec.SP, o.sp)
	set(o.spec.ThreadPointer, o.base+threadAt)
	set(o.spec.OtherSegment, o.base+segmentAt)
	set(conv.Goroutine, o.base+goroutineAt)
	if o.graph.Prototype.Variadic {
		set(conv.FloatCount, uint64(len(conv.FloatArgs)))
	}
	if set(o.spec.Link, home); o.spec.Link == ir.NoReg {
		o.setValue(o.sp, o.word, emu.Value{Bits: home})
	}
	o.passArguments()
	for i, slot := range o.graph.Params {
		set(slot.Reg, o.argumentValue(i).Bits)
	}
}

func (o *original) spoil(r ir.Reg, call int) {
	v := o.variant.junkAt(uint64(call)<<16 | uint64(r))
	switch o.spec.Registers[r].Size {
	case 1:
		o.m.Set(r, v&1)
	case 10:
		o.m.Registers[r] = emu.Value{Bits: v | v<<63, Exponent: uint16(min(v, 1) * (0x4000 + v&15))}
	default:
		o.m.Set(r, v)
	}
}

func (s *subject) stackArgument(offset int) uint64 {
	return s.sp + uint64(proto.ReturnAddressSize(s.spec)+offset)
}

func (o *original) step(home uint64) *emu.Stop {
	m, pc := o.m, o.m.PC
	if pc == o.resume {
		o.resume = 0
	}
	if o.resume == 0 {
		if stop := o.follow(pc); stop != nil {
			return stop
		}
	}
	stop := m.Step()
	if o.subject.allocas[pc] {
		o.trace.allocas = append(o.trace.allocas, m.Get(o.spec.SP))
	}
	switch {
	case o.wroteCode:
		return &emu.Stop{Reason: emu.ReadOnlyWrite, PC: pc}
	case stop == nil && m.PC == home && o.block.Exit == program.Returns:
		return o.leave(pc)
	case stop != nil && stop.Reason == emu.Trapped:
		o.record(event{kind: trapped, pc: pc})
		return &emu.Stop{Reason: finished}
	case stop != nil && stop.Reason == emu.SystemCall:
		return o.systemCall(pc)
	}
	return stop
}

// follow keeps track of the block that is running.
func (o *original) follow(pc uint64) *emu.Stop {
	if o.block != nil && pc > o.block.Start && pc < o.block.End {
		return nil
	}
	index, ok := o.blockAt[pc]
	if ok && (o.block == nil || pc != o.block.End || len(o.block.Succs) > 0) {
		o.block, o.path = &o.fn.Blocks[index], mix(o.path, pc)
		if !o.seen[index] {
			o.seen[index], o.blocks = true, append(o.blocks, index)
		}
		if pc < o.block.End {
			return nil
		}
	}
	switch {
	case pc == o.block.End && o.block.Exit == program.TailCalls:
		return o.tailCall(pc, emu.Call{Target: pc, Stack: o.m.Get(o.spec.SP) + uint64(proto.ReturnAddressSize(o.spec))})
	case pc == o.block.End && o.block.Exit == program.Stops:
		return &emu.Stop{Reason: finished}
	}
	return &emu.Stop{Reason: "left the function", PC: pc}
}

func (o *original) noteLoad(address uint64, size int) {
	if o.noteWrap(address, size); !o.quiet && slices.Contains(o.canaries, address) {
		o.guardedUntil = o.m.Steps + guardSteps
	}
	if len(o.reads) == maxReads || address-o.base < extent || o.quiet {
		return
	}
	for _, c := range o.reads {
		if c.Address == address {
			return
		}
	}
	if g := o.program.Image.SegmentAt(address); g == nil || g.Writable && !isFixed(o.program.Image.SectionAt(address)) {
		o.quiet = true
		o.reads = append(o.reads, Cell{address, size, o.Load(address, size)})
		o.quiet = false
	}
}

func (o *original) record(e event) *event {
	e.changes, e.blocks, e.reads, e.path = o.changes(), len(o.blocks), len(o.reads), o.path
	e.doubt = o.world.doubt
	o.events = append(o.events, e)
	return &o.events[len(o.events)-1]
}

func (o *original) read(slot proto.Slot, stack uint64) operand {
	m := o.m
	switch {
	case slot.Unused:
		return operand{}
	case slot.Reg == ir.NoReg:
		return operand{o.LoadValue(stack+uint64(slot.Offset), slot.Size), slot.Size}
	case slot.High != ir.NoReg:
		return operand{emu.Value{Bits: m.Get(slot.High)<<32 | m.Get(slot.Reg)}, slot.Size}
	case o.spec.Registers[slot.Reg].Size == 10 && slot.Size < 10:
		v, _ := m.Eval(ir.FConvert, slot.Size, 10, m.Registers[slot.Reg], emu.Value{}, emu.Value{}, 0)
		return operand{v, slot.Size}
	}
	return operand{m.Registers[slot.Reg], slot.Size}
}

func (o *original) leave(pc uint64) *emu.Stop {
	e := event{kind: returned, pc: pc}
	for _, slot := range o.graph.Results {
		e.values = append(e.values, o.read(slot, 0))
	}
	o.record(e)
	return &emu.Stop{Reason: finished}
}

// callAt returns the call that the C has for the instruction at pc, or nil.
func (o *original) callAt(pc uint64, site proto.Site) *ssa.Call {
	for _, c := range o.calls[pc] {
		if c.Callee == site.Callee && c.Import == site.Import {
			return c
		}
	}
	return nil
}

func (o *original) onCall(c emu.Call) (bool, *emu.Stop) {
	pc := o.m.PC
	switch {
	case o.resume != 0 && c.Target-o.base >= extent:
		return false, nil
	case o.resume != 0:
		return false, &emu.Stop{Reason: "a helper called an import"}
	case !c.Jump:
	case o.block.Exit == program.BranchesAway && (c.Target <= o.block.Start || c.Target > o.block.End):
		return false, o.tailCall(o.block.End, c)
	case o.block.Exit == program.TailCalls && (c.Target <= o.block.Start || c.Target >= o.block.End):
		return false, o.tailCall(pc, c)
	default:
		return false, nil
	}
	site := o.prototypes.SiteAt(o.fn, pc, false)
	call := o.callAt(pc, site)
	// The C leaves out what only the compiler asked for. That must really run, or be modelled.
	switch {
	case call != nil:
	case site.Callee != nil && strings.HasPrefix(site.Callee.Name, "runtime.morestack"):
		return false, &emu.Stop{Reason: "the stack had to grow"}
	case o.m.Steps <= o.guardedUntil && o.block.Exit == program.Stops:
		return false, &emu.Stop{Reason: "the canary was overwritten"}
	case site.Callee != nil:
		inst, _ := o.program.CPU.Decode(o.program.Image.Bytes(pc), pc)
		o.resume = pc + uint64(inst.Len)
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
	site := o.prototypes.SiteAt(o.fn, pc, true)
	if stop := o.stub(pc, c, site, o.callAt(pc, site)); stop != nil {
		return stop
	}
	o.events[len(o.events)-1].tail = true
	if fn := o.program.FunctionAt(c.Target); fn != nil && fn.NoReturn || site.Callee != nil && site.Callee.NoReturn {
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
			e.doubt = "it passed a bool that is neither 0 nor 1"
		}
		// A guessed argument may be a leftover.
		if v.size == o.word && !slot.Float && (i == 0 || i < len(p.Params)) &&
			(o.objectAt(v.Bits).End != 0 || o.isPointer(v.Bits) && mix(o.world.input.seed, uint64(number))%3 == 0) {
			e.disturbed = append(e.disturbed, o.reach(v.Bits))
		}
	}
	o.disturb(number, e.disturbed)
	for r := range p.Clobbers.All() {
		o.spoil(r, number+1)
	}
	o.giveResults(e, number, p.Results)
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

func (o *original) giveResults(e *event, number int, slots []proto.Slot) {
	for _, slot := range slots {
		h := mix(o.world.input.seed+2, uint64(number<<8|len(e.floats)))
		switch v := asDeclared(o.integerResult(number, len(e.ints)), slot.Size, slot.Type); {
		case o.spec.Registers[slot.Reg].Size == 10:
			e.floats, o.m.Registers[slot.Reg] = append(e.floats, ir.FloatBits(float(h), 8)), emu.Extended(float(h))
		case slot.Float:
			e.floats = append(e.floats, floatBits(h)&ir.Mask(slot.Size))
			o.m.Set(slot.Reg, e.floats[len(e.floats)-1])
		default:
			e.ints = append(e.ints, v)
			if o.m.Set(slot.Reg, v); slot.High != ir.NoReg {
				o.m.Set(slot.High, v>>32)
			}
		}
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
	inst, _ := o.program.CPU.Decode(o.program.Image.Bytes(pc), pc)
	o.m.Set(conv.Result, e.ints[0])
	o.m.PC = pc + uint64(inst.Len)
	return nil
}
