package image

import "rea/internal/base/binread"

// DWARF pointer encodings.
const (
	encodingOmitted  = 0xff
	encodingRelative = 0x10
)

// A cie is what an FDE needs from its common information entry.
type cie struct {
	encoding uint8
	// tableEncoding is that of the pointer to a function's landing pads.
	tableEncoding uint8
	augmented     bool
	signal        bool
}

// readEHFrame lists the code ranges of the call-frame table at address.
func (l *loader) readEHFrame(address, size uint64) {
	table := l.span(address, size)
	cies := map[uint64]cie{}
	for next := binread.At(table, 0); next.Len() >= 4; {
		start := next.Offset()
		length := uint64(next.U32())
		if length == 0 {
			return
		}
		if next.Skip(length); next.Failed() {
			l.warn("the unwind table is cut short at %#x", address+start)
			return
		}
		r := binread.At(table[:next.Offset()], start+4)
		back := uint64(r.U32())
		if back == 0 {
			cies[start] = l.readCIE(&r)
			continue
		}
		common, ok := cies[start+4-back]
		if !ok {
			continue
		}
		begin := l.readEncoded(&r, common.encoding, address)
		end := begin + l.readEncoded(&r, common.encoding&0x0f, 0)
		known := len(l.Handlers)
		if common.augmented {
			size := r.ULEB()
			pointer := r
			r.Skip(size)
			// A null pointer is stored as zeros, whatever it is relative to.
			if stored := pointer; l.readEncoded(&stored, common.tableEncoding&0x0f, 0) != 0 && common.tableEncoding != encodingOmitted {
				l.readLandingPads(begin, l.readEncoded(&pointer, common.tableEncoding, address))
			}
		}
		// A signal trampoline's entry starts one byte before its code.
		if !r.Failed() && end > begin && !common.signal {
			fragment := startsInFrame(&r) || startsWithPad(begin, l.Handlers[known:])
			l.Unwind = append(l.Unwind, Unwind{Start: begin, End: end, Fragment: fragment})
		}
	}
}

func (l *loader) readCIE(r *binread.Reader) cie {
	c := cie{tableEncoding: encodingOmitted}
	version := r.U8()
	augmentation := r.CString()
	r.ULEB() // code alignment
	r.SLEB() // data alignment
	if version == 1 {
		r.U8() // return address register
	} else {
		r.ULEB()
	}
	for _, letter := range augmentation {
		switch letter {
		case 'z':
			c.augmented = true
			r.ULEB()
		case 'R':
			c.encoding = r.U8()
		case 'P':
			l.readEncoded(r, r.U8(), 0)
		case 'L':
			c.tableEncoding = r.U8()
		case 'S':
			c.signal = true
		}
	}
	return c
}

// readEncoded reads a pointer from r, whose data starts at the address base.
func (l *loader) readEncoded(r *binread.Reader, encoding uint8, base uint64) uint64 {
	if encoding == encodingOmitted {
		return 0
	}
	here := base + r.Offset()
	var v uint64
	switch form := encoding & 0x0f; form {
	case 0:
		v = r.Uint(l.PointerSize)
	case 1:
		v = r.ULEB()
	case 2, 3, 4:
		v = r.Uint(1 << (form - 1))
	case 9:
		v = uint64(r.SLEB())
	case 10, 11, 12:
		v = uint64(r.Int(1 << (form - 9)))
	}
	if encoding&0x70 == encodingRelative {
		v += here
	}
	if l.PointerSize == 4 {
		v = uint64(uint32(v))
	}
	return v
}

// startsInFrame reports whether the call-frame program moves the frame or saves
// a register before it passes the first instruction, which no entry point does.
func startsInFrame(r *binread.Reader) bool {
	const saveRegister, defineCFA, defineRegister, defineOffset, defineExpression, saveExpression = 2, 0x0c, 0x0d, 0x0e, 0x0f, 0x10
	switch op := r.U8(); op {
	case defineCFA:
		// LLVM may restate the entry state, which is at most a return address deep.
		r.ULEB()
		return r.ULEB() > 8
	case defineOffset:
		return r.ULEB() > 0
	case defineRegister, defineExpression, saveExpression:
		return true
	default:
		return op>>6 == saveRegister
	}
}
