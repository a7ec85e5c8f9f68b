package image

import (
	"cmp"
	"strings"

	"rea/internal/base/binread"
)

// Dynamic tags. The size of a table is under a neighbouring tag.
const (
	dtNeeded       = 1
	dtRpath        = 15
	dtRunpath      = 29
	dtPLTSize      = 2
	dtPLTGOT       = 3
	dtHash         = 4
	dtStrtab       = 5
	dtSymtab       = 6
	dtRela         = 7
	dtStrtabSize   = 10
	dtInit         = 12
	dtFini         = 13
	dtSoname       = 14
	dtRel          = 17
	dtPLTKind      = 20
	dtPLT          = 23
	dtInitArray    = 25
	dtFiniArray    = 26
	dtPreinitArray = 32
	dtRelr         = 36
	dtAndroidRel   = 0x6000000f
	dtAndroidRela  = 0x60000011
	dtAndroidRelr  = 0x6fffe000
	dtGNUHash      = 0x6ffffef5
	dtVersym       = 0x6ffffff0
	dtFlags1       = 0x6ffffffb
	dtVerneed      = 0x6ffffffe

	df1PIE = 0x08000000
)

type elfSymbol struct {
	Symbol
	library                 string
	defined, weak, resolved bool // resolved: Address is a function that picks the implementation
}

func (l *elfLoader) readDynamic() {
	p, ok := l.programs[ptDynamic]
	if !ok {
		return
	}
	var needed []uint64
	for r := binread.At(l.span(p.address, p.size), 0); ; {
		tag, value := r.Uint(l.PointerSize), r.Uint(l.PointerSize)
		if tag == 0 {
			break
		}
		if l.tags[tag] = value; tag == dtNeeded {
			needed = append(needed, value)
		}
	}
	names := stringTable(l.span(l.tags[dtStrtab], l.tags[dtStrtabSize]))
	for _, offset := range needed {
		l.Libraries = append(l.Libraries, names.at(offset))
	}
	for _, tag := range []uint64{dtRpath, dtRunpath} {
		if offset, ok := l.tags[tag]; ok {
			l.SearchPaths = append(l.SearchPaths, names.at(offset))
		}
	}
	l.GOT = l.tags[dtPLTGOT]
	if table, ok := l.tags[dtSymtab]; ok {
		l.dynamic = l.readSymbols(l.span(table, l.countSymbols()*uint64(8+2*l.PointerSize)), names, true)
	}
	l.readVersions(names)
	for i := range l.dynamic {
		if s := &l.dynamic[i]; !s.defined && s.Name != "" {
			l.importOf(s)
		}
	}
	l.readRelr(l.span(l.tags[dtRelr], l.tags[dtRelr-1]))
	l.readRelr(l.span(l.tags[dtAndroidRelr], l.tags[dtAndroidRelr+1]))
	l.readPacked(l.span(l.tags[dtAndroidRel], l.tags[dtAndroidRel+1]), false)
	l.readPacked(l.span(l.tags[dtAndroidRela], l.tags[dtAndroidRela+1]), true)
	l.readRelocations(l.span(l.tags[dtRel], l.tags[dtRel+1]), false)
	l.readRelocations(l.span(l.tags[dtRela], l.tags[dtRela+1]), true)
	l.readRelocations(l.span(l.tags[dtPLT], l.tags[dtPLTSize]), l.tags[dtPLTKind] == dtRela)
}

// countSymbols returns the length of the dynamic symbol table, which only
// section headers and hash tables record.
func (l *elfLoader) countSymbols() uint64 {
	const shtDynsym = 11
	size := uint64(8 + 2*l.PointerSize)
	for _, s := range l.sections {
		if s.kind == shtDynsym && s.address == l.tags[dtSymtab] {
			return s.size / size
		}
	}
	if table, ok := l.tags[dtHash]; ok {
		count, _ := l.Uint(table+4, 4)
		return count
	}
	r := l.at(l.tags[dtGNUHash])
	buckets, first, bloom := r.U32(), uint64(r.U32()), uint64(r.U32())
	r.Skip(4 + bloom*uint64(l.PointerSize))
	var last uint64
	for i := uint32(0); i < buckets && !r.Failed(); i++ {
		last = max(last, uint64(r.U32()))
	}
	if last == 0 || last < first {
		// Nothing is hashed. Linkers put the names straight after the symbols.
		return max(first, (max(l.tags[dtStrtab], l.tags[dtSymtab])-l.tags[dtSymtab])/size)
	}
	r.Skip(4 * (last - first))
	for r.U32()&1 == 0 && !r.Failed() {
		last++
	}
	return last + 1
}

