package ssa

// maxRounds bounds each group of passes that runs until nothing changes.
const maxRounds = 8

// fold is one round of the rewrites that keep every bit of every value.
func (f *Func) fold() {
	f.step((*Func).removeRedundantPhis)
	f.step(func(f *Func) {
		edges := f.countEdges()
		f.simplify()
		if f.countEdges() != edges {
			f.order()
		}
	})
	f.step((*Func).tidyFlow)
}

func (f *Func) countEdges() (n int) {
	for _, b := range f.Blocks {
		n += len(b.Succs)
	}
	return n
}

// optimise repeats the rewrites of values until none applies.
func (f *Func) optimise() {
	for range maxRounds {
		f.changed = false
		f.step((*Func).narrow)
		f.fold()
		f.step((*Func).shrinkPhis)
		f.step((*Func).splitLanes)
		if !f.changed {
			return
		}
	}
	f.fold()
}
