package check

import (
	"fmt"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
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
	// sp is where the frame ends, without the arguments that are among the values.
	sp           uint64
	tail         bool
	ints, floats []uint64    // the callee's results, by register
	given        []emu.Value // every register after the stub, when ints and floats may not do
	disturbed    []image.Range
	effects      []change      // what the callee's own code wrote
	allocated    []image.Range // the memory from alloca that the callee is given
	// isRunnable says that the callee is in the file, and wasRun that its code has judged the call.
	isRunnable, wasRun bool
	// flaw says what the machine code alone shows to be wrong with the C's call or return.
	flaw          string
	blocks, reads int    // how many of the trace's came before it
	path          uint64 // a hash of the blocks entered, and the addresses stored to outside the frame
}

// An operand is an argument or a result. One of no size is not compared.
type operand struct {
	emu.Value
	size int
	// isUsed says that it is a result, or an argument that the callee is known to read.
	isUsed bool
	// mayBeLeftover says that it is a result which the function has not set itself, and so may not mean to return.
	mayBeLeftover bool
}

// A trace is one run.
type trace struct {
	input   *input
	events  []event
	blocks  []int32 // in the order first entered
	reads   []Cell
	allocas []allocation
	// padding holds the words of locals that the C need not store: those that a push has only made room for,
	// and 32-bit Windows' record of handlers.
	padding []uint64
	steps   uint64
	// obstacle says why the run ended early.
	obstacle string
	doubt    string
	// gaps holds the kinds of missing value that the C has read, and poisoned those that were not 0.
	gaps, poisoned gap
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
	*trace
	m       *emu.Machine
	block   program.Block
	seen    []bool
	path    uint64
	home    uint64 // where the function returns to
	detour  *detour
	history history
	stores  map[uint64]stackStore // by address
	// stubbed says that some callee was a stub, and visited counts the steps of those that were not.
	stubbed bool
	visited uint64
	// stackBefore is the stack pointer as the current instruction, or the detour that it started, found it.
	stackBefore uint64
	// allocatedIn is the history's stretch at the last alloca.
	allocatedIn int
	// guardedUntil is the last step at which a call can be due to a test of the canary.
	guardedUntil uint64
}

func (s *subject) runOriginal(in *input, v variant) *trace {
	o := &original{world: s.newWorld(in, v), trace: &trace{input: in}, m: s.machine}
	o.seen, o.stores = make([]bool, s.fn.NumBlocks()), map[uint64]stackStore{}
	o.home = s.base + homeAt + v.junk*0x1111
	o.enter()
	o.OnLoad, o.OnWrite = o.noteLoad, o.noteStore
	var stop *emu.Stop
	for stop == nil {
		stop = o.step()
	}
	if stop.Reason != finished {
		o.obstacle = "the machine code stopped: " + stop.Error()
	}
	o.steps = o.m.Steps
	return o.trace
}

func (o *original) enter() {
	m, conv := o.m, o.convention
	m.Memory = o.Memory
	m.OnCall = o.onCall
	m.OnStep = func(uint64) { o.noteUse(m.Use()) }
	o.history.untouched = o.volatile.Union(conv.Preserved)
	o.history.ignored = o.history.untouched
	m.PC = o.fn.Entry()
	m.Steps = 0
	m.MaxSteps = maxSteps + 20*uint64(o.fn.NumBlocks())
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
	if record := o.program.Platform.Thread.Record; record != nil {
		set(*record, o.base+segmentAt)
	}
	set(o.spec.Link, o.home)
	if o.spec.CallPushes() {
		o.setValue(o.sp, o.word, emu.Value{Bits: o.home})
	}
	o.passArguments()
	for i, slot := range o.graph.Params {
		if o.isExtended(slot) && slot.Size == ctype.Extended.Size {
			m.Registers[slot.Reg()] = o.argumentValue(i)
		} else if !slot.IsStack() {
			o.write(slot, o.argumentValue(i).Bits)
		}
	}
}

func (o *original) spoil(r ir.Reg, call int) {
	o.fillWith(r, o.variant.junkAt(uint64(call)<<16|uint64(r)))
}

// fillWith makes a value for any register out of a number.
func (o *original) fillWith(r ir.Reg, v uint64) {
	switch o.spec.Registers[r].Size {
	case 1:
		o.m.Set(r, v&1)
	case 10:
		o.m.Registers[r] = emu.Value{Bits: v | v<<63, Exponent: uint16(min(v, 1) * (0x4000 + v&15))}
	default:
		o.m.Set(r, v)
	}
}

