package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
)

// appendLoop appends a loop in its most familiar form.
func (t *tidier) appendLoop(out []*stmt, s *stmt, known []*expr) []*stmt {
	facts := factsAfter(out, known)
	if s.Kind == csyntax.DoWhile {
		// Compilers test at the bottom. Where the test is known to hold on entry, it may as well be at the top.
		step, test := splitStep(s.X)
		if !holdsAtStart(test, facts) {
			shortenDoWhile(s)
			return append(out, s)
		}
		// The step and the test each name the counter, where ++i < n did so once.
		t.count(s.X, -1)
		t.count(step, 1)
		t.count(test, 1)
		s.Kind = csyntax.For
		s.X, s.Step = test, step
	}
	if s.Step == nil && !continues(s.Body) {
		takeStep(s)
	}
	if step := counterStep(s); step != nil {
		countUpwards(s, step, facts)
		out = takeInit(out, s, step.X.Var)
	}
	return append(out, s)
}

// shortenDoWhile turns `do { ...; n--; } while (n);` into `do { ... } while (--n);`.
func shortenDoWhile(s *stmt) {
	// A continue would skip the step in the body, but not in the test.
	if step := finalStep(s); step != nil && !continues(s.Body) {
		if embedded := Embed(step, s.X); embedded != nil {
			s.X = embedded
			s.Body = s.Body[:len(s.Body)-1]
		}
	}
	if len(s.Body) == 0 {
		s.Kind = csyntax.For // while (test) {} says the same
	}
}

// finalStep returns the step that ends a loop's body, or nil.
func finalStep(loop *stmt) *expr {
	if len(loop.Body) == 0 {
		return nil
	}
	if s := last(loop.Body); s.Kind == csyntax.Eval && isStep(s.X) {
		return s.X
	}
	return nil
}

// counterStep returns the last change in a for loop's head, if that is to a variable. Otherwise it returns nil.
func counterStep(loop *stmt) *expr {
	step := loop.Step
	if step == nil {
		return nil
	}
	for step.Kind == csyntax.Binary {
		step = step.Y // of a comma
	}
	if step.X == nil || step.X.Var == nil {
		return nil
	}
	return step
}

// splitStep takes a prefix step or an assignment out of a loop's test: ++i < n gives i++ and i < n.
func splitStep(cond *expr) (step, test *expr) {
	if cond.Op == "," {
		rest, test := splitStep(cond.Y)
		if rest == nil {
			return cond.X, cond.Y
		}
		return binary(",", rest.Type, cond.X, rest), test
	}
	if isConditional(cond) || cond.Count((*expr).Modifies) != 1 {
		return nil, cond
	}
	test = cond.Replace(func(e *expr) *expr {
		// With i++ < n, the test is of the value before the step.
		if !e.Modifies() || e.Kind == csyntax.Postfix || e.X.Var == nil {
			return nil
		}
		step = e
		if e.Kind == csyntax.Prefix {
			step = &expr{Kind: csyntax.Postfix, Op: e.Op, Type: e.Type, X: e.X}
		}
		return e.X
	})
	return step, test
}

// takeInit moves the counter's first value from the end of before into the loop's head, and returns what is left.
// It may be set a few statements early, if those do not mind.
func takeInit(before []*stmt, loop *stmt, counter *csyntax.Var) []*stmt {
	first := max(len(before)-maxFoldDistance, 0)
	for i := len(before) - 1; i >= first && before[i].Kind == csyntax.Eval; i-- {
		if assigned(before[i]) != counter {
			continue
		}
		value := before[i].X.Y
		minds := func(later *stmt) bool {
			return counter.Watched || later.X.Mentions(counter) > 0 || disturbs(later.X, value) || value.HasEffects()
		}
		if slices.ContainsFunc(before[i+1:], minds) {
			break
		}
		loop.Init = before[i]
		return slices.Delete(before, i, i+1)
	}
	return before
}

// takeStep moves the body's last change of a tested variable into the loop's head.
func takeStep(loop *stmt) {
	body := loop.Body
	// A loop that does nothing else reads better as while (*p) p++;.
	if len(body) == 1 {
		return
	}
	first := max(len(body)-maxFoldDistance, 0)
	for i := len(body) - 1; i >= first && body[i].Kind == csyntax.Eval; i-- {
		step := body[i].X
		if !advances(step, loop.X) {
			continue
		}
		v := step.X.Var
		minds := func(later *stmt) bool { return v.Watched || later.X.Mentions(v) > 0 || disturbs(later.X, step) }
		if !modifies(body[:i], v) && !slices.ContainsFunc(body[i+1:], minds) {
			loop.Step = step
			loop.Body = slices.Delete(body, i, i+1)
		}
		return
	}
}

