package ssa

import (
	"math"
	"slices"

	"rea/internal/native/ir"
)

func (f *Func) floatRules(e expression) *Value {
	if e.op != ir.FFromS && e.op != ir.FFromU {
		plain := e
		for _, a := range [3]**Value{&plain.x, &plain.y, &plain.z} {
			if *a != nil {
				*a = f.asFloat(*a)
			}
		}
		if plain != e {
			return f.apply(plain)
		}
	}
	x := e.x
	switch e.op {
	case ir.FNeg:
		if x.Op == ir.FNeg {
			return x.Args[0]
		}
	case ir.FFromS, ir.FFromU:
		if x.Op == ir.ZeroExt {
			return f.convert(ir.FFromU, int(e.size), x.Args[0])
		}
		if x.Op == ir.SignExt && e.op == ir.FFromS {
			return f.convert(e.op, int(e.size), x.Args[0])
		}
	case ir.FConvert:
		switch {
		case x.Size == e.size:
			return x
		case x.Op == ir.Undef:
			return f.undef(int(e.size))
		case isWidened(x): // widening loses nothing
			return f.convert(ir.FConvert, int(e.size), x.Args[0])
		case x.Size == extendedSize && (x.Op == ir.FFromS || x.Op == ir.FFromU): // exact, so only one rounding
			return f.convert(x.Op, int(e.size), x.Args[0])
		case x.Size == extendedSize && (x.Op == ir.FNeg || x.Op == ir.FAbs): // (float)-p = -(float)p
			return f.unary(x.Op, f.convert(ir.FConvert, int(e.size), x.Args[0]))
		}
	case ir.FToS, ir.FToU:
		if isWidened(x) || x.Op == ir.FRound && ir.Rounding(x.Imm) == ir.RoundZero {
			// (int)(double)p = (int)trunc(p) = (int)p
			return f.convert(e.op, int(e.size), x.Args[0])
		}
	case ir.FEq, ir.FLess, ir.FLessEq, ir.FUnordered:
		if y := e.y; isWidened(x) && isWidened(y) && x.Args[0].Size == y.Args[0].Size { // (double)p < (double)q is p < q
			return f.compare(e.op, x.Args[0], y.Args[0])
		}
	}
	return nil
}

func isWidened(v *Value) bool { return v.Op == ir.FConvert && v.Args[0].Size < v.Size }

// asFloat rewrites the bit tricks by which compilers negate a float or take its magnitude.
func (f *Func) asFloat(v *Value) *Value {
	if v.Size != floatSize && v.Size != doubleSize {
		return v
	}
	sign := signBit(v.size())
	if x, c, ok := v.withConst(ir.And); ok && c == sign-1 {
		return f.unary(ir.FAbs, x)
	}
	if x, c, ok := v.withConst(ir.Xor); ok && c == sign {
		return f.unary(ir.FNeg, x)
	}
	return v
}

// extendedConstant returns an x87 number as a double, and whether that is exact.
func extendedConstant(mantissa, signAndExponent uint64) (float64, bool) {
	const (
		sign         = 0x8000
		bias         = 16383
		fractionBits = 52   // of a double
		extraBits    = 11   // that the x87 has below those
		maxPower     = 1000 // safely within the range of a double
	)
	exponent := signAndExponent & (sign - 1)
	power := int(exponent) - bias
	x := math.Ldexp(float64(mantissa>>extraBits), power-fractionBits)
	if signAndExponent&sign != 0 {
		x = -x
	}
	isZero := mantissa == 0 && exponent == 0
	fits := mantissa%(1<<extraBits) == 0 && power > -maxPower && power < maxPower
	return x, isZero || fits
}

// unsignedConversion returns x when phi joins the two ways in which x86 converts
// an unsigned x to a float: directly, or halved and doubled when its top bit is set.
func unsignedConversion(phi *Value) *Value {
	if len(phi.Args) != 2 || phi.Block.Idom.Kind != If {
		return nil
	}
	for i, direct := range phi.Args {
		doubled := phi.Args[1-i]
		isDoubled := doubled.Op == ir.FAdd && doubled.Args[0] == doubled.Args[1] && doubled.Args[0].Op == ir.FFromS
		if direct.Op != ir.FFromS || !isDoubled {
			continue
		}
		x := direct.Args[0]
		test := phi.Block.Idom.Control[0]
		taken := phi.Block.Idom.Succs[0].Dominates(doubled.Block)
		doubledIfNegative := taken && isNegative(test, x) || !taken && isNonNegative(test, x)
		if doubledIfNegative && isStickyHalf(doubled.Args[0].Args[0], x) {
			return x
		}
	}
	return nil
}

// isStickyHalf reports whether v is x >> 1 | x & 1, which rounds as x does.
func isStickyHalf(v, x *Value) bool {
	has := func(op ir.Opcode) bool {
		return slices.ContainsFunc(v.Args, func(a *Value) bool {
			source, n, ok := unextended(a, ir.ZeroExt).withConst(op)
			return ok && n == 1 && (source == x || source.isOf(ir.Extract, x))
		})
	}
	return v.Op == ir.Or && has(ir.ShrU) && has(ir.And)
}
