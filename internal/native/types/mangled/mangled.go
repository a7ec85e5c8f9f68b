// Package mangled is the source of what C++ symbols say of their functions' parameters.
// It reads the Itanium ABI's names and Microsoft's.
package mangled

import (
	"strings"

	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// longestSymbol bounds the work, and the depth of recursion.
const longestSymbol = 4096

// A Source outlines functions by their symbols.
type Source struct {
	decl.Silent
	Model ctype.DataModel
}

// Outline implements decl.Source.
func (s Source) Outline(symbol string) *decl.Outline {
	// On 32-bit Windows, gcc's members are thiscall or cdecl by its version, and the name does not say which.
	isWin32 := s.Model.Windows && s.Model.PointerSize == 4
	switch {
	case len(symbol) > longestSymbol:
		return nil
	case strings.HasPrefix(symbol, "_Z") && !isWin32:
		return itanium{s.Model}.outline(symbol)
	case strings.HasPrefix(symbol, "?") && s.Model.Windows:
		return (&microsoft{model: s.Model, rest: symbol[1:]}).outline()
	}
	return nil
}

// pointer returns the type that an Outline has for a pointer to elem, which may be nil.
func pointer(elem *ctype.Type, model ctype.DataModel) *ctype.Type {
	if elem != ctype.CharType {
		elem = ctype.VoidType
	}
	return ctype.PointerTo(elem, model.PointerSize)
}
