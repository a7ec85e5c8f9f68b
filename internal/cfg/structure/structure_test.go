package structure

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A run records the code and the tests that execute, deciding each test from a seeded stream.
type run struct {
	nodes  []Node
	random *rand.Rand
	trace  []int
}

const maxTrace = 60

func (r *run) code(n int) {
	if r.nodes[n].Size > 0 {
		r.trace = append(r.trace, n)
	}
}

func (r *run) decide(n int) int {
	r.trace = append(r.trace, -n-1)
	return r.random.IntN(len(r.nodes[n].Succs))
}

func (r *run) graph() {
	for n := 0; len(r.trace) < maxTrace; {
		r.code(n)
		switch node := r.nodes[n]; node.Kind {
		case Exit:
			return
		case Jump:
			n = node.Succs[0]
		default:
			n = node.Succs[r.decide(n)]
		}
	}
}

func (r *run) holds(c *Cond) bool {
	switch c.Op {
	case And:
		return r.holds(c.X) && r.holds(c.Y)
	case Or:
		return r.holds(c.X) || r.holds(c.Y)
	}
	if c.WithCode {
		r.code(c.Node)
	}
	return r.decide(c.Node) == 0 != c.Not
}

// A jump is how a statement ended: nil, or the Break, Continue, Goto or Leave that ended it.
type jump = *Stmt

func holdsLabel(list []*Stmt, label int) bool {
	return slices.ContainsFunc(list, func(s *Stmt) bool {
		return s.Kind == Label && s.Label == label || holdsLabel(s.Body, label) || holdsLabel(s.Else, label) ||
			slices.ContainsFunc(s.Cases, func(c Case) bool { return holdsLabel(c.Body, label) })
	})
}

// list runs statements, from the label that seek names if it is not nil.
func (r *run) list(list []*Stmt, seek jump) jump {
	for _, s := range list {
		if len(r.trace) >= maxTrace {
			return &Stmt{Kind: Leave}
		}
		if seek != nil && !holdsLabel([]*Stmt{s}, seek.Label) {
			continue
		}
		if j := r.statement(s, seek); j != nil {
			return j
		}
		seek = nil
	}
	return nil
}

func (r *run) statement(s *Stmt, seek jump) jump {
	switch s.Kind {
	case Code:
		r.code(s.Node)
	case Leave:
		r.code(s.Node)
		return s
	case If:
		if seek != nil && holdsLabel(s.Body, seek.Label) || seek == nil && r.holds(s.Cond) {
			return r.list(s.Body, seek)
		}
		return r.list(s.Else, seek)
	case While, DoWhile:
		return r.loop(s, seek)
	case Switch:
		return r.cases(s, seek)
	case Break, Continue, Goto:
		return s
	}
	return nil
}

func (r *run) loop(s *Stmt, seek jump) jump {
	for ; len(r.trace) < maxTrace; seek = nil {
		if seek == nil && s.Kind == While && s.Cond != nil && !r.holds(s.Cond) {
			return nil
		}
		if j := r.list(s.Body, seek); j != nil && j.Kind == Break {
			return nil
		} else if j != nil && j.Kind != Continue {
			return j
		}
		if s.Kind == While && s.Step >= 0 {
			r.code(s.Step)
		}
		if s.Kind == DoWhile && !r.holds(s.Cond) {
			return nil
		}
	}
	return &Stmt{Kind: Leave}
}

func (r *run) cases(s *Stmt, seek jump) jump {
	arm := -1
	if seek == nil {
		arm = r.decide(s.Node)
	}
	start := slices.IndexFunc(s.Cases, func(c Case) bool {
		return slices.Contains(c.Arms, arm) || seek != nil && holdsLabel(c.Body, seek.Label)
	})
	if start < 0 {
		start = slices.IndexFunc(s.Cases, func(c Case) bool { return slices.Contains(c.Arms, len(r.nodes[s.Node].Succs)-1) })
	}
	for i := start; i >= 0 && i < len(s.Cases); i, seek = i+1, nil {
		if j := r.list(s.Cases[i].Body, seek); j != nil && j.Kind == Break {
			return nil
		} else if j != nil {
			return j
		}
	}
	return nil
}

