// Package tidy rewrites generated C into the forms that a programmer would have
// used. Every rewrite keeps the meaning under C's own rules.
package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

type (
	expr = csyntax.Expr
	stmt = csyntax.Stmt
)

type tidier struct {
	// mentions counts each variable's. A rewrite may leave a count too high, which only
	// makes others refuse, but never too low.
	mentions map[*csyntax.Var]int
	result   *ctype.Type
}

// Function tidies a structured body.
func Function(f *csyntax.Function) {
	t := &tidier{mentions: map[*csyntax.Var]int{}, result: f.Result}
	csyntax.WalkExprs(f.Body, func(e *expr) { t.mentions[e.Var]++ })
	f.Body = t.list(f.Body, nil)
	f.Body = dropFinalReturn(f.Body)
	csyntax.WalkStmts(f.Body, func(s *stmt) {
		if s.X != nil && (s.Kind == csyntax.If || isLoop(s)) {
			s.X = Truth(s.X)
		}
	})
}

// count notes that e has been written once more, or with -1, removed.
func (t *tidier) count(e *expr, times int) {
	e.Walk(func(part *expr) { t.mentions[part.Var] += times })
}

// list tidies statements. known holds the facts that are true where they start.
func (t *tidier) list(list []*stmt, known []*expr) []*stmt {
	var out []*stmt
	for _, s := range t.guardClauses(list) {
		switch s.Kind {
		case csyntax.If:
			facts := factsAfter(out, known)
			s.Body = t.list(s.Body, slices.Concat(facts, conjuncts(s.X)))
			s.Else = t.list(s.Else, slices.Concat(facts, conjuncts(Not(s.X))))
			out = t.appendBranch(out, s)
		case csyntax.For, csyntax.DoWhile:
			s.Body = t.list(s.Body, nil)
			out = t.appendLoop(out, s, known)
		case csyntax.Switch:
			for _, c := range s.Cases {
				c.Body = t.list(c.Body, nil)
			}
			s.Cases = withoutDefaults(s.Cases)
			dropLastBreak(s.Cases)
			out = append(out, s)
		case csyntax.Try:
			for _, inner := range s.Lists() {
				*inner = t.list(*inner, nil)
			}
			out = append(out, s)
		case csyntax.Return:
			out = t.appendReturn(out, s)
		default:
			out = t.appendSimple(out, s, known)
		}
	}
	return t.forwardCopies(out)
}

// appendSimple appends a statement that holds no others, unless it changes nothing.
func (t *tidier) appendSimple(out []*stmt, s *stmt, known []*expr) []*stmt {
	if conditional := t.asConditional(s); conditional != nil {
		return append(out, conditional)
	}
	if repeatsAssignment(s, out, known) {
		t.count(s.X, -1)
		return out
	}
	return append(out, s)
}

// plainCopyParts is the size of x = y and of x = 0.
const plainCopyParts = 3

// repeatsAssignment recognises the second x = 0 in `x = 0; if (c) { x = 0; ... }`.
func repeatsAssignment(s *stmt, before []*stmt, known []*expr) bool {
	if assigned(s) == nil || parts(s.X) > plainCopyParts {
		return false
	}
	return slices.ContainsFunc(factsAfter(before, known), func(fact *expr) bool { return csyntax.Equal(fact, s.X) })
}
