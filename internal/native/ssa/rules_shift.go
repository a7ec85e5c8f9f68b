package ssa

import (
	"math"

	"rea/internal/native/ir"
)

func (f *Func) shiftRules(e expression) *Value {
	x, count := e.x, e.y
	if count.Op == ir.ZeroExt {
		return f.binary(e.op, x, count.Args[0])
	}
	if rotates := e.op == ir.Rotl || e.op == ir.Rotr; rotates {
		if a, m, ok := count.withConst(ir.And); ok && m&(x.bits()-1) == x.bits()-1 { // a rotation wraps its count anyway
			return f.binary(e.op, x, a)
		}
		switch k := count.Imm % x.bits(); {
		case !count.IsConst():
		case k == 0:
			return x
		case k == 8 && x.Size == 2: // rol ax, 8
			return f.unary(ir.ByteSwap, x)
		case k > x.bits()/2: // the other way is shorter
			return f.binary(ir.Rotl+ir.Rotr-e.op, x, f.Const(1, x.bits()-k))
		}
		return nil
	}
	if x.Is(0) || count.Is(0) {
		return x
	}
	if e.op == ir.ShrS && x.NonNegative() {
		return f.binary(ir.ShrU, x, count)
	}
	if !count.IsConst() {
		return nil
	}
	k := count.Imm
	switch {
	case e.op == ir.Shl: // x << k = x * 2^k, so that sums of shifts combine
		return f.binaryConst(ir.Mul, x, 1<<k)
	case count.Size != 1:
		return f.binary(e.op, x, f.Const(1, min(k, math.MaxUint8)))
	case e.op == ir.ShrS:
		return f.signedShiftRules(x, k)
	}
	return f.unsignedShiftRules(e, k)
}

func (f *Func) shiftRight(op ir.Opcode, x *Value, k uint64) *Value {
	return f.binary(op, x, f.Const(1, k))
}

func (f *Func) unsignedShiftRules(e expression, k uint64) *Value {
	x := e.x
	if x.Max()>>k == 0 {
		return f.Const(x.size(), 0)
	}
	if v := f.unsignedQuotient(e); v != nil {
		return v
	}
	if a, j, ok := x.withConst(ir.ShrU); ok { // (a >> j) >> k = a >> (j + k)
		return f.shiftRight(ir.ShrU, a, j+k)
	}
	if a, d, ok := x.withConst(ir.DivU); ok && d<<k>>k == d && d<<k <= x.mask() { // (a / d) >> k = a / (d << k)
		return f.binaryConst(ir.DivU, a, d<<k)
	}
	if a, m, ok := x.withConst(ir.Mul); ok && m == 1<<k { // (a << k) >> k clears the top bits
		return f.binaryConst(ir.And, a, x.mask()>>k)
	}
	switch {
	case x.Op == ir.ShrS && k == x.bits()-1: // the sign bit is the same before the shift
		return f.shiftRight(ir.ShrU, x.Args[0], k)
	case x.widens(ir.ZeroExt, intSize): // (long)p >> k = (long)(p >> k)
		return f.resize(f.shiftRight(ir.ShrU, x.Args[0], k), x.size())
	case x.Op == ir.Concat && k >= x.bits()/2: // only the high half is left
		return f.shiftRight(ir.ShrU, f.resize(x.Args[0], x.size()), k-x.bits()/2)
	}
	return nil
}

func (f *Func) signedShiftRules(x *Value, k uint64) *Value {
	if k >= x.bits() {
		return f.shiftRight(ir.ShrS, x, x.bits()-1)
	}
	if a, j, ok := x.withConst(ir.ShrS); ok { // (a >> j) >> k = a >> (j + k)
		return f.shiftRight(ir.ShrS, a, min(j+k, x.bits()-1))
	}
	if a, m, ok := x.withConst(ir.Mul); ok && m == 1<<k {
		if kept := x.bits() - k; kept == 8 || kept == 16 || kept == 32 { // (a << 24) >> 24 = (signed char)a
			return f.convert(ir.SignExt, x.size(), f.extract(a, 0, int(kept/8)))
		}
	}
	if dividend := roundedTowardZero(x, k); dividend != nil {
		return f.binaryConst(ir.DivS, dividend, 1<<k)
	}
	return nil
}
