// Package proto recovers where each function takes its arguments and leaves its
// results. It works on a compact summary of every function's use of registers,
// so its answers never depend on which function was decompiled first.
package proto

import (
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A Slot is the place of one argument or result.
type Slot struct {
	// Reg is ir.NoReg for a stack slot, which lies Offset bytes above the stack
	// pointer at the call instruction.
	Reg ir.Reg
	// High holds the upper half of a result twice as wide as a register, or is ir.NoReg.
	High   ir.Reg
	Offset int
	Size   int
	Float  bool
	// Unused marks a slot that only keeps later ones in their places.
	Unused  bool
	Pointee Pointee
	Name    string
	Type    *ctype.Type // nil unless declared
}

func inRegister(r ir.Reg, size int, float bool) Slot {
	return Slot{Reg: r, High: ir.NoReg, Size: size, Float: float}
}

// OnStack returns a stack slot.
func OnStack(offset, size int) Slot {
	return Slot{Reg: ir.NoReg, High: ir.NoReg, Offset: offset, Size: size}
}

// A Prototype is a function's interface.
type Prototype struct {
	Convention *arch.Convention
	Params     []Slot
	// Results of an Unknown function are every register that might hold one.
	Results  []Slot
	Clobbers ir.RegSet
	Pops     int // bytes of arguments that the callee removes
	Variadic bool
	Unknown  bool // nothing is known of the parameters
	Failed   bool // recovering it broke down, so it says nothing
	// MayReturn says that there are no Results, though some path computes a value that is of no other use.
	MayReturn bool
	// Format is the index of a printf or scanf format in Params, or -1.
	Format int
	Scanf  bool
	// Declared is the C type, when a library table, debug data or the user gave one.
	Declared *ctype.Type
	// IntSaves and FloatSaves are where a variadic function keeps its unnamed register arguments.
	IntSaves, FloatSaves SaveArea
}

// A SaveArea is a run of stack slots holding consecutive argument registers.
type SaveArea struct {
	First  int   // index of the first saved register among its class's arguments
	Count  int   // 0 when there is no area
	Offset int64 // of its slot, from the stack pointer on entry
	Stride int64
}

// A Placer hands out argument slots in order, as a caller would.
type Placer struct {
	conv         *arch.Convention
	word         int
	ints, floats int
	stack        int
}

// NewPlacer returns a Placer positioned after the given slots.
func NewPlacer(conv *arch.Convention, word int, taken []Slot) Placer {
	p := Placer{conv: conv, word: word, stack: conv.StackArgs}
	for _, s := range taken {
		if s.Reg == ir.NoReg {
			p.stack = max(p.stack, s.Offset+roundUp(s.Size, word))
		}
		p.ints = max(p.ints, indexOf(conv.IntArgs, s.Reg)+1)
		p.floats = max(p.floats, indexOf(conv.FloatArgs, s.Reg)+1)
	}
	if conv.Positional {
		p.ints = max(p.ints, p.floats)
		p.floats = p.ints
	}
	return p
}

// Next places one scalar. Unnamed says that it matches a "...".
func (p *Placer) Next(size int, float, unnamed bool) Slot {
	c := p.conv
	regs, used := c.IntArgs, &p.ints
	// Win64 passes an unnamed float in both classes; the integer copy is the one that callees read.
	if float && (!unnamed || !c.Positional) {
		regs, used = c.FloatArgs, &p.floats
	}
	if *used < len(regs) && size <= 8 && (!unnamed || !c.VariadicOnStack) {
		slot := inRegister(regs[*used], size, float)
		*used++
		if c.Positional {
			p.ints, p.floats = *used, *used
		}
		return slot
	}
	if size > 8 && p.word == 8 {
		p.stack = roundUp(p.stack, 16)
	}
	slot := OnStack(p.stack, size)
	slot.Float = float
	p.stack += roundUp(size, p.word)
	return slot
}

// StackUsed returns the offset of the next free stack slot.
func (p *Placer) StackUsed() int { return p.stack }

// IntsLeft returns the integer argument registers not handed out yet.
func (p *Placer) IntsLeft() []ir.Reg { return p.conv.IntArgs[p.ints:] }

// FloatsLeft returns the float argument registers not handed out yet.
func (p *Placer) FloatsLeft() []ir.Reg {
	return p.conv.FloatArgs[min(p.floats, len(p.conv.FloatArgs)):]
}

// Declare returns the prototype of a function of C type t, or nil when t passes
// something other than scalars, whose places are then better found from the code.
func Declare(spec *arch.Spec, conv *arch.Convention, t *ctype.Type) *Prototype {
	p := &Prototype{Convention: conv, Clobbers: volatile(spec, conv), Variadic: t.Variadic, Format: -1, Declared: t}
	placer := NewPlacer(conv, spec.PointerSize, nil)
	x87 := topOfX87(spec) != ir.NoReg && !conv.Positional
	// Of the scalars wider than a register, only the x87's long double has one place. An __int128 takes two.
	hasOnePlace := func(t *ctype.Type) bool { return t.IsScalar() && (t.Size <= 8 || x87 && t.Kind == ctype.Float) }
	for _, param := range t.Params {
		if !hasOnePlace(param.Type) {
			return nil
		}
		slot := placer.Next(param.Type.Size, param.Type.Kind == ctype.Float, false)
		slot.Name, slot.Type = param.Name, param.Type
		p.Params = append(p.Params, slot)
	}
	result := t.Elem
	switch {
	case result.Kind == ctype.Void:
		return p
	case !hasOnePlace(result):
		return nil
	}
	slot := inRegister(conv.IntResults[0], result.Size, false)
	if result.Kind == ctype.Float {
		if slot = inRegister(conv.FloatResults[0], result.Size, true); result.Size == 10 {
			slot.Reg = topOfX87(spec)
		}
	} else if result.Size > spec.PointerSize {
		slot.High = conv.IntResults[1]
	}
	slot.Type = result
	p.Results = []Slot{slot}
	return p
}

// unknownFunction returns the prototype assumed of a function that cannot be seen.
func unknownFunction(spec *arch.Spec, conv *arch.Convention) *Prototype {
	p := &Prototype{Convention: conv, Clobbers: volatile(spec, conv), Unknown: true, Format: -1}
	p.Results = resultSlots(spec, conv, ir.Regs(conv.IntResults...).Union(ir.Regs(conv.FloatResults...)))
	if st0 := topOfX87(spec); st0 != ir.NoReg && st0 != conv.FloatResults[0] {
		p.Results = append(p.Results, inRegister(st0, 10, true))
	}
	return p
}

// topOfX87 returns the register in which a long double is returned, or ir.NoReg.
func topOfX87(spec *arch.Spec) ir.Reg {
	return ir.Reg(slices.IndexFunc(spec.Registers, func(r arch.Register) bool { return r.Size == 10 }))
}

// resultSlots lists the result registers in regs, with those that must precede them.
func resultSlots(spec *arch.Spec, conv *arch.Convention, regs ir.RegSet) []Slot {
	if st0 := topOfX87(spec); st0 != ir.NoReg && spec.PointerSize == 8 && regs.Has(st0) {
		return []Slot{inRegister(st0, 10, true)}
	}
	var slots []Slot
	for _, r := range conv.IntResults[:highest(conv.IntResults, regs)] {
		slots = append(slots, inRegister(r, spec.PointerSize, false))
	}
	if spec.PointerSize == 4 && len(slots) == 2 {
		slots[0].High, slots[0].Size = slots[1].Reg, 8
		slots = slots[:1]
	}
	for _, r := range conv.FloatResults[:highest(conv.FloatResults, regs)] {
		slots = append(slots, inRegister(r, spec.Registers[r].Size, true))
	}
	return slots
}

func volatile(spec *arch.Spec, conv *arch.Convention) ir.RegSet {
	var all ir.RegSet
	for r := range spec.Registers {
		all = all.With(ir.Reg(r))
	}
	return all.Minus(conv.Preserved).Minus(conv.Zero).Minus(ir.Regs(conv.Goroutine))
}

// highest returns how many of order it takes to cover its members in set.
func highest(order []ir.Reg, set ir.RegSet) int {
	n := len(order)
	for n > 0 && !set.Has(order[n-1]) {
		n--
	}
	return n
}

func indexOf(order []ir.Reg, r ir.Reg) int {
	for i, o := range order {
		if o == r {
			return i
		}
	}
	return -1
}

func roundUp(n, to int) int { return (n + to - 1) / to * to }
