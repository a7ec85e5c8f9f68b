package tidy

import (
	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

var (
	opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
	mirrors   = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
)

func isComparison(e *expr) bool { return e.Kind == csyntax.Binary && opposites[e.Op] != "" }

func isEquality(e *expr) bool { return e.Op == "==" || e.Op == "!=" }

func isLogical(e *expr) bool { return e.Op == "&&" || e.Op == "||" }

// isBoolean reports whether e is always 0 or 1.
func isBoolean(e *expr) bool {
	return e.Type.Kind == ctype.Bool || isComparison(e) || isLogical(e) || e.Op == "!"
}

// Mirrored returns the comparison that holds with its operands exchanged.
func Mirrored(op string) string { return mirrors[op] }

// mirror turns a < b into b > a.
func mirror(comparison *expr) *expr {
	return binary(Mirrored(comparison.Op), intType, comparison.Y, comparison.X)
}

// Not returns the opposite of a condition.
func Not(e *expr) *expr {
	switch {
	case e.Op == "!" && isBoolean(e.X):
		return e.X
	case e.Op == "!":
		return binary("!=", intType, e.X, &expr{Kind: csyntax.Number, Text: "0", Type: intType})
	case e.Op == "&&":
		return binary("||", intType, Not(e.X), Not(e.Y))
	case e.Op == "||":
		return binary("&&", intType, Not(e.X), Not(e.Y))
	case e.Op == ",":
		return binary(",", intType, e.X, Not(e.Y))
	case hasOpposite(e):
		return Rounder(binary(opposites[e.Op], intType, e.X, e.Y))
	}
	return &expr{Kind: csyntax.Prefix, Op: "!", Type: intType, X: e}
}

// hasOpposite reports whether another comparison holds just when e does not. With NaN, a < b and a >= b are both false.
func hasOpposite(e *expr) bool {
	return isComparison(e) && (isEquality(e) || !isFloat(e.X) && !isFloat(e.Y))
}

// asBoolean returns a condition as a value that is 0 or 1.
func asBoolean(e *expr) *expr { return Not(Not(e)) }

// asComparison spells a bare truth test as a comparison with zero.
func asComparison(e *expr) *expr {
	if isComparison(e) {
		return e
	}
	return asBoolean(e)
}

// Truth drops comparisons with zero from a condition.
func Truth(e *expr) *expr {
	comparesWithZero := isComparison(e) && isZero(e.Y) && !isFloat(e.X)
	switch {
	case isLogical(e):
		return binary(e.Op, intType, Truth(e.X), Truth(e.Y))
	case e.Op == ",":
		return binary(",", intType, e.X, Truth(e.Y))
	case comparesWithZero && e.Op == "!=":
		return e.X
	case comparesWithZero && e.Op == "==":
		return &expr{Kind: csyntax.Prefix, Op: "!", Type: intType, X: e.X}
	}
	return e
}
