package proto

import (
	"slices"

	"rea/internal/native/ir"
)

// MSVC for 32-bit x86 pushes a register that it has not written for four reasons: to save it, to make room
// for a local, to fill an argument that the callee never reads, and to pass on a parameter that came in that register.
// Only the callee's use of the slot tells the last from the others.

// A push is a store of what a register held on entry, by an instruction that moves the stack pointer.
type push struct {
	reg    ir.Reg
	offset int64 // from the stack pointer on entry
	after  int32 // the last open call before it
	saves  bool  // it is the first on its path, of a register that must be kept
	// pending says that nothing has overwritten it, or taken its address.
	pending bool
}

// A pushedRegister is a register's value on entry, at some offset among a call's stack arguments.
type pushedRegister struct {
	reg    ir.Reg
	offset int32
	saves  bool
}

func (s *state) hasSaved(r ir.Reg) bool {
	return s[savedRegisters].kind == bitSet && s[savedRegisters].n>>r&1 != 0
}

// releasePush notes that a slot is overwritten or pointed to, so that a push only made room there.
func (w *sweeper) releasePush(address fact, size int) {
	for i := range w.frame.pushes {
		if address.kind == inFrame && uint64(w.frame.pushes[i].offset)-address.n < uint64(size) {
			w.frame.pushes[i].pending = false
		}
	}
}

// notePush sees each store to the frame.
func (w *sweeper) notePush(address, value fact, size int) {
	w.releasePush(address, size)
	if value.kind != entryValue || value.n >= trackedRegs || len(w.frame.pushes) == maxSaves || !w.movesSP(ir.Store) {
		return
	}
	p := push{reg: ir.Reg(value.n), offset: int64(address.n), after: w.state.lastOpenCall(), pending: true}
	p.saves = w.savesRegister()
	w.frame.pushes = append(w.frame.pushes, p)
}

// noteSaves ends an instruction, and remembers on this path the register that it saved.
func (w *sweeper) noteSaves(before int) {
	for _, p := range w.frame.pushes[before:] {
		if p.saves {
			w.state[savedRegisters].n |= 1 << p.reg
		}
	}
}

// pushedFor returns the values from the entry that lie among what was pushed for a call.
func (w *sweeper) pushedFor(c *call) (found []pushedRegister) {
	sp := w.state[w.spec.SP]
	if sp.kind != inFrame || c.tail {
		return nil
	}
	for _, p := range w.frame.pushes {
		offset := p.offset - int64(sp.n)
		if p.pending && offset >= 0 && offset < maxStackArgs && w.regs.bit[p.reg] != 0 {
			found = append(found, pushedRegister{p.reg, int32(offset), p.saves})
		}
	}
	return found
}

// pushedParams returns the registers whose values on entry s passes to a callee on the stack.
func (t *solver) pushedParams(s *summary) (params mask) {
	for i := range s.calls {
		c := &s.calls[i]
		for _, p := range c.pushed {
			isOnlySaved := p.saves && s.popped.Has(p.reg)
			if c.readsStackAt(p.offset) && !isOnlySaved {
				params |= t.regs.bit[p.reg]
			}
		}
	}
	return params
}

// readsStackAt reports whether the callee reads the stack argument at an offset, as far as can be told.
func (c *call) readsStackAt(offset int32) bool {
	holds := func(p paramRow) bool { return !p.unused && p.offset <= offset && offset < p.end() }
	switch {
	case c.unknown() || c.variadic():
		return offset < max(c.pops, c.pushedBytes, c.freed)
	case c.callee != nil:
		return slices.ContainsFunc(c.callee.stack, holds)
	}
	return slices.ContainsFunc(stackParamsOf(c.declared.proto), holds)
}
