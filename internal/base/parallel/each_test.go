package parallel_test

import (
	"context"
	"strings"
	"testing"

	"rea/internal/base/parallel"
)

func TestEachGivesEveryItemToOneWorkerAndListsPanicsInOrder(t *testing.T) {
	workers := []*int{new(0), new(0), new(0), new(0)}
	failures := parallel.Each(t.Context(), workers, 1000, func(sum *int, i int) {
		if i%400 == 7 {
			panic("broken")
		}
		*sum += i
	})
	total := 0
	for _, sum := range workers {
		total += *sum
	}
	if want := 999*1000/2 - 7 - 407 - 807; total != want {
		t.Errorf("the workers added up %d, want %d", total, want)
	}
	if len(failures) != 3 {
		t.Fatalf("failures: %v", failures)
	}
	for n, failure := range failures {
		if failure.Index != 400*n+7 || !strings.Contains(failure.Err.Error(), "broken") {
			t.Errorf("failure %d is %v", n, failure)
		}
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := 0
	parallel.Each(ctx, []int{0}, 100, func(_, i int) {
		done++
		if i == 9 {
			cancel()
		}
	})
	if done != 10 {
		t.Errorf("%d items ran", done)
	}
}
