package decomp

import (
	"fmt"

	"rea/internal/format/image"
	"rea/internal/native/arch"
	"rea/internal/native/csyntax"
	"rea/internal/native/infer"
	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/dwarf"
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

	variables   []*csyntax.Var // by ssa.Value.Var
	frame       []*csyntax.Var
	arguments   *csyntax.Var  // the va_list, once it is needed
	largeResult *csyntax.Expr // see returnsInMemory
	locals      []dwarf.Local
	texts       map[*ssa.Value]string
	onlyPassed  map[*ssa.Value]bool // addresses whose only use is as arguments
	symbols     map[symbolKey]*csyntax.Symbol
	viewed      map[*csyntax.Symbol]bool
	hoisted     map[*ssa.Block]bool // blocks that hold copies from below
	defining    *ssa.Value          // to be spelled out, though it has a variable
	retyped     map[int32]*ctype.Type

	counts     map[string]int // the last number given to each stem of a name
	named      []*csyntax.Var
	unmodelled []uint64
}

// generate writes f. retyped gives the user's types for variables, by ssa.Value.Var,
// and earlier is the attempt without them, whose variable IDs must be kept.
func (w *view) generate(f *ssa.Func, retyped map[int32]*ctype.Type, earlier *generator) *generator {
	p := w.Program
	g := &generator{
		view: w, f: f, program: p, image: p.Image, model: w.prototypes.Model, word: p.Image.PointerSize, retyped: retyped,
		signedChar: f.Spec.Link == ir.NoReg, symbols: map[symbolKey]*csyntax.Symbol{}, viewed: map[*csyntax.Symbol]bool{},
		hoisted: map[*ssa.Block]bool{}, counts: map[string]int{}, variables: make([]*csyntax.Var, len(f.Variables)),
	}
	g.locals = g.recordedLocals()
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
	g.out.Body = g.body()
	if g.out.ResultPointer != nil {
		to := reference(g.out.ResultPointer)
		start := &csyntax.Stmt{X: assign(to, g.toPointer(operand{Expr: g.addressOf(g.largeResult)}, nil, to.Type)), PC: f.Source.Entry()}
		g.out.Body = append([]*csyntax.Stmt{start}, g.out.Body...)
	}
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

func (g *generator) signature() {
	f := g.f
	g.out = &csyntax.Function{Name: g.FunctionName(f.Source, g.notes), Result: ctype.VoidType, Variadic: f.Prototype.Variadic}
	g.out.Comment, _ = g.notes.Comments(f.Source.Entry())
	for i, slot := range f.Params {
		v := g.variable(f.Param(i))
		// The class of a parameter decides its register, whatever is done with it.
		if slot.Type != nil {
			v.Type = slot.Type
		} else if float := v.Type.Kind == ctype.Float; slot.Float && !float || !slot.Float && float && (g.word == 8 || slot.Reg != ir.NoReg) {
			v.Type = either(slot.Float, ctype.FloatOf(slot.Size), ctype.Integer(min(slot.Size, 8), false))
		}
		if v.ID, v.Name = fmt.Sprintf("a%d", i+1), slot.Name; slot.Reg == ir.NoReg {
			v.InFrame, v.Offset = true, int64(slot.Offset)
		} else {
			v.Register = f.Spec.Registers[slot.Reg].Name
		}
		g.out.Params = append(g.out.Params, v)
	}
	if g.out.Variadic && len(g.out.Params) == 0 {
		g.out.Variadic = false
		g.out.Params = []*csyntax.Var{{ID: "a1", Type: intType}}
	}
	if g.word == 4 && f.Prototype.Pops > 0 && g.program.ABI == arch.Windows {
		g.out.Attribute = "stdcall"
		if len(f.Params) > 0 && f.Params[0].Reg != ir.NoReg {
			g.out.Attribute = either(len(f.Params) > 1 && f.Params[1].Reg != ir.NoReg, "fastcall", "thiscall")
		}
	}
	switch {
	case g.returnsInMemory():
	case len(f.Results) > 1:
		g.out.Result = infer.Tuple(f.Results)
	case len(f.Results) == 0:
	case f.Results[0].Type != nil:
		g.out.Result = f.Results[0].Type
	case f.Results[0].Float:
		g.out.Result = ctype.FloatOf(f.Results[0].Size)
	default:
		if g.out.Result = g.types.Result(); g.out.Result.Kind == ctype.Float {
			g.out.Result = ctype.Integer(f.Results[0].Size, false)
		} else if f.Results[0].Size == 1 && g.returnsOnlyBooleans() {
			g.out.Result = ctype.BoolType
		}
	}
}

// returnsInMemory handles AAPCS64's pointer to a large result, which C cannot name
// as a parameter. An exported function fills a local of that size and returns it.
func (g *generator) returnsInMemory() bool {
	f, last := g.f, len(g.f.Params)-1
	extra := f.Prototype.Convention.ExtraArgs
	if !f.Source.Exported() || f.Source.Go() || f.Spec.Link == ir.NoReg || last < 0 || len(extra) == 0 || f.Params[last].Reg != extra[0] {
		return false
	}
	size, pointer := int(f.Reach(last)), g.out.Params[last]
	if size <= 16 || pointer.Type.Kind != ctype.Pointer {
		return false
	}
	t := g.types.NewStruct()
	t.Size, t.Fields = size, []ctype.Field{{Name: "bytes", Type: ctype.ArrayOf(ctype.CharType, size)}}
	g.largeResult = reference(&csyntax.Var{ID: "result", Type: t, InMemory: true})
	pointer.ID = ""
	g.out.Result, g.out.Params, g.out.ResultPointer = t, g.out.Params[:last], pointer
	return true
}

func (g *generator) returnsOnlyBooleans() bool {
	for _, b := range g.f.Blocks {
		if b.Kind == ssa.Return && !b.Control[0].IsBool() {
			return false
		}
	}
	return true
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
		if x.Type = g.types.CallResult(first); g.callee(first) != nil {
			x.Type = g.callee(first).Type.Elem
		}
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
