package ssa

import (
	"math"
	"slices"

	"rea/internal/native/ir"
)

// This file names the shapes of values that the passes and the rules look for.

func isBitwise(op ir.Opcode) bool  { return op == ir.And || op == ir.Or || op == ir.Xor }
func isEquality(op ir.Opcode) bool { return op == ir.Eq || op == ir.Ne }

// isFlag reports whether v is a boolean, or one that was widened.
func (v *Value) isFlag() bool { return v.IsBool() && (v.Size == 1 || v.Op == ir.ZeroExt) }

// isOf reports whether v is that operation, with x as its first argument.
func (v *Value) isOf(op ir.Opcode, x *Value) bool { return v.Op == op && v.Args[0] == x }

// truncates reports whether v is the low bytes of wide.
func (v *Value) truncates(wide *Value) bool { return v.isTruncation() && v.Args[0] == wide }

// isLowConstantOf reports whether both are constants, and v is the low bytes of wide.
func (v *Value) isLowConstantOf(wide *Value) bool {
	return v.IsConst() && wide.IsConst() && v.Imm == wide.Imm&v.mask()
}

// isExtendedFrom reports whether that extension of the low bytes of a constant gives it back.
func (v *Value) isExtendedFrom(extension ir.Opcode, size int) bool {
	if extension == ir.ZeroExt {
		return v.Imm <= ir.Mask(size)
	}
	return v.Int() == ir.Signed(v.Imm, size)
}

func (v *Value) isExtension() bool { return v.Op == ir.ZeroExt || v.Op == ir.SignExt }

// isTruncation reports whether v is the low bytes of its argument.
func (v *Value) isTruncation() bool { return v.Op == ir.Extract && v.Imm == 0 }

// widens reports whether v is that kind of extension of a value of that size.
func (v *Value) widens(extension ir.Opcode, size int) bool {
	return v.Op == extension && v.Args[0].size() == size
}

// isLogical reports whether v may be written with && or ||.
func (v *Value) isLogical() bool { return (v.Op == ir.And || v.Op == ir.Or) && v.Size == 1 }

// isBlockOperation reports whether v writes Imm bytes at Args[0].
func (v *Value) isBlockOperation() bool {
	return v.Op == FillBytes || v.Op == MoveBytes || v.Op == StoreText
}

// fitsInt reports whether all but the low 32 bits of v are 0.
func (v *Value) fitsInt() bool { return v.Max() <= math.MaxUint32 }

// withConst returns x and c when v is op(x, c).
func (v *Value) withConst(op ir.Opcode) (*Value, uint64, bool) {
	if v.Op == op && v.Args[1].Op == ir.Const {
		return v.Args[0], v.Args[1].Imm, true
	}
	return nil, 0, false
}

// SplitOffset returns v as a base plus a constant.
func (v *Value) SplitOffset() (*Value, int64) {
	if x, _, ok := v.withConst(ir.Add); ok {
		return x, v.Args[1].Int()
	}
	return v, 0
}

// paramOf returns the parameter of which v is only another width, or nil.
func paramOf(v *Value) *Value {
	for v.Op == ir.Extract || v.Op == ir.ZeroExt {
		v = v.Args[0]
	}
	if v.Op != Param {
		return nil
	}
	return v
}

// isParam reports whether v is a parameter, at any width.
func isParam(v *Value) bool { return paramOf(v) != nil }

// dependsOn reports whether v is on, or is computed from it in a few steps that pass no phi.
func dependsOn(v, on *Value) bool {
	const maxSteps = 5
	return dependsWithin(v, on, maxSteps)
}

func dependsWithin(v, on *Value, steps int) bool {
	if v == on {
		return true
	}
	if steps == 0 || v.Op == Phi {
		return false
	}
	return slices.ContainsFunc(v.Args, func(a *Value) bool { return dependsWithin(a, on, steps-1) })
}

// every reports whether all of values pass a test.
func every(values []*Value, test func(*Value) bool) bool {
	return !slices.ContainsFunc(values, func(v *Value) bool { return !test(v) })
}

func unextended(v *Value, extension ir.Opcode) *Value {
	if v.Op == extension {
		return v.Args[0]
	}
	return v
}

// isNegative reports whether cond is x < 0.
func isNegative(cond, x *Value) bool {
	return cond.Op == ir.LessS && cond.Args[0] == x && cond.Args[1].Is(0)
}

// isNonNegative reports whether cond is 0 <= x.
func isNonNegative(cond, x *Value) bool {
	return cond.Op == ir.LessEqS && cond.Args[0].Is(0) && cond.Args[1] == x
}
