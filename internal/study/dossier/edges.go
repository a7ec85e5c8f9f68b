package dossier

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
)

// A ReferenceKind says what an Edge does.
type ReferenceKind struct {
	Available   bool                   `json:"available"`
	Provenance  string                 `json:"provenance"`
	Type        analysis.ReferenceKind `json:"type"`
	Flow        bool                   `json:"flow"`
	Call        bool                   `json:"call"`
	Jump        bool                   `json:"jump"`
	Data        bool                   `json:"data"`
	Read        bool                   `json:"read"`
	Write       bool                   `json:"write"`
	Indirect    bool                   `json:"indirect"`
	Conditional bool                   `json:"conditional"`
	External    bool                   `json:"external"`
}

// An Edge is a reference, with the functions at its ends.
type Edge struct {
	Source          analysis.Address `json:"source_address"`
	Target          analysis.Address `json:"target_address"`
	SourceProcedure *Procedure       `json:"source_procedure"`
	TargetProcedure *Procedure       `json:"target_procedure"`
	Kind            ReferenceKind    `json:"kind"`
}

func (d Describer) edges(ctx context.Context, references []analysis.Reference) ([]Edge, error) {
	edges := make([]Edge, len(references))
	for i, r := range references {
		source, err := d.Owner(ctx, r.From)
		if err != nil {
			return nil, err
		}
		target, err := d.Owner(ctx, r.To)
		if err != nil {
			return nil, err
		}
		flow := r.Kind == analysis.Calls || r.Kind == analysis.Jumps
		edges[i] = Edge{r.From, r.To, source, target, ReferenceKind{
			Available: true, Provenance: d.provider, Type: r.Kind, Flow: flow, Data: !flow,
			Call: r.Kind == analysis.Calls, Jump: r.Kind == analysis.Jumps,
			Read: r.Kind == analysis.Reads, Write: r.Kind == analysis.Writes,
			Indirect: r.Indirect, Conditional: r.Conditional, External: target != nil && target.Classification.External,
		}}
	}
	return edges, nil
}

// EdgesAt returns what ask finds for one address.
func (d Describer) EdgesAt(ctx context.Context, at analysis.Address, ask referenceQuery) ([]Edge, error) {
	references, err := ask(ctx, analysis.At(at))
	if err != nil {
		return nil, err
	}
	return d.edges(ctx, references)
}

type referenceQuery func(context.Context, analysis.Range) ([]analysis.Reference, error)

// EdgesOver returns what ask finds for all of a function's body.
func (d Describer) EdgesOver(ctx context.Context, p *Procedure, ask referenceQuery) ([]Edge, error) {
	references, err := overBody(ctx, p, ask)
	if err != nil {
		return nil, err
	}
	return d.edges(ctx, references)
}

// Referrers returns one edge from each place that refers to an address.
func (d Describer) Referrers(ctx context.Context, address analysis.Address) ([]Edge, error) {
	edges, err := d.EdgesAt(ctx, address, d.ReferencesTo)
	// A library calls its own exports through stubs, at which the trail must not end.
	for _, e := range edges {
		if stub, _ := stubAt(ctx, d.Program, e.Source); err == nil && stub != nil && *stub.Thunk == address {
			var through []Edge
			through, err = d.EdgesAt(ctx, stub.Entry, d.ReferencesTo)
			edges = append(edges, through...)
		}
	}
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(a.Source, b.Source) })
	return slices.CompactFunc(edges, func(a, b Edge) bool { return a.Source == b.Source }), err
}

// An UnresolvedCall is a call or a jump whose target is not known.
type UnresolvedCall struct {
	Address analysis.Address `json:"address"`
	Reason  string           `json:"reason"`
}

// ComputedTarget is the reason of every UnresolvedCall.
const ComputedTarget = "the target is computed at run time"

// Unresolved lists the calls of p that lead nowhere known.
func (d Describer) Unresolved(ctx context.Context, p *Procedure) (unresolved []UnresolvedCall, err error) {
	addresses, err := d.UnresolvedCalls(ctx, p.Address)
	for _, at := range addresses {
		unresolved = append(unresolved, UnresolvedCall{at, ComputedTarget})
	}
	return unresolved, err
}
