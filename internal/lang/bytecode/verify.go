package bytecode

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rea/internal/cfg/dominance"
	"rea/internal/cfg/structure"
)

type reporterKey struct{}

// Verifying returns a context under which a method is checked after every pass. Each fault goes to
// report, and is one of this package or of a lifter. It is slow, and meant for tests.
func Verifying(ctx context.Context, report func(error)) context.Context {
	return context.WithValue(ctx, reporterKey{}, func(err error) {
		if err != nil {
			report(err)
		}
	})
}

// reporterOf returns nil unless ctx is from Verifying.
func reporterOf(ctx context.Context) func(error) {
	report, _ := ctx.Value(reporterKey{}).(func(error))
	return report
}

var factChecks = []struct {
	fact  fact
	name  string
	check func(*Method) error
}{
	{linked, "linked", (*Method).verifyLinks},
	{counted, "counted", (*Method).verifyCounts},
	{registerless, "registerless", noExpr("a register", func(e *Expr) bool { return e.Var != nil && e.Var.Register != 0 })},
	{guarded, "guarded", (*Method).verifyRegions},
	{typed, "typed", noExpr("an untyped constant", func(e *Expr) bool { return e.Op == Const && e.Type == nil })},
	{nested, "nested", (*Method).verifyJumps},
	{named, "named", noExpr("a nameless variable", func(e *Expr) bool { return e.Var != nil && e.Var.Name == "" })},
}

func (m *Method) verifyNeeds(p *pass) error {
	for _, c := range factChecks {
		if p.needs&^m.holds&c.fact != 0 {
			return fmt.Errorf("%s needs a method that is %s", p.name, c.name)
		}
	}
	return nil
}

// verify checks what is always true, and then each fact that the passes up to p claim.
func (m *Method) verify(p *pass) error {
	if err := errors.Join(m.verifyBlocks(), m.verifyExprs()); err != nil {
		return fmt.Errorf("%s: after %s: %w", m.Signature, p.name, err)
	}
	for _, c := range factChecks {
		if m.holds&c.fact == 0 {
			continue
		}
		if err := c.check(m); err != nil {
			return fmt.Errorf("%s: after %s it is not %s: %w", m.Signature, p.name, c.name, err)
		}
	}
	return nil
}

// reachable differs from link in that it changes nothing, so verifying cannot hide a pass's fault.
func (m *Method) reachable() []*Block {
	if m.holds&nested != 0 {
		return nil
	}
	seen := blockSet{}
	visit := func(b *Block) bool {
		first := !seen[b]
		seen[b] = true
		return first
	}
	return dominance.ReversePostorder(nil, m.Blocks[0], dominance.Backward, (*Block).successors, visit)
}

// liveRoots is roots without the blocks that passes have joined into others.
func (m *Method) liveRoots(visit func(**Expr)) {
	live := Method{Function: &Function{Blocks: m.reachable()}, body: m.body, holds: m.holds}
	live.roots(visit)
}

func (m *Method) verifyBlocks() error {
	listed := blockSet{}
	for _, b := range m.Blocks {
		listed[b] = true
	}
	for _, b := range m.reachable() {
		succs, hasTest := 0, true
		switch b.Kind {
		case structure.Jump:
			succs, hasTest = 1, false
		case structure.Branch:
			succs = 2
		case structure.Multi:
			succs = len(b.Cases) + 1
		case structure.Guard:
			succs, hasTest = len(b.Clauses)+1, false
		}
		switch {
		case !listed[b]:
			return fmt.Errorf("the block at %s is reached but not listed", b.At)
		case len(b.Succs) != succs:
			return fmt.Errorf("the block at %s has %d successors, not %d", b.At, len(b.Succs), succs)
		case (b.Test != nil) != hasTest:
			return fmt.Errorf("the test of the block at %s does not fit its kind", b.At)
		case slices.Contains(b.successors(), m.Blocks[0]):
			return fmt.Errorf("the block at %s leads to the entry", b.At)
		}
	}
	return nil
}

// operandCounts has the kinds of expression that take a fixed number.
var operandCounts = map[Op]int{
	Const: 0, Literal: 0, Local: 0, Caught: 0,
	Unary: 1, Not: 1, Cast: 1, Box: 1, As: 1, Is: 1, AddressOf: 1, Deref: 1, Step: 1,
	Binary: 2, Compare: 2, And: 2, Or: 2, Assign: 2,
	Choice: 3,
}

