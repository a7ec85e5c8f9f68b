package builtin

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/native/arch"
	"rea/internal/native/ir"
	"rea/internal/native/program"
)

// NormalInstructions implements analysis.InstructionNormalizer.
func (e *engine) NormalInstructions(ctx context.Context, code ...analysis.Range) ([][]analysis.NormalInstruction, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(code, func(r analysis.Range) []analysis.NormalInstruction { return normalize(p, r) }), nil
}

func normalize(p *program.Program, code analysis.Range) (all []analysis.NormalInstruction) {
	// Outside functions no reference says what is an address.
	stray := !p.FunctionContaining(uint64(code.Start)).Exists()
	var base pcBase
	var known []uint64
	for w := p.Code.Range(uint64(code.Start), uint64(code.End)); w.Decode(); {
		known = known[:0]
		for _, r := range p.ReferencesFrom(w.PC, w.PC+1) {
			if r.Kind != program.Jumps {
				known = append(known, r.To)
			}
		}
		if base.findsGOT(p, &w) || len(known) == 0 && isUnlistedAddress(p, w.Inst, stray) {
			known = append(known, w.Inst.Data)
		}
		outline := w.Outline(arch.Addresses{Known: known, AllRelative: stray})
		all = append(all, analysis.NormalInstruction{
			Range: span(w.PC, w.After().PC), Text: outline.Text, Flow: flows[w.Inst.Flow], Target: address(w.Inst.Target),
			Padding: w.Inst.Padding && w.Inst.Flow == arch.Next, DataSize: outline.DataSize, Constants: outline.Constants,
		})
	}
	return all
}

// isUnlistedAddress reports whether inst names an address, though no reference lists it.
func isUnlistedAddress(p *program.Program, inst arch.Inst, stray bool) bool {
	switch inst.Access {
	case arch.NoAccess:
		return false
	case arch.TakesAddr:
		return true
	case arch.Immediate:
		// Start-up code takes the address of the end of the data, which may lie in no section.
		data := p.Image.Section(".data")
		return data != nil && analysis.EndsData(address(data.End), address(inst.Data)) && inst.Data > analysis.SmallNumber
	default:
		return stray
	}
}

// A pcBase follows code that fetches its own address, to add the distance to the GOT:
// call __x86.get_pc_thunk.bx; add ebx, _GLOBAL_OFFSET_TABLE_.
type pcBase struct {
	fetched uint64 // the address, or 0
	code    ir.Builder
}

// findsGOT takes each instruction in turn, and reports whether it adds that distance.
func (b *pcBase) findsGOT(p *program.Program, w *arch.Walker) bool {
	if !p.Code.Spec().GOTRegister {
		return false
	}
	b.code.Reset()
	w.Operations(&b.code)
	next := w.After().PC
	if slices.ContainsFunc(b.code.Ops, func(op ir.Op) bool { return op.Code == ir.Addr && op.Imm == next }) {
		b.fetched = next
		return false
	}
	const farthest = 1 // Clang pops the address in between
	adds := slices.ContainsFunc(b.code.Ops, func(op ir.Op) bool { return op.Code == ir.Add })
	if !adds || w.Inst.Access != arch.Immediate || w.PC-b.fetched > farthest {
		return false
	}
	segment := p.Image.SegmentAt((b.fetched + w.Inst.Data) & ir.Mask(p.Image.PointerSize))
	return segment != nil && segment.Writable
}
