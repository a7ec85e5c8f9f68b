package binread

import (
	"encoding/binary"
	"unicode/utf16"
)

// A View reads fields of either byte order at given offsets. A field that is not
// wholly inside it is zero. A 64-bit field may be negative, which no slice accepts.
type View []byte

// Has reports whether size bytes at offset are all there.
func (v View) Has(offset, size int) bool {
	return offset >= 0 && size >= 0 && offset <= len(v) && size <= len(v)-offset
}

// Slice returns size bytes at offset, or nil.
func (v View) Slice(offset, size int) View {
	if !v.Has(offset, size) {
		return nil
	}
	return v[offset : offset+size : offset+size]
}

// From returns the bytes from offset on, or nil.
func (v View) From(offset int) View { return v.Slice(offset, len(v)-offset) }

// Upto returns at most the first size bytes.
func (v View) Upto(size int) View { return v[:max(min(size, len(v)), 0)] }

// Is reports whether text is at offset.
func (v View) Is(offset int, text string) bool { return string(v.Slice(offset, len(text))) == text }

// Text returns the NUL-padded text in a field.
func (v View) Text(offset, size int) string { return CString(v.Slice(offset, size)) }

// CString returns the NUL-terminated text at offset.
func (v View) CString(offset int) string { return CString(v.From(offset)) }

// Uint reads an integer of 1, 2, 4 or 8 bytes.
func (v View) Uint(order binary.ByteOrder, offset, size int) int {
	switch b := v.Slice(offset, size); len(b) {
	case 1:
		return int(b[0])
	case 2:
		return int(order.Uint16(b))
	case 4:
		return int(order.Uint32(b))
	case 8:
		return int(order.Uint64(b))
	}
	return 0
}

// U8 reads one byte.
func (v View) U8(offset int) int { return v.Uint(binary.LittleEndian, offset, 1) }

// LE16 reads two bytes, the least significant first.
func (v View) LE16(offset int) int { return v.Uint(binary.LittleEndian, offset, 2) }

// LE32 reads four bytes, the least significant first.
func (v View) LE32(offset int) int { return v.Uint(binary.LittleEndian, offset, 4) }

// LE64 reads eight bytes, the least significant first.
func (v View) LE64(offset int) int { return v.Uint(binary.LittleEndian, offset, 8) }

// BE16 reads two bytes, the most significant first.
func (v View) BE16(offset int) int { return v.Uint(binary.BigEndian, offset, 2) }

// BE32 reads four bytes, the most significant first.
func (v View) BE32(offset int) int { return v.Uint(binary.BigEndian, offset, 4) }

// BE64 reads eight bytes, the most significant first.
func (v View) BE64(offset int) int { return v.Uint(binary.BigEndian, offset, 8) }

// Align rounds n up to a multiple of a power of two.
func Align(n, to int) int { return (n + to - 1) &^ (to - 1) }

// UTF16 decodes all of v.
func (v View) UTF16(order binary.ByteOrder) string {
	units := make([]uint16, len(v)/2)
	for i := range units {
		units[i] = order.Uint16(v[2*i:])
	}
	return string(utf16.Decode(units))
}
