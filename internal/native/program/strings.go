package program

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"rea/internal/base/binread"
	"rea/internal/format/image"
)

// An Encoding is how a string is stored.
type Encoding string

// The encodings that are always recognised.
const (
	UTF8  Encoding = "utf-8"
	UTF16 Encoding = "utf-16le"
	UTF32 Encoding = "utf-32le"
)

var scannedEncodings = []Encoding{UTF8, UTF16, UTF32}

// A String is text in the image.
type String struct {
	Address    uint64
	Value      string // as UTF-8
	Size       int    // in bytes, without the terminator
	Encoding   Encoding
	Terminated bool
}

func (s String) end() uint64 { return s.Address + uint64(s.Size) }

// The fewest characters in a string that nothing refers to.
const (
	minTerminated   = 4
	minUnterminated = 8
)

// dataFrom returns the bytes from address to the end of its section, unless they are code.
func (p *Program) dataFrom(address uint64) []byte {
	s := p.Image.SectionAt(address)
	if s == nil || s.Slots || s.Code && p.FunctionContaining(address).Exists() {
		return nil
	}
	return binread.Clamp(p.Image.Bytes(address), 0, s.End-address)
}

// StringAt returns the string that starts at address, however short, without a
// scan. It is empty for a lone terminator among constants.
func (p *Program) StringAt(address uint64) (String, bool) {
	data := p.dataFrom(address)
	if len(data) == 0 || p.Image.RelocationAt(address) != nil {
		return String{}, false
	}
	// Without relocations, a pointer can pass for three letters and a terminator. Those
	// short enough to be all letters were already judged by looksLikeText.
	const lettersInWord = 4
	if !p.Image.Relocatable && p.Image.PointerSize > lettersInWord && p.holdsPointer(address) {
		return String{}, false
	}
	if p.countsLiterals() {
		if s, ok := p.countedString(data, address); ok {
			return s, true
		}
	}
	narrow := readUTF8(data, address)
	if p.compiledByGo && narrow.Size < minTerminated {
		return String{}, false // the size that starts a type descriptor
	}
	if !narrow.Terminated || narrow.Size <= 3 {
		if s, _ := p.wideString(data, address, true); s.Size > narrow.Size {
			return s, true
		}
	}
	if narrow.Size == 0 {
		// Zeros that run on are a number or an array.
		return narrow, narrow.Terminated && p.Image.SectionAt(address).Constant && p.amongStrings(data, address)
	}
	return narrow, narrow.Terminated
}

func (p *Program) holdsPointer(address uint64) bool {
	return slices.ContainsFunc(p.ReferencesFrom(address, address+1), func(r Reference) bool { return r.Kind == Points })
}

// looksNumeric reports whether short text is more likely a small number.
func (p *Program) looksNumeric(s String) bool {
	unusual := strings.ContainsAny(s.Value, "\a\b\v\f") || s.Value == "\x1b"
	return s.Size < minTerminated && unusual || s.Size == 1 && !p.Image.SectionAt(s.Address).Constant
}

// amongStrings reports whether the terminator at address ends or precedes text, give or take alignment.
func (p *Program) amongStrings(data []byte, address uint64) bool {
	if before, ok := p.Image.Uint(address-2, 2); ok && isASCIIText(byte(before)) && isASCIIText(byte(before>>8)) {
		return true
	}
	next := p.NextReferenced(address) - address
	if next > 8 || next >= uint64(len(data)) || slices.Max(data[:next]) != 0 {
		return false
	}
	s := readUTF8(data[next:], address+next)
	return s.Terminated && s.Size > 0
}

// wideString reads UTF-32 or UTF-16 text of at least two characters. Without
// one it returns an empty string and how far it looked.
func (p *Program) wideString(data []byte, address uint64, referenced bool) (_ String, looked int) {
	for _, unit := range [2]int{4, 2} {
		if address%uint64(unit) != 0 {
			continue
		}
		s := readWide(data, address, unit)
		count := utf8.RuneCountInString(s.Value)
		looked = max(looked, s.Size)
		if count < 2 || count < minTerminated && !referenced || !readsAsProse(s.Value, referenced) {
			continue
		}
		// One-letter narrow strings side by side look wide, but each has its own reference.
		if !p.isReferenced(address+uint64(unit)) || !p.isReferenced(address) {
			return s, looked
		}
	}
	return String{}, looked
}

// Strings yields the image's strings by address. The first call scans for them.
func (p *Program) Strings() iter.Seq[String] {
	p.textsOnce.Do(p.buildStringTable)
	return func(yield func(String) bool) {
		for _, row := range p.texts {
			s := String{
				Address: row.address, Value: row.value.in(p.stringText), Size: int(row.size),
				Encoding: scannedEncodings[row.encoding], Terminated: row.terminated,
			}
			if !yield(s) {
				return
			}
		}
	}
}

