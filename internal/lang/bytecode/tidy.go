package bytecode

import "slices"

// tidy restores the statements that the source probably had.
func (f *Function) tidy(body []*stmt) []*stmt {
	body = returnInstead(body)
	count(func(visit func(**Expr)) { walkStatements(body, func(s *stmt) { s.exprs(visit) }) })
	if body = f.tidyList(body); f.Dialect == Java {
		body = returnEarly(body)
		body = labelBlocks(body, body)
	}
	return dropTail(body, "return")
}

// returnEarly undoes the nesting that comes of giving a method one return: "if (c) { much } return" becomes "if (!c) return; much".
func returnEarly(body []*stmt) []*stmt {
	for {
		n := len(body)
		if n < 2 || body[n-2].kind != ifStmt || len(body[n-2].other) > 0 || !body[n-1].expr.isKeyword("return") || body[n-1].expr.size() > 2 {
			return body
		}
		s, size := body[n-2], 0
		if walkStatements(s.body, func(*stmt) { size++ }); size < 8 {
			return body
		}
		rest := s.body
		if !jumps(rest) {
			rest = append(rest, body[n-1])
		}
		s.expr, s.body = Negate(s.expr), []*stmt{{expr: body[n-1].expr.Clone()}}
		body = append(body[:n-1], rest...)
	}
}

func (f *Function) tidyList(list []*stmt) []*stmt {
	var out []*stmt
	rules := []func([]*stmt) []*stmt{f.lockScope, f.usingScope, f.foreachLoop, forLoop, arrayLoop, sharedReturn, f.returnedTest, positiveTest, checkFirst, f.copiedFinally}
	for _, s := range list {
		s.lists(func(inner *[]*stmt) { *inner = f.tidyList(*inner) })
		var after []*stmt
		switch s.kind {
		case loopStmt:
			after = hoistExit(s)
		case ifStmt:
			tidyIf(s)
		case tryStmt:
			tidyTry(s)
		}
		out = append(out, s)
		for _, rule := range rules {
			out = rule(out)
		}
		out = append(out, after...)
	}
	return out
}

// hoistExit gives an endless loop the test that it starts with, if nothing else leads past it, and returns what then follows it.
func hoistExit(loop *stmt) []*stmt {
	if loop.expr != nil || len(loop.body) < 2 {
		return nil
	}
	first := loop.body[0]
	if first.kind != ifStmt || len(first.other) > 0 || !jumps(first.body) || continues(first.body) || breaks(loop.body) {
		return nil
	}
	loop.expr, loop.body = Negate(first.expr), loop.body[1:]
	return first.body
}

// breaks reports whether a break in list belongs to the loop around it.
func breaks(list []*stmt) bool {
	return slices.ContainsFunc(list, func(s *stmt) (found bool) {
		if !s.loops() && s.kind != switchStmt {
			s.lists(func(inner *[]*stmt) { found = found || breaks(*inner) })
		}
		return found || s.kind == breakStmt
	})
}

func (s *stmt) loops() bool { return s.kind == loopStmt || s.kind == doStmt || s.word == "foreach" }

func tidyIf(s *stmt) {
	chained := len(s.other) == 1 && s.other[0].kind == ifStmt
	if len(s.other) > 0 && (len(s.body) == 0 || s.expr.Op != And && s.expr.Op != Or && negations(s.expr) > 0 && !chained) {
		s.expr, s.body, s.other = Negate(s.expr), s.other, s.body
	}
	if len(s.body) == 1 && len(s.other) == 0 {
		if inner := s.body[0]; inner.kind == ifStmt && len(inner.other) == 0 {
			s.expr, s.body = Make(And, nil, s.expr, inner.expr), inner.body
		}
	}
}

// dropTail removes the bare keyword wherever running off the end of list does the same.
func dropTail(list []*stmt, word string) []*stmt {
	if len(list) == 0 {
		return nil
	}
	last := list[len(list)-1]
	switch {
	case last.kind == simple && last.expr.isKeyword(word) && len(last.expr.Args) == 0:
		if len(list) > 1 && list[len(list)-2].kind == labelStmt {
			return list
		}
		return dropTail(list[:len(list)-1], word)
	case last.kind == ifStmt || last.kind == tryStmt || last.kind == scopeStmt && last.word != "foreach":
		if last.lists(func(inner *[]*stmt) { *inner = dropTail(*inner, word) }); last.kind == ifStmt {
			tidyIf(last)
		}
	}
	return list
}

