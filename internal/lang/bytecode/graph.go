package bytecode

import (
	"cmp"
	"slices"

	"rea/internal/cfg/dominance"
	"rea/internal/cfg/structure"
)

type blockSet map[*Block]bool

// successors lists where control may go from b, handlers included.
func (b *Block) successors() []*Block {
	all := slices.Clip(b.Succs)
	for _, h := range b.Handlers {
		all = append(all, h.Target)
	}
	return all
}

// Link drops unreachable blocks, records predecessors, and returns the blocks in reverse postorder.
func (f *Function) Link() []*Block {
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
	f.Blocks = slices.DeleteFunc(f.Blocks, (*Block).isRemoved)
	return order
}

func (m *Method) relink() { m.Link() }

// Preds returns the blocks that led to b when Link was last called, once for each edge.
func (b *Block) Preds() []*Block { return b.preds }

// remove marks a block that has become part of another. It stays in Blocks until the next Link.
func (b *Block) remove() { b.rank = 0 }

func (b *Block) isRemoved() bool { return b.rank == 0 }

// Add puts new blocks among the others by address, after those with the same one.
func (f *Function) Add(blocks ...*Block) {
	f.Blocks = append(f.Blocks, blocks...)
	slices.SortStableFunc(f.Blocks[1:], func(a, b *Block) int { return cmp.Compare(a.At, b.At) })
}

// maxSkipped bounds a run of empty blocks, which may be an endless loop.
const maxSkipped = 16

// skipEmpty returns the block that does something, to which b only jumps. That may be b.
func (b *Block) skipEmpty() *Block {
	for steps := 0; b.Kind == structure.Jump && len(b.Code) == 0 && steps < maxSkipped; steps++ {
		b = b.Succs[0]
	}
	return b
}

// setsLast returns the variable that b assigns just before it jumps, or nil.
func (b *Block) setsLast() *Var {
	if b.Kind != structure.Jump || len(b.Code) == 0 {
		return nil
	}
	return b.Code[len(b.Code)-1].assigned()
}

// roots visits the place of each statement and test, be they in blocks or already nested.
func (m *Method) roots(visit func(**Expr)) {
	if m.holds&nested != 0 {
		walkStatements(m.body, func(s *stmt) { s.exprs(visit) })
		return
	}
	for _, b := range m.Blocks {
		for i := range b.Code {
			visit(&b.Code[i])
		}
		if b.Test != nil {
			visit(&b.Test)
		}
	}
}

// walk visits every expression of the method, operands first.
func (m *Method) walk(visit func(*Expr)) {
	m.roots(func(root **Expr) { (*root).walk(visit) })
}

// count finds how often each variable is set and read. Passes may leave the counts too high, never too low.
func (m *Method) count() {
	m.walk(func(e *Expr) {
		v := e.Var
		if v == nil {
			return
		}
		v.defs, v.uses = 0, 0
		v.value = nil
		if v.Param {
			v.defs = 1
		}
	})
	m.walk(func(e *Expr) {
		if e.Var != nil {
			e.Var.uses++
		} else if v := e.changed(); v != nil {
			v.defs++
			if e.isStore() {
				v.uses-- // its place was counted as a use
				v.value = e.Args[1]
			}
		}
	})
}
