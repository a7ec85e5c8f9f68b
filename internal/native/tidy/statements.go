package tidy

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// Statements shortens straight-line code: x += n, x++, and *p++.
func Statements(list []*stmt) []*stmt {
	var out []*stmt
	for _, s := range list {
		if s.Kind == csyntax.Eval {
			s.X = compound(s.X)
			if user := foldsInto(out, s.X); user != nil {
				user.X = substitute(user.X, s.X.X.Var, s.X)
				continue
			}
		}
		out = append(out, s)
	}
	return out
}

// The operators that have a compound assignment.
var (
	commutingOperators = []string{"+", "*", "&", "|", "^"}
	orderedOperators   = []string{"-", "/", "%", "<<", ">>"}
)

// compound turns x = x + y into x += y, and x = x + 1 into x++. It returns any other expression as it is.
func compound(e *expr) *expr {
	if e.Kind != csyntax.Assign || e.Op != "=" || e.Y.Kind != csyntax.Binary || e.X.HasEffects() {
		return e
	}
	target, op := e.X, e.Y.Op
	commutes := slices.Contains(commutingOperators, op)
	if !commutes && !slices.Contains(orderedOperators, op) {
		return e
	}
	own, operand := e.Y.X, e.Y.Y
	// In *p = *p + f(), the call may move p or change *p.
	if operand.HasEffects() && target.Kind != csyntax.Variable {
		return e
	}
	if commutes && csyntax.Equal(operand, target) && e.Y.Type.Kind != ctype.Pointer {
		own, operand = operand, own
	}
	operandIsPointer := operand.Type.Kind == ctype.Pointer || operand.Type.Kind == ctype.Array
	if !csyntax.Equal(own, target) || operandIsPointer {
		return e
	}
	isUnitStep := (op == "+" || op == "-") && isOne(operand)
	if isUnitStep && target.Type.Kind != ctype.Bool {
		return &expr{Kind: csyntax.Postfix, Op: op + op, Type: e.Type, X: target}
	}
	return &expr{Kind: csyntax.Assign, Op: op + "=", Type: e.Type, X: target, Y: operand}
}

// maxFoldDistance is how many statements a step or a counter's first value is moved past.
const maxFoldDistance = 4

// foldsInto returns the last statement that uses p, if step is p++ and can be written there as *p++.
// Otherwise it returns nil.
func foldsInto(before []*stmt, step *expr) *stmt {
	if step.Kind != csyntax.Postfix || !isRegisterVariable(step.X) || step.X.Var.Watched {
		return nil
	}
	v := step.X.Var
	dereferences := func(e *expr) bool { return e.Kind == csyntax.Prefix && e.Op == "*" && e.X.Var == v }
	for _, s := range slices.Backward(before[max(len(before)-maxFoldDistance, 0):]) {
		switch mentions := s.X.Mentions(v); {
		case mentions == 0:
			continue
		case mentions == 1 && s.X.Has(dereferences) && !isConditional(s.X):
			return s
		}
		return nil
	}
	return nil
}

// Embed returns test with an assignment or a step written in place of its one use of the
// variable, as in (c = *p) != 0, or nil when that would not run in the right order.
func Embed(change, test *expr) *expr {
	if !change.Modifies() || !isRegisterVariable(change.X) {
		return nil
	}
	// Only the left operand of these is sure to run, and to run first.
	if isLogical(test) || test.Op == "," {
		first := Embed(change, test.X)
		if first == nil {
			return nil
		}
		return binary(test.Op, test.Type, first, test.Y)
	}
	v := change.X.Var
	if test.Mentions(v) != 1 || isConditional(test) || test.HasEffects() || races(change, test) {
		return nil
	}
	if change.Kind == csyntax.Postfix {
		change = &expr{Kind: csyntax.Prefix, Op: change.Op, Type: change.Type, X: change.X}
	}
	return substitute(test, v, change)
}

// races reports whether a call or a step inside an assignment may change what else the test reads.
// C leaves the order open in (v = f()) < limit.
func races(change, test *expr) bool {
	v := change.X.Var
	return change.Y.HasEffects() && test.Has(func(e *expr) bool {
		isSharedVariable := e.Var != nil && e.Var != v && change.Mentions(e.Var) > 0
		// A read through v itself has to wait for the assignment.
		isOtherMemory := isMemory(e) && e.Mentions(v) == 0
		return e.Kind == csyntax.Reference || isSharedVariable || isOtherMemory
	})
}

// Sequence joins statements, and then a test unless it is nil, into one expression.
func Sequence(list []*stmt, test *expr) *expr {
	if len(list) > 0 && test != nil {
		if embedded := Embed(last(list).X, test); embedded != nil {
			list = list[:len(list)-1]
			test = embedded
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
