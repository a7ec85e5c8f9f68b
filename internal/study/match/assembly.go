package match

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"rea/internal/analysis"
)

// A line is an instruction of a normal form. Its text ends with what the instruction refers to.
type line struct {
	analysis.NormalInstruction
	named     bool             // it uses a string
	constants []analysis.Range // the read-only bytes that its text holds
}

// detachedMark is the line after which a function's handlers and other detached code follow.
const detachedMark = "detached:"

// assembly returns the normal form of machine code. The engine leaves out each address, and what
// that leads to takes its place: an import's name, a string, a constant's bytes, a distance in lines.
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
	reached := len(blocks)
	blocks = slices.Concat(blocks, detached)
	ranges := make([]analysis.Range, len(blocks))
	for i, block := range blocks {
		ranges[i] = block.Range
	}
	code, err := b.program.NormalInstructions(ctx, ranges...)
	if err != nil {
		return nil, err
	}
	var lines []line
	starts, jumps := map[analysis.Address]int{}, map[int]analysis.Block{}
	for n, block := range blocks {
		if n == reached {
			lines = append(lines, line{NormalInstruction: analysis.NormalInstruction{Text: detachedMark}})
		}
		starts[block.Start] = len(lines)
		for _, in := range code[n] {
			starts[in.Start] = len(lines)
			if in.Padding {
				continue
			}
			l, err := b.spell(ctx, in)
			if err != nil {
				return nil, err
			}
			if in.Flow == "jump" || in.Flow == "branch" || in.Flow == "indirect_jump" {
				jumps[len(lines)] = block
			}
			lines = append(lines, l)
		}
	}
	for i, block := range jumps {
		targets := block.Successors
		if block.Table != nil {
			targets = block.Table.Targets
		}
		for _, to := range targets {
			if at, inside := starts[to]; inside && (at != i+1 || block.Table != nil) {
				lines[i].Text += fmt.Sprintf(" .%+d", at-i)
			}
		}
	}
	return lines, nil
}

func (b *Build) detached(ctx context.Context, entry analysis.Address) ([]analysis.Block, error) {
	if surveyor, ok := b.program.Engine.(analysis.Surveyor); ok {
		return surveyor.DetachedBlocks(ctx, entry)
	}
	return nil, nil
}

// spell adds to an instruction what it refers to.
func (b *Build) spell(ctx context.Context, in analysis.NormalInstruction) (line, error) {
	l := line{NormalInstruction: in}
	references, err := b.program.ReferencesFrom(ctx, analysis.At(in.Start))
	if err != nil {
		return l, err
	}
	for _, r := range references {
		to, err := b.meaning(ctx, r)
		if err != nil {
			return l, err
		}
		switch {
		case (r.Kind == analysis.Calls || r.Kind == analysis.Jumps) && readsToo(references, r.To):
			// A call through an import's slot also reads it, and that reference names the import.
		case to.imported != "":
			l.Text += " " + to.imported
		case to.text != nil:
			l.Text += " " + strconv.Quote(*to.text)
			l.named = true
		case b.readsConstant(ctx, in, r):
			data, _ := b.program.Read(ctx, r.To, in.DataSize)
			l.Text += fmt.Sprintf(" =%x", data)
			l.constants = append(l.constants, analysis.Range{Start: r.To, End: r.To + analysis.Address(in.DataSize)})
		}
	}
	return l, nil
}

func readsToo(references []analysis.Reference, at analysis.Address) bool {
	return slices.ContainsFunc(references, func(r analysis.Reference) bool { return r.To == at && r.Kind == analysis.Reads })
}

// readsConstant reports whether r is the instruction's read of one whole read-only number.
func (b *Build) readsConstant(ctx context.Context, in analysis.NormalInstruction, r analysis.Reference) bool {
	if r.Kind != analysis.Reads || in.Flow != "next" || in.DataSize == 0 {
		return false
	}
	segment := b.segment(r.To)
	return segment != nil && !segment.Writable && !b.holdsAddress(ctx, r.To)
}

func texts(lines []line) []string {
	code := make([]string, len(lines))
	for i, l := range lines {
		code[i] = l.Text
	}
	return code
}

// commonNumber is the largest that is everywhere, and so tells no function from another.
const commonNumber = 8

// isTelling reports whether a line says more than which registers the compiler chose.
func (l line) isTelling() bool {
	uncommon := slices.ContainsFunc(l.Constants, func(n uint64) bool { return n > commonNumber })
	return l.named || uncommon || l.Flow == "call" || l.Flow == "indirect_call"
}

// TellingDetached returns the lines of f's handlers and other detached code that have a call, a string or a constant.
func (b *Build) TellingDetached(ctx context.Context, f *Function) []string {
	if f == nil || !b.native() {
		return nil
	}
	lines, _ := b.assembly(ctx, f.Entry)
	start := slices.IndexFunc(lines, func(l line) bool { return l.Text == detachedMark })
	if start < 0 {
		return nil
	}
	return texts(slices.DeleteFunc(lines[start:], func(l line) bool { return !l.isTelling() }))
}

// Counterpart returns the instruction of to that stands where at does in from, two functions with the same code.
func (r *Result) Counterpart(ctx context.Context, p Pair, at analysis.Address) (analysis.Address, bool) {
	before, _ := r.Old.assembly(ctx, p.Old.Entry)
	after, _ := r.New.assembly(ctx, p.New.Entry)
	i := slices.IndexFunc(before, func(l line) bool { return l.Start == at })
	if i < 0 || p.Old.exact != p.New.exact || len(after) != len(before) {
		return 0, false
	}
	return after[i].Start, true
}