func (m *Method) verifyExprs() (err error) {
	seen := map[*Expr]bool{}
	m.liveRoots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			count, fixed := operandCounts[e.Op]
			switch {
			case seen[e]:
				// Passes change expressions in place, which would then change both.
				err = fmt.Errorf("an expression of kind %d is in two places", e.Op)
			case fixed && len(e.Args) != count || slices.Contains(e.Args, nil):
				err = fmt.Errorf("an expression of kind %d has the wrong operands", e.Op)
			case (e.Var != nil) != (e.Op == Local):
				err = fmt.Errorf("the variable of an expression does not fit its kind %d", e.Op)
			case (e.Op == Field || e.Op == Call) && e.Member == nil:
				err = errors.New("a field or a call has no member")
			case e.Op == Keyword && e != *root:
				err = fmt.Errorf("%s is used as a value", e.Text)
			}
			seen[e] = true
		})
	})
	return err
}

// noExpr returns a check that no expression is of the kind that what names.
func noExpr(what string, is func(*Expr) bool) func(*Method) error {
	return func(m *Method) (err error) {
		m.liveRoots(func(root **Expr) {
			if (*root).contains(is) {
				err = fmt.Errorf("%s is left", what)
			}
		})
		return err
	}
}

func (m *Method) verifyLinks() error {
	order, edges := m.reachable(), map[*Block]int{}
	if len(order) != len(m.Blocks) {
		return fmt.Errorf("%d of %d blocks can be reached", len(order), len(m.Blocks))
	}
	for _, b := range order {
		for _, s := range b.successors() {
			edges[s]++
		}
	}
	for i, b := range order {
		if b.rank != i+1 || len(b.preds) != edges[b] {
			return fmt.Errorf("the rank or the predecessors of the block at %s are stale", b.At)
		}
	}
	return nil
}

// verifyCounts finds counts that are too low, by which a pass would drop or move a value that is still needed.
func (m *Method) verifyCounts() (err error) {
	defs, uses := map[*Var]int{}, map[*Var]int{}
	m.liveRoots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			uses[e.Var]++
			uses[e.assigned()]--
			defs[e.changed()]++
		})
	})
	for v := range uses {
		if v != nil && (v.defs < defs[v] || v.uses < uses[v]) {
			err = fmt.Errorf("a variable is set %d times and read %d, not %d and %d", defs[v], uses[v], v.defs, v.uses)
		}
	}
	return err
}

// verifyRegions checks what the structurer relies on: that only its Guard leads into a region.
func (m *Method) verifyRegions() error {
	order, outer := m.reachable(), map[int]int{}
	for _, b := range order {
		if len(b.Handlers) > 0 {
			return fmt.Errorf("the block at %s still has handlers", b.At)
		}
		if b.Kind == structure.Guard {
			for _, s := range b.Succs {
				outer[s.Region] = b.Region
			}
			continue
		}
		for _, s := range b.Succs {
			region := b.Region
			for steps := len(outer); region != s.Region && steps > 0; steps-- {
				region = outer[region]
			}
			if region != s.Region {
				return fmt.Errorf("the block at %s jumps into a try", b.At)
			}
		}
	}
	return nil
}

// verifyJumps checks that each goto, break and continue has somewhere to go.
func (m *Method) verifyJumps() (err error) {
	if breaks(m.body) || continues(m.body) {
		return errors.New("a break or a continue is outside every loop")
	}
	labels, inBlock := map[int]bool{}, map[*stmt]bool{}
	walkStatements(m.body, func(s *stmt) {
		switch s.kind {
		case labelStmt:
			labels[s.label] = true
		case blockStmt:
			walkStatements(s.body, func(inner *stmt) { inBlock[inner] = inBlock[inner] || inner.label == s.label })
		}
	})
	walkStatements(m.body, func(s *stmt) {
		lostBreak := s.kind == breakStmt && s.label != 0 && !inBlock[s]
		if lostBreak || s.kind == gotoStmt && !labels[s.label] {
			err = fmt.Errorf("label %d is missing", s.label)
		}
	})
	return err
}
