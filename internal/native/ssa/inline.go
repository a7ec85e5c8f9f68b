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
	uses := make([]use, f.nextID)
	weight := make([]int32, f.nextID)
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
	for _, b := range f.Blocks {
		for i := len(b.Values) - 1; i >= 0; i-- {
			v := b.Values[i]
			u := &uses[v.ID]
			if u.root = len(b.Values); u.user != nil {
				u.root = uses[u.user.ID].root
			}
			small := weight[v.ID] <= maxExpression || u.user == nil || u.user.Op == ir.Store || len(u.user.Args) == 1
			v.Inlined = v.Op == Result || v.Uses == 1 && v.Size > 0 && u.block == b && small && (v.IsPure() || canDelay(b, i, uses))
			if !v.Inlined {
				u.root = i
			}
		}
	}
}

// canDelay reports whether b.Values[i] can be evaluated as part of its user's statement.
func canDelay(b *Block, i int, uses []use) bool {
	v := b.Values[i]
	root := uses[v.ID].root
	if root-i > maxDelay || v.Op == Alloca {
		return false
	}
	effect := v.HasEffect()
	// The values that contain v run after it anyway.
	inner, outer := v, uses[v.ID].user
	for j := i + 1; j <= root && j < len(b.Values); j++ {
		w := b.Values[j]
		switch {
		case w == outer:
			conditional := w.Op == ir.Select && w.Args[0] != inner || (w.Op == ir.And || w.Op == ir.Or) && w.Size == 1 && w.Args[0] != inner
			if effect && (conditional || w.copiesRecord()) {
				return false
			}
			inner, outer = w, uses[w.ID].user
		case w.IsPure(), w.Op == Result, !effect && !w.HasEffect():
		case effect || w.Op != ir.Store || v.Op != ir.Load || mayOverlap(v, w):
			return false
		}
	}
	return true
}

// copiesRecord reports whether v is a call for which C reads or writes a record in memory, in no set order with its other arguments.
func (v *Value) copiesRecord() bool {
	return v.Op == ir.Call && slices.ContainsFunc(v.Call.Params, proto.Scalar.IsAddress)
}

func mayOverlap(x, y *Value) bool {
	a, b := x.Args[0], y.Args[0]
	if a.isSymbolic() && b.isSymbolic() && a.Op != b.Op {
		return false
	}
	if baseOf(a) != baseOf(b) {
		return true
	}
	return Span{offsetOf(a), offsetOf(a) + int64(x.Size)}.overlaps(Span{offsetOf(b), offsetOf(b) + int64(y.Size)})
}
