package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// settleSignature narrows the arguments and the result whose types nothing declares.
func (f *Func) settleSignature() {
	f.narrowArguments()
	f.cleanup()
	f.settleResult()
}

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
