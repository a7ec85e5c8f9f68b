package arm64

import (
	"slices"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"

	"rea/internal/native/arch"
)

func (c *cpu) Outline(code []byte, pc uint64, state arch.State, addresses arch.Addresses) arch.Outline {
	w, ok := fetch(code)
	if !ok {
		return arch.Outline{}
	}
	inst, _ := c.Decode(code, pc, state)
	text := c.Format(code, pc, state, nil)
	refers := len(addresses.Known) > 0
	offset, size, hasOffset := w.memoryOffset()
	switch {
	case w.isLiteralLoad() && !refers && !addresses.AllRelative:
		return arch.Outline{Text: text}
	case w.isAddress(), w.isLiteralLoad(), inst.Flow == arch.Call, inst.Flow == arch.Jump, inst.Flow == arch.Branch:
		return arch.Outline{Text: text[:strings.LastIndexByte(text, ' ')+1] + arch.Placeholder, DataSize: int(inst.DataSize)}
	case refers && hasOffset:
		// ldr x0, [x0, :lo12:counter]. An offset of zero is not printed, so none may leave a mark.
		if before, _, found := strings.Cut(text, ",#"); found && strings.HasSuffix(text, "]") {
			text = before + "]"
		}
		return arch.Outline{Text: text, DataSize: size}
	case refers && w.isAddImmediate() && strings.Contains(text, "#"):
		// add x0, x0, :lo12:message
		return arch.Outline{Text: text[:strings.IndexByte(text, '#')+1] + arch.Placeholder}
	}
	return arch.Outline{Text: text, Constants: w.constants(code, offset), DataSize: size}
}

func (w word) isAddImmediate() bool { return w.is(0x1f800000, 0x11000000) }

// memoryOffset describes a load or a store at a register plus a constant, and how many bytes it moves.
func (w word) memoryOffset() (offset int64, size int, ok bool) {
	vector := w.bit(26)
	scale := w.field(30, 2)
	if w.is(0x3a000000, 0x28000000) { // a pair
		if !vector {
			scale >>= 1
		}
		scale += 2
		return w.signed(15, 7) << scale, 2 << scale, true
	}
	if vector && w.bit(23) {
		scale = 4
	}
	switch {
	case w.is(0x3b000000, 0x39000000):
		return int64(w.field(10, 12)) << scale, 1 << scale, true
	case w.is(0x3b200000, 0x38000000):
		return w.signed(12, 9), 1 << scale, true
	}
	return 0, 0, false
}

// constants returns the instruction's numbers without their signs, given its memoryOffset.
func (w word) constants(code []byte, offset int64) (found []uint64) {
	decoded, err := arm64asm.Decode(code)
	if err != nil || slices.ContainsFunc(decoded.Args[:], usesStackPointer) {
		return nil
	}
	for _, arg := range decoded.Args {
		switch arg := arg.(type) {
		case arm64asm.Imm:
			found = append(found, uint64(arg.Imm))
		case arm64asm.Imm64:
			found = append(found, arg.Imm)
		case arm64asm.MemImmediate:
			found = append(found, uint64(max(offset, -offset)))
		case arm64asm.ImmShift:
			if w.isAddImmediate() {
				found = append(found, uint64(w.field(10, 12)))
			} else {
				found = append(found, uint64(w.field(5, 16)))
			}
		}
	}
	return found
}

func usesStackPointer(arg arm64asm.Arg) bool {
	const sp = arm64asm.RegSP(arm64asm.SP)
	memory, isMemory := arg.(arm64asm.MemImmediate)
	return arg == sp || isMemory && memory.Base == sp
}
