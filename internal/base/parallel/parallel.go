// Package parallel spreads work over the cores without letting their number show in the result.
package parallel

import (
	"context"
	"runtime"
	"sync"

	"rea/internal/base/fault"
)

// lookahead is how many results each worker may finish ahead of the consumer.
// It keeps the cores busy behind one slow item while bounding memory.
const lookahead = 64

type outcome[T any] struct {
	value T
	err   error
}

// Ordered runs work for 0 to n-1 on every core and hands each outcome to take, in
// order, until take returns false or ctx ends. A panic in work is that item's error.
// No work is still running when it returns.
func Ordered[T any](ctx context.Context, n int, work func(ctx context.Context, i int) (T, error), take func(i int, value T, err error) bool) error {
	workers := min(runtime.GOMAXPROCS(0), n)
	slots := make([]chan outcome[T], min(workers*lookahead, n))
	queue := make(chan int, len(slots))
	for i := range slots {
		slots[i] = make(chan outcome[T], 1)
		queue <- i
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer func() {
		cancel()
		close(queue)
		running.Wait()
	}()
	for range workers {
		running.Go(func() {
			for i := range queue {
				if ctx.Err() != nil {
					return
				}
				value, err := guarded(ctx, i, work)
				slots[i%len(slots)] <- outcome[T]{value, err}
			}
		})
	}
	for i := range n {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case done := <-slots[i%len(slots)]:
			if err := ctx.Err(); err != nil {
				return err
			}
			if !take(i, done.value, done.err) {
				return nil
			}
		}
		if next := i + len(slots); next < n {
			queue <- next
		}
	}
	return nil
}

func guarded[T any](ctx context.Context, i int, work func(context.Context, int) (T, error)) (value T, err error) {
	defer fault.Recover(&err)
	return work(ctx, i)
}
