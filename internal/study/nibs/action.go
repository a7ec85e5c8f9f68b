package nibs

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/format/artifact"
	"rea/internal/format/image"
	"rea/internal/lang/appgraph"
)

// maxTraced bounds the nibs that a trace looks for its control in.
const maxTraced = 1024

// An App is a Mach-O program, with the bundle that holds it or nil.
type App struct {
	Program *analysis.Program
	Image   *image.Image
	Classes []image.ObjCClass
	Bundle  *artifact.Item
}

// A Query names an action by its selector or by its control's title, and bounds the trace.
type Query struct {
	Action                       string
	MaxDepth, MaxNodes, MaxEdges int
}

type actionTrace struct {
	Query
	appgraph.Builder
	methods map[string][]image.ObjCMethod           // by selector
	sends   map[analysis.Address][]image.ObjCMethod // those whose selector a function uses
	queue   []reached
	seen    map[analysis.Address]bool
}

type reached struct {
	id    string
	entry analysis.Address
	depth int
}

// Trace follows an action to the methods with its selector, and on through calls and message sends.
func Trace(ctx context.Context, app App, q Query) (*appgraph.Graph, error) {
	t := &actionTrace{
		Query: q, methods: map[string][]image.ObjCMethod{},
		sends: map[analysis.Address][]image.ObjCMethod{}, seen: map[analysis.Address]bool{},
	}
	selectors, err := t.index(ctx, app)
	if err != nil {
		return nil, err
	}
	known, err := t.fromNibs(app.Bundle)
	if err != nil {
		return nil, err
	}
	if nodes, _ := t.Size(); nodes == 0 {
		if t.methods[q.Action] == nil {
			return nil, fault.Argument("action", "no control or method is named %q", q.Action).
				Suggest(q.Action, append(known, selectors...))
		}
		t.start(q.Action, "")
	}
	for ; len(t.queue) > 0; t.queue = t.queue[1:] {
		at := t.queue[0]
		callees, err := app.Program.Callees(ctx, at.entry)
		if err != nil {
			return nil, err
		}
		if at.depth >= q.MaxDepth && len(callees) > 0 {
			t.Omit("The trace stops at max_depth.")
			continue
		}
		for _, p := range callees {
			t.reach(at.id, "calls", appgraph.Derived, p.Entry, p.Name, at.depth+1)
		}
		for _, m := range t.sends[at.entry] {
			t.reach(at.id, "may-send", appgraph.Inferred, analysis.Address(m.Code), m.Name, at.depth+1)
		}
	}
	return t.Graph("apple"), nil
}

// index fills in methods and sends, and returns every selector.
func (t *actionTrace) index(ctx context.Context, app App) (selectors []string, err error) {
	for _, c := range app.Classes {
		for _, m := range c.Methods {
			t.methods[m.Selector] = append(t.methods[m.Selector], m)
			selectors = append(selectors, m.Selector)
			uses, err := app.Program.Uses(ctx, analysis.At(analysis.Address(m.SelectorAt)))
			if err != nil {
				return nil, err
			}
			for _, u := range uses {
				// The selectors lie in one table, so only a use of this very slot counts.
				if slot, _ := app.Image.Pointer(uint64(u.Table)); u.Table == 0 || slot == m.SelectorAt {
					t.sends[u.Procedure.Entry] = append(t.sends[u.Procedure.Entry], m)
				}
			}
		}
	}
	return selectors, nil
}

// fromNibs starts at each control that has the action, and returns the selectors and titles that there are.
func (t *actionTrace) fromNibs(bundle *artifact.Item) (known []string, err error) {
	if bundle == nil {
		return nil, nil
	}
	documents, err := readDocuments(bundle, maxTraced, &t.Builder)
	for _, d := range documents {
		for _, c := range d.connections {
			if c.Relation != "action" {
				continue
			}
			title := d.elements[c.From].Title
			known = append(known, c.Label, title)
			if (c.Label == t.Action || strings.EqualFold(title, t.Action)) && !t.full() {
				receiver := image.SwiftClassName(d.elements[c.To].CustomClass)
				t.Link(d.add(&t.Builder, c.From), "action", t.start(c.Label, receiver), "", appgraph.Observed)
			}
		}
	}
	return known, err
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
	id := t.Add(appgraph.Node{
		Kind: "function", Identity: "function:" + entry.String(), Label: name, Basis: appgraph.Observed,
		Properties: map[string]string{"address": entry.String()},
	})
	t.Link(from, relation, id, "", basis)
	if !t.seen[entry] {
		t.seen[entry], t.queue = true, append(t.queue, reached{id, entry, depth})
	}
}

// start adds a selector and the methods that may answer it: those of the receiver's class, if it has one.
func (t *actionTrace) start(selector, receiver string) string {
	id := t.Add(appgraph.Node{Kind: "selector", Identity: "action:" + selector, Label: selector, Basis: appgraph.Observed})
	methods, basis := t.methods[selector], appgraph.Inferred
	isReceivers := func(m image.ObjCMethod) bool { return m.Name == "-["+receiver+" "+selector+"]" }
	if i := slices.IndexFunc(methods, isReceivers); i >= 0 {
		methods, basis = methods[i:i+1], appgraph.Derived
	} else if methods == nil {
		t.Omit("No class in this file implements %s; a framework may.", selector)
	}
	for _, m := range methods {
		t.reach(id, "implemented-by", basis, analysis.Address(m.Code), m.Name, 0)
	}
	return id
}
