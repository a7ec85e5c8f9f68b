package structure

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// guardedGraph makes the middle of a random graph a try with one handler, and sends the edges into it to its Guard.
func guardedGraph(random *rand.Rand) []Node {
	nodes := randomGraph(random)
	if len(nodes) < 6 {
		return nodes
	}
	guard, handler := 1+random.IntN(len(nodes)-5), len(nodes)-2-random.IntN(2)
	for i := guard + 1; i < len(nodes)-1; i++ {
		if nodes[i].Region = 1; i >= handler {
			nodes[i].Region = 2
		}
	}
	for i := range nodes {
		for j, to := range nodes[i].Succs {
			if nodes[to].Region != 0 && nodes[to].Region != nodes[i].Region {
				nodes[i].Succs[j] = guard
			}
		}
	}
	nodes[guard] = Node{Kind: Guard, Succs: []int{guard + 1, handler}}
	return nodes
}

// misplaced reports whether any code or test in list belongs to another region than the one that it is written in.
func misplaced(nodes []Node, list []*Stmt, region int) bool {
	var foreign func(c *Cond) bool
	foreign = func(c *Cond) bool {
		return c != nil && (c.Op == Test && nodes[c.Node].Region != region || foreign(c.X) || foreign(c.Y))
	}
	return slices.ContainsFunc(list, func(s *Stmt) bool {
		own := s.Kind == Code || s.Kind == Leave || s.Kind == Switch || s.Kind == Try
		return own && nodes[s.Node].Region != region || s.Kind == While && s.Step >= 0 && nodes[s.Step].Region != region || foreign(s.Cond) ||
			misplaced(nodes, s.Body, region) || misplaced(nodes, s.Else, region) ||
			slices.ContainsFunc(s.Cases, func(c Case) bool {
				if s.Kind == Try {
					return misplaced(nodes, c.Body, nodes[nodes[s.Node].Succs[c.Arms[0]]].Region)
				}
				return misplaced(nodes, c.Body, region)
			})
	})
}

func TestCodeStaysInItsRegion(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 3000 {
		nodes := guardedGraph(random)
		if list, _ := Cheapest(t.Context(), nodes); misplaced(nodes, list, 0) {
			t.Fatalf("%+v", nodes)
		}
	}
}
