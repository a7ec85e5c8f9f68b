package abi

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A passing is how values of one type travel, before any register is chosen.
type passing struct {
	how   manner
	parts []part // for inRegisters
}

type manner uint8

const (
	unplaceable manner = iota // too little is known of the type, or compilers disagree
	inRegisters               // or on the stack, once they have run out
	onStack                   // never for a result
	byReference               // the caller passes the address of a copy, or of room for the result
)

// A part is a run of a value's bytes that takes one register.
type part struct {
	at, size int
	class    class
}

type class uint8

const (
	integer class = iota
	float
	x87 // only for a result
)

// inWords passes size bytes in consecutive integer registers.
func inWords(size, word int) passing {
	p := passing{how: inRegisters}
	for at := 0; at < size; at += word {
		p.parts = append(p.parts, part{at, min(word, size-at), integer})
	}
	return p
}

func inOne(size int, c class) passing { return passing{inRegisters, []part{{0, size, c}}} }

func (p passing) count(c class) (n int) {
	for _, part := range p.parts {
		if part.class == c {
			n++
		}
	}
	return n
}

func (c *Convention) passingOf(t *ctype.Type, isResult bool) passing {
	const largestPlain = 8
	isPlain := t.IsScalar() && t.Size <= largestPlain
	switch {
	case isPlain && t.Kind == ctype.Float:
		return inOne(t.Size, float)
	case isPlain:
		return inWords(t.Size, c.Word())
	case c.classify == nil, !t.IsScalar() && !t.IsPlainRecord():
		return passing{}
	}
	return c.classify(t, isResult)
}

