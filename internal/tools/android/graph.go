package android

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/format/artifact"
	"rea/internal/lang/android/dex"
	"rea/internal/lang/appgraph"
	"rea/internal/study/inventory"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/cite"
)

type graphInput struct {
	Inventories []jsontext.Value `json:"inventory_evidence,omitzero" min:"1" help:"Records of inspect_artifact, whole or by reference. They give only what holds what."`
	Path        string           `json:"path,omitzero" format:"path" help:"The app itself, instead. That adds its components, permissions and JNI functions."`
}

var _ = tool.Declare(&Tools, tool.Spec[graphInput, *appgraph.Graph]{
	Info: tool.Info{
		Name: "project_android_application_graph", Family: tool.Application, Confidence: evidence.Inferred,
		Description: "Turn an Android app into a graph of its modules, code, components, permissions, deep links, " +
			"native methods and libraries.",
		Parts: application.Parts, Command: tool.Command{Operands: []string{"path"}},
	},
	Run:   project,
	Text:  application.Print,
	Graph: application.Draw[graphInput],
})

func project(ctx context.Context, call *tool.Call, in graphInput) (g *appgraph.Graph, err error) {
	if (in.Path == "") == (in.Inventories == nil) {
		return nil, fault.Argument("inventory_evidence", "exactly one of inventory_evidence and path is needed")
	}
	var p projector
	if in.Path != "" {
		err = p.addApp(ctx, call, in.Path)
	}
	for _, given := range in.Inventories {
		err = cmp.Or(err, p.addInventory(ctx, call, given))
	}
	if err != nil {
		return nil, err
	}
	g = p.Graph("android")
	call.Limit(g.Limitations...)
	call.Record.Parameters, err = evidence.Canonical(map[string][]string{"inventory_evidence_ids": call.Record.Links})
	return g, err
}

type projector struct {
	appgraph.Builder
	app string // what identities start with
}

// under adds a node, and an edge to it.
func (p *projector) under(parent, relation, kind, name string) string {
	id := p.Add(appgraph.Node{Kind: kind, Identity: p.app + ":" + name, Label: name, Basis: appgraph.Observed})
	p.Link(parent, relation, id, "", appgraph.Observed)
	return id
}

func partKind(o *inventory.Occurrence) string {
	switch name := path.Base(o.Path); {
	case artifact.IsAndroidPackage(o.Format):
		return "module"
	case name == "AndroidManifest.xml":
		return "manifest"
	case name == "resources.arsc" || name == "resources.pb":
		return "resource-table"
	case artifact.IsExecutable(o.Format):
		return "native-library"
	case name == "index.android.bundle":
		return "javascript"
	case o.Format == "dex" || o.Format == "javascript" || o.Format == "wasm":
		return o.Format
	}
	return ""
}

func (p *projector) addInventory(ctx context.Context, call *tool.Call, given jsontext.Value) error {
	v, record, err := cite.Inventory(ctx, call, "inventory_evidence", given)
	if err != nil {
		return err
	}
	p.app = v.Manifest.RootSHA256
	holders := map[string]string{
		"": p.Add(appgraph.Node{
			Kind: "package", Identity: p.app, Label: v.Manifest.RootFormat, Basis: appgraph.Observed,
			Evidence: []string{record.ID},
		}),
	}
	found := false
	for i := 1; i < len(v.Occurrences); i++ {
		o := &v.Occurrences[i]
		if kind := partKind(o); kind != "" && o.EntryKind == "file" {
			holder := o.Path[:max(0, strings.LastIndex(o.Path, artifact.Separator))]
			holders[o.Path] = p.under(cmp.Or(holders[holder], holders[""]), "contains", kind, o.Path)
			found = found || kind == "manifest" || kind == "dex"
		}
	}
	if !found {
		return fault.New(fault.UnsupportedTarget, "the inventory holds no Android manifest or DEX file").
			Try("Give a package built for Android.")
	}
	p.Omit("An inventory does not show components, permissions or JNI functions; give path for those.")
	return nil
}

func (p *projector) addApp(ctx context.Context, call *tool.Call, at string) error {
	a, code, err := pathInput{at}.code(call)
	if err != nil {
		return err
	}
	manifest := a.Manifest()
	p.app = cmp.Or(a.sha256, manifest.Package)
	root := p.Add(appgraph.Node{
		Kind: "package", Identity: p.app, Label: cmp.Or(manifest.Package, a.Format), SHA256: a.sha256, Basis: appgraph.Observed,
	})
	files := map[string]string{}
	for _, m := range a.Modules {
		module := p.under(root, "contains", "module", m.Name)
		for _, f := range m.DEXFiles() {
			name := strings.TrimPrefix(m.Name+"/", "base/") + f.Name
			files[name] = p.under(module, "contains", "dex", name)
		}
		for _, l := range m.Libraries() {
			files[l.Path] = p.under(module, "contains", "native-library", l.Name)
		}
	}
	class := func(c *dex.Class) string { return p.under(files[c.File.Name], "contains", "class", c.Type.Java()) }
	for _, name := range manifest.Permissions {
		p.under(root, "requests", "permission", name)
	}
	for _, c := range manifest.Components {
		relation := "declares"
		if c.Exported {
			relation = "exposes"
		}
		component := p.under(root, relation, c.Kind, c.Name)
		for _, action := range c.Actions {
			p.under(component, "handles", "intent-action", action)
		}
		for _, link := range c.Links {
			p.under(component, "handles", "deep-link", link)
		}
		if own := code.Class(dex.Type("L" + strings.ReplaceAll(c.Class, ".", "/") + ";")); own != nil {
			p.Link(component, "implemented-by", class(own), "", appgraph.Derived)
		}
	}
	natives := code.NativeMethods()
	bound, err := a.bind(ctx, call, natives, "")
	for i, n := range bound {
		method := p.under(class(natives[i].Owner), "contains", "native-method", n.Method)
		for _, b := range n.Bindings {
			function := p.under(files[b.Library], "contains", "native-function",
				b.library.Name+" "+cmp.Or(b.Name, b.Address.String()))
			p.Link(method, "implemented-by", function, b.Kind, appgraph.Inferred)
		}
	}
	if len(a.Problems)+len(code.Problems) > 0 {
		p.Omit("The app could not be read in full.")
	}
	return err
}
