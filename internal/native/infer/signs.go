package infer

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// Each use of an integer votes on its sign, and the sum decides.
const (
	// The instruction has a twin for the other sign, as sar has shr.
	needsSigned   = 2
	needsUnsigned = -2
	// The use is common with either sign, but more so with this one.
	leansSigned   = 1
	leansUnsigned = -1
	// A return -1 outweighs an unsigned comparison of another result.
	errorCodeVotes = 4
)

// constrainArithmetic records the votes of v's operation, and which of its values cannot be pointers.
func (t *Types) constrainArithmetic(v *ssa.Value) {
	switch v.Op {
	case ir.LessS, ir.LessEqS:
		t.vote(needsSigned, v.Args...)
		t.markNumbers(v.Args...)
	case ir.LessU, ir.LessEqU:
		// Pointers are compared this way too, so these need not be numbers.
		if !slices.ContainsFunc(v.Args, isRangeCheck) {
			t.vote(needsUnsigned, v.Args...)
		}
	case ir.DivS, ir.RemS, ir.MulHighS:
		t.vote(needsSigned, v, v.Args[0], v.Args[1])
		t.markNumbers(v, v.Args[0], v.Args[1])
	case ir.DivU, ir.RemU, ir.MulHighU:
		t.vote(needsUnsigned, v, v.Args[0], v.Args[1])
		t.markNumbers(v, v.Args[0], v.Args[1])
	case ir.ShrS, ir.SignExt:
		t.vote(needsSigned, v, v.Args[0])
		t.markNumbers(v)
	case ir.ShrU, ir.Rotl, ir.Rotr, ir.ByteSwap:
		t.vote(needsUnsigned, v, v.Args[0])
		t.markNumbers(v)
	case ir.ZeroExt:
		// Compilers also load a signed byte with movzx, where the upper bits do not matter.
		t.vote(leansUnsigned, v.Args[0])
		t.markNumbers(v)
	case ir.FFromS:
		t.vote(needsSigned, v.Args[0])
		t.markNumbers(v.Args[0])
	case ir.FFromU:
		t.vote(needsUnsigned, v.Args[0])
		t.markNumbers(v.Args[0])
	case ir.Mul, ir.Shl, ir.Neg:
		t.markNumbers(v)
		t.markNumbers(v.Args...)
	case ir.Xor:
		// Hashes and checksums are unsigned.
		t.vote(leansUnsigned, v)
		t.markNumbers(v)
	case ir.And:
		// x & 0xff is a number, while p & -16 is an aligned pointer.
		if mask := v.Args[1]; mask.IsConst() && mask.Int() > 0 {
			t.markNumbers(v)
		}
	}
}

// isRangeCheck recognises the c - '0' in (unsigned)(c - '0') <= 9, which compares unsigned whatever the type of c.
func isRangeCheck(operand *ssa.Value) bool {
	_, offset := operand.SplitOffset()
	return offset != 0 && operand.Inlined
}

func (t *Types) markNumbers(values ...*ssa.Value) {
	for _, v := range values {
		t.of(v).number = true
	}
}

// vote speaks for a sign, for the values and for what they are computed from: (a + b) >> 1 speaks for a and b.
func (t *Types) vote(votes int, values ...*ssa.Value) {
	for _, v := range values {
		if v.IsConst() {
			continue
		}
		t.of(v).sign += votes
		if v.Inlined && keepsOperandType(v.Op) {
			t.vote(votes, v.Args...)
		}
	}
}

// keepsOperandType reports whether an operation is the same for either sign, so that its result has its operands'.
func keepsOperandType(op ir.Opcode) bool {
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Neg, ir.Not, ir.And, ir.Or, ir.Xor:
		return true
	}
	return false
}
