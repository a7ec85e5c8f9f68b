package ssa

import (
	"slices"

	"rea/internal/cfg/dominance"
)

// A Loop is a natural loop.
type Loop struct {
	Header *Block
	Parent *Loop
	Depth  int
}

// Contains reports whether b is in l or in a loop inside it. A nil loop is the whole function.
func (l *Loop) Contains(b *Block) bool {
	inner := b.Loop
	for inner != nil && inner != l {
		inner = inner.Parent
	}
	return inner == l
}

// Dominates reports whether every path to c passes through b.
func (b *Block) Dominates(c *Block) bool { return b.pre <= c.pre && c.post <= b.post }

func (b *Block) isLoopHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// succFor returns where an If goes when its condition has that value.
func (b *Block) succFor(condition uint64) *Block { return b.Succs[1-condition&1] }

// PredIndex returns the position of pred among b's predecessors, or -1.
func (b *Block) PredIndex(pred *Block) int { return slices.Index(b.Preds, pred) }

func (f *Func) newBlock(kind BlockKind, pc uint64) *Block {
	b := &Block{ID: int32(len(f.Blocks)), Kind: kind, Start: pc, PC: pc}
	f.Blocks = append(f.Blocks, b)
	return b
}

func link(from, to *Block) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
}

// dropPred forgets the edge from pred, and its phi arguments.
func (b *Block) dropPred(pred *Block) {
	i := b.PredIndex(pred)
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, phi := range b.Phis {
		if i < len(phi.Args) {
			phi.Args = slices.Delete(phi.Args, i, i+1)
		}
	}
}

// addPredLike adds an edge from pred that carries the same phi arguments as the one from like.
func (b *Block) addPredLike(pred, like *Block) {
	i := b.PredIndex(like)
	b.Preds = append(b.Preds, pred)
	for _, phi := range b.Phis {
		phi.Args = append(phi.Args, phi.Args[i])
	}
}

func (b *Block) replaceSucc(old, with *Block) { b.Succs[slices.Index(b.Succs, old)] = with }

// sameArguments reports whether b's phis take the same values from both predecessors.
func (b *Block) sameArguments(p, q *Block) bool {
	if len(b.Phis) == 0 {
		return true
	}
	i, j := b.PredIndex(p), b.PredIndex(q)
	return every(b.Phis, func(phi *Value) bool { return phi.Args[i].resolved() == phi.Args[j].resolved() })
}

// goTo makes b an unconditional jump to one of its successors.
func (f *Func) goTo(b, target *Block) {
	for _, succ := range b.Succs {
		if succ != target {
			succ.dropPred(b)
		}
	}
	b.dropCondition()
	b.Succs = append(b.Succs[:0], target)
	f.changed = true
}

// dropCondition makes b a Goto. Its successors are left to the caller.
func (b *Block) dropCondition() {
	b.Kind = Goto
	b.Control = nil
	b.Cases, b.table = nil, nil
}

// takeEnding makes b end as other does, and puts it in other's place before the successors.
func (b *Block) takeEnding(other *Block) {
	b.Kind = other.Kind
	b.PC = other.PC
	b.Control = other.Control
	b.Succs = other.Succs
	b.Cases, b.table = other.Cases, other.table
	for _, succ := range b.Succs {
		succ.Preds[succ.PredIndex(other)] = b
	}
}

// splitEdge puts an empty block between from and to.
func (f *Func) splitEdge(from, to *Block) *Block {
	middle := f.newBlock(Goto, from.PC)
	middle.Handler = from.Handler
	middle.Preds, middle.Succs = []*Block{from}, []*Block{to}
	from.replaceSucc(to, middle)
	to.Preds[to.PredIndex(from)] = middle
	return middle
}

// order drops unreachable blocks, sorts the rest in reverse postorder and finds dominators.
func (f *Func) order() {
	reached := make(dominance.Marks[int32], len(f.Blocks))
	sorted := dominance.ReversePostorder(make([]*Block, 0, len(f.Blocks)), f.Blocks[0], dominance.Forward,
		func(b *Block) []*Block { return b.Succs },
		func(b *Block) bool { return reached.Visit(b.ID) })
	f.accountUnreached(reached)
	for _, b := range f.Blocks {
		if reached[b.ID] {
			continue
		}
		for _, succ := range b.Succs {
			if reached[succ.ID] {
				succ.dropPred(b)
			}
		}
	}
	f.Blocks = sorted
	for i, b := range sorted {
		b.ID, b.Idom = int32(i), nil
	}
	f.findDominators()
}

func (f *Func) findDominators() {
	index := func(b *Block) int { return int(b.ID) }
	preds := func(b *Block) []*Block { return b.Preds }
	for i, idom := range dominance.Immediate(f.Blocks, index, preds) {
		f.Blocks[i].Idom = idom
	}
	f.Blocks[0].Idom = nil
	// A subtree takes a run of preorder numbers as long as its size.
	size := make([]int32, len(f.Blocks))
	for _, b := range slices.Backward(f.Blocks) {
		size[b.ID]++
		if b.Idom != nil {
			size[b.Idom.ID] += size[b.ID]
		}
	}
	free := make([]int32, len(f.Blocks))
	for _, b := range f.Blocks {
		b.pre = 0
		if b.Idom != nil {
			b.pre = free[b.Idom.ID]
			free[b.Idom.ID] += size[b.ID]
		}
		b.post = b.pre + size[b.ID]
		free[b.ID] = b.pre + 1
	}
}

// CommonDominator returns the nearest block that dominates both; a may be nil.
func CommonDominator(a, b *Block) *Block {
	if a == nil {
		return b
	}
	for a != b {
		if a.ID > b.ID {
			a = a.Idom
		} else {
			b = b.Idom
		}
	}
	return a
}

// findLoops sets Block.Loop.
func (f *Func) findLoops() {
	for _, b := range f.Blocks {
		b.Loop = nil
	}
	var loops []*Loop
	for _, header := range slices.Backward(f.Blocks) {
		var work []*Block
		for _, p := range header.Preds {
			if header.Dominates(p) {
				work = append(work, p)
			}
		}
		if len(work) == 0 {
			continue
		}
		loop := &Loop{Header: header}
		loops = append(loops, loop)
		header.Loop = loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if b.Loop == nil {
				b.Loop = loop
				work = append(work, b.Preds...)
				continue
			}
			outer := b.Loop
			for outer.Parent != nil {
				outer = outer.Parent
			}
			if outer != loop {
				outer.Parent = loop
				work = append(work, outer.Header.Preds...)
			}
		}
	}
	for _, loop := range slices.Backward(loops) {
		loop.Depth = 1
		if loop.Parent != nil {
			loop.Depth += loop.Parent.Depth
		}
	}
}

// splitAt moves b's values from an index on, and its ending, to a new block that starts at pc. It leaves b without a successor.
func (f *Func) splitAt(b *Block, at int, pc uint64) *Block {
	rest := f.newBlock(b.Kind, pc)
	rest.takeEnding(b)
	rest.Values = slices.Clone(b.Values[at:])
	for _, v := range rest.Values {
		v.Block = rest
	}
	b.Values = b.Values[:at]
	b.dropCondition()
	b.Succs = nil
	return rest
}
