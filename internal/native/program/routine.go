package program

import (
	"slices"
	"sync/atomic"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A routine is code that a compiler calls outside the convention, so that no prototype can describe it:
// a shared prologue or epilogue, the check of the stack cookie, a stack probe, or a piece of the caller.
// abi.Routines says which of them a platform has.
type routine struct {
	// steps are what it does between the call and the return, one instruction each.
	steps []step
	// pops is how many bytes its return removes, besides the return address.
	pops uint64
	// standsIn says that steps are the effect of the whole call, rather than the routine's instructions.
	standsIn bool
	// calls says that one of the steps calls an ordinary function.
	calls bool
	// leaves says that it reloads the return address, so that it can only be jumped to.
	leaves bool
}

// These bound what is taken for a routine.
const (
	maxRoutineSteps  = 64
	maxRoutineBlocks = 10
	maxRoutineDepth  = 3 // __EH_epilog3_GS calls the cookie's check, and jumps to __EH_epilog3
)

// ordinary is remembered for a function that is no routine.
var ordinary = new(routine)

// RoutineCalledAt returns the function that the instruction at pc calls or jumps to, if a Lifter gives its
// effect in place of that instruction.
func (p *Program) RoutineCalledAt(pc uint64) Function {
	w, ok := p.Code.At(pc)
	if !ok || p.routineEntered(w.Inst) == nil {
		return Function{}
	}
	return p.FunctionAt(w.Inst.Target)
}

func (p *Program) hasRoutines() bool {
	return p.Platform.Routines.Inlined() || p.hasGoRoutines || p.hasProbe()
}

// routineEntered returns the routine that an instruction calls or jumps to, or nil.
func (p *Program) routineEntered(inst arch.Inst) *routine {
	switch {
	case !p.hasRoutines():
		return nil
	case inst.Flow == arch.IndirectCall && inst.Access == arch.Reads:
		return p.importedProbe(p.slotImport(inst.Data))
	case inst.Flow != arch.Call && inst.Flow != arch.Jump:
		return nil
	}
	r := p.routineOf(p.FunctionAt(inst.Target))
	// After a jump, what a routine calls would find its stack arguments one word off.
	if r != nil && inst.Flow == arch.Jump && (r.standsIn || r.calls && p.Code.Spec().CallPushes()) {
		return nil
	}
	if r != nil && inst.Flow == arch.Call && r.leaves {
		return nil
	}
	return r
}

// routineOf returns fn as a routine, or nil.
func (p *Program) routineOf(fn Function) *routine {
	if !fn.Exists() {
		return nil
	}
	p.routinesOnce.Do(func() { p.routines = make([]atomic.Pointer[routine], len(p.functions)) })
	r := p.routines[fn.index].Load()
	if r == nil {
		if p.hasGoRoutines {
			r = p.asGoRoutine(fn)
		}
		if r == nil {
			r = p.examine(fn, 0)
		}
		if r == nil {
			r = ordinary
		}
		p.routines[fn.index].Store(r)
	}
	if r == ordinary {
		return nil
	}
	return r
}

// examine does the work of routineOf. It remembers nothing, so that its answer cannot depend on what was asked before.
func (p *Program) examine(fn Function, depth int) *routine {
	if !fn.Exists() || depth > maxRoutineDepth || fn.NumBlocks() > maxRoutineBlocks || fn.Go() {
		return nil
	}
	if fn.Import() != nil {
		return p.importedProbe(fn.row().imported)
	}
	if probe := p.asStackProbe(fn); probe != nil {
		return probe
	}
	if !p.Platform.Routines.Inlined() {
		return nil
	}
	if p.Platform.Routines.Outlines {
		return p.asFragment(fn, 0)
	}
	path := routinePath{Program: p, depth: depth}
	if !path.follow(fn) {
		return nil
	}
	e := newEffects(p)
	returnAddress := e.returnAddress()
	// The evaluation rewrites operations, and these are kept for each call to have its own.
	for _, s := range cloneSteps(path.steps) {
		e.apply(s)
	}
	if e.returnAddress() != returnAddress || !path.isOutsideConvention(e, fn) {
		return nil
	}
	return &path.routine
}

// A routinePath collects the one way through a function that may be a routine.
type routinePath struct {
	*Program
	routine
	depth    int
	branches bool // it passes branches that are taken to lead to a report of a wrong cookie
}

// follow reports whether fn runs straight to its return.
func (r *routinePath) follow(fn Function) bool {
	for b := fn.Block(0); ; {
		for w := b.Walk(); w.Decode(); {
			if len(r.steps) > maxRoutineSteps || !r.add(&w, b.Exit() == TailCalls) {
				return false
			}
		}
		switch succs := b.Succs(); b.Exit() {
		case Returns:
			return true
		case TailCalls:
			return b.row.jumps
		case Falls, Branches, BranchesAway:
			r.steps = append(r.steps, step{}) // so that a loop of empty blocks ends
			b = fn.Block(int(succs[len(succs)-1]))
		default:
			return false
		}
	}
}

// add appends w's instruction, and reports whether a routine may have it.
func (r *routinePath) add(w *arch.Walker, blockLeaves bool) bool {
	switch flow := w.Inst.Flow; {
	case flow == arch.Next:
		r.steps = append(r.steps, r.stepAt(w))
	case flow == arch.Return:
		ops := r.stepAt(w).ops
		r.pops = ops[len(ops)-1].Imm
	case flow == arch.Branch:
		r.branches = true
		return len(r.Platform.Routines.Cookies) > 0
	case flow == arch.Jump && !blockLeaves:
	case flow == arch.Trap:
		return false
	default:
		return r.addTransfer(w)
	}
	return true
}

// addTransfer appends a call, or a jump to another function.
func (r *routinePath) addTransfer(w *arch.Walker) bool {
	var nested *routine
	if w.Inst.Flow == arch.Call || w.Inst.Flow == arch.Jump {
		nested = r.examine(r.FunctionAt(w.Inst.Target), r.depth+1)
	}
	// A call is known by the address of the instruction that stands for it, so there is room for one.
	callsMore := nested == nil || nested.calls
	if r.calls && callsMore {
		return false
	}
	r.calls = r.calls || callsMore
	switch {
	case nested != nil && w.Inst.IsCall():
		r.steps = append(r.steps, r.called(nested)...)
	case nested != nil:
		r.steps, r.pops = append(r.steps, nested.steps...), nested.pops
		return !nested.standsIn
	case w.Inst.IsCall():
		r.steps = append(r.steps, r.stepAt(w))
	default:
		// A jump to a function is a call of it from where the routine returns to.
		call := r.stepAt(w)
		call.ops[len(call.ops)-1].Code = ir.Call
		call.returns = true
		r.steps = append(r.steps, call)
		return !r.Code.Spec().CallPushes()
	}
	return true
}

// isOutsideConvention reports whether the path, whose effects are e, does what no ordinary function would.
func (r *routinePath) isOutsideConvention(e *effects, fn Function) bool {
	kinds := &r.Platform.Routines
	if r.branches {
		return r.onlyChecksCookie(e, fn)
	}
	movesStack := kinds.BuildFrames && e.changed(r.Code.Spec().SP)
	return movesStack || slices.ContainsFunc(slices.Collect(kinds.Borrowed.All()), e.borrows)
}

// onlyChecksCookie recognises __security_check_cookie and __security_pop_cookie:
//
//	cmp rcx, [__security_cookie]
//	jne __report_gsfailure
//	ret
//
// A function calls them with its result already in place, and counts on the report never returning.
func (r *routinePath) onlyChecksCookie(e *effects, fn Function) bool {
	returns := 0
	for _, b := range fn.Blocks() {
		if b.Exit() == Returns && b.End()-b.Start() <= longestCookieReturn {
			returns++
		}
	}
	isOther := func(address uint64) bool { return !r.IsCookie(address) }
	readsOnlyCookie := len(e.globals) > 0 && !slices.ContainsFunc(e.globals, isOther)
	doesNothingElse := !r.calls && !e.stores && !e.changed(r.Platform.C.IntResults[0])
	return readsOnlyCookie && doesNothingElse && returns == 1
}

// longestCookieReturn is the bytes of "add sp, sp, 16; ret".
const longestCookieReturn = 8

// IsCookie reports whether the variable at address is the secret of MSVC's /GS.
func (p *Program) IsCookie(address uint64) bool {
	cookies := p.Platform.Routines.Cookies
	if len(cookies) == 0 {
		return false
	}
	if p.Image.Cookie != 0 {
		return address == p.Image.Cookie
	}
	value, _ := p.Image.Pointer(address)
	return slices.Contains(cookies, value) || p.DataName(address) == "__security_cookie"
}
