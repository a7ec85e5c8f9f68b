package program

import (
	"strings"
	"sync"
	"sync/atomic"

	"rea/internal/base/memory"
	"rea/internal/format/image"
)

// tables holds all that discovery found. Each field is a number, a text or a slice of
// rows without pointers, and rows name one another by index. So the garbage collector
// never scans them, and they can be written to a file and mapped back as they are.
type tables struct {
	compiledByGo  bool
	hasGoRoutines bool // see routine_go.go
	followsPads   bool // landing pads are blocks of their functions

	functions    []functionRow // by entry
	functionText string
	blocks       []block // each function's together; a switch's index counts from its function's first
	switches     []switchRow
	cases        []int32  // the successors of switches
	targets      []uint64 // the entries of jump tables
	landings     []Landing
	entrances    []Entrance
	detached     []image.Range
	unresolved   []uint64

	// The rest is derived when first needed; see pending.
	references referenceTable
	owners     []ownedRange // disjoint, by address
	names      []nameRow    // by address
	nameText   string
	texts      []stringRow // by address
	stringText string
	counted    bool // the language keeps lengths beside its literals
}

// pending says which of the derived tables are built, and holds what building them takes.
type pending struct {
	referencesOnce, ownersOnce, namesOnce, textsOnce, countedOnce sync.Once

	pointers []Reference   // in data
	fromCode [][]Reference // each function's

	probeOnce    sync.Once
	foundProbe   bool
	routinesOnce sync.Once
	contextsOnce sync.Once
	contexts     []atomic.Uint32           // by function; see SavesContext
	routines     []atomic.Pointer[routine] // by function
}

// A span is a run of rows in another table.
type span struct{ first, count uint32 }

func rowsIn[T any](table []T, s span) []T {
	end := s.first + s.count
	return table[s.first:end:end]
}

// appendRows adds rows to a table and returns where they are.
func appendRows[T any](table *[]T, rows []T) span {
	s := span{uint32(len(*table)), uint32(len(rows))}
	*table = append(*table, rows...)
	return s
}

// A textSpan is a piece of a table's text. It is wider than a span because names can overlap
// in the file, so that their sum is not bounded by its size.
type textSpan struct{ start, end uint64 }

func (s textSpan) in(text string) string { return text[s.start:s.end] }

// A textBuilder collects a table's text.
type textBuilder struct{ strings.Builder }

func (b *textBuilder) reserve(size int) {
	memory.Need("the names of the functions", size)
	b.Grow(size)
}

func (b *textBuilder) add(text string) textSpan {
	start := uint64(b.Len())
	b.WriteString(text)
	return textSpan{start, uint64(b.Len())}
}

// addName stores a name and the symbol behind it, once when they are the same.
func (b *textBuilder) addName(name, symbol string) (nameAt, symbolAt textSpan) {
	nameAt = b.add(name)
	if symbol == name {
		return nameAt, nameAt
	}
	return nameAt, b.add(symbol)
}

// nameSize is how much text addName stores.
func nameSize(name, symbol string) int {
	if symbol == name {
		return len(name)
	}
	return len(name) + len(symbol)
}

// none stands for no row where an index is expected.
const none = -1

type functionRow struct {
	entry        uint64
	name, symbol textSpan
	functionParts
	functionFacts
}

type functionParts struct {
	blocks, switches, landings, entrances, detached, unresolved span
	registered                                                  uint64 // see body
}

type functionFacts struct {
	imported int32 // index in Image.Imports, or none
	thunk    int32 // index in functions, or none

	noReturn, exported, addressTaken, goABI, stub bool

	goFacts
}

type switchRow struct {
	address        uint64
	targets, cases span
	entrySize      uint8
}

type ownedRange struct {
	image.Range
	function int32
}

type nameRow struct {
	address           uint64
	name, symbol      textSpan
	function          int32 // whose name and symbol stand for those two, or none
	kind              NameKind
	primary, exported bool
}

type stringRow struct {
	address    uint64
	value      textSpan
	size       uint32
	encoding   uint8 // index in scannedEncodings
	terminated bool
}
