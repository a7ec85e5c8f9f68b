package emu

import (
	"math"

	"rea/internal/native/ir"
)

// Eval is ir.Eval with x87 values, and with this CPU's answers where the IR has
// none. It reports false for a wide division that faults, and for an operation that is not pure.
func (m *Machine) Eval(code ir.Opcode, size, operandSize int, a, b, c Value, imm uint64) (Value, bool) {
	if size > 8 || operandSize > 8 {
		return evalExtended(code, size, operandSize, a, b, c, imm)
	}
	v, ok := ir.Eval(code, size, operandSize, a.Bits, b.Bits, c.Bits, imm)
	if ok {
		return Value{Bits: v}, true
	}
	switch code {
	case ir.DivU, ir.DivS: // by zero, or the least number by -1
		if b.Bits == 0 {
			return Value{}, true
		}
		return a, true
	case ir.RemU, ir.RemS:
		if b.Bits == 0 {
			return a, true
		}
		return Value{}, true
	case ir.FToS, ir.FToU:
		return Value{Bits: m.outOfRange(ir.Float(a.Bits, operandSize), size, code == ir.FToS)}, true
	}
	return Value{}, false
}

func (m *Machine) outOfRange(f float64, size int, signed bool) uint64 {
	most := ir.Mask(size)
	switch {
	case !m.spec.Saturates, signed && f < 0:
		return most>>1 + 1
	case math.IsNaN(f), f < 0:
		return 0
	case signed:
		return most >> 1
	}
	return most
}

// Intrinsic runs an intrinsic. valueSize is the size of its second argument or,
// without one, of its result. The machine has no optional CPU features, and its clock is the step count.
func (m *Machine) Intrinsic(id ir.Intrinsic, valueSize int, a, b, c uint64) uint64 {
	switch {
	case id.Pure():
		return id.Definition().Eval(a, b, c)
	case id.IsAtomic():
		return m.atomic(id, valueSize, a, b, c)
	case id >= ir.CopyForward && id <= ir.ScanByte:
		return m.block(id, valueSize, a, b, c)
	case id == ir.Timestamp:
		return m.Steps
	}
	return 0
}

func (m *Machine) atomic(id ir.Intrinsic, size int, address, v, desired uint64) uint64 {
	old := m.Memory.Load(address, size)
	switch id {
	case ir.AtomicLoad:
		return old
	case ir.AtomicAdd:
		v += old
	case ir.AtomicAnd:
		v &= old
	case ir.AtomicOr:
		v |= old
	case ir.AtomicXor:
		v ^= old
	case ir.AtomicCompareSwap:
		if old != v {
			return old
		}
		v = desired
	}
	m.Memory.Store(address, size, v)
	return old
}

func (m *Machine) block(id ir.Intrinsic, size int, a, b, count uint64) uint64 {
	mem := m.Memory
	for i := range count {
		if mem.Faulted() || i%16 == 15 && !m.Charge(1) {
			break
		}
		switch id {
		case ir.CopyForward:
			mem.Store(a+i, 1, mem.Load(b+i, 1))
		case ir.Fill:
			mem.Store(a+i*uint64(size), size, b)
		case ir.Mismatch:
			if mem.Load(a+i, 1) != mem.Load(b+i, 1) {
				return i
			}
		default:
			if mem.Load(a+i, 1) == b {
				return i
			}
		}
	}
	return count
}
