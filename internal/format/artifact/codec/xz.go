package codec

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/crc64"
	"io"
	"slices"

	"github.com/ulikunitz/xz/lzma"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
)

// expandXZ reads the container itself, because the library refuses the branch filters that
// kernels and firmware use, and because chunk headers give a bomb away before it is decoded.
func expandXZ(data binread.View, allow allowance) (out []byte, at int, err error) {
	if Detect(data) != XZ {
		return nil, 0, errCorrupt
	}
	for Detect(data.From(at)) == XZ {
		check := data.U8(at+7) & 15
		for at += 12; data.U8(at) != 0; {
			if out, at, err = xzBlock(out, data, at, check, allow); err != nil {
				return out, at, err
			}
		}
		index := binread.At(data, uint64(at+1))
		for n := 2 * index.ULEB(); n > 0 && !index.Failed(); n-- {
			index.ULEB()
		}
		if at += binread.Align(int(index.Offset())-at, 4) + 4 + 12; !data.Is(at-2, "YZ") {
			return out, len(data), io.ErrUnexpectedEOF
		}
		next := at
		for data.Is(next, "\x00\x00\x00\x00") {
			next += 4
		}
		if Detect(data.From(next)) == XZ {
			at = next
		}
	}
	return out, at, nil
}

type xzFilter struct {
	id         uint64
	properties binread.View
}

func xzBlock(out []byte, data binread.View, at, check int, allow allowance) ([]byte, int, error) {
	const lzma2 = 0x21
	header := data.Slice(at, 4*data.U8(at)+4)
	if header == nil || int(crc32.ChecksumIEEE(header[:len(header)-4])) != header.LE32(len(header)-4) {
		return out, at, errCorrupt
	}
	r := binread.At(header, 2)
	for range header[1]>>6&1 + header[1]>>7 {
		r.ULEB()
	}
	filters := make([]xzFilter, header[1]&3+1)
	for i := range filters {
		filters[i] = xzFilter{r.ULEB(), r.Bytes(r.ULEB())}
	}
	last := filters[len(filters)-1]
	if last.id != lzma2 {
		return out, at, errCorrupt
	}
	at += len(header)
	stored, size := measureLZMA2(data.From(at))
	if err := allow(size, len(out)+size, at+stored); err != nil {
		return nil, at, err
	}
	bits := min(last.properties.U8(0), 40)
	window := max(min((2|bits&1)<<(bits/2+11), size), lzma.MinDictCap)
	memory.Need(work, window)
	decoder, err := lzma.Reader2Config{DictCap: window}.NewReader2(bytes.NewReader(data.From(at).Upto(stored)))
	if err != nil {
		return out, at, err
	}
	start := len(out)
	out = memory.Grow(work, out, size)
	for end := start + size; len(out) < end && err == nil; {
		// A block can take minutes, so the caller is asked again as it goes.
		if err := allow(0, end, at+stored); err != nil {
			return nil, at, err
		}
		var n int
		n, err = io.ReadFull(decoder, out[len(out):min(end, len(out)+1<<20)])
		out = out[:len(out)+n]
	}
	for _, f := range slices.Backward(filters[:len(filters)-1]) {
		err = errors.Join(err, unfilter(f, out[start:]))
	}
	at += binread.Align(stored, 4)
	length := 0
	if check > 0 {
		length = 4 << ((check - 1) / 3)
	}
	if sum := xzCheck(check, out[start:]); err == nil && sum != nil && !data.Is(at, string(sum)) {
		err = errors.New("a block fails its checksum")
	}
	return out, min(at+length, len(data)), err
}

func xzCheck(kind int, data []byte) []byte {
	switch kind {
	case 1:
		return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
	case 4:
		return binary.LittleEndian.AppendUint64(nil, crc64.Checksum(data, crc64.MakeTable(crc64.ECMA)))
	case 10:
		sum := sha256.Sum256(data)
		return sum[:]
	}
	return nil
}

// measureLZMA2 adds up the chunk headers.
func measureLZMA2(data binread.View) (stored, size int) {
	for control := data.U8(0); control != 0; control = data.U8(stored) {
		length := data.BE16(stored+1) + 1
		if control < 0x80 {
			size, stored = size+length, stored+3+length
		} else {
			size, stored = size+control&31<<16+length, stored+5+control>>6&1+data.BE16(stored+3)+1
		}
	}
	return stored + 1, size
}

