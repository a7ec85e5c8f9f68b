package code

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/tool"
)

type walkInput struct {
	Direction string `json:"direction" default:"forward" enum:"forward,backward" help:"Towards callees, or towards callers."`
	MaxDepth  *int   `json:"max_depth,omitzero" min:"0" help:"How many calls to follow; by default any number."`
}

type graphNode struct {
	Address  analysis.Address   `json:"address"`
	Name     string             `json:"name"`
	Status   string             `json:"status"`
	Calls    []site             `json:"calls"`
	Coverage *evidence.Coverage `json:"relationship_coverage"`
	depth    int
	parent   *graphNode
}

const walkCut = "The walk stopped at max_depth or max_nodes; the functions beyond were not examined."

// walk visits the call graph breadth first until it has reached goal, if there is one.
// cut says that a bound left some function unvisited.
func (in walkInput) walk(ctx context.Context, call *tool.Call, start analysis.Procedure, goal *analysis.Address, maxNodes int) (nodes []*graphNode, cut bool, err error) {
	nodes = []*graphNode{{Address: start.Entry, Name: start.Name}}
	seen := map[analysis.Address]bool{start.Entry: true}
	arrived := func() bool { return goal != nil && seen[*goal] }
	for i := 0; i < len(nodes) && !arrived(); i++ {
		node := nodes[i]
		next, coverage, err := neighbours(ctx, &call.Target.Program, node.Address, in.Direction == "forward")
		if err != nil {
			return nil, false, err
		}
		node.Status, node.Coverage = "ok", coverage
		for _, p := range next {
			node.Calls = append(node.Calls, site{p.Entry, []string{p.Name}})
			switch {
			case seen[p.Entry] || arrived():
			case len(nodes) == maxNodes || in.MaxDepth != nil && node.depth == *in.MaxDepth:
				cut = true
			default:
				seen[p.Entry] = true
				nodes = append(nodes, &graphNode{Address: p.Entry, Name: p.Name, depth: node.depth + 1, parent: node})
			}
		}
	}
	if cut {
		call.Limit(walkCut)
	}
	return nodes, cut, ctx.Err()
}

type graphInput struct {
	addressInput
	walkInput
	MaxNodes int `json:"max_nodes" default:"200" setting:"call_graph.max_nodes" min:"1" help:"The most functions to visit."`
}

type callGraph struct {
	Graph       map[string][]*graphNode `json:"graph"` // by depth
	Limitations []string                `json:"limitations"`
}

var _ = tool.Declare(&Tools, tool.Spec[graphInput, callGraph]{
	Info: tool.Info{
		Name: "get_call_graph", Family: tool.Enhanced, Needs: canTrace, Confidence: evidence.Derived, Command: byAddress,
		Description: "Walk the direct calls from or to a function, level by level.",
		Detail:      tool.Complete, Parts: observationParts(graphRows),
	},
	Run: func(ctx context.Context, call *tool.Call, in graphInput) (callGraph, error) {
		start, err := call.Target.Procedure(ctx, "address", in.Address)
		if err != nil {
			return callGraph{}, err
		}
		call.Locate(start.Entry)
		nodes, _, err := in.walk(ctx, call, start, nil, in.MaxNodes)
		g := callGraph{Graph: map[string][]*graphNode{}, Limitations: call.Record.Limitations}
		for _, node := range nodes {
			level := strconv.Itoa(node.depth)
			g.Graph[level] = append(g.Graph[level], node)
		}
		return g, err
	},
	Text: func(p *term.Printer, g callGraph) {
		for depth := range len(g.Graph) {
			p.Table("", each(g.Graph[strconv.Itoa(depth)], func(n *graphNode) []string {
				return []string{strconv.Itoa(depth), n.Name, strings.Join(each(n.Calls, func(s site) string { return s.notes[0] }), ", ")}
			}))
		}
	},
})

func graphRows(parent *evidence.Record, _ tool.View) (any, error) {
	type row struct {
		Level string `json:"level"`
		*graphNode
	}
	g, err := tool.Decode[callGraph](parent.Result)
	var rows []row
	for _, level := range slices.Sorted(maps.Keys(g.Graph)) {
		rows = append(rows, each(g.Graph[level], func(n *graphNode) row { return row{level, n} })...)
	}
	return rows, err
}

type pathInput struct {
	Start string `json:"start" help:"The function to start from."`
	Goal  string `json:"goal,omitzero" help:"The function to reach; without it, all that start reaches is listed."`
	walkInput
	MaxNodes int `json:"max_nodes" default:"20000" setting:"call_path.max_nodes" min:"1" help:"The most functions to visit."`
}

type pathNode struct {
	named
	Depth int `json:"depth"`
}

