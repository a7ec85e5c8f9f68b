package memory

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

const (
	watchInterval = 5 * time.Millisecond
	// idleDelay is how long no work must run before its garbage is given back to the system.
	idleDelay = time.Second
	// idleGarbage is the least garbage that is worth a collection of its own.
	idleGarbage = 32 << 20
)

var (
	reclaimers sync.Map // of *func() bool
	watched    atomic.Int64
	idle       = sync.OnceValue(func() *time.Timer { return time.AfterFunc(idleDelay, tidy) })
	tidied     atomic.Int64 // the heap's size after the last release
)

// OnPressure registers a way to drop something that can be made again. It reports whether it
// dropped anything, and must not reserve memory.
func OnPressure(drop func() bool) (unregister func()) {
	reclaimers.Store(&drop, nil)
	return func() { reclaimers.Delete(&drop) }
}

func reclaim() (dropped bool) {
	for key := range reclaimers.Range {
		if drop, ok := key.(*func() bool); ok && (*drop)() {
			dropped = true
		}
	}
	return dropped
}

// Watch returns a context that ends, with the refusal as its cause, if the data in use outgrows the
// budget. The heap cannot say whose data that is, so all the work that is running then ends.
func Watch(ctx context.Context, work string) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	watched.Add(1)
	go func() {
		if outgrows(ctx) {
			cancel(exceeded(work))
		}
	}()
	return ctx, func() {
		cancel(nil)
		if Exceeded(context.Cause(ctx)) {
			Release()
		}
		watched.Add(-1)
		idle().Reset(idleDelay)
	}
}

// outgrows returns when the budget is passed, or false when ctx ends.
func outgrows(ctx context.Context) bool {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	first := readHeap()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-ticker.C:
		}
		now := readHeap()
		// A measure from before the work began may count what has since been freed.
		tooMuchLive := now.cycles > first.cycles && now.live > Room()
		collectorLags := now.objects > Budget()
		if !tooMuchLive && !collectorLags {
			continue
		}
		if !reclaim() && tooMuchLive {
			return true
		}
		runtime.GC()
	}
}

// Release gives free memory back to the system now.
func Release() {
	debug.FreeOSMemory()
	tidied.Store(readHeap().objects)
}

func tidy() {
	if watched.Load() == 0 && readHeap().objects > tidied.Load()+idleGarbage {
		Release()
	}
}
