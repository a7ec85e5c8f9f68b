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
	// An address at the very end of a section may be the biased base of a table in the next.
	const margin = 64
	table := v.Args[0].Args[0].Imm
	s := f.Program.Image.SectionAt(table)
	return s != nil && s.Constant && !s.Slots && table+margin < s.End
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
			if user.Op != Phi && user.Block.Loop == b.Loop && leadsQuietlyTo(b, user.Block) {
				b.Values = slices.Delete(b.Values, i, i+1)
				v.Block = user.Block
				user.Block.Values = slices.Insert(user.Block.Values, 0, v)
			}
		}
	}
}

// leadsQuietlyTo reports whether one path alone leads from a block to another, with no effect between the two.
func leadsQuietlyTo(from, to *Block) bool {
	for to != from && len(to.Preds) == 1 {
		to = to.Preds[0]
		if to == from {
			return true
		}
		if to.Kind == Guard || slices.ContainsFunc(to.Values, (*Value).HasEffect) {
			break
		}
	}
	return false
}

// sink moves each pure value to just before its first use, within its loop. A
// loop's step then comes after the last use of the old value, and can share its variable.
func (f *Func) sink() {
	f.findLoops()
	anchored := f.findAnchored()
	floating := f.chooseBlocks(anchored)
	a := f.newArranger()
	for _, b := range f.Blocks {
		a.arrange(b, floating[b.ID], anchored)
	}
}

// findAnchored says, by ID, which values must stay in their blocks.
func (f *Func) findAnchored() []bool {
	anchored := make([]bool, f.nextID)
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			// A value stays by the load or call that only it uses, to make one expression with it.
			anchored[v.ID] = !v.IsPure() && !f.readsConstant(v) || slices.ContainsFunc(v.Args, func(a *Value) bool {
				return a.Block == b && a.Uses == 1 && anchored[a.ID]
			})
		}
	}
	return anchored
}

// chooseBlocks gives each value that is not anchored its new Block. It lists them by block, the last first.
func (f *Func) chooseBlocks(anchored []bool) [][]*Value {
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
				inLoop := func(a *Value) bool { return a.Block != nil && b.Loop != nil && b.Loop.Contains(a.Block) }
				invariant := !slices.ContainsFunc(v.Args, inLoop)
				for to != b && to.Loop != b.Loop && (!invariant || !to.Loop.Contains(b)) {
					to = to.Idom
				}
				v.Block = to
				floating[to.ID] = append(floating[to.ID], v)
			}
			need(v.Args, v.Block)
		}
	}
	return floating
}
