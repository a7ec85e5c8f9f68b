package javascript

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/shipped"
	"rea/internal/tool"
	"rea/internal/tool/application"
)

type analyzeInput struct {
	Path      string   `json:"input_path" format:"path" help:"A directory, an ASAR or another archive, or one script or page; outer!/inner reaches into containers."`
	Format    string   `json:"format" default:"auto" enum:"auto,asar,directory" help:"What the input must be."`
	Policy    string   `json:"integrity_policy" default:"fail" enum:"fail,record-and-continue" help:"What a failed checksum does."`
	Selection []string `json:"source_paths,omitzero" help:"Only these files and directories of it."`
	TimeoutMS int      `json:"analysis_timeout_ms,omitzero" min:"1" max:"86400000" help:"Give up after this long."`
	MaxHeapMB int      `json:"max_heap_mb,omitzero" min:"1" help:"Accepted and not used: the size of the input is bounded instead."`
}

func factsPart(name string) tool.Part {
	return tool.Part{
		Kind: "page", Collection: name, Path: name,
		Filters: map[string]string{"values": "value", "paths": "path", "operations": "operation"},
	}
}

var moduleFilters = map[string]string{"names": "path", "paths": "path", "node_ids": "node_id", "kinds": "kind", "files": "file"}

var _ = tool.Declare(&Tools, tool.Spec[analyzeInput, *shipped.Analysis]{
	Info: tool.Info{
		Name: shipped.Operation, Family: tool.Electron, Confidence: evidence.Derived,
		Predicate: "rea.javascript-application-analysis", Detail: tool.Complete,
		Description: "Map a JavaScript or Electron application without running it. " +
			"It splits bundles into modules, applies source maps, and lists endpoints, routes, storage, workers, " +
			"native add-ons, windows, the context bridge and paired IPC channels, each with its function. " +
			`The record is large: use detail "summary". To see the code of a feature, give the same path to locate_feature.`,
		Parts: []tool.Part{
			{Kind: "page", Collection: "modules", Path: "modules", Filters: moduleFilters, Keep: []string{"node_id"}},
			{Kind: "item", Collection: "modules", Path: "modules", Filters: moduleFilters, Key: "item", Single: true},
			factsPart("endpoints"), factsPart("route_inventory"), factsPart("storage"), factsPart("workers"),
			factsPart("native_addons"),
			factsPart("ipc"), factsPart("context_bridge"), factsPart("windows"),
			{Kind: "page", Collection: "parse_failures", Path: "parse_failures"},
			{
				Kind: "page", Collection: "nodes", Path: "graph.nodes",
				Filters: map[string]string{"kinds": "kind", "node_ids": "node_id"},
			},
			{
				Kind: "page", Collection: "edges", Path: "graph.edges",
				Filters: map[string]string{"relations": "relation", "sources": "source_node_id", "targets": "target_node_id"},
			},
		},
		Command: tool.Command{Short: []string{"js"}, Operands: []string{"input_path"}},
	},
	Run:     runAnalysis,
	Text:    printAnalysis,
	Graph:   func(g *tool.Graph, in analyzeInput, a *shipped.Analysis) { application.Draw(g, in, a.Graph) },
	Summary: func(a *shipped.Analysis) any { return outlineOf(a, 12) },
})

func runAnalysis(ctx context.Context, call *tool.Call, in analyzeInput) (*shipped.Analysis, error) {
	bounded := ctx
	if in.TimeoutMS > 0 {
		var cancel context.CancelFunc
		bounded, cancel = context.WithTimeout(ctx, time.Duration(in.TimeoutMS)*time.Millisecond)
		defer cancel()
	}
	s, err := analyze(bounded, in.Path, in.Policy != "fail", in.Selection)
	switch {
	case err != nil && bounded.Err() != nil && ctx.Err() == nil:
		return nil, fault.New(fault.ProviderTimeout, "the analysis took more than %d ms", in.TimeoutMS).
			Try("Raise analysis_timeout_ms, or choose a part with source_paths.")
	case err != nil:
		return nil, err
	case in.Format != "auto" && in.Format != s.Format:
		return nil, fault.Argument("format", "%s is of format %s, not %s", s.Path, s.Format, in.Format)
	}
	about(call, s.Input)
	call.Limit(s.Limitations...)
	return s.Analysis, nil
}

type fileRow struct {
	Path    string `json:"path"`
	Size    int    `json:"size"`
	Modules int    `json:"modules,omitzero"`
	Bundler string `json:"bundler,omitzero"`
}

// A digest is the first few distinct facts of a collection, each as one line.
type digest struct {
	Collection string   `json:"collection"`
	Total      int      `json:"total"`
	First      []string `json:"first"`
	rows       [][]string
	more       int
}

type outline struct {
	shipped.Input
	Statistics  app.Statistics `json:"statistics"`
	Electron    *app.Electron  `json:"electron"`
	Coverage    string         `json:"coverage"`
	Limitations int            `json:"limitation_count"`
	Files       []fileRow      `json:"largest_files"`
	Findings    []digest       `json:"findings"`
}

