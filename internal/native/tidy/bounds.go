package tidy

import (
	"math"
	"strconv"
	"strings"

	"rea/internal/native/csyntax"
)

// movedBounds gives, for each ordering, the other that says the same once its bound has moved.
var movedBounds = map[string]struct {
	op string
	by int64
}{"<": {"<=", -1}, "<=": {"<", +1}, ">": {">=", +1}, ">=": {">", -1}}

const (
	// minMovedBound keeps well clear of INT_MIN, which C cannot spell as one literal of type int.
	minMovedBound = -1 << 30
	// A larger bound than this is written in hexadecimal, if it ends in a zero byte.
	maxDecimalBound = 4096
)

// Rounder rewrites x <= 9 as x < 10: compilers move a bound by one as it suits them.
func Rounder(e *expr) *expr {
	moved, isOrdering := movedBounds[e.Op]
	if !isOrdering || isFloat(e.X) {
		return e
	}
	n, isConstant := constant(e.Y)
	if !isConstant {
		return e
	}
	other := n + moved.by
	mayWrap := n <= 0 && !e.X.Type.Signed
	if mayWrap || other > math.MaxInt32 || other < minMovedBound {
		return e
	}
	text := strconv.FormatInt(other, 10)
	switch isCharacter := e.Y.Text[0] == '\''; {
	case isCharacter:
		// c > '/' was c >= '0'.
		if !isBoundary(other) || isBoundary(n) {
			return e
		}
		text = "'" + string(rune(other)) + "'"
	case roundnessOf(other) <= roundnessOf(n):
		return e
	case other > maxDecimalBound && other&0xff == 0:
		text = "0x" + strconv.FormatInt(other, 16)
	}
	bound := &expr{Kind: csyntax.Number, Type: intType, Text: text, Value: uint64(uint32(other))}
	return binary(moved.op, intType, e.X, bound)
}

// isBoundary reports whether c starts or ends a class of characters that programs test for.
func isBoundary(c int64) bool {
	return c >= 0 && c <= math.MaxInt8 && strings.ContainsRune(" 079AFZafz", rune(c))
}

// A roundness says how likely a programmer is to have written a number.
type roundness int

const (
	arbitrary roundness = iota
	even
	round // a multiple of ten, or a power of two
	zero
)

func roundnessOf(n int64) roundness {
	// 1 and 2 are as likely as their neighbours.
	isLarge := n > 2
	switch {
	case n == 0:
		return zero
	case n%10 == 0, isLarge && n&(n-1) == 0:
		return round
	case isLarge && n%2 == 0:
		return even
	}
	return arbitrary
}
