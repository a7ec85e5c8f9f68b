package dwarf

import (
	"debug/dwarf"

	"rea/internal/base/binread"
	"rea/internal/format/image"
	"rea/internal/native/types/decl"
)

// DWARF expression operators.
const (
	opAddress          = 0x03
	opPlusConstant     = 0x23
	opRegister0        = 0x50
	opBaseRegister0    = 0x70
	opExtendedRegister = 0x90
	opFrameBase        = 0x91
	opCallFrame        = 0x9c
	opIndexedAddress   = 0xa1
)

// maxLocations bounds one variable's list.
const maxLocations = 4096

// fixedAddress returns the address that an expression is, or 0.
func (in *Info) fixedAddress(expression []byte, u *unit) uint64 {
	r := binread.At(expression, 0)
	var address uint64
	switch r.U8() {
	case opAddress:
		address = r.Uint(in.img.PointerSize)
	case opIndexedAddress:
		address = in.indexedAddress(r.ULEB(), u)
	}
	if r.Len() > 0 {
		return 0
	}
	return address
}

func (in *Info) indexedAddress(index uint64, u *unit) uint64 {
	r := binread.At(in.sections["addr"], u.addresses+index*uint64(in.img.PointerSize))
	return r.Uint(in.img.PointerSize)
}

// locations returns where a variable is, given the ranges of its scope.
func (in *Info) locations(e *dwarf.Entry, u *unit, frame *frame, scope []image.Range) []decl.Location {
	var all []decl.Location
	add := func(start, end uint64, expression []byte) {
		if l, ok := frame.locate(expression); ok && start < end && len(all) < maxLocations {
			l.Start, l.End = start, end
			all = append(all, l)
		}
	}
	switch v := e.Val(dwarf.AttrLocation).(type) {
	case []byte:
		for _, r := range scope {
			add(r.Start, r.End, v)
		}
	case uint64: // an index in the unit's table of lists
		table := binread.At(in.sections["loclists"], u.locationLists+4*v)
		in.readList(u.locationLists+uint64(table.U32()), u, add)
	case int64:
		if u.version >= 5 {
			in.readList(uint64(v), u, add)
		} else {
			in.readOldList(uint64(v), u, add)
		}
	}
	return all
}

// readOldList reads a location list of DWARF 4 or earlier.
func (in *Info) readOldList(offset uint64, u *unit, add func(start, end uint64, expression []byte)) {
	r, base := binread.At(in.sections["loc"], offset), u.base
	for range maxLocations {
		start, end := r.Int(in.img.PointerSize), r.Uint(in.img.PointerSize)
		switch {
		case start == 0 && end == 0:
			return
		case start == -1:
			base = end
		default:
			add(base+uint64(start), base+end, r.Bytes(uint64(r.U16())))
		}
	}
}

func (in *Info) readList(offset uint64, u *unit, add func(start, end uint64, expression []byte)) {
	const indexedBase, indexedPair, indexedLength, offsetPair, fallback, baseAddress, addressPair, addressLength = 1, 2, 3, 4, 5, 6, 7, 8
	r, base := binread.At(in.sections["loclists"], offset), u.base
	address := func() uint64 { return r.Uint(in.img.PointerSize) }
	indexed := func() uint64 { return in.indexedAddress(r.ULEB(), u) }
	for range maxLocations {
		var start, end uint64
		switch r.U8() {
		case indexedBase:
			base = indexed()
			continue
		case baseAddress:
			base = address()
			continue
		case indexedPair:
			start, end = indexed(), indexed()
		case indexedLength:
			start = indexed()
			end = start + r.ULEB()
		case offsetPair:
			start, end = base+r.ULEB(), base+r.ULEB()
		case addressPair:
			start, end = address(), address()
		case addressLength:
			start = address()
			end = start + r.ULEB()
		case fallback:
		default:
			return
		}
		add(start, end, r.Bytes(r.ULEB()))
	}
}
