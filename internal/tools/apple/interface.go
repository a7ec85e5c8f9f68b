package apple

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/format/apple/nib"
	"rea/internal/format/artifact"
	"rea/internal/format/artifact/container"
	"rea/internal/format/image"
	"rea/internal/lang/appgraph"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/files"
)

type document struct {
	Path    string `json:"relative_path"`
	SHA256  string `json:"sha256"`
	Objects int    `json:"object_count"`
	Problem string `json:"problem,omitzero"`

	elements    map[int]nib.Element
	connections []nib.Connection
}

func decodeDocument(name string, it *artifact.Item) document {
	d := document{Path: name, SHA256: evidence.SHA256(it.Data), elements: map[int]nib.Element{-1: {Object: -1, Class: "FirstResponder"}}}
	a, err := nib.Parse(it.Data)
	if err != nil {
		d.Problem = err.Error()
		return d
	}
	elements, connections := a.Interface()
	for _, e := range elements {
		d.elements[e.Object] = e
	}
	d.Objects, d.connections = len(a.Objects), connections
	return d
}

// readDocuments decodes one nib, or the first of those in a bundle, directory or archive.
func readDocuments(it *artifact.Item, most int, b *appgraph.Builder) (documents []document, err error) {
	c, err := it.Open()
	if err != nil {
		return nil, err
	} else if c == nil {
		return []document{decodeDocument(".", it)}, nil
	}
	if c.Incomplete {
		b.Omit("Not every file could be listed: %s", strings.Join(c.Notes, " "))
	}
	for i, m := range c.Members {
		// A nib that is a directory may keep its source beside the archive.
		if m.Kind != container.File || !strings.HasSuffix(m.Path, ".nib") || slices.ContainsFunc([]string{"designable", "classes", "info"}, func(name string) bool {
			return strings.HasSuffix("/"+m.Path, "/"+name+".nib")
		}) {
			continue
		}
		if len(documents) == most {
			b.Omit("Only the first %d nibs were decoded; give the path of another to see it.", most)
			break
		}
		d := document{Path: m.Path}
		if file, err := c.Item(&c.Members[i]); err != nil {
			d.Problem = err.Error()
		} else {
			d = decodeDocument(m.Path, file)
		}
		if documents = append(documents, d); d.Problem != "" {
			b.Omit("%s was not decoded: %s.", d.Path, d.Problem)
		}
	}
	return documents, nil
}

func (d *document) add(b *appgraph.Builder, object int) string {
	e := d.elements[object]
	return b.Add(appgraph.Node{
		Kind: e.Class, Identity: fmt.Sprintf("%s#%06d", d.Path, object), Label: cmp.Or(e.Title, e.CustomClass, e.Class), Basis: appgraph.Observed,
		Path: d.Path, Properties: container.Declare("", "custom_class", e.CustomClass, "title", e.Title).Fields,
	})
}

type interfaceInput struct {
	files.PathInput
	MaxDocuments   int `json:"max_documents" default:"64" min:"1" max:"64" help:"The most nibs."`
	MaxObjects     int `json:"max_objects" default:"20000" min:"1" max:"20000" help:"The most nodes."`
	MaxConnections int `json:"max_connections" default:"40000" min:"1" max:"40000" help:"The most edges."`
}

type interfaces struct {
	Documents []document `json:"documents"`
	appgraph.Graph
}

