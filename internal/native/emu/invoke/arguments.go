package invoke

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/native/abi"
	"rea/internal/native/emu"
	"rea/internal/native/ir"
	"rea/internal/native/types/ctype"
)

// A cursor walks the places of a call's arguments, for caller and callee alike.
type cursor struct {
	*process
	placer   abi.Placer
	stack    uint64 // the stack pointer at the call
	variadic bool   // the named arguments are over
}

func (p *process) newCursor(sp uint64) cursor {
	return cursor{process: p, placer: p.convention.Placer(), stack: sp}
}

// next returns the place of the next argument, which has at most 8 bytes.
func (c *cursor) next(float bool, size int) abi.Slot {
	t := ctype.Integer(size, false)
	if float {
		t = ctype.FloatOf(size)
	}
	place := c.placer.Next
	if c.variadic {
		place = c.placer.Unnamed
	}
	slot, _ := place(t) // every convention has a place for such a scalar
	return slot
}

func (c *cursor) read(float bool, size int) (v uint64) {
	slot := c.next(float, size)
	if slot.IsStack() {
		return c.Memory.Load(c.stack+uint64(slot.Offset()), size)
	}
	for _, piece := range slot.Pieces {
		v |= c.Get(piece.Reg) & ir.Mask(piece.Size) << (8 * piece.At)
	}
	return v
}

func (c *cursor) write(float bool, size int, v uint64) {
	conv, slot := c.convention, c.next(float, size)
	if slot.IsStack() {
		if !conv.PacksStack {
			size = max(size, c.word) // a callee may read the whole slot
		}
		c.Memory.Store(c.stack+uint64(slot.Offset()), size, v)
		return
	}
	for _, piece := range slot.Pieces {
		c.Set(piece.Reg, v>>(8*piece.At))
	}
	if float && conv.Positional {
		c.Set(conv.IntArgs[slices.Index(conv.FloatArgs, slot.Reg())], v) // in case the callee is variadic
	}
}

func (p *process) validate(arguments []Argument) error {
	if len(arguments) > MaxArguments {
		return &RequestError{-1, fmt.Sprintf("at most %d arguments can be passed", MaxArguments)}
	}
	total := 0
	for i, a := range arguments {
		total += len(a.Bytes)
		switch r := p.register(a.Register); {
		case a.Kind > Buffer:
			return &RequestError{i, "unknown kind"}
		case a.Kind == Integer && !slices.Contains([]int{0, 1, 2, 4, 8}, a.Size):
			return &RequestError{i, "an integer has 1, 2, 4 or 8 bytes"}
		case a.Kind == Float && !slices.Contains([]int{0, 4, 8}, a.Size):
			return &RequestError{i, "a float has 4 or 8 bytes"}
		case total > MaxArgumentBytes:
			return &RequestError{i, fmt.Sprintf("strings and buffers may have %d bytes in all", MaxArgumentBytes)}
		case a.Register != "" && !p.canCarryArgument(r):
			return &RequestError{i, fmt.Sprintf("%q is not a register that can carry an argument", a.Register)}
		}
	}
	return nil
}

func (p *process) pass(arguments []Argument) {
	p.resetStack()
	c, free := p.newCursor(p.Get(p.spec.SP)), p.base+argumentsAt
	for i, a := range arguments {
		v, size := a.Integer, p.word
		switch {
		case a.Kind == Float:
			size = cmp.Or(a.Size, 8)
			v = ir.FloatBits(a.Float, size)
		case a.Kind != Integer:
			v, free = p.place(i, a, free)
		case a.Size != 0:
			size = a.Size
		}
		if a.Register != "" {
			p.Set(p.register(a.Register), v)
			continue
		}
		c.write(a.Kind == Float, size, v)
		// Go's string has a length, and its slice a capacity too.
		if p.convention.IsGo() && a.Kind >= String {
			c.write(false, p.word, uint64(len(a.Bytes)))
		}
		if p.convention.IsGo() && a.Kind == Buffer {
			c.write(false, p.word, uint64(len(a.Bytes)))
		}
	}
	floats := len(p.convention.FloatArgs) - len(c.placer.FloatsLeft())
	if p.convention.FloatCount != ir.NoReg && floats > 0 {
		p.Set(p.convention.FloatCount, uint64(floats))
	}
}

// place copies an argument's bytes to the end of fresh pages, so that an overrun
// of 16 bytes or more faults. It returns their address, and the next free one.
func (p *process) place(index int, a Argument, free uint64) (address, next uint64) {
	data := slices.Clone(a.Bytes)
	if a.Kind == String {
		data = append(data, 0)
	}
	size := alignUp(uint64(len(data)), 16)
	end := free + alignUp(size, guardSize)
	p.Memory.Map(free, end-free)
	p.Memory.Write(end-size, data)
	p.buffers = append(p.buffers, BufferResult{Argument: index, Address: end - size, Bytes: data})
	return end - size, end + 2*guardSize
}

// A reader gives the unnamed arguments of a variadic call.
type reader interface {
	read(float bool, size int) uint64
}

// A vaList reads the arguments that a va_list stands for.
type vaList struct {
	*abi.VaCursor
	memory *emu.Memory
}

func (p *process) newVaList(list uint64) vaList {
	return vaList{p.convention.OpenVaList(list, p.Memory.Load), p.Memory}
}

func (v vaList) read(float bool, size int) uint64 { return v.memory.Load(v.Next(float, size), size) }

func (p *process) canCarryArgument(r ir.Reg) bool {
	return r != ir.NoReg && r != p.spec.SP && r != p.spec.Link && p.spec.Registers[r].Size <= 8
}
