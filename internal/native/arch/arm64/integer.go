package arm64

import (
	"rea/internal/native/arch/emit"
	"rea/internal/native/ir"
)

var shiftCodes = [4]ir.Opcode{ir.Shl, ir.ShrU, ir.ShrS, ir.Rotr}

func (l *lifter) registerGroup() {
	size := l.size()
	switch {
	case l.is(0x1f000000, 0x0a000000):
		l.logical(size)
	case l.is(0x1f200000, 0x0b000000):
		l.addShifted(size)
	case l.is(0x1fe00000, 0x0b200000):
		l.addExtended(size)
	case l.is(0x3fe00800, 0x1a800000):
		l.conditionalSelect(size)
	case l.is(0x7f000000, 0x1b000000):
		l.multiplyAdd(size)
	case l.is(0x3fe00410, 0x3a400000):
		l.conditionalCompare(size)
	case l.is(0x7fe00000, 0x1ac00000):
		l.twoSources(size)
	case l.is(0x7fff0000, 0x5ac00000):
		l.oneSource(size)
	case l.is(0x1fe0fc00, 0x1a000000):
		l.addWithCarry(size)
	default:
		// Signing, checking and stripping a pointer all leave it as it was.
		l.require(l.is(0xffff8000, 0xdac10000))
	}
}

func (l *lifter) shiftedRegister(size int) ir.Ref {
	l.require(l.field(10, 6) < 8*size)
	return l.ShiftBy(shiftCodes[l.field(22, 2)], l.get(l.rm(), size), l.field(10, 6))
}

// extendedRegister gives Rm extended as the option field says.
func (l *lifter) extendedRegister(size int) ir.Ref {
	return l.Extend(l.get(l.rm(), min(1<<l.field(13, 2), size)), size, l.bit(15))
}

func (l *lifter) logical(size int) {
	op, r := l.field(29, 2), l.shiftedRegister(size)
	if l.bit(21) {
		r = l.Unary(ir.Not, r)
	}
	if op != 1 || l.rn() != zeroRegister {
		r = l.Binary([4]ir.Opcode{ir.And, ir.Or, ir.Xor, ir.And}[op], l.get(l.rn(), size), r)
	}
	if op == 3 {
		l.setFlags(l.logicFlags(r))
	}
	l.put(l.rd(), r)
}

// sum gives a plus or minus b, as bit 30 says.
func (l *lifter) sum(a, b ir.Ref) ir.Ref { return l.Binary(choose(l.bit(30), ir.Sub, ir.Add), a, b) }

func (l *lifter) sumFlags(a, b, r ir.Ref) flags {
	if l.bit(30) {
		return l.subtractFlags(a, b, r)
	}
	return l.addFlags(a, b, r)
}

func (l *lifter) addOrSubtract(a, b ir.Ref) {
	r := l.sum(a, b)
	if l.bit(29) {
		l.setFlags(l.sumFlags(a, b, r))
	}
	l.put(l.rd(), r)
}

func (l *lifter) addShifted(size int) {
	l.require(l.field(22, 2) != 3)
	if l.rn() == zeroRegister && l.field(29, 2) == 2 {
		l.put(l.rd(), l.Unary(ir.Neg, l.shiftedRegister(size)))
		return
	}
	l.addOrSubtract(l.get(l.rn(), size), l.shiftedRegister(size))
}

func (l *lifter) addExtended(size int) {
	l.require(l.field(10, 3) <= 4)
	a, b := l.getOrSP(l.rn(), size), l.ShiftBy(ir.Shl, l.extendedRegister(size), l.field(10, 3))
	if l.bit(29) {
		l.addOrSubtract(a, b)
	} else {
		l.putOrSP(l.rd(), l.sum(a, b))
	}
}

func (l *lifter) addWithCarry(size int) {
	a, b, carry := l.get(l.rn(), size), l.get(l.rm(), size), l.flag(C)
	var r, overflow ir.Ref
	var f flags
	if l.bit(30) {
		var below, less ir.Ref
		r, below, less = l.SubWithBorrow(a, b, l.Not(carry))
		sign := l.Negative(r)
		f = flags{sign, l.CompareConst(ir.Eq, r, 0), l.Not(below), l.Binary(ir.Xor, sign, less), less}
	} else {
		r, carry, overflow = l.AddWithCarry(a, b, carry)
		f = l.carryFlags(r, carry, overflow)
	}
	if l.bit(29) {
		l.setFlags(f)
	}
	l.put(l.rd(), r)
}

