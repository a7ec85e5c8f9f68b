package x86

import "rea/internal/native/ir"

// A laneKind is an operation on one lane of each of two sources.
type laneKind uint8

const (
	lanePlain laneKind = iota // the opcode beside it
	laneAndNot
	laneCompare // gives a mask, with the operands reversed
	laneMin
	laneMax
	laneAddSaturating
	laneSubSaturating
	laneAverage
	laneSign
	laneMulRounded
)

type laneOp struct {
	kind   laneKind
	size   uint8 // 0 where the opcode is something else
	code   ir.Opcode
	signed bool
}

func plain(code ir.Opcode, size uint8) laneOp { return laneOp{code: code, size: size} }

// laneOpOf returns what a packed integer opcode does to each lane.
func laneOpOf(op uint16) laneOp {
	low := uint8(1) << (op & 3)
	switch op - map0F {
	case 0xfc, 0xfd, 0xfe:
		return plain(ir.Add, low)
	case 0xd4:
		return plain(ir.Add, 8)
	case 0xf8, 0xf9, 0xfa, 0xfb:
		return plain(ir.Sub, low)
	case 0xd5:
		return plain(ir.Mul, 2)
	case 0x140:
		return plain(ir.Mul, 4)
	case 0xe4:
		return plain(ir.MulHighU, 2)
	case 0xe5:
		return plain(ir.MulHighS, 2)
	case 0x54, 0xdb:
		return plain(ir.And, 8)
	case 0x56, 0xeb:
		return plain(ir.Or, 8)
	case 0x57, 0xef:
		return plain(ir.Xor, 8)
	case 0x55, 0xdf:
		return laneOp{kind: laneAndNot, size: 8}
	case 0x74, 0x75, 0x76:
		return laneOp{kind: laneCompare, size: low, code: ir.Eq}
	case 0x129:
		return laneOp{kind: laneCompare, size: 8, code: ir.Eq}
	case 0x64, 0x65, 0x66, 0x137:
		return laneOp{kind: laneCompare, size: low, code: ir.LessS}
	case 0xda, 0xea, 0xde, 0xee:
		return laneOp{kind: laneMin + laneKind(op>>2&1), size: 1 << (op >> 5 & 1), signed: op&0x20 != 0}
	case 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e, 0x13f:
		return laneOp{kind: laneMin + laneKind(op>>2&1), size: [4]uint8{1, 4, 2, 4}[op&3], signed: op&2 == 0}
	case 0xdc, 0xdd, 0xec, 0xed:
		return laneOp{kind: laneAddSaturating, size: low, signed: op&0x20 != 0}
	case 0xd8, 0xd9, 0xe8, 0xe9:
		return laneOp{kind: laneSubSaturating, size: low, signed: op&0x20 != 0}
	case 0xe0, 0xe3:
		return laneOp{kind: laneAverage, size: 1 << (op & 1)}
	case 0x108, 0x109, 0x10a:
		return laneOp{kind: laneSign, size: low}
	case 0x10b:
		return laneOp{kind: laneMulRounded, size: 2}
	}
	return laneOp{}
}

// onItself returns the slot that op gives whenever its sources are equal.
func (op laneOp) onItself() (slot uint64, constant bool) {
	if op.code == ir.Eq {
		return ^uint64(0), true
	}
	return 0, op.code == ir.Xor || op.code == ir.Sub || op.code == ir.LessS || op.kind == laneAndNot || op.kind == laneSubSaturating
}

