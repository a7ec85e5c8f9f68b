package structure

import (
	"slices"

	"rea/internal/cfg/dominance"
)

// A vertex is a node, a copy of one, or several joined by && and ||.
type vertex struct {
	Node
	source int // the node whose code it starts with
	cond   *Cond
	arms   int // of a Guard: how many of Succs are its own, and not where its regions lead
}

type graph struct {
	vertices []vertex
	repeated int // tokens added by copies
}

func newGraph(nodes []Node) *graph {
	g := &graph{vertices: make([]vertex, len(nodes))}
	for i, n := range nodes {
		g.vertices[i] = vertex{Node: n, source: i}
		if n.Kind == Branch {
			g.vertices[i].cond = &Cond{Node: i}
		}
	}
	// An empty node that only jumps would hide that two edges have one target.
	skip := func(v int) int {
		for range nodes {
			if n := &nodes[v]; n.Kind != Jump || n.Size > 0 {
				break
			}
			v = nodes[v].Succs[0]
		}
		return v
	}
	for i := range g.vertices {
		v := &g.vertices[i]
		v.Succs = slices.Clone(v.Succs)
		if v.Kind == Guard {
			v.arms = len(v.Succs)
			continue
		}
		for j, s := range v.Succs {
			v.Succs[j] = skip(s)
		}
	}
	g.linkGuards()
	return g
}

// clone shares successor lists, which redirect copies before it writes.
func (g *graph) clone() *graph {
	return &graph{vertices: append(make([]vertex, 0, len(g.vertices)+8), g.vertices...), repeated: g.repeated}
}

func (g *graph) redirect(from, old, to int) {
	succs := slices.Clone(g.vertices[from].Succs)
	for i, s := range succs {
		if s == old {
			succs[i] = to
		}
	}
	g.vertices[from].Succs = succs
}

// copyFor gives from its own copy of v, and returns the copy.
func (g *graph) copyFor(from, v int) int {
	g.vertices = append(g.vertices, g.vertices[v])
	g.repeated += g.vertices[v].Size + g.vertices[v].TestSize
	g.redirect(from, v, len(g.vertices)-1)
	return len(g.vertices) - 1
}

// reversePostorder lists the reachable vertices.
func (g *graph) reversePostorder() []int {
	successors := func(v int) []int { return g.vertices[v].Succs }
	seen := make(dominance.Marks[int], len(g.vertices))
	return dominance.ReversePostorder(make([]int, 0, len(g.vertices)), 0, dominance.Backward, successors, seen.Visit)
}

// mergeConditions joins consecutive tests that share a target. A test with
// statements of its own joins only when that target is in wanted.
func (g *graph) mergeConditions(wanted map[int]bool) bool {
	order := g.reversePostorder()
	entries := make([]int32, len(g.vertices))
	entries[0] = 1
	for _, v := range order {
		for _, s := range g.vertices[v].Succs {
			entries[s]++
		}
	}
	merged := false
	for again := true; again; {
		again = false
		for _, v := range slices.Backward(order) {
			for entries[v] > 0 && g.mergeNext(v, entries, wanted) {
				again, merged = true, true
			}
		}
	}
	return merged
}

func (g *graph) mergeNext(v int, entries []int32, wanted map[int]bool) bool {
	a := &g.vertices[v]
	if a.Kind != Branch {
		return false
	}
	for side, next := range a.Succs {
		b, shared := &g.vertices[next], a.Succs[1-side]
		at := slices.Index(b.Succs, shared)
		isOwnTest := b.Kind == Branch && entries[next] == 1 && next != v
		fitsInCondition := b.Size == 0 || b.Inlinable && wanted[shared]
		if !isOwnTest || at < 0 || !fitsInCondition {
			continue
		}
		// The joined condition holds when control passes both tests without taking the shared edge.
		first, second := a.cond, b.cond
		if b.Size > 0 {
			second = second.withCode()
		}
		if side == 1 {
			first = first.Negated()
		}
		if at == 0 {
			second = second.Negated()
		}
		a.cond, a.Succs = &Cond{Op: And, X: first, Y: second}, []int{b.Succs[1-at], shared}
		a.TestSize += b.Size + b.TestSize + 2
		entries[next] = 0
		entries[shared]--
		return true
	}
	return false
}