// maxStep is the size of a change that still reads well in a loop's head.
const maxStep = 8

// advances reports whether e is a short change, such as i += 2 or p = p->next, of a variable in a loop's test.
func advances(e, test *expr) bool {
	if !e.Modifies() || !isRegisterVariable(e.X) || test.Mentions(e.X.Var) == 0 {
		return false
	}
	startsAfresh := e.Op == "=" && e.Y.Mentions(e.X.Var) == 0
	return parts(e) <= maxStep && !e.Y.HasEffects() && !startsAfresh
}

// countUpwards writes i < n for i != n, when i starts below n and rises by one.
func countUpwards(loop *stmt, step *expr, facts []*expr) {
	test := loop.X
	if test == nil || test.Op != "!=" || step.Op != "++" || test.X.Var != step.X.Var {
		return
	}
	counter, bound := test.X, test.Y
	canReachBound := counter.Type.IsInteger() && bound.Type.IsInteger() && counter.Type.Size >= bound.Type.Size
	if !canReachBound || modifies(loop.Body, counter.Var) || changesIn(loop, bound) {
		return
	}
	below := binary("<", intType, counter, bound)
	if !holdsAtStart(below, facts) {
		return
	}
	loop.X = below
	// A bound that was only widened for the comparison can be named as it is.
	if isWidening(bound) && counter.Type.Signed {
		if plain := binary("<", intType, counter, bound.X); holdsAtStart(plain, facts) {
			loop.X = plain
		}
	}
}

// changesIn reports whether e may differ from one round of a loop to the next.
func changesIn(loop *stmt, e *expr) bool {
	return readsMemory(e) || e.Has(func(part *expr) bool {
		return part.Var != nil && (modifies(loop.Body, part.Var) || disturbs(loop.Step, part))
	})
}

// guardsLoop reports whether cond only repeats the loop's first test, so that the loop can stand alone:
// `if (n > 0) for (i = 0; i < n; i++)`.
func (t *tidier) guardsLoop(cond *expr, loop *stmt) bool {
	test := loop.X
	if loop.Kind != csyntax.For || test == nil || test.HasEffects() || cond.HasEffects() {
		return false
	}
	start := test
	if loop.Init != nil {
		if !t.canInitEarly(loop, cond) {
			return false
		}
		start = startOf(test, []*expr{loop.Init.X})
	}
	if isComparison(test) && start.X.Kind == csyntax.Number {
		// With an unsigned i, i < n holds for a negative n, but n > 0 does not.
		bound := test.Y.Type
		if bound.IsInteger() && bound.Signed && !comparesSigned(test) {
			return false
		}
		start = mirror(start)
	}
	guard := asComparison(cond)
	return implies(start, cond) || isNonZeroTest(guard, start) || csyntax.Equal(Rounder(asComparison(start)), guard)
}

// isNonZeroTest reports whether guard is n != 0 where start is n > 0.
func isNonZeroTest(guard, start *expr) bool {
	isAboveZero := start.Op == ">" && isZero(start.Y)
	return isAboveZero && guard.Op == "!=" && isZero(guard.Y) && csyntax.Equal(guard.X, start.X)
}

// canInitEarly reports whether a loop's counter may be set even when cond is false and the loop does not run.
func (t *tidier) canInitEarly(loop *stmt, cond *expr) bool {
	counter, value := loop.Init.X.X.Var, loop.Init.X.Y
	// In if (list) for (p = list->head; ...), the guard is what makes the read safe.
	readsMore := value.Count(isMemory) > cond.Count(isMemory)
	return t.isPrivate(counter, loop) && !value.HasEffects() && !readsMore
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
	note := func(e *expr) {
		if isStep(e) && e.X.Type.IsInteger() {
			counters[e.X.Var] = true
		}
	}
	csyntax.WalkStmts(body, func(s *stmt) {
		if !isLoop(s) {
			return
		}
		if step := finalStep(s); step != nil && s.X.Mentions(step.X.Var) > 0 {
			note(step)
		}
		s.Step.Walk(note)
		s.X.Walk(note)
	})
	return counters
}
