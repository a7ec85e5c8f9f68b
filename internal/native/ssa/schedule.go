package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// readsConstant reports whether v loads from a table that never changes.
func (f *Func) readsConstant(v *Value) bool {
	if v.Op != ir.Load || v.Args[0].Op != ir.Add || v.Args[0].Args[0].Op != ir.Addr {
		return false
	}
	s := f.Program.Image.SectionAt(v.Args[0].Args[0].Imm)
	return s != nil && s.Constant && !s.Slots && v.Args[0].Args[0].Imm+64 < s.End
}

// sinkLoads moves a load to its one user in a later block, when nothing on the way can change memory.
func (f *Func) sinkLoads() {
	f.findLoops()
	users := f.Users()
	for _, b := range slices.Backward(f.Blocks) {
		if b.Kind != If {
			continue
		}
		for i := len(b.Values) - 1; i >= 0 && !b.Values[i].HasEffect(); i-- {
			v := b.Values[i]
			if v.Uses != 1 || len(users[v.ID]) != 1 || v.Op != ir.Load && !v.IsPure() {
				continue
			}
			user := users[v.ID][0]
			to := user.Block
			for to != b && len(to.Preds) == 1 && to.Preds[0] != b && !slices.ContainsFunc(to.Preds[0].Values, (*Value).HasEffect) {
				to = to.Preds[0]
			}
			if user.Op != Phi && to != b && len(to.Preds) == 1 && to.Preds[0] == b && user.Block.Loop == b.Loop {
				b.Values = slices.Delete(b.Values, i, i+1)
				v.Block, user.Block.Values = user.Block, slices.Insert(user.Block.Values, 0, v)
			}
		}
	}
}

// sink moves each pure value to just before its first use, within its loop. A
// loop's step then comes after the last use of the old value, and can share its variable.
func (f *Func) sink() {
	f.findLoops()
	anchored := make([]bool, f.nextID)
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			// A value stays by the load or call that only it uses, to make one expression with it.
			anchored[v.ID] = !v.IsPure() && !f.readsConstant(v) || slices.ContainsFunc(v.Args, func(a *Value) bool {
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
	a := &arranger{placed: make([]bool, f.nextID), started: map[*Value]bool{}, readers: map[*Value][]*Value{}, feeds: make([][]*Value, f.nextID)}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for _, arg := range phi.Args {
				if arg.Block != nil && len(a.feeds[arg.ID]) < 4 {
					a.feeds[arg.ID] = append(a.feeds[arg.ID], phi)
				}
			}
		}
	}
	for _, b := range f.Blocks {
		a.arrange(b, floating[b.ID], anchored)
	}
}

// An arranger orders the values of a block.
type arranger struct {
	block   *Block
	placed  []bool
	started map[*Value]bool
	// readers lists, for a phi, the values of the block that read it.
	readers map[*Value][]*Value
	feeds   [][]*Value // the phis that each value is an argument of
}

// arrange keeps b's effects in order, with the loads between them, and places
// every other value when it is needed.
func (a *arranger) arrange(b *Block, floating []*Value, anchored []bool) {
	old := b.Values
	a.block, b.Values = b, make([]*Value, 0, len(old))
	clear(a.readers)
	clear(a.started)
	settled := 0
	var rest []*Value
	for i, v := range old {
		if v.HasEffect() || v.Op == Result || v.Op == Alloca {
			settled = i + 1
		}
	}
	for _, v := range old[settled:] {
		if anchored[v.ID] {
			rest = append(rest, v)
		}
	}
	slices.Reverse(floating)
	rest = append(rest, floating...)
	for _, v := range rest {
		for _, arg := range v.Args {
			if arg.Op == Phi {
				a.readers[arg] = append(a.readers[arg], v)
			}
		}
	}
	readers := a.readers
	a.readers = nil
	for _, v := range old[:settled] {
		if anchored[v.ID] {
			a.place(v)
		}
	}
	a.readers = readers
	// A value with one use here is written inside it, so that is what must come first.
	user := map[*Value]*Value{}
	for _, v := range rest {
		for _, arg := range v.Args {
			if arg.Uses == 1 {
				user[arg] = v
			}
		}
	}
	for _, list := range readers {
		for i := range list {
			for user[list[i]] != nil {
				list[i] = user[list[i]]
			}
		}
	}
	tested := func(v *Value) bool { return len(b.Control) > 0 && dependsOn(b.Control[0], v) }
	for pass := range 3 {
		for _, v := range rest {
			if pass == 2 || user[v] == nil && !tested(v) && (pass == 1 || !v.IsStep()) {
				a.place(v)
			}
		}
	}
}

// place appends v after its arguments. If v is a phi's next value, the readers of the last one go first.
func (a *arranger) place(v *Value) {
	if v.Block != a.block || v.Op == Phi || a.placed[v.ID] {
		return
	}
	if !a.started[v] && len(a.feeds[v.ID]) > 0 {
		a.started[v] = true
		for _, phi := range a.feeds[v.ID] {
			for _, reader := range a.readers[phi] {
				if len(a.feeds[reader.ID]) > 0 && !a.started[reader] && !dependsOn(reader, v) {
					a.place(reader)
				}
			}
		}
	}
	for _, arg := range v.Args {
		a.place(arg)
	}
	if !a.placed[v.ID] {
		a.placed[v.ID], a.block.Values = true, append(a.block.Values, v)
	}
}
