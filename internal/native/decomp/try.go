package decomp

import (
	"slices"
	"strconv"

	"rea/internal/cfg/structure"
	"rea/internal/native/csyntax"
	"rea/internal/native/landing"
	"rea/internal/native/ssa"
)

// This file turns the calls that have a Guard into try blocks.

// A tryNester puts blocks into the regions of try statements.
type tryNester struct {
	*generator
	blocks []*block
	edges  []*landing.Edge // by structure.Handler.ID
}

// nestTries returns the blocks with a node added for each try and each catch clause.
// It sets g.failure if that is too much work, or if a folded plan's catch blocks do not come out whole.
func (g *generator) nestTries(blocks []*block) []*block {
	t := &tryNester{generator: g, blocks: blocks}
	nodes, ok := structure.NestHandlers(t.flatten())
	if !ok {
		g.failure = ssa.ErrTooLarge
		return nil
	}
	for _, n := range nodes[len(blocks):] {
		t.blocks = append(t.blocks, t.added(n, nodes))
	}
	for i, n := range nodes {
		t.blocks[i].next, t.blocks[i].region = n.Succs, n.Region
	}
	if g.f.Plan.Folded && !t.holdsHandlersWhole(nodes) {
		g.failure = ssa.ErrNotFolded
	}
	return t.blocks
}

func (t *tryNester) flatten() []structure.FlatNode {
	shapes := graphOf(t.blocks)
	nodes := make([]structure.FlatNode, len(t.blocks))
	for i, b := range t.blocks {
		nodes[i] = structure.FlatNode{
			Kind: shapes[i].Kind, Succs: slices.Clone(b.next), HasCode: len(b.code) > 0,
			Throws: slices.ContainsFunc(b.Values, t.f.MayThrow),
			Depth:  t.depthOf(b), Anywhere: t.f.Plan.Folded && isInert(b) || t.fitsAnyClause(b),
		}
	}
	for i, guard := range t.blocks {
		if guard.Kind == ssa.Guard {
			nodes[i].Succs = nodes[i].Succs[:1]
			nodes[guard.next[0]].Handlers = t.handlersOf(guard)
		}
	}
	return nodes
}

// depthOf says which catch clauses may hold a block. In an explicit plan a clause ends what it began when
// it is left, so the code's own calls to begin and end a catch must come after that.
func (t *tryNester) depthOf(b *block) int {
	if t.f.Plan.Folded {
		return b.Handler.Depth()
	}
	beginsOrEnds := func(v *ssa.Value) bool { return v.Role() == landing.Begins || v.Role() == landing.Ends }
	if slices.ContainsFunc(b.Values, beginsOrEnds) {
		return 0
	}
	return 1
}

// isInert reports whether b does the same before and after an exception is destroyed, as `return -1` does.
func isInert(b *block) bool {
	return !slices.ContainsFunc(b.Values, func(v *ssa.Value) bool {
		return !v.IsPure() && v.Op != ssa.Copy && v.Role() != landing.Ends
	})
}

func (t *tryNester) handlersOf(guard *block) []structure.Handler {
	edges := t.f.Plan.EdgesOf(guard.PC)
	handlers := make([]structure.Handler, len(edges))
	for i, target := range guard.next {
		for t.blocks[target].Land() == nil && t.blocks[target].isEmpty() && i > 0 {
			target = t.blocks[target].next[0]
		}
		for _, n := range guard.Cases[i] {
			e := edges[n]
			class := e.Type.Name + "@" + strconv.FormatUint(e.Type.Address, 16)
			handlers[n] = structure.Handler{Target: target, Class: class, All: e.TakesAll(), ID: len(t.edges), Depth: 1}
			if t.f.Plan.Folded {
				handlers[n].Depth = t.blocks[target].Handler.Depth()
			}
			t.keepApart(&handlers[n])
			t.edges = append(t.edges, e)
		}
	}
	return handlers
}

