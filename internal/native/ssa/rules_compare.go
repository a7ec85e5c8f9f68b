package ssa

import (
	"math/bits"

	"rea/internal/native/ir"
)

func (f *Func) compareRules(op ir.Opcode, x, y *Value) *Value {
	equality := isEquality(op)
	switch {
	case x == y, equality && (x.Op == Canary || y.Op == Canary):
		return f.boolean(op == ir.Eq || op == ir.LessEqU || op == ir.LessEqS)
	case x.Op == Local && y.Op == Local:
		return f.compare(signedForm(op), f.Const(longestInt, x.Imm), f.Const(longestInt, y.Imm))
	case equality && y.IsConst():
		if v := f.equalsConstRules(op, x, y); v != nil {
			return v
		}
	case !equality:
		if v := f.orderRules(op, x, y); v != nil {
			return v
		}
	}
	return f.narrowCompare(op, x, y)
}

func signedForm(op ir.Opcode) ir.Opcode {
	if op == ir.LessU || op == ir.LessEqU {
		return op + 1
	}
	return op
}

func unsignedForm(op ir.Opcode) ir.Opcode {
	if op == ir.LessS || op == ir.LessEqS {
		return op - 1
	}
	return op
}

func (f *Func) equalsConstRules(op ir.Opcode, x, c *Value) *Value {
	holds := func(cond *Value) *Value {
		if op == ir.Eq {
			return f.not(cond)
		}
		return cond
	}
	switch {
	case c.Imm&^x.Max() != 0, c.Is(0) && x.isSymbolic() && x.Imm != 0: // x can never be c
		return f.boolean(op == ir.Ne)
	case x.Size == 1 && x.IsBool() && c.Is(0):
		return holds(x)
	case x.Size == 1 && x.IsBool():
		return holds(f.not(x))
	case c.Is(0) && (x.Op == ir.Sub || x.Op == ir.Xor) && f.single(x): // p - q == 0 is p == q
		return f.compare(op, x.Args[0], x.Args[1])
	case x.Op == ir.Neg || x.Op == ir.Not: // -p == c is p == -c
		return f.compare(op, x.Args[0], f.unary(x.Op, c))
	case x.Op == ir.Add && x.Args[1].IsConst() && f.single(x): // p + n == c is p == c - n
		return f.compare(op, x.Args[0], f.binary(ir.Sub, c, x.Args[1]))
	case x.Op == ir.ShrU && x.Args[1].Is(int64(x.bits()-1)) && c.Is(0): // p >> 31 != 0 is p < 0
		return holds(f.compare(ir.LessS, x.Args[0], c))
	}
	a, m, ok := x.withConst(ir.And)
	if !ok || !c.Is(0) {
		return nil
	}
	switch {
	case m == signBit(x.size()): // a & 0x80000000 != 0 is a < 0
		return holds(f.compare(ir.LessS, a, c))
	case a.Op == ir.Extract: // a test of one byte of a word
		whole := a.Args[0]
		return f.compare(op, f.binaryConst(ir.And, whole, m<<(8*a.Imm)), f.Const(whole.size(), 0))
	case a.Op == ir.ShrU && a.Args[1].IsConst() && bits.Len64(m)+int(a.Args[1].Imm) <= 8*intSize: // (p >> 3) & 1 is p & 8
		return f.compare(op, f.binaryConst(ir.And, a.Args[0], m<<a.Args[1].Imm), c)
	}
	return nil
}

func (f *Func) orderRules(op ir.Opcode, x, y *Value) *Value {
	zero := f.Const(x.size(), 0)
	switch op {
	case ir.LessU:
		switch {
		case x.Is(0):
			return f.compare(ir.Ne, y, x)
		case y.Is(1):
			return f.compare(ir.Eq, x, zero)
		case y.Is(0), x.IsConst() && x.Imm >= y.Max():
			return f.boolean(false)
		case y.IsConst() && x.Max() < y.Imm:
			return f.boolean(true)
		}
	case ir.LessEqU:
		switch {
		case y.Is(0):
			return f.compare(ir.Eq, x, y)
		case x.Is(1):
			return f.compare(ir.Ne, y, zero)
		case x.Is(0), y.IsConst() && x.Max() <= y.Imm:
			return f.boolean(true)
		case x.IsConst() && x.Imm > y.Max():
			return f.boolean(false)
		}
	case ir.LessS:
		if isLessDecided(x, y) {
			return f.compare(ir.LessU, x, y)
		}
		if x.Is(-1) { // -1 < y is 0 <= y
			return f.compare(ir.LessEqS, zero, y)
		}
	case ir.LessEqS:
		if isLessDecided(y, x) {
			return f.compare(ir.LessEqU, x, y)
		}
		if y.Is(-1) { // x <= -1 is x < 0
			return f.compare(ir.LessS, x, zero)
		}
	}
	return nil
}

// isLessDecided reports whether the known bits answer a signed x < y. The unsigned rules then give that answer.
func isLessDecided(x, y *Value) bool {
	always := y.IsConst() && y.Imm > x.Max()
	never := y.Is(0) || x.IsConst() && x.Imm >= y.Max()
	return x.NonNegative() && y.NonNegative() && (always || never)
}

// narrowCompare compares extended values at their own size.
func (f *Func) narrowCompare(op ir.Opcode, x, y *Value) *Value {
	model := x
	if x.IsConst() {
		model = y
	}
	if !model.isExtension() {
		return nil
	}
	size := model.Args[0].size()
	narrow := func(v *Value) *Value {
		switch {
		case v.widens(model.Op, size):
			return v.Args[0]
		case v.IsConst() && v.isExtendedFrom(model.Op, size):
			return f.Const(size, v.Imm)
		}
		return nil
	}
	a, b := narrow(x), narrow(y)
	if a == nil || b == nil {
		return nil
	}
	if model.Op == ir.ZeroExt {
		op = unsignedForm(op)
	}
	return f.compare(op, a, b)
}
