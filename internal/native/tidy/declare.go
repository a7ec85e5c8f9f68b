package tidy

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A position is the chain of statements that leads to a mention, from the outermost.
type position []place

// A place is a statement in a list.
type place struct {
	list  *[]*stmt
	index int
}

// An extent says where a variable is mentioned.
type extent struct {
	first position
	// depth counts the lists of first that hold every mention.
	depth int
	// oneStatement says that the statement of the first mention holds all the others.
	oneStatement bool
}

// A jump is a goto.
type jump struct {
	from  position
	label string
}

// A survey finds the extent of each variable.
type survey struct {
	order   []*csyntax.Var // by first mention
	extents map[*csyntax.Var]*extent
	labels  map[string]position
	gotos   []jump
	// crossed holds the statements that a goto passes over, into their scope.
	crossed  map[*stmt]bool
	labelled map[*[]*stmt]bool // the lists with a label in them, at any depth
}

// Declare declares each local where it is first assigned, if every other
// mention follows in that block; otherwise at the top of the function.
// With forCXX no goto passes a declaration that has a value, which C++ forbids.
func Declare(f *csyntax.Function, forCXX bool) {
	found := survey{labels: map[string]position{}, crossed: map[*stmt]bool{}, extents: map[*csyntax.Var]*extent{}, labelled: map[*[]*stmt]bool{}}
	found.visit(&f.Body, nil)
	if forCXX {
		found.findCrossed()
	}
	var top []*csyntax.Var
	for _, v := range found.order {
		if slices.Contains(f.Params, v) {
			continue
		}
		s := found.definition(v, &f.Body)
		if s == nil {
			top = append(top, v)
			continue
		}
		s.Kind = csyntax.Declare
		s.Vars = []*csyntax.Var{v}
		s.X = s.X.Y
	}
	f.Body = append(groupByType(top), f.Body...)
}

func (found *survey) visit(list *[]*stmt, outer position) {
	for i, s := range *list {
		here := append(outer, place{list, i}) // reused, and cloned where it is kept
		note := func(e *expr) {
			if e.Var != nil {
				found.mention(e.Var, here)
			}
		}
		if s.Init != nil {
			s.Init.X.Walk(note)
		}
		if s.Kind == csyntax.Goto {
			found.gotos = append(found.gotos, jump{slices.Clone(here), s.Text})
		}
		if s.Kind == csyntax.Label {
			found.labels[s.Text] = slices.Clone(here)
			for _, at := range here {
				found.labelled[at.list] = true
			}
		}
		s.X.Walk(note)
		s.Step.Walk(note)
		for _, inner := range s.Lists() {
			found.visit(inner, here)
		}
	}
}

func (found *survey) findCrossed() {
	for _, j := range found.gotos {
		for depth, to := range found.labels[j.label] {
			first := 0
			if depth < len(j.from) && j.from[depth].list == to.list {
				first = j.from[depth].index
			}
			for _, s := range (*to.list)[min(first, to.index):to.index] {
				found.crossed[s] = true
			}
		}
	}
}

func (found *survey) mention(v *csyntax.Var, here position) {
	x := found.extents[v]
	if x == nil {
		found.extents[v] = &extent{first: slices.Clone(here), depth: len(here), oneStatement: true}
		found.order = append(found.order, v)
		return
	}
	shared := 0
	for shared < min(x.depth, len(here)) && x.first[shared].list == here[shared].list {
		shared++
	}
	x.depth = shared
	if shared < len(x.first) || x.first[shared-1] != here[shared-1] {
		x.oneStatement = false
	}
}

// definition returns the assignment that can become v's declaration, or nil.
func (found *survey) definition(v *csyntax.Var, body *[]*stmt) *stmt {
	x := found.extents[v]
	if v.InMemory || x.depth < len(x.first) {
		return nil
	}
	at := x.first[len(x.first)-1]
	// A jump into the block, past the assignment, would find the variable without its earlier value.
	if at.list != body && found.labelled[at.list] && v.Joined {
		return nil
	}
	s := (*at.list)[at.index]
	// for (int i = 0; ...)
	if s.Init != nil && x.oneStatement && !found.labelled[&s.Body] {
		s = s.Init
	}
	if assigned(s) != v || found.crossed[s] || s.X.Y.Mentions(v) > 0 {
		return nil
	}
	return s
}

// variablesPerLine is the most that one declaration names.
const variablesPerLine = 10

// groupByType puts variables of one plain type in one declaration.
func groupByType(variables []*csyntax.Var) []*stmt {
	var out []*stmt
	for _, v := range variables {
		spelling := v.Type.String()
		at := slices.IndexFunc(out, func(s *stmt) bool {
			return len(s.Vars) < variablesPerLine && s.Vars[0].Type.String() == spelling && !isQualified(s.Vars[0])
		})
		// Part of such a type follows the name, as in int a[4] and void (*f)(void).
		surroundsName := v.Type.Kind == ctype.Array || strings.Contains(spelling, "(")
		if at < 0 || surroundsName || isQualified(v) {
			out = append(out, &stmt{Kind: csyntax.Declare, Vars: []*csyntax.Var{v}})
		} else {
			out[at].Vars = append(out[at].Vars, v)
		}
	}
	return out
}

func isQualified(v *csyntax.Var) bool { return v.Volatile || v.Alignment != 0 }
