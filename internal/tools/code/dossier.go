package code

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/study/dossier"
	"rea/internal/tool"
)

var dossierParts = each([]string{
	"pseudocode", "procedure", "assembly", "basic_blocks", "comments", "callers", "callees", "incoming_references",
	"outgoing_references", "unresolved_calls", "referenced_strings", "referenced_names", "native_api",
}, func(facet string) tool.Part {
	return tool.Part{Kind: "native", Facet: facet, Path: facet, Key: "item", Text: facet == "pseudocode"}
})

var _ = tool.Declare(&Tools, tool.Spec[procedureInput, *dossier.Dossier]{
	Info: tool.Info{
		Name: dossier.Operation, Family: tool.Enhanced, Needs: canInspect | analysis.CanDecompile, Confidence: evidence.Derived,
		Description: "Gather everything on one function: code, assembly, callers, callees, references and strings. " +
			"The default reply is a summary of the retained record, whose facets inspect_analysis_view pages. " +
			"For the code alone, call procedure_pseudo_code.",
		Detail: tool.Summary, Parts: dossierParts,
		Command: tool.Command{Short: []string{"function"}, Operands: byProcedure.Operands},
	},
	Run:  analyzeFunction,
	Text: printDossier, Summary: summariseDossier, Graph: drawBlocks,
})

func analyzeFunction(ctx context.Context, call *tool.Call, in procedureInput) (*dossier.Dossier, error) {
	d, p, err := subject(ctx, call, in)
	if err != nil {
		return nil, err
	}
	r, coverage, err := d.Gather(ctx, p)
	if err != nil {
		return nil, err
	}
	call.Limit(r.Limitations...)
	call.Record.Coverage, r.Limitations = coverage, call.Record.Limitations
	return r, nil
}

// drawBlocks gives the function's control flow, each block with its instructions.
func drawBlocks(g *tool.Graph, _ procedureInput, r *dossier.Dossier) {
	g.Listing = true
	for _, b := range r.Blocks {
		lines := []string{b.Start.String()}
		for _, instruction := range r.InstructionsOf(b) {
			lines = append(lines, instruction.Text)
		}
		g.Add(b.Start.String(), lines...)
	}
	for _, b := range r.Blocks {
		branches := len(b.Successors) == 2 && (b.Successors[0] == b.End) != (b.Successors[1] == b.End)
		for _, next := range b.Successors {
			label := ""
			if branches && next != b.End {
				label = "taken"
			}
			g.Link(b.Start.String(), next.String(), label)
		}
	}
}

func summariseDossier(r *dossier.Dossier) any {
	type text struct {
		Available bool `json:"available"`
		Units     int  `json:"code_units"`
	}
	return struct {
		Procedure   dossier.Named                   `json:"procedure"`
		Signature   string                          `json:"signature"`
		Pseudocode  text                            `json:"pseudocode"`
		ValueFlow   dossier.Availability            `json:"value_flow"`
		Facets      map[string]dossier.Availability `json:"facet_availability"`
		Counts      map[string]int                  `json:"counts"`
		Limitations int                             `json:"limitation_count"`
		Texts       []string                        `json:"limitations,omitempty"`
	}{
		dossier.Named{Address: r.Procedure.Address, Name: r.Procedure.Name}, r.Procedure.Signature,
		text{r.Pseudocode != "", tool.TextUnits(r.Pseudocode)}, dossier.Availability{Available: r.ValueFlow != nil}, r.Facets,
		map[string]int{
			"assembly": len(r.Assembly), "basic_blocks": len(r.Blocks), "comments": len(r.Comments),
			"callers": len(r.Callers), "callees": len(r.Callees), "unresolved_calls": len(r.Unresolved),
			"incoming_references": len(r.Incoming), "outgoing_references": len(r.Outgoing),
			"referenced_strings": len(r.Strings), "referenced_names": len(r.Names),
		},
		len(r.Limitations), r.Limitations,
	}
}

func printDossier(p *term.Printer, r *dossier.Dossier) {
	names := func(procedures []*dossier.Procedure) string {
		if len(procedures) == 0 {
			return "none found"
		}
		return strings.Join(each(procedures, func(p *dossier.Procedure) string { return p.Name }), ", ")
	}
	p.Line(term.Bold, "%s at %s", r.Procedure.Name, r.Procedure.Address)
	p.Field("size", fmt.Sprintf("%d bytes, %d instructions, %d blocks", r.Procedure.Body.TotalBytes, len(r.Assembly),
		len(r.Blocks)))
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
