package x86

import "rea/internal/native/ir"

func (l *lifter) lockedArithmetic(op aluOp, b ir.Ref) {
	operand := b
	var id ir.Intrinsic
	switch op {
	case aluAdd:
		id = ir.AtomicAdd
	case aluSub:
		id, operand = ir.AtomicAdd, l.Unary(ir.Neg, b)
	case aluAnd:
		id = ir.AtomicAnd
	case aluOr:
		id = ir.AtomicOr
	case aluXor:
		id = ir.AtomicXor
	default:
		l.unknown = true
	}
	if l.base == uint8(RSP) && l.immSize > 0 && l.imm == 0 && (op == aluOr || op == aluAdd) {
		// Compilers prefer this to mfence. As an access it would make the stack slot escape.
		l.Intrinsic(ir.Fence, 0)
		return
	}
	l.alu(op, l.Intrinsic(id, l.Size(b), l.operandAddress(), operand), b)
}

func (l *lifter) exchange(reg uint8, size int) {
	v := l.get(reg, size)
	if l.memory {
		l.put(reg, l.Intrinsic(ir.AtomicExchange, size, l.operandAddress(), v))
		return
	}
	l.put(reg, l.read(size))
	l.write(v)
}

func (l *lifter) exchangeAdd(size int) {
	v := l.get(l.reg, size)
	if l.lock && l.memory {
		old := l.Intrinsic(ir.AtomicAdd, size, l.operandAddress(), v)
		l.add(old, v)
		l.put(l.reg, old)
		return
	}
	old := l.read(size)
	l.put(l.reg, old)
	l.write(l.add(old, v))
}

// compareExchange always writes the accumulator. After a 4-byte success the
// CPU would have kept its upper half, which no compiler relies on.
func (l *lifter) compareExchange(size int) {
	expected, desired := l.get(0, size), l.get(l.reg, size)
	var old ir.Ref
	if l.memory {
		old = l.Intrinsic(ir.AtomicCompareSwap, size, l.operandAddress(), expected, desired)
	} else {
		old = l.read(size)
	}
	l.subtract(expected, old)
	l.put(0, old)
	if !l.memory {
		l.write(l.Select(l.flag(ZF), desired, old))
	}
}

// compareExchangePair lifts cmpxchg8b. No value is wide enough for cmpxchg16b.
func (l *lifter) compareExchangePair() {
	if !l.memory || l.reg&7 != 1 || l.w {
		l.unknown = true
		return
	}
	expected := l.Concat(l.Get(RDX, 0, 4), l.Get(RAX, 0, 4))
	desired := l.Concat(l.Get(RCX, 0, 4), l.Get(RBX, 0, 4))
	old := l.Intrinsic(ir.AtomicCompareSwap, 8, l.operandAddress(), expected, desired)
	l.setFlag(ZF, l.Compare(ir.Eq, expected, old))
	l.put(uint8(RAX), l.Extract(old, 0, 4))
	l.put(uint8(RDX), l.Extract(old, 4, 4))
}
