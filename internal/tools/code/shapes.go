// Package code holds the tools that ask about machine code: its memory, functions,
// references and pseudocode. They work with any provider that has what they need.
package code

import (
	"context"
	"fmt"
	"math"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/session"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	canDescribe = analysis.CanList | analysis.CanDisassemble
	canTrace    = analysis.CanList | analysis.CanFollow
)

type procedureInput struct {
	Procedure string `json:"procedure" help:"A function's name, or a hex address inside it."`
}

var byProcedure = tool.Command{Operands: []string{"procedure"}}

// resolve finds the procedure, and makes it the record's location.
func (in procedureInput) resolve(ctx context.Context, call *tool.Call) (analysis.Procedure, error) {
	p, err := call.Target.Procedure(ctx, "procedure", in.Procedure)
	if err == nil {
		call.Locate(p.Entry)
	}
	return p, err
}

type addressInput struct {
	Address string `json:"address" help:"A hex address or a name."`
}

var byAddress = tool.Command{Operands: []string{"address"}}

// resolve finds the address, and makes it the record's location. The empty one is the cursor.
func (in addressInput) resolve(ctx context.Context, call *tool.Call) (address analysis.Address, err error) {
	if address = call.Target.Cursor(); in.Address != "" {
		address, err = call.Target.Resolve(ctx, "address", in.Address)
	}
	call.Locate(address)
	return address, err
}

type cursorInput struct {
	Address string `json:"address,omitzero" help:"A hex address or a name; by default the current address."`
}

func (in cursorInput) resolve(ctx context.Context, call *tool.Call) (analysis.Address, error) {
	return addressInput(in).resolve(ctx, call)
}

// A site is an address in JSON, and a row that explains it in text.
type site struct {
	analysis.Address
	notes []string
}

func printSites(p *term.Printer, sites []site) {
	printRows(p, sites, func(s site) []string { return append([]string{s.String()}, s.notes...) })
}

func printRows[T any](p *term.Printer, items []T, row func(T) []string) {
	if len(items) == 0 {
		p.Line(term.Dim, "none")
	}
	p.Table("", each(items, row))
}

func each[From, To any](items []From, one func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}

// offsetName spells an address by the procedure that it belongs to, if any.
func offsetName(p *procedure, address analysis.Address) string {
	switch {
	case p == nil:
		return ""
	case address <= p.Address:
		return p.Name
	}
	return fmt.Sprintf("%s+%s", p.Name, address-p.Address)
}

type symbol struct {
	Primary  bool   `json:"primary"`
	Dynamic  bool   `json:"dynamic"`
	External bool   `json:"external"`
	Type     string `json:"type"`
	Source   string `json:"source"`
}

type class struct {
	External    bool              `json:"external"`
	Thunk       bool              `json:"thunk"`
	ThunkTarget *analysis.Address `json:"thunk_target"`
	Provenance  string            `json:"provenance,omitzero"`
}

func classOf(p analysis.Procedure) *class {
	return &class{External: p.External, Thunk: p.External || p.Thunk != nil, ThunkTarget: p.Thunk}
}

// An inclusiveRange ends at its last byte.
type inclusiveRange struct {
	Start analysis.Address `json:"start"`
	End   analysis.Address `json:"end"`
}

// resolveBounds reads two optional arguments as a range, which is everything without them.
func resolveBounds(ctx context.Context, call *tool.Call, startName, start, endName, end string) (r inclusiveRange, err error) {
	r.End = math.MaxUint64
	if start != "" {
		r.Start, err = call.Target.Resolve(ctx, startName, start)
	}
	if end != "" && err == nil {
		r.End, err = call.Target.Resolve(ctx, endName, end)
	}
	if err == nil && r.End < r.Start {
		err = fault.Argument(endName, "%s %s is before %s %s", endName, r.End, startName, r.Start)
	}
	return r, err
}

