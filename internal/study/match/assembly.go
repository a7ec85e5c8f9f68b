package match

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// A line is an instruction, spelled without addresses.
type line struct {
	at   analysis.Address
	text string
}

// placeholder stands for an address.
const placeholder = "@"

// assembly works from text and references alone, so it serves any engine's machine code.
// What an address leads to takes its place: an import's name, a string, a constant's bytes.
func (b *Build) assembly(ctx context.Context, entry analysis.Address) ([]line, error) {
	blocks, err := b.program.Blocks(ctx, entry)
	if err != nil {
		return nil, err
	}
	// A cold part may lie on either side of the rest.
	if first := slices.IndexFunc(blocks, func(b analysis.Block) bool { return b.Start >= entry }); first > 0 {
		blocks = slices.Concat(blocks[first:], blocks[:first])
	}
	detached, err := b.detached(ctx, entry)
	if err != nil {
		return nil, err
	}
	var lines []line
	starts, jumps := map[analysis.Address]int{}, map[int]analysis.Block{}
	for n, block := range slices.Concat(blocks, detached) {
		if n == len(blocks) {
			lines = append(lines, line{text: DetachedMark})
		}
		instructions, err := b.program.Instructions(ctx, block.Range)
		if err != nil {
			return nil, err
		}
		starts[block.Start] = len(lines)
		for i, in := range instructions {
			starts[in.Address] = len(lines)
			if isPadding(in.Text) {
				continue
			}
			text, err := b.spell(ctx, in, i > 0 && strings.HasPrefix(instructions[i-1].Text, "call"))
			if err != nil {
				return nil, err
			}
			if text = withoutPageOffset(text, lines); in.Flow == "jump" || in.Flow == "branch" || in.Flow == "indirect_jump" {
				jumps[len(lines)] = block
			}
			lines = append(lines, line{in.Address, text})
		}
	}
	for i, block := range jumps {
		targets := block.Successors
		if block.Table != nil {
			targets = block.Table.Targets
		}
		for _, to := range targets {
			if at, inside := starts[to]; inside && (at != i+1 || block.Table != nil) {
				lines[i].text += fmt.Sprintf(" .%+d", at-i)
			}
		}
	}
	return lines, nil
}

// DetachedMark is the line of a normal form after which the function's handlers and other detached code follow.
const DetachedMark = "detached:"

func (b *Build) detached(ctx context.Context, entry analysis.Address) ([]analysis.Block, error) {
	if surveyor, ok := b.program.Engine.(analysis.Surveyor); ok {
		return surveyor.DetachedBlocks(ctx, entry)
	}
	return nil, nil
}

// withoutPageOffset finds, where no reference shows it, MIPS's second step to an address:
// adding to a register that was just loaded from the global offset table.
func withoutPageOffset(text string, before []line) string {
	const reach = 4
	operands := strings.Split(strings.TrimPrefix(text, "_"), ",")
	if len(operands) != 3 || !strings.HasPrefix(operands[0], "addiu ") || strings.HasPrefix(operands[2], placeholder) {
		return text
	}
	if slices.ContainsFunc(before[max(len(before)-reach, 0):], func(l line) bool { return strings.TrimPrefix(l.text, "_") == "lw "+operands[1]+","+placeholder }) {
		return strings.TrimSuffix(text, operands[2]) + placeholder
	}
	return text
}

func isPadding(text string) bool {
	text = strings.TrimPrefix(strings.ToLower(text), "data16 ")
	return strings.HasPrefix(text, "nop") || text == "xchg ax, ax" || text == "mov esi, esi" ||
		strings.HasPrefix(text, "lea esi, [esi]") || strings.HasPrefix(text, "lea edi, [edi]")
}