var _ = tool.Declare(&Tools, tool.Spec[interfaceInput, *interfaces]{
	Info: tool.Info{
		Name: "decode_interface_builder", Family: tool.Artifact, Detail: tool.Complete, Command: byPath,
		Description: "Decode the compiled nibs and storyboards of a bundle into a graph of windows, menus and controls, with their actions and outlets.",
		Parts: []tool.Part{
			{Kind: "interface-builder", Collection: "nodes", Path: "nodes", Filters: map[string]string{"documents": "path", "kinds": "kind"}},
			{Kind: "interface-builder", Collection: "edges", Path: "edges", Filters: map[string]string{"relations": "relation"}},
			{Kind: "interface-builder", Collection: "documents", Path: "documents"}, {Kind: "interface-builder", Collection: "coverage", Path: "coverage"},
		},
	},
	Run: func(_ context.Context, call *tool.Call, in interfaceInput) (*interfaces, error) {
		it, err := resolveResource(call, in.PathInput)
		if err != nil {
			return nil, err
		}
		var b appgraph.Builder
		documents, err := readDocuments(it, in.MaxDocuments, &b)
		if err != nil {
			return nil, err
		} else if len(documents) == 1 && documents[0].Path == "." && documents[0].Problem != "" {
			return nil, fault.New(fault.UnsupportedTarget, "%s: %s", it.Path, documents[0].Problem).Try("Give a bundle or a compiled nib.")
		}
		for _, d := range documents {
			for _, c := range d.connections {
				if nodes, edges := b.Size(); nodes+2 > in.MaxObjects || edges >= in.MaxConnections {
					b.Omit("The graph stops at max_objects or max_connections.")
					break
				}
				b.Link(d.add(&b, c.From), c.Relation, d.add(&b, c.To), c.Label, appgraph.Observed)
			}
		}
		g := b.Graph("apple")
		call.Limit(g.Limitations...)
		return &interfaces{documents, *g}, nil
	},
	Text:  func(p *term.Printer, i *interfaces) { application.Print(p, &i.Graph) },
	Graph: func(g *tool.Graph, in interfaceInput, i *interfaces) { application.Draw(g, in, &i.Graph) },
})

type actionInput struct {
	Action   string `json:"action" help:"A selector such as save:, or the title of a control or menu item."`
	MaxDepth int    `json:"max_depth" default:"8" min:"0" max:"32" help:"How many calls deep to follow."`
	MaxNodes int    `json:"max_nodes" default:"250" min:"1" max:"2000" help:"The most nodes."`
	MaxEdges int    `json:"max_edges" default:"500" min:"1" max:"5000" help:"The most edges."`
}

var _ = tool.Declare(&Tools, tool.Spec[actionInput, *appgraph.Graph]{
	Info: tool.Info{
		Name: "trace_native_ui_action", Family: tool.Enhanced, Needs: analysis.CanList | analysis.CanFollow, Confidence: evidence.Inferred,
		Description: "Follow a button or menu item of an Apple app to its code: from the nib's action to the methods with that selector, and on through calls and message sends.",
		Parts:       application.Parts, Command: tool.Command{Operands: []string{"action"}},
	},
	Run:   traceAction,
	Text:  application.Print,
	Graph: application.Draw[actionInput],
})

type actionTrace struct {
	actionInput
	appgraph.Builder
	methods map[string][]image.ObjCMethod // by selector
	queue   []reached
	seen    map[analysis.Address]bool
}

type reached struct {
	id    string
	entry analysis.Address
	depth int
}

func (t *actionTrace) full() bool {
	nodes, edges := t.Size()
	if nodes >= t.MaxNodes || edges >= t.MaxEdges {
		t.Omit("The trace stops at max_nodes or max_edges.")
	}
	return nodes >= t.MaxNodes || edges >= t.MaxEdges
}

func (t *actionTrace) reach(from, relation string, basis appgraph.Basis, entry analysis.Address, name string, depth int) {
	if t.full() {
		return
	}
	id := t.Add(appgraph.Node{Kind: "function", Identity: "function:" + entry.String(), Label: name, Basis: appgraph.Observed, Properties: map[string]string{"address": entry.String()}})
	if t.Link(from, relation, id, "", basis); !t.seen[entry] {
		t.seen[entry], t.queue = true, append(t.queue, reached{id, entry, depth})
	}
}

