package decomp

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// applesFill is what Apple's compilers turn a loop of stores into. No other C library has it.
const applesFill = "memset_pattern"

// callee returns the symbol that a call names, or nil for an indirect one.
func (g *generator) callee(v *ssa.Value) *csyntax.Symbol {
	switch c := v.Call; {
	case c.Import != nil && c.Prototype.Declared != nil && strings.HasPrefix(c.Import.Name, applesFill):
		return g.helperName(strings.Replace(c.Import.Name, applesFill, csyntax.FillPattern, 1), c.Prototype.Declared.Type).Symbol
	case c.Import != nil:
		return g.importSymbol(c.Import)
	case c.Callee.Exists():
		return g.functionSymbol(c.Callee)
	}
	return nil
}

// viewCallees settles one type for each function called here that has no declaration. It follows
// this function's own types; export reconciles it with the callee's definition.
func (g *generator) viewCallees() {
	g.f.Each(func(v *ssa.Value) {
		if v.Op != ir.Call {
			return
		}
		if s := g.callee(v); s != nil && v.Call.Prototype.Declared == nil {
			g.viewCall(v, s)
		}
	})
	// A call of this function itself must agree with its definition.
	if self := g.symbols[symbolKey{kind: csyntax.Code, address: g.f.Source.Entry()}]; self != nil {
		self.Type = g.out.Type()
	}
}

// viewCall widens the type of s to serve one more call.
func (g *generator) viewCall(v *ssa.Value, s *csyntax.Symbol) {
	p := v.Call.Prototype
	own := g.types.CallType(v)
	// One type cannot say that some calls put their last arguments on the stack.
	if v.Call.Named > 0 {
		g.miscalled[v] = true
		return
	}
	if p.Variadic {
		own.Params = own.Params[:proto.CountArguments(p.Params)]
		own.Variadic, own.More = true, false
	}
	givenMore := !p.Unknown && !p.Variadic && (own.More || len(v.Call.Params) > len(p.Params))
	if givenMore && s.Function == g.f.Source {
		g.miscalled[v] = true // its type here is that of its definition
		return
	}
	s.GivenMore = s.GivenMore || givenMore
	if !g.viewed[s] {
		s.Type = own
		g.viewed[s] = true
		return
	}
	view := s.Type
	mayDiffer := p.Unknown && !p.Variadic || s.GivenMore
	if (p.Unknown || s.GivenMore) && !g.canShareType(v.Call, view, own) {
		g.miscalled[v] = true
		return
	}
	view.Elem = g.commonResult(view.Elem, own.Elem)
	if mayDiffer && !passAlike(view, own) {
		view.Params = nil
		view.Variadic, view.More = true, false
	}
}

// canShareType reports whether one type can serve the earlier calls, which have view, and a call that has own.
func (g *generator) canShareType(call *ssa.Call, view, own *ctype.Type) bool {
	// The calls may have been guessed to give different kinds of result.
	givesWhole := isWhole(view.Elem) || isWhole(own.Elem)
	inMemory := call.ReturnsInMemory || g.f.Prototype.Convention.ReturnsInMemory(view.Elem)
	bothGive := view.Elem.Kind != ctype.Void && own.Elem.Kind != ctype.Void
	resultsClash := givesWhole && (inMemory || bothGive) && !ctype.Same(view.Elem, own.Elem)
	// Calls with different arguments share a type with no parameters, but C would pass a float through that as a double.
	widensFloat := !passAlike(view, own) && (takesFloat32(view) || takesFloat32(own))
	return !resultsClash && !widensFloat && view.Attribute == own.Attribute
}

func takesFloat32(fn *ctype.Type) bool {
	return slices.ContainsFunc(fn.Params, func(p ctype.Param) bool { return p.Type == ctype.Float32 })
}

// passAlike reports whether two function types have their arguments in the same places.
func passAlike(a, b *ctype.Type) bool { return a.More == b.More && sameClasses(a.Params, b.Params) }

// sameClasses reports whether two lists of parameters are passed in the same places.
func sameClasses(a, b []ctype.Param) bool {
	return slices.EqualFunc(a, b, func(p, q ctype.Param) bool {
		x, y := p.Type, q.Type
		if isWhole(x) || isWhole(y) {
			return ctype.Same(x, y)
		}
		return x.Size == y.Size && isFloat(x) == isFloat(y)
	})
}

// commonResult returns a type that holds all that two calls read of the result.
func (g *generator) commonResult(a, b *ctype.Type) *ctype.Type {
	switch {
	case b.Kind == ctype.Void, ctype.Same(a, b):
		return a
	case a.Kind == ctype.Void:
		return b
	case a.Kind == ctype.Pointer && b.Kind == ctype.Pointer:
		return g.pointerTo(ctype.VoidType)
	case b.Size > a.Size, b.Size == a.Size && a.Kind == ctype.Pointer:
		return b
	}
	return a
}

// callsByName reports whether a call is written with its callee's own type, rather than through a cast.
func (g *generator) callsByName(v *ssa.Value) bool {
	s := g.callee(v)
	return s != nil && (!v.Call.Prototype.Unknown || g.viewed[s]) && !g.miscalled[v]
}