type pathEdge struct {
	Source analysis.Address `json:"source_address"`
	Target analysis.Address `json:"target_address"`
	Depth  int              `json:"discovery_depth"`
}

type callPath struct {
	Start     analysis.Address                        `json:"start"`
	Goal      *analysis.Address                       `json:"goal"`
	Direction string                                  `json:"direction"`
	Status    string                                  `json:"goal_status"`
	Path      []analysis.Address                      `json:"traversal_path"`
	Nodes     []pathNode                              `json:"nodes"`
	Edges     []pathEdge                              `json:"edges"`
	Failures  []struct{}                              `json:"failures"`
	Coverage  map[analysis.Address]*evidence.Coverage `json:"relationship_coverage"`
	Traversal struct {
		Visited int `json:"nodes_visited"`
	} `json:"traversal"`
	Scope struct {
		Observed  string `json:"observed_goal_status"`
		Discovery string `json:"discovery"`
	} `json:"search_scope"`
	Truncated   bool     `json:"truncated"`
	Unknowns    []string `json:"residual_unknowns"`
	Limitations []string `json:"limitations"`
}

var _ = tool.Declare(&Tools, tool.Spec[pathInput, callPath]{
	Info: tool.Info{
		Name: "trace_call_path", Family: tool.Enhanced, Needs: canTrace, Confidence: evidence.Derived,
		Description: "Find a shortest chain of direct calls between two functions. With a goal, only that chain is listed.",
		Parts:       collections("page", false, "nodes", "edges"), Command: tool.Command{Operands: []string{"start", "goal"}},
	},
	Run: traceCallPath,
	Text: func(p *term.Printer, r callPath) {
		if r.Goal != nil && r.Path == nil {
			p.Line(term.Plain, "No chain of direct calls was found among %d functions.", r.Traversal.Visited)
			p.Text(strings.Join(r.Unknowns, "\n"))
			return
		}
		printRows(p, r.Nodes, func(n pathNode) []string { return []string{strconv.Itoa(n.Depth), n.Address.String(), n.Name} })
	},
})

func traceCallPath(ctx context.Context, call *tool.Call, in pathInput) (callPath, error) {
	start, err := call.Target.Procedure(ctx, "start", in.Start)
	r := callPath{Start: start.Entry, Direction: in.Direction, Coverage: map[analysis.Address]*evidence.Coverage{}}
	if err == nil && in.Goal != "" {
		var goal analysis.Procedure
		goal, err = call.Target.Procedure(ctx, "goal", in.Goal)
		r.Goal = &goal.Entry
	}
	if err != nil {
		return r, err
	}
	nodes, cut, err := in.walk(ctx, call, start, r.Goal, in.MaxNodes)
	if err != nil {
		return r, err
	}
	r.Traversal.Visited, r.Truncated, r.Limitations = len(nodes), cut, call.Record.Limitations
	r.conclude(nodes)
	if r.Goal != nil {
		nodes = chainTo(nodes[len(nodes)-1], *r.Goal)
	}
	for _, node := range nodes {
		r.Nodes = append(r.Nodes, pathNode{named{node.Address, node.Name}, node.depth})
		if node.parent != nil {
			r.Edges = append(r.Edges, pathEdge{node.parent.Address, node.Address, node.depth})
		}
		if node.Coverage != nil {
			r.Coverage[node.Address] = node.Coverage
		}
		if r.Goal != nil {
			r.Path = append(r.Path, node.Address)
		}
	}
	return r, nil
}

// chainTo returns the nodes from the start to last, if last is the goal.
func chainTo(last *graphNode, goal analysis.Address) (chain []*graphNode) {
	for node := last; node != nil && last.Address == goal; node = node.parent {
		chain = append(chain, node)
	}
	slices.Reverse(chain)
	return chain
}

// conclude says "not reached" only when no call can have been missed.
func (r *callPath) conclude(nodes []*graphNode) {
	r.Scope.Discovery = "complete"
	for _, node := range nodes {
		if c := node.Coverage; c != nil && (c.Discovery.Callees == nil || c.Discovery.Callees.Status != "complete") {
			r.Scope.Discovery = "unknown"
			r.Unknowns = []string{"Calls through pointers were not followed, and may give another path."}
		}
	}
	switch {
	case r.Goal == nil:
		r.Scope.Observed = "not_requested"
	case nodes[len(nodes)-1].Address == *r.Goal:
		r.Scope.Observed = "reached"
	case r.Truncated:
		r.Scope.Observed = "unknown"
	default:
		r.Scope.Observed = "not_reached"
	}
	if r.Status = r.Scope.Observed; r.Status == "not_reached" && r.Unknowns != nil {
		r.Status = "unknown"
	}
}
