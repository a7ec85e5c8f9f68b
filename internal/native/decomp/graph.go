package decomp

import (
	"context"
	"fmt"

	"rea/internal/native/program"
	"rea/internal/native/ssa"
)

// Graph returns fn in SSA form, as it stands when its C is written. It fails
// when ctx ends, and for a function that Function would only list.
func (d *Decompiler) Graph(ctx context.Context, fn program.Function, notes Annotations) (f *ssa.Func, err error) {
	w, err := d.view(ctx, notes)
	if err != nil {
		return nil, err
	}
	if reason := obstacle(fn); reason != "" {
		return nil, fmt.Errorf("%s cannot be decompiled: %s", fn.Name(), reason)
	}
	defer func() {
		if cause := recover(); cause != nil {
			f, err = nil, fmt.Errorf("internal error in %s: %v", fn.Name(), cause)
		}
	}()
	plans := w.plans(fn, false)
	w.plan = plans[len(plans)-1]
	return ssa.New(ctx, d.Program, fn, w, ssa.Passes, nil)
}

// ExactWithGraph is Exact, and also returns the graph that the C was written from. A Fallback has none.
func (d *Decompiler) ExactWithGraph(ctx context.Context, fn program.Function, notes Annotations) (*Result, *ssa.Func, error) {
	w, err := d.view(ctx, notes)
	if err != nil {
		return nil, nil, err
	}
	result, err := w.write(fn, true)
	return result, w.written, err
}
