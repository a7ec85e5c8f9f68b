package invoke

import (
	"bytes"
	"slices"
)

// The fortified variants take the size of the destination last, and are modelled without the check.

func addMemory(l library) {
	move := func(c *call) (to, size uint64) {
		to, from, size := c.arg(), c.arg(), c.arg()
		c.put(to, c.bytes(from, size))
		return to, size
	}
	l.pure("memcpy memmove __memcpy_chk __memmove_chk", func(c *call) uint64 { to, _ := move(c); return to })
	l.pure("mempcpy __mempcpy_chk", func(c *call) uint64 { to, size := move(c); return to + size })
	l.pure("memset __memset_chk", func(c *call) uint64 {
		to := c.arg()
		c.fill(to, byte(c.intArg()), c.arg())
		return to
	})
	l.pure("bzero __bzero explicit_bzero __explicit_bzero_chk", func(c *call) uint64 {
		c.fill(c.arg(), 0, c.arg())
		return 0
	})
	l.pure("memset_pattern16", func(c *call) uint64 {
		to, pattern := c.arg(), c.bytes(c.arg(), 16)
		return c.count(c.arg(), func(i uint64) bool { c.Memory.Store(to+i, 1, uint64(pattern[i%16])); return true })
	})
	l.pure("memcmp bcmp", func(c *call) uint64 { return c.compare(c.arg(), c.arg(), c.arg(), false, same) })
	l.pure("memchr", func(c *call) uint64 { return c.scan(c.arg(), byte(c.intArg()), c.arg()) })
	l.pure("rawmemchr", func(c *call) uint64 { return c.scan(c.arg(), byte(c.intArg()), unbounded) })
	l.pure("memrchr", func(c *call) uint64 {
		s, b := c.arg(), byte(c.intArg())
		return found(s, bytes.LastIndexByte(c.bytes(s, c.arg()), b))
	})
	l.pure("memmem", func(c *call) uint64 {
		s := c.arg()
		return found(s, bytes.Index(c.bytes(s, c.arg()), c.bytes(c.arg(), c.arg())))
	})
}

func addStrings(l library) {
	l.pure("strlen", func(c *call) uint64 { return c.length(c.arg(), unbounded) })
	l.pure("strnlen", func(c *call) uint64 { return c.length(c.arg(), c.arg()) })
	l.pure("strcmp strcoll", func(c *call) uint64 { return c.compare(c.arg(), c.arg(), unbounded, true, same) })
	l.pure("strncmp", func(c *call) uint64 { return c.compare(c.arg(), c.arg(), c.arg(), true, same) })
	l.stateful("strcasecmp _stricmp", func(c *call) uint64 { return c.compare(c.arg(), c.arg(), unbounded, true, toLower) })
	l.stateful("strncasecmp _strnicmp", func(c *call) uint64 { return c.compare(c.arg(), c.arg(), c.arg(), true, toLower) })

	l.pure("strcpy __strcpy_chk", func(c *call) uint64 { to := c.arg(); c.putText(to, c.stringArg()); return to })
	l.pure("stpcpy __stpcpy_chk", func(c *call) uint64 { return c.putText(c.arg(), c.stringArg()) })
	l.pure("strncpy __strncpy_chk", func(c *call) uint64 {
		to, from, size := c.arg(), c.arg(), c.arg()
		text := c.text(from, size)
		c.put(to, text)
		c.fill(to+uint64(len(text)), 0, size-uint64(len(text)))
		return to
	})
	l.pure("strlcpy __strlcpy_chk", func(c *call) uint64 {
		to, text := c.arg(), c.stringArg()
		return c.putBounded(to, text, c.arg())
	})
	l.pure("strcat __strcat_chk", func(c *call) uint64 {
		to := c.arg()
		c.putText(to+c.length(to, unbounded), c.stringArg())
		return to
	})
	l.pure("strncat __strncat_chk", func(c *call) uint64 {
		to := c.arg()
		c.putText(to+c.length(to, unbounded), c.text(c.arg(), c.arg()))
		return to
	})
	addStringSearches(l)
}

