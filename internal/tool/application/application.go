// Package application shows an application graph, whichever platform filled it.
package application

import (
	"strings"

	"rea/internal/base/term"
	"rea/internal/lang/appgraph"
	"rea/internal/tool"
)

// Parts page a result that is, or embeds, an application graph.
var Parts = []tool.Part{
	{Kind: "page", Collection: "nodes", Path: "nodes", Filters: map[string]string{"kinds": "kind", "node_ids": "node_id"}},
	{Kind: "page", Collection: "edges", Path: "edges", Filters: map[string]string{"relations": "relation"}},
}

// Print shows each node with the edges that leave it.
func Print(p *term.Printer, g *appgraph.Graph) {
	nodes := map[string]appgraph.Node{}
	for _, n := range g.Nodes {
		nodes[n.ID] = n
	}
	var rows [][]string
	for i, e := range g.Edges {
		rows = append(rows, []string{strings.TrimSpace(e.Relation + " " + e.Label), nodes[e.To].Label, nodes[e.To].Kind})
		if i+1 == len(g.Edges) || g.Edges[i+1].From != e.From {
			p.Span(term.Bold, nodes[e.From].Label)
			p.Line(term.Dim, "  %s %s", nodes[e.From].Kind, nodes[e.From].Path)
			p.Table("  ", rows)
			rows = nil
		}
	}
	p.Line(term.Dim, "%d nodes, %d edges.", len(g.Nodes), len(g.Edges))
}

// Draw is the Graph of a tool whose result is an application graph. That may be nil.
func Draw[In any](g *tool.Graph, _ In, drawn *appgraph.Graph) {
	if drawn == nil {
		return
	}
	for _, n := range drawn.Nodes {
		g.Add(n.ID, n.Label, n.Kind)
	}
	for _, e := range drawn.Edges {
		g.Link(e.From, e.To, e.Relation)
	}
}
