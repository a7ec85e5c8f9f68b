package program

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A valueKind says what the tracker knows of a value.
type valueKind uint8

const (
	unknown     valueKind = iota
	number                // n; kept only within an instruction
	anchor                // n is a page, the program counter or the GOT: part of an address
	pointer               // the address n
	stack                 // n bytes from the stack pointer on entry
	slotContent           // what the slot at n holds
	anchored              // the anchor n plus something unknown
	displaced             // something unknown plus the number n
	element               // the address n plus something unknown
)

type value struct {
	n    uint64
	kind valueKind
}

// A binding is a known value in a register or, with ir.NoReg, on the stack.
type binding struct {
	value
	offset uint64
	reg    ir.Reg
}

// A tracker follows addresses and the stack pointer through a function. It
// visits each block once, with the state of the first path to arrive: what it is
// asked for (pages, table bases, stack depth) is the same on every real path.
type tracker struct {
	*Program
	convention *abi.Convention
	stub       bool
	builder    ir.Builder
	values     []value // of the builder's operations
	regs       [ir.MaxRegs]value
	known      ir.RegSet
	spills     []binding
	target     value        // of the last jump or call
	refs       *[]Reference // where to report, or nil

	// After walk, entries and exits index each block's states in saved.
	saved          []binding
	entries, exits [][2]int32
	targets        []value
	steps          int // instructions interpreted
	queue, late    []int32
	pads           []int32 // entered only when nothing else is left, since they often join the ordinary code
}

const (
	maxSpills = 48
	// realigned stands for the unknown distance that aligning the stack moves it.
	realigned = 1 << 40
)

func (t *tracker) begin(goCode, stub bool) {
	t.convention, t.stub = t.Platform.C, stub
	if goCode {
		t.convention = t.Platform.Convention(true)
	}
}

func (t *tracker) set(r ir.Reg, v value) {
	t.regs[r] = v
	if v.kind == unknown {
		t.known = t.known.Without(r)
	} else {
		t.known = t.known.With(r)
	}
}

func (t *tracker) restore(state []binding) {
	for r := range t.known.All() {
		t.regs[r] = value{}
	}
	t.known, t.spills = ir.RegSet{}, t.spills[:0]
	for _, b := range state {
		if b.reg == ir.NoReg {
			t.spills = append(t.spills, b)
		} else {
			t.set(b.reg, b.value)
		}
	}
}

// enter sets the state on entry to the function.
func (t *tracker) enter() {
	t.restore(nil)
	if t.stub && t.GOT != 0 {
		// The caller keeps the GOT in one of the preserved registers.
		for r := range t.convention.Preserved.All() {
			t.set(r, value{t.GOT, anchor})
		}
	}
	t.set(t.Code.Spec().SP, value{0, stack})
}

func (t *tracker) save(before [2]int32) [2]int32 {
	first := len(t.saved)
	for r := range t.known.All() {
		t.saved = append(t.saved, binding{value: t.regs[r], reg: r})
	}
	t.saved = append(t.saved, t.spills...)
	// Most blocks change nothing that is tracked.
	if slices.Equal(t.saved[first:], t.state(before)) {
		t.saved = t.saved[:first]
		return before
	}
	return [2]int32{int32(first), int32(len(t.saved))}
}

func (t *tracker) state(at [2]int32) []binding { return t.saved[max(at[0], 0):at[1]] }

// depth returns how far the stack pointer has moved when block i ends.
func (t *tracker) depth(i int32) (int64, bool) {
	for _, b := range t.state(t.exits[i]) {
		if b.reg == t.Code.Spec().SP && b.kind == stack {
			return int64(b.n), true
		}
	}
	return 0, false
}

func (t *tracker) walk(f *flow) {
	blocks := f.blocks
	t.saved, t.targets = t.saved[:0], t.targets[:0]
	t.entries, t.exits = t.entries[:0], t.exits[:0]
	for range blocks {
		t.entries, t.exits = append(t.entries, [2]int32{-1}), append(t.exits, [2]int32{})
		t.targets = append(t.targets, value{})
	}
	t.steps = 0
	t.enter()
	t.entries[0] = t.save([2]int32{})
	t.queue, t.late = append(t.queue[:0], 0), t.late[:0]
	entrances := f.entrances
	spread := func(from int32) {
		for _, s := range f.successors(from) {
			if t.entries[s][0] < 0 {
				t.entries[s] = t.exits[from]
				t.queue = append(t.queue, s)
			}
		}
	}
	for head, lateHead := 0, 0; head < len(t.queue) || lateHead < len(t.late) || len(t.pads)+len(entrances) > 0; {
		if head == len(t.queue) && lateHead == len(t.late) && len(t.pads) == 0 {
			t.enterHandler(entrances[0].Block)
			entrances = entrances[1:]
			continue
		}
		if head == len(t.queue) && lateHead == len(t.late) {
			t.queue = append(t.queue, t.pads...)
			t.pads = t.pads[:0]
		}
		if head == len(t.queue) {
			spread(t.late[lateHead])
			lateHead++
			continue
		}
		i := t.queue[head]
		head++
		t.restore(t.state(t.entries[i]))
		t.runBlock(f, i)
		t.exits[i], t.targets[i] = t.save(t.entries[i]), t.target
		// A call that falls into a join may not return, so that path is trusted last.
		if blocks[i].afterCall {
			t.late = append(t.late, i)
		} else {
			spread(i)
		}
	}
}

// findReferences appends the references that take more than one instruction to form.
func (t *tracker) findReferences(f *flow, detached []block, refs *[]Reference) {
	t.refs = refs
	t.walk(f)
	t.restore(nil)
	for _, b := range detached {
		t.run(b.place(), b.end)
		if b.exit != Branches {
			t.restore(nil)
		}
	}
	t.refs = nil
}

func (t *tracker) run(start arch.Place, end uint64) {
	w := t.Code.Walk(start, end)
	for t.step(&w) {
	}
}
