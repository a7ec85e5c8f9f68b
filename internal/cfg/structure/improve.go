package structure

import (
	"context"
	"slices"
)

const (
	// gotoCost is how many repeated tokens are better than one goto.
	gotoCost = 70
	// smallExit is the size of a return that is repeated without a trial.
	smallExit = 24
	maxChain  = 5 // vertices copied to remove one goto
	// searchBudget bounds the vertices laid out in trials, beyond a few whole layouts.
	searchBudget = 12000
)

func (w *writer) cost() int { return gotoCost*len(w.gotos) + w.repeated }

// improve removes gotos by trial: a change stays if the result is cheaper.
func improve(ctx context.Context, g *graph) *writer {
	best := write(g)
	budget := searchBudget + 4*len(g.vertices)
	try := func(g *graph) *writer {
		budget -= len(g.vertices)
		return write(g)
	}
	for round := 0; round < 3 && len(best.gotos) > 0; round++ {
		g := best.clone()
		if !best.obviousChanges(g) {
			break
		}
		if w := try(g); len(w.gotos) < len(best.gotos) {
			best = w
		} else {
			break
		}
	}
	tried := map[int]bool{}
	for budget > 0 && ctx.Err() == nil {
		at := slices.IndexFunc(best.gotos, func(e edge) bool { return !tried[e.to] })
		if at < 0 {
			break
		}
		target := best.gotos[at].to
		tried[target] = true
		var cheapest *writer
		for _, edges := range best.candidates(target) {
			if w := best.repeatChain(edges, try); w != nil && (cheapest == nil || w.cost() < cheapest.cost()) {
				cheapest = w
			}
		}
		if cheapest != nil {
			best = cheapest
			delete(tried, target)
		}
	}
	return best
}

// obviousChanges repeats short returns and joins conditions, for all gotos at once.
func (w *writer) obviousChanges(g *graph) bool {
	wanted := map[int]bool{}
	for _, e := range w.gotos {
		if v := &g.vertices[e.to]; v.Kind != Exit || v.Size > smallExit {
			wanted[e.to] = true
		}
	}
	if g.mergeConditions(wanted) {
		return true
	}
	changed := false
	for _, e := range w.gotos {
		if !wanted[e.to] && g.repeatable(e) {
			g.copyFor(e.from, e.to)
			changed = true
		}
	}
	return changed
}

// candidates lists sets of edges whose targets could be copied to remove the gotos
// to target: those gotos, its one other entry, or the entries of a join that they jump over.
func (w *writer) candidates(target int) [][]edge {
	var gotos, others []edge
	for _, p := range w.at[target].preds {
		if e := (edge{p, target}); slices.Contains(w.gotos, e) {
			gotos = append(gotos, e)
		} else {
			others = append(others, e)
		}
	}
	sets := [][]edge{gotos}
	if len(others) == 1 && len(gotos) > 0 && (len(gotos) == 1 || w.at[target].forward < len(w.at[target].preds)) {
		sets = append(sets, others)
	}
	skipped := none
	for _, v := range w.order[:w.at[target].rank-1] {
		p := &w.at[v]
		isJoinBetween := p.forward > 1 && p.rank > w.at[w.at[target].idom].rank
		if isJoinBetween && len(gotos) > 0 && w.dominates(p.idom, gotos[0].from) && !w.dominates(v, gotos[0].from) {
			skipped = v
		}
	}
	if skipped != none {
		var entries []edge
		for _, p := range w.at[skipped].preds[1:w.at[skipped].forward] {
			entries = append(entries, edge{p, skipped})
		}
		sets = append(sets, entries)
	}
	return sets
}

// repeatChain gives each edge its own copy of its target, then does the same for
// the gotos that this makes, until the result is cheaper than w.
func (w *writer) repeatChain(edges []edge, try func(*graph) *writer) *writer {
	current := w
	for range maxChain {
		g := current.clone()
		fresh := len(g.vertices)
		for _, e := range edges {
			if v := &g.vertices[e.to]; v.Kind != Multi && g.repeatable(e) && !slices.Contains(v.Succs, e.to) {
				g.copyFor(e.from, e.to)
			}
		}
		if len(g.vertices) == fresh || g.repeated-w.repeated >= gotoCost*min(len(w.gotos), len(edges)+1) {
			return nil
		}
		g.mergeConditions(nil)
		current = try(g)
		if current.cost() < w.cost() {
			return current
		}
		edges = slices.DeleteFunc(slices.Clone(current.gotos), func(e edge) bool { return slices.Contains(w.gotos, e) })
		if len(edges) == 0 {
			// The copies may have left a new join in the way.
			for v := fresh; v < len(g.vertices); v++ {
				for _, s := range g.vertices[v].Succs {
					hadGoto := func(e edge) bool { return e.to == s }
					if current.at[v].rank > 0 && current.at[s].forward == 2 && !slices.ContainsFunc(w.gotos, hadGoto) {
						edges = append(edges, edge{v, s})
					}
				}
			}
		}
	}
	return nil
}

// finish drops unused labels and gives loops their conditions.
func (w *writer) finish() []*Stmt {
	used := map[int]bool{}
	for _, e := range w.gotos {
		used[e.to] = true
	}
	var tidy func(list []*Stmt) []*Stmt
	tidy = func(list []*Stmt) []*Stmt {
		list = slices.DeleteFunc(list, func(s *Stmt) bool { return s.Kind == Label && !used[s.Label] })
		for _, s := range list {
			s.Body, s.Else = tidy(s.Body), tidy(s.Else)
			for i := range s.Cases {
				s.Cases[i].Body = tidy(s.Cases[i].Body)
			}
			if s.Kind == While {
				findCondition(s)
			}
		}
		return list
	}
	return tidy(w.result)
}

func isBreakIf(s *Stmt) bool {
	return s.Kind == If && len(s.Else) == 0 && len(s.Body) == 1 && s.Body[0].Kind == Break
}

func firstTest(c *Cond) *Cond {
	for c.Op != Test {
		c = c.X
	}
	return c
}

// findCondition makes a test at either end of an endless loop the loop's own.
func findCondition(s *Stmt) {
	body := s.Body
	n := len(body)
	switch {
	case n > 0 && isBreakIf(body[0]):
		s.Cond, s.Body = body[0].Cond.Negated(), body[1:]
	case n > 0 && isBreakIf(body[n-1]) && !s.continued && s.Step == none:
		s.Kind, s.Cond, s.Body = DoWhile, body[n-1].Cond.Negated(), body[:n-1]
	case n > 1 && body[0].inlinable && isBreakIf(body[1]) && firstTest(body[1].Cond).Node == body[0].Node:
		s.Cond, s.Body = body[1].Cond.Negated().withCode(), body[2:]
	}
}
