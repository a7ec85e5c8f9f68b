package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/parallel"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/session"
	"rea/internal/tool"
)

const (
	behaviorTool  = "compare_function_behavior"
	behaviorNeeds = analysis.CanList | analysis.CanEmulate | analysis.CanDecompile | analysis.CanDisassemble | analysis.CanFollow | analysis.CanRead
)

type behaviorInput struct {
	Procedure        string     `json:"procedure" help:"The function of the original, by name or address."`
	Rebuild          string     `json:"rebuild" format:"path" help:"Your compiled rebuild: an executable or a shared library."`
	RebuildProcedure string     `json:"rebuild_procedure,omitzero" help:"Its function, if the name differs."`
	Parameters       []string   `json:"parameters,omitzero" max:"16" help:"The kind of each: i8 to i64, f32, f64, str, bytes, len (of the last str or bytes), buf:SIZE, int:LOW..HIGH, or =VALUE. By default they follow the prototype."`
	Inputs           [][]string `json:"inputs,omitzero" max:"1000" help:"Argument lists to try first, as emulate_function takes them."`
	IgnoreResult     bool       `json:"ignore_result,omitzero" help:"The function returns nothing, whatever it leaves in a register."`
	Count            int        `json:"count" default:"500" min:"0" max:"100000" help:"How many inputs to generate."`
	Seed             int        `json:"seed" default:"1" min:"0" help:"Chooses them."`
	MaxSteps         int        `json:"max_steps" default:"200000" min:"1" max:"2000000000" help:"The most instructions for one run."`
}

// A difference is the first input on which the two do not agree.
type difference struct {
	Input     int      `json:"input"` // from 1
	Arguments []string `json:"arguments"`
	Aspect    string   `json:"aspect"`
	Original  string   `json:"original"`
	Rebuild   string   `json:"rebuild"`
}

type behavior struct {
	Status        string              `json:"status"`
	Original      string              `json:"original_procedure"`
	Rebuild       string              `json:"rebuild_procedure"`
	RebuildSHA256 string              `json:"rebuild_sha256"`
	Parameters    []string            `json:"parameters"`
	Tried         int                 `json:"inputs_tried"`
	Agreed        int                 `json:"inputs_agreed"`
	SetAside      []analysis.SetAside `json:"inputs_set_aside"`
	Difference    *difference         `json:"first_difference"`
}

var _ = tool.Declare(&Tools, tool.Spec[behaviorInput, *behavior]{
	Info: tool.Info{
		Name: behaviorTool, Family: tool.Comparison, Needs: behaviorNeeds, Confidence: evidence.Derived,
		Description: "Run a function of the original and one of your rebuild on the same inputs, and give the first on which they differ. " +
			"Both run on an interpreter, never on the host. Results, buffers, global data, output and errno are compared.",
		Command: tool.Command{Operands: []string{"procedure", "rebuild", "parameters"}},
	},
	Run:  compareBehavior,
	Text: printBehavior,
})

