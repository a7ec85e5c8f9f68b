// Package valueflow follows a value through the SSA form of functions, and across their calls.
package valueflow

import (
	"context"
	"fmt"
	"slices"

	"rea/internal/native/decomp"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
)

// A Kind is what a node stands for.
type Kind string

// The kinds of node. Arithmetic has none: it is noted on the edges.
const (
	Parameter Kind = "parameter"
	Return    Kind = "return"
	Argument  Kind = "argument"
	Result    Kind = "result" // of a call
	Constant  Kind = "constant"
	Address   Kind = "address"
	Load      Kind = "load"
	Store     Kind = "store"   // of the value
	Write     Kind = "write"   // to memory that the value points at
	Branch    Kind = "branch"  // that tests the value
	Machine   Kind = "machine" // a system call, an atomic operation or the like
)

// A Link is how one node depends on another.
type Link string

// The links. The first three are certain on some path; the others are possible.
const (
	Copied   Link = "copied"
	Computed Link = "computed"
	Passed   Link = "passed" // across a call
	Pointer  Link = "pointer"
	Memory   Link = "memory"
	Library  Link = "library" // from an import's argument to its result
)

// A Node is a place where the value can be named.
type Node struct {
	Kind     Kind
	Function program.Function
	Name     string // of Function
	PC       uint64
	Text     string
	// Depth is how many functions away from the seed it was first found.
	Depth int
}

// An Edge leads the way that the value goes. Its ends index Graph.Nodes.
type Edge struct {
	From, To   int
	Link       Link
	Operations []string // along one path, in order
	// Backward says that it was found on the way to the seed's origins.
	Backward bool
}

// A Gap is a step that was not followed.
type Gap struct {
	Node     int
	Backward bool
	Reason   string
}

// A Graph is a trace. Its first nodes are the seeds.
type Graph struct {
	Seeds     int
	Nodes     []Node
	Edges     []Edge
	Gaps      []Gap
	Functions int
	// Truncated says that some gap comes from a bound of the request.
	Truncated bool
}

// A Request names a value of Function, which is a Parameter, its Return, a Constant, or
// an Argument or the Result of its calls.
type Request struct {
	Function program.Function
	Kind     Kind
	Index    int    // of a Parameter or an Argument, from 0
	Constant uint64 //
	// Call is the address of a call instruction or of the function called. Import, if set, is the callee's name.
	Call   uint64
	Import string

	Backward, Forward                bool
	MaxDepth, MaxFunctions, MaxNodes int
	Annotations                      decomp.Annotations
}

// A SeedError says that the function has no such value.
type SeedError struct{ Problem string }

func (e *SeedError) Error() string { return e.Problem }

// A point identifies a node.
type point struct {
	kind  Kind
	in    *function
	value *ssa.Value
	block *ssa.Block
	index int
}

// A frame is a call that the trace has entered, and must leave by.
type frame struct {
	in    *function
	call  *ssa.Value
	outer *frame
}

type visit struct {
	point
	backward bool
	frame    *frame
	depth    int
	// pointer says that this leads to the address of the value, not to the value.
	pointer bool
}

type tracer struct {
	Request
	ctx        context.Context //nolint:containedctx // a tracer lives for one call
	decompiler *decomp.Decompiler
	graph      Graph
	functions  map[program.Function]*function
	nodes      map[point]int
	frames     map[frame]*frame
	seen       map[visit]bool
	linked     map[[3]int]bool
	queue      []visit
}

// Trace follows a value breadth first, so that a bound cuts off what is farthest.
func Trace(ctx context.Context, d *decomp.Decompiler, request Request) (*Graph, error) {
	t := &tracer{
		Request: request, ctx: ctx, decompiler: d, functions: map[program.Function]*function{},
		nodes: map[point]int{}, frames: map[frame]*frame{}, seen: map[visit]bool{}, linked: map[[3]int]bool{},
	}
	f := t.load(request.Function)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if f.err != nil {
		return nil, &SeedError{f.err.Error()}
	}
	seeds, err := t.seeds(f)
	if err != nil {
		return nil, err
	}
	if len(seeds) > t.MaxNodes {
		seeds, t.graph.Truncated = seeds[:t.MaxNodes], true
	}
	for _, p := range seeds {
		t.node(p, 0, f.Source.Entry())
		if t.Backward {
			t.enqueue(visit{point: p, backward: true})
		}
		if t.Forward {
			t.enqueue(visit{point: p})
		}
	}
	for t.graph.Seeds = len(seeds); len(t.queue) > 0 && ctx.Err() == nil; t.queue = t.queue[1:] {
		if v := t.queue[0]; v.backward {
			t.origins(v)
		} else {
			t.destinations(v)
		}
	}
	t.graph.Functions = len(t.functions)
	return &t.graph, ctx.Err()
}

