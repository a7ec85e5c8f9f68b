package ssa

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rea/internal/native/program"
	"rea/internal/native/proto"
)

// An Environment answers what one function cannot know of the others.
type Environment interface {
	Prototype(fn program.Function) *proto.Prototype
	SiteAt(fn program.Function, pc uint64, tail bool) proto.Site
	// Reach is Func.Reach of another function, or 0.
	Reach(fn program.Function, param int) int64
	// StackObjects returns the variables that debug data places in the frame.
	StackObjects(fn program.Function) []Span
}

func (f *Func) reachOfCallee(fn program.Function, param int) int64 {
	if !fn.Exists() {
		return 0
	}
	return f.env.Reach(fn, param)
}

// A Pass is one step from lifted code towards source.
type Pass struct {
	Name string
	Run  func(*Func)
}

// FramePasses build the function and settle its calls and its stack.
var FramePasses = []Pass{
	{"build", (*Func).build},
	{"fold", (*Func).fold},
	{"addresses", (*Func).findAddresses},
	{"variadic", (*Func).resolveVariadic},
	{"arguments", (*Func).settleArguments},
	{"promote", (*Func).promote},
}

// Passes is the whole pipeline.
var Passes = slices.Concat(FramePasses, []Pass{
	{"optimise", (*Func).optimise},
	{"addresses", (*Func).findAddresses},
	{"switches", (*Func).recoverSwitches},
	{"signature", func(f *Func) { f.narrowArguments(); f.cleanup(); f.settleResult() }},
	{"returns", (*Func).separateReturns},
	{"counters", (*Func).countItems},
	{"optimise", (*Func).optimise},
	{"idioms", (*Func).recoverBlockOperations},
	{"result", (*Func).findResultInMemory},
	{"reroll", (*Func).reroll},
	{"fold", (*Func).fold},
	{"regions", (*Func).findRegions},
	{"rooms", (*Func).sizeGuessedResults},
	{"zeros", (*Func).useKnownZeros},
	{"calls", (*Func).settleCalls},
	{"steps", (*Func).testSteppedValue},
	{"repeat", (*Func).repeatCheapValues},
	{"loads", (*Func).sinkLoads},
	{"sink", (*Func).sink},
	{"edges", (*Func).prepareEdges},
	{"inline", (*Func).inline},
	{"coalesce", (*Func).coalesce},
	{"copies", (*Func).repeatSteps},
})

// maxRounds bounds each group of passes that runs until nothing changes.
const maxRounds = 8

// These bound what is made for one function, and with that its time and memory.
const (
	maxValues = 1 << 20
	maxPhis   = 100_000
)

func (f *Func) tooLarge() bool { return f.nextID > maxValues || f.phis > maxPhis }

// ErrTooLarge says that a function exceeds the work limit.
var ErrTooLarge = errors.New("it exceeds the work limit of a million operations or 100,000 merges of values")

// outgrown is the panic that leaves a pass as soon as the function is too large.
type outgrown struct{}

// New runs passes on fn. after, unless nil, sees the function after each.
func New(ctx context.Context, p *program.Program, fn program.Function, env Environment, passes []Pass, after func(pass string, f *Func)) (_ *Func, err error) {
	defer func() {
		cause := recover()
		if _, stopped := cause.(outgrown); stopped {
			err = ErrTooLarge
		} else if cause != nil {
			panic(cause)
		}
	}()
	prototype := env.Prototype(fn)
	f := &Func{
		Program: p, Source: fn, Spec: p.Platform.Spec, Prototype: prototype, env: env, word: p.Image.PointerSize,
		Params: slices.Clone(prototype.Params), Results: slices.Clone(prototype.Results), leaves: map[leaf]*Value{},
		cancelled: func() bool { return ctx.Err() != nil },
	}
	for _, pass := range passes {
		if err := ctx.Err(); err != nil {
			return nil, fmt.Errorf("decompiling %s: %w", fn.Name(), err)
		}
		f.changed = false
		made := f.nextID
		// A rule may make a value and then not use it.
		if pass.Run(f); f.changed || f.nextID != made && f.Variables == nil {
			f.cleanup()
		}
		if f.tooLarge() {
			return nil, ErrTooLarge
		}
		if after != nil {
			after(pass.Name, f)
		}
	}
	return f, ctx.Err()
}

// fold is one round of the rewrites that keep every bit of every value.
func (f *Func) fold() {
	f.step((*Func).removeRedundantPhis)
	f.step(func(f *Func) {
		edges := f.countEdges()
		if f.simplify(); f.countEdges() != edges {
			f.order()
		}
	})
	f.step((*Func).tidyFlow)
}

func (f *Func) countEdges() (n int) {
	for _, b := range f.Blocks {
		n += len(b.Succs)
	}
	return n
}

// step runs a transformation and cleans up if it changed anything.
func (f *Func) step(run func(*Func)) bool {
	if f.tooLarge() || f.cancelled() {
		return false
	}
	before := f.changed
	f.changed = false
	run(f)
	changed := f.changed
	if changed {
		f.cleanup()
	}
	f.changed = before || changed
	return changed
}

// promote repeats, since a promoted cell may have held the only pointer to another.
func (f *Func) promote() {
	for round := range 4 {
		// The stack pointer may be saved in a cell, so its marks stay for one round.
		promoted := f.step((*Func).promoteFrame)
		if promoted {
			f.fold()
		}
		if round == 0 {
			f.step((*Func).resolveStackPointer)
		} else if !promoted {
			break
		}
	}
	f.changed = false
}

func (f *Func) optimise() {
	for range maxRounds {
		f.changed = false
		f.step((*Func).narrow)
		f.fold()
		f.step((*Func).shrinkPhis)
		f.step((*Func).splitLanes)
		if !f.changed {
			return
		}
	}
	f.fold()
}

func (f *Func) separateReturns() {
	for range maxRounds {
		if !f.step((*Func).splitReturns) {
			return
		}
		f.step((*Func).tidyFlow)
	}
}

// prepareEdges gives every phi a predecessor that can hold its copies.
func (f *Func) prepareEdges() {
	for _, b := range f.Blocks {
		if len(b.Phis) == 0 {
			continue
		}
		f.groupPredecessors(b)
		for _, p := range b.Preds {
			if len(p.Succs) > 1 {
				f.splitEdge(p, b)
			}
		}
	}
	f.order()
	f.findLoops()
	f.findKnownZeros()
}
