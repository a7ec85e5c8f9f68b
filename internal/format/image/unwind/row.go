package unwind

import (
	"bytes"
	"maps"

	"rea/internal/base/binread"
)

// A RuleKind says how to find the caller's value of a register.
type RuleKind uint8

// The kinds of rule. The frame's address is the stack pointer before the call.
const (
	Lost     RuleKind = iota
	Saved             // in memory, at the frame's address plus Operand
	Value             // it is that sum itself
	Register          // in the register Operand
	SavedAt           // in memory, where Expression says
	Computed          // it is what Expression gives
)

// A Rule says where the caller's value of a register is.
type Rule struct {
	Kind       RuleKind
	Operand    uint64
	Expression []byte
}

// A Row is the rules that hold at one instruction. Registers go by their DWARF numbers.
type Row struct {
	// The frame's address is the register Base plus Offset, unless Expression gives it.
	Base       int
	Offset     uint64
	Expression []byte
	Rules      map[int]Rule // a register without one is unchanged
	Returns    int          // the register that stands for the return address
	Signal     bool         // as for Entry
}

// The call frame instructions. The first three have their first operand in the low six bits.
const (
	opAdvance = 0x40
	opSave    = 0x80
	opRestore = 0xc0
	opLowBits = 0x3f

	opAdvance1          = 0x02
	opAdvance2          = 0x03
	opAdvance4          = 0x04
	opSaveExtended      = 0x05
	opRestoreExtended   = 0x06
	opUndefined         = 0x07
	opSameValue         = 0x08
	opRegister          = 0x09
	opRemember          = 0x0a
	opRecall            = 0x0b
	opFrame             = 0x0c
	opFrameRegister     = 0x0d
	opFrameOffset       = 0x0e
	opFrameExpression   = 0x0f
	opSaveExpression    = 0x10
	opSaveSigned        = 0x11
	opFrameSigned       = 0x12
	opFrameOffsetSigned = 0x13
	opValue             = 0x14
	opValueSigned       = 0x15
	opValueExpression   = 0x16
	opArgumentsSize     = 0x2e
)

// StartsInFrame reports whether the entry moves the frame or saves a register before
// it passes the first instruction, which no function's entry point does.
func (e Entry) StartsInFrame() bool {
	const longestReturnAddress = 8
	// The assembler may move an entry's first instructions to a common entry of its own.
	if e.common.initialOffset > longestReturnAddress {
		return true
	}
	r := e.program
	switch op := r.U8(); op {
	case opFrame:
		// LLVM may restate the entry state, which is at most a return address deep.
		base := column(&r)
		return r.ULEB() > longestReturnAddress || base != e.common.initialBase
	case opFrameOffset:
		return r.ULEB() > 0
	case opFrameRegister, opFrameExpression, opSaveExpression:
		return true
	default:
		return op&^opLowBits == opSave
	}
}

// findInitialFrame sets where the frame's address is before an entry's own instructions.
func (c *common) findInitialFrame() {
	m := machine{common: c, row: Row{Rules: map[int]Rule{}}}
	m.run(c.program, 0)
	c.initialBase = m.row.Base
	c.initialOffset = m.row.Offset
}

// RowAt finds the rules at one of the file's own addresses.
func (t Table) RowAt(pc uint64) (row Row, found bool) {
	// A table that is cut short may still have the entry.
	_ = t.Entries(func(e Entry) bool {
		found = pc-e.Start < e.End-e.Start
		if found {
			row = e.rowAt(pc)
		}
		return !found
	})
	return row, found
}

func (e Entry) rowAt(pc uint64) Row {
	m := machine{common: e.common, row: Row{Rules: map[int]Rule{}, Returns: e.common.returns, Signal: e.common.signal}}
	m.run(e.common.program, 0)
	m.initial, m.remembered = maps.Clone(m.row.Rules), nil
	m.run(e.program, pc-e.Start)
	return m.row
}

