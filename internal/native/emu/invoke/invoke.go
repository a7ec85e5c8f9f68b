// Package invoke runs one function of a program on the IR interpreter, with the
// common calls into the C library modelled.
package invoke

import (
	"context"
	"fmt"

	"rea/internal/native/emu"
	"rea/internal/native/program"
)

// A Kind is the type of an argument.
type Kind uint8

// The kinds of argument. A Go function gets a String as pointer and length, and a Buffer as a slice.
const (
	Integer Kind = iota
	Float
	String // a pointer to Bytes and a terminating zero
	Buffer // a pointer to Bytes
)

// An Argument is one value to pass.
type Argument struct {
	Kind Kind
	// Size is 1, 2, 4 or 8 for an Integer, by default that of a pointer, and 4 or 8 for a Float, by default 8.
	Size    int
	Integer uint64
	Float   float64
	Bytes   []byte
	// Register names where the argument goes when the convention does not say:
	// "ecx" for thiscall, "x8" for a large result.
	Register string
}

// A Request says what to run.
type Request struct {
	Entry     uint64
	Arguments []Argument
	// MaxSteps bounds the instructions run; 0 means emu.DefaultMaxSteps.
	MaxSteps uint64
	// Initialize runs the image's initialisers first. They count against MaxSteps.
	Initialize bool
}

// The reasons to stop that this package adds to emu's.
const (
	UnmodelledCall emu.Reason = "unmodelled_call"
	Exited         emu.Reason = "exited"
	Aborted        emu.Reason = "aborted"
	Cancelled      emu.Reason = "cancelled"
)

// Limits on a request.
const (
	MaxArguments     = 64
	MaxArgumentBytes = 64 << 20 // all strings and buffers together
)

// A RequestError says why a request cannot be run.
type RequestError struct {
	Argument int // the index of the one at fault, or -1
	Problem  string
}

func (e *RequestError) Error() string {
	if e.Argument < 0 {
		return e.Problem
	}
	return fmt.Sprintf("argument %d: %s", e.Argument, e.Problem)
}

// Run calls a function. Whatever the function does, faults included, is in the
// Result; the error is a *RequestError or the context's.
func Run(ctx context.Context, prog *program.Program, request Request) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if segment := prog.Image.SegmentAt(request.Entry); segment == nil || !segment.Executable {
		return nil, &RequestError{-1, fmt.Sprintf("%#x is not in executable memory", request.Entry)}
	}
	f := prog.FunctionAt(request.Entry)
	p, err := newProcess(ctx, prog, prog.Platform.Convention(f.Exists() && f.Go()), request.Entry)
	if err != nil {
		return nil, err
	}
	if err := p.validate(request.Arguments); err != nil {
		return nil, err
	}
	if request.MaxSteps != 0 {
		p.MaxSteps = request.MaxSteps
	}
	var stop *emu.Stop
	for i := 0; request.Initialize && stop == nil && i < len(prog.Image.Initializers); i++ {
		stop = p.Run(prog.Image.Initializers[i])
	}
	p.pass(request.Arguments)
	if stop == nil {
		stop = p.Run(request.Entry)
	}
	if stop != nil && stop.Reason == Cancelled {
		return nil, ctx.Err()
	}
	return p.result(stop), nil
}
