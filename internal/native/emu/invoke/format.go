package invoke

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
)

// maxFormatted bounds the text of one printf, whatever widths it asks for.
const maxFormatted = 16 << 20

// A directive is one conversion of a format string.
type directive struct {
	flags            string
	width, precision int // the precision is negative when not given
	length           string
	verb             byte
}

func (d *directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

// parseDirective reads what follows a percent sign, and returns the rest of the format.
func parseDirective(format string, arguments reader) (d directive, rest string) {
	take := func(set string) string {
		n := len(format) - len(strings.TrimLeft(format, set))
		taken := format[:n]
		format = format[n:]
		return taken
	}
	number := func() int {
		if take("*") != "" {
			return int(int32(arguments.read(false, 4)))
		}
		n, _ := strconv.ParseInt(take("0123456789"), 10, 32) // 0 when empty, the nearest when too large
		return int(n)
	}
	d.flags = take("-+ #0'")
	d.width = number()
	d.precision = -1
	if d.width < 0 {
		d.flags, d.width = d.flags+"-", -d.width
	}
	if take(".") != "" {
		d.precision = number()
	}
	d.length = take("hlLqjztI")
	if d.length == "I" {
		d.length += take("2346")
	}
	if format != "" {
		d.verb, format = format[0], format[1:]
	}
	return d, format
}

func (c *call) format(format []byte, arguments reader) []byte {
	var out []byte
	for rest := string(format); rest != "" && !c.failed(); {
		literal, after, more := strings.Cut(rest, "%")
		out = append(out, literal...)
		if !more {
			break
		}
		var d directive
		d, rest = parseDirective(after, arguments)
		if len(out)+d.width > maxFormatted || d.verb != 's' && d.precision > maxFormatted {
			c.halt(UnmodelledCall, c.name+" of more than 16 MiB")
			break
		}
		prefix, body := c.convert(&d, arguments)
		padding := max(d.width-len(prefix)-len(body), 0)
		switch {
		case d.has('-'):
			body += strings.Repeat(" ", padding)
		case d.has('0'):
			prefix += strings.Repeat("0", padding)
		default:
			out = append(out, bytes.Repeat([]byte{' '}, padding)...)
		}
		out = append(append(out, prefix...), body...)
		c.Charge(uint64(padding+len(body)) / 16)
	}
	return out
}

// convert gives a directive's text in two parts, between which zeros pad.
func (c *call) convert(d *directive, arguments reader) (prefix, body string) {
	switch {
	case d.verb == '%':
		return "", "%"
	case strings.IndexByte("diuoxX", d.verb) >= 0:
		size := c.integerSize(d.length)
		return d.integer(arguments.read(false, max(size, 4))&ir.Mask(size), size)
	case d.length != "" && d.length != "l":
	case strings.IndexByte("fFeEgG", d.verb) >= 0:
		return d.float(math.Float64frombits(arguments.read(true, 8)))
	case d.length != "":
	case d.verb == 'c':
		return "", string([]byte{byte(arguments.read(false, 4))})
	case d.verb == 's':
		if s := arguments.read(false, c.word); s != 0 {
			return "", string(c.text(s, uint64(d.precision)))
		}
		return "", "(null)"
	case d.verb == 'p':
		v := arguments.read(false, c.word)
		if c.program.Platform.System == abi.Windows {
			return (&directive{verb: 'X', precision: 2 * c.word}).integer(v, c.word)
		}
		if v == 0 && c.program.Platform.System != abi.Apple {
			return "", "(nil)"
		}
		return "0x", strconv.FormatUint(v, 16)
	}
	c.halt(UnmodelledCall, c.name+" with the conversion "+strconv.QuoteToASCII("%"+d.length+string(d.verb)))
	return "", ""
}

func (c *call) integerSize(length string) int {
	switch length {
	case "hh":
		return 1
	case "h":
		return 2
	case "", "I32":
		return 4
	case "l":
		return c.longSize()
	case "z", "t", "I":
		return c.word
	}
	return 8
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d *directive) padWithSpaces() { d.flags = strings.ReplaceAll(d.flags, "0", "") }

// cased follows the case of the verb.
func (d *directive) cased(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d *directive) integer(v uint64, size int) (prefix, digits string) {
	base := 10
	switch d.verb {
	case 'd', 'i':
		signed := ir.Signed(v, size)
		prefix, v = d.sign(signed < 0), uint64(max(signed, -signed))
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has('#') && v != 0 {
			prefix = d.cased("0x")
		}
	}
	if v != 0 || d.precision != 0 {
		digits = d.cased(strconv.FormatUint(v, base))
	}
	if d.precision >= 0 {
		d.padWithSpaces()
		digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	}
	if base == 8 && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return prefix, digits
}

func (d *directive) float(f float64) (sign, digits string) {
	sign, f = d.sign(math.Signbit(f)), math.Abs(f)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		d.padWithSpaces()
		return sign, d.cased(strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'f', 0, 64), "+")))
	}
	style, precision := d.verb|0x20, d.precision
	if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		style, precision = 'e', max(precision, 1)-1
		_, written, _ := strings.Cut(strconv.FormatFloat(f, style, precision, 64), "e")
		if exponent, _ := strconv.Atoi(written); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(f, style, precision, 64), "e")
	switch {
	case d.has('#') && precision == 0:
		digits += "."
	case general && !d.has('#') && precision > 0:
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if scientific {
		digits += d.cased("e") + exponent
	}
	return sign, digits
}
