package x86

import "rea/internal/native/ir"

// An aluOp is one of the eight operations that share their encodings.
type aluOp uint8

const (
	aluAdd aluOp = iota
	aluOr
	aluAdc
	aluSbb
	aluAnd
	aluSub
	aluXor
	aluCmp
)

// arithmeticForm lifts opcodes 0x00 to 0x3f.
func (l *lifter) arithmeticForm() {
	op, size := aluOp(l.op>>3), l.operandSize()
	switch form := l.op & 7; {
	case form >= 6:
		l.unknown = true
	case form >= 4:
		l.rm = 0
		l.arithmetic(op, l.immediate(size))
	case l.sameRegister() && l.arithmeticOnItself(op, size):
	case form < 2:
		l.arithmetic(op, l.get(l.reg, size))
	default:
		if r := l.alu(op, l.get(l.reg, size), l.read(size)); op != aluCmp {
			l.put(l.reg, r)
		}
	}
}

// arithmeticOnItself lifts the idioms whose result does not depend on the register.
func (l *lifter) arithmeticOnItself(op aluOp, size int) bool {
	switch op {
	case aluXor, aluSub:
		l.putConst(l.rm, size, 0)
		l.zeroFlags()
	case aluCmp:
		l.zeroFlags()
	case aluSbb:
		borrow := l.flag(CF)
		l.write(l.Unary(ir.Neg, l.Resize(borrow, size)))
		l.setFlag(ZF, l.Not(borrow))
		l.setFlag(SF, borrow)
		l.setFlag(LT, borrow)
		l.setFlag(PF, l.Const(1, 1))
		l.clearFlags(OF)
	default:
		return false
	}
	return true
}

// arithmetic applies op to the ModRM operand and b.
func (l *lifter) arithmetic(op aluOp, b ir.Ref) {
	size := l.Size(b)
	switch {
	case l.lock && l.memory:
		l.lockedArithmetic(op, b)
	case l.immSize > 0 && (op == aluOr && l.imm == -1 || op == aluAnd && l.imm == 0):
		l.logicFlags(b)
		l.write(b)
	case op == aluCmp:
		l.subtract(l.read(size), b)
	default:
		l.write(l.alu(op, l.read(size), b))
	}
}

// alu computes a op b and sets the flags.
func (l *lifter) alu(op aluOp, a, b ir.Ref) ir.Ref {
	switch op {
	case aluAdd:
		return l.add(a, b)
	case aluSub, aluCmp:
		return l.subtract(a, b)
	case aluAdc:
		r, carry, overflow := l.AddWithCarry(a, b, l.flag(CF))
		l.setFlag(CF, carry)
		l.overflowFlags(l.resultFlags(r), overflow)
		return r
	case aluSbb:
		return l.subtractWithBorrow(a, b)
	}
	r := l.Binary([...]ir.Opcode{aluOr: ir.Or, aluAnd: ir.And, aluXor: ir.Xor}[op], a, b)
	l.logicFlags(r)
	return r
}

func (l *lifter) subtractWithBorrow(a, b ir.Ref) ir.Ref {
	r, below, less := l.SubWithBorrow(a, b, l.flag(CF))
	l.setFlag(CF, below)
	l.setFlag(LT, less)
	l.setFlag(OF, l.Binary(ir.Xor, l.resultFlags(r), less))
	return r
}

// addExtended lifts adcx and adox.
func (l *lifter) addExtended() {
	chain := CF
	if l.prefix == prefixF3 {
		chain = OF
	}
	l.unknown = l.prefix != prefix66 && l.prefix != prefixF3
	r, carry, _ := l.AddWithCarry(l.get(l.reg, l.gprSize()), l.read(l.gprSize()), l.flag(chain))
	l.put(l.reg, r)
	if chain == OF {
		l.overflowFlags(l.flag(SF), carry)
	} else {
		l.setFlag(CF, carry)
	}
}

// step lifts inc and dec, which leave the carry alone.
func (l *lifter) step(down bool, size int) {
	delta := l.Const(size, 1)
	if down {
		delta = l.Const(size, ^uint64(0))
	}
	if l.lock && l.memory {
		old := l.Intrinsic(ir.AtomicAdd, size, l.operandAddress(), delta)
		l.addFlags(old, delta, l.Binary(ir.Add, old, delta))
		return
	}
	a := l.read(size)
	r := l.Binary(ir.Add, a, delta)
	l.addFlags(a, delta, r)
	l.write(r)
}

func (l *lifter) unaryGroup(size int) {
	l.unknown = l.lock
	switch group := l.reg & 7; group {
	case 0, 1:
		l.logicFlags(l.Binary(ir.And, l.read(size), l.immediate(size)))
	case 2:
		l.write(l.Unary(ir.Not, l.read(size)))
	case 3:
		a, zero := l.read(size), l.Const(size, 0)
		r := l.Unary(ir.Neg, a)
		l.resultFlags(r)
		l.setFlag(CF, l.Compare(ir.Ne, a, zero))
		l.setFlag(OF, l.Compare(ir.SubOverflows, zero, a))
		l.setFlag(LT, l.Compare(ir.LessS, zero, a))
		l.write(r)
	case 4, 5:
		l.multiplyWide(size, group == 5)
	default:
		l.divide(size, group == 7)
	}
}

// multiply lifts the forms of imul that keep the low half.
func (l *lifter) multiply(a, b ir.Ref) {
	low := l.Binary(ir.Mul, a, b)
	l.multiplyFlags(l.Binary(ir.MulHighS, a, b), low, true)
	l.put(l.reg, low)
}

// multiplyFlags sets CF and OF when the low half is not the whole product.
func (l *lifter) multiplyFlags(high, low ir.Ref, signed bool) {
	var overflow ir.Ref
	if signed {
		overflow = l.Compare(ir.Ne, high, l.ShiftBy(ir.ShrS, low, 8*l.Size(low)-1))
	} else {
		overflow = l.CompareConst(ir.Ne, high, 0)
	}
	l.setFlag(CF, overflow)
	l.setFlag(OF, overflow)
}

func (l *lifter) multiplyWide(size int, signed bool) {
	upper, extend := ir.MulHighU, ir.ZeroExt
	if signed {
		upper, extend = ir.MulHighS, ir.SignExt
	}
	a, b := l.get(0, size), l.read(size)
	high, low := l.Binary(upper, a, b), l.Binary(ir.Mul, a, b)
	l.multiplyFlags(high, low, signed)
	if size == 1 {
		l.Put(RAX, 0, l.Binary(ir.Mul, l.Convert(extend, 2, a), l.Convert(extend, 2, b)))
		return
	}
	l.put(uint8(RAX), low)
	l.put(uint8(RDX), high)
}

func (l *lifter) divide(size int, signed bool) {
	div, rem := ir.DivWideU, ir.RemWideU
	if signed {
		div, rem = ir.DivWideS, ir.RemWideS
	}
	upper := uint8(RDX)
	divisor := l.read(size)
	if size == 1 {
		upper, l.rex = 4, false // ah, whatever the prefix said of the divisor
	}
	high, low := l.get(upper, size), l.get(0, size)
	l.put(0, l.Ternary(div, high, low, divisor))
	l.put(upper, l.Ternary(rem, high, low, divisor))
}
