package app

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"rea/internal/analysis"
	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/script"
)

// The kinds of node that stand for code.
const (
	AssetKind    = "javascript-asset"
	ModuleKind   = "javascript-module"
	SourceKind   = "source-module"
	FunctionKind = "javascript-function"
)

// A grapher turns surveys and findings into the Report.
type grapher struct {
	*Application
	appgraph.Builder
	modules   map[*script.Module]string
	functions map[*script.Function]string
	// roles gives a handler or an exposed function its kind of node.
	roles       map[*script.Function]appgraph.Node
	sources     map[string]bool
	mapProblems int
}

func (a *Application) build(surveys []*survey, found []*finding) {
	g := &grapher{
		Application: a, modules: map[*script.Module]string{}, functions: map[*script.Function]string{},
		roles: map[*script.Function]appgraph.Node{}, sources: map[string]bool{},
	}
	for _, s := range surveys {
		g.addScript(s)
	}
	for _, s := range surveys {
		g.addImports(s)
	}
	g.addFindings(found)
	g.addCalls(surveys, found)
	g.addPackages()
	for _, omission := range a.UnreadSummary() {
		g.Omit("%s", omission)
	}
	a.Statistics.Unread = len(a.Unread)
	a.Statistics.RelevantFiles, a.Statistics.Findings, a.Statistics.Failures = len(a.sorted), len(found), len(a.Failures)
	a.Graph = g.Graph("javascript")
	a.Limitations = append(slices.Clone(a.Graph.Limitations),
		"Nothing was run. Calls through computed names, callbacks kept in data and eval are not followed, so what is not listed may still happen.")
}

// UnreadSummary returns the first few of Unread, and how many more there are.
func (a *Application) UnreadSummary() []string {
	const shown = 10
	if len(a.Unread) <= shown {
		return a.Unread
	}
	return append(a.Unread[:shown:shown], fmt.Sprintf("%d more files were not analysed.", len(a.Unread)-shown))
}

func (g *grapher) addScript(s *survey) {
	const named = 10
	file, stats := g.byPath[path.Clean(s.Path)], &g.Statistics
	stats.TextBytes, stats.Modules, stats.Functions = stats.TextBytes+len(file.Data), stats.Modules+len(s.Modules), stats.Functions+len(s.Functions)
	count(&stats.InvalidUTF8, !utf8.ValidString(s.Source))
	count(&stats.Parsed, s.Failures == nil)
	count(&stats.Skipped, s.Failures != nil)
	for _, tree := range s.Trees {
		stats.Nodes += tree.Len()
	}
	for _, failure := range s.Failures {
		place := s.Place(failure.Offset)
		if g.Failures = append(g.Failures, Failure{s.Path, int(place.Line) + 1, int(place.Column) + 1, failure.Message}); len(g.Failures) <= named {
			g.Omit("%s does not parse, so it can only be searched as text: %s.", s.Location(failure.Offset), failure.Message)
		} else {
			g.Omit("More scripts do not parse; parse_failures lists them.")
		}
	}
	if s.MapProblem != "" {
		if g.mapProblems++; g.mapProblems <= named {
			g.Omit("%s", s.MapProblem)
		} else {
			g.Omit("More source maps are missing or unusable.")
		}
	}
	for i, m := range append([]*script.Module{s.Root}, s.Modules...) {
		row := Module{Kind: AssetKind, Path: s.Path, Size: len(file.Data), SHA256: file.SHA256}
		node := appgraph.Node{Kind: AssetKind, Identity: s.Path, Label: s.Path, Basis: appgraph.Observed, Path: s.Path, SHA256: file.SHA256}
		if i > 0 {
			row = Module{Kind: ModuleKind, Path: m.Label(), File: s.Path, Bundler: m.Bundler, ID: m.ID, Size: m.End - m.Start}
			node, row.Address = FunctionNode(m.Function()), analysis.Address(m.Function().Address())
		}
		row.Detail = s.prints[i].detail
		row.Structure, row.Sketch, row.Exports = s.prints[i].structure, s.prints[i].sketch, m.ExportNames()
		row.NodeID = g.Add(node)
		if g.modules[m], g.Modules = row.NodeID, append(g.Modules, row); i > 0 {
			g.Link(g.modules[m.Parent], "contains", row.NodeID, "", appgraph.Derived)
		}
	}
	if s.Map != nil {
		g.addSources(s.Script)
	}
}

