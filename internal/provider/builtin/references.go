package builtin

import (
	"context"

	"rea/internal/analysis"
	"rea/internal/native/program"
)

var referenceKinds = [...]analysis.ReferenceKind{
	program.Calls: analysis.Calls, program.Jumps: analysis.Jumps, program.Reads: analysis.Reads,
	program.Writes: analysis.Writes, program.TakesAddr: analysis.TakesAddress, program.Points: analysis.Points,
}

func reference(r program.Reference) analysis.Reference {
	return analysis.Reference{
		From: address(r.From), To: address(r.To), Kind: referenceKinds[r.Kind], Indirect: r.Indirect,
		Conditional: r.Conditional,
	}
}

func (e *engine) ReferencesTo(ctx context.Context, target analysis.Range) ([]analysis.Reference, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(p.ReferencesTo(uint64(target.Start), uint64(target.End)), reference), nil
}

func (e *engine) ReferencesFrom(ctx context.Context, source analysis.Range) ([]analysis.Reference, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(p.ReferencesFrom(uint64(source.Start), uint64(source.End)), reference), nil
}

func (e *engine) Uses(ctx context.Context, target analysis.Range) ([]analysis.Use, error) {
	p, err := e.program(ctx)
	if err != nil {
		return nil, err
	}
	return convert(p.Uses(uint64(target.Start), uint64(target.End)), func(u program.Use) analysis.Use {
		return analysis.Use{Procedure: e.procedure(u.Function), From: address(u.From), Table: address(u.Table)}
	}), nil
}

func (e *engine) Callers(ctx context.Context, entry analysis.Address) ([]analysis.Procedure, error) {
	p, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	return convert(p.Callers(fn), e.procedure), nil
}

func (e *engine) Callees(ctx context.Context, entry analysis.Address) ([]analysis.Procedure, error) {
	p, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	return convert(p.Callees(fn), e.procedure), nil
}

func (e *engine) UnresolvedCalls(ctx context.Context, entry analysis.Address) ([]analysis.Address, error) {
	_, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	return convert(fn.UnresolvedCalls(), address), nil
}
