package bytecode

import (
	"context"
	"slices"

	"rea/internal/cfg/structure"
)

type stmtKind uint8

const (
	simple       stmtKind = iota // expr
	ifStmt                       // expr, body, other
	loopStmt                     // init, expr or forever, step, body
	doStmt                       // body, expr
	switchStmt                   // expr, arms
	tryStmt                      // body, arms
	scopeStmt                    // word (bound, expr) body: using, lock, synchronized, foreach
	blockStmt                    // a labelled body
	breakStmt                    // to label, unless it is 0
	continueStmt                 //
	gotoStmt                     // label
	labelStmt                    // label
)

type stmt struct {
	kind        stmtKind
	expr, init  *Expr
	step        []*Expr
	body, other []*stmt
	arms        []*arm
	label       int
	word        string
	bound       *Var
	declares    bool   // the assignment in expr or init is its variable's declaration
	before      []*Var // declared just before it
}

// An arm is a case of a switch, or a handler.
type arm struct {
	Clause
	labels   []*Expr
	fallback bool
	bound    *Var
	filter   *Expr
	body     []*stmt
}

// lists visits the statement lists that s holds.
func (s *stmt) lists(visit func(*[]*stmt)) {
	visit(&s.body)
	visit(&s.other)
	for _, a := range s.arms {
		visit(&a.body)
	}
}

// exprs visits the expressions of s itself.
func (s *stmt) exprs(visit func(**Expr)) {
	if s.init != nil {
		visit(&s.init)
	}
	if s.expr != nil {
		visit(&s.expr)
	}
	for i := range s.step {
		visit(&s.step[i])
	}
	for _, a := range s.arms {
		if a.filter != nil {
			visit(&a.filter)
		}
	}
}

func walkStatements(list []*stmt, visit func(*stmt)) {
	for _, s := range list {
		visit(s)
		s.lists(func(inner *[]*stmt) { walkStatements(*inner, visit) })
	}
}

func walkExprs(list []*stmt, visit func(*Expr)) {
	walkStatements(list, func(s *stmt) { s.exprs(func(root **Expr) { (*root).walk(visit) }) })
}

func mentions(list []*stmt, v *Var) (n int) {
	walkExprs(list, func(e *Expr) {
		if e.Var == v {
			n++
		}
	})
	return n
}

// statements nests the blocks.
func (f *Function) statements(ctx context.Context) []*stmt {
	index := make(map[*Block]int, len(f.Blocks))
	for i, b := range f.Blocks {
		index[b] = i
	}
	nodes := make([]structure.Node, len(f.Blocks))
	for i, b := range f.Blocks {
		n := structure.Node{Kind: b.Kind, Region: b.Region, TestSize: 2 * b.Test.size(), Inlinable: b.inlinable()}
		for _, s := range b.Code {
			n.Size += 2*s.size() + 1
		}
		if b.Kind == structure.Exit {
			n.Size, n.TestSize = n.Size+n.TestSize, 0
		}
		for _, s := range b.Succs {
			n.Succs = append(n.Succs, index[s])
		}
		nodes[i] = n
	}
	nested, _ := structure.Cheapest(ctx, nodes)
	return f.translate(nested)
}

// inlinable reports whether b's code can be a for loop's step, or an assignment inside its test.
func (b *Block) inlinable() bool {
	if b.Kind == structure.Jump {
		return len(b.Code) <= 2 && !slices.ContainsFunc(b.Code, func(s *Expr) bool { return s.Op != Assign && s.Op != Step || s.size() > maxLocal })
	}
	return b.Kind == structure.Branch && len(b.Code) == 1 && firstUse(b.Code[0], &b.Test) != nil
}

// firstUse returns the place in test where an assignment just before it could be written.
func firstUse(assignment *Expr, test **Expr) **Expr {
	if assignment.assigned() == nil || assignment.Args[1].Op == Caught {
		return nil
	}
	m := newMover(assignment.assigned(), assignment)
	m.passes(test, false)
	return m.found
}

func (f *Function) test(c *structure.Cond) *Expr {
	switch {
	case c == nil:
		return nil
	case c.Op == structure.And:
		return Make(And, nil, f.test(c.X), f.test(c.Y))
	case c.Op == structure.Or:
		return Make(Or, nil, f.test(c.X), f.test(c.Y))
	}
	b := f.Blocks[c.Node]
	e := b.Test.Clone()
	if c.WithCode && len(b.Code) > 0 {
		*firstUse(b.Code[0], &e) = b.Code[0].Clone()
	}
	if c.Not {
		return Negate(e)
	}
	return e
}

// translate copies the code, since the structurer may repeat a block.
func (f *Function) translate(nested []*structure.Stmt) (list []*stmt) {
	for _, n := range nested {
		s := &stmt{expr: f.test(n.Cond), body: f.translate(n.Body), other: f.translate(n.Else)}
		switch b := f.Blocks[n.Node]; n.Kind {
		case structure.Code, structure.Leave:
			for _, e := range b.Code {
				list = append(list, &stmt{expr: e.Clone()})
			}
			if n.Kind == structure.Code {
				continue
			}
			s.expr = b.Test.Clone()
		case structure.If:
			s.kind = ifStmt
		case structure.While:
			if s.kind = loopStmt; n.Step >= 0 {
				for _, e := range f.Blocks[n.Step].Code {
					s.step = append(s.step, e.Clone())
				}
			}
		case structure.DoWhile:
			s.kind = doStmt
		case structure.Switch:
			f.translateSwitch(s, b, n.Cases)
		case structure.Try:
			s.kind, s.body = tryStmt, f.translate(n.Cases[0].Body)
			for i, c := range n.Cases[1:] {
				s.arms = append(s.arms, &arm{Clause: b.Clauses[i], body: f.translate(c.Body)})
			}
		case structure.Break:
			s.kind = breakStmt
		case structure.Continue:
			s.kind = continueStmt
		case structure.Goto:
			s.kind, s.label = gotoStmt, n.Label+1
		case structure.Label:
			s.kind, s.label = labelStmt, n.Label+1
		}
		list = append(list, s)
	}
	return list
}

func (f *Function) translateSwitch(s *stmt, b *Block, cases []structure.Case) {
	s.kind, s.expr = switchStmt, b.Test.Clone()
	// A jump table starts at 0, so the compiler subtracts the first case.
	var first int64
	if e := s.expr; e.Op == Binary && (e.Text == "-" || e.Text == "+") && e.Args[1].Op == Const {
		if s.expr, first = e.Args[0], e.Args[1].Bits; e.Text == "+" {
			first = -first
		}
	}
	t := f.TypeOf(s.expr)
	if t.Class() != Char && !t.isEnum() {
		t = IntType
	}
	for _, c := range cases {
		a := &arm{fallback: slices.Contains(c.Arms, len(b.Cases)), body: f.translate(c.Body)}
		for _, i := range c.Arms {
			if !a.fallback {
				a.labels = append(a.labels, Number(b.Cases[i]+first, t))
			}
		}
		s.arms = append(s.arms, a)
	}
}
