package structure

import "slices"

// linkGuards gives each Guard an edge to every vertex that its regions lead out to. That makes
// those vertices joins which nothing inside dominates, so they are written after the try.
func (g *graph) linkGuards() {
	var guards map[int]int // by region
	for i, v := range g.vertices {
		for _, entry := range v.Succs[:v.arms] {
			if guards == nil {
				guards = map[int]int{}
			}
			guards[g.vertices[entry].Region] = i
		}
	}
	if guards == nil {
		return
	}
	for _, from := range g.reversePostorder() {
		if g.vertices[from].Kind == Guard {
			continue
		}
		for _, to := range g.vertices[from].Succs {
			left := from
			for steps := len(guards); steps > 0 && !g.together(left, to); steps-- {
				left = guards[g.vertices[left].Region]
			}
			if v := &g.vertices[left]; left != from && !slices.Contains(v.Succs, to) {
				v.Succs = append(v.Succs, to)
			}
		}
	}
}

// together reports whether the same handlers protect two vertices.
func (g *graph) together(a, b int) bool { return g.vertices[a].Region == g.vertices[b].Region }

// repeatable reports whether an edge may have its own copy of its target.
func (g *graph) repeatable(e edge) bool {
	return g.together(e.from, e.to) && g.vertices[e.from].Kind != Guard && g.vertices[e.to].Kind != Guard
}

func (w *writer) guard(v int, in scope) *Stmt {
	x := &w.vertices[v]
	s := w.stmt(Stmt{Kind: Try, Node: x.source})
	for i, entry := range x.Succs[:x.arms] {
		body := w.edge(nil, v, entry, in)
		s.Cases, s.weight = append(s.Cases, Case{Arms: []int{i}, Body: body}), s.weight+weigh(body)
	}
	return s
}