// readSymbols adds a table's defined symbols. It returns every entry of a dynamic table.
func (l *elfLoader) readSymbols(table []byte, names stringTable, dynamic bool) []elfSymbol {
	const absolute = 0xfff1
	var all []elfSymbol
	for r := binread.At(table, 0); r.Len() >= 8+2*l.PointerSize; {
		var s elfSymbol
		s.Name = names.at(uint64(r.U32()))
		if l.PointerSize == 4 {
			s.Address, s.Size = r.Uint(4), r.Uint(4)
		}
		info, _, section := r.U8(), r.U8(), r.U16()
		if l.PointerSize == 8 {
			s.Address, s.Size = r.U64(), r.U64()
		}
		// An "@" starts a version, unless it is part of a Go package path.
		if at := strings.IndexByte(s.Name, '@'); at > 0 && !strings.Contains(s.Name[:at], "/") {
			s.Name = s.Name[:at]
		}
		s.defined, s.weak = section != 0, info>>4 == 2
		s.Exported = dynamic && info>>4 != 0
		// Mapping symbols ($x, $d) mark regions and name nothing.
		named := section != absolute && !strings.HasPrefix(s.Name, "$")
		switch info & 0xf {
		case 1:
			s.Kind = Object
		case 2:
			s.Kind = Function
		case 3, 4: // a section or a source file
			named = false
		case 6:
			s.Kind = ThreadLocal
		case 10:
			s.Kind, s.resolved = Function, true
		}
		if s.defined && named {
			l.addSymbol(s.Symbol)
		}
		if dynamic {
			all = append(all, s)
		}
	}
	return all
}

// readVersions finds each versioned import's library.
func (l *elfLoader) readVersions(names stringTable) {
	libraries := map[uint16]string{}
	for need := l.tags[dtVerneed]; need != 0 && l.spend(1); {
		r := l.at(need + 2)
		count, file, aux, next := r.U16(), r.U32(), need+uint64(r.U32()), r.U32()
		for ; count > 0 && l.spend(1); count-- {
			v := l.at(aux + 6)
			index, _, step := v.U16(), v.U32(), v.U32()
			libraries[index] = names.at(uint64(file))
			if aux += uint64(step); step == 0 {
				break
			}
		}
		if need += uint64(next); next == 0 {
			break
		}
	}
	if table, ok := l.tags[dtVersym]; ok {
		r := l.at(table)
		for i := range l.dynamic {
			l.dynamic[i].library = libraries[r.U16()&0x7fff]
		}
	}
}

func (l *elfLoader) importOf(s *elfSymbol) int32 {
	return l.addImport(Import{Name: s.Name, Library: s.library, Kind: s.Kind, Weak: s.weak})
}

// An elfAction is what a relocation type does, whatever the CPU calls it.
type elfAction uint8

const (
	elfUnknown  elfAction = iota
	elfNone               //
	elfRelative           // base + addend
	elfAbsolute           // symbol + addend
	elfSlot               // symbol, ignoring an implicit addend
	elfCopy
	elfResolver
	elfTLSModule
	elfTLSOffset
	elfTLSThread
	elfTLSDescriptor
)

func (l *elfLoader) action(kind uint32) elfAction {
	// In the order of the actions, from elfNone; GLOB_DAT and JUMP_SLOT are adjacent.
	types := [...]uint32{0, 8, 1, 6, 5, 37, 16, 17, 18, 36}
	switch l.Architecture {
	case X86:
		types = [...]uint32{0, 8, 1, 6, 5, 42, 35, 36, 14, 41}
	case ARM64:
		types = [...]uint32{0, 1027, 257, 1025, 1024, 1032, 1028, 1029, 1030, 1031}
	}
	if kind == types[elfSlot-elfNone]+1 {
		return elfSlot
	}
	for i, t := range types {
		if t == kind {
			return elfNone + elfAction(i)
		}
	}
	return elfUnknown
}

func (l *elfLoader) readRelocations(table []byte, explicit bool) {
	for r := binread.At(table, 0); r.Len() > 0; {
		address, info := r.Uint(l.PointerSize), r.Uint(l.PointerSize)
		var addend uint64
		if explicit {
			addend = r.Uint(l.PointerSize)
		}
		if r.Failed() || !l.addRelocation(address, info, addend, explicit) {
			return
		}
	}
}

func (l *elfLoader) addRelocation(address, info, addend uint64, explicit bool) bool {
	kind, index := uint32(info), info>>32
	if l.PointerSize == 4 {
		kind, index = uint32(info&0xff), info>>8
	}
	action := l.action(kind)
	if !explicit && action != elfSlot && action != elfTLSModule {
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
	if index >= uint64(len(l.dynamic)) && index != 0 {
		l.warn("a relocation names a symbol that is not in the table")
		return l.spend(1)
	} else if index != 0 {
		s = &l.dynamic[index]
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
		} else if s.resolved {
			return l.relocate(Resolver, address, target, imp)
		}
		return l.relocate(Internal, address, target, imp)
	case elfCopy:
		return l.relocate(Copy, address, 0, imp)
	case elfTLSModule, elfTLSOffset, elfTLSThread, elfTLSDescriptor:
		return l.relocate(TLSModule+RelocationKind(action-elfTLSModule), address, target, imp)
	case elfUnknown:
		l.warn("relocations of type %d were not applied", kind)
	}
	return l.spend(1)
}

// readRelr reads relative relocations packed as addresses and bitmaps.
func (l *elfLoader) readRelr(table []byte) {
	word := uint64(l.PointerSize)
	var next uint64
	for r := binread.At(table, 0); r.Len() >= l.PointerSize && l.budget >= 0; {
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
			if address += step; r.Failed() || !l.addRelocation(address, info, addend, explicit) {
				return
			}
		}
	}
}
