package analysis

import (
	"context"
	"slices"
)

// An engine implements these to let two builds be compared beyond the normal forms of their functions.

// A NormalInstruction is a machine instruction without what depends on layout.
type NormalInstruction struct {
	Range
	// Text starts with the mnemonic, and has Placeholder for each address.
	Text    string
	Flow    string  // as in Instruction
	Target  Address // of a direct jump
	Padding bool
	// DataSize is how many bytes it accesses where it refers to. It is 0 when that is
	// not one datum: an index picks an entry of a table, or the linker picks a slot.
	DataSize int
	// Constants are the numbers in Text, without their signs, unless they place something in the frame.
	Constants []uint64
}

// Placeholder stands for an address in a normal form.
const Placeholder = "@"

// SmallNumber is the largest that is not taken for an address without a reference to say so.
const SmallNumber = 0xffff

// EndsData reports whether at is dataEnd, the end of the initialised data, give or take alignment.
func EndsData(dataEnd, at Address) bool {
	const alignment = 8
	return at-dataEnd < alignment
}

// SegmentsEndData is EndsData for the sections called .data among segments.
func SegmentsEndData(segments []Region, at Address) bool {
	return slices.ContainsFunc(segments, func(segment Region) bool {
		return slices.ContainsFunc(segment.Sections, func(s Region) bool { return s.Name == ".data" && EndsData(s.End, at) })
	})
}

// A Declaration is a part of a file that is no function's code: a class with its fields'
// initial values, a resource, the list of libraries.
type Declaration struct {
	Name  string
	Lines []string // the same in two builds of the same source
	// HasCode says that functions come and go with it, so that its own coming and going is no news.
	HasCode bool
	// Incidental says that it changes with most builds, as a version number does.
	Incidental bool
}

// Declarer lists what a file declares.
type Declarer interface {
	Declarations(ctx context.Context) ([]Declaration, error)
}

// A VariableUse is a token of a normal form that stands for a variable, whose name a minifier may have chosen.
type VariableUse struct {
	Token    int    // its index in the normal form
	ID       string // the same for every use of the variable in the file
	Name     string
	Declares bool
	// Initializer counts the tokens after it that give a declared variable its value.
	Initializer int
}

// VariableLister says which variables a normal form stands for.
type VariableLister interface {
	VariableUses(ctx context.Context, entry Address) ([]VariableUse, error)
}

// Surveyor accounts for the bytes of machine code and data that no reference leads to.
type Surveyor interface {
	// DetachedBlocks returns a procedure's code that its entry does not reach, such as exception handlers.
	DetachedBlocks(ctx context.Context, entry Address) ([]Block, error)
	// LoaderTables returns the starts of tables that lie among the program's data, but serve a loader, an unwinder or a debugger.
	LoaderTables() []Address
}
