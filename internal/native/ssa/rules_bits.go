package ssa

import (
	"math/bits"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

func (f *Func) bitwiseRules(op ir.Opcode, x, y *Value) *Value {
	switch {
	case x == y && op == ir.Xor, op == ir.Xor && (x.Op == Canary || y.Op == Canary):
		return f.Const(x.size(), 0)
	case x == y:
		return x
	case op == ir.And && x.Max()&y.Max() == 0:
		return f.Const(x.size(), 0)
	case y.IsConst():
		if v := f.bitwiseConstRules(op, x, y); v != nil {
			return v
		}
	case x.Size == 1 && x.IsBool() && y.IsBool():
		return f.logicRules(op, x, y)
	}
	if v := f.bitwiseLanes(op, x, y); v != nil {
		return v
	}
	if x.Op == ir.ZeroExt && y.Op == ir.ZeroExt && x.Args[0].Size == y.Args[0].Size && (x.Args[0].Size == 4 || x.IsBool() && y.IsBool()) {
		return f.resize(f.binary(op, x.Args[0], y.Args[0]), x.size())
	}
	for _, pair := range [2][2]*Value{{x, y}, {y, x}} {
		if v := f.maskRules(op, pair[0], pair[1]); v != nil {
			return v
		}
	}
	if op != ir.And {
		return f.rotation(x, y)
	}
	return nil
}

func (f *Func) bitwiseConstRules(op ir.Opcode, x, c *Value) *Value {
	size := x.size()
	switch {
	case op == ir.And && x.Max()&^c.Imm == 0, op != ir.And && c.Is(0):
		return x
	case op == ir.Or && x.Max()&^c.Imm == 0:
		return c
	case op == ir.Xor && c.Is(-1):
		return f.unary(ir.Not, x)
	case op == ir.Xor && c.Is(1) && x.IsBool() && (size == 1 || x.Op == ir.ZeroExt):
		return f.resize(f.not(f.truth(x)), size)
	case x.Op == op && x.Args[1].IsConst():
		return f.binary(op, x.Args[0], f.binary(op, x.Args[1], c))
	case x.Op == Local && op == ir.And && c.Int() < 0 && bits.OnesCount64(-uint64(c.Int())) == 1:
		return f.local(proto.AlignDown(f.Spec, x.Int(), c.Int()))
	case x.Op == Local && op == ir.Or && c.Imm < 64 && (x.Int()-int64(f.Spec.ReturnAddressSize()))&c.Int() == 0:
		return f.displaced(x, c.Int())
	case x.IsFloat() && op == ir.And && c.Imm == signBit(size)-1:
		return f.unary(ir.FAbs, x)
	case x.IsFloat() && op == ir.Xor && c.Imm == signBit(size):
		return f.unary(ir.FNeg, x)
	case x.Op == ir.ZeroExt && x.Args[0].Size == 4 && (op == ir.And || c.Imm <= x.Args[0].mask()):
		return f.resize(f.binaryConst(op, x.Args[0], c.Imm), size)
	case op != ir.And:
		return nil
	case x.Op == ir.SignExt && c.Imm <= x.Args[0].mask():
		return f.binary(op, f.resize(x.Args[0], size), c)
	case x.Op == ir.Concat && c.Imm <= x.Args[1].mask():
		return f.binary(op, f.resize(x.Args[1], size), c)
	case x.Op == ir.ZeroExt && x.Args[0].Op == ir.Concat && c.Imm <= x.Args[0].Args[1].mask():
		return f.binary(op, f.resize(x.Args[0].Args[1], size), c)
	case x.Op == ir.ZeroExt && x.Args[0].Op == ir.Extract && x.Args[0].Imm == 0 && x.Args[0].Args[0].Size == x.Size:
		return f.binaryConst(op, x.Args[0].Args[0], c.Imm&x.Args[0].mask())
	case (x.Op == ir.Or || x.Op == ir.Xor) && x.Args[1].Max()&c.Imm == 0:
		return f.binary(op, x.Args[0], c)
	case (x.Op == ir.Or || x.Op == ir.Xor) && x.Args[0].Max()&c.Imm == 0:
		return f.binary(op, x.Args[1], c)
	case size == 8 && c.Imm == 0xffffffff:
		return f.resize(f.extract(x, 0, 4), 8)
	}
	return nil
}

// bitwiseLanes applies an operation on packed lanes to each lane.
func (f *Func) bitwiseLanes(op ir.Opcode, x, y *Value) *Value {
	if x.Op != ir.Concat && y.Op != ir.Concat || f.word == 4 && x.Size < 8 && !y.IsConst() && x.Op != y.Op {
		return nil
	}
	half := x.size() / 2
	return f.concat(f.binary(op, f.extract(x, half, half), f.extract(y, half, half)),
		f.binary(op, f.extract(x, 0, half), f.extract(y, 0, half)))
}

// maskRules turns branch-free choices back into selections.
func (f *Func) maskRules(op ir.Opcode, mask, x *Value) *Value {
	if op == ir.Xor && mask.Op == ir.Xor {
		for i, a := range mask.Args {
			if a == x {
				return mask.Args[1-i]
			}
		}
	}
	if mask.Op != ir.Select {
		return nil
	}
	cond, yes, no := mask.Args[0], mask.Args[1], mask.Args[2]
	if x.Op == ir.Select && (yes.Is(0) || no.Is(0)) && op != ir.And {
		if x.Args[0] == cond {
			return f.choose(cond, f.binary(op, yes, x.Args[1]), f.binary(op, no, x.Args[2]))
		}
		if areOpposite(x.Args[0], cond) {
			return f.choose(cond, f.binary(op, yes, x.Args[2]), f.binary(op, no, x.Args[1]))
		}
	}
	if op == ir.And && (yes.Is(-1) && no.Is(0) || yes.Is(0) && no.Is(-1)) {
		return f.choose(cond, f.binary(op, yes, x), f.binary(op, no, x))
	}
	return nil
}

func (f *Func) shiftRules(e expression) *Value {
	x, count := e.x, e.y
	if count.Op == ir.ZeroExt {
		return f.binary(e.op, x, count.Args[0])
	}
	if rotates := e.op == ir.Rotl || e.op == ir.Rotr; rotates {
		if a, m, ok := count.withConst(ir.And); ok && m&(x.bits()-1) == x.bits()-1 {
			return f.binary(e.op, x, a)
		}
		switch k := count.Imm % x.bits(); {
		case !count.IsConst():
		case k == 0:
			return x
		case k == 8 && x.Size == 2:
			return f.unary(ir.ByteSwap, x)
		case k > x.bits()/2:
			return f.binary(ir.Rotl+ir.Rotr-e.op, x, f.Const(1, x.bits()-k))
		}
		return nil
	}
	if x.Is(0) || count.Is(0) {
		return x
	}
	if e.op == ir.ShrS && x.NonNegative() {
		return f.binary(ir.ShrU, x, count)
	}
	if !count.IsConst() {
		return nil
	}
	k := count.Imm
	switch {
	case e.op == ir.Shl:
		return f.binaryConst(ir.Mul, x, 1<<k)
	case count.Size != 1:
		return f.binary(e.op, x, f.Const(1, min(k, 255)))
	case e.op == ir.ShrS:
		return f.signedShiftRules(x, k)
	}
	return f.unsignedShiftRules(e, k)
}

func (f *Func) shiftRight(op ir.Opcode, x *Value, k uint64) *Value {
	return f.binary(op, x, f.Const(1, k))
}

func (f *Func) unsignedShiftRules(e expression, k uint64) *Value {
	x := e.x
	if x.Max()>>k == 0 {
		return f.Const(x.size(), 0)
	}
	if v := f.unsignedQuotient(e); v != nil {
		return v
	}
	if a, j, ok := x.withConst(ir.ShrU); ok {
		return f.shiftRight(ir.ShrU, a, j+k)
	}
	if a, d, ok := x.withConst(ir.DivU); ok && d<<k>>k == d && d<<k <= x.mask() {
		return f.binaryConst(ir.DivU, a, d<<k)
	}
	if a, m, ok := x.withConst(ir.Mul); ok && m == 1<<k {
		return f.binaryConst(ir.And, a, x.mask()>>k)
	}
	switch {
	case x.Op == ir.ShrS && k == x.bits()-1:
		return f.shiftRight(ir.ShrU, x.Args[0], k)
	case x.Op == ir.ZeroExt && x.Args[0].Size == 4:
		return f.resize(f.shiftRight(ir.ShrU, x.Args[0], k), x.size())
	case x.Op == ir.Concat && k >= x.bits()/2:
		return f.shiftRight(ir.ShrU, f.resize(x.Args[0], x.size()), k-x.bits()/2)
	}
	return nil
}

func (f *Func) signedShiftRules(x *Value, k uint64) *Value {
	if k >= x.bits() {
		return f.shiftRight(ir.ShrS, x, x.bits()-1)
	}
	if a, j, ok := x.withConst(ir.ShrS); ok {
		return f.shiftRight(ir.ShrS, a, min(j+k, x.bits()-1))
	}
	if a, m, ok := x.withConst(ir.Mul); ok && m == 1<<k {
		if kept := x.bits() - k; kept == 8 || kept == 16 || kept == 32 {
			return f.convert(ir.SignExt, x.size(), f.extract(a, 0, int(kept/8)))
		}
	}
	if dividend := roundedTowardZero(x, k); dividend != nil {
		return f.binaryConst(ir.DivS, dividend, 1<<k)
	}
	return nil
}

func (f *Func) extendRules(op ir.Opcode, size int, x *Value) *Value {
	switch {
	case x.size() == size:
		return x
	case x.Op == ir.Undef:
		return f.undef(size)
	case x.Op == ir.Addr:
		return f.leaf(ir.Addr, size, x.Imm)
	case x.Op == op, x.Op == ir.ZeroExt:
		return f.convert(x.Op, size, x.Args[0])
	case op == ir.SignExt && x.NonNegative():
		return f.convert(ir.ZeroExt, size, x)
	case op == ir.ZeroExt && x.Op == ir.Extract && x.Imm == 0 && x.Args[0].Max() <= x.mask():
		return f.resize(x.Args[0], size)
	}
	return nil
}

func (f *Func) extractRules(e expression) *Value {
	x, offset, size := e.x, int(e.imm), int(e.size)
	if x.size() == size {
		return x
	}
	if x.Size <= 8 && x.Max()>>(8*offset)&ir.Mask(size) == 0 {
		return f.Const(size, 0)
	}
	switch x.Op {
	case ir.Undef:
		return f.undef(size)
	case ir.Extract:
		return f.extract(x.Args[0], offset+int(x.Imm), size)
	case ir.ZeroExt, ir.SignExt:
		switch a := x.Args[0]; {
		case offset+size <= a.size():
			return f.extract(a, offset, size)
		case offset == 0:
			return f.convert(x.Op, size, a)
		case x.Op == ir.SignExt && offset >= a.size():
			return f.resizeWith(ir.SignExt, f.shiftRight(ir.ShrS, a, a.bits()-1), size)
		}
	case ir.Concat:
		if half := x.size() / 2; offset >= half {
			return f.extract(x.Args[0], offset-half, size)
		} else if offset+size <= half {
			return f.extract(x.Args[1], offset, size)
		}
	case ir.ShrU, ir.ShrS:
		if k := x.Args[1]; k.IsConst() && k.Imm%(8*uint64(size)) == 0 && offset+int(k.Imm/8)+size <= x.size() {
			return f.extract(x.Args[0], offset+int(k.Imm/8), size)
		}
		// A narrow shift that was done in a wider register.
		if a, k := x.Args[0], x.Args[1]; offset == 0 && size == 4 && k.Max() < 32 && a.Op == ir.SignExt && a.Args[0].Size == 4 && x.Op == ir.ShrS {
			return f.binary(ir.ShrS, a.Args[0], k)
		}
	}
	if v := f.unsignedQuotient(e); v != nil {
		return v
	}
	return f.narrowOperation(x, offset, size)
}

// narrowOperation does x's operation on only the bytes that are wanted.
func (f *Func) narrowOperation(x *Value, offset, size int) *Value {
	part := func(i int) *Value { return f.extract(x.Args[i], offset, size) }
	isNarrow := func(v *Value) bool {
		return v.IsConst() || v.Op == ir.Concat || (v.Op == ir.ZeroExt || v.Op == ir.SignExt) && v.Args[0].size() <= size
	}
	if !f.single(x) || len(x.Args) == 0 {
		return nil
	}
	last := len(x.Args) - 1
	if size < 4 && !isNarrow(x.Args[max(last-1, 0)]) && (x.Args[last].IsConst() || !isNarrow(x.Args[last])) {
		return nil
	}
	switch x.Op {
	case ir.Add, ir.Sub, ir.Mul:
		if offset == 0 && !x.Args[0].isSymbolic() {
			return f.binary(x.Op, part(0), part(1))
		}
	case ir.And, ir.Or, ir.Xor:
		if offset == 0 || size == 4 {
			return f.binary(x.Op, part(0), part(1))
		}
	case ir.Neg, ir.Not:
		if offset == 0 {
			return f.unary(x.Op, part(0))
		}
	case ir.Select:
		return f.choose(x.Args[0], part(1), part(2))
	}
	return nil
}

func (f *Func) concatRules(high, low *Value) *Value {
	size := 2 * low.size()
	switch {
	case high.Is(0), high.Op == ir.Undef:
		return f.convert(ir.ZeroExt, size, low)
	case isSignOf(high, low), high.Op == ir.Select && high.Args[1].Is(-1) && high.Args[2].Is(0) && isNegative(high.Args[0], low):
		return f.convert(ir.SignExt, size, low)
	case high.Op == ir.Extract && low.Op == ir.Extract && high.Args[0] == low.Args[0] && high.Imm == low.Imm+uint64(low.Size):
		return f.extract(low.Args[0], int(low.Imm), size)
	case high.Op == ir.Extract && high.Imm == uint64(low.Size) && high.Args[0].size() == size && isLowProduct(low, high.Args[0]):
		return high.Args[0]
	}
	return nil
}

// isLowProduct reports whether low is the narrow form of the widening multiplication wide.
func isLowProduct(low, wide *Value) bool {
	same := func(a, b *Value) bool {
		return (b.Op == ir.ZeroExt || b.Op == ir.SignExt) && b.Args[0] == a || a.IsConst() && b.IsConst() && a.Imm == b.Imm&a.mask()
	}
	return low.Op == ir.Mul && wide.Op == ir.Mul && same(low.Args[0], wide.Args[0]) && same(low.Args[1], wide.Args[1])
}

// isNegative reports whether cond is x < 0.
func isNegative(cond, x *Value) bool {
	return cond.Op == ir.LessS && cond.Args[0] == x && cond.Args[1].Is(0)
}
