package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

// settleResult narrows the function's one result to what every return gives.
func (f *Func) settleResult() {
	if len(f.Results) != 1 || f.Results[0].Type != nil {
		return
	}
	var returned []*Value
	for _, b := range f.Blocks {
		if b.Kind == Return && b.Control[0].Op != ir.Undef {
			returned = append(returned, b.Control[0])
		}
	}
	all := func(test func(*Value) bool) bool {
		return !slices.ContainsFunc(returned, func(v *Value) bool { return !test(v) })
	}
	switch result := &f.Results[0]; {
	case len(returned) == 0:
	case result.Size == 10 && f.Prototype.Convention.FloatsOnX87():
		// The x87 returns every float the same way, and the caller rounds it.
		for _, size := range [2]uint8{4, 8} {
			if all(func(v *Value) bool { return isExactIn(v, size, map[*Value]bool{}) }) {
				result.Resize(int(size))
				f.changed = true
				f.convertReturns(int(size))
				return
			}
		}
	case result.Size == 8 && all(func(v *Value) bool { return v.Max() <= 0xffffffff }):
		if !result.Float || !all((*Value).IsConst) || !all(func(v *Value) bool { return v.Is(0) }) {
			f.narrowResult(4)
		}
	}
}

// isExactIn reports whether an x87 value always came from a float of the given size.
func isExactIn(v *Value, size uint8, seen map[*Value]bool) bool {
	if v.Op != Phi {
		return v.Op == ir.Undef || isWidened(v) && v.Args[0].Size <= size
	}
	if seen[v] {
		return true
	}
	seen[v] = true
	return !slices.ContainsFunc(v.Args, func(a *Value) bool { return !isExactIn(a, size, seen) })
}

func (f *Func) convertReturns(size int) {
	for _, b := range f.Blocks {
		if b.Kind == Return {
			b.Control[0] = f.emitIn(b, ir.FConvert, size, 0, b.Control[0])
		}
	}
}

// narrowArguments passes a float as a float and an int as an int where the
// prototype only knew that the whole register was copied.
func (f *Func) narrowArguments() {
	f.walk(func(v *Value) *Value {
		if v.Op != ir.Call {
			return v
		}
		c := v.Call
		for i := range c.Params {
			p, a := &c.Params[i], v.Args[1+i]
			unnamed := c.Prototype.Variadic && i >= len(c.Prototype.Params)
			if p.Type != nil || p.Size != 8 || p.IsStack() {
				continue
			}
			float := p.Float && !unnamed && (a.Op == ir.ZeroExt || a.Op == ir.Concat && !a.Args[0].IsFloat() && a.Args[1].IsFloat() ||
				a.IsConst() && a.Imm != 0 && a.Imm>>32 == 0)
			if float || !p.Float && (unnamed || c.Prototype.Unknown) && a.Max() <= 0xffffffff && (!a.IsConst() || a.Imm>>31 != 0) {
				p.Resize(4)
				v.Args[1+i] = f.extract(a, 0, 4)
				f.changed = true
			}
		}
		return v
	}, nil)
}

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
		if slices.ContainsFunc(used, func(v *Value) bool {
			return int(v.Imm) >= i && c.Results[v.Imm].Float == slot.Float && (c.Results[v.Imm].Size == 10) == (slot.Size == 10)
		}) {
			moved[i], kept = uint64(len(kept)), append(kept, slot)
		}
	}
	for _, v := range used {
		v.Imm = moved[v.Imm]
	}
	c.Results = kept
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
