package library

import (
	"slices"
	"strings"
	"sync"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A Source gives the table's prototypes to an image's imports, and to the library functions that were linked into it.
type Source struct {
	decl.Silent
	img           *image.Image
	model         ctype.DataModel
	holdsCLibrary func() bool
}

// Open returns the source for an image.
func Open(img *image.Image, model ctype.DataModel) *Source {
	return &Source{img: img, model: model, holdsCLibrary: sync.OnceValue(func() bool {
		return len(img.Libraries) == 0 || slices.ContainsFunc(img.Symbols, func(s image.Symbol) bool { return s.Name == "__libc_start_main" })
	})}
}

// Import implements decl.Source.
func (s *Source) Import(symbol string) *decl.Function { return Lookup(symbol, s.model) }

// Functions goes by a function's symbols. A program may have its own remove or getline, so an ordinary
// name counts only where the C library itself is in the file, and is sure only beside a reserved alias.
func (s *Source) Functions(entry uint64) []*decl.Function {
	symbols := s.img.SymbolsAt(entry)
	isReserved := slices.ContainsFunc(symbols, func(symbol image.Symbol) bool {
		return strings.HasPrefix(symbol.Name, "__") || strings.HasPrefix(symbol.Name, "_IO_")
	})
	var found []*decl.Function
	for _, symbol := range symbols {
		known := Lookup(symbol.Name, s.model)
		if known == nil || symbol.Resolves || !isReserved && !s.holdsCLibrary() {
			continue
		}
		own := *known
		if !isReserved {
			own.Trust = decl.Presumed
		}
		found = append(found, &own)
	}
	return found
}
