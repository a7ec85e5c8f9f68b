package x86

import "rea/internal/native/ir"

// locate finds general register n at the given size: ah to bh are the second bytes of the first four.
func (l *lifter) locate(n uint8, size int) (r ir.Reg, offset int) {
	if size == 1 && !l.rex && n&^3 == 4 {
		return ir.Reg(n - 4), 1
	}
	return ir.Reg(n), 0
}

func (l *lifter) get(n uint8, size int) ir.Ref {
	r, offset := l.locate(n, size)
	return l.Get(r, offset, size)
}

// put writes general register n. A 4-byte write clears the upper half.
func (l *lifter) put(n uint8, v ir.Ref) {
	size := l.Size(v)
	if size == 4 && l.word == 8 {
		v = l.Convert(ir.ZeroExt, 8, v)
	}
	r, offset := l.locate(n, size)
	l.Put(r, offset, v)
}

func (l *lifter) putConst(n uint8, size int, v uint64) {
	if size == 4 {
		size, v = l.word, v&ir.Mask(4)
	}
	l.put(n, l.Const(size, v))
}

// read gives the register or memory operand of ModRM.
func (l *lifter) read(size int) ir.Ref {
	if l.memory {
		return l.Load(size, l.operandAddress())
	}
	return l.get(l.rm, size)
}

func (l *lifter) write(v ir.Ref) {
	if l.memory {
		l.Store(l.operandAddress(), v)
	} else {
		l.put(l.rm, v)
	}
}

func (l *lifter) sameRegister() bool { return !l.memory && l.reg == l.rm }

func (l *lifter) immediate(size int) ir.Ref { return l.Const(size, uint64(l.imm)) }

func (l *lifter) target() uint64 { return l.cpu.target(&l.inst, l.next) }

// registerTerms gives base + index*scale, or None when there is neither.
func (l *lifter) registerTerms(size int) ir.Ref {
	if l.base == l.index && l.base != noRegister {
		return l.WithConst(ir.Mul, l.get(l.base, size), 1<<l.scale+1)
	}
	sum := ir.None
	if l.base != noRegister {
		sum = l.get(l.base, size)
	}
	if l.index != noRegister {
		sum = l.plus(sum, l.scaled(l.get(l.index, size)))
	}
	return sum
}

func (l *lifter) scaled(index ir.Ref) ir.Ref {
	if l.scale == 0 {
		return index
	}
	return l.WithConst(ir.Mul, index, 1<<l.scale)
}

// plus adds y to x, which may be None.
func (l *lifter) plus(x, y ir.Ref) ir.Ref {
	if x == ir.None {
		return y
	}
	return l.Binary(ir.Add, x, y)
}

// displaced adds the displacement and offset to the sum of the register terms.
func (l *lifter) displaced(terms ir.Ref, size, offset int) ir.Ref {
	disp := uint64(l.disp) + uint64(offset)
	switch {
	case l.ripRelative:
		return l.Addr(size, l.next+disp)
	case disp == 0 && terms != ir.None:
		return terms
	}
	return l.plus(terms, l.Const(size, disp))
}

func (l *lifter) operandAddress() ir.Ref {
	if l.address == ir.None {
		l.address = l.addressAt(0)
	}
	return l.address
}

// addressAt gives the address offset bytes into the memory operand.
func (l *lifter) addressAt(offset int) ir.Ref {
	size := int(l.addrSize)
	if l.pointer == ir.None {
		l.pointer = l.registerTerms(size)
	}
	return l.inSegment(l.Convert(ir.ZeroExt, l.word, l.displaced(l.pointer, size, offset)))
}

func (l *lifter) inSegment(address ir.Ref) ir.Ref {
	if l.segment == 0 {
		return address
	}
	return l.Binary(ir.Add, l.Get(FS+ir.Reg(l.segment&1), 0, l.word), address)
}

func (l *lifter) loadAddress() {
	size := int(min(l.opSize, l.addrSize))
	l.put(l.reg, l.Convert(ir.ZeroExt, int(l.opSize), l.displaced(l.registerTerms(size), size, 0)))
}

func (l *lifter) stackSize() int {
	if l.opSize == 2 {
		return 2
	}
	return l.word
}

func (l *lifter) push(v ir.Ref) {
	sp := l.WithConst(ir.Add, l.Get(RSP, 0, l.word), -uint64(l.Size(v)))
	l.Put(RSP, 0, sp)
	l.Store(sp, v)
}

func (l *lifter) pop(size int) ir.Ref { return l.popFrom(l.Get(RSP, 0, l.word), size) }

func (l *lifter) popFrom(sp ir.Ref, size int) ir.Ref {
	v := l.Load(size, sp)
	l.Put(RSP, 0, l.WithConst(ir.Add, sp, uint64(size)))
	return v
}

// bitAt is TestBit for a position that is known only at run time.
func (l *lifter) bitAt(x, n ir.Ref) ir.Ref { return l.TestBit(l.Binary(ir.ShrU, x, n), 0) }
