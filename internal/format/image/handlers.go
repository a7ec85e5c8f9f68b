package image

import (
	"cmp"
	"slices"
	"sort"

	"rea/internal/base/binread"
	"rea/internal/format/image/unwind"
)

// A HandlerKind says what a handler does with an exception.
type HandlerKind uint8

// The kinds of handler.
const (
	Catch   HandlerKind = iota // may stop it: catch, @catch, __except
	Filter                     // decides whether an __except block runs
	Cleanup                    // lets it pass: destructors, __finally
)

// A Handler is code that runs when an exception leaves some other code.
type Handler struct {
	// Guarded is where that other code starts: one run of calls, or a whole function.
	Guarded uint64
	Entry   uint64
	Kind    HandlerKind
}

// HandlersIn returns the handlers that guard code which starts in [start, end).
func (img *Image) HandlersIn(start, end uint64) []Handler {
	from := img.Handlers[sort.Search(len(img.Handlers), func(i int) bool { return img.Handlers[i].Guarded >= start }):]
	n := sort.Search(len(from), func(i int) bool { return from[i].Guarded >= end })
	return from[:n:n]
}

func (img *Image) holdsCode(address uint64) bool {
	s := img.SegmentAt(address)
	return s != nil && s.Executable
}

func (l *loader) settleHandlers() {
	l.Handlers = slices.DeleteFunc(l.Handlers, func(h Handler) bool { return !l.holdsCode(h.Entry) })
	slices.SortStableFunc(l.Handlers, func(a, b Handler) int { return cmp.Compare(a.Guarded, b.Guarded) })
}

// readLandingPads reads the Itanium ABI's table of call sites at address, for the code that starts at function.
func (l *loader) readLandingPads(function, address uint64) {
	table := l.unwindTable(address, toSegmentEnd)
	r := table.Reader()
	base := function
	if encoding := unwind.Encoding(r.U8()); encoding != unwind.Omitted {
		base = table.Pointer(&r, encoding)
	}
	if typeEncoding := unwind.Encoding(r.U8()); typeEncoding != unwind.Omitted {
		r.ULEB() // where the types are
	}
	encoding := unwind.Encoding(r.U8()).Plain()
	sites := l.Order.At(r.Bytes(r.ULEB()), 0)
	actions := address + r.Offset()
	for sites.Len() > 0 && l.spend(1) {
		start := table.Pointer(&sites, encoding)
		table.Pointer(&sites, encoding) // the length
		pad, action := table.Pointer(&sites, encoding), sites.ULEB()
		if sites.Failed() {
			return
		}
		if pad == 0 {
			continue
		}
		h := Handler{Guarded: function + start, Entry: base + pad, Kind: Cleanup}
		if action != 0 && l.catchesAnything(actions+action-1) {
			h.Kind = Catch
		}
		l.Handlers = append(l.Handlers, h)
	}
}

// catchesAnything reports whether the chain of action records at address names a type to catch.
func (l *loader) catchesAnything(address uint64) bool {
	const longestChain = 16
	for range longestChain {
		r := l.at(address)
		if typeIndex := r.SLEB(); typeIndex > 0 {
			return true
		}
		link := address + r.Offset()
		distance := r.SLEB()
		if distance == 0 {
			break
		}
		address = link + uint64(distance)
	}
	return false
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
func startsWithPad(start uint64, handlers []Handler) bool {
	const longestNop = 4
	return slices.ContainsFunc(handlers, func(h Handler) bool { return h.Entry-start <= longestNop })
}
