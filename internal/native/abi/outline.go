package abi

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A Reading is one way in which a function with some outline may take its arguments.
type Reading struct {
	// Slots has the hidden arguments, and the parameters whose places are sure to be taken.
	Slots []Slot
	// HasRoom says that the address of room for the result is among them.
	HasRoom bool
	// Loose says that a class is passed by value. The slots that follow it may then be further on.
	Loose bool
	// Registers are all that the arguments may take, and StackEnd is where they end at least.
	Registers ir.RegSet
	StackEnd  int
}

// Readings returns a Reading for each set of hidden arguments that an outline allows, the one with the fewest first.
// It returns nil if some parameter has no sure place.
func (c *Convention) Readings(o *decl.Outline) (readings []Reading) {
	room := o.Room
	// Where its address has a register of its own, it moves no argument. MSVC uses that only for a plain struct.
	if c.ResultPointer != ir.NoReg && c.Platform.System != Windows {
		room = decl.Never
	}
	for _, object := range countsOf(o.Object) {
		for _, rooms := range countsOf(room) {
			for leading := range o.Leading + 1 {
				for trailing := range o.Trailing + 1 {
					r, ok := c.reading(o, object+rooms+leading, trailing)
					if !ok {
						return nil
					}
					r.HasRoom = rooms > 0
					readings = append(readings, r)
				}
			}
		}
	}
	return readings
}

func countsOf(p decl.Presence) []int {
	switch p {
	case decl.Never:
		return []int{0}
	case decl.Always:
		return []int{1}
	}
	return []int{0, 1}
}

// A class by value takes at most two integer registers, or the four float registers of an AArch64 aggregate.
const mostClassInts, mostClassFloats = 2, 4

// reading places an outline's parameters between so many hidden words.
func (c *Convention) reading(o *decl.Outline, before, after int) (r Reading, ok bool) {
	word := []*ctype.Type{ctype.PointerTo(ctype.VoidType, c.Word())}
	if o.ObjectInRegister && c.CalleesMayPop {
		object := InRegister(c.OptionalArgs[0], c.Word(), false)
		object.Type = word[0]
		r.Slots = append(r.Slots, object)
		before--
	}
	placer, classes := c.Placer(), 0
	for _, t := range slices.Concat(slices.Repeat(word, before), o.Params, slices.Repeat(word, after)) {
		switch {
		case t != nil:
		case c.Positional:
			t = word[0] // it has one position, for itself or for its address
		default:
			classes++
			continue
		}
		slot, ok := placer.Next(t)
		if !ok {
			return Reading{}, false
		}
		r.Slots = append(r.Slots, slot)
	}
	ints, floats := placer.IntsLeft(), placer.FloatsLeft()
	r.Registers = ir.Regs(slices.Concat(
		ints[:min(len(ints), mostClassInts*classes)], floats[:min(len(floats), mostClassFloats*classes)])...)
	for _, slot := range r.Slots {
		r.Registers = r.Registers.Union(slot.Registers())
	}
	r.Loose, r.StackEnd = classes > 0, placer.StackUsed()
	return r, true
}
