package analysis

import "context"

// An engine implements these to let two builds be compared beyond the normal forms of their functions.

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
