// Package decl is what every source of declarations has in common: the questions that it answers, and the answers.
package decl

import (
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// An Origin names the source of an answer.
type Origin string

// The origins.
const (
	User     Origin = "user"
	Debug    Origin = "debug data"
	Library  Origin = "library"
	Startup  Origin = "start-up code"
	Inferred Origin = "inference" // no source has an answer, so it comes from the code
)

// A Source knows some of a program's declarations. It is safe for concurrent
// use, its answers do not depend on their order, and nobody changes them.
type Source interface {
	// Functions returns the prototypes that the function at entry may have, the likeliest first.
	Functions(entry uint64) []*Function
	// Import describes a function of another file by its symbol, or returns nil.
	Import(symbol string) *Function
	// Outline returns what a function's symbol says of its parameters, or nil.
	Outline(symbol string) *Outline
	// Global describes the variable that starts at address, or returns nil.
	Global(address uint64) *Global
	// Locals returns the variables of the function at entry, its parameters first.
	Locals(entry uint64) []Local
}

// Silent knows nothing. A source embeds it, and defines only the methods that it has answers for.
type Silent struct{}

// Functions implements Source.
func (Silent) Functions(uint64) []*Function { return nil }

// Import implements Source.
func (Silent) Import(string) *Function { return nil }

// Outline implements Source.
func (Silent) Outline(string) *Outline { return nil }

// Global implements Source.
func (Silent) Global(uint64) *Global { return nil }

// Locals implements Source.
func (Silent) Locals(uint64) []Local { return nil }

// Trust says how well a prototype must agree with a function's code before it is used.
type Trust uint8

// The levels of trust.
const (
	// Stated is used whatever the code does.
	Stated Trust = iota
	// Recorded is of this very function, but an optimiser may have changed how it is called.
	Recorded
	// Customary is one of the forms that such a function usually has. It must have a place for all that the code reads and returns.
	Customary
	// Presumed rests on a name, which anyone may have used. Those places must be wide enough too.
	Presumed
)

// A Function is a prototype.
type Function struct {
	Type   *ctype.Type
	Origin Origin
	Trust  Trust
	// Format says how the last named parameter describes the unnamed ones.
	Format Format
	// Stdcall says that the function removes its arguments, on a platform where some do.
	Stdcall bool
	// ForeignABI says that its language passes records and wide integers in its own way, as Rust does.
	ForeignABI bool
}

// A Format is the language of a format string.
type Format uint8

// The formats.
const (
	NoFormat Format = iota
	Printf
	Scanf
)

// A Global is a variable outside any function.
type Global struct {
	Name   string // may be ""
	Type   *ctype.Type
	Origin Origin
}

// A Local is a parameter or a local variable.
type Local struct {
	Name      string
	Type      *ctype.Type
	Origin    Origin
	Parameter bool
	Locations []Location // where the whole of it is in one place; may be empty
}

// A Location is where a variable is while the program counter is in [Start, End).
type Location struct {
	Start, End uint64
	// Reg is ir.NoReg for the stack.
	Reg ir.Reg
	// Offset is from the stack pointer on entry, where x86 has the return address.
	Offset int64
}

// InFrame reports whether the location is on the stack.
func (l Location) InFrame() bool { return l.Reg == ir.NoReg }
