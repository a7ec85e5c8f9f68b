package program

import (
	"context"

	"rea/internal/image"
)

// Analyze discovers the program in img.
func Analyze(ctx context.Context, img *image.Image) (*Program, error) { panic("pending") }

// FunctionAt returns the function whose entry is address, or nil.
func (p *Program) FunctionAt(address uint64) *Function { panic("pending") }

// FunctionContaining returns the function with a block that holds address, or nil.
func (p *Program) FunctionContaining(address uint64) *Function { panic("pending") }

// FunctionsNamed returns the functions with that Name, Symbol or alias, those
// with bodies before stubs.
func (p *Program) FunctionsNamed(name string) []*Function { panic("pending") }

// Ranges returns the function's bytes as sorted, disjoint, merged ranges.
func (f *Function) Ranges() []image.Range { panic("pending") }

// Callers returns the functions that call or tail-call f, also through its thunks, by entry.
func (p *Program) Callers(f *Function) []*Function { panic("pending") }

// Callees returns the functions that f calls or tail-calls, by entry. A stub
// for one of the image's own functions is replaced by that function.
func (p *Program) Callees(f *Function) []*Function { panic("pending") }

// UnresolvedCalls returns the addresses of f's indirect calls and jumps whose targets are unknown.
func (p *Program) UnresolvedCalls(f *Function) []uint64 { panic("pending") }

// A RefKind says how one address uses another.
type RefKind uint8

// The kinds of reference.
const (
	Calls     RefKind = iota
	Jumps             // to another function, or through a table; plain jumps inside a function are not listed
	Reads             //
	Writes            //
	TakesAddr         // an instruction forms the address
	Points            // From is a word of data that holds To
)

func (k RefKind) String() string {
	return [...]string{"call", "jump", "read", "write", "address", "pointer"}[k]
}

// A Reference is a use of the address To by the instruction or data word at From.
type Reference struct {
	From, To    uint64
	Kind        RefKind
	Indirect    bool // To was found through a slot, a stub or a table
	Conditional bool
}

// ReferencesTo returns the references to [start, end), by target and then source.
func (p *Program) ReferencesTo(start, end uint64) []Reference { panic("pending") }

// ReferencesFrom returns the references from [start, end), by source and then target.
func (p *Program) ReferencesFrom(start, end uint64) []Reference { panic("pending") }

// FunctionReferences returns the references from f's blocks, by source.
func (p *Program) FunctionReferences(f *Function) []Reference { panic("pending") }

// A Use is an instruction that leads to some data.
type Use struct {
	Function *Function
	From     uint64 // the instruction
	Table    uint64 // the pointer table that it names, or 0 when it names the data itself
}

// Uses returns the instructions that refer to [start, end): direct ones, then
// those that reach it through tables of pointers.
func (p *Program) Uses(start, end uint64) []Use { panic("pending") }

// NextReferenced returns the lowest address above the given one that code, data
// or a symbol refers to, or the end of its section: the likely end of an object.
func (p *Program) NextReferenced(address uint64) uint64 { panic("pending") }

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

// Names returns every name, aliases and sub_ names included, by address.
func (p *Program) Names() []Name { panic("pending") }

// NameAt returns the primary name of address, or "".
func (p *Program) NameAt(address uint64) string { panic("pending") }

// Lookup returns the address of a name, as shown or as stored. A function with
// a body wins over a stub, and a stub over an import's slot.
func (p *Program) Lookup(name string) (uint64, bool) { panic("pending") }

// DataName returns the symbol that starts at address, demangled, or "".
func (p *Program) DataName(address uint64) string { panic("pending") }

// An Encoding is how a string is stored.
type Encoding string

// The encodings that are always recognised.
const (
	UTF8  Encoding = "utf-8"
	UTF16 Encoding = "utf-16le"
	UTF32 Encoding = "utf-32le"
)

// A String is text in the image.
type String struct {
	Address    uint64
	Value      string // as UTF-8
	Size       int    // in bytes, without the terminator
	Encoding   Encoding
	Terminated bool
}

// Strings returns the image's strings by address. The first call scans for them.
func (p *Program) Strings() []String { panic("pending") }

// StringsIn is Strings with text in a legacy encoding added. The name is a
// WHATWG label such as "shift_jis", "gbk" or "windows-1251".
func (p *Program) StringsIn(encoding string) ([]String, error) { panic("pending") }

// StringAt returns the string that starts at address, however short, without a scan.
func (p *Program) StringAt(address uint64) (String, bool) { panic("pending") }
