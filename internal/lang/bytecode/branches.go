package bytecode

// maxJoined bounds the nodes of a condition that is made of two statements.
const maxJoined = 3 * maxLocal

// tidyIf puts the positive arm first, and makes && of an if that holds only another.
func tidyIf(s *stmt) {
	// The arms of an else-if chain keep their order.
	chained := len(s.other) == 1 && s.other[0].kind == ifStmt
	isNegative := !s.expr.isLogical() && negations(s.expr) > 0 && !chained
	if len(s.other) > 0 && (len(s.body) == 0 || isNegative) {
		s.expr = Negate(s.expr)
		s.body, s.other = s.other, s.body
	}
	if s.isPlainIf() && len(s.body) == 1 && s.body[0].isPlainIf() {
		inner := s.body[0]
		s.expr, s.body = Make(And, nil, s.expr, inner.expr), inner.body
	}
}

// negations counts the ! and != in a condition. x != null is no negation to a reader.
func negations(e *Expr) int {
	switch {
	case e.isLogical():
		return negations(e.Args[0]) + negations(e.Args[1])
	case e.Op == Not:
		return 1
	case e.isOperator("!=") && (e.Args[1].Op == Literal || e.Args[1].Type.Class() != Object):
		return 1
	}
	return 0
}

// exitBeforeLast matches a list that ends with "if (c) jump; last".
func exitBeforeLast(out []*stmt) (test, last *stmt, ok bool) {
	n := len(out)
	if n < 2 || out[n-2].exit() == nil {
		return nil, nil, false
	}
	return out[n-2], out[n-1], true
}

// sharedReturn joins with || two tests that lead to copies of one return instruction.
func sharedReturn(_ *Function, out []*stmt) []*stmt {
	first, second, ok := exitBeforeLast(out)
	if !ok || second.exit() == nil {
		return out
	}
	a, b := first.exit().expr, second.exit().expr
	isOneReturn := a.isKeyword("return") && b != nil && a.At == b.At && equal(a, b)
	if !isOneReturn || first.expr.size()+second.expr.size() > maxJoined {
		return out
	}
	first.expr = Make(Or, nil, first.expr, second.expr)
	return out[:len(out)-1]
}

// A returnPair is the end of a list in a method that returns a truth: if (test) return yes; return no.
type returnPair struct {
	test, yes, no *Expr // yes is a constant
	inRow         bool  // another if that jumps away comes before it
}

func (f *Function) returnPair(out []*stmt) (p returnPair, ok bool) {
	test, last, ok := exitBeforeLast(out)
	if !ok || f.Result.Class() != Bool {
		return p, false
	}
	returnsValue := func(s *stmt) bool { return s.expr.isKeyword("return") && len(s.expr.Args) == 1 }
	if !returnsValue(test.exit()) || !returnsValue(last) {
		return p, false
	}
	p = returnPair{test: test.expr, yes: test.exit().expr.Args[0], no: last.expr.Args[0]}
	if n := len(out); n > 2 {
		p.inRow = out[n-3].kind == ifStmt && jumps(out[n-3].body)
	}
	return p, p.yes.Op == Const && !equal(p.yes, p.no)
}

// isShortTruth reports whether both results are constants, and the pair reads better as one return.
// A long last test of a row reads better like the others.
func (p returnPair) isShortTruth() bool {
	return p.no.Op == Const && (!p.inRow || p.test.size() <= maxLocal)
}

// returnedTest returns a rule that makes one return of the pairs that are wanted.
func returnedTest(wanted func(returnPair) bool) rule {
	return func(f *Function, out []*stmt) []*stmt {
		p, ok := f.returnPair(out)
		if !ok || !wanted(p) {
			return out
		}
		last := out[len(out)-1]
		last.expr.Args[0] = f.logical(Make(Choice, nil, p.test, p.yes, p.no))
		return append(out[:len(out)-2], last)
	}
}

// positiveTest chooses between "if (c) a; b" and "if (!c) b; a", where both jump away, by the negations in c.
func positiveTest(_ *Function, out []*stmt) []*stmt {
	test, last, ok := exitBeforeLast(out)
	// A throw is for checkFirst to place.
	if !ok || !jumps(out) || test.exit().expr.isKeyword("throw") || last.expr.isKeyword("throw") {
		return out
	}
	if test.expr.isLogical() && negations(Negate(test.expr)) < negations(test.expr) {
		test.expr = Negate(test.expr)
		test.body[0], out[len(out)-1] = last, test.body[0]
	}
	return out
}

// checkFirst puts a throw before the work that it guards, unless it ends a row of cases.
func checkFirst(_ *Function, out []*stmt) []*stmt {
	throw, before := splitLast(out)
	if !throw.expr.isKeyword("throw") || !endsInCase(before) || endsInCase(before[:len(before)-1]) {
		return out
	}
	s := before[len(before)-1]
	work := s.body
	s.expr, s.body = Negate(s.expr), []*stmt{throw}
	return append(before, work...)
}

// endsInCase reports whether list ends with "if (c) { ...; return }".
func endsInCase(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	s := list[len(list)-1]
	return s.isPlainIf() && len(s.body) > 0 && s.body[len(s.body)-1].expr.isKeyword("return")
}
