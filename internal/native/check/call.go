package check

import (
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// call compiles a call. room is the object that it is assigned to, or nil.
func (r *routine) call(e *csyntax.Expr, room *place) value {
	if s := e.X.Symbol; e.X.Kind == csyntax.Reference && s.Kind == csyntax.Helper {
		return r.helper(strings.TrimPrefix(s.Helper, "__builtin_"), e)
	} else if e.X.Kind == csyntax.Reference && s.Import != nil && e.PC == 0 {
		return r.helper(s.Import.Name, e)
	}
	target := r.value(e.X)
	t := r.pointee(target).t
	if t.Kind != ctype.Func || len(e.Args) < len(t.Params) || len(e.Args) > len(t.Params) && !t.Variadic {
		refuse("it calls %s with %d arguments", t, len(e.Args))
	}
	operands := []value{target}
	for i, a := range e.Args {
		operands = append(operands, r.passed(r.value(a), t, i))
	}
	site := r.siteOf(e)
	parts := partsByPosition(site.Params)
	result := r.stubResult(t.Elem, site.Results)
	return value{t.Elem, func() emu.Value {
		values := r.all(operands)
		call := event{pc: e.PC, target: r.destination(values[0].Bits)}
		if room != nil {
			call.values = append(call.values, operand{Value: room.locate()})
		}
		for i, v := range values[1:] {
			call.values = append(call.values, r.operandsOf(v, operands[1+i].t, parts[i])...)
		}
		return result(r.observe(call))
	}}
}

// passed converts the ith argument of a function of type t.
func (r *routine) passed(x value, t *ctype.Type, i int) value {
	switch {
	case i < len(t.Params):
		return r.convert(x, t.Params[i].Type)
	case x.t.Kind == ctype.Float && x.t.Size == 4:
		return r.convert(x, ctype.Float64)
	case x.t.IsInteger() && x.t.Size <= 4:
		return r.convert(x, ctype.Integer(4, false)) // the upper half of its register is zero
	}
	return x
}

// siteOf returns the call in the graph that an expression stands for, or an empty one.
func (r *routine) siteOf(e *csyntax.Expr) *ssa.Call {
	for _, v := range r.calls[e.PC] {
		if proto.CountArguments(v.Call.Params) == len(e.Args) {
			return v.Call
		}
	}
	return &ssa.Call{}
}

// fillsRoom reports whether e is a call that builds its result in the object that it is assigned to.
func (r *routine) fillsRoom(e *csyntax.Expr) bool {
	return e.Kind == csyntax.Call && slices.ContainsFunc(r.siteOf(e).Params, proto.Scalar.IsResultAddress)
}

func partsByPosition(scalars []proto.Scalar) map[int][]proto.Scalar {
	parts := map[int][]proto.Scalar{}
	for position, group := range proto.Groups(scalars) {
		parts[position] = scalars[group.First:group.End]
	}
	return parts
}

// operandsOf takes an argument or a result apart as the machine code has it. A record that stays in memory
// is known by its address.
func (r *routine) operandsOf(v emu.Value, t *ctype.Type, parts []proto.Scalar) (operands []operand) {
	switch {
	case !heldByAddress(t) && t.Kind == ctype.Float:
		// An integer fills its register, but a float leaves the rest of it open.
		return []operand{{Value: v, size: t.Size}}
	case !heldByAddress(t), len(parts) == 0, parts[0].IsAddress():
		return []operand{{Value: v}}
	}
	for _, s := range parts {
		operands = append(operands, operand{Value: r.w.LoadValue(v.Bits+uint64(s.At), s.Size), size: s.Size})
	}
	return operands
}

// membersOf returns the scalars in which a value of a record or wide type is returned.
func membersOf(t *ctype.Type, results []proto.Scalar) (members []ctype.Field) {
	if len(results) == 0 {
		return nil
	}
	if results[0].Whole == nil {
		return t.Fields // of a tuple
	}
	for _, s := range results {
		members = append(members, ctype.Field{Offset: s.At, Type: s.Type})
	}
	return members
}

// stubResult reads a result of type t from the registers that the stub set.
func (r *routine) stubResult(t *ctype.Type, results []proto.Scalar) func(*event) emu.Value {
	if r.bypassesX87(results) {
		return func(e *event) emu.Value { return normal(e.registers()[results[0].Reg()], t) }
	}
	if !heldByAddress(t) {
		return r.stubScalar(t, 0)
	}
	address := r.reserve(r.sizeOf(t))
	if len(results) > 0 && results[0].Whole != nil {
		return func(e *event) emu.Value {
			for _, s := range results {
				r.w.setValue(address+uint64(s.At), s.Size, readRegisters(r.machine, s, e.registers()).Value)
			}
			return emu.Value{Bits: address}
		}
	}
	var members []func(*event) emu.Value
	seen := map[bool]int{} // by whether they are floats
	for _, f := range membersOf(t, results) {
		isFloat := f.Type.Kind == ctype.Float
		members = append(members, r.stubScalar(f.Type, seen[isFloat]))
		seen[isFloat]++
	}
	return func(e *event) emu.Value {
		for i, member := range members {
			r.w.setValue(address+uint64(t.Fields[i].Offset), t.Fields[i].Type.Size, member(e))
		}
		return emu.Value{Bits: address}
	}
}

// stubScalar reads the stub's result of t's class with the given index.
func (r *routine) stubScalar(t *ctype.Type, index int) func(*event) emu.Value {
	isFloat := t.Kind == ctype.Float
	return func(e *event) emu.Value {
		switch {
		case !isFloat && index < len(e.ints):
			return normal(emu.Value{Bits: e.ints[index]}, t)
		case !isFloat || index >= len(e.floats):
			return emu.Value{}
		case t.IsExtended():
			return emu.Extended(ir.Float(e.floats[index], 8))
		case r.convention.FloatsOnX87():
			return emu.Value{Bits: ir.FloatBits(ir.Float(e.floats[index], 8), t.Size)}
		}
		return normal(emu.Value{Bits: e.floats[index]}, t)
	}
}

// registers returns those that a call has left. They are zeros if the machine code made another kind of call than the C.
func (e *event) registers() []emu.Value {
	if e.given == nil {
		return make([]emu.Value, ir.MaxRegs)
	}
	return e.given
}
