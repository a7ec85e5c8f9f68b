package program

import (
	"encoding/binary"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Bounds on one string, in bytes. Longer narrow text is listed in pieces.
const (
	maxString     = 1 << 20
	maxWideString = 1 << 16
)

func isASCIIText(c byte) bool { return c >= ' ' && c < 0x7f || c >= '\a' && c <= '\r' || c == 0x1b }

func isText(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 0 && isASCIIText(byte(r))
	}
	return r != utf8.RuneError && (unicode.IsGraphic(r) || unicode.Is(unicode.Cf, r))
}

// utf8Length returns how many leading bytes of data are UTF-8 text.
func utf8Length(data []byte) int {
	data = data[:min(len(data), maxString)]
	n := 0
	for n < len(data) {
		if c := data[n]; c < utf8.RuneSelf {
			if !isASCIIText(c) {
				break
			}
			n++
			continue
		}
		r, size := utf8.DecodeRune(data[n:])
		if !isText(r) {
			break
		}
		n += size
	}
	return n
}

// readUTF8 returns the text at the start of data.
func readUTF8(data []byte, address uint64) String {
	return narrowString(data, address, utf8Length(data))
}

func narrowString(data []byte, address uint64, size int) String {
	terminated := size < len(data) && data[size] == 0
	return String{Address: address, Value: string(data[:size]), Size: size, Encoding: UTF8, Terminated: terminated}
}

// readWide returns the text of 2-byte or 4-byte units, all of one script, at the start of data.
func readWide(data []byte, address uint64, unit int) String {
	s := String{Address: address, Encoding: UTF16}
	var buffer [128]byte
	text, only := buffer[:0], common
	for ; s.Size+unit <= min(len(data), maxWideString); s.Size += unit {
		r := rune(binary.LittleEndian.Uint16(data[s.Size:]))
		if unit == 4 {
			s.Encoding, r = UTF32, rune(binary.LittleEndian.Uint32(data[s.Size:]))
		} else if utf16.IsSurrogate(r) && s.Size+4 <= len(data) {
			s.Size += 2
			r = utf16.DecodeRune(r, rune(binary.LittleEndian.Uint16(data[s.Size:])))
		}
		if r == 0 {
			s.Value, s.Terminated = string(text), true
			break
		}
		kind := scriptOf(r)
		otherScript := kind != common && only != common && kind != only
		control := r < ' ' && r != '\n' && r != '\r' && r != '\t'
		if kind == rare || otherScript || !isText(r) || control {
			break
		}
		text, only = utf8.AppendRune(text, r), max(only, kind)
	}
	return s
}

// A script is a group of characters that one text would mix.
type script uint8

const (
	common script = iota // ASCII, punctuation and emoji
	latin
	greekOrCyrillic
	semitic
	indic
	eastAsian
	korean
	rare
)

func scriptOf(r rune) script {
	switch {
	case r < 0x80, r >= 0x2010 && r < 0x2030, r >= 0x1f300 && r < 0x1fb00:
		return common
	case r == '€', r == '™', r == '©', r == '®', r == '\u00a0':
		return common
	case r < 0x180:
		return latin
	case r >= 0x386 && r < 0x460:
		return greekOrCyrillic
	case r >= 0x5d0 && r < 0x6d4:
		return semitic
	case r >= 0x900 && r < 0xe60:
		return indic
	case r >= 0x3000 && r < 0x3100, r >= 0x4e00 && r < 0xa000, r >= 0xff01 && r < 0xffa0:
		return eastAsian
	case r >= 0xac00 && r < 0xd7a4:
		return korean
	}
	return rare
}

// readsAsProse reports whether wide text is more likely words than an array of
// numbers or narrow text read two bytes at a time. Almost any pair of bytes is
// some character, so text that nothing refers to must be partly ASCII or kana.
func readsAsProse(text string, referenced bool) bool {
	var count, ascii, letters, kana, packed, rising, repeated int
	var previous rune
	only := common
	for _, r := range text {
		count, only = count+1, max(only, scriptOf(r))
		switch {
		case r < utf8.RuneSelf:
			ascii++
		case r >= 0x3041 && r < 0x3100:
			kana++
		case r > 0xff && isASCIIText(byte(r>>8)) && (byte(r) == 0 || isASCIIText(byte(r))):
			packed++
		}
		if unicode.IsLetter(r) || r == ' ' || r == '%' {
			letters++
		}
		if r >= previous {
			rising++
		}
		if r == previous {
			repeated++
		}
		previous = r
	}
	sortedTable := rising == count && count > 5 && letters < count
	mixedPair := only != common && count == 2 && ascii == 1
	switch {
	case sortedTable, mixedPair, 3*letters < count, 3*repeated > count:
		return false
	case ascii == count:
		return referenced || 2*letters > count
	case only == latin:
		return 2*ascii > count
	case only == eastAsian && kana == 0 && packed == count-ascii:
		return false
	}
	alphabetic := only == common || only == greekOrCyrillic && rising < count
	mostlyASCII := 2*ascii > count && count >= 8
	return referenced || alphabetic || mostlyASCII || 3*kana >= count
}
