package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// factsAfter returns the conditions that hold at the end of list: those known at
// its start, the opposites of its early exits and its assignments, less any
// that a later statement may have changed.
func factsAfter(list []*stmt, known []*expr) []*expr {
	const horizon = 12
	if len(list) > horizon {
		list, known = list[len(list)-horizon:], nil
	}
	facts := slices.Clone(known)
	for _, s := range list {
		switch {
		case s.Kind == csyntax.If && len(s.Else) == 0 && leaves(s.Body) && !s.X.HasEffects():
			facts = append(facts, conjuncts(Not(s.X))...)
		case s.Kind == csyntax.Eval:
			facts = slices.DeleteFunc(facts, func(fact *expr) bool { return disturbs(s.X, fact) })
			if e := s.X; e.Kind == csyntax.Assign && e.Op == "=" && e.X.Var != nil && !disturbs(e, e.Y) && !e.Y.HasEffects() {
				facts = append(facts, e)
			}
		default:
			facts = slices.DeleteFunc(facts, func(fact *expr) (changed bool) {
				csyntax.WalkStmts([]*stmt{s}, func(inner *stmt) {
					changed = changed || inner.Kind == csyntax.Label || disturbs(inner.X, fact) || disturbs(inner.Step, fact)
				})
				return changed
			})
		}
	}
	return facts
}

// disturbs reports whether running e may change something that fact reads.
func disturbs(e, fact *expr) bool {
	return e.Count(func(part *expr) bool {
		switch {
		case part.Modifies() && part.X.Var != nil && !part.X.Var.InMemory:
			return fact.Mentions(part.X.Var) > 0
		case part.Modifies(), part.Kind == csyntax.Call:
			return fact.Count(readsMemory) > 0
		}
		return false
	}) > 0
}

// startOf returns what e holds according to the assignments among facts.
func startOf(e *expr, facts []*expr) *expr {
	return e.Replace(func(part *expr) *expr {
		for _, fact := range facts {
			if fact.Kind == csyntax.Assign && part.Var != nil && fact.X.Var == part.Var && keepsValue(fact.Y, part.Type) {
				return fact.Y
			}
		}
		return nil
	})
}

// keepsValue reports whether assigning e to a t leaves the number as it is.
func keepsValue(e *expr, t *ctype.Type) bool {
	if n, ok := constant(e); ok {
		return t.IsInteger() && (n >= 0 && n < 128 || t.Size >= 4 && (n >= 0 || t.Signed))
	}
	return ctype.Same(e.Type, t) || t.IsInteger() && e.Type.IsInteger() && t.Size > e.Type.Size && t.Signed && e.Type.Kind == ctype.Int
}

func constant(e *expr) (int64, bool) {
	return ir.Signed(e.Value, e.Type.Size), e.Kind == csyntax.Number && e.Type == intType
}

// holdsAtStart reports whether facts show that cond is true.
func holdsAtStart(cond *expr, facts []*expr) bool {
	if cond.Op == "&&" {
		return holdsAtStart(cond.X, facts) && holdsAtStart(cond.Y, facts)
	}
	if cond.HasEffects() {
		return false
	}
	start := startOf(cond, facts)
	if isComparison(start) && sameSignedness(cond, start) {
		if a, ok := constant(start.X); ok {
			if b, ok := constant(start.Y); ok {
				return a >= 0 && b >= 0 && compares(a, start.Op, b)
			}
			start = binary(Mirrored(start.Op), intType, start.Y, start.X)
		}
	} else if n, ok := constant(start); ok {
		return n != 0
	} else if isComparison(start) {
		return false
	}
	return slices.ContainsFunc(facts, func(fact *expr) bool {
		return fact.Kind != csyntax.Assign && (implies(fact, cond) || implies(fact, start) || implies(startOf(fact, facts), start) && fact.Kind == csyntax.Variable)
	})
}

// sameSignedness reports whether a comparison means the same with its variables replaced.
func sameSignedness(cond, start *expr) bool {
	if !cond.X.Type.IsInteger() || !cond.Y.Type.IsInteger() {
		return cond.X.Type.Kind != ctype.Float && cond.Y.Type.Kind != ctype.Float
	}
	_, fixed := constant(start.X)
	_, bound := constant(start.Y)
	return fixed || bound || commonInteger(cond.X.Type, cond.Y.Type).Signed == commonInteger(start.X.Type, start.Y.Type).Signed
}

