package landing

import (
	"maps"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/program"
)

// Where no exception is involved, a function may call its __finally block, which then uses the caller's locals.
// clang makes the block a function of its own, and has the funclet call that too.

// mostFinallyBlocks bounds a function that is taken for such a block.
const mostFinallyBlocks = 64

// findFinallyCalls sets Funclets.FinallyCalls.
func (pl *scopePlanner) findFinallyCalls() {
	calls := map[uint64]program.Function{}
	bodies := map[program.Function]bool{}
	for v := range pl.visited {
		for w := pl.fn.Block(int(v.block)).Walk(); w.Decode(); {
			callee := pl.program.FunctionAt(w.Inst.Target)
			if w.Inst.Flow == arch.Next || !callee.Exists() || pl.program.RoutineCalledAt(w.PC).Exists() {
				continue
			}
			if !w.Inst.IsCall() && pl.fn.BlockAt(w.Inst.Target) >= 0 {
				continue
			}
			calls[w.PC] = callee
			b := pl.fn.BlockHolding(callee.Entry())
			isFunclet := b.Exists() && b.NeedsException()
			if isFunclet || v.kind == image.FinallyScope && v.depth > 0 && pl.takesFrame(callee) {
				bodies[callee] = true
			}
		}
	}
	pl.Funclets.FinallyCalls = map[uint64]program.Function{}
	for _, pc := range slices.Sorted(maps.Keys(calls)) {
		if callee := calls[pc]; bodies[callee] && canBeBuiltInPlace(callee) {
			pl.Funclets.FinallyCalls[pc] = callee
			pl.Funclets.Cuts = append(pl.Funclets.Cuts, pc)
			pl.guardInside(callee, pl.edges[pc])
		}
	}
}

// guardInside gives the calls of a __finally block the edges of the call that it takes the place of.
func (pl *scopePlanner) guardInside(fn program.Function, edges []*Edge) {
	for _, b := range fn.Blocks() {
		for w := b.Walk(); edges != nil && w.Decode(); {
			if w.Inst.IsCall() || b.Exit() == program.TailCalls && w.After().PC == b.End() {
				known := pl.edges[w.PC]
				pl.failed = pl.failed || known != nil && known[0].Scope != edges[0].Scope
				pl.edges[w.PC] = edges
				pl.Funclets.Cuts = append(pl.Funclets.Cuts, w.PC)
			}
		}
	}
}

// takesFrame reports whether a function that a funclet calls may be the rest of it: nothing else names it.
func (pl *scopePlanner) takesFrame(callee program.Function) bool {
	isForeign := func(r program.Reference) bool { return !pl.fn.BlockHolding(r.From).Exists() }
	references := pl.program.ReferencesTo(callee.Entry(), callee.Entry()+1)
	return callee.Symbol() == "" && !slices.ContainsFunc(references, isForeign)
}

func canBeBuiltInPlace(fn program.Function) bool {
	isUnusual := func(b program.Block) bool {
		return b.Exit() == program.Switches || b.Exit() == program.BranchesAway || b.FallsAway()
	}
	return fn.NumBlocks() <= mostFinallyBlocks && fn.Scopes() == nil && !fn.HasBlock(isUnusual)
}
