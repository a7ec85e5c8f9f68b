package container

import (
	"cmp"
	"context"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"rea/internal/base/fault"
)

// freeBytes may be expanded whatever the ratio, since small images are often mostly padding.
const freeBytes = 64 << 20

// Limits bound what one call may unpack. A zero field takes its default.
type Limits struct {
	MaxBytes   int `json:"max_expanded_bytes,omitzero" min:"1" help:"All expanded bytes together; by default 4 GiB."`
	MaxRatio   int `json:"max_ratio,omitzero" min:"1" max:"1000000" help:"Expanded bytes per byte of input, after the first 64 MiB; by default 100."`
	MaxEntries int `json:"max_entries,omitzero" min:"1" help:"Entries at all levels; by default 1000000."`
	MaxDepth   int `json:"max_depth,omitzero" min:"1" max:"64" help:"Containers within containers; by default 12."`
	done       <-chan struct{}
}

// Until returns the limits for work that stops when done is closed.
func (l Limits) Until(done <-chan struct{}) Limits {
	l.done = done
	return l
}

// A Budget is what is left of the limits. It is safe for concurrent use, and once a
// limit is passed it stays passed, so a reader that carries on cannot hide the refusal.
type Budget struct {
	Limits
	input, spent, entries atomic.Int64
	refusal               atomic.Pointer[fault.Error]
}

// NewBudget completes limits from the environment and the defaults.
func NewBudget(limits Limits) *Budget {
	b := &Budget{}
	setting := func(given int, name string, otherwise int) int {
		text := os.Getenv(variable(name))
		value, err := strconv.Atoi(text)
		if text != "" && (err != nil || value < 1) {
			b.refusal.Store(fault.New(fault.ConfigurationInvalid, "%s is %q", variable(name), text).Try("Set it to a positive integer, or unset it."))
		}
		return cmp.Or(given, max(value, 0), otherwise)
	}
	b.Limits = Limits{
		setting(limits.MaxBytes, "max_expanded_bytes", 4<<30), min(setting(limits.MaxRatio, "max_ratio", 100), 1e6),
		setting(limits.MaxEntries, "max_entries", 1_000_000), setting(limits.MaxDepth, "max_depth", 12), limits.done,
	}
	return b
}

// Outlast undoes Until, for content that is kept after the work has ended. The budget must not be shared yet.
func (b *Budget) Outlast() { b.done = nil }

func variable(limit string) string { return "REA_ARTIFACT_" + strings.ToUpper(limit) }

// Err returns the refusal, if a limit has been passed or the work was stopped.
func (b *Budget) Err() error {
	select {
	case <-b.done:
		b.refusal.CompareAndSwap(nil, fault.From(context.Canceled))
	default:
	}
	if e := b.refusal.Load(); e != nil {
		return e
	}
	return nil
}

func (b *Budget) refuse(limit, format string, value int) error {
	e := fault.New(fault.ResourceConstraint, format+", and may be a decompression bomb", value).
		Try("If you trust the file, raise %s in artifact_limits, or set %s.", limit, variable(limit))
	e.Details.Resource, e.Details.Constraint = "memory", limit
	b.refusal.CompareAndSwap(nil, e)
	return b.Err()
}

// Grant counts bytes read from disk, which the ratio is measured against.
func (b *Budget) Grant(size int) { b.input.Add(int64(size)) }

// Reset forgets what was expanded, for a caller that has let go of it and reads it again.
func (b *Budget) Reset() {
	b.spent.Store(0)
	b.entries.Store(0)
}

// Spend counts bytes that are about to be expanded.
func (b *Budget) Spend(size int) error {
	if size < 0 || size > b.MaxBytes || b.spent.Add(int64(size)) > int64(b.MaxBytes) {
		return b.refuse("max_expanded_bytes", "the content expands to more than %d bytes", b.MaxBytes)
	}
	return b.Ratio(int(b.spent.Load()), int(b.input.Load()))
}

// Ratio refuses output that is out of all proportion to the input it came from.
func (b *Budget) Ratio(output, input int) error {
	if output > freeBytes+b.MaxRatio*input {
		return b.refuse("max_ratio", "the content expands to more than %d times its size", b.MaxRatio)
	}
	return b.Err()
}

// Enter refuses a container that lies too deep in others.
func (b *Budget) Enter(depth int) error {
	if depth > b.MaxDepth {
		return b.refuse("max_depth", "the content is nested more than %d containers deep", b.MaxDepth)
	}
	return b.Err()
}

func (b *Budget) countEntry() error {
	if b.entries.Add(1) > int64(b.MaxEntries) {
		return b.refuse("max_entries", "the content has more than %d entries", b.MaxEntries)
	}
	return b.Err()
}
