package ssa

import (
	"math"
	"math/bits"

	"rea/internal/native/ir"
)

func (f *Func) bitwiseRules(op ir.Opcode, x, y *Value) *Value {
	switch {
	case x == y && op == ir.Xor, op == ir.Xor && (x.Op == Canary || y.Op == Canary):
		return f.Const(x.size(), 0)
	case op == ir.Xor && f.mixesCookie(x, y):
		return f.leaf(Canary, x.size(), 0)
	case x == y:
		return x
	case op == ir.And && x.Max()&y.Max() == 0: // no bit can be set in both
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
	// (long)p & (long)q = (long)(p & q), for ints and for flags
	widenedAlike := x.Op == ir.ZeroExt && y.widens(ir.ZeroExt, x.Args[0].size())
	if widenedAlike && (x.Args[0].Size == intSize || x.IsBool() && y.IsBool()) {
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
	case op == ir.And && x.Max()&^c.Imm == 0, op != ir.And && c.Is(0): // c changes no bit
		return x
	case op == ir.Or && x.Max()&^c.Imm == 0: // c sets all that x can have
		return c
	case op == ir.Xor && c.Is(-1):
		return f.unary(ir.Not, x)
	case op == ir.Xor && c.Is(1) && x.isFlag(): // flag ^ 1 = !flag
		return f.resize(f.not(f.truth(x)), size)
	case x.Op == op && x.Args[1].IsConst(): // (p & m) & c = p & (m & c)
		return f.binary(op, x.Args[0], f.binary(op, x.Args[1], c))
	case x.Op == Local && op == ir.And && isAlignmentMask(c): // and rsp, -32
		f.Frame.alignment = max(f.Frame.alignment, -c.Int())
		return f.local(f.Spec.AlignDown(x.Int(), c.Int()))
	case x.Op == Local && op == ir.Or && f.setsAlignedBits(x, c): // &buffer | 4 = &buffer + 4
		return f.displaced(x, c.Int())
	case x.IsFloat() && op == ir.And && c.Imm == signBit(size)-1: // andps with all but the sign
		return f.unary(ir.FAbs, x)
	case x.IsFloat() && op == ir.Xor && c.Imm == signBit(size): // xorps with the sign
		return f.unary(ir.FNeg, x)
	case x.widens(ir.ZeroExt, intSize) && (op == ir.And || c.Imm <= x.Args[0].mask()): // (long)p & c = (long)(p & c)
		return f.resize(f.binaryConst(op, x.Args[0], c.Imm), size)
	case op == ir.And:
		return f.andConstRules(x, c)
	}
	return nil
}

// isAlignmentMask reports whether c is -n for an alignment n. A wider mask clears room for a short number in a stale address.
func isAlignmentMask(c *Value) bool {
	return c.Int() < 0 && c.Int() >= -maxAlignment && bits.OnesCount64(-uint64(c.Int())) == 1
}

// setsAlignedBits reports whether the stack's alignment leaves the bits of c clear in a frame address.
func (f *Func) setsAlignedBits(local, c *Value) bool {
	const maxAlignment = 64
	return c.Imm < maxAlignment && (local.Int()-int64(f.Spec.ReturnAddressSize()))&c.Int() == 0
}

// andConstRules drop the parts of x that the mask c clears.
func (f *Func) andConstRules(x, c *Value) *Value {
	const op = ir.And
	size := x.size()
	switch {
	case x.Op == ir.SignExt && c.Imm <= x.Args[0].mask(): // no copy of the sign is left
		return f.binary(op, f.resize(x.Args[0], size), c)
	case x.Op == ir.Concat && c.Imm <= x.Args[1].mask(): // only the low half is left
		return f.binary(op, f.resize(x.Args[1], size), c)
	case x.Op == ir.ZeroExt && x.Args[0].Op == ir.Concat && c.Imm <= x.Args[0].Args[1].mask():
		return f.binary(op, f.resize(x.Args[0].Args[1], size), c)
	case x.Op == ir.ZeroExt && x.Args[0].isTruncation() && x.Args[0].Args[0].Size == x.Size:
		// (unsigned char)p & c = p & (c & 0xff)
		return f.binaryConst(op, x.Args[0].Args[0], c.Imm&x.Args[0].mask())
	case (x.Op == ir.Or || x.Op == ir.Xor) && x.Args[1].Max()&c.Imm == 0: // (p | 0x100) & 0xff = p & 0xff
		return f.binary(op, x.Args[0], c)
	case (x.Op == ir.Or || x.Op == ir.Xor) && x.Args[0].Max()&c.Imm == 0:
		return f.binary(op, x.Args[1], c)
	case size == longestInt && c.Imm == math.MaxUint32: // x & 0xffffffff = (unsigned)x
		return f.resize(f.extract(x, 0, intSize), size)
	}
	return nil
}

// bitwiseLanes applies an operation on packed lanes to each lane.
func (f *Func) bitwiseLanes(op ir.Opcode, x, y *Value) *Value {
	if x.Op != ir.Concat && y.Op != ir.Concat {
		return nil
	}
	// Where floats are on the x87, vectors are rare. One small Concat is then a partly written register: `sete al`.
	isOneSmallConcat := x.Size < longestInt && !y.IsConst() && x.Op != y.Op
	if isOneSmallConcat && f.Prototype.Convention.FloatsOnX87() {
		return nil
	}
	half := x.size() / 2
	return f.concat(f.binary(op, f.extract(x, half, half), f.extract(y, half, half)),
		f.binary(op, f.extract(x, 0, half), f.extract(y, 0, half)))
}

// maskRules turns branch-free choices back into selections.
func (f *Func) maskRules(op ir.Opcode, mask, x *Value) *Value {
	if op == ir.Xor && mask.Op == ir.Xor { // (p ^ x) ^ x = p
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
	if x.Op == ir.Select && (yes.Is(0) || no.Is(0)) && op != ir.And { // (c ? p : 0) | (c ? 0 : q) = c ? p : q
		if x.Args[0] == cond {
			return f.choose(cond, f.binary(op, yes, x.Args[1]), f.binary(op, no, x.Args[2]))
		}
		if areOpposite(x.Args[0], cond) {
			return f.choose(cond, f.binary(op, yes, x.Args[2]), f.binary(op, no, x.Args[1]))
		}
	}
	isAllOrNothing := yes.Is(-1) && no.Is(0) || yes.Is(0) && no.Is(-1)
	if op == ir.And && isAllOrNothing { // (c ? -1 : 0) & x = c ? x : 0
		return f.choose(cond, f.binary(op, yes, x), f.binary(op, no, x))
	}
	return nil
}
