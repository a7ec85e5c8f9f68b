package check

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/abi"
	"rea/internal/native/csyntax"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// This file moves arguments and results between their slots and the machine.

// read returns what a slot holds. Stack slots count from stack.
func (o *original) read(s proto.Scalar, stack uint64) operand {
	switch {
	case s.Unused:
		return operand{}
	case s.InPlace(), s.Room > 0:
		return operand{Value: emu.Value{Bits: stack + uint64(s.Offset())}, size: s.Size}
	case s.IsStack():
		return operand{Value: o.LoadValue(stack+uint64(s.Offset()), s.Size), size: s.Size}
	}
	return readRegisters(o.m, s, o.m.Registers[:])
}

func readRegisters(m *emu.Machine, s proto.Scalar, registers []emu.Value) operand {
	v := registers[s.Reg()]
	if m.Spec().Registers[s.Reg()].Size == ctype.Extended.Size {
		if s.Size < ctype.Extended.Size {
			v, _ = m.Eval(ir.FConvert, s.Size, ctype.Extended.Size, v, emu.Value{}, emu.Value{}, 0)
		}
		return operand{Value: v, size: s.Size}
	}
	var bits uint64
	for _, piece := range s.Pieces {
		bits |= (registers[piece.Reg].Bits >> (8 * piece.Offset) & ir.Mask(piece.Size)) << (8 * piece.At)
	}
	return operand{Value: emu.Value{Bits: bits}, size: s.Size}
}

// write puts a value in the registers of a slot. A member leaves the rest of its register to its neighbours.
func (o *original) write(s proto.Scalar, v uint64) {
	for _, piece := range s.Pieces {
		bits := v >> (8 * piece.At)
		if s.Whole != nil {
			bits = withPiece(o.m.Get(piece.Reg), piece, bits)
		}
		o.m.Set(piece.Reg, bits)
	}
}

func withPiece(register uint64, piece abi.Piece, bits uint64) uint64 {
	mask := ir.Mask(piece.Size) << (8 * piece.Offset)
	return register&^mask | bits<<(8*piece.Offset)&mask
}

// passArguments fills the stack slots of the parameters, as a caller does.
func (w *world) passArguments() {
	for i, s := range w.graph.Params {
		switch {
		case s.Room > 0:
		case s.InPlace():
			const mostFilled = 4096
			data := make([]byte, (min(s.Whole.Size, mostFilled)+w.word-1)/w.word*w.word)
			w.fillData(w.input.seed, w.stackArgument(s.Offset()), data)
			w.set(w.stackArgument(s.Offset()), data)
		case s.IsStack():
			w.setValue(w.stackArgument(s.Offset()), s.Size, w.argumentValue(i))
		}
	}
}

func (w *world) argumentValue(i int) emu.Value {
	switch s := w.graph.Params[i]; {
	case s.InPlace(), s.Room > 0:
		return emu.Value{Bits: w.stackArgument(s.Offset())}
	case s.Size == ctype.Extended.Size:
		return emu.Extended(ir.Float(w.input.arguments[i], 8))
	}
	return emu.Value{Bits: w.argument(w.input, i)}
}

// resultsInRoom returns the words of the results that a Go function leaves in its caller's frame, if the C has a pointer to them.
func (w *world) resultsInRoom() (words []operand) {
	const mostCompared = 1024
	for _, s := range w.graph.Params {
		for at := 0; at < min(s.Room, mostCompared); at += w.word {
			size := min(w.word, s.Room-at)
			words = append(words, operand{Value: w.LoadValue(w.stackArgument(s.Offset()+at), size), size: size})
		}
	}
	return words
}

func (s *subject) stackArgument(offset int) uint64 {
	return s.sp + uint64(s.spec.ReturnAddressSize()+offset)
}

// receiveArguments compiles the steps that give the C's parameters their values.
func (r *routine) receiveArguments() {
	for i, s := range r.graph.Params {
		v := r.params[i]
		if s.Room > 0 {
			start := r.stackArgument(s.Offset())
			r.rooms = append(r.rooms, image.Range{Start: start, End: start + uint64(s.Room)})
		}
		switch {
		case s.IsAddress() && !r.graph.IsOwnRegion(s):
			// The C's object is the caller's own, as it is for the machine code.
			r.variables[v] = place{t: v.Type, r: r, locate: func() emu.Value { return r.w.argumentValue(i) }}
		case s.IsAddress():
		case s.Whole != nil:
			whole := r.wholeParameter(v)
			r.emit(func() { r.w.setValue(whole+uint64(s.At), s.Size, r.w.argumentValue(i)) })
		default:
			to := r.variable(v)
			r.emit(func() { to.store(to.locate(), normal(r.w.argumentValue(i), to.t)) })
		}
	}
}

// wholeParameter returns the address of the object in which the C has a parameter that arrives in parts.
func (r *routine) wholeParameter(v *csyntax.Var) uint64 {
	if _, known := r.variables[v]; !known {
		r.variables[v] = r.at(v.Type, r.reserve(r.sizeOf(v.Type)))
	}
	return r.variables[v].locate().Bits
}

// variablesOf returns the C variable that each of the graph's parameters is, or is a part of. It reports
// false if one has none.
func variablesOf(graph *ssa.Func, syntax *csyntax.Function) ([]*csyntax.Var, bool) {
	variables := make([]*csyntax.Var, len(graph.Params))
	for position, group := range proto.Groups(graph.Params) {
		for i := group.First; i < group.End && position < len(syntax.Params); i++ {
			variables[i] = syntax.Params[position]
		}
	}
	if at := slices.IndexFunc(graph.Params, proto.Scalar.IsResultAddress); at >= 0 {
		variables[at] = syntax.ResultRoom
	}
	return variables, !slices.Contains(variables, nil)
}
