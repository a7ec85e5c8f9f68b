package ssa

import (
	"math/bits"

	"rea/internal/native/ir"
)

func (f *Func) compareRules(op ir.Opcode, x, y *Value) *Value {
	equality := op == ir.Eq || op == ir.Ne
	switch {
	case x == y, equality && (x.Op == Canary || y.Op == Canary):
		return f.boolean(op == ir.Eq || op == ir.LessEqU || op == ir.LessEqS)
	case x.Op == Local && y.Op == Local:
		return f.compare(signedForm(op), f.Const(8, x.Imm), f.Const(8, y.Imm))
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
	case c.Imm&^x.Max() != 0, c.Is(0) && x.isSymbolic() && x.Imm != 0:
		return f.boolean(op == ir.Ne)
	case x.Size == 1 && x.IsBool() && c.Is(0):
		return holds(x)
	case x.Size == 1 && x.IsBool():
		return holds(f.not(x))
	case c.Is(0) && (x.Op == ir.Sub || x.Op == ir.Xor) && f.single(x):
		return f.compare(op, x.Args[0], x.Args[1])
	case x.Op == ir.Neg || x.Op == ir.Not:
		return f.compare(op, x.Args[0], f.unary(x.Op, c))
	case x.Op == ir.Add && x.Args[1].IsConst() && f.single(x):
		return f.compare(op, x.Args[0], f.binary(ir.Sub, c, x.Args[1]))
	case x.Op == ir.ShrU && x.Args[1].Is(int64(x.bits()-1)) && c.Is(0):
		return holds(f.compare(ir.LessS, x.Args[0], c))
	}
	a, m, ok := x.withConst(ir.And)
	if !ok || !c.Is(0) {
		return nil
	}
	switch {
	case m == signBit(x.size()):
		return holds(f.compare(ir.LessS, a, c))
	case a.Op == ir.Extract: // a test of one byte of a word
		whole := a.Args[0]
		return f.compare(op, f.binaryConst(ir.And, whole, m<<(8*a.Imm)), f.Const(whole.size(), 0))
	case a.Op == ir.ShrU && a.Args[1].IsConst() && bits.Len64(m)+int(a.Args[1].Imm) <= 32:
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
		if x.NonNegative() && y.NonNegative() && (y.IsConst() && (y.Imm == 0 || y.Imm > x.Max()) || x.IsConst() && x.Imm >= y.Max()) {
			return f.compare(ir.LessU, x, y)
		}
		if x.Is(-1) {
			return f.compare(ir.LessEqS, zero, y)
		}
	case ir.LessEqS:
		if x.NonNegative() && y.NonNegative() && (x.IsConst() && (x.Imm == 0 || x.Imm > y.Max()) || y.IsConst() && y.Imm >= x.Max()) {
			return f.compare(ir.LessEqU, x, y)
		}
		if y.Is(-1) {
			return f.compare(ir.LessS, x, zero)
		}
	}
	return nil
}

