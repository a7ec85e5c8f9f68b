// Package flow follows values and calls through an application's code. It goes by variables,
// arguments and results, not by control flow: a step may happen, and need not.
package flow

import (
	"context"
	"strings"

	"rea/internal/base/term"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

const longestCode = 200

// A Direction is a question to ask of the seeds.
type Direction string

// The directions.
const (
	Backward Direction = "backward" // where does the value come from?
	Forward  Direction = "forward"  // where does it go?
	Callers  Direction = "callers"
	Callees  Direction = "callees"
)

// A Step is a place that was reached.
type Step struct {
	Index int `json:"index"`
	// From is the step that led here, or -1 for a seed.
	From     int    `json:"from"`
	Depth    int    `json:"depth"`
	Relation string `json:"relation"`
	// Code is the expression, and Context the statement or call that it is part of.
	Code    string `json:"code"`
	Context string `json:"context,omitzero"`
	// API names what lies outside the application, where the trail leaves it.
	API string `json:"api,omitzero"`
	app.Site
}

// A Place is a node in a script.
type Place struct {
	Script *script.Script
	syntax.Node
}

// A Query bounds a trace.
type Query struct {
	Direction          Direction
	MaxDepth, MaxSteps int
}

type tracer struct {
	*app.Application
	Query
	steps  []Step
	places []Place
	seen   map[syntax.Node]bool
	at     int // the step being followed
	cut    bool
	reads  map[string][]Place // of each property name
}

// Trace goes breadth first from the seeds, and reports whether a bound cut it short.
func Trace(ctx context.Context, a *app.Application, seeds []Place, q Query) (steps []Step, cut bool, err error) {
	t := &tracer{Application: a, Query: q, seen: map[syntax.Node]bool{}, at: -1}
	follow := map[Direction]func(Place){Backward: t.backward, Forward: t.forward, Callers: t.callers, Callees: t.callees}[q.Direction]
	for _, seed := range seeds {
		t.add("seed", seed.Script, seed.Node)
	}
	for t.at = 0; t.at < len(t.steps) && ctx.Err() == nil; t.at++ {
		follow(t.places[t.at])
	}
	return t.steps, t.cut, ctx.Err()
}

// add returns the new step, which is good until the next is added, or one to discard.
func (t *tracer) add(relation string, s *script.Script, n syntax.Node) *Step {
	step := Step{Index: len(t.steps), From: t.at, Relation: relation}
	if t.at >= 0 {
		step.Depth = t.steps[t.at].Depth + 1
	}
	if !n.Exists() || t.seen[n] {
		return &step
	}
	if step.Depth > t.MaxDepth || len(t.steps) >= t.MaxSteps {
		t.cut = true
		return &step
	}
	step.Site, step.Code = app.SiteAt(s, n.Start()), brief(s, n)
	if around := contextOf(n); around != n {
		step.Context = brief(s, around)
	}
	t.seen[n], t.steps, t.places = true, append(t.steps, step), append(t.places, Place{s, n})
	return &t.steps[step.Index]
}

func brief(s *script.Script, n syntax.Node) string {
	text := n.Text()
	if f := (script.Value{Script: s, Node: n}).Function(); f != nil {
		return f.Label()
	}
	if n.Len() < 4*longestCode && n.Kind() != syntax.Parameters && n.Kind() != syntax.Chunk {
		text = s.Snippet(n)
	}
	return term.Clip(strings.Join(strings.Fields(text[:min(len(text), 8*longestCode)]), " "), longestCode)
}

// contextOf widens a short expression to as much around it as fits a line.
func contextOf(n syntax.Node) syntax.Node {
	for n.Kind() >= syntax.Identifier && n.Parent().Exists() && n.Parent().Len() < longestCode*3/4 {
		if k := n.Parent().Kind(); k == syntax.Function || k == syntax.Sequence || k < syntax.Identifier && k != syntax.Declarator && k != syntax.Jump {
			break
		}
		n = n.Parent()
	}
	return n
}

func (t *tracer) callers(p Place) {
	f := (script.Value{Script: p.Script, Node: p.Node}).Function()
	if f == nil {
		f = p.Script.FunctionAt(p.Start())
	}
	for _, c := range t.Callers(f) {
		t.add("called-from", c.Script, c.Node)
	}
	if f.IsCallback() && t.Callers(f) == nil {
		t.add("passed-to", p.Script, f.Node.Parent())
	}
}

func (t *tracer) callees(p Place) {
	functions := t.Callees(p.Node)
	if p.Kind() != syntax.Call && p.Kind() != syntax.New {
		f := (script.Value{Script: p.Script, Node: p.Node}).Function()
		if f == nil {
			f = p.Script.FunctionAt(p.Start())
		}
		functions = []*script.Function{f}
	}
	for _, f := range functions {
		for _, root := range f.Nodes() {
			root.Walk(func(n syntax.Node) bool {
				if n.Kind() == syntax.Call || n.Kind() == syntax.New {
					if api := f.Script.Callee(n).Path; api != "" || t.Callees(n) != nil {
						t.add("calls", f.Script, n).API = api
					}
				}
				inner := script.Value{Script: f.Script, Node: n}.Function()
				return inner == nil || inner == f || inner.IsCallback()
			})
		}
	}
}
