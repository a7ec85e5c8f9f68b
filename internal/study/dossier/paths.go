package dossier

import (
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

// maxPaths bounds how many equally short paths are given.
const maxPaths = 16

// A Path is a chain of calls, with the record that shows each.
type Path struct {
	Hops  int      `json:"hops"`
	Nodes []Named  `json:"nodes"`
	Links []string `json:"evidence_links"`
}

// Paths are the shortest chains of calls between two functions.
type Paths struct {
	Status string `json:"status"` // found, not_found or unknown
	Hops   *int   `json:"shortest_hops"`
	Scope  struct {
		Exhaustive bool   `json:"exhaustive"`
		Observed   string `json:"observed_status"`
		Discovery  string `json:"discovery"`
	} `json:"search_scope"`
	Paths []Path `json:"paths"`
	// Missing are the functions that were reached, but whose records were not given.
	Missing []Named `json:"unexamined"`
}

// A CallGraph is what some dossiers of one image say of who calls whom.
type CallGraph struct {
	dossiers map[analysis.Address]*Recorded
	names    map[analysis.Address]string
}

// NewCallGraph joins dossiers. Of two on one function, the later counts.
func NewCallGraph(dossiers []*Recorded) CallGraph {
	g := CallGraph{map[analysis.Address]*Recorded{}, map[analysis.Address]string{}}
	for _, d := range dossiers {
		for _, callee := range d.Callees {
			g.names[callee.Address] = callee.Name
		}
		g.dossiers[d.Procedure.Address], g.names[d.Procedure.Address] = d, d.Procedure.Name
	}
	return g
}

// Examined reports whether there is a dossier of the function at an entry.
func (g CallGraph) Examined(entry analysis.Address) bool { return g.dossiers[entry] != nil }

// Resolve reads the name or the address that an argument gives.
func (g CallGraph) Resolve(argument, text string) (analysis.Address, error) {
	var found []analysis.Address
	for at, name := range g.names {
		if name == text {
			found = append(found, at)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if at, ok := analysis.ParseAddress(text); ok {
		return at, nil
	}
	return 0, fault.Argument(argument,
		"%q is not an address, and names %d of the functions in the records", text, len(found))
}

// Search finds the shortest paths. It says that there is none only if no call can have been missed.
func (g CallGraph) Search(start, goal analysis.Address) *Paths {
	r := &Paths{}
	r.Scope.Discovery = "complete"
	depth := map[analysis.Address]int{start: 0}
	callers := map[analysis.Address][]analysis.Address{} // those that are one step nearer to the start
	for queue := []analysis.Address{start}; len(queue) > 0; queue = queue[1:] {
		at, d := queue[0], g.dossiers[queue[0]]
		if hops, reached := depth[goal]; reached && depth[at] >= hops {
			break
		}
		if d == nil {
			r.Missing = append(r.Missing, Named{at, g.names[at]})
			continue
		}
		r.Scope.Discovery = weakest(r.Scope.Discovery, d.discovery(false))
		for _, callee := range d.Callees {
			if _, seen := depth[callee.Address]; !seen {
				depth[callee.Address] = depth[at] + 1
				queue = append(queue, callee.Address)
			}
			if depth[callee.Address] == depth[at]+1 {
				callers[callee.Address] = append(callers[callee.Address], at)
			}
		}
	}
	var back func(at analysis.Address, rest Path)
	back = func(at analysis.Address, rest Path) {
		p := Path{depth[goal], slices.Concat([]Named{{at, g.names[at]}}, rest.Nodes), rest.Links}
		if at != goal {
			p.Links = slices.Concat([]string{g.dossiers[at].Record.ID}, rest.Links)
		}
		if at == start {
			r.Paths = append(r.Paths, p)
		}
		for i := 0; i < len(callers[at]) && len(r.Paths) < maxPaths; i++ {
			back(callers[at][i], p)
		}
	}
	r.Scope.Exhaustive = r.Missing == nil
	switch hops, reached := depth[goal]; {
	case reached:
		back(goal, Path{})
		r.Status, r.Scope.Observed = "found", "found"
		r.Hops = &hops
	case !r.Scope.Exhaustive:
		r.Status, r.Scope.Observed = unknown, unknown
	case r.Scope.Discovery == "complete":
		r.Status, r.Scope.Observed = "not_found", "not_found"
	default:
		r.Status, r.Scope.Observed = unknown, "not_found"
	}
	return r
}
