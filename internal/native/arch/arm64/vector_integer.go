package arm64

import "rea/internal/native/ir"

func (l *lifter) threeSame() {
	size, op, signed := l.laneSize(), l.field(11, 5), !l.unsigned()
	switch {
	case op >= 0x18:
		l.floatThreeSame()
	case op == 0x03:
		l.bitwise()
	case op == 0x0f: // saba
		l.each(size, func(i int) ir.Ref {
			return l.accumulate(i, l.Distance(l.lane(l.rn(), i, size), l.lane(l.rm(), i, size), signed), false)
		})
	case op == 0x12: // mla, mls
		l.multiplyLanes(operand{l.rm(), -1}, size, true, l.unsigned())
	case op == 0x14, op == 0x15: // smaxp, sminp
		l.eachNeighbours(size, func(a, b ir.Ref) ir.Ref { return l.sameLane(op-8, a, b) })
	case op == 0x17:
		l.eachNeighbours(size, func(a, b ir.Ref) ir.Ref { return l.Binary(ir.Add, a, b) })
	default:
		l.eachPair(size, func(a, b ir.Ref) ir.Ref { return l.sameLane(op, a, b) })
	}
}

func (l *lifter) sameLane(op int, a, b ir.Ref) ir.Ref {
	size, signed := l.Size(a), !l.unsigned()
	switch op {
	case 0x00, 0x02, 0x04:
		return l.halving(op, a, b)
	case 0x01:
		return l.AddSaturating(a, b, signed)
	case 0x05:
		return l.SubSaturating(a, b, signed)
	case 0x06:
		return l.Mask(l.Less(b, a, signed), size)
	case 0x07:
		return l.Mask(l.Compare(choose(signed, ir.LessEqS, ir.LessEqU), b, a), size)
	case 0x08, 0x09, 0x0a, 0x0b:
		return l.shiftLane(a, l.Extract(b, 0, 1), op&2 != 0, op&1 != 0)
	case 0x0c:
		return l.Max(a, b, signed)
	case 0x0d:
		return l.Min(a, b, signed)
	case 0x0e:
		return l.Distance(a, b, signed)
	case 0x10:
		return l.Binary(choose(signed, ir.Add, ir.Sub), a, b)
	case 0x11:
		if signed { // cmtst
			return l.Mask(l.CompareConst(ir.Ne, l.Binary(ir.And, a, b), 0), size)
		}
		return l.Mask(l.Compare(ir.Eq, a, b), size)
	case 0x13:
		if signed {
			return l.Binary(ir.Mul, a, b)
		}
		return l.polynomial(a, b, size)
	default:
		return l.doublingHigh(a, b, l.unsigned())
	}
}

// halving lifts a lane of shadd, srhadd and shsub.
func (l *lifter) halving(op int, a, b ir.Ref) ir.Ref {
	size := l.Size(a)
	wide, signed := min(2*size, 8), !l.unsigned()
	sum := l.Binary(choose(op == 4, ir.Sub, ir.Add), l.Extend(a, wide, signed), l.Extend(b, wide, signed))
	return l.Resize(l.ShiftBy(ir.ShrU, l.offset(sum, int64(op>>1&1)), 1), size)
}

func (l *lifter) polynomial(a, b ir.Ref, size int) ir.Ref {
	return l.Resize(l.Intrinsic(ir.CarrylessLow, 8, l.widen(a), l.widen(b)), size)
}

// doublingHigh lifts a lane of sqdmulh and sqrdmulh.
func (l *lifter) doublingHigh(a, b ir.Ref, round bool) ir.Ref {
	if !l.require(l.Size(a) < 8) {
		return a
	}
	width := 8 * l.Size(a)
	product := l.offset(l.WideProduct(a, b, true), choose[int64](round, 1<<(width-2), 0))
	return l.NarrowSaturating(l.ShiftBy(ir.ShrS, product, width-1), true, true)
}