func randomGraph(random *rand.Rand) []Node {
	nodes := make([]Node, 2+random.IntN(14))
	for i := range nodes {
		n := Node{Kind: []Kind{Jump, Branch, Branch, Branch, Multi, Exit}[random.IntN(6)], Size: random.IntN(3) * 9, Inlinable: random.IntN(2) == 0}
		if i == len(nodes)-1 {
			n.Kind = Exit
		}
		if n.Kind == Jump || n.Kind == Exit {
			n.Size++
		}
		for range [...]int{Jump: 1, Branch: 2, Multi: 4, Exit: 0}[n.Kind] {
			next := i + 1 + random.IntN(min(4, len(nodes)-1-i))
			if random.IntN(5) == 0 {
				next = 1 + random.IntN(len(nodes)-1)
			}
			n.Succs = append(n.Succs, next)
		}
		nodes[i] = n
	}
	return nodes
}

func TestStatementsRunAsTheGraphDoes(t *testing.T) {
	for seed := range uint64(4000) {
		nodes := randomGraph(rand.New(rand.NewPCG(seed, 1)))
		statements, _ := Cheapest(t.Context(), nodes)
		for path := range uint64(6) {
			want := run{nodes: nodes, random: rand.New(rand.NewPCG(seed, path))}
			got := run{nodes: nodes, random: rand.New(rand.NewPCG(seed, path))}
			want.graph()
			for j := got.list(statements, nil); j != nil && j.Kind == Goto; j = got.list(statements, j) {
				if !holdsLabel(statements, j.Label) {
					t.Fatalf("graph %d: a goto has no label: %+v", seed, nodes)
				}
			}
			if !slices.Equal(got.trace[:min(len(got.trace), maxTrace)], want.trace[:min(len(want.trace), maxTrace)]) {
				t.Fatalf("graph %d: ran %v, want %v: %+v", seed, got.trace, want.trace, nodes)
			}
		}
	}
}

// The block that dominates the outer loop's latch, 13, is written inside an inner loop.
func TestALatchIsWrittenOnce(t *testing.T) {
	jump := func(to, size int) Node { return Node{Kind: Jump, Succs: []int{to}, Size: size} }
	branch := func(yes, no, size int) Node {
		return Node{Kind: Branch, Succs: []int{yes, no}, Size: size, TestSize: 7, Inlinable: size == 12 || size == 24}
	}
	exit := Node{Kind: Exit, Size: 99}
	statements, _ := Cheapest(t.Context(), []Node{
		jump(1, 99), jump(2, 99), jump(4, 15), branch(4, 14, 0), branch(3, 5, 0), branch(6, 7, 0), branch(7, 8, 296), branch(13, 7, 16),
		branch(9, 12, 296), branch(8, 13, 150), jump(11, 99), exit, branch(10, 13, 24), branch(1, 14, 12), exit,
	})
	if label, twice := repeatedLabel(statements, map[int]bool{}); twice {
		t.Errorf("label %d is written twice", label)
	}
}

func repeatedLabel(list []*Stmt, seen map[int]bool) (int, bool) {
	for _, s := range list {
		if s.Kind == Label && seen[s.Label] {
			return s.Label, true
		}
		seen[s.Label] = seen[s.Label] || s.Kind == Label
		inner := slices.Concat(s.Body, s.Else)
		for _, c := range s.Cases {
			inner = append(inner, c.Body...)
		}
		if label, twice := repeatedLabel(inner, seen); twice {
			return label, true
		}
	}
	return 0, false
}

func kinds(list []*Stmt) (all []StmtKind) {
	for _, s := range list {
		all = slices.Concat(all, []StmtKind{s.Kind}, kinds(s.Body), kinds(s.Else))
	}
	return all
}

func TestFamiliarShapesNeedNoGoto(t *testing.T) {
	code := func(kind Kind, succs ...int) Node { return Node{Kind: kind, Succs: succs, Size: 100} }
	test := func(yes, no int) Node { return Node{Kind: Branch, Succs: []int{yes, no}} }
	for name, c := range map[string]struct {
		nodes []Node
		want  []StmtKind
	}{
		"a && b with an else": {[]Node{test(1, 3), test(2, 3), code(Jump, 4), code(Jump, 4), code(Exit)}, []StmtKind{If, Code, Code, Leave}},
		"while":               {[]Node{code(Jump, 1), test(2, 3), code(Jump, 1), code(Exit)}, []StmtKind{Code, While, Code, Leave}},
		"do":                  {[]Node{code(Jump, 1), code(Branch, 1, 2), code(Exit)}, []StmtKind{Code, DoWhile, Code, Leave}},
		"break":               {[]Node{code(Jump, 1), test(2, 4), code(Branch, 4, 3), code(Jump, 1), code(Exit)}, []StmtKind{Code, While, Code, If, Break, Code, Leave}},
	} {
		statements, _ := Cheapest(t.Context(), c.nodes)
		if got := kinds(statements); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
