package bytecode

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// constant spells the value of a type that has these bits.
func (s *syntax) constant(bits int64, t *Type) string {
	switch kind := t.Class(); {
	case t.isEnum():
		return enumConstant(bits, t)
	case kind == Bool && (bits == 0 || bits == 1):
		return strconv.FormatBool(bits == 1)
	case kind == Char && bits >= math.MinInt16 && bits <= math.MaxUint16:
		return "'" + escape(rune(uint16(bits)), '\'') + "'"
	case kind == Float:
		return s.floating(float64(math.Float32frombits(uint32(bits))), 32)
	case kind == Double:
		return s.floating(math.Float64frombits(uint64(bits)), 64)
	case kind >= Object && bits == 0:
		return "null"
	case kind == Long && t.Unsigned:
		return unsigned(uint64(bits)) + "UL"
	case kind == Long:
		return signed(bits) + "L"
	case kind == Int && t.Unsigned && bits < 0:
		return unsigned(uint64(uint32(bits))) + "u"
	}
	return signed(bits)
}

func signed(value int64) string {
	if value < 0 {
		return strconv.FormatInt(value, 10)
	}
	return unsigned(uint64(value))
}

// maxDecimalMask is the largest mask that is well known in decimal.
const maxDecimalMask = 0xfff

// unsigned uses hex for what looks like a mask, such as 0x7FFF or 0x8000.
func unsigned(value uint64) string {
	if hex := strconv.FormatUint(value, 16); value > maxDecimalMask && len(strings.Trim(hex, "0f")) <= 1 {
		return "0x" + strings.ToUpper(hex)
	}
	return strconv.FormatUint(value, 10)
}

// Floats of a size between these are written without an exponent.
const minPlain, maxPlain = 1e-4, 1e15

func (s *syntax) floating(value float64, width int) string {
	class, suffix := s.double, ""
	if width == 32 {
		class, suffix = s.float, "f"
	}
	switch {
	case math.IsNaN(value):
		return class + ".NaN"
	case math.IsInf(value, 1):
		return class + "." + s.infinity
	case math.IsInf(value, -1):
		return class + "." + s.negativeInfinity
	}
	format := byte('g')
	if size := math.Abs(value); size >= minPlain && size < maxPlain {
		format = 'f'
	}
	text := strconv.FormatFloat(value, format, -1, width)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text + suffix
}

func enumConstant(bits int64, t *Type) string {
	index := func(value int64) int {
		return slices.IndexFunc(t.Members, func(c Constant) bool { return c.Value == value })
	}
	if i := index(bits); i >= 0 {
		return t.Name + "." + Name(t.Members[i].Name)
	}
	var flags []string
	rest := bits
	for _, c := range t.Members {
		isOneBit := c.Value > 0 && c.Value&(c.Value-1) == 0
		if isOneBit && rest&c.Value != 0 {
			flags = append(flags, t.Name+"."+Name(c.Name))
			rest &^= c.Value
		}
	}
	// An enum with members for both 3 and 5 is a run of numbers, and no set of flags.
	counts := index(3) >= 0 && index(5) >= 0
	switch {
	case bits == 0:
		return "0"
	case rest == 0 && !counts:
		return strings.Join(flags, " | ")
	case bits < 0:
		return fmt.Sprintf("(%s)(%d)", t.Name, bits)
	}
	return fmt.Sprintf("(%s)%d", t.Name, bits)
}