func (l *lifter) bitwise() {
	op := l.field(29, 1)<<2 | l.field(22, 2)
	l.each(8, func(i int) ir.Ref {
		if l.rn() == l.rm() && (op == 1 || op == 4) {
			return l.Const(8, 0)
		}
		a := l.lane(l.rn(), i, 8)
		if l.rn() == l.rm() && op == 2 { // mov
			return a
		}
		b := l.lane(l.rm(), i, 8)
		switch op {
		case 0, 2, 4:
			return l.Binary([...]ir.Opcode{ir.And, ir.Or, ir.Xor}[op/2], a, b)
		case 1, 3:
			return l.Binary([...]ir.Opcode{ir.And, ir.Or}[op/2], a, l.Unary(ir.Not, b))
		case 5: // bsl
			return l.selectBits(l.lane(l.rd(), i, 8), a, b)
		case 6: // bit
			return l.selectBits(b, a, l.lane(l.rd(), i, 8))
		default: // bif
			return l.selectBits(b, l.lane(l.rd(), i, 8), a)
		}
	})
}

func (l *lifter) selectBits(mask, set, unset ir.Ref) ir.Ref {
	return l.Binary(ir.Or, l.Binary(ir.And, set, mask), l.Binary(ir.And, unset, l.Unary(ir.Not, mask)))
}

func (l *lifter) multiplyLanes(m operand, size int, accumulate, subtract bool) {
	l.each(size, func(i int) ir.Ref {
		product := l.Binary(ir.Mul, l.lane(l.rn(), i, size), l.laneOf(m, i, size))
		if accumulate {
			return l.accumulate(i, product, subtract)
		}
		return product
	})
}

func (l *lifter) threeDifferent() {
	size, op, signed := l.laneSize(), l.field(12, 4), !l.unsigned()
	sum := choose(op&2 == 0, ir.Add, ir.Sub)
	switch {
	case op == 14 && size == 8: // pmull
		a, b := l.lane(l.rn(), l.field(30, 1), 8), l.lane(l.rm(), l.field(30, 1), 8)
		l.fill(16, 8, func(i int) ir.Ref { return l.Intrinsic(ir.CarrylessLow+ir.Intrinsic(i), 8, a, b) })
	case op == 14:
		l.widening(size, func(_, k int) ir.Ref { return l.polynomial(l.lane(l.rn(), k, size), l.lane(l.rm(), k, size), 2*size) })
	case op >= 8:
		l.require(op != 15)
		l.multiplyLong(operand{l.rm(), -1}, size, op>>1&3, op&1 != 0)
	case op < 4: // saddl, saddw, ssubl, ssubw
		l.widening(size, func(i, k int) ir.Ref {
			a := l.lane(l.rn(), choose(op&1 == 0, k, i), size<<(op&1))
			return l.Binary(sum, l.Extend(a, 2*size, signed), l.Extend(l.lane(l.rm(), k, size), 2*size, signed))
		})
	case op&1 == 0: // addhn, subhn
		l.narrowing(size, func(i int) ir.Ref {
			r := l.Binary(sum, l.lane(l.rn(), i, 2*size), l.lane(l.rm(), i, 2*size))
			return l.Extract(l.offset(r, choose[int64](signed, 0, 1<<(8*size-1))), size, size)
		})
	default: // sabal, sabdl
		l.widening(size, func(i, k int) ir.Ref {
			r := l.Resize(l.Distance(l.lane(l.rn(), k, size), l.lane(l.rm(), k, size), signed), 2*size)
			if op == 5 {
				return l.accumulate(i, r, false)
			}
			return r
		})
	}
}

// What a long multiplication does with its product.
const (
	addProduct = iota
	subtractProduct
	keepProduct
)

