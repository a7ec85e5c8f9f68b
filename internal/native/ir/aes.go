package ir

import (
	"math/bits"
	"strconv"
	"sync"
)

// The steps of an AES round, from FIPS 197, on the halves of its state. Each half holds two columns.

// aesProduct multiplies in the field of AES.
func aesProduct(a, b uint8) (product uint8) {
	for ; b != 0; a, b = a<<1^a>>7*0x1b, b>>1 {
		product ^= a * (b & 1)
	}
	return product
}

// aesBoxes holds the S-box, and then its inverse.
var aesBoxes = sync.OnceValue(func() (boxes [2][256]uint8) {
	for x := range 256 {
		inverse := uint8(1)
		for range 254 {
			inverse = aesProduct(inverse, uint8(x))
		}
		y := uint8(0x63)
		for n := range 5 {
			y ^= bits.RotateLeft8(inverse, n)
		}
		boxes[0][x], boxes[1][y] = y, uint8(x)
	}
	return boxes
})

// aesSubstitute gives one half of SubBytes after ShiftRows, or of their inverses. Its arguments are that half and the other.
func aesSubstitute(name string, inverse int) PureIntrinsic {
	step, store := 4, "box[p] = y"
	if inverse == 1 {
		step, store = 12, "box[y] = p"
	}
	return PureIntrinsic{
		Name: name,
		Eval: func(own, other, _ uint64) (result uint64) {
			for i := range 8 {
				from := (i + i%4*step) % 16
				result |= uint64(aesBoxes()[inverse][uint8([2]uint64{own, other}[from/8]>>(from%8*8))]) << (8 * i)
			}
			return result
		},
		C: `static inline uint64_t ` + name + `(uint64_t own, uint64_t other) {
    static __thread uint8_t box[256], ready;
    if (!ready) { // p runs through the powers of 3, and q through their inverses
        uint8_t powers[255], p = 1;
        for (int i = 0; i < 255; i++) powers[i] = p, p ^= p << 1 ^ (p >> 7) * 0x1b;
        for (int i = 0; i < 256; i++) {
            unsigned q = i < 255 ? powers[(255 - i) % 255] : 0, x = q ^ q << 1 ^ q << 2 ^ q << 3 ^ q << 4;
            uint8_t y = x ^ x >> 8 ^ 0x63;
            p = i < 255 ? powers[i] : 0;
            ` + store + `;
        }
        ready = 1;
    }
    uint64_t r = 0;
    for (int i = 0; i < 8; i++) {
        int from = (i + i % 4 * ` + strconv.Itoa(step) + `) % 16;
        r |= (uint64_t)box[(uint8_t)((from < 8 ? own : other) >> from % 8 * 8)] << 8 * i;
    }
    return r;
}
`,
	}
}

// aesMix gives MixColumns of one half, or its inverse. The bytes of row are the first row of the matrix.
func aesMix(name string, row uint64) PureIntrinsic {
	return PureIntrinsic{
		Name: name,
		Eval: func(half, _, _ uint64) (result uint64) {
			for i := range 8 {
				for k := range 4 {
					result ^= uint64(aesProduct(uint8(half>>((i&4|(i+k)&3)*8)), uint8(row>>(8*k)))) << (8 * i)
				}
			}
			return result
		},
		C: `static inline uint64_t ` + name + `(uint64_t half) {
    uint64_t r = 0;
    for (int i = 0; i < 8; i++)
        for (int k = 0; k < 4; k++) {
            uint8_t a = half >> ((i & 4) | ((i + k) & 3)) * 8;
            for (uint8_t b = (uint8_t)(0x` + strconv.FormatUint(row, 16) + ` >> 8 * k); b; b >>= 1, a = a << 1 ^ (a >> 7) * 0x1b)
                if (b & 1) r ^= (uint64_t)a << 8 * i;
        }
    return r;
}
`,
	}
}
