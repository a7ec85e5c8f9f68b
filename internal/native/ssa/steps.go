package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// IsStep reports whether v is a loop variable's next value: a phi plus a constant, fed back to it.
func (v *Value) IsStep() bool {
	base, n := v.SplitOffset()
	return n != 0 && base.Op == Phi && slices.Contains(base.Args, v)
}

// testSteppedValue makes a loop test its counter after the step, as `--n != 0`,
// where the flags of the decrement spoke of the value before it.
func (f *Func) testSteppedValue() {
	for _, b := range f.Blocks {
		if b.Kind != If {
			continue
		}
		c := b.Control[0]
		if !isEquality(c.Op) || c.Args[0].Op != Phi || c.Uses != 1 {
			continue
		}
		x, y := c.Args[0], c.Args[1]
		at := slices.IndexFunc(b.Values, func(next *Value) bool { return canTestInstead(next, x, y) })
		if at < 0 {
			continue
		}
		next, end := b.Values[at], uint64(0)
		if next.Op == ir.Add {
			end = y.Imm + next.Args[1].Imm
		}
		f.pc = c.PC
		f.changed = true
		b.Control[0] = f.emitIn(b, c.Op, 1, 0, next, f.Const(next.size(), end))
	}
}

// canTestInstead reports whether a test of next can stand for the x == y that ends its block.
func canTestInstead(next, x, y *Value) bool {
	if next.Op == ir.Sub {
		return next.Args[0] == x && next.Args[1] == y // (x -= y) == 0
	}
	base, n := next.SplitOffset()
	if base != x || !next.IsStep() || !y.IsConst() {
		return false
	}
	endsLoop := slices.Contains(next.Block.Succs, x.Block)
	return endsLoop || y.Int() == -n // ++i != 10, or --n == 0
}

// repeatSteps looks at a first assignment of variables for a step that could not
// share its counter's, because the old value is still needed. Taking the step
// again on each edge, as p++, saves both a variable and a copy.
func (f *Func) repeatSteps() {
	stranded := map[*Value]bool{}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i, a := range phi.Args {
				base, n := a.SplitOffset()
				stepsCounter := n != 0 && base.HasVariable() && base.Var == phi.Var
				if stepsCounter && a.HasVariable() && a.Var != phi.Var {
					stranded[a] = true
					f.pc = a.PC
					phi.Args[i] = f.emitIn(b.Preds[i], ir.Add, a.size(), 0, a.Args...)
				}
			}
		}
	}
	if len(stranded) == 0 {
		return
	}
	f.walk(func(v *Value) *Value {
		if len(v.Args) > 0 && stranded[v.Args[0]] && isAddressOf(v.Args[0], v) {
			v.Args[0] = f.emit(ir.Add, f.word, 0, v.Args[0].Args...)
		}
		return v
	}, nil)
	f.cleanup()
	f.Variables = nil
	f.inline()
	f.coalesce()
}
