package script

import (
	"cmp"
	"strings"

	"rea/internal/lang/js/syntax"
)

const (
	maxQualifiers = 3
	maxNameLength = 80
	// minified is the length up to which a name is taken to be a minifier's.
	minified = 2
)

// nameOf returns the best name for a function, a class or an object, from itself or from where it stands.
func (s *Script) nameOf(n syntax.Node, depth int) string {
	if depth > maxQualifiers {
		return ""
	}
	own := ""
	if n.Kind() == syntax.Function || n.Kind() == syntax.Class {
		own = s.VariableName(n.First())
	}
	if n.Has(syntax.Declares) && len(own) > minified {
		return own
	}
	place := s.placeName(n, depth)
	if last := place[strings.LastIndexByte(place, '.')+1:]; len(last) <= minified && len(own) > minified || place == "" {
		return own
	}
	return place
}

func (s *Script) placeName(n syntax.Node, depth int) string {
	parent := n.Parent()
	if n.Has(syntax.Declares) && parent.Kind() != syntax.Export {
		// Compilers turn a class into a function that is called on the spot and returns the constructor.
		if wrapper := parent.Parent(); wrapper.Parent().Kind() == syntax.Call && wrapper.Parent().First() == wrapper && parent.First() == n {
			if last := lastOf(resultOf(wrapper)); last.Binding() == n.First().Binding() {
				return s.placeName(wrapper.Parent(), depth+1)
			}
		}
		return ""
	}
	switch parent.Kind() {
	case syntax.Declarator:
		return s.VariableName(parent.First())
	case syntax.Assign:
		return s.targetName(parent.First(), depth)
	case syntax.Export:
		if !n.First().Exists() || n.Kind() == syntax.Object {
			return "default"
		}
	case syntax.Property:
		key, ok := parent.Key()
		if !ok {
			key = s.computedKey(parent.First())
		}
		// Babel lists methods as {key: "name", value: function}.
		if key == "value" || key == "get" || key == "set" {
			if name := parent.Parent().First(); name.Named("key") && name.Child(1).Kind() == syntax.String {
				return qualify(s.targetName(parent.Parent().Parent().Parent().Child(1), depth+1), name.Child(1).Value())
			}
		}
		// A getter that only re-exports a variable would hide the function of that name.
		if parent.Parent().Parent().Kind() == syntax.Call && n.Len() < 80 && !n.Child(1).First().Exists() && resultOf(n).Kind() == syntax.Identifier {
			return ""
		}
		return qualify(s.nameOf(parent.Parent(), depth+1), key)
	case syntax.Call, syntax.New:
		return s.argumentName(n, depth)
	}
	return ""
}

func lastOf(n syntax.Node) syntax.Node {
	if n.Kind() == syntax.Sequence {
		return n.Last()
	}
	return n
}

func (s *Script) computedKey(key syntax.Node) string {
	if text, exact := s.Constant(key); exact {
		return text
	}
	name, _ := key.Key()
	return name
}

// argumentName names a listener by its event, as on(close), and what is wrapped by the wrapper's variable.
func (s *Script) argumentName(n syntax.Node, depth int) string {
	call := n.Parent()
	callee, first := call.First(), call.Child(1)
	if n == callee || n.Kind() != syntax.Function {
		return ""
	}
	method, isMethod := callee.Key()
	if !isMethod {
		method = s.VariableName(callee)
	}
	if method != "" && first != n && first.Kind() != syntax.Function {
		text, exact := s.Constant(first)
		if !exact && (method == "on" || method == "once" || strings.HasPrefix(method, "handle")) {
			text, exact = first.Text(), true
		}
		if exact && text != "" && s.Value(first).Node.Kind() != syntax.Number && len(text) < maxNameLength {
			return method + "(" + text + ")"
		}
	}
	if call.Parent().Kind() == syntax.Declarator && call.Kind() == syntax.Call && !isMethod && n == call.Last() {
		return s.placeName(call, depth+1)
	}
	return ""
}

func (s *Script) targetName(target syntax.Node, depth int) string {
	if target.Kind() == syntax.Identifier && s.roles[target.Binding()].kind == 0 && !target.IsGlobal("exports") {
		if class := target.Binding().Value(); depth > 0 && class.Has(syntax.Declares) {
			return s.nameOf(class, depth)
		}
		return s.VariableName(target)
	}
	if target.Text() == "this" {
		if owner := s.Value(target).Node; owner != target && owner.Exists() {
			return s.nameOf(owner, depth+1)
		}
	}
	key, ok := target.Key()
	switch {
	case !ok || depth > maxQualifiers:
		return ""
	case key == "prototype":
		return s.targetName(target.First(), depth+1)
	case key == "exports" && depth == 0:
		name := s.ModuleAt(target.Start()).Label()
		name, _, _ = strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ".")
		return qualify(name, key)
	case key == "exports":
		return ""
	}
	return qualify(s.targetName(target.First(), depth+1), key)
}

func qualify(owner, name string) string {
	if len(name) > maxNameLength {
		return ""
	}
	if owner == "" || name == "" {
		return name
	}
	return owner + "." + name
}

// VariableName returns an Identifier's name in the original source, or as it is exported, or as it is written.
func (s *Script) VariableName(n syntax.Node) string {
	if n.Kind() != syntax.Identifier {
		return ""
	}
	if name := s.originalName(n.Binding()); name != "" {
		return name
	}
	if len(n.Text()) > minified+1 {
		return n.Value()
	}
	return cmp.Or(s.exportedAs[n.Binding()], n.Value())
}

func (s *Script) originalName(b syntax.Binding) string {
	if !b.Exists() {
		return ""
	}
	// Where a name was kept, a mapping may give it the name of what it was inlined for.
	if origin, _ := s.origin(b.Declaration().Start()); b.Declaration().Len() <= minified+1 && syntax.IsIdentifier(origin.Name) {
		return origin.Name
	}
	return ""
}
