package program

import (
	"cmp"
	"slices"
	"sync"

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

type nameIndex struct {
	once sync.Once
	all  []Name
}

// Names returns every name, aliases and sub_ names included, by address. The
// caller must not change them.
func (p *Program) Names() []Name {
	p.names.once.Do(func() {
		var all []Name
		for _, f := range p.Functions {
			all = append(all, Name{Address: f.Entry, Name: f.Name, Symbol: f.Symbol, Exported: f.Exported})
		}
		for _, s := range p.Image.Symbols {
			name := Name{Address: s.Address, Symbol: s.Name, Kind: ObjectName, Exported: s.Exported}
			f := p.FunctionAt(s.Address)
			if f != nil {
				name.Kind = FunctionName
			}
			if s.Kind != image.ThreadLocal && (f == nil || f.Symbol != s.Name) {
				name.Name = Demangle(s.Name)
				all = append(all, name)
			}
		}
		for _, r := range p.Image.Relocations {
			if r.Kind == image.External && p.isSlot(r.Address) {
				symbol := p.Image.Imports[r.Import].Name
				all = append(all, Name{Address: r.Address, Name: Demangle(symbol), Symbol: symbol, Kind: ImportName})
			}
		}
		slices.SortStableFunc(all, func(a, b Name) int { return cmp.Compare(a.Address, b.Address) })
		for i := range all {
			all[i].Primary = i == 0 || all[i-1].Address != all[i].Address
		}
		p.names.all = all
	})
	return p.names.all
}

// NameAt returns the primary name of address, or "".
func (p *Program) NameAt(address uint64) string {
	if f := p.FunctionAt(address); f != nil {
		return f.Name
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
func (p *Program) FunctionsNamed(name string) []*Function {
	var found []*Function
	for _, f := range p.Functions {
		if name != "" && (f.Name == name || f.Symbol == name) {
			found = append(found, f)
		}
	}
	for _, s := range p.Image.Symbols {
		if s.Name == name && s.Kind != image.ThreadLocal {
			if f := p.FunctionAt(s.Address); f != nil {
				found = append(found, f)
			}
		}
	}
	var bodies, stubs []*Function
	for _, f := range byEntry(found) {
		if f.Stub {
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
		return found[0].Entry, true
	}
	for _, n := range p.Names() {
		if name != "" && (n.Name == name || n.Symbol == name) {
			return n.Address, true
		}
	}
	return 0, false
}
