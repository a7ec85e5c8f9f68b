package bytecode

import (
	"math/big"
	"slices"

	"rea/internal/cfg/structure"
)

// maxCoalesced bounds the variables whose conflicts are worked out.
const maxCoalesced = 2048

// coalesce makes one variable of those that a register allocator copies into each other where
// paths meet, unless both are ever live with different values.
func (f *Function) coalesce() {
	count(f.roots)
	var candidates []*Var
	var copies [][2]int
	number := func(v *Var) int {
		if v.Register == 0 {
			candidates = append(candidates, v)
			v.Register = len(candidates)
		}
		return v.Register
	}
	for _, p := range f.Params {
		p.Register = 0
	}
	// The copies on the way to a handler go first, since each that stays splits a try.
	var landings []*Block
	for _, b := range f.Blocks {
		for _, h := range b.Handlers {
			landings = append(append(landings, h.Target), h.Target.Succs...)
		}
	}
	for _, b := range append(landings, f.Blocks...) {
		for _, s := range b.Code {
			// A source that nothing sets yet is a handler's exception.
			if v := s.assigned(); v != nil && v.defs > 1 && len(candidates) < maxCoalesced {
				if source := s.Args[1].Var; source != nil && source.defs > 0 && source.Name != "this" {
					copies = append(copies, [2]int{number(v), number(source)})
				}
			}
		}
	}
	if copies == nil {
		return
	}
	conflicts := f.conflicts(len(candidates) + 1)
	leader, members := make([]int, len(conflicts)), make([]big.Int, len(conflicts))
	for i := range leader {
		leader[i] = i
		members[i].SetBit(&members[i], i, 1)
	}
	find := func(i int) int {
		for leader[i] != i {
			i = leader[i]
		}
		return i
	}
	for _, c := range copies {
		kept, merged := find(c[0]), find(c[1])
		if candidates[kept-1].Temp {
			kept, merged = merged, kept
		}
		if kept != merged && candidates[merged-1].Temp && new(big.Int).And(&conflicts[kept], &members[merged]).Sign() == 0 {
			leader[merged] = kept
			conflicts[kept].Or(&conflicts[kept], &conflicts[merged])
			members[kept].Or(&members[kept], &members[merged])
		}
	}
	f.roots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			if e.Var != nil && e.Var.Register > 0 {
				e.Var = candidates[find(e.Var.Register)-1]
			}
		})
	})
	for _, b := range f.Blocks {
		b.Code = slices.DeleteFunc(b.Code, func(s *Expr) bool { return s.assigned() != nil && s.Args[1].is(s.assigned()) })
	}
}

// conflicts returns, for each numbered variable, those that are live where it is set, or the reverse.
func (f *Function) conflicts(n int) []big.Int {
	order, conflicts := f.link(), make([]big.Int, n)
	entries := liveness(order)
	define := func(r, source int, live *big.Int) {
		for other := range live.BitLen() {
			if live.Bit(other) != 0 && other != r && other != source {
				conflicts[r].SetBit(&conflicts[r], other, 1)
				conflicts[other].SetBit(&conflicts[other], r, 1)
			}
		}
	}
	for _, p := range f.Params {
		define(p.Register, 0, &entries[0])
	}
	for _, b := range order {
		var live big.Int
		for _, s := range b.Succs {
			live.Or(&live, &entries[s.rank-1])
		}
		use := func(e *Expr) {
			if e.Var != nil && e.Var.Register > 0 {
				live.SetBit(&live, e.Var.Register, 1)
			}
		}
		b.Test.walk(use)
		for _, s := range slices.Backward(b.Code) {
			v := s.assigned()
			if v == nil || v.Register == 0 {
				s.walk(use)
				continue
			}
			source := 0
			if s.Args[1].Var != nil {
				source = s.Args[1].Var.Register
			}
			define(v.Register, source, &live)
			live.SetBit(&live, v.Register, 0)
			s.Args[1].walk(use)
		}
	}
	return conflicts
}

// shareLandings makes one handler of those that only take the exception to the same code.
// A compiler gives each throwing instruction its own, to have a place for its copies.
func (f *Function) shareLandings() {
	type landing struct {
		v    *Var
		next *Block
	}
	count(f.roots)
	known := map[landing]Handler{}
	for _, b := range f.Blocks {
		for i, h := range b.Handlers {
			key := landing{next: h.Target}
			for steps := 0; key.next.Kind == structure.Jump && !key.next.Throws && steps < 8; steps++ {
				if code := key.next.Code; len(code) == 1 && code[0].assigned() != nil && code[0].Args[1].is(h.Exception) {
					if code[0].assigned().uses > 0 {
						key.v = code[0].assigned()
					}
				} else if len(code) > 0 {
					break
				}
				key.next = key.next.Succs[0]
			}
			if first, ok := known[key]; ok {
				b.Handlers[i].Target, b.Handlers[i].Exception = first.Target, first.Exception
			} else {
				known[key] = h
			}
		}
	}
}
