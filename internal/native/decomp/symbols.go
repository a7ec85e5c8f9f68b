package decomp

import (
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
)

// A symbolKey identifies a symbol by its address, or by its name if the file does not define it.
type symbolKey struct {
	kind    csyntax.SymbolKind
	address uint64
	name    string
}

func (g *generator) addSymbol(key symbolKey, s *csyntax.Symbol) *csyntax.Symbol {
	g.symbols[key] = s
	return s
}

// unknownFunction is the type of a function that is named but not called.
var unknownFunction = &ctype.Type{
	Kind: ctype.Func, Elem: ctype.VoidType, Variadic: true, Params: []ctype.Param{{Type: ctype.BoolType}},
}

func (g *generator) functionSymbol(fn program.Function) *csyntax.Symbol {
	if fn.Import() != nil {
		return g.importSymbol(fn.Import())
	}
	key := symbolKey{kind: csyntax.Code, address: fn.Entry()}
	if s := g.symbols[key]; s != nil {
		return s
	}
	name := g.FunctionName(fn, g.notes)
	s := &csyntax.Symbol{Kind: csyntax.Code, Name: name, Address: fn.Entry(), Function: fn, Type: unknownFunction}
	if declared := g.Prototype(fn).Declared; declared != nil {
		s.Type = declared.Type
	}
	return g.addSymbol(key, s)
}

func (g *generator) importSymbol(imported *image.Import) *csyntax.Symbol {
	// C passes the object in the usual register.
	if function, _, isVariant := g.program.Platform.RegisterVariant(imported.Name); isVariant {
		imported = &image.Import{Name: function, Kind: image.Function}
	}
	key := symbolKey{kind: csyntax.Code, name: imported.Name}
	if s := g.symbols[key]; s != nil {
		return s
	}
	s := &csyntax.Symbol{Kind: csyntax.Code, Name: g.ImportName(imported.Name), Import: imported, Type: unknownFunction}
	if declared := g.prototypes.Import(imported.Name).Declared; declared != nil {
		s.Type = declared.Type
	}
	return g.addSymbol(key, s)
}

// library calls a C library function that the original did inline.
func (g *generator) library(name string, args ...*csyntax.Expr) *csyntax.Expr {
	sig := g.prototypes.Import(name).Declared
	result := ctype.Extended // the tables lack only functions of a long double
	if sig != nil {
		result = sig.Type.Elem
	}
	// A program's own memcpy or abs need not do what the library's does.
	if sig == nil || g.defines(name) {
		return g.helper("__builtin_"+name, result, args...)
	}
	s := g.importSymbol(&image.Import{Name: name, Kind: image.Function})
	s.Pure = !strings.HasPrefix(name, "mem") // the others only compute a number
	return &csyntax.Expr{Kind: csyntax.Call, Type: result, X: symbolExpr(s), Args: args}
}

// helperName returns the name of one of csyntax's helpers, changed if the program has taken it.
func (g *generator) helperName(name string, t *ctype.Type) *csyntax.Expr {
	key := symbolKey{kind: csyntax.Helper, name: name}
	if g.symbols[key] == nil {
		definition := csyntax.HelperNamed(name)
		pure := definition.C != "" && !definition.Effects
		s := &csyntax.Symbol{Kind: csyntax.Helper, Name: name, Helper: name, Type: t, Pure: pure}
		for g.defines(s.Name) {
			s.Name += "_"
		}
		g.addSymbol(key, s)
	}
	return symbolExpr(g.symbols[key])
}

// helper calls one of them.
func (g *generator) helper(name string, result *ctype.Type, args ...*csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Call, Type: result, X: g.helperName(name, unknownFunction), Args: args}
}
