package program

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"rea/internal/base/binread"
)

// StringsIn is Strings with text in a legacy encoding added. The name is a
// WHATWG label such as "shift_jis", "gbk" or "windows-1251".
func (p *Program) StringsIn(label string) (iter.Seq[String], error) {
	codec, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf(
			"unknown encoding %q; use a label such as shift_jis, euc-jp, gbk, big5, euc-kr or windows-1251", label,
		)
	}
	name, err := htmlindex.Name(codec)
	if err != nil || name == string(UTF8) || name == string(UTF16) {
		return p.Strings(), err
	}
	var legacy []String
	decoder := codec.NewDecoder()
	for _, r := range p.dataRanges() {
		data := binread.Clamp(p.Image.Bytes(r.Start), 0, r.End-r.Start)
		for at := r.Start; ; {
			run, rest, terminated := bytes.Cut(data, []byte{0})
			if !terminated {
				break
			}
			if s, ok := p.legacyString(decoder, run, at); ok {
				s.Encoding = Encoding(name)
				legacy = append(legacy, s)
			}
			data, at = rest, at+uint64(len(run))+1
		}
	}
	// Drop the ASCII scraps that the ordinary scan found inside them.
	all := slices.DeleteFunc(slices.Collect(p.Strings()), func(s String) bool {
		i, _ := slices.BinarySearchFunc(
			legacy, s.Address, func(l String, address uint64) int { return cmp.Compare(l.end(), address+1) },
		)
		return i < len(legacy) && legacy[i].Address <= s.Address
	})
	all = append(all, legacy...)
	slices.SortStableFunc(all, func(a, b String) int { return cmp.Compare(a.Address, b.Address) })
	return slices.Values(all), nil
}

// legacyString decodes the end of a run of bytes that a terminator follows.
func (p *Program) legacyString(decoder *encoding.Decoder, run []byte, address uint64) (String, bool) {
	start := len(run)
	for start > 0 && (run[start-1] >= utf8.RuneSelf || isASCIIText(run[start-1])) {
		start--
	}
	run, address = run[start:], address+uint64(start)
	if len(run) < 2 || len(run) > maxString || utf8.Valid(run) || p.Image.RelocationAt(address) != nil {
		return String{}, false
	}
	decoded, err := decoder.Bytes(run)
	text := string(decoded)
	if err != nil || strings.ContainsFunc(text, func(r rune) bool { return !isText(r) }) {
		return String{}, false
	}
	s := String{Address: address, Value: text, Size: len(run), Terminated: true}
	return s, p.isReferenced(address) || standsOut(s)
}
