package arm64

import (
	"math/bits"

	"rea/internal/native/ir"
)

// copyLanes lifts dup, ins, smov and umov.
func (l *lifter) copyLanes() {
	scale := bits.TrailingZeros(uint(l.rm()))
	if !l.require(scale < 4) {
		return
	}
	size, index, op := 1<<scale, l.rm()>>(scale+1), l.field(11, 4)
	switch {
	case l.unsigned():
		l.putLane(l.rd(), index, l.lane(l.rn(), op>>scale, size))
	case op == 0 && l.scalar():
		l.putScalar(l.rd(), l.lane(l.rn(), index, size))
	case op == 0:
		l.broadcast(l.rd(), l.lane(l.rn(), index, size))
	case op == 1:
		l.broadcast(l.rd(), l.get(l.rn(), size))
	case op == 3:
		l.putLane(l.rd(), index, l.get(l.rn(), size))
	case op == 5 && size < 8:
		l.put(l.rd(), l.Extend(l.lane(l.rn(), index, size), l.vectorBytes()/2, true))
	case op == 7:
		l.put(l.rd(), l.lane(l.rn(), index, size))
	default:
		l.unknown = true
	}
}

// permute lifts uzp, trn and zip.
func (l *lifter) permute() {
	size, op, part := l.laneSize(), l.field(12, 2), l.field(14, 1)
	count := l.vectorBytes() / size
	if !l.require(op != 0 && count > 1) {
		return
	}
	l.each(size, func(i int) ir.Ref {
		return l.joined([4]int{1: 2*i + part, i&1*count + i&^1 + part, i&1*count + i/2 + part*count/2}[op], size)
	})
}

// slide lifts ext, moving the widest lanes that it can.
func (l *lifter) slide() {
	offset := l.field(11, 4)
	size := (offset | 8) & -(offset | 8)
	l.each(size, func(i int) ir.Ref { return l.joined(i+offset/size, size) })
}

// lookUp lifts tbl and tbx.
func (l *lifter) lookUp() {
	var all [8]ir.Ref
	table := all[:2*l.field(13, 2)+2]
	for i := range table {
		table[i] = l.lane(l.rn()+i/2, i%2, 8)
	}
	l.each(1, func(i int) ir.Ref {
		index, otherwise := l.lane(l.rm(), i, 1), l.Const(1, 0)
		if l.bit(12) {
			otherwise = l.lane(l.rd(), i, 1)
		}
		return l.Select(l.CompareConst(ir.LessU, index, uint64(8*len(table))), l.Pick(table, index, 1), otherwise)
	})
}

// vectorImmediate lifts movi, mvni, orr, bic and fmov.
func (l *lifter) vectorImmediate() {
	mode, op := l.field(12, 4), l.bit(29)
	imm := uint64(l.field(16, 3)<<5 | l.rn())
	l.require(!l.bit(11))
	var slot uint64
	switch {
	case mode < 8:
		slot = imm << (8 * (mode >> 1)) * 0x100000001
	case mode < 12:
		slot = imm << (8 * (mode >> 1 & 1)) * 0x1000100010001
	case mode < 14:
		slot = ((imm+1)<<(8<<(mode&1)) - 1) * 0x100000001
	case mode == 14 && op:
		for i := range 8 {
			slot |= imm >> i & 1 * 0xff << (8 * i)
		}
	case mode == 14:
		slot = imm * 0x0101010101010101
	case op:
		slot = floatImmediate(int(imm), 8)
	default:
		slot = floatImmediate(int(imm), 4) * 0x100000001
	}
	if op && mode < 14 {
		slot = ^slot
	}
	if mode < 12 && mode&1 == 1 {
		l.mapSlots(choose(op, ir.And, ir.Or), slot)
	} else {
		l.broadcast(l.rd(), l.Const(8, slot))
	}
}

func (l *lifter) mapSlots(code ir.Opcode, c uint64) {
	l.each(8, func(i int) ir.Ref { return l.WithConst(code, l.lane(l.rd(), i, 8), c) })
}

// reverse turns the lanes around within each container of the given size.
func (l *lifter) reverse(size, container int) {
	switch {
	case !l.require(size < container):
	case size == 1:
		l.mapLanes(container, func(x ir.Ref) ir.Ref { return l.Unary(ir.ByteSwap, x) })
	default:
		l.each(size, func(i int) ir.Ref { return l.lane(l.rn(), i^(container/size-1), size) })
	}
}
