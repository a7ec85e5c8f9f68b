package structure

import "slices"

// A scope says which vertices control reaches without a goto.
type scope struct {
	next    int // by running off the end
	breaks  int
	resumes int // by continue
	loop    *Stmt
}

type edge struct{ from, to int }

// A writer produces the statements of one layout.
type writer struct {
	*layout
	gotos  []edge
	result []*Stmt
	arena  []Stmt
	// withheld holds the latches of the loops being written, which their loops' own statements will hold.
	withheld []int
}

func write(g *graph) *writer {
	w := &writer{layout: newLayout(g)}
	w.result = w.sequence(nil, 0, scope{none, none, none, nil})
	return w
}

func (w *writer) stmt(s Stmt) *Stmt {
	if len(w.arena) == 0 {
		w.arena = make([]Stmt, len(w.order)+4)
	}
	p := &w.arena[0]
	*p, w.arena = s, w.arena[1:]
	return p
}

// sequence appends v and all that is placed under it.
func (w *writer) sequence(out []*Stmt, v int, in scope) []*Stmt {
	if len(w.at[v].preds) > 1 || w.at[v].detached {
		out = append(out, w.stmt(Stmt{Kind: Label, Label: v}))
	}
	if !w.at[v].header {
		return w.vertex(out, v, in)
	}
	exits := w.at[v].exits
	out = append(out, w.loop(v, firstOr(exits, in.next)))
	return w.each(out, exits, in)
}

func firstOr(list []int, otherwise int) int {
	if len(list) > 0 {
		return list[0]
	}
	return otherwise
}

func (w *writer) each(out []*Stmt, list []int, in scope) []*Stmt {
	for i, v := range list {
		own := in
		own.next = firstOr(list[i+1:], in.next)
		out = w.sequence(out, v, own)
	}
	return out
}

func (w *writer) loop(header, follow int) *Stmt {
	s := w.stmt(Stmt{Kind: While, Step: none, weight: w.at[header].weight})
	in := scope{next: header, breaks: follow, resumes: header, loop: s}
	latch := w.sharedLatch(header, follow)
	if latch == none {
		s.Body = w.vertex(nil, header, in)
		return s
	}
	inner := in
	inner.next, inner.resumes = latch, latch
	w.withheld = append(w.withheld, latch)
	s.Body = w.vertex(nil, header, inner)
	w.withheld = w.withheld[:len(w.withheld)-1]
	if !s.continued {
		s.Body = w.sequence(s.Body, latch, in)
		return s
	}
	s.Body = append(s.Body, w.stmt(Stmt{Kind: Label, Label: latch}))
	v := &w.vertices[latch]
	if v.Kind == Jump {
		s.Step = v.source
		return s
	}
	s.Kind, s.Cond = DoWhile, v.cond
	if v.Succs[0] != header {
		s.Cond = s.Cond.Negated()
	}
	if v.Size > 0 {
		s.Cond = s.Cond.withCode()
	}
	return s
}

// sharedLatch returns the join that ends every iteration, if it can be a for
// loop's step or a do loop's condition, so that continue reaches it.
func (w *writer) sharedLatch(header, follow int) int {
	back := w.at[header].preds[w.at[header].forward:]
	if len(back) != 1 {
		return none
	}
	latch := back[0]
	v, p := &w.vertices[latch], &w.at[latch]
	isOwn := !p.header && p.loop == header && w.at[p.idom].loop == header && w.together(header, latch)
	fitsInHead := v.Size == 0 || v.Inlinable
	if !p.detached || !isOwn || !fitsInHead {
		return none
	}
	if v.Kind == Jump || v.Kind == Branch && slices.Contains(v.Succs, follow) {
		return latch
	}
	return none
}

// vertex appends v's code, its branch, and the joins that it dominates.
func (w *writer) vertex(out []*Stmt, v int, in scope) []*Stmt {
	x := &w.vertices[v]
	after := w.at[v].after
	if isWithheld := func(a int) bool { return slices.Contains(w.withheld, a) }; slices.ContainsFunc(after, isWithheld) {
		after = slices.DeleteFunc(slices.Clone(after), isWithheld)
	}
	if x.Kind == Exit {
		return append(out, w.stmt(Stmt{Kind: Leave, Node: x.source, weight: x.Size}))
	}
	if x.Size > 0 {
		out = append(out, w.stmt(Stmt{Kind: Code, Node: x.source, inlinable: x.Inlinable, weight: x.Size}))
	}
	own := in
	own.next = firstOr(after, in.next)
	switch x.Kind {
	case Jump:
		out = w.edge(out, v, x.Succs[0], own)
	case Branch:
		out = w.branch(out, v, own)
	case Guard:
		out = append(out, w.guard(v, own))
	default:
		var s *Stmt
		s, after = w.multi(v, after, in)
		out = append(out, s)
	}
	return w.each(out, after, in)
}

