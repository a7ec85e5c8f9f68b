package managed

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/dotnet"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/cite"
)

type graphInput struct {
	Artifact   jsontext.Value `json:"managed_artifact,omitzero" help:"A record of inspect_managed_artifact, whole or by reference."`
	Members    jsontext.Value `json:"managed_members,omitzero" help:"A record of inspect_managed_members."`
	Boundaries jsontext.Value `json:"managed_native_boundaries,omitzero" help:"A record of inspect_managed_native_boundaries."`
	Path       string         `json:"path,omitzero" format:"path" help:"The assembly itself, instead."`
}

type projection struct {
	ID       string          `json:"projection_id"`
	Root     string          `json:"root_artifact_sha256"`
	Sources  []string        `json:"source_evidence"`
	Summary  map[string]int  `json:"summary"`
	Graph    *appgraph.Graph `json:"graph"`
	Coverage coverage        `json:"coverage"`
}

var _ = tool.Declare(&Tools, tool.Spec[graphInput, *projection]{
	Info: tool.Info{
		Name: "project_managed_application_graph", Family: tool.Managed, Confidence: evidence.Derived, Detail: tool.Complete,
		Description: "Turn an assembly, or records of one, into a graph of its references, types, members, " +
			"calls and native imports.",
		Parts: graphParts(), Command: tool.Command{Operands: []string{"path"}},
	},
	Run:   project,
	Text:  func(p *term.Printer, out *projection) { application.Print(p, out.Graph) },
	Graph: func(g *tool.Graph, in graphInput, out *projection) { application.Draw(g, in, out.Graph) },
})

func graphParts() []tool.Part {
	parts := slices.Clone(application.Parts)
	for i := range parts {
		parts[i].Path = "graph." + parts[i].Path
	}
	return parts
}

// facts are the inspections of one assembly; any may be nil.
type facts struct {
	id         *identification
	members    *members
	boundaries *boundaries
	origins    []*origin
}

func (in graphInput) gather(ctx context.Context, call *tool.Call) (f facts, err error) {
	if (in.Path != "") == (in.Artifact != nil || in.Members != nil || in.Boundaries != nil) {
		return f, fault.Argument("managed_artifact",
			"give either path, or one or more of managed_artifact, managed_members and managed_native_boundaries")
	}
	if in.Path != "" {
		file, a, err := pathInput{in.Path}.assembly(call)
		if err != nil {
			return f, err
		}
		f.members, f.boundaries = listMembers(file, a, nil, true).fill(call), boundariesOf(file, a)
		f.id, err = identify(file)
		f.origins = []*origin{&f.members.origin}
		return f, cmp.Or(ctx.Err(), err)
	}
	if in.Artifact != nil {
		f.id, _, err = cite.Result[identification](ctx, call, "managed_artifact", in.Artifact, artifactTool)
		if err != nil {
			return f, err
		}
		f.origins = append(f.origins, &f.id.origin)
	}
	if in.Members != nil {
		f.members, _, err = cite.Result[members](ctx, call, "managed_members", in.Members, membersTool)
		if err != nil {
			return f, err
		}
		f.origins = append(f.origins, &f.members.origin)
	}
	if in.Boundaries != nil {
		f.boundaries, _, err = cite.Result[boundaries](ctx, call, "managed_native_boundaries", in.Boundaries, boundariesTool)
		if err != nil {
			return f, err
		}
		f.origins = append(f.origins, &f.boundaries.origin)
	}
	return f, nil
}

type projector struct {
	appgraph.Builder
	sha256, root string
	nodes        map[dotnet.Token]string
}

func project(ctx context.Context, call *tool.Call, in graphInput) (*projection, error) {
	f, err := in.gather(ctx, call)
	if err != nil {
		return nil, err
	}
	file := f.origins[0].Artifact
	p := projector{sha256: file.SHA256, nodes: map[dotnet.Token]string{}}
	out := &projection{
		Root: file.SHA256, Sources: call.Record.Links, Summary: map[string]int{}, Coverage: coverage{State: "complete"},
	}
	for _, o := range f.origins {
		if o.Artifact.SHA256 != file.SHA256 {
			return nil, fault.Argument("managed_members", "the records are about different files")
		} else if o.Coverage.State != "complete" {
			out.Coverage = o.Coverage
			p.Omit("The assembly could not be read in full.")
		}
	}
	p.root = p.Add(appgraph.Node{
		Kind: "managed-assembly", Identity: file.SHA256, Label: filepath.Base(file.Path), SHA256: file.SHA256,
		Basis: appgraph.Observed, Evidence: call.Record.Links,
	})
	p.addIdentity(f.id)
	p.addMembers(f.members)
	p.addBoundaries(f.boundaries)
	out.Graph = p.Graph("managed")
	for _, n := range out.Graph.Nodes {
		out.Summary[n.Kind]++
	}
	call.Limit(out.Graph.Limitations...)
	out.ID, err = derive(call, "magp_", out.Graph.ID)
	return out, err
}

