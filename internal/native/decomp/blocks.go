package decomp

import (
	"slices"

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
	// copies are the last statements of code when those are all that it holds.
	copies []*ssa.Value
}

func (g *generator) translate(b *ssa.Block) *block {
	out := &block{Block: b}
	for _, v := range b.Values {
		if v.Inlined || g.movesOntoItself(v) {
			continue
		}
		parts := g.itemStores(v)
		if parts == nil {
			parts = []*csyntax.Expr{g.statement(v)}
		}
		for _, e := range parts {
			out.code = append(out.code, &csyntax.Stmt{X: e, PC: v.PC})
		}
	}
	switch b.Kind {
	case ssa.Goto:
		g.copyToPhis(out, b.Succs[0])
	case ssa.If:
		out.test = g.condition(b.Control[0])
	case ssa.Switch:
		x := b.Control[0]
		o := g.integer(x)
		if out.signed = o.sign && !o.zero || o.Type.Kind == ctype.Char && !slices.ContainsFunc(slices.Concat(b.Cases...), func(n uint64) bool { return n > 127 }); !out.signed {
			o = g.toUnsigned(o, x)
		}
		out.test = o.Expr
	case ssa.Return:
		out.code = append(out.code, &csyntax.Stmt{Kind: csyntax.Return, X: g.returned(b.Control), PC: b.PC})
	case ssa.Stop:
		// What follows a call that never returns is a trap that the compiler added.
		if n := len(b.Values); n > 1 && b.Values[n-1].Op == ir.Trap && b.Values[n-2].Op == ir.Call && !b.Values[n-2].Inlined && g.neverReturns(b.Values[n-2]) {
			out.code = out.code[:len(out.code)-1]
		}
		if len(out.code) == 0 {
			out.code = []*csyntax.Stmt{{X: g.helper("trap", ctype.VoidType), PC: b.PC}}
		}
		out.code[len(out.code)-1].Final = true
	}
	return out
}

func (g *generator) neverReturns(call *ssa.Value) bool {
	return call.Call.Callee.Exists() && call.Call.Callee.NoReturn()
}

func (g *generator) statement(v *ssa.Value) *csyntax.Expr {
	if v.HasVariable() {
		to := reference(g.variable(v))
		return assign(to, implicit(g.define(v, to.Type), to.Type))
	}
	anyPointer := g.pointerTo(ctype.VoidType)
	switch v.Op {
	case ir.Store:
		x := v.Args[1]
		want := g.types.Of(either(x.Block == nil && x.Op != ssa.Param, v, x))
		if x.IsBool() && x.Size == 1 && !x.IsConst() {
			want = ctype.BoolType
		}
		to := g.place(v.Args[0], want, true)
		return assign(to, implicit(g.as(x, to.Type), to.Type))
	case ssa.StoreText:
		text := v.Text
		for len(text) > 0 && text[len(text)-1] == 0 && len(text) == int(v.Imm) {
			text = text[:len(text)-1]
		}
		source := &csyntax.Expr{Kind: csyntax.String, Text: text, Type: ctype.ArrayOf(ctype.CharType, len(text)+1)}
		return g.library("memcpy", g.as(v.Args[0], anyPointer), source, integerLiteral(int64(v.Imm)))
	case ssa.FillBytes:
		return g.library("memset", g.as(v.Args[0], anyPointer), g.unsigned(v.Args[1]).Expr, integerLiteral(int64(v.Imm)))
	case ssa.MoveBytes:
		return g.library("memmove", g.as(v.Args[0], anyPointer), g.as(v.Args[1], anyPointer), integerLiteral(int64(v.Imm)))
	case ir.Trap:
		return g.helper("trap", ctype.VoidType)
	case ir.Unmodelled:
		g.unmodelled = append(g.unmodelled, v.PC)
		return g.helper("unmodelled", ctype.VoidType, &csyntax.Expr{Kind: csyntax.String, Text: v.Text, Type: ctype.ArrayOf(ctype.CharType, len(v.Text)+1)})
	case ir.Call:
		return g.call(v)
	}
	return g.value(v).Expr
}

// itemStores splits a store of a constant that covers a few integer fields or
// items into one for each, which is how the source had it. It returns nil for any other value.
func (g *generator) itemStores(v *ssa.Value) []*csyntax.Expr {
	if v.Op != ir.Store || !v.Args[1].IsConst() || v.Size == 1 {
		return nil
	}
	sum := v.Args[0].AsOperand()
	if slices.ContainsFunc(sum.Terms, func(t ssa.Term) bool { return t.Value.Inlined }) {
		return nil
	}
	p, ok := g.start(sum)
	var stores []*csyntax.Expr
	for at := 0; ok && at < int(v.Size); {
		part := p
		part.Offset += int64(at)
		place := g.follow(part, func(t *ctype.Type) bool { return t.IsScalar() && t.Kind != ctype.Bool && at+t.Size <= int(v.Size) })
		if place == nil || place.Type.Size == int(v.Size) || len(stores) == 2 {
			return nil
		}
		stores = append(stores, assign(place, g.constantAs(g.f.Const(place.Type.Size, v.Args[1].Imm>>(8*at)), place.Type)))
		at += place.Type.Size
	}
	return stores
}

