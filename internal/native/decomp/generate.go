package decomp

import (
	"fmt"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/infer"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// A generator writes one function's C.
type generator struct {
	*view
	f          *ssa.Func
	program    *program.Program
	image      *image.Image
	model      ctype.DataModel
	word       int
	signedChar bool
	types      *infer.Types
	out        *csyntax.Function

	variables  []*csyntax.Var // by ssa.Value.Var
	frame      []*csyntax.Var
	arguments  *csyntax.Var                 // the va_list, once it is needed
	bound      map[*ssa.Value]*csyntax.Expr // Params that read as a part of a whole parameter
	prologue   []*csyntax.Stmt
	locals     []decl.Local
	texts      map[*ssa.Value]string
	onlyPassed map[*ssa.Value]bool // addresses whose only use is as arguments
	symbols    map[symbolKey]*csyntax.Symbol
	viewed     map[*csyntax.Symbol]bool
	miscalled  map[*ssa.Value]bool // calls of a named function that need another type than its symbol has
	hoisted    map[*ssa.Block]bool // blocks that hold copies from below
	defining   *ssa.Value          // to be spelled out, though it has a variable
	retyped    map[int32]*ctype.Type

	counts     map[string]int // the last number given to each stem of a name
	named      []*csyntax.Var
	unmodelled []uint64
}

// generate writes f. retyped gives the user's types for variables, by ssa.Value.Var,
// and earlier is the attempt without them, whose variable IDs must be kept.
func (w *view) generate(f *ssa.Func, retyped map[int32]*ctype.Type, earlier *generator) *generator {
	p := w.Program
	g := &generator{
		view: w, f: f, program: p, image: p.Image, model: p.Platform.Model, word: p.Image.PointerSize, retyped: retyped,
		signedChar: p.Platform.SignedChar, bound: map[*ssa.Value]*csyntax.Expr{}, symbols: map[symbolKey]*csyntax.Symbol{}, viewed: map[*csyntax.Symbol]bool{},
		miscalled: map[*ssa.Value]bool{}, hoisted: map[*ssa.Block]bool{}, counts: map[string]int{}, variables: make([]*csyntax.Var, len(f.Variables)),
	}
	g.locals = w.declarations.Locals(f.Source.Entry())
	g.findTexts()
	g.types = infer.New(f, infer.Facts{
		Declared: g.declaredType, SignedChar: g.signedChar, Tag: fmt.Sprintf("s%x", f.Source.Entry()),
		IsText: func(v *ssa.Value) bool { _, ok := g.texts[v]; return ok },
	})
	g.signature()
	g.layOutFrame()
	g.viewCallees()
	if self := g.symbols[symbolKey{csyntax.Code, f.Source.Entry(), ""}]; self != nil {
		self.Type = g.out.Type()
	}
	g.out.Body = append(g.prologue, g.body()...)
	if g.arguments != nil {
		start := g.helper("va_start", ctype.VoidType, g.vaList(), reference(g.out.Params[len(g.out.Params)-1]))
		g.out.Body = append([]*csyntax.Stmt{{X: start, PC: f.Source.Entry()}}, g.out.Body...)
	}
	tidy.Function(g.out)
	g.collect()
	g.keyVariables()
	for i, v := range g.variables {
		if earlier != nil && v != nil && earlier.variables[i] != nil {
			v.ID = earlier.variables[i].ID
		}
	}
	g.nameVariables()
	tidy.Declare(g.out)
	return g
}

// variable returns the C variable that holds v.
func (g *generator) variable(v *ssa.Value) *csyntax.Var {
	if known := g.variables[v.Var]; known != nil {
		return known
	}
	values := g.f.Variables[v.Var].Values
	x := &csyntax.Var{}
	boolean := v.Size == 1
	for _, member := range values {
		boolean, x.Joined = boolean && member.IsBool(), x.Joined || member.Op == ssa.Phi
		if member.Slot != 0 && !x.InFrame {
			x.InFrame, x.Offset = true, int64(member.Slot)
		} else if member.Reg != ir.NoReg && x.Register == "" {
			x.Register = g.f.Spec.Registers[member.Reg].Name
		}
	}
	switch first := values[0]; {
	case g.retyped[v.Var] != nil:
		x.Type = g.retyped[v.Var]
	case first.Op == ir.Call && first.Size == 0:
		x.Type = g.types.CallResult(first)
		if callee := g.callee(first); callee != nil && g.callsByName(first) {
			x.Type = callee.Type.Elem
		}
		x.InMemory = slices.ContainsFunc(first.Call.Results, func(s proto.Scalar) bool { return s.Whole != nil && needsAddress(s.Whole) })
	case boolean:
		x.Type = ctype.BoolType
	default:
		x.Type = g.types.Of(first)
	}
	g.variables[v.Var] = x
	return x
}

// collect lists the symbols and structs that the finished body still uses.
func (g *generator) collect() {
	seen := map[*csyntax.Symbol]bool{}
	used := map[*ctype.Type]bool{}
	var reach func(t *ctype.Type)
	reach = func(t *ctype.Type) {
		switch {
		case t == nil || used[t]:
		case t.IsRecord():
			used[t] = true
			for _, f := range t.Fields {
				reach(f.Type)
			}
		default:
			reach(t.Elem)
			for _, p := range t.Params {
				reach(p.Type)
			}
		}
	}
	reach(g.out.Type())
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		if reach(e.Type); e.Symbol != nil && !seen[e.Symbol] {
			seen[e.Symbol], g.out.Symbols = true, append(g.out.Symbols, e.Symbol)
		}
	})
	for _, t := range g.types.Structs {
		if used[t] {
			g.out.Structs = append(g.out.Structs, t)
		}
	}
}
