// Package infer gives C types to a function's values. A wrong guess costs a
// cast, never a wrong result: the printer converts wherever types disagree.
//
// Values that flow into one another share a class. New gathers facts about the classes in four steps:
//
//  1. what each operation says of its operands (uses.go, signs.go);
//  2. which values are addresses (pointers.go);
//  3. what is read and written through each address (accesses.go);
//  4. which addresses walk arrays (shapes.go).
//
// A class becomes a C type only when that is asked for (build.go, layout.go, calls.go).
package infer

import (
	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// Facts is what is known from outside the function.
type Facts struct {
	// Declared returns the type that debug data or the user gives a value, or nil.
	Declared func(v *ssa.Value) *ctype.Type
	// IsText reports whether an address is written as a string literal.
	IsText func(v *ssa.Value) bool
	// SignedChar says that plain char is signed wherever the code may be compiled.
	SignedChar bool
	// Tag starts the names of the function's structs.
	Tag string
}

// Types holds the types of one function's values.
type Types struct {
	// Structs holds those made so far; asking for a type may add to it.
	Structs []*ctype.Type

	f        *ssa.Func
	facts    Facts
	word     int
	classes  []*class // by value ID
	arena    []class
	result   *class
	derived  []derivation
	pointers []*class // those with accesses
}

// New infers f's types.
func New(f *ssa.Func, facts Facts) *Types {
	t := &Types{f: f, facts: facts, word: f.Spec.PointerSize, classes: make([]*class, f.NumValues())}
	for i, p := range f.Params {
		t.seed(f.Param(i), p)
	}
	f.Each(t.constrain)
	t.constrainResult()
	t.findPointers()
	f.Each(t.findAccesses)
	t.settleShapes()
	return t
}

// Name returns a name that suits v, taken from the library parameter it is passed as, or "".
func (t *Types) Name(v *ssa.Value) string { return t.of(v).name }

// classesPerAllocation is the size of the arena, which spares the garbage collector.
const classesPerAllocation = 64

func (t *Types) newClass(size int) *class {
	if len(t.arena) == 0 {
		t.arena = make([]class, classesPerAllocation)
	}
	c := &t.arena[0]
	t.arena = t.arena[1:]
	c.size = size
	return c
}

// A constant above maxSentinel and below minAddress is surely a number. Smaller ones stand in
// for pointers, as NULL and SIG_IGN do.
const (
	maxSentinel = 16
	minAddress  = 1 << 16
)

// of returns v's class.
func (t *Types) of(v *ssa.Value) *class {
	// Equal constants have nothing else in common, so each use gets its own class.
	if v.IsConst() || v.Op == ir.Undef {
		c := t.newClass(int(v.Size))
		c.number = v.IsConst() && v.Int() > maxSentinel && v.Int() < minAddress
		return c
	}
	if t.classes[v.ID] == nil {
		c := t.newClass(int(v.Size))
		t.classes[v.ID] = c
		c.float = v.IsFloat()
		c.pointer = isAddress(v) || v.Op == ssa.Alloca || v.Op == ssa.Land
		if declared := t.facts.Declared(v); declared != nil && declared.Size == c.size {
			c.declare(declared)
		}
		if v.Op == ir.Addr && t.facts.IsText(v) {
			t.hintText(c)
		}
	}
	return t.classes[v.ID].find()
}

// seed gives a parameter what the prototype says of it.
func (t *Types) seed(v *ssa.Value, slot proto.Scalar) {
	c := t.of(v)
	if slot.Type != nil && slot.Type.Size == c.size {
		c.declare(slot.Type)
	}
	c.float = c.float || slot.Float
}

// isAddress reports whether v is an address by its nature, whatever it is then used as.
func isAddress(v *ssa.Value) bool {
	switch v.Op {
	case ir.Addr, ssa.Local, ssa.Import, ssa.ThreadLocal, ssa.Register, ssa.VaArea:
		return true
	}
	return false
}

// isObject reports whether v is the address of a variable, whose type other pointers must not decide.
func (t *Types) isObject(v *ssa.Value) bool {
	return v.Op == ssa.Local || v.Op == ssa.ThreadLocal || v.Op == ir.Addr && !t.facts.IsText(v)
}

func (t *Types) pointerTo(item *ctype.Type) *ctype.Type { return ctype.PointerTo(item, t.word) }
