package dotnet

import (
	"encoding/binary"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"rea/internal/base/binread"
)

// maxName bounds a name, as the runtime does.
const maxName = 1023

func (a *Assembly) text(t Token, column int) string {
	rest := a.names[min(uint64(a.number(t, column)), uint64(len(a.names))):]
	name, _, _ := strings.Cut(rest[:min(len(rest), maxName)], "\x00")
	// A line break in a name would pass for a line of a listing.
	return strings.ReplaceAll(name, "\n", `\n`)
}

func (a *Assembly) blob(t Token, column int) []byte { return a.blobs.item(a.number(t, column)) }

func (a *Assembly) guid(t Token, column int) string {
	g, ok := binread.Slice(a.guids.data, 16*uint64(a.number(t, column)-1), 16)
	if !ok {
		return ""
	}
	order := binary.LittleEndian
	return fmt.Sprintf("%08x-%04x-%04x-%x-%x", order.Uint32(g), order.Uint16(g[4:]), order.Uint16(g[6:]), g[8:10], g[10:])
}

// item returns the bytes that follow a length in a heap, or nil.
func (h heap) item(index uint32) []byte {
	r := binread.At(h.data, uint64(index))
	return r.Bytes(uint64(compressed(&r)))
}

func compressed(r *binread.Reader) uint32 {
	switch first := uint32(r.U8()); {
	case first < 0x80:
		return first
	case first < 0xc0:
		return first&0x3f<<8 | uint32(r.U8())
	default:
		return first&0x1f<<24 | uint32(r.U8())<<16 | uint32(r.U8())<<8 | uint32(r.U8())
	}
}

func decodeUTF16(data []byte) string {
	var ascii strings.Builder
	ascii.Grow(len(data) / 2)
	for i := 0; i+1 < len(data); i += 2 {
		if data[i] >= utf8.RuneSelf || data[i+1] != 0 {
			return binread.View(data).UTF16(binary.LittleEndian)
		}
		ascii.WriteByte(data[i])
	}
	return ascii.String()
}

// UserString returns the literal of an ldstr, and where the file holds it.
func (a *Assembly) UserString(t Token) (text string, offset, size int, ok bool) {
	data := a.userStrings.item(uint32(t.Row()))
	return decodeUTF16(data), a.userStrings.offset + t.Row(), len(data), t.Table() == userString && data != nil
}

// UserStrings yields the token of every literal in the heap, used or not.
func (a *Assembly) UserStrings() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for r := binread.At(a.userStrings.data, 0); r.Len() > 0 && r.Offset() < 1<<24; {
			t := userString.Token(int(r.Offset()))
			if len(r.Bytes(uint64(compressed(&r)))) > 0 && !yield(t) {
				return
			}
		}
	}
}
