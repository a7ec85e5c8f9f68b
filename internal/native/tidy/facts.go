package tidy

import (
	"math"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A fact is a condition that is true at some point, or an assignment whose two sides are still equal there.

// factHorizon is how many statements back facts are gathered, which keeps a long function from taking quadratic time.
const factHorizon = 12

// factsAfter returns the facts at the end of list: those known at its start, the opposites
// of its early exits and its assignments, less any that a later statement may have changed.
func factsAfter(list []*stmt, known []*expr) []*expr {
	if len(list) > factHorizon {
		list = list[len(list)-factHorizon:]
		known = nil
	}
	facts := slices.Clone(known)
	for _, s := range list {
		if isLoneIf(s) && leaves(s.Body) && !s.X.HasEffects() {
			facts = append(facts, conjuncts(Not(s.X))...)
			continue
		}
		facts = slices.DeleteFunc(facts, func(fact *expr) bool { return mayChange(s, fact) })
		// After x = x + 1 or x = f(), the two sides are not equal.
		if assigned(s) != nil && !disturbs(s.X, s.X.Y) && !s.X.Y.HasEffects() {
			facts = append(facts, s.X)
		}
	}
	return facts
}

// mayChange reports whether a fact may be false after s. Nothing is known after a label, since a goto leads there.
func mayChange(s *stmt, fact *expr) (changed bool) {
	csyntax.WalkStmts([]*stmt{s}, func(inner *stmt) {
		changed = changed || inner.Kind == csyntax.Label || disturbs(inner.X, fact) || disturbs(inner.Step, fact)
	})
	return changed
}

// conjuncts returns the facts that follow from a condition being true.
func conjuncts(e *expr) []*expr {
	switch {
	case e.HasEffects():
		return nil
	case e.Op == "&&":
		return append(conjuncts(e.X), conjuncts(e.Y)...)
	}
	return []*expr{e}
}

// startOf returns what e holds according to the assignments among facts: after i = 0, i < n is 0 < n.
func startOf(e *expr, facts []*expr) *expr {
	return e.Replace(func(part *expr) *expr {
		if part.Var == nil {
			return nil
		}
		for _, fact := range facts {
			if fact.Kind == csyntax.Assign && fact.X.Var == part.Var && keepsValue(fact.Y, part.Type) {
				return fact.Y
			}
		}
		return nil
	})
}

// keepsValue reports whether assigning e to a t leaves the number as it is.
func keepsValue(e *expr, t *ctype.Type) bool {
	if n, ok := constant(e); ok {
		fitsAnyInteger := n >= 0 && n <= math.MaxInt8
		fitsThisOne := t.Size >= intType.Size && (n >= 0 || t.Signed)
		return t.IsInteger() && (fitsAnyInteger || fitsThisOne)
	}
	widensToSigned := e.Type.Kind == ctype.Int && t.IsInteger() && t.Signed && t.Size > e.Type.Size
	return ctype.Same(e.Type, t) || widensToSigned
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
	if n, ok := constant(start); ok {
		return n != 0
	}
	// A lone variable may hold a comparison too, which keeps the types that it was made with.
	if isComparison(cond) {
		if !sameSignedness(cond, start) {
			return false
		}
		left, leftKnown := constant(start.X)
		right, rightKnown := constant(start.Y)
		if leftKnown && rightKnown {
			// The variable that a negative number stands for may have been compared as unsigned.
			return left >= 0 && right >= 0 && compares(left, start.Op, right)
		}
		if leftKnown {
			start = mirror(start) // facts have their constant on the right
		}
	}
	return slices.ContainsFunc(facts, func(fact *expr) bool {
		if fact.Kind == csyntax.Assign {
			return false
		}
		if implies(fact, cond) || implies(fact, start) {
			return true
		}
		// n = p->count; if (n) { i = 0; do ... while (i != n); }
		return fact.Kind == csyntax.Variable && implies(startOf(fact, facts), start)
	})
}

// sameSignedness reports whether a comparison means the same with its variables replaced.
func sameSignedness(cond, start *expr) bool {
	if !cond.X.Type.IsInteger() || !cond.Y.Type.IsInteger() {
		return !isFloat(cond.X) && !isFloat(cond.Y)
	}
	_, leftKnown := constant(start.X)
	_, rightKnown := constant(start.Y)
	return leftKnown || rightKnown || comparesSigned(cond) == comparesSigned(start)
}

func comparesSigned(comparison *expr) bool {
	return commonInteger(comparison.X.Type, comparison.Y.Type).Signed
}

func compares(a int64, op string, b int64) bool {
	switch op {
	case "==":
		return a == b
	case "!=":
		return a != b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	}
	return a >= b
}

// implies reports whether cond holds whenever fact does.
func implies(fact, cond *expr) bool {
	fact, cond = asComparison(fact), asComparison(cond)
	if csyntax.Equal(fact, cond) {
		return true
	}
	if !isComparison(fact) || !isComparison(cond) || isFloat(fact.X) {
		return false
	}
	if csyntax.Equal(fact.X, cond.Y) && csyntax.Equal(fact.Y, cond.X) {
		fact = mirror(fact)
	}
	// A zero is spelled 0 or NULL.
	sameBound := csyntax.Equal(fact.Y, cond.Y) || isZero(fact.Y) && isZero(cond.Y)
	if csyntax.Equal(fact.X, cond.X) && sameBound {
		return operatorImplies(fact.Op, cond)
	}
	return boundImplies(fact, cond)
}

// operatorImplies reports whether cond holds whenever op does between the same operands.
func operatorImplies(op string, cond *expr) bool {
	switch op {
	case cond.Op:
		return true
	case "<":
		return cond.Op == "<=" || cond.Op == "!="
	case ">":
		return cond.Op == ">=" || cond.Op == "!="
	case "!=":
		// An unsigned number that is not 0 is above it.
		isUnsigned := cond.X.Type.Kind == ctype.Int && !cond.X.Type.Signed
		return cond.Op == ">" && isZero(cond.Y) && isUnsigned
	}
	return false
}

// boundImplies reports whether a lower bound, such as n > 3, shows a lesser one, such as n != 0.
func boundImplies(fact, cond *expr) bool {
	least, factBounded := constant(fact.Y)
	bound, condBounded := constant(cond.Y)
	if !factBounded || !condBounded {
		return false
	}
	switch fact.Op {
	case ">":
		least++
	case ">=":
	default:
		return false
	}
	// A positive number is the same in any type that holds it.
	subject := cond.X
	if isWidening(subject) {
		subject = subject.X
	}
	holdsAbove := cond.Op == "!=" || cond.Op == ">" || cond.Op == ">="
	return csyntax.Equal(fact.X, subject) && holdsAbove && least > bound && bound >= 0
}
