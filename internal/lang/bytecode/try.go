package bytecode

import "slices"

func tidyTry(s *stmt) {
	for _, a := range s.arms {
		if len(a.body) > 0 && a.body[0].kind == simple && a.body[0].expr.assigned() != nil && a.body[0].expr.Args[1].Op == Caught {
			a.bound, a.body = a.body[0].expr.assigned(), a.body[1:]
		}
		if a.Kind == Filter {
			tidyFilter(a)
		} else {
			a.body = dropTail(a.body, "endfinally")
		}
	}
	if disposed(finallyOf(s)) == nil {
		joinFinally(s)
	}
}

// joinFinally makes one try-catch-finally of the two tries that both machines write.
func joinFinally(s *stmt) {
	if len(s.arms) == 1 && s.arms[0].Kind == Finally && len(s.body) == 1 && s.body[0].kind == tryStmt {
		if inner := s.body[0]; inner.arms[len(inner.arms)-1].Kind != Finally {
			s.body, s.arms = inner.body, append(inner.arms, s.arms[0])
		}
	}
}

// tidyFilter makes a when clause of the test that a filter starts with.
func tidyFilter(a *arm) {
	body, typed := a.body, (*Var)(nil)
	if len(body) > 0 && body[0].kind == simple && body[0].expr.assigned() != nil {
		if value := body[0].expr.Args[1]; value.Op == As && value.Args[0].is(a.bound) && a.bound.uses == 1 {
			body, typed = body[1:], body[0].expr.assigned()
		}
	}
	if len(body) == 0 || body[0].kind != ifStmt || len(body[0].other) > 0 {
		return
	}
	declines := func(list []*stmt) bool { return len(list) == 1 && list[0].expr.isKeyword("decline") }
	filter, body, other := body[0].expr, body[0].body, body[1:]
	if declines(body) {
		filter, body = Negate(filter), other
	} else if !declines(other) {
		return
	}
	if typed != nil {
		rest, ok := withoutNullTest(filter, typed)
		if !ok {
			return
		}
		filter, a.bound, a.Types = rest, typed, []*Type{typed.Type}
	}
	a.filter, a.body = filter, body
}

// withoutNullTest returns what follows "v != null &&" in a condition.
func withoutNullTest(e *Expr, v *Var) (rest *Expr, ok bool) {
	if e.Op != And {
		return nil, e.Op == Binary && e.Text == "!=" && e.Args[0].is(v) && e.Args[1].isConst(0)
	}
	if rest, ok = withoutNullTest(e.Args[0], v); rest == nil {
		return e.Args[1], ok
	}
	return Make(And, nil, rest, e.Args[1]), ok
}

// maxFinally bounds the statements of a finally that is looked for.
const maxFinally = 8

// copiedFinally undoes javac's copying of a finally into a handler that throws again, and after the one way out of the try.
func (f *Function) copiedFinally(out []*stmt) []*stmt {
	for n := 1; f.Dialect == Java && n < min(len(out), maxFinally); n++ {
		s := out[len(out)-1-n]
		if s.kind != tryStmt || len(s.arms) != 1 {
			continue
		}
		a := s.arms[0]
		if a.Kind != Catch || a.Types[0].Name != CatchAll || len(a.body) != n+1 || a.bound == nil || a.bound.uses != 1 {
			continue
		}
		if last := a.body[n].expr; last.isKeyword("throw") && last.Args[0].is(a.bound) && sameStatements(a.body[:n], out[len(out)-n:]) && !leaves(s.body) {
			a.Kind, a.bound, a.body = Finally, nil, a.body[:n]
			joinFinally(s)
			return out[:len(out)-n]
		}
	}
	return out
}

func sameStatements(a, b []*stmt) bool {
	return slices.EqualFunc(a, b, func(x, y *stmt) bool {
		return x.kind == y.kind && x.kind <= ifStmt && equal(x.expr, y.expr) && sameStatements(x.body, y.body) && sameStatements(x.other, y.other)
	})
}

// leaves reports whether list may jump out, other than by throwing.
func leaves(list []*stmt) bool {
	found := breaks(list) || continues(list)
	walkStatements(list, func(s *stmt) { found = found || s.kind == gotoStmt || s.expr.isKeyword("return") })
	return found
}
