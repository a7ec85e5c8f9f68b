package image

import (
	"cmp"
	"slices"
	"sort"
)

// SegmentAt returns the segment that holds address, or nil.
func (m *Image) SegmentAt(address uint64) *Segment {
	i := sort.Search(len(m.Segments), func(i int) bool { return m.Segments[i].End > address })
	if i < len(m.Segments) && m.Segments[i].Start <= address {
		return &m.Segments[i]
	}
	return nil
}

// SectionAt returns the section that holds address, or nil.
func (m *Image) SectionAt(address uint64) *Section {
	i := sort.Search(len(m.Sections), func(i int) bool { return m.Sections[i].End > address })
	if i < len(m.Sections) && m.Sections[i].Start <= address {
		return &m.Sections[i]
	}
	return nil
}

// Bytes returns the file-backed bytes from address to the end of its segment, or nil.
func (m *Image) Bytes(address uint64) []byte {
	s := m.SegmentAt(address)
	if s == nil || address-s.Start >= uint64(len(s.Data)) {
		return nil
	}
	return s.Data[address-s.Start:]
}

// Uint reads an integer of up to 8 file-backed bytes, in the image's byte order.
func (m *Image) Uint(address uint64, size int) (uint64, bool) {
	data := m.Bytes(address)
	if len(data) < size {
		return 0, false
	}
	return m.Order.Uint(data[:min(size, 8)]), true
}

// RelocationsIn returns the relocations at addresses in [start, end).
func (m *Image) RelocationsIn(start, end uint64) []Relocation {
	byAddress := func(r Relocation, address uint64) int { return cmp.Compare(r.Address, address) }
	first, _ := slices.BinarySearchFunc(m.Relocations, start, byAddress)
	count, _ := slices.BinarySearchFunc(m.Relocations[first:], end, byAddress)
	return m.Relocations[first : first+count]
}

// RelocationAt returns the relocation of the word at address, or nil.
func (m *Image) RelocationAt(address uint64) *Relocation {
	if found := m.RelocationsIn(address, address+1); len(found) > 0 {
		return &found[0]
	}
	return nil
}

// FileOffset returns where the byte at address is stored in the file.
func (m *Image) FileOffset(address uint64) (uint64, bool) {
	s := m.SegmentAt(address)
	if s == nil || address-s.Start >= uint64(len(s.Data)) {
		return 0, false
	}
	return s.FileOffset + address - s.Start, true
}

// SymbolsAt returns the symbols that start at address, the best name first.
// Thread-local symbols, whose addresses are offsets, come last.
func (m *Image) SymbolsAt(address uint64) []Symbol {
	first := sort.Search(len(m.Symbols), func(i int) bool { return m.Symbols[i].Address >= address })
	rest := m.Symbols[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Address > address })]
}

// Section returns the first section of that name, or nil.
func (m *Image) Section(name string) *Section {
	for i := range m.Sections {
		if m.Sections[i].Name == name {
			return &m.Sections[i]
		}
	}
	return nil
}

// Pointer reads the file-backed word at address.
func (m *Image) Pointer(address uint64) (uint64, bool) { return m.Uint(address, m.PointerSize) }

// CopyHolding returns the copied object that an address lies in.
func (m *Image) CopyHolding(address uint64) (CopiedObject, bool) {
	i := sort.Search(len(m.copies), func(i int) bool { return m.copies[i].Start > address })
	if i == 0 {
		return CopiedObject{}, false
	}
	return m.copies[i-1], address < m.copies[i-1].End
}
