// Package decomp turns a discovered function into C.
package decomp

import (
	"context"

	"rea/internal/native/ctype"
	"rea/internal/native/program"
)

// A Decompiler decompiles the functions of one program. It is safe for concurrent use.
type Decompiler struct {
	Program *program.Program
}

// New prepares to decompile p. It costs nothing until the first function is asked for.
func New(p *program.Program) *Decompiler { return &Decompiler{Program: p} }

// Annotations are what the user has said about the program. A nil value says nothing.
type Annotations interface {
	// Name returns the user's name for a function or a global, or "".
	Name(address uint64) string
	// Comments returns the comment above, and the one beside, the code at address.
	Comments(address uint64) (above, beside string)
	// Type returns the declared type of a function or a global, or nil.
	Type(address uint64) *ctype.Type
	// Variable returns the name and type given to the variable with Variable.ID id; either may be unset.
	Variable(function uint64, id string) (string, *ctype.Type)
}

// A Result is one function's pseudocode.
type Result struct {
	Code      string // a C definition, after the structs that it uses; ends in a newline
	Signature string // its first line, without the brace
	Tokens    []Token
	Variables []Variable
	// Fallback says that a pass gave up and Code is a commented listing.
	Fallback bool
	// Unmodelled holds the addresses of instructions shown as unmodelled("...").
	Unmodelled  []uint64
	Limitations []string
}

// A TokenKind is a token's part of speech, for highlighting and links.
type TokenKind uint8

// The kinds of token. Punctuation is not recorded.
const (
	Keyword TokenKind = iota
	TypeName
	VariableName
	FunctionName
	GlobalName
	FieldName
	Number
	StringLiteral
	Label
	Comment
)

// A Token is a span of Result.Code.
type Token struct {
	Start, End int32 // byte offsets
	Kind       TokenKind
	Address    uint64 // of the instruction behind the token's statement, or 0
	Target     uint64 // of the function, global or string that it names, or 0
}

// A Variable is a parameter or a local.
type Variable struct {
	ID        string // the name it has until the user gives another
	Name      string
	Type      string
	Parameter bool
	Storage   string // a register, "stack", or "" for a temporary
	Offset    int64  // from the stack pointer on entry, when Storage is "stack"
}

// Function decompiles fn. It fails only when ctx ends: a function that defeats
// the decompiler gives a Fallback result.
func (d *Decompiler) Function(ctx context.Context, fn *program.Function, notes Annotations) (*Result, error) {
	panic("pending")
}
