package decomp

import (
	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/infer"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/library"
)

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
var unknownFunction = &ctype.Type{Kind: ctype.Func, Elem: ctype.VoidType, Variadic: true, Params: []ctype.Param{{Type: ctype.BoolType}}}

func (g *generator) functionSymbol(fn program.Function) *csyntax.Symbol {
	if fn.Import() != nil {
		return g.importSymbol(fn.Import())
	}
	key := symbolKey{csyntax.Code, fn.Entry(), ""}
	if s := g.symbols[key]; s != nil {
		return s
	}
	s := &csyntax.Symbol{Kind: csyntax.Code, Name: g.FunctionName(fn, g.notes), Address: fn.Entry(), Function: fn, Type: unknownFunction}
	if declared := g.Prototype(fn).Declared; declared != nil {
		s.Type = declared
	}
	return g.addSymbol(key, s)
}

func (g *generator) importSymbol(imported *image.Import) *csyntax.Symbol {
	key := symbolKey{csyntax.Code, 0, imported.Name}
	if s := g.symbols[key]; s != nil {
		return s
	}
	s := &csyntax.Symbol{Kind: csyntax.Code, Name: g.ImportName(imported.Name), Import: imported, Type: unknownFunction}
	if sig := library.Lookup(imported.Name, g.model); sig != nil {
		s.Type = sig.Type
	}
	return g.addSymbol(key, s)
}

// library calls a C library function that the original did inline.
func (g *generator) library(name string, args ...*csyntax.Expr) *csyntax.Expr {
	result, sig := ctype.LongDouble, library.Lookup(name, g.model)
	if sig != nil {
		result = sig.Type.Elem
	}
	if sig == nil || g.defines(name) {
		return g.helper("__builtin_"+name, result, args...)
	}
	s := g.importSymbol(&image.Import{Name: name, Kind: image.Function})
	s.Pure = name[0] != 'm'
	return &csyntax.Expr{Kind: csyntax.Call, Type: result, X: symbolExpr(s), Args: args}
}

func (g *generator) helperName(name string, t *ctype.Type) *csyntax.Expr {
	key := symbolKey{csyntax.Helper, 0, name}
	if g.symbols[key] == nil {
		definition := csyntax.HelperNamed(name)
		s := &csyntax.Symbol{Kind: csyntax.Helper, Name: name, Helper: name, Type: t, Pure: definition.C != "" && !definition.Effects}
		for g.defines(s.Name) {
			s.Name += "_"
		}
		g.addSymbol(key, s)
	}
	return symbolExpr(g.symbols[key])
}

func (g *generator) helper(name string, result *ctype.Type, args ...*csyntax.Expr) *csyntax.Expr {
	return &csyntax.Expr{Kind: csyntax.Call, Type: result, X: g.helperName(name, unknownFunction), Args: args}
}

// callee returns the symbol that a call names, or nil for an indirect one.
func (g *generator) callee(v *ssa.Value) *csyntax.Symbol {
	switch c := v.Call; {
	case c.Import != nil:
		return g.importSymbol(c.Import)
	case c.Callee.Exists():
		return g.functionSymbol(c.Callee)
	}
	return nil
}

// viewCallees settles one type for each function called here. It follows this
// function's own types; export reconciles it with the callee's definition.
func (g *generator) viewCallees() {
	g.f.Each(func(v *ssa.Value) {
		if v.Op != ir.Call {
			return
		}
		s, p := g.callee(v), v.Call.Prototype
		if s == nil || p.Declared != nil {
			return
		}
		own := g.types.CallType(v)
		if p.Variadic {
			own.Params, own.Variadic = own.Params[:len(p.Params)], true
		}
		if !g.viewed[s] {
			s.Type, g.viewed[s] = own, true
			return
		}
		view := s.Type
		view.Elem = g.commonResult(view.Elem, own.Elem)
		if p.Unknown && !sameClasses(view.Params, own.Params) {
			view.Params, view.Variadic = nil, true
		}
	})
}

func sameClasses(a, b []ctype.Param) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if x, y := a[i].Type, b[i].Type; x.Size != y.Size || (x.Kind == ctype.Float) != (y.Kind == ctype.Float) {
			return false
		}
	}
	return true
}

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

func (g *generator) call(v *ssa.Value) *csyntax.Expr {
	c := v.Call
	e := &csyntax.Expr{Kind: csyntax.Call, PC: v.PC, Marks: callMarks(c)}
	s := g.callee(v)
	var t *ctype.Type
	if s != nil && (!c.Prototype.Unknown || g.viewed[s]) {
		e.X, t = symbolExpr(s), s.Type
	} else {
		e.X, t = g.indirect(v)
	}
	// The exported file converts the arguments of other functions, but a call of this one has no such help.
	strict := s == nil || s.Function == g.f.Source
	for i, slot := range c.Params {
		a := v.Args[1+i]
		switch {
		case slot.Unused && a.Op == ir.Undef:
			e.Args = append(e.Args, g.helperName(csyntax.Unused, intType))
		case i < len(t.Params) && t.Params[i].Name == "c" && a.IsConst() && character(a.Imm) != nil:
			e.Args = append(e.Args, character(a.Imm))
		case i < len(t.Params):
			e.Args = append(e.Args, g.argument(a, t.Params[i].Type, strict))
		case slot.Float || slot.Size == 10:
			e.Args = append(e.Args, g.unnamedFloat(a))
		default:
			e.Args = append(e.Args, g.unnamed(a, slot.Type))
		}
	}
	e.Type = t.Elem
	return e
}

