package filesystem

import "sync"

// cachedBlocks is enough for neighbouring files, read on every core, to share their blocks.
const cachedBlocks = 32

// A cache keeps the blocks decoded last. It is safe for concurrent use.
type cache struct {
	mu     sync.Mutex
	blocks map[int]func() ([]byte, error)
	order  []int
}

func (c *cache) get(key int, decode func() ([]byte, error)) ([]byte, error) {
	c.mu.Lock()
	block := c.blocks[key]
	if block == nil {
		if c.blocks == nil {
			c.blocks = map[int]func() ([]byte, error){}
		}
		if len(c.order) == cachedBlocks {
			delete(c.blocks, c.order[0])
			c.order = c.order[1:]
		}
		block = sync.OnceValues(decode)
		c.blocks[key], c.order = block, append(c.order, key)
	}
	c.mu.Unlock()
	return block()
}
