package decomp

import (
	"fmt"
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/infer"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// signature makes the function's name, parameters and result.
func (g *generator) signature() {
	f := g.f
	g.out = &csyntax.Function{Name: g.FunctionName(f.Source, g.notes), Variadic: f.Prototype.Variadic}
	g.out.Comment, _ = g.notes.Comments(f.Source.Entry())
	for position, group := range proto.Groups(f.Params) {
		v := g.parameter(group)
		v.ID, v.Key = g.parameterIDs(position, group)
		g.out.Params = append(g.out.Params, v)
	}
	// C has no variadic function without a named parameter.
	if g.out.Variadic && len(g.out.Params) == 0 {
		g.out.Variadic = false
		g.out.Params = []*csyntax.Var{{ID: "a1", Type: intType}}
	}
	g.out.Attribute = proto.Attribute(f.Prototype.Convention, f.Params, f.Prototype.Pops)
	g.out.Result = g.resultType()
	conv := f.Prototype.Convention
	placer := proto.After(conv, f.Params)
	g.out.Unnamed = csyntax.Unnamed{
		Register: len(conv.IntArgs) - len(placer.IntsLeft()),
		Float:    len(conv.FloatArgs) - len(placer.FloatsLeft()),
		Stack:    len(conv.IntArgs) + (placer.StackUsed()-conv.StackArgs)/conv.Word(),
	}
	if at := f.HiddenResultParam(); at >= 0 {
		g.out.HiddenResult = &csyntax.HiddenResult{
			Position:       positionOf(f.Params, at),
			IntegersBefore: g.out.Unnamed.Register,
			StackSize:      placer.StackUsed(),
		}
	}
}

// positionOf counts the arguments before a Scalar, the address of a result included.
func positionOf(scalars []proto.Scalar, index int) (position int) {
	for _, s := range scalars[:index] {
		if s.Whole == nil || s.At == 0 {
			position++
		}
	}
	return position
}

// parameter makes the variable for one of the function's arguments.
func (g *generator) parameter(group proto.Group) *csyntax.Var {
	first := g.f.Params[group.First]
	var v *csyntax.Var
	if first.Whole == nil {
		v = g.variable(g.f.Param(group.First))
		v.Type = g.parameterType(group.First, v.Type)
	} else {
		v = &csyntax.Var{Type: first.Whole.Type, InMemory: needsAddress(first.Whole)}
		for i := group.First; i < group.End; i++ {
			g.bindParam(i, v)
		}
	}
	place := first.Place()
	v.Name = place.Name
	if place.IsStack() {
		v.InFrame, v.Offset = true, int64(place.Offset())
	} else {
		v.Register = g.f.Spec.Registers[place.Reg()].Name
	}
	return v
}

// parameterType returns the type of an ordinary parameter. Its class decides its register, whatever is done with it.
func (g *generator) parameterType(index int, inferred *ctype.Type) *ctype.Type {
	slot := g.f.Params[index]
	retyped := g.retyped[g.f.Param(index).Var] != nil && g.f.Prototype.Origin() != decl.User
	usedAsFloat := isFloat(inferred)
	// Where every argument is on the stack, a float and an integer of one size are passed alike.
	eitherClass := slot.IsStack() && g.f.Prototype.Convention.StackOnly()
	switch {
	case slot.Type != nil && (!retyped || usedAsFloat != slot.Float):
		return slot.Type
	case slot.Float && !usedAsFloat:
		return ctype.FloatOf(slot.Size)
	case !slot.Float && usedAsFloat && !eitherClass:
		return ctype.Integer(min(slot.Size, longLongSize), false)
	}
	return inferred
}

// bindParam makes a Param that is a part of a whole variable read as that part. One whose
// own variable is assigned again, or that would need a cast at every use, starts as a copy instead.
func (g *generator) bindParam(index int, whole *csyntax.Var) {
	v, s := g.f.Param(index), g.f.Params[index]
	g.bound[v] = g.partOf(reference(whole), s)
	neverAssigned := len(g.f.Variables[v.Var].Values) == 1
	isBareBytes := s.IsResultAddress() && s.Type == nil && whole.Type == s.Whole.Type
	if neverAssigned && !isBareBytes {
		return
	}
	to := reference(g.variable(v))
	g.prologue = append(g.prologue, &csyntax.Stmt{X: assign(to, g.as(v, to.Type)), PC: g.f.Source.Entry()})
	delete(g.bound, v)
}

// parameterIDs returns a parameter's default name, and the key that annotations know it by.
//
// The key is its position, but a stored key must never come to mean another parameter. So where a prototype with
// records, or one found by name, lists the parameters in another way than recovery does, the key is that of the
// recovered parameter in the same place, or else the place itself.
func (g *generator) parameterIDs(position int, group proto.Group) (id, key string) {
	p, first := g.f.Prototype, g.f.Params[group.First]
	if p.Declared == nil {
		position = positionOf(g.f.Params, group.First)
	}
	id = fmt.Sprintf("a%d", position+1)
	byPosition := p.Origin() == decl.User || p.Origin() == decl.Debug
	if p.Declared == nil && !first.InPlace() || byPosition && !p.HasWholes() {
		return id, id
	}
	place, recovered := first.Place(), g.prototypes.Of(g.f.Source).Params
	at := slices.IndexFunc(recovered, func(s proto.Scalar) bool {
		return s.Reg() == place.Reg() && s.Offset() == place.Offset()
	})
	switch {
	case at >= 0 && isSameParameter(first, recovered[at]):
		return id, fmt.Sprintf("a%d", positionOf(recovered, at)+1)
	case place.IsStack():
		return id, fmt.Sprintf("stack+%#x@entry", place.Offset())
	}
	return id, g.f.Spec.Registers[place.Reg()].Name + "@entry"
}

// isSameParameter reports whether a parameter that starts with first is what recovery found in its place,
// rather than a record of which recovery saw a part.
func isSameParameter(first, recovered proto.Scalar) bool {
	return first.Whole == nil || recovered.Whole != nil && !first.InPlace()
}

func (g *generator) resultType() *ctype.Type {
	results := g.f.Results
	if at := slices.IndexFunc(g.f.Params, proto.Scalar.IsResultAddress); at >= 0 {
		return g.resultInMemory(at)
	}
	switch {
	case len(results) == 0:
		return ctype.VoidType
	case results[0].Whole != nil:
		return results[0].Whole.Type
	case len(results) > 1:
		return infer.Tuple(results)
	case results[0].Type != nil:
		return results[0].Type
	case results[0].Float:
		return ctype.FloatOf(results[0].Size)
	}
	inferred := g.types.Result()
	switch {
	case inferred.Kind == ctype.Float:
		return ctype.Integer(results[0].Size, false)
	case results[0].Size == 1 && g.returnsOnlyBooleans():
		return ctype.BoolType
	}
	return inferred
}

// resultInMemory makes the local that stands for the room which the caller gives for the result, and returns its type.
func (g *generator) resultInMemory(index int) *ctype.Type {
	s := g.f.Params[index]
	t := s.Whole.Type
	if s.Type == nil {
		t = g.inferredResult(g.f.Param(index), t)
	}
	g.out.ResultRoom = &csyntax.Var{ID: "result", Type: t, InMemory: true}
	g.bindParam(index, g.out.ResultRoom)
	return t
}

// inferredResult returns a better type than bare bytes for a result in memory, from what the function stores there.
func (g *generator) inferredResult(address *ssa.Value, bare *ctype.Type) *ctype.Type {
	t := g.types.Of(address).Elem
	if t != nil && t.IsScalar() && bare.Size%t.Size == 0 {
		items := ctype.ArrayOf(t, bare.Size/t.Size)
		t = g.types.NewStruct()
		t.Size, t.Fields = bare.Size, []ctype.Field{{Name: "items", Type: items}}
	}
	if t == nil || t.Size != bare.Size || !g.f.Prototype.Convention.ReturnsInMemory(t) {
		return bare
	}
	return t
}

func (g *generator) returnsOnlyBooleans() bool {
	returnsOther := func(b *ssa.Block) bool { return b.Kind == ssa.Return && !b.Control[0].IsBool() }
	return !slices.ContainsFunc(g.f.Blocks, returnsOther)
}

// returned writes what a return statement gives, or nil.
func (g *generator) returned(values []*ssa.Value) *csyntax.Expr {
	t := g.out.Result
	switch {
	case g.out.ResultRoom != nil:
		return reference(g.out.ResultRoom)
	case len(values) == 0:
		return nil
	case g.f.Results[0].Whole != nil:
		return g.join(g.f.Results, values)
	case !t.IsRecord():
		return g.converted(values[0], t)
	}
	e := &csyntax.Expr{Kind: csyntax.Literal, Type: t}
	thrown := slices.IndexFunc(g.f.Results, proto.Scalar.IsError)
	throws := thrown >= 0 && values[thrown].Op != ssa.Param && !values[thrown].Is(0)
	for i, v := range values {
		// A constant first member is a tag, such as Rust's None, which says that the rest means nothing. So does an error.
		if v.Op == ir.Undef && (values[0].IsConst() || throws) {
			e.Args = append(e.Args, g.helperName(csyntax.Unused, intType))
			continue
		}
		e.Args = append(e.Args, g.as(v, t.Fields[i].Type))
	}
	return e
}
