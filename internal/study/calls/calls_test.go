package calls

import (
	"context"
	"fmt"
	"testing"

	"rea/internal/analysis"
)

// madeUp has 1 call 2 and 3, both of those call 4, and 4 call 1. 3 also calls through a pointer.
type madeUp struct{ analysis.Program }

func (madeUp) Callees(_ context.Context, entry analysis.Address) ([]analysis.Procedure, error) {
	return map[analysis.Address][]analysis.Procedure{
		1: {{Entry: 2}, {Entry: 3}}, 2: {{Entry: 4}}, 3: {{Entry: 4}}, 4: {{Entry: 1}},
	}[entry], nil
}

func (madeUp) UnresolvedCalls(_ context.Context, entry analysis.Address) ([]analysis.Address, error) {
	return map[analysis.Address][]analysis.Address{3: {0x30}}[entry], nil
}

func TestWalk(t *testing.T) {
	entries := func(nodes []*Node) (all []uint64) {
		for _, n := range nodes {
			all = append(all, uint64(n.Entry))
		}
		return all
	}
	program := analysis.Bind(madeUp{})
	for want, bounds := range map[string]Bounds{
		"[1 2 3 4], chain [], cut false, saw all false":     {},
		"[1 2 3 4], chain [1 2 4], cut false, saw all true": {Goal: new(analysis.Address(4))},
		"[1], chain [1], cut false, saw all true":           {Goal: new(analysis.Address(1))},
		"[1 2 3], chain [], cut true, saw all false":        {Goal: new(analysis.Address(4)), MaxDepth: new(1)},
		"[1 2], chain [], cut true, saw all true":           {MaxNodes: 2},
	} {
		v, err := Walk(t.Context(), &program, analysis.Procedure{Entry: 1}, true, bounds)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprintf("%v, chain %v, cut %t, saw all %t", entries(v.Nodes), entries(v.Chain), v.Cut, v.SawAllCalls())
		if got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
