// Package memory keeps the process within a budget. Go cannot recover from running out, so
// work is refused beforehand where its size is known, and stopped as it grows where it is not.
package memory

import (
	"math"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"rea/internal/base/fault"
)

// Setting names the budget, in mebibytes, among the settings.
const Setting = "memory.max_mib"

// Each of these is a percentage.
const (
	// machineShare of the machine's memory is the default budget, since other programs need the rest.
	machineShare = 75
	// liveShare of the budget may hold data that is in use. The rest gives the collector room to work.
	liveShare = 70
	// collectorShare of the budget is what the collector aims to stay under.
	collectorShare = 85
)

// overhead is what a control group counts besides the heap: the program and its stacks.
const overhead = 64 << 20

// leastBudget is enough to start and to report an error.
const leastBudget = 32 << 20

var (
	budget atomic.Int64
	// asked is the collector's limit from GOMEMLIMIT, which may be lower than ours.
	asked = sync.OnceValue(func() int64 { return debug.SetMemoryLimit(-1) })
	// ceiling is the budget past which the system would end the process.
	ceiling = sync.OnceValue(func() int64 {
		limit := processLimit()
		if group, err := memlimit.FromCgroup(); err == nil {
			limit = min(limit, group-min(group, overhead))
		}
		return max(int64(min(limit, math.MaxInt64/100)), leastBudget)
	})
	machine = sync.OnceValue(func() int64 {
		total, err := memlimit.FromSystem()
		if err != nil {
			return math.MaxInt64
		}
		return int64(total) / 100 * machineShare
	})
)

// Limit sets the budget in bytes; 0 takes it from the machine. It never exceeds the process's own limits.
func Limit(bytes int64) {
	if bytes == 0 {
		bytes = machine()
	}
	bytes = min(max(bytes, leastBudget), ceiling())
	if budget.Swap(bytes) != bytes {
		debug.SetMemoryLimit(min(asked(), bytes*collectorShare/100))
	}
}

// Budget returns the budget in bytes.
func Budget() int64 {
	if budget.Load() == 0 {
		Limit(0)
	}
	return budget.Load()
}

// Room returns how many bytes of data may be in use at once.
func Room() int64 { return Budget() * liveShare / 100 }

// exceeded is the refusal of some work.
func exceeded(work string) *fault.Error {
	e := fault.New(fault.ResourceConstraint, "%s would pass the memory budget of %d MiB", work, Budget()>>20)
	e.Details.Resource, e.Details.Constraint = "memory", Setting
	if Budget() == ceiling() {
		return e.Try("Ask about a smaller part, or close other targets. The budget is all that this process's memory limit allows.")
	}
	return e.Try("Ask about a smaller part, close other targets, or raise the budget with REA_MEMORY_MAX_MIB or the setting %s.", Setting)
}

// crowded is the refusal of work that may not be the cause.
func crowded(work string) *fault.Error {
	e := exceeded(work + " and the calls that ran beside it")
	e.Retryable = true
	return e.Try("Call again once the other calls have ended. If it then fails alone, ask about a smaller part.")
}

// Exceeded reports whether err is a refusal for want of memory. It says nothing of the input, so it must not be reported as damage.
func Exceeded(err error) bool {
	return err != nil && fault.From(err).Details.Constraint == Setting
}
