// Package calls walks the direct calls of a program, and says how far what it found can be trusted.
package calls

import (
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/evidence"
)

// Neighbours returns a procedure's callees, or its callers, and how far the list can be trusted.
func Neighbours(
	ctx context.Context, target *analysis.Program, entry analysis.Address, forward bool,
) ([]analysis.Procedure, *evidence.Coverage, error) {
	coverage := &evidence.Coverage{Status: "complete", Discovery: &evidence.Discovery{}}
	if !forward {
		coverage.Discovery.Callers = &evidence.Extent{Status: "unknown", Reason: "calls through pointers are not followed"}
		callers, err := target.Callers(ctx, entry)
		return callers, coverage, err
	}
	unresolved, err := target.UnresolvedCalls(ctx, entry)
	if err != nil {
		return nil, nil, err
	}
	coverage.Discovery.Callees = &evidence.Extent{Status: "complete"}
	if len(unresolved) > 0 {
		reason := fmt.Sprintf("unresolved indirect calls or jumps: %d", len(unresolved))
		coverage.Discovery.Callees = &evidence.Extent{Status: "partial", Reason: reason}
	}
	callees, err := target.Callees(ctx, entry)
	return callees, coverage, err
}

// A Node is a function that a walk reached.
type Node struct {
	analysis.Procedure
	Depth  int
	Parent *Node
	// Next and Coverage are what Neighbours gave. Both are nil if the walk ended before it asked.
	Next     []analysis.Procedure
	Coverage *evidence.Coverage
}

// Bounds say when a walk ends.
type Bounds struct {
	Goal     *analysis.Address
	MaxDepth *int
	MaxNodes int
}

// A Visit is the outcome of a walk.
type Visit struct {
	Nodes []*Node // the nearest first
	Chain []*Node // a shortest way from the start to the goal, if that was reached
	Cut   bool    // a bound left some function unvisited
}

// Walk visits the call graph breadth first, towards callees if forward and otherwise towards callers.
func Walk(ctx context.Context, program *analysis.Program, start analysis.Procedure, forward bool, b Bounds) (*Visit, error) {
	v := &Visit{Nodes: []*Node{{Procedure: start}}}
	seen := map[analysis.Address]bool{start.Entry: true}
	arrived := func() bool { return b.Goal != nil && seen[*b.Goal] }
	for i := 0; i < len(v.Nodes) && !arrived(); i++ {
		node := v.Nodes[i]
		next, coverage, err := Neighbours(ctx, program, node.Entry, forward)
		if err != nil {
			return nil, err
		}
		node.Next, node.Coverage = next, coverage
		for _, p := range next {
			switch {
			case seen[p.Entry] || arrived():
			case len(v.Nodes) == b.MaxNodes || b.MaxDepth != nil && node.Depth == *b.MaxDepth:
				v.Cut = true
			default:
				seen[p.Entry] = true
				v.Nodes = append(v.Nodes, &Node{Procedure: p, Depth: node.Depth + 1, Parent: node})
			}
		}
	}
	for node := v.Nodes[len(v.Nodes)-1]; node != nil && arrived(); node = node.Parent {
		v.Chain = append(v.Chain, node)
	}
	slices.Reverse(v.Chain)
	return v, ctx.Err()
}

// SawAllCalls reports whether no function that was examined can have a call that the walk missed.
func (v *Visit) SawAllCalls() bool {
	return !slices.ContainsFunc(v.Nodes, func(n *Node) bool {
		return n.Coverage != nil && (n.Coverage.Discovery.Callees == nil || n.Coverage.Discovery.Callees.Status != "complete")
	})
}
