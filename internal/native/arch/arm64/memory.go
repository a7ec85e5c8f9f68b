package arm64

import "rea/internal/native/ir"

// A transfer says how one register moves to or from memory.
type transfer struct {
	size    int // 0 for a prefetch
	signTo  int // the size that a load sign-extends to, or 0
	load    bool
	vectors bool
}

func (l *lifter) memoryGroup() {
	switch {
	case l.is(0x3b000000, 0x39000000):
		t := l.singleTransfer()
		l.move(t, l.rd(), l.base(), int64(l.field(10, 12)*t.size))
	case l.is(0x3a000000, 0x28000000):
		l.pair()
	case l.is(0x3b200000, 0x38000000):
		l.indexed()
	case l.is(0x3b204c00, 0x38204800):
		t, index := l.singleTransfer(), l.extendedRegister(8)
		if l.bit(12) && t.size > 1 {
			index = l.WithConst(ir.Mul, index, uint64(t.size))
		}
		l.move(t, l.rd(), l.Binary(ir.Add, l.base(), index), 0)
	case l.isLiteralLoad():
		t := transfer{size: l.literalSize(), load: true, vectors: l.bit(26), signTo: choose(l.bit(31), 8, 0)}
		l.move(t, l.rd(), l.Addr(8, l.relative(l.pc, 5, 19)), 0)
	case l.is(0xff200400, 0xf8200400): // ldraa, ldrab
		address := l.offset(l.base(), l.authenticatedOffset())
		l.put(l.rd(), l.Load(8, address))
		if l.bit(11) {
			l.putOrSP(l.rn(), address)
		}
	case l.is(0xbe000000, 0x0c000000):
		l.structures()
	default:
		l.atomicGroup()
	}
}

func (w word) authenticatedOffset() int64 { return 8 * (w.signed(22, 1)<<9 | int64(w.field(12, 9))) }

func (l *lifter) base() ir.Ref { return l.getOrSP(l.rn(), 8) }

func (l *lifter) singleTransfer() transfer {
	t := transfer{size: 1 << l.field(30, 2), load: l.bit(22), vectors: l.bit(26)}
	switch {
	case !l.bit(23):
	case t.vectors:
		l.require(t.size == 1)
		t.size = 16
	case t.size == 8:
		l.require(!t.load)
		t.size = 0
	default:
		t.signTo, t.load = choose(t.load, 4, 8), true
		l.require(t.signTo > t.size)
	}
	return t
}

// move transfers register n to or from base plus offset.
func (l *lifter) move(t transfer, n int, base ir.Ref, offset int64) {
	if t.size == 0 {
		return
	}
	address := l.offset(base, offset)
	switch {
	case t.size == 16 && t.load:
		l.putLane(n, 0, l.Load(8, address))
		l.putLane(n, 1, l.Load(8, l.offset(base, offset+8)))
	case t.size == 16:
		l.Store(address, l.lane(n, 0, 8))
		l.Store(l.offset(base, offset+8), l.lane(n, 1, 8))
	case t.vectors && t.load:
		l.putScalar(n, l.Load(t.size, address))
	case t.vectors:
		l.Store(address, l.lane(n, 0, t.size))
	case t.load:
		l.put(n, l.Convert(ir.SignExt, max(t.signTo, t.size), l.Load(t.size, address)))
	default:
		l.Store(address, l.get(n, t.size))
	}
}

// The addressing modes of the indexed forms. The even ones do not write the base back.
const (
	postIndex = 1
	preIndex  = 3
)

func (l *lifter) indexed() {
	base, offset, mode := l.base(), l.signed(12, 9), l.field(10, 2)
	l.move(l.singleTransfer(), l.rd(), base, choose(mode == postIndex, 0, offset))
	l.writeBack(mode, base, offset)
}

func (l *lifter) writeBack(mode int, base ir.Ref, offset int64) {
	if mode == postIndex || mode == preIndex {
		l.putOrSP(l.rn(), l.offset(base, offset))
	}
}

func (l *lifter) pair() {
	op := l.field(30, 2)
	t := transfer{size: l.size(), load: l.bit(22), vectors: l.bit(26)}
	if t.vectors {
		t.size = 4 << op
	} else if op == 1 {
		t.signTo = 8
	}
	if !l.require(op != 3 && (t.signTo == 0 || t.load)) {
		return
	}
	base, offset, mode := l.base(), l.signed(15, 7)*int64(t.size), l.field(23, 2)
	first := choose(mode == postIndex, 0, offset)
	l.move(t, l.rd(), base, first)
	l.move(t, l.ra(), base, first+int64(t.size))
	l.writeBack(mode, base, offset)
}

// structures lifts ld1 to ld4 and st1 to st4.
func (l *lifter) structures() {
	base := l.base()
	var bytes int
	if l.bit(24) {
		bytes = l.oneStructure(base)
	} else {
		bytes = l.manyStructures(base)
	}
	switch {
	case !l.bit(23):
		l.require(l.rm() == 0)
	case l.rm() == zeroRegister:
		l.putOrSP(l.rn(), l.offset(base, int64(bytes)))
	default:
		l.putOrSP(l.rn(), l.Binary(ir.Add, base, l.get(l.rm(), 8)))
	}
}

func (l *lifter) moveLane(n, i, size int, base ir.Ref, offset int) {
	if address := l.offset(base, int64(offset)); l.bit(22) {
		l.putLane(n, i, l.Load(size, address))
	} else {
		l.Store(address, l.lane(n, i, size))
	}
}

// vectorBytes is 8 or 16, by the Q bit.
func (w word) vectorBytes() int { return 8 << w.field(30, 1) }

func (l *lifter) manyStructures(base ir.Ref) (bytes int) {
	op, width := l.field(12, 4), l.vectorBytes()
	registers := [16]int{0: 4, 2: 4, 4: 3, 6: 3, 7: 1, 8: 2, 10: 2}[op]
	l.require(registers > 0 && !l.bit(21))
	if size := 1 << l.field(10, 2); op&2 == 0 {
		for i := range registers * width / size {
			l.moveLane(l.rd()+i%registers, i/registers, size, base, i*size)
		}
	} else {
		for i := range registers * width / 8 {
			l.moveLane(l.rd()+i*8/width, i%(width/8), 8, base, i*8)
		}
	}
	for r := 0; r < registers && width == 8 && l.bit(22); r++ {
		l.clearUpper(l.rd() + r)
	}
	return registers * width
}

func (l *lifter) oneStructure(base ir.Ref) (bytes int) {
	registers, scale := l.field(13, 1)<<1+l.field(21, 1)+1, l.field(14, 2)
	if scale == 3 { // ld1r to ld4r
		l.require(l.bit(22) && !l.bit(12))
		size := 1 << l.field(10, 2)
		for r := range registers {
			l.broadcast(l.rd()+r, l.Load(size, l.offset(base, int64(r*size))))
		}
		return registers * size
	}
	if scale == 2 && l.bit(10) {
		scale = 3
	}
	index := (l.field(30, 1)<<3 | l.field(10, 3)) >> scale
	for r := range registers {
		l.moveLane(l.rd()+r, index, 1<<scale, base, r<<scale)
	}
	return registers << scale
}

// broadcast fills vector register n with v.
func (l *lifter) broadcast(n int, v ir.Ref) {
	for i := range l.vectorBytes() / l.Size(v) {
		l.putLane(n, i, v)
	}
	if l.vectorBytes() == 8 {
		l.clearUpper(n)
	}
}
