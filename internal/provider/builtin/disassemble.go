package builtin

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/native/arch"
	"rea/internal/native/program"
)

func (e *engine) Blocks(ctx context.Context, entry analysis.Address) ([]analysis.Block, error) {
	_, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	return blocksOf(fn, true), nil
}

// blocksOf returns, by address, the blocks that fn's entry reaches in the ordinary way, or else those that only an exception does.
func blocksOf(fn program.Function, ordinary bool) []analysis.Block {
	var blocks []analysis.Block
	for i, isOrdinary := range fn.OrdinaryBlocks() {
		if isOrdinary != ordinary {
			continue
		}
		b := fn.Block(i)
		block := analysis.Block{
			Range:      span(b.Start(), b.End()),
			Successors: convert(b.Succs(), func(i int32) analysis.Address { return address(fn.Block(int(i)).Start()) }),
		}
		if t := b.Table(); t != nil && !t.OfLabels() {
			block.Table = &analysis.JumpTable{
				Address: address(t.Address), EntrySize: t.EntrySize, Targets: convert(t.Targets, address),
			}
		}
		blocks = append(blocks, block)
	}
	slices.SortStableFunc(blocks, func(a, b analysis.Block) int { return cmp.Compare(a.Start, b.Start) })
	return blocks
}

var flows = [...]string{
	arch.Next: "next", arch.Jump: "jump", arch.Branch: "branch", arch.Call: "call",
	arch.IndirectJump: "indirect_jump", arch.IndirectCall: "indirect_call", arch.Return: "return", arch.Trap: "trap",
}

func (e *engine) Instructions(ctx context.Context, code analysis.Range) ([]analysis.Instruction, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	var decoded []analysis.Instruction
	for w := p.Code.Range(uint64(code.Start), uint64(code.End)); w.Decode(); {
		inst, pc := w.Inst, w.PC
		assembly := w.Text(func(at uint64) string {
			// A number that only happens to equal an address keeps its digits.
			isOperand := at == inst.Target || at == inst.Data && inst.Access != arch.Immediate
			if !isOperand && !slices.ContainsFunc(p.ReferencesFrom(pc, pc+1), func(r program.Reference) bool { return r.To == at }) {
				return ""
			}
			return e.nameAt(p, at)
		})
		decoded = append(decoded, analysis.Instruction{
			Address: address(pc), Bytes: w.Bytes(), Text: legible(assembly), Flow: flows[inst.Flow],
		})
	}
	return decoded, nil
}
