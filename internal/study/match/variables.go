package match

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
)

// An access is a use of a variable by machine code.
type access struct {
	at    analysis.Address
	taken bool // the code forms its address, as it does for an array
}

// A move is where one instruction found a variable in each build.
type move = link[analysis.Address]

// Variables says where the old build's variables are in the new one, as identical functions show it.
func (r *Result) Variables() map[analysis.Address]analysis.Address { return r.moved }

// turnedVariables finds the functions whose instructions are the same, but lead to another variable.
func (r *Result) turnedVariables(ctx context.Context) {
	astray := r.strayMoves(ctx)
	for i := range r.Pairs {
		p := &r.Pairs[i]
		for k := range min(len(p.Old.accesses), len(p.New.accesses)) {
			p.Changed = p.Changed || astray[move{p.Old.accesses[k].at, p.New.accesses[k].at}]
		}
	}
}

// A moveTable holds the moves that identical functions show, by their old address.
type moveTable struct {
	moves []move
	// direct counts the reads and writes in functions that are surely paired. An address
	// that is only formed may be the end of one variable as well as the start of the next.
	direct votes[analysis.Address]
	taken  map[move]bool
}

func (r *Result) readMoves() *moveTable {
	t := &moveTable{direct: votes[analysis.Address]{}, taken: map[move]bool{}}
	for _, p := range r.Pairs {
		if p.Old.exact != p.New.exact || len(p.Old.accesses) != len(p.New.accesses) {
			continue
		}
		for i, old := range p.Old.accesses {
			m := move{old.at, p.New.accesses[i].at}
			t.moves = append(t.moves, m)
			if old.taken {
				t.taken[m] = true
			} else if !r.mayBeNeighbour(p) {
				t.direct[m]++
			}
		}
	}
	slices.SortFunc(t.moves, func(a, b move) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	t.moves = slices.Compact(t.moves)
	return t
}

func (t *moveTable) distance(i int) analysis.Address { return t.moves[i].to - t.moves[i].from }

// standsOut reports whether a move has one distance, while its neighbours on both sides have another.
func (t *moveTable) standsOut(i int) bool {
	// At either end there is one neighbour, which counts only if it leaves from or arrives at the same place.
	contradicts := func(j int) bool { return t.moves[i].from == t.moves[j].from || t.moves[i].to == t.moves[j].to }
	switch last := len(t.moves) - 1; {
	case i > 0 && i < last:
		return t.distance(i-1) == t.distance(i+1) && t.distance(i) != t.distance(i-1)
	case i == 0 && last > 1:
		return contradicts(1) && t.distance(1) == t.distance(2)
	case last > 1:
		return contradicts(i-1) && t.distance(i-1) == t.distance(i-2)
	}
	return false
}

// keepsPace reports whether a move has the distance of a neighbour that it does not contradict.
func (t *moveTable) keepsPace(i int) bool {
	for _, step := range [2]int{-1, 1} {
		j := i + step
		for j >= 0 && j < len(t.moves) && t.moves[j].from == t.moves[i].from {
			j += step
		}
		if j >= 0 && j < len(t.moves) && t.distance(j) == t.distance(i) {
			return true
		}
	}
	return false
}

// strayMoves returns the accesses that now go to another variable, and notes where the variables went.
func (r *Result) strayMoves(ctx context.Context) map[move]bool {
	t := r.readMoves()
	contested := t.direct.contested()
	leaving, arriving := map[analysis.Address]int{}, map[analysis.Address]int{}
	for _, x := range t.moves {
		leaving[x.from]++
		arriving[x.to]++
	}
	astray, split := map[move]bool{}, []analysis.Address{}
	r.moved = map[analysis.Address]analysis.Address{}
	for i, x := range t.moves {
		switch undisputed := leaving[x.from] == 1 && arriving[x.to] == 1; {
		case r.Old.endsData(x.from) && r.New.endsData(x.to) && t.standsOut(i):
			continue // a mark of the linker's, which the next variable only happens to share
		case r.followsSymbol(ctx, x): // whatever became of its neighbours
		case r.namedApart(ctx, x):
			astray[x] = true
		case undisputed:
			// If every access agrees, the variable itself has moved, unless it is an element of the array before it.
			astray[x] = t.standsOut(i) && !t.taken[x] && t.taken[t.moves[i-1]] && !r.namedAlike(ctx, x)
		default:
			astray[x] = t.standsOut(i) || contested[x] && !t.keepsPace(i)
		}
		if _, twice := r.moved[x.from]; twice && !astray[x] {
			split = append(split, x.from)
		} else if !astray[x] {
			r.moved[x.from] = x.to
		}
	}
	for _, from := range split {
		delete(r.moved, from)
	}
	return astray
}

func (r *Result) namedAlike(ctx context.Context, x move) bool {
	before, _ := r.Old.program.NameAt(ctx, x.from)
	after, _ := r.New.program.NameAt(ctx, x.to)
	return before != "" && before == after
}

// followsSymbol reports whether a move leads from the only variable with some name to the only one with that name.
func (r *Result) followsSymbol(ctx context.Context, x move) bool {
	name, _ := r.Old.program.NameAt(ctx, x.from)
	from, named := r.Old.variables[name]
	return named && from == x.from && r.New.variables[name] == x.to
}

// namedApart reports whether a move leads to another symbol, while the old one lives on elsewhere.
func (r *Result) namedApart(ctx context.Context, x move) bool {
	before, _ := r.Old.program.NameAt(ctx, x.from)
	after, _ := r.New.program.NameAt(ctx, x.to)
	was, wasNamed := r.Old.variables[after]
	now, isNamed := r.New.variables[before]
	return before != after && wasNamed && isNamed && was != x.from && now != x.to
}

// endsData recognises the end of the initialised data, which start-up code takes the address of.
func (b *Build) endsData(at analysis.Address) bool { return analysis.SegmentsEndData(b.segments, at) }
