package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// A Lazy is a value that is computed when first asked for. Unlike with sync.Once, a caller
// whose context ends stops waiting, and a computation that fails, panics or is cancelled is
// forgotten, so that the next caller tries again. The zero value is ready to use.
type Lazy[T any] struct {
	value atomic.Pointer[T]
	start sync.Once
	turn  chan struct{} // held while computing
}

// Get returns the value, computing it under the caller's context if there is none yet.
func (l *Lazy[T]) Get(ctx context.Context, compute func(context.Context) (T, error)) (T, error) {
	if value, done := l.Peek(); done {
		return value, nil
	}
	var none T
	l.start.Do(func() { l.turn = make(chan struct{}, 1) })
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	if value, done := l.Peek(); done {
		return value, nil
	}
	value, err := compute(ctx)
	if err != nil {
		return none, err
	}
	l.value.Store(&value)
	return value, nil
}

// Peek returns the value if it has been computed. It never waits.
func (l *Lazy[T]) Peek() (value T, done bool) {
	if stored := l.value.Load(); stored != nil {
		return *stored, true
	}
	return value, false
}
