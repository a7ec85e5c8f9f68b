package backtrace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/base/textdiff"
)

const longestLine = 200

// A Site is the code at a frame's address. What could not be found is left empty.
type Site struct {
	Address               analysis.Address // where its instruction starts
	Function, Instruction string
	Lines                 []string // the function's pseudocode
	Line                  int      // among them, from 1
}

// SiteAt describes an address. returns says that it is a return address, whose call is wanted.
func SiteAt(ctx context.Context, program *analysis.Program, at analysis.Address, returns bool) (s Site) {
	if returns {
		at--
	}
	s.Address = at
	p, _ := program.Containing(ctx, at)
	if p == nil {
		return s
	}
	s.Function = p.Name
	blocks, _ := program.Blocks(ctx, p.Entry)
	i := slices.IndexFunc(blocks, func(b analysis.Block) bool { return b.Contains(at) })
	if i < 0 {
		return s
	}
	block, _ := program.Instructions(ctx, blocks[i].Range)
	k := slices.IndexFunc(block, func(in analysis.Instruction) bool { return at < in.Address+analysis.Address(len(in.Bytes)) })
	if k < 0 {
		return s
	}
	s.Address, s.Instruction = block[k].Address, block[k].Text
	code, err := program.Decompile(ctx, p.Entry)
	if err != nil {
		return s
	}
	for _, line := range textdiff.Lines(code.Code) {
		s.Lines = append(s.Lines, term.Clip(line, longestLine))
	}
	s.Line = lineNear(code, block, k, p.Entry)
	if s.Address == p.Entry || s.Line == 0 {
		s.Line = cmp.Or(s.lineOfEntry(code, p.Entry), s.Line)
	}
	return s
}

// lineNear returns the line of instruction k of a block, or 0. One that has no token of its own
// was folded into the statement that follows it, or else into the one before.
func lineNear(code *analysis.Pseudocode, block []analysis.Instruction, k int, entry analysis.Address) int {
	before := slices.Clone(block[:k])
	slices.Reverse(before)
	for _, in := range slices.Concat(block[k:], before) {
		m := slices.IndexFunc(code.Mentions, func(m analysis.Mention) bool { return m.Address == in.Address })
		if m >= 0 && in.Address != entry {
			return code.Mentions[m].Line + 1
		}
	}
	return 0
}

// lineOfEntry returns the line of a function's first instruction, or 0. The function's name also mentions that address.
func (s Site) lineOfEntry(code *analysis.Pseudocode, entry analysis.Address) int {
	for _, m := range code.Mentions {
		if m.Address == entry && !strings.HasSuffix(s.Lines[m.Line], code.Signature+" {") {
			return m.Line + 1
		}
	}
	return 0
}
