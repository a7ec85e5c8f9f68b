package program

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/format/image"
	"rea/internal/native/arch"
)

// A RefKind says how one address uses another.
type RefKind uint8

// The kinds of reference. A call or jump through an import's slot refers to the slot.
const (
	Calls     RefKind = iota
	Jumps             // to another function, or through a table; plain jumps inside a function are not listed
	Reads             //
	Writes            //
	TakesAddr         // an instruction forms the address
	Points            // From is a word of data that holds To or, when Indirect, its offset from a table
)

// formsPointer reports whether the address is kept as a value, and not just read or jumped to.
func (k RefKind) formsPointer() bool { return k == TakesAddr || k == Points }

func (k RefKind) String() string {
	return [...]string{"call", "jump", "read", "write", "address", "pointer"}[k]
}

// A Reference is a use of the address To by the instruction or data word at From.
type Reference struct {
	From, To    uint64
	Kind        RefKind
	Indirect    bool // To was found through a slot, a stub or a table
	Conditional bool

	mode arch.Mode // of the code at To, where a call or a pointer gives it
}

func (r Reference) destination() arch.Place { return arch.Place{PC: r.To, Mode: r.mode} }

func compareBySource(a, b Reference) int {
	if a.From != b.From {
		return cmp.Compare(a.From, b.From)
	}
	rank := func(r Reference) int {
		rank := 4 * int(r.Kind)
		if r.Indirect {
			rank += 2
		}
		if r.Conditional {
			rank++
		}
		return rank
	}
	return cmp.Or(cmp.Compare(a.To, b.To), rank(a)-rank(b))
}

// sourcesIn returns those of refs, which are by source, that come from [start, end).
func sourcesIn(refs []Reference, start, end uint64) []Reference {
	refs = refs[sort.Search(len(refs), func(i int) bool { return refs[i].From >= start }):]
	n := sort.Search(len(refs), func(i int) bool { return refs[i].From >= end })
	return refs[:n:n]
}

type referenceTable struct {
	bySource []Reference
	byTarget []uint32 // indices in bySource
}

func (p *Program) referenceTable() *referenceTable {
	p.referencesOnce.Do(func() {
		// With the data last, the parts are nearly in order already.
		all := slices.Concat(append(p.fromCode, offsetTables(p.Image, p.fromCode), p.pointers)...)
		p.fromCode, p.pointers = nil, nil
		all = slices.Compact(mergeSorted(all))
		p.references = referenceTable{all, sortByTarget(all)}
	})
	return &p.references
}

// mergeSorted sorts references that are mostly in order, in time close to linear.
func mergeSorted(refs []Reference) []Reference {
	var strays []Reference
	kept := refs[:0]
	for _, r := range refs {
		if n := len(kept); n > 0 && compareBySource(kept[n-1], r) > 0 {
			// Either may be the one out of place, so both step aside.
			strays, kept = append(strays, kept[n-1], r), kept[:n-1]
		} else {
			kept = append(kept, r)
		}
	}
	slices.SortFunc(strays, compareBySource)
	for out := len(refs) - 1; len(strays) > 0; out-- {
		if n := len(kept); n > 0 && compareBySource(kept[n-1], strays[len(strays)-1]) > 0 {
			refs[out], kept = kept[n-1], kept[:n-1]
		} else {
			refs[out], strays = strays[len(strays)-1], strays[:len(strays)-1]
		}
	}
	return refs
}

// sortByTarget is a radix sort, which keeps equal targets in order of source.
func sortByTarget(refs []Reference) []uint32 {
	const digitBits = 11
	order, spare := make([]uint32, len(refs)), make([]uint32, len(refs))
	var varying uint64
	for i, r := range refs {
		order[i] = uint32(i)
		varying |= r.To ^ refs[0].To
	}
	for shift := 0; varying>>shift != 0; shift += digitBits {
		digit := func(r *Reference) uint64 { return r.To >> shift & (1<<digitBits - 1) }
		var next [1<<digitBits + 1]uint32
		for i := range refs {
			next[digit(&refs[i])+1]++
		}
		for i := 1; i < len(next); i++ {
			next[i] += next[i-1]
		}
		for _, i := range order {
			d := digit(&refs[i])
			spare[next[d]] = i
			next[d]++
		}
		order, spare = spare, order
	}
	return order
}

// from returns the indices of the references to address and above.
func (x *referenceTable) from(address uint64) []uint32 {
	return x.byTarget[sort.Search(len(x.byTarget), func(i int) bool { return x.bySource[x.byTarget[i]].To >= address }):]
}

