package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

const (
	leastInputs    = 160
	inputsPerBlock = 24
	mostInputs     = 3000
	// One in so many inputs has the callees' own code run.
	realCalleesEvery = 5
)

// A search tries fresh inputs, and small changes to those that reached new blocks.
type search struct {
	*subject
	*findings
	report *Report
	random *rand.Rand
	corpus []*trace
	// due holds the inputs to try before any other.
	due      []*input
	reached  []bool // by block, whether or not the run was compared that far
	left     int    // blocks that are not covered
	lastFind int
}

func (s *subject) search(ctx context.Context, options Options, report *Report, found *findings) {
	blocks := len(found.covered)
	x := &search{
		subject: s, findings: found, report: report, random: rand.New(rand.NewPCG(options.Seed, s.fn.Entry())),
		reached: make([]bool, blocks), left: len(ordinaryBlocks(s.fn)),
	}
	budget := cmp.Or(options.Inputs, min(leastInputs+inputsPerBlock*blocks, mostInputs))
	for report.Tried < budget && ctx.Err() == nil && report.Verdict != Differed {
		patience := leastInputs + min(2*blocks+32*x.left, budget/3)
		if options.Inputs == 0 && report.Tried > x.lastFind+patience {
			break
		}
		x.try(x.nextInput())
	}
	if report.Verdict == Differed {
		return
	}
	if dropped, ok := s.droppedStackArgument(found.covered); ok {
		report.Verdict, report.Reason = Differed, s.describeFlaw(&dropped.run.events[dropped.event], dropped.flaw)
		report.Witness = s.witness(dropped.run, dropped.event)
		return
	}
	found.conclude(s.fn, report)
}

func (x *search) nextInput() *input {
	if len(x.due) > 0 {
		in := x.due[0]
		x.due = x.due[1:]
		return in
	}
	random, in, calls := x.random, x.freshInput(x.random), 1
	if len(x.corpus) > 0 && x.report.Tried >= 8 && random.IntN(6) > 0 {
		// The later of two draws, since recent finds have had fewer turns.
		parent := x.corpus[max(random.IntN(len(x.corpus)), random.IntN(len(x.corpus)))]
		in, calls = x.mutate(parent, random), max(len(parent.events), 1)
	}
	if random.IntN(realCalleesEvery) == 0 {
		return in.with(tryCallees+calleeUse(random.IntN(2)), random.IntN(calls)*random.IntN(2))
	}
	return in
}

func (x *search) try(in *input) {
	report, original := x.report, x.runOriginal(in, variant{})
	o := x.compare(original)
	report.Tried++
	if o.difference != "" && o.excuse == "" {
		report.Verdict, report.Reason = Differed, o.difference
		report.Witness = x.witness(original, o.matched)
		return
	}
	if o.excuse != "" {
		report.SetAside[o.excuse]++
	}
	x.poison = cmp.Or(x.poison, o.poison)
	x.note(x.subject, original.events[:o.matched])
	if x.noteBlocks(original, o.matched) {
		x.corpus, x.lastFind = append(x.corpus, original), report.Tried
		x.repeatWithCallees(original)
	}
	switch obstacle := cmp.Or(o.excuse, o.obstacle); {
	case obstacle == "":
		report.Complete++
	case o.matched > 0:
		report.Partial++
	default:
		x.obstacle = cmp.Or(x.obstacle, obstacle)
	}
}

// noteBlocks reports whether a run has reached or covered a block for the first time.
func (x *search) noteBlocks(t *trace, matched int) (isNew bool) {
	for _, block := range t.blocks {
		isNew = isNew || !x.reached[block]
		x.reached[block] = true
	}
	if matched == 0 {
		return isNew
	}
	for _, block := range t.blocks[:t.events[matched-1].blocks] {
		if !x.covered[block] {
			x.covered[block], isNew = true, true
			x.left--
		}
	}
	return isNew
}

// repeatWithCallees has a run's input tried again, if it reached a callee whose code is yet to run.
func (x *search) repeatWithCallees(t *trace) {
	isNew := func(e event) bool { return e.isRunnable && !x.findings.calls[e.pc] }
	if at := slices.IndexFunc(t.events, isNew); at >= 0 && t.input.callees == stubCallees {
		x.due = append(x.due, t.input.with(tryCallees, 0), t.input.with(runCallees, at))
	}
}

func (s *subject) witness(t *trace, at int) *Witness {
	w := &Witness{PC: t.events[at].pc, Memory: t.reads[:t.events[at].reads]}
	for i := range s.graph.Params {
		w.Arguments = append(w.Arguments, Argument{s.params[i].Name + s.graph.Params[i].Designator, s.argument(t.input, i)})
	}
	for _, e := range t.events[:at] {
		w.Results = append(w.Results, Cell{e.pc, s.word, e.ints[0]})
	}
	return w
}
