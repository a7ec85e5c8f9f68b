package arm64

import "rea/internal/native/ir"

func (l *lifter) atomicGroup() {
	size, load := 1<<l.field(30, 2), l.bit(22)
	switch {
	case l.is(0x3fa00000, 0x08800000): // ldar, stlr
		l.ordered(load, size, l.base())
	case l.is(0x3ffffc00, 0x38bfc000): // ldapr
		l.ordered(true, size, l.base())
	case l.is(0x3fa00c00, 0x19000000): // ldapur, stlur
		l.ordered(load, size, l.offset(l.base(), l.signed(12, 9)))
	case l.is(0x3fe00000, 0x08400000): // ldxr
		l.put(l.rd(), l.loadExclusive(size))
	case l.is(0x3fe00000, 0x08000000): // stxr
		l.storeExclusive(l.get(l.rd(), size))
	case l.is(0xffe00000, 0x88600000): // ldxp; no value is wide enough for a pair of x registers
		l.putPair(l.rd(), l.ra(), l.loadExclusive(8))
	case l.is(0xffe00000, 0x88200000): // stxp
		l.storeExclusive(l.getPair(l.rd(), l.ra()))
	case l.is(0x3fa07c00, 0x08a07c00): // cas
		l.put(l.rm(), l.Intrinsic(ir.AtomicCompareSwap, size, l.base(), l.get(l.rm(), size), l.get(l.rd(), size)))
	case l.is(0xffa17c01, 0x08207c00): // casp
		old := l.Intrinsic(ir.AtomicCompareSwap, 8, l.base(), l.getPair(l.rm(), l.rm()+1), l.getPair(l.rd(), l.rd()+1))
		l.putPair(l.rm(), l.rm()+1, old)
	case l.is(0x3f200c00, 0x38200000):
		l.readModifyWrite(size)
	default:
		l.unknown = true
	}
}

func (l *lifter) ordered(load bool, size int, address ir.Ref) {
	if load {
		l.put(l.rd(), l.Intrinsic(ir.AtomicLoad, size, address))
	} else {
		l.Intrinsic(ir.AtomicStore, 0, address, l.get(l.rd(), size))
	}
}

func (l *lifter) getPair(low, high int) ir.Ref { return l.Concat(l.get(high, 4), l.get(low, 4)) }

func (l *lifter) putPair(low, high int, v ir.Ref) {
	l.put(low, l.Extract(v, 0, 4))
	l.put(high, l.Extract(v, 4, 4))
}

func (l *lifter) loadExclusive(size int) ir.Ref {
	v := l.Intrinsic(ir.AtomicLoad, size, l.base())
	l.Put(Exclusive, 0, l.widen(v))
	return v
}

// storeExclusive succeeds if memory still holds what the load saw.
func (l *lifter) storeExclusive(v ir.Ref) {
	expected := l.Get(Exclusive, 0, l.Size(v))
	old := l.Intrinsic(ir.AtomicCompareSwap, l.Size(v), l.base(), expected, v)
	l.put(l.rm(), l.Compare(ir.Ne, old, expected))
}

func (l *lifter) readModifyWrite(size int) {
	id, v := ir.AtomicExchange, l.get(l.rm(), size)
	switch l.field(12, 4) {
	case 0:
		id = ir.AtomicAdd
	case 1:
		id, v = ir.AtomicAnd, l.Unary(ir.Not, v)
	case 2:
		id = ir.AtomicXor
	case 3:
		id = ir.AtomicOr
	case 8:
	default:
		l.unknown = true
	}
	l.put(l.rd(), l.Intrinsic(id, size, l.base(), v))
}
