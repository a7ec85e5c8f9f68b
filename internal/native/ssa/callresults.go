package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// settleCalls makes a call with one result in use the value of that result.
// A call with several keeps its Result values, and gives them as a struct.
func (f *Func) settleCalls() {
	results := map[*Value][]*Value{}
	f.Each(func(v *Value) {
		if v.Op == Result {
			results[v.Args[0]] = append(results[v.Args[0]], v)
		}
	})
	f.Each(func(call *Value) {
		if call.Op != ir.Call {
			return
		}
		c, used := call.Call, results[call]
		if c.Prototype.Unknown {
			used = f.dropImpossibleResults(c, used)
			c.keepUsed(used)
		}
		if len(used) == 1 && c.Results[used[0].Imm].Whole != nil {
			// C can take a member or a half of what a call gives, but not its address.
			if c.Results[used[0].Imm].Whole.Form == proto.Chunks {
				return
			}
			c.Results = c.Results[used[0].Imm:][:1]
		}
		if len(c.Results) == 1 && len(used) == 1 {
			call.Size, call.Reg = used[0].Size, used[0].Reg
			f.replace(used[0], call)
		}
	})
}

// keepUsed drops the possible results of an unknown function after the last used of each class.
func (c *Call) keepUsed(used []*Value) {
	if c.keepQuad(used) {
		return
	}
	var kept []proto.Scalar
	moved := make([]uint64, len(c.Results))
	for i, slot := range c.Results {
		needsSlot := func(v *Value) bool { return int(v.Imm) >= i && sameClass(c.Results[v.Imm], slot) }
		if slices.ContainsFunc(used, needsSlot) {
			moved[i] = uint64(len(kept))
			kept = append(kept, slot)
		}
	}
	for _, v := range used {
		v.Imm = moved[v.Imm]
	}
	c.Results = kept
}

// sameClass reports whether two results are both in integer, both in vector or both in x87 registers, or both on the stack.
func sameClass(a, b proto.Scalar) bool {
	sameKind := a.Float == b.Float && a.IsStack() == b.IsStack() && a.IsError() == b.IsError()
	return sameKind && (a.Size == extendedSize) == (b.Size == extendedSize)
}

// keepQuad makes a Quad the one result of an unknown function, if its upper half is used.
func (c *Call) keepQuad(used []*Value) bool {
	isUpper := func(v *Value) bool { return c.Results[v.Imm].Whole != nil }
	at := slices.IndexFunc(used, isUpper)
	if at < 0 {
		return false
	}
	halves := proto.QuadIn(c.Results[used[at].Imm].Whole.Slot)
	for _, v := range used {
		register := c.Results[v.Imm].Reg()
		half := slices.IndexFunc(halves, func(s proto.Scalar) bool { return s.Reg() == register })
		if half < 0 {
			// No function returns a Quad and something else, so this use is of a leftover.
			v.Op, v.Args = ir.Undef, nil
		}
		v.Imm = uint64(max(half, 0))
	}
	c.Results = halves
	return true
}
