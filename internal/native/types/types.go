// Package types owns every declaration. It asks an ordered list of sources, and each answer names the one that gave it.
// What no source knows is left to inference.
package types

import (
	"slices"

	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
	"rea/internal/native/types/dwarf"
	"rea/internal/native/types/library"
	"rea/internal/native/types/mangled"
)

// Sources is a list of sources, the most trusted first. It is a source itself.
type Sources []decl.Source

// Of returns what a file and rea's own tables declare. No source does any work before it is asked.
func Of(p *program.Program) Sources {
	return Sources{
		dwarf.Open(p.Image),
		ByName(p),
		startup{program: p},
	}
}

// ByName returns the source that knows functions by their symbols. It is cheap enough to
// ask about every function, so the recovery of all prototypes builds on it.
func ByName(p *program.Program) decl.Source {
	return Sources{library.Open(p.Image, p.Platform.Model), mangled.Source{Model: p.Platform.Model}}
}

// Under returns the sources with the user's types above them. typeAt gives that of a function or a global, or nil.
func (s Sources) Under(typeAt func(address uint64) *ctype.Type) Sources {
	return slices.Concat(Sources{user{typeAt: typeAt}}, s)
}

// Functions returns every source's prototypes for a function, in order. The first that suits the code is the one to use.
func (s Sources) Functions(entry uint64) (all []*decl.Function) {
	for _, source := range s {
		all = append(all, source.Functions(entry)...)
	}
	return all
}

// Import returns the first prototype of an imported function, or nil.
func (s Sources) Import(symbol string) *decl.Function {
	for _, source := range s {
		if f := source.Import(symbol); f != nil {
			return f
		}
	}
	return nil
}

// Outline returns the first outline of the function with a symbol, or nil.
func (s Sources) Outline(symbol string) *decl.Outline {
	for _, source := range s {
		if o := source.Outline(symbol); o != nil {
			return o
		}
	}
	return nil
}

// Global returns the first type of a variable, with the first name that any source gives it, or nil.
func (s Sources) Global(address uint64) (first *decl.Global) {
	for _, source := range s {
		g := source.Global(address)
		switch {
		case g == nil:
		case first == nil:
			first = new(*g)
		case first.Name == "":
			first.Name = g.Name
		}
	}
	return first
}

// Locals returns a function's variables from the first source that has any.
func (s Sources) Locals(entry uint64) []decl.Local {
	for _, source := range s {
		if locals := source.Locals(entry); len(locals) > 0 {
			return locals
		}
	}
	return nil
}
