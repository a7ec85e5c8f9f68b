package artifacts

import (
	"context"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/apple/bundle"
	"rea/internal/format/artifact"
	"rea/internal/lang/appgraph"
	"rea/internal/tool"
)

type graphInput struct {
	Inventories []jsontext.Value `json:"inventory_evidence,omitzero" min:"1" help:"Records of inspect_artifact, whole or by reference."`
	Path        string           `json:"path,omitzero" format:"path" help:"The package itself, instead."`
}

// GraphParts page a result that is, or embeds, an application graph.
var GraphParts = []tool.Part{
	{Kind: "page", Collection: "nodes", Path: "nodes", Filters: map[string]string{"kinds": "kind", "node_ids": "node_id"}},
	{Kind: "page", Collection: "edges", Path: "edges", Filters: map[string]string{"relations": "relation"}},
}

// A platform says what the entries of an inventory are to its applications.
type platform struct {
	name string
	// root is the kind of node without which the inventory is not of this platform.
	root string
	// classify returns the kind of a file, or of a directory when o is nil; or "" to leave it out.
	classify func(logical string, o *Occurrence) string
}

func declareProjection(p platform, description string) *tool.Tool {
	return tool.Declare(&Tools, tool.Spec[graphInput, *appgraph.Graph]{
		Info: tool.Info{
			Name: "project_" + p.name + "_application_graph", Family: tool.Application, Confidence: evidence.Inferred,
			Description: description + " Parts are classed by their content where that tells, and otherwise by their place.",
			Parts:       GraphParts, Command: tool.Command{Operands: []string{"path"}},
		},
		Run:  p.project,
		Text: PrintGraph,
	})
}

var (
	_ = declareProjection(platform{"apple", "bundle", classifyApple},
		"Turn the inventory of an IPA, DMG or bundle into a graph of its bundles, programs, libraries, interfaces and scripts.")
	_ = declareProjection(platform{"harmony", "module-manifest", classifyHarmony},
		"Turn the inventory of a HarmonyOS HAP, HSP or APP into a graph of its modules, bytecode, native libraries and resources.")
)

func classifyCode(o *Occurrence) string {
	switch {
	case o.EntryKind == "slice":
		return "slice"
	case artifact.IsExecutable(o.Format) && o.Kind != "executable":
		return "native-library"
	case artifact.IsExecutable(o.Format):
		return "native-code"
	case o.Format == "javascript" || o.Format == "wasm" || o.Format == "asar":
		return o.Format
	}
	return ""
}

func classifyApple(logical string, o *Occurrence) string {
	name := path.Base(logical)
	switch extension := path.Ext(name); {
	case o == nil && bundle.Named(name):
		return "bundle"
	case extension == ".nib" && !strings.HasSuffix(path.Dir(logical), ".nib") || extension == ".storyboardc":
		return "interface"
	case o == nil:
		return ""
	case extension == ".jsbundle":
		return "javascript"
	case o.Kind == "entitlements":
		return o.Kind
	}
	kinds := map[string]string{
		"Info.plist": "bundle-manifest", "Assets.car": "asset-catalog", "CodeResources": "code-signature", "PrivacyInfo.xcprivacy": "privacy-manifest",
		"embedded.mobileprovision": "provisioning-profile", "embedded.provisionprofile": "provisioning-profile",
	}
	if kind := kinds[name]; kind != "" {
		return kind
	}
	return classifyCode(o)
}

func classifyHarmony(logical string, o *Occurrence) string {
	switch name := path.Base(logical); {
	case o == nil:
		return ""
	case o.Format == "hap":
		return "module"
	case o.Format == "ark-bytecode":
		return o.Format
	case name == "module.json" || name == "config.json" && (logical == name || strings.HasSuffix(logical, artifact.Separator+name)):
		return "module-manifest"
	case name == "pack.info":
		return "package-manifest"
	case name == "resources.index":
		return "resource-index"
	case strings.Contains(logical, "resources/base/profile/"):
		return "profile"
	}
	return classifyCode(o)
}

