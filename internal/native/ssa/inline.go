package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
)

const (
	// maxExpression is how many operations one expression may hold before a part gets a name.
	maxExpression = 28
	// maxDelay is how many values a load or a call may be moved past.
	maxDelay = 512
)

// A use is the one place where a value is used.
type use struct {
	user  *Value // nil for the end of a block: its control, or the copies for its successor's phis
	block *Block
	root  int // position of the statement that evaluates it
}

// inline decides which values are written inside their one user. C does not
// order the operands of an expression, so nothing moves past what it could observe.
func (f *Func) inline() {
	uses, weight := f.findUses()
	for _, b := range f.Blocks {
		for i, v := range slices.Backward(b.Values) {
			u := &uses[v.ID]
			u.root = len(b.Values)
			if u.user != nil {
				u.root = uses[u.user.ID].root
			}
			usedOnceHere := v.Uses == 1 && v.Size > 0 && u.block == b
			// A name for all that is stored, tested or cast would not shorten the expression.
			isWholeOperand := u.user == nil || u.user.Op == ir.Store || len(u.user.Args) == 1
			fits := usedOnceHere && (weight[v.ID] <= maxExpression || isWholeOperand)
			v.Inlined = v.Op == Result || fits && (v.IsPure() || canDelay(b, i, uses))
			if !v.Inlined {
				u.root = i
			}
		}
	}
}

// findUses returns, by ID, a use of each value and how many operations its expression would hold.
func (f *Func) findUses() (uses []use, weight []int32) {
	uses = make([]use, f.nextID)
	weight = make([]int32, f.nextID)
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i, a := range phi.Args {
				uses[a.ID] = use{block: b.Preds[i]}
			}
		}
		for _, v := range b.Control {
			uses[v.ID] = use{block: b}
		}
		for _, v := range b.Values {
			weight[v.ID] = 1
			for _, a := range v.Args {
				uses[a.ID] = use{user: v, block: b}
				if a.Block == b && a.Uses == 1 && weight[a.ID] <= maxExpression {
					weight[v.ID] += weight[a.ID]
				}
			}
		}
	}
	return uses, weight
}

// canDelay reports whether b.Values[i] can be evaluated as part of its user's statement.
func canDelay(b *Block, i int, uses []use) bool {
	v := b.Values[i]
	root := uses[v.ID].root
	if root-i > maxDelay || v.Op == Alloca || v.Op == Land || v.Op == Copy {
		return false
	}
	// The copies for phis are in no set order, and a handler must not see some of them made.
	if root == len(b.Values) && b.Kind == Goto && v == b.GuardedCall() {
		return false
	}
	effect := v.HasEffect()
	// The values that contain v run after it anyway.
	inner, outer := v, uses[v.ID].user
	for j := i + 1; j <= root && j < len(b.Values); j++ {
		w := b.Values[j]
		switch {
		case w == outer:
			// Only the first operand of ?:, && and || is sure to be evaluated.
			conditional := (w.Op == ir.Select || w.isLogical()) && w.Args[0] != inner
			if effect && (conditional || w.copiesRecord()) {
				return false
			}
			inner, outer = w, uses[w.ID].user
		case w.IsPure(), w.Op == Result, !effect && !w.HasEffect(): // two reads may swap
		case effect || w.Op != ir.Store || v.Op != ir.Load || mayOverlap(v, w): // but for a load past a store elsewhere
			return false
		}
	}
	return true
}

// copiesRecord reports whether v is a call for which C reads or writes a record in memory,
// in no set order with its other arguments.
func (v *Value) copiesRecord() bool {
	return v.Op == ir.Call && slices.ContainsFunc(v.Call.Params, proto.Scalar.IsAddress)
}
