package decomp

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

var floatOperators = map[ir.Opcode]string{
	ir.FAdd: "+", ir.FSub: "-", ir.FMul: "*", ir.FDiv: "/", ir.FEq: "==", ir.FLess: "<", ir.FLessEq: "<=",
}

// The names in <math.h>, for a double.
var (
	mathFunctions = map[ir.Opcode]string{ir.FAbs: "fabs", ir.FSqrt: "sqrt", ir.FMulAdd: "fma"}
	roundings     = [...]string{
		ir.RoundEven: "nearbyint", ir.RoundDown: "floor", ir.RoundUp: "ceil",
		ir.RoundZero: "trunc", ir.RoundAway: "round",
	}
)

func isFloatOperation(op ir.Opcode) bool { return op >= ir.FAdd && op <= ir.FToU }

// floatOperation writes an operation on floats. A float operand's C type may be
// narrower than its value when the widening is exact and C does it unasked.
func (g *generator) floatOperation(v *ssa.Value) operand {
	a, t := v.Args[0], ctype.FloatOf(int(v.Size))
	switch v.Op {
	case ir.FFromS:
		return operand{Expr: cast(t, g.signed(a).Expr)}
	case ir.FFromU:
		return operand{Expr: cast(t, g.unsigned(a).Expr)}
	case ir.FToS, ir.FToU:
		return g.typed(cast(ctype.Integer(int(v.Size), v.Op == ir.FToS), g.float(a)), v)
	case ir.FConvert:
		return operand{Expr: cast(t, g.float(a))}
	case ir.FNeg:
		x := g.float(a)
		return operand{Expr: prefix("-", x.Type, x)}
	case ir.FUnordered:
		// x != x is the usual test for NaN.
		if a == v.Args[1] && !a.Inlined {
			return natural(binary("!=", intType, g.float(a), g.float(a)))
		}
		return natural(g.helper("isunordered", intType, g.float(a), g.float(v.Args[1])))
	}
	op, hasOperator := floatOperators[v.Op]
	if !hasOperator {
		return operand{Expr: g.mathCall(v, t)}
	}
	x, y := g.floatPair(a, v.Args[1])
	switch {
	case !v.Op.IsFloatCompare():
		return operand{Expr: binary(op, t, x, y)}
	case x.Kind == csyntax.Number:
		return natural(binary(tidy.Mirrored(op), intType, y, x))
	}
	return natural(binary(op, intType, x, y))
}

// mathCall writes an operation on floats of type t as a call of the C library.
func (g *generator) mathCall(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	name := mathFunctions[v.Op]
	if v.Op == ir.FRound {
		name = roundings[v.Imm]
	}
	switch {
	case v.Size == floatSize:
		name += "f"
	case isExtended(v):
		name += "l"
	}
	var args []*csyntax.Expr
	for _, a := range v.Args {
		args = append(args, implicit(g.float(a), t))
	}
	return g.library(name, args...)
}

// implicit drops a conversion to the float type t, for a place where C converts to t anyway.
// One that rounds a wider float stays, for the reader's sake.
func implicit(e *csyntax.Expr, t *ctype.Type) *csyntax.Expr {
	convertsToIt := e.Kind == csyntax.Cast && isFloat(t) && ctype.Same(e.Type, t)
	if convertsToIt && (e.X.Type.IsInteger() || e.X.Type.Size < t.Size) {
		return e.X
	}
	return e
}

// floatPair returns two operands of which at least one has the operation's type.
func (g *generator) floatPair(a, b *ssa.Value) (x, y *csyntax.Expr) {
	t := ctype.FloatOf(int(a.Size))
	x, y = g.float(a), g.float(b)
	if !ctype.Same(x.Type, t) && !ctype.Same(y.Type, t) {
		x = cast(t, x)
	}
	if ctype.Same(y.Type, t) && y.Kind != csyntax.Cast {
		x = implicit(x, t)
	} else if ctype.Same(x.Type, t) {
		y = implicit(y, t)
	}
	return wholeNumber(x, y), wholeNumber(y, x)
}

// A floatFormat says how literals of one float type are spelled.
type floatFormat struct {
	t         *ctype.Type
	suffix    string
	nan       uint64 // the bits that NAN converts to
	minNormal float64
}

var (
	singleFormat = floatFormat{t: ctype.Float32, suffix: "f", nan: 0x7fc00000, minNormal: 0x1p-126}
	doubleFormat = floatFormat{t: ctype.Float64, nan: 0x7ff8000000000000, minNormal: 0x1p-1022}
)

// A float between these is written without an exponent.
const (
	minPlainFloat = 1e-4
	maxPlainFloat = 1e15
)

// floatLiteral spells the float with the given bits.
func (g *generator) floatLiteral(raw uint64, size int) *csyntax.Expr {
	format, x := doubleFormat, math.Float64frombits(raw)
	if size == floatSize {
		format, x = singleFormat, float64(math.Float32frombits(uint32(raw)))
	}
	magnitude := math.Abs(x)
	// A number this small is more likely a mask or an integer, kept in a float's register.
	looksLikeBits := x != 0 && magnitude < format.minNormal && bits.OnesCount64(raw) > 1
	switch {
	case raw == format.nan:
		return g.helperName("NAN", ctype.Float32)
	case math.IsNaN(x), looksLikeBits:
		return g.helper("as_"+format.t.String(), format.t, hexadecimal(raw))
	case math.IsInf(x, 1):
		return g.helperName("INFINITY", ctype.Float32)
	case math.IsInf(x, -1):
		return prefix("-", ctype.Float32, g.helperName("INFINITY", ctype.Float32))
	}
	style := byte('g')
	if magnitude >= minPlainFloat && magnitude < maxPlainFloat {
		style = 'f'
	}
	text := strconv.FormatFloat(x, style, -1, 8*size)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return &csyntax.Expr{Kind: csyntax.Number, Type: format.t, Value: raw, Text: text + format.suffix}
}

// wholeNumber drops the fraction of a small float literal beside a float of its
// type, where C converts the integer back: x * 2 for x * 2.0.
func wholeNumber(e, other *csyntax.Expr) *csyntax.Expr {
	// An integer of this many bits is exact in any float.
	const exactBits = 24
	isConverted := other.Kind != csyntax.Number && isFloat(other.Type) && other.Type.Size >= e.Type.Size
	if e.Kind != csyntax.Number || !isConverted {
		return e
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSuffix(e.Text, "f"), ".0"), 10, exactBits)
	isNegativeZero := n == 0 && e.Value != 0
	if err != nil || isNegativeZero {
		return e
	}
	return literal(uint64(max(n, -n)), n < 0, false)
}
