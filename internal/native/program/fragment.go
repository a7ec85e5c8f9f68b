package program

import (
	"slices"
	"strings"

	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// clang's outliner moves a run of instructions that repeats into a fragment, and calls that or jumps to it.
// A fragment has no branches, and reads and writes whatever its callers have in their registers and frames.
// Giving its instructions in place of the call is right for any such function, so the tests below only keep
// ordinary ones from losing their names.

const (
	maxFragmentSteps = 256
	// maxFragmentDepth is how many fragments may lie inside one another. The outliner can run on its own output.
	maxFragmentDepth = 2
	// maxFragmentRun is how many functions on each side are searched for one that is surely a fragment.
	maxFragmentRun = 8
	// maxWitnesses is how many callers are asked whether they read what a function leaves behind.
	maxWitnesses = 4
)

// asFragment returns fn as a routine if it is an outlined fragment. depth counts those that it is nested in.
func (p *Program) asFragment(fn Function, depth int) *routine {
	r := p.straightRun(fn, depth)
	if r == nil || p.isSurelyFragment(fn, r) {
		return r
	}
	if r.savesRegisters(p) {
		return nil
	}
	// The fragments of one object file lie side by side. One with a name of its own is a function.
	for _, direction := range [...]int{-1, 1} {
		for i, n := fn.Index()+direction, 0; n < maxFragmentRun && fn.Symbol() == ""; i, n = i+direction, n+1 {
			if i < 0 || i >= p.NumFunctions() {
				break
			}
			other := p.straightRun(p.Function(i), maxFragmentDepth)
			if other == nil {
				break
			}
			if p.isSurelyFragment(p.Function(i), other) {
				return r
			}
			if other.savesRegisters(p) {
				break
			}
		}
	}
	return nil
}

// straightRun returns the steps of a private function that has no branches, or nil.
func (p *Program) straightRun(fn Function, depth int) *routine {
	isPrivate := !fn.Exported() && !fn.AddressTaken() && !fn.Stub() && !fn.Go()
	first := fn.Block(0)
	ends := first.Exit() == Returns || first.Exit() == TailCalls && first.row.jumps
	if !isPrivate || fn.NumBlocks() != 1 || !ends || fn.Thunk().Exists() {
		return nil
	}
	var r routine
	savesLink, link := false, p.Code.Spec().Link
	for w := first.Walk(); w.Decode() && w.Inst.Flow != arch.Return; {
		s := p.stepAt(&w)
		if len(r.steps) >= maxFragmentSteps || p.isHandWritten(s, r.leaves) {
			return nil
		}
		if inner := p.fragmentEntered(w.Inst, depth); inner != nil {
			r.steps = append(r.steps, inner.steps...)
			r.calls = r.calls || inner.calls
			r.leaves = r.leaves || inner.leaves && !savesLink
			continue
		}
		if w.Inst.Flow != arch.Next {
			r.calls = true
			s.ops[len(s.ops)-1].Code = ir.Call // a jump is a call from where the fragment returns to
			s.returns = !w.Inst.IsCall()
		}
		savesLink = savesLink || s.reads(link)
		r.leaves = r.leaves || s.writes(link) && !savesLink
		r.steps = append(r.steps, s)
	}
	return &r
}

// fragmentEntered returns the fragment that an instruction of a straight run calls or jumps to, or nil.
func (p *Program) fragmentEntered(inst arch.Inst, depth int) *routine {
	isDirect := inst.Flow == arch.Call || inst.Flow == arch.Jump
	if !isDirect || depth >= maxFragmentDepth || !p.FunctionAt(inst.Target).Exists() {
		return nil
	}
	return p.asFragment(p.FunctionAt(inst.Target), depth+1)
}

// savesRegisters reports whether r stores a preserved register as it makes a frame. Only a function does.
func (r *routine) savesRegisters(p *Program) bool {
	sp := p.Code.Spec().SP
	return slices.ContainsFunc(r.steps, func(s step) bool {
		readsPreserved := func(op ir.Op) bool {
			return op.Code == ir.Store && s.ops[op.B].Code == ir.Get && p.Platform.C.Preserved.Has(s.ops[op.B].Reg)
		}
		return s.reads(sp) && slices.ContainsFunc(s.ops, readsPreserved)
	})
}

// isHandWritten recognises a system call, and longjmp's move to another stack once it has set the link register.
func (p *Program) isHandWritten(s step, setsLink bool) bool {
	sp := p.Code.Spec().SP
	replacesStack := setsLink && s.writes(sp) && !s.reads(sp)
	return slices.ContainsFunc(s.ops, func(op ir.Op) bool {
		return op.Code == ir.Syscall || replacesStack && op.Code == ir.Get && !p.Platform.C.Preserved.Has(op.Reg)
	})
}

func (s step) reads(r ir.Reg) bool {
	return slices.ContainsFunc(s.ops, func(op ir.Op) bool { return op.Code == ir.Get && op.Reg == r })
}

// isSurelyFragment reports whether a straight run does what no function could.
func (p *Program) isSurelyFragment(fn Function, r *routine) bool {
	if name := fn.Symbol(); name != "" {
		return strings.Contains(name, "OUTLINED_FUNCTION_")
	}
	conv, spec := p.Platform.C, p.Code.Spec()
	e := newEffects(p)
	for _, s := range cloneSteps(r.steps) {
		e.apply(s)
	}
	use := useOf(r.steps, p)
	arguments := withUpperHalves(slices.Concat(conv.IntArgs, conv.ExtraArgs), conv.FloatArgs)
	fixed := ir.Regs(spec.SP, spec.Link, spec.ThreadPointer)
	for _, d := range spec.Defaults {
		fixed = fixed.With(d.Reg)
	}
	// A function may save a register that it must keep, but not compute with it or leave it changed.
	strangers := use.read.Minus(arguments).Minus(fixed)
	borrows := func(r ir.Reg) bool { return e.used.Has(r) || !e.isSaved(r) }
	breaks := func(r ir.Reg) bool { return e.changed(r) && r != spec.ThreadPointer }
	kept := conv.Preserved.Intersect(use.written).Minus(fixed).With(spec.SP)
	if r.leaves || slices.ContainsFunc(slices.Collect(strangers.All()), borrows) ||
		slices.ContainsFunc(slices.Collect(kept.All()), breaks) {
		return true
	}
	scratch := use.written.Minus(conv.Preserved).Minus(fixed).Minus(withUpperHalves(conv.IntResults, conv.FloatResults))
	if r.calls {
		return use.callsResultPointer
	}
	return !scratch.Intersect(use.unread).Empty() || p.callersRead(fn, scratch)
}

// isSaved reports whether the first value of a register is in memory, and in that register again.
func (e *effects) isSaved(r ir.Reg) bool {
	for _, slot := range e.memory {
		if slot.linear == firstValue(r) {
			return !e.changed(r)
		}
	}
	return false
}

func withUpperHalves(ints, floats []ir.Reg) ir.RegSet {
	set := ir.Regs(ints...)
	for _, r := range floats {
		set = set.With(r).With(abi.Upper(r))
	}
	return set
}

// A registerUse is what straight-line code does with registers.
type registerUse struct {
	read    ir.RegSet // before they are written
	written ir.RegSet
	unread  ir.RegSet // written by an instruction of which no later one reads anything
	// callsResultPointer says that it calls through the register that would bring it the address of its result.
	callsResultPointer bool
}

func useOf(steps []step, p *Program) (use registerUse) {
	var together [ir.MaxRegs]ir.RegSet // what was written along with each register
	for _, s := range steps {
		var written ir.RegSet
		for _, op := range s.ops {
			switch op.Code {
			case ir.Get:
				if !use.written.Has(op.Reg) {
					use.read = use.read.With(op.Reg)
				}
				use.unread = use.unread.Minus(together[op.Reg])
			case ir.Put:
				written = written.With(op.Reg)
			case ir.Call:
				target := s.ops[op.A]
				isResultPointer := target.Code == ir.Get && target.Reg == p.Platform.C.ResultPointer
				use.callsResultPointer = isResultPointer && !use.written.Has(target.Reg)
				use.written = use.written.Union(p.Platform.C.Volatile())
			}
		}
		for r := range written.All() {
			together[r] = written
		}
		use.written = use.written.Union(written)
		// A load that steps its pointer, or a subtraction that sets flags, may be wanted for one of the two.
		if !slices.ContainsFunc(s.ops, func(op ir.Op) bool { return op.Code == ir.Store }) {
			use.unread = use.unread.Union(written)
		}
		if !written.Intersect(withUpperHalves(p.Platform.C.IntResults, p.Platform.C.FloatResults)).Empty() {
			use.unread = use.unread.Minus(written)
		}
	}
	return use
}

// callersRead reports whether what follows a call of fn reads one of some registers that fn writes.
func (p *Program) callersRead(fn Function, registers ir.RegSet) bool {
	if registers.Empty() {
		return false
	}
	callers := p.ReferencesTo(fn.Entry(), fn.Entry()+1)
	for _, call := range callers[:min(len(callers), maxWitnesses)] {
		var after []step
		w, ok := p.Code.At(call.From)
		for ok = ok && call.Kind == Calls; ok && len(after) < maxRoutineSteps && w.Decode(); {
			after = append(after, p.stepAt(&w))
			ok = w.Inst.Flow == arch.Next
		}
		if !fn.NoReturn() && !useOf(after, p).read.Intersect(registers).Empty() {
			return true
		}
	}
	return false
}
