package decl

import "rea/internal/native/types/ctype"

// An Outline is the part of a prototype that a C++ function's symbol gives. The arguments that its source does not
// list are often left open, and so is how a class travels.
type Outline struct {
	// Params has nil for a type that is only named, such as a class by value. It may take registers of either
	// class, the stack, or nothing at all. A pointer or a reference points to char or to void.
	Params   []*ctype.Type
	Variadic bool
	// Result is nil unless the symbol says that it is void or a scalar.
	Result *ctype.Type
	// Object is the this pointer, and Room the address of room for the result.
	Object, Room Presence
	// Leading and Trailing count the words that a constructor or a destructor may take for the sake of
	// virtual bases, before and after Params.
	Leading, Trailing int
	// On a platform where callees may pop, Pops says that this one does, and ObjectInRegister that it is thiscall.
	Pops, ObjectInRegister bool
}

// A Presence says whether a function takes some argument.
type Presence uint8

// The answers.
const (
	Never Presence = iota
	Perhaps
	Always
)
