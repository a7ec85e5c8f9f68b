package script

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"rea/internal/lang/js/sourcemap"
	"rea/internal/lang/js/syntax"
)

// A Module is a file, or one of the inputs that a bundler put in it.
type Module struct {
	Script *Script
	// ID is what the bundler's loader knows it by, and Name its path where that is known.
	ID, Name string
	Bundler  string // webpack (which Rspack imitates), browserify, metro, amd, esbuild, rollup or source-map
	syntax.Range
	// Factory is the function that wraps it. Without one it is a run of Statements in a shared scope.
	Factory    syntax.Node
	Statements []syntax.Node
	Parent     *Module
	// Needs are the dependencies that are declared beside the code.
	Needs []string

	aliases   map[string]string // Browserify's specifiers, to IDs
	reexports []syntax.Node
	exported  []string
	function  *Function
}

// Module returns the bundled module with an ID, or nil.
func (s *Script) Module(id string) *Module { return s.byID[id] }

// Label names m for a reader.
func (m *Module) Label() string { return cmp.Or(m.Name, "module_"+m.ID) }

// A role is what a bundler made a variable for.
type role struct {
	kind   roleKind
	module *Module
	need   string
}

type roleKind uint8

const (
	loaderRole  roleKind = iota + 1 // require
	moduleRole                      // module
	exportsRole                     // exports
	wrapperRole                     // runs the module and returns its exports
	needRole                        // an AMD dependency
)

// wrap records a module whose factory's parameters have these roles.
func (s *Script) wrap(bundler, id string, factory syntax.Node, parameters ...roleKind) *Module {
	m := &Module{Script: s, ID: id, Bundler: bundler, Range: factory.Range(), Factory: factory}
	if strings.ContainsAny(id, "/.") || bundler == "amd" {
		m.Name = sourcemap.CleanPath(id)
	}
	parameter := factory.Child(1).First()
	for _, kind := range parameters {
		s.cast(parameter, role{kind: kind, module: m})
		parameter = parameter.Next()
	}
	if s.Modules = append(s.Modules, m); s.byID[id] == nil {
		s.byID[id] = m
	}
	return m
}

func (s *Script) cast(variable syntax.Node, r role) {
	if b := variable.Binding(); b.Exists() && r.kind != 0 {
		s.roles[b] = r
	}
}

