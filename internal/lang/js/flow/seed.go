package flow

import (
	"strconv"
	"strings"

	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/sourcemap"
	"rea/internal/lang/js/syntax"
)

// A Seed says where a trace starts.
type Seed struct {
	Kind  string `json:"kind" enum:"literal,property,variable,function,api,location" help:"What value names. An api seed is the calls of something outside, such as fetch."`
	Value string `json:"value" help:"Part of a literal; a name; or path:line:column in a shipped file."`
}

// Find returns at most limit places that the seed names, in files whose path holds within.
func (seed Seed) Find(a *app.Application, within string, limit int) (places []Place) {
	for _, s := range a.Scripts {
		if !strings.Contains(s.Path, within) {
			continue
		}
		matches := seed.matcher(s)
		for _, tree := range s.Trees {
			for n := range tree.All() {
				if n = matches(n); n.Exists() {
					if places = append(places, Place{s, n}); len(places) == limit || seed.Kind == "location" {
						return places
					}
				}
			}
		}
	}
	return places
}

func isTail(name, tail string) bool { return name == tail || strings.HasSuffix(name, "."+tail) }

func (seed Seed) matcher(s *script.Script) func(syntax.Node) syntax.Node {
	offset := seed.offsetIn(s)
	return func(n syntax.Node) syntax.Node {
		matches := false
		switch k := n.Kind(); seed.Kind {
		case "literal":
			matches = (k == syntax.String || k == syntax.Chunk || k == syntax.RegExp) && strings.Contains(n.Value(), seed.Value) || k == syntax.Number && n.Value() == seed.Value
		case "property":
			if matches = n.Named(seed.Value); k == syntax.Property {
				n = n.Child(1)
			}
		case "variable":
			matches = k == syntax.Identifier && n.Binding().Declaration() == n && (n.Text() == seed.Value || s.VariableName(n) == seed.Value)
		case "function":
			if k == syntax.Function || k == syntax.Class {
				f := script.Value{Script: s, Node: n}.Function()
				matches = f != nil && isTail(f.Label(), seed.Value)
			}
		case "api":
			matches = (k == syntax.Call || k == syntax.New) && isTail(s.Callee(n).Path, seed.Value)
		case "location":
			if matches = n.Range().Contains(offset); k == syntax.Name {
				n = n.Parent()
			}
		}
		if !matches {
			return syntax.Node{}
		}
		return n
	}
}

// offsetIn returns where a location is in s, or -1.
func (seed Seed) offsetIn(s *script.Script) int {
	rest, ok := strings.CutPrefix(seed.Value, s.Path+":")
	first, second, _ := strings.Cut(rest, ":")
	line, _ := strconv.ParseInt(first, 10, 32)
	column, _ := strconv.ParseInt(second, 10, 32)
	if !ok || seed.Kind != "location" {
		return -1
	}
	return s.Offset(sourcemap.Place{Line: int32(line - 1), Column: int32(column - 1)})
}
