package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
)

// ForwardWholes writes a call that gives a record or a 16-byte number in place of the one use of its
// variable, where the next statement returns it or passes it on. SSA cannot do that, since it sees several values.
// uses counts a variable's mentions in the whole function.
func ForwardWholes(list []*stmt, uses func(*csyntax.Var) int) []*stmt {
	var out []*stmt
	for _, s := range list {
		if n := len(out); n > 0 && givesWhole(out[n-1]) && uses(out[n-1].X.X.Var) == 2 {
			if use := firstEvaluated(&s.X, out[n-1].X.X.Var); use != nil {
				*use = out[n-1].X.Y
				out = out[:n-1]
			}
		}
		out = append(out, s)
	}
	return out
}

func givesWhole(s *stmt) bool {
	e := s.X
	if s.Kind != csyntax.Eval || e.Kind != csyntax.Assign || e.X.Var == nil || e.Y.Kind != csyntax.Call {
		return false
	}
	// An object in the frame is where the machine code has the value too, and stays for that to be seen.
	return !e.X.Var.InFrame && (e.X.Type.IsRecord() || e.X.Type.IsWide())
}

// firstEvaluated returns where an expression has v, if a call in that place would come before all else that it could affect.
func firstEvaluated(at **expr, v *csyntax.Var) **expr {
	switch e := *at; {
	case e == nil:
	case e.Var == v:
		return at
	case e.Kind == csyntax.Assign && e.Op == "=" && e.X.Var != nil:
		return firstEvaluated(&e.Y, v)
	case e.Kind == csyntax.Call && e.X.Kind == csyntax.Reference && !isConditional(e):
		i := slices.IndexFunc(e.Args, func(a *expr) bool { return a.Mentions(v) > 0 })
		races := func(a *expr) bool { return a.Mentions(v) == 0 && (a.HasEffects() || a.Count(readsMemory) > 0) }
		if i >= 0 && !slices.ContainsFunc(e.Args, races) {
			return firstEvaluated(&e.Args[i], v)
		}
	}
	return nil
}
