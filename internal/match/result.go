package match

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
)

func (m *matcher) result(ctx context.Context) *Result {
	r := &Result{Old: m.old.Build, New: m.new.Build, Pairs: m.pairs}
	slices.SortFunc(r.Pairs, func(a, b Pair) int { return a.New.index - b.New.index })
	_, astray := r.variables(ctx)
	for i := range r.Pairs {
		p := &r.Pairs[i]
		p.Changed = p.Old.exact != p.New.exact || p.Old.Err != nil || p.New.Err != nil || m.callsOthers(p.Old, p.New)
		for k := range min(len(p.Old.accesses), len(p.New.accesses)) {
			p.Changed = p.Changed || astray[move{p.Old.accesses[k], p.New.accesses[k]}]
		}
	}
	doubted := map[*Function]bool{}
	m.candidates(ctx).winners(doubtful, 0, func(a, b *Function, similarity float64) {
		r.Unresolved, doubted[a], doubted[b] = append(r.Unresolved, Doubt{a, b, similarity}), true, true
	})
	r.Removed = slices.DeleteFunc(m.old.free(), func(f *Function) bool { return doubted[f] })
	r.Added = slices.DeleteFunc(m.new.free(), func(f *Function) bool { return doubted[f] })
	return r
}

// callsOthers is retargeted, except that a call to a function with the same code and callees changes nothing.
func (m *matcher) callsOthers(a, b *Function) bool {
	if !m.retargeted(a, b) {
		return false
	}
	for i, x := range a.targets {
		if y := b.targets[i]; m.old.partner[x.index] != y && (x.exact != y.exact || m.retargeted(x, y) || !slices.Equal(x.accesses, y.accesses) && m.old.native()) {
			return true
		}
	}
	return false
}

// A move is where one instruction found a variable in each build.
type move struct{ from, to analysis.Address }

// Variables says where the old build's variables are in the new one, as identical functions show it.
func (r *Result) Variables(ctx context.Context) map[analysis.Address]analysis.Address {
	moved, _ := r.variables(ctx)
	return moved
}

// variables also returns the accesses that now go to another variable: those that
// moved by one distance, while their neighbours on both sides moved by another.
func (r *Result) variables(ctx context.Context) (moved map[analysis.Address]analysis.Address, astray map[move]bool) {
	var moves []move
	for _, p := range r.Pairs {
		if p.Old.exact == p.New.exact && len(p.Old.accesses) == len(p.New.accesses) {
			for i, from := range p.Old.accesses {
				moves = append(moves, move{from, p.New.accesses[i]})
			}
		}
	}
	slices.SortFunc(moves, func(a, b move) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	moves = slices.Compact(moves)
	moved, astray = map[analysis.Address]analysis.Address{}, map[move]bool{}
	distance := func(i int) analysis.Address { return moves[i].to - moves[i].from }
	// At either end there is one neighbour, which counts only if it leaves from or arrives at the same place.
	contradicts := func(i, j int) bool { return moves[i].from == moves[j].from || moves[i].to == moves[j].to }
	leaving, arriving := map[analysis.Address]int{}, map[analysis.Address]int{}
	for _, x := range moves {
		leaving[x.from]++
		arriving[x.to]++
	}
	var split []analysis.Address
	for i, x := range moves {
		switch last := len(moves) - 1; {
		case i > 0 && i < last:
			astray[x] = distance(i-1) == distance(i+1) && distance(i) != distance(i-1)
		case i == 0 && last > 1:
			astray[x] = contradicts(0, 1) && distance(1) == distance(2)
		case last > 1:
			astray[x] = contradicts(i, i-1) && distance(i-1) == distance(i-2)
		}
		if astray[x] && r.Old.endsData(x.from) && r.New.endsData(x.to) {
			delete(astray, x)
			continue // a mark of the linker's, which the next variable only happens to share
		}
		// If every access agrees, the variable itself has moved, unless its name says otherwise.
		if astray[x] && leaving[x.from] == 1 && arriving[x.to] == 1 {
			before, _ := r.Old.program.NameAt(ctx, x.from)
			after, _ := r.New.program.NameAt(ctx, x.to)
			astray[x] = before != "" && after != "" && before != after
		}
		if _, twice := moved[x.from]; twice && !astray[x] {
			split = append(split, x.from)
		} else if !astray[x] {
			moved[x.from] = x.to
		}
	}
	for _, from := range split {
		delete(moved, from)
	}
	return moved, astray
}

// endsData recognises the end of the initialised data, which start-up code takes the address of.
func (b *Build) endsData(at analysis.Address) bool {
	return slices.ContainsFunc(b.segments, func(segment analysis.Region) bool {
		return slices.ContainsFunc(segment.Sections, func(s analysis.Region) bool { return s.Name == ".data" && at-s.End < 8 })
	})
}
