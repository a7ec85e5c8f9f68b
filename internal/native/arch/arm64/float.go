package arm64

import (
	"math"

	"rea/internal/native/arch/emit"
	"rea/internal/native/ir"
)

// floatSizes maps a type field to bytes; 0 is no float.
var floatSizes = [4]int{4, 8, 0, 2}

// directedRounding maps the mode field of frint and fcvt.
var directedRounding = [4]ir.Rounding{ir.RoundEven, ir.RoundUp, ir.RoundDown, ir.RoundZero}

// floatGroup lifts scalar floating point. Half precision is moved and
// converted, but its arithmetic has no model.
func (l *lifter) floatGroup() {
	size := floatSizes[l.field(22, 2)]
	switch {
	case l.is(0x7f20fc00, 0x1e200000):
		l.integerConversion(size)
	case l.is(0xff3e7c00, 0x1e224000):
		l.precisionConversion(size, floatSizes[l.field(15, 2)])
	case size < 4:
		l.unknown = true
	case l.is(0x7f200000, 0x1e000000):
		l.fixedConversion(size)
	case l.is(0xff000000, 0x1f000000):
		l.fusedMultiply(size)
	case l.is(0xff207c00, 0x1e204000):
		l.putScalar(l.rd(), l.floatUnary(l.lane(l.rn(), 0, size)))
	case l.is(0xff20fc07, 0x1e202000) && l.bit(3):
		l.setFlags(l.floatFlags(l.lane(l.rn(), 0, size), l.Const(size, 0)))
	case l.is(0xff201fe0, 0x1e201000):
		l.putScalar(l.rd(), l.Const(size, floatImmediate(l.field(13, 8), size)))
	default:
		l.floatPair(l.lane(l.rn(), 0, size), l.lane(l.rm(), 0, size))
	}
}

func (l *lifter) floatPair(a, b ir.Ref) {
	switch {
	case l.is(0xff20fc07, 0x1e202000):
		l.setFlags(l.floatFlags(a, b))
	case l.is(0xff200c00, 0x1e200400):
		l.setFlagsIf(l.floatFlags(a, b))
	case l.is(0xff200c00, 0x1e200c00):
		l.putScalar(l.rd(), l.Select(l.condition(l.field(12, 4)), a, b))
	case l.is(0xff20cc00, 0x1e200800):
		l.putScalar(l.rd(), l.Binary([4]ir.Opcode{ir.FMul, ir.FDiv, ir.FAdd, ir.FSub}[l.field(12, 2)], a, b))
	case l.is(0xff20cc00, 0x1e204800):
		l.putScalar(l.rd(), l.floatExtremum(a, b, l.bit(12), l.bit(13)))
	case l.is(0xff20fc00, 0x1e208800):
		l.putScalar(l.rd(), l.Unary(ir.FNeg, l.Binary(ir.FMul, a, b)))
	default:
		l.unknown = true
	}
}

func (l *lifter) floatExtremum(a, b ir.Ref, least, preferNumber bool) ir.Ref {
	id := choose(least, ir.FMin32, ir.FMax32)
	if preferNumber {
		id = choose(least, ir.FMinNumber32, ir.FMaxNumber32)
	}
	return l.Intrinsic(emit.BySize(id, l.Size(a)), l.Size(a), a, b)
}

// floatImmediate expands a sign, three bits of exponent and four of fraction.
func floatImmediate(imm, size int) uint64 {
	v := math.Ldexp(float64(16+imm&15), (imm>>4&7^4)-7)
	return ir.FloatBits(choose(imm&0x80 != 0, -v, v), size)
}

func (l *lifter) floatUnary(a ir.Ref) ir.Ref {
	switch op := l.field(15, 6); op {
	case 0:
	case 1, 2, 3:
		return l.Unary([...]ir.Opcode{ir.FAbs, ir.FNeg, ir.FSqrt}[op-1], a)
	case 8, 9, 10, 11:
		return l.Round(a, directedRounding[op&3])
	case 12:
		return l.Round(a, ir.RoundAway)
	case 14, 15:
		return l.Round(a, ir.RoundEven)
	default:
		l.unknown = true
	}
	return a
}

