package image

import (
	"debug/elf"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

// Dynamic tags that debug/elf lacks.
const (
	dtRelrSize        elf.DynTag = 35
	dtRelr            elf.DynTag = 36
	dtAndroidRel      elf.DynTag = 0x6000000f
	dtAndroidRelSize  elf.DynTag = 0x60000010
	dtAndroidRela     elf.DynTag = 0x60000011
	dtAndroidRelaSize elf.DynTag = 0x60000012
	dtAndroidRelr     elf.DynTag = 0x6fffe000
	dtAndroidRelrSize elf.DynTag = 0x6fffe001
)

type elfSymbol struct {
	Symbol
	library       string
	defined, weak bool
}

// table returns the one whose address and size two tags give.
func (l *elfLoader) table(address, size elf.DynTag) []byte {
	return l.span(l.tags.Get(address), l.tags.Get(size))
}

// from returns the bytes from the address that a tag gives, or nil without that tag.
func (l *elfLoader) from(tag elf.DynTag) []byte {
	if !l.tags.Has(tag) {
		return nil
	}
	return l.Bytes(l.tags.Get(tag))
}

func (l *elfLoader) readDynamic() {
	p, ok := l.programs[elf.PT_DYNAMIC]
	if !ok {
		return
	}
	l.tags = l.header.Dynamic(l.span(p.Vaddr, p.Memsz))
	names := header.StringTable(l.table(elf.DT_STRTAB, elf.DT_STRSZ))
	l.Libraries = l.tags.Names(names, elf.DT_NEEDED)
	l.SearchPaths = l.tags.Names(names, elf.DT_RPATH, elf.DT_RUNPATH)
	l.GOT = l.tags.Get(elf.DT_PLTGOT)
	symbols := binread.Clamp(l.from(elf.DT_SYMTAB), 0, l.countSymbols()*uint64(l.header.SymbolSize()))
	l.dynamic = l.readSymbols(symbols, names, true)
	versions := l.header.Versions(l.from(elf.DT_VERSYM), l.from(elf.DT_VERNEED), nil, names)
	for i := range l.dynamic {
		s := &l.dynamic[i]
		s.library = versions.Of(i).Library
		if !s.defined && s.Name != "" {
			l.importOf(s)
		}
	}
	l.readRelr(l.table(dtRelr, dtRelrSize))
	l.readRelr(l.table(dtAndroidRelr, dtAndroidRelrSize))
	l.readPacked(l.table(dtAndroidRel, dtAndroidRelSize), false)
	l.readPacked(l.table(dtAndroidRela, dtAndroidRelaSize), true)
	l.readRelocations(l.table(elf.DT_REL, elf.DT_RELSZ), false)
	l.readRelocations(l.table(elf.DT_RELA, elf.DT_RELASZ), true)
	l.readRelocations(l.table(elf.DT_JMPREL, elf.DT_PLTRELSZ), l.tags.Get(elf.DT_PLTREL) == uint64(elf.DT_RELA))
}

// countSymbols returns the length of the dynamic symbol table, which only
// section headers and hash tables record.
func (l *elfLoader) countSymbols() uint64 {
	size, symbolsAt := uint64(l.header.SymbolSize()), l.tags.Get(elf.DT_SYMTAB)
	for _, s := range l.sections {
		if s.Type == elf.SHT_DYNSYM && s.Address == symbolsAt {
			return s.Size / size
		}
	}
	if l.tags.Has(elf.DT_HASH) {
		count, _ := l.Uint(l.tags.Get(elf.DT_HASH)+4, 4)
		return count
	}
	r := l.at(l.tags.Get(elf.DT_GNU_HASH))
	buckets, first, bloom := r.U32(), uint64(r.U32()), uint64(r.U32())
	r.Skip(4 + bloom*uint64(l.PointerSize))
	var last uint64
	for i := uint32(0); i < buckets && !r.Failed(); i++ {
		last = max(last, uint64(r.U32()))
	}
	if last == 0 || last < first {
		// Nothing is hashed. Linkers put the names straight after the symbols.
		return max(first, (max(l.tags.Get(elf.DT_STRTAB), symbolsAt)-symbolsAt)/size)
	}
	r.Skip(4 * (last - first))
	for r.U32()&1 == 0 && !r.Failed() {
		last++
	}
	return last + 1
}

// readSymbols adds a table's defined symbols. It returns every entry of a dynamic table.
func (l *elfLoader) readSymbols(table []byte, names header.StringTable, dynamic bool) (all []elfSymbol) {
	if dynamic {
		all = make([]elfSymbol, 0, len(table)/l.header.SymbolSize())
	}
	for row := range l.header.Symbols(table, names) {
		s := elfSymbol{
			Symbol:  Symbol{Name: row.Name, Address: row.Value, Size: row.Size, Exported: dynamic && row.Binding != elf.STB_LOCAL},
			defined: row.Section != elf.SHN_UNDEF, weak: row.Binding == elf.STB_WEAK,
		}
		// An "@" starts a version, unless it is part of a Go package path.
		if at := strings.IndexByte(s.Name, '@'); at > 0 && !strings.Contains(s.Name[:at], "/") {
			s.Name = s.Name[:at]
		}
		// Mapping symbols ($x, $d) mark regions and name nothing.
		named := row.Section != elf.SHN_ABS && !strings.HasPrefix(s.Name, "$")
		switch row.Type {
		case elf.STT_OBJECT:
			s.Kind = Object
		case elf.STT_FUNC:
			s.Kind = Function
		case elf.STT_SECTION, elf.STT_FILE:
			named = false
		case elf.STT_TLS:
			s.Kind = ThreadLocal
		case elf.STT_GNU_IFUNC:
			s.Kind, s.Resolves = Function, true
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

func (l *elfLoader) importOf(s *elfSymbol) int32 {
	return l.addImport(Import{Name: s.Name, Library: s.library, Kind: s.Kind, Weak: s.weak})
}
