package assembly

import (
	"cmp"
	"path/filepath"
	"slices"

	"rea/internal/base/fault"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/dotnet"
)

// Facts are the inspections of one assembly; any may be nil.
type Facts struct {
	Identification *Identification
	Members        *Members
	Boundaries     *Boundaries
}

type projector struct {
	appgraph.Builder
	sha256, root string
	nodes        map[dotnet.Token]string
}

func (f Facts) origins() (all []*Origin) {
	if f.Identification != nil {
		all = append(all, &f.Identification.Origin)
	}
	if f.Members != nil {
		all = append(all, &f.Members.Origin)
	}
	if f.Boundaries != nil {
		all = append(all, &f.Boundaries.Origin)
	}
	return all
}

// A Projection is an assembly as an application graph.
type Projection struct {
	Root     string          `json:"root_artifact_sha256"`
	Sources  []string        `json:"source_evidence"`
	Summary  map[string]int  `json:"summary"`
	Graph    *appgraph.Graph `json:"graph"`
	Coverage Coverage        `json:"coverage"`
}

// Project makes a graph of some facts, of which there is at least one. sources are the records that they came from.
func Project(f Facts, sources []string) (*Projection, error) {
	file := f.origins()[0].Artifact
	p := projector{sha256: file.SHA256, nodes: map[dotnet.Token]string{}}
	out := &Projection{Root: file.SHA256, Sources: sources, Summary: map[string]int{}, Coverage: Coverage{State: "complete"}}
	for _, o := range f.origins() {
		if o.Artifact.SHA256 != file.SHA256 {
			return nil, fault.Argument("managed_members", "the records are about different files")
		}
		// The inspection that read most has found most of the damage.
		if o.Coverage.State != "complete" && len(o.Coverage.Issues) >= len(out.Coverage.Issues) {
			out.Coverage = o.Coverage
			p.Omit("The assembly could not be read in full.")
		}
	}
	p.root = p.Add(appgraph.Node{
		Kind: "managed-assembly", Identity: file.SHA256, Label: filepath.Base(file.Path), SHA256: file.SHA256,
		Basis: appgraph.Observed, Evidence: sources,
	})
	p.addIdentity(f.Identification)
	p.addMembers(f.Members)
	p.addBoundaries(f.Boundaries)
	out.Graph = p.Graph("managed")
	for _, n := range out.Graph.Nodes {
		out.Summary[n.Kind]++
	}
	return out, nil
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

func (p *projector) addIdentity(id *Identification) {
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

func (p *projector) addMembers(m *Members) {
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

func (p *projector) addBoundaries(b *Boundaries) {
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
