package landing

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// MSVC's tables lead straight from an instruction to its handlers, so a plan for them is always folded.
// A destructor's clean-up is a catch of everything that ends by throwing again.

// Funclets is the part of a Plan that is particular to MSVC.
type Funclets struct {
	*image.Scopes
	*program.Layout
	// Apart says that each guarded instruction has its own copy of its handlers, so that its try holds nothing else.
	Apart bool
	// Cuts lists the instructions that have edges or call a __finally block, by address.
	Cuts []uint64
	// FinallyCalls holds the function's own __finally blocks, by the address of each call of one.
	FinallyCalls map[uint64]program.Function

	dropped                bool            // see WithoutCatches
	quiet, faulting, stale map[uint64]bool // by address
	shown                  []bool          // by block
	reached                []bool          // by scope
}

// RethrowAt stands for the address of the throw that ends a scope's clean-up, which no instruction has.
func (f *Funclets) RethrowAt(scope int32) uint64 { return f.Table + uint64(scope) }

// HasFunclets reports whether p is a plan for MSVC's tables.
func (p *Plan) HasFunclets() bool { return p != nil && p.Funclets != nil }

// FaultsAt reports whether the instruction at pc has edges because it accesses memory.
func (p *Plan) FaultsAt(pc uint64) bool { return p.HasFunclets() && p.Funclets.faulting[pc] }

// IsQuiet reports whether the instruction at pc is in a filter or a clean-up.
func (f *Funclets) IsQuiet(pc uint64) bool { return f.quiet[pc] }

// AccountsFor reports whether the handler at entry is shown, or is a clean-up that need not be.
func (f *Funclets) AccountsFor(entry uint64) bool {
	for i, s := range f.List {
		if (s.Entry == entry || s.Resumes[0] == entry) && (f.reached[i] || !s.Stops()) && !f.dropped {
			return true
		}
	}
	return false
}

// WithoutCatches returns a plan that shows none of MSVC's C++ handlers, or p itself if it has others.
func (p *Plan) WithoutCatches() *Plan {
	if !p.HasFunclets() || p.Funclets.Structured {
		return p
	}
	funclets := *p.Funclets
	funclets.dropped, funclets.faulting = true, nil
	return &Plan{Folded: true, Exact: p.Exact, Funclets: &funclets}
}

// scopePlans is Plans for a function that may have MSVC's tables. The last is nil, which shows no handler.
func scopePlans(p *program.Program, fn program.Function, sites Sites, exact bool) []*Plan {
	scopes := fn.Scopes()
	if scopes == nil || scopes.Partial {
		return []*Plan{nil}
	}
	f := &Funclets{
		Scopes: scopes, Layout: fn.Layout(scopes), quiet: map[uint64]bool{}, faulting: map[uint64]bool{},
		shown: make([]bool, fn.NumBlocks()), reached: make([]bool, len(scopes.List)),
	}
	pl := &scopePlanner{
		Plan:    &Plan{Folded: true, Exact: exact, Funclets: f, edges: map[uint64][]*Edge{}},
		program: p, fn: fn, sites: sites, visited: map[visit]bool{},
	}
	if f.Layout == nil || !pl.plan() {
		return []*Plan{nil}
	}
	slices.Sort(f.Cuts)
	f.Cuts = slices.Compact(f.Cuts)
	apart, funclets := *pl.Plan, *f
	apart.Funclets, funclets.Apart = &funclets, true
	return []*Plan{pl.Plan, &apart, nil}
}

type scopePlanner struct {
	*Plan
	program *program.Program
	fn      program.Function
	sites   Sites
	// scopeAt holds the scope of each instruction that may throw, where the function keeps a state in its frame.
	scopeAt map[uint64]int32
	visited map[visit]bool
	work    []visit
	failed  bool
}

// A visit is a block as a part of some code.
type visit struct {
	block int32
	depth int
	kind  image.ScopeKind // of the innermost funclet, if depth is not 0
}

func (pl *scopePlanner) plan() bool {
	if !pl.Exact {
		pl.LeavesOutCleanups = slices.ContainsFunc(pl.Funclets.List, func(s image.Scope) bool { return destroys(&s) })
	}
	if !slices.ContainsFunc(pl.Funclets.List, func(s image.Scope) bool { return pl.shows(&s) }) {
		pl.Funclets.shown = pl.fn.OrdinaryBlocks()
		return true
	}
	if pl.program.Platform.Habits.LinksHandlersOnStack && !pl.followStates() {
		return false
	}
	pl.add(visit{})
	for ; len(pl.work) > 0 && !pl.failed; pl.work = pl.work[1:] {
		pl.visit(pl.work[0])
	}
	if pl.Funclets.Structured {
		pl.findFinallyCalls()
	} else {
		pl.dropStaleCalls()
	}
	return !pl.failed
}

func destroys(s *image.Scope) bool { return !s.Stops() && s.Kind != image.FinallyScope }

func (pl *scopePlanner) shows(s *image.Scope) bool { return pl.Exact || !destroys(s) }

func (pl *scopePlanner) add(v visit) {
	if v.block < 0 {
		pl.failed = true
	} else if !pl.visited[v] {
		pl.visited[v] = true
		pl.work = append(pl.work, v)
		pl.Funclets.shown[v.block] = true
	}
}

