package ssa

import (
	"math"

	"rea/internal/native/ir"
)

func (f *Func) selectRules(cond, x, y *Value) *Value {
	size := x.size()
	switch {
	case cond.Is(0), x == y:
		return y
	case cond.IsConst():
		return x
	case cond.Op == ir.BoolNot:
		return f.choose(cond.Args[0], y, x)
	case isSignedMaximum(cond, x, y) && (y.isOf(ir.Neg, x) || x.isOf(ir.Neg, y)):
		// The greater of n and -n is n < 0 ? -n : n.
		if x.isOf(ir.Neg, y) {
			x, y = y, x
		}
		return f.choose(f.compare(ir.LessS, x, f.Const(size, 0)), y, x)
	case y.isOf(ir.Neg, x) && isNegative(cond, y): // -x < 0 ? x : -x, which is the same
		return f.choose(f.compare(ir.LessS, x, f.Const(size, 0)), y, x)
	case cond.Op == ir.Eq && cond.Args[1].Is(0): // p == 0 ? x : y reads better as p ? y : x
		return f.choose(f.not(cond), y, x)
	case clampsNothing(cond, x, y):
		return x
	case cond.Op.IsCompare() && isMaximumOf(x, y) && clampsNothing(f.not(cond), y, x):
		return y
	case x.Is(1) && y.Is(0):
		return f.resize(cond, size)
	case x.Is(0) && y.Is(1):
		return f.resize(f.not(cond), size)
	case x.Op == ir.Select && x.Args[0] == cond: // c ? (c ? p : q) : y = c ? p : y
		return f.choose(cond, x.Args[1], y)
	case y.Op == ir.Select && y.Args[0] == cond:
		return f.choose(cond, x, y.Args[2])
	case size == 1 && x.IsBool() && y.Is(0): // c && x
		return f.binary(ir.And, cond, x)
	case size == 1 && x.IsBool() && y.Is(1): // !c || x
		return f.binary(ir.Or, f.not(cond), x)
	case size == 1 && y.IsBool() && x.Is(1): // c || y
		return f.binary(ir.Or, cond, y)
	case size == 1 && y.IsBool() && x.Is(0): // !c && y
		return f.binary(ir.And, f.not(cond), y)
	case size == longestInt && (x.Op == ir.ZeroExt || y.Op == ir.ZeroExt) && max(x.Max(), y.Max()) <= math.MaxUint32:
		// c ? (long)p : 1 = (long)(c ? p : 1)
		return f.resize(f.choose(cond, f.extract(x, 0, intSize), f.extract(y, 0, intSize)), size)
	case x.Op == ir.Concat && y.Op == ir.Concat: // lane by lane
		return f.concat(f.choose(cond, x.Args[0], y.Args[0]), f.choose(cond, x.Args[1], y.Args[1]))
	}
	return f.selectedRemainder(cond, x, y)
}

// overSelect folds an operation on a choice between two constants: (c ? 1 : 2) + 4 = c ? 5 : 6.
func (f *Func) overSelect(e expression) *Value {
	s, flipped := e.x, false
	if e.y != nil && s.IsConst() {
		s, flipped = e.y, true
	} else if e.y != nil && !e.y.IsConst() {
		return nil
	}
	if s == nil || s.Op != ir.Select || e.z != nil || !every(s.Args[1:], (*Value).IsConst) {
		return nil
	}
	var arms [2]*Value
	for i := range arms {
		arm := e
		if flipped {
			arm.y = s.Args[1+i]
		} else {
			arm.x = s.Args[1+i]
		}
		arms[i] = f.evaluate(arm)
		if arms[i] == nil {
			return nil
		}
	}
	return f.choose(s.Args[0], arms[0], arms[1])
}

// clampsNothing reports whether cond limits x to a bound that x cannot exceed.
func clampsNothing(cond, x, bound *Value) bool {
	strict := cond.Op == ir.LessU || cond.Op == ir.LessS
	if !strict || !isMaximumOf(bound, x) {
		return false
	}
	// The test only tells the bound itself from smaller values: x < 255 ? x : 255, for a byte.
	a, b := cond.Args[0], cond.Args[1]
	return unextended(a, ir.ZeroExt) == unextended(x, ir.ZeroExt) && b.IsConst() && b.Imm == bound.Imm
}

// isMaximumOf reports whether bound is the largest value that x can have, signed or not.
func isMaximumOf(bound, x *Value) bool {
	return bound.IsConst() && x.Max() == bound.Imm && x.NonNegative()
}

// isSignedMaximum reports whether cond ? x : y is the greater of the two.
func isSignedMaximum(cond, x, y *Value) bool {
	return (cond.Op == ir.LessS || cond.Op == ir.LessEqS) && cond.Args[0] == y && cond.Args[1] == x
}
