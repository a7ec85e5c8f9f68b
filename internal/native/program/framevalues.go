package program

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/ir"
)

// A FrameValue is a number or an address in the frame, if it is known.
type FrameValue struct {
	Kind FrameValueKind
	// N is the number, or the offset from the stack pointer on entry.
	N int64
}

// A FrameValueKind says what is known of a value.
type FrameValueKind uint8

// The kinds of FrameValue.
const (
	NotKnown FrameValueKind = iota
	Number
	InFrame
	Named        // N is the caller's own name for a value, which only a copy keeps
	threadRecord // the start of what the system keeps for the thread
)

// FrameValues holds what is known of the general registers, which every CPU numbers first.
type FrameValues struct {
	Registers [34]FrameValue
	// The last store is kept, for "push 5; pop esi".
	last FrameWrite
}

// A FrameWrite is a store whose address is known.
type FrameWrite struct {
	Address, Value FrameValue
	Size           int
}

// ValuesOnEntry returns what is known when a function starts.
func (p *Program) ValuesOnEntry() (v FrameValues) {
	v.Registers[p.Code.Spec().SP].Kind = InFrame
	return v
}

// Merge keeps what another path agrees with.
func (v *FrameValues) Merge(other *FrameValues) {
	v.last = FrameWrite{}
	for r, value := range other.Registers {
		if value != v.Registers[r] {
			v.Registers[r] = FrameValue{}
		}
	}
}

// Apply performs one instruction's operations but for its call, and returns its stores.
func (v *FrameValues) Apply(p *Program, ops []ir.Op) (writes []FrameWrite) {
	var room [32]FrameValue
	values := room[:0]
	for i := range ops {
		op := &ops[i]
		var result FrameValue
		isTracked := int(op.Reg) < len(v.Registers) && op.Offset == 0
		switch isWord := int(op.Size) == p.Image.PointerSize; {
		case op.Code == ir.Const:
			result = FrameValue{Number, ir.Signed(op.Imm, int(op.Size))}
		case op.Code == ir.Get && p.Platform.Thread.IsRecord(op.Reg):
			result.Kind = threadRecord
		case op.Code == ir.Get && isTracked && (isWord || v.Registers[op.Reg].Kind == Named):
			result = v.Registers[op.Reg]
		case op.Code == ir.Get && isTracked && v.Registers[op.Reg].Kind == Number:
			result = FrameValue{Number, ir.Signed(uint64(v.Registers[op.Reg].N), int(op.Size))}
		case op.Code == ir.Put && isTracked && isWord:
			v.Registers[op.Reg] = values[op.A]
		case op.Code == ir.Put && int(op.Reg) < len(v.Registers):
			v.Registers[op.Reg] = FrameValue{}
		case op.Code == ir.Store && values[op.A].Kind != NotKnown:
			v.last = FrameWrite{values[op.A], values[op.B], int(op.Size)}
			writes = append(writes, v.last)
		case op.Code == ir.Load && isWord && values[op.A].Kind == InFrame && values[op.A] == v.last.Address:
			if v.last.Size == int(op.Size) {
				result = v.last.Value
			}
		case op.Code == ir.Call:
			v.last = FrameWrite{}
		case op.Code == ir.ZeroExt && values[op.A].Kind == Number && values[op.A].N >= 0:
			result = values[op.A]
		case op.Code >= ir.Add && op.Code <= ir.Rotr && op.B >= 0:
			result = p.combine(op, values[op.A], values[op.B])
			if (op.Code == ir.Xor || op.Code == ir.Sub) && ops[op.A].Code == ir.Get && ops[op.A] == ops[op.B] {
				result = FrameValue{Kind: Number}
			}
		}
		values = append(values, result)
	}
	return writes
}

