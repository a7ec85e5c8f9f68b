package x86

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"rea/internal/native/arch"
	"rea/internal/native/ir"
)

// hidden says which of an instruction's numbers are addresses, or parts of one.
type hidden struct {
	absolute     bool // mov eax, [counter]
	displacement bool // mov eax, [8*rdx+table]
	offset       bool // mov eax, [ebx+counter-GOT]
	immediate    bool // push message
}

func (in *inst) isAbsolute() bool {
	return in.memory && in.base == noRegister && in.index == noRegister && in.segment == 0
}

func (f *formatter) findHidden(addresses arch.Addresses) (h hidden) {
	// In an image based at zero, a small number equals some address by chance.
	const smallestAddress = 0x100
	inPieces := false
	for _, to := range addresses.Known {
		whole := to >= smallestAddress
		switch {
		case f.isAbsolute() && to == f.absolute(f.next):
			h.absolute = true
		case whole && f.immSize >= 4 && to == uint64(f.imm)&ir.Mask(int(f.opSize)):
			h.immediate = true
		case whole && f.memory && to == uint64(f.disp):
			h.displacement = true
		default:
			inPieces = true
		}
	}
	h.absolute = h.absolute || f.isAbsolute() && f.ripRelative && addresses.AllRelative
	h.offset = inPieces && f.memory && !f.isAbsolute() && !h.displacement
	h.immediate = h.immediate || inPieces && !f.memory && f.immSize > 0
	return h
}

func (c *cpu) Outline(code []byte, pc uint64, _ arch.State, addresses arch.Addresses) arch.Outline {
	var in inst
	if !in.decode(code, c.word) {
		return arch.Outline{}
	}
	f := formatter{cpu: c, inst: &in, next: pc + uint64(in.len)}
	decoded, known := f.operands(code)
	_, branches := decoded.Args[0].(x86asm.Rel)
	var h hidden
	if !branches {
		h = f.findHidden(addresses)
	}
	if branches || h.absolute {
		f.name = func(uint64) string { return arch.Placeholder }
	}
	if h.offset {
		in.disp = 0
		for i, arg := range decoded.Args {
			if memory, ok := arg.(x86asm.Mem); ok {
				memory.Disp = 0
				decoded.Args[i] = memory
			}
		}
	}
	text := f.text(decoded, known, code, pc)
	if h.displacement {
		text = strings.Replace(text, fmt.Sprintf("%#x]", in.disp), arch.Placeholder+"]", 1)
	}
	if h.immediate && known {
		text = text[:strings.LastIndexByte(text, ' ')+1] + arch.Placeholder
	}
	outline := arch.Outline{Text: text, Constants: f.constants(decoded, h)}
	if in.memory && in.index == noRegister && !h.displacement {
		outline.DataSize = max(decoded.MemBytes, 1)
	}
	return outline
}

// constants returns the numbers that are still shown, without their signs.
func (f *formatter) constants(decoded x86asm.Inst, h hidden) (found []uint64) {
	isStackPointer := func(arg x86asm.Arg) bool { return arg == x86asm.RSP || arg == x86asm.ESP }
	belowFramePointer := f.base == uint8(RBP) && f.index == noRegister && f.disp < 0
	isLocal := f.memory && (f.base == uint8(RSP) || belowFramePointer)
	if isLocal || slices.ContainsFunc(decoded.Args[:], isStackPointer) {
		return nil
	}
	for _, arg := range decoded.Args {
		switch arg := arg.(type) {
		case x86asm.Imm:
			if !h.immediate {
				found = append(found, uint64(max(arg, -arg)))
			}
		case x86asm.Mem:
			if f.disp != 0 && !h.absolute && !h.displacement {
				found = append(found, uint64(max(f.disp, -f.disp)))
			}
		}
	}
	return found
}