// narrowCompare compares extended values at their own size.
func (f *Func) narrowCompare(op ir.Opcode, x, y *Value) *Value {
	model := x
	if x.IsConst() {
		model = y
	}
	if model.Op != ir.ZeroExt && model.Op != ir.SignExt {
		return nil
	}
	size := model.Args[0].size()
	narrow := func(v *Value) *Value {
		switch {
		case v.Op == model.Op && v.Args[0].size() == size:
			return v.Args[0]
		case v.IsConst() && model.Op == ir.ZeroExt && v.Imm <= ir.Mask(size),
			v.IsConst() && model.Op == ir.SignExt && v.Int() == ir.Signed(v.Imm, size):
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

func (f *Func) selectRules(cond, x, y *Value) *Value {
	size := x.size()
	switch {
	case cond.Is(0), x == y:
		return y
	case cond.IsConst():
		return x
	case cond.Op == ir.BoolNot:
		return f.choose(cond.Args[0], y, x)
	case (cond.Op == ir.LessS || cond.Op == ir.LessEqS) && cond.Args[0] == y && cond.Args[1] == x && y.Op == ir.Neg && y.Args[0] == x,
		(cond.Op == ir.LessS || cond.Op == ir.LessEqS) && cond.Args[0] == y && cond.Args[1] == x && x.Op == ir.Neg && x.Args[0] == y:
		// The greater of n and -n.
		if x.Op == ir.Neg && x.Args[0] == y {
			x, y = y, x
		}
		return f.choose(f.compare(ir.LessS, x, f.Const(size, 0)), y, x)
	case y.Op == ir.Neg && y.Args[0] == x && isNegative(cond, y):
		return f.choose(f.compare(ir.LessS, x, f.Const(size, 0)), y, x)
	case cond.Op == ir.Eq && cond.Args[1].Is(0):
		return f.choose(f.not(cond), y, x)
	case clampsNothing(cond, x, y):
		return x
	case cond.Op.IsCompare() && y.NonNegative() && y.Max() == x.Imm && x.IsConst() && clampsNothing(f.not(cond), y, x):
		return y
	case x.Is(1) && y.Is(0):
		return f.resize(cond, size)
	case x.Is(0) && y.Is(1):
		return f.resize(f.not(cond), size)
	case x.Op == ir.Select && x.Args[0] == cond:
		return f.choose(cond, x.Args[1], y)
	case y.Op == ir.Select && y.Args[0] == cond:
		return f.choose(cond, x, y.Args[2])
	case size == 1 && x.IsBool() && y.Is(0):
		return f.binary(ir.And, cond, x)
	case size == 1 && x.IsBool() && y.Is(1):
		return f.binary(ir.Or, f.not(cond), x)
	case size == 1 && y.IsBool() && x.Is(1):
		return f.binary(ir.Or, cond, y)
	case size == 1 && y.IsBool() && x.Is(0):
		return f.binary(ir.And, f.not(cond), y)
	case size == 8 && (x.Op == ir.ZeroExt || y.Op == ir.ZeroExt) && x.Max()|y.Max() <= 0xffffffff:
		return f.resize(f.choose(cond, f.extract(x, 0, 4), f.extract(y, 0, 4)), 8)
	case x.Op == ir.Concat && y.Op == ir.Concat:
		return f.concat(f.choose(cond, x.Args[0], y.Args[0]), f.choose(cond, x.Args[1], y.Args[1]))
	}
	return f.selectedRemainder(cond, x, y)
}

// overSelect folds an operation on a choice between two constants.
func (f *Func) overSelect(e expression) *Value {
	s, flipped := e.x, false
	if e.y != nil && s.IsConst() {
		s, flipped = e.y, true
	} else if e.y != nil && !e.y.IsConst() {
		return nil
	}
	if s == nil || s.Op != ir.Select || e.z != nil || !s.Args[1].IsConst() || !s.Args[2].IsConst() {
		return nil
	}
	var arms [2]*Value
	for i := range arms {
		arm := e
		if flipped {
			arm.y = s.Args[1+i]
		} else {
			arm.x = s.Args[1+i]
		}
		if arms[i] = f.evaluate(arm); arms[i] == nil {
			return nil
		}
	}
	return f.choose(s.Args[0], arms[0], arms[1])
}

// clampsNothing reports whether cond limits x to a bound that x cannot exceed.
func clampsNothing(cond, x, bound *Value) bool {
	if !cond.Op.IsCompare() || cond.Op <= ir.Ne || !bound.IsConst() || x.Max() != bound.Imm || !x.NonNegative() {
		return false
	}
	a, b := cond.Args[0], cond.Args[1]
	x = unextended(x, ir.ZeroExt)
	strict := cond.Op == ir.LessU || cond.Op == ir.LessS
	// The test only tells the bound itself from smaller values.
	return strict && unextended(a, ir.ZeroExt) == x && b.IsConst() && b.Imm == bound.Imm
}
