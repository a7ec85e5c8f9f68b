package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// processLimit returns what the resource limits leave for the heap.
func processLimit() uint64 {
	var data, addresses syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil {
		return math.MaxUint64
	}
	if addresses.Cur == math.MaxUint64 {
		return data.Cur
	}
	// The runtime reserves much address space for its tables at the start.
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &pages)
	reserved := pages * uint64(os.Getpagesize())
	return min(data.Cur, addresses.Cur-min(reserved, addresses.Cur))
}
