package dex

import (
	"encoding/binary"
	"fmt"
	"slices"

	"rea/internal/base/binread"
)

// Code is a method's body. Places in it are counted in 16-bit units, as Dalvik counts them.
type Code struct {
	Method         *Member
	Registers, Ins int
	Offset         int // of Units in the file
	Units          binread.View
	Tries          []Try
	debug          int
}

// A Try is a range of code, and its handlers in the order that they are tried.
type Try struct {
	Start, End int
	Handlers   []Handler
}

// A Handler takes exceptions of a type, or with "" all of them.
type Handler struct {
	Type   Type
	Target int
}

// maxHandlers bounds a method's handlers, which tries may share.
const maxHandlers = 1 << 14

// Extent returns where the file holds a method's instructions, and their size in bytes; that is 0 if it does not.
func (m *Member) Extent() (offset, size int) {
	data := m.Owner.File.Data
	if m.code == 0 {
		return 0, 0
	}
	return m.code + 16, len(data.Slice(m.code+16, 2*data.LE32(m.code+12)))
}

// Code reads a method's header. With an error it still returns what there is, which is nothing for one without code.
func (m *Member) Code() (*Code, error) {
	f := m.Owner.File
	offset, size := m.Extent()
	c := &Code{Method: m, Offset: offset, Units: f.Data.Slice(offset, size)}
	if m.code == 0 {
		return c, nil
	} else if size == 0 {
		return c, fmt.Errorf("the code at offset %#x is empty or runs past the end of the file", m.code)
	}
	c.Registers, c.Ins, c.debug = f.Data.LE16(m.code), f.Data.LE16(m.code+2), f.Data.LE32(m.code+8)
	tries, handlers := list{f.Data.LE16(m.code + 6), offset + size + size&2, 8}, 0
	for i := range tries.count {
		at := tries.at(i)
		t := Try{Start: f.Data.LE32(at), End: f.Data.LE32(at) + f.Data.LE16(at+4)}
		r := binread.At(f.Data, uint64(tries.offset+8*tries.count+f.Data.LE16(at+6)))
		count := r.SLEB()
		for n := max(count, -count); n > 0 && !r.Failed() && len(t.Handlers) < maxHandlers; n-- {
			t.Handlers = append(t.Handlers, Handler{f.Type(int(r.ULEB())), int(uint32(r.ULEB()))})
		}
		if count <= 0 {
			t.Handlers = append(t.Handlers, Handler{"", int(uint32(r.ULEB()))})
		}
		if handlers += len(t.Handlers); r.Failed() || handlers > maxHandlers {
			return c, fmt.Errorf("the exception table at offset %#x cannot be read", at)
		}
		c.Tries = append(c.Tries, t)
	}
	return c, nil
}

// An Instruction is one of a method's.
type Instruction struct {
	*Opcode
	At, End   int
	Registers []int
	Literal   int64
	Index     int // in Pool
	proto     int // of an invoke-polymorphic
	Targets   []int
	Keys      []int64 // of a switch, one for each target; or the elements of a fill-array-data
}

// Decode returns the instructions, without the tables among them, up to the first that is not valid.
func (c *Code) Decode() (code []Instruction, err error) {
	table, budget := opcodes(), 4*len(c.Units)
	for at := 0; 2*at < len(c.Units); {
		if size := c.payloadSize(at); size > 0 {
			at += size
			continue
		}
		in := Instruction{Opcode: &table[c.Units.U8(2*at)], At: at}
		if in.Name == "" {
			return code, fmt.Errorf("at offset %#x, %#02x is not an instruction", c.Offset+2*at, c.Units.U8(2*at))
		}
		in.End = at + int(in.format[0]-'0')
		if 2*in.End > len(c.Units) {
			return code, fmt.Errorf("at offset %#x, %s is cut short", c.Offset+2*at, in.Name)
		}
		in.operands(c.Units.From(2 * at))
		if in.format == "31t" {
			if budget -= c.payloadSize(in.Targets[0]); budget < 0 || !c.readPayload(&in) {
				return code, fmt.Errorf("at offset %#x, the table of %s cannot be read", c.Offset+2*at, in.Name)
			}
		}
		code, at = append(code, in), in.End
	}
	return code, nil
}

