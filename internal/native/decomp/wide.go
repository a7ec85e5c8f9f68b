package decomp

import (
	"slices"
	"strings"

	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// passesWideValues reports whether a function shows signs of arguments that fill a whole vector
// register. Prototypes have only the lower half, so its pseudocode must not pass for right.
func passesWideValues(p *program.Program, fn program.Function) bool {
	quadruple := func(callee program.Function) bool {
		name := strings.TrimRight(callee.Name(), "23")
		return strings.HasPrefix(name, "__") && (strings.HasSuffix(name, "tf") || strings.HasPrefix(name, "__trunctf") || strings.HasPrefix(name, "__fixtf"))
	}
	return slices.ContainsFunc(p.Callees(fn), quadruple) || computesWithUpperHalf(p, fn.Block(0))
}

// computesWithUpperHalf looks for arithmetic on what the upper half of an argument register held
// on entry. Scalar code copies and masks that half too, but never adds or multiplies it.
func computesWithUpperHalf(p *program.Program, entry program.Block) bool {
	var b ir.Builder
	for w := entry.Walk(); w.Lift(&b); {
	}
	var upper ir.RegSet
	for _, r := range p.CPU.Convention(p.ABI).FloatArgs {
		upper = upper.With(r + 1)
	}
	fromUpper := make([]bool, len(b.Ops))
	is := func(ref ir.Ref) bool { return ref >= 0 && fromUpper[ref] }
	for i, op := range b.Ops {
		switch op.Code {
		case ir.Get:
			fromUpper[i] = upper.Has(op.Reg)
		case ir.Extract:
			fromUpper[i] = is(op.A)
		case ir.Put:
			if upper = upper.Without(op.Reg); is(op.A) {
				upper = upper.With(op.Reg)
			}
		case ir.Add, ir.Sub, ir.Mul, ir.FAdd, ir.FSub, ir.FMul, ir.FDiv, ir.FMulAdd, ir.FSqrt:
			if is(op.A) || is(op.B) || is(op.C) {
				return true
			}
		case ir.Call:
			return false
		}
	}
	return false
}
