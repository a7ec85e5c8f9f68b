package cli

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"rea/internal/analysis"
	"rea/internal/base/term"
)

const (
	progressInterval = 250 * time.Millisecond
	progressWidth    = 70
	clearLine        = "\r\x1b[K"
)

// showProgress keeps one status line on a terminal during long work, until stop is called.
func showProgress(ctx context.Context, w io.Writer) (_ context.Context, stop func()) {
	if !isTerminal(w) {
		return ctx, func() {}
	}
	var status atomic.Pointer[string]
	done, finished := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for erase := ""; ; {
			select {
			case <-done:
				fmt.Fprint(w, erase)
				return
			case <-ticker.C:
				if text := status.Load(); text != nil {
					erase = clearLine
					fmt.Fprint(w, clearLine, term.Clip(term.Escape(*text), progressWidth))
				}
			}
		}
	}()
	return analysis.WithProgress(ctx, func(text string) { status.Store(&text) }), func() {
		close(done)
		<-finished
	}
}
