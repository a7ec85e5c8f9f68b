package bytecode

import "slices"

// handlerClauses gives a try its when clauses, and its finally unless that is the work of a using.
func handlerClauses(_ *Function, out []*stmt) []*stmt {
	s := out[len(out)-1]
	if s.kind != tryStmt {
		return out
	}
	for _, a := range s.arms {
		if a.Kind == Filter {
			tidyFilter(a)
		}
	}
	if finally, _ := finallyOf(s); disposed(finally) == nil {
		joinFinally(s)
	}
	return out
}

// tidyFilter makes a when clause of the test that a filter starts with:
//
//	typed = exception as T; if (typed != null && c) { ... } else decline;
func tidyFilter(a *arm) {
	body := a.body
	var typed *Var
	if len(body) > 0 {
		v, value := body[0].assignment()
		if v != nil && value.Op == As && value.Args[0].is(a.bound) && a.bound.uses == 1 {
			body, typed = body[1:], v
		}
	}
	if len(body) == 0 || !body[0].isPlainIf() {
		return
	}
	declines := func(list []*stmt) bool { return len(list) == 1 && list[0].expr.isKeyword("decline") }
	filter := body[0].expr
	handler, other := body[0].body, body[1:]
	if declines(handler) {
		filter, handler = Negate(filter), other
	} else if !declines(other) {
		return
	}
	if typed != nil {
		rest, ok := withoutNullTest(filter, typed)
		if !ok {
			return
		}
		filter = rest
		a.bound, a.Types = typed, []*Type{typed.Type}
	}
	a.filter, a.body = filter, handler
}

// withoutNullTest returns what follows "v != null &&" in a condition, which may be nothing.
func withoutNullTest(e *Expr, v *Var) (rest *Expr, ok bool) {
	if e.Op != And {
		return nil, e.isOperator("!=") && e.Args[0].is(v) && e.Args[1].isConst(0)
	}
	rest, ok = withoutNullTest(e.Args[0], v)
	if rest == nil {
		return e.Args[1], ok
	}
	return Make(And, nil, rest, e.Args[1]), ok
}

// maxGuard is the size of the test that a compiler puts around a call in a finally, such as (IDisposable)x != null.
const maxGuard = 4

// guardedCall returns the call in list, if that is all it holds apart from an if around it.
func guardedCall(list []*stmt, name string) *Expr {
	if len(list) == 1 && list[0].isPlainIf() {
		if test := list[0].expr; test.size() <= maxGuard && effects(test)&writes == 0 {
			list = list[0].body
		}
	}
	if len(list) == 1 && list[0].kind == simple && list[0].expr.calls(name) && len(list[0].expr.Args) == 1 {
		return list[0].expr
	}
	return nil
}

// disposed returns the variable that a finally only disposes of.
func disposed(list []*stmt) *Var {
	// d = v as IDisposable; if (d != null) d.Dispose();
	if len(list) == 2 {
		if d, value := list[0].assignment(); d != nil && value.Op == As && disposed(list[1:]) == d {
			return value.Args[0].Var
		}
	}
	call := guardedCall(list, "Dispose")
	if call == nil {
		return nil
	}
	if receiver := call.Args[0]; receiver.Op == Cast {
		return receiver.Args[0].Var
	}
	return call.Args[0].Var
}

// usingScope makes a using of "v = x; try { ... } finally { v.Dispose(); }", or a foreach when v is its enumerator.
func usingScope(f *Function, out []*stmt) []*stmt {
	s, before := splitLast(out)
	finally, _ := finallyOf(s)
	v := disposed(finally)
	value := lastAssignment(before, v)
	if value == nil {
		return out
	}
	before = before[:len(before)-1]
	if len(s.body) > 0 && mayLeaveUsing(s.body[1:], v) {
		if loop := csharpIteration.foreach(f, s.body[0], value, v); loop != nil {
			return slices.Concat(before, []*stmt{loop}, s.body[1:])
		}
	}
	if !v.livesIn([]*stmt{s}) {
		return out
	}
	return append(before, &stmt{kind: usingStmt, bound: v, expr: value, body: s.body})
}

// mayLeaveUsing reports whether list does the same after v is disposed of: it is empty, or one plain jump.
func mayLeaveUsing(list []*stmt, v *Var) bool {
	if len(list) == 0 {
		return true
	}
	if len(list) > 1 || !jumps(list) {
		return false
	}
	e := list[0].expr
	return e == nil || effects(e) == 0 && e.mentions(v) == 0
}

// lockScope makes a lock of either form that compilers write:
//
//	Monitor.Enter(x); try { ... } finally { Monitor.Exit(x); }
//	taken = false; try { Monitor.Enter(x, ref taken); ... } finally { if (taken) Monitor.Exit(x); }
func lockScope(_ *Function, out []*stmt) []*stmt {
	s, before := splitLast(out)
	finally, _ := finallyOf(s)
	exit := guardedCall(finally, "Exit")
	if exit == nil || exit.Member.Owner.String() != "Monitor" {
		return out
	}
	body, object := s.body, exit.Args[0]
	enters := func(s *stmt) bool {
		return s.kind == simple && s.expr.calls("Enter") && len(s.expr.Args) > 0 && equal(s.expr.Args[0], object)
	}
	switch {
	case len(before) > 0 && enters(before[len(before)-1]):
	case len(body) > 0 && enters(body[0]) && len(body[0].expr.Args) == 2 && body[0].expr.Args[1].Op == AddressOf:
		taken := body[0].expr.Args[1].Args[0].Var
		if lastAssignment(before, taken) == nil || mentions(body, taken) != 1 {
			return out
		}
		body = body[1:]
	default:
		return out
	}
	before = before[:len(before)-1]
	// The compiler's own copy of the object is read only to enter and to exit, for each lock that reuses it.
	v := object.Var
	if value := lastAssignment(before, v); value != nil && mentions(body, v) == 0 && v.uses <= 2*v.defs {
		before, object = before[:len(before)-1], value
	}
	return append(before, &stmt{kind: lockStmt, expr: object, body: body})
}
