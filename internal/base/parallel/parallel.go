// Package parallel spreads work over the cores without letting their number show in the result.
// A panic in one item of work is that item's error, as fault.Recover words it, and the others go on.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"rea/internal/base/fault"
)

// Workers returns the state of one worker for each core, up to limit.
func Workers[S any](limit int, create func() S) []S {
	workers := make([]S, min(runtime.GOMAXPROCS(0), limit))
	for i := range workers {
		workers[i] = create()
	}
	return workers
}

// run is the pool. Each worker takes items from next until there are none or ctx ends.
// The first worker runs on the caller's goroutine, so one worker alone starts none.
func run[S any](ctx context.Context, workers []S, next func() (int, bool), work func(S, int), failed func(int, error)) {
	one := func(worker S, i int) (err error) {
		defer fault.Recover(&err)
		work(worker, i)
		return nil
	}
	drain := func(worker S) {
		for i, more := next(); more && ctx.Err() == nil; i, more = next() {
			if err := one(worker, i); err != nil {
				failed(i, err)
			}
		}
	}
	if len(workers) == 0 {
		return
	}
	var others sync.WaitGroup
	defer others.Wait()
	for _, worker := range workers[1:] {
		others.Go(func() { drain(worker) })
	}
	drain(workers[0])
}

// A Failure is an item whose work panicked.
type Failure struct {
	Index int
	Err   error
}

// Each calls work for 0 to n-1, until ctx ends, and returns the failures by index. No two calls
// get one worker at the same time, so a worker can keep buffers from item to item.
func Each[S any](ctx context.Context, workers []S, n int, work func(worker S, i int)) []Failure {
	var taken atomic.Int64
	next := func() (int, bool) {
		i := int(taken.Add(1)) - 1
		return i, i < n
	}
	var failures []Failure
	var lock sync.Mutex
	run(ctx, workers[:min(len(workers), n)], next, work, func(i int, err error) {
		lock.Lock()
		defer lock.Unlock()
		failures = append(failures, Failure{i, err})
	})
	slices.SortFunc(failures, func(a, b Failure) int { return cmp.Compare(a.Index, b.Index) })
	return failures
}

// lookahead is how many results each worker may finish ahead of the consumer.
// It keeps the cores busy behind one slow item while bounding memory.
const lookahead = 64

type outcome[T any] struct {
	value T
	err   error
}

// Ordered runs work for 0 to n-1 on every core and hands each outcome to take, in
// order, until take returns false or ctx ends. No work is still running when it returns.
func Ordered[T any](
	ctx context.Context, n int,
	work func(ctx context.Context, i int) (T, error), take func(i int, value T, err error) bool,
) error {
	workers := Workers(n, func() struct{} { return struct{}{} })
	slots := make([]chan outcome[T], min(len(workers)*lookahead, n))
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
	next := func() (int, bool) {
		i, more := <-queue
		return i, more
	}
	produce := func(_ struct{}, i int) {
		value, err := work(ctx, i)
		slots[i%len(slots)] <- outcome[T]{value, err}
	}
	failed := func(i int, err error) { slots[i%len(slots)] <- outcome[T]{err: err} }
	running.Go(func() { run(ctx, workers, next, produce, failed) })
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
		if later := i + len(slots); later < n {
			queue <- later
		}
	}
	return nil
}