// start adds a selector and the methods that may answer it: those of the receiver's class, if it has one.
func (t *actionTrace) start(selector, receiver string) string {
	id := t.Add(appgraph.Node{Kind: "selector", Identity: "action:" + selector, Label: selector, Basis: appgraph.Observed})
	methods, basis := t.methods[selector], appgraph.Inferred
	if i := slices.IndexFunc(methods, func(m image.ObjCMethod) bool { return m.Name == "-["+receiver+" "+selector+"]" }); i >= 0 {
		methods, basis = methods[i:i+1], appgraph.Derived
	} else if methods == nil {
		t.Omit("No class in this file implements %s; a framework may.", selector)
	}
	for _, m := range methods {
		t.reach(id, "implemented-by", basis, analysis.Address(m.Code), m.Name, 0)
	}
	return id
}

func (t *actionTrace) fromNibs(program string) (known []string, err error) {
	around := bundleAround(program)
	if around == "" {
		return nil, nil
	}
	it, err := artifact.Resolve(around, container.Limits{})
	if err != nil {
		return nil, err
	}
	documents, err := readDocuments(it, 1024, &t.Builder)
	for _, d := range documents {
		for _, c := range d.connections {
			if title := d.elements[c.From].Title; c.Relation == "action" {
				if known = append(known, c.Label, title); (c.Label == t.Action || strings.EqualFold(title, t.Action)) && !t.full() {
					t.Link(d.add(&t.Builder, c.From), "action", t.start(c.Label, image.SwiftClassName(d.elements[c.To].CustomClass)), "", appgraph.Observed)
				}
			}
		}
	}
	return known, err
}

func traceAction(ctx context.Context, call *tool.Call, in actionInput) (*appgraph.Graph, error) {
	target := call.Target
	img, err := image.Load(target.Data, image.Options{Architecture: image.Architecture(target.Header().Architecture)})
	if err != nil {
		return nil, unsuited(target.Path, err, wantMachO)
	}
	t := &actionTrace{actionInput: in, methods: map[string][]image.ObjCMethod{}, seen: map[analysis.Address]bool{}}
	sends := map[analysis.Address][]image.ObjCMethod{}
	var selectors []string
	for _, c := range readObjC(call, img).Classes {
		for _, m := range c.Methods {
			t.methods[m.Selector], selectors = append(t.methods[m.Selector], m), append(selectors, m.Selector)
			uses, err := target.Uses(ctx, analysis.At(analysis.Address(m.SelectorAt)))
			if err != nil {
				return nil, err
			}
			for _, u := range uses {
				// The selectors lie in one table, so only a use of this very slot counts.
				if slot, _ := img.Pointer(uint64(u.Table)); u.Table == 0 || slot == m.SelectorAt {
					sends[u.Procedure.Entry] = append(sends[u.Procedure.Entry], m)
				}
			}
		}
	}
	known, err := t.fromNibs(target.Path)
	if nodes, _ := t.Size(); err != nil {
		return nil, err
	} else if nodes == 0 && t.methods[in.Action] == nil {
		return nil, fault.Argument("action", "no control or method is named %q", in.Action).Suggest(in.Action, append(known, selectors...))
	} else if nodes == 0 {
		t.start(in.Action, "")
	}
	for ; len(t.queue) > 0; t.queue = t.queue[1:] {
		at := t.queue[0]
		callees, err := target.Callees(ctx, at.entry)
		if err != nil {
			return nil, err
		}
		if at.depth >= in.MaxDepth && len(callees) > 0 {
			t.Omit("The trace stops at max_depth.")
			continue
		}
		for _, p := range callees {
			t.reach(at.id, "calls", appgraph.Derived, p.Entry, p.Name, at.depth+1)
		}
		for _, m := range sends[at.entry] {
			t.reach(at.id, "may-send", appgraph.Inferred, analysis.Address(m.Code), m.Name, at.depth+1)
		}
	}
	g := t.Graph("apple")
	call.Limit(append(g.Limitations, "A message is matched by its selector alone, so it may reach fewer methods than are shown.")...)
	return g, nil
}
