package csyntax

import (
	"slices"

	"rea/internal/native/types/ctype"
)

// Walk calls visit on e and everything in it, operands from left to right.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	e.X.Walk(visit)
	e.Y.Walk(visit)
	e.Z.Walk(visit)
	for _, a := range e.Args {
		a.Walk(visit)
	}
}

// Count returns how many parts of e pass test.
func (e *Expr) Count(test func(*Expr) bool) (n int) {
	e.Walk(func(part *Expr) {
		if test(part) {
			n++
		}
	})
	return n
}

// Has reports whether some part of e passes test.
func (e *Expr) Has(test func(*Expr) bool) bool {
	if e == nil {
		return false
	}
	if test(e) || e.X.Has(test) || e.Y.Has(test) || e.Z.Has(test) {
		return true
	}
	for _, a := range e.Args {
		if a.Has(test) {
			return true
		}
	}
	return false
}

// Mentions returns how often e names v.
func (e *Expr) Mentions(v *Var) int { return e.Count(func(part *Expr) bool { return part.Var == v }) }

// Modifies reports whether e itself, rather than an operand, assigns or steps something.
func (e *Expr) Modifies() bool {
	return e.Kind == Assign || e.Op == "++" || e.Op == "--"
}

// HasEffects reports whether evaluating e may change anything.
func (e *Expr) HasEffects() bool {
	return e.Has(func(part *Expr) bool { return part.Modifies() || part.Kind == Call && !part.X.isPure() })
}

func (e *Expr) isPure() bool {
	return e.Kind == Reference && e.Symbol.Pure
}

// Equal reports whether two expressions are spelled the same.
func Equal(a, b *Expr) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	sameForm := a.Kind == b.Kind && a.Op == b.Op && a.Text == b.Text
	sameNames := a.Var == b.Var && a.Symbol == b.Symbol
	if !sameForm || !sameNames || a.Kind == Cast && !ctype.Same(a.Type, b.Type) {
		return false
	}
	return slices.EqualFunc(a.Args, b.Args, Equal) && Equal(a.X, b.X) && Equal(a.Y, b.Y) && Equal(a.Z, b.Z)
}

// Replace returns a copy of e in which each part for which with returns an expression is that.
func (e *Expr) Replace(with func(*Expr) *Expr) *Expr {
	if e == nil {
		return nil
	}
	if other := with(e); other != nil {
		return other
	}
	c := *e
	c.X = e.X.Replace(with)
	c.Y = e.Y.Replace(with)
	c.Z = e.Z.Replace(with)
	c.Args = nil
	for _, a := range e.Args {
		c.Args = append(c.Args, a.Replace(with))
	}
	return &c
}

// Copy returns an expression that shares no part with e.
func (e *Expr) Copy() *Expr { return e.Replace(func(*Expr) *Expr { return nil }) }

// Lists returns pointers to the statement lists directly inside s.
func (s *Stmt) Lists() []*[]*Stmt {
	switch s.Kind {
	case If:
		return []*[]*Stmt{&s.Body, &s.Else}
	case For, DoWhile:
		return []*[]*Stmt{&s.Body}
	case Switch, Try:
		var lists []*[]*Stmt
		if s.Kind == Try {
			lists = append(lists, &s.Body)
		}
		if s.Else != nil {
			lists = append(lists, &s.Else)
		}
		for _, c := range s.Cases {
			lists = append(lists, &c.Body)
		}
		return lists
	}
	return nil
}

// WalkStmts calls visit on each statement of list and all inside them, in the order written.
func WalkStmts(list []*Stmt, visit func(*Stmt)) {
	for _, s := range list {
		if s.Init != nil {
			visit(s.Init)
		}
		visit(s)
		WalkStmts(s.Body, visit)
		WalkStmts(s.Else, visit)
		for _, c := range s.Cases {
			WalkStmts(c.Body, visit)
		}
	}
}

// WalkExprs calls visit on every expression in list.
func WalkExprs(list []*Stmt, visit func(*Expr)) {
	WalkStmts(list, func(s *Stmt) {
		s.X.Walk(visit)
		s.Step.Walk(visit)
	})
}
