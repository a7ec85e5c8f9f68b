package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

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
			own.Params, own.Variadic = own.Params[:proto.CountArguments(p.Params)], true
		}
		if !g.viewed[s] {
			s.Type, g.viewed[s] = own, true
			return
		}
		view := s.Type
		// One type cannot serve calls that were guessed to give different kinds of result.
		givesWhole := isWhole(view.Elem) || isWhole(own.Elem)
		inMemory := v.Call.ReturnsInMemory || g.f.Prototype.Convention.ReturnsInMemory(view.Elem)
		bothGive := view.Elem.Kind != ctype.Void && own.Elem.Kind != ctype.Void
		resultsClash := givesWhole && (inMemory || bothGive) && !ctype.Same(view.Elem, own.Elem)
		// Calls with different arguments share a type with no parameters, but C would pass a float through that as a double.
		widensFloat := !sameClasses(view.Params, own.Params) && (takesFloat32(view) || takesFloat32(own))
		if p.Unknown && (resultsClash || widensFloat) {
			g.miscalled[v] = true
			return
		}
		view.Elem = g.commonResult(view.Elem, own.Elem)
		if p.Unknown && !sameClasses(view.Params, own.Params) {
			view.Params, view.Variadic = nil, true
		}
	})
}

func takesFloat32(fn *ctype.Type) bool {
	return slices.ContainsFunc(fn.Params, func(p ctype.Param) bool { return p.Type == ctype.Float32 })
}

func sameClasses(a, b []ctype.Param) bool {
	return slices.EqualFunc(a, b, func(p, q ctype.Param) bool {
		x, y := p.Type, q.Type
		if isWhole(x) || isWhole(y) {
			return ctype.Same(x, y)
		}
		return x.Size == y.Size && (x.Kind == ctype.Float) == (y.Kind == ctype.Float)
	})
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

// callsByName reports whether a call is written with its callee's own type, rather than through a cast.
func (g *generator) callsByName(v *ssa.Value) bool {
	s := g.callee(v)
	return s != nil && (!v.Call.Prototype.Unknown || g.viewed[s]) && !g.miscalled[v]
}

func (g *generator) call(v *ssa.Value) *csyntax.Expr {
	c := v.Call
	e := &csyntax.Expr{Kind: csyntax.Call, PC: v.PC, Marks: callMarks(c)}
	var t *ctype.Type
	s := g.callee(v)
	if g.callsByName(v) {
		e.X, t = symbolExpr(s), s.Type
	} else {
		e.X, t = g.indirect(v)
	}
	e.Type = t.Elem
	// The exported file converts the arguments of other functions, but a call of this one has no such help.
	strict := !g.callsByName(v) || s.Function == g.f.Source
	for position, group := range proto.Groups(c.Params) {
		slot, a := c.Params[group.First], v.Args[1+group.First]
		isNamed := position < len(t.Params)
		var argument *csyntax.Expr
		switch {
		case slot.Whole != nil:
			argument = g.join(c.Params[group.First:group.End], v.Args[1+group.First:1+group.End])
		case (slot.Unused || slot.Unread) && a.Op == ir.Undef:
			argument = g.helperName(csyntax.Unused, intType)
		case isNamed && t.Params[position].Name == "c" && a.IsConst() && character(a.Imm) != nil:
			argument = character(a.Imm)
		case isNamed:
			argument = g.argument(a, t.Params[position].Type, strict)
		case slot.Float || slot.Size == ctype.Extended.Size:
			argument = g.unnamedFloat(a)
		default:
			argument = g.unnamed(a, slot.Type)
		}
		e.Args = append(e.Args, argument)
	}
	if len(c.Params) > 0 && c.Params[0].IsResultAddress() {
		return assign(g.objectAt(v.Args[1], e.Type), e)
	}
	return e
}

// indirect returns the target of a call through a pointer, and the type that it is called with.
func (g *generator) indirect(v *ssa.Value) (*csyntax.Expr, *ctype.Type) {
	t := g.types.CallType(v)
	if s := g.callee(v); g.miscalled[v] {
		return &csyntax.Expr{Kind: csyntax.Cast, Type: g.pointerTo(t), X: symbolExpr(s)}, t
	}
	o := g.value(v.Args[0])
	own := g.decayed(o.Expr)
	// A function that is named here, rather than pointed to, may have only a stand-in for a type.
	isTypedPointer := own.Kind == ctype.Pointer && own.Elem.Kind == ctype.Func && (o.Kind != csyntax.Reference || o.Type.Kind == ctype.Pointer)
	if isTypedPointer && servesAs(own.Elem, t) {
		return o.Expr, own.Elem
	}
	return cast(g.pointerTo(t), g.toPointer(o, v.Args[0], g.pointerTo(t))), t
}

// servesAs reports whether calling through the function type own passes and gives all that the guessed type does.
func servesAs(own, guessed *ctype.Type) bool {
	if own.Variadic || !sameClasses(own.Params, guessed.Params) {
		return false
	}
	given, wanted := own.Elem, guessed.Elem
	switch {
	case isWhole(given) || isWhole(wanted):
		return ctype.Same(given, wanted)
	case wanted.Kind == ctype.Void:
		return true
	}
	return given.Size >= wanted.Size && (given.Kind == ctype.Float) == (wanted.Kind == ctype.Float)
}

func isWhole(t *ctype.Type) bool { return t.IsRecord() || t.IsWide() }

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
	call, index := v, 0
	if v.Op == ir.Call {
		e = g.call(v)
	} else {
		call, index = v.Args[0], int(v.Imm)
		e = reference(g.variable(call))
	}
	if v.Size > 0 && call.Call.Results[index].Whole != nil {
		return g.typed(g.partOf(e, call.Call.Results[index]), v)
	}
	if v.Size > 0 && e.Type.IsRecord() {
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
