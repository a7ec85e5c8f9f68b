package emu

import (
	"math"
	"math/big"

	"rea/internal/native/ir"
)

// x87 numbers are computed with big.Float, at a precision at which the second
// rounding, to 64 bits, cannot differ from a single one.

const (
	workingPrecision = 256
	extendedSize     = 10

	signBit     = 0x8000
	maxExponent = 0x7fff
	bias        = 0x3fff
	integerBit  = 1 << 63
	quietBit    = 1 << 62
)

// Extended converts f to an x87 number, exactly.
func Extended(f float64) Value {
	bits := math.Float64bits(f)
	if math.IsNaN(f) {
		return Value{integerBit | quietBit | bits<<11, uint16(bits>>48) | maxExponent}
	}
	return fromBig(big.NewFloat(f))
}

// Float64 rounds an x87 number to the nearest double.
func (v Value) Float64() float64 {
	if v.isNaN() {
		return math.Float64frombits(uint64(v.Exponent&signBit)<<48 | 0x7ff8<<48 | v.Bits<<1>>12)
	}
	f, _ := v.big().Float64()
	return f
}

func (v Value) isNaN() bool { return v.Exponent&maxExponent == maxExponent && v.Bits<<1 != 0 }

// big gives any number but a NaN.
func (v Value) big() *big.Float {
	f, exponent := new(big.Float).SetPrec(workingPrecision), int(v.Exponent&maxExponent)
	if exponent == maxExponent {
		f.SetInf(false)
	} else {
		f.SetMantExp(f.SetUint64(v.Bits), max(exponent, 1)-bias-63)
	}
	if v.Exponent&signBit != 0 {
		f.Neg(f)
	}
	return f
}

// class gives a double with v's sign that is zero, one, infinite or NaN as v is.
func (v Value) class() float64 {
	f := 1.0
	switch {
	case v.isNaN():
		return math.NaN()
	case v.Exponent&maxExponent == maxExponent:
		f = math.Inf(1)
	case v.Bits == 0:
		f = 0
	}
	return math.Copysign(f, float64(int16(v.Exponent)))
}

func fromBig(f *big.Float) Value {
	var sign uint16
	if f.Signbit() {
		sign = signBit
	}
	if f.Sign() == 0 {
		return Value{0, sign}
	}
	exponent := max(f.MantExp(nil)-1+bias, 1)
	if f.IsInf() || exponent >= maxExponent {
		return Value{integerBit, sign | maxExponent}
	}
	scaled := new(big.Float).SetMantExp(f, bias+63-exponent)
	mantissa := roundBig(scaled.Abs(scaled), ir.RoundEven)
	switch {
	case mantissa.BitLen() > 64:
		return Value{integerBit, sign | uint16(exponent+1)}
	case mantissa.BitLen() < 64:
		exponent = 0
	}
	return Value{mantissa.Uint64(), sign | uint16(exponent)}
}

// roundBig rounds a finite number to an integer.
func roundBig(f *big.Float, mode ir.Rounding) *big.Int {
	n, _ := f.Int(nil)
	if f.IsInt() {
		return n
	}
	fraction := new(big.Float).Sub(f, new(big.Float).SetInt(n))
	half := fraction.Abs(fraction).Cmp(big.NewFloat(0.5))
	away := [...]bool{
		ir.RoundEven: half > 0 || half == 0 && n.Bit(0) == 1,
		ir.RoundDown: f.Sign() < 0, ir.RoundUp: f.Sign() > 0, ir.RoundAway: half >= 0,
	}[mode]
	if away {
		n.Add(n, big.NewInt(int64(f.Sign())))
	}
	return n
}

func evalExtended(code ir.Opcode, size, operandSize int, a, b, c Value, imm uint64) (Value, bool) {
	switch code {
	case ir.Select:
		if a.Bits != 0 {
			return b, true
		}
		return c, true
	case ir.FNeg:
		a.Exponent ^= signBit
	case ir.FAbs:
		a.Exponent &^= signBit
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FSqrt:
		a = extendedArithmetic(code, a, b)
	case ir.FEq, ir.FLess, ir.FLessEq, ir.FUnordered:
		holds := code == ir.FUnordered
		if !a.isNaN() && !b.isNaN() {
			order := a.big().Cmp(b.big())
			ifEqual := code == ir.FEq || code == ir.FLessEq
			ifLess := code == ir.FLess || code == ir.FLessEq
			holds = order == 0 && ifEqual || order < 0 && ifLess
		}
		a = Value{}
		if holds {
			a.Bits = 1
		}
	case ir.FRound:
		if a.Exponent&maxExponent < bias+63 {
			sign := a.Exponent & signBit
			a = fromBig(new(big.Float).SetInt(roundBig(a.big(), ir.Rounding(imm))))
			a.Exponent |= sign
		}
	case ir.FConvert, ir.FFromS, ir.FFromU, ir.FToS, ir.FToU:
		a = convertExtended(code, size, operandSize, a)
	default:
		return Value{}, false
	}
	return a, true
}

func extendedArithmetic(code ir.Opcode, a, b Value) Value {
	// big.Float has no NaN, so first ask doubles of the same classes whether one comes out.
	class, _ := ir.Eval(code, 8, 8, math.Float64bits(a.class()), math.Float64bits(b.class()), 0, 0)
	switch {
	case a.isNaN():
		return Value{a.Bits | quietBit, a.Exponent}
	case b.isNaN():
		return Value{b.Bits | quietBit, b.Exponent}
	case math.IsNaN(math.Float64frombits(class)):
		return Value{integerBit | quietBit, signBit | maxExponent}
	}
	x := a.big()
	switch code {
	case ir.FAdd:
		x.Add(x, b.big())
	case ir.FSub:
		x.Sub(x, b.big())
	case ir.FMul:
		x.Mul(x, b.big())
	case ir.FDiv:
		x.Quo(x, b.big())
	default:
		x.Sqrt(x)
	}
	return fromBig(x)
}

func convertExtended(code ir.Opcode, size, operandSize int, a Value) Value {
	switch {
	case code == ir.FFromS:
		return fromBig(new(big.Float).SetInt64(ir.Signed(a.Bits, operandSize)))
	case code == ir.FFromU:
		return fromBig(new(big.Float).SetUint64(a.Bits))
	case code != ir.FConvert:
		return Value{Bits: extendedToInteger(a, size, code == ir.FToS)}
	case size == extendedSize:
		return Extended(ir.Float(a.Bits, operandSize))
	case size == 8 || a.isNaN():
		return Value{Bits: ir.FloatBits(a.Float64(), size)}
	}
	f, _ := a.big().Float32()
	return Value{Bits: uint64(math.Float32bits(f))}
}

// extendedToInteger gives the least signed number when a does not fit, as the x87 does.
func extendedToInteger(a Value, size int, signed bool) uint64 {
	if a.Exponent&maxExponent < bias+64 {
		n := roundBig(a.big(), ir.RoundZero)
		if signed && n.IsInt64() && ir.Signed(uint64(n.Int64()), size) == n.Int64() {
			return uint64(n.Int64()) & ir.Mask(size)
		}
		if !signed && n.IsUint64() && n.Uint64() <= ir.Mask(size) {
			return n.Uint64()
		}
	}
	return ir.Mask(size)>>1 + 1
}
