package image

import (
	"slices"
	"sort"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
)

// A CallSite is a run of code whose calls may throw, from the Itanium ABI's table for its function.
// In a function that has such a table, the compiler is sure that no other call throws.
type CallSite struct {
	Start uint64
	// Pad is where the function goes on if one of the site's Clauses takes the exception. With 0, none does.
	Pad    uint64
	length uint32
	action uint32 // 1 + the offset of the first action record, or 0 for a clean-up
	table  int32
}

// An actionTable is what the call sites of one function share.
type actionTable struct {
	actions, types uint64 // the types are listed backwards from their address
	encoding       unwind.Encoding
}

// A push is a run of code that has pushed arguments, which the unwinder removes before it enters a pad.
type push struct {
	Range
	size int64
}

// A Clause is one reason to enter a landing pad.
type Clause struct {
	// Selector tells the pad which clause was chosen. It is positive for a catch, and 0 for a clean-up.
	Selector int64
	// Type is what is caught. It is the zero value for a clause that takes every exception.
	Type CaughtType
}

// A CaughtType is the run-time description of a type, a std::type_info.
type CaughtType struct {
	Address uint64  // if it is in the image,
	Import  *Import // or else the import that it is
	// Name is the type as the Itanium ABI mangles it, such as "St9exception", or an Objective-C class. It may be "".
	Name string
}

// TakesAll reports whether the clause is entered for every exception.
func (c Clause) TakesAll() bool { return c.Type == CaughtType{} }

func (img *Image) firstCallSiteFrom(address uint64) int {
	return sort.Search(len(img.CallSites), func(i int) bool { return img.CallSites[i].Start >= address })
}

// CallSiteOf returns the site of the call that returns to an address.
func (img *Image) CallSiteOf(returnAddress uint64) (CallSite, bool) {
	i := img.firstCallSiteFrom(returnAddress)
	if i == 0 {
		return CallSite{}, false
	}
	site := img.CallSites[i-1]
	return site, returnAddress-site.Start <= uint64(site.length)
}

// LetsNothingOut reports whether the code that starts at an address has a table without any call site.
// That is how gcc builds noexcept: an exception from a call that is not listed ends the program.
func (img *Image) LetsNothingOut(start uint64) bool {
	i := sort.Search(len(img.Unwind), func(i int) bool { return img.Unwind[i].Start >= start })
	if i == len(img.Unwind) || img.Unwind[i].Start != start || !img.Unwind[i].ListsCalls {
		return false
	}
	first := img.firstCallSiteFrom(start)
	return first == len(img.CallSites) || img.CallSites[first].Start >= img.Unwind[i].End
}

// PushedFor returns how many bytes of arguments the unwinder removes, if the call that returns to an address throws.
func (img *Image) PushedFor(returnAddress uint64) int64 {
	i := sort.Search(len(img.pushes), func(i int) bool { return img.pushes[i].Start >= returnAddress })
	if i == 0 || returnAddress > img.pushes[i-1].End {
		return 0
	}
	return img.pushes[i-1].size
}

// Clauses returns those of a site in the order that they are tried. Only the last may take every exception.
func (img *Image) Clauses(site CallSite) (clauses []Clause) {
	cleansUp := false
	for _, selector := range img.selectors(site) {
		clause := Clause{Selector: selector}
		switch {
		case selector > 0:
			clause.Type = img.caughtType(img.actionTables[site.table], uint64(selector))
		case selector == 0 || !img.allowsNothing(img.actionTables[site.table], selector):
			// What a throw(A, B) allows is passed on, after any clean-up. Breaking that promise is not modelled.
			cleansUp = true
			continue
		}
		if !slices.ContainsFunc(clauses, func(earlier Clause) bool { return earlier.Type == clause.Type }) {
			clauses = append(clauses, clause)
		}
		if clause.TakesAll() {
			return clauses
		}
	}
	if cleansUp {
		clauses = append(clauses, Clause{})
	}
	return clauses
}

// at returns a reader of the mapped bytes from address.
func (img *Image) at(address uint64) binread.Reader { return img.Order.At(img.Bytes(address), 0) }

// selectors follows a site's chain of action records.
func (img *Image) selectors(site CallSite) (all []int64) {
	const longestChain = 256
	if site.action == 0 {
		return []int64{0}
	}
	address := img.actionTables[site.table].actions + uint64(site.action) - 1
	for range longestChain {
		r := img.at(address)
		all = append(all, r.SLEB())
		link := address + r.Offset()
		distance := r.SLEB()
		if distance == 0 {
			break
		}
		address = link + uint64(distance)
	}
	return all
}

// allowsNothing reports whether a negative selector stands for throw(), whose list of types is empty.
func (img *Image) allowsNothing(table actionTable, selector int64) bool {
	list := img.at(table.types + uint64(-selector-1))
	return list.ULEB() == 0
}

