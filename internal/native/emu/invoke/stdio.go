package invoke

// Standard output and error are captured together. No other file can be opened.

// streamSize is enough for any system's FILE.
const streamSize = 256

// streams returns the three standard FILE objects, which hold zeros.
func (p *process) streams() uint64 { return p.variable("streams", 3*streamSize) }

func (c *call) emit(data []byte) uint64 {
	if !c.failed() {
		room := MaxOutput - len(c.output)
		c.output = append(c.output, data[:min(len(data), room)]...)
		c.outputTruncated = c.outputTruncated || len(data) > room
	}
	return uint64(len(data))
}

// stream reads a FILE argument, which must be a standard one. A static C library has its own in the image.
func (c *call) stream() {
	if file := c.arg(); file-c.streams() >= 3*streamSize && c.program.Image.SegmentAt(file) == nil || file == 0 {
		c.halt(UnmodelledCall, c.name+" to a stream other than stdout and stderr")
	}
}

func addStdio(l library) {
	l.stateful("puts", func(c *call) uint64 { return c.emit(append(c.stringArg(), '\n')) })
	l.stateful("putchar putchar_unlocked", func(c *call) uint64 {
		b := byte(c.intArg())
		c.emit([]byte{b})
		return uint64(b)
	})
	l.stateful("fputc putc _IO_putc fputc_unlocked putc_unlocked", func(c *call) uint64 {
		b := byte(c.intArg())
		c.stream()
		c.emit([]byte{b})
		return uint64(b)
	})
	l.stateful("__overflow", func(c *call) uint64 {
		c.stream()
		b := byte(c.intArg())
		c.emit([]byte{b})
		return uint64(b)
	})
	l.stateful("fputs fputs_unlocked", func(c *call) uint64 { text := c.stringArg(); c.stream(); c.emit(text); return 1 })
	l.stateful("fwrite fwrite_unlocked", func(c *call) uint64 {
		data, size, count := c.arg(), c.arg(), c.arg()
		c.stream()
		return c.emit(c.bytes(data, product(size, count))) / max(size, 1)
	})
	l.stateful("write _write", func(c *call) uint64 {
		if descriptor := c.intArg(); descriptor != 1 && descriptor != 2 {
			return c.halt(UnmodelledCall, "write to a descriptor other than 1 and 2")
		}
		return c.emit(c.bytes(c.arg(), c.arg()))
	})
	l.stateful("fflush fflush_unlocked", func(*call) uint64 { return 0 })
	l.pure("__iob_func __p__iob", func(c *call) uint64 { return c.streams() })
	l.pure("__acrt_iob_func", func(c *call) uint64 { return c.streams() + uint64(c.intArg())*streamSize })
	addPrintf(l)
}

func addPrintf(l library) {
	// Each has a variant that takes a va_list, and both have fortified ones with more arguments before the format.
	family := func(name string, fortified int, destination func(c *call) func(text []byte)) {
		for _, v := range []string{"", "v"} {
			for name, extra := range map[string]int{v + name: 0, "__" + v + name + "_chk": fortified} {
				l.stateful(name, func(c *call) uint64 {
					deliver := destination(c)
					for range extra {
						c.arg()
					}
					format, arguments := c.stringArg(), reader(&c.cursor)
					if v != "" {
						arguments = c.newVaList(c.arg())
					}
					c.variadic = true
					text := c.format(format, arguments)
					deliver(text)
					return uint64(len(text))
				})
			}
		}
	}
	family("printf", 1, func(c *call) func([]byte) { return func(text []byte) { c.emit(text) } })
	family("fprintf", 1, func(c *call) func([]byte) { c.stream(); return func(text []byte) { c.emit(text) } })
	family("sprintf", 2, func(c *call) func([]byte) { to := c.arg(); return func(text []byte) { c.putText(to, text) } })
	family("snprintf", 2, func(c *call) func([]byte) {
		to, size := c.arg(), c.arg()
		return func(text []byte) { c.putBounded(to, text, size) }
	})
	family("asprintf", 1, func(c *call) func([]byte) {
		result := c.arg()
		return func(text []byte) { c.storeWord(result, c.duplicate(text)) }
	})
}
