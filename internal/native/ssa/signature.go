package ssa

import (
	"math"
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/program"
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
	switch result := &f.Results[0]; {
	case len(returned) == 0:
	case result.Size == extendedSize && f.Prototype.Convention.FloatsOnX87():
		f.settleX87Result(returned)
	case result.Size == longestInt && every(returned, (*Value).fitsInt):
		// xorps xmm0, xmm0 is as much a double as a float.
		onlyZero := result.Float && every(returned, func(v *Value) bool { return v.Is(0) })
		if !onlyZero {
			f.narrowResult(intSize)
		}
	}
}

// settleX87Result picks the smallest float that holds every returned value.
// The x87 returns every float the same way, and the caller rounds it.
func (f *Func) settleX87Result(returned []*Value) {
	for _, size := range [2]uint8{floatSize, doubleSize} {
		if every(returned, func(v *Value) bool { return isExactIn(v, size, map[*Value]bool{}) }) {
			f.convertResult(ir.FConvert, int(size))
			return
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
	return every(v.Args, func(a *Value) bool { return isExactIn(a, size, seen) })
}

// narrowResult makes the function return only the low bytes of its one result.
func (f *Func) narrowResult(size int) {
	if size != f.Results[0].Size {
		f.convertResult(ir.Extract, size)
	}
}

// convertResult gives the function's one result a new size, by an operation at each return.
func (f *Func) convertResult(op ir.Opcode, size int) {
	f.Results[0].Resize(size)
	f.changed = true
	for _, b := range f.Blocks {
		if b.Kind == Return {
			b.Control[0] = f.emitIn(b, op, size, 0, b.Control[0])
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
			if p.Type != nil || p.Size != longestInt || p.IsStack() {
				continue
			}
			// C widens an unnamed float to a double.
			isFloat := p.Float && !unnamed && looksLikeFloat(a) && !passesFloatPair(c, a)
			isInt := !p.Float && (unnamed || c.Prototype.Unknown) && looksLikeInt(a)
			if isFloat || isInt {
				p.Resize(intSize)
				v.Args[1+i] = f.extract(a, 0, intSize)
				f.changed = true
			}
		}
		return v
	}, nil)
}

// looksLikeFloat reports whether the 8 bytes of a float register hold a float, rather than a double.
func looksLikeFloat(v *Value) bool {
	switch v.Op {
	case ir.ZeroExt: // movss xmm0, [rdi]
		return true
	case ir.Concat: // addss xmm0, xmm1 leaves the upper half as it was
		return !v.Args[0].IsFloat() && v.Args[1].IsFloat()
	case ir.Const: // as a double it would be below 1e-313
		return v.Imm != 0 && v.fitsInt()
	}
	return false
}

// passesFloatPair reports whether the upper half of an argument with a float in its lower half is meant too,
// as in f((struct point){x, 1}) and in p.x += 1; f(p).
func passesFloatPair(c *Call, a *Value) bool {
	if a.Op != ir.Concat {
		return false
	}
	upper := a.Args[0]
	wasPutThere := upper.IsConst() || upper.isTruncation() || upper.Op == Param || upper.Op == Result
	return wasPutThere || c.Callee.Exists() && takesFloatsApart(c.Callee, c.Prototype.Convention)
}

// takesFloatsApart reports whether fn starts by reading the second float of an argument register, or by
// moving two at once to memory or to an integer register. A copy of a whole register says nothing.
func takesFloatsApart(fn program.Function, conv *abi.Convention) bool {
	var code ir.Builder
	for w := fn.Block(0).Walk(); w.Lift(&code); code.Reset() {
		halves := 0
		for _, op := range code.Ops {
			isArgument := op.Code == ir.Get && slices.Contains(conv.FloatArgs, op.Reg)
			switch {
			case isArgument && op.Offset == floatSize:
				return true
			case isArgument && op.Size == doubleSize:
				halves++
			case op.Code == ir.Get && slices.Contains(conv.FloatArgs, op.Reg-1):
				halves--
			}
		}
		if halves > 0 {
			return true
		}
	}
	return false
}

// looksLikeInt reports whether the 8 bytes of an integer register hold an int.
// A constant reads the same at either size unless it is negative, as in mov edi, -1.
func looksLikeInt(v *Value) bool { return v.fitsInt() && (!v.IsConst() || v.Imm > math.MaxInt32) }
