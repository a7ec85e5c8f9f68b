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
	if !result.Float && b.returnsTruthOverLeftover() {
		size = 1
	}
	if !packed {
		b.narrowResult(size)
	}
}

// returnsTruthOverLeftover recognises the "mov al, 1" or "sete al" with which MSVC and Go return a bool, after a call or
// a load has filled the rest of eax. Every path must give a truth or a byte, since MSVC also
// does that for an int where it knows eax to be 0.
func (b *builder) returnsTruthOverLeftover() bool {
	if !b.Program.Platform.Habits.LeavesUpperBytes && !b.Source.Go() {
		return false
	}
	var work []*Value
	for _, block := range b.Blocks {
		if block.Kind == Return {
			work = append(work, block.Control[0])
		}
	}
	seen, found := map[*Value]bool{}, false
	for ; len(work) > 0; work = work[1:] {
		v := work[0].resolved()
		if seen[v] || v.Is(0) || v.Is(1) || v.IsBool() {
			continue
		}
		seen[v] = true
		low := lowestPart(v)
		switch {
		case v.Op == Phi:
			work = append(work, v.Args...)
		case v.Op == ir.ZeroExt:
			work = append(work, v.Args[0])
		case v.Op == ir.Concat && low.Size == 1 && (low.Is(0) || low.Is(1) || low.IsBool()):
			// Clearing the lowest byte is also how x & ~0xff is computed.
			found = found || !low.Is(0) && isLeftoverAboveByte(v.Args[0], 0)
		case v.Op == ir.Concat && low.Size == 1: // mov al, bl, where some path leaves the rest unset
			found = found || hasUndefinedPart(v.Args[0], 0)
		default:
			return false
		}
	}
	return found
}

// isLeftoverAboveByte reports whether v is bytes of a value that was made for something else.
func isLeftoverAboveByte(v *Value, depth int) bool {
	const maxDepth = 8
	v = v.resolved()
	switch v.Op {
	case Result, ir.Load, Param, Local, ir.Addr, ir.CallIntrinsic:
		return true
	case ir.Concat, ir.Extract, ir.ZeroExt, Phi:
		isLeftover := func(a *Value) bool { return isLeftoverAboveByte(a, depth+1) }
		return depth < maxDepth && slices.ContainsFunc(v.Args, isLeftover)
	}
	return false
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
