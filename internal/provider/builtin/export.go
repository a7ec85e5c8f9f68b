package builtin

import (
	"context"

	"rea/internal/analysis"
	"rea/internal/native/export"
	"rea/internal/native/program"
)

func (e *engine) Export(ctx context.Context, entries []analysis.Address) (*analysis.Unit, error) {
	if _, err := e.program(ctx); err != nil {
		return nil, err
	}
	functions := make([]program.Function, len(entries))
	for i, entry := range entries {
		_, fn, err := e.function(ctx, entry)
		if err != nil {
			return nil, err
		}
		functions[i] = fn
	}
	file, err := export.Unit(ctx, e.decompiler(), functions, e.annotations())
	if err != nil {
		return nil, err
	}
	return &analysis.Unit{
		Source: legibleLines(file.Source), Functions: file.Functions, Imports: file.Imports,
		Limitations: file.Limitations,
	}, nil
}
