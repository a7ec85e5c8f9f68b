package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// Function tidies a structured body.
func Function(f *csyntax.Function) {
	t := &tidier{mentions: map[*csyntax.Var]int{}, result: f.Result}
	csyntax.WalkExprs(f.Body, func(e *expr) { t.mentions[e.Var]++ })
	f.Body = t.list(f.Body, nil)
	f.Body = dropFinalReturn(f.Body)
	csyntax.WalkStmts(f.Body, func(s *stmt) {
		if s.X != nil && (s.Kind == csyntax.If || s.Kind == csyntax.For || s.Kind == csyntax.DoWhile) {
			s.X = Truth(s.X)
		}
	})
}

type tidier struct {
	mentions map[*csyntax.Var]int
	result   *ctype.Type
}

// list tidies statements. known holds conditions that are true where they start.
func (t *tidier) list(list []*stmt, known []*expr) []*stmt {
	var out []*stmt
	for _, s := range t.guardClauses(list) {
		switch s.Kind {
		case csyntax.If:
			facts := factsAfter(out, known)
			s.Body = t.list(s.Body, append(slices.Clip(facts), conjuncts(s.X)...))
			s.Else = t.list(s.Else, append(slices.Clip(facts), conjuncts(Not(s.X))...))
			out = t.branch(out, s)
		case csyntax.For, csyntax.DoWhile:
			s.Body = t.list(s.Body, nil)
			out = t.loop(out, s, known)
		case csyntax.Switch:
			for _, c := range s.Cases {
				c.Body = t.list(c.Body, nil)
			}
			s.Cases = withoutDefaults(s.Cases)
			if n := len(s.Cases); n > 0 && len(s.Cases[n-1].Body) > 1 {
				if last := s.Cases[n-1]; last.Body[len(last.Body)-1].Kind == csyntax.Break {
					last.Body = last.Body[:len(last.Body)-1]
				}
			}
			out = append(out, s)
		case csyntax.Return:
			out = t.finalReturn(out, s)
		default:
			if conditional := t.asConditional(s); conditional != nil {
				out = append(out, conditional)
			} else if !isAssignment([]*stmt{s}) || s.X.X.Var == nil || count(s.X) > 3 || !slices.ContainsFunc(factsAfter(out, known), func(fact *expr) bool { return csyntax.Equal(fact, s.X) }) {
				out = append(out, s)
			} else {
				s.X.Walk(func(e *expr) { t.mentions[e.Var]-- })
			}
		}
	}
	return t.forwardCopies(out)
}

// minGuarded is the size, in statements, of a body that is worth an early return.
const minGuarded = 6

// guardClauses turns `if (c) { ...; return a; } return b;` into
// `if (!c) return b; ...; return a;`, and likewise the ifs that end that body.
func (t *tidier) guardClauses(list []*stmt) []*stmt {
	for n := len(list); n >= 2; n = len(list) {
		s, last := list[n-2], list[n-1]
		if s.Kind != csyntax.If || len(s.Else) > 0 || last.Kind != csyntax.Return || count(last.X) > 3 || !endsInGuardedExit(s.Body) {
			break
		}
		size := 0
		if csyntax.WalkStmts(s.Body, func(*stmt) { size++ }); size < minGuarded {
			break
		}
		early := *last
		list = slices.Concat(list[:n-2], []*stmt{{Kind: csyntax.If, X: Not(s.X), Body: []*stmt{&early}, PC: s.PC}}, s.Body)
		if !leaves(s.Body) {
			list = append(list, last)
			last.X.Walk(func(e *expr) { t.mentions[e.Var]++ })
		}
	}
	return list
}

func endsInGuardedExit(list []*stmt) bool {
	n := len(list)
	return leaves(list) || n > 0 && list[n-1].Kind == csyntax.If && len(list[n-1].Else) == 0 && endsInGuardedExit(list[n-1].Body)
}

// withoutDefaults drops the cases that only do what the default does.
func withoutDefaults(cases []*csyntax.Case) []*csyntax.Case {
	at := slices.IndexFunc(cases, func(c *csyntax.Case) bool { return c.Default })
	if at < 0 || !leaves(cases[at].Body) {
		return cases
	}
	fallback := cases[at]
	var kept []*csyntax.Case
	for i, c := range cases {
		fallenInto := i > 0 && !leaves(cases[i-1].Body)
		if c == fallback || fallenInto || !slices.EqualFunc(c.Body, fallback.Body, sameStatement) {
			kept = append(kept, c)
		}
	}
	return kept
}

