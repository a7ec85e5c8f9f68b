package bytecode

import "slices"

// hoistExit gives an endless loop the test that it starts with, if nothing else leads past it,
// and returns what then follows the loop.
func hoistExit(loop *stmt) []*stmt {
	if loop.expr != nil || len(loop.body) < 2 {
		return nil
	}
	first := loop.body[0]
	if !first.isPlainIf() || !jumps(first.body) || continues(first.body) || breaks(loop.body) {
		return nil
	}
	loop.expr, loop.body = Negate(first.expr), loop.body[1:]
	return first.body
}

// maxBeforeLoop is how many statements before a loop may be the start of its counter.
const maxBeforeLoop = 3

// forLoop gives a counting loop its initialiser and its step.
func forLoop(_ *Function, out []*stmt) []*stmt {
	loop, before := splitLast(out)
	if loop.kind != loopStmt || loop.expr == nil {
		return out
	}
	if len(loop.step) == 0 && endsInStep(loop, before) {
		last, body := splitLast(loop.body)
		loop.step, loop.body = []*Expr{last.expr}, body
	}
	// The counter's start may come before other constants, such as an array's length.
	for i := len(before) - 1; i >= max(0, len(before)-maxBeforeLoop) && before[i].kind == simple; i-- {
		v, start := before[i].assignment()
		if v == nil || !slices.ContainsFunc(loop.step, func(e *Expr) bool { return e.changed() == v }) {
			continue
		}
		if between := before[i+1:]; len(between) == 0 || start.Op == Const && mentions(between, v) == 0 {
			loop.init = before[i].expr
			return slices.Delete(out, i, i+1)
		}
	}
	return out
}

// endsInStep reports whether the last statement of a loop moves on the variable that the loop tests.
func endsInStep(loop *stmt, before []*stmt) bool {
	if len(loop.body) == 0 || continues(loop.body) {
		return false
	}
	last, rest := splitLast(loop.body)
	v, value := last.assignment()
	if v == nil || loop.expr.mentions(v) == 0 || value.mentions(v) == 0 || last.expr.size() > maxLocal {
		return false
	}
	// node = node.next is a step only with a start just before the loop; i++ needs only other work in the body.
	return lastAssignment(before, v) != nil || stepOf(last.expr, v) != "" && len(rest) > 0
}

// counterOf returns i for a loop with the head "for (i = 0; i < x; i++)", and else nil.
func counterOf(loop *stmt) *Var {
	i := loop.init.assigned()
	if i == nil || !loop.init.Args[1].isConst(0) || len(loop.step) != 1 {
		return nil
	}
	counts := loop.step[0].assigned() == i && stepOf(loop.step[0], i) == "++"
	if !counts || !loop.expr.isOperator("<") || !loop.expr.Args[0].is(i) {
		return nil
	}
	return i
}

// arrayLoop makes a foreach of a loop whose counter only picks each element of an array.
func arrayLoop(_ *Function, out []*stmt) []*stmt {
	const counterUses = 3 // in the test, the step and the index
	loop, before := splitLast(out)
	i := counterOf(loop)
	if i == nil || i.Name != "" || i.uses != counterUses || len(loop.body) == 0 {
		return out
	}
	element, pick := loop.body[0].assignment()
	if element == nil || !element.livesIn(loop.body[1:]) {
		return out
	}
	length := loop.expr.Args[1]
	if value := lastAssignment(before, length.Var); value != nil && length.Var.uses == 1 {
		length, before = value, before[:len(before)-1]
	}
	picksByCounter := pick.Op == Element && pick.Member == nil && pick.Args[1].is(i)
	isLength := length.Op == Field && length.Member.Owner == nil
	if !picksByCounter || !isLength {
		return out
	}
	array := pick.Args[0]
	if array.Var == nil || !length.Args[0].is(array.Var) || array.Var.defs != 1 {
		return out
	}
	// The compiler's own copy of the array is used only for its length and its elements.
	if value := lastAssignment(before, array.Var); value != nil && array.Var.uses == 2 && array.Var.Name == "" {
		array, before = value, before[:len(before)-1]
	}
	return append(before, &stmt{kind: foreachStmt, bound: element, expr: array, body: loop.body[1:]})
}

// An iteration names the members that a language's foreach calls.
type iteration struct{ start, more, current string }

// loop is the rule for "v = x.start(); while (v.more()) { ... v.current ... }".
func (it iteration) loop(f *Function, out []*stmt) []*stmt {
	loop, before := splitLast(out)
	if loop.kind != loopStmt || loop.expr == nil || len(loop.expr.Args) != 1 {
		return out
	}
	v := loop.expr.Args[0].Var
	start := lastAssignment(before, v)
	if start == nil || v.uses != 2 {
		return out
	}
	if s := it.foreach(f, loop, start, v); s != nil {
		return append(before[:len(before)-1], s)
	}
	return out
}

// iterates reports whether loop runs while the iterator has more, and uses it just once besides.
func (it iteration) iterates(loop *stmt, iterator *Var) bool {
	isWhile := loop.kind == loopStmt && loop.expr != nil && loop.init == nil && len(loop.step) == 0
	if !isWhile {
		return false
	}
	asksForMore := loop.expr.calls(it.more) && len(loop.expr.Args) == 1 && loop.expr.Args[0].is(iterator)
	return asksForMore && mentions(loop.body, iterator) == 1
}

// foreach rewrites a loop over the iterator that start makes, if it takes the element before anything else.
func (it iteration) foreach(f *Function, loop *stmt, start *Expr, iterator *Var) *stmt {
	if !start.calls(it.start) || len(start.Args) != 1 || !it.iterates(loop, iterator) {
		return nil
	}
	first := loop.body[0]
	if first.kind != simple && first.kind != ifStmt && first.kind != switchStmt {
		return nil
	}
	element := it.element(first.expr, iterator)
	if element == nil {
		return nil
	}
	s := &stmt{kind: foreachStmt, expr: start.Args[0], body: loop.body}
	if v, value := first.assignment(); value == element && v.livesIn(loop.body[1:]) {
		s.bound, s.body = v, loop.body[1:]
	} else {
		s.bound = &Var{Type: f.TypeOf(element), defs: 1, uses: 1}
		*element = *Use(s.bound)
	}
	return s
}

// element finds where e takes the current element, with any casts around that.
func (it iteration) element(e *Expr, iterator *Var) (element *Expr) {
	e.walk(func(x *Expr) {
		if len(x.Args) != 1 {
			return
		}
		isCurrent := x.Member != nil && x.Member.Name == it.current && x.Args[0].is(iterator)
		if isCurrent || x.Op == Cast && x.Args[0] == element {
			element = x
		}
	})
	return element
}
