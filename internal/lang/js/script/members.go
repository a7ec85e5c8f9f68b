package script

import (
	"strings"

	"rea/internal/lang/js/syntax"
)

// A member is a property of a module's exports, or of whatever a node stands for.
// A class, its prototype and its instances count as one holder.
type member struct {
	module *Module
	holder syntax.Node
	name   string
}

const (
	// wholeExports names what is assigned to module.exports itself.
	wholeExports = "\x00"
	// smallObject is the length up to which a literal is searched rather than indexed.
	smallObject = 200
)

// gatherMembers records what the script stores in properties and exports, in source order.
func (s *Script) gatherMembers() {
	for _, tree := range s.Trees {
		for n := range tree.All() {
			switch n.Kind() {
			case syntax.Assign:
				if name, ok := n.First().Key(); ok {
					value := n.Child(1)
					if n.Op() != "=" && n.Op() != "||=" && n.Op() != "??=" {
						value = n.First()
					}
					s.store(s.Value(n.First().First()), name, value)
				} else if value := n.Child(1); value.Kind() == syntax.Call && value.Child(1).Kind() == syntax.String && strings.HasSuffix(value.Child(1).Value(), ".node") {
					s.addons[n.First().Binding()] = append(s.addons[n.First().Binding()], value)
				}
			case syntax.Property:
				if name, ok := n.Key(); ok && isIndexed(n.Parent()) && !n.Has(syntax.Setter) {
					s.define(member{holder: n.Parent(), name: name}, valueOf(n))
				}
			case syntax.Call:
				s.gatherDefinitions(n)
			case syntax.Export, syntax.ExportList:
				s.gatherExports(n)
			}
		}
	}
}

func isIndexed(holder syntax.Node) bool {
	return holder.Kind() == syntax.Class || holder.Len() > smallObject && !holder.Has(syntax.Pattern)
}

// valueOf returns what reading a Property gives.
func valueOf(property syntax.Node) syntax.Node {
	if result := resultOf(property.Child(1)); property.Has(syntax.Getter) && result.Exists() {
		return result
	}
	return property.Child(1)
}

func (s *Script) store(holder Value, name string, value syntax.Node) {
	switch {
	case holder.isModuleObject && name == "exports":
		holder.isModuleObject, name = false, wholeExports
		for property := range value.Children(0) {
			if key, ok := property.Key(); ok && value.Kind() == syntax.Object {
				s.noteExport(key, property.Child(1))
			}
		}
	case holder.Path != "" || holder.Module == nil && !holder.Node.Exists() || name == "__esModule":
		return
	}
	if !s.define(member{holder.Module, holder.Node, name}, value) || name == wholeExports {
		return
	}
	if holder.Module != nil {
		holder.Module.exported = append(holder.Module.exported, name)
		s.noteExport(name, value)
	} else if k := value.Binding().Value().Kind(); holder.Node.Parent().Kind() == syntax.Parameters && (k == syntax.Class || k == syntax.Function) {
		// A UMD wrapper passes the exports in.
		s.noteExport(name, value)
	} else if holder.Node.Kind() == syntax.Object && !field(holder.Node, name).Exists() {
		s.added[holder.Node] = append(s.added[holder.Node], name)
	}
}

// define reports whether the member is new. One that is given two values has none that is known.
func (s *Script) define(m member, value syntax.Node) bool {
	for value.Is(syntax.Assign, "=") {
		value = value.Child(1)
	}
	if !value.Exists() || value.IsUndefined() || value.Text() == "null" {
		return false
	}
	_, known := s.members[m]
	if known && m.name != wholeExports {
		value = syntax.Node{}
	}
	s.members[m] = value
	return !known
}

// noteExport remembers a variable's exported name, which outlives minifying.
func (s *Script) noteExport(name string, value syntax.Node) {
	if b := value.Binding(); b.Exists() && name != "default" && len(name) > 2 && s.exportedAs[b] == "" {
		s.exportedAs[b] = name
	}
}

// gatherDefinitions takes Object.defineProperty, and the helpers with which bundlers define exports.
func (s *Script) gatherDefinitions(call syntax.Node) {
	callee, holder, what := call.First(), call.Child(1), call.Child(2)
	isWebpacks := callee.Named("d") && s.roles[callee.First().Binding()].kind == loaderRole
	switch helper := callee.Binding().Value(); {
	case what.Kind() == syntax.String && isWebpacks:
		s.store(s.Value(holder), what.Value(), resultOf(what.Next()))
	case what.Kind() == syntax.String && callee.Named("defineProperty"):
		value := what.Next().Field("value")
		if !value.Exists() {
			value = resultOf(what.Next().Field("get"))
		}
		s.store(s.Value(holder), what.Value(), value)
	case what.Kind() == syntax.Object && (isWebpacks || helper.Len() < 300 && strings.Contains(helper.Text(), "enumerable")):
		target := s.Value(holder)
		for property := range what.Children(0) {
			if name, ok := property.Key(); ok {
				s.store(target, name, resultOf(property.Child(1)))
				s.noteExport(name, resultOf(property.Child(1)))
			}
		}
	case callee.Named("dlopen") && s.Value(holder).isModuleObject:
		s.store(s.Value(holder), "exports", call)
	case callee.Text() == "__exportStar" || callee.Named("__exportStar"):
		if m := s.Value(what).Module; m != nil {
			m.reexports = append(m.reexports, holder)
		}
	}
}

func (s *Script) gatherExports(n syntax.Node) {
	exports, declaration := Value{Module: s.Root}, n.First()
	switch {
	case n.Kind() == syntax.ExportList:
		for specifier := range n.Children(2) {
			if name := specifier.Child(1); !name.Exists() {
				s.Root.reexports = append(s.Root.reexports, n)
			} else if n.First().Exists() {
				s.store(exports, name.Value(), specifier)
			} else {
				s.store(exports, name.Value(), specifier.First())
			}
		}
	case n.Has(syntax.Default):
		s.store(exports, "default", declaration)
	case declaration.Kind() == syntax.Var:
		for declarator := range declaration.Children(0) {
			declarator.First().Walk(func(name syntax.Node) bool {
				if name.Kind() == syntax.Identifier && name.Has(syntax.Declares) {
					s.store(exports, name.Value(), name)
				}
				return name.Kind() != syntax.Function
			})
		}
	default:
		s.store(exports, declaration.First().Value(), declaration)
	}
}

// resultOf returns the one thing that a short function returns, or that one called on the spot ends with.
func resultOf(function syntax.Node) (result syntax.Node) {
	if function.Kind() != syntax.Function {
		return result
	}
	if function.Len() > 2000 {
		if body := function.Child(2); function.Parent().Kind() == syntax.Call && function.Parent().First() == function {
			if last := body.Last(); last.Is(syntax.Jump, "return") {
				return last.First()
			}
		}
		return result
	}
	for value := range function.Returns() {
		if result.Exists() {
			return syntax.Node{}
		}
		result = value
	}
	return result
}
