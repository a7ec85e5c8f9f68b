package ghidra

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

// A summary is how values move within one function, as ReaFlow.java reports it.
type summary struct {
	analysis.Procedure `json:"-"`
	Nodes              []flowNode
	Edges              []flowEdge
}

type flowNode struct {
	Kind, Description string
	Address           analysis.Address
	Number            int // of a parameter or an argument
	// Target is a callee, a global, or a constant's value, which Signed also gives sign-extended.
	Target, Signed analysis.Address
}

type flowEdge struct {
	From, To   int
	Kind       string
	Operations []string
}

// A place is a node of some function.
type place struct {
	in   *summary
	node int
}

func (p place) flowNode() flowNode { return p.in.Nodes[p.node] }

// A visit is a place on the way. If the search came in through calls, it may leave only by them.
type visit struct {
	place
	depth int
	calls []place
}

// A tracer joins the summaries of functions, breadth first.
type tracer struct {
	engine
	analysis.ValueQuery
	analysis.ValueFlow
	summaries map[analysis.Address]*summary
	numbers   map[place]int
}

func (e engine) TraceValue(ctx context.Context, query analysis.ValueQuery) (*analysis.ValueFlow, error) {
	t := &tracer{engine: e, ValueQuery: query, summaries: map[analysis.Address]*summary{}, numbers: map[place]int{}}
	s, err := t.summary(ctx, query.Entry)
	if err != nil {
		return nil, err
	}
	seeds := s.find(t.isSeed)
	if seeds == nil {
		return nil, fault.Argument("procedure", "%s has no such value in Ghidra's pseudocode", s.Name)
	}
	for _, seed := range seeds[:min(len(seeds), t.MaxNodes)] {
		t.Seeds = append(t.Seeds, t.number(visit{place: seed}))
	}
	for _, direction := range []string{"backward", "forward"} {
		if direction == "backward" && t.Backward || direction == "forward" && t.Forward {
			t.search(ctx, seeds[:len(t.Seeds)], direction)
		}
	}
	t.Functions = len(t.summaries)
	return &t.ValueFlow, ctx.Err()
}

func (t *tracer) isSeed(n flowNode) bool {
	switch {
	case t.Parameter > 0:
		return n.Kind == "parameter" && n.Number == t.Parameter
	case t.Constant != nil:
		return n.Kind == "constant" && (uint64(n.Target) == *t.Constant || uint64(n.Signed) == *t.Constant)
	case t.Call != nil:
		return (n.Kind == "argument" || n.Kind == "result") && n.Number == t.Argument && (n.Address == *t.Call || n.Target == *t.Call)
	}
	return n.Kind == "return"
}

func (s *summary) find(wanted func(flowNode) bool) (places []place) {
	for i, n := range s.Nodes {
		if wanted(n) {
			places = append(places, place{s, i})
		}
	}
	return places
}

func (t *tracer) summary(ctx context.Context, inside analysis.Address) (*summary, error) {
	p, err := t.Containing(ctx, inside)
	switch {
	case err != nil:
		return nil, err
	case p == nil || p.External:
		return nil, fault.New(fault.InvalidRequest, "the code at %s is outside this file's functions", inside)
	case t.summaries[p.Entry] != nil:
		return t.summaries[p.Entry], nil
	case len(t.summaries) >= t.MaxFunctions:
		t.Truncated = true
		return nil, fault.New(fault.ResourceConstraint, "max_functions was reached before %s", p.Name)
	}
	s, err := ask[*summary](ctx, t.program.owner, t.program.notes, request{Operation: "flow", Start: p.Entry})
	if err == nil {
		s.Procedure, t.summaries[p.Entry] = *p, s
	}
	return s, err
}

func (t *tracer) number(v visit) int {
	if _, listed := t.numbers[v.place]; !listed {
		n := v.flowNode()
		t.numbers[v.place] = len(t.Nodes)
		t.Nodes = append(t.Nodes, analysis.ValueNode{ID: len(t.Nodes), Kind: n.Kind, Description: n.Description, Address: n.Address, Procedure: v.in.Name, Entry: v.in.Entry, Depth: v.depth})
	}
	return t.numbers[v.place]
}