func (l *lifter) fusedMultiply(size int) {
	a, b, addend := l.lane(l.rn(), 0, size), l.lane(l.rm(), 0, size), l.lane(l.ra(), 0, size)
	if l.bit(21) != l.bit(15) {
		a = l.Unary(ir.FNeg, a)
	}
	if l.bit(21) {
		addend = l.Unary(ir.FNeg, addend)
	}
	l.putScalar(l.rd(), l.Ternary(ir.FMulAdd, a, b, addend))
}

func (l *lifter) precisionConversion(from, to int) {
	if l.require(from != 0 && to != 0 && from != to) {
		l.putScalar(l.rd(), l.convertFloat(l.lane(l.rn(), 0, from), to))
	}
}

func (l *lifter) convertFloat(x ir.Ref, size int) ir.Ref {
	switch {
	case l.Size(x) == 2:
		x = l.Intrinsic(ir.HalfToFloat, 4, x)
	case size == 2:
		l.require(l.Size(x) == 4) // going through binary32 would round twice
		return l.Intrinsic(ir.FloatToHalf, 2, x)
	}
	return l.Convert(ir.FConvert, size, x)
}

func (l *lifter) toInteger(x ir.Ref, mode ir.Rounding, size int, signed bool) ir.Ref {
	if mode != ir.RoundZero {
		x = l.Round(x, mode)
	}
	return l.Convert(choose(signed, ir.FToS, ir.FToU), size, x)
}

func (l *lifter) toFloat(x ir.Ref, size int, signed bool) ir.Ref {
	return l.Convert(choose(signed, ir.FFromS, ir.FFromU), size, x)
}

// scaleFloat multiplies x by a power of two.
func (l *lifter) scaleFloat(x ir.Ref, exponent int) ir.Ref {
	return l.WithConst(ir.FMul, x, ir.FloatBits(math.Ldexp(1, exponent), l.Size(x)))
}

func (l *lifter) integerConversion(size int) {
	mode, op, signed := l.field(19, 2), l.field(17, 2), !l.bit(16)
	switch {
	case op == 3:
		l.moveBits(size, mode)
	case size < 4 || op != 0 && mode != 0:
		l.unknown = true
	case op == 1:
		l.putScalar(l.rd(), l.toFloat(l.get(l.rn(), l.size()), size, signed))
	default:
		l.put(l.rd(), l.toInteger(l.lane(l.rn(), 0, size), choose(op == 2, ir.RoundAway, directedRounding[mode]), l.size(), signed))
	}
}

// moveBits lifts fmov between a general and a vector register.
func (l *lifter) moveBits(size, mode int) {
	upper, toVector := size == 0 && mode == 1 && l.bit(31), l.bit(16)
	switch {
	case upper && toVector:
		l.putLane(l.rd(), 1, l.get(l.rn(), 8))
	case upper:
		l.put(l.rd(), l.lane(l.rn(), 1, 8))
	case size == 0 || mode != 0:
		l.unknown = true
	case toVector:
		l.putScalar(l.rd(), l.get(l.rn(), size))
	default:
		l.put(l.rd(), l.lane(l.rn(), 0, size))
	}
}

func (l *lifter) fixedConversion(size int) {
	fraction, signed := 64-l.field(10, 6), !l.bit(16)
	switch l.field(17, 4) {
	case 0b0001:
		l.putScalar(l.rd(), l.scaleFloat(l.toFloat(l.get(l.rn(), l.size()), size, signed), -fraction))
	case 0b1100:
		l.put(l.rd(), l.toInteger(l.scaleFloat(l.lane(l.rn(), 0, size), fraction), ir.RoundZero, l.size(), signed))
	default:
		l.unknown = true
	}
}
