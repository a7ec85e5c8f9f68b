package bytecode

import (
	"maps"
	"slices"

	"rea/internal/cfg/dominance"
	"rea/internal/cfg/structure"
)

// maxNesting bounds the blocks that NestHandlers looks at, over all the tries that it makes.
const maxNesting = 4 << 20

// A Handler is one entry of a flat table of handlers.
type Handler struct {
	Type      *Type
	Target    *Block
	Exception *Var // where the code at Target expects it
}

func (h Handler) same(other Handler) bool {
	return h.Target == other.Target && h.Type.Name == other.Type.Name
}

// outermost returns the handler of b that is tried last but depth.
func (b *Block) outermost(depth int) (h Handler, ok bool) {
	if depth >= len(b.Handlers) {
		return h, false
	}
	return b.Handlers[len(b.Handlers)-1-depth], true
}

type blockSet map[*Block]bool

// NestHandlers replaces the blocks' Handlers with nested tries, outermost first. Each has one entry
// and covers exactly the blocks that can throw to it; those that cannot throw go where they fit.
func (f *Function) NestHandlers() error {
	f.shareLandings()
	f.restoreShadowed()
	for work := 0; ; work += len(f.Blocks) {
		order := f.link()
		at := slices.IndexFunc(order, func(b *Block) bool { return len(b.Handlers) > 0 })
		if at < 0 {
			return nil
		}
		if work > maxNesting {
			return ErrTooLarge
		}
		n := nester{order: order, idom: dominators(order), first: order[at]}
		entry, body, handlers := n.choose()
		if entry.Throws || len(entry.Code) == 0 || slices.ContainsFunc(entry.preds, func(p *Block) bool { return body[p] }) {
			f.guard(entry, body, handlers)
			continue
		}
		// Only the branch has to be inside; the statements before it stay out.
		branch := &Block{At: entry.At, Kind: entry.Kind, Test: entry.Test, Succs: entry.Succs, Cases: entry.Cases, Region: entry.Region}
		entry.Kind, entry.Test, entry.Succs, entry.Cases = structure.Jump, nil, []*Block{branch}, nil
		f.Add(branch)
	}
}

// CatchAll is the name of the Type of a Handler that takes every exception.
const CatchAll = "Throwable"

// restoreShadowed gives back the outer handlers that a compiler drops after one that takes everything.
// They are those that all of that handler's own code has.
func (f *Function) restoreShadowed() {
	order := f.link()
	if !slices.ContainsFunc(order, func(b *Block) bool { return b.Handlers != nil }) {
		return
	}
	idom := dominators(order)
	shared, throws := make([][]Handler, len(order)+1), make([]bool, len(order)+1) // of all that a block dominates, by rank
	meet := func(rank int, handlers []Handler) {
		n := len(handlers)
		if throws[rank] {
			known := shared[rank]
			for n = 0; n < min(len(known), len(handlers)) && known[len(known)-1-n].same(handlers[len(handlers)-1-n]); {
				n++
			}
		}
		shared[rank], throws[rank] = handlers[len(handlers)-n:], true
	}
	for _, b := range slices.Backward(order[1:]) {
		if last, ok := b.outermost(0); ok && last.Type.Name == CatchAll && last.Target.rank > b.rank {
			if outer := shared[last.Target.rank]; len(outer) < 64 && !slices.ContainsFunc(outer, func(h Handler) bool { return slices.ContainsFunc(b.Handlers, h.same) }) {
				b.Handlers = slices.Concat(b.Handlers, outer)
			}
		}
		if b.Throws {
			meet(b.rank, b.Handlers)
		}
		if throws[b.rank] && slices.Contains(b.preds[0].Succs, b) {
			meet(idom[b.rank].rank, shared[b.rank])
		}
	}
}

type nester struct {
	order    []*Block
	idom     []*Block // by rank
	first    *Block   // the first that still has a handler
	handlers []Handler
}

// dominators returns each block's by its rank, which counts from 1.
func dominators(order []*Block) []*Block {
	return append([]*Block{nil}, dominance.Immediate(order, func(b *Block) int { return b.rank - 1 }, func(b *Block) []*Block { return b.preds })...)
}

// admits reports whether b may be in the try that is being made.
func (n *nester) admits(b *Block) bool {
	if b.Region != n.first.Region || b.Kind == structure.Guard || b.rank == 1 {
		return false
	}
	for depth, h := range n.handlers {
		if own, ok := b.outermost(depth); b == h.Target && b != n.first || b.Throws && (!ok || !own.same(h)) {
			return false
		}
	}
	return true
}

