// Package unwind reads .eh_frame: which code each entry covers, and where the caller's registers are at any instruction.
package unwind

import (
	"fmt"
	"strings"

	"rea/internal/base/binread"
)

// A Table is bytes of unwind data at an address in a file.
type Table struct {
	Data    []byte
	Address uint64
	Word    int // the size of an address
	Order   binread.Order
}

// An Encoding is how DWARF stores a pointer: a format in the low bits, and what it is relative to in the high ones.
type Encoding uint8

// Omitted stands for no pointer.
const Omitted Encoding = 0xff

// Plain returns the format alone, for a length or an offset.
func (e Encoding) Plain() Encoding { return e & 0x0f }

// Indirect reports whether the pointer is that of a slot which holds the value.
func (e Encoding) Indirect() bool { return e&0x80 != 0 }

// Size returns how many bytes a value takes, for a format of fixed size.
func (e Encoding) Size(word int) int {
	const sizeBits = 7
	if n := e & sizeBits; n >= 2 {
		return 1 << (n - 1)
	}
	return word
}

// Reader returns one at the start of the table.
func (t Table) Reader() binread.Reader { return t.Order.At(t.Data, 0) }

// Pointer reads one from r, whose offsets are the table's.
func (t Table) Pointer(r *binread.Reader, encoding Encoding) uint64 {
	const word, unsignedLEB, signedLEB, relativeMask, toItself = 0, 1, 9, 0x70, 0x10
	if encoding == Omitted {
		return 0
	}
	here := t.Address + r.Offset()
	var v uint64
	switch format := encoding.Plain(); format {
	case word:
		v = r.Uint(t.Word)
	case unsignedLEB:
		v = r.ULEB()
	case 2, 3, 4: // of 2, 4 and 8 bytes
		v = r.Uint(1 << (format - 1))
	case signedLEB:
		v = uint64(r.SLEB())
	case 10, 11, 12: // likewise, signed
		v = uint64(r.Int(1 << (format - signedLEB)))
	}
	if encoding&relativeMask == toItself {
		v += here
	}
	if t.Word == 4 {
		v = uint64(uint32(v))
	}
	return v
}

// FramesAddress reads the table as an .eh_frame_hdr, and returns the address of .eh_frame or 0.
func (t Table) FramesAddress() uint64 {
	r := t.Reader()
	version, encoding := r.U8(), Encoding(r.U8())
	r.Skip(2) // the encodings of its index
	address := t.Pointer(&r, encoding)
	if version != 1 || r.Failed() {
		return 0
	}
	return address
}

// An Entry describes the frames of one stretch of code.
type Entry struct {
	Start, End uint64
	// LandingPads is the address of the language's table of exception handlers, or 0.
	LandingPads uint64

	common  *common
	program binread.Reader
}

// Signal reports whether the frame is a signal's, whose caller was interrupted and made no call.
// Such an entry starts one byte before its code.
func (e Entry) Signal() bool { return e.common.signal }

// A common entry holds what the entries of many functions share.
type common struct {
	codeFactor, dataFactor uint64
	returns                int // the column of the return address
	encoding, padsEncoding Encoding
	augmented, signal      bool
	program                binread.Reader
	initialBase            int
	initialOffset          uint64
}

// Entries calls visit with each, until that returns false. The error says that the table is cut short.
func (t Table) Entries(visit func(Entry) bool) error {
	const lengthSize = 4
	commons := map[uint64]*common{}
	for next := t.Reader(); next.Len() >= lengthSize; {
		start := next.Offset()
		length := uint64(next.U32())
		if length == 0 {
			break
		}
		next.Skip(length)
		if next.Failed() {
			return fmt.Errorf("the unwind table is cut short at %#x", t.Address+start)
		}
		r := t.Order.At(t.Data[:next.Offset()], start+lengthSize)
		back := uint64(r.U32())
		if back == 0 {
			commons[start] = t.readCommon(r)
		} else if c := commons[start+lengthSize-back]; c != nil {
			if e, whole := t.readEntry(r, c); whole && !visit(e) {
				break
			}
		}
	}
	return nil
}

func (t Table) readCommon(r binread.Reader) *common {
	version, augmentation := r.U8(), r.CString()
	c := &common{
		codeFactor: r.ULEB(), dataFactor: uint64(r.SLEB()), padsEncoding: Omitted,
		augmented: strings.HasPrefix(augmentation, "z"), signal: strings.Contains(augmentation, "S"),
	}
	if version == 1 {
		c.returns = int(r.U8())
	} else {
		c.returns = column(&r)
	}
	if c.augmented {
		extra := t.Order.At(r.Bytes(r.ULEB()), 0)
		for _, letter := range augmentation {
			switch letter {
			case 'R':
				c.encoding = Encoding(extra.U8())
			case 'P': // the personality routine
				t.Pointer(&extra, Encoding(extra.U8()))
			case 'L':
				c.padsEncoding = Encoding(extra.U8())
			}
		}
	}
	c.program = r
	c.findInitialFrame()
	return c
}

func (t Table) readEntry(r binread.Reader, c *common) (e Entry, whole bool) {
	e = Entry{Start: t.Pointer(&r, c.encoding), common: c}
	e.End = e.Start + t.Pointer(&r, c.encoding.Plain())
	if c.augmented {
		size := r.ULEB()
		pointer, stored := r, r
		r.Skip(size)
		// A null pointer is stored as zeros, whatever it is relative to.
		if c.padsEncoding != Omitted && t.Pointer(&stored, c.padsEncoding.Plain()) != 0 {
			e.LandingPads = t.Pointer(&pointer, c.padsEncoding)
		}
	}
	e.program = r
	return e, !r.Failed()
}
