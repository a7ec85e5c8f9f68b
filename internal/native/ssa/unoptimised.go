package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// Unoptimised code keeps every variable in the frame, among its arrays and structs. This file tells them apart.

// keepsEverythingInMemory recognises unoptimised code: no loop carries a value in
// a register, register parameters go straight to the frame, and something is read back for no reason.
func (f *Func) keepsEverythingInMemory() bool {
	result := true
	f.Each(func(v *Value) {
		if v.Op == Phi && v.Reg != f.Spec.SP && slices.ContainsFunc(v.Block.Preds, v.Block.Dominates) {
			result = false
		}
		resizes := v.Op == ir.Extract || v.Op == ir.ZeroExt
		spills := v.Op == ir.Store && v.Args[0].Op == Local
		if !resizes && !spills && slices.ContainsFunc(v.Args, isParam) {
			result = false
		}
	})
	return result && slices.ContainsFunc(f.Blocks, rereadsFrame)
}

// rereadsFrame reports whether b loads from the frame what it has just stored or loaded there, with no call between.
// An optimiser would have kept that in a register.
func rereadsFrame(b *Block) bool {
	var seen []*Value
	for _, v := range b.Values {
		switch {
		case v.Op == ir.Call:
			seen = seen[:0]
		case v.loadsFrame() && slices.Contains(seen, v.Args[0]):
			return true
		case v.loadsFrame(), v.Op == ir.Store && v.Args[0].Op == Local:
			seen = append(seen[max(len(seen)-maxRemembered, 0):], v.Args[0])
		}
	}
	return false
}

const maxRemembered = 32

// findHomes says which cells the prologue stores parameters in. Only the first round of promotion can tell:
// after it, a member that is set from a home, as in `s.n = n`, is also set from the parameter.
func (f *Func) findHomes(cells []*cell) {
	if f.Frame.promoted == 0 {
		f.Frame.homes = map[int64]*Value{}
	}
	for _, c := range cells {
		if f.Frame.promoted == 0 && len(c.stores) > 0 && c.stores[0].Block.ID == 0 {
			f.Frame.homes[c.Start] = paramOf(c.stores[0].Args[1])
		}
		c.param = f.Frame.homes[c.Start]
	}
}

// continuesParam reports whether c holds a later register of a struct that arrived in registers and was stored at e.
// Unoptimised code stores separate parameters downwards, and the parts of one upwards.
func (f *Func) continuesParam(c *cell, cells []*cell, e *escape) bool {
	const largestInRegisters = 64
	at := slices.IndexFunc(cells, func(first *cell) bool { return first.Start == e.offset })
	if at < 0 || cells[at].param == nil || c.Start < e.offset || c.End > e.offset+largestInRegisters {
		return false
	}
	first, own := cells[at].param.Imm, c.param.Imm
	if whole := f.Params[first].Whole; whole != nil || f.Prototype.Declared != nil {
		return whole != nil && whole == f.Params[own].Whole
	}
	// A recovered prototype lists integers before floats, whichever member comes first.
	mixed := f.Params[first].Float != f.Params[own].Float && c.Start == e.offset+int64(f.word)
	return own > first || mixed
}

// looksScalar reports whether c is unlike the items of the object at e.
func (c *cell) looksScalar(e *escape) bool {
	isWhole := func(v *Value) bool { return int64(v.Size) == c.size() }
	if !every(c.loads, isWhole) || !every(c.stores, isWhole) {
		return false
	}
	isArray := e.element > 0
	if isArray && c.size() != e.element {
		return true // char text[16]; int n;
	}
	if len(c.stores) == 1 && c.stores[0].Args[1].Op == Local {
		return isArray // long items[4]; long *p = items;
	}
	// What is left is a counter: for (i = 0; i < n; i++).
	steps := slices.ContainsFunc(c.stores, c.isStepInLoop)
	tested := slices.ContainsFunc(c.loads, isTestedByLoop)
	if isArray {
		return steps && (tested || slices.ContainsFunc(c.loads, indexesFrame))
	}
	// A member of a struct may count too, so ask for all three parts of the loop's head.
	return steps && tested && slices.ContainsFunc(c.stores, isLastBeforeLoop)
}

// isStepInLoop reports whether store is the i++ of c.
func (c *cell) isStepInLoop(store *Value) bool {
	base, step := store.Args[1].SplitOffset()
	return step != 0 && store.Block.Loop != nil && slices.Contains(c.loads, base)
}

// isTestedByLoop reports whether load is the i of a loop's i < n.
func isTestedByLoop(load *Value) bool {
	b := load.Block
	return b.isLoopHeader() && b.Kind == If && dependsOn(b.Control[0], load)
}

// isLastBeforeLoop reports whether store is a loop's i = 0.
func isLastBeforeLoop(store *Value) bool {
	b := store.Block
	entersLoop := b.Kind == Goto && b.Succs[0].isLoopHeader() && b.Loop != b.Succs[0].Loop
	return entersLoop && b.Values[len(b.Values)-1] == store
}

// indexesFrame reports whether load is the i of items[i], for items in the frame.
func indexesFrame(load *Value) bool {
	return slices.ContainsFunc(load.Block.Values, func(v *Value) bool {
		return v.Op == ir.Add && v.Args[0].Op == Local && dependsOn(v.Args[1], load)
	})
}
