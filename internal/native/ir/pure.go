package ir

import (
	"math"
	"math/bits"
)

// The pure intrinsics. A number in a name is the width of the operands in bits.
const (
	EvenParity Intrinsic = firstPure + iota // (byte) boolean

	CRC32C8 // (4-byte crc, data) crc, with the Castagnoli polynomial
	CRC32C16
	CRC32C32
	CRC32C64
	CRC8 // likewise, with the polynomial of zlib
	CRC16
	CRC32
	CRC64

	Deposit32 // (value, mask): the low bits of value spread over the set bits of mask
	Deposit64
	Gather32 // (value, mask): the bits of value under mask, packed together
	Gather64
	BitReverse8
	BitReverse32
	BitReverse64
	CarrylessLow // (a, b): the halves of a 64 by 64 bit polynomial product
	CarrylessHigh

	AESSubstitute // (half, other half): SubBytes and ShiftRows
	AESUnsubstitute
	AESMix // (half): MixColumns
	AESUnmix

	FMin32 // NaN if either is, and -0 is less than +0
	FMin64
	FMax32
	FMax64
	FMinNumber32 // likewise, but a number wins over a NaN
	FMinNumber64
	FMaxNumber32
	FMaxNumber64

	HalfToFloat // (2 bytes) 4 bytes: the bits of a binary16 to those of a binary32
	FloatToHalf // the reverse, rounding to even

	endOfPure
)

const (
	castagnoli = 0x82f63b78
	ieee       = 0xedb88320
)

// pureIntrinsics is indexed by an intrinsic's distance from firstPure.
var pureIntrinsics = [endOfPure - firstPure]PureIntrinsic{
	{
		Name: "even_parity",
		Eval: func(a, _, _ uint64) uint64 { return uint64(^bits.OnesCount64(a) & 1) },
		C:    "static inline uint8_t even_parity(uint8_t x) { return !__builtin_parity(x); }\n",
	},
	crc("crc32c_u8", "uint8_t", 8, castagnoli, "0x82f63b78"),
	crc("crc32c_u16", "uint16_t", 16, castagnoli, "0x82f63b78"),
	crc("crc32c_u32", "uint32_t", 32, castagnoli, "0x82f63b78"),
	crc("crc32c_u64", "uint64_t", 64, castagnoli, "0x82f63b78"),
	crc("crc32_u8", "uint8_t", 8, ieee, "0xedb88320"),
	crc("crc32_u16", "uint16_t", 16, ieee, "0xedb88320"),
	crc("crc32_u32", "uint32_t", 32, ieee, "0xedb88320"),
	crc("crc32_u64", "uint64_t", 64, ieee, "0xedb88320"),
	scatter("pdep32", "uint32_t", deposit, "if (x & bit) r |= mask & -mask;"),
	scatter("pdep64", "uint64_t", deposit, "if (x & bit) r |= mask & -mask;"),
	scatter("pext32", "uint32_t", gather, "if (x & mask & -mask) r |= bit;"),
	scatter("pext64", "uint64_t", gather, "if (x & mask & -mask) r |= bit;"),
	bitReverse("bit_reverse8", "uint8_t", 8),
	bitReverse("bit_reverse32", "uint32_t", 32),
	bitReverse("bit_reverse64", "uint64_t", 64),
	{
		Name: "clmul_low",
		Eval: func(a, b, _ uint64) uint64 { _, low := carryless(a, b); return low },
		C: `static inline uint64_t clmul_low(uint64_t a, uint64_t b) {
    uint64_t r = 0;
    for (int i = 0; i < 64; i++)
        if (b >> i & 1) r ^= a << i;
    return r;
}
`,
	},
	{
		Name: "clmul_high",
		Eval: func(a, b, _ uint64) uint64 { high, _ := carryless(a, b); return high },
		C: `static inline uint64_t clmul_high(uint64_t a, uint64_t b) {
    uint64_t r = 0;
    for (int i = 1; i < 64; i++)
        if (b >> i & 1) r ^= a >> (64 - i);
    return r;
}
`,
	},
	aesSubstitute("aes_substitute", 0),
	aesSubstitute("aes_unsubstitute", 1),
	aesMix("aes_mix", 0x01010302),
	aesMix("aes_unmix", 0x090d0b0e),
	extremum("minimumf", "float", 4, "<", false),
	extremum("minimum", "double", 8, "<", false),
	extremum("maximumf", "float", 4, ">", false),
	extremum("maximum", "double", 8, ">", false),
	extremum("minimum_numberf", "float", 4, "<", true),
	extremum("minimum_number", "double", 8, "<", true),
	extremum("maximum_numberf", "float", 4, ">", true),
	extremum("maximum_number", "double", 8, ">", true),
	{
		Name: "half_to_float_bits",
		Eval: halfToFloat,
		C: `static inline uint32_t half_to_float_bits(uint16_t h) {
    union { uint32_t bits; float value; } u = {(h & 0x7fffu) << 13};
    if (u.bits >= 0x0f800000) u.bits |= u.bits > 0x0f800000 ? 0x7fc00000 : 0x7f800000;
    else u.value *= 0x1p112f;
    return (h & 0x8000u) << 16 | u.bits;
}
`,
	},
	{
		Name: "float_bits_to_half",
		Eval: floatToHalf,
		C: `static inline uint16_t float_bits_to_half(uint32_t f) {
    uint32_t sign = f >> 16 & 0x8000, x = f & 0x7fffffff, shift = 13;
    if (x > 0x7f800000) return sign | 0x7e00 | (x >> 13 & 0x3ff);
    if (x >= 0x47800000) return sign | 0x7c00;
    if (x < 0x33000000) return sign;
    if (x >= 0x38800000) x -= 0x38000000;
    else shift = 126 - (x >> 23), x = (x & 0x7fffff) | 0x800000;
    return sign | (x + (1u << (shift - 1)) - 1 + (x >> shift & 1)) >> shift;
}
`,
	},
}