func (o *original) step() *emu.Stop {
	m, pc := o.m, o.m.PC
	if o.detour == nil {
		if stop := o.follow(pc); stop != nil {
			return stop
		}
		o.stackBefore = m.Get(o.spec.SP)
	}
	stop := m.Step()
	at, wasOnDetour := pc, o.detour != nil
	if wasOnDetour {
		at = o.detour.from
		if m.PC == o.detour.resume {
			o.endDetour()
		}
	}
	if o.detour == nil && stop == nil && o.allocatesAt[at] != nil {
		o.noteAllocation(o.allocatesAt[at], o.stackBefore)
	}
	if stop == nil {
		o.followAlignment()
	}
	switch {
	case o.wroteCode:
		return &emu.Stop{Reason: emu.ReadOnlyWrite, PC: pc}
	case stop == nil && !wasOnDetour && o.isUnbalanced(pc):
		const complaint = "the stack is %d bytes off if the callees remove what the C takes them to"
		return o.leave(pc, fmt.Sprintf(complaint, ir.Signed(o.stackBefore-o.sp, o.word)))
	case stop == nil && m.PC == o.home && (wasOnDetour || o.block.Exit() == program.Returns):
		return o.leave(at, "")
	case stop != nil && stop.Reason == emu.Trapped:
		o.record(event{kind: trapped, pc: pc})
		return &emu.Stop{Reason: finished}
	case stop != nil && stop.Reason == emu.SystemCall:
		return o.systemCall(pc)
	}
	return stop
}

// isUnbalanced reports whether the instruction at pc was a return that stubs have left the stack wrong for.
func (o *original) isUnbalanced(pc uint64) bool {
	mayBe := o.convention.CalleesMayPop && o.stubbed && o.block.Exit() == program.Returns
	return mayBe && o.stackBefore != o.sp && o.m.PC != o.home && o.m.Use().Returns && o.endsBlock(pc)
}

// follow keeps track of the block that is running.
func (o *original) follow(pc uint64) *emu.Stop {
	if o.block.Exists() && pc > o.block.Start() && pc < o.block.End() {
		return nil
	}
	index, ok := o.blockAt[pc]
	if ok && (!o.block.Exists() || pc != o.block.End() || len(o.block.Succs()) > 0) {
		o.history.startStretch()
		o.block, o.path = o.fn.Block(int(index)), mix(o.path, pc)
		if !o.seen[index] {
			o.seen[index], o.blocks = true, append(o.blocks, index)
		}
		if pc < o.block.End() {
			return nil
		}
	}
	switch {
	case pc == o.block.End() && o.block.Exit() == program.TailCalls:
		c := emu.Call{Target: pc, Stack: o.m.Get(o.spec.SP) + uint64(o.spec.ReturnAddressSize())}
		return o.tailCall(o.transferAt(pc, c, o.prototypes.SiteAt(o.fn, pc, true)))
	case pc == o.block.End() && o.block.Exit() == program.Stops:
		return &emu.Stop{Reason: finished}
	}
	return &emu.Stop{Reason: "left the function", PC: pc}
}

func (o *original) noteLoad(address uint64, size int) {
	o.noteWrap(address, size)
	if !o.quiet && slices.Contains(o.canaries, address) {
		o.guardedUntil = o.m.Steps + guardSteps
	}
	if !o.quiet && o.inStack(address) {
		o.consume(address, size)
	}
	o.noteRead(address, size)
}

// noteRead lists a place that a later input may give another value.
func (o *original) noteRead(address uint64, size int) {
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
	o.noteHandlerRecord()
	e.changes = o.changes()
	e.blocks = len(o.blocks)
	e.reads = len(o.reads)
	e.path = o.path
	e.sp = o.m.Get(o.spec.SP)
	e.doubt = o.world.doubt
	o.events = append(o.events, e)
	return &o.events[len(o.events)-1]
}

func (o *original) leave(pc uint64, flaw string) *emu.Stop {
	e := event{kind: returned, pc: pc, flaw: flaw}
	for _, slot := range o.graph.Results {
		v := o.read(slot, o.stackArgument(0))
		v.isUsed, v.mayBeLeftover = true, o.history.left.Has(slot.Reg())
		e.values = append(e.values, v)
	}
	e.values = append(e.values, o.resultsInRoom()...)
	o.record(e)
	return &emu.Stop{Reason: finished}
}
