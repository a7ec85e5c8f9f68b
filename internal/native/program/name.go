package program

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"rea/internal/format/image"
)

// A NameKind says what a Name labels.
type NameKind uint8

// The kinds of name.
const (
	FunctionName NameKind = iota
	ObjectName            // a data symbol or a label
	ImportName            // a slot that the loader fills with an import's address
)

// A Name is a label of an address.
type Name struct {
	Address  uint64
	Name     string // demangled
	Symbol   string // as stored, or "" when discovery gave the name
	Kind     NameKind
	Primary  bool // the one that NameAt gives
	Exported bool
}

// Names yields every name, aliases and sub_ names included, by address.
func (p *Program) Names() iter.Seq[Name] {
	p.namesOnce.Do(p.buildNameTable)
	return func(yield func(Name) bool) {
		for _, row := range p.names {
			n := Name{Address: row.address, Kind: row.kind, Primary: row.primary, Exported: row.exported}
			if row.function == none {
				n.Name, n.Symbol = row.name.in(p.nameText), row.symbol.in(p.nameText)
			} else {
				f := Function{p, row.function}
				n.Name, n.Symbol = f.Name(), f.Symbol()
			}
			if !yield(n) {
				return
			}
		}
	}
}

func (p *Program) buildNameTable() {
	rows := make([]nameRow, 0, len(p.functions))
	for _, f := range p.Functions() {
		rows = append(rows, nameRow{address: f.Entry(), function: f.index, exported: f.Exported()})
	}
	var text textBuilder
	add := func(row nameRow, symbol string) {
		row.function = none
		row.name, row.symbol = text.addName(Demangle(symbol), symbol)
		rows = append(rows, row)
	}
	for _, s := range p.Image.Symbols {
		row := nameRow{address: p.symbolAddress(s), kind: ObjectName, exported: s.Exported}
		f := p.FunctionAt(row.address)
		if f.Exists() {
			row.kind = FunctionName
		}
		if s.Kind != image.ThreadLocal && (!f.Exists() || f.Symbol() != s.Name) {
			add(row, s.Name)
		}
	}
	for _, r := range p.Image.Relocations {
		if r.Kind == image.External && p.isSlot(r.Address) {
			add(nameRow{address: r.Address, kind: ImportName}, p.Image.Imports[r.Import].Name)
		}
	}
	slices.SortStableFunc(rows, func(a, b nameRow) int { return cmp.Compare(a.address, b.address) })
	for i := range rows {
		rows[i].primary = i == 0 || rows[i-1].address != rows[i].address
	}
	p.names, p.nameText = rows, text.String()
}

// symbolAddress leaves out the mode that a function's symbol carries.
func (p *Program) symbolAddress(s image.Symbol) uint64 {
	if s.Kind == image.Function {
		return p.Code.Dereference(s.Address).PC
	}
	return s.Address
}

// Demangle returns a C++ or Rust symbol as its source spells it, without
// parameters. It returns any other name unchanged.
func Demangle(symbol string) string {
	const longest, maxLengthLog2 = 4096, 12
	if len(symbol) > longest || !strings.HasPrefix(symbol, "_Z") && !strings.HasPrefix(symbol, "_R") {
		return symbol
	}
	return cmp.Or(demangle.Filter(symbol, demangle.NoParams, demangle.MaxLength(maxLengthLog2)), symbol)
}

// NameAt returns the primary name of address, or "".
func (p *Program) NameAt(address uint64) string {
	if f := p.FunctionAt(address); f.Exists() {
		return f.Name()
	}
	if name := p.DataName(address); name != "" {
		return name
	}
	if i := p.slotImport(address); i >= 0 && p.isSlot(address) {
		return Demangle(p.Image.Imports[i].Name)
	}
	return ""
}

// DataName returns the symbol that starts at address, demangled, or "".
func (p *Program) DataName(address uint64) string {
	if s := p.Image.SymbolsAt(address); len(s) > 0 && s[0].Kind != image.ThreadLocal {
		return Demangle(s[0].Name)
	}
	return ""
}

// FunctionsNamed returns the functions with that Name, Symbol or alias, those
// with bodies before stubs.
func (p *Program) FunctionsNamed(name string) []Function {
	var found []Function
	for _, f := range p.Functions() {
		if name != "" && (f.Name() == name || f.Symbol() == name) {
			found = append(found, f)
		}
	}
	for _, s := range p.Image.Symbols {
		if s.Name == name && s.Kind != image.ThreadLocal {
			if f := p.FunctionAt(p.symbolAddress(s)); f.Exists() {
				found = append(found, f)
			}
		}
	}
	var bodies, stubs []Function
	for _, f := range byEntry(found) {
		if f.Stub() {
			stubs = append(stubs, f)
		} else {
			bodies = append(bodies, f)
		}
	}
	return append(bodies, stubs...)
}

// Lookup returns the address of a name, as shown or as stored. A function with
// a body wins over a stub, and a stub over an import's slot.
func (p *Program) Lookup(name string) (uint64, bool) {
	if found := p.FunctionsNamed(name); len(found) > 0 {
		return found[0].Entry(), true
	}
	for n := range p.Names() {
		if name != "" && (n.Name == name || n.Symbol == name) {
			return n.Address, true
		}
	}
	return 0, false
}
