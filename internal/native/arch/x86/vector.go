package x86

import "rea/internal/native/ir"

// A vector operand is the first slot of a register, or inMemory.
type vector = ir.Reg

const inMemory = ir.NoReg

// liftVector lifts MMX, SSE and AVX. Each group says whether the opcode is one of its own.
func (l *lifter) liftVector() {
	if l.op >= map0F38 && l.prefix != prefix66 && !l.isMMX() {
		l.unknown = true
		return
	}
	if !l.vectorMove() && !l.floatVector() && !l.floatConversion() && !l.integerVector() && !l.shuffle() {
		l.unknown = true
	}
}

func (l *lifter) vectorRegister(n uint8) vector {
	if l.isMMX() {
		return MM0 + ir.Reg(n&7)
	}
	return XMM(int(n))
}

// width is the size of a whole vector operand.
func (in *inst) width() int {
	switch {
	case in.wide:
		return 32
	case in.isMMX():
		return 8
	}
	return 16
}

// block is the size of the parts that shuffles stay within.
func (l *lifter) block() int { return min(l.width(), 16) }

func (l *lifter) destination() vector { return l.vectorRegister(l.reg) }

// first is the left source: the destination, unless VEX names another.
func (l *lifter) first() vector {
	if l.encoding == vex {
		return l.vectorRegister(l.vvvv)
	}
	return l.destination()
}

// second is the register or memory operand of ModRM.
func (l *lifter) second() vector {
	if l.memory {
		return inMemory
	}
	return l.vectorRegister(l.rm)
}

// floatSize is the size of a lane where the prefix chooses between single and double.
func (l *lifter) floatSize() int { return 4 << (l.prefix & 1) }

// wSize is the size of a lane where VEX.W chooses it.
func (l *lifter) wSize() int {
	if l.w {
		return 8
	}
	return 4
}

func (l *lifter) lane(v vector, i, size int) ir.Ref {
	if v == inMemory {
		return l.Load(size, l.addressAt(i*size))
	}
	return l.Get(v+ir.Reg(i*size/8), i*size%8, size)
}

// fill writes count lanes to v. In a register it clears what lies above them,
// but only VEX reaches the upper half of a ymm register.
func (l *lifter) fill(v vector, count, size int, lane func(i int) ir.Ref) {
	if v == inMemory {
		for i := range count {
			l.Store(l.addressAt(i*size), lane(i))
		}
		return
	}
	l.Lanes(v, count, size, lane)
	l.clearAbove(v, count*size)
}

func (l *lifter) clearAbove(v vector, from int) {
	switch {
	case l.encoding == vex:
		l.Clear(v, from, 32)
	case v >= XMM0:
		l.Clear(v, from, 16)
	}
}

// each computes every lane of the destination.
func (l *lifter) each(size int, lane func(i int) ir.Ref) {
	l.fill(l.destination(), l.width()/size, size, lane)
}

// eachPair computes every lane of the destination from the same lanes of both sources.
func (l *lifter) eachPair(size int, combine func(a, b ir.Ref) ir.Ref) {
	l.each(size, func(i int) ir.Ref { return combine(l.lane(l.first(), i, size), l.lane(l.second(), i, size)) })
}

// eachNeighbours combines adjacent lanes: in each block, the first source's and then the second's.
func (l *lifter) eachNeighbours(size int, combine func(a, b ir.Ref) ir.Ref) {
	perBlock := l.block() / size
	l.each(size, func(i int) ir.Ref {
		source, at := l.either(i%perBlock >= perBlock/2), i/perBlock*perBlock+2*i%perBlock
		return combine(l.lane(source, at, size), l.lane(source, at+1, size))
	})
}

func (l *lifter) either(second bool) vector {
	if second {
		return l.second()
	}
	return l.first()
}

// putScalar writes a 16-byte register from one value, zero-extended.
func (l *lifter) putScalar(v vector, x ir.Ref) {
	l.Put(v, 0, l.Resize(x, 8))
	l.clearAbove(v, 8)
}

// insert writes x as lane i of the destination, whose other lanes are the first source's.
func (l *lifter) insert(i int, x ir.Ref) { l.merge(l.destination(), l.first(), i, x) }

func (l *lifter) merge(to, from vector, i int, x ir.Ref) {
	size := l.Size(x)
	slot := ir.Reg(i * size / 8)
	if to != from {
		l.Put(to+1-slot, 0, l.Get(from+1-slot, 0, 8))
		// Copy the rest of the slot in aligned pieces, which double in size.
		for piece := size; piece < 8; piece *= 2 {
			offset := i*size%8&-piece ^ piece
			l.Put(to+slot, offset, l.Get(from+slot, offset, piece))
		}
	}
	l.Put(to+slot, i*size%8, x)
	l.clearAbove(to, 16)
}

// slots reads a source as 8-byte values, for emit.Builder.Pick.
func (l *lifter) slots(v vector) (all [4]ir.Ref) {
	for i := range l.width() / 8 {
		all[i] = l.lane(v, i, 8)
	}
	return all
}

// control gives a field of the immediate.
func (l *lifter) control(low, width int) int { return int(l.imm) >> low & (1<<width - 1) }

// fourth is the register that the upper bits of the immediate name.
func (l *lifter) fourth() vector { return XMM(l.control(4, 4) & (2*l.word - 1)) }