// ReferencesTo returns the references to [start, end), by target and then source.
func (p *Program) ReferencesTo(start, end uint64) []Reference {
	x := p.referenceTable()
	var refs []Reference
	for _, i := range x.from(start) {
		if x.bySource[i].To >= end {
			break
		}
		refs = append(refs, x.bySource[i])
	}
	return refs
}

func (p *Program) isReferenced(address uint64) bool {
	x := p.referenceTable()
	rest := x.from(address)
	return len(rest) > 0 && x.bySource[rest[0]].To == address
}

// ReferencesFrom returns the references from [start, end), by source and then
// target. The caller must not change them.
func (p *Program) ReferencesFrom(start, end uint64) []Reference {
	return sourcesIn(p.referenceTable().bySource, start, end)
}

// FunctionReferences returns the references from f's code, by source.
func (p *Program) FunctionReferences(f Function) []Reference {
	var refs []Reference
	for _, r := range f.Ranges() {
		refs = append(refs, p.ReferencesFrom(r.Start, r.End)...)
	}
	return refs
}

// NextReferenced returns the lowest address above the given one that code, data
// or a symbol refers to, or the end of its section: the likely end of an object.
func (p *Program) NextReferenced(address uint64) uint64 {
	s := p.Image.SectionAt(address)
	if s == nil {
		return address
	}
	end := s.End
	x := p.referenceTable()
	if rest := x.from(address + 1); len(rest) > 0 {
		end = min(end, x.bySource[rest[0]].To)
	}
	symbols := p.Image.Symbols
	for _, s := range symbols[sort.Search(len(symbols), func(i int) bool { return symbols[i].Address > address }):] {
		if s.Kind != image.ThreadLocal || s.Address >= end {
			return min(end, s.Address)
		}
	}
	return end
}

// A Use is an instruction that leads to some data.
type Use struct {
	Function Function
	From     uint64 // the instruction
	Table    uint64 // the pointer table that it names, or 0 when it names the data itself
}

// Uses returns the instructions that refer to [start, end): direct ones, then
// those that reach it through tables of pointers.
func (p *Program) Uses(start, end uint64) []Use {
	const maxDepth, maxTables = 3, 64
	var uses []Use
	seen := map[uint64]bool{}
	level := []image.Range{{Start: start, End: end}}
	for depth := 0; depth <= maxDepth && len(level) > 0; depth++ {
		var next []image.Range
		for _, object := range level {
			for _, r := range p.ReferencesTo(object.Start, object.End) {
				if seen[r.From] {
					continue
				}
				seen[r.From] = true
				if f := p.FunctionContaining(r.From); r.Kind != Points && f.Exists() {
					use := Use{Function: f, From: r.From}
					if depth > 0 {
						use.Table = r.To
					}
					uses = append(uses, use)
				} else if r.Kind == Points && len(next) < maxTables && !p.isSlot(r.From) {
					next = append(next, p.tableAround(r.From))
				}
			}
		}
		// Further levels are only guesses once code has been found through a table.
		level = next
		if depth > 0 && len(uses) > 0 {
			break
		}
	}
	return uses
}

// tableAround returns the addresses by which code may know the table with a word at address.
func (p *Program) tableAround(address uint64) image.Range {
	// Code often names a field of the first element, or the second element.
	const slack = 4
	s, x := p.Image.SectionAt(address), p.referenceTable()
	word := uint64(p.Image.PointerSize)
	if s == nil {
		return image.Range{}
	}
	symbols := p.Image.Symbols
	if i := sort.Search(len(symbols), func(i int) bool { return symbols[i].Address > address }); i > 0 {
		if symbol := symbols[i-1]; symbol.Kind == image.Object && address-symbol.Address < symbol.Size {
			return image.Range{Start: symbol.Address, End: symbol.Address + symbol.Size}
		}
	}
	// The nearest address at or below the word that is taken, and not just read, starts the table.
	start := address
	below := x.byTarget[:len(x.byTarget)-len(x.from(address+1))]
	for i := len(below) - 1; i >= 0; i-- {
		r := x.bySource[below[i]]
		if r.To < s.Start || start != address && start-r.To > slack*word {
			break
		}
		start = r.To
		if r.Kind.formsPointer() || start == address {
			break
		}
	}
	if p.isReferenced(start) {
		return image.Range{Start: start, End: address + 1}
	}
	return image.Range{Start: address, End: address + slack*word}
}