func (t *tracer) seeds(f *function) (seeds []point, err error) {
	lacks := func(format string, args ...any) ([]point, error) {
		return nil, &SeedError{f.name() + " " + fmt.Sprintf(format, args...)}
	}
	switch t.Kind {
	case Parameter:
		seeds = partsOf(f.Params, t.Index, point{kind: Parameter, in: f})
		if seeds == nil {
			return lacks("has no parameter %d; it takes %d", t.Index+1, proto.CountArguments(f.Params))
		}
		return seeds, nil
	case Return:
		for i := range f.Results {
			seeds = append(seeds, point{kind: Return, in: f, index: i})
		}
		if seeds == nil {
			return lacks("returns nothing")
		}
		return seeds, nil
	case Constant:
		seeds = f.constants(t.Constant)
		if seeds == nil {
			return lacks("does not use the constant %#x; the compiler may have folded it into another", t.Constant)
		}
		return seeds, nil
	}
	calls := slices.DeleteFunc(slices.Clone(f.calls), func(v *ssa.Value) bool {
		c := v.Call
		isOfFunction := c.Callee.Exists() && c.Callee.Entry() == t.Call
		isOfImport := c.Import != nil && c.Import.Name == t.Import
		return v.PC != t.Call && !isOfFunction && !isOfImport
	})
	for _, call := range calls {
		if t.Kind == Result {
			seeds = append(seeds, f.results(call)...)
		} else {
			seeds = append(seeds, partsOf(call.Call.Params, t.Index, point{kind: Argument, in: f, value: call})...)
		}
	}
	switch {
	case len(calls) == 0:
		return lacks("makes no such call")
	case seeds == nil && t.Kind == Result:
		return lacks("does not use the result of that call")
	case seeds == nil:
		return lacks("gives that call no argument %d", t.Index+1)
	}
	return seeds, nil
}

func (t *tracer) node(p point, depth int, near uint64) int {
	id, known := t.nodes[p]
	if !known {
		id, t.nodes[p] = len(t.graph.Nodes), len(t.graph.Nodes)
		t.graph.Nodes = append(t.graph.Nodes, Node{p.kind, p.in.Source, p.in.name(), p.address(near), p.describe(), depth})
	}
	return id
}

// maxVisits bounds how often a node is followed, for each that the request allows: once for each chain of calls.
const maxVisits = 64

func (t *tracer) enqueue(v visit) {
	key := v
	key.depth = 0
	switch {
	case t.seen[key]:
	case len(t.seen) >= maxVisits*t.MaxNodes:
		t.cut(v, "too many chains of calls lead here")
	default:
		t.seen[key], t.queue = true, append(t.queue, v)
	}
}

// step goes from v to a neighbour, which is to.point.
func (t *tracer) step(v, to visit, link Link, operations []string) {
	if _, known := t.nodes[to.point]; !known && len(t.nodes) >= t.MaxNodes {
		t.cut(v, "max_nodes was reached")
		return
	}
	here := t.nodes[v.point]
	e := Edge{here, t.node(to.point, to.depth, t.graph.Nodes[here].PC), link, operations, v.backward}
	key := [3]int{e.From, e.To, 0}
	if v.backward {
		e.From, e.To = e.To, e.From
		key[2] = 1
	}
	if !t.linked[key] && e.From != e.To {
		t.linked[key], t.graph.Edges = true, append(t.graph.Edges, e)
	}
	t.enqueue(to)
}

// at returns v moved within its function.
func (v visit) at(p point) visit {
	v.point = p
	return v
}

func (t *tracer) gap(v visit, format string, args ...any) {
	if g := (Gap{t.nodes[v.point], v.backward, fmt.Sprintf(format, args...)}); !slices.Contains(t.graph.Gaps, g) {
		t.graph.Gaps = append(t.graph.Gaps, g)
	}
}

func (t *tracer) cut(v visit, reason string) {
	t.graph.Truncated = true
	t.gap(v, "%s", reason)
}

// open returns another function for v to go on in, or notes why it cannot.
func (t *tracer) open(v visit, fn program.Function) *function {
	switch {
	case v.depth >= t.MaxDepth:
		t.cut(v, "max_depth was reached")
	case t.functions[fn] == nil && len(t.functions) >= t.MaxFunctions:
		t.cut(v, "max_functions was reached")
	case t.load(fn).err != nil:
		t.gap(v, "%v", t.load(fn).err)
	default:
		return t.load(fn)
	}
	return nil
}
