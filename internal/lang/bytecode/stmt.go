package bytecode

import "slices"

type stmtKind uint8

// The kinds of statement, with what they hold.
const (
	simple       stmtKind = iota // expr
	ifStmt                       // expr, body, other
	loopStmt                     // init, expr or forever, step, body
	doStmt                       // body, expr
	foreachStmt                  // bound, for each element of expr; body
	switchStmt                   // expr, arms
	tryStmt                      // body, arms
	usingStmt                    // bound, which is expr and is disposed of; body
	lockStmt                     // expr, body
	blockStmt                    // label, body
	breakStmt                    // out of the block with label, unless that is 0
	continueStmt                 //
	gotoStmt                     // label
	labelStmt                    // label
)

type stmt struct {
	kind        stmtKind
	expr, init  *Expr
	step        []*Expr
	body, other []*stmt
	arms        []*arm
	label       int
	bound       *Var
	declares    bool   // the assignment in expr or init is its variable's declaration
	before      []*Var // declared just before it
}

// An arm is a case of a switch, or a handler.
type arm struct {
	Clause
	labels   []*Expr
	fallback bool
	bound    *Var
	filter   *Expr
	body     []*stmt
}

// splitLast returns the last of a list that is not empty, and those before it.
func splitLast[T any](list []T) (last T, before []T) { return list[len(list)-1], list[:len(list)-1] }

// lists visits the statement lists that s holds.
func (s *stmt) lists(visit func(*[]*stmt)) {
	visit(&s.body)
	visit(&s.other)
	for _, a := range s.arms {
		visit(&a.body)
	}
}

// exprs visits the expressions of s itself.
func (s *stmt) exprs(visit func(**Expr)) {
	if s.init != nil {
		visit(&s.init)
	}
	if s.expr != nil {
		visit(&s.expr)
	}
	for i := range s.step {
		visit(&s.step[i])
	}
	for _, a := range s.arms {
		if a.filter != nil {
			visit(&a.filter)
		}
	}
}

func walkStatements(list []*stmt, visit func(*stmt)) {
	for _, s := range list {
		visit(s)
		s.lists(func(inner *[]*stmt) { walkStatements(*inner, visit) })
	}
}

func walkExprs(list []*stmt, visit func(*Expr)) {
	walkStatements(list, func(s *stmt) { s.exprs(func(root **Expr) { (*root).walk(visit) }) })
}

func mentions(list []*stmt, v *Var) (n int) {
	walkExprs(list, func(e *Expr) {
		if e.Var == v {
			n++
		}
	})
	return n
}

// livesIn reports whether v is set once, and read nowhere but in list.
func (v *Var) livesIn(list []*stmt) bool { return v.defs == 1 && v.uses == mentions(list, v) }

func (s *stmt) loops() bool { return s.kind == loopStmt || s.kind == doStmt || s.kind == foreachStmt }

// isPlainIf reports whether s is an if without an else.
func (s *stmt) isPlainIf() bool { return s.kind == ifStmt && len(s.other) == 0 }

// assignment returns the variable and the value, if s is a plain assignment to a variable.
func (s *stmt) assignment() (v *Var, value *Expr) {
	if s.kind != simple || s.expr.assigned() == nil {
		return nil, nil
	}
	return s.expr.assigned(), s.expr.Args[1]
}

// lastAssignment returns the value of the statement that ends list, if it assigns v.
func lastAssignment(list []*stmt, v *Var) *Expr {
	if len(list) == 0 {
		return nil
	}
	if set, value := list[len(list)-1].assignment(); set == v {
		return value
	}
	return nil
}

// jumps reports whether list plainly ends by going elsewhere.
func jumps(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1]; last.kind {
	case breakStmt, continueStmt, gotoStmt:
		return true
	case simple:
		return last.expr.Op == Keyword
	}
	return false
}

// exit returns the one statement of an if that has no other, if that jumps away.
func (s *stmt) exit() *stmt {
	if !s.isPlainIf() || len(s.body) != 1 || !jumps(s.body) {
		return nil
	}
	return s.body[0]
}

// holds reports whether list has a statement that is wanted, without looking inside those that are closed.
func holds(list []*stmt, wanted, closed func(*stmt) bool) bool {
	return slices.ContainsFunc(list, func(s *stmt) bool {
		found := wanted(s)
		if !closed(s) {
			s.lists(func(inner *[]*stmt) { found = found || holds(*inner, wanted, closed) })
		}
		return found
	})
}

// breaks reports whether a break in list belongs to the loop around it.
func breaks(list []*stmt) bool {
	isBreak := func(s *stmt) bool { return s.kind == breakStmt && s.label == 0 }
	return holds(list, isBreak, func(s *stmt) bool { return s.loops() || s.kind == switchStmt })
}

// continues reports whether a continue in list belongs to the loop around it.
func continues(list []*stmt) bool {
	return holds(list, func(s *stmt) bool { return s.kind == continueStmt }, (*stmt).loops)
}
