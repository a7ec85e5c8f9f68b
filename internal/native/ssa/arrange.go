package ssa

import "slices"

// An arranger orders the values of a block.
type arranger struct {
	block   *Block
	placed  []bool
	started map[*Value]bool
	// readers lists, for a phi, the values of the block that read it.
	readers map[*Value][]*Value
	feeds   [][]*Value // the phis that each value is an argument of
}

func (f *Func) newArranger() *arranger {
	const maxFeeds = 4
	a := &arranger{
		placed:  make([]bool, f.nextID),
		started: map[*Value]bool{},
		readers: map[*Value][]*Value{},
		feeds:   make([][]*Value, f.nextID),
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for _, arg := range phi.Args {
				if arg.Block != nil && len(a.feeds[arg.ID]) < maxFeeds {
					a.feeds[arg.ID] = append(a.feeds[arg.ID], phi)
				}
			}
		}
	}
	return a
}

// arrange keeps b's effects in order, with the loads between them, and places
// every other value when it is needed.
func (a *arranger) arrange(b *Block, floating []*Value, anchored []bool) {
	old := b.Values
	a.block = b
	b.Values = make([]*Value, 0, len(old))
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
	// The block's own results come first, then the steps of its loop, and last what it tests.
	for _, steps := range [2]bool{false, true} {
		for _, v := range rest {
			if user[v] == nil && !tested(v) && (steps || !v.IsStep()) {
				a.place(v)
			}
		}
	}
	for _, v := range rest {
		a.place(v)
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
		a.placed[v.ID] = true
		a.block.Values = append(a.block.Values, v)
	}
}
