package artifacts

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/lang/appgraph"
	"rea/internal/study/inventory"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/cite"
)

type graphInput struct {
	Inventories []jsontext.Value `json:"inventory_evidence,omitzero" min:"1" help:"Records of inspect_artifact, whole or by reference."`
	Path        string           `json:"path,omitzero" format:"path" help:"The package itself, instead."`
}

func declareProjection(p inventory.Platform, description string) *tool.Tool {
	return tool.Declare(&Tools, tool.Spec[graphInput, *appgraph.Graph]{
		Info: tool.Info{
			Name: "project_" + p.Name + "_application_graph", Family: tool.Application, Confidence: evidence.Inferred,
			Description: description + " Parts are classed by their content where that tells, and otherwise by their place.",
			Parts:       application.Parts, Command: tool.Command{Operands: []string{"path"}},
		},
		Run: func(ctx context.Context, call *tool.Call, in graphInput) (*appgraph.Graph, error) {
			return project(ctx, call, p, in)
		},
		Text:  application.Print,
		Graph: application.Draw[graphInput],
	})
}

var (
	_ = declareProjection(inventory.Apple,
		"Turn the inventory of an IPA, DMG or bundle into a graph of its bundles, programs, libraries, interfaces and scripts.")
	_ = declareProjection(inventory.Harmony,
		"Turn the inventory of a HarmonyOS HAP, HSP or APP into a graph of its modules, bytecode, "+
			"native libraries and resources.")
)

func project(ctx context.Context, call *tool.Call, p inventory.Platform, in graphInput) (*appgraph.Graph, error) {
	if (in.Path == "") == (in.Inventories == nil) {
		return nil, fault.Argument("inventory_evidence", "exactly one of inventory_evidence and path is needed")
	}
	var b appgraph.Builder
	found := false
	if in.Path != "" {
		v, err := inventory.At(ctx, in.Path)
		if err != nil {
			return nil, err
		}
		found = p.Add(&b, v, in.Path, nil)
	}
	for _, given := range in.Inventories {
		v, record, err := cite.Inventory(ctx, call, "inventory_evidence", given)
		if err != nil {
			return nil, err
		}
		name := ""
		if record.Subject != nil {
			name = record.Subject.Name
		}
		found = p.Add(&b, v, name, []string{record.ID}) || found
	}
	if !found {
		return nil, fault.New(fault.UnsupportedTarget, "the inventory holds no %s %s", p.Name, p.Root).
			Try("Give a package built for that platform.")
	}
	g := b.Graph(p.Name)
	call.Limit(g.Limitations...)
	var err error
	call.Record.Parameters, err = evidence.Canonical(map[string][]string{"inventory_evidence_ids": call.Record.Links})
	return g, err
}