func (g *grapher) addSources(s *script.Script) {
	g.Statistics.SourceMaps++
	name := s.Path + "#inline-map"
	if s.MapPath != "" {
		name = path.Join(path.Dir(s.Path), s.MapPath)
	}
	sourceMap := g.Add(appgraph.Node{Kind: "source-map", Identity: name, Label: name, Basis: appgraph.Observed, Path: name})
	g.Link(g.modules[s.Root], "maps_to", sourceMap, "", appgraph.Observed)
	for _, source := range s.Map.Sources {
		row := Module{Kind: SourceKind, Path: source.Path, File: s.Path}
		if source.Content != nil {
			row.Size, row.SHA256 = len(*source.Content), SourceDigest(*source.Content)
		}
		row.NodeID = g.Add(appgraph.Node{Kind: SourceKind, Identity: row.Path + "#" + row.SHA256, Label: row.Path, Basis: appgraph.Observed, SHA256: row.SHA256})
		if g.Link(sourceMap, "contains", row.NodeID, "", appgraph.Observed); !g.sources[row.NodeID] {
			g.sources[row.NodeID], g.Modules = true, append(g.Modules, row)
			g.Statistics.Sources++
		}
	}
}

// SourceDigest hashes a text without its byte order mark and carriage returns, which a checkout may change.
func SourceDigest(text string) string {
	return digest([]byte(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")))
}

func (g *grapher) addImports(s *survey) {
	for _, i := range s.imports {
		target, label := g.modules[i.Module], ""
		if i.Module == nil {
			kind := "package"
			if i.Bundled || strings.HasPrefix(i.Specifier, ".") || strings.Contains(i.Specifier, script.Unknown) {
				kind = "unknown"
			}
			target = g.Add(appgraph.Node{Kind: kind, Identity: "import:" + i.Specifier, Label: i.Specifier, Basis: appgraph.Observed})
		}
		if i.Lazy {
			label = "on demand"
		}
		g.Link(g.modules[i.from], "imports", target, label, appgraph.Observed)
	}
	for _, tag := range s.Tags {
		if target := g.Script(g.locate(s.Path, tag.Source)); target != nil {
			g.Link(g.modules[s.Root], "loads", g.modules[target.Root], "script", appgraph.Observed)
		}
	}
	// Modules that share a scope have no imports left but their calls.
	for _, c := range s.calls {
		from, to := s.ModuleAt(c.Node.Start()), c.Callee.Script.ModuleAt(c.Callee.Entry)
		if from != to && from.Statements != nil && to.Statements != nil {
			g.Link(g.modules[from], "imports", g.modules[to], "", appgraph.Derived)
		}
	}
}

func (g *grapher) addPackages() {
	for _, f := range g.sorted {
		m, ok := g.manifests[path.Dir(f.Path)]
		if !ok || path.Base(f.Path) != "package.json" {
			continue
		}
		id := g.Add(appgraph.Node{
			Kind: "package", Identity: f.Path, Label: cmp.Or(m.Name, f.Path), Basis: appgraph.Observed, Path: f.Path, SHA256: f.SHA256,
			Properties: map[string]string{"version": m.Version},
		})
		main := g.Script(g.complete(path.Dir(f.Path)))
		if main == nil {
			continue
		}
		g.Link(id, "loads", g.modules[main.Root], "main", appgraph.Observed)
		if g.Summary.Windows+g.Summary.IPC.Handlers > 0 && !strings.Contains(f.Path, "node_modules/") {
			g.Link(id, "contains", g.process("electron-main", main.Path), "", appgraph.Derived)
		}
	}
}

// process adds the node that says in which of Electron's processes a file runs.
func (g *grapher) process(kind, file string) string {
	id := g.Add(appgraph.Node{Kind: kind, Identity: file, Label: file, Basis: appgraph.Derived, Path: file})
	if s := g.Script(file); s != nil {
		g.Link(id, "loads", g.modules[s.Root], "", appgraph.Derived)
	}
	return id
}

// FunctionNode describes a function or a bundled module.
func FunctionNode(f *script.Function) appgraph.Node {
	s := f.Script
	n := appgraph.Node{
		Kind: FunctionKind, Identity: fmt.Sprintf("%s#%#x", s.Path, f.Address()), Label: f.Label(), Basis: appgraph.Derived, Path: s.Path,
		Properties: map[string]string{"address": fmt.Sprintf("%#x", f.Address()), "location": s.Location(f.Start())},
	}
	if f.Module != nil {
		n.Kind = ModuleKind
	} else if original := f.Original(); original != "" {
		n.Properties["original_source"] = original
	}
	return n
}

func (g *grapher) function(f *script.Function) string {
	if f.Module != nil {
		return g.modules[f.Module]
	}
	if g.functions[f] == "" {
		n := FunctionNode(f)
		n.Kind, n.Label = cmp.Or(g.roles[f].Kind, n.Kind), cmp.Or(g.roles[f].Label, n.Label)
		g.functions[f] = g.Add(n)
		g.Link(g.modules[f.Script.ModuleAt(f.Entry)], "contains", g.functions[f], "", appgraph.Derived)
	}
	return g.functions[f]
}

// addCalls adds the chains of calls that end in a finding: all of those that start in a handler,
// and the last steps of the rest. The whole call graph would drown them.
func (g *grapher) addCalls(surveys []*survey, found []*finding) {
	const nearby, farthest = 2, 8
	type arc struct{ from, to *script.Function }
	callees, callers := map[*script.Function][]*script.Function{}, map[*script.Function][]*script.Function{}
	written := map[arc]bool{}
	join := func(from, to *script.Function) {
		if _, known := written[arc{from, to}]; !known && from != to {
			written[arc{from, to}], callees[from], callers[to] = false, append(callees[from], to), append(callers[to], from)
		}
	}
	for _, s := range surveys {
		for _, c := range s.calls {
			from := s.FunctionAt(c.Node.Start())
			join(from, c.Callee)
			written[arc{from, c.Callee}] = true
		}
		// A function that is passed on from inside another is taken to run on its behalf.
		for _, f := range s.Functions[1:] {
			if f.Parent.Module == nil && g.roles[f].Kind == "" && f.IsCallback() {
				join(f.Parent, f)
			}
		}
	}
	var holders, handlers []*script.Function
	for _, f := range found {
		if f.subject != bridge {
			holders = append(holders, f.from)
		}
		if f.handler != nil {
			handlers = append(handlers, f.handler)
		}
		if f.subject == bridge && f.handler != nil {
			holders = append(holders, f.handler)
		}
	}
	distances, handled := reach(holders, callers, farthest), reach(handlers, callees, farthest)
	for callee, distance := range distances {
		for _, caller := range callers[callee] {
			if _, inHandler := handled[caller]; inHandler || distance < nearby {
				basis := appgraph.Inferred
				if written[arc{caller, callee}] {
					basis = appgraph.Derived
				}
				g.Link(g.function(caller), "calls", g.function(callee), "", basis)
			}
		}
	}
}

// reach returns the distance of each function within limit steps of the first.
func reach(first []*script.Function, next map[*script.Function][]*script.Function, limit int) map[*script.Function]int {
	distances := map[*script.Function]int{}
	for distance := 0; distance <= limit && first != nil; distance++ {
		var further []*script.Function
		for _, f := range first {
			if _, known := distances[f]; !known {
				distances[f], further = distance, append(further, next[f]...)
			}
		}
		first = further
	}
	return distances
}
