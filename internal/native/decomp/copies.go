package decomp

import (
	"slices"

	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// copyToPhis assigns the successor's phis at the end of b.
func (g *generator) copyToPhis(b *block, succ *ssa.Block) {
	if len(succ.Phis) == 0 {
		return
	}
	at := succ.PredIndex(b.Block)
	var copies, counters []*csyntax.Stmt
	var phis []*ssa.Value
	onlyCopies := len(b.code) == 0
	for _, phi := range succ.Phis {
		source := phi.Args[at]
		isInPlace := source.HasVariable() && source.Var == phi.Var
		if source.Op == ir.Undef || isInPlace {
			continue
		}
		to := reference(g.variable(phi))
		s := &csyntax.Stmt{X: assign(to, g.converted(source, to.Type)), PC: b.PC}
		if source.Inlined {
			s.PC = source.PC
			onlyCopies = false
		}
		if stepsInLoop(phi) {
			counters = append(counters, s)
		} else {
			copies = append(copies, s)
			phis = append(phis, phi)
		}
	}
	// Counters go last, next to the loop that they belong to.
	ordered := inSafeOrder(slices.Concat(copies, counters))
	b.code = append(b.code, ordered...)
	if onlyCopies && len(ordered) == len(phis) {
		b.copies = phis
	}
}

// stepsInLoop reports whether a phi takes some loop variable's next value.
func stepsInLoop(phi *ssa.Value) bool { return slices.ContainsFunc(phi.Args, (*ssa.Value).IsStep) }

// inSafeOrder orders assignments that are meant to happen at once. Each is made only
// when no other still reads its variable; a cycle such as a = b, b = a takes a temporary.
func inSafeOrder(pending []*csyntax.Stmt) (ordered []*csyntax.Stmt) {
	reads := func(reader, writer *csyntax.Stmt) bool {
		return reader != writer && reader.X.Y.Mentions(writer.X.X.Var) > 0
	}
	isFree := func(s *csyntax.Stmt) bool {
		return !slices.ContainsFunc(pending, func(other *csyntax.Stmt) bool { return reads(other, s) })
	}
	blocksAnother := func(s *csyntax.Stmt) bool {
		return slices.ContainsFunc(pending, func(other *csyntax.Stmt) bool { return reads(s, other) })
	}
	for len(pending) > 0 {
		if free := slices.IndexFunc(pending, isFree); free >= 0 {
			ordered = append(ordered, pending[free])
			pending = slices.Delete(pending, free, free+1)
			continue
		}
		s := pending[slices.IndexFunc(pending, blocksAnother)]
		saved := reference(&csyntax.Var{Type: s.X.X.Type})
		ordered = append(ordered, &csyntax.Stmt{X: assign(saved, s.X.Y), PC: s.PC})
		s.X.Y = saved
	}
	return ordered
}

// hoistCopies moves the copies on a branch's edge above the branch, where their
// variables are free. That leaves `x = 0; if (c) x = f();` for an if and an else.
func (g *generator) hoistCopies(blocks []*block) {
	filled := map[*block]bool{} // each branch takes the copies of one edge only
	for _, edge := range blocks {
		followsBranch := edge.Idom != nil && edge.Idom.Kind == ssa.If && edge.Idom.Loop == edge.Loop
		if len(edge.copies) == 0 || !followsBranch {
			continue
		}
		top := blocks[edge.Idom.ID]
		if filled[top] || top.GuardedCall() != nil || continuesCondition(top) || !g.canHoist(blocks, top, edge) {
			continue
		}
		for _, s := range top.Succs {
			dropRepeated(blocks[s.ID], edge)
		}
		top.code = append(top.code, edge.code...)
		edge.code = nil
		filled[top] = true
	}
}

// continuesCondition reports whether b may be the second test of a && b, which a statement would split.
func continuesCondition(b *block) bool {
	return len(b.code) == 0 && len(b.Preds) == 1 && b.Idom != nil && b.Idom.Kind == ssa.If
}

// canHoist reports whether edge's copies can run at the end of top, and read better there.
func (g *generator) canHoist(blocks []*block, top, edge *block) bool {
	tests := testsBetween(blocks, top, edge)
	if tests == nil || len(tests) == 1 && makesChoice(blocks, top, edge) {
		return false
	}
	for _, phi := range edge.copies {
		x := g.f.Variables[phi.Var]
		needsOldValue := func(b *ssa.Block) bool { return b != edge.Block && x.LiveInto(b) }
		for _, t := range tests {
			if t.test.Mentions(g.variable(phi)) > 0 || slices.ContainsFunc(t.Succs, needsOldValue) {
				return false
			}
		}
	}
	return true
}

// maxHoistedTests bounds the tests, after the first, that copies are moved above.
const maxHoistedTests = 8

// testsBetween returns the branches on the way from top to edge, or nil if anything else runs there.
func testsBetween(blocks []*block, top, edge *block) []*block {
	tests := []*block{top}
	for work := slices.Clone(edge.Preds); len(work) > 0; work = work[1:] {
		b := blocks[work[0].ID]
		if slices.Contains(tests, b) {
			continue
		}
		onlyTests := b.Kind == ssa.If && len(b.code) == 0 && len(b.Phis) == 0
		if !onlyTests || len(tests) > maxHoistedTests {
			return nil
		}
		tests = append(tests, b)
		work = append(work, b.Preds...)
	}
	return tests
}

// makesChoice reports whether edge and top's other arm each assign the same variable, which reads best as a ?:.
func makesChoice(blocks []*block, top, edge *block) bool {
	other := blocks[top.Succs[0].ID]
	if other == edge {
		other = blocks[top.Succs[1].ID]
	}
	joins := other.Kind == ssa.Goto && other.Succs[0] == edge.Succs[0]
	if !joins || len(edge.code) != 1 || len(other.code) != 1 {
		return false
	}
	target := other.code[0].X.X
	return target != nil && target.Var == edge.code[0].X.X.Var
}

// dropRepeated removes from b the constant assignments that edge has just made before it.
func dropRepeated(b, edge *block) {
	if b == edge || len(b.Preds) != 1 {
		return
	}
	for _, made := range edge.code {
		at := slices.IndexFunc(b.code, func(s *csyntax.Stmt) bool { return s.X.Mentions(made.X.X.Var) > 0 })
		if at >= 0 && made.X.Y.Kind == csyntax.Number && csyntax.Equal(b.code[at].X, made.X) {
			b.code = slices.Delete(b.code, at, at+1)
			b.copies = nil
		}
	}
}
