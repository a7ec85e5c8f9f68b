package x86

import "rea/internal/native/ir"

// SSE arithmetic is lifted for the default MXCSR: rounding to nearest, with denormals.

func (l *lifter) floatVector() bool {
	switch l.op {
	case map0F | 0x58, map0F | 0x59, map0F | 0x5c, map0F | 0x5e:
		code := [...]ir.Opcode{ir.FAdd, ir.FMul, 4: ir.FSub, 6: ir.FDiv}[l.op&7]
		l.floatPairs(func(a, b ir.Ref) ir.Ref { return l.Binary(code, a, b) })
	case map0F | 0x5d:
		l.floatPairs(func(a, b ir.Ref) ir.Ref { return l.Select(l.Compare(ir.FLess, a, b), a, b) })
	case map0F | 0x5f:
		l.floatPairs(func(a, b ir.Ref) ir.Ref { return l.Select(l.Compare(ir.FLess, b, a), a, b) })
	case map0F | 0xc2:
		l.floatPairs(func(a, b ir.Ref) ir.Ref { return l.Mask(l.floatPredicate(a, b), l.Size(a)) })
	case map0F | 0x51:
		l.floatLanes(l.prefix >= prefixF3, l.floatSize(), func(i int) ir.Ref {
			return l.Unary(ir.FSqrt, l.lane(l.second(), i, l.floatSize()))
		})
	case map0F | 0x2e, map0F | 0x2f:
		l.compareFloats(l.lane(l.destination(), 0, l.floatSize()), l.lane(l.second(), 0, l.floatSize()), CF, ZF, PF)
	case map0F | 0x7c, map0F | 0x7d:
		code := [2]ir.Opcode{ir.FAdd, ir.FSub}[l.op&1]
		l.eachNeighbours(l.sse3Size(), func(a, b ir.Ref) ir.Ref { return l.Binary(code, a, b) })
	case map0F | 0xd0:
		size := l.sse3Size()
		l.each(size, func(i int) ir.Ref {
			return l.Binary([2]ir.Opcode{ir.FSub, ir.FAdd}[i&1], l.lane(l.first(), i, size), l.lane(l.second(), i, size))
		})
	case map0F3A | 0x08, map0F3A | 0x09, map0F3A | 0x0a, map0F3A | 0x0b:
		size, mode := 4<<(l.op&1), ir.Rounding(l.control(0, 2))
		if l.control(2, 1) == 1 {
			mode = ir.RoundEven
		}
		l.floatLanes(l.op&2 != 0, size, func(i int) ir.Ref { return l.Round(l.lane(l.second(), i, size), mode) })
	case map0F3A | 0x40, map0F3A | 0x41:
		l.dotProduct(4 << (l.op & 1))
	default:
		return l.fusedMultiply()
	}
	return true
}

func (l *lifter) sse3Size() int {
	l.unknown = l.prefix != prefix66 && l.prefix != prefixF2
	if l.prefix == prefix66 {
		return 8
	}
	return 4
}

func (l *lifter) floatLanes(scalar bool, size int, lane func(i int) ir.Ref) {
	if scalar {
		l.insert(0, lane(0))
	} else {
		l.each(size, lane)
	}
}

func (l *lifter) floatPairs(combine func(a, b ir.Ref) ir.Ref) {
	size := l.floatSize()
	l.floatLanes(l.prefix >= prefixF3, size, func(i int) ir.Ref {
		return combine(l.lane(l.first(), i, size), l.lane(l.second(), i, size))
	})
}

// floatPredicate evaluates the condition of cmpps. Bit 2 of the immediate negates it.
func (l *lifter) floatPredicate(a, b ir.Ref) ir.Ref {
	kind := l.control(0, 2)
	var v ir.Ref
	switch {
	case l.encoding == legacy || l.control(3, 1) == 0:
		v = l.Compare([4]ir.Opcode{ir.FEq, ir.FLess, ir.FLessEq, ir.FUnordered}[kind], a, b)
	case kind == 0:
		v = l.Binary(ir.Or, l.Compare(ir.FEq, a, b), l.Compare(ir.FUnordered, a, b))
	case kind == 3:
		v = l.Const(1, 0)
	default: // not greater or equal, not greater
		v = l.Compare([2]ir.Opcode{ir.FLess, ir.FLessEq}[kind&1], b, a)
		if l.control(2, 1) == 1 {
			return v
		}
		return l.Not(v)
	}
	if l.control(2, 1) == 1 {
		return l.Not(v)
	}
	return v
}

func (l *lifter) dotProduct(size int) {
	perBlock, zero := 16/size, l.Const(size, 0)
	var sums [2]ir.Ref
	for block := range l.width() / 16 {
		terms := [4]ir.Ref{zero, zero, zero, zero}
		for i := range perBlock {
			if at := block*perBlock + i; l.control(4+i, 1) == 1 {
				terms[i] = l.Binary(ir.FMul, l.lane(l.first(), at, size), l.lane(l.second(), at, size))
			}
		}
		if sums[block] = l.Binary(ir.FAdd, terms[0], terms[1]); size == 4 {
			sums[block] = l.Binary(ir.FAdd, sums[block], l.Binary(ir.FAdd, terms[2], terms[3]))
		}
	}
	l.each(size, func(i int) ir.Ref {
		if l.control(i%perBlock, 1) == 0 {
			return zero
		}
		return sums[i/perBlock]
	})
}

