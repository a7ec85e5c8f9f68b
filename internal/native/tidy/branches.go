package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

const (
	// maxChoice is the size of an arm beyond which ?: reads worse than if and else.
	maxChoice = 12
	// maxJoinedTests is the size from which two tests read better as two statements than with ||.
	maxJoinedTests = 40
)

// appendBranch appends an if statement in its shortest form.
func (t *tidier) appendBranch(out []*stmt, s *stmt) []*stmt {
	shared := takeSharedEnd(s)
	preferThenArm(s)
	if len(s.Body) == 0 && !s.X.HasEffects() {
		return append(out, shared...)
	}
	s = t.shorten(s)
	if len(out) > 0 && leaveAlike(last(out), s) {
		// if (a) return 0; if (b) return 0;
		previous := last(out)
		previous.X = binary("||", intType, previous.X, s.X)
	} else {
		out = append(out, s)
	}
	return append(out, shared...)
}

// takeSharedEnd removes and returns the statements that end both arms, where the compiler copied what followed them.
func takeSharedEnd(s *stmt) (shared []*stmt) {
	for len(s.Body) > 0 && len(s.Else) > 0 && sameStatement(last(s.Body), last(s.Else)) {
		shared = slices.Insert(shared, 0, last(s.Body))
		s.Body = s.Body[:len(s.Body)-1]
		s.Else = s.Else[:len(s.Else)-1]
	}
	return shared
}

// preferThenArm turns `if (c) {} else f();` into `if (!c) f();`.
func preferThenArm(s *stmt) {
	if len(s.Body) == 0 {
		s.X = Not(s.X)
		s.Body, s.Else = s.Else, nil
	}
}

// shorten returns an if statement whose arms are single statements in fewer words, or as it is.
func (t *tidier) shorten(s *stmt) *stmt {
	if len(s.Body) != 1 {
		return s
	}
	switch inner := s.Body[0]; {
	case len(s.Else) > 0:
		return t.asChoice(s)
	case isLoneIf(inner):
		// if (a) if (b) f();
		s.X = binary("&&", intType, s.X, inner.X)
		s.Body = inner.Body
	case t.guardsLoop(s.X, inner):
		return inner
	}
	return s
}

// leaveAlike reports whether two statements in a row are short tests that leave the same way.
func leaveAlike(first, second *stmt) bool {
	if !isLoneIf(first) || !isLoneIf(second) {
		return false
	}
	isShort := parts(first.X)+parts(second.X) < maxJoinedTests
	return isShort && leaves(second.Body) && sameStatements(first.Body, second.Body)
}

// asChoice turns `if (c) x = a; else x = b;` into `x = c ? a : b;`. It returns any other statement as it is.
func (t *tidier) asChoice(s *stmt) *stmt {
	v := assigned(s.Body[0])
	if v == nil || len(s.Else) != 1 || assigned(s.Else[0]) != v || s.X.HasEffects() {
		return s
	}
	yes, no := s.Body[0].X, s.Else[0].X
	value := choice(s.X, yes.Y, no.Y, yes.X.Type)
	if value == nil {
		return s
	}
	t.mentions[v]--
	return &stmt{X: assignment(yes.X, value), PC: s.PC}
}

// choice returns cond ? x : y if both arms are short, and would convert to the type to as they would alone.
// Otherwise it returns nil.
func choice(cond, x, y *expr, to *ctype.Type) *expr {
	// A chain of choices reads well only when it goes on in the last arm.
	if parts(x) > maxChoice || parts(y) > maxChoice || x.Kind == csyntax.Choice {
		return nil
	}
	if !suitsArm(x, to) || !suitsArm(y, to) {
		return nil
	}
	t := to
	if to.IsInteger() {
		switch {
		case isOne(x) && isZero(y):
			return asBoolean(cond)
		case isZero(x) && isOne(y):
			return Not(cond)
		}
		t = commonInteger(x.Type, y.Type)
	}
	if cond.Op == "!" {
		cond = cond.X
		x, y = y, x
	}
	return &expr{Kind: csyntax.Choice, Type: t, X: Truth(cond), Y: x, Z: y}
}

// suitsArm reports whether e, as an arm of ?:, leaves the other arm's conversion to the type to alone.
func suitsArm(e *expr, to *ctype.Type) bool {
	if to.Kind == ctype.Float || to.Kind == ctype.Pointer {
		return standsFor(e, to)
	}
	// In int64_t x = c ? u : -1, an unsigned int u would make the other arm 0xffffffff.
	const longSize = 8
	keepsSigns := e.Type.Signed || e.Type.Size < intType.Size || e.Type.Size == longSize
	return to.IsInteger() && (to.Size <= intType.Size || keepsSigns)
}

// asConditional turns `x = c ? y : x;` into `if (c) x = y;`. It returns nil for any other statement.
func (t *tidier) asConditional(s *stmt) *stmt {
	v := assigned(s)
	if v == nil || s.X.Y.Kind != csyntax.Choice {
		return nil
	}
	to, value := s.X.X, s.X.Y
	cond := value.X
	changed, kept := value.Y, value.Z
	if changed.Var == v {
		cond = Not(cond)
		changed, kept = kept, changed
	}
	if kept.Var != v || isFloat(to) && !isFloat(changed) {
		return nil
	}
	t.mentions[v]--
	change := &stmt{X: compound(assignment(to, changed)), PC: s.PC}
	return &stmt{Kind: csyntax.If, X: cond, Body: []*stmt{change}, PC: s.PC}
}

// withoutDefaults drops the cases that only do what the default does. They are the holes of a jump table.
func withoutDefaults(cases []*csyntax.Case) []*csyntax.Case {
	at := slices.IndexFunc(cases, func(c *csyntax.Case) bool { return c.Default })
	if at < 0 || !leaves(cases[at].Body) {
		return cases
	}
	fallback := cases[at]
	var kept []*csyntax.Case
	for i, c := range cases {
		fallenInto := i > 0 && !leaves(cases[i-1].Body)
		if c == fallback || fallenInto || !sameStatements(c.Body, fallback.Body) {
			kept = append(kept, c)
		}
	}
	return kept
}

// dropLastBreak removes the break that ends a switch, unless its case has nothing else.
func dropLastBreak(cases []*csyntax.Case) {
	if len(cases) == 0 {
		return
	}
	c := cases[len(cases)-1]
	if len(c.Body) > 1 && last(c.Body).Kind == csyntax.Break {
		c.Body = c.Body[:len(c.Body)-1]
	}
}
