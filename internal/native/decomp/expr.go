package decomp

import (
	"math"
	"math/bits"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// value returns v where it is an operand.
func (g *generator) value(v *ssa.Value) operand {
	if part := g.bound[v]; part != nil {
		return g.typed(part.Copy(), v)
	}
	if v.HasVariable() && v != g.defining {
		return g.typed(reference(g.variable(v)), v)
	}
	g.defining = nil
	switch {
	case v.IsConst():
		return g.naturalNumber(v)
	case v.Op == ir.Undef:
		return operand{g.undefined(), true, true}
	case v.Op == ssa.Canary:
		return g.typed(g.helperName("stack_guard", ctype.Integer(int(v.Size), false)), v)
	case v.Block == nil:
		return operand{Expr: g.address(v.AsOperand(), nil)}
	case v.Op.IsCompare():
		return operand{g.comparison(v), true, true}
	case v.Op >= ir.FAdd && v.Op <= ir.FToU:
		return g.floatOperation(v)
	}
	switch v.Op {
	case ir.Load:
		return g.typed(g.place(v.Args[0], g.types.Of(v), false), v)
	case ir.Add, ir.Sub:
		return g.sum(v)
	case ir.Mul, ir.Neg, ir.Not, ir.Shl:
		return g.wrapping(v)
	case ir.And, ir.Or, ir.Xor:
		return g.bitwise(v)
	case ir.DivU, ir.RemU, ir.ShrU, ir.DivS, ir.RemS, ir.ShrS:
		return g.dividing(v)
	case ir.BoolNot:
		return operand{tidy.Not(g.condition(v.Args[0])), true, true}
	case ir.Select:
		return g.choice(v, nil)
	case ir.ZeroExt, ir.SignExt, ir.Extract, ir.Concat:
		return g.resized(v)
	case ir.Call, ssa.Result:
		return g.result(v)
	}
	return g.namedOperation(v)
}

// define returns v's own operation as a value of type t.
func (g *generator) define(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	g.defining = v
	return g.as(v, t)
}

// arithmetic joins two operands with an operator that wraps.
func (g *generator) arithmetic(op string, x, y operand, size int) operand {
	if usual(x.Type, y.Type).Size < size {
		if x.Kind == csyntax.Number && y.Kind != csyntax.Number && op != "<<" {
			y = widened(y, size)
		} else {
			x = widened(x, size)
		}
	}
	t := usual(x.Type, y.Type)
	return operand{binary(op, t, x.Expr, y.Expr), t.Size == size && !t.Signed, t.Size == size && t.Signed}
}

// within refines the result of an operation whose operands are small enough not to overflow an int.
func (g *generator) within(op string, x, y operand, v *ssa.Value) operand {
	a, b := v.Args[0].Max(), v.Args[1].Max()
	if x.zero && y.zero && a <= math.MaxInt32 && b <= math.MaxInt32 {
		if bound := either(op == "+", a+b, a*b); bound <= min(math.MaxInt32, ir.Mask(int(v.Size))) {
			return exact(binary(op, usual(x.Type, y.Type), x.Expr, y.Expr), v, true, false)
		}
	}
	o := g.arithmetic(op, x, y, int(v.Size))
	return exact(o.Expr, v, o.zero, o.sign)
}

func (g *generator) sum(v *ssa.Value) operand {
	size, x, y := int(v.Size), v.Args[0], v.Args[1]
	if size == g.word {
		if sum := v.Sum(); g.types.Base(sum) >= 0 {
			return operand{Expr: g.address(sum, nil)}
		}
	}
	if distance, ok := g.pointerDifference(v, 1); ok {
		return distance
	}
	left := g.integer(x)
	switch {
	case v.Op == ir.Sub:
		return g.arithmetic("-", left, g.integer(y), size)
	case y.IsConst() && y.Int() < 0 && (y.Int() > -1<<20 || looksDecimal(uint64(-y.Int()))):
		return g.arithmetic("-", left, beside(operand{integerLiteral(-y.Int()), true, true}, left.Expr), size)
	case y.IsConst():
		return g.within("+", left, g.number(y, false), v)
	}
	return g.within("+", left, g.integer(y), v)
}

// pointerDifference writes p - q for a distance in items of the given size.
func (g *generator) pointerDifference(v *ssa.Value, item int) (operand, bool) {
	if v.Op != ir.Sub {
		return operand{}, false
	}
	var ends [2]*ssa.Value
	for i, a := range v.Args {
		if a.Op == ir.Extract && a.Imm == 0 && a.Inlined && item == 1 {
			a = a.Args[0]
		}
		if ends[i] = a; a.IsConst() || a.Op == ir.Undef || a.Size == 0 {
			return operand{}, false
		}
		if t := g.types.Of(a); t.Kind != ctype.Pointer || t.Elem.Size != item && (item > 1 || a.Op != ir.Call && a.Op != ssa.Local) {
			return operand{}, false
		}
	}
	x, y := g.value(ends[0]), g.value(ends[1])
	t := g.decayed(x.Expr)
	if t.Kind != ctype.Pointer || t.Elem.Size != item {
		t = g.pointerTo(ctype.Integer(item, false))
	}
	same := func(o operand, a *ssa.Value) *csyntax.Expr {
		if !ctype.Same(g.decayed(o.Expr), t) {
			return cast(t, g.toPointer(o, a, t))
		}
		return o.Expr
	}
	return operand{binary("-", ctype.Integer(g.word, true), same(x, ends[0]), same(y, ends[1])), false, int(v.Size) == g.word}, true
}

func (g *generator) wrapping(v *ssa.Value) operand {
	size, x := int(v.Size), g.integer(v.Args[0])
	switch v.Op {
	case ir.Neg, ir.Not:
		op := "-"
		if v.Op == ir.Not {
			op = "~"
		}
		x = widened(x, size)
		return g.typed(prefix(op, promoted(x.Type), x.Expr), v)
	case ir.Shl:
		return g.shiftLeft(x, g.unsigned(v.Args[1]), v)
	}
	y := v.Args[1]
	if y.IsConst() && bits.OnesCount64(y.Imm) == 1 && y.Imm >= 256 {
		return g.asShift(x, v)
	}
	return g.within("*", x, g.integer(y), v)
}

func (g *generator) shiftLeft(x, count operand, v *ssa.Value) operand {
	x = widened(x, int(v.Size))
	return g.typed(binary("<<", promoted(x.Type), x.Expr, count.Expr), v)
}

// shifted writes a multiplication by a power of two as the shift that it is among bit operations.
func (g *generator) shifted(v *ssa.Value) operand {
	if v.Op != ir.Mul || !v.Inlined || !v.Args[1].IsConst() || bits.OnesCount64(v.Args[1].Imm) != 1 {
		return g.integer(v)
	}
	return g.asShift(g.integer(v.Args[0]), v)
}

func (g *generator) asShift(x operand, v *ssa.Value) operand {
	k := bits.TrailingZeros64(v.Args[1].Imm)
	count := operand{Expr: integerLiteral(int64(k))}
	if x.zero && bits.Len64(v.Args[0].Max())+k < min(32, 8*int(v.Size)+1) {
		return exact(binary("<<", promoted(x.Type), x.Expr, count.Expr), v, true, false)
	}
	return g.shiftLeft(x, count, v)
}

func (g *generator) bitwise(v *ssa.Value) operand {
	a, b := v.Args[0], v.Args[1]
	if v.Size == 1 && a.IsBool() && b.IsBool() && !b.IsConst() {
		if v.Op == ir.Xor {
			return operand{binary("!=", intType, g.unsigned(a).Expr, g.unsigned(b).Expr), true, true}
		}
		op := either(v.Op == ir.And, "&&", "||")
		return operand{binary(op, intType, g.condition(a), g.condition(b)), true, true}
	}
	x := g.shifted(a)
	var y operand
	if b.IsConst() {
		y = g.maskLiteral(b)
	} else {
		y = g.shifted(b)
	}
	op := [...]string{"&", "|", "^"}[v.Op-ir.And]
	t := usual(x.Type, y.Type)
	zero := x.zero && y.zero || v.Op == ir.And && (x.zero || y.zero)
	// A narrow negative operand would lose its upper bits beside a narrow unsigned one.
	if sign := x.sign && y.sign && t.Signed; zero || sign {
		return exact(binary(op, t, x.Expr, y.Expr), v, zero, sign)
	}
	o := g.arithmetic(op, x, y, int(v.Size))
	return exact(o.Expr, v, o.zero, o.sign)
}

// dividing writes the operations whose result depends on the operands' signs.
func (g *generator) dividing(v *ssa.Value) operand {
	a, b, size := v.Args[0], v.Args[1], int(v.Size)
	signed := v.Op == ir.DivS || v.Op == ir.RemS || v.Op == ir.ShrS
	read := g.unsigned
	if signed {
		read = g.signed
	}
	if v.Op == ir.ShrU || v.Op == ir.ShrS {
		if b.IsConst() && b.Imm <= 3 && a.Inlined && signed {
			if distance, ok := g.pointerDifference(a, 1<<b.Imm); ok {
				return distance
			}
		}
		x := read(a)
		if b.Max() >= 8*uint64(promoted(x.Type).Size) {
			x = widened(x, size)
		}
		return exact(binary(">>", promoted(x.Type), x.Expr, g.unsigned(b).Expr), v, !signed, signed)
	}
	x, y := read(a), read(b)
	if b.IsConst() && b.NonNegative() && b.Imm < 1<<16 {
		y.Expr = literal(b.Imm, false, false)
	}
	if signed && !b.IsConst() && usual(x.Type, y.Type).Size < size {
		x = widened(x, size)
	}
	op := either(v.Op == ir.DivU || v.Op == ir.DivS, "/", "%")
	return exact(binary(op, usual(x.Type, y.Type), x.Expr, y.Expr), v, !signed, signed)
}

func (g *generator) resized(v *ssa.Value) operand {
	x := v.Args[0]
	switch v.Op {
	case ir.ZeroExt:
		return operand{g.unsigned(x).Expr, true, true}
	case ir.SignExt:
		return exact(g.signed(x).Expr, v, false, true)
	case ir.Concat:
		high := g.shiftLeft(g.integer(x), operand{Expr: integerLiteral(4 * int64(v.Size))}, v)
		return g.arithmetic("|", high, g.unsigned(v.Args[1]), int(v.Size))
	}
	o := g.integer(x)
	if v.Imm > 0 {
		if !o.zero && !o.sign || uint64(promoted(o.Type).Size) <= v.Imm {
			o = widened(o, int(x.Size))
		}
		o.Expr = binary(">>", promoted(o.Type), o.Expr, integerLiteral(8*int64(v.Imm)))
	}
	top := v.Imm+uint64(v.Size) == uint64(x.Size)
	if o.Type.Size == int(v.Size) {
		return g.typed(o.Expr, v)
	}
	return exact(o.Expr, v, o.zero && x.Max()>>(8*v.Imm) <= ir.Mask(int(v.Size)), o.sign && top)
}

func either[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}
