package image

import (
	"cmp"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

func (l *elfLoader) readRelocations(table []byte, explicit bool) {
	for r := range l.header.Relocations(table, explicit) {
		if !l.addRelocation(r) {
			return
		}
	}
}

func (l *elfLoader) addRelocation(r header.ELFRelocation) bool {
	address, addend := r.Address, r.Addend
	action := l.relocations[r.Type]
	if !r.Explicit && action != elfSlot && action != elfTLSModule {
		at := address
		if action == elfTLSDescriptor {
			at += uint64(l.PointerSize)
		}
		addend, _ = l.Pointer(at)
	}
	if action == elfSlot {
		l.slots = Range{min(cmp.Or(l.slots.Start, address), address), max(l.slots.End, address+uint64(l.PointerSize))}
	}
	s := &elfSymbol{defined: true}
	if r.Symbol != 0 {
		if uint64(r.Symbol) >= uint64(len(l.dynamic)) {
			l.warn("a relocation names a symbol that is not in the table")
			return l.spend(1)
		}
		s = &l.dynamic[r.Symbol]
	}
	target, imp := s.Address+addend, int32(-1)
	if !s.defined || action == elfCopy {
		target, imp = addend, l.importOf(s)
	}
	switch action {
	case elfRelative:
		return l.relocate(Internal, address, addend, -1)
	case elfResolver:
		return l.relocate(Resolver, address, addend, -1)
	case elfAbsolute, elfSlot:
		if !s.defined {
			return l.relocate(External, address, target, imp)
		} else if s.Resolves {
			return l.relocate(Resolver, address, target, imp)
		}
		return l.relocate(Internal, address, target, imp)
	case elfCopy:
		l.copies = append(l.copies, CopiedObject{Range{address, address + max(s.Size, 1)}, imp})
		return l.relocate(Copy, address, 0, imp)
	case elfTLSModule, elfTLSOffset, elfTLSThread, elfTLSDescriptor:
		return l.relocate(TLSModule+RelocationKind(action-elfTLSModule), address, target, imp)
	case elfUnknown:
		l.warn("relocations of type %d were not applied", r.Type)
	}
	return l.spend(1)
}

// readRelr reads relative relocations packed as addresses and bitmaps.
func (l *elfLoader) readRelr(table []byte) {
	word := uint64(l.PointerSize)
	var next uint64
	for r := l.Order.At(table, 0); r.Len() >= l.PointerSize && l.budget >= 0; {
		entry := r.Uint(l.PointerSize)
		if entry&1 == 0 {
			l.rebase(entry)
			next = entry + word
			continue
		}
		for at, bits := next, entry>>1; bits != 0; at, bits = at+word, bits>>1 {
			if bits&1 != 0 {
				l.rebase(at)
			}
		}
		next += (8*word - 1) * word
	}
}

// readPacked reads Android's delta-coded relocations, in groups that share fields.
func (l *elfLoader) readPacked(table []byte, explicit bool) {
	const sameInfo, sameStep, sameAddend, hasAddend = 1, 2, 4, 8
	r := binread.At(table, 0)
	if string(r.Bytes(4)) != "APS2" {
		return
	}
	next := func() uint64 { return uint64(r.SLEB()) }
	var step, info, addend uint64
	for left, address := next(), next(); left > 0 && !r.Failed(); {
		count, flags := min(next(), left), next()
		if flags&sameStep != 0 {
			step = next()
		}
		if flags&sameInfo != 0 {
			info = next()
		}
		if flags&hasAddend == 0 {
			addend = 0
		} else if flags&sameAddend != 0 {
			addend += next()
		}
		for left -= count; count > 0; count-- {
			if flags&sameStep == 0 {
				step = next()
			}
			if flags&sameInfo == 0 {
				info = next()
			}
			if flags&(hasAddend|sameAddend) == hasAddend {
				addend += next()
			}
			address += step
			if r.Failed() || !l.addRelocation(l.header.Relocation(address, info, addend, explicit)) {
				return
			}
		}
	}
}
