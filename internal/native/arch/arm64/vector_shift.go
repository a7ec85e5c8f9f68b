package arm64

import (
	"math/bits"

	"rea/internal/native/ir"
)

func rightShift(signed bool) ir.Opcode { return choose(signed, ir.ShrS, ir.ShrU) }

// shiftLane shifts x left by a signed count, which goes right when negative.
func (l *lifter) shiftLane(x, count ir.Ref, round, saturate bool) ir.Ref {
	signed := !l.unsigned()
	left := l.ShiftOrFill(ir.Shl, x, count)
	if saturate {
		left = l.saturateShifted(x, left, l.ShiftOrFill(rightShift(signed), left, count), signed)
	}
	right := l.ShiftOrFill(rightShift(signed), x, l.Unary(ir.Neg, count))
	if round {
		right = l.Binary(ir.Add, right, l.WithConst(ir.And, l.ShiftOrFill(rightShift(signed), x, l.Unary(ir.Not, count)), 1))
	}
	return l.Select(l.Negative(count), right, left)
}

// saturateShifted keeps a left shift of x if shifting it back restored x.
func (l *lifter) saturateShifted(x, shifted, restored ir.Ref, signed bool) ir.Ref {
	limit := l.Const(l.Size(x), ^uint64(0))
	if signed {
		limit = l.Limit(x)
	}
	return l.Select(l.Compare(ir.Eq, restored, x), shifted, limit)
}

func (l *lifter) shiftRight(x ir.Ref, count int, signed, round bool) ir.Ref {
	r := l.ShiftBy(rightShift(signed), x, count)
	if round {
		return l.Binary(ir.Add, r, l.WithConst(ir.And, l.ShiftBy(ir.ShrU, x, count-1), 1))
	}
	return r
}

func (l *lifter) shiftImmediate() {
	op, signed := l.field(11, 5), !l.unsigned()
	size := 1 << bits.Len(uint(l.field(19, 4))) >> 1
	if !l.require(size > 0) {
		return
	}
	left, right := l.field(16, 7)-8*size, 16*size-l.field(16, 7)
	switch op {
	case 0x00, 0x02, 0x04, 0x06: // sshr, ssra, srshr, srsra
		l.each(size, func(i int) ir.Ref {
			r := l.shiftRight(l.lane(l.rn(), i, size), right, signed, op&4 != 0)
			if op&2 != 0 {
				return l.accumulate(i, r, false)
			}
			return r
		})
	case 0x08:
		l.shiftInsert(ir.ShrU, size, right, ir.Mask(size)>>right)
	case 0x0a:
		if signed {
			l.mapLanes(size, func(x ir.Ref) ir.Ref { return l.ShiftBy(ir.Shl, x, left) })
		} else {
			l.shiftInsert(ir.Shl, size, left, ir.Mask(size)<<left)
		}
	case 0x0c, 0x0e: // sqshlu, sqshl
		l.mapLanes(size, func(x ir.Ref) ir.Ref {
			if op == 0x0c {
				x = l.Max(x, l.Const(size, 0), true)
			}
			shifted := l.ShiftBy(ir.Shl, x, left)
			return l.saturateShifted(x, shifted, l.ShiftBy(rightShift(signed), shifted, left), signed)
		})
	case 0x10, 0x11, 0x12, 0x13:
		l.shiftNarrow(size, right, op)
	case 0x14: // sshll
		l.widening(size, func(_, k int) ir.Ref {
			return l.ShiftBy(ir.Shl, l.Extend(l.lane(l.rn(), k, size), 2*size, signed), left)
		})
	case 0x1c, 0x1f: // scvtf, fcvtzs
		l.require(size >= 4)
		l.mapLanes(size, func(x ir.Ref) ir.Ref {
			if op == 0x1c {
				return l.scaleFloat(l.toFloat(x, size, signed), -right)
			}
			return l.toInteger(l.scaleFloat(x, right), ir.RoundZero, size, signed)
		})
	default:
		l.unknown = true
	}
}

// shiftInsert lifts sri and sli, which replace the bits of mask.
func (l *lifter) shiftInsert(code ir.Opcode, size, count int, mask uint64) {
	l.each(size, func(i int) ir.Ref {
		return l.Binary(ir.Or, l.WithConst(ir.And, l.lane(l.rd(), i, size), ^mask), l.ShiftBy(code, l.lane(l.rn(), i, size), count))
	})
}

// shiftNarrow lifts shrn, sqshrun, sqshrn and uqshrn, and their rounding forms.
func (l *lifter) shiftNarrow(size, count, op int) {
	fromSigned := (op&2 == 0) == l.unsigned()
	l.narrowing(size, func(i int) ir.Ref {
		r := l.shiftRight(l.lane(l.rn(), i, 2*size), count, fromSigned, op&1 != 0)
		if op&2 == 0 && !l.unsigned() {
			return l.Resize(r, size)
		}
		return l.NarrowSaturating(r, fromSigned, !l.unsigned())
	})
}