// returnInstead replaces a goto to a plain return by that return, which the structurer will not copy into a try.
func returnInstead(body []*stmt) []*stmt {
	returns := map[int]*Expr{}
	var prune func(list *[]*stmt)
	prune = func(list *[]*stmt) {
		var out []*stmt
		for i, s := range *list {
			if s.lists(prune); s.kind == labelStmt && i+1 < len(*list) {
				if e := (*list)[i+1].expr; e.isKeyword("return") && e.size() <= 2 && effects(e) == 0 {
					returns[s.label] = e
					continue
				}
			}
			if s.kind == labelStmt || !jumps(out) {
				out = append(out, s)
			}
		}
		*list = out
	}
	prune(&body)
	walkStatements(body, func(s *stmt) {
		if e := returns[s.label]; s.kind == gotoStmt && e != nil {
			*s = stmt{expr: e.Clone()}
		}
	})
	return body
}

// jumps reports whether list plainly ends by going elsewhere.
func jumps(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	last := list[len(list)-1]
	return last.kind == breakStmt || last.kind == continueStmt || last.kind == gotoStmt || last.kind == simple && last.expr.Op == Keyword
}

// exit returns the one statement of an if that has no other, if that jumps away.
func (s *stmt) exit() *stmt {
	if s.kind != ifStmt || len(s.body) != 1 || len(s.other) > 0 || !jumps(s.body) {
		return nil
	}
	return s.body[0]
}

// sharedReturn joins with || two tests that lead to copies of one return instruction.
func sharedReturn(out []*stmt) []*stmt {
	n := len(out)
	if n < 2 || out[n-2].exit() == nil || out[n-1].exit() == nil {
		return out
	}
	first, second := out[n-2].exit().expr, out[n-1].exit().expr
	if !first.isKeyword("return") || second == nil || first.At != second.At || !equal(first, second) || out[n-2].expr.size()+out[n-1].expr.size() > 3*maxLocal {
		return out
	}
	out[n-2].expr = Make(Or, nil, out[n-2].expr, out[n-1].expr)
	return out[:n-1]
}

// returnedTest makes one return of "if (c) return true; return false". Java's compilers write && and || that way too.
func (f *Function) returnedTest(out []*stmt) []*stmt {
	n := len(out)
	if n < 2 || f.Result.Class() != Bool || out[n-2].exit() == nil {
		return out
	}
	test, yes, no := out[n-2].expr, out[n-2].exit().expr, out[n-1].expr
	if !yes.isKeyword("return") || !no.isKeyword("return") || len(yes.Args)+len(no.Args) != 2 || yes.Args[0].Op != Const || equal(yes, no) {
		return out
	}
	// The last of a row of such tests reads better like the others.
	inRow := n > 2 && out[n-3].kind == ifStmt && jumps(out[n-3].body)
	if no.Args[0].Op == Const && inRow && test.size() > maxLocal || no.Args[0].Op != Const && (f.Dialect == CSharp || inRow || test.size()+no.size() > 3*maxLocal) {
		return out
	}
	no.Args[0] = f.logical(Make(Choice, nil, test, yes.Args[0], no.Args[0]))
	return append(out[:n-2], out[n-1])
}

// positiveTest chooses between "if (c) a; b" and "if (!c) b; a", where both jump away, by the negations in c.
func positiveTest(out []*stmt) []*stmt {
	n := len(out)
	if n < 2 || out[n-2].exit() == nil || !jumps(out) || out[n-2].exit().expr.isKeyword("throw") || out[n-1].expr.isKeyword("throw") {
		return out
	}
	if s := out[n-2]; (s.expr.Op == And || s.expr.Op == Or) && negations(Negate(s.expr)) < negations(s.expr) {
		s.expr, s.body[0], out[n-1] = Negate(s.expr), out[n-1], s.body[0]
	}
	return out
}

