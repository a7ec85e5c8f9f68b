package proto

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// instruction applies the lifted operations and returns the last, if it transfers control.
func (w *sweeper) instruction(b program.Block) *ir.Op {
	ops := w.code.Ops
	w.facts = slices.Grow(w.facts[:0], len(ops))[:len(ops)]
	facts := w.facts
	x87, flags, defined := false, false, mask(0)
	for i := range ops {
		op := &ops[i]
		facts[i] = fact{}
		switch op.Code {
		case ir.Const, ir.Addr:
			facts[i] = fact{constant, op.Imm}
		case ir.Get:
			if op.Size == 10 {
				x87 = true
				continue
			}
			facts[i] = w.get(op)
		case ir.Put:
			w.put(b, op)
			flags, defined = flags || w.spec.Registers[op.Reg].Size == 1, defined|w.regs.bit[op.Reg]
		case ir.Load:
			facts[i] = w.load(op)
		case ir.Store:
			w.store(op)
		case ir.Add, ir.Sub, ir.And:
			facts[i] = w.arithmetic(op)
		case ir.ZeroExt:
			if facts[op.A].kind == constant {
				facts[i] = facts[op.A]
			}
		case ir.Jump, ir.Call, ir.Syscall:
			return op
		}
	}
	if w.tested &^= defined; flags {
		w.tested = defined
	}
	if x87 && w.st0 != ir.NoReg {
		w.x87Stack(ops)
	}
	return nil
}

func (w *sweeper) get(op *ir.Op) fact {
	bit := w.regs.bit[op.Reg]
	if exposed := bit &^ w.cur.def; exposed != 0 {
		if w.spec.Link == ir.NoReg && !w.written.Has(op.Reg) && w.isPush() {
			w.s.pushedOnly |= exposed
		} else {
			w.cur.use |= exposed
		}
		if op.Offset+op.Size > 4 {
			w.cur.wide |= exposed & w.cur.use
		}
	}
	if w.cur.unread &^= bit; w.spec.Registers[op.Reg].Size == 1 {
		w.cur.unread &^= w.tested
	}
	whole := op.Offset == 0 && int(op.Size) == w.spec.PointerSize
	switch {
	case op.Reg < trackedRegs && whole:
		return w.state[op.Reg]
	case bit != 0 && whole && !w.written.Has(op.Reg):
		return fact{entryValue, uint64(op.Reg)}
	}
	return fact{}
}

// isPush reports whether the current instruction both stores and moves the stack pointer.
func (w *sweeper) isPush() bool { return w.movesSP(ir.Store) }

func (w *sweeper) accessesMemory() bool {
	return slices.ContainsFunc(w.code.Ops, func(op ir.Op) bool { return op.Code == ir.Load || op.Code == ir.Store })
}

func (w *sweeper) movesSP(with ir.Opcode) bool {
	var accesses, moves bool
	for i := range w.code.Ops {
		op := &w.code.Ops[i]
		accesses = accesses || op.Code == with
		moves = moves || op.Code == ir.Put && op.Reg == w.spec.SP
	}
	return accesses && moves
}