func (l *lifter) multiplyLong(m operand, size, use int, doubling bool) {
	l.widening(size, func(i, k int) ir.Ref {
		product := l.WideProduct(l.lane(l.rn(), k, size), l.laneOf(m, k, size), !l.unsigned())
		if doubling {
			product = l.AddSaturating(product, product, true)
		}
		switch {
		case use == keepProduct:
			return product
		case !doubling:
			return l.accumulate(i, product, use == subtractProduct)
		case use == addProduct:
			return l.AddSaturating(l.lane(l.rd(), i, 2*size), product, true)
		}
		return l.SubSaturating(l.lane(l.rd(), i, 2*size), product, true)
	})
}

func (l *lifter) dotProduct(m operand) {
	l.each(4, func(i int) ir.Ref {
		sum, group := l.lane(l.rd(), i, 4), choose(m.fixed < 0, i, m.fixed)
		for k := range 4 {
			a, b := l.lane(l.rn(), 4*i+k, 1), l.lane(m.n, 4*group+k, 1)
			sum = l.Binary(ir.Add, sum, l.Binary(ir.Mul, l.Extend(a, 4, !l.unsigned()), l.Extend(b, 4, !l.unsigned())))
		}
		return sum
	})
}

// byElement lifts the multiplications whose second operand is one lane.
func (l *lifter) byElement() {
	size, op := l.laneSize(), l.field(12, 4)
	m := operand{l.rm(), l.field(11, 1)<<2 | l.field(20, 2)}
	if !l.require(size > 1) {
		return
	}
	if m.fixed /= size / 2; size == 2 {
		m.n &= 15
	}
	switch signed := !l.unsigned(); {
	case op == 0 && !signed, op == 4 && !signed:
		l.multiplyLanes(m, size, true, op == 4)
	case op == 8 && signed:
		l.multiplyLanes(m, size, false, false)
	case op < 12 && (op&3 == 2 || op&3 == 3 && signed):
		l.multiplyLong(m, size, op>>2, op&1 != 0)
	case op&^1 == 12 && signed:
		l.each(size, func(i int) ir.Ref { return l.doublingHigh(l.lane(l.rn(), i, size), l.laneOf(m, i, size), op == 13) })
	case op == 14 && size == 4:
		l.dotProduct(m)
	case op == 9 && signed && size >= 4:
		l.each(size, func(i int) ir.Ref { return l.Binary(ir.FMul, l.lane(l.rn(), i, size), l.laneOf(m, i, size)) })
	case op&^4 == 1 && signed && size >= 4:
		l.fusedLanes(m, size, op == 5)
	default:
		l.unknown = true
	}
}

func (l *lifter) twoRegisters() {
	size, op, signed := l.laneSize(), l.field(12, 5), !l.unsigned()
	switch {
	case op == 0x00:
		l.reverse(size, choose(signed, 8, 4))
	case op == 0x01:
		l.reverse(size, 2)
	case op == 0x02, op == 0x06: // saddlp, sadalp
		l.addLongPairs(size, op == 0x06)
	case op == 0x05 && !signed && size == 1:
		l.mapLanes(8, func(x ir.Ref) ir.Ref { return l.Unary(ir.Not, x) })
	case op == 0x05 && !signed:
		l.mapLanes(1, func(x ir.Ref) ir.Ref { return l.Intrinsic(ir.BitReverse8, 1, x) })
	case op <= 0x0b:
		l.mapLanes(size, func(x ir.Ref) ir.Ref { return l.unaryLane(op, x) })
	case op == 0x12 && signed: // xtn
		l.narrowing(size, func(i int) ir.Ref { return l.lane(l.rn(), 2*i, size) })
	case op == 0x12, op == 0x14: // sqxtun, sqxtn, uqxtn
		l.narrowing(size, func(i int) ir.Ref { return l.NarrowSaturating(l.lane(l.rn(), i, 2*size), signed || op == 0x12, signed) })
	case op == 0x13: // shll
		l.widening(size, func(_, k int) ir.Ref { return l.ShiftBy(ir.Shl, l.Resize(l.lane(l.rn(), k, size), 2*size), 8*size) })
	default:
		l.floatTwoRegisters(op)
	}
}

