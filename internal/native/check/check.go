// Package check runs a function's C and its machine code on the same inputs, and
// compares what they do. Calls are stubbed alike, and memory is filled on demand.
package check

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"rea/internal/native/decomp"
	"rea/internal/native/program"
)

// A Verdict is the answer of a check.
type Verdict string

// The verdicts.
const (
	Agreed    Verdict = "agreed"
	Differed  Verdict = "differed"
	Unchecked Verdict = "unchecked"
)

// Options say how hard to look. The zero value suits most functions.
type Options struct {
	Seed uint64
	// Inputs is how many to try; 0 picks a number by the function's size.
	Inputs      int
	Annotations decomp.Annotations
}

// A Report is the outcome of a check.
type Report struct {
	Verdict Verdict
	// Reason says how the two Differed, or why they are Unchecked.
	Reason string
	// Of the inputs Tried, Complete were compared to the function's end, and Partial up to some call.
	Tried, Complete, Partial int
	// SetAside counts, by cause, the inputs on which the two differed where C promises nothing.
	SetAside map[string]int
	// Blocks counts the machine code's basic blocks. Missed holds the starts of those that no compared run entered.
	Blocks int
	Missed []uint64
	// Witness is set when they Differed.
	Witness *Witness
}

// Covered returns how many blocks the comparison went through.
func (r *Report) Covered() int { return r.Blocks - len(r.Missed) }

// A Witness is an input on which the two differ.
type Witness struct {
	PC        uint64 // of the call or return at which the difference shows
	Arguments []Argument
	// Memory is what the machine code read outside its frame and the image's constants, in order.
	Memory []Cell
	// Results holds the integer that each stubbed call gave.
	Results []Cell
}

// An Argument is the value of one parameter.
type Argument struct {
	Name  string
	Value uint64
}

// A Cell is a value in memory, or one given by the call at Address.
type Cell struct {
	Address uint64
	Size    int
	Value   uint64
}

// Function checks fn. It fails only when ctx ends.
func Function(ctx context.Context, d *decomp.Decompiler, fn program.Function, options Options) (*Report, error) {
	result, err := d.Exact(ctx, fn, options.Annotations)
	if err != nil {
		return nil, err
	}
	report := &Report{Verdict: Unchecked, Blocks: fn.NumBlocks(), SetAside: map[string]int{}}
	covered := make([]bool, fn.NumBlocks())
	if result.Syntax == nil {
		report.Reason = "the function could not be decompiled, so there is no C to run"
	} else if s, err := newSubject(ctx, d, fn, result.Syntax, options.Annotations); err != nil {
		report.Reason = err.Error()
	} else {
		s.search(ctx, options, report, covered)
	}
	for i, b := range fn.Blocks() {
		if !covered[i] {
			report.Missed = append(report.Missed, b.Start())
		}
	}
	slices.Sort(report.Missed)
	return report, ctx.Err()
}

const (
	leastInputs    = 160
	inputsPerBlock = 24
	mostInputs     = 3000
)

// search tries fresh inputs, and small changes to those that reached new blocks.
func (s *subject) search(ctx context.Context, options Options, report *Report, covered []bool) {
	random := rand.New(rand.NewPCG(options.Seed, s.fn.Entry()))
	budget := options.Inputs
	if budget == 0 {
		budget = min(leastInputs+inputsPerBlock*len(covered), mostInputs)
	}
	var corpus []*trace
	lastFind := 0
	reached, left := make([]bool, len(covered)), len(covered)
	for ; report.Tried < budget && ctx.Err() == nil; report.Tried++ {
		if options.Inputs == 0 && report.Tried > lastFind+leastInputs+min(2*len(covered)+32*left, budget/3) {
			break
		}
		in := s.freshInput(random)
		if len(corpus) > 0 && report.Tried >= 8 && random.IntN(6) > 0 {
			// The later of two draws, since recent finds have had fewer turns.
			in = s.mutate(corpus[max(random.IntN(len(corpus)), random.IntN(len(corpus)))], random)
		}
		original := s.runOriginal(in, variant{})
		o := s.compare(original)
		matched, obstacle := o.matched, cmp.Or(o.excuse, o.obstacle)
		if o.difference != "" && o.excuse == "" {
			report.Tried++
			report.Verdict, report.Reason = Differed, o.difference
			report.Witness = s.witness(original, matched)
			return
		}
		if o.excuse != "" {
			report.SetAside[o.excuse]++
		}
		interesting := false
		for _, block := range original.blocks {
			interesting, reached[block] = interesting || !reached[block], true
		}
		if matched > 0 {
			for _, block := range original.blocks[:original.events[matched-1].blocks] {
				if !covered[block] {
					covered[block], interesting = true, true
					left--
				}
			}
		}
		if interesting {
			corpus, lastFind = append(corpus, original), report.Tried
		}
		switch {
		case obstacle == "":
			report.Complete++
		case matched > 0:
			report.Partial++
		case report.Reason == "":
			report.Reason = "no input could be compared; on the first, " + obstacle
		}
	}
	if report.Complete+report.Partial > 0 {
		report.Verdict, report.Reason = Agreed, ""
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