// added returns the block for a node that nesting has made.
func (t *tryNester) added(n structure.FlatNode, nodes []structure.FlatNode) *block {
	from := t.blocks[n.From]
	b := &block{Block: from.Block}
	switch n.Role {
	case structure.Tail:
		b.test, b.signed = from.test, from.signed
		from.test = nil
	case structure.TryEntry:
		for _, clause := range n.Succs[1:] {
			var catches []*csyntax.Catch
			for _, h := range nodes[clause].Catches {
				catches = append(catches, t.catchOf(t.edges[h.ID], t.blocks[h.Target]))
			}
			b.catches = append(b.catches, catches)
		}
	case structure.Landing:
		b.code = t.takeException(from)
	}
	return b
}

// takeException returns what a catch clause of an explicit plan does before it goes to a pad:
// the copies on its edge, if any could not be made before the call, and then the pad's own taking.
func (t *tryNester) takeException(target *block) []*csyntax.Stmt {
	if t.f.Plan.Folded {
		return nil
	}
	for at := target; target.onLanding == nil; at = t.blocks[at.next[0]] {
		if at.Land() != nil {
			target.onLanding = slices.Concat(target.code, at.onLanding)
			target.code = nil
		}
	}
	return target.onLanding
}

// holdsHandlersWhole reports whether each catch block has one clause, and all its code lies in that.
func (t *tryNester) holdsHandlersWhole(nodes []structure.FlatNode) bool {
	outer := map[int]int{} // by region
	regions := map[*ssa.Block]int{}
	for _, n := range nodes {
		for _, succ := range n.Succs {
			if n.Role == structure.TryEntry && nodes[succ].Region != n.Region {
				outer[nodes[succ].Region] = n.Region
			}
		}
		if n.Role != structure.Landing {
			continue
		}
		start := t.blocks[n.From]
		if start.Land() == nil || regions[start.Block] != 0 || !t.canShareClause(n.Catches, start) {
			return false
		}
		regions[start.Block] = n.Region
	}
	for i, b := range t.blocks {
		if nodes[i].Role != structure.Given || b.Handler == nil || b.Land() == nil && isInert(b) {
			continue
		}
		region := b.region
		for region != 0 && region != regions[b.Handler.Start] {
			region = outer[region]
		}
		if region == 0 {
			return false
		}
	}
	return true
}

// canShareClause reports whether a catch block can be written once for each of the types that lead to it.
func (t *tryNester) canShareClause(handlers []structure.Handler, start *block) bool {
	differs := func(h structure.Handler) bool {
		return catchesPointer(t.edges[h.ID].Type) != catchesPointer(t.edges[handlers[0].ID].Type)
	}
	return start.Land().Uses == 0 || !slices.ContainsFunc(handlers, differs)
}

// tryStatement writes a try. A handler that several types lead to is written for each.
func (w *nester) tryStatement(s *structure.Stmt) *csyntax.Stmt {
	b := w.blocks[s.Node]
	out := &csyntax.Stmt{Kind: csyntax.Try, Body: w.list(s.Cases[0].Body), PC: b.Start}
	for i, arm := range s.Cases[1:] {
		for n, catch := range b.catches[i] {
			body := arm.Body
			if n > 0 {
				w.forgetLabels(body)
			}
			out.Cases = append(out.Cases, &csyntax.Case{Catch: catch, Body: w.list(body)})
			if catch.TakesAll() {
				return out // nothing can come after it
			}
		}
	}
	return out
}

// forgetLabels gives the labels that a list defines new names, for writing it again.
func (w *nester) forgetLabels(list []*structure.Stmt) {
	for _, s := range list {
		if s.Kind == structure.Label {
			delete(w.labels, s.Label)
		}
		w.forgetLabels(s.Body)
		w.forgetLabels(s.Else)
		for _, c := range s.Cases {
			w.forgetLabels(c.Body)
		}
	}
}
