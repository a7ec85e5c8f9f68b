// Package program discovers a whole image's functions, references and strings.
// It keeps them in flat tables, and hands out small values that point into those.
package program

import (
	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/types/library"
)

// A Program is the result of discovery. It is safe for concurrent use.
type Program struct {
	Image    *image.Image
	Platform *abi.Platform
	// Code walks the image's instructions, and knows the mode of those that discovery found.
	Code *arch.Code
	// GOT is the value of the GOT register on entry to a PLT stub, or 0 when the CPU uses none.
	GOT uint64
	// Limitations say where discovery stopped short.
	Limitations []string

	fatalImports map[string]bool // by symbol, beyond those of the built-in prototypes
	tables
	pending
}

// ImportNeverReturns reports whether the imported function with that symbol is known never to return.
func (p *Program) ImportNeverReturns(symbol string) bool {
	return p.fatalImports[symbol] || library.NoReturn(symbol)
}

// CompiledByGo reports whether the image has Go's table of functions.
func (p *Program) CompiledByGo() bool { return p.compiledByGo }