func compareBehavior(ctx context.Context, call *tool.Call, in behaviorInput) (*behavior, error) {
	original, err := subjectOf(ctx, call.Target, "procedure", in.Procedure)
	if err != nil {
		return nil, err
	}
	call.Locate(original.Entry)
	if original.ignoreResult = in.IgnoreResult; in.IgnoreResult {
		call.Limit("The results were not compared.")
	}
	file, err := session.ReadFile(in.Rebuild)
	if err != nil {
		return nil, err
	}
	target, err := call.Session.BorrowFrom(ctx, file, call.Target.Profile.Provider.ID)
	if err != nil {
		return nil, err
	}
	defer call.Session.Return(target) //nolint:errcheck // It was only read.
	if !target.Can(behaviorNeeds) {
		return nil, fault.Argument("rebuild", "%s is not machine code that can be emulated", in.Rebuild)
	}
	rebuild, err := subjectOf(ctx, target, "rebuild_procedure", cmp.Or(in.RebuildProcedure, original.Name))
	if err != nil {
		return nil, err
	}
	b := &behavior{Original: original.Name, Rebuild: rebuild.Name, RebuildSHA256: file.SHA256, Parameters: in.Parameters}
	if b.Parameters == nil {
		b.Parameters = original.parameters()
		call.Limit("The parameters were inferred; give them if a pointer needs a structure, or a length belongs to another buffer.")
	}
	g, err := newGenerator(b.Parameters, slices.Concat(original.constants, rebuild.constants), slices.Concat(original.texts, rebuild.texts))
	if err != nil {
		return nil, err
	}
	if len(b.Parameters) == 0 {
		in.Count = min(in.Count, 1)
	}
	input := func(i int) []string {
		if i < len(in.Inputs) {
			return in.Inputs[i]
		}
		return g.input(uint64(in.Seed), i-len(in.Inputs))
	}
	setAside, undecided := map[string]int{}, 0
	var failure error
	err = parallel.Ordered(ctx, len(in.Inputs)+in.Count, func(ctx context.Context, i int) (trial, error) {
		return try(ctx, original, rebuild, input(i), uint64(in.MaxSteps))
	}, func(i int, t trial, err error) bool {
		analysis.Progress(ctx, "tried %d inputs", i+1)
		switch b.Tried, failure = i+1, err; {
		case t.difference != nil:
			b.Difference = t.difference
			b.Difference.Input, b.Difference.Arguments = i+1, input(i)
		case t.setAside != "":
			if setAside[t.setAside]++; t.undecided || i < len(in.Inputs) {
				undecided++
			}
		default:
			b.Agreed++
		}
		return b.Difference == nil && err == nil
	})
	for _, cause := range slices.Sorted(maps.Keys(setAside)) {
		b.SetAside = append(b.SetAside, analysis.SetAside{Cause: cause, Count: setAside[cause]})
	}
	switch {
	case b.Difference != nil:
		if b.Status = changed; b.Difference.Aspect == resultAspect {
			call.Limit("That there is a result is inferred. If the function returns nothing, give ignore_result.")
		}
	case file.SHA256 == call.Target.SHA256 && original.Entry == rebuild.Entry:
		b.Status = unknown
		call.Limit("The rebuild is the original's own file, so the function was compared with itself.")
	case undecided > 0 || b.Agreed == 0 || 4*b.Agreed < b.Tried:
		b.Status = unknown
		call.Limit("Some inputs could not be compared to the end; narrow the parameters, or raise max_steps.")
	default:
		b.Status = unchanged
		call.Limit("Agreement on these inputs is no proof for others.")
	}
	return b, cmp.Or(err, failure)
}

// A trial is the outcome of one input.
type trial struct {
	difference *difference
	setAside   string
	undecided  bool // the input is valid, but the answers could not be compared
}

func try(ctx context.Context, original, rebuild *subject, input []string, steps uint64) (trial, error) {
	emulate := func(s *subject, steps uint64) (*analysis.Emulation, error) {
		arguments, err := s.target.ParseArguments(ctx, input)
		if err != nil {
			return nil, err
		}
		return s.target.Emulate(ctx, analysis.Invocation{Entry: s.Entry, Arguments: arguments, MaxSteps: steps})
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
		return trial{setAside: "the original stopped: " + ending(a), undecided: true}, nil
	}
	// A rebuild may be compiled without optimisation.
	b, err := emulate(rebuild, 20*steps)
	if err != nil {
		return trial{}, err
	}
	if b.Stop != nil && !ends(b.Stop) && !faults(b.Stop) {
		return trial{setAside: "the rebuild stopped: " + ending(b), undecided: true}, nil
	}
	return judgeWithPointers(ctx, run{original, a}, run{rebuild, b}), nil
}

func printBehavior(p *term.Printer, b *behavior) {
	if d := b.Difference; d != nil {
		p.Line(term.Red, "They differ on input %d, in %s.", d.Input, d.Aspect)
		p.Table("  ", [][]string{{"arguments", fmt.Sprintf("%q", d.Arguments)}, {"original", d.Original}, {"rebuild", d.Rebuild}})
		return
	}
	style := term.Green
	if b.Status == unknown {
		style = term.Yellow
	}
	p.Line(style, "%s: %s(%s) agreed on %d of %d inputs.", b.Status, b.Original, strings.Join(b.Parameters, ", "), b.Agreed, b.Tried)
	for _, s := range b.SetAside {
		p.Line(term.Dim, "  %d set aside, since %s", s.Count, s.Cause)
	}
}
