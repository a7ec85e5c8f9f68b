package invoke

import (
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"rea/internal/native/ir"
)

const whitespace = " \t\n\v\f\r"

func addNumbers(l library) {
	// A size of 0 is that of a long.
	integer := func(names string, size int, signed, full bool) {
		l.add(names, model{stateful: true, run: func(c *call) {
			s := c.arg()
			end := uint64(0)
			base := 10
			size := size
			if full {
				end, base = c.arg(), c.intArg()
			}
			if size == 0 {
				size = c.longSize()
			}
			c.giveWide(c.parseInteger(s, end, base, size, signed))
		}})
	}
	integer("strtol __isoc23_strtol", 0, true, true)
	integer("strtoul __isoc23_strtoul", 0, false, true)
	integer("strtoll strtoimax _strtoi64 __isoc23_strtoll", 8, true, true)
	integer("strtoull strtoumax _strtoui64 __isoc23_strtoull", 8, false, true)
	integer("atoi atol", 0, true, false)
	integer("atoll _atoi64", 8, true, false)
	l.add("strtod", model{stateful: true, run: func(c *call) { c.parseFloat(c.arg(), c.arg(), 8) }})
	l.add("strtof", model{stateful: true, run: func(c *call) { c.parseFloat(c.arg(), c.arg(), 4) }})
	l.add("atof", model{stateful: true, run: func(c *call) { c.parseFloat(c.arg(), 0, 8) }})

	magnitude := func(c *call, size int) {
		v := ir.Signed(c.read(false, size), size)
		c.giveWide(uint64(max(v, -v)))
	}
	l.add("abs", model{run: func(c *call) { magnitude(c, 4) }})
	l.add("labs", model{run: func(c *call) { magnitude(c, c.longSize()) }})
	l.add("llabs imaxabs", model{run: func(c *call) { magnitude(c, 8) }})
	l.pure("htonl ntohl", func(c *call) uint64 { return uint64(bits.ReverseBytes32(uint32(c.intArg()))) })
	l.pure("htons ntohs", func(c *call) uint64 { return uint64(bits.ReverseBytes16(uint16(c.intArg()))) })
}

func (c *call) digitAt(address uint64) int {
	return int(uint8(strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyz", byte(toLower(int(c.byteAt(address)))))))
}

func (c *call) storeEnd(end, at uint64) {
	if end != 0 {
		c.storeWord(end, at)
	}
}

func (c *call) parseInteger(s, end uint64, base, size int, signed bool) uint64 {
	if base < 0 || base == 1 || base > 36 {
		c.setErrno(errInvalid)
		return 0
	}
	at := s + c.run(s, []byte(whitespace), true)
	negative := c.byteAt(at) == '-'
	if negative || c.byteAt(at) == '+' {
		at++
	}
	mayBeHex := base == 0 || base == 16
	switch zero := c.byteAt(at) == '0'; {
	case zero && mayBeHex && c.byteAt(at+1)|0x20 == 'x' && c.digitAt(at+2) < 16:
		base, at = 16, at+2
	case zero && base == 0:
		base = 8
	case base == 0:
		base = 10
	}
	var v, overflow uint64
	digits := c.count(unbounded, func(i uint64) bool {
		digit := c.digitAt(at + i)
		if digit < base {
			high, low := bits.Mul64(v, uint64(base))
			sum, carry := bits.Add64(low, uint64(digit), 0)
			v, overflow = sum, overflow|high|carry
		}
		return digit < base
	})
	if digits == 0 {
		at = s
	}
	c.storeEnd(end, at+digits)
	limit := ir.Mask(size)
	if signed {
		limit >>= 1
		if negative {
			limit++
		}
	}
	if overflow != 0 || v > limit {
		c.setErrno(errRange)
		return limit
	}
	if negative {
		return -v
	}
	return v
}

var floatSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?(0x([0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(p[+-]?\d+)?|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)`)
})

func (c *call) parseFloat(s, end uint64, size int) {
	at := s + c.run(s, []byte(whitespace), true)
	candidate := c.count(unbounded, func(i uint64) bool {
		return c.digitAt(at+i) < 36 || strings.IndexByte("+-.", c.byteAt(at+i)) >= 0
	})
	text := floatSyntax().FindString(strings.ToLower(string(c.bytes(at, candidate))))
	if text == "" {
		text = "0"
		c.storeEnd(end, s)
	} else {
		c.storeEnd(end, at+uint64(len(text)))
	}
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	f, err := strconv.ParseFloat(text, 8*size)
	if strings.HasSuffix(text, "nan") {
		f = math.NaN()
	} else if err != nil {
		c.setErrno(errRange)
	}
	c.giveFloat(f, size)
}
