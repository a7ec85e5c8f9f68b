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

// A prologue is what is known after a function's first instructions.
type prologue struct {
	Layout
	values FrameValues
	stored map[int64]FrameValue // the first address in the frame that each place was given
	record FrameValue           // what was linked to the thread
	ended  bool
}

// Layout reads f's prologue. It returns nil if that does not show where the frame is.
func (f Function) Layout(scopes *image.Scopes) *Layout {
	p := f.p
	x := prologue{values: p.ValuesOnEntry(), stored: map[int64]FrameValue{}}
	// A test may come first, and return early without a frame.
	for i := int32(0); i >= 0 && !x.ended; {
		b := f.Block(int(i))
		x.run(b, scopes.PrologueEnd)
		x.ended = x.ended || scopes.PrologueEnd == 0 && x.SP < 0 || b.End() == b.Start()
		i = f.BlockAt(b.End())
	}
	switch {
	case p.Platform.Habits.LinksHandlersOnStack:
		return x.aroundRecord(scopes, int64(p.Image.PointerSize))
	case p.Platform.Routines.Funclets.KeepRegisters:
		x.Base = x.FramePointer.N
	case x.ended && x.values.Registers[p.Code.Spec().SP].Kind == InFrame:
		x.Base = x.SP
	default:
		return nil
	}
	return &x.Layout
}

// run applies a block as far as the prologue's end. Where no table gives that, it ends by the first call.
func (x *prologue) run(b Block, end uint64) {
	p := b.fn.p
	sp, pointer := p.Code.Spec().SP, p.Platform.Routines.Funclets.FramePointer
	var code ir.Builder
	for l := b.Lifter(); !x.ended && l.Lift(&code); code.Reset() {
		if end != 0 && l.PC >= end {
			break
		}
		for _, w := range x.values.Apply(p, code.Ops) {
			if w.Address.Kind == InFrame && x.stored[w.Address.N].Kind != InFrame {
				x.stored[w.Address.N] = w.Value
			} else if w.Address == (FrameValue{Kind: threadRecord}) && x.record.Kind == NotKnown {
				x.record = w.Value
			}
		}
		if v := x.values.Registers[sp]; v.Kind == InFrame {
			x.SP = min(x.SP, v.N)
		}
		if v := x.values.Registers[pointer]; v.Kind == InFrame {
			x.FramePointer = v
		}
		x.ended = end == 0 && slices.ContainsFunc(code.Ops, func(op ir.Op) bool { return op.Code == ir.Call })
	}
	x.ended = x.ended || end != 0 && b.End() >= end
}

// aroundRecord completes the layout on 32-bit x86. The record has the next record, the routine,
// perhaps a table, and the state. The stack pointer is kept below it.
func (x *prologue) aroundRecord(scopes *image.Scopes, word int64) *Layout {
	if x.record.Kind != InFrame {
		return nil
	}
	size, below := 3*word, word
	if scopes.Structured {
		size, below = 4*word, 2*word
	}
	x.Record, x.Base = x.record.N, x.record.N+size
	keepsSP := scopes.Structured || slices.ContainsFunc(scopes.List, func(s image.Scope) bool { return s.Stops() })
	if kept := x.stored[x.Record-below]; keepsSP && kept.Kind == InFrame {
		x.SP, x.KeptSP = kept.N, x.Record-below
	}
	return &x.Layout
}
