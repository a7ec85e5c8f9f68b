package bytecode

// A rule looks at the statement just added to a list, and at those before it. It returns the list,
// changed or not, and never empty. What the statements hold has been tidied already.
type rule func(f *Function, out []*stmt) []*stmt

// tidy restores the statements that the source probably had, by the rules that the dialect lists.
func (m *Method) tidy() { m.body = m.tidyList(m.body) }

func (f *Function) tidyList(list []*stmt) []*stmt {
	var out []*stmt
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
		for _, rule := range f.Dialect.rules() {
			out = rule(f, out)
		}
		out = append(out, after...)
	}
	return out
}

// tidyTry binds each handler's exception, and drops the keyword that only marks the end of a finally.
func tidyTry(s *stmt) {
	for _, a := range s.arms {
		if len(a.body) > 0 {
			if v, value := a.body[0].assignment(); v != nil && value.Op == Caught {
				a.bound, a.body = v, a.body[1:]
			}
		}
		if a.Kind != Filter {
			a.body = dropTail(a.body, "endfinally")
		}
	}
}

// finallyOf returns the finally of a try that has nothing else.
func finallyOf(s *stmt) (body []*stmt, ok bool) {
	if s.kind != tryStmt || len(s.arms) != 1 || s.arms[0].Kind != Finally {
		return nil, false
	}
	return s.arms[0].body, true
}

// joinFinally makes one try-catch-finally of the two tries that the machines write.
func joinFinally(s *stmt) {
	if _, ok := finallyOf(s); !ok || len(s.body) != 1 || s.body[0].kind != tryStmt {
		return
	}
	if inner := s.body[0]; inner.arms[len(inner.arms)-1].Kind != Finally {
		s.body, s.arms = inner.body, append(inner.arms, s.arms[0])
	}
}
