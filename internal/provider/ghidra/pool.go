package ghidra

import (
	"slices"
	"sync"
)

// mostIdle bounds the processes that wait for a question. Each takes a gigabyte or so, and
// one search of a firmware image can open dozens of programs.
const mostIdle = 3

// A pool is the processes that have answered, the one that did so last at the end.
type pool struct {
	mu       sync.Mutex
	attempts []*attempt
}

var running pool

func (p *pool) use(a *attempt) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.attempts = append(slices.DeleteFunc(p.attempts, func(other *attempt) bool { return other == a }), a)
}

func (p *pool) drop(a *attempt) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.attempts = slices.DeleteFunc(p.attempts, func(other *attempt) bool { return other == a })
}

// makeRoom ends the longest unused. Their lists stay in memory, and a later question about code starts them again.
func (p *pool) makeRoom() {
	p.mu.Lock()
	surplus := slices.Clone(p.attempts[:max(len(p.attempts)-mostIdle, 0)])
	p.mu.Unlock()
	for _, a := range surplus {
		select {
		case a.turn <- struct{}{}:
			a.retired = true
			a.owner.forget(a)
			_ = a.process.stop()
			<-a.turn
		default:
		}
	}
}
