package memory

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// trivial is a size that the budget's margin covers, so that small requests cost nothing.
const trivial = 1 << 20

// promised counts the bytes that were reserved and may not be on the heap yet.
var promised struct {
	sync.Mutex
	bytes int64
}

// A heap is one reading of the runtime's counters.
type heap struct {
	objects int64 // with the garbage that has not been collected
	live    int64 // at the end of the last collection
	held    int64 // from the system, with the free pages that have not been given back
	cycles  uint64
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"},
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return heap{objects: value(0), live: value(1), cycles: samples[2].Value.Uint64(), held: value(3) - value(4)}
}

// Reserve refuses work that needs more bytes than are left. Call release once they are allocated, or the work is done.
func Reserve(work string, bytes int) (release func(), err error) {
	if bytes < trivial {
		return func() {}, nil
	}
	promised.Lock()
	defer promised.Unlock()
	if int64(bytes) > Room() || !makeRoom(promised.bytes+int64(bytes)) {
		return nil, exceeded(work)
	}
	promised.bytes += int64(bytes)
	return func() {
		promised.Lock()
		defer promised.Unlock()
		promised.bytes -= int64(bytes)
	}, nil
}

// makeRoom tries ever costlier ways to leave that many bytes free.
func makeRoom(bytes int64) bool {
	// Free pages may be too scattered for one large block, which then comes on top of them.
	if now := readHeap(); now.objects+bytes <= Room() && now.held+bytes <= Budget() {
		return true
	}
	for {
		debug.FreeOSMemory()
		if readHeap().objects+bytes <= Room() {
			return true
		}
		if !reclaim() {
			return false
		}
	}
}

// Make is make for a slice whose size comes from a target.
func Make(work string, size int) ([]byte, error) {
	release, err := Reserve(work, size)
	if err != nil {
		return nil, err
	}
	defer release()
	return make([]byte, size), nil
}

// Clone is bytes.Clone within the budget.
func Clone(work string, data []byte) ([]byte, error) {
	clone, err := Make(work, len(data))
	copy(clone, data)
	return clone, err
}

// A Buffer collects output of unknown size. A write that would pass the budget fails.
type Buffer struct {
	Work string // what the output is of
	data []byte
}

func (b *Buffer) Write(more []byte) (int, error) {
	if need := len(b.data) + len(more); need > cap(b.data) {
		larger, err := Make(b.Work, need+need/2)
		if err != nil {
			return 0, err
		}
		b.data = larger[:copy(larger, b.data)]
	}
	b.data = append(b.data, more...)
	return len(more), nil
}

// Bytes returns what was written.
func (b *Buffer) Bytes() []byte { return b.data }