func (p platform) project(ctx context.Context, call *tool.Call, in graphInput) (*appgraph.Graph, error) {
	if (in.Path == "") == (in.Inventories == nil) {
		return nil, fault.Argument("inventory_evidence", "exactly one of inventory_evidence and path is needed")
	}
	var b appgraph.Builder
	found := false
	if in.Path != "" {
		v, err := InventoryAt(ctx, in.Path)
		if err != nil {
			return nil, err
		}
		found = p.add(&b, v, in.Path, nil)
	}
	for _, given := range in.Inventories {
		v, record, err := InventoryGiven(ctx, call, "inventory_evidence", given)
		if err != nil {
			return nil, err
		}
		name := ""
		if record.Subject != nil {
			name = record.Subject.Name
		}
		found = p.add(&b, v, name, []string{record.ID}) || found
	}
	if !found {
		return nil, fault.New(fault.UnsupportedTarget, "the inventory holds no %s %s", p.name, p.root).Try("Give a package built for that platform.")
	}
	g := b.Graph(p.name)
	call.Limit(g.Limitations...)
	var err error
	call.Record.Parameters, err = evidence.Canonical(map[string][]string{"inventory_evidence_ids": call.Record.Links})
	return g, err
}

// add puts each part under the nearest one that holds it, and reports whether any shows the platform.
func (p platform) add(b *appgraph.Builder, v *Inventory, name string, links []string) (found bool) {
	if v.Coverage.Status != "complete" || len(v.Contradictions) > 0 {
		b.Omit("The inventory of %s is incomplete or fails a checksum.", v.Manifest.RootSHA256)
	}
	ids := map[string]string{}
	node := func(logical, kind string, o *Occurrence) {
		n := appgraph.Node{Kind: kind, Identity: v.Manifest.RootSHA256 + ":" + logical, Label: path.Base(logical), Path: logical, Basis: appgraph.Inferred, Evidence: links}
		if o != nil && o.Artifact != nil {
			n.SHA256, n.Properties = strings.TrimPrefix(*o.Artifact, "art_"), map[string]string{"format": o.Format}
		}
		if o != nil && (kind == classifyCode(o) || kind == o.Format || logical == ".") {
			n.Basis = appgraph.Derived
		}
		ids[logical], found = b.Add(n), found || kind == p.root
		for holder := logical; holder != "."; {
			if holder = strings.TrimSuffix(path.Dir(holder), "!"); ids[holder] != "" || holder == "/" {
				b.Link(ids[holder], "contains", ids[logical], "", appgraph.Observed)
				break
			}
		}
	}
	rootKind := "package"
	if v.Manifest.RootFormat == "directory" && p.classify(name, nil) == p.root {
		rootKind = p.root
	}
	for i := range v.Occurrences {
		o := &v.Occurrences[i]
		if i == 0 {
			node(".", rootKind, o)
			continue
		}
		// An archive need not list the directories that its files are in.
		for at, c := range o.Path + "/" {
			if directory := o.Path[:min(at, len(o.Path))]; c == '/' && ids[directory] == "" && (at < len(o.Path) || o.EntryKind == "directory") {
				if kind := p.classify(directory, nil); kind != "" {
					node(directory, kind, nil)
				}
			}
		}
		if kind := p.classify(o.Path, o); kind != "" && (o.EntryKind == "file" || o.EntryKind == "slice") {
			node(o.Path, kind, o)
		}
	}
	return found
}

// PrintGraph shows each node with the edges that leave it.
func PrintGraph(p *term.Printer, g *appgraph.Graph) {
	nodes := map[string]appgraph.Node{}
	for _, n := range g.Nodes {
		nodes[n.ID] = n
	}
	var rows [][]string
	for i, e := range g.Edges {
		rows = append(rows, []string{strings.TrimSpace(e.Relation + " " + e.Label), nodes[e.To].Label, nodes[e.To].Kind})
		if i+1 == len(g.Edges) || g.Edges[i+1].From != e.From {
			p.Span(term.Bold, nodes[e.From].Label)
			p.Line(term.Dim, "  %s %s", nodes[e.From].Kind, nodes[e.From].Path)
			p.Table("  ", rows)
			rows = nil
		}
	}
	p.Line(term.Dim, "%d nodes, %d edges.", len(g.Nodes), len(g.Edges))
}
