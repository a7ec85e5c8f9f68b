package decomp

import (
	"fmt"
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/infer"
	"rea/internal/native/program"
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

	variables []*csyntax.Var               // by ssa.Value.Var
	retyped   map[int32]*ctype.Type        // the user's types, likewise
	frame     []*csyntax.Var               // one for each region
	arguments *csyntax.Var                 // the va_list, once it is needed
	bound     map[*ssa.Value]*csyntax.Expr // Params that read as a part of a whole parameter
	prologue  []*csyntax.Stmt              // copies the other parts to their variables
	locals    []decl.Local                 // from debug data
	defining  *ssa.Value                   // to be spelled out, though it has a variable

	texts      map[*ssa.Value]string // addresses that are written as string literals
	onlyPassed map[*ssa.Value]bool   // addresses whose only use is as arguments
	symbols    map[symbolKey]*csyntax.Symbol
	viewed     map[*csyntax.Symbol]bool // callees whose type comes from a call here
	miscalled  map[*ssa.Value]bool      // calls of a named function that need another type than its symbol has

	named      []*csyntax.Var
	unmodelled []uint64
	failure    error // why the body could not be written
}

// generate writes f. retyped gives the user's types for variables, by ssa.Value.Var,
// and earlier is the attempt without them, whose variable IDs must be kept.
func (w *view) generate(f *ssa.Func, retyped map[int32]*ctype.Type, earlier *generator) *generator {
	g := w.newGenerator(f, retyped)
	g.findTexts()
	g.types = infer.New(f, infer.Facts{
		Declared:   g.declaredType,
		IsText:     g.isText,
		SignedChar: g.signedChar,
		Tag:        fmt.Sprintf("s%x", f.Source.Entry()),
	})
	g.signature()
	g.layOutFrame()
	g.viewCallees()
	body := g.body() // which may add to the prologue
	g.out.Body = append(g.prologue, body...)
	g.startVaList()
	tidy.Function(g.out)
	g.splitClauses()
	g.collectSymbols()
	g.collectStructs()
	g.keyVariables()
	if earlier != nil {
		g.keepIDs(earlier)
	}
	g.nameVariables()
	tidy.Declare(g.out, g.program.HasLandingPads() || f.Plan.HasEdges())
	return g
}

func (w *view) newGenerator(f *ssa.Func, retyped map[int32]*ctype.Type) *generator {
	p := w.Program
	return &generator{
		view:       w,
		f:          f,
		program:    p,
		image:      p.Image,
		model:      p.Platform.Model,
		word:       p.Image.PointerSize,
		signedChar: p.Platform.SignedChar,
		variables:  make([]*csyntax.Var, len(f.Variables)),
		retyped:    retyped,
		bound:      map[*ssa.Value]*csyntax.Expr{},
		locals:     w.declarations.Locals(f.Source.Entry()),
		symbols:    map[symbolKey]*csyntax.Symbol{},
		viewed:     map[*csyntax.Symbol]bool{},
		miscalled:  map[*ssa.Value]bool{},
	}
}

// startVaList begins the body with va_start, if it reads unnamed arguments.
func (g *generator) startVaList() {
	if g.arguments == nil {
		return
	}
	lastNamed := g.out.Params[len(g.out.Params)-1]
	start := g.helper("va_start", ctype.VoidType, g.vaList(), reference(lastNamed))
	g.out.Body = slices.Insert(g.out.Body, 0, &csyntax.Stmt{X: start, PC: g.f.Source.Entry()})
}

// collectSymbols lists the symbols that the finished body still uses.
func (g *generator) collectSymbols() {
	seen := map[*csyntax.Symbol]bool{}
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) {
		if e.Symbol != nil && !seen[e.Symbol] {
			seen[e.Symbol] = true
			g.out.Symbols = append(g.out.Symbols, e.Symbol)
		}
	})
}

// collectStructs lists the inferred structs that the finished function still uses.
func (g *generator) collectStructs() {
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
	csyntax.WalkExprs(g.out.Body, func(e *csyntax.Expr) { reach(e.Type) })
	for _, t := range g.types.Structs {
		if used[t] {
			g.out.Structs = append(g.out.Structs, t)
		}
	}
}
