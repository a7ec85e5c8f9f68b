package ssa

import "rea/internal/native/ir"

// An expression is a pure operation that may not exist as a value yet. Rules
// take one and return the value to use instead, or nil.
type expression struct {
	op      ir.Opcode
	size    uint8
	imm     uint64
	x, y, z *Value
}

func expressionOf(v *Value) expression {
	e := expression{op: v.Op, size: v.Size, imm: v.Imm}
	switch len(v.Args) {
	case 3:
		e.z = v.Args[2]
		fallthrough
	case 2:
		e.y = v.Args[1]
		fallthrough
	case 1:
		e.x = v.Args[0]
	}
	return e
}

// maxRuleDepth stops rules that undo each other, and keeps recursion shallow on hostile code.
const maxRuleDepth = 48

// apply returns the simplest value for e, adding what it needs to the current block.
func (f *Func) apply(e expression) *Value {
	if v := f.rewrite(e); v != nil {
		return v
	}
	if v := f.known[e]; v != nil && v.forward == nil && v.Block.Dominates(f.current) {
		return v
	}
	v := f.emit(e.op, int(e.size), e.imm, e.x)
	if e.y != nil {
		v.Args = append(v.Args, e.y)
	}
	if e.z != nil {
		v.Args = append(v.Args, e.z)
	}
	v.zeros = knownZeros(v)
	if f.known != nil {
		f.known[e] = v
	}
	return v
}

func (f *Func) rewrite(e expression) *Value {
	if v := f.evaluate(e); v != nil || f.depth >= maxRuleDepth {
		return v
	}
	if foldsLostValue(e) {
		return f.undef(int(e.size))
	}
	f.depth++
	v := f.rules(e)
	f.depth--
	return v
}

func (f *Func) evaluate(e expression) *Value {
	var args [3]uint64
	for i, a := range [3]*Value{e.x, e.y, e.z} {
		if a != nil {
			if a.Op != ir.Const {
				return nil
			}
			args[i] = a.Imm
		}
	}
	if e.x == nil {
		return nil
	}
	if n, ok := ir.Eval(e.op, int(e.size), e.x.size(), args[0], args[1], args[2], e.imm); ok {
		return f.Const(int(e.size), n)
	}
	return nil
}

func (f *Func) rules(e expression) *Value {
	if commutes(e.op) && e.x.IsConst() {
		return f.apply(expression{e.op, e.size, e.imm, e.y, e.x, nil})
	}
	if v := f.overSelect(e); v != nil {
		return v
	}
	switch e.op {
	case ir.Add:
		return f.addRules(e.x, e.y)
	case ir.Sub:
		return f.subRules(e.x, e.y)
	case ir.Mul:
		return f.mulRules(e.x, e.y)
	case ir.Neg, ir.Not:
		return f.negateRules(e.op, e.x)
	case ir.And, ir.Or, ir.Xor:
		return f.bitwiseRules(e.op, e.x, e.y)
	case ir.Shl, ir.ShrU, ir.ShrS, ir.Rotl, ir.Rotr:
		return f.shiftRules(e)
	case ir.MulHighU:
		return f.unsignedQuotient(e)
	case ir.DivWideU, ir.DivWideS, ir.RemWideU, ir.RemWideS:
		return f.wideDivisionRules(e)
	case ir.Eq, ir.Ne, ir.LessU, ir.LessS, ir.LessEqU, ir.LessEqS:
		return f.compareRules(e.op, e.x, e.y)
	case ir.BoolNot:
		return f.notRules(e.x)
	case ir.Select:
		return f.selectRules(e.x, e.y, e.z)
	case ir.ZeroExt, ir.SignExt:
		return f.extendRules(e.op, int(e.size), e.x)
	case ir.Extract:
		return f.extractRules(e)
	case ir.Concat:
		return f.concatRules(e.x, e.y)
	case ir.CallIntrinsic:
		return f.parityRules(e)
	}
	if e.op >= ir.FAdd && e.op <= ir.FToU {
		return f.floatRules(e)
	}
	return nil
}

func commutes(op ir.Opcode) bool {
	switch op {
	case ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor, ir.Eq, ir.Ne, ir.MulHighU, ir.MulHighS:
		return true
	}
	return false
}

// single reports whether rewriting v's one user would leave v dead. Uses are
// only counted between passes, so this is false while the function is built.
func (f *Func) single(v *Value) bool { return f.known != nil && v.Uses <= 1 }

func (f *Func) unary(op ir.Opcode, x *Value) *Value {
	return f.apply(expression{op: op, size: x.Size, x: x})
}

func (f *Func) binary(op ir.Opcode, x, y *Value) *Value {
	return f.apply(expression{op: op, size: x.Size, x: x, y: y})
}

func (f *Func) binaryConst(op ir.Opcode, x *Value, n uint64) *Value {
	return f.binary(op, x, f.Const(x.size(), n))
}

func (f *Func) offset(x *Value, n int64) *Value { return f.binaryConst(ir.Add, x, uint64(n)) }

func (f *Func) compare(op ir.Opcode, x, y *Value) *Value {
	return f.apply(expression{op: op, size: 1, x: x, y: y})
}

func (f *Func) not(x *Value) *Value { return f.unary(ir.BoolNot, x) }

func (f *Func) choose(cond, x, y *Value) *Value {
	return f.apply(expression{op: ir.Select, size: x.Size, x: cond, y: x, z: y})
}

func (f *Func) convert(op ir.Opcode, size int, x *Value) *Value {
	if size == x.size() && (op == ir.ZeroExt || op == ir.SignExt || op == ir.FConvert) {
		return x
	}
	return f.apply(expression{op: op, size: uint8(size), x: x})
}

func (f *Func) extract(x *Value, offset, size int) *Value {
	if size == x.size() {
		return x
	}
	return f.apply(expression{op: ir.Extract, size: uint8(size), imm: uint64(offset), x: x})
}

func (f *Func) concat(high, low *Value) *Value {
	return f.apply(expression{op: ir.Concat, size: 2 * low.Size, x: high, y: low})
}

// resize truncates or zero-extends.
func (f *Func) resize(x *Value, size int) *Value { return f.resizeWith(ir.ZeroExt, x, size) }

func (f *Func) resizeWith(extend ir.Opcode, x *Value, size int) *Value {
	if size < x.size() {
		return f.extract(x, 0, size)
	}
	return f.convert(extend, size, x)
}

// simplify applies the rules to every value once, and shares equal ones.
func (f *Func) simplify() {
	f.findKnownZeros()
	f.known = make(map[expression]*Value, len(f.Blocks)*4)
	f.walk(f.simplifyValue, f.simplifyControl)
	f.known = nil
}

func (f *Func) simplifyValue(v *Value) *Value {
	if !v.IsPure() {
		return f.simplifyEffect(v)
	}
	e := expressionOf(v)
	if with := f.rewrite(e); with != nil {
		return with
	}
	if same := f.known[e]; same != nil && same.forward == nil && same.Block.Dominates(v.Block) {
		return same
	}
	f.known[e], v.zeros = v, knownZeros(v)
	return v
}

func (f *Func) simplifyControl(b *Block) {
	switch b.Kind {
	case If:
		if c := b.Control[0]; c.Is(0) {
			f.decide(b, 1)
		} else if c.IsConst() {
			f.decide(b, 0)
		}
	case Switch:
		f.simplifySwitch(b)
	case Return:
		for i, v := range b.Control {
			if f.Results[i].Float {
				b.Control[i] = f.asFloat(v)
			}
		}
	}
}
