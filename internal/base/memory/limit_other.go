//go:build !linux

package memory

import "math"

// processLimit returns no limit, since only Linux holds the heap to one.
func processLimit() uint64 { return math.MaxUint64 }

// Prepare has nothing to do where no limit is in force.
func Prepare() {}
