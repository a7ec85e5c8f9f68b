package program

import (
	"fmt"

	"rea/internal/base/binread"
	"rea/internal/native/abi"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// toy is a CPU with two modes and either byte order, as ARM and MIPS have. An instruction
// is a word of 4 bytes in the wide mode and 2 in the narrow one: an opcode in the top
// 4 bits and an operand in the low 12. Bit 0 of a pointer to code says narrow.
type toy struct{}

const (
	wide arch.Mode = iota
	narrow
)

type toyOpcode uint64

const (
	toySet       toyOpcode = iota + 1 // r0 = operand
	toyFlip                           // go on in the other mode
	toyCall                           // in the same mode
	toyCallOther                      // in the other mode
	toyJumpOther                      //
	toyAbove2                         // branch if r0 > 2
	toyDispatch                       // jump to operand[r0]
	toyReturn
)

var toyNames = [...]string{"", "set", "flip", "call", "callx", "jumpx", "above2", "dispatch", "return"}

const toyR0, toySP, toyLink ir.Reg = 0, 1, 2

var toySpec = arch.Spec{
	PointerSize: 4, Alignment: 2, ModeBits: 1,
	Registers: []arch.Register{{Name: "r0", Size: 4}, {Name: "sp", Size: 4}, {Name: "lr", Size: 4}},
	SP:        toySP, Link: toyLink, ThreadPointer: ir.NoReg, OtherSegment: ir.NoReg,
}

func (toy) Spec() *arch.Spec { return &toySpec }

var toyPlatform = &abi.Platform{
	Spec: &toySpec,
	C:    &abi.Convention{IntArgs: []ir.Reg{toyR0}, IntResults: []ir.Reg{toyR0}, FloatCount: ir.NoReg, Goroutine: ir.NoReg},
}

func toySize(mode arch.Mode) int { return 4 >> mode }

func toyEncode(state arch.State, op toyOpcode, operand uint64) []byte {
	word := make([]byte, toySize(state.Mode))
	state.Order.Put(word, uint64(op)<<(8*len(word)-4)|operand)
	return word
}

// toyFetch returns the opcode 0 for anything but an instruction of that mode and order.
func toyFetch(code []byte, state arch.State) (op toyOpcode, operand uint64) {
	size := toySize(state.Mode)
	stored, ok := binread.Slice(code, 0, uint64(size))
	word := state.Order.Uint(stored)
	op = toyOpcode(word >> (8*size - 4))
	operand = word & (1<<(8*size-4) - 1)
	if !ok || op > toyReturn || operand > 0xfff {
		return 0, 0
	}
	return op, operand
}

func (toy) Decode(code []byte, _ uint64, state arch.State) (arch.Inst, bool) {
	op, operand := toyFetch(code, state)
	inst := arch.Inst{Len: uint8(toySize(state.Mode)), NextMode: state.Mode, TargetMode: state.Mode}
	switch op {
	case toyFlip:
		inst.NextMode ^= 1
	case toyCall, toyCallOther:
		inst.Flow, inst.Target = arch.Call, operand
	case toyJumpOther:
		inst.Flow, inst.Target = arch.Jump, operand
	case toyAbove2:
		inst.Flow, inst.Target = arch.Branch, operand
	case toyDispatch:
		inst.Flow = arch.IndirectJump
	case toyReturn:
		inst.Flow = arch.Return
	}
	if op == toyCallOther || op == toyJumpOther {
		inst.TargetMode ^= 1
	}
	return inst, op != 0
}

func (cpu toy) Lift(b *ir.Builder, code []byte, pc uint64, state arch.State) (int, arch.Mode) {
	inst, ok := cpu.Decode(code, pc, state)
	if !ok {
		return 0, 0
	}
	switch op, operand := toyFetch(code, state); op {
	case toySet:
		b.Put(toyR0, 0, b.Const(4, operand))
	case toyCall, toyCallOther:
		b.Call(b.Addr(4, operand))
	case toyJumpOther:
		b.Jump(b.Addr(4, operand))
	case toyAbove2:
		b.Branch(b.Compare(ir.LessU, b.Const(4, 2), b.Get(toyR0, 0, 4)), operand)
	case toyDispatch:
		offset := b.Binary(ir.Mul, b.Get(toyR0, 0, 4), b.Const(4, 4))
		b.Jump(b.Load(4, b.Binary(ir.Add, b.Addr(4, operand), offset)))
	case toyReturn:
		b.Return(0)
	}
	return int(inst.Len), inst.NextMode
}

func (toy) Format(code []byte, _ uint64, state arch.State, _ func(uint64) string) string {
	op, operand := toyFetch(code, state)
	if op == 0 {
		return ""
	}
	return fmt.Sprintf("%s.%c %x", toyNames[op], "wn"[state.Mode], operand)
}

func (cpu toy) Outline(code []byte, pc uint64, state arch.State, _ arch.Addresses) arch.Outline {
	return arch.Outline{Text: cpu.Format(code, pc, state, nil)}
}
