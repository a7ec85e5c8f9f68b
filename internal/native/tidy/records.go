package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
)

// ForwardWholes writes a call that gives a record or a 16-byte number in place of the one use of its variable,
// where the next statement returns it or passes it on: `v = f(); g(v);`. SSA cannot do that, since it sees
// several values. uses counts a variable's mentions in the whole function.
func ForwardWholes(list []*stmt, uses func(*csyntax.Var) int) []*stmt {
	const setAndUsedOnce = 2
	var out []*stmt
	for _, s := range list {
		if len(out) > 0 && givesWhole(last(out)) {
			v, call := last(out).X.X.Var, last(out).X.Y
			if use := firstEvaluated(&s.X, v); use != nil && uses(v) == setAndUsedOnce {
				*use = call
				out = out[:len(out)-1]
			}
		}
		out = append(out, s)
	}
	return out
}

// givesWhole reports whether s is v = f(), with a record or a 16-byte number for v.
func givesWhole(s *stmt) bool {
	if assigned(s) == nil || s.X.Y.Kind != csyntax.Call {
		return false
	}
	// An object in the frame is where the machine code has the value too, and stays for that to be seen.
	to := s.X.X
	return !to.Var.InFrame && (to.Type.IsRecord() || to.Type.IsWide())
}

// firstEvaluated returns where an expression has v, if a call in that place would come before all else that
// it could affect. Otherwise it returns nil.
func firstEvaluated(at **expr, v *csyntax.Var) **expr {
	switch e := *at; {
	case e == nil:
	case e.Var == v:
		return at
	case e.Kind == csyntax.Assign && e.Op == "=" && e.X.Var != nil:
		return firstEvaluated(&e.Y, v)
	case e.Kind == csyntax.Call && e.X.Kind == csyntax.Reference && !isConditional(e):
		i := slices.IndexFunc(e.Args, func(a *expr) bool { return a.Mentions(v) > 0 })
		// C leaves the order of arguments open.
		minds := func(a *expr) bool { return a.Mentions(v) == 0 && (a.HasEffects() || readsMemory(a)) }
		if i >= 0 && !slices.ContainsFunc(e.Args, minds) {
			return firstEvaluated(&e.Args[i], v)
		}
	}
	return nil
}
