package decomp

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/landing"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
)

// auditCalls carries the ledger of package ssa on to the finished C: it returns an error if a call is not there.
// Statements that read alike may be shared, so one call stands for the others of its callee.
func (g *generator) auditCalls() error {
	written, names := map[uint64]bool{}, map[string]bool{}
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		if e.Kind == csyntax.Call {
			written[e.PC] = true
		}
		if e.Symbol != nil {
			names[e.Symbol.Name] = true
		}
	})
	callees := map[*ssa.Value]bool{}
	var missing []*ssa.Value
	g.f.Each(func(v *ssa.Value) {
		switch {
		case v.Op != ir.Call:
		case written[v.PC]:
			callees[namedCallee(v)] = true
		case v.Role() == landing.Ordinary: // the others become try, catch and throw
			missing = append(missing, v)
		}
	})
	for _, v := range missing {
		// The instruction for a square root and the call of sqrt beside it read alike too.
		c := v.Call
		isNamed := c.Import != nil && names[c.Import.Name] || c.Callee.Exists() && names[c.Callee.Name()]
		if !callees[namedCallee(v)] && !isNamed {
			return &ssa.UnaccountedError{What: "call", PC: v.PC}
		}
	}
	return nil
}

// namedCallee returns a call's target, or nil if that is computed.
func namedCallee(call *ssa.Value) *ssa.Value {
	if call.Args[0].Block != nil {
		return nil
	}
	return call.Args[0]
}

// foldsTextAway is hidesText for the finished function. The ordinary paths' use of a string may be behind
// a condition that turns out to be known, as in unoptimised code that disarms a guard object before its destructor.
func (w *view) foldsTextAway(fn program.Function, r *Result) bool {
	if w.plan == nil || !w.plan.LeavesOutCleanups {
		return false
	}
	var hidden []image.Range
	for i, isShown := range w.plan.Shows(fn) {
		if b := fn.Block(i); !isShown {
			hidden = append(hidden, image.Range{Start: b.Start(), End: b.End()})
		}
	}
	used := map[uint64]bool{}
	csyntax.WalkExprs(r.Syntax.Body, func(e *csyntax.Expr) {
		if e.Kind == csyntax.String {
			used[e.Value] = true
		} else if e.Symbol != nil {
			used[e.Symbol.Address] = true
		}
	})
	return slices.ContainsFunc(textsIn(w.Program, hidden), func(h holding) bool {
		return !slices.ContainsFunc(h.addresses, func(address uint64) bool { return used[address] })
	})
}
