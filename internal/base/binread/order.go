package binread

import "encoding/binary"

// An Order is a byte order. Unlike binary.ByteOrder it is a plain value, so
// reading through it costs no indirect call and it can be kept in flat tables.
type Order uint8

// The byte orders. The zero value is little-endian.
const (
	LittleEndian Order = iota
	BigEndian
)

// Uint reads all of b, which has at most 8 bytes, as one integer.
func (o Order) Uint(b []byte) uint64 {
	var v uint64
	switch {
	case o == BigEndian:
		for _, c := range b {
			v = v<<8 | uint64(c)
		}
	case len(b) == 8:
		v = binary.LittleEndian.Uint64(b)
	case len(b) == 4:
		v = uint64(binary.LittleEndian.Uint32(b))
	default:
		for i, c := range b {
			v |= uint64(c) << (8 * i)
		}
	}
	return v
}

// Put fills b, which has at most 8 bytes, with the low bytes of v.
func (o Order) Put(b []byte, v uint64) {
	for i := range b {
		at := i
		if o == BigEndian {
			at = len(b) - 1 - i
		}
		b[at] = byte(v >> (8 * i))
	}
}

// At returns a reader of data, in this order, that starts at offset.
func (o Order) At(data []byte, offset uint64) Reader {
	r := At(data, offset)
	r.order = o
	return r
}