func (p *Program) buildStringTable() {
	var all []String
	for _, r := range p.dataRanges() {
		all = p.scanStrings(all, r)
	}
	slices.SortStableFunc(all, func(a, b String) int { return cmp.Compare(a.Address, b.Address) })
	size := 0
	for _, s := range all {
		size += len(s.Value)
	}
	var text textBuilder
	text.Grow(size)
	p.texts = make([]stringRow, len(all))
	for i, s := range all {
		p.texts[i] = stringRow{
			address: s.Address, value: text.add(s.Value), size: uint32(s.Size),
			encoding: uint8(slices.Index(scannedEncodings, s.Encoding)), terminated: s.Terminated,
		}
	}
	p.stringText = text.String()
}

// dataRanges returns the parts of the image that may hold text.
func (p *Program) dataRanges() []image.Range {
	var ranges []image.Range
	// Some Windows linkers merge the constants into the code section.
	mixed := p.Image.Sectionless || p.Image.Format == image.PE && p.Image.Section(".rdata") == nil
	for _, s := range p.Image.Sections {
		switch {
		case s.Slots || isMetadata(s.Name) || s.Code && !mixed:
		case !s.Code:
			ranges = append(ranges, image.Range{Start: s.Start, End: s.End})
		default:
			at := s.Start
			for _, code := range p.ownerTable() {
				if code.Start >= at && code.Start < s.End {
					ranges, at = append(ranges, image.Range{Start: at, End: code.Start}), min(code.End, s.End)
				}
			}
			ranges = append(ranges, image.Range{Start: at, End: s.End})
		}
	}
	return ranges
}

// scanStrings appends the strings in r: those that are referred to, and between them those that stand out.
func (p *Program) scanStrings(all []String, r image.Range) []String {
	data := binread.Clamp(p.Image.Bytes(r.Start), 0, r.End-r.Start)
	r.End = r.Start + uint64(len(data))
	x := p.referenceTable()
	at, next := r.Start, r.Start // where the scan has got to, and the lowest reference still of interest
	for _, i := range x.from(r.Start) {
		ref := x.bySource[i]
		if ref.To >= r.End {
			break
		}
		// What is read in place is a number, or a piece of a string being copied.
		if ref.To < next || !ref.Kind.formsPointer() {
			continue
		}
		next = ref.To + 1
		// A linker stores a string that ends another only once. It is listed as part of the longer one.
		if ref.To < at && !p.countsLiterals() {
			continue
		}
		s, ok := p.StringAt(ref.To)
		if !ok && !p.countsLiterals() {
			next += uint64(s.Size) // the rest of the run has no terminator either
		}
		if !ok || s.Size == 0 || p.looksNumeric(s) {
			continue
		}
		if s.Address > at {
			first := len(all)
			all = p.scanUnreferenced(all, data[at-r.Start:], at, int(s.Address-at))
			if n := len(all); n > first && all[n-1].end() >= s.end() && all[n-1].Encoding == s.Encoding {
				at = all[n-1].end()
				continue
			}
		}
		all, at = append(all, s), max(at, s.end())
	}
	if at < r.End {
		all = p.scanUnreferenced(all, data[at-r.Start:], at, int(r.End-at))
	}
	return all
}

// scanUnreferenced appends the strings that start in the first limit bytes of data.
func (p *Program) scanUnreferenced(all []String, data []byte, address uint64, limit int) []String {
	if p.countsLiterals() {
		data = data[:limit]
	}
	wideFrom := 0
	for i := 0; i < limit; {
		if data[i] == 0 {
			i++
			continue
		}
		at := address + uint64(i)
		n := utf8Length(data[i:])
		if at%2 == 0 && i >= wideFrom && n < minTerminated && mayStartWide(data, i, n) {
			s, looked := p.wideString(data[i:], at, false)
			if s.Size > 0 {
				all, i = append(all, s), i+s.Size
				continue
			}
			wideFrom = i + looked
		}
		if n >= minUnterminated || n >= minTerminated && i+n < len(data) && data[i+n] == 0 {
			s := readUTF8(data[i:], at)
			if standsOut(s) && len(p.Image.RelocationsIn(at-min(at, 3), s.end())) == 0 {
				all = append(all, s)
			}
		}
		i += max(n, 1)
	}
	return all
}

// mayStartWide reports whether wide text may start at i, where narrow text has that length.
// It follows a terminator, or else shows itself by starting with ASCII.
func mayStartWide(data []byte, i, narrow int) bool {
	startsASCII := narrow == 1 && i+3 < len(data) && data[i+1]|data[i+3] == 0
	return i < 2 || data[i-1]|data[i-2] == 0 || startsASCII
}

// standsOut reports whether narrow text that nothing refers to is unlikely to be chance.
func standsOut(s String) bool {
	count, odd := 0, 0
	for _, r := range s.Value {
		count++
		control := r < ' ' && r != '\n' && r != '\t'
		if control || r >= utf8.RuneSelf && scriptOf(r) == rare {
			odd++
		}
	}
	return 5*odd < count && (count >= minUnterminated || s.Terminated && count >= minTerminated)
}
