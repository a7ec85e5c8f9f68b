package arch

import (
	"rea/internal/base/binread"
	"rea/internal/native/ir"
)

// A Mode is what earlier control flow decides about how bytes decode: Thumb or
// ARM, and the conditions left in an IT block. Only the CPU knows what its values
// mean. A CPU with one way to decode has only mode 0.
type Mode uint16

// A Place is where an instruction starts, with the mode that it is read in.
type Place struct {
	PC   uint64
	Mode Mode
}

// A State is all that decoding depends on besides the bytes and their address.
type State struct {
	Mode Mode
	// Order is the image's. A CPU whose instructions have one order in every image ignores it.
	Order binread.Order
}

// Code is the instructions in some memory. It hands out the walkers that alone
// call an Arch to decode, lift or format. It is safe for concurrent use.
type Code struct {
	cpu    Arch
	spec   *Spec
	memory Memory
	order  binread.Order
	modeAt func(pc uint64) Mode
}

// NewCode returns the code in memory, whose byte order is order. With nil for memory, only Over works.
func NewCode(cpu Arch, memory Memory, order binread.Order) *Code {
	return &Code{cpu: cpu, spec: cpu.Spec(), memory: memory, order: order}
}

// WithModes returns the same code, with modeAt to say what mode a bare address is in.
func (c *Code) WithModes(modeAt func(pc uint64) Mode) *Code {
	known := *c
	if c.spec.ModeBits != 0 {
		known.modeAt = modeAt
	}
	return &known
}

// Spec returns the CPU's fixed facts.
func (c *Code) Spec() *Spec { return c.spec }

// Order returns the byte order of the memory.
func (c *Code) Order() binread.Order { return c.order }

// Place returns pc with the mode that it is known to be in, or else mode 0.
func (c *Code) Place(pc uint64) Place {
	if c.modeAt == nil {
		return Place{PC: pc}
	}
	return Place{pc, c.modeAt(pc)}
}

// Dereference returns where a function pointer, a function's symbol or an entry point leads.
func (c *Code) Dereference(pointer uint64) Place {
	return Place{pointer &^ c.spec.ModeBits, Mode(pointer & c.spec.ModeBits)}
}

// Pointer is the inverse of Dereference.
func (c *Code) Pointer(to Place) uint64 { return to.PC | uint64(to.Mode)&c.spec.ModeBits }

// Unbounded is the end of a walk that only the end of its bytes stops.
const Unbounded = ^uint64(0)

// Walk returns a walker of the instructions from a place that start before end.
func (c *Code) Walk(from Place, end uint64) Walker { return c.Over(c.memory.Bytes(from.PC), from, end) }

// Range is Walk from a bare address.
func (c *Code) Range(start, end uint64) Walker { return c.Walk(c.Place(start), end) }

// Over is Walk through bytes that the caller has at hand, which start at from.
func (c *Code) Over(bytes []byte, from Place, end uint64) Walker {
	return Walker{PC: from.PC, cpu: c.cpu, bytes: bytes, end: end, state: State{from.Mode, c.order}, next: from.Mode}
}

// At returns a walker that has decoded the instruction at pc, and whether there is one.
func (c *Code) At(pc uint64) (Walker, bool) {
	w := c.Range(pc, Unbounded)
	ok := w.Decode()
	return w, ok
}

// Text returns the assembly of the instruction at pc, or "". name is as for Walker.Text.
func (c *Code) Text(pc uint64, name func(address uint64) string) string {
	w := c.Range(pc, Unbounded)
	return w.Text(name)
}

// A Walker steps through consecutive instructions, carrying the mode from each to the
// next. It starts before the first, never allocates, and can be copied to look ahead.
//
//	for w := code.Walk(from, end); w.Decode(); {
//		use(w.PC, w.Inst)
//	}
type Walker struct {
	// PC is the address of the current instruction or, once the walk is over, where it stopped.
	PC uint64
	// Inst describes the current instruction after Decode. After Lift, call Describe.
	Inst Inst

	cpu    Arch
	bytes  []byte // from PC on
	end    uint64
	length int // of the current instruction, or 0
	state  State
	next   Mode
}

// advance moves past the current instruction and reports whether the walk goes on.
func (w *Walker) advance() bool {
	w.bytes = w.bytes[w.length:]
	w.PC += uint64(w.length)
	w.state.Mode = w.next
	w.length = 0
	return w.PC < w.end
}

// Decode steps to the next instruction. It reports false at the end, and at bytes that are not one.
func (w *Walker) Decode() bool {
	ok := w.advance()
	if ok {
		w.Inst, ok = w.cpu.Decode(w.bytes, w.PC, w.state)
	}
	if !ok {
		w.Inst = Inst{}
		return false
	}
	w.length, w.next = int(w.Inst.Len), w.Inst.NextMode
	return true
}

// Lift steps as Decode does, but appends the instruction's operations to b and leaves Inst alone.
func (w *Walker) Lift(b *ir.Builder) bool {
	if !w.advance() {
		return false
	}
	length, next := w.cpu.Lift(b, w.bytes, w.PC, w.state)
	if length == 0 {
		return false
	}
	w.length, w.next = length, next
	return true
}

// Describe decodes the current instruction, for a walk that lifts.
func (w *Walker) Describe() Inst {
	inst, _ := w.cpu.Decode(w.bytes, w.PC, w.state)
	return inst
}

// Operations appends those of the current instruction to b, for a walk that decodes.
func (w *Walker) Operations(b *ir.Builder) { w.cpu.Lift(b, w.bytes, w.PC, w.state) }

// Text returns the current instruction's assembly. name, which may be nil, returns the label of an address or "".
func (w *Walker) Text(name func(address uint64) string) string {
	return w.cpu.Format(w.bytes, w.PC, w.state, name)
}

// Outline returns the current instruction without its addresses.
func (w *Walker) Outline(addresses Addresses) Outline {
	return w.cpu.Outline(w.bytes, w.PC, w.state, addresses)
}

// Bytes returns the current instruction as stored.
func (w *Walker) Bytes() []byte { return w.bytes[:w.length:w.length] }

// Len returns the current instruction's length.
func (w *Walker) Len() int { return w.length }

// Place returns where the current instruction starts.
func (w *Walker) Place() Place { return Place{w.PC, w.state.Mode} }

// After returns where the next instruction starts.
func (w *Walker) After() Place { return Place{w.PC + uint64(w.length), w.next} }

// Ahead returns a walker of what follows the current instruction, even beyond this walk's end.
func (w *Walker) Ahead() Walker {
	ahead := *w
	ahead.end = Unbounded
	return ahead
}

// Seek decodes up to address, and reports whether the next step arrives exactly there.
func (w *Walker) Seek(address uint64) bool {
	for w.After().PC < address && w.Decode() {
	}
	return w.After().PC == address
}