func (in *Instruction) operands(u binread.View) {
	byteA, a, b := u.U8(1), u.U8(1)&15, u.U8(1)>>4
	short, long := int64(int16(u.LE16(2))), int64(int32(u.LE32(2)))
	switch in.format {
	case "12x", "22t", "22s", "22c":
		in.Registers, in.Literal, in.Index = []int{a, b}, short, u.LE16(2)
	case "11n":
		in.Registers, in.Literal = []int{a}, int64(int8(byteA)>>4)
	case "11x", "21t", "21s", "21c":
		in.Registers, in.Literal, in.Index = []int{byteA}, short, u.LE16(2)
	case "21h":
		if in.Registers, in.Literal = []int{byteA}, short<<16; in.variant == "wide" {
			in.Literal = short << 48
		}
	case "10t":
		in.Literal = int64(int8(byteA))
	case "20t":
		in.Literal = short
	case "30t":
		in.Literal = long
	case "22x":
		in.Registers = []int{byteA, u.LE16(2)}
	case "23x":
		in.Registers = []int{byteA, u.U8(2), u.U8(3)}
	case "22b":
		in.Registers, in.Literal = []int{byteA, u.U8(2)}, int64(int8(u.U8(3)))
	case "32x":
		in.Registers = []int{u.LE16(2), u.LE16(4)}
	case "31i", "31t", "31c":
		in.Registers, in.Literal, in.Index = []int{byteA}, long, u.LE32(2)
	case "51l":
		in.Registers, in.Literal = []int{byteA}, int64(binary.LittleEndian.Uint64(u[2:]))
	case "35c", "45cc":
		in.Index, in.proto = u.LE16(2), u.LE16(6)
		in.Registers = []int{u.U8(4) & 15, u.U8(4) >> 4, u.U8(5) & 15, u.U8(5) >> 4, a}[:min(b, 5)]
	case "3rc", "4rcc":
		in.Index, in.proto = u.LE16(2), u.LE16(6)
		for i := range byteA {
			in.Registers = append(in.Registers, u.LE16(4)+i)
		}
	}
	if in.format[2] == 't' {
		in.Targets = []int{in.At + int(in.Literal)}
	}
}

// payloadSize returns the size of the table at a place, or 0 if there is none.
func (c *Code) payloadSize(at int) int {
	switch u := c.Units.From(2 * at); u.LE16(0) {
	case 0x100:
		return 4 + 2*u.LE16(2)
	case 0x200:
		return 2 + 4*u.LE16(2)
	case 0x300:
		return 4 + (u.LE16(2)*u.LE32(4)+1)/2
	}
	return 0
}

func (c *Code) readPayload(in *Instruction) bool {
	u := c.Units.Slice(2*in.Targets[0], 2*c.payloadSize(in.Targets[0]))
	count, signed := u.LE16(2), func(at int) int { return int(int32(u.LE32(at))) }
	switch in.Targets = nil; {
	case u.LE16(0) == 0x100 && in.stem == "packed":
		for i := range count {
			in.Keys, in.Targets = append(in.Keys, int64(signed(4)+i)), append(in.Targets, in.At+signed(8+4*i))
		}
	case u.LE16(0) == 0x200 && in.stem == "sparse":
		for i := range count {
			in.Keys, in.Targets = append(in.Keys, int64(signed(4+4*i))), append(in.Targets, in.At+signed(4+4*count+4*i))
		}
	case u.LE16(0) == 0x300 && in.stem == "fill" && count >= 1 && count <= 8:
		r := binread.At(u, 8)
		for range u.LE32(4) {
			in.Keys = append(in.Keys, r.Int(count))
		}
	default:
		return false
	}
	return true
}

// Leaders returns, in order, the places where a basic block may start or end.
func (c *Code) Leaders(code []Instruction) []int {
	starts := []int{0}
	for i := range code {
		if in := &code[i]; in.Flow() != "next" && in.Flow() != "call" {
			starts = append(append(starts, in.Targets...), in.End)
		}
	}
	for _, t := range c.Tries {
		for _, h := range t.Handlers {
			starts = append(starts, h.Target)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// A local is a variable of the source, from the debug information.
type local struct {
	name string
	t    Type
}

type localStart struct{ at, register int }

// debugInfo returns the names of the parameters, and the variables by where each starts.
func (c *Code) debugInfo() (params []string, locals map[localStart]local) {
	f := c.Method.Owner.File
	if c.debug == 0 {
		return nil, nil
	}
	r := binread.At(f.Data, uint64(c.debug))
	next := func() int { return int(uint32(r.ULEB())) }
	next()
	for range min(next(), maxParameters) {
		params = append(params, f.name(next()-1))
	}
	locals = map[localStart]local{}
	last := map[int]local{}
	// R8 lets methods share one long table of lines.
	for at, steps := 0, 0; 2*at <= len(c.Units) && steps < 8*len(c.Units)+1024; steps++ {
		switch op := r.U8(); op {
		case 0:
			return params, locals
		case 1:
			at += next()
		case 2, 5, 9:
			next()
		case 3, 4:
			register := next()
			if last[register] = (local{f.name(next() - 1), f.Type(next() - 1)}); op == 4 {
				next()
			}
			locals[localStart{at, register}] = last[register]
		case 6:
			register := next()
			locals[localStart{at, register}] = last[register]
		case 7, 8:
		default:
			at += int(op-10) / 15
		}
	}
	return params, locals
}
