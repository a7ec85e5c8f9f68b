package versions

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

const maxPaths = 16

type pathEnd struct {
	Address string `json:"address" help:"A function's entry address, or its name."`
}

type callPathInput struct {
	Functions []jsontext.Value `json:"functions" min:"1" help:"analyze_function records of one file, whole or as {kind:retained-evidence,evidence_id}."`
	Start     pathEnd          `json:"start" help:"The function to start from, which must be among them."`
	Goal      pathEnd          `json:"goal" help:"The function to reach."`
}

type pathNode struct {
	Address analysis.Address `json:"address"`
	Name    string           `json:"name"`
}

type callPath struct {
	Hops  int        `json:"hops"`
	Nodes []pathNode `json:"nodes"`
	Links []string   `json:"evidence_links"`
}

type callPaths struct {
	Status string `json:"status"` // found, not_found or unknown
	Hops   *int   `json:"shortest_hops"`
	Scope  struct {
		Exhaustive bool   `json:"exhaustive"`
		Observed   string `json:"observed_status"`
		Discovery  string `json:"discovery"`
	} `json:"search_scope"`
	Paths []callPath `json:"paths"`
	// Missing are the functions that were reached, but whose records were not given.
	Missing []pathNode `json:"unexamined"`
}

var _ = tool.Declare(&Tools, tool.Spec[callPathInput, *callPaths]{
	Info: tool.Info{
		Name: "build_call_path", Family: tool.Comparison, Confidence: evidence.Derived,
		Description: "Give the shortest chains of direct calls between two functions, citing the analyze_function records given. " +
			"To search a whole open target, call trace_call_path.",
		Command: tool.Command{JSON: true},
	},
	Run: buildCallPath,
})

// A callGraph is what some dossiers say of who calls whom.
type callGraph struct {
	dossiers map[analysis.Address]*dossier
	names    map[analysis.Address]string
}

func buildCallPath(ctx context.Context, call *tool.Call, in callPathInput) (*callPaths, error) {
	g := callGraph{map[analysis.Address]*dossier{}, map[analysis.Address]string{}}
	var first *evidence.Record
	for _, value := range in.Functions {
		d, err := citeDossier(ctx, call, "functions", value)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = d.record
		} else if !sameImage(first, d.record) {
			return nil, fault.Argument("functions", "%s and %s are not about the same file, loaded the same way", first.ID, d.record.ID)
		}
		g.dossiers[d.Procedure.Address] = d
		for _, e := range append(slices.Clip(d.Callees), d.Procedure) {
			g.names[e.Address] = e.Name
		}
	}
	start, err := g.resolve("start", in.Start.Address)
	if err != nil {
		return nil, err
	}
	goal, err := g.resolve("goal", in.Goal.Address)
	if err != nil {
		return nil, err
	}
	if g.dossiers[start] == nil {
		return nil, fault.Argument("start", "no record in functions is of the function at %s", start)
	}
	call.Record.Subject = first.Subject
	call.Limit("A path shows what may run, and is the shortest only among the records given.")
	return g.search(start, goal), cite.ByLinks(call, []analysis.Address{start, goal})
}

func (g callGraph) resolve(argument, text string) (analysis.Address, error) {
	var found []analysis.Address
	for at, name := range g.names {
		if name == text {
			found = append(found, at)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	} else if at, ok := analysis.ParseAddress(text); ok {
		return at, nil
	}
	return 0, fault.Argument(argument, "%q is not an address, and names %d of the functions in the records", text, len(found))
}

func (g callGraph) search(start, goal analysis.Address) *callPaths {
	r := &callPaths{}
	depth, callers, discovery := map[analysis.Address]int{start: 0}, map[analysis.Address][]analysis.Address{}, "complete"
	for queue := []analysis.Address{start}; len(queue) > 0; queue = queue[1:] {
		at, d := queue[0], g.dossiers[queue[0]]
		if hops, reached := depth[goal]; reached && depth[at] >= hops {
			break
		} else if d == nil {
			r.Missing = append(r.Missing, pathNode{at, g.names[at]})
			continue
		}
		discovery = weakest(discovery, d.discovery(false))
		for _, callee := range d.Callees {
			if _, seen := depth[callee.Address]; !seen {
				depth[callee.Address], queue = depth[at]+1, append(queue, callee.Address)
			}
			if depth[callee.Address] == depth[at]+1 {
				callers[callee.Address] = append(callers[callee.Address], at)
			}
		}
	}
	var back func(at analysis.Address, rest callPath)
	back = func(at analysis.Address, rest callPath) {
		p := callPath{depth[goal], slices.Concat([]pathNode{{at, g.names[at]}}, rest.Nodes), rest.Links}
		if at != goal {
			p.Links = slices.Concat([]string{g.dossiers[at].record.ID}, rest.Links)
		}
		if at == start {
			r.Paths = append(r.Paths, p)
		}
		for i := 0; i < len(callers[at]) && len(r.Paths) < maxPaths; i++ {
			back(callers[at][i], p)
		}
	}
	r.Status, r.Scope.Observed, r.Scope.Exhaustive, r.Scope.Discovery = unknown, unknown, r.Missing == nil, discovery
	if hops, reached := depth[goal]; reached {
		back(goal, callPath{})
		r.Status, r.Scope.Observed, r.Hops = "found", "found", &hops
	} else if r.Scope.Exhaustive {
		if r.Scope.Observed = "not_found"; discovery == "complete" {
			r.Status = "not_found"
		}
	}
	return r
}
