package check

import (
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

func (r *routine) call(e *csyntax.Expr) value {
	if s := e.X.Symbol; e.X.Kind == csyntax.Reference && s.Kind == csyntax.Helper {
		return r.helper(strings.TrimPrefix(s.Helper, "__builtin_"), e)
	} else if e.X.Kind == csyntax.Reference && s.Import != nil && e.PC == 0 {
		return r.helper(s.Import.Name, e)
	}
	operands := []value{r.value(e.X)}
	t := r.pointee(operands[0]).t
	if t.Kind != ctype.Func || len(e.Args) < len(t.Params) || len(e.Args) > len(t.Params) && !t.Variadic {
		refuse("it calls %s with %d arguments", t, len(e.Args))
	}
	for i, a := range e.Args {
		x := r.value(a)
		switch {
		case i < len(t.Params):
			x = r.convert(x, t.Params[i].Type)
		case x.t.Kind == ctype.Float && x.t.Size == 4:
			x = r.convert(x, ctype.Float64)
		case x.t.IsInteger() && x.t.Size <= 4:
			x = r.convert(x, ctype.Integer(4, false)) // the upper half of its register is zero
		}
		operands = append(operands, x)
	}
	result := r.stubResult(t.Elem)
	return value{t.Elem, func() emu.Value {
		values := r.all(operands)
		call := event{pc: e.PC, target: r.destination(values[0].Bits)}
		for i, v := range values[1:] {
			// An integer fills its register, but a float leaves the rest of it open.
			if call.values = append(call.values, operand{Value: v}); operands[1+i].t.Kind == ctype.Float {
				call.values[i].size = operands[1+i].t.Size
			}
		}
		return result(r.observe(call))
	}}
}

// stubResult reads a result of type t from the registers that the stub set.
func (r *routine) stubResult(t *ctype.Type) func(*event) emu.Value {
	ints, floats := 0, 0
	scalar := func(t *ctype.Type) func(*event) emu.Value {
		float, count := t.Kind == ctype.Float, &ints
		if float {
			count = &floats
		}
		index := *count
		*count++
		return func(e *event) emu.Value {
			switch {
			case !float && index < len(e.ints):
				return normal(emu.Value{Bits: e.ints[index]}, t)
			case !float || index >= len(e.floats):
				return emu.Value{}
			case r.spec.Registers[r.convention.FloatResults[0]].Size < 10 && t.Size < 10:
				return normal(emu.Value{Bits: e.floats[index]}, t)
			case t.Size == 10:
				return emu.Extended(ir.Float(e.floats[index], 8))
			}
			return emu.Value{Bits: ir.FloatBits(ir.Float(e.floats[index], 8), t.Size)}
		}
	}
	if !t.IsRecord() {
		return scalar(t)
	}
	address := r.reserve(r.sizeOf(t))
	var members []func(*event) emu.Value
	for _, f := range t.Fields {
		members = append(members, scalar(f.Type))
	}
	return func(e *event) emu.Value {
		for i, f := range t.Fields {
			r.w.setValue(address+uint64(f.Offset), f.Type.Size, members[i](e))
		}
		return emu.Value{Bits: address}
	}
}
