package ssa

import (
	"slices"

	"rea/internal/native/ir"
)

// A displacement is a value as another plus a constant.
type displacement struct {
	base   *Value
	offset uint64
}

// A phiSolver finds the phis that have one value on every path, such as the stack
// pointer across pushes and pops in a loop. It takes the strongly connected
// components of phis and constant additions, as Braun and others do for phis alone.
type phiSolver struct {
	*Func
	known      []displacement // by value ID; unset until solved
	index, low []int32
	stack      []*Value
	count      int32
}

func (f *Func) removeRedundantPhis() {
	s := &phiSolver{
		Func:  f,
		known: make([]displacement, f.nextID),
		index: make([]int32, f.nextID),
		low:   make([]int32, f.nextID),
	}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			s.visit(phi)
		}
	}
	f.reshapePhis(func(phi *Value) *Value {
		switch d := s.known[phi.ID]; {
		case d.base == phi:
			return nil
		case d.base.Op == Local:
			return f.local(ir.Signed(d.offset, f.word))
		case d.offset == 0:
			return d.base
		default:
			return f.emit(ir.Add, phi.size(), 0, d.base, f.Const(phi.size(), d.offset))
		}
	})
}

// inputs returns the values that v only passes on or displaces.
func inputs(v *Value) []*Value {
	if v.Op == Phi {
		return v.Args
	}
	if _, _, ok := v.withConst(ir.Add); ok {
		return v.Args[:1]
	}
	return nil
}

// of returns what v is known to be, which is nothing while its component is unsolved.
func (s *phiSolver) of(v *Value) displacement {
	switch {
	case v.Op == Local:
		return displacement{s.local(0), v.Imm & v.mask()}
	case inputs(v) == nil:
		return displacement{base: v}
	}
	return s.known[v.ID]
}

// visit is Tarjan's algorithm.
func (s *phiSolver) visit(v *Value) {
	if s.index[v.ID] != 0 {
		return
	}
	s.count++
	s.index[v.ID], s.low[v.ID] = s.count, s.count
	at := len(s.stack)
	s.stack = append(s.stack, v)
	for _, a := range inputs(v) {
		if s.of(a).base == nil {
			s.visit(a)
			if s.known[a.ID].base == nil {
				s.low[v.ID] = min(s.low[v.ID], s.low[a.ID])
			}
		}
	}
	if s.low[v.ID] == s.index[v.ID] {
		component := s.stack[at:]
		if s.agree(component) {
			s.stack = s.stack[:at]
			return
		}
		component = slices.Clone(component)
		s.stack = s.stack[:at]
		s.separate(component)
	}
}

// agree tries to give a whole component one base.
func (s *phiSolver) agree(component []*Value) bool {
	if len(component) > 1 {
		slices.SortFunc(component, func(a, b *Value) int {
			if a.Block != b.Block {
				return int(a.Block.ID - b.Block.ID)
			}
			return int(b.Op) - int(a.Op) // phis first
		})
	}
	for progress, left := true, len(component); progress && left > 0; {
		progress = false
		for _, v := range component {
			at := slices.IndexFunc(inputs(v), func(a *Value) bool { return s.of(a).base != nil })
			if at < 0 || s.known[v.ID].base != nil {
				continue
			}
			d := s.of(v.Args[at])
			if v.Op == ir.Add {
				d.offset = (d.offset + v.Args[1].Imm) & v.mask()
			}
			s.known[v.ID] = d
			progress = true
			left--
		}
	}
	agrees := func(v *Value) bool {
		d := s.known[v.ID]
		return d.base != nil && (v.Op != Phi || every(v.Args, func(a *Value) bool { return s.of(a) == d }))
	}
	if every(component, agrees) {
		return true
	}
	for _, v := range component {
		s.known[v.ID] = displacement{}
	}
	return false
}

// separate keeps the phis through which values enter a component, and solves the rest again.
func (s *phiSolver) separate(component []*Value) {
	entries := slices.DeleteFunc(slices.Clone(component), func(v *Value) bool {
		return !slices.ContainsFunc(inputs(v), func(a *Value) bool { return s.of(a).base != nil })
	})
	if len(entries) == 0 {
		entries = component
	}
	for _, v := range entries {
		s.known[v.ID] = displacement{base: v}
	}
	for _, v := range component {
		if s.known[v.ID].base == nil {
			s.index[v.ID] = 0
		}
	}
	for _, v := range component {
		s.visit(v)
	}
}
