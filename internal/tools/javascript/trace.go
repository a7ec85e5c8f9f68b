package javascript

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/app"
	"rea/internal/tool"
	"rea/internal/tool/application"
	"rea/internal/tool/excerpt"
)

const (
	traceView = "feature-trace"
	// maxListings functions are shown, each in at most listingBytes.
	maxListings, listingBytes = 8, 1200
	maxChains                 = 12
)

type traceQuery struct {
	Seed      *seed  `json:"seed,omitzero" help:"Where to start."`
	Text      string `json:"text,omitzero" help:"Instead of seed: tried as a channel, an api, a route, a native export, a module and a string, in turn."`
	Direction string `json:"direction" default:"both" enum:"both,outgoing,incoming" help:"What the seed leads to, or is reached from."`
	MaxNodes  int    `json:"max_nodes" default:"200" min:"1" max:"100000" help:"The most nodes to visit."`
}

type traceInput struct {
	subjectInput
	traceQuery
	Native []jsontext.Value `json:"native_observations,omitzero" help:"Records about an add-on, to link to its handoff."`
	View   *tool.View       `json:"view,omitzero" help:"Retain the trace and return this part of it. {\"kind\":\"summary\"} has the chains and the code."`
}

type tracePath struct {
	ID        string           `json:"path_id"`
	Start     string           `json:"start_node_id"`
	End       string           `json:"end_node_id"`
	EndKind   string           `json:"end_kind"`
	Nodes     []string         `json:"node_ids"`
	Edges     []string         `json:"edge_ids"`
	Bases     []appgraph.Basis `json:"authorities"`
	Inference bool             `json:"contains_inference"`
}

// A listing is the code of a traced function.
type listing struct {
	Name     string           `json:"name"`
	Path     string           `json:"path"` // as other tools accept it
	Address  analysis.Address `json:"address"`
	Location string           `json:"location,omitzero"`
	Original string           `json:"original_source,omitzero"`
	Code     string           `json:"code"`
	Folded   int              `json:"folded_lines,omitzero"`
}

// A traceOutline is a trace without its graph.
type traceOutline struct {
	ID        string `json:"trace_id"`
	SourceID  string `json:"source_evidence_id,omitzero"`
	GraphID   string `json:"source_graph_id"`
	Seed      seed   `json:"seed"`
	Direction string `json:"direction"`
	// Chains spell the main paths, each from what starts it, through a seed, to where it ends.
	Chains   []string  `json:"chains"`
	Listings []listing `json:"code"`
	Handoffs []handoff `json:"native_handoffs"`
	// Discovery names what the graph does hold, when nothing matched.
	Discovery []string `json:"semantic_discovery,omitzero"`
	Summary   struct {
		Seeds    int `json:"matched_seeds"`
		Nodes    int `json:"traced_nodes"`
		Edges    int `json:"traced_edges"`
		Paths    int `json:"terminal_paths"`
		Handoffs int `json:"native_handoffs"`
		Observed int `json:"observed_facts"`
		Inferred int `json:"inferred_facts"`
		Unknown  int `json:"unknown_facts"`
	} `json:"summary"`
	Links       []string `json:"evidence_links"`
	Limitations []string `json:"limitations"`
}

type traceCoverage struct {
	Status  string `json:"status"` // complete-within-source, partial or no-match
	Source  string `json:"source_graph_status"`
	Matches int    `json:"total_seed_matches"`
}

type trace struct {
	traceOutline
	Matches  []seedMatch     `json:"seed_matches"`
	Graph    *appgraph.Graph `json:"graph"`
	Paths    []tracePath     `json:"paths"`
	Coverage traceCoverage   `json:"coverage"`
	chains   []appgraph.Path
}

var _ = tool.Declare(&Tools, tool.Spec[traceInput, any]{
	Info: tool.Info{
		Name: "trace_application_feature", Family: tool.Application, Confidence: evidence.Inferred, Predicate: "rea.application-feature-trace",
		Description: "Follow a feature through an application's layers, and show the code at each. " +
			"From a channel, API, route, string, module or native export it walks the graph both ways: renderer call, context bridge, IPC channel, handler, add-on export, and on into the add-on's pseudocode. " +
			`Give view {"kind":"summary"} for a short reply.`,
		Parts: []tool.Part{
			touching("paths", map[string]string{"end_kinds": "end_kind"}, func(t *trace) []tracePath { return t.Paths }, func(p tracePath) []string { return p.Nodes }),
			{Kind: traceView, Collection: "nodes", Path: "graph.nodes", Filters: map[string]string{"node_ids": "node_id", "kinds": "kind"}},
			touching("edges", map[string]string{"relations": "relation"}, (*trace).edges, func(e appgraph.Edge) []string { return []string{e.From, e.To} }),
			{Kind: traceView, Collection: "seed_matches", Path: "seed_matches"},
			{Kind: traceView, Collection: "native_handoffs", Path: "native_handoffs"},
		},
		Command: tool.Command{Operands: []string{"input_path", "text"}},
	},
	Run:  runTrace,
	Text: textOr(printTrace),
	Graph: func(g *tool.Graph, in traceInput, result any) {
		if t, whole := result.(*trace); whole { // and not a view of it
			application.Draw(g, in, t.Graph)
		}
	},
	Summary: summarise(func(t *trace) any {
		return struct {
			traceOutline
			Coverage traceCoverage `json:"trace_coverage"`
		}{t.traceOutline, t.Coverage}
	}),
})

