package x86

import (
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

func (c *cpu) Decode(code []byte, pc uint64, _ arch.State) (out arch.Inst, ok bool) {
	var in inst
	if !in.decode(code, c.word) {
		return out, false
	}
	out.Len = in.len
	next, mask := pc+uint64(in.len), ir.Mask(c.word)
	if t := c.hardened(&in, code, next); t.flow != arch.Next {
		out.Flow = t.flow
		return out, true
	}
	if in.encoding == legacy {
		c.describeFlow(&in, next, &out)
	}
	switch {
	case out.Padding || in.memory && in.segment != 0:
	case in.isAbsolute():
		out.Access, out.DataSize = in.access(c.word)
		if out.Access != arch.NoAccess {
			out.Data = in.absolute(next) & mask
		}
	case out.Flow != arch.Next, in.op == 0xe8:
	case in.immSize >= 4:
		out.Access, out.Data = arch.Immediate, uint64(in.imm)&ir.Mask(int(in.opSize))
		if in.op == 0x68 {
			out.Data = uint64(in.imm) & mask
		}
	case in.memory && in.dispSize == 4 && in.disp > 0 && in.base != uint8(RSP):
		out.Access, out.Data = arch.Immediate, uint64(in.disp)
	}
	return out, true
}

// absolute is the address of an operand that has neither base nor index.
func (in *inst) absolute(next uint64) uint64 {
	address := uint64(in.disp)
	if in.ripRelative {
		address += next
	}
	return address & ir.Mask(int(in.addrSize))
}

func (c *cpu) target(in *inst, next uint64) uint64 { return (next + uint64(in.imm)) & ir.Mask(c.word) }

func (c *cpu) describeFlow(in *inst, next uint64, out *arch.Inst) {
	switch in.op {
	case 0xe8:
		if target := c.target(in, next); !c.fetchesPC(target, next) {
			out.Flow, out.Target = arch.Call, target
		}
	case 0xe9, 0xeb:
		out.Flow, out.Target = arch.Jump, c.target(in, next)
	case 0xc2, 0xc3, 0xca, 0xcb, 0xcf:
		out.Flow = arch.Return
	case 0xff:
		switch in.reg & 7 {
		case 2, 3:
			out.Flow = arch.IndirectCall
		case 4, 5:
			out.Flow = arch.IndirectJump
		}
	case 0xea:
		out.Flow = arch.IndirectJump
	case 0xcc, 0xcd, 0xf1, 0xf4, map0F | 0x0b, map0F | 0xb9, map0F | 0xff:
		if in.traps() {
			out.Flow, out.Padding = arch.Trap, in.op == 0xcc
		}
	case 0x90, 0x89, 0x8b, 0x8d, map0F | 0x1f:
		out.Padding = in.isPadding(c.word)
	case map0F | 0x1e:
		out.Landing = in.isLanding()
	default:
		if in.op&^15 == 0x70 || in.op&^15 == map0F|0x80 || in.op&^3 == 0xe0 {
			out.Flow, out.Target = arch.Branch, c.target(in, next)
		}
	}
}

// traps tells Windows's fast fail and the breakpoint from the interrupts that return.
func (in *inst) traps() bool { return in.op != 0xcd || in.imm == 3 || in.imm == 0x29 }

func (in *inst) isLanding() bool {
	return in.op == map0F|0x1e && in.prefix == prefixF3 && !in.memory && in.reg == 7 && in.rm&^1 == 2
}

// isPadding recognises nop, and the moves of a register to itself that pad 32-bit code.
func (in *inst) isPadding(word int) bool {
	switch in.op {
	case 0x90:
		return in.rm == 0 && in.prefix != prefixF3
	case 0x8d:
		return word == 4 && in.base == in.reg && in.index == noRegister && in.disp == 0 && in.addrSize == 4
	case 0x89, 0x8b:
		// Windows begins a function with mov edi, edi.
		return word == 4 && !in.memory && in.reg == in.rm && in.reg == uint8(RSI)
	}
	return true
}

// fetchesPC reports whether a call only serves to learn the next address.
func (c *cpu) fetchesPC(target, next uint64) bool {
	return c.word == 4 && (target == next || c.thunkRegister(target) != noRegister)
}

// thunkRegister returns r if the code at address is `mov r, [esp]; ret`.
func (c *cpu) thunkRegister(address uint64) uint8 {
	if c.mem == nil {
		return noRegister
	}
	code := c.mem.Bytes(address)
	if len(code) < 4 || code[0] != 0x8b || code[1]&0xc7 != 4 || code[2] != 0x24 || code[3] != 0xc3 {
		return noRegister
	}
	return code[1] >> 3
}

// access says what the instruction does with its memory operand, and to how many bytes.
func (in *inst) access(word int) (arch.Access, uint8) {
	size, group := uint8(in.operandSize()), in.reg&7
	if in.encoding != legacy || in.op >= map0F {
		return in.extendedAccess()
	}
	switch op := in.op; {
	case op == 0x8d:
		return arch.TakesAddr, 0
	case op == 0x88, op == 0x89, op == 0xa2, op == 0xa3, op == 0xc6, op == 0xc7:
		return arch.Writes, size
	case op == 0x8f:
		return arch.Writes, uint8(word)
	case op == 0x63:
		return arch.Reads, 4
	case op == 0xff && group >= 2:
		return arch.Reads, uint8(word)
	case op < 0x38 && op&2 == 0, op&^3 == 0x80 && group != 7, op&^1 == 0x86, op&^1 == 0xc0, op&^3 == 0xd0,
		op&^1 == 0xf6 && group&^1 == 2, op&^1 == 0xfe:
		return arch.Modifies, size
	case op&^7 == 0xd8:
		return in.x87Access()
	}
	return arch.Reads, size
}

func (in *inst) x87Access() (arch.Access, uint8) {
	// By opcode, then by group: the operand's size (t for 10, ? for a block), and its direction.
	const sizes = "44444444" + "4?44?2?2" + "44444444" + "4444?t?t" + "88888888" + "8888???2" + "22222222" + "2222t8t8"
	const stores = "........" + "..ww..ww" + "........" + ".www...w" + "........" + ".www..ww" + "........" + ".www..ww"
	i := int(in.op&7)*8 + int(in.reg&7)
	var size uint8
	switch c := sizes[i]; c {
	case 't':
		size = 10
	case '2', '4', '8':
		size = c - '0'
	}
	if stores[i] == 'w' {
		return arch.Writes, size
	}
	return arch.Reads, size
}

// extendedAccess covers the escaped opcode maps. A size of 0 is unknown.
func (in *inst) extendedAccess() (arch.Access, uint8) {
	op := in.op
	switch {
	case op == map0F|0x0d, op&^7 == map0F|0x18:
		return arch.TakesAddr, 0
	case op&^15 == map0F|0x90:
		return arch.Writes, 1
	case op&^15 == map0F|0x40:
		return arch.Reads, in.opSize
	}
	switch op {
	case map0F | 0xb6, map0F | 0xbe:
		return arch.Reads, 1
	case map0F | 0xb7, map0F | 0xbf, map0F | 0xc4:
		return arch.Reads, 2
	case map0F | 0xb0, map0F | 0xb1, map0F | 0xc0, map0F | 0xc1:
		return arch.Modifies, uint8(in.operandSize())
	case map0F | 0xab, map0F | 0xb3, map0F | 0xbb, map0F | 0xa4, map0F | 0xa5, map0F | 0xac, map0F | 0xad:
		return arch.Modifies, in.opSize
	case map0F | 0xba:
		if in.reg&7 > 4 {
			return arch.Modifies, in.opSize
		}
		return arch.Reads, in.opSize
	case map0F | 0xc7:
		return arch.Modifies, 2 * in.opSize
	case map0F | 0xa3, map0F | 0xaf, map0F | 0xb8, map0F | 0xbc, map0F | 0xbd:
		return arch.Reads, in.opSize
	case map0F | 0x7e:
		if in.prefix == prefixF3 {
			return arch.Reads, 8
		}
		return arch.Writes, uint8(in.gprSize())
	case map0F | 0x11, map0F | 0x13, map0F | 0x17, map0F | 0x29, map0F | 0x2b, map0F | 0x7f, map0F | 0xc3,
		map0F | 0xd6, map0F | 0xe7, map0F3A | 0x14, map0F3A | 0x15, map0F3A | 0x16, map0F3A | 0x17,
		map0F3A | 0x19, map0F3A | 0x1d, map0F3A | 0x39, map0F38 | 0x2e, map0F38 | 0x2f, map0F38 | 0x8e:
		return arch.Writes, in.vectorAccessSize()
	}
	return arch.Reads, in.vectorAccessSize()
}

// vectorAccessSize knows the forms through which compilers load constants and scalars.
func (in *inst) vectorAccessSize() uint8 {
	switch op := in.op; {
	case in.encoding > vex:
		return 0
	case op == map0F|0x6e, op == map0F|0xc3, op == map0F|0x2a && in.prefix >= prefixF3:
		return uint8(in.gprSize())
	case op == map0F|0x12, op == map0F|0x13, op&^1 == map0F|0x16 && in.prefix < prefixF3, op == map0F|0xd6,
		op == map0F38|0x19, op == map0F38|0x59, op&^1 == map0F|0x2e && in.prefix == prefix66:
		return 8
	case op == map0F38|0x18, op == map0F38|0x58, op&^1 == map0F|0x2e:
		return 4
	case op >= map0F38 || op == map0F|0xae || op < map0F|0x10:
		return 0
	case in.prefix >= prefixF3 && (op < map0F|0x60 && op != map0F|0x5b && op != map0F|0x16 || op == map0F|0xc2):
		return 4 * uint8(in.prefix-prefix66)
	}
	return uint8(in.width())
}

// isMMX reports whether a packed integer instruction works on the mm registers.
func (in *inst) isMMX() bool {
	return in.prefix == noPrefix && in.encoding == legacy &&
		in.op >= map0F|0x60 && in.op != map0F|0xc2 && in.op != map0F|0xc6
}