func (l *lifter) applyLaneOp(op laneOp, a, b ir.Ref) ir.Ref {
	size := int(op.size)
	switch op.kind {
	case laneAndNot:
		return l.Binary(ir.And, l.Unary(ir.Not, a), b)
	case laneCompare:
		return l.Mask(l.Compare(op.code, b, a), size)
	case laneMin:
		return l.Min(a, b, op.signed)
	case laneMax:
		return l.Max(a, b, op.signed)
	case laneAddSaturating:
		return l.AddSaturating(a, b, op.signed)
	case laneSubSaturating:
		return l.SubSaturating(a, b, op.signed)
	case laneAverage:
		sum := l.WithConst(ir.Add, l.Binary(ir.Add, l.Resize(a, 4), l.Resize(b, 4)), 1)
		return l.Resize(l.ShiftBy(ir.ShrU, sum, 1), size)
	case laneSign:
		return l.Select(l.Negative(b), l.Unary(ir.Neg, a), l.Select(l.CompareConst(ir.Eq, b, 0), b, a))
	case laneMulRounded:
		return l.Resize(l.ShiftBy(ir.ShrS, l.WithConst(ir.Add, l.WideProduct(a, b, true), 0x4000), 15), size)
	default:
		return l.Binary(op.code, a, b)
	}
}

func (l *lifter) integerVector() bool {
	if op := laneOpOf(l.op); op.size != 0 {
		if slot, constant := op.onItself(); constant && l.first() == l.second() {
			l.each(8, func(int) ir.Ref { return l.Const(8, slot) })
		} else {
			l.eachPair(int(op.size), func(a, b ir.Ref) ir.Ref { return l.applyLaneOp(op, a, b) })
		}
		return true
	}
	switch l.op - map0F {
	case 0x11c, 0x11d, 0x11e:
		size := 1 << (l.op & 3)
		l.convertLanes(size, size, l.Abs)
	case 0x120, 0x121, 0x122, 0x123, 0x124, 0x125, 0x130, 0x131, 0x132, 0x133, 0x134, 0x135:
		from, to := [...]int{1, 1, 1, 2, 2, 4}[l.op&7], [...]int{2, 4, 8, 4, 8, 8}[l.op&7]
		l.convertLanes(from, to, func(x ir.Ref) ir.Ref { return l.Extend(x, to, l.op&0x10 == 0) })
	case 0x101, 0x102, 0x105, 0x106:
		code := [2]ir.Opcode{ir.Add, ir.Sub}[l.op>>2&1]
		l.eachNeighbours(1<<(l.op&3), func(a, b ir.Ref) ir.Ref { return l.Binary(code, a, b) })
	case 0x103:
		l.eachNeighbours(2, func(a, b ir.Ref) ir.Ref { return l.AddSaturating(a, b, true) })
	case 0x107:
		l.eachNeighbours(2, func(a, b ir.Ref) ir.Ref { return l.SubSaturating(a, b, true) })
	case 0x63, 0x67:
		l.pack(2, l.op&4 == 0)
	case 0x6b, 0x12b:
		l.pack(4, l.op < map0F38)
	case 0x117:
		l.testVector(8, ^uint64(0))
	case 0x10e, 0x10f:
		size := 4 << (l.op & 1)
		l.testVector(size, 1<<(8*size-1))
	case 0x141:
		l.minimumPosition()
	default:
		return l.vectorProduct() || l.vectorShift() || l.aes()
	}
	return true
}

func (l *lifter) vectorProduct() bool {
	a, b := l.first(), l.second()
	switch l.op - map0F {
	case 0xf4, 0x128: // pmuludq, pmuldq
		l.each(8, func(i int) ir.Ref { return l.WideProduct(l.lane(a, 2*i, 4), l.lane(b, 2*i, 4), l.op >= map0F38) })
	case 0xf5: // pmaddwd
		term := func(i int) ir.Ref { return l.WideProduct(l.lane(a, i, 2), l.lane(b, i, 2), true) }
		l.each(4, func(i int) ir.Ref { return l.Binary(ir.Add, term(2*i), term(2*i+1)) })
	case 0x104: // pmaddubsw
		term := func(i int) ir.Ref {
			return l.Binary(ir.Mul, l.Extend(l.lane(a, i, 1), 2, false), l.Extend(l.lane(b, i, 1), 2, true))
		}
		l.each(2, func(i int) ir.Ref { return l.AddSaturating(term(2*i), term(2*i+1), true) })
	case 0xf6: // psadbw
		l.each(8, func(i int) ir.Ref {
			sum := ir.None
			for k := 8 * i; k < 8*i+8; k++ {
				sum = l.plus(sum, l.Resize(l.Distance(l.lane(a, k, 1), l.lane(b, k, 1), false), 4))
			}
			return l.Resize(sum, 8)
		})
	case 0x244: // pclmulqdq
		l.each(8, func(i int) ir.Ref {
			x, y := l.lane(a, i&^1+l.control(0, 1), 8), l.lane(b, i&^1+l.control(4, 1), 8)
			return l.Intrinsic(ir.CarrylessLow+ir.Intrinsic(i&1), 8, x, y)
		})
	default:
		return false
	}
	return true
}