// part returns the node of a row, which it adds under parent the first time.
func (p *projector) part(parent string, t dotnet.Token, kind, label string) string {
	if p.nodes[t] == "" {
		p.nodes[t] = p.Add(appgraph.Node{
			Kind: kind, Identity: p.sha256 + ":" + t.String(), Label: label, Basis: appgraph.Observed,
		})
		p.Link(cmp.Or(parent, p.root), "contains", p.nodes[t], "", appgraph.Observed)
	}
	return p.nodes[t]
}

func (p *projector) addIdentity(id *identification) {
	if id == nil {
		p.Omit("References and resources are missing: no managed_artifact was given.")
		return
	}
	for _, r := range slices.DeleteFunc(id.References, func(r *dotnet.Identity) bool { return r == nil }) {
		p.Link(p.root, "imports", p.Add(appgraph.Node{
			Kind: "assembly-reference", Identity: r.Name + " " + r.Version, Label: r.Name, Basis: appgraph.Observed,
		}), r.Version, appgraph.Observed)
	}
	for _, r := range id.Resources {
		p.part("", r.Token, "resource", r.Name)
	}
}

func (p *projector) addMembers(m *members) {
	if m == nil {
		p.Omit("Types and members are missing: no managed_members was given.")
		return
	} else if m.Selection != nil || m.UserStrings.State != "complete" {
		p.Omit("The record of members has only some types, or no code.")
	}
	for _, t := range m.Types {
		parent := ""
		if t.Enclosing != nil {
			parent = p.nodes[*t.Enclosing]
		}
		p.part(parent, t.Token, "managed-type", t.QualifiedName)
	}
	for _, f := range m.Fields {
		p.part(p.nodes[f.TypeToken], f.Token, "managed-field", f.Type+"."+f.Name)
	}
	for _, r := range m.Methods {
		p.part(p.nodes[r.TypeToken], r.Token, "managed-method", r.Type+"."+r.Name)
	}
	link := func(from dotnet.Token, relation string, to dotnet.Token) {
		if p.nodes[from] != "" && p.nodes[to] != "" {
			p.Link(p.nodes[from], relation, p.nodes[to], "", appgraph.Observed)
		}
	}
	for _, t := range m.Types {
		if t.Extends != nil {
			link(t.Token, "extends", *t.Extends)
		}
	}
	for _, e := range m.CallEdges {
		link(e.CallerToken, "calls", cmp.Or(e.Definition, e.Token))
	}
}

func (p *projector) addBoundaries(b *boundaries) {
	if b == nil {
		p.Omit("Native imports are missing: no managed_native_boundaries was given.")
		return
	}
	for _, i := range b.Imports {
		library := p.Add(appgraph.Node{Kind: "native-library", Identity: i.Scope, Label: i.Scope, Basis: appgraph.Observed})
		function := appgraph.Node{
			Kind: "managed-pinvoke-import", Identity: i.Scope + "!" + i.Name, Label: i.Name, Basis: appgraph.Observed,
		}
		if i.Native != nil {
			function.Path, function.Properties = i.Native.Library, map[string]string{"address": i.Native.Address.String()}
		}
		id := p.Add(function)
		p.Link(library, "contains", id, "", appgraph.Inferred)
		p.Link(p.part("", i.MemberToken, "managed-method", i.Method), "imports", id, "", appgraph.Observed)
	}
	for _, m := range b.Bodies {
		body := p.Add(appgraph.Node{
			Kind: "managed-native-implementation", Identity: p.sha256 + ":" + m.Token.String(), Label: m.Kind,
			Basis: appgraph.Observed,
		})
		p.Link(p.part("", m.Token, "managed-method", m.Method), "implemented-by", body, "", appgraph.Observed)
	}
}
