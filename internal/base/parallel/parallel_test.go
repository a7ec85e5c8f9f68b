package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestOutcomesArriveInOrderAndAPanicFailsOnlyItsItem(t *testing.T) {
	const n, bad = 5000, 1234
	taken := 0
	err := Ordered(t.Context(), n, func(_ context.Context, i int) (int, error) {
		if i == bad {
			panic("bad item")
		}
		return i * i, nil
	}, func(i, square int, err error) bool {
		if i != taken || (err != nil) != (i == bad) || err == nil && square != i*i {
			t.Fatalf("outcome %d is item %d: %d, %v", taken, i, square, err)
		}
		taken++
		return true
	})
	if err != nil || taken != n {
		t.Errorf("took %d: %v", taken, err)
	}
}

func TestStoppingCancelsTheWorkInFlight(t *testing.T) {
	work := func(ctx context.Context, i int) (int, error) {
		if i > 0 {
			<-ctx.Done()
		}
		return i, nil
	}
	if err := Ordered(t.Context(), 1000, work, func(int, int, error) bool { return false }); err != nil {
		t.Errorf("stopping gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Ordered(ctx, 1000, work, func(int, int, error) bool { cancel(); return true }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}
