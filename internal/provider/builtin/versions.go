package builtin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rea/internal/analysis"
	"rea/internal/native/arch"
)

func (e *engine) DetachedBlocks(ctx context.Context, entry analysis.Address) ([]analysis.Block, error) {
	p, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	blocks := blocksOf(fn, false)
	for _, r := range fn.Detached() {
		start := r.Start
		for w := p.Code.Range(r.Start, r.End); w.Decode(); {
			if w.Inst.Flow == arch.Jump || w.Inst.Flow == arch.Branch {
				successors := []analysis.Address{address(w.Inst.Target)}
				blocks = append(blocks, analysis.Block{Range: span(start, w.After().PC), Successors: successors})
				start = w.After().PC
			}
		}
		if start < r.End {
			blocks = append(blocks, analysis.Block{Range: span(start, r.End)})
		}
	}
	slices.SortStableFunc(blocks, func(a, b analysis.Block) int { return cmp.Compare(a.Start, b.Start) })
	return blocks, nil
}

func (e *engine) LoaderTables() []analysis.Address { return convert(e.image.LoaderTables, address) }

func (e *engine) Declarations(context.Context) ([]analysis.Declaration, error) {
	var exports, segments []string
	for _, s := range e.image.Symbols {
		if s.Exported {
			exports = append(exports, legible(s.Name))
		}
	}
	slices.Sort(exports)
	for _, s := range e.image.Segments {
		if s.Writable && s.Executable {
			segments = append(segments, fmt.Sprintf("%s is writable and executable", legible(s.Name)))
		}
	}
	all := []analysis.Declaration{
		{Name: "libraries", Lines: convert(slices.Concat(e.image.Libraries, e.image.SearchPaths), legible)},
		{Name: "exports", Lines: exports},
		{Name: "segments", Lines: segments},
	}
	for _, part := range e.image.Unloaded {
		all = append(all, analysis.Declaration{Name: legible(part.Name), Lines: analysis.ContentLines(part.Data)})
	}
	return all, nil
}