// fusedMultiply lifts FMA3 and FMA4, and reports whether the instruction is one of them.
func (l *lifter) fusedMultiply() bool {
	order, kind := int(l.op>>4)-map0F38>>4-9, int(l.op&15)
	to, first, second := l.destination(), l.first(), l.second()
	switch {
	case l.isFMA4():
		operands := [3]vector{first, second, l.fourth()}
		if l.w {
			operands = [3]vector{first, l.fourth(), second}
		}
		size, signs := 4<<(l.op&1), int(l.op>>3&2|l.op>>2&1)
		if l.op&2 != 0 {
			l.putScalar(to, l.multiplyAdd(operands, 0, size, signs))
		} else {
			l.each(size, func(i int) ir.Ref { return l.multiplyAdd(operands, i, size, signs) })
		}
	case l.encoding != vex || order < 0 || order > 2 || kind < 6:
		return false
	default:
		operands := [3][3]vector{{to, second, first}, {first, to, second}, {first, second, to}}[order]
		if kind > 8 && kind&1 != 0 {
			l.merge(to, to, 0, l.multiplyAdd(operands, 0, l.wSize(), kind>>1&3))
			break
		}
		l.each(l.wSize(), func(i int) ir.Ref {
			if kind < 8 { // fmaddsub and fmsubadd alternate
				return l.multiplyAdd(operands, i, l.wSize(), (i^kind^1)&1)
			}
			return l.multiplyAdd(operands, i, l.wSize(), kind>>1&3)
		})
	}
	return true
}

// multiplyAdd computes one lane. Bit 0 of signs negates the addend, and bit 1 the product.
func (l *lifter) multiplyAdd(operands [3]vector, i, size, signs int) ir.Ref {
	a, b, c := l.lane(operands[0], i, size), l.lane(operands[1], i, size), l.lane(operands[2], i, size)
	if signs&2 != 0 {
		a = l.Unary(ir.FNeg, a)
	}
	if signs&1 != 0 {
		c = l.Unary(ir.FNeg, c)
	}
	return l.Ternary(ir.FMulAdd, a, b, c)
}

func (l *lifter) floatConversion() bool {
	size, scalar := l.floatSize(), l.prefix >= prefixF3
	switch l.op {
	case map0F | 0x2a:
		l.unknown = !scalar
		l.insert(0, l.Convert(ir.FFromS, size, l.read(l.gprSize())))
	case map0F | 0x2c, map0F | 0x2d:
		l.unknown = !scalar
		l.put(l.reg, l.toInteger(l.lane(l.second(), 0, size), l.gprSize(), l.op&1 != 0))
	case map0F | 0x5a:
		if other := 12 - size; scalar {
			l.insert(0, l.Convert(ir.FConvert, other, l.lane(l.second(), 0, size)))
		} else {
			l.convertLanes(size, other, func(x ir.Ref) ir.Ref { return l.Convert(ir.FConvert, other, x) })
		}
	case map0F | 0x5b:
		l.convertLanes(4, 4, func(x ir.Ref) ir.Ref {
			if l.prefix == noPrefix {
				return l.Convert(ir.FFromS, 4, x)
			}
			return l.toInteger(x, 4, l.prefix == prefix66)
		})
	case map0F | 0xe6:
		if l.unknown = l.prefix == noPrefix; l.prefix == prefixF3 {
			l.convertLanes(4, 8, func(x ir.Ref) ir.Ref { return l.Convert(ir.FFromS, 8, x) })
		} else {
			l.convertLanes(8, 4, func(x ir.Ref) ir.Ref { return l.toInteger(x, 4, l.prefix == prefixF2) })
		}
	case map0F38 | 0x13:
		l.convertLanes(2, 4, func(x ir.Ref) ir.Ref { return l.Intrinsic(ir.HalfToFloat, 4, x) })
	case map0F3A | 0x1d:
		l.unknown = l.control(2, 1) == 0 && l.control(0, 2) != 0
		l.fill(l.second(), l.width()/4, 2, func(i int) ir.Ref {
			return l.Intrinsic(ir.FloatToHalf, 2, l.lane(l.destination(), i, 4))
		})
	default:
		return false
	}
	return true
}

func (l *lifter) toInteger(x ir.Ref, size int, nearest bool) ir.Ref {
	if nearest {
		x = l.Round(x, ir.RoundEven)
	}
	return l.Convert(ir.FToS, size, x)
}

// convertLanes converts as many lanes as fit at the larger of the two sizes.
func (l *lifter) convertLanes(from, to int, convert func(ir.Ref) ir.Ref) {
	l.fill(l.destination(), l.width()/max(from, to), to, func(i int) ir.Ref { return convert(l.lane(l.second(), i, from)) })
}