func addStringSearches(l library) {
	upTo := func(c *call) (at uint64, wanted byte) {
		s, b := c.arg(), byte(c.intArg())
		return s + c.count(unbounded, func(i uint64) bool { here := c.byteAt(s + i); return here != 0 && here != b }), b
	}
	l.pure("strchrnul", func(c *call) uint64 { at, _ := upTo(c); return at })
	l.pure("strchr index", func(c *call) uint64 { at, b := upTo(c); return c.scan(at, b, 1) })
	l.pure("strrchr rindex", func(c *call) uint64 {
		s := c.arg()
		return found(s, bytes.LastIndexByte(append(c.text(s, unbounded), 0), byte(c.intArg())))
	})
	l.pure("strstr", func(c *call) uint64 {
		s := c.arg()
		return found(s, bytes.Index(c.text(s, unbounded), c.stringArg()))
	})
	l.pure("strspn", func(c *call) uint64 { return c.run(c.arg(), c.stringArg(), true) })
	l.pure("strcspn", func(c *call) uint64 { return c.run(c.arg(), c.stringArg(), false) })
	l.pure("strpbrk", func(c *call) uint64 {
		s := c.arg()
		s += c.run(s, c.stringArg(), false)
		if c.byteAt(s) == 0 {
			return 0
		}
		return s
	})
	l.pure("strtok", func(c *call) uint64 { return c.token(c.arg(), c.stringArg(), c.variable("strtok", 8)) })
	l.pure("strtok_r __strtok_r strtok_s", func(c *call) uint64 { return c.token(c.arg(), c.stringArg(), c.arg()) })
}

func found(s uint64, index int) uint64 {
	if index < 0 {
		return 0
	}
	return s + uint64(index)
}

func same(b int) int { return b }

func (c *call) compare(a, b, limit uint64, terminated bool, fold func(int) int) uint64 {
	difference := 0
	c.count(limit, func(i uint64) bool {
		x := fold(int(c.byteAt(a + i)))
		difference = x - fold(int(c.byteAt(b+i)))
		return difference == 0 && (x != 0 || !terminated)
	})
	return uint64(difference)
}

func (c *call) scan(s uint64, b byte, limit uint64) uint64 {
	if n := c.count(limit, func(i uint64) bool { return c.byteAt(s+i) != b }); n < limit {
		return s + n
	}
	return 0
}

// run measures the start of a string whose bytes are all in set, or all outside it.
func (c *call) run(s uint64, set []byte, inside bool) uint64 {
	var member [256]bool
	for _, b := range set {
		member[b] = true
	}
	return c.count(unbounded, func(i uint64) bool { b := c.byteAt(s + i); return b != 0 && member[b] == inside })
}

func (c *call) token(s uint64, separators []byte, position uint64) uint64 {
	if s == 0 {
		s = c.loadWord(position)
	}
	s += c.run(s, separators, true)
	end := s + c.run(s, separators, false)
	if c.byteAt(end) != 0 {
		c.Memory.Store(end, 1, 0)
		end++
	}
	c.storeWord(position, end)
	if end == s {
		return 0
	}
	return s
}

// putBounded stores as much of text as fits in size bytes with a terminator, and returns its whole length.
func (c *call) putBounded(to uint64, text []byte, size uint64) uint64 {
	if size > 0 {
		c.putText(to, slices.Clip(text[:min(uint64(len(text)), size-1)]))
	}
	return uint64(len(text))
}

func addSorting(l library) {
	l.stateful("qsort", func(c *call) uint64 {
		base, count, size, compare := c.arg(), c.arg(), c.arg(), c.arg()
		if size == 0 || count > unbounded/size {
			return 0
		}
		data := c.bytes(base, count*size)
		if c.failed() || !c.Charge(count) {
			return 0
		}
		// The elements stay put while they are compared. The sort is stable, as glibc's usually is.
		order := make([]uint64, count)
		for i := range order {
			order[i] = uint64(i) * size
		}
		slices.SortStableFunc(order, func(a, b uint64) int { return -c.callBack(compare, base+b, base+a) })
		for i := 0; i < len(order) && !c.failed(); i++ {
			c.put(base+uint64(i)*size, data[order[i]:][:size])
		}
		return 0
	})
	l.pure("bsearch", func(c *call) uint64 {
		key, base, high, size, compare := c.arg(), c.arg(), c.arg(), c.arg(), c.arg()
		for low := uint64(0); low < high; {
			middle := low + (high-low)/2
			switch order := c.callBack(compare, key, base+middle*size); {
			case order == 0:
				return base + middle*size
			case order < 0:
				high = middle
			default:
				low = middle + 1
			}
		}
		return 0
	})
}