func (img *Image) caughtType(table actionTable, index uint64) CaughtType {
	entry := table.types - index*uint64(table.encoding.Size(img.PointerSize))
	list := unwind.Table{Data: img.Bytes(entry), Address: entry, Word: img.PointerSize, Order: img.Order}
	stored, absolute := list.Reader(), list.Reader()
	slot := entry
	switch target := list.Pointer(&absolute, table.encoding); {
	case list.Pointer(&stored, table.encoding.Plain()) == 0 && img.RelocationAt(entry) == nil:
		return CaughtType{}
	case table.encoding.Indirect():
		slot = target
	case img.RelocationAt(entry) == nil:
		return img.typeAt(target)
	}
	if r := img.RelocationAt(slot); r != nil && r.Kind == External && r.Import >= 0 {
		return importedType(&img.Imports[r.Import])
	}
	target, _ := img.Pointer(slot)
	return img.typeAt(target)
}

func importedType(imported *Import) CaughtType {
	name := strings.TrimPrefix(strings.TrimPrefix(imported.Name, "_ZTI"), "OBJC_EHTYPE_$_")
	return CaughtType{Import: imported, Name: name}
}

func (img *Image) typeAt(address uint64) CaughtType {
	if copied, ok := img.CopyHolding(address); ok {
		return importedType(&img.Imports[copied.Import])
	}
	const (
		longestName = 4096
		notUnique   = 1 << 63 // Apple sets it in the pointer, where gcc starts the name with a star
	)
	name, _ := img.Pointer(address + uint64(img.PointerSize))
	text := binread.CString(binread.Clamp(img.Bytes(name&^notUnique), 0, longestName))
	return CaughtType{Address: address, Name: strings.TrimPrefix(text, "*")}
}

// readLandingPads reads the Itanium ABI's table of call sites at address, for the code that starts at function.
func (l *loader) readLandingPads(function, address uint64) {
	table := l.unwindTable(address, toSegmentEnd)
	r := table.Reader()
	base := function
	if encoding := unwind.Encoding(r.U8()); encoding != unwind.Omitted {
		base = table.Pointer(&r, encoding)
	}
	shared := actionTable{encoding: unwind.Encoding(r.U8())}
	if shared.encoding != unwind.Omitted {
		distance := r.ULEB()
		shared.types = address + r.Offset() + distance
	}
	encoding := unwind.Encoding(r.U8()).Plain()
	sites := l.Order.At(r.Bytes(r.ULEB()), 0)
	shared.actions = address + r.Offset()
	l.actionTables = append(l.actionTables, shared)
	for sites.Len() > 0 && l.spend(1) {
		site := CallSite{Start: function + table.Pointer(&sites, encoding), table: int32(len(l.actionTables) - 1)}
		site.length = uint32(table.Pointer(&sites, encoding))
		if pad := table.Pointer(&sites, encoding); pad != 0 {
			site.Pad = base + pad
		}
		site.action = uint32(sites.ULEB())
		if sites.Failed() {
			return
		}
		l.CallSites = append(l.CallSites, site)
	}
}

// readPushes notes where the code of an entry with landing pads has pushed arguments.
func (l *loader) readPushes(e unwind.Entry) {
	e.EachPush(func(start, end, size uint64) {
		if l.spend(1) {
			l.pushes = append(l.pushes, push{Range{start, end}, int64(int32(size))})
		}
	})
}

// readCompactHandlers reads the landing pads of the functions that Mach-O's __unwind_info lists with a table.
func (l *machoLoader) readCompactHandlers(table []byte) {
	const indexField, indexEntrySize, tablesField = 20, 12, 8
	fields := binread.At(table, indexField)
	indexAt, pages := uint64(fields.U32()), uint64(fields.U32())
	if pages == 0 {
		return
	}
	// The last entry of the index only says where the lists of the others end.
	first, last := binread.At(table, indexAt+tablesField), binread.At(table, indexAt+(pages-1)*indexEntrySize+tablesField)
	start, end := uint64(first.U32()), uint64(last.U32())
	for r := binread.At(binread.Clamp(table, start, max(end, start)-start), 0); r.Len() >= 8 && l.spend(1); {
		l.readLandingPads(l.Base+uint64(r.U32()), l.Base+uint64(r.U32()))
	}
}

// startsWithPad reports whether a landing pad follows the first instruction at start. An offset of 0
// means "no pad", so gcc puts a no-op before one that would begin a function's cold part.
func startsWithPad(start uint64, sites []CallSite) bool {
	const longestNop = 4
	return slices.ContainsFunc(sites, func(s CallSite) bool { return s.Pad != 0 && s.Pad-start <= longestNop })
}
