package invoke

// A class is one of the tests of <ctype.h>, in the C locale, with its bit in each system's table.
type class struct {
	name         string
	glibc, apple uint64
	ranges       string // pairs of first and last
}

var classes = [...]class{
	{"isupper", 0x100, 0x8000, "AZ"},
	{"islower", 0x200, 0x1000, "az"},
	{"isalpha", 0x400, 0x100, "AZaz"},
	{"isdigit", 0x800, 0x400, "09"},
	{"isxdigit", 0x1000, 0x10000, "09AFaf"},
	{"isspace", 0x2000, 0x4000, "\t\r  "},
	{"isprint", 0x4000, 0x40000, " ~"},
	{"isgraph", 0x8000, 0x800, "!~"},
	{"isblank", 0x1, 0x20000, "\t\t  "},
	{"iscntrl", 0x2, 0x200, "\x00\x1f\x7f\x7f"},
	{"ispunct", 0x4, 0x2000, "!/:@[`{~"},
	{"isalnum", 0x8, 0, "09AZaz"},
}

func (k class) holds(b int) bool {
	for i := 0; i < len(k.ranges); i += 2 {
		if b >= int(k.ranges[i]) && b <= int(k.ranges[i+1]) {
			return true
		}
	}
	return false
}

func classBits(b int) (glibc, apple uint64) {
	for _, k := range classes {
		if k.holds(b) {
			glibc, apple = glibc|k.glibc, apple|k.apple
		}
	}
	return glibc, apple
}

func toLower(b int) int {
	if b >= 'A' && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

func toUpper(b int) int {
	if b >= 'a' && b <= 'z' {
		return b + 'A' - 'a'
	}
	return b
}

// characterTable returns the address of a pointer into a table of glibc's, which runs from -128 to 255.
func (c *call) characterTable(size int, entry func(b int) int) uint64 {
	pointer := c.variable(c.name, uint64(8+384*size))
	if c.loadWord(pointer) == 0 {
		for b := -128; b < 256; b++ {
			index := b & 0xff
			if b == -1 { // EOF
				index = b
			}
			c.Memory.Store(pointer+uint64(8+(b+128)*size), size, uint64(entry(index)))
		}
		c.storeWord(pointer, pointer+uint64(8+128*size))
	}
	return pointer
}

// runeLocale builds Apple's _DefaultRuneLocale, whose table the inline tests index.
func (p *process) runeLocale() uint64 {
	const types, lower, upper = 60, 60 + 1024, 60 + 2048
	locale := p.heap.reserve(4096)
	for b := range 256 {
		_, bits := classBits(b)
		p.Memory.Store(locale+uint64(types+4*b), 4, bits)
		p.Memory.Store(locale+uint64(lower+4*b), 4, uint64(toLower(b)))
		p.Memory.Store(locale+uint64(upper+4*b), 4, uint64(toUpper(b)))
	}
	return locale
}

func addCharacters(l library) {
	for _, k := range classes {
		l.stateful(k.name, func(c *call) uint64 { bits, _ := classBits(c.intArg()); return bits & k.glibc })
	}
	l.stateful("tolower __tolower", func(c *call) uint64 { return uint64(toLower(c.intArg())) })
	l.stateful("toupper __toupper", func(c *call) uint64 { return uint64(toUpper(c.intArg())) })
	l.pure("__maskrune", func(c *call) uint64 { _, bits := classBits(c.intArg()); return bits & c.arg() })
	l.stateful("__ctype_tolower_loc", func(c *call) uint64 { return c.characterTable(4, toLower) })
	l.stateful("__ctype_toupper_loc", func(c *call) uint64 { return c.characterTable(4, toUpper) })
	l.stateful("__ctype_b_loc", func(c *call) uint64 {
		return c.characterTable(2, func(b int) int { bits, _ := classBits(b); return int(bits) })
	})
}
