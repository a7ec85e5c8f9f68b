package script

import (
	"path"
	"strconv"
	"strings"

	"rea/internal/lang/js/syntax"
)

// An Import is a use of another module.
type Import struct {
	// Specifier is as written, or the bundler's ID. A part that is not constant is Unknown.
	Specifier string
	Module    *Module // if it was found
	// Bundled says that Specifier is an ID, and Lazy that the module is loaded on demand.
	Bundled, Lazy bool
}

// Import returns what a declaration or a call imports.
func (s *Script) Import(n syntax.Node) (Import, bool) { return newEvaluator().importOf(s, n) }

func (s *Script) file(specifier string) Import {
	i := Import{Specifier: strings.TrimPrefix(specifier, "node:")}
	if s.Linker != nil {
		i.Module = s.Linker.File(s, specifier)
	}
	return i
}

// Need returns the module that one inside a bundle asks for.
func (m *Module) Need(id string) Import {
	s := m.Script
	if alias, ok := m.aliases[id]; ok && s.byID[alias] != nil {
		id = alias
	} else if m.Bundler == "browserify" {
		return s.file(id)
	} else if m.Bundler == "amd" && strings.HasPrefix(id, ".") {
		id = path.Join(path.Dir(m.ID), id)
	}
	i := Import{Specifier: id, Module: s.byID[id], Bundled: true}
	if i.Module == nil && s.Linker != nil {
		i.Module = s.Linker.Chunked(s, id)
	}
	if i.Module == nil && m.Bundler == "amd" {
		return s.file(id)
	}
	return i
}

func (e *evaluator) importOf(s *Script, n syntax.Node) (Import, bool) {
	callee, argument := n.First(), n.Child(1)
	switch n.Kind() {
	case syntax.Import, syntax.ExportList:
		if !callee.Exists() {
			return Import{}, false
		}
		return s.file(callee.Value()), true
	case syntax.Call:
	default:
		return Import{}, false
	}
	lazy := callee.Kind() == syntax.Keyword && callee.Text() == "import"
	// webpack's import() ends in .then(loader.bind(loader, id)).
	if callee.Named("bind") && s.roles[argument.Binding()].kind == loaderRole {
		callee, argument, lazy = argument, argument.Next(), true
	}
	r := s.roles[callee.Binding()]
	switch {
	case r.kind == wrapperRole:
		return Import{Specifier: r.module.ID, Module: r.module, Bundled: true}, true
	case !argument.Exists():
	case r.kind == loaderRole:
		id, exact := e.text(s, argument)
		if index, err := strconv.Atoi(argument.Child(1).Value()); argument.Kind() == syntax.Index && err == nil && index >= 0 && index < len(r.module.Needs) {
			id, exact = r.module.Needs[index], true
		}
		i := r.module.Need(id)
		i.Lazy = lazy
		return i, exact
	case lazy || !argument.Next().Exists() && e.isRequire(s, callee):
		specifier, _ := e.text(s, argument)
		i := s.file(specifier)
		i.Lazy = lazy
		return i, true
	}
	return Import{}, false
}

func (e *evaluator) isRequire(s *Script, callee syntax.Node) bool {
	if callee.Text() == "require" || callee.Named("require") && callee.First().Kind() == syntax.Identifier && !callee.First().Binding().Exists() {
		return true
	}
	// A module makes its own with createRequire, and esbuild wraps the host's.
	value := callee.Binding().Value()
	return value.Kind() == syntax.Call && value.Len() < 600 &&
		(strings.Contains(value.Text(), "Dynamic require of") || e.value(s, value.First()).Path == "module.createRequire")
}

// imported returns what an import gives. A site is the node that stands for something outside.
func (e *evaluator) imported(s *Script, i Import, site syntax.Node) Value {
	switch {
	case i.Module != nil:
		return e.exports(i.Module)
	case i.Bundled:
		return Value{Script: s, Node: site}
	}
	return Value{Script: s, Node: site, Package: i.Specifier, Path: i.Specifier}
}

func (e *evaluator) exports(m *Module) Value {
	if whole := m.Script.members[member{module: m, name: wholeExports}]; whole.Exists() {
		return e.value(m.Script, whole)
	}
	return Value{Script: m.Script, Module: m}
}

// Exports returns what importing m gives.
func (m *Module) Exports() Value { return newEvaluator().exports(m) }

// ExportNames lists the names that m exports, in source order.
func (m *Module) ExportNames() []string {
	whole := m.Exports()
	if whole.Module != nil {
		return whole.Module.exported
	}
	if whole.Node.Kind() != syntax.Object {
		return []string{"default"}
	}
	var names []string
	for property := range whole.Node.Children(0) {
		if key, ok := property.Key(); ok {
			names = append(names, key)
		}
	}
	return append(names, whole.Script.added[whole.Node]...)
}
