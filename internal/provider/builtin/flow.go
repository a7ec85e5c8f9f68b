package builtin

import (
	"context"
	"errors"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/valueflow"
)

func (e *engine) TraceValue(ctx context.Context, q analysis.ValueQuery) (*analysis.ValueFlow, error) {
	p, fn, err := e.function(ctx, q.Entry)
	if err != nil {
		return nil, err
	}
	request := valueflow.Request{
		Function: fn, Kind: valueflow.Return, Backward: q.Backward, Forward: q.Forward,
		MaxDepth: q.MaxDepth, MaxFunctions: q.MaxFunctions, MaxNodes: q.MaxNodes, Annotations: e.annotations(),
	}
	argument := "procedure"
	switch {
	case q.Parameter > 0:
		argument, request.Kind, request.Index = "parameter", valueflow.Parameter, q.Parameter-1
	case q.Constant != nil:
		argument, request.Kind, request.Constant = "constant", valueflow.Constant, *q.Constant
	case q.Call != nil:
		argument, request.Kind, request.Index = "call", valueflow.Result, q.Argument-1
		request.Call, request.Import = callee(p, uint64(*q.Call))
		if q.Argument > 0 {
			request.Kind = valueflow.Argument
		}
	}
	g, err := valueflow.Trace(ctx, e.decompiler(), request)
	if missing, ok := errors.AsType[*valueflow.SeedError](err); ok {
		return nil, fault.Argument(argument, "%s", legible(missing.Problem))
	} else if err != nil {
		return nil, err
	}
	direction := map[bool]string{true: "backward", false: "forward"}
	out := &analysis.ValueFlow{
		Functions: g.Functions, Truncated: g.Truncated,
		Edges: convert(g.Edges, func(x valueflow.Edge) analysis.ValueEdge {
			return analysis.ValueEdge{
				From: x.From, To: x.To, Kind: string(x.Link), Operations: x.Operations,
				Direction: direction[x.Backward],
			}
		}),
		Unresolved: convert(g.Gaps, func(x valueflow.Gap) analysis.ValueGap {
			return analysis.ValueGap{Node: x.Node, Direction: direction[x.Backward], Reason: legible(x.Reason)}
		}),
	}
	for id, n := range g.Nodes {
		if id < g.Seeds {
			out.Seeds = append(out.Seeds, id)
		}
		out.Nodes = append(out.Nodes, analysis.ValueNode{
			ID: id, Kind: string(n.Kind), Description: legible(n.Text), Address: address(n.PC),
			Procedure: legible(n.Name), Entry: address(n.Function.Entry()), Depth: n.Depth,
		})
	}
	return out, nil
}

// callee looks through a stub or an import's slot. Any other address stands for itself.
func callee(p *program.Program, at uint64) (entry uint64, imported string) {
	if fn := proto.Destination(p.FunctionAt(at)); fn.Exists() && fn.Import() != nil {
		return at, fn.Import().Name
	} else if fn.Exists() {
		return fn.Entry(), ""
	}
	if r := p.Image.RelocationAt(at); r != nil && r.Import >= 0 {
		return at, p.Image.Imports[r.Import].Name
	}
	return at, ""
}
