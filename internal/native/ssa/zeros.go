package ssa

import "rea/internal/native/ir"

// useKnownZeros writes 0 for a value that an earlier test showed to be 0, where
// the compiler reused the register, as in `if (status) return status; ... return status;`.
func (f *Func) useKnownZeros() {
	zero := make([]*Value, len(f.Blocks))
	for _, b := range f.Blocks {
		if len(b.Preds) == 1 && b.Preds[0].Kind == If {
			c, taken := b.Preds[0].Control[0], b.Preds[0].Succs[0] == b
			if (c.Op == ir.Eq && taken || c.Op == ir.Ne && !taken) && c.Args[1].Is(0) {
				zero[b.ID] = c.Args[0]
			}
		}
	}
	substitute := func(values []*Value, b *Block) {
		for i, v := range values {
			for at, steps := b, 0; at != nil && at != v.Block && steps < 32 && (v.Block != nil || v.Op == Param); at, steps = at.Idom, steps+1 {
				if zero[at.ID] == v {
					values[i], f.changed = f.Const(v.size(), 0), true
					break
				}
			}
		}
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.Select || v.Op == ir.Store || v.Op == ir.Call {
				substitute(v.Args[1:], b)
			}
		}
		if b.Kind == Return {
			substitute(b.Control, b)
		}
	}
}
