package proto

import (
	"cmp"
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// maxStackArgs bounds the bytes of stack arguments; an access beyond is not taken for one.
const maxStackArgs = 512

// ReturnAddressSize returns what a call leaves on the stack above the callee's frame.
func ReturnAddressSize(spec *arch.Spec) int {
	if spec.Link == ir.NoReg {
		return spec.PointerSize
	}
	return 0
}

// AlignDown applies an alignment mask to an offset from the stack pointer on
// entry. It supposes that the caller's stack pointer was aligned for any mask:
// that is one valid run of a function that realigns its stack.
func AlignDown(spec *arch.Spec, offset, mask int64) int64 {
	pushed := int64(ReturnAddressSize(spec))
	return (offset-pushed)&mask + pushed
}

// frameUse is what a sweep sees of a function's stack frame.
type frameUse struct {
	saves     []save // entry values stored, in order
	reads     []Slot // of the caller's frame
	written   []int  // offsets in the caller's frame
	addressed []int  // offsets in the caller's frame whose address is computed
	stored    bool   // such an address is stored to memory
}

type save struct {
	reg    ir.Reg
	offset int64
}

func (f *frameUse) reset() {
	*f = frameUse{saves: f.saves[:0], reads: f.reads[:0], written: f.written[:0], addressed: f.addressed[:0]}
}

func (f *frameUse) holdsEntryValue(r ir.Reg, address fact) bool {
	return address.kind == onStack && slices.Contains(f.saves, save{r, int64(address.n)})
}

// callerOffset converts an offset from the entry stack pointer to one from the call's.
func (w *sweeper) callerOffset(offset int64) (int, bool) {
	offset -= int64(ReturnAddressSize(w.spec))
	return int(offset), offset >= 0 && offset < maxStackArgs
}

func (w *sweeper) noteRead(offset int64, size int) {
	if at, ok := w.callerOffset(offset); ok && at >= w.s.abi.StackArgs && !slices.Contains(w.frame.written, at) {
		w.frame.reads = append(w.frame.reads, OnStack(at, size))
	}
}

func (w *sweeper) noteAddress(value fact) {
	if value.kind == onStack {
		if at, ok := w.callerOffset(int64(value.n)); ok {
			w.frame.addressed = append(w.frame.addressed, at)
		}
	}
}

func (w *sweeper) store(op *ir.Op) {
	at, value := w.facts[op.A], w.facts[op.B]
	if _, ok := w.callerOffset(int64(value.n)); ok && value.kind == onStack {
		w.frame.stored = true
	}
	if w.notePointer(at); at.kind != onStack {
		return
	}
	// Go's arguments have home slots in the caller's frame, which are written before they are read.
	if offset, ok := w.callerOffset(int64(at.n)); ok && w.s.fn.Go() {
		w.frame.written = append(w.frame.written, offset)
	}
	if value.kind == entryValue && len(w.frame.saves) < 64 {
		w.frame.saves = append(w.frame.saves, save{ir.Reg(value.n), int64(at.n)})
	}
}

// finishFrame derives the stack parameters, and whether the function is variadic.
func (w *sweeper) finishFrame() {
	s, word := w.s, w.spec.PointerSize
	reads := w.frame.reads
	slices.SortFunc(reads, func(a, b Slot) int { return cmp.Or(a.Offset-b.Offset, b.Size-a.Size) })
	end := s.abi.StackArgs
	if len(w.frame.addressed) > 0 && !s.fn.Go() {
		end = w.findVariadic()
	}
	// Go's hand-written helpers save every register, to preserve them or to report them.
	if s.fn.Go() && len(w.frame.saves) >= 12 && (s.fn.NoReturn() || w.savesScratch()) {
		s.ignored = ^mask(0)
	}
	next := s.abi.StackArgs
	for _, read := range reads {
		if s.variadic && read.Offset >= end {
			break
		}
		start := read.Offset / word * word
		size := read.Offset + read.Size - start
		if start < next {
			if last := &s.stack[len(s.stack)-1]; last.Offset == start && size > last.Size {
				last.Size = max(last.Size, word)
			}
			continue
		}
		s.padStack(&next, start, word)
		slot := OnStack(start, word)
		if read.Offset == start && (size >= 4 || word == 8) {
			slot.Size, slot.Float = max(size, 4), size == 10
		}
		s.stack = append(s.stack, slot)
		next = start + roundUp(slot.Size, word)
	}
	s.padStack(&next, max(end, s.abi.StackArgs+s.pops), word)
}

// savesScratch reports whether the function stores the entry value of a register that carries no argument.
func (w *sweeper) savesScratch() bool {
	return slices.ContainsFunc(w.frame.saves, func(s save) bool {
		return w.regs.bit[s.reg]&(w.s.abi.args|w.s.abi.extra) == 0 && w.s.abi.volatile.Has(s.reg) && s.reg != w.spec.Link
	})
}

// padStack adds word-sized parameters up to the given offset.
func (s *summary) padStack(next *int, end, word int) {
	for ; *next < end; *next += word {
		slot := OnStack(*next, word)
		slot.Unused = !s.takesStack
		s.stack = append(s.stack, slot)
	}
}

// findVariadic tells a va_start from other uses of a stack argument's address.
// It returns the offset at which the named stack parameters end.
func (w *sweeper) findVariadic() int {
	s, conv, word := w.s, w.s.abi, w.spec.PointerSize
	lowest, top := slices.Min(w.frame.addressed), slices.Max(w.frame.addressed)
	if len(conv.IntArgs) > 0 && !conv.VariadicOnStack {
		s.intSaves = w.saveArea(conv.IntArgs, 8)
		if !conv.Positional {
			s.floatSaves = w.saveArea(conv.FloatArgs, 16)
		}
		last := s.intSaves.First+s.intSaves.Count == len(conv.IntArgs)
		s.variadic = w.frame.stored && (s.intSaves.Count > 1 || s.floatSaves.Count > 1 || last)
		if s.variadic && conv.Positional {
			return w.homeAreaVariadic(lowest)
		}
		if s.variadic {
			w.ignoreSaved()
			return lowest
		}
		s.intSaves, s.floatSaves = SaveArea{}, SaveArea{}
	} else if w.realignsStack() {
		return conv.StackArgs
	} else if at, ok := w.pastReads(); ok && s.pops == 0 {
		s.variadic = true
		return at
	}
	if top < conv.StackArgs {
		return conv.StackArgs
	}
	// On a 64-bit CPU this is a struct passed by value, whose end the code does not show.
	if s.takesStack = true; word == 8 && !conv.Positional && !slices.ContainsFunc(w.frame.reads, func(r Slot) bool { return r.Offset > top }) {
		return top/word*word + 4*word
	}
	return top/word*word + word
}

// realignsStack recognises a 32-bit prologue that keeps the address of the
// first argument only to reach it after aligning the stack.
func (w *sweeper) realignsStack() bool {
	return w.spec.PointerSize == 4 && slices.Max(w.frame.addressed) == 0 && w.frame.stored && w.s.fn.Name() == "main"
}

// pastReads returns the lowest addressed offset that follows a named parameter
// and is not itself plainly one.
func (w *sweeper) pastReads() (int, bool) {
	at := slices.Min(w.frame.addressed)
	if at == 0 && len(w.s.abi.IntArgs) == 0 {
		return 0, false
	}
	// Compilers read the first unnamed arguments directly when they peel a loop,
	// so only a read above every addressed slot shows that these are named.
	top := slices.Max(w.frame.addressed)
	return at, !slices.ContainsFunc(w.frame.reads, func(r Slot) bool { return r.Offset > top })
}

// homeAreaVariadic handles Win64, where unnamed registers are saved just below the stack arguments.
func (w *sweeper) homeAreaVariadic(lowest int) int {
	s := w.s
	first := min(lowest/8, len(s.abi.IntArgs))
	s.intSaves = SaveArea{First: first, Count: len(s.abi.IntArgs) - first, Offset: int64(8 + 8*first), Stride: 8}
	w.ignoreSaved()
	return max(lowest, s.abi.StackArgs)
}

func (w *sweeper) ignoreSaved() {
	s := w.s
	if s.intSaves.Count > 0 {
		s.ignored |= w.regs.maskOf(ir.Regs(s.abi.IntArgs[s.intSaves.First:]...))
	}
	if s.floatSaves.Count > 0 {
		s.ignored |= w.regs.maskOf(ir.Regs(s.abi.FloatArgs[s.floatSaves.First:]...))
	}
}

// saveArea finds the run of argument registers, ending with the last one saved,
// that lie at ascending offsets.
func (w *sweeper) saveArea(order []ir.Reg, stride int64) SaveArea {
	for i := len(order) - 1; i >= 0; i-- {
		at := slices.IndexFunc(w.frame.saves, func(s save) bool { return s.reg == order[i] })
		if at < 0 {
			continue
		}
		area := SaveArea{First: i, Count: 1, Offset: w.frame.saves[at].offset, Stride: stride}
		for area.First > 0 && slices.Contains(w.frame.saves, save{order[area.First-1], area.Offset - stride}) {
			area.First, area.Count, area.Offset = area.First-1, area.Count+1, area.Offset-stride
		}
		if area.Count == 1 && stride == 16 && area.First > 0 {
			break
		}
		return area
	}
	return SaveArea{}
}
