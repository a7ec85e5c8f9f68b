package invoke

import (
	"math"
	"strings"

	"rea/internal/native/ir"
)

// floats adds a function for doubles and, with an f after each name, for floats.
func (l library) floats(names string, approximate bool, run func(c *call, size int)) {
	l.add(names, model{run: func(c *call) { run(c, 8) }, approximate: approximate})
	l.add(strings.ReplaceAll(names, " ", "f ")+"f", model{run: func(c *call) { run(c, 4) }, approximate: approximate})
}

// giveChecked returns f, and sets errno if finite arguments gave no finite result.
func (c *call) giveChecked(f float64, size int, x, y float64) {
	finite := func(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }
	f = ir.Float(ir.FloatBits(f, size), size)
	if finite(x) && finite(y) && !finite(f) {
		c.setErrno(errRange)
		if math.IsNaN(f) {
			c.setErrno(errDomain)
		}
	}
	c.giveFloat(f, size)
}

func addMath(l library) {
	unary := func(approximate bool, functions map[string]func(float64) float64) {
		for names, f := range functions {
			l.floats(names, approximate, func(c *call, size int) { x := c.floatArg(size); c.giveChecked(f(x), size, x, 0) })
		}
	}
	binary := func(approximate bool, functions map[string]func(x, y float64) float64) {
		for names, f := range functions {
			l.floats(names, approximate, func(c *call, size int) {
				x, y := c.floatArg(size), c.floatArg(size)
				c.giveChecked(f(x, y), size, x, y)
			})
		}
	}
	unary(false, map[string]func(float64) float64{
		"sqrt": math.Sqrt, "fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc,
		"round": math.Round, "rint nearbyint roundeven": math.RoundToEven, "logb": math.Logb,
	})
	unary(true, map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
		"log1p": math.Log1p, "cbrt": math.Cbrt, "erf": math.Erf, "erfc": math.Erfc, "tgamma": math.Gamma,
	})
	number := func(id ir.Intrinsic) func(x, y float64) float64 {
		return func(x, y float64) float64 {
			return math.Float64frombits(id.Definition().Eval(math.Float64bits(x), math.Float64bits(y), 0))
		}
	}
	binary(false, map[string]func(x, y float64) float64{
		"fmod": math.Mod, "remainder": math.Remainder, "copysign": math.Copysign, "fdim": math.Dim,
		"fmin": number(ir.FMinNumber64), "fmax": number(ir.FMaxNumber64),
	})
	binary(true, map[string]func(x, y float64) float64{"pow": math.Pow, "atan2": math.Atan2, "hypot _hypot": math.Hypot})
	addMixedMath(l)
}

// addMixedMath adds the functions that also take or give integers and pointers.
func addMixedMath(l library) {
	l.floats("fma", false, func(c *call, size int) {
		v, _ := ir.Eval(ir.FMulAdd, size, size, c.read(true, size), c.read(true, size), c.read(true, size), 0)
		c.giveFloat(ir.Float(v, size), size)
	})
	l.floats("ldexp scalbn", false, func(c *call, size int) {
		x := c.floatArg(size)
		c.giveChecked(math.Ldexp(x, c.intArg()), size, x, 0)
	})
	l.floats("frexp", false, func(c *call, size int) {
		fraction, exponent := math.Frexp(c.floatArg(size))
		c.Memory.Store(c.arg(), 4, uint64(exponent))
		c.giveFloat(fraction, size)
	})
	l.floats("modf", false, func(c *call, size int) {
		whole, fraction := math.Modf(c.floatArg(size))
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		c.Memory.Store(c.arg(), size, ir.FloatBits(whole, size))
		c.giveFloat(fraction, size)
	})
	l.floats("sincos", true, func(c *call, size int) {
		sin, cos := math.Sincos(c.floatArg(size))
		c.Memory.Store(c.arg(), size, ir.FloatBits(sin, size))
		c.Memory.Store(c.arg(), size, ir.FloatBits(cos, size))
	})
	for names, round := range map[string]func(float64) float64{
		"lround llround": math.Round, "lrint llrint": math.RoundToEven,
	} {
		l.floats(names, false, func(c *call, size int) {
			v, fits := ir.Eval(ir.FToS, 8, 8, math.Float64bits(round(c.floatArg(size))), 0, 0, 0)
			if !fits {
				v = 1 << 63
			}
			c.giveWide(v)
		})
	}
}
