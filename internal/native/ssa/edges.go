package ssa

import "slices"

// prepareEdges gives every phi a predecessor that can hold its copies.
func (f *Func) prepareEdges() {
	for _, b := range f.Blocks {
		if len(b.Phis) == 0 {
			continue
		}
		f.groupPredecessors(b)
		for _, p := range b.Preds {
			if len(p.Succs) > 1 {
				f.splitEdge(p, b)
			}
		}
	}
	f.order()
	f.findLoops()
	f.findKnownZeros()
}

// groupPredecessors gives the predecessors that bring the same phi arguments one
// edge, so that their conditions can join in && and ||.
func (f *Func) groupPredecessors(b *Block) {
	const maxPreds = 256 // each is compared with all the others
	for i := 0; i < len(b.Preds) && len(b.Preds) > 2 && len(b.Preds) <= maxPreds; i++ {
		first := b.Preds[i]
		var shared *Block
		for _, p := range slices.Clone(b.Preds[i+1:]) {
			if !b.sameArguments(b.Preds[i], p) || (p.ID >= b.ID) != (first.ID >= b.ID) {
				continue
			}
			if shared == nil {
				shared = f.splitEdge(first, b)
			}
			p.replaceSucc(b, shared)
			shared.Preds = append(shared.Preds, p)
			b.dropPred(p)
		}
	}
}
