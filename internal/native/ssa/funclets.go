package ssa

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
	"rea/internal/native/landing"
)

// This file has what the passes must know of MSVC's handlers. buildfunclet.go builds them.

// servesRuntime reports whether a store only does what try and catch stand for: it keeps the frame's
// record of handlers, links that to the thread, or saves the base that a funclet was given.
func (f *Func) servesRuntime(store *Value) bool {
	if !f.Plan.HasFunclets() {
		return false
	}
	address, x, plan := store.Args[0], store.Args[1], f.Plan.Funclets
	linksRecord := f.Program.Platform.Habits.LinksHandlersOnStack
	switch {
	case address.Op == Register:
		return linksRecord && f.Program.Platform.Thread.IsRecord(ir.Reg(address.Imm))
	case address.Op != Local:
		return false
	case plan.InFunclet(address.Int()):
		// clang's 32-bit filters read it back.
		return x.Op == Local && x.Int() == plan.Base && (!linksRecord || !plan.Structured)
	}
	isKept := plan.KeptSP != 0 && address.Int() == plan.KeptSP
	return linksRecord && (isKept || Span{plan.Record, plan.Base}.contains(address.Int()))
}

// promoteBases promotes the cells through which a handler is given the base of its function's frame.
// No other cell can be judged before all its uses are known.
func (f *Func) promoteBases() {
	plan := f.Plan.Funclets
	storesBase := func(store *Value) bool {
		x := store.Args[1]
		return x.Op == Local && (x.Int() == plan.Base || x.Int() == plan.FramePointer.N)
	}
	cells, _ := f.frameUses()
	f.promoteCells(slices.DeleteFunc(cells, func(c *cell) bool {
		isBelowLocals := c.Start < plan.SP+2*int64(f.word)
		return !isBelowLocals || !c.fitsValue() || !c.isWrittenAndRead() || !slices.ContainsFunc(c.stores, storesBase)
	}))
}

// isSetInPassing reports whether a filter or a __finally block stores to c, for an outer handler to read.
// No edge shows that path, so c must stay in memory.
func (f *Func) isSetInPassing(c *cell) bool {
	inPassing := func(v *Value) bool {
		return slices.ContainsFunc(f.passedCode, func(r image.Range) bool { return r.Start <= v.PC && v.PC < r.End })
	}
	return !f.Plan.Funclets.InFunclet(c.Start) && slices.ContainsFunc(c.stores, inPassing) && !every(c.loads, inPassing)
}

// Faults reports whether v is something other than a call, and a handler of the function awaits its failure.
func (v *Value) Faults() bool { return v.guarded && v.mayFault() }

func (v *Value) mayFault() bool {
	switch v.Op {
	case ir.Load, ir.Store:
		return v.Args[0].Op != Local && v.Args[0].Op != ir.Addr
	case ir.DivU, ir.DivS, ir.DivWideU, ir.DivWideS, ir.RemU, ir.RemS, ir.RemWideU, ir.RemWideS:
		return !v.Args[len(v.Args)-1].IsConst()
	}
	return v.Op == ir.Trap || v.Op == ir.CallIntrinsic && !ir.Intrinsic(v.Imm).Pure()
}

// mayThrowToScopes is MayThrow under MSVC's tables.
func (f *Func) mayThrowToScopes(v *Value) bool {
	plan := f.Plan.Funclets
	switch {
	case v.Op == Step:
		return v.Role() == landing.Resumes && !plan.Structured
	case v.Op == ir.Call:
		return !v.Call.quiet && !plan.IsStale(v.PC) && f.Plan.MayThrow(v.Call.Site)
	case plan.IsQuiet(v.PC):
		return false
	}
	return v.Faults() || plan.Structured && v.mayFault()
}
