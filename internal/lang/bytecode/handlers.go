package bytecode

import "rea/internal/cfg/structure"

// A Handler is one entry of a flat table of handlers.
type Handler struct {
	Type      *Type
	Target    *Block
	Exception *Var // where the code at Target expects it
}

// CatchAll is the name of the Type of a Handler that takes every exception.
const CatchAll = "Throwable"

// maxLanding bounds the blocks between a handler's start and its real code.
const maxLanding = 8

// A landing is what a handler comes to: it puts the exception in a variable, and goes on.
type landing struct {
	v    *Var // nil when nothing reads it
	next *Block
}

func (h Handler) landing() landing {
	l := landing{next: h.Target}
	for steps := 0; l.next.Kind == structure.Jump && !l.next.Throws && steps < maxLanding; steps++ {
		if code := l.next.Code; len(code) > 0 {
			v := code[0].assigned()
			if len(code) > 1 || v == nil || !code[0].Args[1].is(h.Exception) {
				break
			}
			if v.uses > 0 {
				l.v = v
			}
		}
		l.next = l.next.Succs[0]
	}
	return l
}

// shareLandings makes one handler of those that only take the exception to the same code.
// A compiler gives each throwing instruction its own, to have a place for its copies.
func (m *Method) shareLandings() {
	m.count()
	known := map[landing]Handler{}
	for _, b := range m.Blocks {
		for i, h := range b.Handlers {
			key := h.landing()
			if first, ok := known[key]; ok {
				b.Handlers[i].Target, b.Handlers[i].Exception = first.Target, first.Exception
			} else {
				known[key] = h
			}
		}
	}
}

// nestHandlers replaces the blocks' Handlers with Guards.
func (m *Method) nestHandlers() error {
	blocks := m.Link()
	flat, table := flatten(blocks)
	nodes, ok := structure.NestHandlers(flat)
	if !ok {
		return ErrTooLarge
	}
	given := len(blocks)
	for _, n := range nodes[given:] {
		from := blocks[n.From]
		b := &Block{At: from.At}
		switch n.Role {
		case structure.Tail:
			b.Test, b.Cases = from.Test, from.Cases
			from.Test, from.Cases = nil, nil
		case structure.Landing:
			h := table[n.Catches[0].ID]
			caught := &Var{Type: h.Type, Temp: true}
			b.Code = []*Expr{Set(Use(caught), Make(Caught, h.Type)), Set(Use(h.Exception), Use(caught))}
		case structure.TryEntry:
			b.Clauses = clausesOf(n, nodes, table)
		}
		blocks = append(blocks, b)
	}
	for i, n := range nodes {
		b := blocks[i]
		b.Kind, b.Region = n.Kind, n.Region
		b.Succs, b.Handlers = make([]*Block, len(n.Succs)), nil
		for edge, s := range n.Succs {
			b.Succs[edge] = blocks[s]
		}
		m.regions = max(m.regions, n.Region)
	}
	m.Add(blocks[given:]...)
	return nil
}

// flatten returns a node for each block of a reverse postorder, and the handlers by their ID.
func flatten(order []*Block) (nodes []structure.FlatNode, table []Handler) {
	nodes = make([]structure.FlatNode, len(order))
	for i, b := range order {
		n := structure.FlatNode{Kind: b.Kind, Region: b.Region, HasCode: len(b.Code) > 0, Throws: b.Throws}
		for _, s := range b.Succs {
			n.Succs = append(n.Succs, s.rank-1)
		}
		for _, h := range b.Handlers {
			n.Handlers = append(n.Handlers, structure.Handler{
				Target: h.Target.rank - 1, Class: h.Type.Name, All: h.Type.Name == CatchAll, ID: len(table),
			})
			table = append(table, h)
		}
		nodes[i] = n
	}
	return nodes, table
}

func clausesOf(guard structure.FlatNode, nodes []structure.FlatNode, table []Handler) (clauses []Clause) {
	for _, landing := range guard.Succs[1:] {
		clause := Clause{Kind: Catch}
		for _, h := range nodes[landing].Catches {
			clause.Types = append(clause.Types, table[h.ID].Type)
		}
		clauses = append(clauses, clause)
	}
	return clauses
}
