package arm64

import (
	"math/bits"

	"rea/internal/native/ir"
)

func (l *lifter) immediateGroup() {
	size := l.size()
	switch l.field(23, 3) {
	case 0, 1:
		l.put(l.rd(), l.Addr(8, l.addressed(l.pc)))
	case 2:
		a, c := l.getOrSP(l.rn(), size), int64(l.field(10, 12))<<(12*l.field(22, 1))
		const sp = 31
		switch {
		case l.bit(29):
			l.addOrSubtract(a, l.Const(size, uint64(c)))
		case c == 0 && l.rn() != sp && l.rd() != sp:
			// This completes an address at the start of a page. As a move, it would refer to nothing.
			l.put(l.rd(), l.Binary(ir.Add, a, l.Const(size, 0)))
		default:
			l.putOrSP(l.rd(), l.offset(a, choose(l.bit(30), -c, c)))
		}
	case 4:
		l.logicalImmediate(size)
	case 5:
		l.moveWide(size)
	case 6:
		l.bitfield(size)
	case 7:
		l.extractPair(size)
	default:
		l.unknown = true
	}
}

func ones(n int) uint64 { return 1<<n - 1 }

// bitmask expands the immediate of a logical instruction.
func (w word) bitmask() (uint64, bool) {
	run := w.field(10, 6)
	width := 1 << bits.Len(uint(w.field(22, 1)<<6|run^0x3f)) >> 1
	if width < 2 || width > 8*w.size() || run&(width-1) == width-1 {
		return 0, false
	}
	pattern := ones(run&(width-1) + 1)
	for ; width < 64; width *= 2 {
		pattern |= pattern << width
	}
	return bits.RotateLeft64(pattern, -w.field(16, 6)) & ir.Mask(w.size()), true
}

func (l *lifter) logicalImmediate(size int) {
	mask, ok := l.bitmask()
	l.require(ok)
	var r ir.Ref
	switch op := l.field(29, 2); {
	case op == 1 && l.rn() == zeroRegister:
		r = l.Const(size, mask)
	case op == 1:
		r = l.WithConst(ir.Or, l.get(l.rn(), size), mask)
	case op == 2:
		r = l.WithConst(ir.Xor, l.get(l.rn(), size), mask)
	case mask == 0xff || mask == 0xffff || mask == 0xffffffff:
		r = l.bitsOf(l.rn(), 0, bits.Len64(mask), size, false)
	default:
		r = l.WithConst(ir.And, l.get(l.rn(), size), mask)
	}
	if l.field(29, 2) == 3 {
		l.setFlags(l.logicFlags(r))
		l.put(l.rd(), r)
	} else {
		l.putOrSP(l.rd(), r)
	}
}

func (l *lifter) moveWide(size int) {
	shift := 16 * l.field(21, 2)
	v := uint64(l.field(5, 16)) << shift
	l.require(shift < 8*size)
	switch l.field(29, 2) {
	case 0:
		l.put(l.rd(), l.Const(8, ^v&ir.Mask(size)))
	case 2:
		l.put(l.rd(), l.Const(8, v))
	case 3:
		l.put(l.rd(), l.WithConst(ir.Or, l.WithConst(ir.And, l.get(l.rd(), size), ^(uint64(0xffff)<<shift)), v))
	default:
		l.unknown = true
	}
}

// bitsOf gives width bits of register n from bit low, extended to size. It
// reads only the lower half of the register when they lie there.
func (l *lifter) bitsOf(n, low, width, size int, signed bool) ir.Ref {
	if low == 0 && (width == 8 || width == 16 || width == 32) {
		return l.Extend(l.get(n, width/8), size, signed)
	}
	x := l.get(n, choose(low+width <= 32, 4, 8))
	above := 8*l.Size(x) - low - width
	switch {
	case signed:
		x = l.ShiftBy(ir.ShrS, l.ShiftBy(ir.Shl, x, above), above+low)
	case above == 0:
		x = l.ShiftBy(ir.ShrU, x, low)
	default:
		x = l.WithConst(ir.And, l.ShiftBy(ir.ShrU, x, low), ones(width))
	}
	return l.Extend(x, size, signed)
}

// bitfield lifts sbfm, bfm and ubfm, which most shifts and extensions are aliases of.
func (l *lifter) bitfield(size int) {
	op, rotation, top := l.field(29, 2), l.field(16, 6), l.field(10, 6)
	if !l.require(op != 3 && l.bit(22) == l.bit(31) && max(rotation, top) < 8*size) {
		return
	}
	from, to, width := rotation, 0, top-rotation+1
	if top < rotation {
		from, to, width = 0, 8*size-rotation, top+1
	}
	var r ir.Ref
	if to > 0 && to+width == 8*size && width != 32 {
		r = l.get(l.rn(), size) // the shift itself drops the other bits
	} else {
		r = l.bitsOf(l.rn(), from, width, size, op == 0)
	}
	r = l.ShiftBy(ir.Shl, r, to)
	if op == 1 {
		r = l.Binary(ir.Or, l.WithConst(ir.And, l.get(l.rd(), size), ^(ones(width)<<to)), r)
	}
	l.put(l.rd(), r)
}

// extractPair lifts extr and ror.
func (l *lifter) extractPair(size int) {
	low := l.field(10, 6)
	if !l.require(l.is(0x60200000, 0) && l.bit(22) == l.bit(31) && low < 8*size) {
		return
	}
	r := l.get(l.rm(), size)
	if l.rn() == l.rm() || low == 0 {
		r = l.ShiftBy(ir.Rotr, r, low)
	} else {
		r = l.Binary(ir.Or, l.ShiftBy(ir.Shl, l.get(l.rn(), size), 8*size-low), l.ShiftBy(ir.ShrU, r, low))
	}
	l.put(l.rd(), r)
}