func (l *lifter) addLongPairs(size int, accumulate bool) {
	if !l.require(size < 8) {
		return
	}
	wide := func(i int) ir.Ref { return l.Extend(l.lane(l.rn(), i, size), 2*size, !l.unsigned()) }
	l.each(2*size, func(i int) ir.Ref {
		sum := l.Binary(ir.Add, wide(2*i), wide(2*i+1))
		if accumulate {
			return l.accumulate(i, sum, false)
		}
		return sum
	})
}

func (l *lifter) unaryLane(op int, x ir.Ref) ir.Ref {
	size := l.Size(x)
	switch zero := l.Const(size, 0); op<<1 | l.field(29, 1) {
	case 0x04 << 1:
		return l.leadingSigns(x)
	case 0x04<<1 | 1:
		return l.Unary(ir.LeadingZeros, x)
	case 0x05 << 1:
		return l.Unary(ir.PopCount, x)
	case 0x07 << 1:
		return l.Select(l.Negative(x), l.SubSaturating(zero, x, true), x)
	case 0x07<<1 | 1:
		return l.SubSaturating(zero, x, true)
	case 0x08 << 1:
		return l.Mask(l.Compare(ir.LessS, zero, x), size)
	case 0x08<<1 | 1:
		return l.Mask(l.Compare(ir.LessEqS, zero, x), size)
	case 0x09 << 1:
		return l.Mask(l.Compare(ir.Eq, x, zero), size)
	case 0x09<<1 | 1:
		return l.Mask(l.Compare(ir.LessEqS, x, zero), size)
	case 0x0a << 1:
		return l.Mask(l.Negative(x), size)
	case 0x0b << 1:
		return l.Abs(x)
	case 0x0b<<1 | 1:
		return l.Unary(ir.Neg, x)
	}
	l.unknown = true
	return x
}

// reduction lifts the operations across lanes, and the scalar pairwise ones.
func (l *lifter) reduction() {
	size, op, signed := l.laneSize(), l.field(12, 5), !l.unsigned()
	isFloat := op&^3 == 0x0c
	if isFloat {
		size = l.floatLaneSize()
		l.require(!signed)
	}
	var lanes [16]ir.Ref
	count := choose(l.scalar(), 2, l.vectorBytes()/size)
	for i := range count {
		if lanes[i] = l.lane(l.rn(), i, size); op == 0x03 && l.require(size < 8) {
			lanes[i] = l.Extend(lanes[i], 2*size, signed)
		}
	}
	for ; count > 1; count /= 2 {
		for i := range count / 2 {
			switch a, b := lanes[2*i], lanes[2*i+1]; op {
			case 0x03, 0x1b:
				lanes[i] = l.Binary(ir.Add, a, b)
			case 0x0a:
				lanes[i] = l.Max(a, b, signed)
			case 0x1a:
				lanes[i] = l.Min(a, b, signed)
			case 0x0d:
				lanes[i] = l.Binary(ir.FAdd, a, b)
			case 0x0c, 0x0f:
				lanes[i] = l.floatExtremum(a, b, l.bit(23), op == 0x0c)
			default:
				l.unknown = true
			}
		}
	}
	l.putScalar(l.rd(), lanes[0])
}

// aes lifts aese, aesd, aesmc and aesimc.
func (l *lifter) aes() {
	inverse := ir.Intrinsic(l.field(12, 1))
	keyed := func(i int) ir.Ref { return l.Binary(ir.Xor, l.lane(l.rd(), i, 8), l.lane(l.rn(), i, 8)) }
	l.each(8, func(i int) ir.Ref {
		if l.bit(13) {
			return l.Intrinsic(ir.AESMix+inverse, 8, l.lane(l.rn(), i, 8))
		}
		return l.Intrinsic(ir.AESSubstitute+inverse, 8, keyed(i), keyed(i^1))
	})
}