// edge appends what takes control from one vertex to another.
func (w *writer) edge(out []*Stmt, from, to int, in scope) []*Stmt {
	if p := &w.at[to]; !p.detached && p.idom == from && p.rank > w.at[from].rank {
		return w.sequence(out, to, in)
	}
	switch to {
	case in.next:
		return out
	case in.breaks:
		return append(out, w.stmt(Stmt{Kind: Break}))
	case in.resumes:
		in.loop.continued = true
		return append(out, w.stmt(Stmt{Kind: Continue}))
	}
	w.gotos = append(w.gotos, edge{from, to})
	return append(out, w.stmt(Stmt{Kind: Goto, Label: to}))
}

func (w *writer) branch(out []*Stmt, v int, in scope) []*Stmt {
	x := &w.vertices[v]
	cond := x.cond
	yes := w.edge(nil, v, x.Succs[0], in)
	var no []*Stmt
	if x.Succs[0] == x.Succs[1] {
		return append(append(out, w.stmt(Stmt{Kind: If, Cond: cond})), yes...)
	}
	no = w.edge(nil, v, x.Succs[1], in)
	// The shorter arm that jumps away goes first, and the other needs no else.
	swap := len(yes) == 0
	switch {
	case len(yes) == 0 || len(no) == 0:
	case jumps(yes) && jumps(no):
		swap = weigh(no) < weigh(yes)
	case jumps(yes) || jumps(no):
		swap = jumps(no)
	case cond.Op != Test && !isLoneIf(yes) && !isLoneIf(no):
		// a && b reads better than !a || !b.
		swap = cond.Op == Or
	default:
		noIsEarlier := w.vertices[x.Succs[1]].source < w.vertices[x.Succs[0]].source
		swap = !isLoneIf(no) && (isLoneIf(yes) || noIsEarlier)
	}
	if swap {
		cond = cond.Negated()
		yes, no = no, yes
	}
	s := w.stmt(Stmt{Kind: If, Cond: cond, Body: yes, weight: weigh(yes) + x.TestSize})
	out = append(out, s)
	if jumps(yes) {
		return append(out, no...)
	}
	s.Else, s.weight = no, s.weight+weigh(no)
	return out
}

func isLoneIf(list []*Stmt) bool { return len(list) == 1 && list[0].Kind == If }

func weigh(list []*Stmt) (total int) {
	for _, s := range list {
		total += s.weight + 1
	}
	return total
}

// jumps reports whether control never runs off the end of list.
func jumps(list []*Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1]; last.Kind {
	case Leave, Break, Continue, Goto:
		return true
	case If:
		return jumps(last.Body) && jumps(last.Else)
	case Try:
		return !slices.ContainsFunc(last.Cases, func(c Case) bool { return !jumps(c.Body) })
	}
	return false
}

// multi writes a switch. It returns the joins that belong after it; the others
// are cases that an earlier case falls into.
func (w *writer) multi(v int, joins []int, in scope) (*Stmt, []int) {
	x := &w.vertices[v]
	arms := map[int][]int{}
	var targets []int
	for i, t := range x.Succs {
		arms[t] = append(arms[t], i)
		if len(arms[t]) == 1 {
			targets = append(targets, t)
		}
	}
	fallsInto, inside := w.fallThroughs(v, joins, arms)
	after := slices.DeleteFunc(slices.Clone(joins), func(j int) bool { return inside[j] })
	own := in
	own.breaks = firstOr(after, in.next)
	s := w.stmt(Stmt{Kind: Switch, Node: x.source, weight: w.at[v].weight})
	fallback := x.Succs[len(x.Succs)-1]
	for _, t := range targets {
		if inside[t] || t == fallback && fallback == own.breaks {
			continue
		}
		for ok := true; ok; t, ok = fallsInto[t] {
			own.next = none
			if next, falls := fallsInto[t]; falls {
				own.next = next
			}
			c := Case{Arms: arms[t]}
			if inside[t] {
				c.Body = w.sequence(nil, t, own)
			} else {
				c.Body = w.edge(nil, v, t, own)
			}
			s.Cases = append(s.Cases, c)
		}
	}
	return s, after
}

// fallThroughs pairs each case that is also a join with one case to write just before it.
func (w *writer) fallThroughs(v int, joins []int, arms map[int][]int) (fallsInto map[int]int, inside map[int]bool) {
	fallsInto, inside = map[int]int{}, map[int]bool{}
	succs := w.vertices[v].Succs
	for i, j := range joins {
		if arms[j] == nil {
			break
		}
		var from []int
		for _, p := range w.at[j].preds[:w.at[j].forward] {
			for p != v && w.at[p].idom != v {
				p = w.at[p].idom
			}
			if p != v && !slices.Contains(from, p) {
				from = append(from, p)
			}
		}
		// The last join is better after the switch, where any number of cases can break to it.
		isLast := i == len(joins)-1
		isShared := len(from) > 1 && (isLast || arms[joins[i+1]] == nil)
		if isShared || isLast && j == succs[len(succs)-1] {
			break
		}
		at := slices.IndexFunc(from, func(f int) bool {
			_, taken := fallsInto[f]
			return !taken && arms[f] != nil && (inside[f] || !w.at[f].detached)
		})
		if at >= 0 {
			fallsInto[from[at]], inside[j] = j, true
		}
	}
	return fallsInto, inside
}
