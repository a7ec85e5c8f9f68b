package ir

import (
	"math"
	"math/bits"
)

// Eval computes a pure operation on zero-extended values of up to 8 bytes.
// size is the result's size and operandSize is a's. It reports false for a
// division by zero, a quotient or a float that does not fit the result, an x87
// value, and an operation that is not pure.
func Eval(code Opcode, size, operandSize int, a, b, c, imm uint64) (uint64, bool) {
	if size > 8 || operandSize > 8 {
		return 0, false
	}
	var v uint64
	ok := true
	switch {
	case code == Const || code == Addr:
		v = imm
	case code >= DivU && code <= RemWideS:
		v, ok = evalDivision(code, size, a, b, c)
	case code >= Add && code <= Rotr:
		v = evalArithmetic(code, size, a, b)
	case code >= Eq && code <= SubOverflows:
		v = boolean(evalCompare(code, operandSize, a, b))
	case code >= BoolNot && code <= ByteSwap:
		v = evalBits(code, size, operandSize, a, b, c, imm)
	case code >= FAdd && code <= FToU:
		v, ok = evalFloat(code, size, operandSize, a, b, c, imm)
	case code == CallIntrinsic && Intrinsic(imm).Pure():
		v = Intrinsic(imm).Definition().Eval(a, b, c)
	default:
		return 0, false
	}
	return v & Mask(size), ok
}

func boolean(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func evalArithmetic(code Opcode, size int, a, b uint64) uint64 {
	width := uint64(8 * size)
	switch code {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case MulHighU:
		if size < 8 {
			return a * b >> width
		}
		high, _ := bits.Mul64(a, b)
		return high
	case MulHighS:
		if size < 8 {
			return uint64(Signed(a, size) * Signed(b, size) >> width)
		}
		high, _ := bits.Mul64(a, b)
		return high - uint64(int64(a)>>63)&b - uint64(int64(b)>>63)&a
	case Neg:
		return -a
	case Not:
		return ^a
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	case Shl:
		return a << b
	case ShrU:
		return a >> b
	case ShrS:
		return uint64(Signed(a, size) >> b)
	case Rotl:
		return a<<(b%width) | a>>(width-b%width)
	default:
		return a>>(b%width) | a<<(width-b%width)
	}
}

// evalDivision divides magnitudes, so one path serves every width and signedness.
func evalDivision(code Opcode, size int, a, b, c uint64) (uint64, bool) {
	signed := code == DivS || code == RemS || code == DivWideS || code == RemWideS
	high, low, divisor := a, b, c
	if code < DivWideU {
		high, low, divisor = 0, a, b
		if signed {
			high = uint64(Signed(a, size)>>63) & Mask(size)
		}
	}
	if size < 8 {
		high, low = 0, high<<(8*uint(size))|low
		if signed {
			low = uint64(Signed(low, 2*size))
			high = uint64(int64(low) >> 63)
		}
	}
	negative := signed && int64(high) < 0
	if negative {
		high, low = ^high+boolean(low == 0), -low
	}
	negativeQuotient := negative
	if signed && Signed(divisor, size) < 0 {
		divisor, negativeQuotient = -divisor&Mask(size), !negative
	}
	if high >= divisor {
		return 0, false
	}
	quotient, remainder := bits.Div64(high, low, divisor)
	limit := Mask(size)
	if signed {
		limit = limit>>1 + boolean(negativeQuotient)
	}
	if quotient > limit {
		return 0, false
	}
	result := remainder
	if code == DivU || code == DivS || code == DivWideU || code == DivWideS {
		result, negative = quotient, negativeQuotient
	}
	if negative {
		result = -result
	}
	return result, true
}

func evalCompare(code Opcode, size int, a, b uint64) bool {
	switch code {
	case Eq:
		return a == b
	case Ne:
		return a != b
	case LessU:
		return a < b
	case LessS:
		return Signed(a, size) < Signed(b, size)
	case LessEqU:
		return a <= b
	case LessEqS:
		return Signed(a, size) <= Signed(b, size)
	case AddOverflows:
		return Signed(^(a^b)&(a^(a+b)), size) < 0
	default:
		return Signed((a^b)&(a^(a-b)), size) < 0
	}
}

func evalBits(code Opcode, size, operandSize int, a, b, c, imm uint64) uint64 {
	switch code {
	case BoolNot:
		return boolean(a == 0)
	case Select:
		if a != 0 {
			return b
		}
		return c
	case ZeroExt:
		return a
	case SignExt:
		return uint64(Signed(a, operandSize))
	case Extract:
		return a >> (8 * imm)
	case Concat:
		return a<<(4*uint(size)) | b
	case PopCount:
		return uint64(bits.OnesCount64(a))
	case LeadingZeros:
		return uint64(8*size - bits.Len64(a))
	case TrailingZeros:
		return uint64(min(bits.TrailingZeros64(a), 8*size))
	default:
		return bits.ReverseBytes64(a) >> (64 - 8*uint(size))
	}
}

// Float reads the bits of a 4- or 8-byte float.
func Float(v uint64, size int) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

// FloatBits rounds f to a 4- or 8-byte float and returns its bits.
func FloatBits(f float64, size int) uint64 {
	if size == 4 {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

// evalFloat works in binary64. That is wide enough for a second rounding to
// binary32 to be harmless in everything but FMulAdd and integer conversion.
func evalFloat(code Opcode, size, operandSize int, a, b, c, imm uint64) (uint64, bool) {
	x, y := Float(a, operandSize), Float(b, operandSize)
	sign := Mask(size) ^ Mask(size)>>1
	switch code {
	case FAdd:
		x += y
	case FSub:
		x -= y
	case FMul:
		x *= y
	case FDiv:
		x /= y
	case FNeg:
		return a ^ sign, true
	case FAbs:
		return a &^ sign, true
	case FSqrt:
		x = math.Sqrt(x)
	case FMulAdd:
		if size == 4 {
			x = addRoundToOdd(float64(x*y), Float(c, size))
		} else {
			x = math.FMA(x, y, Float(c, size))
		}
	case FEq:
		return boolean(x == y), true
	case FLess:
		return boolean(x < y), true
	case FLessEq:
		return boolean(x <= y), true
	case FUnordered:
		return boolean(math.IsNaN(x) || math.IsNaN(y)), true
	case FRound:
		x = Rounding(imm).apply(x)
	case FFromS:
		if x = float64(Signed(a, operandSize)); size == 4 {
			x = float64(float32(Signed(a, operandSize)))
		}
	case FFromU:
		if x = float64(a); size == 4 {
			x = float64(float32(a))
		}
	case FToS:
		if limit := float64(sign); math.Trunc(x) >= -limit && x < limit {
			return uint64(int64(x)), true
		}
		return 0, false
	case FToU:
		if x > -1 && x < 2*float64(sign) {
			return uint64(math.Abs(x)), true
		}
		return 0, false
	}
	return FloatBits(x, size), true
}

// addRoundToOdd keeps a trace of the bits lost in x+y in the last bit of the
// sum, so that rounding it to binary32 is the only rounding.
func addRoundToOdd(x, y float64) float64 {
	sum := x + y
	part := sum - x
	lost := (x - (sum - part)) + (y - part)
	if lost == 0 || math.IsNaN(lost) || math.Float64bits(sum)&1 == 1 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

func (r Rounding) apply(x float64) float64 {
	switch r {
	case RoundDown:
		return math.Floor(x)
	case RoundUp:
		return math.Ceil(x)
	case RoundZero:
		return math.Trunc(x)
	case RoundAway:
		return math.Round(x)
	default:
		return math.RoundToEven(x)
	}
}
