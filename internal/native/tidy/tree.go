package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// This file has the questions that the rewrites ask of a tree.

var intType = ctype.Integer(4, true)

func binary(op string, t *ctype.Type, x, y *expr) *expr {
	return &expr{Kind: csyntax.Binary, Op: op, Type: t, X: x, Y: y}
}

func assignment(to, from *expr) *expr {
	return &expr{Kind: csyntax.Assign, Op: "=", Type: to.Type, X: to, Y: from}
}

// substitute returns a copy of e that has with in place of v.
func substitute(e *expr, v *csyntax.Var, with *expr) *expr {
	return e.Replace(func(part *expr) *expr {
		if part.Var == v {
			return with
		}
		return nil
	})
}

// parts returns the size of e, in operators and operands.
func parts(e *expr) int { return e.Count(func(*expr) bool { return true }) }

func isFloat(e *expr) bool { return e.Type.Kind == ctype.Float }

func isZero(e *expr) bool { return e.Kind == csyntax.Number && e.Value == 0 && !isFloat(e) }

func isOne(e *expr) bool { return e.Kind == csyntax.Number && e.Text == "1" }

// constant returns the value of a literal of type int.
func constant(e *expr) (int64, bool) {
	return ir.Signed(e.Value, e.Type.Size), e.Kind == csyntax.Number && e.Type == intType
}

// isWidening reports whether e casts an integer to a type that is at least as large.
func isWidening(e *expr) bool {
	return e.Kind == csyntax.Cast && e.X.Type.IsInteger() && e.Type.IsInteger() && e.Type.Size >= e.X.Type.Size
}

// commonInteger returns the type to which C converts two integer operands.
func commonInteger(a, b *ctype.Type) *ctype.Type {
	size := max(a.Size, b.Size, intType.Size)
	staysSigned := func(t *ctype.Type) bool { return t.Size < size || t.Signed }
	return ctype.Integer(size, staysSigned(a) && staysSigned(b))
}

// standsFor reports whether e can be passed or assigned in place of a variable of type t that holds it.
func standsFor(e *expr, t *ctype.Type) bool {
	if ctype.Same(e.Type, t) {
		return true
	}
	if t.Kind != ctype.Pointer {
		return false
	}
	decaysToIt := e.Type.Kind == ctype.Array && ctype.Same(e.Type.Elem, t.Elem)
	return e.Text == "NULL" || decaysToIt
}

// isMemory reports whether e itself, rather than an operand, is an object that a store or a call may change.
func isMemory(e *expr) bool {
	switch e.Kind {
	case csyntax.Index, csyntax.Member:
		return true
	case csyntax.Prefix:
		return e.Op == "*"
	case csyntax.Reference:
		return e.Symbol.Kind != csyntax.Code && e.Symbol.Kind != csyntax.Helper
	}
	return e.Var != nil && e.Var.InMemory
}

func readsMemory(e *expr) bool { return e.Has(isMemory) }

// isRegisterVariable reports whether e is a variable that only its own name can reach.
func isRegisterVariable(e *expr) bool { return e.Var != nil && !e.Var.InMemory }

// disturbs reports whether running e may change something that other reads.
func disturbs(e, other *expr) bool {
	return e.Has(func(part *expr) bool {
		switch {
		case part.Modifies() && isRegisterVariable(part.X):
			return other.Mentions(part.X.Var) > 0
		case part.Modifies(), part.Kind == csyntax.Call:
			return readsMemory(other)
		}
		return false
	})
}

// isConditional reports whether some part of e may be skipped, or evaluated twice by a macro.
func isConditional(e *expr) bool {
	return e.Has(func(part *expr) bool {
		if part.Kind == csyntax.Reference {
			return part.Symbol.Helper == "min" || part.Symbol.Helper == "max"
		}
		return part.Kind == csyntax.Choice || isLogical(part)
	})
}

// isStep reports whether e moves a variable by a constant.
func isStep(e *expr) bool {
	if !e.Modifies() || e.X.Kind != csyntax.Variable {
		return false
	}
	if e.Kind != csyntax.Assign {
		return true // ++ or --
	}
	return (e.Op == "+=" || e.Op == "-=") && e.Y.Kind == csyntax.Number
}

// assigned returns x if s is x = ..., and otherwise nil.
func assigned(s *stmt) *csyntax.Var {
	if s.Kind != csyntax.Eval || s.X.Kind != csyntax.Assign || s.X.Op != "=" {
		return nil
	}
	return s.X.X.Var
}

// modifies reports whether anything in list assigns or steps v.
func modifies(list []*stmt, v *csyntax.Var) (found bool) {
	csyntax.WalkExprs(list, func(e *expr) {
		if e.Modifies() && e.X.Var == v {
			found = true
		}
	})
	return found
}

func isLoop(s *stmt) bool { return s.Kind == csyntax.For || s.Kind == csyntax.DoWhile }

// isLoneIf reports whether s is an if with no else.
func isLoneIf(s *stmt) bool { return s.Kind == csyntax.If && len(s.Else) == 0 }

// last returns the last of a list that is not empty.
func last(list []*stmt) *stmt { return list[len(list)-1] }

// sameStatement reports whether a and b are one simple statement, written twice.
func sameStatement(a, b *stmt) bool {
	isSimple := len(a.Lists()) == 0 && a.Kind != csyntax.Label
	return a.Kind == b.Kind && isSimple && a.Text == b.Text && csyntax.Equal(a.X, b.X)
}

func sameStatements(a, b []*stmt) bool { return slices.EqualFunc(a, b, sameStatement) }

// leaves reports whether control never runs off the end of list.
func leaves(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch s := last(list); s.Kind {
	case csyntax.Return, csyntax.Break, csyntax.Continue, csyntax.Goto:
		return true
	case csyntax.If:
		return leaves(s.Body) && leaves(s.Else)
	case csyntax.Try:
		return !slices.ContainsFunc(s.Lists(), func(inner *[]*stmt) bool { return !leaves(*inner) })
	default:
		return s.Final
	}
}

// continues reports whether a loop's body has a continue of its own.
func continues(body []*stmt) bool {
	for _, s := range body {
		if s.Kind == csyntax.Continue {
			return true
		}
		if isLoop(s) {
			continue
		}
		for _, inner := range s.Lists() {
			if continues(*inner) {
				return true
			}
		}
	}
	return false
}