func compares(a int64, op string, b int64) bool {
	return map[string]bool{"==": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[op]
}

// asComparison spells a bare truth test as a comparison with zero.
func asComparison(e *expr) *expr {
	if isComparison(e) {
		return e
	}
	return Not(Not(e))
}

// implies reports whether cond holds whenever fact does.
func implies(fact, cond *expr) bool {
	fact, cond = asComparison(fact), asComparison(cond)
	if csyntax.Equal(fact, cond) {
		return true
	}
	if !isComparison(fact) || !isComparison(cond) || fact.X.Type.Kind == ctype.Float {
		return false
	}
	if csyntax.Equal(fact.X, cond.Y) && csyntax.Equal(fact.Y, cond.X) {
		fact = binary(Mirrored(fact.Op), intType, fact.Y, fact.X)
	}
	if csyntax.Equal(fact.X, cond.X) && (csyntax.Equal(fact.Y, cond.Y) || isZero(fact.Y) && isZero(cond.Y)) {
		return fact.Op == cond.Op || len(fact.Op) == 1 && (cond.Op == "!=" || cond.Op == fact.Op+"=") ||
			fact.Op == "!=" && cond.Op == ">" && isZero(cond.Y) && cond.X.Type.Kind == ctype.Int && !cond.X.Type.Signed
	}
	least, ok := constant(fact.Y)
	bound, bounded := constant(cond.Y)
	if fact.Op == ">" {
		least++
	}
	// A positive number is the same in any type that holds it.
	subject := cond.X
	if subject.Kind == csyntax.Cast && subject.X.Type.IsInteger() && subject.Type.IsInteger() && subject.Type.Size >= subject.X.Type.Size {
		subject = subject.X
	}
	return ok && bounded && csyntax.Equal(fact.X, subject) && (fact.Op == ">" || fact.Op == ">=") && least > bound && bound >= 0 &&
		(cond.Op == "!=" || cond.Op == ">" || cond.Op == ">=")
}

func continues(list []*stmt) bool {
	return slices.ContainsFunc(list, func(s *stmt) bool {
		return s.Kind == csyntax.Continue || s.Kind != csyntax.For && s.Kind != csyntax.DoWhile && slices.ContainsFunc(s.Lists(), func(inner *[]*stmt) bool { return continues(*inner) })
	})
}

func assigns(list []*stmt, v *csyntax.Var) (found bool) {
	csyntax.WalkExprs(list, func(e *expr) { found = found || e.Modifies() && e.X.Var == v })
	return found
}

// loop appends a loop in its most familiar form.
func (t *tidier) loop(out []*stmt, s *stmt, known []*expr) []*stmt {
	facts := factsAfter(out, known)
	if s.Kind == csyntax.DoWhile {
		step, test := splitStep(s.X)
		if holdsAtStart(test, facts) {
			s.Kind, s.X, s.Step = csyntax.For, test, step
		}
	}
	if s.Kind == csyntax.DoWhile {
		defer func() {
			if len(s.Body) == 0 {
				s.Kind = csyntax.For // while (test) {} says the same
			}
		}()
		if n := len(s.Body); n > 0 && s.Body[n-1].Kind == csyntax.Eval && IsStep(s.Body[n-1].X) && !continues(s.Body) {
			if embedded := Embed(s.Body[n-1].X, s.X); embedded != nil {
				s.X, s.Body = embedded, s.Body[:n-1]
			}
		}
		return append(out, s)
	}
	if s.Step == nil && !continues(s.Body) {
		takeStep(s)
	}
	if s.Step == nil {
		return append(out, s)
	}
	v := s.Step
	for v.Kind == csyntax.Binary {
		v = v.Y
	}
	if v.X == nil || v.X.Var == nil {
		return append(out, s)
	}
	countUpwards(s, v, facts)
	// The counter's first value may be set a few statements early, if those do not mind.
	for i := len(out) - 1; i >= max(len(out)-maxFoldDistance, 0) && out[i].Kind == csyntax.Eval; i-- {
		if e := out[i].X; isAssignment(out[i:i+1]) && e.X.Var == v.X.Var {
			if !slices.ContainsFunc(out[i+1:], func(later *stmt) bool {
				return later.X.Mentions(e.X.Var) > 0 || disturbs(later.X, e.Y) || e.Y.HasEffects()
			}) {
				s.Init = out[i]
				out = slices.Delete(out, i, i+1)
			}
			break
		}
	}
	return append(out, s)
}

// splitStep takes a prefix step or an assignment out of a loop's test.
func splitStep(cond *expr) (step, test *expr) {
	if cond.Op == "," {
		if rest, test := splitStep(cond.Y); rest != nil {
			return binary(",", rest.Type, cond.X, rest), test
		}
		return cond.X, cond.Y
	}
	if isConditional(cond) || cond.Count((*expr).Modifies) != 1 {
		return nil, cond
	}
	test = cond.Replace(func(e *expr) *expr {
		if !e.Modifies() || e.Kind == csyntax.Postfix || e.X.Var == nil {
			return nil
		}
		if step = e; e.Kind == csyntax.Prefix {
			step = &expr{Kind: csyntax.Postfix, Op: e.Op, Type: e.Type, X: e.X}
		}
		return e.X
	})
	return step, test
}

// takeStep moves the body's last change of a tested variable into the loop's head.
func takeStep(s *stmt) {
	for i := len(s.Body) - 1; i >= max(len(s.Body)-maxFoldDistance, 0) && s.Body[i].Kind == csyntax.Eval; i-- {
		e := s.Body[i].X
		if !e.Modifies() || e.X.Var == nil || e.X.Var.InMemory || s.X.Mentions(e.X.Var) == 0 || count(e) > 8 || e.Y != nil && e.Y.HasEffects() ||
			e.Op == "=" && e.Y.Mentions(e.X.Var) == 0 {
			continue
		}
		if assigns(s.Body[:i], e.X.Var) || len(s.Body) == 1 || slices.ContainsFunc(s.Body[i+1:], func(later *stmt) bool {
			return later.X.Mentions(e.X.Var) > 0 || disturbs(later.X, e)
		}) {
			return
		}
		s.Step, s.Body = e, slices.Delete(s.Body, i, i+1)
		return
	}
}

// countUpwards writes i < n for i != n, when i starts below n and rises by one.
func countUpwards(s *stmt, step *expr, facts []*expr) {
	c := s.X
	if c == nil || c.Op != "!=" || step.Op != "++" || c.X.Var != step.X.Var || c.X.Var == nil || !c.X.Type.IsInteger() || !c.Y.Type.IsInteger() || assigns(s.Body, c.X.Var) {
		return
	}
	changes := c.Y.Count(readsMemory) > 0
	c.Y.Walk(func(e *expr) { changes = changes || e.Var != nil && (assigns(s.Body, e.Var) || disturbs(s.Step, e)) })
	below := binary("<", intType, c.X, c.Y)
	if !changes && c.X.Type.Size >= c.Y.Type.Size && holdsAtStart(below, facts) {
		// A bound that was only widened for the comparison can be named as it is.
		if y := c.Y; y.Kind == csyntax.Cast && y.X.Type.IsInteger() && y.Type.Size >= y.X.Type.Size && c.X.Type.Signed && holdsAtStart(binary("<", intType, c.X, y.X), facts) {
			below.Y = y.X
		}
		s.X = below
	}
}

// guardsLoop reports whether cond only repeats the loop's first test, so that the loop can stand alone.
func (t *tidier) guardsLoop(cond *expr, s *stmt) bool {
	if s.Kind != csyntax.For || s.X == nil || s.X.HasEffects() || cond.HasEffects() {
		return false
	}
	start := s.X
	if s.Init != nil {
		// The counter is now also set when the loop does not run, so nothing else may read it.
		if !t.isPrivate(s.Init.X.X.Var, s) || s.Init.X.Y.HasEffects() || s.Init.X.Y.Count(readsMemory) > 0 && s.Init.X.Y.Count(readsMemory) > cond.Count(readsMemory) {
			return false
		}
		start = startOf(s.X, []*expr{s.Init.X})
	}
	if isComparison(start) && start.X.Kind == csyntax.Number {
		if s.X.Y.Type.IsInteger() && s.X.Y.Type.Signed != commonInteger(s.X.X.Type, s.X.Y.Type).Signed && s.X.Y.Type.Signed {
			return false
		}
		start = binary(Mirrored(start.Op), intType, start.Y, start.X)
	}
	unsignedAbove := start.Op == ">" && isZero(start.Y) && asComparison(cond).Op == "!=" && csyntax.Equal(asComparison(cond).X, start.X) && isZero(asComparison(cond).Y)
	return implies(start, cond) || unsignedAbove || csyntax.Equal(Rounder(asComparison(start)), asComparison(cond))
}

// isPrivate reports whether only s mentions v.
func (t *tidier) isPrivate(v *csyntax.Var, s *stmt) bool {
	inside := 0
	csyntax.WalkExprs([]*stmt{s}, func(e *expr) {
		if e.Var == v {
			inside++
		}
	})
	return inside == t.mentions[v]
}

// Counters returns the integer variables that loops step by a constant.
func Counters(body []*stmt) map[*csyntax.Var]bool {
	counters := map[*csyntax.Var]bool{}
	csyntax.WalkStmts(body, func(s *stmt) {
		if s.Kind != csyntax.For && s.Kind != csyntax.DoWhile {
			return
		}
		if n := len(s.Body); n > 0 && s.Body[n-1].Kind == csyntax.Eval && IsStep(s.Body[n-1].X) && s.X.Mentions(s.Body[n-1].X.X.Var) > 0 && s.Body[n-1].X.X.Type.IsInteger() {
			counters[s.Body[n-1].X.X.Var] = true
		}
		for _, head := range [2]*expr{s.Step, s.X} {
			head.Walk(func(e *expr) {
				if IsStep(e) && e.X.Type.IsInteger() {
					counters[e.X.Var] = true
				}
			})
		}
	})
	return counters
}
