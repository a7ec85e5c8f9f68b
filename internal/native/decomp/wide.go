package decomp

import (
	"slices"
	"strings"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
)

// halvesWideValues reports whether a function shows signs of values that fill a whole vector register, while
// its prototype or its callees' have only the lower half. Its pseudocode must not pass for right then.
func halvesWideValues(f *ssa.Func) bool {
	callsSoftQuads := !f.Program.Platform.C.HasQuads() &&
		slices.ContainsFunc(f.Program.Callees(f.Source), isQuadRoutine)
	return f.Prototype.HalvesResult || callsSoftQuads || computesWithLostHalf(f)
}

// isQuadRoutine recognises the compiler's routines for __float128, such as __addtf3 and __fixtfdi.
func isQuadRoutine(fn program.Function) bool {
	name, isReserved := strings.CutPrefix(strings.TrimRight(fn.Name(), "23"), "__")
	convertsFromQuad := strings.HasPrefix(name, "trunctf") || strings.HasPrefix(name, "fixtf")
	return isReserved && (strings.HasSuffix(name, "tf") || convertsFromQuad)
}

// computesWithLostHalf looks for arithmetic on what the upper half of an argument register held on entry, where no
// parameter accounts for that half. Scalar code copies and masks it too, but never adds or multiplies it.
func computesWithLostHalf(f *ssa.Func) bool {
	var b ir.Builder
	for w := f.Source.Block(0).Walk(); w.Lift(&b); {
		// Each instruction adds its operations to b.
	}
	var upper ir.RegSet
	for _, r := range f.Program.Platform.C.FloatArgs {
		upper = upper.With(abi.Upper(r))
	}
	for _, param := range f.Params {
		upper = upper.Minus(param.Registers())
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
			upper = upper.Without(op.Reg)
			if is(op.A) {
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
