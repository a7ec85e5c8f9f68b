package infer

import (
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// CallType returns the type of the function that an indirect call reaches.
func (t *Types) CallType(call *ssa.Value) *ctype.Type {
	fn := &ctype.Type{Kind: ctype.Func, Elem: t.CallResult(call), More: t.f.Further(call.Call).Any()}
	if c := call.Call; c.Prototype.Unknown {
		fn.Attribute = proto.Attribute(c.Prototype.Convention, c.Params, c.Pops)
	}
	for _, group := range proto.Groups(call.Call.Params) {
		fn.Params = append(fn.Params, ctype.Param{Type: t.parameterType(call, group.First)})
	}
	if named := call.Call.Named; named > 0 {
		fn.Params, fn.Variadic, fn.More = fn.Params[:named], true, false
	}
	return fn
}

// parameterType returns a type that is passed as the call passes its Scalar number i.
func (t *Types) parameterType(call *ssa.Value, i int) *ctype.Type {
	p, argument := call.Call.Params[i], call.Args[1+i]
	c := t.of(argument)
	// Where every argument is on the stack, only the value says that it is a float.
	isStackFloat := c.float && c.size == p.Size && call.Call.Prototype.Convention.StackOnly()
	isNull := p.Pointee != proto.Anything && argument.Is(0)
	switch {
	case p.Whole != nil:
		return p.Whole.Type
	case p.Float, p.Size == ctype.Extended.Size, isStackFloat:
		return ctype.FloatOf(p.Size)
	case (c.pointer || isNull) && p.Size == t.word:
		return t.pointerTo(ctype.VoidType)
	}
	return ctype.Integer(p.Size, c.sign >= 0)
}

// CallResult returns the type of what a call gives.
func (t *Types) CallResult(call *ssa.Value) *ctype.Type {
	c := call.Call
	switch {
	case len(c.Params) > 0 && c.Params[0].IsResultAddress():
		return c.Params[0].Whole.Type
	case call.Uses == 0:
		return ctype.VoidType
	case c.Results[0].Whole != nil:
		return c.Results[0].Whole.Type
	case call.Size == 0:
		return Tuple(c.Results)
	case c.Results[0].Float:
		return ctype.FloatOf(max(int(call.Size), ctype.Float32.Size))
	}
	// It comes in an integer register, so it cannot be declared a float.
	// A pointer to a function would nest one declarator in another, which few can read.
	own := t.Of(call)
	pointsToFunction := own.Kind == ctype.Pointer && own.Elem.Kind == ctype.Func
	if own.Kind == ctype.Float || pointsToFunction {
		return ctype.Integer(int(call.Size), false)
	}
	return own
}
