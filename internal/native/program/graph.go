package program

import (
	"cmp"
	"slices"
)

// A graph is the control flow found so far, in storage that is reused.
type graph struct {
	blocks []Block // the entry first, the rest by address
	runs   []run   // by address
	goals  []uint64
	succs  []int32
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

// buildGraph cuts the runs into blocks and links them.
func (e *explorer) buildGraph() {
	g := &e.graph
	g.runs = append(g.runs[:0], e.runs...)
	slices.SortFunc(g.runs, func(a, b run) int { return cmp.Compare(a.Start, b.Start) })
	g.runs = slices.CompactFunc(g.runs, func(a, b run) bool { return a.Start == b.Start })
	slices.Sort(e.joins)
	e.joins = slices.Compact(e.joins)
	slices.Sort(e.calls)

	overlap := false
	for i := 1; i < len(g.runs); i++ {
		overlap = overlap || g.runs[i-1].End > g.runs[i].Start
	}
	joins := e.joins
	for i, whole := 0, len(g.runs); i < whole; i++ {
		r := g.runs[i]
		for len(joins) > 0 && joins[0] <= r.Start {
			joins = joins[1:]
		}
		at := i
		for _, join := range joins {
			if join >= r.End {
				break
			}
			// A jump into the middle of an instruction makes two runs share bytes.
			if overlap && !e.startsInstruction(r.Start, join) {
				continue
			}
			g.runs[at] = run{Block: Block{Start: r.Start, End: join}, target: join}
			r.Start, at = join, len(g.runs)
			g.runs = append(g.runs, r)
		}
	}
	g.layOut(e.c.entry)
	g.link()
	for i := range g.blocks {
		if b := &g.blocks[i]; b.Exit == Falls && !b.jumps {
			_, b.afterCall = slices.BinarySearch(e.calls, b.End)
		}
	}
}

func (g *graph) layOut(entry uint64) {
	slices.SortFunc(g.runs, func(a, b run) int { return cmp.Compare(a.Start, b.Start) })
	g.blocks, g.goals = append(g.blocks[:0], Block{}), append(g.goals[:0], 0)
	for _, r := range g.runs {
		if r.Start == entry {
			g.blocks[0], g.goals[0] = r.Block, r.target
		} else {
			g.blocks, g.goals = append(g.blocks, r.Block), append(g.goals, r.target)
		}
	}
}

func (g *graph) link() {
	g.succs, g.predStart = g.succs[:0], g.predStart[:0]
	for i := range g.blocks {
		b, first := &g.blocks[i], len(g.succs)
		switch b.Exit {
		case Falls:
			g.succs = append(g.succs, blockAt(g.blocks, g.goals[i]))
		case Branches:
			g.succs = append(g.succs, blockAt(g.blocks, g.goals[i]), blockAt(g.blocks, b.End))
		case BranchesAway:
			g.succs = append(g.succs, blockAt(g.blocks, b.End))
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
