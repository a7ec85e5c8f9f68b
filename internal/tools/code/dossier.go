package code

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/tool"
)

type declaredProcedure struct {
	procedure
	Signature string  `json:"signature"`
	Locals    []local `json:"locals"`
}

type referencedString struct {
	stringRow
	Source analysis.Address `json:"source_address"`
}

type referencedName struct {
	Address analysis.Address `json:"address"`
	Value   string           `json:"value"`
	Source  analysis.Address `json:"source_address"`
}

type basicBlock struct {
	Start      analysis.Address   `json:"start"`
	End        analysis.Address   `json:"end"`
	Successors []analysis.Address `json:"successors"`
}

type comment struct {
	Address analysis.Address `json:"address"`
	Kind    string           `json:"kind"`
	Text    string           `json:"text"`
}

// A dossier is everything known of one function.
type dossier struct {
	Procedure   declaredProcedure       `json:"procedure"`
	Pseudocode  string                  `json:"pseudocode"`
	Assembly    []string                `json:"assembly"`
	Comments    []comment               `json:"comments"`
	Callers     []*procedure            `json:"callers"`
	Callees     []*procedure            `json:"callees"`
	Incoming    []edge                  `json:"incoming_references"`
	Outgoing    []edge                  `json:"outgoing_references"`
	Unresolved  []unresolvedCall        `json:"unresolved_calls"`
	Strings     []referencedString      `json:"referenced_strings"`
	Names       []referencedName        `json:"referenced_names"`
	Blocks      []basicBlock            `json:"basic_blocks"`
	API         *boundary               `json:"native_api"`
	ValueFlow   *struct{}               `json:"native_value_flow"`
	Facets      map[string]availability `json:"facet_availability"`
	Limitations []string                `json:"limitations"`
}

var dossierParts = each([]string{
	"pseudocode", "procedure", "assembly", "basic_blocks", "comments", "callers", "callees", "incoming_references",
	"outgoing_references", "unresolved_calls", "referenced_strings", "referenced_names", "native_api",
}, func(facet string) tool.Part {
	return tool.Part{Kind: "native", Facet: facet, Path: facet, Key: "item", Text: facet == "pseudocode"}
})

var _ = tool.Declare(&Tools, tool.Spec[procedureInput, *dossier]{
	Info: tool.Info{
		Name: "analyze_function", Family: tool.Enhanced, Needs: canInspect | analysis.CanDecompile, Confidence: evidence.Derived,
		Description: "Gather everything on one function: code, assembly, callers, callees, references and strings. " +
			"The default reply is a summary of the retained record, whose facets inspect_analysis_view pages. For the code alone, call procedure_pseudo_code.",
		Detail: tool.Summary, Parts: dossierParts,
		Command: tool.Command{Short: []string{"function"}, Operands: byProcedure.Operands},
	},
	Run:  analyzeFunction,
	Text: printDossier, Summary: summariseDossier,
})

func analyzeFunction(ctx context.Context, call *tool.Call, in procedureInput) (*dossier, error) {
	d, p, err := subject(ctx, call, in)
	if err != nil {
		return nil, err
	}
	r := &dossier{Procedure: declaredProcedure{procedure: *p}, Facets: map[string]availability{"comments": {Available: true}}}
	for _, facet := range []string{"pseudocode", "assembly", "callers", "callees", "references", "strings_names", "cfg"} {
		r.Facets[facet] = availability{Available: true}
	}
	if !call.Target.Can(analysis.CanAnnotate) {
		r.Facets["comments"] = availability{Reason: noAnnotations}
	}
	r.Comments = comments(call.Target.Notes, p)
	for _, gather := range []func(context.Context, *tool.Call, describer, *procedure) error{r.calls, r.references, r.data, r.code} {
		if err := gather(ctx, call, d, p); err != nil {
			return nil, err
		}
	}
	r.Limitations = call.Record.Limitations
	return r, nil
}

func comments(notes *analysis.Annotations, p *procedure) (found []comment) {
	for _, at := range notes.Annotated() {
		if !slices.ContainsFunc(p.Body.Ranges, func(r inclusiveRange) bool { return r.Start <= at && at <= r.End }) {
			continue
		}
		for _, c := range []comment{{at, "comment", notes.Addresses[at].Comment}, {at, "inline", notes.Addresses[at].Inline}} {
			if c.Text != "" {
				found = append(found, c)
			}
		}
	}
	return found
}

func (r *dossier) calls(ctx context.Context, call *tool.Call, d describer, p *procedure) error {
	callers, backward, err := neighbours(ctx, &d.Program, p.Address, false)
	if err != nil {
		return err
	}
	callees, coverage, err := neighbours(ctx, &d.Program, p.Address, true)
	if err != nil {
		return err
	}
	coverage.Discovery.Callers = backward.Discovery.Callers
	call.Record.Coverage = coverage
	if r.Callers, err = d.describeAll(ctx, callers); err != nil {
		return err
	}
	r.Callees, err = d.describeAll(ctx, callees)
	return err
}

