package check

import (
	"fmt"
	"maps"
	"slices"

	"rea/internal/native/program"
)

// Findings are what the inputs of one search add up to, short of a difference.
type findings struct {
	covered []bool // by block
	// observed says that some compared event had a call, a store or a result.
	observed bool
	// poison names what a lost value was seen to reach.
	poison string
	// obstacle is what ended the first run that could not be compared at all.
	obstacle string
	// calls says, for each call that was compared, whether its callee's own code ever ran.
	calls map[uint64]bool
}

// note adds the events that matched in one run.
func (f *findings) note(s *subject, matched []event) {
	for i := range matched {
		e := &matched[i]
		stores := slices.ContainsFunc(e.changes, func(c change) bool { return !s.inStack(c.address) })
		f.observed = f.observed || e.kind != returned || len(e.values) > 0 || stores
		if e.kind == called {
			f.calls[e.pc] = f.calls[e.pc] || e.wasRun
		}
	}
}

// conclude gives the verdict on a function that showed no difference.
func (f *findings) conclude(fn program.Function, report *Report) {
	covered, ordinary := 0, ordinaryBlocks(fn)
	for _, block := range ordinary {
		if f.covered[block] {
			covered++
		}
	}
	switch {
	case f.poison != "":
		report.Reason = "a lost value, shown as undefined, reaches " + f.poison
	case report.Complete+report.Partial == 0:
		report.Reason = "no input could be compared; on the first, " + f.obstacle
	case !f.observed:
		report.Reason = "the runs had no result, store or call to compare"
	case report.setAside() == report.Tried:
		report.Reason = "every input was set aside"
	case 2*covered < len(ordinary):
		report.Reason = fmt.Sprintf("the compared runs went through only %d of %d blocks", covered, len(ordinary))
	default:
		report.Verdict = Agreed
	}
}

func (r *Report) setAside() (inputs int) {
	for _, n := range r.SetAside {
		inputs += n
	}
	return inputs
}

// fillIn completes a report's lists.
func (f *findings) fillIn(fn program.Function, report *Report) {
	report.Handlers = fn.NumBlocks() - len(ordinaryBlocks(fn))
	for i, b := range fn.Blocks() {
		if !f.covered[i] {
			report.Missed = append(report.Missed, b.Start())
		}
	}
	slices.Sort(report.Missed)
	for _, pc := range slices.Sorted(maps.Keys(f.calls)) {
		if f.calls[pc] {
			report.CalleesRun++
		} else {
			report.Stubbed = append(report.Stubbed, pc)
		}
	}
}

// ordinaryBlocks returns those that can run when nothing is thrown.
func ordinaryBlocks(fn program.Function) []int32 { return blocksFrom(fn, 0) }

func blocksFrom(fn program.Function, first int32) []int32 {
	seen := make([]bool, fn.NumBlocks())
	seen[first] = true
	blocks := []int32{first}
	for i := 0; i < len(blocks); i++ {
		for _, next := range fn.Block(int(blocks[i])).Succs() {
			if !seen[next] {
				seen[next] = true
				blocks = append(blocks, next)
			}
		}
	}
	return blocks
}
