package check

import (
	"math"

	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A value is an expression with the type that C gives it. An integer is held
// extended by its own sign, a float as its bits, and a record or a 16-byte number as its address.
type value struct {
	t    *ctype.Type
	eval func() emu.Value
}

func heldByAddress(t *ctype.Type) bool { return t.IsRecord() || t.IsWide() }

const improperBool = "a bool was neither 0 nor 1"

var intType = ctype.Integer(4, true)

func constant(t *ctype.Type, bits uint64) value {
	v := normal(emu.Value{Bits: bits}, t)
	return value{t, func() emu.Value { return v }}
}

func boolean(b bool) emu.Value {
	if b {
		return emu.Value{Bits: 1}
	}
	return emu.Value{}
}

func extend(v uint64, t *ctype.Type) uint64 {
	if t.Signed && t.IsInteger() {
		return uint64(ir.Signed(v, t.Size))
	}
	return v & ir.Mask(t.Size)
}

// normal reads the low bytes of v as a value of type t.
func normal(v emu.Value, t *ctype.Type) emu.Value {
	if t.Size > 8 || !t.IsScalar() {
		return v
	}
	return emu.Value{Bits: extend(v.Bits, t)}
}

func promote(t *ctype.Type) *ctype.Type {
	if t.IsInteger() && t.Size < 4 {
		return intType
	}
	return t
}

func isArithmetic(t *ctype.Type) bool { return t.IsInteger() || t.Kind == ctype.Float }

// common applies the usual arithmetic conversions.
func common(a, b *ctype.Type) *ctype.Type {
	a, b = promote(a), promote(b)
	switch floatA, floatB := a.Kind == ctype.Float, b.Kind == ctype.Float; {
	case floatA != floatB && floatA, floatA == floatB && (a.Size > b.Size || a.Size == b.Size && !a.Signed):
		return a
	default:
		return b
	}
}

// sizeOf is sizeof as pointer arithmetic uses it, with GCC's 1 for void.
func (r *routine) sizeOf(t *ctype.Type) uint64 {
	switch {
	case t.Kind == ctype.Array:
		return uint64(t.Len) * r.sizeOf(t.Elem)
	case t.Kind == ctype.Float && t.Size == 10:
		return uint64(8 + r.word)
	}
	return uint64(max(t.Size, 1))
}

func (r *routine) operate(code ir.Opcode, size, operandSize int, a, b, c emu.Value) emu.Value {
	v, _ := r.machine.Eval(code, size, operandSize, a, b, c, 0)
	return v
}

func (r *routine) isNaN(v emu.Value, size int) bool {
	return r.operate(ir.FUnordered, 1, size, v, v, v).Bits != 0
}

func (r *routine) isTrue(v emu.Value, t *ctype.Type) bool {
	if t.Kind == ctype.Float {
		return r.operate(ir.FEq, 1, t.Size, v, emu.Value{}, v).Bits == 0
	}
	return v.Bits != 0
}

// convert is a cast, or the conversion of an assignment.
func (r *routine) convert(x value, to *ctype.Type) value {
	from := x.t
	var step func(emu.Value) emu.Value
	floatFrom, floatTo := from.Kind == ctype.Float, to.Kind == ctype.Float
	sameRecord := to.IsRecord() && from.IsRecord() && to.Size == from.Size
	sameKind := to.IsScalar() && to.Kind == from.Kind && to.Size == from.Size
	mixesFloatAndPointer := floatFrom && to.Kind == ctype.Pointer || floatTo && from.Kind == ctype.Pointer
	switch {
	case to.Kind == ctype.Void, sameRecord, sameKind && (to.Signed == from.Signed || to.IsWide()):
		return value{to, x.eval}
	case !from.IsScalar() || !to.IsScalar(), mixesFloatAndPointer, to.IsWide() || from.IsWide():
		refuse("it converts %s to %s", from, to)
	case to.Kind == ctype.Bool:
		step = func(v emu.Value) emu.Value { return boolean(r.isTrue(v, from)) }
	case floatFrom && floatTo:
		step = func(v emu.Value) emu.Value {
			return r.floatResult(r.operate(ir.FConvert, to.Size, from.Size, v, v, v), to)
		}
	case floatTo && from.Signed:
		step = func(v emu.Value) emu.Value { return r.operate(ir.FFromS, to.Size, 8, v, v, v) }
	case floatTo:
		step = func(v emu.Value) emu.Value { return r.operate(ir.FFromU, to.Size, 8, v, v, v) }
	case floatFrom:
		step = func(v emu.Value) emu.Value { return r.truncate(v, from, to) }
	case from.Kind == ctype.Pointer && from.Size < to.Size: // GCC extends a pointer by its sign
		step = func(v emu.Value) emu.Value { return emu.Value{Bits: uint64(ir.Signed(v.Bits, from.Size))} }
	default:
		step = func(v emu.Value) emu.Value { return emu.Value{Bits: extend(v.Bits, to)} }
	}
	return value{to, func() emu.Value { return step(x.eval()) }}
}

func (r *routine) truncate(v emu.Value, from, to *ctype.Type) emu.Value {
	f := v.Float64()
	if from.Size <= 8 {
		f = ir.Float(v.Bits, from.Size)
	}
	code := ir.FToU
	least, most := 0.0, math.Ldexp(1, 8*to.Size)
	if to.Signed {
		code = ir.FToS
		least, most = -most/2, most/2
	}
	f = math.Trunc(f)
	if !(f >= least && f < most) {
		r.w.doubtful("it converted a float that no integer holds")
	}
	return normal(r.operate(code, max(to.Size, 4), from.Size, v, v, v), to)
}

func (r *routine) floatResult(v emu.Value, t *ctype.Type) emu.Value {
	if r.w != nil && r.isNaN(v, t.Size) {
		r.w.doubtful("it computed a NaN, whose bits C leaves open")
	}
	return v
}

// both evaluates two operands in the order of this run.
func (r *routine) both(x, y func() emu.Value) (a, b emu.Value) {
	if r.reversed {
		b = y()
		return x(), b
	}
	a = x()
	return a, y()
}

func (r *routine) join(t *ctype.Type, x, y value, op func(a, b emu.Value) emu.Value) value {
	return value{t, func() emu.Value { return op(r.both(x.eval, y.eval)) }}
}

// binary applies an operator that evaluates both its operands.
func (r *routine) binary(op string, x, y value) value {
	if x.t.Kind == ctype.Pointer || y.t.Kind == ctype.Pointer {
		return r.pointerArithmetic(op, x, y)
	}
	if !isArithmetic(x.t) || !isArithmetic(y.t) {
		refuse("it has %s %s %s", x.t, op, y.t)
	}
	t := common(x.t, y.t)
	if (op == "<<" || op == ">>") && t.IsInteger() {
		return r.shift(op, r.convert(x, promote(x.t)), y)
	}
	x, y = r.convert(x, t), r.convert(y, t)
	if v, ok := r.comparison(op, x, y); ok {
		return v
	}
	if t.Kind == ctype.Float {
		code, ok := map[string]ir.Opcode{"+": ir.FAdd, "-": ir.FSub, "*": ir.FMul, "/": ir.FDiv}[op]
		if !ok {
			refuse("it has %s on floats", op)
		}
		return r.join(t, x, y, func(a, b emu.Value) emu.Value {
			return r.floatResult(r.operate(code, t.Size, t.Size, a, b, b), t)
		})
	}
	f := r.integerOperator(op, t)
	return r.join(t, x, y, func(a, b emu.Value) emu.Value { return emu.Value{Bits: extend(f(a.Bits, b.Bits), t)} })
}

func (r *routine) integerOperator(op string, t *ctype.Type) func(a, b uint64) uint64 {
	quotient := func(a, b uint64) uint64 {
		overflows := t.Signed && int64(b) == -1 && a != 0 && extend(-a, t) == a // INT_MIN / -1
		switch {
		case b == 0 || overflows:
			r.w.doubtful("a division had no result")
			return a * b
		case t.Signed:
			return uint64(int64(a) / int64(b))
		}
		return a / b
	}
	switch op {
	case "+":
		return func(a, b uint64) uint64 { return a + b }
	case "-":
		return func(a, b uint64) uint64 { return a - b }
	case "*":
		return func(a, b uint64) uint64 { return a * b }
	case "&":
		return func(a, b uint64) uint64 { return a & b }
	case "|":
		return func(a, b uint64) uint64 { return a | b }
	case "^":
		return func(a, b uint64) uint64 { return a ^ b }
	case "%":
		return func(a, b uint64) uint64 { return a - quotient(a, b)*b }
	case "/":
	default:
		refuse("it has the operator %s", op)
	}
	return quotient
}

// shift takes its count modulo the width, as every supported CPU does.
func (r *routine) shift(op string, x, y value) value {
	t := x.t
	return r.join(t, x, y, func(a, b emu.Value) emu.Value {
		switch n := b.Bits % uint64(8*t.Size); {
		case op == "<<":
			return emu.Value{Bits: extend(a.Bits<<n, t)}
		case t.Signed:
			return emu.Value{Bits: uint64(int64(a.Bits) >> n)}
		default:
			return emu.Value{Bits: a.Bits >> n}
		}
	})
}

// comparison takes operands of one type.
func (r *routine) comparison(op string, x, y value) (value, bool) {
	codes := [3]ir.Opcode{ir.Eq, ir.Eq, ir.FEq}
	swapped, negated := op[0] == '>', op == "!="
	switch op {
	case "<", ">":
		codes = [3]ir.Opcode{ir.LessU, ir.LessS, ir.FLess}
	case "<=", ">=":
		codes = [3]ir.Opcode{ir.LessEqU, ir.LessEqS, ir.FLessEq}
	case "==", "!=":
	default:
		return value{}, false
	}
	code, size := codes[0], 8
	if x.t.Kind == ctype.Float {
		code, size = codes[2], x.t.Size
	} else if x.t.Signed {
		code = codes[1]
	}
	return r.join(intType, x, y, func(a, b emu.Value) emu.Value {
		if swapped {
			a, b = b, a
		}
		return boolean((r.operate(code, 1, size, a, b, b).Bits != 0) != negated)
	}), true
}

func (r *routine) pointerArithmetic(op string, x, y value) value {
	address := ctype.Integer(r.word, false)
	if op != "+" && op != "-" {
		v, ok := r.comparison(op, r.convert(x, address), r.convert(y, address))
		if !ok {
			refuse("it has %s on a pointer", op)
		}
		return v
	}
	if op == "+" && y.t.Kind == ctype.Pointer {
		x, y = y, x
	}
	if x.t.Kind != ctype.Pointer || !y.t.IsInteger() && (op == "+" || y.t.Kind != ctype.Pointer) {
		refuse("it has %s %s %s", x.t, op, y.t)
	}
	t, stride := x.t, r.sizeOf(x.t.Elem)
	if y.t.Kind == ctype.Pointer {
		if stride == 0 || stride != r.sizeOf(y.t.Elem) {
			refuse("it has %s - %s", x.t, y.t)
		}
		return r.join(ctype.Integer(r.word, true), x, y, func(a, b emu.Value) emu.Value {
			distance := ir.Signed(a.Bits-b.Bits, r.word)
			if distance%int64(stride) != 0 {
				r.w.doubtful("it subtracted pointers that are not into one array")
			}
			return emu.Value{Bits: uint64(distance / int64(stride))}
		})
	}
	if op == "-" {
		stride = -stride
	}
	return r.join(t, x, y, func(a, b emu.Value) emu.Value { return emu.Value{Bits: extend(a.Bits+b.Bits*stride, t)} })
}
