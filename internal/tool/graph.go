package tool

import "rea/internal/base/fault"

// A Graph is boxes and arrows. Nodes are printed by number, so a target's text is only ever a label.
type Graph struct {
	// Listing says that nodes hold lines of code, which read best flush left and from top to bottom.
	Listing bool
	Nodes   [][]string // the lines of each label
	Edges   []Edge
	numbers map[string]int
}

// An Edge joins two nodes by their numbers.
type Edge struct {
	From, To int
	Label    string
}

// Add adds a node with the lines of its label, unless the key has one already.
func (g *Graph) Add(key string, lines ...string) {
	if g.numbers == nil {
		g.numbers = map[string]int{}
	}
	if _, known := g.numbers[key]; !known {
		g.numbers[key], g.Nodes = len(g.Nodes), append(g.Nodes, lines)
	}
}

// Link adds an edge. It leaves out one to a node that the graph does not hold.
func (g *Graph) Link(from, to, label string) {
	source, hasSource := g.numbers[from]
	if target, hasTarget := g.numbers[to]; hasSource && hasTarget {
		g.Edges = append(g.Edges, Edge{source, target, label})
	}
}

// Draws reports whether the tool's results hold a graph.
func (t *Tool) Draws() bool { return t.graph != nil }

// Graph returns the graph in the result of a tool that Draws. It may have no nodes.
func (o *Outcome) Graph() (g *Graph, err error) {
	defer fault.Recover(&err)
	g = &Graph{}
	o.call.Tool.graph(g, o.in, o.Result)
	return g, nil
}
