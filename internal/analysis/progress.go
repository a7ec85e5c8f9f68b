package analysis

import (
	"context"
	"fmt"
)

type progressKey struct{}

// WithProgress returns a context whose work is reported to listen, perhaps from several goroutines.
func WithProgress(ctx context.Context, listen func(status string)) context.Context {
	return context.WithValue(ctx, progressKey{}, listen)
}

// Progress says what long work is doing now. Listeners limit the rate.
func Progress(ctx context.Context, format string, args ...any) {
	if listen, ok := ctx.Value(progressKey{}).(func(string)); ok {
		listen(fmt.Sprintf(format, args...))
	}
}
