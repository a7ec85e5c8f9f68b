package appgraph

import (
	"fmt"
	"testing"
)

func TestAGraphDoesNotDependOnTheOrderOfBuilding(t *testing.T) {
	build := func(names ...string) *Graph {
		var b Builder
		for _, name := range names {
			b.Link(b.Add(Node{Kind: "package", Evidence: []string{name}}), "contains", b.Add(Node{Kind: "file", Identity: name}), "", Observed)
		}
		return b.Graph("test")
	}
	g := build("a", "b", "a")
	if g.ID != build("b", "a").ID || g.ID == build("a", "c").ID || len(g.Edges) != 2 || fmt.Sprint(g.Nodes[0].Evidence) != "[a b]" {
		t.Errorf("%+v", g)
	}
}
