package decomp

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// looksDecimal guesses whether a programmer would have written n in decimal.
func looksDecimal(n uint64) bool {
	switch {
	case n <= 256, n%100 == 0 && n&0xff != 0, n%1000 == 0, n < 10000 && n&(n+1) != 0 && (n&0xff != 0 || n&(n-1) == 0):
		return true
	case n < 1<<20:
		return n&0xf != 0 && n&0xff != 0xff && n < 0x8000
	}
	return strings.Contains(strconv.FormatUint(n, 10), "00000")
}

// literal spells a magnitude, with the type that C gives that spelling.
func literal(n uint64, negative, hex bool) *csyntax.Expr {
	e := &csyntax.Expr{Kind: csyntax.Number, Value: n, Text: strconv.FormatUint(n, 10), Type: intType}
	// A negated hexadecimal literal of these sizes would be unsigned.
	if hex = hex && n > 9 && (!negative || n <= math.MaxInt32 || n > math.MaxUint32) || n > math.MaxInt64; hex {
		e.Text = "0x" + strconv.FormatUint(n, 16)
	}
	switch {
	case n <= math.MaxInt32:
	case n <= math.MaxUint32 && hex:
		e.Type = ctype.Integer(4, false)
	default:
		e.Type = ctype.Integer(8, n <= math.MaxInt64)
	}
	if negative {
		e.Text, e.Value = "-"+e.Text, -n&ir.Mask(e.Type.Size)
	}
	return e
}

func integerLiteral(n int64) *csyntax.Expr {
	if n < 0 {
		return literal(uint64(-n), true, !looksDecimal(uint64(-n)))
	}
	return literal(uint64(n), false, !looksDecimal(uint64(n)))
}

// number spells a constant as signed or as unsigned.
func (g *generator) number(v *ssa.Value, signed bool) operand {
	if signed && v.Int() == math.MinInt64 {
		return operand{cast(ctype.Integer(8, true), literal(v.Imm, false, true)), false, true}
	}
	if signed {
		e := integerLiteral(v.Int())
		if !e.Type.Signed {
			e = literal(v.Imm, false, false)
		}
		return exact(e, v, false, true)
	}
	return exact(literal(v.Imm, false, !looksDecimal(v.Imm)), v, true, false)
}

// naturalNumber spells a constant whose sign does not matter.
func (g *generator) naturalNumber(v *ssa.Value) operand {
	n := v.Int()
	return g.number(v, n < 0 && (v.Size >= 4 && (n > -1<<21 || looksDecimal(uint64(-n))) || v.Size < 4 && n > -3))
}

// maskLiteral spells an operand of a bitwise operation.
func (g *generator) maskLiteral(v *ssa.Value) operand {
	if n := v.Int(); n < 0 && n >= -0x10000 && v.Size >= 4 {
		return exact(prefix("~", intType, literal(uint64(^n), false, true)), v, false, true)
	}
	return exact(literal(v.Imm, false, v.Imm > 15 && (v.Imm != 31 && v.Imm != 63)), v, true, false)
}

// character spells a constant that stands next to text.
func character(n uint64) *csyntax.Expr {
	var text string
	switch escape := strings.IndexByte("\t\n\r\\'", byte(n)); {
	case n > 0x7e:
		return nil
	case escape >= 0:
		text = `\` + `tnr\'`[escape:escape+1]
	case n < ' ':
		return nil
	default:
		text = string(rune(n))
	}
	return &csyntax.Expr{Kind: csyntax.Number, Type: intType, Value: n, Text: "'" + text + "'"}
}

// beside spells a constant as a character when other is one.
func beside(c operand, other *csyntax.Expr) operand {
	for other.Kind == csyntax.Cast {
		other = other.X
	}
	if c.Kind == csyntax.Number && other.Type.Size == 1 && other.Type.Kind != ctype.Bool && (other.Type.Kind == ctype.Char || c.Value != '@' && c.Value != ' ' && c.Value != '?') {
		if e := character(c.Value); e != nil && (c.Value >= ' ' || other.Type.Kind == ctype.Char) {
			c.Expr = e
		}
	}
	return c
}

func (g *generator) null() *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Number, Text: "NULL", Type: g.pointerTo(ctype.VoidType)}
}

func (g *generator) constantAs(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	switch {
	case v.Op == ir.Undef:
		return g.undefined()
	case t.Kind == ctype.Pointer && v.Imm == 0:
		return g.null()
	case t.Kind == ctype.Pointer:
		return cast(t, g.naturalNumber(v).Expr)
	case t.Kind == ctype.Float && t.Size == 10:
		return g.floatLiteral(v.Imm, int(v.Size))
	case t.Kind == ctype.Float:
		return g.floatLiteral(v.Imm&ir.Mask(t.Size), t.Size)
	case t.Size > int(v.Size):
		return g.number(v, false).Expr
	case t.Kind == ctype.Bool && v.Imm <= 1:
		return &csyntax.Expr{Kind: csyntax.Number, Type: intType, Value: v.Imm, Text: strconv.FormatBool(v.Imm == 1)}
	case t.Kind == ctype.Char && character(v.Imm) != nil:
		return character(v.Imm)
	case !t.Signed && (v.Size < 4 || v.Int() < -256):
		return g.number(v, false).Expr
	}
	return g.naturalNumber(v).Expr
}

func (g *generator) floatLiteral(raw uint64, size int) *csyntax.Expr {
	x, t, suffix := math.Float64frombits(raw), ctype.Float64, ""
	if size == 4 {
		x, t, suffix = float64(math.Float32frombits(uint32(raw))), ctype.Float32, "f"
	}
	e := &csyntax.Expr{Kind: csyntax.Number, Type: t, Value: raw}
	tiny := x != 0 && math.Abs(x) < 0x1p-1022 || size == 4 && x != 0 && math.Abs(x) < 0x1p-126
	switch {
	case raw == 0x7ff8000000000000, size == 4 && raw == 0x7fc00000:
		return g.helperName("NAN", ctype.Float32)
	case math.IsNaN(x) || tiny && bits.OnesCount64(raw) > 1:
		return g.helper("as_"+t.String(), t, literal(raw, false, true))
	case math.IsInf(x, 0):
		if e = g.helperName("INFINITY", ctype.Float32); x < 0 {
			e = prefix("-", ctype.Float32, e)
		}
		return e
	}
	if e.Text = strconv.FormatFloat(x, 'g', -1, 8*size); math.Abs(x) >= 1e-4 && math.Abs(x) < 1e15 {
		e.Text = strconv.FormatFloat(x, 'f', -1, 8*size)
	}
	if !strings.ContainsAny(e.Text, ".e") {
		e.Text += ".0"
	}
	e.Text += suffix
	return e
}

// wholeNumber drops the fraction of a small float literal beside a float of its
// type, where C converts the integer back.
func wholeNumber(e, other *csyntax.Expr) *csyntax.Expr {
	if e.Kind != csyntax.Number || other.Kind == csyntax.Number || other.Type.Kind != ctype.Float || other.Type.Size < e.Type.Size {
		return e
	}
	if n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSuffix(e.Text, "f"), ".0"), 10, 24); err == nil && (n != 0 || e.Value == 0) {
		return literal(uint64(max(n, -n)), n < 0, false)
	}
	return e
}
