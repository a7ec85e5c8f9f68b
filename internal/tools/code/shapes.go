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
	"rea/internal/study/dossier"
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
	address = call.Target.Cursor()
	if in.Address != "" {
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

func siteOf(p analysis.Procedure) site { return site{p.Entry, []string{p.Name}} }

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
func offsetName(p *dossier.Procedure, address analysis.Address) string {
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

// resolveBounds reads two optional arguments as a range, which is everything without them.
func resolveBounds(
	ctx context.Context, call *tool.Call, startName, start, endName, end string,
) (r dossier.InclusiveRange, err error) {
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

func newDescriber(call *tool.Call) dossier.Describer {
	return dossier.NewDescriber(&call.Target.Program, call.Target.Profile.Provider.ID, call.Target.Notes)
}

// subject resolves and describes the procedure that a call is about.
func subject(ctx context.Context, call *tool.Call, in procedureInput) (dossier.Describer, *dossier.Procedure, error) {
	d := newDescriber(call)
	p, err := in.resolve(ctx, call)
	if err != nil {
		return d, nil, err
	}
	described, err := d.Describe(ctx, p)
	return d, described, err
}
