package memory

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"slices"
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
	reclaimers sync.Map     // of *func() bool
	watches    sync.Map     // of *watch
	unwinding  atomic.Int64 // counts the work that was refused and has not stopped yet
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
// Precious work, which cannot be done again, ends only if no other kind is running.
func Watch(ctx context.Context, work string, precious bool) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &watch{work: work, precious: precious, cancel: cancel, stopped: make(chan struct{})}
	watches.Store(w, nil)
	go func() {
		for w.outgrows() && w.state.Load() == running {
			refuseAll(nil)
		}
	}()
	return ctx, func() {
		// It counts as running until its memory is free, or precious work would be blamed for that.
		defer watches.Delete(w)
		close(w.stopped)
		cancel(nil)
		if !w.state.CompareAndSwap(running, ended) {
			unwinding.Add(-1)
			// Analysis that was stopped midway is not to be built on, and the next call needs the room.
			ReleaseAll()
		}
		idle().Reset(idleDelay)
	}
}

type watch struct {
	work     string
	precious bool
	cancel   context.CancelCauseFunc
	stopped  chan struct{}
	state    atomic.Int32
}

// The states of a watch.
const (
	running = iota
	refused
	ended
)

// refuseAll ends the watched work. The refusal, which may be nil, says more about the cause, but of whose work is not known.
func refuseAll(refusal error) {
	var all []*watch
	for key := range watches.Range {
		if w, ok := key.(*watch); ok {
			all = append(all, w)
		}
	}
	isAlone := len(all) == 1
	allPrecious := !slices.ContainsFunc(all, func(w *watch) bool { return !w.precious })
	for _, w := range all {
		if w.precious && !allPrecious || !w.state.CompareAndSwap(running, refused) {
			continue
		}
		if isAlone {
			w.cancel(cmp.Or(refusal, error(exceeded(w.work))))
		} else {
			w.cancel(crowded(w.work))
		}
		unwinding.Add(1)
	}
}

// outgrows returns when the budget is passed, or false when the work stops. Work that was cancelled may still allocate.
func (w *watch) outgrows() bool {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	first := readHeap()
	for {
		select {
		case <-w.stopped:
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

// ReleaseAll is Release, after dropping all that can be made again.
func ReleaseAll() {
	reclaim()
	Release()
}

// Release gives free memory back to the system now.
func Release() {
	debug.FreeOSMemory()
	tidied.Store(readHeap().objects)
}

func tidy() {
	for range watches.Range {
		return
	}
	if readHeap().objects > tidied.Load()+idleGarbage {
		Release()
	}
}
