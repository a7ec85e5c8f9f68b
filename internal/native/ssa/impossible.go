package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// dropImpossibleResults returns the used results of an unknown function that one C function could give together.
// The others are leftovers, such as the rest of rdx in `call rax; setne dl`, and become Undef.
func (f *Func) dropImpossibleResults(c *Call, used []*Value) []*Value {
	if len(used) < 2 || c.Prototype.Convention.IsGo() || c.Prototype.Convention.IsSwift() || c.canGive(used) {
		return used
	}
	users := f.Users()
	// The x87's stack is read only when it holds something, so that result is never the leftover.
	doubt := func(v *Value) int {
		switch {
		case c.isOnX87(v):
			return 0
		case slices.ContainsFunc(users[v.ID], (*Value).needsItsArguments):
			return 1
		}
		return 2
	}
	kept := slices.SortedStableFunc(slices.Values(used), func(a, b *Value) int {
		if doubt(a) != doubt(b) {
			return doubt(a) - doubt(b)
		}
		return c.placeInClass(a) - c.placeInClass(b)
	})
	for len(kept) > 1 && !c.canGive(kept) {
		last := kept[len(kept)-1]
		last.Op, last.Args, last.Imm = ir.Undef, nil, 0
		kept = kept[:len(kept)-1]
	}
	return kept
}

// needsItsArguments reports whether v is more than a way for a leftover to seem used.
func (v *Value) needsItsArguments() bool {
	takesUpperPart := v.Op == ir.Extract && v.Imm > 0 || v.Op == ir.And && v.Args[1].IsConst() && uint8(v.Args[1].Imm) == 0
	return !takesUpperPart && v.Op != Phi && (v.Op != ir.Call || !v.Call.IsOpen())
}

func (c *Call) isOnX87(result *Value) bool { return c.Results[result.Imm].Size == extendedSize }

// placeInClass counts the possible results of its class that come before one.
func (c *Call) placeInClass(result *Value) (n int) {
	for _, s := range c.Results[:result.Imm] {
		if sameClass(s, c.Results[result.Imm]) {
			n++
		}
	}
	return n
}

// canGive reports whether the convention returns one value in all those registers.
func (c *Call) canGive(used []*Value) bool {
	const mostMixed = 2
	var ints, floats int
	for _, v := range used {
		switch s := c.Results[v.Imm]; {
		case s.Whole != nil && s.Whole.Form == proto.Halves:
			return true // keepQuad sees to it
		case c.isOnX87(v):
			return !slices.ContainsFunc(used, func(other *Value) bool { return other.Imm != v.Imm })
		case s.Float:
			floats = max(floats, c.placeInClass(v)+1)
		default:
			ints = max(ints, c.placeInClass(v)+1)
		}
	}
	return ints == 0 || floats == 0 || c.Prototype.Convention.MixesResults && ints+floats <= mostMixed
}
