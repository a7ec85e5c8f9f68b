package program

import (
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A linear is a value in straight-line code: some unknown, plus an offset.
type linear struct {
	unknown int32 // 0 for a constant, or 1 + r for what register r held at the start
	offset  uint64
}

// A slotValue is what a store left in a word of memory.
type slotValue struct {
	linear
	source ir.Op  // the operation that gave it
	push   *ir.Op // the store, if the caller pushed it and nothing still reads it
}

// effects follows straight-line code through the stack. On the way it rewrites the steps of routines so that they
// make sense in their caller: the return address, which C cannot see, is neither stored nor loaded,
// and a constant that the caller pushed for the routine is used directly.
type effects struct {
	spec      *arch.Spec
	volatile  ir.RegSet
	registers [ir.MaxRegs]linear
	memory    map[linear]slotValue
	unknowns  int32
	values    []linear // of the current step's operations

	links   map[linear]bool // the return addresses of routines
	used    ir.RegSet       // whose first values are computed with, rather than saved
	globals []uint64        // that are read
	stores  bool
}

func newEffects(p *Program) *effects {
	e := &effects{
		spec: p.Code.Spec(), volatile: p.Platform.C.Volatile(), unknowns: ir.MaxRegs,
		memory: map[linear]slotValue{}, links: map[linear]bool{},
	}
	for r := range e.registers {
		e.registers[r] = firstValue(ir.Reg(r))
	}
	if e.spec.CallPushes() {
		e.memory[e.registers[e.spec.SP]] = slotValue{linear: e.fresh()}
	}
	return e
}

func firstValue(r ir.Reg) linear { return linear{unknown: 1 + int32(r)} }

func (e *effects) fresh() linear {
	e.unknowns++
	return linear{unknown: e.unknowns}
}

// returnAddress is where a return would lead now.
func (e *effects) returnAddress() linear {
	if e.spec.CallPushes() {
		return e.memory[e.registers[e.spec.SP]].linear
	}
	return e.registers[e.spec.Link]
}

func (e *effects) changed(r ir.Reg) bool { return e.registers[r] != firstValue(r) }

// borrows reports whether the code treats a register as its caller would.
func (e *effects) borrows(r ir.Reg) bool { return e.used.Has(r) || e.changed(r) }

func (e *effects) apply(s step) {
	word := e.spec.PointerSize
	e.values = e.values[:0]
	for i := range s.ops {
		op := &s.ops[i]
		result, isWord := e.fresh(), int(op.Size) == word
		switch op.Code {
		case ir.Const, ir.Addr:
			result = linear{offset: op.Imm}
		case ir.Get:
			if isWord {
				result = e.registers[op.Reg]
			} else {
				e.use(e.registers[op.Reg])
			}
		case ir.Put:
			e.put(op, result)
		case ir.Load:
			result = e.load(op, s, result)
		case ir.Store:
			e.store(op, s)
		case ir.Call:
			e.call(op, s)
		default:
			result = e.compute(op, result)
		}
		e.values = append(e.values, result)
	}
	if s.links {
		link := e.fresh()
		e.links[link] = true
		e.memory[e.registers[e.spec.SP]] = slotValue{linear: link}
	}
}

func (e *effects) use(t linear) {
	if t.unknown > 0 && t.unknown <= ir.MaxRegs {
		e.used = e.used.With(ir.Reg(t.unknown - 1))
	}
}

func (e *effects) put(op *ir.Op, unknown linear) {
	e.registers[op.Reg] = unknown
	if int(op.Size) == e.spec.PointerSize {
		e.registers[op.Reg] = e.values[op.A]
	}
}

func (e *effects) compute(op *ir.Op, unknown linear) linear {
	for _, ref := range [...]ir.Ref{op.A, op.B, op.C} {
		if ref >= 0 {
			e.use(e.values[ref])
		}
	}
	if op.Code != ir.Add && op.Code != ir.Sub || e.values[op.B].unknown != 0 {
		return unknown
	}
	sum, n := e.values[op.A], e.values[op.B].offset
	if op.Code == ir.Sub {
		n = -n
	}
	sum.offset = (sum.offset + n) & ir.Mask(int(op.Size))
	return sum
}

func (e *effects) load(op *ir.Op, s step, unknown linear) linear {
	address := e.values[op.A]
	e.use(address)
	if address.unknown == 0 {
		e.globals = append(e.globals, address.offset)
	}
	slot, known := e.memory[address]
	if !known {
		return unknown
	}
	isWord := int(op.Size) == e.spec.PointerSize
	isPushedConstant := slot.push != nil && (slot.source.Code == ir.Const || slot.source.Code == ir.Addr)
	switch {
	case isWord && e.links[slot.linear]:
		*op = undefined(op.Size)
	case isWord && isPushedConstant && s.borrowed: // push 0x20; call __EH_prolog3
		*op = slot.source
	default:
		slot.push = nil
		e.memory[address] = slot
	}
	if !isWord {
		return unknown
	}
	return slot.linear
}

func (e *effects) store(op *ir.Op, s step) {
	address, value := e.values[op.A], slotValue{linear: e.values[op.B], source: s.ops[op.B]}
	e.use(address)
	e.stores = true
	if int(op.Size) != e.spec.PointerSize {
		delete(e.memory, address)
		return
	}
	if old := e.memory[address]; old.push != nil && s.borrowed {
		*old.push = undefined(old.push.Size)
	}
	if !s.borrowed && s.writes(e.spec.SP) {
		value.push = op
	}
	e.memory[address] = value
	if e.links[value.linear] {
		*op = undefined(op.Size)
	}
}

func (e *effects) call(op *ir.Op, s step) {
	e.use(e.values[op.A])
	for r := range e.volatile.All() {
		if r != e.spec.Link || !s.returns {
			e.registers[r] = e.fresh()
		}
	}
	for address, slot := range e.memory {
		slot.push = nil // the callee may read it
		e.memory[address] = slot
	}
}

func undefined(size uint8) ir.Op {
	return ir.Op{Code: ir.Undef, Size: size, A: ir.None, B: ir.None, C: ir.None}
}