// checkFirst puts a throw before the work that it guards, unless it ends a row of cases.
func checkFirst(out []*stmt) []*stmt {
	n := len(out)
	ends := func(s *stmt, word string) bool {
		return s.kind == ifStmt && len(s.other) == 0 && len(s.body) > 0 && s.body[len(s.body)-1].expr.isKeyword(word)
	}
	if n < 2 || !out[n-1].expr.isKeyword("throw") || !ends(out[n-2], "return") || n > 2 && ends(out[n-3], "return") {
		return out
	}
	s := out[n-2]
	work := s.body
	s.expr, s.body = Negate(s.expr), []*stmt{out[n-1]}
	return append(out[:n-1], work...)
}

func negations(e *Expr) int {
	switch {
	case e.Op == And || e.Op == Or:
		return negations(e.Args[0]) + negations(e.Args[1])
	case e.Op == Not || e.Op == Binary && e.Text == "!=" && (e.Args[1].Op == Literal || e.Args[1].Type.Class() != Object):
		return 1
	}
	return 0
}

// forLoop gives a counting loop its initialiser and its step.
func forLoop(out []*stmt) []*stmt {
	n := len(out)
	loop := out[n-1]
	if loop.kind != loopStmt || loop.expr == nil {
		return out
	}
	var start *Expr
	if n > 1 && out[n-2].kind == simple {
		start = out[n-2].expr
	}
	if len(loop.step) == 0 && len(loop.body) > 0 && !continues(loop.body) {
		last := loop.body[len(loop.body)-1]
		v := last.expr.assigned()
		if last.kind != simple || v == nil || loop.expr.mentions(v) == 0 || last.expr.Args[1].mentions(v) == 0 || last.expr.size() > maxLocal {
			return out
		}
		if counts := stepOf(last.expr, v) != ""; !counts && start.assigned() != v || len(loop.body) == 1 && start.assigned() != v {
			return out
		}
		loop.step, loop.body = []*Expr{last.expr}, loop.body[:len(loop.body)-1]
	}
	// The counter's start may come before other constants, such as an array's length.
	for i := n - 2; i >= max(0, n-4) && len(loop.step) > 0 && out[i].kind == simple; i-- {
		v := out[i].expr.assigned()
		if v == nil || !slices.ContainsFunc(loop.step, func(e *Expr) bool { return e.changed() == v }) {
			continue
		}
		if i == n-2 || out[i].expr.Args[1].Op == Const && mentions(out[i+1:n-1], v) == 0 {
			loop.init = out[i].expr
			return slices.Delete(out, i, i+1)
		}
	}
	return out
}

// continues reports whether a continue in list belongs to the loop around it.
func continues(list []*stmt) bool {
	return slices.ContainsFunc(list, func(s *stmt) (found bool) {
		if !s.loops() {
			s.lists(func(inner *[]*stmt) { found = found || continues(*inner) })
		}
		return found || s.kind == continueStmt
	})
}

// labelBlocks turns the forward gotos in list, which is part of all, into Java's labelled breaks.
func labelBlocks(list, all []*stmt) []*stmt {
	for _, s := range list {
		s.lists(func(inner *[]*stmt) { *inner = labelBlocks(*inner, all) })
	}
	for at := 0; at < len(list); at++ {
		label := list[at].label
		if list[at].kind != labelStmt {
			continue
		}
		first := slices.IndexFunc(list[:at], func(s *stmt) bool { return len(gotos([]*stmt{s}, label)) > 0 })
		if first < 0 {
			continue
		}
		inside := gotos(list[first:at], label)
		whole := len(inside) == len(gotos(all, label))
		for _, s := range inside {
			s.kind = breakStmt
		}
		block := &stmt{kind: blockStmt, label: label, body: slices.Clone(list[first:at])}
		if whole {
			at++
		}
		// The list may be part of all, which must stay whole until it is replaced.
		list, at = slices.Concat(list[:first], []*stmt{block}, list[at:]), first
	}
	return list
}

func gotos(list []*stmt, label int) (found []*stmt) {
	walkStatements(list, func(s *stmt) {
		if s.kind == gotoStmt && s.label == label {
			found = append(found, s)
		}
	})
	return found
}
