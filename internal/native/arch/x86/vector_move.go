package x86

import "rea/internal/native/ir"

func (l *lifter) vectorMove() bool {
	switch l.op {
	case map0F | 0x10, map0F | 0x11, map0F | 0x2b:
		l.moveUnaligned()
	case map0F | 0x28, map0F | 0x6f, map0F | 0xf0, map0F38 | 0x2a:
		l.copyVector(l.destination(), l.second(), l.width())
	case map0F | 0x29, map0F | 0x7f, map0F | 0xe7:
		l.copyVector(l.second(), l.destination(), l.width())
	case map0F | 0x12, map0F | 0x16:
		l.loadHalf(int(l.op >> 2 & 1))
	case map0F | 0x13, map0F | 0x17:
		l.unknown = !l.memory
		l.write(l.lane(l.destination(), int(l.op>>2&1), 8))
	case map0F | 0x6e:
		l.putScalar(l.destination(), l.read(l.gprSize()))
	case map0F | 0x7e:
		if l.prefix == prefixF3 {
			l.copyVector(l.destination(), l.second(), 8)
		} else {
			l.write(l.lane(l.destination(), 0, l.gprSize()))
		}
	case map0F | 0xd6:
		l.unknown = l.prefix != prefix66
		l.copyVector(l.second(), l.destination(), 8)
	case map0F | 0x77:
		for n := range 2 * l.word {
			if l.wide {
				l.Clear(XMM(n), 0, 16)
			}
			l.Clear(XMM(n), 16, 32)
		}
	case map0F | 0x50:
		l.signMask(l.floatSize())
	case map0F | 0xd7:
		l.signMask(1)
	case map0F38 | 0x2c, map0F38 | 0x2d, map0F38 | 0x2e, map0F38 | 0x2f:
		l.maskedMove(4 << (l.op & 1))
	case map0F38 | 0x8c, map0F38 | 0x8e:
		l.maskedMove(l.wSize())
	case map0F38 | 0x90, map0F38 | 0x91, map0F38 | 0x92, map0F38 | 0x93:
		l.gather()
	default:
		return l.laneMove()
	}
	return true
}

// laneMove lifts the insertions, extractions and broadcasts.
func (l *lifter) laneMove() bool {
	switch l.op {
	case map0F | 0xc4:
		l.insertInteger(2)
	case map0F3A | 0x20:
		l.insertInteger(1)
	case map0F3A | 0x22:
		l.insertInteger(l.gprSize())
	case map0F | 0xc5:
		l.put(l.reg, l.Resize(l.lane(l.second(), l.laneIndex(2), 2), 4))
	case map0F3A | 0x14, map0F3A | 0x15:
		l.extractInteger(1 << (l.op & 1))
	case map0F3A | 0x16:
		l.extractInteger(l.gprSize())
	case map0F3A | 0x17:
		l.extractInteger(4)
	case map0F3A | 0x21:
		l.insertSingle()
	case map0F3A | 0x18, map0F3A | 0x38:
		l.each(8, func(i int) ir.Ref {
			if i/2 == l.control(0, 1) {
				return l.lane(l.second(), i%2, 8)
			}
			return l.lane(l.first(), i, 8)
		})
	case map0F3A | 0x19, map0F3A | 0x39:
		l.copyVector(l.second(), l.destination()+ir.Reg(2*l.control(0, 1)), 16)
	case map0F38 | 0x78, map0F38 | 0x79:
		l.broadcast(1 << (l.op & 1))
	case map0F38 | 0x18, map0F38 | 0x19, map0F38 | 0x58, map0F38 | 0x59:
		l.broadcast(4 << (l.op & 1))
	case map0F38 | 0x1a, map0F38 | 0x5a:
		halves := [2]ir.Ref{l.lane(l.second(), 0, 8), l.lane(l.second(), 1, 8)}
		l.each(8, func(i int) ir.Ref { return halves[i%2] })
	default:
		return false
	}
	return true
}

func (l *lifter) copyVector(to, from vector, bytes int) {
	l.fill(to, bytes/8, 8, func(i int) ir.Ref { return l.lane(from, i, 8) })
}

