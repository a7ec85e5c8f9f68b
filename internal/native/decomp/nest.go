package decomp

import (
	"fmt"
	"slices"

	"rea/internal/cfg/structure"
	"rea/internal/native/csyntax"
	"rea/internal/native/ir"
	"rea/internal/native/tidy"
	"rea/internal/native/types/ctype"
)

// A nester turns the structurer's statements into C's.
type nester struct {
	blocks []*block
	labels map[int]string
	named  int // labels so far
}

func (w *nester) label(n int) string {
	if w.labels[n] == "" {
		w.named++
		w.labels[n] = fmt.Sprintf("label_%d", w.named)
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
			c.Kind = csyntax.If
			c.Body = w.list(s.Body)
			c.Else = w.list(s.Else)
		case structure.While:
			c.Kind = csyntax.For
			c.Body = w.list(s.Body)
			if s.Step >= 0 {
				c.Step = tidy.Sequence(w.code(s.Step), nil)
			}
		case structure.DoWhile:
			c.Kind = csyntax.DoWhile
			c.Body = w.list(s.Body)
		case structure.Switch:
			c = w.switchStatement(s)
		case structure.Try:
			c = w.tryStatement(s)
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

// cond writes a condition, and sets pc to the address of its first test.
func (w *nester) cond(c *structure.Cond, pc *uint64) *csyntax.Expr {
	switch c.Op {
	case structure.And:
		return binary("&&", intType, w.cond(c.X, pc), w.cond(c.Y, pc))
	case structure.Or:
		return binary("||", intType, w.cond(c.X, pc), w.cond(c.Y, pc))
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
	// Compilers warn of a switch on a bool.
	if b.test.Type.Kind == ctype.Bool {
		out.X = cast(intType, b.test)
	}
	// A byte with cases from 1 to 8 is an enum or an opcode, not a character.
	isText := b.test.Type.Size == 1 && !hasCase(b.Block, func(n uint64) bool { return n > 0 && n < '\t' })
	for _, arm := range s.Cases {
		c := &csyntax.Case{Body: w.list(arm.Body), Default: slices.Contains(arm.Arms, len(b.Succs)-1)}
		if !c.Default {
			c.Values = b.caseValues(arm.Arms, isText)
		}
		// An arm that no value selects is only reached from the one before it, or by a goto.
		if n := len(out.Cases); n > 0 && !c.Default && len(c.Values) == 0 {
			out.Cases[n-1].Body = append(out.Cases[n-1].Body, c.Body...)
		} else {
			out.Cases = append(out.Cases, c)
		}
	}
	return out
}

// caseValues spells the values for which a switch goes to any of the given successors.
func (b *block) caseValues(successors []int, isText bool) (spelled []*csyntax.Expr) {
	var values []uint64
	for _, i := range successors {
		values = append(values, b.Cases[i]...)
	}
	slices.Sort(values)
	for _, n := range values {
		switch {
		case isText && character(n) != nil:
			spelled = append(spelled, character(n))
		case b.signed:
			spelled = append(spelled, integerLiteral(ir.Signed(n, int(b.Control[0].Size))))
		default:
			spelled = append(spelled, unsignedLiteral(n))
		}
	}
	return spelled
}
