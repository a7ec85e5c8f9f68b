package ghidra

import (
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// Ghidra gives instructions only as text, so their operands are found by reading that.

const placeholder = analysis.Placeholder

// mnemonicOf leaves out the underscore with which Ghidra marks a delay slot.
func mnemonicOf(text string) string {
	mnemonic, _, _ := strings.Cut(strings.TrimPrefix(text, "_"), " ")
	return strings.ToLower(mnemonic)
}

func isPadding(text string) bool {
	text = strings.TrimPrefix(strings.ToLower(text), "data16 ")
	return strings.HasPrefix(text, "nop") || text == "xchg ax, ax" || text == "mov esi, esi" ||
		strings.HasPrefix(text, "lea esi, [esi]") || strings.HasPrefix(text, "lea edi, [edi]")
}

// withoutLastOperand allows for commas in a name, as in that of a template.
func withoutLastOperand(text, mnemonic string) string {
	starts := func(prefix string) bool { return strings.HasPrefix(mnemonic, prefix) }
	kept := 0
	switch {
	case starts("tb"), mnemonic == "beq", mnemonic == "bne":
		kept = 2
	case mnemonic == "lui", mnemonic == "lis", starts("cb"), starts("a"), starts("b") && strings.HasSuffix(mnemonic, "z"):
		kept = 1
	}
	_, rest, _ := strings.Cut(text, " ")
	operands := strings.SplitN(rest, ",", kept+1)
	return mnemonic + " " + strings.Join(append(operands[:len(operands)-1], placeholder), ",")
}

// withoutAddress removes the part of an instruction that spells to, wholly or as a displacement.
func withoutAddress(text string, to analysis.Address, name string) string {
	start := strings.IndexByte(text, ' ') + 1
	for _, closer := range []string{"]", ",", ""} {
		at := strings.LastIndex(text, name+closer)
		ends := closer != "" || at+len(name) == len(text)
		if name != "" && at >= max(start, 1) && !inWord(text[at-1]) && ends {
			return text[:at] + placeholder + text[at+len(name):]
		}
	}
	found := numbers(text)
	if i := slices.IndexFunc(found, func(n number) bool { return n.value == uint64(to) && n.value > 0xff }); i >= 0 {
		return text[:found[i].start] + placeholder + text[found[i].end:]
	}
	open, shut := strings.IndexByte(text, '['), strings.IndexByte(text, ']')
	for _, n := range slices.Backward(found) {
		if open < 0 {
			return strings.TrimSuffix(text[:n.start], "-") + placeholder + text[n.end:]
		}
		if open < n.start && n.end <= shut && text[n.end] != '*' {
			// A displacement of zero is not printed, so none may leave a mark.
			return strings.TrimRight(text[:n.start], "+-#, ") + text[n.end:]
		}
	}
	return text
}

// isIndexed reports whether an instruction reads one entry of a table, whose others it does not show.
func isIndexed(text string) bool {
	_, memory, _ := strings.Cut(text, "[")
	return strings.ContainsAny(memory, "*+,")
}

// accessSize is the least number of bytes that an instruction reads, as far as its text tells.
func accessSize(text string) int {
	sizes := []struct {
		mark string
		size int
	}{
		{"ymmword ptr", 32}, {"xmmword ptr", 16}, {"qword ptr", 8}, {"dword ptr", 4}, {" word ptr", 2},
		{"ldr q", 16}, {"ldr d", 8}, {"ldr x", 8}, {"ldr s", 4}, {"ldr w", 4},
	}
	for _, s := range sizes {
		if strings.Contains(text, s.mark) {
			return s.size
		}
	}
	return 1
}

// A number is a literal in an instruction's text.
type number struct {
	start, end int
	value      uint64
}

func inWord(c byte) bool {
	return c == '_' || c == '.' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// numbers returns those before any string.
func numbers(text string) (found []number) {
	for i := 0; i < len(text) && text[i] != '"'; i++ {
		start := i
		for i < len(text) && inWord(text[i]) {
			i++
		}
		if i > start && text[start] >= '0' && text[start] <= '9' {
			if value, err := strconv.ParseUint(text[start:i], 0, 64); err == nil {
				found = append(found, number{start, i, value})
			}
		}
	}
	return found
}

// constants returns an instruction's numbers, unless they place something in the frame.
func constants(text string) (found []uint64) {
	if strings.Contains(text, "sp") || strings.Contains(text, "bp-") {
		return nil
	}
	for _, n := range numbers(text) {
		found = append(found, n.value)
	}
	return found
}

// withoutPossibleAddress spells an instruction that no reference describes.
func withoutPossibleAddress(in analysis.Instruction) string {
	text := in.Text
	mnemonic := mnemonicOf(text)
	if isDirect(in) || mnemonic == "adrp" || mnemonic == "adr" {
		return withoutLastOperand(text, mnemonic)
	}
	open, shut := strings.IndexByte(text, '['), strings.LastIndexByte(text, ']')
	if open < 0 || shut < open {
		return text
	}
	// What stands alone between brackets, and is longer than a register's name, is an address.
	if operand := text[open+1 : shut]; !strings.ContainsAny(operand, "+-*,") && len(operand) > len("r15d") {
		return text[:open+1] + placeholder + text[shut:]
	}
	return text
}

// isDirect reports whether the instruction's last operand is where it transfers control.
func isDirect(in analysis.Instruction) bool {
	fetchesPC := in.Flow == "next" && mnemonicOf(in.Text) == "call"
	return in.Flow == "call" || in.Flow == "jump" || in.Flow == "branch" || fetchesPC
}
