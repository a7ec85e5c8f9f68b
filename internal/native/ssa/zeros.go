package ssa

import "rea/internal/native/ir"

// useKnownZeros writes 0 for a value that an earlier test showed to be 0, where
// the compiler reused the register, as in `if (status) return status; ... return status;`.
func (f *Func) useKnownZeros() {
	zero := make([]*Value, len(f.Blocks))
	for _, b := range f.Blocks {
		zero[b.ID] = zeroOnEntry(b)
	}
	isZeroIn := func(v *Value, b *Block) bool {
		const maxDominators = 32
		for steps := 0; b != nil && b != v.Block && steps < maxDominators; steps++ {
			if zero[b.ID] == v {
				return true
			}
			b = b.Idom
		}
		return false
	}
	substitute := func(values []*Value, b *Block) {
		for i, v := range values {
			if (v.Block != nil || v.Op == Param) && isZeroIn(v, b) {
				values[i] = f.Const(v.size(), 0)
				f.changed = true
			}
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			// With rcx known to be 0, MSVC clears memory by "and [rsp+32], rcx".
			if v.Op == ir.And && (isZeroIn(v.Args[0], b) || isZeroIn(v.Args[1], b)) {
				f.replace(v, f.Const(v.size(), 0))
			}
			if v.Op == ir.Select || v.Op == ir.Store || v.Op == ir.Call {
				substitute(v.Args[1:], b)
			}
		}
		if b.Kind == Return {
			substitute(b.Control, b)
		}
	}
}

// zeroOnEntry returns the value that the one branch into b has shown to be 0, or nil.
func zeroOnEntry(b *Block) *Value {
	if len(b.Preds) != 1 || b.Preds[0].Kind != If {
		return nil
	}
	c, taken := b.Preds[0].Control[0], b.Preds[0].Succs[0] == b
	areEqual := c.Op == ir.Eq && taken || c.Op == ir.Ne && !taken
	if areEqual && c.Args[1].Is(0) {
		return c.Args[0]
	}
	return nil
}
