package tidy

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// Statements shortens straight-line code: x += n, x++, and *p++.
func Statements(list []*stmt) []*stmt {
	var out []*stmt
	for _, s := range list {
		if s.Kind == csyntax.Eval {
			s.X = compound(s.X)
		}
		if s.Kind != csyntax.Eval || !foldStep(out, s.X) {
			out = append(out, s)
		}
	}
	return out
}

func compound(e *expr) *expr {
	if e.Kind != csyntax.Assign || e.Op != "=" || e.Y.Kind != csyntax.Binary || e.X.HasEffects() {
		return e
	}
	op, x, y := e.Y.Op, e.Y.X, e.Y.Y
	if !slices.Contains([]string{"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}, op) || y.HasEffects() && e.X.Kind != csyntax.Variable {
		return e
	}
	if strings.ContainsAny(op, "+*&|^") && csyntax.Equal(y, e.X) && e.Y.Type.Kind != ctype.Pointer {
		x, y = y, x
	}
	switch {
	case !csyntax.Equal(x, e.X) || y.Type.Kind == ctype.Pointer || y.Type.Kind == ctype.Array:
		return e
	case (op == "+" || op == "-") && isOne(y) && e.X.Type.Kind != ctype.Bool:
		return &expr{Kind: csyntax.Postfix, Op: op + op, Type: e.Type, X: e.X}
	}
	return &expr{Kind: csyntax.Assign, Op: op + "=", Type: e.Type, X: e.X, Y: y}
}

// IsStep reports whether e moves a variable by a constant.
func IsStep(e *expr) bool {
	return e.Modifies() && e.X.Kind == csyntax.Variable && (e.Kind != csyntax.Assign || (e.Op == "+=" || e.Op == "-=") && e.Y.Kind == csyntax.Number)
}

// maxFoldDistance is how many statements back a step looks for its one use.
const maxFoldDistance = 4

// foldStep moves p++ into the last statement that uses p, when that only dereferences it.
func foldStep(before []*stmt, step *expr) bool {
	if step.Kind != csyntax.Postfix || step.X.Kind != csyntax.Variable || step.X.Var.InMemory {
		return false
	}
	v := step.X.Var
	for i := len(before) - 1; i >= max(len(before)-maxFoldDistance, 0); i-- {
		s := before[i]
		n := s.X.Mentions(v)
		if n == 0 {
			continue
		}
		dereferences := func(e *expr) bool { return e.Kind == csyntax.Prefix && e.Op == "*" && e.X.Var == v }
		if n > 1 || s.X.Count(dereferences) != 1 || isConditional(s.X) {
			return false
		}
		s.X = s.X.Replace(func(e *expr) *expr {
			if e.Var == v {
				return step
			}
			return nil
		})
		return true
	}
	return false
}

// isConditional reports whether some part of e may be skipped, or evaluated twice by a macro.
func isConditional(e *expr) bool {
	return e.Count(func(part *expr) bool {
		return part.Kind == csyntax.Choice || part.Op == "&&" || part.Op == "||" ||
			part.Kind == csyntax.Reference && (part.Symbol.Helper == "min" || part.Symbol.Helper == "max")
	}) > 0
}

// Embed returns test with an assignment or a step written in place of its one
// use of the variable, or nil when that would not run in the right order.
func Embed(change, test *expr) *expr {
	if !change.Modifies() || change.X.Kind != csyntax.Variable || change.X.Var.InMemory {
		return nil
	}
	if test.Kind == csyntax.Binary && (test.Op == "&&" || test.Op == "||" || test.Op == ",") {
		if first := Embed(change, test.X); first != nil {
			return binary(test.Op, test.Type, first, test.Y)
		}
		return nil
	}
	v := change.X.Var
	if test.Mentions(v) != 1 || isConditional(test) || test.HasEffects() {
		return nil
	}
	// A call or a step inside the assignment must not race with what else the test reads.
	if change.Y != nil && change.Y.HasEffects() && test.Count(func(e *expr) bool {
		return e.Kind == csyntax.Reference || e.Var != nil && e.Var != v && (e.Var.InMemory || change.Mentions(e.Var) > 0) || readsMemory(e) && e.Mentions(v) == 0
	}) > 0 {
		return nil
	}
	if change.Kind == csyntax.Postfix {
		change = &expr{Kind: csyntax.Prefix, Op: change.Op, Type: change.Type, X: change.X}
	}
	return test.Replace(func(e *expr) *expr {
		if e.Var == v {
			return change
		}
		return nil
	})
}

func readsMemory(e *expr) bool {
	return e.Kind == csyntax.Index || e.Kind == csyntax.Member || e.Kind == csyntax.Prefix && e.Op == "*" ||
		e.Kind == csyntax.Reference && e.Symbol.Kind != csyntax.Code && e.Symbol.Kind != csyntax.Helper || e.Var != nil && e.Var.InMemory
}

// Sequence joins statements, and then a test unless it is nil, into one expression.
func Sequence(list []*stmt, test *expr) *expr {
	if n := len(list); n > 0 && test != nil {
		if embedded := Embed(list[n-1].X, test); embedded != nil {
			list, test = list[:n-1], embedded
		}
	}
	var all *expr
	then := func(e *expr) {
		if all == nil {
			all = e
		} else if e != nil {
			all = binary(",", e.Type, all, e)
		}
	}
	for _, s := range list {
		then(s.X)
	}
	then(test)
	return all
}

// forwardCopies looks at straight-line code that ends the function, and writes
// each value that is assigned there and used once in place of that use. Such
// assignments are left when a tail that several paths shared is repeated.
func (t *tidier) forwardCopies(list []*stmt) []*stmt {
	n := len(list)
	if n == 0 || list[n-1].Kind != csyntax.Return && !list[n-1].Final {
		return list
	}
	for i := n - 2; i >= max(n-12, 0) && list[i].Kind == csyntax.Eval; i-- {
		e := list[i].X
		if !isAssignment(list[i:i+1]) || e.X.Var == nil || e.X.Var.InMemory || !e.X.Var.Joined || e.Y.HasEffects() || !standsFor(e.Y, e.X.Type) {
			continue
		}
		v, rest := e.X.Var, list[i+1:]
		at := slices.IndexFunc(rest, func(s *stmt) bool { return s.X.Mentions(v) > 0 })
		if at < 0 || assigns(rest, v) || slices.ContainsFunc(rest[:at], func(s *stmt) bool { return disturbs(s.X, e.Y) }) ||
			slices.ContainsFunc(rest[at+1:], func(s *stmt) bool { return s.X.Mentions(v) > 0 }) {
			continue
		}
		user := rest[at]
		// Only the statement's outermost effect is sure to come after the value is read.
		effects := user.X.Count(func(part *expr) bool { return part != user.X && (part.Modifies() || part.Kind == csyntax.Call) })
		operand := user.X.Var == v || user.X.Kind == csyntax.Assign && user.X.Y.Var == v ||
			user.X.Count(func(part *expr) bool { return slices.ContainsFunc(part.Args, func(a *expr) bool { return a.Var == v }) }) > 0
		if user.X.Mentions(v) > 1 || effects > 0 && e.Y.Kind != csyntax.String && e.Y.Kind != csyntax.Number || !operand && !ctype.Same(e.Y.Type, v.Type) {
			continue
		}
		user.X = user.X.Replace(func(part *expr) *expr {
			if part.Var == v {
				return e.Y
			}
			return nil
		})
		t.mentions[v] -= 2
		list = slices.Delete(list, i, i+1)
	}
	return list
}

// standsFor reports whether e can be passed or assigned in place of a variable of type t that holds it.
func standsFor(e *expr, t *ctype.Type) bool {
	if t.Kind == ctype.Pointer {
		return e.Text == "NULL" || ctype.Same(e.Type, t) || e.Type.Kind == ctype.Array && ctype.Same(e.Type.Elem, t.Elem)
	}
	return ctype.Same(e.Type, t)
}
