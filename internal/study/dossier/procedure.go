package dossier

import (
	"context"
	"slices"

	"rea/internal/analysis"
)

// A Class says whether a function only stands in for another.
type Class struct {
	External    bool              `json:"external"`
	Thunk       bool              `json:"thunk"`
	ThunkTarget *analysis.Address `json:"thunk_target"`
	Provenance  string            `json:"provenance,omitzero"`
}

// ClassOf classes a function.
func ClassOf(p analysis.Procedure) *Class {
	return &Class{External: p.External, Thunk: p.External || p.Thunk != nil, ThunkTarget: p.Thunk}
}

// An InclusiveRange ends at its last byte.
type InclusiveRange struct {
	Start analysis.Address `json:"start"`
	End   analysis.Address `json:"end"`
}

// A Body is the bytes that a function occupies.
type Body struct {
	Available     bool             `json:"available"`
	Provenance    string           `json:"provenance"`
	Ranges        []InclusiveRange `json:"ranges"`
	TotalBytes    uint64           `json:"total_bytes"`
	SpanBytes     uint64           `json:"span_bytes"`
	NonContiguous bool             `json:"non_contiguous"`
	ContainsEntry bool             `json:"contains_entry"`
}

// Holds reports whether an address lies in b.
func (b Body) Holds(at analysis.Address) bool {
	return slices.ContainsFunc(b.Ranges, func(r InclusiveRange) bool { return r.Start <= at && at <= r.End })
}

// A Procedure is a function as replies describe it.
type Procedure struct {
	Address        analysis.Address `json:"address"`
	Name           string           `json:"name"`
	Classification *Class           `json:"classification"`
	Body           Body             `json:"body"`
}

// A Describer gives procedures their reply shape, once each however many references name them.
type Describer struct {
	*analysis.Program
	provider string
	notes    *analysis.Annotations
	known    map[analysis.Address]*Procedure
}

// NewDescriber returns a describer for one question. provider is the ID of the program's engine.
func NewDescriber(program *analysis.Program, provider string, notes *analysis.Annotations) Describer {
	return Describer{program, provider, notes, map[analysis.Address]*Procedure{}}
}

// Describe returns p with its body.
func (d Describer) Describe(ctx context.Context, p analysis.Procedure) (*Procedure, error) {
	if known := d.known[p.Entry]; known != nil {
		return known, nil
	}
	blocks, err := d.Blocks(ctx, p.Entry)
	if err != nil {
		return nil, err
	}
	ranges := analysis.Merge(blocks)
	b := Body{Available: true, Provenance: d.provider, NonContiguous: len(ranges) > 1}
	for _, r := range ranges {
		b.Ranges = append(b.Ranges, InclusiveRange{r.Start, r.End - 1})
		b.TotalBytes += uint64(r.End - r.Start)
		b.SpanBytes = uint64(r.End - ranges[0].Start)
		b.ContainsEntry = b.ContainsEntry || r.Contains(p.Entry)
	}
	described := &Procedure{Address: p.Entry, Name: p.Name, Classification: ClassOf(p), Body: b}
	described.Classification.Provenance = b.Provenance
	d.known[p.Entry] = described
	return described, nil
}

func (d Describer) describeAll(ctx context.Context, procedures []analysis.Procedure) ([]*Procedure, error) {
	described := make([]*Procedure, len(procedures))
	for i, p := range procedures {
		var err error
		described[i], err = d.Describe(ctx, p)
		if err != nil {
			return nil, err
		}
	}
	return described, nil
}

// Owner returns the procedure that holds address, or nil.
func (d Describer) Owner(ctx context.Context, address analysis.Address) (*Procedure, error) {
	p, err := d.Containing(ctx, address)
	if p == nil || err != nil {
		return nil, err
	}
	return d.Describe(ctx, *p)
}

// overBody joins what ask returns for each of a procedure's ranges.
func overBody[T any](ctx context.Context, p *Procedure, ask func(context.Context, analysis.Range) ([]T, error)) ([]T, error) {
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

// A Placement is the function that holds an address, or why none does.
type Placement struct {
	Query     analysis.Address `json:"query_address"`
	Found     bool             `json:"found"`
	Procedure *Procedure       `json:"procedure"`
	Reason    string           `json:"reason,omitzero"`
}

// Locate places an address.
func (d Describer) Locate(ctx context.Context, address analysis.Address) (Placement, error) {
	p, err := d.Owner(ctx, address)
	c := Placement{Query: address, Found: p != nil, Procedure: p}
	if c.Found || err != nil {
		return c, err
	}
	segment, err := d.SegmentAt(ctx, address)
	c.Reason = "not_in_procedure"
	if segment == nil {
		c.Reason = "outside_segments"
	}
	return c, err
}

// Named is a function by its entry and name alone.
type Named struct {
	Address analysis.Address `json:"address"`
	Name    string           `json:"name"`
}

// Code returns a procedure's instructions.
func (d Describer) Code(ctx context.Context, p *Procedure) ([]analysis.Instruction, error) {
	return overBody(ctx, p, d.Instructions)
}

// Listing returns a procedure's instructions, one to a line, each after its address.
func (d Describer) Listing(ctx context.Context, p *Procedure) ([]string, error) {
	instructions, err := d.Code(ctx, p)
	return linesOf(instructions), err
}

func linesOf(instructions []analysis.Instruction) []string {
	lines := make([]string, len(instructions))
	for i, instruction := range instructions {
		lines[i] = instruction.Address.String() + ": " + instruction.Text
	}
	return lines
}

// InstructionAt returns the instruction of p that holds address, or nil.
func (d Describer) InstructionAt(ctx context.Context, p *Procedure, address analysis.Address) (*analysis.Instruction, error) {
	if p == nil {
		return nil, nil
	}
	all, err := d.Code(ctx, p)
	for i, decoded := range all {
		if address >= decoded.Address && address-decoded.Address < analysis.Address(len(decoded.Bytes)) {
			return &all[i], nil
		}
	}
	return nil, err
}
