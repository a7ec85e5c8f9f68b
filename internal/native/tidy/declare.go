package tidy

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A position is the chain of statements that leads to a mention.
type position []step

type step struct {
	list  *[]*stmt
	index int
}

// Declare declares each local where it is first assigned, if every other
// mention follows in that block; otherwise at the top of the function.
func Declare(f *csyntax.Function) {
	first, common := map[*csyntax.Var]position{}, map[*csyntax.Var]int{}
	sameStatement := map[*csyntax.Var]bool{}
	var order []*csyntax.Var
	labelled := map[*[]*stmt]bool{}
	var visit func(list *[]*stmt, at position)
	visit = func(list *[]*stmt, at position) {
		for i, s := range *list {
			here := append(at, step{list, i}) // reused, and cloned where it is kept
			note := func(e *expr) {
				v := e.Var
				if v == nil {
					return
				}
				start, seen := first[v]
				if !seen {
					first[v], common[v], sameStatement[v], order = slices.Clone(here), len(here), true, append(order, v)
					return
				}
				n := 0
				for n < min(common[v], len(here)) && start[n].list == here[n].list {
					n++
				}
				common[v], sameStatement[v] = n, sameStatement[v] && n == len(start) && start[n-1] == here[n-1]
			}
			if s.Init != nil {
				s.Init.X.Walk(note)
			}
			if s.Kind == csyntax.Label {
				for _, outer := range here {
					labelled[outer.list] = true
				}
			}
			s.X.Walk(note)
			s.Step.Walk(note)
			for _, inner := range s.Lists() {
				visit(inner, here)
			}
		}
	}
	visit(&f.Body, nil)
	var top []*csyntax.Var
	for _, v := range order {
		if slices.Contains(f.Params, v) {
			continue
		}
		at := first[v][len(first[v])-1]
		s := (*at.list)[at.index]
		if s.Init != nil && sameStatement[v] && !labelled[&s.Body] {
			s = s.Init
		}
		// A jump past the assignment would find the variable without its earlier value.
		safe := at.list == &f.Body || !labelled[at.list] || !v.Joined
		if e := s.X; common[v] == len(first[v]) && safe && s.Kind == csyntax.Eval && e.Op == "=" && e.X.Var == v && e.Y.Mentions(v) == 0 && !v.InMemory {
			s.Kind, s.Vars, s.X = csyntax.Declare, []*csyntax.Var{v}, e.Y
		} else {
			top = append(top, v)
		}
	}
	f.Body = append(groupByType(top), f.Body...)
}

// groupByType puts variables of one plain type in one declaration.
func groupByType(variables []*csyntax.Var) []*stmt {
	const perLine = 10
	var out []*stmt
	for _, v := range variables {
		at := slices.IndexFunc(out, func(s *stmt) bool { return len(s.Vars) < perLine && s.Vars[0].Type.String() == v.Type.String() })
		if at < 0 || v.Type.Kind == ctype.Array || strings.Contains(v.Type.String(), "(") {
			out = append(out, &stmt{Kind: csyntax.Declare, Vars: []*csyntax.Var{v}})
		} else {
			out[at].Vars = append(out[at].Vars, v)
		}
	}
	return out
}
