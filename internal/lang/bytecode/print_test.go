package bytecode

import (
	"math"
	"testing"
)

func TestConstantsAreSpelledByDialect(t *testing.T) {
	flags := &Type{Name: "Mode", Kind: Int, Members: []Constant{{"Read", 1}, {"Write", 2}}}
	for _, c := range []struct {
		bits         int64
		t            *Type
		csharp, java string
	}{
		{int64(math.Float64bits(math.Inf(-1))), DoubleType, "double.NegativeInfinity", "Double.NEGATIVE_INFINITY"},
		{int64(math.Float32bits(float32(math.NaN()))), FloatType, "float.NaN", "Float.NaN"},
		{int64(math.Float32bits(2)), FloatType, "2.0f", "2.0f"},
		{0x7fff, IntType, "0x7FFF", "0x7FFF"},
		{-5000, LongType, "-5000L", "-5000L"},
		{'\n', &Type{Kind: Char}, `'\n'`, `'\n'`},
		{0, NullType, "null", "null"},
		{3, flags, "Mode.Read | Mode.Write", "Mode.Read | Mode.Write"},
		{4, flags, "(Mode)4", "(Mode)4"},
	} {
		if a, b := CSharp.Constant(c.bits, c.t), Java.Constant(c.bits, c.t); a != c.csharp || b != c.java {
			t.Errorf("got %s and %s, want %s and %s", a, b, c.csharp, c.java)
		}
	}
}

func TestExpressionsArePrinted(t *testing.T) {
	for _, c := range []passCase{
		{"print", "needed parentheses", nil, "return (a - b) * (a - (b - 1))", "return (a - b) * (a - (b - 1));"},
		{"print", "helpful parentheses", nil, "return (a + b) & (255 << (b + 1))", "return (a + b) & (255 << (b + 1));"},
		{"print", "mask", nil, "return a & 255", "return a & 0xFF;"},
		{"print", "type test", CSharp, "f(o.(T) != 0); return", "f(o is T);"},
		{"print", "type test", Java, "f(o.(T) != 0); return", "f(o instanceof T);"},
	} {
		c.run(t, func(_ *testing.T, s *sketch) string { return s.decompiled() })
	}
}
