package program

import (
	"math/bits"
	"sort"
	"strings"

	"rea/internal/format/image"
)

// A region is the file-backed part of a code section.
type region struct {
	start, end uint64
	data       []byte
	base       uint64 // the index of start in a bitmap
	stubs      bool   // the linker's, with no functions of the program's own
}

func (r *region) index(address uint64) uint64 { return r.base + address - r.start }

// A codeMap numbers the image's code bytes, so that facts about them fit in bitmaps.
type codeMap struct {
	regions []region
	size    uint64
}

func newCodeMap(img *image.Image) *codeMap {
	m := &codeMap{}
	for _, s := range img.Sections {
		if data := img.Bytes(s.Start); s.Code && len(data) > 0 {
			size := min(uint64(len(data)), s.End-s.Start)
			m.regions = append(m.regions, region{s.Start, s.Start + size, data[:size], m.size, holdsStubs(s.Name)})
			m.size += size + 1 // so that the end has an index too
		}
	}
	return m
}

func holdsStubs(section string) bool {
	isApples := strings.HasPrefix(section, "__") && strings.Contains(section, "stub")
	return strings.HasPrefix(section, ".plt") || section == ".iplt" || isApples
}

// at returns the region that holds address, or nil.
func (m *codeMap) at(address uint64) *region {
	i := sort.Search(len(m.regions), func(i int) bool { return m.regions[i].end > address })
	if i < len(m.regions) && m.regions[i].start <= address {
		return &m.regions[i]
	}
	return nil
}

// An addressSet is a set of code addresses.
type addressSet struct {
	code  *codeMap
	words []uint64
}

func (m *codeMap) newSet() addressSet { return addressSet{m, make([]uint64, m.size/64+1)} }

func (s addressSet) bit(i uint64) bool { return s.words[i/64]>>(i%64)&1 != 0 }
func (s addressSet) setBit(i uint64)   { s.words[i/64] |= 1 << (i % 64) }

func (s addressSet) has(address uint64) bool {
	r := s.code.at(address)
	return r != nil && s.bit(r.index(address))
}

func (s addressSet) add(address uint64) { s.fill(address, address+1, true) }

// fill adds or removes [start, end), as far as the region of start goes.
func (s addressSet) fill(start, end uint64, present bool) {
	r := s.code.at(start)
	if r == nil || end <= start {
		return
	}
	for i, stop := r.index(start), r.index(min(end, r.end)); i < stop; {
		n := min(64-i%64, stop-i)
		mask := ^uint64(0) >> (64 - n) << (i % 64)
		if present {
			s.words[i/64] |= mask
		} else {
			s.words[i/64] &^= mask
		}
		i += n
	}
}

// next returns the first address in [start, end) that is in the set (or is not,
// when present is false). Without one it returns end, or the end of start's region.
func (s addressSet) next(start, end uint64, present bool) uint64 {
	r := s.code.at(start)
	if r == nil || end <= start {
		return min(start, end)
	}
	end = min(end, r.end)
	for i, stop := r.index(start), r.index(end); i < stop; i += 64 - i%64 {
		word := s.words[i/64]
		if !present {
			word = ^word
		}
		word >>= i % 64
		if word != 0 {
			return min(end, r.start+i-r.base+uint64(bits.TrailingZeros64(word)))
		}
	}
	return end
}
