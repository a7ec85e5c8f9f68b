package x86

import (
	"rea/internal/native/arch"
	"rea/internal/native/arch/emit"
	"rea/internal/native/ir"
)

// A lifter lifts one instruction. It lives on the stack: dispatch is by switch,
// because a call through a table of functions would move it to the heap.
type lifter struct {
	emit.Builder
	inst
	cpu     *cpu
	word    int
	next    uint64 // the address of the next instruction
	pointer ir.Ref // the memory operand's address less its displacement, once computed
	address ir.Ref // likewise, with it
	unknown bool   // the instruction has no model, whatever was emitted so far
}

func (c *cpu) Lift(b *ir.Builder, code []byte, pc uint64, _ arch.State) (int, arch.Mode) {
	var l lifter
	l.Builder.Builder, l.cpu, l.word, l.pointer, l.address = b, c, c.word, ir.None, ir.None
	if !l.decode(code, c.word) {
		return 0, 0
	}
	l.next = pc + uint64(l.len)
	start := len(b.Ops)
	switch t := c.hardened(&l.inst, code, l.next); {
	case t.flow != arch.Next:
		l.liftTransfer(t)
	case l.encoding > vex:
		l.unknown = true
	case l.encoding == vex:
		l.liftVEX()
	case l.op < map0F:
		l.liftOneByte()
	default:
		l.liftEscaped()
	}
	if l.unknown {
		b.Ops = b.Ops[:start]
		b.Unmodelled()
	}
	return int(l.len), 0
}

func (l *lifter) liftOneByte() {
	op, full := l.op, int(l.opSize)
	switch op >> 3 {
	case 0, 1, 2, 3, 4, 5, 6, 7:
		l.arithmeticForm()
	case 0x40 >> 3, 0x48 >> 3:
		l.step(op&8 != 0, full)
	case 0x50 >> 3:
		l.push(l.get(l.rm, l.stackSize()))
	case 0x58 >> 3:
		l.put(l.rm, l.pop(l.stackSize()))
	case 0x70 >> 3, 0x78 >> 3:
		l.Branch(l.condition(), l.target())
	case 0x90 >> 3:
		if l.rm != 0 {
			l.exchange(0, full)
		}
	case 0xb0 >> 3:
		l.put(l.rm, l.immediate(1))
	case 0xb8 >> 3:
		l.putConst(l.rm, full, uint64(l.imm))
	case 0xd8 >> 3:
		l.liftX87()
	default:
		l.liftIrregular()
	}
}

func (l *lifter) liftIrregular() {
	size, full, group := l.operandSize(), int(l.opSize), l.reg&7
	switch l.op {
	case 0x63:
		l.unknown = l.word == 4
		l.put(l.reg, l.Convert(ir.SignExt, full, l.read(min(full, 4))))
	case 0x68, 0x6a:
		l.push(l.immediate(l.stackSize()))
	case 0x69, 0x6b:
		l.multiply(l.read(full), l.immediate(full))
	case 0x80, 0x81, 0x82, 0x83:
		l.arithmetic(aluOp(group), l.immediate(size))
	case 0x84, 0x85:
		if v := l.get(l.reg, size); l.sameRegister() {
			l.logicFlags(v)
		} else {
			l.logicFlags(l.Binary(ir.And, l.read(size), v))
		}
	case 0x86, 0x87:
		l.exchange(l.reg, size)
	case 0x88, 0x89, 0xa2, 0xa3:
		l.write(l.get(l.reg, size))
	case 0x8a, 0x8b, 0xa0, 0xa1:
		l.put(l.reg, l.read(size))
	case 0x8c:
		l.readSelector()
	case 0x8d:
		l.loadAddress()
	case 0x8f:
		l.write(l.pop(l.stackSize()))
	case 0x98:
		l.put(0, l.Convert(ir.SignExt, full, l.get(0, full/2)))
	case 0x99:
		l.put(uint8(RDX), l.ShiftBy(ir.ShrS, l.get(0, full), 8*full-1))
	case 0x9b: // fwait
	case 0x9c, 0x9d, 0x9e, 0x9f, 0xf5, 0xf8, 0xf9:
		l.moveFlags()
	case 0xfc:
		// cld has nothing to do: std has no model, so strings always run upwards.
	case 0xa4, 0xa5, 0xa6, 0xa7, 0xaa, 0xab, 0xac, 0xad, 0xae, 0xaf:
		l.stringOperation(size)
	case 0xa8, 0xa9:
		l.logicFlags(l.Binary(ir.And, l.get(0, size), l.immediate(size)))
	case 0xc0, 0xc1, 0xd0, 0xd1, 0xd2, 0xd3:
		l.shiftGroup(size)
	case 0xc6, 0xc7:
		l.unknown = group != 0
		l.write(l.immediate(size))
	case 0xf6, 0xf7:
		l.unaryGroup(size)
	case 0xfe, 0xff:
		if group < 2 {
			l.step(group == 1, size)
		} else {
			l.indirect(group)
		}
	default:
		l.liftControl()
	}
}

func (l *lifter) liftEscaped() {
	full := int(l.opSize)
	switch l.op &^ 15 {
	case map0F | 0x40:
		l.put(l.reg, l.Select(l.condition(), l.read(full), l.get(l.reg, full)))
		return
	case map0F | 0x80:
		l.Branch(l.condition(), l.target())
		return
	case map0F | 0x90:
		l.write(l.condition())
		return
	}
	switch l.op - map0F {
	case 0x0d, 0x18, 0x19, 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f, 0x77: // hints, and emms
	case 0x01, 0x05, 0x0b, 0x31, 0x34, 0xa2, 0xae, 0xb9, 0xff:
		l.system()
	case 0xa3, 0xab, 0xb3, 0xbb, 0xba:
		l.bitTest()
	case 0xa4, 0xa5, 0xac, 0xad:
		l.doubleShift()
	case 0xaf:
		l.multiply(l.get(l.reg, full), l.read(full))
	case 0xb0, 0xb1:
		l.compareExchange(l.operandSize())
	case 0xb6, 0xb7:
		l.put(l.reg, l.Convert(ir.ZeroExt, full, l.read(int(l.op&1)+1)))
	case 0xbe, 0xbf:
		l.put(l.reg, l.Convert(ir.SignExt, full, l.read(int(l.op&1)+1)))
	case 0xb8, 0xbc, 0xbd:
		l.countBits()
	case 0xc0, 0xc1:
		l.exchangeAdd(l.operandSize())
	case 0xc3:
		l.write(l.get(l.reg, full))
	case 0xc7:
		l.compareExchangePair()
	case 0xc8, 0xc9, 0xca, 0xcb, 0xcc, 0xcd, 0xce, 0xcf:
		l.write(l.Unary(ir.ByteSwap, l.read(full)))
	case 0x1f0, 0x1f1: // 0f 38 f0 and f1
		l.swapOrChecksum()
	case 0x1f6:
		l.addExtended()
	default:
		l.liftVector()
	}
}

func (l *lifter) liftVEX() {
	switch l.op {
	case map0F38 | 0xf2, map0F38 | 0xf3, map0F38 | 0xf5, map0F38 | 0xf6, map0F38 | 0xf7, map0F3A | 0xf0:
		l.bitManipulation()
	case map0F | 0xae:
		l.system()
	default:
		l.liftVector()
	}
}