func (g *generator) indirect(v *ssa.Value) (*csyntax.Expr, *ctype.Type) {
	t := g.types.CallType(v)
	o := g.value(v.Args[0])
	if own := g.decayed(o.Expr); own.Kind == ctype.Pointer && own.Elem.Kind == ctype.Func && o.Kind != csyntax.Reference || o.Type.Kind == ctype.Pointer && own.Elem.Kind == ctype.Func {
		if sameClasses(own.Elem.Params, t.Params) && !own.Elem.Variadic && (t.Elem.Kind == ctype.Void || own.Elem.Elem.Size >= t.Elem.Size &&
			(own.Elem.Elem.Kind == ctype.Float) == (t.Elem.Kind == ctype.Float) && own.Elem.Elem.IsRecord() == t.Elem.IsRecord()) {
			return o.Expr, own.Elem
		}
	}
	return cast(g.pointerTo(t), g.toPointer(o, v.Args[0], g.pointerTo(t))), t
}

func (g *generator) argument(a *ssa.Value, t *ctype.Type, strict bool) *csyntax.Expr {
	switch {
	case strict, t.Kind == ctype.Float, a.IsConst(), a.Op == ir.Undef, int(a.Size) < t.Size:
		return implicit(g.as(a, t), t)
	case t.Kind == ctype.Pointer:
		o := g.pointerValue(a, t)
		if o.Type.Kind == ctype.Float {
			o = g.toInteger(o, a)
		}
		return o.Expr
	}
	o := g.value(a)
	if o.Type.Kind == ctype.Float {
		o = g.toInteger(o, a)
	}
	return o.Expr
}

func (g *generator) unnamedFloat(a *ssa.Value) *csyntax.Expr {
	e := g.float(a)
	if a.Size == 8 && e.Kind == csyntax.Cast && e.X.Type == ctype.Float32 {
		return e.X
	}
	return e
}

// unnamed returns an argument that nothing converts, so its own type must have the right size.
func (g *generator) unnamed(a *ssa.Value, want *ctype.Type) *csyntax.Expr {
	if want != nil && want.Kind == ctype.Pointer {
		if o := g.pointerValue(a, want); g.isPointer(o.Expr) {
			return o.Expr
		}
		return g.as(a, want)
	}
	o := g.value(a)
	if g.isPointer(o.Expr) {
		return o.Expr
	}
	o = g.toInteger(o, a)
	size := max(int(a.Size), 4)
	// In a register, a small constant is the same at any width.
	if promoted(o.Type).Size != size && (!a.IsConst() || want != nil || a.Imm>>31 != 0 || size > g.word) {
		return cast(ctype.Integer(size, o.sign && (want == nil || want.Signed)), o.Expr)
	}
	return o.Expr
}

// result returns what a call gives, or one member of it.
func (g *generator) result(v *ssa.Value) operand {
	var e *csyntax.Expr
	if v.Op == ir.Call {
		e = g.call(v)
	} else {
		e = reference(g.variable(v.Args[0]))
	}
	if e.Type.IsRecord() && v.Size > 0 {
		index := 0
		if v.Op == ssa.Result {
			index = int(v.Imm)
		}
		f := e.Type.Fields[index]
		e = &csyntax.Expr{Kind: csyntax.Member, Op: ".", Text: f.Name, Type: f.Type, X: e, Value: uint64(f.Offset)}
	}
	switch t := e.Type; {
	case v.Size == 0:
	case t.Kind == ctype.Void:
		e = binary(",", intType, e, g.undefined())
	case t.Kind == ctype.Float && t.Size == 8 && v.Size < 8:
		e = g.helper("double_bits", ctype.Integer(8, false), e)
	case t.Kind == ctype.Float && t.Size == 4 && v.Size != 4 && v.Size != 10:
		e = g.helper("float_bits", ctype.Integer(4, false), e)
	case t.Kind == ctype.Pointer && int(v.Size) != g.word:
		e = cast(ctype.Integer(g.word, false), e)
	case t.IsInteger() && t.Size < int(v.Size):
		return operand{cast(ctype.Integer(t.Size, false), e), true, true}
	}
	return g.typed(e, v)
}

// returned writes what a return statement gives.
func (g *generator) returned(values []*ssa.Value) *csyntax.Expr {
	t := g.out.Result
	if !t.IsRecord() {
		return implicit(g.as(values[0], t), t)
	}
	e := &csyntax.Expr{Kind: csyntax.Literal, Type: infer.Tuple(g.f.Results)}
	for i, v := range values {
		e.Args = append(e.Args, g.as(v, t.Fields[i].Type))
	}
	return e
}
