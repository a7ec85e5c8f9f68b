package program

import (
	"cmp"
	"slices"
)

// A graph is the control flow found so far, in storage that is reused.
type graph struct {
	blocks        []Block  // the entry first, the rest by address
	goals         []uint64 // where each block jumps or falls
	whole, pieces []piece
	succs         []int32
	// The predecessors of block i are preds[predStart[i]:predStart[i+1]].
	preds, predStart []int32
}

// blockAt returns the index of the block that starts at address, or -1.
func blockAt(blocks []Block, address uint64) int32 {
	if blocks[0].Start == address {
		return 0
	}
	low, high := 1, len(blocks)
	for low < high {
		if middle := (low + high) / 2; blocks[middle].Start < address {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(blocks) || blocks[low].Start != address {
		return -1
	}
	return int32(low)
}

// A piece is the part of a run between two places where jumps enter it.
type piece struct {
	start, end uint64
	run        int
}

func sortPieces(pieces []piece) []piece {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.start, b.start) })
	return slices.CompactFunc(pieces, func(a, b piece) bool { return a.start == b.start })
}

// buildGraph cuts the runs into blocks and links them.
func (e *explorer) buildGraph() {
	g := &e.graph
	g.whole = g.whole[:0]
	for i := range e.runs {
		g.whole = append(g.whole, piece{e.runs[i].Start, e.runs[i].End, i})
	}
	g.whole = sortPieces(g.whole)
	slices.Sort(e.joins)
	e.joins = slices.Compact(e.joins)
	slices.Sort(e.calls)

	// A jump into the middle of an instruction makes two runs share bytes.
	overlap := false
	for i := 1; i < len(g.whole); i++ {
		overlap = overlap || g.whole[i-1].end > g.whole[i].start
	}
	g.pieces = g.pieces[:0]
	joins := e.joins
	for _, p := range g.whole {
		for len(joins) > 0 && joins[0] <= p.start {
			joins = joins[1:]
		}
		for _, join := range joins {
			if join >= p.end {
				break
			}
			if !overlap || e.startsInstruction(p.start, join) {
				g.pieces = append(g.pieces, piece{p.start, join, p.run})
				p.start = join
			}
		}
		g.pieces = append(g.pieces, p)
	}
	if overlap {
		g.pieces = sortPieces(g.pieces)
	}
	e.layOut()
	g.link()
}

func (e *explorer) layOut() {
	g := &e.graph
	g.blocks, g.goals = append(g.blocks[:0], Block{}), append(g.goals[:0], 0)
	for _, p := range g.pieces {
		b, goal := Block{End: p.end}, p.end
		if r := &e.runs[p.run]; p.end == r.End {
			b, goal = r.Block, r.target
		}
		if b.Start = p.start; b.Exit == Falls && !b.jumps {
			_, b.afterCall = slices.BinarySearch(e.calls, b.End)
		}
		if p.start == e.c.entry {
			g.blocks[0], g.goals[0] = b, goal
		} else {
			g.blocks, g.goals = append(g.blocks, b), append(g.goals, goal)
		}
	}
}

// successor is blockAt for a successor of block i, which is usually the next one.
func (g *graph) successor(i int, address uint64) int32 {
	if i+1 < len(g.blocks) && g.blocks[i+1].Start == address {
		return int32(i + 1)
	}
	return blockAt(g.blocks, address)
}

func (g *graph) link() {
	g.succs, g.predStart = g.succs[:0], g.predStart[:0]
	for i := range g.blocks {
		b, first := &g.blocks[i], len(g.succs)
		switch b.Exit {
		case Falls:
			g.succs = append(g.succs, g.successor(i, g.goals[i]))
		case Branches:
			g.succs = append(g.succs, g.successor(i, g.goals[i]), g.successor(i, b.End))
		case BranchesAway:
			g.succs = append(g.succs, g.successor(i, b.End))
		case Switches:
			for _, target := range b.Table.Targets {
				g.succs = append(g.succs, blockAt(g.blocks, target))
			}
			slices.Sort(g.succs[first:])
			g.succs = g.succs[:first+len(slices.Compact(g.succs[first:]))]
		}
		if slices.Contains(g.succs[first:], -1) {
			g.succs, b.Exit, b.Table = g.succs[:first], Unresolved, nil
		}
		b.Succs = g.succs[first:len(g.succs):len(g.succs)]
	}
}

// predecessors returns the blocks that lead to block i.
func (g *graph) predecessors(i int32) []int32 {
	if len(g.predStart) == 0 {
		g.predStart = append(g.predStart, make([]int32, len(g.blocks)+2)...)
		g.preds = append(g.preds[:0], g.succs...)
		for _, s := range g.succs {
			g.predStart[s+2]++
		}
		for j := 2; j < len(g.predStart); j++ {
			g.predStart[j] += g.predStart[j-1]
		}
		for j, b := range g.blocks {
			for _, s := range b.Succs {
				g.preds[g.predStart[s+1]] = int32(j)
				g.predStart[s+1]++
			}
		}
	}
	return g.preds[g.predStart[i]:g.predStart[i+1]]
}

// export copies the blocks into storage of their own.
func (g *graph) export() []Block {
	blocks, succs := slices.Clone(g.blocks), slices.Clone(g.succs)
	for i := range blocks {
		n := len(blocks[i].Succs)
		if blocks[i].Succs, succs = succs[:n:n], succs[n:]; n == 0 {
			blocks[i].Succs = nil
		}
	}
	return blocks
}
