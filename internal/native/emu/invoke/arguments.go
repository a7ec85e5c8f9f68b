package invoke

import (
	"fmt"
	"slices"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// A cursor walks the places of a call's arguments, for caller and callee alike.
type cursor struct {
	*process
	ints, floats int // registers used so far
	stack        uint64
	variadic     bool
}

func (p *process) newCursor(sp uint64) cursor {
	return cursor{process: p, stack: sp + uint64(p.convention.StackArgs)}
}

// next returns the register of the next argument, or ir.NoReg and its address.
func (c *cursor) next(float bool, size int) (ir.Reg, uint64) {
	convention := c.convention
	registers, used := convention.IntArgs, &c.ints
	if float && (!c.variadic || !convention.Positional) {
		if registers = convention.FloatArgs; !convention.Positional {
			used = &c.floats
		}
	}
	if *used < len(registers) && (!c.variadic || !convention.VariadicOnStack) {
		*used++
		return registers[*used-1], 0
	}
	alignment := uint64(c.word)
	if !c.variadic && (convention.VariadicOnStack || c.abi == arch.Go) {
		alignment = uint64(size) // these two pack their stack arguments
	}
	address := alignUp(c.stack, alignment)
	c.stack = address + uint64(size)
	return ir.NoReg, address
}

func (c *cursor) read(float bool, size int) uint64 {
	r, address := c.next(float, size)
	if r == ir.NoReg {
		return c.Memory.Load(address, size)
	}
	return c.Get(r) & ir.Mask(size)
}

func (c *cursor) write(float bool, size int, v uint64) {
	r, address := c.next(float, size)
	if r == ir.NoReg {
		c.Memory.Store(address, size, v)
		if size < c.word && !c.convention.VariadicOnStack && c.abi != arch.Go {
			c.storeWord(address, v) // a callee may read the whole slot
		}
		return
	}
	if c.Set(r, v); float && c.convention.Positional {
		c.Set(c.convention.IntArgs[c.ints-1], v) // in case the callee is variadic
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
		case a.Register != "" && (r == ir.NoReg || r == p.spec.SP || r == p.spec.Link || p.spec.Registers[r].Size > 8):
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
			if size = 8; a.Size != 0 {
				size = a.Size
			}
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
		if p.abi == arch.Go && a.Kind >= String {
			if c.write(false, p.word, uint64(len(a.Bytes))); a.Kind == Buffer {
				c.write(false, p.word, uint64(len(a.Bytes)))
			}
		}
	}
	if p.convention.FloatCount != ir.NoReg && c.floats > 0 {
		p.Set(p.convention.FloatCount, uint64(c.floats))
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

// A vaList reads a va_list: the registers that its maker saved, then the stack.
type vaList struct {
	cursor
	// The next saved register and the end of them, for integers and for floats.
	saved, end [2]uint64
}

func (p *process) newVaList(list uint64) *vaList {
	v := &vaList{cursor: cursor{process: p, stack: list, variadic: true, ints: MaxArguments, floats: MaxArguments}}
	offset := func(at uint64) uint64 { return uint64(ir.Signed(p.Memory.Load(list+at, 4), 4)) }
	switch {
	case p.word == 4 || p.abi == arch.Windows || p.convention.VariadicOnStack: // a plain pointer
	case p.spec.Link == ir.NoReg: // System V
		area := p.loadWord(list + 16)
		v.stack = p.loadWord(list + 8)
		v.saved, v.end = [2]uint64{area + offset(0), area + offset(4)}, [2]uint64{area + 48, area + 176}
	default: // AAPCS64
		v.stack, v.end = p.loadWord(list), [2]uint64{p.loadWord(list + 8), p.loadWord(list + 16)}
		v.saved = [2]uint64{v.end[0] + offset(24), v.end[1] + offset(28)}
	}
	return v
}

func (v *vaList) read(float bool, size int) uint64 {
	class := 0
	if float {
		class = 1
	}
	address := v.saved[class]
	if address >= v.end[class] {
		return v.cursor.read(float, size)
	}
	v.saved[class] += 8 << class
	return v.Memory.Load(address, size)
}
