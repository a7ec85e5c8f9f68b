package decomp

import (
	"cmp"
	"slices"

	"rea/internal/cfg/structure"
	"rea/internal/native/csyntax"
	"rea/internal/native/ssa"
	"rea/internal/native/tidy"
)

// body translates the blocks and nests them.
func (g *generator) body() []*csyntax.Stmt {
	g.watchVariables()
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
	// Sharing a tail saves statements but may cost a goto, so the structurer tries the function both ways.
	plain := asNodes(blocks)
	versions := [][]*block{plain}
	if g.f.Plan.HasEdges() {
		// Equal statements may have different handlers, so none are shared.
		versions[0] = g.nestTries(plain)
		if g.failure != nil {
			return nil
		}
	} else if shared := shareTails(plain); shared != nil {
		versions = [][]*block{shared, plain}
	}
	graphs := make([][]structure.Node, len(versions))
	for i, version := range versions {
		graphs[i] = graphOf(version)
	}
	statements, chosen := structure.Cheapest(g.ctx, graphs...)
	w := &nester{blocks: versions[chosen], labels: map[int]string{}}
	return w.list(statements)
}

// asNodes puts the blocks after the entry in address order, which the structurer
// takes for the source's order, and links them by their new positions.
func asNodes(blocks []*block) []*block {
	nodes := slices.Clone(blocks)
	slices.SortStableFunc(nodes[1:], func(a, b *block) int { return cmp.Compare(a.PC, b.PC) })
	position := make([]int, len(blocks))
	for i, b := range nodes {
		position[b.ID] = i
	}
	for _, b := range nodes {
		for _, succ := range b.Succs {
			b.next = append(b.next, position[succ.ID])
		}
	}
	return nodes
}

// graphOf describes the blocks to the structurer.
func graphOf(blocks []*block) []structure.Node {
	const ifTokens = 3 // if ( )
	nodes := make([]structure.Node, len(blocks))
	for i, b := range blocks {
		n := structure.Node{Succs: b.next, TestSize: tokens(b.test), Inlinable: isInlinable(b), Region: b.region}
		switch {
		case b.catches != nil:
			n.Kind = structure.Guard
		case len(b.next) == 0:
			n.Kind = structure.Exit
		case b.test == nil:
			n.Kind = structure.Jump
		case b.Kind == ssa.Switch:
			n.Kind = structure.Multi
		default:
			n.Kind = structure.Branch
			n.TestSize += ifTokens
		}
		for _, s := range b.code {
			n.Size += statementTokens(s)
		}
		nodes[i] = n
	}
	return nodes
}

// tokens estimates an expression's length: its parts, and half as much again for punctuation.
func tokens(e *csyntax.Expr) int { return e.Count(func(*csyntax.Expr) bool { return true }) * 3 / 2 }

// statementTokens adds a keyword and a semicolon.
func statementTokens(s *csyntax.Stmt) int {
	const tooLongToRepeat = 1 << 10
	if isVerdict(s) {
		return tooLongToRepeat
	}
	return tokens(s.X) + 2
}

// What still reads well inside a condition or a loop's head.
const (
	maxInlined        = 3  // statements
	maxStepTokens     = 20 // of each
	maxEmbeddedTokens = 29 // of the one that a test holds, as in (c = *p) != 0
)

// isInlinable reports whether b's code can be written as a part of its test, or as the step of a for loop.
func isInlinable(b *block) bool {
	n := len(b.code)
	switch {
	case n > maxInlined:
		return false
	case b.test == nil:
		return len(b.next) == 1 && all(b.code, isShortChange)
	case n == 0:
		return false
	}
	last := b.code[n-1].X
	embeds := tokens(last) <= maxEmbeddedTokens && tidy.Embed(last, b.test) != nil
	return embeds && all(b.code[:n-1], isShortStep)
}

func all(code []*csyntax.Stmt, test func(*csyntax.Expr) bool) bool {
	return !slices.ContainsFunc(code, func(s *csyntax.Stmt) bool { return !test(s.X) })
}

// isShortChange reports whether e is a short assignment to a variable, of any kind.
func isShortChange(e *csyntax.Expr) bool {
	return e.Modifies() && e.X.Kind == csyntax.Variable && tokens(e) <= maxStepTokens
}

// isShortStep is isShortChange for ++, += and their kin.
func isShortStep(e *csyntax.Expr) bool { return isShortChange(e) && e.Op != "=" }
