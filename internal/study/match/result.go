package match

import (
	"bytes"
	"context"
	"slices"

	"rea/internal/analysis"
)

func (m *matcher) result(ctx context.Context) *Result {
	r := &Result{Old: m.old.Build, New: m.new.Build, Pairs: m.pairs, surplus: map[uint64]int{}}
	slices.SortFunc(r.Pairs, func(a, b Pair) int { return a.New.index - b.New.index })
	for _, f := range r.New.Functions {
		r.surplus[f.exact]++
	}
	for _, f := range r.Old.Functions {
		r.surplus[f.exact]--
	}
	r.inPlace = r.Old.native() && slices.EqualFunc(r.Old.sections, r.New.sections, func(a, b analysis.Region) bool { return a.Range == b.Range })
	for i := range r.Pairs {
		p := &r.Pairs[i]
		unread := p.Old.Err != nil || p.New.Err != nil
		// A call that was patched to lead into the middle of some code has no target any more.
		lostTarget := r.inPlace && len(p.Old.targets) != len(p.New.targets)
		p.Changed = p.Old.exact != p.New.exact || unread || lostTarget || m.callsOthers(r, p.Old, p.New) || r.patched(ctx, *p)
	}
	r.turnedVariables(ctx)
	r.turnedBindings()
	doubted := map[*Function]bool{}
	m.candidates(ctx).winners(doubtful, 0, func(a, b *Function, similarity float64) {
		r.Unresolved, doubted[a], doubted[b] = append(r.Unresolved, Doubt{a, b, similarity}), true, true
	})
	r.Removed = slices.DeleteFunc(m.old.free(), func(f *Function) bool { return doubted[f] })
	r.Added = slices.DeleteFunc(m.new.free(), func(f *Function) bool { return doubted[f] })
	return r
}

// mayBeNeighbour reports whether a pair is one of several functions that are alike, of which one
// came or went. Each may then have been taken for its neighbour.
func (r *Result) mayBeNeighbour(p Pair) bool {
	return p.Basis == ByPosition && r.surplus[p.Old.exact] != 0
}

// callsOthers is retargeted, except that a call to a function with the same code, callees and data changes nothing.
func (m *matcher) callsOthers(r *Result, a, b *Function) bool {
	if !m.retargeted(a, b) {
		return false
	}
	for i, x := range a.targets {
		y, counterpart := b.targets[i], m.old.partner[x.index]
		if counterpart == y {
			continue
		}
		if x.exact != y.exact || m.retargeted(x, y) || !slices.Equal(x.accesses, y.accesses) {
			return true
		}
		if counterpart != nil && r.surplus[x.exact] == 0 && !slices.Equal(counterpart.data, y.data) {
			return true
		}
	}
	return false
}

// patched reports whether a function has other bytes though neither it nor anything that it refers to has moved.
// That is a change whatever the normal form says.
func (r *Result) patched(ctx context.Context, p Pair) bool {
	if !r.inPlace || !slices.Equal(p.Old.body, p.New.body) {
		return false
	}
	differs := false
	for _, part := range p.Old.body {
		before, _ := r.Old.program.Read(ctx, part.Start, int(part.End-part.Start))
		after, _ := r.New.program.Read(ctx, part.Start, int(part.End-part.Start))
		if bytes.Equal(before, after) {
			continue
		}
		oldUses, _ := r.Old.program.ReferencesFrom(ctx, part)
		newUses, _ := r.New.program.ReferencesFrom(ctx, part)
		if !slices.Equal(oldUses, newUses) {
			return false
		}
		differs = true
	}
	return differs
}
