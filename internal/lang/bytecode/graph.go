package bytecode

import (
	"context"
	"slices"

	"rea/internal/cfg/dominance"
	"rea/internal/cfg/structure"
)

// maxRounds bounds simplification. Each round undoes one level of nested conditional expressions.
const maxRounds = 40

// successors lists where control may go from b, handlers included.
func (b *Block) successors() []*Block {
	all := b.Succs
	for _, h := range b.Handlers {
		all = append(slices.Clip(all), h.Target)
	}
	return all
}

// link drops unreachable blocks, records predecessors and returns the reverse postorder.
func (f *Function) link() []*Block {
	for _, b := range f.Blocks {
		b.rank, b.preds = 0, b.preds[:0]
	}
	visit := func(b *Block) bool {
		first := b.rank == 0
		b.rank = 1
		return first
	}
	buffer := make([]*Block, 0, len(f.Blocks))
	order := dominance.ReversePostorder(buffer, f.Blocks[0], dominance.Backward, (*Block).successors, visit)
	for i, b := range order {
		b.rank = i + 1
		for _, s := range b.successors() {
			s.preds = append(s.preds, b)
		}
	}
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *Block) bool { return b.rank == 0 })
	return order
}

// Order returns the reachable blocks, each before those that only it leads to.
func (f *Function) Order() []*Block { return f.link() }

// Preds returns the blocks that led to b when Order was last called, once for each edge.
func (b *Block) Preds() []*Block { return b.preds }

// Add puts new blocks among the others by address, after those with the same one.
func (f *Function) Add(blocks ...*Block) {
	f.Blocks = append(f.Blocks, blocks...)
	slices.SortStableFunc(f.Blocks[1:], func(a, b *Block) int { return int(a.At - b.At) })
}

// roots visits the place of each statement and test.
func (f *Function) roots(visit func(**Expr)) {
	for _, b := range f.Blocks {
		for i := range b.Code {
			visit(&b.Code[i])
		}
		if b.Test != nil {
			visit(&b.Test)
		}
	}
}

// count finds how often each variable is set and read. Passes may leave the counts too high, never too low.
func count(roots func(func(**Expr))) {
	roots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			if v := e.Var; v != nil {
				if v.defs, v.uses, v.value = 0, 0, nil; v.Param {
					v.defs = 1
				}
			}
		})
	})
	roots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			if e.Var != nil {
				e.Var.uses++
			} else if v := e.changed(); v != nil {
				if v.defs++; e.assigned() != nil {
					v.uses, v.value = v.uses-1, e.Args[1]
				}
			}
		})
	})
}

// simplify folds assignments into expressions, and branches into && || and ?:, until nothing changes.
func (f *Function) simplify(ctx context.Context) error {
	f.joinBlocks(false)
	f.repeatReturns()
	for round, changed := 0, true; changed && round < maxRounds; round++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.link()
		count(f.roots)
		if changed = f.propagateCopies(); changed {
			count(f.roots)
		}
		for _, b := range f.Blocks {
			changed = f.inline(b) || changed
		}
		f.roots(func(root **Expr) { changed = f.rewrite(root) || changed })
		if round == 0 {
			f.joinBlocks(false)
			f.joinSwitches()
		}
		changed = f.joinBlocks(true) || changed || round == 0
	}
	f.link()
	return nil
}

// joinBlocks skips empty blocks and joins runs of them; with conditions, also those of one expression.
func (f *Function) joinBlocks(conditions bool) (changed bool) {
	for _, b := range f.Blocks {
		for i := range b.Succs {
			for steps := 0; b.Kind != structure.Guard && b.Succs[i].isEmpty() && steps < 16; steps++ {
				b.Succs[i] = b.Succs[i].Succs[0]
			}
		}
	}
	for _, b := range slices.Backward(f.link()) {
		for b.rank > 0 && (b.joinNext() || conditions && (b.joinTests() || f.joinChoice(b) || f.joinDefault(b))) {
			changed = true
		}
	}
	return changed
}

func (b *Block) isEmpty() bool { return b.Kind == structure.Jump && len(b.Code) == 0 }

// owns reports whether only b leads to next, under the same handlers.
func (b *Block) owns(next *Block) bool {
	return next != b && len(next.preds) == 1 && next.Region == b.Region && next.Kind != structure.Guard
}

// dropEdge records that one fewer edge leads to b. Only the number stays right until the next link.
func (b *Block) dropEdge() { b.preds = b.preds[1:] }

func (b *Block) joinNext() bool {
	if b.Kind == structure.Branch && b.Succs[0] == b.Succs[1] {
		if effects(b.Test)&writes != 0 {
			b.Code = append(b.Code, Set(Spelled(Literal, "_", nil), b.Test))
		}
		b.Kind, b.Test, b.Succs = structure.Jump, nil, b.Succs[:1]
		b.Succs[0].dropEdge()
		return true
	}
	if b.Kind != structure.Jump || !b.owns(b.Succs[0]) {
		return false
	}
	next := b.Succs[0]
	b.Code, b.Kind, b.Test, b.Succs, b.Cases = append(b.Code, next.Code...), next.Kind, next.Test, next.Succs, next.Cases
	next.rank = 0
	return true
}

