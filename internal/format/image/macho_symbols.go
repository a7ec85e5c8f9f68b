package image

import (
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/header"
)

func (l *machoLoader) readSymbols() {
	symbols, err := l.header.Symbols(l.commands[header.LCSymtab])
	l.noteCutTable(err)
	for i := range symbols.Len() {
		if s := symbols.At(i); !s.Debugging && s.InSection {
			l.define(s.Name, s.Value, s.Exported)
		}
	}
	l.readExports()
	if !l.has(header.LCDyldInfo) && !l.has(header.LCChainedFixups) {
		l.readIndirectSymbols(symbols)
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

func (l *machoLoader) readExports() {
	kind := header.LCExportsTrie
	if l.has(header.LCDyldInfo) {
		kind = header.LCDyldInfo
	}
	trie, err := l.header.ExportTrie(l.commands[kind])
	l.noteCutTable(err)
	for e := range header.MachOExports(trie, func(length int) bool { return l.spend(1 + length/32) }) {
		if !e.Absolute && !e.Reexported {
			l.define(e.Name, l.Base+e.Value, true)
		}
	}
}

// readIndirectSymbols binds the pointer sections of files older than dyld's opcodes.
func (l *machoLoader) readIndirectSymbols(symbols header.MachOSymbols) {
	const indirectField = 12
	l.Relocatable = l.Relocatable && l.PointerSize == 8
	table := l.table(header.LCDysymtab, indirectField, 4)
	for _, section := range l.sections {
		if !section.Slots {
			continue
		}
		indexes := binread.At(table, 4*uint64(section.firstIndirect))
		for slot := section.Start; slot < section.End && indexes.Len() >= 4 && l.spend(1); slot += uint64(l.PointerSize) {
			if index := uint64(indexes.U32()); index < uint64(symbols.Len()) {
				s := symbols.At(int(index))
				l.bind(slot, binding{name: s.Name, library: s.Library, weak: s.WeakReference})
			} else {
				l.rebase(slot)
			}
		}
	}
}
