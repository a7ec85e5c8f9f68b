package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// keepsEverythingInMemory recognises unoptimised code: no loop carries a value in
// a register, and register parameters go straight to the frame.
func (f *Func) keepsEverythingInMemory() bool {
	result := true
	f.Each(func(v *Value) {
		if v.Op == Phi && slices.ContainsFunc(v.Block.Preds, v.Block.Dominates) {
			result = false
		}
		direct := v.Op == ir.Extract || v.Op == ir.ZeroExt || v.Op == ir.Store && v.Args[0].Op == Local
		if !direct && slices.ContainsFunc(v.Args, subjectOfParam) {
			result = false
		}
	})
	return result
}

// param returns the parameter that the prologue stores in c, or nil.
func (c *cell) param() *Value {
	if len(c.stores) == 0 || c.stores[0].Block.ID != 0 {
		return nil
	}
	return paramOf(c.stores[0].Args[1])
}

// continuesParam reports whether c holds a later register of a struct that arrived in registers and was stored at e.
// Unoptimised code stores separate parameters downwards, and the parts of one upwards.
func (f *Func) continuesParam(c *cell, cells []*cell, e *escape) bool {
	const largestInRegisters = 64
	at := slices.IndexFunc(cells, func(first *cell) bool { return first.Start == e.offset })
	if at < 0 || cells[at].param() == nil || c.Start < e.offset || c.End > e.offset+largestInRegisters {
		return false
	}
	first, own := cells[at].param().Imm, c.param().Imm
	if whole := f.Params[first].Whole; whole != nil || f.Prototype.Declared != nil {
		return whole != nil && whole == f.Params[own].Whole
	}
	// A recovered prototype lists integers before floats, whichever member comes first.
	mixed := f.Params[first].Float != f.Params[own].Float && c.Start == e.offset+int64(f.word)
	return own > first || mixed
}

// looksScalar reports whether, in unoptimised code, c is unlike the items of the object at e.
func (f *Func) looksScalar(c *cell, e *escape) bool {
	size := c.End - c.Start
	for _, v := range slices.Concat(c.loads, c.stores) {
		if int64(v.Size) != size {
			return false
		}
	}
	if e.element > 0 && size != e.element {
		return true
	}
	if len(c.stores) == 1 && c.stores[0].Args[1].Op == Local {
		return e.element > 0
	}
	// A counter is set, then stepped in a loop that does not hand the object to anyone.
	steps := slices.ContainsFunc(c.stores, func(store *Value) bool {
		base, step := store.Args[1].SplitOffset()
		return step != 0 && store.Block.Loop != nil && slices.Contains(c.loads, base)
	})
	tested := slices.ContainsFunc(c.loads, func(load *Value) bool {
		b := load.Block
		return b.Loop != nil && b.Loop.Header == b && b.Kind == If && dependsOn(b.Control[0], load, 0)
	})
	if e.element > 0 {
		return steps && (tested || f.indexes(c))
	}
	starts := slices.ContainsFunc(c.stores, func(store *Value) bool {
		b := store.Block
		return b.Kind == Goto && b.Succs[0].Loop != nil && b.Succs[0].Loop.Header == b.Succs[0] && b.Loop != b.Succs[0].Loop && b.Values[len(b.Values)-1] == store
	})
	return steps && tested && starts
}

// indexes reports whether c's value is used as an index into the frame.
func (f *Func) indexes(c *cell) bool {
	return slices.ContainsFunc(c.loads, func(load *Value) bool {
		return slices.ContainsFunc(load.Block.Values, func(v *Value) bool {
			return v.Op == ir.Add && v.Args[0].Op == Local && dependsOn(v.Args[1], load, 0)
		})
	})
}
