package ssa

import (
	"errors"
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/landing"
)

// ErrNotFolded says that a function's handlers do not have the shape of catch blocks, so that it needs an explicit plan.
var ErrNotFolded = errors.New("its handlers are not catch blocks")

// dropCleanups removes what destructors still store on the routes of a folded plan, once the spills there are promoted.
func (f *Func) dropCleanups() {
	if len(f.cleanupStores) == 0 {
		return
	}
	slices.Sort(f.cleanupStores)
	for _, guard := range f.Blocks {
		if guard.Kind != Guard {
			continue
		}
		for _, b := range guard.Succs[1:] {
			end := slices.IndexFunc(b.Values, isLand)
			if end < 0 {
				end = len(b.Values)
			}
			later := f.frameLoadsFrom(b, end)
			kept := slices.DeleteFunc(slices.Clone(b.Values[:end]), func(v *Value) bool {
				_, onRoute := slices.BinarySearch(f.cleanupStores, v.PC)
				if v.Op == ir.Store && onRoute && !mayBeDelayed(v, later) {
					f.account(v, Cleanup)
					return true
				}
				return false
			})
			b.Values = append(kept, b.Values[end:]...)
		}
	}
	f.changed = true
}

// mayBeDelayed reports whether a store on a route may be no destructor's, but one from before the call that
// the compiler put off. It can only do that to a variable that the callee does not see: a global, or a local that is read later.
func mayBeDelayed(store *Value, later []Span) bool {
	address := store.Args[0]
	if address.Op == Local {
		return slices.ContainsFunc(later, bytesOf(store).overlaps)
	}
	return address.Op == ir.Addr || address.IsConst()
}

// frameLoadsFrom returns what is loaded from the frame on the paths from one of b's values on.
func (f *Func) frameLoadsFrom(b *Block, first int) (loaded []Span) {
	if !slices.ContainsFunc(b.Values[:first], func(v *Value) bool { return v.Op == ir.Store && v.Args[0].Op == Local }) {
		return nil
	}
	seen := map[*Block]bool{b: true}
	for work := []*Block{b}; len(work) > 0; work = work[1:] {
		for _, v := range work[0].Values[first:] {
			if v.loadsFrame() {
				loaded = append(loaded, bytesOf(v))
			}
		}
		first = 0
		for i, succ := range work[0].Succs {
			isRoute := work[0].Kind == Guard && i > 0 && succ.Land() == nil && succ.Kind == Goto
			if isRoute {
				succ = succ.Succs[0]
			}
			if !seen[succ] {
				seen[succ] = true
				work = append(work, succ)
			}
		}
	}
	return loaded
}

// needsUnsure reports whether the code depends on what a clean-up that is left out computes.
func (f *Func) needsUnsure() (found bool) {
	isUnsure := func(v *Value) bool { return v.Op == Unsure }
	f.Each(func(v *Value) { found = found || slices.ContainsFunc(v.Args, isUnsure) })
	return found || slices.ContainsFunc(f.Blocks, func(b *Block) bool { return slices.ContainsFunc(b.Control, isUnsure) })
}

func isLand(v *Value) bool { return v.Op == Land }

// Land returns the value that takes the exception, if b starts a handler.
func (b *Block) Land() *Value {
	if i := slices.IndexFunc(b.Values, isLand); i >= 0 {
		return b.Values[i]
	}
	return nil
}

// Role returns what v does with an exception, if it is a call.
func (v *Value) Role() landing.Role {
	if v.Op == Step {
		return landing.Role(v.Imm)
	}
	if v.Op != ir.Call {
		return landing.Ordinary
	}
	return landing.RoleOf(v.Call.Site)
}

// MayThrow reports whether v is a call that an exception may leave. It is only for a function that has landing pads.
func (f *Func) MayThrow(v *Value) bool {
	if f.Plan.HasFunclets() {
		return f.mayThrowToScopes(v)
	}
	if v.Op != ir.Call || !f.Plan.MayThrow(v.Call.Site) {
		return false
	}
	w, _ := f.Program.Code.At(v.PC)
	_, listed := f.Program.Image.CallSiteOf(w.After().PC)
	return listed || !w.Inst.IsCall() // a jump to another function leaves this one's table behind
}

// GuardedCall returns the call for which a Guard stands before b, or nil.
func (b *Block) GuardedCall() *Value {
	if len(b.Preds) != 1 || b.Preds[0].Kind != Guard || b.Preds[0].Succs[0] != b {
		return nil
	}
	i := slices.IndexFunc(b.Values, func(v *Value) bool { return v.Op == ir.Call || v.Op == Step || v.Faults() })
	if i < 0 || b.Values[i].PC != b.Preds[0].PC {
		return nil
	}
	return b.Values[i]
}