func outlineOf(a *shipped.Analysis, rows int) outline {
	o := outline{Input: a.Input, Statistics: a.Statistics, Electron: &a.Summary, Limitations: len(a.Limitations)}
	o.Contradictions = o.Contradictions[:min(rows, len(o.Contradictions))]
	if a.Graph != nil {
		o.Coverage = a.Graph.Coverage
	}
	for _, m := range a.Modules {
		if last := len(o.Files) - 1; m.Kind == app.AssetKind {
			o.Files = append(o.Files, fileRow{Path: term.Clip(m.Path, 160), Size: m.Size})
		} else if m.Kind == app.ModuleKind && last >= 0 {
			o.Files[last].Modules++
			if o.Files[last].Bundler == "" || o.Files[last].Bundler == "source-map" {
				o.Files[last].Bundler = m.Bundler
			}
		}
	}
	slices.SortStableFunc(o.Files, func(x, y fileRow) int { return y.Size - x.Size })
	o.Files = o.Files[:min(len(o.Files), rows)]
	for _, d := range []digest{
		digestOf("windows", a.Windows, rows), digestOf("context_bridge", a.Bridges, rows), digestOf("ipc", a.IPC, rows),
		digestOf("native_addons", a.Addons, rows), digestOf("endpoints", a.Endpoints, rows),
		digestOf("route_inventory", a.Routes, rows),
		digestOf("storage", a.Storage, rows), digestOf("workers", a.Workers, rows),
	} {
		if d.Total > 0 {
			o.Findings = append(o.Findings, d)
		}
	}
	return o
}

// digestOf puts the application's own code before its dependencies', and what is known before what is not.
func digestOf(collection string, facts []app.Fact, rows int) digest {
	rank := func(f app.Fact) (rank int) {
		if strings.Contains(f.Path+f.Original, "node_modules/") {
			rank = 2
		}
		if !f.Exact {
			rank++
		}
		return rank
	}
	d, seen := digest{Collection: collection, Total: len(facts)}, map[string]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(facts), func(x, y app.Fact) int {
		if collection == "ipc" {
			return cmp.Or(rank(x)-rank(y), strings.Compare(x.Value, y.Value))
		}
		return rank(x) - rank(y)
	}) {
		what := f.API
		if !strings.Contains(what, f.Operation) && collection != "ipc" && collection != "context_bridge" {
			what += " " + f.Operation
		}
		var notes []string
		for _, key := range slices.Sorted(maps.Keys(f.Properties)) {
			notes = append(notes, key+"="+f.Properties[key])
		}
		row := []string{
			what, term.Clip(cmp.Or(f.Target, f.Value), 80), term.Clip(f.Function+" "+f.String(), 100),
			term.Clip(strings.Join(notes, " "), 200),
		}
		if key := row[0] + row[1] + f.Function + row[3]; seen[key] || len(d.rows) == rows {
			d.more++
		} else {
			seen[key], d.rows = true, append(d.rows, row)
			d.First = append(d.First, term.Clip(strings.TrimSpace(fmt.Sprintf("%s %s in %s %s", row[0], row[1], row[2],
				row[3])), 180))
		}
	}
	return d
}

func printAnalysis(p *term.Printer, a *shipped.Analysis) {
	o, s := outlineOf(a, 40), a.Statistics
	p.Line(term.Bold, "%s", a.Path)
	p.Field("scripts", fmt.Sprintf("%d (%d bytes), with %d bundled modules and %d functions", s.Parsed+s.Skipped,
		s.TextBytes, s.Modules, s.Functions))
	if s.SourceMaps > 0 {
		p.Field("source maps", fmt.Sprintf("%d, naming %d sources", s.SourceMaps, s.Sources))
	}
	if ipc := a.Summary.IPC; a.Summary.Semantics == "recovered" {
		p.Field("electron", fmt.Sprintf("windows %d, exposed members %d, channels %d; messages from pages: paired "+
			"%d, ambiguous %d, unpaired %d",
			a.Summary.Windows, a.Summary.BridgeMembers, ipc.Channels, ipc.Paired, ipc.Ambiguous, ipc.Unpaired))
	}
	var rows [][]string
	for _, f := range o.Files[:min(len(o.Files), 10)] {
		row := []string{fmt.Sprint(f.Size), f.Path, ""}
		if f.Modules > 0 {
			row[2] = fmt.Sprintf("%d modules (%s)", f.Modules, f.Bundler)
		}
		rows = append(rows, row)
	}
	section(p, "largest files", rows, 0)
	for _, d := range o.Findings {
		section(p, strings.NewReplacer("ipc", "IPC", "_inventory", "s", "addons", "add-ons", "_",
			" ").Replace(d.Collection), d.rows, d.more)
	}
}

func section(p *term.Printer, title string, rows [][]string, more int) {
	p.End()
	p.Line(term.Bold, "%s", strings.ToUpper(title[:1])+title[1:])
	p.Table("  ", rows)
	if more > 0 {
		p.Line(term.Dim, "  and %d more, which --json lists", more)
	}
}
