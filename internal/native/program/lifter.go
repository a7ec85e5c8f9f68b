package program

import (
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A Lifter gives a block's operations, an instruction at a time. In place of a call of one of the
// compiler's own routines it gives what that routine does, with PC staying at the call.
//
//	for l := b.Lifter(); l.Lift(&code); {
//		use(l.PC, code.Ops)
//	}
type Lifter struct {
	arch.Walker
	exit Exit
	// planned says that the block enters a routine, and that steps are what is left of it.
	planned bool
	steps   []step
}

// A step is the operations of one instruction. Their references count from the first.
type step struct {
	ops      []ir.Op
	at       arch.Walker // of the block's instruction that it is, or is a part of
	borrowed bool        // it is a routine's
	links    bool        // it makes room for a return address
	returns  bool        // it is a call that returns in the routine's stead
}

func (s step) writes(r ir.Reg) bool {
	return slices.ContainsFunc(s.ops, func(op ir.Op) bool { return op.Code == ir.Put && op.Reg == r })
}

func cloneSteps(steps []step) []step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].ops = slices.Clone(steps[i].ops)
	}
	return steps
}

// Lifter returns a lifter that stands before the block's first instruction.
func (b Block) Lifter() Lifter {
	l := Lifter{Walker: b.Walk(), exit: b.Exit()}
	if b.row.part > handlerOnly || b.fn.p.hasRoutines() && b.entersRoutine() {
		l.plan(b)
	}
	return l
}

// Exit is Block.Exit, except that a jump to a routine is a return.
func (l *Lifter) Exit() Exit { return l.exit }

// Lift appends the next instruction's operations to b. It reports false at the end of the block.
func (l *Lifter) Lift(b *ir.Builder) bool {
	if !l.planned {
		return l.Walker.Lift(b)
	}
	if len(l.steps) == 0 {
		return false
	}
	first := ir.Ref(len(b.Ops))
	for _, op := range l.steps[0].ops {
		for _, ref := range [...]*ir.Ref{&op.A, &op.B, &op.C} {
			if *ref >= 0 {
				*ref += first
			}
		}
		b.Ops = append(b.Ops, op)
	}
	l.Walker, l.steps = l.steps[0].at, l.steps[1:]
	return true
}

func (b Block) entersRoutine() bool {
	for w := b.Walk(); w.Decode(); {
		if w.Inst.Flow != arch.Next && b.routineEntered(w.Inst) != nil {
			return true
		}
	}
	return false
}

func (b Block) routineEntered(inst arch.Inst) *routine {
	if inst.Flow == arch.Jump && b.Exit() != TailCalls {
		return nil
	}
	return b.fn.p.routineEntered(inst)
}

func (l *Lifter) plan(b Block) {
	p := b.fn.p
	l.planned = true
	for w := b.Walk(); w.Decode(); {
		r := b.routineEntered(w.Inst)
		var steps []step
		switch {
		case r == nil:
			steps = []step{b.inHandler(p.stepAt(&w), &w)}
		case w.Inst.IsCall():
			steps = p.called(r)
		default:
			var leave ir.Builder
			leave.Return(int(r.pops))
			steps, l.exit = append(cloneSteps(r.steps), step{ops: leave.Ops}), Returns
		}
		for _, s := range steps {
			s.at, s.borrowed = w, r != nil
			if len(s.ops) > 0 {
				l.steps = append(l.steps, s)
			}
		}
	}
	// Only where a call pushes does a routine meet its return address and its arguments on the stack.
	if p.Code.Spec().CallPushes() {
		e := newEffects(p)
		for _, s := range l.steps {
			e.apply(s)
		}
	}
}

// stepAt lifts the instruction that w has decoded. Its addresses are marked as such, since it may end up elsewhere.
func (p *Program) stepAt(w *arch.Walker) step {
	var b ir.Builder
	w.Operations(&b)
	for i, op := range b.Ops {
		isWord := op.Code == ir.Const && int(op.Size) == p.Image.PointerSize
		if isWord && p.Image.RelocatedCode && p.isAbsolute(op.Imm, w.PC, w.After().PC) {
			b.Ops[i].Code = ir.Addr
		}
	}
	return step{ops: b.Ops}
}

// called returns new steps for all that a call of r does.
func (p *Program) called(r *routine) []step {
	spec := p.Code.Spec()
	if r.standsIn || !spec.CallPushes() {
		return cloneSteps(r.steps)
	}
	word := spec.PointerSize
	moveSP := func(by uint64) []ir.Op {
		var b ir.Builder
		b.Put(spec.SP, 0, b.Binary(ir.Add, b.Get(spec.SP, 0, word), b.Const(word, by)))
		return b.Ops
	}
	enter, leave := step{ops: moveSP(-uint64(word)), links: true}, step{ops: moveSP(uint64(word) + r.pops)}
	return slices.Concat([]step{enter}, cloneSteps(r.steps), []step{leave})
}
