package ghidra

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
)

// NormalInstructions implements analysis.InstructionNormalizer.
func (e engine) NormalInstructions(ctx context.Context, code ...analysis.Range) ([][]analysis.NormalInstruction, error) {
	segments, err := e.program.segments.Get(ctx, e.Segments)
	if err != nil {
		return nil, err
	}
	n := normalizer{source: e, segments: segments, architecture: e.Header().Architecture}
	return n.normalize(ctx, code)
}

// A source is the part of an engine that normalising reads.
type source interface {
	Instructions(ctx context.Context, code analysis.Range) ([]analysis.Instruction, error)
	ReferencesFrom(ctx context.Context, source analysis.Range) ([]analysis.Reference, error)
	Containing(ctx context.Context, at analysis.Address) (*analysis.Procedure, error)
	NameAt(ctx context.Context, at analysis.Address) (string, error)
}

// A normalizer takes the addresses out of the assembly of one procedure.
type normalizer struct {
	source
	segments     []analysis.Region
	architecture string
	spelled      []string // so far, without padding
}

func (n *normalizer) normalize(ctx context.Context, code []analysis.Range) ([][]analysis.NormalInstruction, error) {
	all := make([][]analysis.NormalInstruction, len(code))
	for i, r := range code {
		instructions, err := n.Instructions(ctx, r)
		if err != nil {
			return nil, err
		}
		owner, err := n.Containing(ctx, r.Start)
		if err != nil {
			return nil, err
		}
		for j, in := range instructions {
			normal := describe(in)
			if owner == nil {
				normal.Text = withoutPossibleAddress(in)
			} else if !normal.Padding {
				afterCall := j > 0 && strings.HasPrefix(instructions[j-1].Text, "call")
				if err := n.spell(ctx, in, afterCall, &normal); err != nil {
					return nil, err
				}
			}
			all[i] = append(all[i], normal)
		}
	}
	return all, nil
}

// describe fills in what does not depend on references.
func describe(in analysis.Instruction) analysis.NormalInstruction {
	normal := analysis.NormalInstruction{
		Range: analysis.Range{Start: in.Address, End: in.Address + analysis.Address(len(in.Bytes))},
		Text:  in.Text, Flow: in.Flow, Padding: isPadding(in.Text),
	}
	if found := numbers(in.Text); in.Flow == "jump" && len(found) > 0 {
		normal.Target = analysis.Address(found[len(found)-1].value)
	}
	return normal
}

func (n *normalizer) spell(
	ctx context.Context, in analysis.Instruction, afterCall bool, out *analysis.NormalInstruction,
) error {
	references, err := n.ReferencesFrom(ctx, analysis.At(in.Address))
	if err != nil {
		return err
	}
	text, mnemonic := in.Text, mnemonicOf(in.Text)
	if isDirect(in) || n.formsAddress(in, afterCall) {
		text = withoutLastOperand(text, mnemonic)
	}
	throughTable := strings.HasSuffix(text, "(gp)") // MIPS's global offset table, whose order is the linker's
	switch {
	case throughTable:
		text = text[:strings.LastIndexByte(text, ',')+1] + placeholder
	case len(references) == 0:
		text = n.withoutUnlistedAddress(text, mnemonic)
	case !isDirect(in):
		for _, r := range references {
			if !n.isCase(ctx, r) {
				name, _ := n.NameAt(ctx, r.To)
				text = withoutAddress(text, r.To, name)
			}
		}
	}
	out.Text = n.withoutPageOffset(text)
	out.Constants = constants(out.Text)
	if !throughTable && !isIndexed(text) {
		out.DataSize = accessSize(text)
	}
	n.spelled = append(n.spelled, out.Text)
	return nil
}

// isCase reports whether r is a computed jump to code in the file, which the instruction does not spell.
func (n *normalizer) isCase(ctx context.Context, r analysis.Reference) bool {
	if r.Kind != analysis.Jumps {
		return false
	}
	p, _ := n.Containing(ctx, r.To)
	return p != nil && !p.External
}

// withoutUnlistedAddress is for the end of a section, which may lie in none, and then nothing is seen to refer to it.
func (n *normalizer) withoutUnlistedAddress(text, mnemonic string) string {
	found := numbers(text)
	if len(found) != 1 {
		return text
	}
	only := found[0]
	absolute := mnemonic == "lea" && strings.HasSuffix(text, "["+text[only.start:only.end]+"]")
	if absolute || only.value > analysis.SmallNumber && analysis.SegmentsEndData(n.segments, analysis.Address(only.value)) {
		return text[:only.start] + placeholder + text[only.end:]
	}
	return text
}

// formsAddress recognises the instructions that give part of an address, and so refer to nothing themselves.
func (n *normalizer) formsAddress(in analysis.Instruction, afterCall bool) bool {
	found, mnemonic := numbers(in.Text), mnemonicOf(in.Text)
	setsGP := strings.Contains(in.Text, "lui gp,") || strings.Contains(in.Text, "addiu gp,")
	switch {
	case mnemonic == "adrp" || mnemonic == "xbegin" || mnemonic == "auipc" || setsGP:
		return true
	case len(found) != 1:
		return false
	case mnemonic == "lui" || mnemonic == "lis":
		const reach = 0x8000 // of the signed lower half
		page := analysis.Address(found[0].value << 16)
		return slices.ContainsFunc(n.segments, func(s analysis.Region) bool { return s.Start < page+reach && page < s.End+reach })
	}
	// 32-bit x86 finds its data by adding a distance to its own address.
	sum := in.Address + analysis.Address(found[0].value)
	isData := func(s analysis.Region) bool { return s.Writable && s.Contains(sum) }
	return afterCall && mnemonic == "add" && n.architecture == "x86" && slices.ContainsFunc(n.segments, isData)
}

// withoutPageOffset finds, where no reference shows it, MIPS's second step to an address:
// adding to a register that was just loaded from the global offset table.
func (n *normalizer) withoutPageOffset(text string) string {
	const reach = 4
	operands := strings.Split(strings.TrimPrefix(text, "_"), ",")
	if len(operands) != 3 || !strings.HasPrefix(operands[0], "addiu ") || strings.HasPrefix(operands[2], placeholder) {
		return text
	}
	loads := func(before string) bool { return strings.TrimPrefix(before, "_") == "lw "+operands[1]+","+placeholder }
	if slices.ContainsFunc(n.spelled[max(len(n.spelled)-reach, 0):], loads) {
		return strings.TrimSuffix(text, operands[2]) + placeholder
	}
	return text
}
