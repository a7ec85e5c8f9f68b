package bytecode

import "slices"

// The rules here look at the statement just added to a list, and at those before it.

// finallyOf returns the finally of a try that has nothing else.
func finallyOf(s *stmt) []*stmt {
	if s.kind != tryStmt || len(s.arms) != 1 || s.arms[0].Kind != Finally {
		return nil
	}
	return s.arms[0].body
}

// guardedCall returns the call in list, if that is all it holds apart from an if around it.
func guardedCall(list []*stmt, name string) *Expr {
	if len(list) == 1 && list[0].kind == ifStmt && len(list[0].other) == 0 && list[0].expr.size() <= 4 && effects(list[0].expr)&writes == 0 {
		list = list[0].body
	}
	if len(list) == 1 && list[0].kind == simple && list[0].expr.calls(name) && len(list[0].expr.Args) == 1 {
		return list[0].expr
	}
	return nil
}

// disposed returns the variable that a finally only disposes of.
func disposed(list []*stmt) *Var {
	if len(list) == 2 && list[0].kind == simple && list[0].expr.assigned() != nil && list[0].expr.Args[1].Op == As {
		if disposed(list[1:]) == list[0].expr.assigned() {
			return list[0].expr.Args[1].Args[0].Var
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

// lastAssignment returns the value of the statement that ends list, if it assigns v.
func lastAssignment(list []*stmt, v *Var) *Expr {
	if n := len(list); n > 0 && v != nil && list[n-1].kind == simple && list[n-1].expr.assigned() == v {
		return list[n-1].expr.Args[1]
	}
	return nil
}

func (f *Function) usingScope(out []*stmt) []*stmt {
	s, before := out[len(out)-1], out[:len(out)-1]
	v := disposed(finallyOf(s))
	value := lastAssignment(before, v)
	if value == nil {
		return out
	}
	if len(s.body) > 0 && f.iterates(s.body[0], value, v) && mentions(s.body[1:], v) == 0 && (len(s.body) == 1 || len(s.body) == 2 && jumps(s.body) && effects(orZero(s.body[1].expr)) == 0) {
		if loop := f.foreach(s.body[0], value, v); loop != nil {
			return slices.Concat(before[:len(before)-1], []*stmt{loop}, s.body[1:])
		}
	}
	if v.defs != 1 || v.uses != mentions(out[len(out)-1:], v) {
		return out
	}
	return append(before[:len(before)-1], &stmt{kind: scopeStmt, word: "using", bound: v, expr: value, body: s.body})
}

func orZero(e *Expr) *Expr {
	if e == nil {
		return Number(0, nil)
	}
	return e
}

// The methods that a foreach loop calls.
var iteration = [...]struct{ start, more, current string }{
	CSharp: {"GetEnumerator", "MoveNext", "Current"},
	Java:   {"iterator", "hasNext", "next"},
}

// iterates reports whether loop runs while the iterator v, which value starts, has more.
func (f *Function) iterates(loop *stmt, value *Expr, v *Var) bool {
	names := iteration[f.Dialect]
	return value.calls(names.start) && len(value.Args) == 1 && loop.kind == loopStmt && loop.expr != nil && loop.init == nil && len(loop.step) == 0 &&
		loop.expr.calls(names.more) && len(loop.expr.Args) == 1 && loop.expr.Args[0].is(v) && len(loop.body) > 0 && mentions(loop.body, v) == 1
}

// foreach rewrites a loop that iterates, if it takes the element before anything else.
func (f *Function) foreach(loop *stmt, start *Expr, iterator *Var) *stmt {
	first := loop.body[0]
	if first.kind != simple && first.kind != ifStmt && first.kind != switchStmt {
		return nil
	}
	var element *Expr
	first.expr.walk(func(e *Expr) {
		if len(e.Args) == 1 && (e.Member != nil && e.Member.Name == iteration[f.Dialect].current && e.Args[0].is(iterator) || e.Op == Cast && e.Args[0] == element) {
			element = e
		}
	})
	if element == nil {
		return nil
	}
	s := &stmt{kind: scopeStmt, word: "foreach", expr: start.Args[0], body: loop.body}
	if v := first.expr.assigned(); first.kind == simple && v != nil && first.expr.Args[1] == element && v.defs == 1 && v.uses == mentions(loop.body[1:], v) {
		s.bound, s.body = v, loop.body[1:]
	} else {
		s.bound = &Var{Type: f.TypeOf(element), defs: 1, uses: 1}
		*element = *Use(s.bound)
	}
	return s
}

func (f *Function) foreachLoop(out []*stmt) []*stmt {
	loop := out[len(out)-1]
	if loop.kind != loopStmt || loop.expr == nil || len(loop.expr.Args) != 1 {
		return out
	}
	v := loop.expr.Args[0].Var
	if value := lastAssignment(out[:len(out)-1], v); value != nil && v.uses == 2 && f.iterates(loop, value, v) {
		if s := f.foreach(loop, value, v); s != nil {
			return append(out[:len(out)-2], s)
		}
	}
	return out
}

// arrayLoop makes a foreach of a loop whose counter only picks each element of an array.
func arrayLoop(out []*stmt) []*stmt {
	loop, before := out[len(out)-1], out[:len(out)-1]
	i := loop.init.assigned()
	if i == nil || i.Name != "" || i.uses != 3 || !loop.init.Args[1].isConst(0) || len(loop.step) != 1 || loop.step[0].assigned() != i || stepOf(loop.step[0], i) != "++" ||
		loop.expr.Text != "<" || !loop.expr.Args[0].is(i) || len(loop.body) == 0 || loop.body[0].kind != simple {
		return out
	}
	element, length := loop.body[0].expr.assigned(), loop.expr.Args[1]
	if element == nil || element.defs != 1 || element.uses != mentions(loop.body[1:], element) {
		return out
	}
	if value := lastAssignment(before, length.Var); value != nil && length.Var.uses == 1 {
		length, before = value, before[:len(before)-1]
	}
	pick := loop.body[0].expr.Args[1]
	if pick.Op != Element || pick.Member != nil || !pick.Args[1].is(i) || length.Op != Field || length.Member.Owner != nil {
		return out
	}
	array := pick.Args[0]
	if array.Var == nil || !length.Args[0].is(array.Var) || array.Var.defs != 1 {
		return out
	}
	if value := lastAssignment(before, array.Var); value != nil && array.Var.uses == 2 && array.Var.Name == "" {
		array, before = value, before[:len(before)-1]
	}
	return append(before, &stmt{kind: scopeStmt, word: "foreach", bound: element, expr: array, body: loop.body[1:]})
}

// MonitorEnter is the Intrinsic that starts a synchronized block. A lifter that leaves out the exits
// must check that the pseudocode does not still hold it.
const MonitorEnter = "monitorEnter"

func (f *Function) lockScope(out []*stmt) []*stmt {
	s, before := out[len(out)-1], out[:len(out)-1]
	if s.kind != tryStmt {
		return out
	}
	if f.Dialect == Java {
		return synchronizedScope(out)
	}
	exit := guardedCall(finallyOf(s), "Exit")
	if exit == nil || exit.Member.Owner.String() != "Monitor" {
		return out
	}
	enters := func(s *stmt) bool {
		return s.kind == simple && s.expr.calls("Enter") && len(s.expr.Args) > 0 && equal(s.expr.Args[0], exit.Args[0])
	}
	body, object := s.body, exit.Args[0]
	switch {
	case len(before) > 0 && enters(before[len(before)-1]):
		before = before[:len(before)-1]
	case len(body) > 0 && enters(body[0]) && len(body[0].expr.Args) == 2 && body[0].expr.Args[1].Op == AddressOf:
		taken := body[0].expr.Args[1].Args[0].Var
		if lastAssignment(before, taken) == nil || mentions(body, taken) != 1 {
			return out
		}
		before, body = before[:len(before)-1], body[1:]
	default:
		return out
	}
	if value := lastAssignment(before, object.Var); value != nil && mentions(body, object.Var) == 0 && object.Var.uses <= 2*object.Var.defs {
		before, object = before[:len(before)-1], value
	}
	return append(before, &stmt{kind: scopeStmt, word: "lock", expr: object, body: body})
}

// synchronizedScope finds an entry followed by a try whose last handler only throws again.
func synchronizedScope(out []*stmt) []*stmt {
	s := out[len(out)-1]
	last := s.arms[len(s.arms)-1]
	if len(last.body) != 1 || !last.body[0].expr.isKeyword("throw") || !last.body[0].expr.Args[0].is(last.bound) {
		return out
	}
	// What cannot throw may have been left before the try.
	at := len(out) - 2
	for at >= 0 && out[at].kind != labelStmt && isHarmless(out[at]) {
		at--
	}
	if at < 0 || out[at].kind != simple || out[at].expr.Op != Intrinsic || out[at].expr.Text != MonitorEnter {
		return out
	}
	body := s.body
	if s.arms = s.arms[:len(s.arms)-1]; len(s.arms) > 0 {
		body = []*stmt{s}
	}
	return append(out[:at:at], &stmt{kind: scopeStmt, word: "synchronized", expr: out[at].expr.Args[0], body: slices.Concat(out[at+1:len(out)-1], body)})
}

func isHarmless(s *stmt) bool {
	harmless := true
	walkExprs([]*stmt{s}, func(e *Expr) { harmless = harmless && e.own() == 0 })
	return harmless
}
