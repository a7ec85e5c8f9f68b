package structure

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// tried returns the classes of the tries around a node, from the innermost out.
func tried(nodes []FlatNode, v int) (classes []string) {
	for nodes[v].Region != 0 {
		inRegion := func(s int) bool { return nodes[s].Region == nodes[v].Region }
		guard := slices.IndexFunc(nodes, func(g FlatNode) bool {
			return g.Kind == Guard && g.Region != nodes[v].Region && slices.ContainsFunc(g.Succs, inRegion)
		})
		if succs := nodes[guard].Succs; inRegion(succs[0]) {
			for _, landing := range succs[1:] {
				for _, h := range nodes[landing].Catches {
					classes = append(classes, h.Class)
				}
			}
		}
		v = guard
	}
	return classes
}

func TestFlatHandlersBecomeTries(t *testing.T) {
	a, b := Handler{Target: 4, Class: "A"}, Handler{Target: 5, Class: "B"}
	throwing := func(next int, handlers ...Handler) FlatNode {
		return FlatNode{Succs: []int{next}, HasCode: true, Throws: true, Handlers: handlers}
	}
	for name, c := range map[string]struct {
		first, second FlatNode
		want          string
	}{
		"two catches": {throwing(2, a, b), throwing(3, a, b), "try 1, catch A, catch B"},
		"nested":      {throwing(2, b), throwing(3, a, b), "try 1, catch B, try 2, catch A"},
		"in a row":    {throwing(2, a), throwing(3, b), "try 1, catch A, try 2, catch B"},
		"one body":    {throwing(2, a, Handler{Target: 4, Class: "B"}), throwing(3), "try 1, catch A B"},
	} {
		leave := func() FlatNode { return FlatNode{Succs: []int{3}, HasCode: true} }
		nested, _ := NestHandlers([]FlatNode{{Succs: []int{1}}, c.first, c.second, {Kind: Exit}, leave(), leave()})
		var added []string
		for _, node := range nested[6:] {
			text := fmt.Sprint("try ", node.From)
			if node.Role == Landing {
				text = "catch"
			}
			for _, h := range node.Catches {
				text += " " + h.Class
			}
			added = append(added, text)
		}
		if got := strings.Join(added, ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestANodeKeepsExactlyItsHandlers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		graph := randomGraph(random)
		// Everything moves up by one, behind an entry that nothing leads to.
		nodes, want := []FlatNode{{Succs: []int{1}}}, map[int][]string{}
		var table []Handler
		for _, class := range []string{"A", "B", "C"} {
			table = append(table, Handler{Target: 1 + random.IntN(len(graph)), Class: class})
		}
		for _, n := range graph {
			node := FlatNode{Kind: n.Kind, HasCode: n.Size > 0, Throws: random.IntN(2) == 0}
			for _, s := range n.Succs {
				node.Succs = append(node.Succs, s+1)
			}
			for _, h := range table {
				if node.Throws && random.IntN(3) > 0 {
					node.Handlers = append(node.Handlers, h)
					want[len(nodes)] = append(want[len(nodes)], h.Class)
				}
			}
			nodes = append(nodes, node)
		}
		before := fmt.Sprint(nodes)
		nested, ok := NestHandlers(nodes)
		if !ok {
			t.Fatalf("gave up on %s", before)
		}
		reached := nester{nodes: nested}
		reached.link()
		for _, v := range reached.order {
			if nested[v].Throws && !slices.Equal(tried(nested, v), want[v]) {
				t.Fatalf("node %d is tried by %v, not %v, in %s", v, tried(nested, v), want[v], before)
			}
		}
	}
}
