package parallel_test

import (
	"context"
	"errors"
	"testing"

	"rea/internal/base/parallel"
)

func TestLazyForgetsAFailureAndKeepsASuccess(t *testing.T) {
	var lazy parallel.Lazy[int]
	runs := 0
	compute := func(context.Context) (int, error) {
		runs++
		if runs == 1 {
			return 0, errors.New("the first try")
		}
		return runs, nil
	}
	if _, err := lazy.Get(t.Context(), compute); err == nil {
		t.Error("the failure was lost")
	}
	if _, done := lazy.Peek(); done {
		t.Error("the failure was kept")
	}
	for range 2 {
		if value, err := lazy.Get(t.Context(), compute); value != 2 || err != nil {
			t.Errorf("got %d, %v", value, err)
		}
	}
}

func TestACancelledCallerStopsWaitingForALazy(t *testing.T) {
	var lazy parallel.Lazy[int]
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var waited error
	value, _ := lazy.Get(t.Context(), func(context.Context) (int, error) {
		_, waited = lazy.Get(ctx, func(context.Context) (int, error) { return 2, nil })
		return 1, nil
	})
	if value != 1 || !errors.Is(waited, context.Canceled) {
		t.Errorf("got %d, and the second caller %v", value, waited)
	}
}