func (l *lifter) vectorShift() bool {
	switch l.op - map0F {
	case 0x71, 0x72, 0x73:
		l.shiftByImmediate()
	case 0xd1, 0xd2, 0xd3, 0xe1, 0xe2, 0xf1, 0xf2, 0xf3:
		code := [4]ir.Opcode{1: ir.ShrU, ir.ShrS, ir.Shl}[l.op>>4&3]
		size, count := 1<<(l.op&3), l.lane(l.second(), 0, 8)
		l.each(size, func(i int) ir.Ref { return l.ShiftOrFill(code, l.lane(l.first(), i, size), count) })
	case 0x145, 0x146, 0x147:
		code := [4]ir.Opcode{1: ir.ShrU, ir.ShrS, ir.Shl}[l.op&3]
		l.eachPair(l.wSize(), func(a, b ir.Ref) ir.Ref { return l.ShiftOrFill(code, a, b) })
	default:
		return false
	}
	return true
}

func (l *lifter) shiftByImmediate() {
	group, count := l.reg&7, l.control(0, 8)
	if l.reg = l.rm; l.encoding == vex {
		l.reg = l.vvvv // ModRM's field holds the group, so the destination is here
	}
	size, source := 1<<(l.op&3), l.second()
	switch {
	case l.memory:
		l.unknown = true
	case group == 3 && size == 8:
		l.slide(count, source)
	case group == 7 && size == 8:
		l.slide(-count, source)
	case group&1 == 0 && group != 0:
		code := [4]ir.Opcode{1: ir.ShrU, ir.ShrS, ir.Shl}[group/2]
		l.convertLanes(size, size, func(x ir.Ref) ir.Ref { return l.ShiftBy(code, x, count) })
	default:
		l.unknown = true
	}
}

func (l *lifter) pack(from int, signed bool) {
	perSource := l.block() / from
	l.each(from/2, func(i int) ir.Ref {
		source := l.either(i/perSource&1 == 1)
		return l.NarrowSaturating(l.lane(source, i/(2*perSource)*perSource+i%perSource, from), true, signed)
	})
}

// testVector lifts ptest and vtestps, which look at the bits of mask in each lane.
func (l *lifter) testVector(size int, mask uint64) {
	both, only := l.Const(size, 0), l.Const(size, 0)
	for i := range l.width() / size {
		a, b := l.lane(l.destination(), i, size), l.lane(l.second(), i, size)
		both = l.Binary(ir.Or, both, l.Binary(ir.And, a, b))
		only = l.Binary(ir.Or, only, l.Binary(ir.And, l.Unary(ir.Not, a), b))
	}
	l.setFlag(ZF, l.CompareConst(ir.Eq, l.WithConst(ir.And, both, mask), 0))
	l.setFlag(CF, l.CompareConst(ir.Eq, l.WithConst(ir.And, only, mask), 0))
	l.clearFlags(OF, SF, PF, LT)
}

// minimumPosition lifts phminposuw.
func (l *lifter) minimumPosition() {
	least, position := l.lane(l.second(), 0, 2), l.Const(2, 0)
	for i := 1; i < 8; i++ {
		x := l.lane(l.second(), i, 2)
		lower := l.Compare(ir.LessU, x, least)
		least, position = l.Select(lower, x, least), l.Select(lower, l.Const(2, uint64(i)), position)
	}
	l.fill(l.destination(), 2, 2, func(i int) ir.Ref { return [2]ir.Ref{least, position}[i] })
}
