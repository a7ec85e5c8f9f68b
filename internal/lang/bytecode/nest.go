package bytecode

import (
	"context"
	"slices"

	"rea/internal/cfg/structure"
)

const (
	// tokensPerNode is roughly what one node of an expression takes in the text.
	tokensPerNode = 2
	// maxSteps bounds the assignments in the head of a for loop.
	maxSteps = 2
)

// nest has package structure turn the blocks into statements.
func nest(ctx context.Context, m *Method) error {
	index := make(map[*Block]int, len(m.Blocks))
	for i, b := range m.Blocks {
		index[b] = i
	}
	nodes := make([]structure.Node, len(m.Blocks))
	for i, b := range m.Blocks {
		n := structure.Node{Kind: b.Kind, Region: b.Region, Inlinable: b.inlinable()}
		for _, s := range b.Code {
			n.Size += tokensPerNode*s.size() + 1
		}
		if b.Kind == structure.Exit {
			n.Size += tokensPerNode * b.Test.size()
		} else {
			n.TestSize = tokensPerNode * b.Test.size()
		}
		for _, s := range b.Succs {
			n.Succs = append(n.Succs, index[s])
		}
		nodes[i] = n
	}
	list, _ := structure.Cheapest(ctx, nodes)
	m.body = m.translate(list)
	return nil
}

// inlinable reports whether b's code can be a for loop's step, or an assignment inside its test.
func (b *Block) inlinable() bool {
	if b.Kind == structure.Jump {
		isNoStep := func(s *Expr) bool { return !s.isUpdate() || s.size() > maxLocal }
		return len(b.Code) <= maxSteps && !slices.ContainsFunc(b.Code, isNoStep)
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
func (f *Function) translate(from []*structure.Stmt) (list []*stmt) {
	for _, n := range from {
		if n.Kind == structure.Code || n.Kind == structure.Leave {
			for _, e := range f.Blocks[n.Node].Code {
				list = append(list, &stmt{expr: e.Clone()})
			}
		}
		if n.Kind != structure.Code {
			list = append(list, f.translateControl(n))
		}
	}
	return list
}

func (f *Function) translateControl(n *structure.Stmt) *stmt {
	s := &stmt{expr: f.test(n.Cond), body: f.translate(n.Body), other: f.translate(n.Else)}
	switch b := f.Blocks[n.Node]; n.Kind {
	case structure.Leave:
		s.expr = b.Test.Clone()
	case structure.If:
		s.kind = ifStmt
	case structure.While:
		s.kind = loopStmt
		if n.Step >= 0 {
			for _, e := range f.Blocks[n.Step].Code {
				s.step = append(s.step, e.Clone())
			}
		}
	case structure.DoWhile:
		s.kind = doStmt
	case structure.Switch:
		return f.translateSwitch(b, n.Cases)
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
		s.kind, s.label = gotoStmt, n.Label+1 // 0 is for a break without a label
	case structure.Label:
		s.kind, s.label = labelStmt, n.Label+1
	}
	return s
}

func (f *Function) translateSwitch(b *Block, cases []structure.Case) *stmt {
	value, first := withoutOffset(b.Test.Clone())
	t := f.TypeOf(value)
	if t.Class() != Char && !t.isEnum() {
		t = IntType
	}
	s := &stmt{kind: switchStmt, expr: value}
	for _, c := range cases {
		a := &arm{fallback: slices.Contains(c.Arms, len(b.Cases)), body: f.translate(c.Body)}
		if !a.fallback {
			for _, i := range c.Arms {
				a.labels = append(a.labels, Number(b.Cases[i]+first, t))
			}
		}
		s.arms = append(s.arms, a)
	}
	return s
}

// withoutOffset undoes switch (x - first), which a compiler writes because a jump table starts at 0.
func withoutOffset(e *Expr) (x *Expr, first int64) {
	switch {
	case e.isOperator("-") && e.Args[1].Op == Const:
		return e.Args[0], e.Args[1].Bits
	case e.isOperator("+") && e.Args[1].Op == Const:
		return e.Args[0], -e.Args[1].Bits
	}
	return e, 0
}