func (t *trace) edges() []appgraph.Edge {
	if t.Graph == nil {
		return nil
	}
	return t.Graph.Edges
}

func (q traceQuery) seeds() (seeds []seed, err error) {
	switch {
	case (q.Seed == nil) == (q.Text == ""):
		return nil, fault.Argument("seed", "exactly one of seed and text is needed")
	case q.Seed != nil && q.Seed.Value == "" && q.Seed.Match != "exact":
		return nil, fault.Argument("seed", "an empty value needs match exact")
	case q.Seed != nil:
		return []seed{*q.Seed}, nil
	}
	for _, kind := range []string{"channel", "api", "route", "native-export", "module", "string"} {
		seeds = append(seeds, seed{Kind: kind, Value: q.Text})
	}
	return seeds, nil
}

func runTrace(ctx context.Context, call *tool.Call, in traceInput) (any, error) {
	seeds, err := in.seeds()
	if err != nil {
		return nil, err
	}
	s, err := in.resolve(ctx, call, "project_android_application_graph", "project_apple_application_graph", "project_managed_application_graph")
	if err != nil {
		return nil, err
	}
	t := &trace{}
	t.SourceID, t.GraphID, t.Direction = s.evidenceID, s.Graph.ID, in.Direction
	if _, err := s.parsed(ctx); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil && s.Path != "" {
		t.Limitations = append(t.Limitations, "Only the recorded graph was searched, and no code is shown: "+fault.From(err).Message+".")
	}
	g, err := t.match(ctx, s, seeds, in.MaxNodes)
	if err != nil {
		return nil, err
	}
	t.walk(g, in.MaxNodes)
	t.list(s)
	if err := t.handOff(ctx, call, s, in.Native); err != nil {
		return nil, err
	}
	if s.Statistics.Unread > 0 {
		t.Limitations = append(t.Limitations, s.Graph.Limitations...)
	}
	t.Limitations = append(t.Limitations, "A path shows how the code is connected, not that it runs.")
	t.Links = slices.Clone(call.Record.Links)
	id, err := evidence.Digest(t)
	if err != nil {
		return nil, err
	}
	t.ID = "jatr_" + id
	call.Limit(t.Limitations...)
	return deliver(call, in.View, in.traceQuery, t)
}

// match takes the first seed that finds anything, and returns the graph that holds what it found.
func (t *trace) match(ctx context.Context, s *subject, seeds []seed, limit int) (g *appgraph.Graph, err error) {
	for i := 0; i < len(seeds) && t.Matches == nil && err == nil; i++ {
		t.Seed, g = seeds[i], s.Graph
		t.Matches = t.Seed.find(g)
		if s.code == nil || t.Seed.Kind != "string" && (t.Seed.Kind != "api" || t.Matches != nil) {
			continue
		}
		var more []seedMatch
		if err = s.surveyed(ctx); err == nil {
			g, more, err = t.Seed.findInCode(ctx, s.code, g, limit+1)
		}
		for _, m := range more {
			if !slices.ContainsFunc(t.Matches, func(known seedMatch) bool { return known.NodeID == m.NodeID }) {
				t.Matches = append(t.Matches, m)
			}
		}
	}
	return g, err
}

func (t *trace) walk(g *appgraph.Graph, limit int) {
	t.Coverage = traceCoverage{g.Coverage, g.Coverage, len(t.Matches)}
	if t.Matches == nil {
		t.Coverage.Status = "no-match"
		for _, n := range g.Nodes {
			if slices.Contains([]string{app.ChannelKind, app.BridgeKind, app.ExportKind, "route", "endpoint"}, n.Kind) && len(t.Discovery) < 40 {
				t.Discovery = append(t.Discovery, n.Kind+" "+term.Clip(n.Label, 100))
			}
		}
		return
	}
	var ids []string
	t.Matches = t.Matches[:min(len(t.Matches), limit)]
	for _, m := range t.Matches {
		ids = append(ids, m.NodeID)
	}
	w := appgraph.Walk{Outgoing: t.Direction != "incoming", Incoming: t.Direction != "outgoing", MaxNodes: limit}
	if g.Platform == "javascript" {
		w.Local = []string{"contains", "imports", "maps_to", "exposes"}
	}
	part, paths, cut := w.Trace(g, ids)
	if t.Graph = part; cut || t.Coverage.Matches > limit {
		t.Coverage.Status, t.Limitations = "partial", append(t.Limitations, fmt.Sprintf("The walk stopped at %d nodes; raise max_nodes or narrow the seed.", limit))
	}
	for _, p := range paths {
		row := tracePath{Start: p.Seed.ID, End: p.End.ID, EndKind: p.End.Kind, Nodes: []string{p.Nodes[0].ID}}
		for i, e := range p.Edges {
			row.Nodes, row.Edges, row.Bases = append(row.Nodes, p.Nodes[i+1].ID), append(row.Edges, e.ID), append(row.Bases, e.Basis)
		}
		slices.Sort(row.Bases)
		row.Bases, row.Inference = slices.Compact(row.Bases), slices.Contains(row.Bases, appgraph.Inferred)
		row.ID = "jatp_" + evidence.SHA256([]byte(row.Start+strings.Join(row.Edges, "")))
		t.Paths = append(t.Paths, row)
	}
	t.Summary.Seeds, t.Summary.Nodes, t.Summary.Edges, t.Summary.Paths = len(ids), len(part.Nodes), len(part.Edges), len(paths)
	for _, n := range part.Nodes {
		switch {
		case n.Kind == "unknown":
			t.Summary.Unknown++
		case n.Basis == appgraph.Inferred:
			t.Summary.Inferred++
		default:
			t.Summary.Observed++
		}
	}
	t.chain(ids, paths, w.Local)
}