// grow returns the admitted blocks that control reaches only through entry.
func grow(entry *Block, admits func(*Block) bool) blockSet {
	members, work := blockSet{entry: true}, []*Block{entry}
	for i := 0; i < len(work); i++ {
		for _, s := range work[i].successors() {
			if !members[s] && admits(s) {
				members[s], work = true, append(work, s)
			}
		}
	}
	for i := 0; i < len(work); i++ {
		if b := work[i]; b != entry && members[b] && slices.ContainsFunc(b.preds, func(p *Block) bool { return !members[p] }) {
			delete(members, b)
			work = append(work, b.successors()...)
		}
	}
	return members
}

// core returns the members that lead to one that can throw.
func core(entry *Block, members blockSet) blockSet {
	kept := blockSet{entry: true}
	var keep func(b *Block)
	keep = func(b *Block) {
		if !kept[b] {
			kept[b] = true
			for _, p := range b.preds {
				keep(p)
			}
		}
	}
	for b := range members {
		if b.Throws {
			keep(b)
		}
	}
	return kept
}

// choose returns the entry, the body and the handlers, outermost first, of the next try.
func (n *nester) choose() (*Block, blockSet, []Handler) {
	h, _ := n.first.outermost(0)
	n.handlers = []Handler{h}
	// The best entry is the earliest dominator that brings more of the handler's blocks in.
	entry, body := n.first, core(n.first, grow(n.first, n.admits))
	for b, steps := n.idom[entry.rank], 0; n.admits(b) && steps < 8; b, steps = n.idom[b.rank], steps+1 {
		if wider := core(b, grow(b, n.admits)); wider[n.first] && throwing(wider) > throwing(body) {
			entry, body = b, wider
		}
	}
	// A handler that all of the body has, and whose own code the others do not cover, is another catch of this try.
	for {
		next, ok := n.first.outermost(len(n.handlers))
		for b := range body {
			own, has := b.outermost(len(n.handlers))
			ok = ok && b != next.Target && (!b.Throws || has && own.same(next))
		}
		if !ok {
			break
		}
		n.handlers = append(n.handlers, next)
	}
	if whole := grow(entry, n.admits); whole[n.first] && n.exits(whole) < n.exits(body) {
		body = whole
	}
	return entry, body, n.handlers
}

func throwing(blocks blockSet) (n int) {
	for b := range blocks {
		if b.Throws {
			n++
		}
	}
	return n
}

// exits counts the places that a try with this body, and its handlers, would lead to.
func (n *nester) exits(body blockSet) int {
	inside, outside := maps.Clone(body), blockSet{}
	for _, h := range n.handlers {
		inside[h.Target] = true
	}
	for _, b := range n.order[1:] {
		if idom := n.idom[b.rank]; inside[idom] && !body[idom] {
			inside[b] = true
		}
	}
	for b := range inside {
		for _, s := range b.successors() {
			if !inside[s] {
				outside[s] = true
			}
		}
	}
	return len(outside)
}

// guard makes a try of body.
func (f *Function) guard(entry *Block, body blockSet, handlers []Handler) {
	outer, region := entry.Region, f.NewRegion()
	guard := &Block{At: entry.At, Kind: structure.Guard, Succs: []*Block{entry}, Region: outer}
	for b := range body {
		if b.Region = region; b.Throws {
			b.Handlers = b.Handlers[:len(b.Handlers)-len(handlers)]
		}
	}
	var targets []*Block
	for _, h := range slices.Backward(handlers) {
		if last := len(targets) - 1; last >= 0 && targets[last] == h.Target {
			guard.Clauses[last].Types = append(guard.Clauses[last].Types, h.Type)
			continue
		}
		caught := &Var{Type: h.Type, Temp: true}
		arm := &Block{At: h.Target.At, Succs: []*Block{h.Target}, Region: outer}
		arm.Code = []*Expr{Set(Use(caught), Make(Caught, h.Type)), Set(Use(h.Exception), Use(caught))}
		guard.Succs, guard.Clauses = append(guard.Succs, arm), append(guard.Clauses, Clause{Types: []*Type{h.Type}})
		targets = append(targets, h.Target)
	}
	arms := guard.Succs[1:]
	for _, p := range slices.Concat(entry.preds, arms) {
		for i := 0; !body[p] && i < len(p.Succs); i++ {
			if p.Succs[i] == entry {
				p.Succs[i] = guard
			}
		}
		for i := 0; !body[p] && i < len(p.Handlers); i++ {
			if p.Handlers[i].Target == entry {
				p.Handlers[i].Target = guard
			}
		}
	}
	f.Add(append([]*Block{guard}, arms...)...)
	f.link()
	for _, arm := range arms {
		region := f.NewRegion()
		for b := range grow(arm, func(b *Block) bool { return b.Region == outer && b.Kind != structure.Guard }) {
			b.Region = region
		}
	}
}
