package landing

import (
	"slices"

	"rea/internal/format/image"
)

// MSVC changes the state only before a call that may throw. So a destructor's call after a try block may still
// seem to be in it, and would need a second try with a copy of each clause.

// mostStaleWork bounds the blocks that are walked in search of such calls.
const mostStaleWork = 1 << 16

// IsStale reports whether the call at pc is one.
func (f *Funclets) IsStale(pc uint64) bool { return f.stale[pc] }

// dropStaleCalls finds the calls that a catch clause both awaits and leads on to, other than by a loop.
func (pl *scopePlanner) dropStaleCalls() {
	f := pl.Funclets
	f.stale = map[uint64]bool{}
	work := 0
	for i := range f.List {
		if f.List[i].Kind != image.CatchScope || !f.reached[i] || work > mostStaleWork {
			continue
		}
		after := pl.blocksFrom(pl.resumptionsOf(&f.List[i]))
		var later []uint64
		isEnteredOnce := false
		for _, pc := range f.Cuts {
			if !slices.ContainsFunc(pl.edges[pc], func(e *Edge) bool { return e.Scope == int32(i) }) {
				continue
			}
			block := pl.fn.BlockAt(pl.fn.BlockHolding(pc).Start())
			if !after[block] {
				isEnteredOnce = true
			} else if onward := pl.blocksFrom(pl.fn.Block(int(block)).Succs()); !onward[block] {
				later = append(later, pc)
			}
			work += len(after)
		}
		for _, pc := range later {
			f.stale[pc] = f.stale[pc] || isEnteredOnce && !f.faulting[pc]
		}
	}
	for pc, isStale := range f.stale {
		if isStale {
			delete(pl.edges, pc)
		}
	}
}

// resumptionsOf returns the blocks at which the function goes on after a catch block.
func (pl *scopePlanner) resumptionsOf(s *image.Scope) (blocks []int32) {
	for _, address := range s.Resumes {
		if address != 0 {
			blocks = append(blocks, pl.fn.BlockAt(address))
		}
	}
	own := pl.blocksFrom([]int32{pl.fn.BlockAt(s.Entry)})
	for _, e := range pl.fn.Entrances() {
		if own[e.From] {
			blocks = append(blocks, e.Block)
		}
	}
	return blocks
}

// blocksFrom returns some blocks and all that they lead to without an exception.
func (pl *scopePlanner) blocksFrom(first []int32) map[int32]bool {
	reached := map[int32]bool{}
	for work := slices.Clone(first); len(work) > 0; work = work[1:] {
		if i := work[0]; i >= 0 && !reached[i] {
			reached[i] = true
			work = append(work, pl.fn.Block(int(i)).Succs()...)
		}
	}
	return reached
}
