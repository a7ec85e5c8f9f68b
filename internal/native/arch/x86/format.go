package x86

import (
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"rea/internal/native/arch"
)

func (c *cpu) Format(code []byte, pc uint64, _ arch.State, name func(uint64) string) string {
	var in inst
	if !in.decode(code, c.word) {
		return ""
	}
	f := formatter{cpu: c, inst: &in, next: pc + uint64(in.len), name: name}
	decoded, known := f.operands(code)
	return f.text(decoded, known, code, pc)
}

// operands decodes the instruction with x86asm, and reports whether that knows it.
func (f *formatter) operands(code []byte) (x86asm.Inst, bool) {
	// x86asm reads past the end of some instructions, so give it slack.
	var padded window
	copy(padded[:], code[:f.len])
	start := 0
	if f.encoding != legacy && f.segment != 0 && padded[0] == f.segment {
		start = 1 // and it rejects a segment prefix before VEX
	}
	decoded, err := x86asm.Decode(padded[start:], 8*f.word)
	if err != nil || decoded.Op == 0 || start+decoded.Len != int(f.len) {
		return x86asm.Inst{}, false
	}
	return decoded, true
}

func (f *formatter) text(decoded x86asm.Inst, known bool, code []byte, pc uint64) string {
	if text := f.ownText(); text != "" {
		return text
	}
	if !known {
		return fmt.Sprintf(".byte % #x", code[:f.len])
	}
	return f.intelText(decoded, code, pc)
}

type formatter struct {
	*cpu
	*inst
	next uint64
	name func(uint64) string
}

func (f *formatter) label(address uint64) string {
	if f.name != nil {
		if label := f.name(address); label != "" {
			return label
		}
	}
	return fmt.Sprintf("%#x", address)
}

// intelText takes x86asm's text and replaces the operands that hold addresses.
func (f *formatter) intelText(decoded x86asm.Inst, code []byte, pc uint64) string {
	text := x86asm.IntelSyntax(decoded, pc, nil)
	if _, relative := decoded.Args[0].(x86asm.Rel); relative {
		return text[:strings.LastIndexByte(text, ' ')+1] + f.label(f.target(f.inst, f.next))
	}
	if f.op == 0x8d {
		text = strings.Replace(text, "ptr [", "[", 1)
	}
	open, end := strings.IndexByte(text, '['), strings.IndexByte(text, ']')
	if f.isAbsolute() && open >= 0 && end > open {
		return text[:open+1] + f.label(f.absolute(f.next)) + text[end:]
	}
	if f.encoding != legacy && f.segment != 0 && open >= 0 {
		return text[:open] + f.segmentText() + text[open:]
	}
	if in, _ := f.Decode(code, pc, arch.State{}); in.Access == arch.Immediate && f.immSize >= 4 {
		if before, found := strings.CutSuffix(text, fmt.Sprintf(" %#x", in.Data)); found {
			return before + " " + f.label(in.Data)
		}
	}
	return text
}

// ownText covers the instructions that x86asm lacks or misreads.
func (f *formatter) ownText() string {
	size, group := f.gprSize(), f.reg&7
	switch {
	case f.encoding == vex && f.op == map0F|0x77 && f.wide:
		return "vzeroall"
	case f.encoding == vex && f.op == map0F|0x77:
		return "vzeroupper"
	case f.isFMA4():
		return f.fma4Text()
	case f.encoding != legacy:
		return ""
	case f.isLanding():
		return [2]string{"endbr64", "endbr32"}[f.rm&1]
	case f.op == map0F38|0xf6 && (f.prefix == prefix66 || f.prefix == prefixF3):
		operand := registerName(f.rm, size)
		if f.memory {
			operand = f.memoryText()
		}
		return [2]string{"adcx ", "adox "}[f.prefix-prefix66] + registerName(f.reg, size) + ", " + operand
	case f.memory:
		return ""
	case f.op == map0F|0xc7 && group == 7 && f.prefix != prefixF3:
		return "rdseed " + registerName(f.rm, size)
	case f.op == map0F|0x1e && group == 1 && f.prefix == prefixF3:
		return "rdssp " + registerName(f.rm, size)
	case f.op == map0F|0xae && group == 5 && f.prefix == prefixF3:
		return "incssp " + registerName(f.rm, size)
	case f.op == map0F|0x01 && group == 5 && f.rm&^1 == 6:
		return [2]string{"rdpkru", "wrpkru"}[f.rm&1]
	}
	return ""
}

// isFMA4 recognises AMD's four-operand multiply-add.
func (in *inst) isFMA4() bool {
	return in.encoding == vex && in.prefix == prefix66 && (in.op&^7 == map0F3A|0x68 || in.op&^7 == map0F3A|0x78)
}

func (f *formatter) fma4Text() string {
	vector := func(n uint8) string {
		if f.wide {
			return fmt.Sprintf("ymm%d", n)
		}
		return fmt.Sprintf("xmm%d", n)
	}
	third, fourth := vector(f.rm), vector(uint8(f.imm)>>4)
	if f.memory {
		third = f.memoryText()
	}
	if f.w {
		third, fourth = fourth, third
	}
	mnemonic := [2]string{"vfm", "vfnm"}[f.op>>4&1] + [2]string{"add", "sub"}[f.op>>2&1]
	mnemonic += [4]string{"ps", "pd", "ss", "sd"}[f.op&3]
	return mnemonic + " " + strings.Join([]string{vector(f.reg), vector(f.vvvv), third, fourth}, ", ")
}

func (f *formatter) segmentText() string {
	if f.segment == 0 {
		return ""
	}
	return [2]string{"fs:", "gs:"}[f.segment&1]
}

func (f *formatter) memoryText() string {
	var terms []string
	if f.base != noRegister {
		terms = append(terms, registerName(f.base, int(f.addrSize)))
	}
	if f.index != noRegister {
		terms = append(terms, fmt.Sprintf("%s*%d", registerName(f.index, int(f.addrSize)), 1<<f.scale))
	}
	text := strings.Join(terms, "+")
	if text == "" {
		text = f.label(f.absolute(f.next))
	} else if f.disp != 0 {
		text += fmt.Sprintf("%+#x", f.disp)
	}
	return f.segmentText() + "[" + text + "]"
}
