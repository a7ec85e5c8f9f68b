package invoke

import (
	"fmt"
	"math/bits"
)

// A heap hands out addresses upwards, and reuses a freed block for the next request of its size.
type heap struct {
	start, top, end uint64
	sizes           map[uint64]uint64   // of live blocks, as requested
	freed           map[uint64][]uint64 // by rounded size
}

func newHeap(start, end uint64) heap {
	return heap{start, start, end, map[uint64]uint64{}, map[uint64][]uint64{}}
}

func (h *heap) holds(address uint64) bool { return address >= h.start && address < h.top }

func rounded(size uint64) uint64 { return alignUp(size+1, 16) }

// reserve gives zeros that are never freed, or 0.
func (h *heap) reserve(size uint64) uint64 {
	if size >= h.end-h.top {
		return 0
	}
	h.top += rounded(size)
	return h.top - rounded(size)
}

func (c *call) allocate(size, alignment uint64) uint64 {
	h, address := &c.heap, uint64(0)
	switch blocks := h.freed[rounded(size)]; {
	case size > span || alignment > span:
	case alignment > 16:
		address = alignUp(h.reserve(size+alignment), alignment)
	case len(blocks) > 0:
		address, h.freed[rounded(size)] = blocks[len(blocks)-1], blocks[:len(blocks)-1]
		c.fill(address, 0, size)
	default:
		address = h.reserve(size)
	}
	if address == 0 {
		c.setErrno(errNoMemory)
		return 0
	}
	h.sizes[address] = size
	return address
}

func (c *call) release(address uint64) uint64 {
	size, live := c.heap.sizes[address]
	if live {
		delete(c.heap.sizes, address)
		c.heap.freed[rounded(size)] = append(c.heap.freed[rounded(size)], address)
	} else if address != 0 {
		c.halt(Aborted, fmt.Sprintf("%s of %#x, which is not allocated", c.name, address))
	}
	return 0
}

func (c *call) reallocate(old, size uint64) uint64 {
	oldSize, live := c.heap.sizes[old]
	switch {
	case old != 0 && (!live || size == 0):
		return c.release(old)
	case live && size < span && rounded(size) == rounded(oldSize):
		c.heap.sizes[old] = size
		return old
	}
	address := c.allocate(size, 0)
	if address != 0 {
		c.put(address, c.bytes(old, min(size, oldSize)))
		c.release(old)
	}
	return address
}

func (c *call) duplicate(text []byte) uint64 {
	address := c.allocate(uint64(len(text))+1, 0)
	if address != 0 {
		c.putText(address, text)
	}
	return address
}

func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return unbounded
}

func addHeap(l library) {
	l.stateful("malloc _Znwm _Znam _Znwj _Znaj _Znwy _Znay runtime.mallocgc", func(c *call) uint64 {
		return c.allocate(c.arg(), 0)
	})
	l.stateful("calloc", func(c *call) uint64 { return c.allocate(product(c.arg(), c.arg()), 0) })
	l.stateful("realloc", func(c *call) uint64 { return c.reallocate(c.arg(), c.arg()) })
	l.stateful("reallocarray", func(c *call) uint64 { return c.reallocate(c.arg(), product(c.arg(), c.arg())) })
	l.stateful("free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdlPvy", func(c *call) uint64 { return c.release(c.arg()) })
	l.stateful("aligned_alloc memalign", func(c *call) uint64 {
		alignment := c.arg()
		return c.allocate(c.arg(), alignment)
	})
	l.stateful("posix_memalign", func(c *call) uint64 {
		result, alignment := c.arg(), c.arg()
		address := c.allocate(c.arg(), alignment)
		if address == 0 {
			return errNoMemory
		}
		c.storeWord(result, address)
		return 0
	})
	l.stateful("malloc_usable_size malloc_size _msize", func(c *call) uint64 { return c.heap.sizes[c.arg()] })
	l.stateful("strdup _strdup __strdup", func(c *call) uint64 { return c.duplicate(c.stringArg()) })
	l.stateful("strndup __strndup", func(c *call) uint64 { return c.duplicate(c.text(c.arg(), c.arg())) })
}
