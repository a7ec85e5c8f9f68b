package infer

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// findPointers marks the values that are addresses. Sure cases go first, so that
// they can settle which term of p + i is the pointer.
func (t *Types) findPointers() {
	var addresses, sums, compares []*ssa.Value
	t.f.Each(func(v *ssa.Value) {
		switch {
		case v.Op == ir.Load, v.Op == ir.Store, isAtomic(v):
			addresses = append(addresses, v.Args[0])
		case (v.Op == ir.Add || v.Op == ir.Sub) && int(v.Size) == t.word:
			sums = append(sums, v)
		case v.Op.IsCompare() && int(v.Args[0].Size) == t.word:
			compares = append(compares, v)
		}
	})
	changed := false
	mark := func(v *ssa.Value) {
		if c := t.of(v); !c.pointer && !c.float && (c.declared == nil) && !v.IsConst() && v.Op != ir.Undef {
			c.pointer, changed = true, true
		}
	}
	for _, v := range addresses {
		mark(v)
	}
	for _, guess := range [2]bool{false, true} {
		for round := 0; round == 0 || changed && round < 8; round++ {
			changed = false
			for _, v := range slices.Backward(sums) {
				sum := v.Sum()
				switch at := t.base(sum, guess); {
				case t.isDifference(sum):
				case at < 0:
				case t.of(v).pointer:
					mark(sum.Terms[at].Value)
				case t.of(sum.Terms[at].Value).pointer && !t.of(v).number:
					mark(v)
				}
			}
			for _, v := range compares {
				for i, a := range v.Args {
					if other := v.Args[1-i]; t.of(a).pointer && !t.of(other).number {
						mark(other)
					}
				}
			}
		}
	}
}

func isAtomic(v *ssa.Value) bool {
	return v.Op == ir.CallIntrinsic && ir.Intrinsic(v.Imm) <= ir.AtomicCompareSwap
}

// isDifference reports whether the pointers in a sum cancel, leaving a distance.
func (t *Types) isDifference(sum ssa.Sum) bool {
	var total int64
	subtracts := false
	for _, term := range sum.Terms {
		if t.of(term.Value).pointer {
			total, subtracts = total+term.Scale, subtracts || term.Scale < 0
		}
	}
	return subtracts && total <= 0
}

// base returns the index of the term that the others are an offset from, or -1.
func (t *Types) base(sum ssa.Sum, guess bool) int {
	best, bestScore, tied := -1, 0, false
	for i, term := range sum.Terms {
		if term.Scale != 1 {
			continue
		}
		score := t.pointerScore(term.Value)
		if score <= 0 {
			continue
		}
		tied = best >= 0 && max(score, bestScore) < sure
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if tied && !guess {
		return -1
	}
	return best
}

const sure = 100

// isAddress reports whether v is an address by its nature, whatever it is then used as.
func isAddress(v *ssa.Value) bool { return v.Op == ir.Addr || v.Op >= ssa.Local && v.Op <= ssa.VaArea }

func (t *Types) pointerScore(v *ssa.Value) int {
	c := t.of(v)
	switch {
	case isAddress(v), c.pointer && v.Block == nil && v.Op != ssa.Param:
		return 2 * sure
	case c.pointer:
		return sure
	case c.float, c.declared != nil, v.IsPure() && v.Block != nil && v.Op != ir.Add && v.Op != ir.Sub && v.Op != ir.Select && v.Op != ir.And:
		return 0
	case v.Op == ssa.Phi && slices.ContainsFunc(v.Args, (*ssa.Value).IsConst) && slices.ContainsFunc(v.Args, (*ssa.Value).IsStep):
		return 1
	case c.number:
		return 2
	case v.Op == ssa.Param:
		return max(40-int(v.Imm), 20)
	case v.Op == ir.Load, v.Op == ir.Call:
		return 10
	}
	return 5
}

// Base returns the index of the term of an address that is its pointer, or -1.
func (t *Types) Base(sum ssa.Sum) int {
	at := t.base(sum, true)
	if at < 0 || !t.of(sum.Terms[at].Value).pointer && !isAddress(sum.Terms[at].Value) || t.isDifference(sum) {
		return -1
	}
	return at
}

// split returns an address's pointer, and the step of its indices.
func (t *Types) split(sum ssa.Sum) (base *ssa.Value, scale int64) {
	at := t.Base(sum)
	if at < 0 {
		return nil, 0
	}
	for i, term := range sum.Terms {
		if i != at {
			scale = gcd(scale, term.Scale*knownMultiple(term.Value))
		}
	}
	return sum.Terms[at].Value, scale
}

// knownMultiple returns a number that divides v: a byte offset kept in a variable still indexes items.
func knownMultiple(v *ssa.Value) int64 {
	if v.Op == ir.Mul && v.Args[1].IsConst() && v.Args[1].Imm < 1<<16 {
		return v.Args[1].Int()
	}
	var step int64
	if v.Op == ssa.Phi {
		for _, a := range v.Args {
			base, n := a.SplitOffset()
			if a.IsConst() {
				n = a.Int()
			} else if base != v {
				return 1
			}
			step = gcd(step, n)
		}
	}
	return max(step, 1)
}

// findShape records how v uses pointers.
func (t *Types) findShape(v *ssa.Value) {
	switch {
	case v.Op == ir.Load, v.Op == ir.Store, isAtomic(v):
		sum := v.Args[0].AsOperand()
		base, scale := t.split(sum)
		if base == nil {
			return
		}
		item := t.of(v)
		if x := v.Args[len(v.Args)-1]; len(v.Args) > 1 {
			if item.size = int(x.Size); isObject(x, t.facts) {
				item.pointer = true
			} else {
				unify(item, t.of(x))
			}
		}
		t.of(base).access(sum.Offset, scale, item)
		t.pointers = append(t.pointers, t.of(base))
	case (v.Op == ir.Add || v.Op == ir.Sub) && t.of(v).pointer:
		sum := v.Sum()
		base, scale := t.split(sum)
		if base != nil {
			t.of(base).moved, t.of(v).moved = true, true
		}
		if base == nil || v.Inlined && len(t.of(v).accesses) == 0 && t.of(v) != t.of(base) && v.Uses == 1 && t.classes[v.ID] == t.of(v) && t.of(v).stride == 0 {
			return
		}
		from := t.of(base)
		from.indexed = gcd(from.indexed, scale)
		if from != t.of(v) && scale == 0 || isObject(base, t.facts) {
			t.derived = append(t.derived, derivation{t.of(v), from, sum.Offset})
			from.stride = gcd(from.stride, scale)
			return
		}
		if from.stride = gcd(from.stride, scale); from == t.of(v) {
			from.stride = gcd(from.stride, sum.Offset)
		}
		if sum.Offset == 0 {
			unify(from, t.of(v))
		} else {
			t.derived = append(t.derived, derivation{t.of(v), from, sum.Offset})
		}
	case v.Op.IsCompare() && t.of(v.Args[0]).pointer && t.of(v.Args[1]).pointer:
		if !isObject(v.Args[0], t.facts) && !isObject(v.Args[1], t.facts) {
			unify(t.of(v.Args[0]), t.of(v.Args[1]))
		}
	}
}
