// Package decomp turns a discovered function into C.
//
// Function runs the SSA passes, and generate.go then takes the result through these steps:
//
//  1. text.go picks the string literals, and package infer the types;
//  2. signature.go and frame.go make the parameters and the locals in memory, and callees.go types what is called;
//  3. blocks.go writes each block's statements, with expr.go for values and address.go for what they point to;
//  4. body.go has the blocks structured, nest.go writes that as C, and package tidy shortens it;
//  5. variables.go names the variables, and marks.go and omitted.go say where the C may differ from the code.
package decomp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"rea/internal/base/parallel"
	"rea/internal/native/csyntax"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types"
	"rea/internal/native/types/ctype"
)

// A Decompiler decompiles the functions of one program. It is safe for concurrent use.
type Decompiler struct {
	Program *program.Program
	// Declarations are those that do not depend on annotations.
	Declarations types.Sources
	// Examined, if set before the first use, is what their libraries show of the imports.
	Examined proto.Examined
	// Inspect, if set before the first use, sees each function after each pass.
	Inspect func(pass string, f *ssa.Func)

	recovered   parallel.Lazy[*proto.Table]
	prototypes  *proto.Table // its value, for the code that runs after Prototypes
	reaches     sync.Map     // reachKey to []int64
	namesOnce   sync.Once
	names       map[string]int
	importNames map[string]string // by symbol
}

// New prepares to decompile p. It costs nothing until the first function is asked for.
func New(p *program.Program) *Decompiler {
	return &Decompiler{
		Program:      p,
		Declarations: types.Of(p),
	}
}

// Annotations are what the user has said about the program. A nil value says nothing.
type Annotations interface {
	// Name returns the user's name for a function or a global, or "".
	Name(address uint64) string
	// Bearers counts the user's names of which Identifier makes identifier.
	Bearers(identifier string) int
	// Comments returns the comment above, and the one beside, the code at address.
	Comments(address uint64) (above, beside string)
	// Type returns the declared type of a function or a global, or nil.
	Type(address uint64) *ctype.Type
	// Variable returns the name and type given to the variable with Variable.ID id; either may be unset.
	Variable(function uint64, id string) (string, *ctype.Type)
}

// A Result is one function's pseudocode.
type Result struct {
	Code      string // a C definition, after the structs that it uses; ends in a newline
	Signature string // its first line, without the brace
	Tokens    []csyntax.Token
	// Syntax is the function as a tree, or nil for a Fallback.
	Syntax    *csyntax.Function
	Variables []Variable
	// Fallback says that a pass gave up and Code is a commented listing.
	Fallback bool
	// Unmodelled holds the addresses of instructions shown as unmodelled("...").
	Unmodelled  []uint64
	Limitations []string
}

// A Variable is a parameter or a local.
type Variable struct {
	ID        string // what annotations know it by, whatever its name and type
	Name      string
	Type      string
	Parameter bool
	Storage   string // a register, "stack", or "" for a temporary
	Offset    int64  // from the stack pointer on entry, when Storage is "stack"
}

// Prototypes recovers every function's prototype, once.
func (d *Decompiler) Prototypes(ctx context.Context) (*proto.Table, error) {
	return d.recovered.Get(ctx, func(ctx context.Context) (_ *proto.Table, err error) {
		d.prototypes, err = proto.Recover(ctx, d.Program, types.ByName(d.Program), d.Examined)
		return d.prototypes, err
	})
}

// The work limits: a larger function is listed instead.
const (
	maxBlocks = 40_000
	maxBytes  = 2 << 20
)

// obstacle returns why fn is not even attempted, or "".
func obstacle(fn program.Function) string {
	var bytes uint64
	for _, b := range fn.Blocks() {
		bytes += b.End() - b.Start()
	}
	switch {
	case fn.NumBlocks() == 0:
		return "it has no code in the file"
	case fn.NumBlocks() > maxBlocks || bytes > maxBytes:
		return fmt.Sprintf("it exceeds the work limit of %d blocks or %d bytes", maxBlocks, maxBytes)
	}
	return ""
}

// Function decompiles fn. It fails only when ctx ends: a function that defeats
// the decompiler gives a Fallback result.
func (d *Decompiler) Function(ctx context.Context, fn program.Function, notes Annotations) (*Result, error) {
	return d.decompile(ctx, fn, notes, false)
}

// Exact is Function with nothing left out for the reader's sake. It is what is checked.
func (d *Decompiler) Exact(ctx context.Context, fn program.Function, notes Annotations) (*Result, error) {
	return d.decompile(ctx, fn, notes, true)
}

