package script

import (
	"strconv"
	"strings"

	"rea/internal/lang/js/syntax"
)

// findFactories recognises each bundler by the shape of its output, since minifiers leave no names.
func (s *Script) findFactories(tree *syntax.Tree) {
	tables := map[syntax.Node]bool{}
	for n := range tree.All() {
		switch n.Kind() {
		case syntax.Call:
			if table := s.webpackTable(n); table.Exists() && !tables[table] {
				tables[table] = true
				s.webpack(table)
			}
			s.metro(n)
			s.amd(n)
			s.esbuild(n)
		case syntax.Object:
			s.browserify(n)
		case syntax.Function:
			s.rollup(n)
		}
	}
}

// webpackTable returns the table of factories that a call adds, or runs one of.
func (s *Script) webpackTable(call syntax.Node) syntax.Node {
	callee := call.First()
	if chunk := call.Child(1); callee.Named("push") && chunk.Kind() == syntax.Array && chunk.First().Kind() == syntax.Array && callee.First().Kind() == syntax.Assign {
		return chunk.Child(1)
	}
	if callee.IsGlobal("webpackJsonp") {
		return call.Child(2)
	}
	// The loader calls table[id](module, module.exports, loader), perhaps through call.
	module := call.Child(1)
	if callee.Named("call") {
		callee, module = callee.First(), module.Next()
	}
	if callee.Kind() != syntax.Index || !module.Next().Named("exports") || !module.Next().Next().Binding().Exists() {
		return syntax.Node{}
	}
	s.cast(module.Next().Next(), role{kind: loaderRole, module: s.Root})
	return s.Value(callee.First()).Node
}

func (s *Script) webpack(table syntax.Node) {
	index := 0
	// A table that starts at a high ID is written Array(n).concat([...]).
	if table.Kind() == syntax.Call && table.First().Named("concat") {
		index, _ = strconv.Atoi(table.First().First().Child(1).Value())
		table = table.Child(1)
	}
	if table.Kind() != syntax.Array && table.Kind() != syntax.Object {
		return
	}
	for entry := range table.Children(0) {
		id, factory := strconv.Itoa(index), entry
		if key, ok := entry.Key(); ok {
			id, factory = key, entry.Child(1)
		}
		if index++; factory.Kind() == syntax.Function {
			s.wrap("webpack", id, factory, moduleRole, exportsRole, loaderRole)
		}
	}
}

// browserify takes {id: [function (require, module, exports) {}, {specifier: id}]}.
func (s *Script) browserify(table syntax.Node) {
	if table.Parent().Kind() != syntax.Call {
		return
	}
	for entry := range table.Children(0) {
		pair := entry.Child(1)
		if _, ok := entry.Key(); !ok || pair.Kind() != syntax.Array || pair.First().Kind() != syntax.Function || pair.Child(1).Kind() != syntax.Object {
			return
		}
	}
	for entry := range table.Children(0) {
		id, _ := entry.Key()
		m := s.wrap("browserify", id, entry.Child(1).First(), loaderRole, moduleRole, exportsRole)
		m.aliases = map[string]string{}
		for alias := range entry.Child(1).Child(1).Children(0) {
			specifier, _ := alias.Key()
			m.aliases[specifier] = alias.Child(1).Value()
		}
	}
	// The specifiers are all that is left of the modules' names.
	for entry := range table.Children(0) {
		for alias := range entry.Child(1).Child(1).Children(0) {
			if m := s.byID[alias.Child(1).Value()]; m != nil && m.Name == "" && s.Map == nil {
				specifier, _ := alias.Key()
				m.Name = strings.TrimLeft(specifier, "./")
			}
		}
	}
}

// metro takes __d(function (global, require, importDefault, importAll, module, exports, needs) {}, id, [ids], name).
func (s *Script) metro(call syntax.Node) {
	factory := call.Child(1)
	if factory.Kind() != syntax.Function || !call.First().IsGlobal("__d") || !call.Child(2).Exists() {
		return
	}
	roles := []roleKind{0, loaderRole, loaderRole, loaderRole, moduleRole, exportsRole}
	if factory.Child(1).Count() < 7 {
		roles = []roleKind{0, loaderRole, moduleRole, exportsRole}
	}
	m := s.wrap("metro", call.Child(2).Value(), factory, roles...)
	for need := range call.Child(3).Children(0) {
		if need.Kind() == syntax.Property {
			need = need.Child(1)
		}
		m.Needs = append(m.Needs, need.Value())
	}
	if name := call.Child(4); name.Kind() == syntax.String {
		m.Name = name.Value()
	}
}

