package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// narrowPartialResult recognises a float or a boolean returned in the low part
// of a register whose other bytes mean nothing.
func (b *builder) narrowPartialResult() {
	if len(b.Results) != 1 || b.Results[0].Type != nil || b.Results[0].Size > longestInt {
		return
	}
	result := &b.Results[0]
	size := result.Size
	packed := false
	seen := map[*Value]bool{}
	var visit func(v *Value, depth int)
	visit = func(v *Value, depth int) {
		const maxDepth = 64
		v = v.resolved()
		if seen[v] || depth > maxDepth {
			return
		}
		seen[v] = true
		written := b.partial[v]
		isLoneFloat := written == floatSize || v.widens(ir.ZeroExt, floatSize) && v.Args[0].Op != Param
		isLoneBool := written == 1 && v.Op == ir.Concat && lowestPart(v).IsBool()
		switch {
		case result.Float && hasConstantUpperFloat(v):
			packed = true
		case result.Float && isLoneFloat: // addss xmm0, xmm1, or movss xmm0, [rdi]
			size = floatSize
		case !result.Float && isLoneBool && hasUndefinedPart(v, 0): // sete al, with nothing in the rest of eax
			size = 1
		case v.Op == ir.Or && (v.Args[0].Op == ir.Mul || v.Args[1].Op == ir.Mul):
			packed = true // two floats, joined in an integer register
		case v.Op == Phi, result.Float && isBitwise(v.Op):
			for _, a := range v.Args {
				visit(a, depth+1)
			}
		}
	}
	for _, block := range b.Blocks {
		if block.Kind == Return {
			visit(block.Control[0], 0)
		}
	}
	if !packed {
		b.narrowResult(size)
	}
}

// hasConstantUpperFloat recognises the result of "return (struct point){x, 8}". gcc joins the two floats
// in an integer register, and clang puts x into a vector that it loads from constant data.
func hasConstantUpperFloat(v *Value) bool {
	if x, constant, ok := v.withConst(ir.Or); ok {
		return constant != 0 && uint32(constant) == 0 && x.Op == ir.ZeroExt
	}
	return v.Op == ir.Concat && v.Args[0].Size == floatSize && v.Args[0].IsConst() && !v.Args[0].Is(0)
}

func lowestPart(v *Value) *Value {
	for v.Op == ir.Concat || v.Op == ir.ZeroExt {
		v = v.Args[len(v.Args)-1]
	}
	return v
}

// hasUndefinedPart reports whether some path leaves part of v without a value.
func hasUndefinedPart(v *Value, depth int) bool {
	v = v.resolved()
	const maxDepth = 8
	onlyMoves := v.Op == ir.Concat || v.Op == ir.Extract || v.Op == Phi || v.Op == ir.ZeroExt
	if onlyMoves && depth < maxDepth {
		return slices.ContainsFunc(v.Args, func(a *Value) bool { return hasUndefinedPart(a, depth+1) })
	}
	return v.Op == ir.Undef
}