// split finds the modules.
func (s *Script) split() {
	for _, tree := range s.Trees {
		s.findFactories(tree)
	}
	wrapped := map[string]bool{}
	for _, m := range s.Modules {
		if m.Name == "" {
			m.Name = s.mainSource(m.Range)
		}
		wrapped[m.Name] = true
	}
	for _, tree := range s.Trees {
		s.findRuns(tree)
	}
	// A map also gives a source the code that wraps it, or calls its wrapper.
	s.Modules = slices.DeleteFunc(s.Modules, func(m *Module) bool { return m.Bundler == "source-map" && wrapped[m.Name] })
	slices.SortStableFunc(s.Modules, func(a, b *Module) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	s.Modules = slices.CompactFunc(s.Modules, func(a, b *Module) bool { return a.Factory.Exists() && a.Factory == b.Factory })
	open := s.Root
	for _, m := range s.Modules {
		for open != s.Root && m.Start >= open.End {
			open = open.Parent
		}
		m.Parent, open = open, m
	}
}

// mainSource returns the source that most of a range comes from.
func (s *Script) mainSource(r syntax.Range) (best string) {
	const samples = 8
	votes := map[string]int{}
	for i := 1; i < samples && s.Map != nil; i++ {
		// The wrapper at the start still counts as the previous module's.
		if source := s.SourceAt(r.End - 2 - (r.End-r.Start)*(i-1)/(samples+2)); source != "" {
			if votes[source]++; votes[source] > votes[best] {
				best = source
			}
		}
	}
	return best
}

// ModuleAt returns the innermost module around an offset.
func (s *Script) ModuleAt(offset int) *Module {
	i := sort.Search(len(s.Modules), func(i int) bool { return s.Modules[i].Start > offset }) - 1
	if i < 0 {
		return s.Root
	}
	m := s.Modules[i]
	for m != s.Root && !m.Contains(offset) {
		m = m.Parent
	}
	return m
}

// findRuns splits scope-hoisted code where a source map or the bundler's comments show its inputs.
func (s *Script) findRuns(tree *syntax.Tree) {
	if s.Map == nil && len(tree.Comments) == 0 {
		return
	}
	var visit func(n syntax.Node, depth int)
	visit = func(n syntax.Node, depth int) {
		s.splitStatements(n)
		for statement := range n.Children(0) {
			statement.Walk(func(inner syntax.Node) bool {
				if inner.Kind() != syntax.Function {
					return inner.Kind() != syntax.Class
				}
				// Bundlers nest their output in a few functions that are called or passed on at once.
				if body := inner.Child(2); depth < 4 && inner.Parent().Kind() == syntax.Call {
					if body.Kind() != syntax.Block {
						body = body.First().Child(2)
					}
					if body.Kind() == syntax.Block && body.Len() > n.Len()/4 {
						visit(body, depth+1)
					}
				}
				return false
			})
		}
	}
	visit(tree.Root(), 0)
}

func (s *Script) splitStatements(block syntax.Node) {
	var runs []*Module
	previous := block.Start()
	for statement := range block.Children(0) {
		bundler, name := headingIn(block.Tree(), syntax.Range{Start: previous, End: statement.Start()})
		if previous = statement.End(); name == "" {
			bundler, name = "source-map", s.SourceAt(statement.Start()+min(statement.Len()-1, len("function ")))
		}
		if name != "" && (runs == nil || runs[len(runs)-1].Name != name && (bundler != "source-map" || runs[len(runs)-1].Bundler == bundler)) {
			runs = append(runs, &Module{Script: s, ID: name, Name: name, Bundler: bundler, Range: statement.Range()})
		}
		if runs != nil {
			run := runs[len(runs)-1]
			run.End, run.Statements = statement.End(), append(run.Statements, statement)
		}
	}
	if len(runs) < 2 {
		return
	}
	factories := slices.SortedFunc(slices.Values(s.Modules), func(a, b *Module) int { return a.Start - b.Start })
	for _, run := range runs {
		// A run that only holds a wrapped module is that module.
		i := sort.Search(len(factories), func(i int) bool { return factories[i].Start >= run.Start })
		if i == len(factories) || factories[i].Start >= run.End || len(run.Statements) > 1 && factories[i].Name != run.Name {
			s.Modules = append(s.Modules, run)
		} else if factories[i].Name == "" && run.Bundler != "source-map" {
			factories[i].Name = run.Name
		}
	}
}

// headingIn returns the input that the last comment in a gap between statements names.
func headingIn(tree *syntax.Tree, gap syntax.Range) (bundler, name string) {
	comments := tree.Comments
	for i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= gap.Start }); i < len(comments) && comments[i].End <= gap.End; i++ {
		text := tree.Source[comments[i].Start:comments[i].End]
		for _, form := range [][2]string{{"// CONCATENATED MODULE: ", "webpack"}, {"// ./", "webpack"}, {"//#region ", "rollup"}, {"// ", "esbuild"}} {
			if rest, ok := strings.CutPrefix(text, form[0]); ok && isSourcePath(rest) {
				bundler, name = form[1], sourcemap.CleanPath(rest)
				break
			}
		}
	}
	return bundler, name
}

func isSourcePath(text string) bool {
	dot := strings.LastIndexByte(text, '.')
	return dot > 0 && !strings.ContainsAny(text, " :(") &&
		slices.Contains([]string{"js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "json", "vue", "svelte"}, text[dot+1:])
}