// unfilter turns the absolute branch targets, which compress better, back into relative ones.
func unfilter(f xzFilter, b []byte) error {
	const delta, x86, powerPC, arm, thumb, sparc, arm64 = 3, 4, 5, 7, 8, 9, 10
	base := uint32(f.properties.LE32(0))
	words := func(order binary.ByteOrder, convert func(word, pc uint32) uint32) {
		for i := 0; i+4 <= len(b); i += 4 {
			order.PutUint32(b[i:], convert(order.Uint32(b[i:]), base+uint32(i)))
		}
	}
	switch f.id {
	case delta:
		distance := f.properties.U8(0) + 1
		for i := distance; i < len(b); i++ {
			b[i] += b[i-distance]
		}
	case x86:
		unfilterX86(b, base)
	case thumb:
		unfilterThumb(b, base)
	case arm64:
		words(binary.LittleEndian, unfilterARM64)
	case arm:
		words(binary.LittleEndian, func(w, pc uint32) uint32 {
			if w>>24 != 0xeb {
				return w
			}
			return 0xeb<<24 | (w-(pc+8)>>2)&0xffffff
		})
	case powerPC:
		words(binary.BigEndian, func(w, pc uint32) uint32 {
			if w&0xfc000003 != 0x48000001 {
				return w
			}
			return 0x48000001 | (w-pc)&0x03fffffc
		})
	case sparc:
		words(binary.BigEndian, func(w, pc uint32) uint32 {
			if w>>22 != 0x100 && w>>22 != 0x1ff {
				return w
			}
			w = (w<<2 - pc) >> 2
			return 0x40000000 | -(w>>22&1)<<22&0x3fffffff | w&0x3fffff
		})
	default:
		return fmt.Errorf("xz filter %#x is not supported", f.id)
	}
	return nil
}

func unfilterARM64(w, pc uint32) uint32 {
	if w>>26 == 0x25 {
		return 0x94000000 | (w-pc>>2)&0x03ffffff
	}
	page := w>>29&3 | w>>3&0x1ffffc
	if w&0x9f000000 != 0x90000000 || (page+0x20000)&0x1c0000 != 0 {
		return w
	}
	page -= pc >> 12
	return w&0x9000001f | page&3<<29 | page&0x3fffc<<3 | -(page&0x20000)&0xe00000
}

func unfilterThumb(b []byte, base uint32) {
	for i := 0; i+4 <= len(b); i += 2 {
		high, low := binary.LittleEndian.Uint16(b[i:]), binary.LittleEndian.Uint16(b[i+2:])
		if high>>11 == 0x1e && low>>11 == 0x1f {
			target := uint32(high&0x7ff)<<11 | uint32(low&0x7ff)
			target -= (base + uint32(i) + 4) >> 1
			binary.LittleEndian.PutUint32(b[i:], 0xf800f000|target>>11&0x7ff|target&0x7ff<<16)
			i += 2
		}
	}
}

// unfilterX86 tracks which of the last three bytes were opcodes that it passed over,
// since a call that overlaps one of them was converted differently or not at all.
func unfilterX86(b []byte, base uint32) {
	near := func(top byte) bool { return top == 0 || top == 0xff }
	var passed uint32
	previous := -5
	for i := 0; i+5 <= len(b); i++ {
		if b[i]&0xfe != 0xe8 {
			continue
		}
		for range min(i-previous, 6) {
			passed = passed & 0x77 << 1
		}
		previous = i
		if recent := passed >> 1; !near(b[i+4]) || recent > 4 || recent == 3 {
			if passed |= 1; near(b[i+4]) {
				passed |= 0x10
			}
			continue
		}
		pc := base + uint32(i) + 5
		target := binary.LittleEndian.Uint32(b[i+1:]) - pc
		if shift := 24 - 8*[...]uint32{0, 1, 2, 2, 3}[passed>>1]; passed != 0 && near(byte(target>>shift)) {
			target = (target ^ (1<<(shift+8) - 1)) - pc
		}
		binary.LittleEndian.PutUint32(b[i+1:], uint32(int32(target<<7)>>7))
		i, passed = i+4, 0
	}
}
