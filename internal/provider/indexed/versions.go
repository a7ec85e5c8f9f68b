package indexed

import (
	"context"

	"rea/internal/analysis"
	"rea/internal/base/fault"
)

// Declarations implements analysis.Declarer.
func (e *Engine) Declarations(ctx context.Context) (_ []analysis.Declaration, err error) {
	defer fault.Recover(&err)
	if d, ok := e.program.(analysis.Declarer); ok {
		return d.Declarations(ctx)
	}
	return nil, nil
}

// VariableUses implements analysis.VariableLister.
func (e *Engine) VariableUses(ctx context.Context, entry analysis.Address) (_ []analysis.VariableUse, err error) {
	defer fault.Recover(&err)
	if l, ok := e.program.(analysis.VariableLister); ok {
		return l.VariableUses(ctx, entry)
	}
	return nil, nil
}
