package decomp

import (
	"cmp"
	"fmt"
	"slices"

	"rea/internal/cfg/structure"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// body translates the blocks and nests them.
func (g *generator) body() []*csyntax.Stmt {
	blocks := make([]*block, len(g.f.Blocks))
	for i, b := range g.f.Blocks {
		if g.ctx.Err() != nil {
			return nil // the caller discards the result
		}
		blocks[i] = g.translate(b)
	}
	g.forwardWholes(blocks)
	g.hoistCopies(blocks)
	for _, b := range blocks {
		b.code = tidy.Statements(b.code)
	}
	// Nodes go in address order, which the structurer takes for the source's order.
	plain := slices.Clone(blocks)
	slices.SortStableFunc(plain[1:], func(a, b *block) int { return cmp.Compare(a.PC, b.PC) })
	node := make([]int, len(blocks))
	for i, b := range plain {
		node[b.ID] = i
	}
	for _, b := range plain {
		for _, succ := range b.Succs {
			b.next = append(b.next, node[succ.ID])
		}
	}
	versions := [][]*block{plain}
	if shared := shareTails(plain); shared != nil {
		versions = [][]*block{shared, plain}
	}
	graphs := make([][]structure.Node, len(versions))
	for i, version := range versions {
		graphs[i] = graphOf(version)
	}
	statements, chosen := structure.Cheapest(g.ctx, graphs...)
	w := &nester{generator: g, blocks: versions[chosen], labels: map[int]string{}}
	return w.list(statements)
}

func graphOf(blocks []*block) []structure.Node {
	nodes := make([]structure.Node, len(blocks))
	for i, b := range blocks {
		n := structure.Node{Succs: b.next, TestSize: size(b.test), Inlinable: isInlinable(b)}
		switch {
		case len(b.next) == 0:
			n.Kind = structure.Exit
		case b.test == nil:
			n.Kind = structure.Jump
		case b.Kind == ssa.Switch:
			n.Kind = structure.Multi
		default:
			n.Kind, n.TestSize = structure.Branch, n.TestSize+3
		}
		for _, s := range b.code {
			n.Size += 2 + size(s.X)
		}
		nodes[i] = n
	}
	return nodes
}

// size estimates an expression's tokens.
func size(e *csyntax.Expr) int { return e.Count(func(*csyntax.Expr) bool { return true }) * 3 / 2 }

func isInlinable(b *block) bool {
	if b.test != nil {
		n := len(b.code)
		return n > 0 && n <= 3 && size(b.code[n-1].X) < 30 && tidy.Embed(b.code[n-1].X, b.test) != nil && areSteps(b.code[:n-1], true)
	}
	return len(b.next) == 1 && len(b.code) <= 3 && areSteps(b.code, false)
}

// areSteps reports whether code only makes short changes to variables, and with relative, only += and its kin.
func areSteps(code []*csyntax.Stmt, relative bool) bool {
	return !slices.ContainsFunc(code, func(s *csyntax.Stmt) bool {
		return !s.X.Modifies() || s.X.X.Kind != csyntax.Variable || size(s.X) > 20 || relative && s.X.Op == "="
	})
}

// A nester turns the structurer's statements into C's.
type nester struct {
	*generator
	blocks []*block
	labels map[int]string
}

func (w *nester) label(n int) string {
	if w.labels[n] == "" {
		w.labels[n] = fmt.Sprintf("label_%d", len(w.labels)+1)
	}
	return w.labels[n]
}

// code returns a block's statements afresh, since a block may be written twice.
func (w *nester) code(node int) []*csyntax.Stmt {
	var out []*csyntax.Stmt
	for _, s := range w.blocks[node].code {
		own := *s
		out = append(out, &own)
	}
	return out
}

func (w *nester) list(list []*structure.Stmt) []*csyntax.Stmt {
	var out []*csyntax.Stmt
	for _, s := range list {
		c := &csyntax.Stmt{}
		if s.Cond != nil {
			c.X = w.cond(s.Cond, &c.PC)
		}
		switch s.Kind {
		case structure.Code, structure.Leave:
			out = append(out, w.code(s.Node)...)
			continue
		case structure.If:
			c.Kind, c.Body, c.Else = csyntax.If, w.list(s.Body), w.list(s.Else)
		case structure.While:
			if c.Kind, c.Body = csyntax.For, w.list(s.Body); s.Step >= 0 {
				c.Step = tidy.Sequence(w.code(s.Step), nil)
			}
		case structure.DoWhile:
			c.Kind, c.Body = csyntax.DoWhile, w.list(s.Body)
		case structure.Switch:
			c = w.switchStatement(s)
		case structure.Break:
			c.Kind = csyntax.Break
		case structure.Continue:
			c.Kind = csyntax.Continue
		case structure.Goto:
			c.Kind, c.Text = csyntax.Goto, w.label(s.Label)
		case structure.Label:
			c.Kind, c.Text = csyntax.Label, w.label(s.Label)
		}
		out = append(out, c)
	}
	return out
}

func (w *nester) cond(c *structure.Cond, pc *uint64) *csyntax.Expr {
	if c.Op != structure.Test {
		return binary(either(c.Op == structure.And, "&&", "||"), intType, w.cond(c.X, pc), w.cond(c.Y, pc))
	}
	b := w.blocks[c.Node]
	if *pc == 0 {
		*pc = b.PC
	}
	e := b.test
	if c.Not {
		e = tidy.Not(e)
	}
	if c.WithCode {
		return tidy.Sequence(b.code, e)
	}
	return e
}

func (w *nester) switchStatement(s *structure.Stmt) *csyntax.Stmt {
	b := w.blocks[s.Node]
	out := &csyntax.Stmt{Kind: csyntax.Switch, X: b.test, PC: b.PC}
	size := int(b.Control[0].Size)
	text := b.test.Type.Size == 1 && !slices.ContainsFunc(slices.Concat(b.Cases...), func(n uint64) bool { return n != 0 && character(n) == nil && n < 9 })
	for _, arm := range s.Cases {
		c := &csyntax.Case{Body: w.list(arm.Body), Default: slices.Contains(arm.Arms, len(b.Succs)-1)}
		var values []uint64
		for _, i := range arm.Arms {
			values = append(values, b.Cases[i]...)
		}
		slices.Sort(values)
		for _, n := range values {
			switch {
			case c.Default:
			case text && character(n) != nil:
				c.Values = append(c.Values, character(n))
			case b.signed:
				c.Values = append(c.Values, integerLiteral(ir.Signed(n, size)))
			default:
				c.Values = append(c.Values, literal(n, false, !looksDecimal(n)))
			}
		}
		if c.Default || len(c.Values) > 0 {
			out.Cases = append(out.Cases, c)
		} else if n := len(out.Cases); n > 0 {
			out.Cases[n-1].Body = append(out.Cases[n-1].Body, c.Body...)
		} else {
			out.Cases = append(out.Cases, &csyntax.Case{Body: c.Body})
		}
	}
	if b.test.Type.Kind == ctype.Bool {
		out.X = cast(intType, b.test)
	}
	return out
}
