package code

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/tool"
)

type referenceKind struct {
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

type edge struct {
	Source          analysis.Address `json:"source_address"`
	Target          analysis.Address `json:"target_address"`
	SourceProcedure *procedure       `json:"source_procedure"`
	TargetProcedure *procedure       `json:"target_procedure"`
	Kind            referenceKind    `json:"kind"`
}

func (d describer) edges(ctx context.Context, references []analysis.Reference) ([]edge, error) {
	edges := make([]edge, len(references))
	for i, r := range references {
		source, err := d.owner(ctx, r.From)
		if err != nil {
			return nil, err
		}
		target, err := d.owner(ctx, r.To)
		if err != nil {
			return nil, err
		}
		flow := r.Kind == analysis.Calls || r.Kind == analysis.Jumps
		edges[i] = edge{r.From, r.To, source, target, referenceKind{
			Available: true, Provenance: d.Profile.Provider.ID, Type: r.Kind, Flow: flow, Data: !flow,
			Call: r.Kind == analysis.Calls, Jump: r.Kind == analysis.Jumps, Read: r.Kind == analysis.Reads, Write: r.Kind == analysis.Writes,
			Indirect: r.Indirect, Conditional: r.Conditional, External: target != nil && target.Classification.External,
		}}
	}
	return edges, nil
}

// edgesAt returns what ask finds for one address.
func (d describer) edgesAt(ctx context.Context, at analysis.Address, ask referenceQuery) ([]edge, error) {
	references, err := ask(ctx, analysis.At(at))
	if err != nil {
		return nil, err
	}
	return d.edges(ctx, references)
}

type referenceQuery func(context.Context, analysis.Range) ([]analysis.Reference, error)

func (d describer) edgesOver(ctx context.Context, p *procedure, ask referenceQuery) ([]edge, error) {
	references, err := overBody(ctx, p, ask)
	if err != nil {
		return nil, err
	}
	return d.edges(ctx, references)
}

func printEdges(p *term.Printer, edges []edge) {
	printRows(p, edges, func(e edge) []string {
		return []string{e.Source.String(), offsetName(e.SourceProcedure, e.Source), string(e.Kind.Type), e.Target.String(), offsetName(e.TargetProcedure, e.Target)}
	})
}

// xrefs returns each place that refers to an address, once.
func xrefs(ctx context.Context, call *tool.Call, address analysis.Address) ([]site, error) {
	d := newDescriber(call)
	edges, err := d.edgesAt(ctx, address, d.ReferencesTo)
	// A library calls its own exports through stubs, at which the trail must not end.
	for _, e := range edges {
		if stub, _ := stubAt(ctx, call.Target, e.Source); err == nil && stub != nil && *stub.Thunk == address {
			var through []edge
			through, err = d.edgesAt(ctx, stub.Entry, d.ReferencesTo)
			edges = append(edges, through...)
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.Source, b.Source) })
	edges = slices.CompactFunc(edges, func(a, b edge) bool { return a.Source == b.Source })
	return each(edges, func(e edge) site {
		return site{e.Source, []string{string(e.Kind.Type), offsetName(e.SourceProcedure, e.Source)}}
	}), err
}

var _ = tool.Declare(&Tools, tool.Spec[cursorInput, []site]{
	Info: tool.Info{
		Name: "xrefs", Family: tool.Direct, Needs: canDescribe | analysis.CanFollow, Parts: observationParts(nil),
		Description: "List the instructions and data words that refer to an address or a name.",
		Command:     tool.Command{Short: []string{"xrefs"}, Operands: byAddress.Operands},
	},
	Run: func(ctx context.Context, call *tool.Call, in cursorInput) ([]site, error) {
		address, err := in.resolve(ctx, call)
		if err != nil {
			return nil, err
		}
		return xrefs(ctx, call, address)
	},
	Text: printSites,
})

type nameInput struct {
	Name string `json:"name" help:"The exact name of a function, a global or an import."`
}