func (l *lifter) conditionalCompare(size int) {
	var b ir.Ref
	if l.bit(11) {
		b = l.Const(size, uint64(l.rm()))
	} else {
		b = l.get(l.rm(), size)
	}
	a := l.get(l.rn(), size)
	l.setFlagsIf(l.sumFlags(a, b, l.sum(a, b)))
}

func (l *lifter) conditionalSelect(size int) {
	code, op := l.field(12, 4), l.field(30, 1)<<1|l.field(10, 1)
	if l.rn() == l.rm() && code < 14 && (op == 1 || op == 2 && l.rn() == zeroRegister) {
		r := l.Extend(l.condition(code^1), size, false)
		if op == 2 { // csetm
			r = l.Unary(ir.Neg, r)
		} else if l.rn() != zeroRegister { // cinc, else cset
			r = l.Binary(ir.Add, l.get(l.rn(), size), r)
		}
		l.put(l.rd(), r)
		return
	}
	otherwise := l.get(l.rm(), size)
	switch op {
	case 1:
		otherwise = l.offset(otherwise, 1)
	case 2:
		otherwise = l.Unary(ir.Not, otherwise)
	case 3:
		otherwise = l.Unary(ir.Neg, otherwise)
	}
	l.put(l.rd(), l.Select(l.condition(code), l.get(l.rn(), size), otherwise))
}

func (l *lifter) multiplyAdd(size int) {
	op, signed := l.field(21, 2), !l.bit(23)
	if !l.require(op == 0 && signed || size == 8 && (op == 1 || op == 2)) {
		return
	}
	operand := choose(op == 1, 4, size)
	a, b := l.Extend(l.get(l.rn(), operand), size, signed), l.Extend(l.get(l.rm(), operand), size, signed)
	if op == 2 {
		l.put(l.rd(), l.Binary(choose(signed, ir.MulHighS, ir.MulHighU), a, b))
		return
	}
	r := l.Binary(ir.Mul, a, b)
	if l.ra() != zeroRegister {
		r = l.Binary(choose(l.bit(15), ir.Sub, ir.Add), l.get(l.ra(), size), r)
	} else if l.bit(15) {
		r = l.Unary(ir.Neg, r)
	}
	l.put(l.rd(), r)
}

func (l *lifter) twoSources(size int) {
	switch op := l.field(10, 6); {
	case op == 2, op == 3:
		l.put(l.rd(), l.Binary(choose(op == 3, ir.DivS, ir.DivU), l.get(l.rn(), size), l.get(l.rm(), size)))
	case op&^3 == 8:
		count := l.WithConst(ir.And, l.get(l.rm(), 1), uint64(8*size-1))
		l.put(l.rd(), l.Binary(shiftCodes[op&3], l.get(l.rn(), size), count))
	case op&^7 == 16:
		id := choose(op&4 != 0, ir.CRC32C8, ir.CRC8) + ir.Intrinsic(op&3)
		l.put(l.rd(), l.Intrinsic(id, 4, l.get(l.rn(), 4), l.get(l.rm(), 1<<(op&3))))
	default:
		l.unknown = true
	}
}

func (l *lifter) oneSource(size int) {
	r := l.get(l.rn(), size)
	switch op := l.field(10, 6); {
	case op == 0:
		r = l.Intrinsic(emit.BySize(ir.BitReverse32, size), size, r)
	case op == 1: // rev16
		const even = 0x00ff00ff00ff00ff
		r = l.Binary(ir.Or, l.ShiftBy(ir.Shl, l.WithConst(ir.And, r, even), 8), l.WithConst(ir.And, l.ShiftBy(ir.ShrU, r, 8), even))
	case op == 2 && size == 8: // rev32
		r = l.ShiftBy(ir.Rotr, l.Unary(ir.ByteSwap, r), 32)
	case op == 2, op == 3 && size == 8:
		r = l.Unary(ir.ByteSwap, r)
	case op == 4:
		r = l.Unary(ir.LeadingZeros, r)
	case op == 5:
		r = l.leadingSigns(r)
	default:
		l.unknown = true
	}
	l.put(l.rd(), r)
}

func (l *lifter) leadingSigns(x ir.Ref) ir.Ref {
	magnitude := l.Binary(ir.Xor, x, l.ShiftBy(ir.ShrS, x, 8*l.Size(x)-1))
	return l.WithConst(ir.Sub, l.Unary(ir.LeadingZeros, magnitude), 1)
}
