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
		case isWidened(x):
			return f.convert(ir.FConvert, int(e.size), x.Args[0])
		case x.Size == 10 && (x.Op == ir.FFromS || x.Op == ir.FFromU): // exact, so only one rounding
			return f.convert(x.Op, int(e.size), x.Args[0])
		case x.Size == 10 && (x.Op == ir.FNeg || x.Op == ir.FAbs):
			return f.unary(x.Op, f.convert(ir.FConvert, int(e.size), x.Args[0]))
		}
	case ir.FToS, ir.FToU:
		if isWidened(x) || x.Op == ir.FRound && ir.Rounding(x.Imm) == ir.RoundZero {
			return f.convert(e.op, int(e.size), x.Args[0])
		}
	case ir.FEq, ir.FLess, ir.FLessEq, ir.FUnordered:
		if y := e.y; isWidened(x) && isWidened(y) && x.Args[0].Size == y.Args[0].Size {
			return f.compare(e.op, x.Args[0], y.Args[0])
		}
	}
	return nil
}

func isWidened(v *Value) bool { return v.Op == ir.FConvert && v.Args[0].Size < v.Size }

// asFloat rewrites the bit tricks by which compilers negate a float or take its magnitude.
func (f *Func) asFloat(v *Value) *Value {
	if v.Size != 4 && v.Size != 8 {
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

// extendedConstant returns the x87 number in data as a double, if that is exact.
func extendedConstant(mantissa, exponent uint64) (float64, bool) {
	x := math.Ldexp(float64(mantissa>>11), int(exponent&0x7fff)-16383-52)
	if exponent&0x8000 != 0 {
		x = -x
	}
	power := int(exponent&0x7fff) - 16383
	return x, mantissa == 0 && exponent&0x7fff == 0 || mantissa&0x7ff == 0 && power > -1000 && power < 1000
}

// unsignedConversion returns x when phi joins the two ways in which x86 converts
// an unsigned x to a float: directly, or halved and doubled when its top bit is set.
func unsignedConversion(phi *Value) *Value {
	if len(phi.Args) != 2 || phi.Block.Idom.Kind != If {
		return nil
	}
	for i, direct := range phi.Args {
		doubled := phi.Args[1-i]
		if direct.Op != ir.FFromS || doubled.Op != ir.FAdd || doubled.Args[0] != doubled.Args[1] || doubled.Args[0].Op != ir.FFromS {
			continue
		}
		x, half, test := direct.Args[0], doubled.Args[0].Args[0], phi.Block.Idom.Control[0]
		has := func(op ir.Opcode) bool {
			return slices.ContainsFunc(half.Args, func(a *Value) bool {
				a = unextended(a, ir.ZeroExt)
				return a.Op == op && a.Args[1].Is(1) && (a.Args[0] == x || a.Args[0].Op == ir.Extract && a.Args[0].Args[0] == x)
			})
		}
		taken := phi.Block.Idom.Succs[0].Dominates(doubled.Block)
		nonNegative := test.Op == ir.LessEqS && test.Args[0].Is(0) && test.Args[1] == x
		if half.Op == ir.Or && has(ir.ShrU) && has(ir.And) && (taken && isNegative(test, x) || !taken && nonNegative) {
			return x
		}
	}
	return nil
}
