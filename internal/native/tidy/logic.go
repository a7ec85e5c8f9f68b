// Package tidy rewrites generated C into the forms that a programmer would have
// used. Every rewrite keeps the meaning under C's own rules.
package tidy

import (
	"strconv"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

type (
	expr = csyntax.Expr
	stmt = csyntax.Stmt
)

var intType = ctype.Integer(4, true)

var (
	opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
	mirrors   = map[string]string{"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
)

func binary(op string, t *ctype.Type, x, y *expr) *expr {
	return &expr{Kind: csyntax.Binary, Op: op, Type: t, X: x, Y: y}
}

func isComparison(e *expr) bool { return e.Kind == csyntax.Binary && opposites[e.Op] != "" }

func isZero(e *expr) bool {
	return e.Kind == csyntax.Number && e.Value == 0 && e.Type.Kind != ctype.Float
}

func isOne(e *expr) bool { return e.Kind == csyntax.Number && e.Text == "1" }

// Mirrored returns the comparison that holds with its operands exchanged.
func Mirrored(op string) string { return mirrors[op] }

// Not returns the opposite of a condition.
func Not(e *expr) *expr {
	switch {
	case e.Kind == csyntax.Prefix && e.Op == "!" && isBoolean(e.X):
		return e.X
	case e.Kind == csyntax.Prefix && e.Op == "!":
		return binary("!=", intType, e.X, &expr{Kind: csyntax.Number, Text: "0", Type: intType})
	case e.Kind == csyntax.Binary && e.Op == "&&":
		return binary("||", intType, Not(e.X), Not(e.Y))
	case e.Kind == csyntax.Binary && e.Op == "||":
		return binary("&&", intType, Not(e.X), Not(e.Y))
	case e.Kind == csyntax.Binary && e.Op == ",":
		return binary(",", intType, e.X, Not(e.Y))
	// With NaN, a < b and a >= b are both false.
	case isComparison(e) && (e.Op == "==" || e.Op == "!=" || e.X.Type.Kind != ctype.Float && e.Y.Type.Kind != ctype.Float):
		return Rounder(binary(opposites[e.Op], intType, e.X, e.Y))
	}
	return &expr{Kind: csyntax.Prefix, Op: "!", Type: intType, X: e}
}

func isBoolean(e *expr) bool {
	return e.Type.Kind == ctype.Bool || isComparison(e) || e.Op == "&&" || e.Op == "||" || e.Op == "!"
}

// Truth drops comparisons with zero from a condition.
func Truth(e *expr) *expr {
	switch {
	case e.Kind == csyntax.Binary && (e.Op == "&&" || e.Op == "||"):
		return binary(e.Op, intType, Truth(e.X), Truth(e.Y))
	case e.Kind == csyntax.Binary && e.Op == ",":
		return binary(",", intType, e.X, Truth(e.Y))
	case !isComparison(e) || !isZero(e.Y) || e.X.Type.Kind == ctype.Float:
	case e.Op == "!=":
		return e.X
	case e.Op == "==":
		return &expr{Kind: csyntax.Prefix, Op: "!", Type: intType, X: e.X}
	}
	return e
}

// Rounder rewrites x <= 9 as x < 10: compilers move a bound by one as it suits them.
func Rounder(e *expr) *expr {
	c := e.Y
	if !isComparison(e) || e.Op == "==" || e.Op == "!=" || c.Kind != csyntax.Number || c.Type != intType || e.X.Type.Kind == ctype.Float {
		return e
	}
	n, op := int64(int32(c.Value)), map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}[e.Op]
	other := n + 1
	if e.Op == "<" || e.Op == ">=" {
		other = n - 1
	}
	if n <= 0 && !e.X.Type.Signed || other >= 1<<31 || other < -1<<30 {
		return e
	}
	text := strconv.FormatInt(other, 10)
	switch {
	case c.Text[0] == '\'':
		if !isBoundary(other) || isBoundary(n) {
			return e
		}
		text = "'" + string(rune(other)) + "'"
	case roundness(other) <= roundness(n):
		return e
	case other > 4096 && other&0xff == 0:
		text = "0x" + strconv.FormatInt(other, 16)
	}
	return binary(op, intType, e.X, &expr{Kind: csyntax.Number, Type: intType, Text: text, Value: uint64(uint32(other))})
}

func isBoundary(c int64) bool {
	switch c {
	case '0', '7', '9', 'A', 'F', 'Z', 'a', 'f', 'z', ' ':
		return true
	}
	return false
}

func roundness(n int64) int {
	switch {
	case n == 0:
		return 4
	case n%10 == 0, n > 2 && n&(n-1) == 0:
		return 3
	case n%2 == 0 && n > 2:
		return 1
	}
	return 0
}