// Exportable is Exact without MSVC's C++ handlers, which are marked instead. Only g++ takes
// the statements of C in C++, and its code cannot catch what MSVC's throws.
func (d *Decompiler) Exportable(ctx context.Context, fn program.Function, notes Annotations) (*Result, error) {
	w, err := d.view(ctx, notes)
	if err != nil {
		return nil, err
	}
	w.exports = true
	return w.write(fn, true)
}

func (d *Decompiler) decompile(ctx context.Context, fn program.Function, notes Annotations, exact bool) (*Result, error) {
	w, err := d.view(ctx, notes)
	if err != nil {
		return nil, err
	}
	return w.write(fn, exact)
}

func (w *view) write(fn program.Function, exact bool) (result *Result, err error) {
	d, ctx := w.Decompiler, w.ctx
	if reason := obstacle(fn); reason != "" {
		return w.listing(fn, reason), nil
	}
	defer func() {
		// One function that breaks a pass must not take the others with it.
		// A pass that was cut short may also leave what the next cannot take.
		switch cause := recover(); {
		case cause == nil:
		case ctx.Err() != nil:
			result, err = nil, ctx.Err()
		default:
			if d.Inspect != nil {
				cause = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
			result, err = w.listing(fn, fmt.Sprintf("of an internal error: %v", cause)), nil
		}
	}()
	w.isExact = exact
	for _, w.plan = range w.plans(fn, exact) {
		result, err = w.attempt(fn)
		if !errors.Is(err, ssa.ErrNotFolded) {
			break
		}
	}
	if err == nil && !exact && w.foldsTextAway(fn, result) {
		return d.decompile(ctx, fn, w.notes, true)
	}
	if _, isMissing := errors.AsType[*ssa.UnaccountedError](err); isMissing || errors.Is(err, ssa.ErrTooLarge) {
		return w.listing(fn, err.Error()), nil
	}
	return result, err
}

// attempt decompiles fn under the view's plan for its exceptions.
func (w *view) attempt(fn program.Function) (*Result, error) {
	f, err := ssa.New(w.ctx, w.Program, fn, w, ssa.Passes, w.Inspect)
	if err != nil {
		return nil, err
	}
	// The user's types are kept by the keys of variables, which only a first attempt gives.
	g := w.generate(f, nil, nil)
	if retyped := g.userTypes(); len(retyped) > 0 {
		g = w.generate(f, retyped, g)
	}
	if err := cmp.Or(w.ctx.Err(), g.failure); err != nil {
		return nil, err
	}
	if err := g.auditCalls(); err != nil {
		return nil, err
	}
	w.written = f
	return g.finish(), nil
}

func (d *Decompiler) view(ctx context.Context, notes Annotations) (*view, error) {
	if _, err := d.Prototypes(ctx); err != nil {
		return nil, err
	}
	if notes == nil {
		notes = noNotes{}
	}
	return d.newView(ctx, notes, 0), nil
}

// finish adds the comments and the marks, and prints the function.
func (g *generator) finish() *Result {
	g.addComments()
	g.labelEnumerators()
	g.out.Marks = g.signatureMarks()
	g.out.NoExcept = g.isNoExcept()
	omitted := g.markOmissions()
	var p, head csyntax.Printer
	for _, t := range g.out.Structs {
		p.Record(t, g.model)
	}
	p.Function(g.out)
	head.Signature(g.out)
	slices.Sort(g.unmodelled)
	r := &Result{
		Code:       p.String(),
		Signature:  head.String(),
		Tokens:     p.Tokens,
		Syntax:     g.out,
		Unmodelled: slices.Compact(g.unmodelled),
	}
	for _, v := range g.named {
		r.Variables = append(r.Variables, g.describe(v))
	}
	if len(r.Unmodelled) > 0 {
		r.Limitations = append(r.Limitations, unmodelledLimitation)
	}
	r.Limitations = slices.Concat(r.Limitations, limitationsOf(p.Marks), omitted, g.cleanupNotes())
	return r
}

func (g *generator) describe(v *csyntax.Var) Variable {
	isParameter := slices.Contains(g.out.Params, v)
	x := Variable{ID: v.Key, Name: v.Name, Type: v.Type.String(), Parameter: isParameter, Storage: v.Register}
	// A parameter is where it arrives, even if it is then kept in the frame.
	arrivesInRegister := isParameter && v.Register != ""
	if v.InFrame && !arrivesInRegister {
		x.Storage, x.Offset = "stack", v.Offset
	}
	return x
}
