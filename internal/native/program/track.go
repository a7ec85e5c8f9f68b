package program

import (
	"slices"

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
	convention *arch.Convention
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
	queue, late    []int32
}

const (
	maxSpills = 48
	// realigned stands for the unknown distance that aligning the stack moves it.
	realigned = 1 << 40
)

func (t *tracker) begin(goCode, stub bool) {
	t.convention, t.stub = t.CPU.Convention(t.ABI), stub
	if goCode {
		t.convention = t.CPU.Convention(arch.Go)
	}
}

func (t *tracker) set(r ir.Reg, v value) {
	if t.regs[r] = v; v.kind == unknown {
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
	t.set(t.CPU.Spec().SP, value{0, stack})
}

func (t *tracker) save() [2]int32 {
	first := len(t.saved)
	for r := range t.known.All() {
		t.saved = append(t.saved, binding{value: t.regs[r], reg: r})
	}
	t.saved = append(t.saved, t.spills...)
	return [2]int32{int32(first), int32(len(t.saved))}
}

func (t *tracker) state(at [2]int32) []binding { return t.saved[max(at[0], 0):at[1]] }

// depth returns how far the stack pointer has moved when block i ends.
func (t *tracker) depth(i int32) (int64, bool) {
	for _, b := range t.state(t.exits[i]) {
		if b.reg == t.CPU.Spec().SP && b.kind == stack {
			return int64(b.n), true
		}
	}
	return 0, false
}

func (t *tracker) walk(blocks []Block) {
	t.saved, t.entries, t.exits, t.targets = t.saved[:0], t.entries[:0], t.exits[:0], t.targets[:0]
	for range blocks {
		t.entries, t.exits, t.targets = append(t.entries, [2]int32{-1}), append(t.exits, [2]int32{}), append(t.targets, value{})
	}
	t.enter()
	t.entries[0] = t.save()
	t.queue, t.late = append(t.queue[:0], 0), t.late[:0]
	spread := func(from int32) {
		for _, s := range blocks[from].Succs {
			if t.entries[s][0] < 0 {
				t.entries[s] = t.exits[from]
				t.queue = append(t.queue, s)
			}
		}
	}
	for head, lateHead := 0, 0; head < len(t.queue) || lateHead < len(t.late); {
		if head == len(t.queue) {
			spread(t.late[lateHead])
			lateHead++
			continue
		}
		i := t.queue[head]
		head++
		t.restore(t.state(t.entries[i]))
		t.run(blocks[i].Start, blocks[i].End)
		t.exits[i], t.targets[i] = t.save(), t.target
		// A call that falls into a join may not return, so that path is trusted last.
		if blocks[i].afterCall {
			t.late = append(t.late, i)
		} else {
			spread(i)
		}
	}
}

// findReferences appends the references that take more than one instruction to form.
func (t *tracker) findReferences(blocks, detached []Block, refs *[]Reference) {
	t.refs = refs
	t.walk(blocks)
	t.restore(nil)
	for _, b := range detached {
		if t.run(b.Start, b.End); b.Exit != Branches {
			t.restore(nil)
		}
	}
	t.refs = nil
}

func (t *tracker) run(start, end uint64) {
	code := t.Image.Bytes(start)
	for pc := start; pc < end; {
		size := t.lift(code[pc-start:], pc)
		if size == 0 {
			return
		}
		pc += uint64(size)
	}
}

// step interprets the instruction at pc and returns its length, or 0.
func (t *tracker) step(pc uint64) int { return t.lift(t.Image.Bytes(pc), pc) }

func (t *tracker) lift(code []byte, pc uint64) int {
	t.builder.Reset()
	size := t.CPU.Lift(&t.builder, code, pc)
	ops := t.builder.Ops
	t.values, t.target = slices.Grow(t.values[:0], len(ops))[:len(ops)], value{}
	word := uint8(t.Image.PointerSize)
	for i := range ops {
		op := &ops[i]
		var v value
		switch op.Code {
		case ir.Const:
			if v = (value{uint64(ir.Signed(op.Imm, int(op.Size))), number}); op.Size >= 4 && t.isAbsolute(op.Imm, pc, pc+uint64(size)) {
				v = value{op.Imm, pointer}
			}
		case ir.Addr:
			v = value{op.Imm, pointer}
		case ir.Get:
			if op.Size == word && op.Offset == 0 {
				v = t.regs[op.Reg]
			}
		case ir.Put:
			t.put(op, code, pc)
		case ir.ZeroExt, ir.SignExt:
			if v = t.values[op.A]; v.kind != pointer && (v.kind != number || int64(v.n) < 0) {
				v = value{}
			}
		case ir.Add, ir.Sub:
			if op.Size == word {
				v = t.add(t.values[op.A], t.values[op.B], op.Code == ir.Sub)
			}
		case ir.And:
			if x := t.values[op.A]; x.kind == stack && t.values[op.B].kind == number {
				v = value{x.n - realigned, stack}
			}
		case ir.Load:
			v = t.load(op, pc)
		case ir.Store:
			t.store(op, pc)
		case ir.CallIntrinsic:
			if id := ir.Intrinsic(op.Imm); id == ir.AtomicLoad {
				t.report(pc, t.values[op.A], Reads)
			} else if id <= ir.AtomicCompareSwap {
				t.report(pc, t.values[op.A], Writes)
			}
		case ir.Jump:
			t.target = t.values[op.A]
		case ir.Call:
			t.call(op, pc)
		}
		t.values[i] = v
	}
	return size
}

func (t *tracker) add(x, y value, subtract bool) value {
	if subtract && y.kind != number {
		return value{}
	} else if subtract {
		y.n = -y.n
	}
	if x.kind == number || x.kind == unknown || x.kind == displaced && y.kind != number {
		x, y = y, x
	}
	if x.kind == slotContent {
		if x = (value{t.slotTarget(x.n), pointer}); x.n == 0 {
			return value{}
		}
	}
	sum := x.n + y.n
	address := sum & ir.Mask(t.Image.PointerSize)
	switch [2]valueKind{x.kind, y.kind} {
	case [2]valueKind{anchor, number}, [2]valueKind{pointer, number}:
		if address == t.GOT {
			return value{address, anchor}
		}
		return value{address, pointer}
	case [2]valueKind{stack, number}, [2]valueKind{number, number}:
		return value{sum, x.kind}
	case [2]valueKind{anchor, unknown}:
		return value{x.n, anchored}
	case [2]valueKind{pointer, unknown}:
		return value{x.n, element}
	case [2]valueKind{number, unknown}, [2]valueKind{unknown, number}:
		return value{sum, displaced}
	case [2]valueKind{anchored, number}, [2]valueKind{anchor, displaced}:
		return value{address, element}
	}
	return value{}
}

func (t *tracker) put(op *ir.Op, code []byte, pc uint64) {
	v, source := t.values[op.A], &t.builder.Ops[op.A]
	if v.kind == unknown || int(op.Size) != t.Image.PointerSize || op.Offset != 0 {
		if t.regs[op.Reg].kind != unknown {
			t.set(op.Reg, value{})
		}
		return
	}
	switch {
	case source.Code == ir.Addr:
		// An address that the decoder does not report is only part of one.
		if inst, _ := t.CPU.Decode(code, pc); inst.Access != arch.TakesAddr || v.n == t.GOT {
			v.kind = anchor
		}
	case source.Code == ir.Add || source.Code == ir.Sub:
		// Stepping a pointer along an object does not name another one.
		base := &t.builder.Ops[source.A]
		fromRegister := base.Code == ir.Get && t.values[source.A].kind != anchor && t.values[source.A].kind != unknown
		if !fromRegister || base.Reg != op.Reg && v.kind == pointer {
			t.report(pc, v, TakesAddr)
		}
	}
	if v.kind == number || v.kind > slotContent {
		v = value{}
	}
	t.set(op.Reg, v)
}

func (t *tracker) report(pc uint64, at value, kind RefKind) {
	if t.refs == nil {
		return
	}
	switch at.kind {
	case slotContent:
		if target := t.slotTarget(at.n); target != 0 {
			*t.refs = t.addData(*t.refs, Reference{From: pc, To: target, Kind: kind, Indirect: true})
		}
	case anchor, pointer, element:
		if at.kind != anchor || kind != TakesAddr {
			*t.refs = t.addData(*t.refs, Reference{From: pc, To: at.n, Kind: kind})
		}
	}
}

// firstAccess reports whether op is the instruction's first of its kind: a
// vector or a pair is lifted as several accesses to one object.
func (t *tracker) firstAccess(op *ir.Op) bool {
	for i := range t.builder.Ops {
		if other := &t.builder.Ops[i]; other.Code == op.Code {
			return other == op
		}
	}
	return false
}

func (t *tracker) load(op *ir.Op, pc uint64) value {
	at := t.values[op.A]
	if at.kind == unknown {
		return value{}
	}
	if at.kind != stack && t.firstAccess(op) {
		t.report(pc, at, Reads)
	}
	switch {
	case int(op.Size) != t.Image.PointerSize:
	case at.kind == stack:
		return t.spilled(at.n)
	case (at.kind == pointer || at.kind == anchor) && t.isSlot(at.n):
		return value{at.n, slotContent}
	case at.kind == pointer && t.stub:
		return value{at.n, slotContent}
	}
	return value{}
}

func (t *tracker) spilled(offset uint64) value {
	for _, s := range t.spills {
		if s.offset == offset {
			return s.value
		}
	}
	return value{}
}

func (t *tracker) store(op *ir.Op, pc uint64) {
	at, v := t.values[op.A], t.values[op.B]
	if at.kind != stack {
		if at.kind != unknown && t.firstAccess(op) {
			t.report(pc, at, Writes)
		}
		return
	}
	t.spills = slices.DeleteFunc(t.spills, func(s binding) bool { return s.offset == at.n })
	if int(op.Size) == t.Image.PointerSize && v.kind >= anchor && v.kind <= slotContent {
		if len(t.spills) == maxSpills {
			// The oldest are the likeliest to have been hoisted out of loops.
			t.spills = t.spills[:maxSpills-1]
		}
		t.spills = append(t.spills, binding{v, at.n, ir.NoReg})
	}
}

// call forgets only the results: code that reads another register afterwards
// was compiled knowing that the callee leaves it alone.
func (t *tracker) call(op *ir.Op, pc uint64) {
	if t.target = t.values[op.A]; t.refs != nil && t.target.kind == slotContent {
		ref := Reference{From: pc, To: t.target.n, Kind: Calls, Indirect: true}
		if target := t.slotTarget(ref.To); target != 0 {
			ref.To = target
		}
		*t.refs = append(*t.refs, ref)
	}
	for _, r := range t.convention.IntResults {
		t.set(r, value{})
	}
}

// argument returns what is known of a call's nth argument, just before the call.
func (t *tracker) argument(n int) value {
	if args := t.convention.IntArgs; n < len(args) {
		return t.regs[args[n]]
	}
	return t.spilled(t.regs[t.CPU.Spec().SP].n + uint64(n*t.Image.PointerSize))
}