func (b *Build) spell(ctx context.Context, in analysis.Instruction, afterCall bool) (string, error) {
	references, err := b.program.ReferencesFrom(ctx, analysis.At(in.Address))
	if err != nil {
		return "", err
	}
	text := in.Text
	mnemonic, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(text, "_")), " ") // Ghidra marks a delay slot
	direct := in.Flow == "call" || in.Flow == "jump" || in.Flow == "branch" || in.Flow == "next" && mnemonic == "call"
	if direct || b.formsAddress(in, mnemonic, afterCall) {
		text = withoutLastOperand(text, mnemonic)
	}
	throughTable := strings.HasSuffix(text, "(gp)") // MIPS's global offset table, whose order is the linker's
	if throughTable {
		text = text[:strings.LastIndexByte(text, ',')+1] + placeholder
	}
	if found := numbers(text); len(references) == 0 && len(found) == 1 {
		// The end of a section may lie in none, and then nothing is seen to refer to it.
		n := found[0]
		if absolute := mnemonic == "lea" && strings.HasSuffix(text, "["+text[n.start:n.end]+"]"); absolute || n.value > 0xffff && b.endsData(analysis.Address(n.value)) {
			text = text[:n.start] + placeholder + text[n.end:]
		}
	}
	for _, r := range references {
		to, err := b.meaning(ctx, r)
		if err != nil {
			return "", err
		}
		if !direct && !throughTable && (r.Kind != analysis.Jumps || to.imported != "") {
			name, _ := b.program.NameAt(ctx, r.To)
			text = withoutAddress(text, r.To, name)
		}
		switch segment := b.segment(r.To); {
		case to.imported != "":
			text += " " + to.imported
		case to.text != nil:
			text += " " + strconv.Quote(*to.text)
		case r.Kind == analysis.Reads && in.Flow == "next" && segment != nil && !segment.Writable && !throughTable && !isIndexed(text) && !b.holdsAddress(ctx, r.To):
			data, _ := b.program.Read(ctx, r.To, accessSize(text))
			text += fmt.Sprintf(" =%x", data)
		}
	}
	return text, nil
}

// formsAddress recognises the instructions that give part of an address, and so refer to nothing themselves.
func (b *Build) formsAddress(in analysis.Instruction, mnemonic string, afterCall bool) bool {
	found := numbers(in.Text)
	switch {
	case mnemonic == "adrp" || mnemonic == "xbegin" || mnemonic == "auipc" || strings.Contains(in.Text, "lui gp,") || strings.Contains(in.Text, "addiu gp,"):
		return true
	case len(found) != 1:
		return false
	case mnemonic == "lui" || mnemonic == "lis":
		page := analysis.Address(found[0].value << 16)
		return slices.ContainsFunc(b.segments, func(s analysis.Region) bool { return s.Start < page+0x8000 && page < s.End+0x8000 })
	}
	// 32-bit x86 finds its data by adding a distance to its own address.
	segment := b.segment(in.Address + analysis.Address(found[0].value))
	return afterCall && mnemonic == "add" && b.program.Header().Architecture == "x86" && segment != nil && segment.Writable
}

// withoutLastOperand allows for commas in a name, as in that of a template.
func withoutLastOperand(text, mnemonic string) string {
	kept := 0
	switch {
	case strings.HasPrefix(mnemonic, "tb"), mnemonic == "beq" || mnemonic == "bne":
		kept = 2
	case mnemonic == "lui" || mnemonic == "lis", strings.HasPrefix(mnemonic, "cb"), strings.HasPrefix(mnemonic, "a"), strings.HasPrefix(mnemonic, "b") && strings.HasSuffix(mnemonic, "z"):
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
		if at := strings.LastIndex(text, name+closer); name != "" && at >= start && !inWord(text[at-1]) && (closer != "" || at+len(name) == len(text)) {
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

// Telling reports whether a line of machine code says more than which registers the compiler chose: it has a string, an import or a constant.
func Telling(line string) bool {
	return strings.Contains(line, `"`) || strings.HasPrefix(line, "call") || strings.HasPrefix(line, "bl ") || len(constants(line)) > 0
}

// constants returns the numbers in a line that may tell one function from another.
// Small ones are everywhere, and places in a frame change with each compilation.
func constants(line string) (found []string) {
	if strings.Contains(line, "sp") || strings.Contains(line, "bp-") || strings.Contains(line, " .") {
		return nil
	}
	for _, n := range numbers(line) {
		if n.value > 8 {
			found = append(found, line[n.start:n.end])
		}
	}
	return found
}

// Counterpart returns the instruction of to that stands where at does in from, two functions with the same code.
func (r *Result) Counterpart(ctx context.Context, p Pair, at analysis.Address) (analysis.Address, bool) {
	before, _ := r.Old.assembly(ctx, p.Old.Entry)
	after, _ := r.New.assembly(ctx, p.New.Entry)
	i := slices.IndexFunc(before, func(l line) bool { return l.at == at })
	if i < 0 || p.Old.exact != p.New.exact || len(after) != len(before) {
		return 0, false
	}
	return after[i].at, true
}