// amd takes define(name, [needs], function () {}). Visual Studio Code's build keeps the names in
// one array, and writes define(names[0], pick([1, 2]), ...).
func (s *Script) amd(call syntax.Node) {
	name, needs, factory := call.Child(1), call.Child(2), call.Child(3)
	if factory.Kind() != syntax.Function || call.First().Text() != "define" {
		return
	}
	id, exact := s.Constant(name)
	if !exact {
		return
	}
	m, parameter := s.wrap("amd", id, factory), factory.Child(1).First()
	var names Value
	if needs.Kind() == syntax.Call && name.Kind() == syntax.Index {
		names, needs = s.Value(name.First()), needs.Child(1)
	}
	for need := range needs.Children(0) {
		specifier := need.Value()
		if names.Node.Exists() {
			specifier = names.Member(specifier).Node.Value()
		}
		r := role{needRole, m, specifier}
		if kind := map[string]roleKind{"require": loaderRole, "module": moduleRole, "exports": exportsRole}[specifier]; kind != 0 {
			r.kind = kind
		} else {
			m.Needs = append(m.Needs, specifier)
		}
		s.cast(parameter, r)
		parameter = parameter.Next()
	}
}

// esbuild takes var load = helper(factory), where the helper is (factory, cache) => () => ....
// Bun and Rolldown write the same.
func (s *Script) esbuild(call syntax.Node) {
	factory, variable := call.Child(1), call.Parent().First()
	if call.Parent().Kind() != syntax.Declarator || factory.Next().Exists() {
		return
	}
	id := variable.Text()
	if factory.Kind() == syntax.Object && !factory.Child(1).Exists() {
		id, _ = factory.First().Key()
		factory = factory.First().Child(1)
	}
	helper := call.First().Binding().Value()
	lazy := helper.Child(2)
	if factory.Kind() != syntax.Function || helper.Kind() != syntax.Function || helper.Len() > 400 || helper.Child(1).Count() != 2 {
		return
	}
	if lazy.Kind() == syntax.Block {
		lazy = lazy.First().First()
	}
	text := strings.ReplaceAll(lazy.Text(), " ", "")
	if lazy.Kind() == syntax.Function && !lazy.Child(1).First().Exists() && (strings.Contains(text, "exports:{}") || strings.Contains(text, "=0)")) {
		s.cast(variable, role{kind: wrapperRole, module: s.wrap("esbuild", id, factory, exportsRole, moduleRole)})
	}
}

// rollup takes what its CommonJS plug-in writes: function load() { if (loaded) return exports; loaded = 1; ... },
// which a minifier may turn into return loaded || (loaded = 1, ...), exports.
func (s *Script) rollup(function syntax.Node) {
	if !function.Has(syntax.Declares) || function.Child(1).First().Exists() {
		return
	}
	first := function.Child(2).First()
	guard, set, exports := first.First(), first.Next().First(), first.Child(1).First()
	if first.Is(syntax.Jump, "return") {
		if exports = guard.Child(1); guard.Kind() == syntax.Sequence {
			guard = guard.First()
		}
		guard, set = guard.First(), guard.Last()
	} else if first.Kind() != syntax.If || !first.Child(1).Is(syntax.Jump, "return") {
		return
	}
	for set.Kind() == syntax.Sequence {
		set = set.First()
	}
	if flag := guard.Binding(); flag.Exists() && set.Is(syntax.Assign, "=") && set.First().Binding() == flag && set.Child(1).Text() == "1" && flag.Writes() == 1 {
		m := s.wrap("rollup", function.First().Text(), function)
		s.cast(function.First(), role{kind: wrapperRole, module: m})
		s.define(member{module: m, name: wholeExports}, exports)
	}
}