// chain joins the ways into each seed with the ways out of it, the longest first.
func (t *trace) chain(seeds []string, paths []appgraph.Path, structural []string) {
	flows := slices.DeleteFunc(slices.Clone(paths), func(p appgraph.Path) bool {
		return slices.ContainsFunc(p.Edges, func(e *appgraph.Edge) bool { return slices.Contains(structural, e.Relation) })
	})
	if len(flows) > 0 && t.Seed.Kind != "module" {
		paths = flows
	}
	slices.SortStableFunc(paths, func(a, b appgraph.Path) int { return len(b.Edges) - len(a.Edges) })
	for _, id := range seeds {
		i := slices.IndexFunc(t.Graph.Nodes, func(n appgraph.Node) bool { return n.ID == id })
		if i < 0 || len(t.chains) >= maxChains {
			continue
		}
		var in, out []appgraph.Path
		for _, p := range paths {
			if p.Seed.ID == id && p.Nodes[0] == p.Seed {
				out = append(out, p)
			} else if p.Seed.ID == id {
				in = append(in, p)
			}
		}
		alone := appgraph.Path{Nodes: []*appgraph.Node{&t.Graph.Nodes[i]}}
		for k := range min(max(len(in), len(out), 1), max(maxChains/len(seeds), 1)) {
			head, tail := pick(in, k, alone), pick(out, k, alone)
			t.chains = append(t.chains, appgraph.Path{Nodes: slices.Concat(head.Nodes, tail.Nodes[1:]), Edges: slices.Concat(head.Edges, tail.Edges)})
		}
	}
	for _, c := range t.chains {
		text := describe(c.Nodes[0])
		for i, e := range c.Edges {
			text += " -" + e.Relation + "-> " + describe(c.Nodes[i+1])
		}
		t.Chains = append(t.Chains, term.Clip(text, 800))
	}
}

// pick returns the path at an index, or else the first.
func pick(paths []appgraph.Path, i int, otherwise appgraph.Path) appgraph.Path {
	if i < len(paths) {
		return paths[i]
	} else if len(paths) > 0 {
		return paths[0]
	}
	return otherwise
}

func describe(n *appgraph.Node) string {
	return strings.TrimPrefix(n.Kind, "javascript-") + " " + term.Clip(n.Label, 100)
}

// list adds the code of the functions on the chains, folded around the lines that lead on.
func (t *trace) list(s *subject) {
	listed := map[string]bool{}
	for _, c := range t.chains {
		for i, n := range c.Nodes {
			address, ok := analysis.ParseAddress(n.Properties["address"])
			if s.code == nil || !ok || listed[n.ID] || len(listed) == maxListings || n.Kind == app.ModuleKind && t.Seed.Kind != "module" && t.Seed.Kind != "string" {
				continue
			}
			f := s.code.Script(n.Path).FunctionOf(int(address))
			if f == nil {
				continue
			}
			clues := []string{t.Seed.Value}
			if i+1 < len(c.Nodes) {
				next := c.Nodes[i+1].Label
				clues = append(clues, next[strings.LastIndexAny(next, ". ")+1:])
			}
			code, _ := f.Print()
			e := excerpt.Around(code, linesWith(code, clues), listingBytes)
			listed[n.ID], t.Listings = true, append(t.Listings, listing{n.Label, s.Prefix + n.Path, address, n.Properties["location"], f.Original(), e.Text, e.Folded})
		}
	}
}

func linesWith(code string, clues []string) (lines []int) {
	for i, line := range excerpt.Lines(strings.ToLower(code)) {
		if len(lines) < 4 && slices.ContainsFunc(clues, func(clue string) bool { return len(clue) > 2 && strings.Contains(line, strings.ToLower(clue)) }) {
			lines = append(lines, i)
		}
	}
	return lines
}