// asConditional turns x = c ? y : x into if (c) x = y.
func (t *tidier) asConditional(s *stmt) *stmt {
	if !isAssignment([]*stmt{s}) || s.X.Y.Kind != csyntax.Choice || s.X.X.Var == nil {
		return nil
	}
	to, cond, changed, kept := s.X.X, s.X.Y.X, s.X.Y.Y, s.X.Y.Z
	if changed.Var == to.Var {
		cond, changed, kept = Not(cond), kept, changed
	}
	if kept.Var != to.Var || to.Type.Kind == ctype.Float && changed.Type.Kind != ctype.Float {
		return nil
	}
	t.mentions[to.Var]--
	change := compound(&expr{Kind: csyntax.Assign, Op: "=", Type: to.Type, X: to, Y: changed})
	return &stmt{Kind: csyntax.If, X: cond, Body: []*stmt{{X: change, PC: s.PC}}, PC: s.PC}
}

func conjuncts(e *expr) []*expr {
	switch {
	case e.HasEffects():
		return nil
	case e.Op == "&&":
		return append(conjuncts(e.X), conjuncts(e.Y)...)
	}
	return []*expr{e}
}

func isAssignment(list []*stmt) bool {
	return len(list) == 1 && list[0].Kind == csyntax.Eval && list[0].X.Kind == csyntax.Assign && list[0].X.Op == "="
}

func count(e *expr) int { return e.Count(func(*expr) bool { return true }) }

// maxChoice is the size of an arm beyond which ?: reads worse than if and else.
const maxChoice = 12

// choice returns cond ? x : y if both arms would convert to to as they would alone.
func choice(cond, x, y *expr, to *ctype.Type) *expr {
	if count(x) > maxChoice || count(y) > maxChoice || x.Kind == csyntax.Choice {
		return nil
	}
	plain := func(e *expr) bool {
		switch to.Kind {
		case ctype.Float:
			return ctype.Same(e.Type, to)
		case ctype.Pointer:
			return e.Text == "NULL" || ctype.Same(e.Type, to) || e.Type.Kind == ctype.Array && ctype.Same(e.Type.Elem, to.Elem)
		}
		return to.IsInteger() && (to.Size <= 4 || e.Type.Size == 8 || e.Type.Signed || e.Type.Size < 4)
	}
	if !plain(x) || !plain(y) {
		return nil
	}
	if isOne(x) && isZero(y) && to.IsInteger() {
		return Not(Not(cond))
	} else if isZero(x) && isOne(y) && to.IsInteger() {
		return Not(cond)
	}
	if cond.Op == "!" {
		cond, x, y = cond.X, y, x
	}
	t := to
	if to.IsInteger() {
		t = commonInteger(x.Type, y.Type)
	}
	return &expr{Kind: csyntax.Choice, Type: t, X: Truth(cond), Y: x, Z: y}
}

func commonInteger(a, b *ctype.Type) *ctype.Type {
	size := max(a.Size, b.Size, 4)
	return ctype.Integer(size, (a.Size < size || a.Signed) && (b.Size < size || b.Signed))
}

