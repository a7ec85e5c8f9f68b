package emu

import (
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// An instruction is lifted code, made ready to run.
type instruction struct {
	steps []step
	// values holds each operation's result one place up, so that ir.None reads a zero.
	// Constants are put there once, and take no step.
	values  []Value
	pc, end uint64
	follows *instruction // what ran next last time
	use     Use
}

// A Use is what an instruction touches. Flags that are overwritten unread are left out.
type Use struct {
	Reads, Writes    ir.RegSet
	Stores           bool
	Branches         bool // on a condition
	Returns          bool
	TargetIsComputed bool // of its call or jump
}

// Use describes the instruction that is running, or that ran last.
func (m *Machine) Use() *Use { return &m.last.use }

// note adds an operation. An instruction's operations are noted last first.
func (u *Use) note(op ir.Op, all []ir.Op) {
	switch op.Code {
	case ir.Get:
		u.Reads = u.Reads.With(op.Reg)
	case ir.Put:
		u.Reads, u.Writes = u.Reads.Without(op.Reg), u.Writes.With(op.Reg)
	case ir.Store:
		u.Stores = true
	case ir.CallIntrinsic:
		u.Stores = u.Stores || !ir.Intrinsic(op.Imm).Pure()
	case ir.Branch:
		u.Branches = true
	case ir.Return:
		u.Returns = true
	case ir.Call, ir.Jump:
		u.TargetIsComputed = all[op.A].Code != ir.Const && all[op.A].Code != ir.Addr
	}
}

// A step is an operation whose operands index instruction.values.
type step struct {
	ir.Op
	mask        uint64
	result      int32
	operandSize uint8 // as Eval or Intrinsic wants it
}

const (
	maxCached = 1 << 20 // operations; a run through zeros would otherwise fill memory
	lookAhead = 16      // instructions
)

func (m *Machine) fetch() (*instruction, *Stop) {
	previous := m.last
	if m.Memory.codeChanged || m.cached > maxCached {
		clear(m.lifted)
		m.Memory.codeChanged, m.cached = false, 0
	} else if previous != nil && previous.follows != nil && previous.follows.pc == m.PC {
		m.last = previous.follows
		return m.last, nil
	}
	in := m.lifted[m.PC]
	if in == nil {
		in, _ = m.lift(m.PC, lookAhead)
	}
	switch {
	case in == nil && m.Memory.page(m.PC) != nil:
		return nil, &Stop{Reason: Undecodable, PC: m.PC}
	case in == nil && previous != nil:
		return nil, &Stop{Reason: UnmappedCode, PC: previous.pc, Address: m.PC}
	case in == nil:
		return nil, &Stop{Reason: UnmappedCode, PC: m.PC, Address: m.PC}
	case previous != nil:
		previous.follows = in
	}
	m.last = in
	return in, nil
}

// lift caches the instruction at pc and some that follow it in a straight line.
// It also returns the flags that they write before they read them.
func (m *Machine) lift(pc uint64, ahead int) (*instruction, ir.RegSet) {
	var buffer [16]byte
	var dead ir.RegSet
	start := len(m.builder.Ops)
	defer func() { m.builder.Ops = m.builder.Ops[:start] }()
	w := m.code.Over(m.Memory.fetch(pc, buffer[:]), m.code.Place(pc), arch.Unbounded)
	if !w.Lift(&m.builder) {
		return nil, dead
	}
	in, end := &instruction{pc: pc, end: w.After().PC}, len(m.builder.Ops)
	if ahead > 0 && (end == start || m.builder.Ops[end-1].Code < ir.Unmodelled) && m.lifted[in.end] == nil {
		in.follows, dead = m.lift(in.end, ahead-1)
	}
	dead = m.prepare(in, start, dead)
	m.lifted[pc] = in
	m.cached += len(in.values)
	return in, dead
}

// prepare turns the builder's operations from start into steps, less those that only feed dead flags.
func (m *Machine) prepare(in *instruction, start int, dead ir.RegSet) ir.RegSet {
	ops := m.builder.Ops[start:]
	in.values, in.steps = make([]Value, len(ops)+1), make([]step, 0, len(ops))
	used := make([]bool, len(ops)+1)
	place := func(v ir.Ref) ir.Ref { return max(v-ir.Ref(start)+1, 0) }
	for i, op := range slices.Backward(ops) {
		switch flag := op.Code == ir.Put && m.spec.Registers[op.Reg].Size == 1; {
		case op.Code == ir.Const, op.Code == ir.Addr, op.Code == ir.Undef:
			in.values[i+1].Bits = op.Imm
			continue
		case flag && dead.Has(op.Reg), !used[i+1] && !hasEffect(op):
			continue
		case flag:
			dead = dead.With(op.Reg)
		case op.Code == ir.Get:
			dead = dead.Without(op.Reg)
		}
		in.use.note(op, m.builder.Ops)
		s := step{Op: op, mask: ir.Mask(int(op.Size)), result: int32(i + 1), operandSize: op.Size}
		if op.Code == ir.CallIntrinsic && op.B != ir.None {
			s.operandSize = m.builder.Ops[op.B].Size
		} else if op.Code != ir.CallIntrinsic && op.A != ir.None {
			s.operandSize = m.builder.Ops[op.A].Size
		}
		s.A, s.B, s.C = place(op.A), place(op.B), place(op.C)
		used[s.A], used[s.B], used[s.C] = true, true, true
		in.steps = append(in.steps, s)
	}
	slices.Reverse(in.steps)
	return dead
}

// hasEffect counts a load, which may fault.
func hasEffect(op ir.Op) bool {
	if op.Code == ir.CallIntrinsic {
		return !ir.Intrinsic(op.Imm).Pure()
	}
	return op.Code == ir.Put || op.Code == ir.Load || op.Code == ir.Store || op.Code >= ir.Unmodelled
}
