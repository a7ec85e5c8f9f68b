package structure

import (
	"slices"

	"rea/internal/cfg/dominance"
)

// A place is what is known of a vertex's position.
type place struct {
	rank     int // in reverse postorder, from 1; 0 when unreachable
	idom     int
	preds    []int // distinct
	forward  int   // how many of preds come earlier
	loop     int   // header of the innermost loop, or none
	outer    int   // for a header, that of the enclosing loop
	header   bool
	detached bool  // written after its dominator's statement, not inside it
	after    []int // joins written after its own statement
	exits    []int // for a header, what is written after the loop
	// lowest is the rank of the shallowest dominator that its subtree jumps
	// beyond; a subtree that only ever returns has its own.
	lowest int
	weight int // tokens in its subtree
}

const none = -1

// A layout decides where in the nest each vertex is written.
type layout struct {
	*graph
	order []int
	at    []place
}

func newLayout(g *graph) *layout {
	l := &layout{graph: g, order: g.reversePostorder(), at: make([]place, len(g.vertices))}
	counts, total := make([]int, len(g.vertices)), 0
	for i, v := range l.order {
		l.at[v] = place{rank: i + 1, idom: none, loop: none, outer: none}
		for _, s := range g.vertices[v].Succs {
			counts[s]++
			total++
		}
	}
	store := make([]int, total)
	for _, v := range l.order {
		l.at[v].preds, store = store[:0:counts[v]], store[counts[v]:]
	}
	for _, v := range l.order {
		for _, s := range g.vertices[v].Succs {
			if p := &l.at[s]; len(p.preds) == 0 || p.preds[len(p.preds)-1] != v {
				p.preds = append(p.preds, v)
				if l.at[v].rank < p.rank {
					p.forward++
				}
			}
		}
	}
	l.findDominators()
	l.findLoops()
	l.measure()
	l.placeJoins()
	l.chooseFollows()
	return l
}

func (l *layout) findDominators() {
	rank, preds := func(v int) int { return l.at[v].rank - 1 }, func(v int) []int { return l.at[v].preds }
	for i, idom := range dominance.Immediate(l.order, rank, preds) {
		l.at[l.order[i]].idom = idom
	}
}

func (l *layout) dominates(a, b int) bool {
	for l.at[b].rank > l.at[a].rank {
		b = l.at[b].idom
	}
	return a == b
}

func (l *layout) findLoops() {
	var work []int
	for _, h := range slices.Backward(l.order) {
		for _, p := range l.at[h].preds[l.at[h].forward:] {
			if l.dominates(h, p) {
				work = append(work, p)
			}
		}
		if len(work) > 0 {
			l.at[h].header, l.at[h].loop = true, h
		}
		for len(work) > 0 {
			v := work[len(work)-1]
			work = work[:len(work)-1]
			if l.at[v].loop == none {
				l.at[v].loop, work = h, append(work, l.at[v].preds...)
				continue
			}
			for v = l.at[v].loop; l.at[v].outer != none; {
				v = l.at[v].outer
			}
			if v != h {
				l.at[v].outer, work = h, append(work, l.at[v].preds...)
			}
		}
	}
}

func (l *layout) inLoop(header, v int) bool {
	h := l.at[v].loop
	for h != none && h != header {
		h = l.at[h].outer
	}
	return h == header
}

func (l *layout) measure() {
	for _, v := range l.order {
		l.at[v].lowest = l.at[v].rank
	}
	for _, v := range slices.Backward(l.order) {
		p := &l.at[v]
		p.weight += l.vertices[v].Size + l.vertices[v].TestSize
		for _, s := range l.vertices[v].Succs {
			if l.at[s].rank <= p.rank {
				p.lowest = min(p.lowest, l.at[s].rank)
			} else {
				p.lowest = min(p.lowest, l.at[l.at[s].idom].rank)
			}
		}
		if v != 0 {
			parent := &l.at[p.idom]
			parent.weight += p.weight
			parent.lowest = min(parent.lowest, p.lowest)
		}
	}
}

// terminates reports whether control never leaves the code that v dominates, but to exit.
func (l *layout) terminates(v int) bool { return l.at[v].lowest >= l.at[v].rank }

// placeJoins writes each join after the statement of its dominator, or after
// the loops that hold the dominator but not the join.
func (l *layout) placeJoins() {
	for _, v := range l.order[1:] {
		p := &l.at[v]
		if p.forward < 2 && p.preds[0] == p.idom {
			continue
		}
		p.detached = true
		left := none
		for h := l.at[p.idom].loop; h != none && !l.inLoop(h, v) && l.together(h, v); h = l.at[h].outer {
			left = h
		}
		if left != none && !l.endsSwitchArms(v) {
			l.at[left].exits = append(l.at[left].exits, v)
		} else {
			l.at[p.idom].after = append(l.at[p.idom].after, v)
		}
	}
}

// endsSwitchArms reports whether v is a case that other cases fall into on their way out.
func (l *layout) endsSwitchArms(v int) bool {
	d := &l.vertices[l.at[v].idom]
	return d.Kind == Multi && slices.Contains(d.Succs, v) && l.terminates(v)
}

// chooseFollows picks, for a loop that no join follows, the exit to write after it.
func (l *layout) chooseFollows() {
	type choice struct{ best, score, continuing, last int }
	choices := map[int]*choice{}
	for _, v := range l.order {
		h := l.at[v].loop
		if h == none || len(l.at[h].exits) > 0 {
			continue
		}
		for _, s := range l.vertices[v].Succs {
			if l.inLoop(h, s) || !l.at[s].detached && l.at[s].idom == v && !l.together(h, s) {
				continue
			}
			c := choices[h]
			if c == nil {
				c = &choice{best: none}
				choices[h] = c
			}
			own := !l.at[s].detached && l.at[s].idom == v
			if !own || !l.terminates(s) {
				if c.continuing++; own {
					c.last = s
				} else {
					c.continuing++
				}
				continue
			}
			// The exit at the loop's test is its natural end, unless another is far longer.
			score := l.at[s].weight + 1
			if slices.Contains(l.vertices[v].Succs, h) {
				score += 60
			} else if v == h {
				score += 40
			}
			if score > c.score && l.vertices[v].Kind != Multi {
				c.best, c.score = s, score
			}
		}
	}
	for h, c := range choices {
		if c.continuing == 1 {
			c.best = c.last
		}
		if c.continuing <= 1 && c.best != none {
			l.at[c.best].detached, l.at[h].exits = true, []int{c.best}
		}
	}
}