func (pl *scopePlanner) visit(v visit) {
	b := pl.fn.Block(int(v.block))
	leaves := b.Exit() == program.Returns || b.Exit() == program.TailCalls || b.Exit() == program.BranchesAway
	if v.depth > 0 && leaves || v.depth == 0 && b.EndsFunclet() {
		pl.failed = true
		return
	}
	isCatch := v.kind == image.CatchScope
	var code ir.Builder
	for l := b.Lifter(); l.Lift(&code); code.Reset() {
		t, throws := pl.throwerOf(&l, code.Ops)
		if throws && isCatch {
			pl.guard(t, v.depth)
		} else if throws {
			pl.Funclets.quiet[t.pc] = true
		}
	}
	for _, succ := range b.Succs() {
		pl.add(visit{succ, v.depth, v.kind})
	}
	for _, e := range pl.fn.Entrances() {
		if e.From == v.block && isCatch && v.depth > 0 {
			pl.add(visit{block: e.Block, depth: v.depth - 1})
		}
	}
}

// A thrower is an instruction that calls, or accesses memory.
type thrower struct {
	pc, next uint64
	calls    bool
}

func (pl *scopePlanner) throwerOf(l *program.Lifter, ops []ir.Op) (thrower, bool) {
	t, accesses := thrower{pc: l.PC, next: l.After().PC}, false
	for _, op := range ops {
		t.calls = t.calls || op.Code == ir.Call
		switch op.Code {
		case ir.Load, ir.Store:
			accesses = accesses || !pl.isSafe(ops, op.A)
		case ir.CallIntrinsic:
			accesses = accesses || !ir.Intrinsic(op.Imm).Pure()
		case ir.DivU, ir.DivS, ir.DivWideU, ir.DivWideS, ir.Trap:
			accesses = true
		}
	}
	return t, t.calls || accesses && pl.Funclets.TakesFaults
}

// isSafe reports whether an address is plainly that of a global, or on the stack.
func (pl *scopePlanner) isSafe(ops []ir.Op, address ir.Ref) bool {
	op := &ops[address]
	if (op.Code == ir.Add || op.Code == ir.Sub) && ops[op.B].Code == ir.Const {
		op = &ops[op.A]
	}
	platform := pl.program.Platform
	isFramePointer := op.Reg == platform.Routines.Funclets.FramePointer && pl.Funclets.FramePointer.Kind == program.InFrame
	return op.Code == ir.Addr || op.Code == ir.Get && (op.Reg == platform.Spec.SP || isFramePointer)
}

func (pl *scopePlanner) scopeOf(t thrower) int32 {
	switch {
	case pl.scopeAt != nil:
		return pl.scopeAt[t.pc]
	case t.calls && pl.program.Platform.Routines.Funclets.ByReturnAddress:
		return pl.Funclets.ScopeAt(t.next)
	}
	return pl.Funclets.ScopeAt(t.pc)
}

// guard gives an instruction its edges.
func (pl *scopePlanner) guard(t thrower, depth int) {
	f := pl.Funclets
	if pl.edges[t.pc] != nil || t.calls && !pl.MayThrow(pl.sites.SiteAt(pl.fn, t.pc, false)) {
		return
	}
	scope := pl.scopeOf(t)
	// C++ takes a fault only in a catch of everything.
	if !t.calls && !f.Structured && !pl.catchesAll(scope) {
		return
	}
	if pl.addEdges(t.pc, scope, depth) {
		f.Cuts = append(f.Cuts, t.pc)
		f.faulting[t.pc] = !t.calls
	}
}

func (pl *scopePlanner) catchesAll(scope int32) bool {
	for ; scope != image.NoScope; scope = pl.Funclets.List[scope].Next {
		if s := &pl.Funclets.List[scope]; s.Kind == image.CatchScope && s.Type == (image.CaughtType{}) {
			return true
		}
	}
	return false
}

// addEdges leads from pc to a scope and to those that are tried after it, and reports whether any is shown.
func (pl *scopePlanner) addEdges(pc uint64, scope int32, depth int) bool {
	f := pl.Funclets
	var edges []*Edge
	for ; scope != image.NoScope; scope = f.List[scope].Next {
		s := &f.List[scope]
		e := &Edge{Clause: image.Clause{Type: s.Type}, Scope: scope, Route: &Route{Ends: depth - s.Depth}}
		if f.Structured {
			e.Type.Address = f.RethrowAt(scope) // so that no two are alike, and none is sure to stop the exception
		}
		isShadowed := slices.ContainsFunc(edges, func(earlier *Edge) bool { return earlier.Type == e.Type })
		if !pl.shows(s) || isShadowed {
			continue
		}
		edges = append(edges, e)
		pl.failed = pl.failed || e.Route.Ends < 0
		pl.reach(scope)
		if e.TakesAll() {
			break
		}
	}
	if edges != nil {
		pl.edges[pc] = edges
	}
	return edges != nil
}

// reach plans the code of a scope.
func (pl *scopePlanner) reach(scope int32) {
	f := pl.Funclets
	s := &f.List[scope]
	if f.reached[scope] {
		return
	}
	f.reached[scope] = true
	if s.HasFunclet() {
		pl.add(visit{pl.fn.BlockAt(s.Entry), s.Depth + 1, s.Kind})
	} else if s.Entry != 0 && !pl.program.FunctionAt(s.Entry).Exists() {
		pl.failed = true
	}
	for _, address := range s.Resumes {
		if address != 0 {
			pl.add(visit{block: pl.fn.BlockAt(address), depth: s.Depth})
		}
	}
	if destroys(s) {
		pl.addEdges(f.RethrowAt(scope), s.Next, s.Depth+1)
	}
	// A copy of a class has a size that the tables do not give.
	if s.Kind == image.CatchScope && s.Object != 0 && !s.ByReference {
		pl.failed = pl.failed || ParseMicrosoft(s.Type, pl.program.Platform.Model).Size == 0
	}
}
