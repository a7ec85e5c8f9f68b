package child

import (
	"context"
	"errors"
	"io"
	"os"
	"time"
)

// Output is what a program wrote, and how it ended.
type Output struct {
	Stdout, Stderr []byte
	Exit           Exit
	// Flooded says that it was stopped for writing more than the limit.
	Flooded bool
}

// Run runs a program to its end, or until ctx ends or either stream passes limit bytes.
// What was written so far is returned with ctx's error too.
func Run(ctx context.Context, spec Spec, limit int) (out Output, err error) {
	var readers, writers [2]*os.File
	for i := range readers {
		if readers[i], writers[i], err = os.Pipe(); err != nil {
			return out, err
		}
		defer readers[i].Close()
		defer writers[i].Close()
	}
	spec.Stdout, spec.Stderr = writers[0], writers[1]
	p, err := Start(spec)
	if err != nil {
		return out, err
	}
	flooded, drained := make(chan struct{}, 2), make(chan struct{}, 2)
	for i, into := range []*[]byte{&out.Stdout, &out.Stderr} {
		writers[i].Close()
		go func() {
			if *into, _ = io.ReadAll(io.LimitReader(readers[i], int64(limit)+1)); len(*into) > limit {
				flooded <- struct{}{}
			}
			drained <- struct{}{}
		}()
	}
	select {
	case <-p.Exited():
	case <-flooded:
	case <-ctx.Done():
		err = ctx.Err()
	}
	stopped := p.Stop(0)
	// A process that escaped may hold the pipes open.
	abandon := time.AfterFunc(time.Second, func() { readers[0].Close(); readers[1].Close() })
	defer abandon.Stop()
	<-drained
	<-drained
	if stopped == nil {
		out.Exit = p.Wait()
	}
	out.Flooded = len(out.Stdout) > limit || len(out.Stderr) > limit
	out.Stdout, out.Stderr = out.Stdout[:min(len(out.Stdout), limit)], out.Stderr[:min(len(out.Stderr), limit)]
	return out, errors.Join(err, stopped)
}
