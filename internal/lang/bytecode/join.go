package bytecode

import (
	"slices"

	"rea/internal/cfg/structure"
)

// joinRuns skips empty blocks, and makes one block of each straight run.
func (m *Method) joinRuns() { m.joinBlocks((*Block).joinNext) }

// joinConditions also joins the blocks that make up one expression with &&, || or ?:.
func (m *Method) joinConditions() {
	m.joinBlocks(func(b *Block) bool {
		return b.joinNext() || b.Kind == structure.Branch && m.joinBranch(b)
	})
}

func (m *Method) joinBranch(b *Block) bool {
	return b.joinTests() || m.joinChoice(b) || m.Dialect.joinBranch(b)
}

// joinBlocks goes from the last block to the first, so that inner expressions are whole before the outer ones.
func (m *Method) joinBlocks(join func(*Block) bool) {
	for _, b := range m.Blocks {
		if b.Kind == structure.Guard {
			continue // its successors tell where its regions start
		}
		for i, s := range b.Succs {
			b.Succs[i] = s.skipEmpty()
		}
	}
	for _, b := range slices.Backward(m.Link()) {
		for !b.isRemoved() && join(b) {
			m.changed = true
		}
	}
}

// owns reports whether only b leads to next, under the same handlers.
func (b *Block) owns(next *Block) bool {
	return next != b && len(next.preds) == 1 && next.Region == b.Region && next.Kind != structure.Guard
}

// dropEdge records that one fewer edge leads to b. Only the number stays right until the next Link.
func (b *Block) dropEdge() { b.preds = b.preds[1:] }

// endBranch makes b jump to the block where both of its paths met.
func (b *Block) endBranch(meeting *Block) {
	b.Kind, b.Test = structure.Jump, nil
	b.Succs = []*Block{meeting}
	meeting.dropEdge()
}

// takeEnding makes b end as other does.
func (b *Block) takeEnding(other *Block) {
	b.Kind, b.Test = other.Kind, other.Test
	b.Succs, b.Cases = other.Succs, other.Cases
}

func (b *Block) joinNext() bool {
	if b.Kind == structure.Branch && b.Succs[0] == b.Succs[1] {
		// if (f()) {} still calls f.
		if effects(b.Test)&writes != 0 {
			b.Code = append(b.Code, Set(Spelled(Literal, "_", nil), b.Test))
		}
		b.endBranch(b.Succs[0])
		return true
	}
	if b.Kind != structure.Jump || !b.owns(b.Succs[0]) {
		return false
	}
	next := b.Succs[0]
	b.Code = append(b.Code, next.Code...)
	b.takeEnding(next)
	next.remove()
	return true
}

// joinTests makes && or || of two tests that share a target, so that a ?: can have them as its condition.
func (b *Block) joinTests() bool {
	for side, next := range b.Succs {
		shared := b.Succs[1-side]
		at := slices.Index(next.Succs, shared)
		onlyTests := next.Kind == structure.Branch && len(next.Code) == 0
		if !onlyTests || !b.owns(next) || at < 0 || b.Test.size()+next.Test.size() > maxExpression {
			continue
		}
		// The joined condition holds when control passes both tests without taking the shared edge.
		first, second := b.testFor(side), next.testFor(1-at)
		b.Test, b.Succs = Make(And, nil, first, second), []*Block{next.Succs[1-at], shared}
		next.remove()
		shared.dropEdge()
		return true
	}
	return false
}

// testFor returns the condition under which a Branch takes one of its edges. It reuses the parts of b.Test.
func (b *Block) testFor(edge int) *Expr {
	if edge == 1 {
		return Negate(b.Test)
	}
	return b.Test
}

// loneAssignment returns the variable that arm sets, if b owns it and it does nothing else.
func (b *Block) loneAssignment(arm *Block) *Var {
	if !b.owns(arm) || len(arm.Code) != 1 {
		return nil
	}
	return arm.setsLast()
}

// joinChoice makes v = c ? x : y of if (c) v = x; else v = y.
func (m *Method) joinChoice(b *Block) bool {
	// The arm that comes first in the code did so in the source.
	first := 0
	if b.Succs[1].At < b.Succs[0].At {
		first = 1
	}
	yes, no := b.Succs[first], b.Succs[1-first]
	v := b.loneAssignment(yes)
	if v == nil || v != b.loneAssignment(no) || yes.Succs[0] != no.Succs[0] {
		return false
	}
	if size := yes.Code[0].size() + no.Code[0].size(); size > maxExpression || !m.Dialect.prefersChoice(v, size) {
		return false
	}
	value := Make(Choice, nil, b.testFor(first), yes.Code[0].Args[1], no.Code[0].Args[1])
	b.Code = append(b.Code, Set(Use(v), value))
	b.endBranch(yes.Succs[0])
	yes.remove()
	no.remove()
	return true
}
