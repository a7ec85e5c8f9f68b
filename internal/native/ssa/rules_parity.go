package ssa

import (
	"math/bits"

	"rea/internal/native/ir"
)

// parityRules turns the parity of two flags back into a condition. MSVC compares floats so on 32-bit x86:
//
//	ucomisd xmm0, xmm1; lahf; test ah, 0x44; jp different
func (f *Func) parityRules(e expression) *Value {
	if ir.Intrinsic(e.imm) != ir.EvenParity || bits.OnesCount64(e.x.Max()) != 2 {
		return nil
	}
	low, high := flagAt(e.x, bits.TrailingZeros64(e.x.Max())), flagAt(e.x, bits.Len64(e.x.Max())-1)
	if low == nil || high == nil {
		return nil
	}
	return f.not(f.binary(ir.Xor, low, high))
}

// flagAt returns the condition that was packed into one bit of v, or nil.
func flagAt(v *Value, bit int) *Value {
	mayBeSet := func(x *Value) bool { return x.Max()>>bit&1 != 0 }
	switch {
	case bit < 0 || !mayBeSet(v):
	case v.Size == 1 && v.IsBool():
		return v
	case v.Op == ir.And && v.Args[1].IsConst(), v.Op == ir.ZeroExt, v.Op == ir.Or && !mayBeSet(v.Args[1]):
		return flagAt(v.Args[0], bit)
	case v.Op == ir.Or && !mayBeSet(v.Args[0]):
		return flagAt(v.Args[1], bit)
	case v.Op == ir.Extract:
		return flagAt(v.Args[0], bit+8*int(v.Imm))
	case v.Op == ir.Shl && v.Args[1].IsConst():
		return flagAt(v.Args[0], bit-int(v.Args[1].Imm))
	case v.Op == ir.Mul && v.Args[1].IsConst() && bits.OnesCount64(v.Args[1].Imm) == 1:
		return flagAt(v.Args[0], bit-bits.TrailingZeros64(v.Args[1].Imm))
	}
	return nil
}