// joinTests makes && or || of two tests that share a target, so that a ?: can have them as its condition.
func (b *Block) joinTests() bool {
	if b.Kind != structure.Branch {
		return false
	}
	for side, next := range b.Succs {
		shared := b.Succs[1-side]
		at := slices.Index(next.Succs, shared)
		if next.Kind != structure.Branch || len(next.Code) > 0 || !b.owns(next) || at < 0 || b.Test.size()+next.Test.size() > maxExpression {
			continue
		}
		first, second := b.Test, next.Test
		if side == 1 {
			first = Negate(first)
		}
		if at == 0 {
			second = Negate(second)
		}
		b.Test, b.Succs, next.rank = Make(And, nil, first, second), []*Block{next.Succs[1-at], shared}, 0
		shared.dropEdge()
		return true
	}
	return false
}

// loneAssignment returns the variable that arm sets, if b owns it and it does nothing else.
func (b *Block) loneAssignment(arm *Block) *Var {
	if !b.owns(arm) || arm.Kind != structure.Jump || len(arm.Code) != 1 {
		return nil
	}
	return arm.Code[0].assigned()
}

func (f *Function) joinChoice(b *Block) bool {
	if b.Kind != structure.Branch {
		return false
	}
	yes, no, test := b.Succs[0], b.Succs[1], b.Test
	v := b.loneAssignment(yes)
	if v == nil || v != b.loneAssignment(no) || yes.Succs[0] != no.Succs[0] {
		return false
	}
	// Only a stack machine tells a ?: from an if; elsewhere a short one is the better guess.
	if size := yes.Code[0].size() + no.Code[0].size(); size > maxExpression || f.Dialect == CSharp && !v.Temp || f.Dialect == Java && size > 24 {
		return false
	}
	if no.At < yes.At {
		yes, no, test = no, yes, Negate(test)
	}
	b.Code = append(b.Code, Set(Use(v), Make(Choice, nil, test, yes.Code[0].Args[1], no.Code[0].Args[1])))
	b.Kind, b.Test, b.Succs, yes.rank, no.rank = structure.Jump, nil, yes.Succs, 0, 0
	b.Succs[0].dropEdge()
	return true
}

// joinDefault makes a ?: of "v = constant; if (c) v = x", which is how D8 writes one.
func (f *Function) joinDefault(b *Block) bool {
	if b.Kind != structure.Branch || f.Dialect != Java {
		return false
	}
	for side, arm := range b.Succs {
		v := b.loneAssignment(arm)
		if v == nil || !v.Temp || v.defs != 2 || arm.Succs[0] != b.Succs[1-side] || b.Test.mentions(v) > 0 || arm.Code[0].mentions(v) > 1 {
			continue
		}
		at := len(b.Code) - 1
		for at >= 0 && b.Code[at].mentions(v) == 0 {
			at--
		}
		if at < 0 || b.Code[at].assigned() != v || b.Code[at].Args[1].Op != Const || b.Region != 0 {
			continue
		}
		test, fallback := b.Test, b.Code[at].Args[1]
		if side == 1 {
			test = Negate(test)
		}
		b.Code = append(slices.Delete(b.Code, at, at+1), Set(Use(v), Make(Choice, nil, test, arm.Code[0].Args[1], fallback)))
		b.Kind, b.Test, b.Succs, arm.rank = structure.Jump, nil, arm.Succs, 0
		b.Succs[0].dropEdge()
		return true
	}
	return false
}

// plainReturn reports whether b only returns, and what variable if any.
func (b *Block) plainReturn() (v *Var, ok bool) {
	if len(b.Code) > 0 || !b.Test.isKeyword("return") {
		return nil, false
	}
	if len(b.Test.Args) == 0 || b.Test.Args[0].Op == Const {
		return nil, true
	}
	v = b.Test.Args[0].Var
	return v, v != nil && !v.Escapes
}

// giveReturn gives the edge from b its own copy of the return that it leads to.
func (b *Block) giveReturn(edge int) *Block {
	b.Succs[edge] = &Block{At: b.At, Kind: structure.Exit, Test: b.Succs[edge].Test.Clone(), Region: b.Region}
	return b.Succs[edge]
}

// repeatReturns undoes the compiler's sharing of one return, which it must do to leave a try.
func (f *Function) repeatReturns() {
	f.link()
	guards, goesOn := map[int]*Block{}, map[*Block]bool{}
	for _, b := range f.Blocks {
		if b.Kind == structure.Guard {
			for _, s := range b.Succs {
				guards[s.Region] = b
			}
		}
	}
	// leaves lists the tries that an edge leads out of.
	leaves := func(from, to *Block) (left []*Block) {
		for from.Kind != structure.Guard || left != nil {
			if from.Region == to.Region || guards[from.Region] == nil || len(left) > len(guards) {
				break
			}
			from = guards[from.Region]
			left = append(left, from)
		}
		return left
	}
	for _, b := range f.Blocks {
		for _, s := range b.Succs {
			if _, returns := s.plainReturn(); !returns {
				for _, guard := range leaves(b, s) {
					goesOn[guard] = true
				}
			}
		}
	}
	var added []*Block
	for _, b := range f.Blocks {
		for i, s := range b.Succs {
			v, returns := s.plainReturn()
			if !returns || b.Kind == structure.Guard {
				continue
			}
			justSet := v != nil && !v.Temp && v.Name == "" && b.Kind == structure.Jump && len(b.Code) > 0 && b.Code[len(b.Code)-1].assigned() == v
			if justSet || slices.ContainsFunc(leaves(b, s), func(guard *Block) bool { return goesOn[guard] }) {
				added = append(added, b.giveReturn(i))
			}
		}
	}
	f.Add(added...)
	f.joinBlocks(false)
}
