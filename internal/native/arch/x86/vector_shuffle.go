package x86

import "rea/internal/native/ir"

func (l *lifter) shuffle() bool {
	switch l.op - map0F {
	case 0x14, 0x15:
		l.interleave(l.floatSize(), l.op&1 != 0)
	case 0x60, 0x61, 0x62, 0x68, 0x69, 0x6a:
		l.interleave(1<<(l.op&3), l.op&8 != 0)
	case 0x6c, 0x6d:
		l.interleave(8, l.op&1 != 0)
	case 0x70:
		l.shuffleIntegers()
	case 0xc6:
		l.shuffleFloats(l.floatSize(), l.first())
	case 0x204, 0x205: // vpermilps, vpermilpd
		l.shuffleFloats(4<<(l.op&1), l.second())
	case 0x200, 0x201: // vpermq, vpermpd
		l.each(8, func(i int) ir.Ref { return l.lane(l.second(), l.control(2*i, 2), 8) })
	case 0x206, 0x246: // vperm2f128
		l.each(8, func(i int) ir.Ref {
			choice := l.control(i/2*4, 4)
			if choice&8 != 0 {
				return l.Const(8, 0)
			}
			return l.lane(l.either(choice&2 != 0), choice&1*2+i%2, 8)
		})
	case 0x202, 0x20c:
		l.blend(4)
	case 0x20d:
		l.blend(8)
	case 0x20e:
		l.blend(2)
	case 0x20f: // palignr
		l.slide(l.control(0, 8), l.second(), l.first())
	default:
		return l.variableShuffle()
	}
	return true
}

// variableShuffle lifts the shuffles and blends whose control is a register.
func (l *lifter) variableShuffle() bool {
	switch l.op - map0F {
	case 0x110:
		l.blendBy(XMM0, 1)
	case 0x114, 0x115:
		l.blendBy(XMM0, 4<<(l.op&1))
	case 0x24a, 0x24b:
		l.blendBy(l.fourth(), 4<<(l.op&1))
	case 0x24c:
		l.blendBy(l.fourth(), 1)
	case 0x100: // pshufb
		table, block := l.slots(l.first()), l.block()
		l.each(1, func(i int) ir.Ref {
			index := l.lane(l.second(), i, 1)
			picked := l.Pick(table[i/16*2:][:block/8], l.WithConst(ir.And, index, uint64(block-1)), 1)
			return l.Select(l.Negative(index), l.Const(1, 0), picked)
		})
	case 0x10c, 0x10d: // vpermilps, vpermilpd
		table, size := l.slots(l.first()), 4<<(l.op&1)
		l.each(size, func(i int) ir.Ref {
			offset := l.WithConst(ir.Mul, l.Resize(l.lane(l.second(), i, size), 1), 4)
			return l.Pick(table[i*size/16*2:][:2], l.WithConst(ir.And, offset, 15), size)
		})
	case 0x116, 0x136: // vpermps, vpermd
		table := l.slots(l.second())
		l.each(4, func(i int) ir.Ref {
			offset := l.WithConst(ir.Mul, l.WithConst(ir.And, l.lane(l.first(), 4*i, 1), 7), 4)
			return l.Pick(table[:l.width()/8], offset, 4)
		})
	default:
		return false
	}
	return true
}

func (l *lifter) interleave(size int, high bool) {
	perBlock := l.block() / size
	l.each(size, func(i int) ir.Ref {
		at := i/perBlock*perBlock + i%perBlock/2
		if high {
			at += perBlock / 2
		}
		return l.lane(l.either(i&1 == 1), at, size)
	})
}

// shuffleIntegers lifts pshufd, pshufw, pshuflw and pshufhw.
func (l *lifter) shuffleIntegers() {
	size := 2
	if l.prefix == prefix66 {
		size = 4
	}
	l.each(size, func(i int) ir.Ref {
		if l.prefix < prefixF3 || (l.prefix == prefixF3) == (i&4 != 0) {
			i = i&^3 + l.control(i%4*2, 2)
		}
		return l.lane(l.second(), i, size)
	})
}

// shuffleFloats takes the lower half of each block from low, and the upper from the second source.
func (l *lifter) shuffleFloats(size int, low vector) {
	l.each(size, func(i int) ir.Ref {
		source := low
		if i*size&8 != 0 {
			source = l.second()
		}
		if size == 8 {
			return l.lane(source, i&^1+l.control(i, 1), size)
		}
		return l.lane(source, i&^3+l.control(i%4*2, 2), size)
	})
}

func (l *lifter) blend(size int) {
	l.each(size, func(i int) ir.Ref { return l.lane(l.either(l.control(i%8, 1) == 1), i, size) })
}

func (l *lifter) blendBy(mask vector, size int) {
	l.each(size, func(i int) ir.Ref {
		return l.Select(l.Negative(l.lane(mask, i, size)), l.lane(l.second(), i, size), l.lane(l.first(), i, size))
	})
}

// slide joins the sources' blocks, lowest first and with zeros on both sides,
// and takes a block from offset bytes in. It moves the widest lanes that it can.
func (l *lifter) slide(offset int, sources ...vector) {
	size := (offset | 8) & -(offset | 8)
	perBlock := l.block() / size
	l.each(size, func(i int) ir.Ref {
		at := i%perBlock + offset/size
		if at < 0 || at/perBlock >= len(sources) {
			return l.Const(size, 0)
		}
		return l.lane(sources[at/perBlock], i/perBlock*perBlock+at%perBlock, size)
	})
}
