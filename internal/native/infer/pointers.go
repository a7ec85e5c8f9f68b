package infer

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/ssa"
)

// maxSpreadRounds bounds how often the news that a value is a pointer is passed on.
const maxSpreadRounds = 8

// A pointerSearch spreads from the addresses of loads and stores to the values that they are made from or meet.
type pointerSearch struct {
	*Types
	sums, compares []*ssa.Value // of a pointer's size
	changed        bool
}

// findPointers marks the values that are addresses.
func (t *Types) findPointers() {
	s := pointerSearch{Types: t}
	t.f.Each(func(v *ssa.Value) {
		switch {
		case accessesMemory(v):
			s.mark(v.Args[0])
		case isSum(v) && int(v.Size) == t.word:
			s.sums = append(s.sums, v)
		case v.Op.IsCompare() && int(v.Args[0].Size) == t.word:
			s.compares = append(s.compares, v)
		}
	})
	// Sure cases go first, so that they can settle which term of p + i is the pointer.
	s.spread(false)
	s.spread(true)
}

// accessesMemory reports whether v reads or writes one item at the address Args[0].
func accessesMemory(v *ssa.Value) bool {
	isAtomic := v.Op == ir.CallIntrinsic && ir.Intrinsic(v.Imm).IsAtomic()
	return v.Op == ir.Load || v.Op == ir.Store || isAtomic
}

func isSum(v *ssa.Value) bool { return v.Op == ir.Add || v.Op == ir.Sub }

func (s *pointerSearch) mark(v *ssa.Value) {
	if v.IsConst() || v.Op == ir.Undef {
		return
	}
	if c := s.of(v); !c.pointer && !c.float && c.declared == nil {
		c.pointer = true
		s.changed = true
	}
}

// spread marks pointers until there are no more. With guess, it picks a term even where two are likely.
func (s *pointerSearch) spread(guess bool) {
	for range maxSpreadRounds {
		s.changed = false
		for _, v := range slices.Backward(s.sums) {
			s.spreadOverSum(v, guess)
		}
		for _, v := range s.compares {
			s.spreadOverComparison(v.Args[0], v.Args[1])
			s.spreadOverComparison(v.Args[1], v.Args[0])
		}
		if !s.changed {
			return
		}
	}
}

// spreadOverSum handles q = p + i: if either of p and q is a pointer, so is the other.
func (s *pointerSearch) spreadOverSum(v *ssa.Value, guess bool) {
	sum := v.Sum()
	at := s.base(sum, guess)
	if s.isDifference(sum) || at < 0 {
		return
	}
	switch base := sum.Terms[at].Value; {
	case s.of(v).pointer:
		s.mark(base)
	case s.of(base).pointer && !s.of(v).number:
		s.mark(v)
	}
}

// spreadOverComparison handles p != end, where end is never dereferenced.
func (s *pointerSearch) spreadOverComparison(from, to *ssa.Value) {
	if s.of(from).pointer && !s.of(to).number {
		s.mark(to)
	}
}

// isDifference reports whether the pointers in a sum cancel, leaving a distance: end - start.
func (t *Types) isDifference(sum ssa.Sum) bool {
	var total int64
	subtracts := false
	for _, term := range sum.Terms {
		if t.of(term.Value).pointer {
			total += term.Scale
			subtracts = subtracts || term.Scale < 0
		}
	}
	return subtracts && total <= 0
}

// Base returns the index of the term of an address that is its pointer, or -1.
func (t *Types) Base(sum ssa.Sum) int {
	at := t.base(sum, true)
	if at < 0 {
		return -1
	}
	base := sum.Terms[at].Value
	isPointer := t.of(base).pointer || isAddress(base)
	if !isPointer || t.isDifference(sum) {
		return -1
	}
	return at
}

// base returns the index of the term that the others are an offset from, or -1.
// Unless it may guess, it also returns -1 when there are several candidates and none is known to be a pointer.
func (t *Types) base(sum ssa.Sum, guess bool) int {
	best, bestScore := -1, neverPointer
	candidates := 0
	for i, term := range sum.Terms {
		if term.Scale != 1 {
			continue
		}
		score := t.pointerScore(term.Value)
		if score == neverPointer {
			continue
		}
		candidates++
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if candidates > 1 && bestScore < knownPointer && !guess {
		return -1
	}
	return best
}

// How likely a term of a sum is to be its pointer. Only the order matters.
const (
	neverPointer   = 0
	loopCounter    = 1 // i in for (i = 0; ...; i++)
	usedAsNumber   = 2
	anyOtherValue  = 5
	loadedOrGiven  = 10 // read from memory, or the result of a call
	lastParameter  = 20
	firstParameter = 40 // f(buffer, offset) is more usual than f(offset, buffer)
	knownPointer   = 100
	knownObject    = 200 // in table + i, even an i that was taken for a pointer is the index
)

func (t *Types) pointerScore(v *ssa.Value) int {
	c := t.of(v)
	isFixed := v.Block == nil && v.Op != ssa.Param
	switch {
	case isAddress(v), c.pointer && isFixed:
		return knownObject
	case c.pointer:
		return knownPointer
	case c.float, c.declared != nil, computesNumber(v):
		return neverPointer
	case isCounter(v):
		return loopCounter
	case c.number:
		return usedAsNumber
	case v.Op == ssa.Param:
		return max(firstParameter-int(v.Imm), lastParameter)
	case v.Op == ir.Load, v.Op == ir.Call:
		return loadedOrGiven
	}
	return anyOtherValue
}

// computesNumber reports whether v is arithmetic that cannot give an address.
// Those that can are p + i, p - i, c ? p : q and p & -16.
func computesNumber(v *ssa.Value) bool {
	switch v.Op {
	case ir.Add, ir.Sub, ir.Select, ir.And:
		return false
	}
	return v.IsPure() && v.Block != nil
}

// isCounter reports whether v starts at a constant and moves by a constant.
func isCounter(v *ssa.Value) bool {
	return v.Op == ssa.Phi &&
		slices.ContainsFunc(v.Args, (*ssa.Value).IsConst) &&
		slices.ContainsFunc(v.Args, (*ssa.Value).IsStep)
}
