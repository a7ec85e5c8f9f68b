package arm64

import (
	"encoding/binary"

	"rea/internal/native/arch"
)

// A word is one instruction.
type word uint32

const nop word = 0xd503201f

// Android keeps a second copy of the return address on a stack that x18 points to.
// Like the signing of that address, this changes nothing in a run that is not attacked.
const (
	pushShadowStack word = 0xf800865e // str x30, [x18], #8
	popShadowStack  word = 0xf85f8e5e // ldr x30, [x18, #-8]!
)

// zeroRegister is the stack pointer in some instructions.
const zeroRegister = 31

// fetch rejects the top-level groups that hold no instructions. Holes inside
// the other groups decode, and lift as unmodelled.
func fetch(code []byte) (word, bool) {
	if len(code) < 4 {
		return 0, false
	}
	w := word(binary.LittleEndian.Uint32(code))
	switch w.field(25, 4) {
	case 0:
		return w, w>>16 == 0 || w.bit(31) // udf, SME
	case 1, 3:
		return w, false
	}
	return w, true
}

// field returns width bits from bit low upwards.
func (w word) field(low, width uint) int { return int(w >> low & (1<<width - 1)) }

func (w word) signed(low, width uint) int64 {
	return int64(int32(w<<(32-low-width)) >> (32 - width))
}

func (w word) bit(n uint) bool { return w>>n&1 != 0 }

func (w word) is(mask, value word) bool { return w&mask == value }

func (w word) rd() int { return w.field(0, 5) }
func (w word) rn() int { return w.field(5, 5) }
func (w word) ra() int { return w.field(10, 5) }
func (w word) rm() int { return w.field(16, 5) }

// size is the operand size of an integer instruction.
func (w word) size() int { return 4 << (w >> 31) }

func (w word) relative(pc uint64, low, width uint) uint64 { return pc + uint64(4*w.signed(low, width)) }

// addressed returns what adr or adrp computes.
func (w word) addressed(pc uint64) uint64 {
	offset := uint64(w.signed(5, 19)<<2) | uint64(w.field(29, 2))
	if w.bit(31) {
		return pc&^0xfff + offset<<12
	}
	return pc + offset
}

func (w word) isAddress() bool { return w.is(0x1f000000, 0x10000000) }

func (w word) isLiteralLoad() bool { return w.is(0x3b000000, 0x18000000) }

// literalSize is 0 for a prefetch.
func (w word) literalSize() int {
	if w.bit(26) {
		return [4]int{4, 8, 16, 0}[w>>30]
	}
	return [4]int{4, 8, 4, 0}[w>>30]
}

func (c *cpu) Decode(code []byte, pc uint64, _ arch.State) (inst arch.Inst, ok bool) {
	w, ok := fetch(code)
	if !ok {
		return inst, false
	}
	inst.Len = 4
	switch {
	case w.is(0x1c000000, 0x14000000):
		inst.Flow, inst.Target = w.flow(pc)
		if _, ok := c.calledThrough(inst.Flow, inst.Target); ok {
			inst.Flow, inst.Target = arch.IndirectCall, 0
		}
		inst.Padding = w == nop
		// bti, and paciasp and pacibsp, which stand in for it.
		inst.Landing = w.is(0xffffff3f, 0xd503241f) || w.is(0xffffffbf, 0xd503233f)
	case w>>16 == 0:
		inst.Flow, inst.Padding = arch.Trap, w == 0
	case w.isAddress() && !w.bit(31):
		inst.Access, inst.Data = arch.TakesAddr, w.addressed(pc)
	case w.isLiteralLoad() && w.literalSize() > 0:
		inst.Access, inst.Data, inst.DataSize = arch.Reads, w.relative(pc, 5, 19), uint8(w.literalSize())
	}
	return inst, true
}

// flow classifies the group of branches, exceptions and system instructions.
func (w word) flow(pc uint64) (arch.Flow, uint64) {
	switch {
	case w.is(0xfc000000, 0x14000000):
		return arch.Jump, w.relative(pc, 0, 26)
	case w.is(0xfc000000, 0x94000000):
		return arch.Call, w.relative(pc, 0, 26)
	case w.is(0xff00000e, 0x5400000e): // b.al
		return arch.Jump, w.relative(pc, 5, 19)
	case w.is(0xff000000, 0x54000000), w.is(0x7e000000, 0x34000000):
		return arch.Branch, w.relative(pc, 5, 19)
	case w.is(0x7e000000, 0x36000000):
		return arch.Branch, w.relative(pc, 5, 14)
	case w.is(0xffe0001f, 0xd4200000), w.is(0xffe0001f, 0xd4400000): // brk, hlt
		return arch.Trap, 0
	case w == 0xd65f03c0, w.is(0xfffffbff, 0xd65f0bff): // ret, retaa, retab
		return arch.Return, 0
	case w.is(0xfefff000, 0xd61f0000), w.is(0xfffffc1f, 0xd65f0000): // br, braa, ret through another register
		return arch.IndirectJump, 0
	case w.is(0xfefff000, 0xd63f0000):
		return arch.IndirectCall, 0
	}
	return arch.Next, 0
}