func (r *dossier) references(ctx context.Context, _ *tool.Call, d describer, p *procedure) (err error) {
	if r.Incoming, err = d.edgesOver(ctx, p, d.ReferencesTo); err != nil {
		return err
	}
	if r.Outgoing, err = d.edgesOver(ctx, p, d.ReferencesFrom); err != nil {
		return err
	}
	r.Unresolved, err = d.unresolved(ctx, p)
	return err
}

// data names what the outgoing references lead to.
func (r *dossier) data(ctx context.Context, _ *tool.Call, d describer, _ *procedure) error {
	// StringAt accepts any bytes that decode, so only what the inventory lists counts as a string.
	texts, err := d.Strings(ctx, "")
	if err != nil {
		return err
	}
	for _, e := range r.Outgoing {
		name, err := d.NameAt(ctx, e.Target)
		if err != nil {
			return err
		}
		if name != "" {
			r.Names = append(r.Names, referencedName{e.Target, name, e.Source})
		}
		if text := analysis.StringHolding(texts, e.Target); text != nil {
			r.Strings = append(r.Strings, referencedString{stringRowOf(*text), e.Source})
		}
	}
	return nil
}

func (r *dossier) code(ctx context.Context, call *tool.Call, d describer, p *procedure) (err error) {
	if r.Assembly, err = d.listing(ctx, p); err != nil {
		return err
	}
	blocks, err := d.Blocks(ctx, p.Address)
	if err != nil {
		return err
	}
	r.Blocks = each(blocks, func(b analysis.Block) basicBlock { return basicBlock{b.Start, b.End, b.Successors} })
	code, err := d.Decompile(ctx, p.Address)
	if err != nil {
		r.Facets["pseudocode"] = availability{Reason: fault.From(err).Message}
		call.Limit("There is no pseudocode: " + fault.From(err).Message)
		return ctx.Err()
	}
	call.Limit(code.Limitations...)
	r.Pseudocode, r.Procedure.Signature, r.Procedure.Locals = code.Code, code.Signature, locals(code)
	r.API = boundaryOf(code, blocks, r.Callees)
	return nil
}

func summariseDossier(r *dossier) any {
	type text struct {
		Available bool `json:"available"`
		Units     int  `json:"code_units"`
	}
	return struct {
		Procedure   named                   `json:"procedure"`
		Signature   string                  `json:"signature"`
		Pseudocode  text                    `json:"pseudocode"`
		ValueFlow   availability            `json:"value_flow"`
		Facets      map[string]availability `json:"facet_availability"`
		Counts      map[string]int          `json:"counts"`
		Limitations int                     `json:"limitation_count"`
		Texts       []string                `json:"limitations,omitempty"`
	}{
		named{r.Procedure.Address, r.Procedure.Name}, r.Procedure.Signature,
		text{r.Pseudocode != "", tool.TextUnits(r.Pseudocode)}, availability{Available: r.ValueFlow != nil}, r.Facets,
		map[string]int{
			"assembly": len(r.Assembly), "basic_blocks": len(r.Blocks), "comments": len(r.Comments),
			"callers": len(r.Callers), "callees": len(r.Callees), "unresolved_calls": len(r.Unresolved),
			"incoming_references": len(r.Incoming), "outgoing_references": len(r.Outgoing),
			"referenced_strings": len(r.Strings), "referenced_names": len(r.Names),
		},
		len(r.Limitations), r.Limitations,
	}
}

func printDossier(p *term.Printer, r *dossier) {
	names := func(procedures []*procedure) string {
		if len(procedures) == 0 {
			return "none found"
		}
		return strings.Join(each(procedures, func(p *procedure) string { return p.Name }), ", ")
	}
	p.Line(term.Bold, "%s at %s", r.Procedure.Name, r.Procedure.Address)
	p.Field("size", fmt.Sprintf("%d bytes, %d instructions, %d blocks", r.Procedure.Body.TotalBytes, len(r.Assembly), len(r.Blocks)))
	p.Field("called by", names(r.Callers))
	p.Field("calls", names(r.Callees))
	var texts []string
	for _, s := range r.Strings {
		if quoted := strconv.Quote(term.Clip(s.Value, 100)); !slices.Contains(texts, quoted) {
			texts = append(texts, quoted)
		}
	}
	label := "strings"
	for _, text := range texts {
		p.Field(label, text)
		label = ""
	}
	p.End()
	p.Code(r.Pseudocode)
}
