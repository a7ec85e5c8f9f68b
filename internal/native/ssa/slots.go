package ssa

import (
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
)

// This file moves arguments and results between their slots and SSA values.

// slotValue reads an argument or a result from its place. Stack slots count from sp.
func (b *builder) slotValue(s proto.Scalar, sp *Value) *Value {
	switch {
	case s.InPlace(), s.Room > 0:
		return b.offset(sp, int64(s.Offset()))
	case s.IsStack():
		return b.emit(ir.Load, s.Size, 0, b.offset(sp, int64(s.Offset())))
	case b.isX87(s.Reg()):
		return b.convert(ir.FConvert, s.Size, b.get(s.Reg(), 0, extendedSize))
	case len(s.Pieces) == 2:
		high := b.getPiece(s.Pieces[1])
		return b.concat(high, b.getPiece(s.Pieces[0]))
	}
	return b.getPiece(s.Pieces[0])
}

func (b *builder) getPiece(p abi.Piece) *Value { return b.get(p.Reg, p.Offset, p.Size) }

func (f *Func) isX87(r ir.Reg) bool { return f.Spec.Registers[r].Size == extendedSize }

// withScalar returns what a register holds once a piece of v is in it. A register that
// several members share is filled one at a time; before is nil for the first.
func (b *builder) withScalar(before *Value, s proto.Scalar, p abi.Piece, v *Value) *Value {
	size := b.Spec.Registers[p.Reg].Size
	if b.isX87(p.Reg) {
		return b.convert(ir.FConvert, size, v)
	}
	part := b.extract(v, p.At, p.Size)
	// clang counts on a signed char or a short arriving extended to an int.
	if v.Op == Param && p.Size < intSize && b.isSigned(s) {
		part = b.convert(ir.SignExt, intSize, part)
	}
	if before == nil && p.Offset == 0 {
		return b.resize(part, size)
	}
	if before == nil {
		before = b.Const(size, 0)
	}
	return b.insert(before, part, p.Offset)
}

// isSigned reports whether s is declared as a signed integer, rather than as a member of a record.
func (f *Func) isSigned(s proto.Scalar) bool {
	if s.Whole != nil || s.Type == nil {
		return false
	}
	return s.Type.Kind == ctype.Int && s.Type.Signed || s.Type.Kind == ctype.Char && f.Program.Platform.SignedChar
}

// paramsIn returns the value that the parameters give a register on entry, or nil.
func (b *builder) paramsIn(r ir.Reg) (content *Value) {
	saved := b.current
	b.current = b.Blocks[0]
	for i, param := range b.Params {
		for _, piece := range param.Pieces {
			if piece.Reg == r {
				content = b.withScalar(content, param, piece, b.Param(i))
			}
		}
	}
	b.current = saved
	return content
}

// storeStackParams puts the stack parameters where the code expects them.
func (b *builder) storeStackParams() {
	for i, p := range b.Params {
		if !p.IsStack() {
			continue
		}
		at := b.local(b.inFrame(p.Offset()))
		switch {
		case p.InPlace():
			b.emit(MoveBytes, 0, uint64(p.Whole.Size), at, b.Param(i))
		case p.Room > 0: // it may start with a parameter that the function only overwrites in part
			b.emit(MoveBytes, 0, uint64(p.Room), at, b.Param(i))
		default:
			b.emit(ir.Store, p.Size, 0, at, b.Param(i))
		}
	}
}

// fillRoom hands the caller the results that a Go function has left in memory.
func (b *builder) fillRoom() {
	for i, p := range b.Params {
		if p.Room > 0 {
			b.emit(MoveBytes, 0, uint64(p.Room), b.Param(i), b.local(b.inFrame(p.Offset())))
		}
	}
}

// inFrame turns the offset of a stack argument into one from the stack pointer on entry.
func (f *Func) inFrame(argumentOffset int) int64 {
	return int64(argumentOffset + f.Spec.ReturnAddressSize())
}

// recordParamSpan returns where in the frame a parameter lies that is InPlace.
func (f *Func) recordParamSpan(p proto.Scalar) Span {
	start := f.inFrame(p.Offset())
	return Span{start, start + int64(p.Whole.Size)}
}

// Fills reports whether a region of the frame is just the parameter p, so that C needs no copy of it.
// A record with no declared type may be larger than its prototype says, and then what follows it on the
// caller's stack is the rest.
func (f *Func) Fills(p proto.Scalar, region Span) bool {
	if !p.InPlace() {
		return false
	}
	span := f.recordParamSpan(p)
	return region == span || p.Type == nil && region.Start == span.Start
}

// IsOwnRegion reports whether p Fills some region.
func (f *Func) IsOwnRegion(p proto.Scalar) bool {
	return slices.ContainsFunc(f.Frame.Regions, func(region Span) bool { return f.Fills(p, region) })
}

// receiveResults puts what a call gives in its places. Stack slots count from sp.
func (b *builder) receiveResults(call, sp *Value) {
	c := call.Call
	var filled ir.RegSet
	for i, s := range c.Results {
		if s.IsStack() {
			b.emit(ir.Store, s.Size, 0, b.offset(sp, int64(s.Offset())), b.emit(Result, s.Size, uint64(i), call))
			continue
		}
		// A slot that only keeps later results in their places still holds the caller's value.
		if len(c.Results) > 1 && !s.Float && !c.Prototype.Clobbers.Has(s.Reg()) {
			continue
		}
		result := b.emit(Result, s.Size, uint64(i), call)
		if len(s.Pieces) == 1 && !b.isX87(s.Reg()) {
			result.Reg = s.Reg()
		}
		for _, piece := range s.Pieces {
			var before *Value
			if filled.Has(piece.Reg) {
				before = b.regs.read(b.current, int(piece.Reg))
			}
			b.put(piece.Reg, 0, b.withScalar(before, s, piece, result))
			filled = filled.With(piece.Reg)
		}
	}
	// A function that is given room for its result as its first argument returns that address.
	conv := c.Prototype.Convention
	if at := slices.IndexFunc(c.Params, proto.Scalar.IsResultAddress); at >= 0 && conv.ResultPointer == ir.NoReg {
		b.put(conv.IntResults[0], 0, call.Args[1+at])
	}
}
