package x86

import "rea/internal/native/ir"

// A shift by cl writes its flags even when the count is zero, where the CPU
// keeps them. No compiler relies on that, and reading the old flags would keep
// every earlier comparison alive.

func countMask(size int) uint64 {
	if size == 8 {
		return 63
	}
	return 31
}

func (l *lifter) maskedCount(r ir.Reg, size int) ir.Ref {
	return l.WithConst(ir.And, l.Get(r, 0, 1), countMask(size))
}

func (l *lifter) shiftGroup(size int) {
	group, a := l.reg&7, l.read(size)
	count, n := ir.None, int(uint64(l.imm)&countMask(size))
	switch l.op &^ 1 {
	case 0xd0:
		n = 1
	case 0xd2:
		count = l.maskedCount(RCX, size)
	}
	switch {
	case count == ir.None && n == 0:
		l.write(a)
	case group < 2:
		if count == ir.None {
			count = l.Const(1, uint64(n%(8*size)))
		} else {
			count = l.Get(RCX, 0, 1)
		}
		l.rotate(a, count, group == 0)
	case group < 4:
		l.unknown = n != 1
		l.rotateThroughCarry(a, group == 2)
	default:
		code := [4]ir.Opcode{ir.Shl, ir.ShrU, ir.Shl, ir.ShrS}[group-4]
		if count == ir.None && n < 8*size {
			l.shiftByConstant(code, a, n)
			return
		}
		if count == ir.None {
			count = l.Const(1, uint64(n))
		}
		l.shiftByRegister(code, a, count)
	}
}

func (l *lifter) shiftByConstant(code ir.Opcode, a ir.Ref, n int) {
	lastOut := n - 1
	if code == ir.Shl {
		lastOut = 8*l.Size(a) - n
	}
	l.finishShift(code, a, l.ShiftBy(code, a, n), l.TestBit(a, lastOut))
}

func (l *lifter) shiftByRegister(code ir.Opcode, a, count ir.Ref) {
	// The count of a narrow shift may exceed its width, so work in 32 bits.
	size, extend := l.Size(a), ir.ZeroExt
	if code == ir.ShrS {
		extend = ir.SignExt
	}
	wide := l.Convert(extend, max(size, 4), a)
	allButLast := l.Binary(code, wide, l.WithConst(ir.And, l.WithConst(ir.Sub, count, 1), countMask(size)))
	lastOut := 0
	if code == ir.Shl {
		lastOut = 8*size - 1
	}
	l.finishShift(code, a, l.Extract(l.Binary(code, wide, count), 0, size), l.TestBit(allButLast, lastOut))
}

func (l *lifter) finishShift(code ir.Opcode, a, r, carry ir.Ref) {
	sign := l.resultFlags(r)
	l.setFlag(CF, carry)
	switch code {
	case ir.Shl:
		l.setFlag(OF, l.Binary(ir.Xor, sign, carry))
		l.setFlag(LT, carry)
	case ir.ShrU:
		l.overflowFlags(sign, l.Negative(a))
	default:
		l.clearFlags(OF)
		l.setFlag(LT, sign)
	}
	l.write(r)
}

func (l *lifter) rotate(a, count ir.Ref, left bool) {
	code, carryBit := ir.Rotr, 8*l.Size(a)-1
	if left {
		code, carryBit = ir.Rotl, 0
	}
	r := l.Binary(code, a, count)
	l.finishRotate(a, r, l.TestBit(r, carryBit))
}

// rotateThroughCarry lifts rcl and rcr by one.
func (l *lifter) rotateThroughCarry(a ir.Ref, left bool) {
	top, carry := 8*l.Size(a)-1, l.Resize(l.flag(CF), l.Size(a))
	if left {
		l.finishRotate(a, l.Binary(ir.Or, l.ShiftBy(ir.Shl, a, 1), carry), l.TestBit(a, top))
	} else {
		l.finishRotate(a, l.Binary(ir.Or, l.ShiftBy(ir.ShrU, a, 1), l.ShiftBy(ir.Shl, carry, top)), l.TestBit(a, 0))
	}
}

// finishRotate leaves LT alone, since no signed condition follows a rotation
// and keeping it exact would read the old sign flag.
func (l *lifter) finishRotate(a, r, carry ir.Ref) {
	l.setFlag(CF, carry)
	l.setFlag(OF, l.Negative(l.Binary(ir.Xor, a, r)))
	l.write(r)
}

// doubleShift lifts shld and shrd.
func (l *lifter) doubleShift() {
	size := int(l.opSize)
	width, a, fill := 8*size, l.read(size), l.get(l.reg, size)
	toward, away, lastOut := ir.Shl, ir.ShrU, width-1
	if l.op&8 != 0 {
		toward, away, lastOut = ir.ShrU, ir.Shl, 0
	}
	// A 16-bit count above the width is undefined, so masking it is as good as any result.
	var r, allButLast ir.Ref
	if l.op&1 == 0 {
		n := int(l.imm) & (width - 1)
		if n == 0 {
			l.write(a)
			return
		}
		r = l.Binary(ir.Or, l.ShiftBy(toward, a, n), l.ShiftBy(away, fill, width-n))
		allButLast = l.ShiftBy(toward, a, n-1)
	} else {
		mask := uint64(width - 1)
		n := l.WithConst(ir.And, l.Get(RCX, 0, 1), mask)
		incoming := l.Binary(away, l.ShiftBy(away, fill, 1), l.WithConst(ir.Xor, n, mask))
		r = l.Binary(ir.Or, l.Binary(toward, a, n), incoming)
		allButLast = l.Binary(toward, a, l.WithConst(ir.And, l.WithConst(ir.Sub, n, 1), mask))
	}
	l.setFlag(CF, l.TestBit(allButLast, lastOut))
	l.overflowFlags(l.resultFlags(r), l.Negative(l.Binary(ir.Xor, a, r)))
	l.write(r)
}