// copyToPhis assigns the successor's phis. They change at once, so each is
// assigned only when no other copy still reads it; a cycle takes a temporary.
func (g *generator) copyToPhis(b *block, succ *ssa.Block) {
	if len(succ.Phis) == 0 {
		return
	}
	alone := len(b.code) == 0
	at := succ.PredIndex(b.Block)
	var pending []*csyntax.Stmt
	for _, phi := range succ.Phis {
		a := phi.Args[at]
		if a.Op == ir.Undef || a.HasVariable() && a.Var == phi.Var {
			continue
		}
		to := reference(g.variable(phi))
		s := &csyntax.Stmt{X: assign(to, implicit(g.as(a, to.Type), to.Type)), PC: either(a.Inlined, a.PC, b.PC)}
		// Counters go last, next to the loop that they belong to.
		if a.IsStep() || slices.ContainsFunc(phi.Args, (*ssa.Value).IsStep) {
			pending = append(pending, s)
		} else {
			pending = slices.Insert(pending, len(b.copies), s)
			b.copies = append(b.copies, phi)
		}
		alone = alone && !a.Inlined
	}
	if !alone || len(b.copies) != len(pending) {
		b.copies = nil
	}
	for len(pending) > 0 {
		free := slices.IndexFunc(pending, func(s *csyntax.Stmt) bool {
			return !slices.ContainsFunc(pending, func(other *csyntax.Stmt) bool { return other != s && other.X.Y.Mentions(s.X.X.Var) > 0 })
		})
		if free >= 0 {
			b.code, pending = append(b.code, pending[free]), slices.Delete(pending, free, free+1)
			continue
		}
		// Saving a source helps only if it reads what another copy writes.
		first := pending[slices.IndexFunc(pending, func(s *csyntax.Stmt) bool {
			return slices.ContainsFunc(pending, func(other *csyntax.Stmt) bool { return other != s && s.X.Y.Mentions(other.X.X.Var) > 0 })
		})]
		saved := reference(&csyntax.Var{Type: first.X.X.Type})
		b.code, b.copies = append(b.code, &csyntax.Stmt{X: assign(saved, first.X.Y), PC: first.PC}), nil
		first.X.Y = saved
	}
}

// hoistCopies moves the copies on a branch's edge above the branch, where their
// variables are free. That leaves `x = 0; if (c) x = f();` for an if and an else.
func (g *generator) hoistCopies(blocks []*block) {
	for _, edge := range blocks {
		if len(edge.copies) == 0 || edge.Idom == nil || edge.Idom.Kind != ssa.If || edge.Idom.Loop != edge.Loop {
			continue
		}
		top := blocks[edge.Idom.ID]
		tests, ok := testsBetween(blocks, top, edge)
		if !ok || len(tests) == 1 && isAssignmentTo(blocks, top, edge) {
			continue
		}
		free := func(phi *ssa.Value) bool {
			x := g.f.Variables[phi.Var]
			return !slices.ContainsFunc(tests, func(t *block) bool {
				return t.test.Mentions(g.variable(phi)) > 0 || slices.ContainsFunc(t.Succs, func(s *ssa.Block) bool { return s != edge.Block && x.LiveInto(s) })
			})
		}
		if slices.ContainsFunc(edge.copies, func(phi *ssa.Value) bool { return !free(phi) }) || g.hoisted[top.Block] ||
			len(top.code) == 0 && top.Idom != nil && len(top.Preds) == 1 && top.Idom.Kind == ssa.If {
			continue
		}
		for _, s := range top.Succs {
			dropRepeated(blocks[s.ID], edge)
		}
		top.code, edge.code, g.hoisted[top.Block] = append(top.code, edge.code...), nil, true
	}
}

// testsBetween returns the branches on the way from top to edge, if nothing else runs there.
func testsBetween(blocks []*block, top, edge *block) ([]*block, bool) {
	tests := []*block{top}
	for work := slices.Clone(edge.Preds); len(work) > 0; work = work[1:] {
		b := blocks[work[0].ID]
		if slices.Contains(tests, b) {
			continue
		}
		if b.Kind != ssa.If || len(b.code) > 0 || len(b.Phis) > 0 || len(tests) > 8 {
			return nil, false
		}
		tests, work = append(tests, b), append(work, b.Preds...)
	}
	return tests, true
}

// isAssignmentTo reports whether top's other arm is one assignment too, which makes a ?: instead.
func isAssignmentTo(blocks []*block, top, edge *block) bool {
	other := blocks[top.Succs[1-slices.Index(top.Succs, edge.Block)].ID]
	return len(edge.code) == 1 && len(other.code) == 1 && other.Kind == ssa.Goto && other.Succs[0] == edge.Succs[0] &&
		other.code[0].X.X != nil && other.code[0].X.X.Var == edge.code[0].X.X.Var
}

// dropRepeated removes from b the constant assignments that edge has just made before it.
func dropRepeated(b, edge *block) {
	if b == edge || len(b.Preds) != 1 {
		return
	}
	for _, made := range edge.code {
		at := slices.IndexFunc(b.code, func(s *csyntax.Stmt) bool { return s.X.Mentions(made.X.X.Var) > 0 })
		if at >= 0 && made.X.Y.Kind == csyntax.Number && csyntax.Equal(b.code[at].X, made.X) {
			b.code, b.copies = slices.Delete(b.code, at, at+1), nil
		}
	}
}