func (w *sweeper) put(b program.Block, op *ir.Op) {
	w.written = w.written.With(op.Reg)
	value := w.facts[op.A]
	if op.Reg < trackedRegs {
		if int(op.Size) < w.spec.PointerSize && (value.kind != constant || op.Reg != w.s.abi.FloatCount) {
			value = fact{}
		}
		if op.Reg != w.spec.SP {
			w.noteAddress(value)
		} else if old := w.state[op.Reg]; value.kind == onStack && w.spec.PointerSize == 4 && w.isPush() {
			w.pushed += int32(old.n - value.n)
		}
		w.state[op.Reg] = value
	}
	bit := w.regs.bit[op.Reg]
	if bit == 0 || op.Offset != 0 || op.Size == 10 {
		return
	}
	w.cur.def |= bit
	w.cur.unread |= bit
	source := &w.code.Ops[op.A]
	if source.Code == ir.ZeroExt {
		source = &w.code.Ops[source.A]
	}
	switch {
	case source.Code == ir.RemWideU || source.Code == ir.RemWideS, source.Code == ir.Add && w.spec.Link != ir.NoReg && w.accessesMemory():
		// The remainder of a division, and the step of an indexed load, come whether wanted or not.
		w.cur.unread &^= bit
	case source.Code == ir.Load && w.movesSP(ir.Load) && w.spec.Link == ir.NoReg:
		// A pop into a scratch register only discards a stack slot.
		w.cur.unread &^= bit
		if b.Exit() == program.Returns && w.frame.holdsEntryValue(op.Reg, w.facts[source.A]) {
			w.s.restores = w.s.restores.With(op.Reg)
		}
	}
	if bit == w.regs.bit[w.s.abi.FloatResults[0]] {
		w.cur.floatLast, w.cur.vectorLast = true, w.isIntegerVector()
	} else if op.Reg == w.s.abi.IntResults[0] {
		w.cur.floatLast, w.cur.narrowLast = false, op.Size == 8 && (source.Size <= 4 || source.Code == ir.Const && source.Imm>>32 == 0)
	}
}

// isIntegerVector reports whether the current instruction works on several lanes of something other than floats.
func (w *sweeper) isIntegerVector() bool {
	loads, integers := 0, 0
	for i := range w.code.Ops {
		switch op := &w.code.Ops[i]; {
		case op.Code == ir.Load:
			loads++
		case op.Code >= ir.FAdd && op.Code <= ir.FToU:
			return false
		case op.Code == ir.Put && op.Size < 4, op.Code >= ir.Add && op.Code <= ir.Rotr && op.Size < 8:
			integers++
		}
	}
	return integers > 1 || loads > 1
}

func (w *sweeper) arithmetic(op *ir.Op) fact {
	x, y := w.facts[op.A], w.facts[op.B]
	if y.kind != constant || x.kind != constant && x.kind != onStack {
		if op.Code == ir.Add {
			w.noteAddress(x)
		}
		if op.Code == ir.Add && y.kind == constant && y.n < 1<<16 && x.kind == entryValue {
			return fact{nearEntryValue, x.n}
		}
		return fact{}
	}
	n := uint64(ir.Signed(y.n, int(op.Size)))
	switch {
	case op.Code == ir.Add:
		x.n += n
	case op.Code == ir.Sub:
		x.n -= n
	case x.kind == constant:
		x.n &= n
	case int64(n) < 0:
		x.n = uint64(AlignDown(w.spec, int64(x.n), int64(n)))
	default:
		return fact{}
	}
	if x.kind == constant {
		x.n &= ir.Mask(int(op.Size))
	}
	return x
}

func (w *sweeper) load(op *ir.Op) fact {
	w.notePointer(w.facts[op.A])
	switch at := w.facts[op.A]; at.kind {
	case onStack:
		w.noteRead(int64(at.n), int(op.Size))
	case constant:
		if int(op.Size) == w.spec.PointerSize {
			return fact{fromSlot, at.n}
		}
	}
	return fact{}
}

// x87Stack follows the depth of the x87 stack, whose slots shift rather than hold still.
func (w *sweeper) x87Stack(ops []ir.Op) {
	bit := w.regs.bit[w.st0]
	reads := func(ref ir.Ref) {
		if ref >= 0 && ops[ref].Code == ir.Get && ops[ref].Size == 10 && int8(ops[ref].Reg-w.st0) >= w.cur.x87 {
			w.cur.use |= bit
		}
	}
	var change int8
	for i := range ops {
		switch op := &ops[i]; {
		case op.Code != ir.Put:
			reads(op.A)
			reads(op.B)
		case op.Reg == w.st0+7 && ops[op.A].Code == ir.Undef:
			change = -1
		case op.Reg == w.st0+7:
			change = 1
		}
	}
	w.cur.x87 += change
	if w.cur.x87 > 0 && w.cur.use&bit == 0 {
		w.cur.def |= bit
	}
}
