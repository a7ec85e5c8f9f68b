package program

import (
	"cmp"
	"slices"

	"rea/internal/native/arch"
)

// A flow is a function's blocks with their edges.
type flow struct {
	blocks    []block // the entry first, the rest by address
	switches  []dispatch
	landings  []Landing
	entrances []Entrance
}

// A dispatch is where a switch leads.
type dispatch struct {
	table *JumpTable
	cases []int32 // the distinct blocks of its targets
}

// successors returns the blocks that may run after block i.
func (f *flow) successors(i int32) []int32 {
	b := &f.blocks[i]
	if b.exit == Switches {
		return f.switches[b.next[0]].cases
	}
	return b.directSuccessors()
}

// isReached reports whether a block that passes a test leads to block i.
func (f *flow) isReached(i int32, by func(*block) bool) bool {
	for j := range f.blocks {
		if by(&f.blocks[j]) && slices.Contains(f.successors(int32(j)), i) {
			return true
		}
	}
	return false
}

// A graph is the control flow found so far, in storage that is reused.
type graph struct {
	flow
	goals         []goal // by block
	whole, pieces []piece
	cases         []int32 // behind those of the switches
	// The predecessors of block i are preds[predStart[i]:predStart[i+1]].
	preds, predStart []int32
}

// A goal is where a block jumps or falls, or the table that it goes through.
type goal struct {
	address uint64
	table   *JumpTable
}

// blockAt returns the index of the block that starts at address, or -1.
func blockAt(blocks []block, address uint64) int32 {
	if blocks[0].start == address {
		return 0
	}
	low, high := 1, len(blocks)
	for low < high {
		if middle := (low + high) / 2; blocks[middle].start < address {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(blocks) || blocks[low].start != address {
		return -1
	}
	return int32(low)
}

// A piece is the part of a run between two places where jumps enter it.
type piece struct {
	start, end uint64
	run        int32
	mode       arch.Mode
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
		g.whole = append(g.whole, piece{e.runs[i].start, e.runs[i].end, int32(i), e.runs[i].mode})
	}
	g.whole = sortPieces(g.whole)
	slices.SortFunc(e.joins, func(a, b arch.Place) int { return cmp.Compare(a.PC, b.PC) })
	e.joins = slices.CompactFunc(e.joins, func(a, b arch.Place) bool { return a.PC == b.PC })
	slices.Sort(e.calls)

	// A jump into the middle of an instruction makes two runs share bytes.
	overlap := false
	for i := 1; i < len(g.whole); i++ {
		overlap = overlap || g.whole[i-1].end > g.whole[i].start
	}
	g.pieces = g.pieces[:0]
	joins := e.joins
	for _, p := range g.whole {
		for len(joins) > 0 && joins[0].PC <= p.start {
			joins = joins[1:]
		}
		for _, join := range joins {
			if join.PC >= p.end {
				break
			}
			if !overlap || e.startsInstruction(arch.Place{PC: p.start, Mode: p.mode}, join.PC) {
				g.pieces = append(g.pieces, piece{p.start, join.PC, p.run, p.mode})
				p.start, p.mode = join.PC, join.Mode
			}
		}
		g.pieces = append(g.pieces, p)
	}
	if overlap {
		g.pieces = sortPieces(g.pieces)
	}
	e.layOut()
	g.link()
	e.linkLandings()
	e.linkEntrances()
}

func (e *explorer) layOut() {
	g := &e.graph
	g.blocks, g.goals = append(g.blocks[:0], block{}), append(g.goals[:0], goal{})
	for _, p := range g.pieces {
		b, to := block{end: p.end}, goal{address: p.end}
		if r := &e.runs[p.run]; p.end == r.end {
			b, to = r.block, goal{r.target, r.table}
		}
		b.start, b.mode = p.start, p.mode
		b.part = e.runs[p.run].part
		if b.exit == Falls && !b.jumps {
			_, b.afterCall = slices.BinarySearch(e.calls, b.end)
		}
		if p.start == e.c.entry {
			g.blocks[0], g.goals[0] = b, to
		} else {
			g.blocks, g.goals = append(g.blocks, b), append(g.goals, to)
		}
	}
}

// successor is blockAt for a successor of block i, which is usually the next one.
func (g *graph) successor(i int, address uint64) int32 {
	if i+1 < len(g.blocks) && g.blocks[i+1].start == address {
		return int32(i + 1)
	}
	return blockAt(g.blocks, address)
}

func (g *graph) link() {
	g.switches, g.cases = g.switches[:0], g.cases[:0]
	g.predStart = g.predStart[:0]
	for i := range g.blocks {
		b, to := &g.blocks[i], g.goals[i]
		switch b.exit {
		case Falls:
			b.next[0] = g.successor(i, to.address)
		case Branches:
			b.next = [2]int32{g.successor(i, to.address), g.successor(i, b.end)}
		case BranchesAway:
			b.next[0] = g.successor(i, b.end)
		case Switches:
			b.next[0] = g.addSwitch(to.table)
		}
		if b.next[0] < 0 || b.next[1] < 0 {
			b.exit, b.next = Unresolved, [2]int32{}
		}
	}
}

// addSwitch returns the index of a new switch through table, or -1 when a target starts no block.
func (g *graph) addSwitch(table *JumpTable) int32 {
	first := len(g.cases)
	for _, target := range table.Targets {
		g.cases = append(g.cases, blockAt(g.blocks, target))
	}
	slices.Sort(g.cases[first:])
	cases := slices.Compact(g.cases[first:])
	g.cases = g.cases[:first+len(cases)]
	if cases[0] < 0 {
		return -1
	}
	g.switches = append(g.switches, dispatch{table, cases})
	return int32(len(g.switches) - 1)
}

// predecessors returns the blocks that lead to block i.
func (g *graph) predecessors(i int32) []int32 {
	if len(g.predStart) == 0 {
		g.indexPredecessors()
	}
	return g.preds[g.predStart[i]:g.predStart[i+1]]
}

// indexPredecessors is a counting sort of the edges by their target.
func (g *graph) indexPredecessors() {
	count := int32(len(g.blocks))
	g.predStart = append(g.predStart, make([]int32, count+2)...)
	for j := range count {
		for _, s := range g.successors(j) {
			g.predStart[s+2]++
		}
	}
	for j := 2; j < len(g.predStart); j++ {
		g.predStart[j] += g.predStart[j-1]
	}
	g.preds = append(g.preds[:0], make([]int32, g.predStart[count+1])...)
	for j := range count {
		for _, s := range g.successors(j) {
			g.preds[g.predStart[s+1]] = j
			g.predStart[s+1]++
		}
	}
}

// export copies the flow into storage of its own.
func (g *graph) export() flow {
	f := flow{blocks: slices.Clone(g.blocks), landings: slices.Clone(g.landings), entrances: slices.Clone(g.entrances)}
	for _, s := range g.switches {
		f.switches = append(f.switches, dispatch{s.table, slices.Clone(s.cases)})
	}
	return f
}