type nameXrefs struct {
	Status      string            `json:"status"`
	Name        string            `json:"name"`
	Address     *analysis.Address `json:"address,omitzero"`
	Xrefs       []site            `json:"xrefs,omitzero"`
	Reason      string            `json:"reason,omitzero"`
	Suggestions []string          `json:"suggestions,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[nameInput, nameXrefs]{
	Info: tool.Info{
		Name: "find_xrefs_to_name", Family: tool.Enhanced, Needs: canDescribe | analysis.CanFollow, Parts: collections("page", false, "xrefs"),
		Description: "List what refers to a name. An unknown name is an answer, not an error.",
		Command:     tool.Command{Operands: []string{"name"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in nameInput) (nameXrefs, error) {
		found, err := call.Target.Named(ctx, in.Name)
		if err != nil {
			return nameXrefs{}, err
		}
		if len(found) == 0 {
			names, err := call.Target.Names(ctx)
			near := fault.Nearest(in.Name, each(names, func(n analysis.Name) string { return n.Name }))
			return nameXrefs{Status: "unresolved", Name: in.Name, Reason: "name_not_found", Suggestions: near}, err
		}
		if len(found) > 1 {
			call.Limit(fmt.Sprintf("The name also belongs to %v, whose references are not listed.", found[1:]))
		}
		call.Locate(found[0])
		sites, err := xrefs(ctx, call, found[0])
		return nameXrefs{Status: "resolved", Name: in.Name, Address: &found[0], Xrefs: sites}, err
	},
	Text: func(p *term.Printer, r nameXrefs) {
		if r.Address == nil {
			p.Value(r)
		} else {
			printSites(p, r.Xrefs)
		}
	},
})

type unresolvedCall struct {
	Address analysis.Address `json:"address"`
	Reason  string           `json:"reason"`
}

const computedTarget = "the target is computed at run time"

func (d describer) unresolved(ctx context.Context, p *procedure) ([]unresolvedCall, error) {
	addresses, err := d.UnresolvedCalls(ctx, p.Address)
	return each(addresses, func(a analysis.Address) unresolvedCall { return unresolvedCall{a, computedTarget} }), err
}

type referencesInput struct {
	procedureInput
	Direction string `json:"direction" default:"outgoing" enum:"outgoing,incoming" help:"From the function's body, or to it."`
}

type procedureReferences struct {
	Procedure  *procedure       `json:"procedure"`
	Direction  string           `json:"direction"`
	Kinds      bool             `json:"reference_kinds_available"`
	Unresolved []unresolvedCall `json:"unresolved_calls"`
	References []edge           `json:"references"`
}

var _ = tool.Declare(&Tools, tool.Spec[referencesInput, procedureReferences]{
	Info: tool.Info{
		Name: "procedure_references", Family: tool.Direct, Needs: canDescribe | analysis.CanFollow, Command: byProcedure,
		Description: "List the calls, jumps, reads, writes and pointers from or to a function.",
		Parts:       collections("page", false, "references", "unresolved_calls"),
	},
	Run: func(ctx context.Context, call *tool.Call, in referencesInput) (r procedureReferences, err error) {
		d, p, err := subject(ctx, call, in.procedureInput)
		if err != nil {
			return r, err
		}
		r = procedureReferences{Procedure: p, Direction: in.Direction, Kinds: true}
		if in.Direction == "incoming" {
			r.References, err = d.edgesOver(ctx, p, d.ReferencesTo)
		} else if r.References, err = d.edgesOver(ctx, p, d.ReferencesFrom); err == nil {
			r.Unresolved, err = d.unresolved(ctx, p)
		}
		return r, err
	},
	Text: func(p *term.Printer, r procedureReferences) {
		printEdges(p, r.References)
		for _, call := range r.Unresolved {
			p.Line(term.Dim, "%s  %s", call.Address, call.Reason)
		}
	},
})

// neighbours returns a procedure's callees, or its callers, and how far the list can be trusted.
func neighbours(ctx context.Context, target *analysis.Program, entry analysis.Address, forward bool) ([]analysis.Procedure, *evidence.Coverage, error) {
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
	if coverage.Discovery.Callees = (&evidence.Extent{Status: "complete"}); len(unresolved) > 0 {
		coverage.Discovery.Callees = &evidence.Extent{Status: "partial", Reason: fmt.Sprintf("unresolved indirect calls or jumps: %d", len(unresolved))}
	}
	callees, err := target.Callees(ctx, entry)
	return callees, coverage, err
}

func neighbourTool(name, description string, forward bool) tool.Spec[procedureInput, []site] {
	return tool.Spec[procedureInput, []site]{
		Info: tool.Info{
			Name: name, Family: tool.Direct, Description: description, Needs: canTrace,
			Detail: tool.Complete, Parts: observationParts(nil), Command: byProcedure,
		},
		Run: func(ctx context.Context, call *tool.Call, in procedureInput) ([]site, error) {
			p, err := in.resolve(ctx, call)
			if err != nil {
				return nil, err
			}
			found, coverage, err := neighbours(ctx, &call.Target.Program, p.Entry, forward)
			call.Record.Coverage = coverage
			return each(found, func(n analysis.Procedure) site { return site{n.Entry, []string{n.Name}} }), err
		},
		Text: printSites,
	}
}

var (
	_ = tool.Declare(&Tools, neighbourTool("procedure_callers", "List the functions that call a function directly.", false))
	_ = tool.Declare(&Tools, neighbourTool("procedure_callees", "List the functions that a function calls directly.", true))
)