func (p *Program) combine(op *ir.Op, x, y FrameValue) FrameValue {
	size := int(op.Size)
	switch {
	case y.Kind != Number:
	case op.Code == ir.And && y.N == 0, op.Code == ir.Or && y.N == -1: // or dword [ebp-4], -1
		return y
	case x.Kind == InFrame && op.Code == ir.And && y.N < 0:
		return FrameValue{InFrame, p.Code.Spec().AlignDown(x.N, y.N)}
	case x.Kind == Number, x.Kind != NotKnown && x.Kind != Named && (op.Code == ir.Add || op.Code == ir.Sub):
		n, ok := ir.Eval(op.Code, size, size, uint64(x.N)&ir.Mask(size), uint64(y.N)&ir.Mask(size), 0, op.Imm)
		if ok {
			return FrameValue{x.Kind, ir.Signed(n, size)}
		}
	}
	return FrameValue{}
}

// A Layout says where a function's funclets find its frame. The offsets are from its stack pointer on entry.
type Layout struct {
	// Base is what a funclet is given. On 32-bit x86 it is the end of the record of handlers, whose last word is the state.
	Base int64
	// SP is the stack pointer after the prologue.
	SP           int64
	FramePointer FrameValue
	// On 32-bit x86, Record is the start of the record of handlers, and KeptSP is where the stack pointer may be kept.
	Record, KeptSP int64
}

// funcletRoom keeps the frames of funclets apart. The runtime's own lie between them.
const funcletRoom = 1 << 20

// SPAt returns the stack pointer at an entrance.
func (l *Layout) SPAt(depth int32) int64 { return l.SP - funcletRoom*int64(depth) }

// InFunclet reports whether an offset is in the frame of a funclet.
func (l *Layout) InFunclet(offset int64) bool { return offset < l.SP-funcletRoom/2 }

// Layout reads f's prologue. It returns nil if that does not show where the frame is.
func (f Function) Layout(scopes *image.Scopes) *Layout {
	p := f.p
	sp, funclets, word := p.Code.Spec().SP, p.Platform.Routines.Funclets, int64(p.Image.PointerSize)
	var layout Layout
	var record FrameValue
	stored := map[int64]FrameValue{}
	values := p.ValuesOnEntry()
	var code ir.Builder
	for l := f.Block(0).Lifter(); l.Lift(&code) && (scopes.PrologueEnd == 0 || l.PC < scopes.PrologueEnd); code.Reset() {
		for _, w := range values.Apply(p, code.Ops) {
			if w.Address.Kind == InFrame && stored[w.Address.N].Kind != InFrame {
				stored[w.Address.N] = w.Value
			} else if w.Address == (FrameValue{Kind: threadRecord}) && record.Kind == NotKnown {
				record = w.Value
			}
		}
		if values.Registers[sp].Kind == InFrame {
			layout.SP = min(layout.SP, values.Registers[sp].N)
		}
		if layout.FramePointer.Kind != InFrame || values.Registers[funclets.FramePointer].Kind == InFrame {
			layout.FramePointer = values.Registers[funclets.FramePointer]
		}
		if n := len(code.Ops); n > 0 && code.Ops[n-1].Code == ir.Call {
			break
		}
	}
	switch {
	case p.Platform.Habits.LinksHandlersOnStack:
		// The record has the next record, the routine, perhaps a table, and the state. The stack pointer is kept below it.
		size, below := 3*word, word
		if scopes.Structured {
			size, below = 4*word, 2*word
		}
		layout.Record, layout.Base = record.N, record.N+size
		keepsSP := scopes.Structured || slices.ContainsFunc(scopes.List, func(s image.Scope) bool { return s.Stops() })
		if kept := stored[record.N-below]; keepsSP && kept.Kind == InFrame {
			layout.SP, layout.KeptSP = kept.N, record.N-below
		}
		if record.Kind != InFrame {
			return nil
		}
	case funclets.KeepRegisters:
		layout.Base = layout.FramePointer.N
	default:
		layout.Base = layout.SP
	}
	return &layout
}
