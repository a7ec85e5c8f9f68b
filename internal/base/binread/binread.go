// Package binread reads fields from untrusted bytes.
package binread

import (
	"bytes"
)

// Slice returns size bytes of data from offset, if they are all there.
func Slice(data []byte, offset, size uint64) ([]byte, bool) {
	if offset > uint64(len(data)) || size > uint64(len(data))-offset {
		return nil, false
	}
	return data[offset : offset+size : offset+size], true
}

// Clamp returns as many of size bytes from offset as data has.
func Clamp(data []byte, offset, size uint64) []byte {
	if offset > uint64(len(data)) {
		return nil
	}
	part, _ := Slice(data, offset, min(size, uint64(len(data))-offset))
	return part
}

// MaxString bounds a terminated string, so that many names pointing into one
// unterminated run cannot cost quadratic time.
const MaxString = 1 << 14

// CString returns the text before the first NUL, the end of data or MaxString.
func CString(data []byte) string {
	data = data[:min(len(data), MaxString)]
	if n := bytes.IndexByte(data, 0); n >= 0 {
		data = data[:n]
	}
	return string(data)
}

// A Reader is a cursor. A read past the end gives zero and sets Failed, so a
// caller checks once after a group of fields.
type Reader struct {
	data   []byte
	pos    int
	failed bool
	order  Order
}

// At returns a little-endian reader of data that starts at offset.
func At(data []byte, offset uint64) Reader {
	if offset > uint64(len(data)) {
		return Reader{data: data, pos: len(data), failed: true}
	}
	return Reader{data: data, pos: int(offset)}
}

// Failed reports whether any read ran past the end.
func (r *Reader) Failed() bool { return r.failed }

// Offset returns the position in the data.
func (r *Reader) Offset() uint64 { return uint64(r.pos) }

// Len returns the number of unread bytes.
func (r *Reader) Len() int { return len(r.data) - r.pos }

// Bytes returns the next n bytes, or nil.
func (r *Reader) Bytes(n uint64) []byte {
	if n > uint64(r.Len()) {
		r.pos, r.failed = len(r.data), true
		return nil
	}
	r.pos += int(n)
	return r.data[r.pos-int(n) : r.pos : r.pos]
}

// Skip passes over n bytes.
func (r *Reader) Skip(n uint64) { r.Bytes(n) }

// Uint reads an integer of up to 8 bytes.
func (r *Reader) Uint(size int) uint64 { return r.order.Uint(r.Bytes(uint64(size))) }

// Int reads a two's complement integer of 1 to 8 bytes.
func (r *Reader) Int(size int) int64 {
	shift := 64 - 8*uint(size)
	return int64(r.Uint(size)<<shift) >> shift
}

// U8 reads one byte.
func (r *Reader) U8() uint8 { return uint8(r.Uint(1)) }

// U16 reads two bytes.
func (r *Reader) U16() uint16 { return uint16(r.Uint(2)) }

// U32 reads four bytes.
func (r *Reader) U32() uint32 { return uint32(r.Uint(4)) }

// U64 reads eight bytes.
func (r *Reader) U64() uint64 { return r.Uint(8) }

// ULEB reads an unsigned LEB128 number. Bits above the 64th are dropped.
func (r *Reader) ULEB() uint64 {
	v, _ := r.leb()
	return v
}

// SLEB reads a signed LEB128 number.
func (r *Reader) SLEB() int64 {
	v, width := r.leb()
	if width >= 64 {
		return int64(v)
	}
	return int64(v<<(64-width)) >> (64 - width)
}

func (r *Reader) leb() (value uint64, width uint) {
	for {
		b := r.U8()
		value |= uint64(b&0x7f) << width
		width += 7
		if b < 0x80 {
			return value, width
		}
	}
}

// CString reads a NUL-terminated string.
func (r *Reader) CString() string {
	s := CString(r.data[r.pos:])
	r.Skip(uint64(len(s)) + 1)
	return s
}
