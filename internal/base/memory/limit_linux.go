package memory

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"syscall"
)

// processLimit returns what the resource limits leave for the heap.
func processLimit() uint64 {
	var data, addresses syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil {
		return math.MaxUint64
	}
	// A limit on data also counts the runtime's tables, most of which are never touched. They grow with the heap.
	// About 175 MiB are in use, and more at times, since the runtime maps ahead of what it has counted.
	const tables, tableShare = 200 << 20, 2
	usable := data.Cur - min(data.Cur, tables+data.Cur/100*tableShare)
	if addresses.Cur == math.MaxUint64 {
		return usable
	}
	// The runtime reserves much more address space at the start.
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &pages)
	reserved := pages * uint64(os.Getpagesize())
	// It never gives any back, so gaps that are too small to use count as well.
	const usableShare = 60
	return min(usable, (addresses.Cur-min(reserved, addresses.Cur))/100*usableShare)
}

// savedDebug carries the user's own GODEBUG across the restart.
const savedDebug = "GODEBUG_BEFORE_REA"

// Prepare must come first in a program. A limit on data counts the pages that Go has freed, unless the runtime
// also takes away their permissions. It does so only if told at its start, so under such a limit this restarts the process.
func Prepare() {
	if saved, restarted := os.LookupEnv(savedDebug); restarted {
		// The programs that we start get the environment that we were given.
		_ = os.Unsetenv(savedDebug)
		_ = os.Unsetenv("GODEBUG")
		if saved != "" {
			_ = os.Setenv("GODEBUG", saved)
		}
		return
	}
	var data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil || data.Cur == math.MaxUint64 {
		return
	}
	self, err := os.Executable()
	if err != nil {
		return
	}
	own := os.Getenv("GODEBUG")
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GODEBUG=") })
	_ = syscall.Exec(self, os.Args, append(environment, savedDebug+"="+own, "GODEBUG=harddecommit=1,"+own)) // without it, only the margin is smaller
}
