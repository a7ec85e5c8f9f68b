package redact

import (
	"encoding/base64"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A radixCode spells bytes with a fixed number of bits in each digit. A run of its digits is decoded from each
// possible start, so a secret is found wherever it lies in the encoded data, and whatever precedes the run.
type radixCode struct {
	bits, alignments int
	digits           [256]byte // the value of each character plus one, or a mark
}

const (
	notDigit = 0
	// layout may come between digits, as line ends do in base64 and colons in hex.
	layout = 0xff
)

var radixCodes = sync.OnceValue(func() []*radixCode {
	newCode := func(bits, alignments int, between string, alphabets ...string) *radixCode {
		code := &radixCode{bits: bits, alignments: alignments}
		for _, alphabet := range alphabets {
			for i := range len(alphabet) {
				code.digits[alphabet[i]] = byte(i + 1)
			}
		}
		for i := range len(between) {
			code.digits[between[i]] = layout
		}
		return code
	}
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	return []*radixCode{
		newCode(6, 4, "\r\n", letters+"+/", letters+"-_"),
		newCode(4, 2, "\r\n :", "0123456789abcdef", "0123456789ABCDEF"),
	}
})

func (c *radixCode) find(text string, d *dictionary, depth int) (spans []span) {
	shortest := (shortestEncoded*8 + c.bits - 1) / c.bits
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && c.digits[text[i]] != notDigit {
			i++
		}
		if i-start < shortest {
			continue
		}
		for skip := range c.alignments {
			spans = append(spans, shift(c.findAligned(text[start:i], skip, d, depth), start)...)
		}
	}
	return spans
}

func (c *radixCode) findAligned(run string, skip int, d *dictionary, depth int) (spans []span) {
	var room [128]byte
	data := c.decode(room[:0], run, skip)
	var found []span
	if len(data) >= shortestCut && isText(data[:len(data)-1]) {
		found = d.layer(string(data), anyEscapes, depth+1)
	} else if nextHead(&d.heads, data, 0) >= 0 {
		found = d.literal(string(data), nil)
	}
	if found == nil {
		return nil
	}
	var places []int32
	for i := range len(run) {
		if c.digits[run[i]] != layout {
			places = append(places, int32(i))
		}
	}
	for _, s := range found {
		if s.end-s.start >= shortestEncoded {
			start, end := int(places[skip+s.start*8/c.bits]), int(places[skip+(s.end*8-1)/c.bits])+1
			// The first and last digit also spell the neighbouring bytes, so this is a value of its own.
			spans = append(spans, span{start: start, end: end, value: run[start:end]})
		}
	}
	return spans
}

func (c *radixCode) decode(data []byte, run string, skip int) []byte {
	var pending uint32
	held := 0
	for i := range len(run) {
		digit := c.digits[run[i]]
		switch {
		case digit == layout:
		case skip > 0:
			skip--
		default:
			pending, held = pending<<c.bits|uint32(digit-1), held+c.bits
			if held >= 8 {
				held -= 8
				data = append(data, byte(pending>>held))
			}
		}
	}
	return data
}

func isText(data []byte) bool {
	for len(data) > 0 {
		c, size := utf8.DecodeRune(data)
		if c == utf8.RuneError || c < ' ' && !unicode.IsSpace(c) {
			return false
		}
		data = data[size:]
	}
	return true
}

// base64Text returns the text that a value is base64 of, or "".
func base64Text(value string) string {
	const shortest = 12
	code := radixCodes()[0]
	value = strings.TrimRight(value, "=")
	if len(value) < shortest || !consistsOf(value, func(c byte) bool { return code.digits[c] != notDigit }) {
		return ""
	}
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(value, "-_") {
		encoding = base64.RawURLEncoding
	}
	data, err := encoding.DecodeString(value)
	if err != nil || !isText(data) {
		return ""
	}
	return string(data)
}
