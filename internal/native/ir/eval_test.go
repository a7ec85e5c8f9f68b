package ir_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/native/ir"
)

func operand(random *rand.Rand, size int) uint64 {
	edges := []uint64{0, 1, ^uint64(0), 1 << (8*size - 1), 1<<(8*size-1) - 1, random.Uint64() >> random.IntN(64), random.Uint64()}
	return edges[random.IntN(len(edges))] & ir.Mask(size)
}

func TestDivisionAndHighProductsMatchBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40000 {
		size, signed, wide := 1<<(i&3), i&4 != 0, i&8 != 0
		number := func(v uint64) *big.Int {
			if signed {
				return big.NewInt(ir.Signed(v, size))
			}
			return new(big.Int).SetUint64(v)
		}
		bitsOf := func(n *big.Int) uint64 { return new(big.Int).And(n, new(big.Int).SetUint64(ir.Mask(size))).Uint64() }
		check := func(unsigned ir.Opcode, a, b, c uint64, want *big.Int, wantOK bool) {
			code := unsigned + ir.Opcode(i>>2&1)
			if got, ok := ir.Eval(code, size, size, a, b, c, 0); ok != wantOK || ok && got != bitsOf(want) {
				t.Fatalf("%v of %#x, %#x, %#x in %d bytes gives %#x, %v; want %v, %v", code, a, b, c, size, got, ok, want, wantOK)
			}
		}
		a, b, c := operand(random, size), operand(random, size), operand(random, size)
		product := new(big.Int).Mul(number(a), number(b))
		check(ir.MulHighU, a, b, 0, product.Rsh(product, uint(8*size)), true)

		div, rem, dividend, divisor := ir.DivU, ir.RemU, number(a), number(b)
		if wide {
			div, rem, divisor = ir.DivWideU, ir.RemWideU, number(c)
			dividend.Lsh(dividend, uint(8*size)).Add(dividend, new(big.Int).SetUint64(b))
		}
		quotient, remainder, fits := new(big.Int), new(big.Int), false
		if divisor.Sign() != 0 {
			quotient.QuoRem(dividend, divisor, remainder)
			fits = number(bitsOf(quotient)).Cmp(quotient) == 0
		}
		check(div, a, b, c, quotient, fits)
		check(rem, a, b, c, remainder, fits)
	}
}

func TestEvalRefusesWhatHasNoAnswer(t *testing.T) {
	double := math.Float64bits
	for name, c := range map[string]struct {
		code              ir.Opcode
		size, operandSize int
		a, imm            uint64
	}{
		"a load":               {ir.Load, 8, 8, 0, 0},
		"an atomic":            {ir.CallIntrinsic, 8, 8, 0, uint64(ir.AtomicLoad)},
		"an x87 number":        {ir.FConvert, 10, 8, 0, 0},
		"a float too large":    {ir.FToS, 4, 8, double(0x1p31), 0},
		"a NaN":                {ir.FToS, 8, 8, double(math.NaN()), 0},
		"a negative, unsigned": {ir.FToU, 8, 8, double(-1), 0},
	} {
		if v, ok := ir.Eval(c.code, c.size, c.operandSize, c.a, 0, 0, c.imm); ok {
			t.Errorf("%s gives %#x", name, v)
		}
	}
}

func TestSingleFusedMultiplyAddRoundsOnce(t *testing.T) {
	// The product is a tie between two floats, and the addend too small for a double to show which way it goes.
	a := ir.FloatBits(1+0x1p-12, 4)
	for addend, want := range map[float64]float64{0x1p-80: 1 + 0x1p-11 + 0x1p-23, -0x1p-80: 1 + 0x1p-11} {
		if got, _ := ir.Eval(ir.FMulAdd, 4, 4, a, a, ir.FloatBits(addend, 4), 0); ir.Float(got, 4) != want {
			t.Errorf("adding %x gives %x, want %x", addend, ir.Float(got, 4), want)
		}
	}
}

// sizesOf reads the sizes of the result and the parameters from a C definition.
func sizesOf(definition *ir.PureIntrinsic) (types []string, sizes []int) {
	head, _, _ := strings.Cut(strings.TrimPrefix(definition.C, "static inline "), ")")
	for _, declaration := range strings.FieldsFunc(head, func(r rune) bool { return r == '(' || r == ',' }) {
		typ := strings.Fields(declaration)[0]
		types = append(types, typ)
		sizes = append(sizes, map[string]int{"uint8_t": 1, "uint16_t": 2, "uint32_t": 4, "uint64_t": 8, "float": 4, "double": 8}[typ])
	}
	return types, sizes
}

func TestPureIntrinsicsAgreeWithTheirC(t *testing.T) {
	type trial struct {
		definition *ir.PureIntrinsic
		arguments  [2]uint64
		size       int
	}
	random := rand.New(rand.NewPCG(1, 2))
	var definitions, calls strings.Builder
	var trials []trial
	for id := ir.EvenParity; id <= ir.FloatToHalf; id++ {
		definition := id.Definition()
		types, sizes := sizesOf(definition)
		definitions.WriteString(definition.C)
		for range 100 {
			tr := trial{definition: definition, size: sizes[0]}
			var spelled []string
			for i, size := range sizes[1:] {
				tr.arguments[i] = operand(random, size)
				if id == ir.FloatToHalf && random.IntN(4) > 0 {
					tr.arguments[i] = ir.FloatBits(math.Ldexp(float64(random.IntN(8192)), random.IntN(48)-40), 4)
				}
				spelled = append(spelled, fmt.Sprintf("AS(%s, %#xULL)", types[i+1], tr.arguments[i]))
			}
			fmt.Fprintf(&calls, "SHOW(%s, %s(%s));\n", types[0], definition.Name, strings.Join(spelled, ", "))
			trials = append(trials, tr)
		}
	}
	lines := strings.Fields(fixture.Run(t, fixture.GCC.Compile(t, `#include <stdint.h>
#include <stdio.h>
#define SHOW(T, call) r.bits = 0, r.T##_ = call, printf("%llx\n", r.bits)
union { unsigned long long bits; uint8_t uint8_t_; uint16_t uint16_t_; uint32_t uint32_t_; uint64_t uint64_t_; float float_; double double_; } r;
#define AS(T, v) (__typeof__(r)){v}.T##_
`+definitions.String()+"int main(void) {\n"+calls.String()+"}\n", "-Wall", "-Werror")))
	if len(lines) != len(trials) {
		t.Fatalf("%d results for %d trials", len(lines), len(trials))
	}
	for i, tr := range trials {
		want, _ := strconv.ParseUint(lines[i], 16, 64)
		got := tr.definition.Eval(tr.arguments[0], tr.arguments[1], 0) & ir.Mask(tr.size)
		if got != want && (!tr.definition.Float || !math.IsNaN(ir.Float(got, tr.size)) || !math.IsNaN(ir.Float(want, tr.size))) {
			t.Errorf("%s(%#x) is %#x in Go and %#x in C", tr.definition.Name, tr.arguments, got, want)
		}
	}
}
