package csyntax

import "slices"

// MoreArguments is the usual name for the further arguments that a function was given, at the end of a call that may pass them on.
const MoreArguments = "more_args"

// A PassedOn says which of a function's arguments such a name stands for. Words are counted from 0 through the
// integer registers and on through the stack, and floats by their registers.
type PassedOn struct {
	Words, Floats []int
	// Stack says that the words from FirstOnStack on follow Words, however many there are.
	Stack        bool
	FirstOnStack int
}

// Unnamed says where a function's further arguments start, counted as in a PassedOn.
type Unnamed struct {
	// Register and Float are the first of each class that no parameter takes, and Stack is the first such word of the stack.
	Register, Float, Stack int
}

// allArguments returns a call's arguments, with any name for further ones.
func (e *Expr) allArguments() []*Expr {
	if e.Y == nil {
		return e.Args
	}
	return append(slices.Clone(e.Args), e.Y)
}
