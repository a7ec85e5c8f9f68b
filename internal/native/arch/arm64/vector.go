package arm64

import "rea/internal/native/ir"

// Most Advanced SIMD instructions have a scalar twin that differs in bit 28 and
// works on the lowest lane alone. One routine lifts both.

func (l *lifter) vectorGroup() {
	switch {
	case l.is(0x8f200400, 0x0e200400):
		l.threeSame()
	case l.is(0x8f200c00, 0x0e200000):
		l.threeDifferent()
	case l.is(0x8f3e0c00, 0x0e200800):
		l.twoRegisters()
	case l.is(0x8f3e0c00, 0x0e300800):
		l.reduction()
	case l.is(0x8fe08400, 0x0e000400):
		l.copyLanes()
	case l.is(0xbf208c00, 0x0e000800):
		l.permute()
	case l.is(0xbfe08400, 0x2e000000):
		l.slide()
	case l.is(0xbfe08c00, 0x0e000000):
		l.lookUp()
	case l.is(0x9ff80400, 0x0f000400):
		l.vectorImmediate()
	case l.is(0x8f800400, 0x0f000400):
		l.shiftImmediate()
	case l.is(0x8f000400, 0x0f000000):
		l.byElement()
	case l.is(0x9fe0fc00, 0x0e809400):
		l.dotProduct(operand{n: l.rm(), fixed: -1})
	case l.is(0xffffcc00, 0x4e284800):
		l.aes()
	case l.is(0xffc08000, 0xce000000): // eor3, bcax
		l.each(8, func(i int) ir.Ref {
			b, c := l.lane(l.rm(), i, 8), l.lane(l.ra(), i, 8)
			if l.bit(21) {
				return l.Binary(ir.Xor, l.lane(l.rn(), i, 8), l.Binary(ir.And, b, l.Unary(ir.Not, c)))
			}
			return l.Binary(ir.Xor, l.lane(l.rn(), i, 8), l.Binary(ir.Xor, b, c))
		})
	default:
		l.unknown = true
	}
}

func (w word) scalar() bool { return w.bit(28) }

func (w word) unsigned() bool { return w.bit(29) }

func (w word) laneSize() int { return 1 << w.field(22, 2) }

func (w word) floatLaneSize() int { return 4 << w.field(22, 1) }

// upper says that a widening or narrowing instruction uses the upper half of its narrow operand.
func (w word) upper() bool { return w.bit(30) && !w.scalar() }

// An operand is the lanes of a register, or one of them over and over.
type operand struct {
	n     int
	fixed int // the lane, or -1
}

func (l *lifter) laneOf(o operand, i, size int) ir.Ref {
	return l.lane(o.n, choose(o.fixed < 0, i, o.fixed), size)
}

// fill writes the lowest bytes of the destination lane by lane, and clears the rest.
func (l *lifter) fill(bytes, size int, lane func(i int) ir.Ref) {
	if l.scalar() {
		l.putScalar(l.rd(), lane(0))
		return
	}
	l.Lanes(Vector(l.rd()), bytes/size, size, lane)
	l.Clear(Vector(l.rd()), bytes, 16)
}

// each computes every lane of the destination.
func (l *lifter) each(size int, lane func(i int) ir.Ref) { l.fill(l.vectorBytes(), size, lane) }

// mapLanes computes every lane of the destination from the same lane of Rn.
func (l *lifter) mapLanes(size int, apply func(x ir.Ref) ir.Ref) {
	l.each(size, func(i int) ir.Ref { return apply(l.lane(l.rn(), i, size)) })
}

// eachPair computes every lane of the destination from the same lanes of Rn and Rm.
func (l *lifter) eachPair(size int, combine func(a, b ir.Ref) ir.Ref) {
	l.each(size, func(i int) ir.Ref { return combine(l.lane(l.rn(), i, size), l.lane(l.rm(), i, size)) })
}

// joined reads lane i of Rn followed by Rm.
func (l *lifter) joined(i, size int) ir.Ref {
	count := l.vectorBytes() / size
	return l.lane(choose(i < count, l.rn(), l.rm()), i%count, size)
}

func (l *lifter) eachNeighbours(size int, combine func(a, b ir.Ref) ir.Ref) {
	l.each(size, func(i int) ir.Ref { return combine(l.joined(2*i, size), l.joined(2*i+1, size)) })
}

// widening computes lanes of twice the size. lane is also told which narrow lane is meant.
func (l *lifter) widening(size int, lane func(i, narrow int) ir.Ref) {
	if l.require(size < 8) {
		l.fill(16, 2*size, func(i int) ir.Ref { return lane(i, i+choose(l.upper(), 8/size, 0)) })
	}
}

// narrowing computes half of the destination, in lanes of the given size.
func (l *lifter) narrowing(size int, lane func(i int) ir.Ref) {
	switch {
	case !l.require(size < 8):
	case l.upper():
		l.Lanes(Vector(l.rd())+1, 8/size, size, lane)
	default:
		l.fill(8, size, lane)
	}
}

// accumulate adds v to lane i of the destination, or subtracts it.
func (l *lifter) accumulate(i int, v ir.Ref, subtract bool) ir.Ref {
	return l.Binary(choose(subtract, ir.Sub, ir.Add), l.lane(l.rd(), i, l.Size(v)), v)
}