// EachPush calls visit for each run of the entry's code that has arguments on the stack, with their size.
func (e Entry) EachPush(visit func(start, end, size uint64)) {
	if !bytes.Contains(new(e.program).Bytes(uint64(e.program.Len())), []byte{opArgumentsSize}) {
		return
	}
	var start, size uint64
	m := machine{common: e.common, row: Row{Rules: map[int]Rule{}}}
	m.pushed = func(now uint64) {
		if size != 0 {
			visit(e.Start+start, e.Start+m.location, size)
		}
		start, size = m.location, now
	}
	m.run(e.program, e.End-e.Start)
	m.location = e.End - e.Start
	m.pushed(0)
}

// A machine runs call frame instructions.
type machine struct {
	*common
	row        Row
	initial    map[int]Rule // once the common entry has run
	remembered []Row
	location   uint64            // how far into the code the rules hold
	pushed     func(size uint64) // may be nil
}

// column reads a register's number. The mask bounds how many rules a row can have.
func column(r *binread.Reader) int { return int(r.ULEB() & 0xff) }

// expression is empty, and not nil, when it is cut short.
func expression(r *binread.Reader) []byte {
	if code := r.Bytes(r.ULEB()); code != nil {
		return code
	}
	return []byte{}
}

// run follows a program as far as the given distance into its code.
func (m *machine) run(r binread.Reader, distance uint64) {
	for m.location = 0; r.Len() > 0 && m.location <= distance; {
		op := r.U8()
		low := op & opLowBits
		switch {
		case op-low == opAdvance:
			m.location += uint64(low) * m.codeFactor
		case op-low == opSave:
			m.row.Rules[int(low)] = Rule{Kind: Saved, Operand: m.scaled(&r, false)}
		case op-low == opRestore:
			m.restore(int(low))
		case op == opAdvance1, op == opAdvance2, op == opAdvance4:
			m.location += r.Uint(1<<(op-opAdvance1)) * m.codeFactor
		default:
			m.step(op, &r)
		}
	}
}

func (m *machine) scaled(r *binread.Reader, signed bool) uint64 {
	if signed {
		return uint64(r.SLEB()) * m.dataFactor
	}
	return r.ULEB() * m.dataFactor
}

func (m *machine) restore(register int) {
	delete(m.row.Rules, register)
	if initial, has := m.initial[register]; has {
		m.row.Rules[register] = initial
	}
}

// step applies an instruction that has all its operands in r, and does not advance.
func (m *machine) step(op uint8, r *binread.Reader) {
	const mostRemembered = 64
	row := &m.row
	set := func(register int, rule Rule) { row.Rules[register] = rule }
	switch op {
	case opSaveExtended, opSaveSigned:
		set(column(r), Rule{Kind: Saved, Operand: m.scaled(r, op == opSaveSigned)})
	case opValue, opValueSigned:
		set(column(r), Rule{Kind: Value, Operand: m.scaled(r, op == opValueSigned)})
	case opRegister:
		set(column(r), Rule{Kind: Register, Operand: r.ULEB()})
	case opSaveExpression:
		set(column(r), Rule{Kind: SavedAt, Expression: expression(r)})
	case opValueExpression:
		set(column(r), Rule{Kind: Computed, Expression: expression(r)})
	case opUndefined:
		set(column(r), Rule{Kind: Lost})
	case opSameValue:
		delete(row.Rules, column(r))
	case opRestoreExtended:
		m.restore(column(r))
	case opRemember:
		if len(m.remembered) < mostRemembered {
			m.remembered = append(m.remembered, *row)
			row.Rules = maps.Clone(row.Rules)
		}
	case opRecall:
		if last := len(m.remembered) - 1; last >= 0 {
			*row, m.remembered = m.remembered[last], m.remembered[:last]
		}
	case opFrame:
		row.Base, row.Expression = column(r), nil
		row.Offset = r.ULEB()
	case opFrameSigned:
		row.Base, row.Expression = column(r), nil
		row.Offset = m.scaled(r, true)
	case opFrameRegister:
		row.Base, row.Expression = column(r), nil
	case opFrameOffset:
		row.Offset = r.ULEB()
	case opFrameOffsetSigned:
		row.Offset = m.scaled(r, true)
	case opFrameExpression:
		row.Expression = expression(r)
	case opArgumentsSize:
		if size := r.ULEB(); m.pushed != nil {
			m.pushed(size)
		}
	}
}
