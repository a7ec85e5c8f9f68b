package decomp

import (
	"slices"
	"strings"
	"unicode"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// A block is a basic block as C statements.
type block struct {
	*ssa.Block
	code []*csyntax.Stmt
	test *csyntax.Expr // of an If or a Switch
	next []int         // its successors, as nodes of the graph to structure
	// signed says how a Switch's cases must be spelled.
	signed bool
	// copies are the phis that code assigns, when that is all that it does and it computes nothing.
	copies []*ssa.Value

	region int // as in structure.Node
	// onLanding is what each catch clause that leads here must do itself.
	onLanding []*csyntax.Stmt
	catches   [][]*csyntax.Catch // of a try, by handler
}

// translate writes a block's statements and its test.
func (g *generator) translate(b *ssa.Block) *block {
	out := &block{Block: b}
	for _, v := range b.Values {
		if v.Inlined || g.movesOntoItself(v) {
			continue
		}
		parts := g.itemStores(v)
		switch special, isSpecial := g.exceptionStatement(v); {
		case isSpecial && special != nil:
			parts = []*csyntax.Expr{special}
		case !isSpecial && parts == nil:
			parts = []*csyntax.Expr{g.statement(v)}
		}
		for _, e := range parts {
			out.code = append(out.code, &csyntax.Stmt{X: e, PC: v.PC})
		}
		if v.Op == ssa.Land && !g.f.Plan.Folded {
			out.onLanding, out.code = out.code, nil
		}
	}
	switch b.Kind {
	case ssa.Goto:
		g.copyToPhis(out, b.Succs[0])
	case ssa.If:
		out.test = g.condition(b.Control[0])
	case ssa.Switch:
		out.test, out.signed = g.selector(b)
	case ssa.Return:
		out.code = append(out.code, &csyntax.Stmt{Kind: csyntax.Return, X: g.returned(b.Control), PC: b.PC})
	case ssa.Stop:
		if trapsAfterFatalCall(b) {
			out.code = out.code[:len(out.code)-1]
		}
		if len(out.code) == 0 {
			out.code = []*csyntax.Stmt{{X: g.helper("trap", ctype.VoidType), PC: b.PC}}
		}
		out.code[len(out.code)-1].Final = true
	}
	return out
}

// selector returns what a switch tests, and whether that is read as signed.
func (g *generator) selector(b *ssa.Block) (test *csyntax.Expr, signed bool) {
	v := b.Control[0]
	o := g.integer(v)
	// The sign of a char makes no difference to cases in ASCII.
	isText := o.Type.Kind == ctype.Char && !hasCase(b, func(n uint64) bool { return n > unicode.MaxASCII })
	if o.sign && !o.zero || isText {
		return o.Expr, true
	}
	return g.toUnsigned(o, v).Expr, false
}

func hasCase(b *ssa.Block, test func(uint64) bool) bool {
	return slices.ContainsFunc(slices.Concat(b.Cases...), test)
}

// trapsAfterFatalCall recognises `call abort; ud2`, where the trap is the compiler's own.
func trapsAfterFatalCall(b *ssa.Block) bool {
	n := len(b.Values)
	if n < 2 || b.Values[n-1].Op != ir.Trap {
		return false
	}
	v := b.Values[n-2]
	return v.Op == ir.Call && !v.Inlined && v.Call.Callee.Exists() && v.Call.Callee.NoReturn()
}

// statement writes a value that is not inlined.
func (g *generator) statement(v *ssa.Value) *csyntax.Expr {
	if v.HasVariable() {
		to := reference(g.variable(v))
		g.defining = v
		if v.Op == ssa.Copy {
			v = v.Args[0]
		}
		return assign(to, g.converted(v, to.Type))
	}
	pointer := func(i int) *csyntax.Expr { return g.as(v.Args[i], g.pointerTo(ctype.VoidType)) }
	length := func() *csyntax.Expr { return integerLiteral(int64(v.Imm)) }
	switch v.Op {
	case ir.Store:
		to := g.place(v.Args[0], g.storedType(v), true)
		return assign(to, g.converted(v.Args[1], to.Type))
	case ssa.StoreText:
		// The literal brings its own final zero.
		text := v.Text
		if len(text) == int(v.Imm) {
			text = strings.TrimSuffix(text, "\x00")
		}
		return g.library("memcpy", pointer(0), stringLiteral(text), length())
	case ssa.FillBytes:
		return g.library("memset", pointer(0), g.unsigned(v.Args[1]).Expr, length())
	case ssa.MoveBytes:
		return g.library("memmove", pointer(0), pointer(1), length())
	case ir.Trap:
		return g.helper("trap", ctype.VoidType)
	case ir.Unmodelled:
		g.unmodelled = append(g.unmodelled, v.PC)
		return g.helper("unmodelled", ctype.VoidType, stringLiteral(v.Text))
	case ir.Call:
		return g.call(v)
	}
	return g.value(v).Expr
}

// storedType returns the type to store as, where the place has none of its own.
func (g *generator) storedType(store *ssa.Value) *ctype.Type {
	x := store.Args[1]
	switch {
	case x.IsBool() && x.Size == 1 && !x.IsConst():
		return ctype.BoolType
	case isFixed(x):
		return g.types.Of(store) // a constant has no type but that of the item
	}
	return g.types.Of(x)
}

// maxItemStores is the most assignments that one store becomes.
const maxItemStores = 2

// itemStores splits a store of a constant that covers a few fields or items into one for each, which is how
// the source had it: `mov qword [rdi], 0` for p->x = 0; p->y = 0;. It returns nil for any other value.
func (g *generator) itemStores(v *ssa.Value) []*csyntax.Expr {
	if v.Op != ir.Store || !v.Args[1].IsConst() || v.Size == 1 {
		return nil
	}
	// An address that is computed in place would be written out for each part.
	sum := v.Args[0].AsOperand()
	if slices.ContainsFunc(sum.Terms, func(t ssa.Term) bool { return t.Value.Inlined }) {
		return nil
	}
	p, ok := g.start(sum)
	if !ok {
		return nil
	}
	var stores []*csyntax.Expr
	for at, size := 0, int(v.Size); at < size; {
		part := p
		part.Offset += int64(at)
		fits := func(t *ctype.Type) bool { return t.IsScalar() && t.Kind != ctype.Bool && at+t.Size <= size }
		place := g.follow(part, fits)
		if place == nil || place.Type.Size == size || len(stores) == maxItemStores {
			return nil
		}
		value := g.f.Const(place.Type.Size, v.Args[1].Imm>>(8*at))
		stores = append(stores, assign(place, g.constantAs(value, place.Type)))
		at += place.Type.Size
	}
	return stores
}
