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
		if c.Op != ir.Eq && c.Op != ir.Ne || c.Args[0].Op != Phi || !c.Args[1].IsConst() || c.Uses != 1 {
			continue
		}
		for _, next := range c.Args[0].Args {
			if base, n := next.SplitOffset(); base == c.Args[0] && n != 0 && next.Block == b && slices.Contains(b.Succs, base.Block) {
				f.pc = c.PC
				b.Control[0] = f.emitIn(b, c.Op, 1, 0, next, f.Const(next.size(), c.Args[1].Imm+uint64(n)))
				break
			}
		}
	}
}

// repeatCheapValues gives each user its own copy of an address computation or a
// cast, which reads better spelled out than kept in a variable.
func (f *Func) repeatCheapValues() {
	users := f.Users()
	cheap := make([]bool, f.nextID)
	addressOnly := make([]bool, f.nextID)
	for _, b := range slices.Backward(f.Blocks) {
		for _, v := range slices.Backward(b.Values) {
			addressOnly[v.ID] = int(v.Uses) == len(users[v.ID]) && !slices.ContainsFunc(users[v.ID], func(u *Value) bool {
				return !isAddressOf(v, u) && (!addressOnly[u.ID] || u.Op != ir.Add && u.Op != ir.Mul && u.Op != ir.SignExt && u.Op != ir.ZeroExt)
			})
			cheap[v.ID] = isCheap(v, addressOnly[v.ID], accessCount(v, users, 0))
		}
	}
	var repeat func(v *Value, nested bool) *Value
	repeat = func(v *Value, nested bool) *Value {
		if int(v.ID) >= len(cheap) || !cheap[v.ID] || v.Uses == 1 && !nested && v.Block == f.current {
			return v
		}
		args := slices.Clone(v.Args)
		for i, a := range args {
			args[i] = repeat(a, true)
		}
		own := f.emit(v.Op, v.size(), v.Imm, args...)
		own.zeros = v.zeros
		return own
	}
	f.walk(func(v *Value) *Value {
		for i, a := range v.Args {
			if base, n := a.SplitOffset(); i == 0 && isAddressOf(a, v) && a.IsStep() && a.Uses > 1 && usedAfter(base, v, users) {
				v.Args[0] = f.emit(ir.Add, a.size(), 0, base, f.Const(a.size(), uint64(n)))
			} else {
				v.Args[i] = repeat(a, false)
			}
		}
		return v
	}, func(b *Block) {
		for i, v := range b.Control {
			b.Control[i] = repeat(v, false)
		}
	})
}

func isAddressOf(v, user *Value) bool {
	return user.Op == ir.Load || user.Op == ir.Store && user.Args[1] != v
}

// usedAfter reports whether some access through base follows v.
func usedAfter(base, v *Value, users [][]*Value) bool {
	return slices.ContainsFunc(users[base.ID], func(u *Value) bool { return u.Op != Phi && !u.IsStep() && u.PC >= v.PC })
}

func accessCount(v *Value, users [][]*Value, depth int) int {
	n := 0
	for _, u := range users[v.ID] {
		if u.Op == ir.Add && depth < 2 {
			n += accessCount(u, users, depth+1)
		} else {
			n++
		}
	}
	return n
}

func isCheap(v *Value, addressOnly bool, accesses int) bool {
	// Repeating is pointless when it would leave an operand in a variable of its own.
	shared := func(a *Value) bool { return a.Uses > 1 || a.Block == nil || a.Op == Phi }
	switch v.Op {
	case ir.ZeroExt, ir.SignExt, ir.Extract:
		return addressOnly && v.Op != ir.Extract || shared(v.Args[0]) && v.Imm == 0 && (v.Uses <= 3 || v.Op != ir.Extract)
	case ir.Mul:
		return addressOnly && v.Args[1].IsConst()
	case ir.Add:
		return addressOnly && (v.Args[1].IsConst() && (shared(v.Args[0]) || v.Uses == 1 || v.Args[0].Op == ir.Load) ||
			accesses <= 4 && shared(v.Args[0]))
	case ir.BoolNot:
		return true
	case ir.FConvert:
		return v.Size == 10 && shared(v.Args[0])
	}
	return (v.Op.IsCompare() || v.Op.IsFloatCompare()) && v.Uses <= 2 && shared(v.Args[0]) && shared(v.Args[1])
}

// sink moves each pure value to just before its first use, within its loop. A
// loop's step then comes after the last use of the old value, and can share its variable.
func (f *Func) sink() {
	f.findLoops()
	anchored := make([]bool, f.nextID)
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			// A value stays by the load or call that only it uses, to make one expression with it.
			anchored[v.ID] = !v.IsPure() || slices.ContainsFunc(v.Args, func(a *Value) bool {
				return a.Block == b && a.Uses == 1 && anchored[a.ID]
			})
		}
	}
	target := make([]*Block, f.nextID)
	need := func(values []*Value, in *Block) {
		for _, v := range values {
			target[v.ID] = CommonDominator(target[v.ID], in)
		}
	}
	for _, b := range f.Blocks {
		need(b.Control, b)
		for _, phi := range b.Phis {
			for i := range phi.Args {
				need(phi.Args[i:i+1], b.Preds[i])
			}
		}
	}
	floating := make([][]*Value, len(f.Blocks))
	for _, b := range slices.Backward(f.Blocks) {
		for _, v := range slices.Backward(b.Values) {
			if !anchored[v.ID] {
				to := target[v.ID]
				// What a loop does not change may leave it.
				invariant := !slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Block != nil && b.Loop != nil && b.Loop.Contains(a.Block) })
				for to != b && to.Loop != b.Loop && (!invariant || !to.Loop.Contains(b)) {
					to = to.Idom
				}
				v.Block, floating[to.ID] = to, append(floating[to.ID], v)
			}
			need(v.Args, v.Block)
		}
	}
	placed := make([]bool, f.nextID)
	for _, b := range f.Blocks {
		f.arrange(b, floating[b.ID], anchored, placed)
	}
}

// arrange orders b's anchored values as they were, with the floating ones on demand.
func (f *Func) arrange(b *Block, floating []*Value, anchored, placed []bool) {
	old := b.Values
	b.Values = make([]*Value, 0, len(old))
	type frame struct {
		v    *Value
		next int
	}
	var stack []frame
	place := func(root *Value) {
		for stack = append(stack, frame{v: root}); len(stack) > 0; {
			top := &stack[len(stack)-1]
			switch v := top.v; {
			case v.Block != b || v.Op == Phi || placed[v.ID]:
				stack = stack[:len(stack)-1]
			case top.next < len(v.Args):
				top.next++
				stack = append(stack, frame{v: v.Args[top.next-1]})
			default:
				placed[v.ID], b.Values = true, append(b.Values, v)
			}
		}
	}
	for _, v := range old {
		if anchored[v.ID] {
			place(v)
		}
	}
	tested := func(v *Value) bool { return len(b.Control) > 0 && dependsOn(b.Control[0], v, 0) }
	for pass := range 3 {
		for _, v := range slices.Backward(floating) {
			if pass == 2 || !tested(v) && (pass == 1 || !v.IsStep()) {
				place(v)
			}
		}
	}
}
