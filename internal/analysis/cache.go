package analysis

import (
	"sync"
	"unsafe"
)

// cacheBytes holds the pseudocode of a few megabytes of machine code.
const cacheBytes = 64 << 20

// A Cache keeps pseudocode, so that a second search or the expansion of a fold costs nothing.
// When full it starts again, which is crude but keeps what was asked for last.
type Cache struct {
	mu    sync.Mutex
	code  map[Address]*Pseudocode
	bytes int
}

// Get returns nil for a function that it does not hold.
func (c *Cache) Get(entry Address) *Pseudocode {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.code[entry]
}

// Put keeps a function's code.
func (c *Cache) Put(entry Address, code *Pseudocode) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.code == nil || c.bytes > cacheBytes {
		c.code, c.bytes = map[Address]*Pseudocode{}, 0
	}
	c.code[entry] = code
	c.bytes += len(code.Code) + cap(code.Mentions)*int(unsafe.Sizeof(Mention{})) + len(code.Variables)*int(unsafe.Sizeof(Variable{}))
}
