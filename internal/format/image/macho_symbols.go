package image

import (
	"strings"

	"rea/internal/base/binread"
)

// A machoSymbol is one nlist entry.
type machoSymbol struct {
	name        string
	kind        uint8
	description uint16
	value       uint64
}

// symbolTable returns the number of symbols and a way to read each.
func (l *machoLoader) symbolTable() (uint64, func(index uint64) machoSymbol) {
	size := uint64(8 + l.PointerSize)
	r := l.command(lcSymtab)
	table, names := l.table(&r, size), stringTable(l.table(&r, 1))
	return uint64(len(table)) / size, func(index uint64) machoSymbol {
		r := binread.At(table, index*size)
		name, kind, _ := names.at(uint64(r.U32())), r.U8(), r.U8()
		return machoSymbol{name, kind, r.U16(), r.Uint(l.PointerSize)}
	}
}

func (l *machoLoader) readSymbols() {
	const debugging, typeMask, inSection, external, privateExternal = 0xe0, 0x0e, 0x0e, 1, 0x10
	count, symbol := l.symbolTable()
	for i := range count {
		if s := symbol(i); s.kind&debugging == 0 && s.kind&typeMask == inSection {
			l.define(s.name, s.value, s.kind&(external|privateExternal) == external)
		}
	}
	trie := l.linkData(lcExportsTrie)
	if r := l.command(lcDyldInfo); r.Len() >= 40 {
		r.Skip(32)
		trie = l.table(&r, 1)
	}
	l.readExports(trie)
	if l.commands[lcDyldInfo] == nil && l.commands[lcChainedFixups] == nil {
		l.readIndirectSymbols(count, symbol)
	}
}

func (l *machoLoader) define(name string, address uint64, exported bool) {
	// The assembler's own labels mark the starts of sections.
	if strings.HasPrefix(name, "ltmp") {
		return
	}
	s := Symbol{Name: strings.TrimPrefix(name, "_"), Address: address, Exported: exported}
	if section := l.SectionAt(address); section != nil && section.Code {
		s.Kind = Function
	} else if section != nil {
		s.Kind = Object
	}
	if exported {
		l.defined[name] = address
	}
	l.addSymbol(s)
}

func (l *machoLoader) readExports(trie []byte) {
	const absolute, reexport = 2, 8
	type node struct {
		offset uint64
		prefix string
	}
	seen := map[uint64]bool{}
	for stack := []node{{}}; len(stack) > 0 && len(trie) > 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[n.offset] {
			continue
		}
		seen[n.offset] = true
		r := binread.At(trie, n.offset)
		if info := binread.At(r.Bytes(r.ULEB()), 0); info.Len() > 0 && info.ULEB()&(absolute|reexport) == 0 {
			l.define(n.prefix, l.Base+info.ULEB(), true)
		}
		for children := r.U8(); children > 0; children-- {
			name := n.prefix + r.CString()
			if !l.spend(1 + len(name)/32) {
				return
			}
			stack = append(stack, node{r.ULEB(), name})
		}
	}
}

// readIndirectSymbols binds the pointer sections of files older than dyld's opcodes.
func (l *machoLoader) readIndirectSymbols(count uint64, symbol func(uint64) machoSymbol) {
	const weakReference = 0x40
	l.Relocatable = l.Relocatable && l.PointerSize == 8
	r := l.command(lcDysymtab)
	r.Skip(48)
	table := l.table(&r, 4)
	for _, section := range l.sections {
		indexes := binread.At(table, 4*uint64(section.firstIndirect))
		for slot := section.Start; section.Slots && slot < section.End && indexes.Len() >= 4 && l.spend(1); slot += uint64(l.PointerSize) {
			if index := uint64(indexes.U32()); index < count {
				s := symbol(index)
				l.bind(slot, binding{name: s.name, library: int(s.description >> 8), weak: s.description&weakReference != 0})
			} else {
				l.rebase(slot)
			}
		}
	}
}