func (t *tracer) search(ctx context.Context, seeds []place, direction string) {
	var queue []visit
	seen := map[place]bool{}
	for _, seed := range seeds {
		queue, seen[seed] = append(queue, visit{place: seed}), true
	}
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		from := queue[0]
		gap := func(reason string) {
			if g := (analysis.ValueGap{Node: t.number(from), Direction: direction, Reason: reason}); !slices.Contains(t.Unresolved, g) {
				t.Unresolved = append(t.Unresolved, g)
			}
		}
		t.steps(ctx, from, direction == "forward", gap, func(to visit, kind string, operations []string) {
			if _, listed := t.numbers[to.place]; !listed && len(t.Nodes) >= t.MaxNodes || to.depth > t.MaxDepth {
				t.Truncated = true
				gap("max_nodes or max_depth was reached")
				return
			}
			e := analysis.ValueEdge{From: t.number(from), To: t.number(to), Kind: kind, Operations: operations, Direction: direction}
			if direction == "backward" {
				e.From, e.To = e.To, e.From
			}
			if t.Edges = append(t.Edges, e); !seen[to.place] {
				queue, seen[to.place] = append(queue, to), true
			}
		})
	}
}

// steps gives the neighbours of a place, and the reasons why some cannot be given.
func (t *tracer) steps(ctx context.Context, v visit, forward bool, gap func(string), step func(visit, string, []string)) {
	n := v.flowNode()
	across := func(at analysis.Address, kind string, calls []place, wanted func(flowNode) bool) bool {
		s, err := t.summary(ctx, at)
		if err != nil {
			gap(fault.From(err).Message)
			return false
		}
		for _, p := range s.find(wanted) {
			step(visit{p, v.depth + 1, calls}, kind, nil)
		}
		return true
	}
	// A value enters a callee forward as a parameter, and backward as what is returned.
	into, inner, out, outer := "argument", "parameter", "return", "result"
	if !forward {
		into, inner, out, outer = outer, out, inner, into
	}
	entered := false
	switch {
	case n.Kind == into && n.Target == 0:
		gap("the call is indirect")
	case n.Kind == into:
		entered = across(n.Target, "passed", append(slices.Clip(v.calls), v.place), func(m flowNode) bool { return m.Kind == inner && m.Number == n.Number })
	case n.Kind == out && len(v.calls) > 0:
		call := v.calls[len(v.calls)-1]
		for _, p := range call.in.find(func(m flowNode) bool {
			return m.Kind == outer && m.Number == n.Number && m.Address == call.flowNode().Address
		}) {
			step(visit{p, v.depth - 1, v.calls[:len(v.calls)-1]}, "passed", nil)
		}
	case n.Kind == out:
		callers, _ := t.Callers(ctx, v.in.Entry)
		for _, caller := range callers {
			across(caller.Entry, "passed", nil, func(m flowNode) bool { return m.Kind == outer && m.Number == n.Number && m.Target == v.in.Entry })
		}
		if v.in.Exported || callers == nil {
			gap(v.in.Name + " may be called from another file or through a pointer")
		}
	case (n.Kind == "store" && forward || n.Kind == "load" && !forward) && n.Target == 0:
		gap("other uses of the memory behind this pointer are not followed")
	case n.Kind == "store" && forward || n.Kind == "load" && !forward:
		uses, _ := t.Uses(ctx, analysis.At(n.Target))
		for _, use := range slices.CompactFunc(uses, func(a, b analysis.Use) bool { return a.Procedure.Entry == b.Procedure.Entry }) {
			across(use.From, "memory", nil, func(m flowNode) bool {
				return m.Target == n.Target && m.Kind != n.Kind && (m.Kind == "load" || m.Kind == "store")
			})
		}
	}
	for _, e := range v.in.Edges {
		if !forward {
			e.From, e.To = e.To, e.From
		}
		if e.From == v.node && (e.Kind != "library" || !entered) {
			step(visit{place{v.in, e.To}, v.depth, v.calls}, e.Kind, e.Operations)
		}
	}
}
