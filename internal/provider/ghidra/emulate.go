package ghidra

import (
	"cmp"
	"context"
	"math"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

type bridgeCall struct {
	Arguments []bridgeArgument `json:"arguments"`
	Steps     uint64           `json:"steps"`
}

type bridgeArgument struct {
	Size     int              `json:"size"`
	Float    bool             `json:"float"`
	Bits     analysis.Address `json:"bits"`
	Bytes    []byte           `json:"bytes,omitzero"` // to pass by pointer
	Register string           `json:"register,omitzero"`
}

func (e engine) Emulate(ctx context.Context, in analysis.Invocation) (*analysis.Emulation, error) {
	if in.Initialize {
		return nil, fault.Argument("initialize", "Ghidra's emulator runs no initialisers")
	}
	call := &bridgeCall{Steps: in.MaxSteps}
	for _, a := range in.Arguments {
		b := bridgeArgument{Size: a.Size, Bits: analysis.Address(a.Integer), Register: a.Register}
		switch a.Kind {
		case analysis.FloatArgument:
			if b.Float, b.Size, b.Bits = true, cmp.Or(a.Size, 8), analysis.Address(math.Float64bits(a.Float)); a.Size == 4 {
				b.Bits = analysis.Address(math.Float32bits(float32(a.Float)))
			}
		case analysis.StringArgument:
			b.Bytes = append(slices.Clip(a.Bytes), 0)
		case analysis.BufferArgument:
			b.Bytes = append([]byte{}, a.Bytes...)
		}
		call.Arguments = append(call.Arguments, b)
	}
	run, err := ask[*analysis.Emulation](ctx, e.program.owner, e.program.notes, request{Operation: "emulate", Start: in.Entry, Call: call})
	if err != nil {
		return nil, err
	}
	for i, r := range run.Results {
		run.Results[i].Single, run.Results[i].Double = math.Float32frombits(uint32(r.Integer)), math.Float64frombits(r.Integer)
	}
	run.Limitations = []string{"Ghidra's emulator models no library call, and reads unmapped memory as zeros where a CPU would fault."}
	return run, nil
}
