// Package behavior runs a function and its rebuild on the same inputs, on an interpreter, and finds where they differ.
//
// inputs.go makes the inputs, and judge.go compares two runs, with result.go, globals.go and pointers.go for
// what lies at other addresses in another build.
package behavior

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/parallel"
	"rea/internal/base/term"
)

// Needs is what both programs must be able to do.
const Needs = analysis.CanList | analysis.CanEmulate | analysis.CanDecompile |
	analysis.CanDisassemble | analysis.CanFollow | analysis.CanRead

// unoptimised is how many times more steps a rebuild gets, since it may be compiled without optimisation.
const unoptimised = 20

// A Plan says which inputs to try.
type Plan struct {
	Parameters []string   // the kind of each, as Subject.Parameters gives them
	Inputs     [][]string // tried first
	Count      int        // how many more to generate
	Seed       uint64
	MaxSteps   uint64 // of one run of the original
	// IgnoreResult says that the function returns nothing, whatever it leaves in a register.
	IgnoreResult bool
}

// A Report says how the inputs fared, up to the first on which the two differ.
type Report struct {
	Tried      int                 `json:"inputs_tried"`
	Agreed     int                 `json:"inputs_agreed"`
	SetAside   []analysis.SetAside `json:"inputs_set_aside"`
	Difference *Difference         `json:"first_difference"`
	undecided  int
}

// Conclusive reports whether enough was compared for the lack of a difference to mean something.
func (r *Report) Conclusive() bool {
	const oneIn = 4 // the others may lie outside the function's domain
	return r.undecided == 0 && r.Agreed > 0 && oneIn*r.Agreed >= r.Tried
}

// A Difference is the first input on which the two do not agree.
type Difference struct {
	Input     int      `json:"input"` // from 1
	Arguments []string `json:"arguments"`
	Aspect    string   `json:"aspect"`
	Original  string   `json:"original"`
	Rebuild   string   `json:"rebuild"`
}

// InResult reports whether the two differ in nothing but what they return.
func (d *Difference) InResult() bool { return d.Aspect == resultAspect }

// Compare tries the inputs of a plan in order, on every core, until the two functions differ.
func Compare(ctx context.Context, original, rebuild Subject, plan Plan) (*Report, error) {
	original.ignoreResult = plan.IgnoreResult
	constants, texts := slices.Concat(original.constants, rebuild.constants), slices.Concat(original.texts, rebuild.texts)
	g, err := newGenerator(plan.Parameters, constants, texts)
	if err != nil {
		return nil, err
	}
	if len(plan.Parameters) == 0 {
		plan.Count = min(plan.Count, 1)
	}
	input := func(i int) []string {
		if i < len(plan.Inputs) {
			return plan.Inputs[i]
		}
		return g.input(plan.Seed, i-len(plan.Inputs))
	}
	r, setAside := &Report{}, map[string]int{}
	var failure error
	err = parallel.Ordered(ctx, len(plan.Inputs)+plan.Count, func(ctx context.Context, i int) (trial, error) {
		return try(ctx, &original, &rebuild, input(i), plan.MaxSteps)
	}, func(i int, t trial, err error) bool {
		analysis.Progress(ctx, "tried %d inputs", i+1)
		r.Tried, failure = i+1, err
		switch {
		case t.difference != nil:
			r.Difference = t.difference
			r.Difference.Input, r.Difference.Arguments = i+1, input(i)
		case t.setAside != "":
			setAside[t.setAside]++
			// An input that the caller chose was meant to be valid.
			if t.undecided || i < len(plan.Inputs) {
				r.undecided++
			}
		default:
			r.Agreed++
		}
		return r.Difference == nil && err == nil
	})
	for _, cause := range slices.Sorted(maps.Keys(setAside)) {
		r.SetAside = append(r.SetAside, analysis.SetAside{Cause: cause, Count: setAside[cause]})
	}
	return r, cmp.Or(err, failure)
}

// A trial is the outcome of one input.
type trial struct {
	difference *Difference
	setAside   string
	undecided  bool // the input is valid, but the answers could not be compared
}

func differs(aspect, original, rebuild string) trial {
	const longest = 400
	d := &Difference{Aspect: aspect, Original: term.Clip(original, longest), Rebuild: term.Clip(rebuild, longest)}
	return trial{difference: d}
}

func undecided(why string) trial { return trial{setAside: why, undecided: true} }

func try(ctx context.Context, original, rebuild *Subject, input []string, steps uint64) (trial, error) {
	emulate := func(s *Subject, steps uint64) (*analysis.Emulation, error) {
		arguments, err := s.program.ParseArguments(ctx, input)
		if err != nil {
			return nil, err
		}
		return s.program.Emulate(ctx, analysis.Invocation{Entry: s.Entry, Arguments: arguments, MaxSteps: steps})
	}
	a, err := emulate(original, steps)
	if err != nil {
		return trial{}, err
	}
	if a.Stop != nil && !ends(a.Stop) {
		// An input on which it faults or never ends is outside its domain. What the emulator lacks is missing evidence.
		if faults(a.Stop) || a.Stop.Reason == "step_limit" || a.Stop.Reason == "memory_limit" {
			return trial{setAside: "the original stopped: " + a.Stop.Reason}, nil
		}
		return undecided("the original stopped: " + ending(a)), nil
	}
	b, err := emulate(rebuild, unoptimised*steps)
	if err != nil {
		return trial{}, err
	}
	if b.Stop != nil && !ends(b.Stop) && !faults(b.Stop) {
		return undecided("the rebuild stopped: " + ending(b)), nil
	}
	return judgeWithPointers(ctx, run{original, a}, run{rebuild, b}), nil
}
