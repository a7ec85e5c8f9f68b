package emu

import (
	"encoding/binary"
	"maps"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// PageSize is the grain of mapping. It is small so that filling on demand is
// cheap and an overrun faults soon.
const PageSize = 256

// DefaultMemoryLimit bounds the pages that a Memory holds, in bytes.
const DefaultMemoryLimit = 256 << 20

type page struct {
	data     [PageSize]byte
	number   uint64
	written  bool
	guarded  bool // it holds image bytes, which may be read-only
	executed bool
}

// A Memory is a sparse address space. A page comes into being when it is first
// touched: from the image, else from a mapped region, else from Fill.
//
// An access that fails does nothing, gives zeros and records a fault, so a
// series of accesses needs only one check.
type Memory struct {
	// Image, which may be nil, is copied and never changed.
	Image arch.Memory
	// Order is that of the numbers that Load and Store move.
	Order binread.Order
	// ReadOnly, if set, says which addresses of the image refuse stores.
	ReadOnly func(address uint64) bool
	// Fill, if set, supplies the page at address, or reports that there is none.
	Fill func(address uint64, page []byte) bool
	// OnLoad, if set, sees each Load before it is made, and OnWrite each change.
	OnLoad, OnWrite func(address uint64, size int)
	// Limit replaces DefaultMemoryLimit.
	Limit int

	pages       map[uint64]*page
	recent      [64]*page
	regions     []region
	fault       *Stop
	codeChanged bool
}

type region struct{ start, size uint64 }

// Map makes size bytes at address exist, as zeros.
func (m *Memory) Map(address, size uint64) {
	start := address &^ (PageSize - 1)
	m.regions = append(m.regions, region{start, address - start + size})
}

// Fault returns the first fault since the last call, or nil.
func (m *Memory) Fault() *Stop {
	fault := m.fault
	m.fault = nil
	return fault
}

// Faulted reports whether Fault would return one.
func (m *Memory) Faulted() bool { return m.fault != nil }

func (m *Memory) fail(reason Reason, address uint64) {
	if m.fault == nil {
		m.fault = &Stop{Reason: reason, Address: address}
	}
}

// Written returns the addresses of the pages that were stored to, in order.
func (m *Memory) Written() []uint64 {
	var addresses []uint64
	for _, number := range slices.Sorted(maps.Keys(m.pages)) {
		if m.pages[number].written {
			addresses = append(addresses, number*PageSize)
		}
	}
	return addresses
}

func (m *Memory) page(address uint64) *page {
	number := address / PageSize
	cached := &m.recent[number%uint64(len(m.recent))]
	if *cached == nil || (*cached).number != number {
		*cached = m.pages[number]
		if *cached == nil {
			*cached = m.newPage(address)
		}
	}
	return *cached
}

func (m *Memory) newPage(address uint64) *page {
	limit := m.Limit
	if limit == 0 {
		limit = DefaultMemoryLimit
	}
	if len(m.pages) >= limit/PageSize {
		m.fail(MemoryLimit, address)
		return nil
	}
	p, start := &page{number: address / PageSize}, address&^(PageSize-1)
	p.guarded = m.copyImage(p, start, address)
	mapped := p.guarded || slices.ContainsFunc(m.regions, func(r region) bool { return start-r.start < r.size })
	if !mapped && (m.Fill == nil || !m.Fill(start, p.data[:])) {
		return nil
	}
	if m.pages == nil {
		m.pages = map[uint64]*page{}
	}
	m.pages[p.number] = p
	return p
}

// copyImage fills p with whatever segments overlap it, and reports whether any does.
func (m *Memory) copyImage(p *page, start, wanted uint64) bool {
	isAbsent := func(address uint64) bool { return m.Image.Bytes(address) == nil }
	if m.Image == nil || isAbsent(wanted) && isAbsent(start) && isAbsent(start+PageSize-1) {
		return false
	}
	for at := 0; at < PageSize; {
		at += max(copy(p.data[at:], m.Image.Bytes(start+uint64(at))), 1)
	}
	return true
}

// Read fills out from address.
func (m *Memory) Read(address uint64, out []byte) {
	for len(out) > 0 {
		p := m.page(address)
		if p == nil {
			m.fail(UnmappedRead, address)
			clear(out)
			return
		}
		n := copy(out, p.data[address%PageSize:])
		address, out = address+uint64(n), out[n:]
	}
}

// Write stores data at address.
func (m *Memory) Write(address uint64, data []byte) {
	if m.OnWrite != nil {
		m.OnWrite(address, len(data))
	}
	for len(data) > 0 {
		p := m.page(address)
		switch {
		case p == nil:
			m.fail(UnmappedWrite, address)
			return
		case p.guarded && m.ReadOnly != nil && m.ReadOnly(address):
			m.fail(ReadOnlyWrite, address)
			return
		}
		p.written, m.codeChanged = true, m.codeChanged || p.executed
		n := copy(p.data[address%PageSize:], data)
		address, data = address+uint64(n), data[n:]
	}
}

// Load reads a number of up to 8 bytes.
func (m *Memory) Load(address uint64, size int) uint64 {
	if m.OnLoad != nil {
		m.OnLoad(address, size)
	}
	// Most loads can be one masked word, which is the fastest.
	if offset := address % PageSize; offset <= PageSize-8 && m.Order == binread.LittleEndian {
		if p := m.page(address); p != nil {
			return binary.LittleEndian.Uint64(p.data[offset:]) & ir.Mask(size)
		}
	}
	var bytes [8]byte
	m.Read(address, bytes[:size])
	return m.Order.Uint(bytes[:size])
}

// Store writes a number of up to 8 bytes.
func (m *Memory) Store(address uint64, size int, v uint64) {
	var bytes [8]byte
	m.Order.Put(bytes[:size], v)
	m.Write(address, bytes[:size])
}

// LoadValue is Load for any size of the IR.
func (m *Memory) LoadValue(address uint64, size int) Value {
	if size > 8 {
		return Value{m.Load(address, 8), uint16(m.Load(address+8, 2))}
	}
	return Value{Bits: m.Load(address, size)}
}

// StoreValue is Store for any size of the IR.
func (m *Memory) StoreValue(address uint64, size int, v Value) {
	m.Store(address, min(size, 8), v.Bits)
	if size > 8 {
		m.Store(address+8, 2, uint64(v.Exponent))
	}
}

// fetch copies as much code as is mapped at address into out.
func (m *Memory) fetch(address uint64, out []byte) []byte {
	n := 0
	for n < len(out) {
		at := address + uint64(n)
		p := m.page(at)
		if p == nil {
			break
		}
		p.executed = true
		n += copy(out[n:], p.data[at%PageSize:])
	}
	return out[:n]
}