func (t *tidier) branch(out []*stmt, s *stmt) []*stmt {
	// Both arms may end alike, where the compiler copied what followed them.
	var shared []*stmt
	for len(s.Body) > 0 && len(s.Else) > 0 && sameStatement(s.Body[len(s.Body)-1], s.Else[len(s.Else)-1]) {
		shared = slices.Insert(shared, 0, s.Body[len(s.Body)-1])
		s.Body, s.Else = s.Body[:len(s.Body)-1], s.Else[:len(s.Else)-1]
	}
	if len(s.Body) == 0 {
		s.X, s.Body, s.Else = Not(s.X), s.Else, nil
	}
	switch {
	case len(s.Body) == 0 && !s.X.HasEffects():
		return append(out, shared...)
	case isAssignment(s.Body) && isAssignment(s.Else) && s.Body[0].X.X.Kind == csyntax.Variable && csyntax.Equal(s.Body[0].X.X, s.Else[0].X.X):
		to := s.Body[0].X.X
		if e := choice(s.X, s.Body[0].X.Y, s.Else[0].X.Y, to.Type); e != nil && !s.X.HasEffects() {
			t.mentions[to.Var]--
			s = &stmt{X: &expr{Kind: csyntax.Assign, Op: "=", Type: to.Type, X: to, Y: e}, PC: s.PC}
		}
	case len(s.Else) == 0 && len(s.Body) == 1 && s.Body[0].Kind == csyntax.If && len(s.Body[0].Else) == 0:
		s.X, s.Body = binary("&&", intType, s.X, s.Body[0].X), s.Body[0].Body
	case len(s.Else) == 0 && len(s.Body) == 1 && t.guardsLoop(s.X, s.Body[0]):
		s = s.Body[0]
	}
	// Two tests in a row that leave the same way are one.
	if n := len(out); n > 0 && s.Kind == csyntax.If && len(s.Else) == 0 && out[n-1].Kind == csyntax.If && len(out[n-1].Else) == 0 &&
		leaves(s.Body) && slices.EqualFunc(out[n-1].Body, s.Body, sameStatement) && count(out[n-1].X)+count(s.X) < 40 {
		out[n-1].X = binary("||", intType, out[n-1].X, s.X)
		return append(out, shared...)
	}
	return append(append(out, s), shared...)
}

func sameStatement(a, b *stmt) bool {
	return a.Kind == b.Kind && len(a.Lists()) == 0 && a.Kind != csyntax.Label && a.Text == b.Text && csyntax.Equal(a.X, b.X)
}

// leaves reports whether control never runs off the end of list.
func leaves(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch s := list[len(list)-1]; s.Kind {
	case csyntax.Return, csyntax.Break, csyntax.Continue, csyntax.Goto:
		return true
	case csyntax.If:
		return leaves(s.Body) && leaves(s.Else)
	default:
		return s.Final
	}
}

// finalReturn joins a return with the statement before it.
func (t *tidier) finalReturn(out []*stmt, s *stmt) []*stmt {
	n := len(out)
	if n == 0 || s.X == nil {
		return append(out, s)
	}
	last := out[n-1]
	if s.X.Kind == csyntax.Literal && isAssignment(out[n-1:]) && isRebuilt(s.X, last.X.X) {
		s = &stmt{Kind: csyntax.Return, X: last.X.X}
	}
	if v := s.X.Var; v != nil && !v.InMemory && isAssignment(out[n-1:]) && last.X.X.Var == v && ctype.Same(v.Type, t.result) {
		return append(out[:n-1], &stmt{Kind: csyntax.Return, X: last.X.Y, PC: last.PC})
	}
	if last.Kind == csyntax.If && len(last.Else) == 0 && len(last.Body) == 1 && last.Body[0].Kind == csyntax.Return && t.result.IsInteger() {
		switch early := last.Body[0].X; {
		case early.Kind != csyntax.Number || s.X.Kind != csyntax.Number:
		case early.Value == 1 && s.X.Value == 0:
			return append(out[:n-1], &stmt{Kind: csyntax.Return, X: Not(Not(last.X)), PC: last.PC})
		case early.Value == 0 && s.X.Value == 1:
			return append(out[:n-1], &stmt{Kind: csyntax.Return, X: Not(last.X), PC: last.PC})
		}
	}
	return append(out, s)
}

// isRebuilt reports whether a compound literal only repeats the members of from.
func isRebuilt(literal, from *expr) bool {
	for i, a := range literal.Args {
		if a.Kind != csyntax.Member || a.X.Var == nil || a.X.Var != from.Var || a.Text != literal.Type.Fields[i].Name {
			return false
		}
	}
	return ctype.Same(literal.Type, from.Type)
}

// dropFinalReturn removes the bare returns that the end of the function makes needless.
func dropFinalReturn(list []*stmt) []*stmt {
	n := len(list)
	switch {
	case n == 0:
	case list[n-1].Kind == csyntax.Return && list[n-1].X == nil:
		return dropFinalReturn(list[:n-1])
	case list[n-1].Kind == csyntax.If:
		s := list[n-1]
		if s.Body, s.Else = dropFinalReturn(s.Body), dropFinalReturn(s.Else); len(s.Body) == 0 {
			s.X, s.Body, s.Else = Not(s.X), s.Else, nil
		}
	}
	return list
}