func crc(name, dataType string, width int, polynomial uint64, spelled string) PureIntrinsic {
	return PureIntrinsic{
		Name: name,
		Eval: func(sum, data, _ uint64) uint64 {
			sum ^= data
			for range width {
				sum = sum>>1 ^ polynomial&-(sum&1)
			}
			return sum
		},
		C: "static inline uint32_t " + name + "(uint32_t crc, " + dataType + ` data) {
    uint64_t r = crc ^ data;
    for (unsigned i = 0; i < 8 * sizeof data; i++)
        r = r >> 1 ^ (r & 1 ? ` + spelled + ` : 0);
    return r;
}
`,
	}
}

func scatter(name, typ string, eval func(x, mask, _ uint64) uint64, step string) PureIntrinsic {
	return PureIntrinsic{
		Name: name,
		Eval: eval,
		C: "static inline " + typ + " " + name + "(" + typ + " x, " + typ + ` mask) {
    ` + typ + ` r = 0;
    for (` + typ + ` bit = 1; mask; bit <<= 1, mask &= mask - 1)
        ` + step + `
    return r;
}
`,
	}
}

func deposit(x, mask, _ uint64) (r uint64) {
	for ; mask != 0; x, mask = x>>1, mask&(mask-1) {
		r |= mask & -mask & -(x & 1)
	}
	return r
}

func gather(x, mask, _ uint64) (r uint64) {
	for i := 0; mask != 0; i, mask = i+1, mask&(mask-1) {
		r |= boolean(x&mask&-mask != 0) << i
	}
	return r
}

func bitReverse(name, typ string, width int) PureIntrinsic {
	return PureIntrinsic{
		Name: name,
		Eval: func(a, _, _ uint64) uint64 { return bits.Reverse64(a) >> (64 - width) },
		C: "static inline " + typ + " " + name + "(" + typ + ` x) {
    ` + typ + ` r = 0;
    for (unsigned i = 0; i < 8 * sizeof x; i++, x >>= 1)
        r = r << 1 | (x & 1);
    return r;
}
`,
	}
}

func carryless(a, b uint64) (high, low uint64) {
	for ; b != 0; b &= b - 1 {
		i := bits.TrailingZeros64(b)
		high, low = high^a>>(64-i), low^a<<i
	}
	return high, low
}

// extremum defines a minimum or a maximum; wins is the C operator that prefers its left operand.
func extremum(name, typ string, size int, wins string, preferNumber bool) PureIntrinsic {
	onNaN := "a + b"
	if preferNumber {
		onNaN = "a != a ? b : a"
	}
	return PureIntrinsic{
		Name:  name,
		Float: true,
		Eval: func(a, b, _ uint64) uint64 {
			x, y := Float(a, size), Float(b, size)
			switch {
			case preferNumber && math.IsNaN(x):
				return b
			case preferNumber && math.IsNaN(y):
				return a
			case math.IsNaN(x) || math.IsNaN(y):
				return FloatBits(x+y, size)
			case wins == "<":
				return FloatBits(min(x, y), size)
			}
			return FloatBits(max(x, y), size)
		},
		C: "static inline " + typ + " " + name + "(" + typ + " a, " + typ + ` b) {
    if (a != a || b != b) return ` + onNaN + `;
    if (a == b) return 1 / a ` + wins + ` 1 / b ? a : b;
    return a ` + wins + ` b ? a : b;
}
`,
	}
}

func halfToFloat(h, _, _ uint64) uint64 {
	sign, x := h&0x8000<<16, h&0x7fff<<13
	switch {
	case x > 0x0f800000:
		return sign | x | 0x7fc00000
	case x == 0x0f800000:
		return sign | 0x7f800000
	}
	return sign | FloatBits(Float(x, 4)*0x1p112, 4)
}

func floatToHalf(f, _, _ uint64) uint64 {
	sign, x, shift := f>>16&0x8000, f&0x7fffffff, uint64(13)
	switch {
	case x > 0x7f800000:
		return sign | 0x7e00 | x>>13&0x3ff
	case x >= 0x47800000:
		return sign | 0x7c00
	case x < 0x33000000:
		return sign
	case x >= 0x38800000:
		x -= 0x38000000
	default:
		shift, x = 126-x>>23, x&0x7fffff|0x800000
	}
	return sign | (x+1<<(shift-1)-1+x>>shift&1)>>shift
}
