package arm64

import "rea/internal/native/ir"

// floatThreeSame reads the opcode's low bits, bit 29 and bit 23 as three octal digits.
func (l *lifter) floatThreeSame() {
	size, form := l.floatLaneSize(), l.field(11, 3)<<6|l.field(29, 1)<<3|l.field(23, 1)
	combine := func(a, b ir.Ref) ir.Ref { return l.floatLane(form, a, b) }
	switch form {
	case 0o100, 0o101:
		l.fusedLanes(operand{l.rm(), -1}, size, l.bit(23))
	case 0o010, 0o011, 0o210, 0o610, 0o611:
		form &^= 0o010
		l.eachNeighbours(size, combine)
	default:
		l.eachPair(size, combine)
	}
}

func (l *lifter) floatLane(form int, a, b ir.Ref) ir.Ref {
	switch size := l.Size(a); form {
	case 0o000, 0o001, 0o600, 0o601:
		return l.floatExtremum(a, b, l.bit(23), form < 0o600)
	case 0o200:
		return l.Binary(ir.FAdd, a, b)
	case 0o201:
		return l.Binary(ir.FSub, a, b)
	case 0o211:
		return l.Unary(ir.FAbs, l.Binary(ir.FSub, a, b))
	case 0o310:
		return l.Binary(ir.FMul, a, b)
	case 0o710:
		return l.Binary(ir.FDiv, a, b)
	case 0o400:
		return l.Mask(l.Compare(ir.FEq, a, b), size)
	case 0o410, 0o411:
		return l.Mask(l.Compare(choose(l.bit(23), ir.FLess, ir.FLessEq), b, a), size)
	case 0o510, 0o511:
		return l.Mask(l.Compare(choose(l.bit(23), ir.FLess, ir.FLessEq), l.Unary(ir.FAbs, b), l.Unary(ir.FAbs, a)), size)
	}
	l.unknown = true
	return a
}

// fusedLanes lifts fmla and fmls.
func (l *lifter) fusedLanes(m operand, size int, subtract bool) {
	l.each(size, func(i int) ir.Ref {
		a := l.lane(l.rn(), i, size)
		if subtract {
			a = l.Unary(ir.FNeg, a)
		}
		return l.Ternary(ir.FMulAdd, a, l.laneOf(m, i, size), l.lane(l.rd(), i, size))
	})
}

func (l *lifter) floatTwoRegisters(op int) {
	size, signed := l.floatLaneSize(), !l.unsigned()
	switch {
	case op == 0x16 && signed && !l.bit(23): // fcvtn
		l.narrowing(size/2, func(i int) ir.Ref { return l.convertFloat(l.lane(l.rn(), i, size), size/2) })
	case op == 0x17 && signed && !l.bit(23): // fcvtl
		l.widening(size/2, func(_, k int) ir.Ref { return l.convertFloat(l.lane(l.rn(), k, size/2), size) })
	case op&^3 == 0x0c && l.bit(23):
		l.mapLanes(size, func(x ir.Ref) ir.Ref { return l.floatSignLane(op, x) })
	default:
		l.mapLanes(size, func(x ir.Ref) ir.Ref { return l.floatRoundingLane(op, x) })
	}
}

// floatSignLane lifts a lane of the comparisons with zero, fabs and fneg.
func (l *lifter) floatSignLane(op int, x ir.Ref) ir.Ref {
	size, signed := l.Size(x), !l.unsigned()
	switch zero := l.Const(size, 0); op {
	case 0x0c:
		return l.Mask(l.Compare(choose(signed, ir.FLess, ir.FLessEq), zero, x), size)
	case 0x0d:
		return l.Mask(l.Compare(choose(signed, ir.FEq, ir.FLessEq), x, zero), size)
	case 0x0e:
		return l.Mask(l.Compare(ir.FLess, x, zero), size)
	}
	return l.Unary(choose(signed, ir.FAbs, ir.FNeg), x)
}

// floatRoundingLane lifts a lane of the roundings, the integer conversions and fsqrt.
func (l *lifter) floatRoundingLane(op int, x ir.Ref) ir.Ref {
	size, signed := l.Size(x), !l.unsigned()
	mode := directedRounding[op&1<<1|l.field(23, 1)]
	switch {
	case op&^1 == 0x18 && signed:
		return l.Round(x, mode)
	case op&^1 == 0x18:
		return l.Round(x, choose(op == 0x18, ir.RoundAway, ir.RoundEven))
	case op&^1 == 0x1a:
		return l.toInteger(x, mode, size, signed)
	case op == 0x1c && !l.bit(23):
		return l.toInteger(x, ir.RoundAway, size, signed)
	case op == 0x1d && !l.bit(23):
		return l.toFloat(x, size, signed)
	case op == 0x1f && l.bit(23) && !signed:
		return l.Unary(ir.FSqrt, x)
	}
	l.unknown = true
	return x
}