// take gives each part the next register of its class.
func (c *Convention) take(p passing, ints, floats []ir.Reg) (pieces []Piece) {
	const slotSize = 8
	for _, part := range p.parts {
		piece := Piece{Size: part.size, At: part.at}
		switch part.class {
		case integer:
			piece.Reg, ints = ints[0], ints[1:]
		case float:
			piece.Reg, floats = floats[0], floats[1:]
		case x87:
			piece.Reg = c.X87
		}
		if part.class == float && part.size > slotSize {
			piece.Size = slotSize
			pieces = append(pieces, piece)
			piece = Piece{Reg: Upper(piece.Reg), Size: part.size - slotSize, At: part.at + slotSize}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// A Placer hands out argument slots in order, as a caller would.
type Placer struct {
	conv         *Convention
	ints, floats int // registers used so far
	stack        int
}

// Placer returns a Placer for the first argument.
func (c *Convention) Placer() Placer { return Placer{conv: c, stack: c.StackArgs} }

// Skip moves past a slot that is taken already.
func (p *Placer) Skip(s Slot) {
	c := p.conv
	for _, piece := range s.Pieces {
		if piece.Reg == ir.NoReg {
			p.stack = max(p.stack, roundUp(piece.Offset+piece.Size, c.Word()))
		}
		p.ints = max(p.ints, slices.Index(c.IntArgs, piece.Reg)+1)
		p.floats = max(p.floats, slices.Index(c.FloatArgs, piece.Reg)+1)
	}
	if s.IsStack() && s.Type != nil {
		p.overflow(c.passingOf(s.Type, false))
	}
	p.keepInStep()
}

// keepInStep uses up the registers of both classes that have an argument's position.
func (p *Placer) keepInStep() {
	if p.conv.Positional {
		p.ints = max(p.ints, p.floats)
		p.floats = p.ints
	}
}

// overflow closes a class of registers once an argument of that class has gone to the stack.
func (p *Placer) overflow(how passing) {
	switch {
	case p.conv.Backfills:
	case how.count(float) > 0:
		p.floats = len(p.conv.FloatArgs)
	case how.count(integer) > 0:
		p.ints = len(p.conv.IntArgs)
	}
}

// Next places a named argument. It reports false for a type whose place cannot be told.
func (p *Placer) Next(t *ctype.Type) (Slot, bool) {
	return p.place(t, p.conv.passingOf(t, false), true)
}

// Unnamed places a scalar that matches a "...".
func (p *Placer) Unnamed(t *ctype.Type) (Slot, bool) {
	how := p.conv.passingOf(t, false)
	switch {
	case how.how != inRegisters:
	case p.conv.VariadicOnStack:
		how = passing{how: onStack}
	case p.conv.VariadicFloatsInInts:
		how = inWords(t.Size, p.conv.Word())
	}
	return p.place(t, how, false)
}

func (p *Placer) place(t *ctype.Type, how passing, named bool) (Slot, bool) {
	c := p.conv
	slot := Slot{Size: t.Size, Float: t.Kind == ctype.Float, Type: t}
	size, align := c.Platform.Model.Storage(t)
	switch how.how {
	case unplaceable:
		return Slot{}, false
	case byReference:
		address, _ := p.Next(ctype.PointerTo(t, c.Word()))
		slot.Pieces, slot.ByReference = address.Pieces, true
		return slot, true
	}
	ints, floats := how.count(integer), how.count(float)
	if c.EvenPairs && ints > 0 && align > c.Word() {
		p.ints = min(roundUp(p.ints, 2), len(c.IntArgs))
	}
	if how.how == inRegisters && ints <= len(p.IntsLeft()) && floats <= len(p.FloatsLeft()) {
		slot.Pieces = c.take(how, p.IntsLeft(), p.FloatsLeft())
		p.ints += ints
		p.floats += floats
		p.keepInStep()
		return slot, true
	}
	isWideInteger := t.IsWide() && t.Kind == ctype.Int
	if c.DisputesWideIntegers && isWideInteger && (len(p.IntsLeft()) == 1 || p.stack%align != 0) {
		return Slot{}, false
	}
	p.overflow(how)
	// Even a convention that packs the stack gives whole words to a record that would have taken integer registers.
	packed := c.PacksStack && named && (!t.IsRecord() || floats > 0)
	if !packed {
		size, align = roundUp(size, c.Word()), max(align, c.Word())
	}
	if c.StackOnly() {
		align = c.Word()
	}
	p.stack = roundUp(p.stack, align)
	slot.Pieces = OnStack(p.stack, t.Size).Pieces
	p.stack += size
	return slot, true
}

// PutsOnStack reports whether a named argument of type t would itself lie on the stack, if it came next.
func (p Placer) PutsOnStack(t *ctype.Type) bool {
	slot, ok := p.Next(t)
	return ok && slot.IsStack() && !slot.ByReference
}

// StackUsed returns the offset of the next free stack slot.
func (p *Placer) StackUsed() int { return roundUp(p.stack, p.conv.Word()) }

// IntsLeft returns the integer argument registers not handed out yet.
func (p *Placer) IntsLeft() []ir.Reg { return p.conv.IntArgs[p.ints:] }

// FloatsLeft returns the float argument registers not handed out yet.
func (p *Placer) FloatsLeft() []ir.Reg {
	return p.conv.FloatArgs[min(p.floats, len(p.conv.FloatArgs)):]
}

// An Assignment is where a function of some C type takes its arguments and leaves its result.
type Assignment struct {
	Params []Slot
	// Result is nil for void. If it is ByReference, its pieces are where the caller passes its address.
	Result *Slot
	// Pops is how many bytes of arguments the callee removes, unless it is declared to remove them all.
	Pops int
	// StackSize is the bytes that the arguments take on the stack.
	StackSize int
}

// Assign places the parameters and the result of a function type. It reports false if one of them has no sure place.
func (c *Convention) Assign(fn *ctype.Type) (a Assignment, ok bool) {
	placer := c.Placer()
	if fn.Elem.Kind != ctype.Void {
		result, ok := placer.result(fn.Elem)
		if !ok {
			return Assignment{}, false
		}
		a.Result = &result
		if result.ByReference && c.PopsResultPointer {
			a.Pops = c.Word()
		}
	}
	// On Windows for AArch64, a variadic function has no float registers for its named arguments either.
	intsOnly := fn.Variadic && c.VariadicFloatsInInts && !c.Positional
	for _, param := range fn.Params {
		how := c.passingOf(param.Type, false)
		if intsOnly && how.count(float) > 0 && param.Type.Size <= 2*c.Word() {
			how = inWords(param.Type.Size, c.Word())
		}
		slot, ok := placer.place(param.Type, how, true)
		if !ok {
			return Assignment{}, false
		}
		slot.Name = param.Name
		a.Params = append(a.Params, slot)
	}
	a.StackSize = placer.StackUsed() - c.StackArgs
	return a, true
}

// result places a result. It comes before the arguments, since its address may be the first of them.
func (p *Placer) result(t *ctype.Type) (Slot, bool) {
	c := p.conv
	how := c.passingOf(t, true)
	switch {
	case how.how == inRegisters:
		return Slot{Pieces: c.take(how, c.IntResults, c.FloatResults), Size: t.Size, Float: t.Kind == ctype.Float, Type: t}, true
	case how.how == byReference && c.ResultPointer != ir.NoReg:
		return Slot{Pieces: InRegister(c.ResultPointer, c.Word(), false).Pieces, Size: t.Size, ByReference: true, Type: t}, true
	}
	return p.place(t, how, true)
}

// ReturnsInMemory reports whether a result of type t goes to an address that the caller gives.
func (c *Convention) ReturnsInMemory(t *ctype.Type) bool {
	return c.passingOf(t, true).how == byReference
}
