package decomp

import (
	"math"
	"strconv"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// looksDecimal guesses whether a programmer would have written n in decimal.
func looksDecimal(n uint64) bool {
	const (
		alwaysDecimal = 256
		small         = 10_000
		mostCounts    = 0x8000
		large         = 1 << 20
	)
	endsInZeroByte := n&0xff == 0
	isMask := n&(n+1) == 0      // 0x3ff
	isSingleBit := n&(n-1) == 0 // 4096
	switch {
	case n <= alwaysDecimal:
		return true
	case n%1000 == 0, n%100 == 0 && !endsInZeroByte: // 86400, but 0x6400
		return true
	case n < small && !isMask && (isSingleBit || !endsInZeroByte): // 365 and 1024, but 0x300
		return true
	case n < large: // 12345, but 0x3040 and 0x30ff
		return n < mostCounts && n&0xf != 0 && n&0xff != 0xff
	}
	return strings.Contains(strconv.FormatUint(n, 10), "00000") // 1000000007
}

// looksNegative guesses whether a programmer would have written n with a minus sign, rather than as bits.
func looksNegative(n, limit int64) bool {
	return n < 0 && (n > -limit || looksDecimal(uint64(-n)))
}

func decimal(n uint64) *csyntax.Expr { return literal(n, false, false) }

func hexadecimal(n uint64) *csyntax.Expr { return literal(n, false, true) }

// unsignedLiteral spells n in the base that suits it.
func unsignedLiteral(n uint64) *csyntax.Expr { return literal(n, false, !looksDecimal(n)) }

// integerLiteral spells n in the base that suits it.
func integerLiteral(n int64) *csyntax.Expr {
	if n < 0 {
		return literal(uint64(-n), true, !looksDecimal(uint64(-n)))
	}
	return unsignedLiteral(uint64(n))
}

// literal spells a magnitude, with the type that C gives that spelling. It uses the other base where it must.
func literal(n uint64, negative, hex bool) *csyntax.Expr {
	// In hexadecimal such a number is an unsigned int, which cannot be negated. In decimal it is a long.
	fitsOnlyUnsigned := n > math.MaxInt32 && n <= math.MaxUint32
	switch {
	case n > math.MaxInt64:
		hex = true // no decimal literal is unsigned
	case n <= 9, negative && fitsOnlyUnsigned:
		hex = false
	}
	e := &csyntax.Expr{Kind: csyntax.Number, Value: n, Text: strconv.FormatUint(n, 10), Type: intType}
	if hex {
		e.Text = "0x" + strconv.FormatUint(n, 16)
	}
	switch {
	case n <= math.MaxInt32:
	case fitsOnlyUnsigned && hex:
		e.Type = ctype.Integer(intSize, false)
	default:
		e.Type = ctype.Integer(longLongSize, n <= math.MaxInt64)
	}
	if negative {
		e.Text = "-" + e.Text
		e.Value = -n & ir.Mask(e.Type.Size)
	}
	return e
}

// number spells a constant as signed or as unsigned.
func (g *generator) number(v *ssa.Value, signed bool) operand {
	if !signed {
		return exactUnsigned(unsignedLiteral(v.Imm), v)
	}
	// Its magnitude fits no signed type.
	if v.Int() == math.MinInt64 {
		return operand{Expr: cast(ctype.Integer(longLongSize, true), hexadecimal(v.Imm)), sign: true}
	}
	e := integerLiteral(v.Int())
	if !e.Type.Signed {
		e = decimal(v.Imm)
	}
	return exactSigned(e, v)
}

const (
	// maxNegative bounds the n for which a constant of an int or more is always written -n.
	maxNegative = 1 << 21
	// minNarrowNegative is the least that a byte or a short is taken for: -1 and -2 are codes, 0xfd is data.
	minNarrowNegative = -2
	// minUnsignedNegative is the least that is assigned to an unsigned type with its sign, as in size_t n = -1.
	minUnsignedNegative = -256
	// minComplement is the least mask that is written by the bits that it clears: x & ~0xffff.
	minComplement = -0x10000
)

// naturalNumber spells a constant whose sign does not matter.
func (g *generator) naturalNumber(v *ssa.Value) operand {
	n := v.Int()
	if v.Size < intSize {
		return g.number(v, n < 0 && n >= minNarrowNegative)
	}
	return g.number(v, looksNegative(n, maxNegative))
}

// maskLiteral spells an operand of a bitwise operation.
func (g *generator) maskLiteral(v *ssa.Value) operand {
	if n := v.Int(); n < 0 && n >= minComplement && v.Size >= intSize {
		return exactSigned(prefix("~", intType, hexadecimal(uint64(^n))), v)
	}
	// These wrap an index or the count of a shift, and are known by their decimal names.
	if v.Imm <= 15 || v.Imm == 31 || v.Imm == 63 {
		return exactUnsigned(decimal(v.Imm), v)
	}
	return exactUnsigned(hexadecimal(v.Imm), v)
}

var characterEscapes = map[uint64]string{'\t': `\t`, '\n': `\n`, '\r': `\r`, '\\': `\\`, '\'': `\'`}

// character spells a constant that stands next to text. It returns nil for one that is no usual character.
func character(n uint64) *csyntax.Expr {
	text, isEscaped := characterEscapes[n]
	if !isEscaped {
		if n < ' ' || n > '~' {
			return nil
		}
		text = string(rune(n))
	}
	return &csyntax.Expr{Kind: csyntax.Number, Type: intType, Value: n, Text: "'" + text + "'"}
}

// beside spells a constant as a character when other is one.
func beside(c operand, other *csyntax.Expr) operand {
	for other.Kind == csyntax.Cast {
		other = other.X
	}
	if c.Kind != csyntax.Number || other.Type.Size != 1 || other.Type.Kind == ctype.Bool {
		return c
	}
	// Beside a byte that is not known to be text, 9, 32, 63 and 64 are more likely counts.
	mayBeCount := c.Value <= ' ' || c.Value == '?' || c.Value == '@'
	if mayBeCount && other.Type.Kind != ctype.Char {
		return c
	}
	if e := character(c.Value); e != nil {
		c.Expr = e
	}
	return c
}

func (g *generator) null() *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Number, Text: "NULL", Type: g.pointerTo(ctype.VoidType)}
}

// constantAs spells a constant that is assigned to something of type t.
func (g *generator) constantAs(v *ssa.Value, t *ctype.Type) *csyntax.Expr {
	switch {
	case v.IsPadding():
		return g.helperName(csyntax.Unused, intType)
	case v.Op == ir.Undef:
		return g.undefined()
	case t.Kind == ctype.Pointer && v.Imm == 0:
		return g.null()
	case t.Kind == ctype.Pointer:
		return cast(t, g.naturalNumber(v).Expr)
	case t.IsExtended():
		return g.floatLiteral(v.Imm, int(v.Size))
	case t.Kind == ctype.Float:
		return g.floatLiteral(v.Imm&ir.Mask(t.Size), t.Size)
	case t.Size > int(v.Size):
		return g.number(v, false).Expr
	case t.Kind == ctype.Bool && v.Imm <= 1:
		return &csyntax.Expr{Kind: csyntax.Number, Type: intType, Value: v.Imm, Text: strconv.FormatBool(v.Imm == 1)}
	case t.Kind == ctype.Char && character(v.Imm) != nil:
		return character(v.Imm)
	case !t.Signed && (v.Size < intSize || v.Int() < minUnsignedNegative):
		return g.number(v, false).Expr
	}
	return g.naturalNumber(v).Expr
}