// settleGuards prepares for try blocks. Afterwards a guarded call is the only one in its block that may throw,
// and a landing needs no code on its edges, since one catch clause may serve many calls.
func (f *Func) settleGuards() {
	if !f.Plan.HasEdges() {
		return
	}
	for _, b := range f.Blocks {
		if b.Kind == Guard && b.Succs[0].GuardedCall() == nil {
			f.settle(b, b.Succs[0], NeverTaken)
		} else if b.Kind == Guard && f.Plan.Folded {
			f.skipRoutes(b)
		}
	}
	// A try may have to start at the function's first branch, and something must stand before it.
	first, entry := f.Blocks[0], f.newBlock(Goto, f.Source.Entry())
	link(entry, first)
	f.Blocks[0], f.Blocks[entry.ID] = entry, first
	f.order()
	for done := 0; done != len(f.Blocks); done++ { // the rest of a block is a new one
		f.splitAfterGuarded(f.Blocks[done])
	}
	f.order()
	for _, b := range f.Blocks {
		if b.Land() != nil {
			f.copyBeforeCalls(b)
		}
	}
	if f.Plan.Folded && (f.needsUnsure() || !f.findHandlers()) {
		f.failure = ErrNotFolded
	}
	f.changed = true
}

// skipRoutes leads a Guard straight to its handlers. What a route only computes is computed before the call.
func (f *Func) skipRoutes(guard *Block) {
	for _, route := range slices.Clone(guard.Succs[1:]) {
		if route.Kind == Goto && len(route.Preds) == 1 && len(route.Phis) == 0 && isSpeculable(route) {
			f.hoist(route, guard)
			f.bypass(guard, route, route.Succs[0])
		}
	}
}

// splitAfterGuarded ends b before a call that needs a block of its own: one that may throw after
// a guarded one, or one that ends a catch block.
func (f *Func) splitAfterGuarded(b *Block) {
	guarded := b.GuardedCall()
	at := 1 + slices.IndexFunc(b.Values[min(1, len(b.Values)):], func(v *Value) bool {
		isPart := v == guarded || guarded != nil && f.Plan.HasFunclets() && v.PC == guarded.PC
		return guarded != nil && !isPart && f.MayThrow(v) || f.Plan.Folded && v.Role() == landing.Ends
	})
	if at == 0 {
		return
	}
	// Several catch blocks may share the block that ends them, so the end goes first where that makes no difference.
	call := b.Values[at]
	needsNothing := call.Op == Step || len(call.Args) == 1 && call.Args[0].Block == nil
	if call.Role() == landing.Ends && needsNothing && every(b.Values[:at], (*Value).IsPure) {
		b.Values = slices.Insert(slices.Delete(b.Values, at, at+1), 0, call)
		f.splitAfterGuarded(b)
		return
	}
	rest := f.splitAt(b, at, call.PC)
	b.PC = b.Values[at-1].PC
	link(b, rest)
}

// copyBeforeCalls gives a handler's phis arguments that are made before each call, and can so share their variables.
func (f *Func) copyBeforeCalls(handler *Block) {
	order := slices.SortedFunc(slices.Values(handler.Preds), func(a, b *Block) int { return int(a.ID - b.ID) })
	for _, phi := range handler.Phis {
		made := map[*Block]*Value{}
		for _, guard := range order {
			i := handler.PredIndex(guard)
			source := phi.Args[i]
			if guard.Kind != Guard || source.Op == ir.Undef {
				continue
			}
			made[guard] = lastCopy(guard, made)
			if made[guard] == nil || made[guard].Args[0] != source {
				f.pc = guard.PC
				made[guard] = f.emitIn(guard, Copy, source.size(), 0, source)
				made[guard].zeros = source.zeros
			}
			phi.Args[i] = made[guard]
		}
	}
}

// lastCopy returns the copy of the last Guard on the one path that leads to b, or nil.
func lastCopy(b *Block, made map[*Block]*Value) *Value {
	for len(b.Preds) == 1 {
		b = b.Preds[0]
		if made[b] != nil {
			return made[b]
		}
	}
	return nil
}

// A Handler is one catch block of a folded plan.
type Handler struct {
	Start *Block
	Outer *Handler // the catch block that holds its try, or nil
}

// Depth counts the catch blocks that are open inside h. A nil handler is the function itself.
func (h *Handler) Depth() (n int) {
	for ; h != nil; h = h.Outer {
		n++
	}
	return n
}

// EndsCatch reports whether b starts by ending a catch block.
func (b *Block) EndsCatch() bool { return len(b.Values) > 0 && b.Values[0].Role() == landing.Ends }

// findHandlers sets Block.Handler, and reports whether the catch blocks nest and share no code.
func (f *Func) findHandlers() bool {
	reached := make([]bool, len(f.Blocks))
	for _, b := range f.Blocks {
		for i, succ := range b.Succs {
			isLanding := b.Kind == Guard && i > 0
			inside, ok := b.Handler, isLanding == (succ.Land() != nil)
			ends := 0
			if isLanding {
				ends = f.Plan.EdgesOf(b.PC)[b.Cases[i][0]].Route.Ends
			} else if succ.EndsCatch() {
				ends = 1
			}
			if !ok || ends > inside.Depth() {
				return false
			}
			for range ends {
				inside = inside.Outer
			}
			switch {
			case !reached[succ.ID] && isLanding:
				succ.Handler = &Handler{Start: succ, Outer: inside}
			case !reached[succ.ID]:
				succ.Handler = inside
			case isLanding && succ.Handler.Outer != inside, !isLanding && succ.Handler != inside:
				return false
			}
			reached[succ.ID] = true
		}
	}
	return true
}

// evaluates reports whether the statement for v holds part.
func evaluates(v, part *Value) bool {
	return v == part || slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Inlined && evaluates(a, part) })
}
