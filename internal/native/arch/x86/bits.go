package x86

import (
	"math/bits"

	"rea/internal/native/arch/emit"
	"rea/internal/native/ir"
)

// bitTest lifts bt, bts, btr and btc.
func (l *lifter) bitTest() {
	size := int(l.opSize)
	width, kind := uint64(8*size), uint8(l.op>>3&3)
	var position ir.Ref
	if l.op == map0F|0xba {
		kind, position = l.reg&3, l.Const(1, uint64(l.imm)&(width-1))
		l.unknown = l.reg&4 == 0
	} else {
		position = l.WithConst(ir.And, l.Get(ir.Reg(l.reg), 0, 1), width-1)
		if l.memory { // the position may lie beyond the operand
			element := l.ShiftBy(ir.ShrS, l.Convert(ir.SignExt, l.word, l.get(l.reg, size)), bits.TrailingZeros64(width))
			l.address = l.Binary(ir.Add, l.operandAddress(), l.WithConst(ir.Mul, element, uint64(size)))
		}
	}
	if kind == 0 {
		l.setFlag(CF, l.bitAt(l.read(size), position))
		return
	}
	mask := l.Binary(ir.Shl, l.Const(size, 1), position)
	if kind == 2 {
		mask = l.Unary(ir.Not, mask)
	}
	var old ir.Ref
	if l.lock && l.memory {
		old = l.Intrinsic([...]ir.Intrinsic{ir.AtomicOr, ir.AtomicAnd, ir.AtomicXor}[kind-1], size, l.operandAddress(), mask)
	} else {
		old = l.read(size)
		l.write(l.Binary([...]ir.Opcode{ir.Or, ir.And, ir.Xor}[kind-1], old, mask))
	}
	l.setFlag(CF, l.bitAt(old, position))
}

// countBits lifts popcnt, tzcnt, lzcnt, bsf and bsr. The last two leave an
// undefined result for zero, so they do not read their destination.
func (l *lifter) countBits() {
	size := int(l.opSize)
	a := l.read(size)
	empty := l.CompareConst(ir.Eq, a, 0)
	if l.op == map0F|0xb8 {
		l.unknown = l.prefix != prefixF3
		l.put(l.reg, l.Unary(ir.PopCount, a))
		l.setFlag(ZF, empty)
		l.clearFlags(CF, OF, SF, PF, LT)
		return
	}
	code := ir.TrailingZeros
	if l.op&1 != 0 {
		code = ir.LeadingZeros
	}
	r := l.Unary(code, a)
	if l.prefix == prefixF3 {
		l.setFlag(CF, empty)
		l.setFlag(ZF, l.CompareConst(ir.Eq, r, 0))
	} else {
		l.setFlag(ZF, empty)
		if code == ir.LeadingZeros {
			r = l.WithConst(ir.Xor, r, uint64(8*size-1))
		}
	}
	l.put(l.reg, r)
}

// swapOrChecksum lifts movbe and crc32.
func (l *lifter) swapOrChecksum() {
	switch size := l.operandSize(); {
	case l.prefix == prefixF2:
		id := ir.CRC32C8 + ir.Intrinsic(bits.TrailingZeros(uint(size)))
		l.put(l.reg, l.Intrinsic(id, 4, l.get(l.reg, 4), l.read(size)))
	case l.op&1 == 0:
		l.put(l.reg, l.Unary(ir.ByteSwap, l.read(int(l.opSize))))
	default:
		l.write(l.Unary(ir.ByteSwap, l.get(l.reg, size)))
	}
}

// bitManipulation lifts BMI1 and BMI2.
func (l *lifter) bitManipulation() {
	size := l.gprSize()
	a := l.read(size)
	switch op := l.op & 0xff; {
	case op == 0xf0 && l.prefix == prefixF2: // rorx
		l.put(l.reg, l.ShiftBy(ir.Rotr, a, int(l.imm)&(8*size-1)))
	case op == 0xf2: // andn
		r := l.Binary(ir.And, l.Unary(ir.Not, l.get(l.vvvv, size)), a)
		l.logicFlags(r)
		l.put(l.reg, r)
	case op == 0xf3:
		l.lowestBit(a)
	case op == 0xf5 && l.prefix == noPrefix: // bzhi
		n := l.Get(ir.Reg(l.vvvv), 0, 1)
		r := l.lowBits(a, n)
		l.logicFlags(r)
		l.setFlag(CF, l.Not(l.CompareConst(ir.LessU, n, uint64(8*size))))
		l.put(l.reg, r)
	case op == 0xf5 && l.prefix == prefixF3:
		l.put(l.reg, l.Intrinsic(emit.BySize(ir.Gather32, size), size, l.get(l.vvvv, size), a))
	case op == 0xf5 && l.prefix == prefixF2:
		l.put(l.reg, l.Intrinsic(emit.BySize(ir.Deposit32, size), size, l.get(l.vvvv, size), a))
	case op == 0xf6 && l.prefix == prefixF2: // mulx
		b := l.Get(RDX, 0, size)
		l.put(l.vvvv, l.Binary(ir.Mul, b, a))
		l.put(l.reg, l.Binary(ir.MulHighU, b, a))
	case op == 0xf7 && l.prefix == noPrefix: // bextr
		r := l.lowBits(l.ShiftOrFill(ir.ShrU, a, l.Get(ir.Reg(l.vvvv), 0, 1)), l.Get(ir.Reg(l.vvvv), 1, 1))
		l.logicFlags(r)
		l.put(l.reg, r)
	case op == 0xf7:
		code := [...]ir.Opcode{prefix66: ir.Shl, prefixF3: ir.ShrS, prefixF2: ir.ShrU}[l.prefix]
		l.put(l.reg, l.Binary(code, a, l.maskedCount(ir.Reg(l.vvvv), size)))
	default:
		l.unknown = true
	}
}

// lowBits keeps the low n bits of a.
func (l *lifter) lowBits(a, n ir.Ref) ir.Ref {
	return l.Binary(ir.And, a, l.WithConst(ir.Sub, l.ShiftOrFill(ir.Shl, l.Const(l.Size(a), 1), n), 1))
}

// lowestBit lifts blsr, blsmsk and blsi.
func (l *lifter) lowestBit(a ir.Ref) {
	r, carry := a, ir.Eq
	switch l.reg & 7 {
	case 1:
		r = l.Binary(ir.And, a, l.WithConst(ir.Sub, a, 1))
	case 2:
		r = l.Binary(ir.Xor, a, l.WithConst(ir.Sub, a, 1))
	case 3:
		r, carry = l.Binary(ir.And, a, l.Unary(ir.Neg, a)), ir.Ne
	default:
		l.unknown = true
	}
	l.logicFlags(r)
	l.setFlag(CF, l.CompareConst(carry, a, 0))
	l.put(l.vvvv, r)
}
