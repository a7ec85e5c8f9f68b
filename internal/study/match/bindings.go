package match

import (
	"context"
	"strconv"

	"rea/internal/analysis"
)

// A minifier may give a script's variables any names, so a normal form only numbers them within its function.
// Which variable of the new build one of the old build is follows from how they are declared and used.

// The weights of that evidence.
const (
	useVote         = 2
	declarationVote = 3       // in a short function, which may have been paired with one that is like it
	decisiveVote    = 1 << 20 // a declaration that is surely the same one
	// longestMinified is the length up to which a name may be a minifier's.
	longestMinified = 3
)

// A binding is a variable that a function of a script declares or uses.
type binding struct {
	id, name string
	declared bool
	// initializer is a hash of the tokens that give it its value, or 0, and operands are the variables among them.
	initializer uint64
	operands    []string
}

// A Turn is a variable that a function uses in place of another.
type Turn struct{ Old, New string }

// readBindings lists a function's variables in the order of their first use.
func (b *Build) readBindings(ctx context.Context, f *Function, code []string) error {
	lister, ok := b.program.Engine.(analysis.VariableLister)
	if !ok {
		return nil
	}
	uses, err := lister.VariableUses(ctx, f.Entry)
	places := map[string]int{}
	for i, use := range uses {
		place, known := places[use.ID]
		if !known {
			place, places[use.ID] = len(f.bindings), len(f.bindings)
			f.bindings = append(f.bindings, binding{id: use.ID, name: use.Name})
		}
		v := &f.bindings[place]
		v.declared = v.declared || use.Declares
		if use.Initializer > 0 && v.initializer == 0 {
			v.readInitializer(code, use, uses[i+1:])
		}
	}
	return err
}

func (v *binding) readInitializer(code []string, declaration analysis.VariableUse, later []analysis.VariableUse) {
	const mostTokens = 64
	first := declaration.Token + 1
	tokens := append([]string(nil), code[first:first+min(declaration.Initializer, mostTokens)]...)
	for _, use := range later {
		if use.Token-first >= len(tokens) {
			break
		}
		tokens[use.Token-first] = ""
		v.operands = append(v.operands, use.ID)
	}
	v.initializer = hash(tokens...)
}

// turnedBindings finds the functions that have the same normal form, but use another variable.
func (r *Result) turnedBindings() {
	v := votes[string]{}
	for _, p := range r.Pairs {
		if !p.sameBindings() {
			linkDeclarations(v, p, givenBindingName, givenBindingName)
			continue
		}
		for i, old := range p.Old.bindings {
			l := link[string]{old.id, p.New.bindings[i].id}
			switch {
			case !old.declared:
				v[l] += useVote
			case p.Basis == ByPosition || p.Basis == ByNeighbours || p.Basis == ByTraits:
				v[l] += declarationVote
			default:
				v[l] += decisiveVote
			}
		}
	}
	r.linkInitializers(v)
	contested := v.contested()
	for i := range r.Pairs {
		p := &r.Pairs[i]
		if !p.sameBindings() {
			continue
		}
		for k, old := range p.Old.bindings {
			if now := p.New.bindings[k]; contested[link[string]{old.id, now.id}] {
				p.Changed, p.Turns = true, append(p.Turns, Turn{old.name, now.name})
			}
		}
	}
}

func (p Pair) sameBindings() bool {
	return p.Old.exact == p.New.exact && len(p.Old.bindings) == len(p.New.bindings)
}

func givenBindingName(v binding) (uint64, bool) { return hash(v.name), len(v.name) > longestMinified }

// linkInitializers links what changed functions declare with the same value. The variables
// in that value count as the same if the evidence so far links them.
func (r *Result) linkInitializers(v votes[string]) {
	contested := v.contested()
	counterpart := map[string]string{}
	for l := range v {
		if !contested[l] {
			counterpart[l.from] = l.to
		}
	}
	key := func(identity func(string) string) func(binding) (uint64, bool) {
		return func(b binding) (uint64, bool) {
			parts := []string{strconv.FormatUint(b.initializer, 16)}
			for _, operand := range b.operands {
				parts = append(parts, identity(operand))
			}
			// A name that the author gave has said all that there is to say.
			return hash(parts...), b.initializer != 0 && len(b.name) <= longestMinified
		}
	}
	oldKey, newKey := key(func(id string) string { return counterpart[id] }), key(func(id string) string { return id })
	for _, p := range r.Pairs {
		if !p.sameBindings() {
			linkDeclarations(v, p, oldKey, newKey)
		}
	}
}

// linkDeclarations links the variables that a pair of functions declare, where one alone has a key in each.
func linkDeclarations(v votes[string], p Pair, oldKey, newKey func(binding) (uint64, bool)) {
	group := func(f *Function, key func(binding) (uint64, bool)) map[uint64][]string {
		groups := map[uint64][]string{}
		for _, b := range f.bindings {
			if k, ok := key(b); ok && b.declared {
				groups[k] = append(groups[k], b.id)
			}
		}
		return groups
	}
	after := group(p.New, newKey)
	for k, ids := range group(p.Old, oldKey) {
		if len(ids) == 1 && len(after[k]) == 1 {
			v[link[string]{ids[0], after[k][0]}] += decisiveVote
		}
	}
}
