package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

const (
	// minGuarded is the size, in statements, of a body that is worth an early return.
	minGuarded = 6
	// maxEarlyResult is the size of a result that is short enough to write twice.
	maxEarlyResult = 3
)

// guardClauses turns `if (c) { ...; return a; } return b;` into
// `if (!c) return b; ...; return a;`, and likewise the ifs that end that body.
func (t *tidier) guardClauses(list []*stmt) []*stmt {
	for len(list) >= 2 {
		n := len(list)
		s, final := list[n-2], list[n-1]
		isShortReturn := final.Kind == csyntax.Return && parts(final.X) <= maxEarlyResult
		if !isShortReturn || !isWorthGuarding(s) {
			break
		}
		early := *final
		guard := &stmt{Kind: csyntax.If, X: Not(s.X), Body: []*stmt{&early}, PC: s.PC}
		list = slices.Concat(list[:n-2], []*stmt{guard}, s.Body)
		if !leaves(s.Body) {
			list = append(list, final)
			t.count(final.X, 1)
		}
	}
	return list
}

func isWorthGuarding(s *stmt) bool {
	if !isLoneIf(s) || !endsInGuardedExit(s.Body) {
		return false
	}
	size := 0
	csyntax.WalkStmts(s.Body, func(*stmt) { size++ })
	return size >= minGuarded
}

// endsInGuardedExit reports whether list leaves, perhaps inside the ifs that end it.
func endsInGuardedExit(list []*stmt) bool {
	if leaves(list) {
		return true
	}
	return len(list) > 0 && isLoneIf(last(list)) && endsInGuardedExit(last(list).Body)
}

// appendReturn appends a return, joined with the statement before it where that is shorter.
func (t *tidier) appendReturn(out []*stmt, s *stmt) []*stmt {
	if len(out) == 0 || s.X == nil {
		return append(out, s)
	}
	previous := last(out)
	replacePrevious := func(result *expr) []*stmt {
		return append(out[:len(out)-1], &stmt{Kind: csyntax.Return, X: result, PC: previous.PC})
	}
	if v := assigned(previous); v != nil {
		// v = f(); return (struct pair){v.a, v.b};
		if isRebuilt(s.X, previous.X.X) {
			s = &stmt{Kind: csyntax.Return, X: previous.X.X}
		}
		// v = f(); return v;
		if s.X.Var == v && !v.InMemory && ctype.Same(v.Type, t.result) {
			return replacePrevious(previous.X.Y)
		}
	}
	if truth := t.returnedTruth(previous, s); truth != nil {
		return replacePrevious(truth)
	}
	return append(out, s)
}

// returnedTruth returns c for `if (c) return 1; return 0;`, its opposite for the reverse, and otherwise nil.
func (t *tidier) returnedTruth(test, final *stmt) *expr {
	returnsEarly := isLoneIf(test) && len(test.Body) == 1 && test.Body[0].Kind == csyntax.Return
	if !returnsEarly || !t.result.IsInteger() {
		return nil
	}
	switch early, late := test.Body[0].X, final.X; {
	case early.Kind != csyntax.Number || late.Kind != csyntax.Number:
		return nil
	case early.Value == 1 && late.Value == 0:
		return asBoolean(test.X)
	case early.Value == 0 && late.Value == 1:
		return Not(test.X)
	}
	return nil
}

// isRebuilt reports whether e is a compound literal that only repeats the members of the variable from.
func isRebuilt(e, from *expr) bool {
	if e.Kind != csyntax.Literal {
		return false
	}
	for i, a := range e.Args {
		if a.Kind != csyntax.Member || a.X.Var != from.Var || a.Text != e.Type.Fields[i].Name {
			return false
		}
	}
	return ctype.Same(e.Type, from.Type)
}

// dropFinalReturn removes the bare returns that the end of the function makes needless.
func dropFinalReturn(list []*stmt) []*stmt {
	if len(list) == 0 {
		return list
	}
	switch s := last(list); {
	case s.Kind == csyntax.Return && s.X == nil:
		return dropFinalReturn(list[:len(list)-1])
	case s.Kind == csyntax.If:
		s.Body = dropFinalReturn(s.Body)
		s.Else = dropFinalReturn(s.Else)
		preferThenArm(s)
	case s.Kind == csyntax.Try:
		for _, inner := range s.Lists() {
			*inner = dropFinalReturn(*inner)
		}
	}
	return list
}

// maxForwardedTail is how many of a function's last statements forwardCopies looks at.
const maxForwardedTail = 12

// forwardCopies looks at straight-line code that ends the function, and writes each value that is assigned
// there and used once in place of that use: `v = "full"; puts(v); return;`. Such
// assignments are left when a tail that several paths shared is repeated.
func (t *tidier) forwardCopies(list []*stmt) []*stmt {
	if len(list) == 0 {
		return list
	}
	if end := last(list); end.Kind != csyntax.Return && !end.Final {
		return list
	}
	first := max(len(list)-maxForwardedTail, 0)
	for i := len(list) - 2; i >= first && list[i].Kind == csyntax.Eval; i-- {
		v := assigned(list[i])
		if v == nil || v.InMemory || v.Watched || !v.Joined {
			continue
		}
		value := list[i].X.Y
		if value.HasEffects() || !standsFor(value, list[i].X.X.Type) {
			continue
		}
		user := onlyUser(list[i+1:], v, value)
		if user == nil || !canForward(value, v, user.X) {
			continue
		}
		user.X = substitute(user.X, v, value)
		t.mentions[v] -= 2 // the assignment and the use
		list = slices.Delete(list, i, i+1)
	}
	return list
}

// onlyUser returns the one statement of rest that reads v, if value is still the same there. Otherwise it returns nil.
func onlyUser(rest []*stmt, v *csyntax.Var, value *expr) *stmt {
	mentions := func(s *stmt) bool { return s.X.Mentions(v) > 0 }
	changesValue := func(s *stmt) bool { return disturbs(s.X, value) }
	at := slices.IndexFunc(rest, mentions)
	if at < 0 || modifies(rest, v) {
		return nil
	}
	if slices.ContainsFunc(rest[:at], changesValue) || slices.ContainsFunc(rest[at+1:], mentions) {
		return nil
	}
	return rest[at]
}

// canForward reports whether user means the same with value in place of v.
func canForward(value *expr, v *csyntax.Var, user *expr) bool {
	if user.Mentions(v) > 1 {
		return false
	}
	// Only the statement's outermost effect is sure to come after the value is read.
	hasInnerEffect := user.Has(func(part *expr) bool {
		return part != user && (part.Modifies() || part.Kind == csyntax.Call)
	})
	isLiteral := value.Kind == csyntax.String || value.Kind == csyntax.Number
	if hasInnerEffect && !isLiteral {
		return false
	}
	// NULL or an array may be returned, assigned or passed for a pointer, but is no operand of -> or +.
	isV := func(e *expr) bool { return e.Var == v }
	isAssigned := user.Kind == csyntax.Assign && isV(user.Y)
	isPassed := user.Has(func(part *expr) bool { return slices.ContainsFunc(part.Args, isV) })
	return isV(user) || isAssigned || isPassed || ctype.Same(value.Type, v.Type)
}