// moveUnaligned lifts movups and movntps, and the scalar moves that share their opcodes.
func (l *lifter) moveUnaligned() {
	to, from := l.destination(), l.second()
	if l.op&1 != 0 {
		to, from = from, to
	}
	if l.prefix < prefixF3 {
		l.copyVector(to, from, l.width())
		return
	}
	switch x := l.lane(from, 0, l.floatSize()); {
	case to == inMemory:
		l.write(x)
	case from == inMemory:
		l.putScalar(to, x)
	case l.encoding == vex:
		l.merge(to, l.first(), 0, x)
	default:
		l.merge(to, to, 0, x)
	}
}

// loadHalf lifts movlps, movhlps, movhps and movlhps, and the duplicating moves that share their opcodes.
func (l *lifter) loadHalf(half int) {
	switch {
	case l.prefix >= prefixF3:
		size := l.floatSize()
		l.unknown = size == 8 && half == 1
		l.each(size, func(i int) ir.Ref { return l.lane(l.second(), i&^1+half, size) })
	case l.memory:
		l.insert(half, l.read(8))
	default:
		l.insert(half, l.lane(l.second(), 1-half, 8))
	}
}

func (l *lifter) laneIndex(size int) int { return int(l.imm) & (l.block()/size - 1) }

func (l *lifter) insertInteger(size int) {
	l.rex = true // a byte is the low one of its register, never ah
	l.insert(l.laneIndex(size), l.read(size))
}

func (l *lifter) extractInteger(size int) {
	x := l.lane(l.destination(), l.laneIndex(size), size)
	if !l.memory {
		x = l.Resize(x, max(size, 4))
	}
	l.write(x)
}

// insertSingle lifts insertps.
func (l *lifter) insertSingle() {
	l.each(4, func(i int) ir.Ref {
		switch {
		case l.control(i, 1) == 1:
			return l.Const(4, 0)
		case i != l.control(4, 2):
			return l.lane(l.first(), i, 4)
		case l.memory:
			return l.read(4)
		}
		return l.lane(l.second(), l.control(6, 2), 4)
	})
}

func (l *lifter) broadcast(size int) {
	x := l.lane(l.second(), 0, size)
	l.each(size, func(int) ir.Ref { return x })
}

func (l *lifter) signMask(size int) {
	mask := l.Const(4, 0)
	for i := range l.width() / size {
		mask = l.Binary(ir.Or, mask, l.ShiftBy(ir.Shl, l.Resize(l.Negative(l.lane(l.second(), i, size)), 4), i))
	}
	l.put(l.reg, mask)
}

// guarded gives address if cond holds. A lane that is masked off must not fault,
// and an instruction cannot branch, so it uses the top of the stack instead.
func (l *lifter) guarded(cond, address ir.Ref) ir.Ref {
	return l.Select(cond, address, l.Get(RSP, 0, l.word))
}

func (l *lifter) maskedMove(size int) {
	l.unknown = !l.memory
	if l.op&2 == 0 {
		l.each(size, func(i int) ir.Ref {
			on := l.Negative(l.lane(l.first(), i, size))
			return l.Select(on, l.Load(size, l.guarded(on, l.addressAt(i*size))), l.Const(size, 0))
		})
		return
	}
	for i := range l.width() / size {
		on := l.Negative(l.lane(l.first(), i, size))
		address := l.guarded(on, l.addressAt(i*size))
		l.Store(address, l.Select(on, l.lane(l.destination(), i, size), l.Load(size, address)))
	}
}

func (l *lifter) gather() {
	l.unknown = !l.memory || l.encoding != vex || int(l.addrSize) != l.word
	size, indexSize, base := l.wSize(), 4<<(l.op&1), ir.None
	if l.base != noRegister {
		base = l.Get(ir.Reg(l.base), 0, l.word)
	}
	l.fill(l.destination(), l.width()/max(size, indexSize), size, func(i int) ir.Ref {
		index := l.lane(XMM(int(l.vectorIndex)), i, indexSize)
		index = l.scaled(l.Resize(l.Extend(index, max(indexSize, l.word), true), l.word))
		on, address := l.Negative(l.lane(l.first(), i, size)), l.inSegment(l.displaced(l.plus(base, index), l.word, 0))
		return l.Select(on, l.Load(size, l.guarded(on, address)), l.lane(l.destination(), i, size))
	})
	l.Clear(l.first(), 0, 32)
}