type body struct {
	Available     bool             `json:"available"`
	Provenance    string           `json:"provenance"`
	Ranges        []inclusiveRange `json:"ranges"`
	TotalBytes    uint64           `json:"total_bytes"`
	SpanBytes     uint64           `json:"span_bytes"`
	NonContiguous bool             `json:"non_contiguous"`
	ContainsEntry bool             `json:"contains_entry"`
}

type procedure struct {
	Address        analysis.Address `json:"address"`
	Name           string           `json:"name"`
	Classification *class           `json:"classification"`
	Body           body             `json:"body"`
}

// A describer gives procedures their reply shape, once each however many references name them.
type describer struct {
	*session.Target
	known map[analysis.Address]*procedure
}

func newDescriber(call *tool.Call) describer {
	return describer{call.Target, map[analysis.Address]*procedure{}}
}

func (d describer) describe(ctx context.Context, p analysis.Procedure) (*procedure, error) {
	if known := d.known[p.Entry]; known != nil {
		return known, nil
	}
	blocks, err := d.Blocks(ctx, p.Entry)
	if err != nil {
		return nil, err
	}
	ranges := analysis.Merge(blocks)
	b := body{Available: true, Provenance: d.Profile.Provider.ID, NonContiguous: len(ranges) > 1}
	for _, r := range ranges {
		b.Ranges = append(b.Ranges, inclusiveRange{r.Start, r.End - 1})
		b.TotalBytes += uint64(r.End - r.Start)
		b.SpanBytes = uint64(r.End - ranges[0].Start)
		b.ContainsEntry = b.ContainsEntry || r.Contains(p.Entry)
	}
	described := &procedure{Address: p.Entry, Name: p.Name, Classification: classOf(p), Body: b}
	described.Classification.Provenance = b.Provenance
	d.known[p.Entry] = described
	return described, nil
}

func (d describer) describeAll(ctx context.Context, procedures []analysis.Procedure) ([]*procedure, error) {
	described := make([]*procedure, len(procedures))
	for i, p := range procedures {
		var err error
		if described[i], err = d.describe(ctx, p); err != nil {
			return nil, err
		}
	}
	return described, nil
}

// owner returns the procedure that holds address, or nil.
func (d describer) owner(ctx context.Context, address analysis.Address) (*procedure, error) {
	p, err := d.Containing(ctx, address)
	if p == nil || err != nil {
		return nil, err
	}
	return d.describe(ctx, *p)
}

// subject resolves and describes the procedure that a call is about.
func subject(ctx context.Context, call *tool.Call, in procedureInput) (describer, *procedure, error) {
	d := newDescriber(call)
	p, err := in.resolve(ctx, call)
	if err != nil {
		return d, nil, err
	}
	described, err := d.describe(ctx, p)
	return d, described, err
}

// overBody joins what ask returns for each of a procedure's ranges.
func overBody[T any](ctx context.Context, p *procedure, ask func(context.Context, analysis.Range) ([]T, error)) ([]T, error) {
	var all []T
	for _, r := range p.Body.Ranges {
		some, err := ask(ctx, analysis.Range{Start: r.Start, End: r.End + 1})
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

type containing struct {
	Query     analysis.Address `json:"query_address"`
	Found     bool             `json:"found"`
	Procedure *procedure       `json:"procedure"`
	Reason    string           `json:"reason,omitzero"`
}

func (d describer) containing(ctx context.Context, address analysis.Address) (containing, error) {
	p, err := d.owner(ctx, address)
	c := containing{Query: address, Found: p != nil, Procedure: p}
	if c.Found || err != nil {
		return c, err
	}
	segment, err := d.SegmentAt(ctx, address)
	if c.Reason = "not_in_procedure"; segment == nil {
		c.Reason = "outside_segments"
	}
	return c, err
}

// availability says whether a facet was observed, which is not whether it has entries.
type availability struct {
	Available bool   `json:"available"`
	Reason    string `json:"reason,omitzero"`
}
