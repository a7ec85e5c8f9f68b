package bytecode

import "slices"

// maxCoalesced bounds the variables whose conflicts are worked out.
const maxCoalesced = 2048

// A move is a copy between two candidates, by their numbers.
type move struct{ to, from int }

// coalesce makes one variable of those that a register allocator copies into each other where
// paths meet, unless both are ever live with different values.
func (m *Method) coalesce() {
	m.count()
	candidates, moves := m.numberCandidates()
	if moves == nil {
		return
	}
	// These are by number, and for a set of merged variables by that of the one that is kept.
	conflicts, members := m.conflicts(len(candidates)), make([]registerSet, len(candidates))
	var sets partition
	for range candidates {
		n := sets.add()
		members[n].add(n)
	}
	for _, c := range moves {
		kept, merged := sets.find(c.to), sets.find(c.from)
		if candidates[kept].Temp {
			kept, merged = merged, kept
		}
		if kept != merged && candidates[merged].Temp && !conflicts[kept].overlaps(&members[merged]) {
			sets.merge(merged, kept)
			conflicts[kept].addAll(&conflicts[merged])
			members[kept].addAll(&members[merged])
		}
	}
	m.walk(func(e *Expr) {
		if e.isRegister() {
			e.Var = candidates[sets.find(e.Var.Register)]
		}
	})
	for _, v := range candidates[1:] {
		v.Register = 0
	}
	isIdle := func(s *Expr) bool { return s.assigned() != nil && s.Args[1].is(s.assigned()) }
	for _, b := range m.Blocks {
		b.Code = slices.DeleteFunc(b.Code, isIdle)
	}
}

// numberCandidates finds the copies into variables that are set more than once. Their variables
// count as registers for a while, so that liveness sees them. The candidates start at 1.
func (m *Method) numberCandidates() (candidates []*Var, moves []move) {
	candidates = []*Var{nil}
	number := func(v *Var) int {
		if v.Register == 0 {
			v.Register = len(candidates)
			candidates = append(candidates, v)
		}
		return v.Register
	}
	// The copies on the way to a handler go first, since each that stays splits a try.
	var landings []*Block
	for _, b := range m.Blocks {
		for _, h := range b.Handlers {
			landings = append(append(landings, h.Target), h.Target.Succs...)
		}
	}
	for _, b := range append(landings, m.Blocks...) {
		for _, s := range b.Code {
			v := s.assigned()
			if v == nil || v.defs <= 1 || len(candidates) > maxCoalesced {
				continue
			}
			// A source that nothing sets yet is a handler's exception.
			if source := s.Args[1].Var; source != nil && source.defs > 0 && source.Name != "this" {
				moves = append(moves, move{to: number(v), from: number(source)})
			}
		}
	}
	return candidates, moves
}

// conflicts returns, for each numbered variable, those that are live where it is set, or the reverse.
func (m *Method) conflicts(n int) []registerSet {
	order, conflicts := m.Link(), make([]registerSet, n)
	entries := liveness(order)
	// A copy does not conflict with its source, which has the same value.
	define := func(r, source int, live *registerSet) {
		for other := range live.all() {
			if other != r && other != source {
				conflicts[r].add(other)
				conflicts[other].add(r)
			}
		}
	}
	for _, p := range m.Params {
		define(p.Register, 0, &entries[0])
	}
	for _, b := range order {
		var live registerSet
		for _, s := range b.Succs {
			live.addAll(&entries[s.rank-1])
		}
		use := func(e *Expr) {
			if e.isRegister() {
				live.add(e.Var.Register)
			}
		}
		b.Test.walk(use)
		for _, s := range slices.Backward(b.Code) {
			v := s.assignedRegister()
			if v == nil {
				s.walk(use)
				continue
			}
			source := 0
			if s.Args[1].Var != nil {
				source = s.Args[1].Var.Register
			}
			define(v.Register, source, &live)
			live.remove(v.Register)
			s.Args[1].walk(use)
		}
	}
	return conflicts
}
