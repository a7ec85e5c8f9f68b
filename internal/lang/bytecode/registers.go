package bytecode

import (
	"math/big"
	"slices"

	"rea/internal/cfg/structure"
)

// maxStates bounds blocks times registers.
const maxStates = 8 << 20

// SplitRegisters gives each independent use of a register a variable of its own. Every statement
// must set at most one register, at its top. A Var in an assignment's place may carry a Name and a Type,
// which then go to the new variable; the parameters stand for their registers on entry.
func (f *Function) SplitRegisters(registers int) error {
	if len(f.Blocks)*registers > maxStates {
		return ErrTooLarge
	}
	f.propagateConstants(registers + 1)
	order := f.link()
	live := liveness(order)

	// A web is a set of the assignments and block entries that share a value.
	var parent []int
	var named []*Var
	fresh := func(v *Var) int {
		parent, named = append(parent, len(parent)), append(named, v)
		return len(parent) - 1
	}
	find := func(web int) int {
		for parent[web] != web {
			web, parent[web] = parent[web], parent[parent[web]]
		}
		return web
	}
	entries := make([]map[int]int, len(order))
	for i := range order {
		entries[i] = map[int]int{}
		for r := range live[i].BitLen() {
			if live[i].Bit(r) != 0 {
				entries[i][r] = fresh(nil)
			}
		}
	}
	for _, p := range f.Params {
		if web, used := entries[0][p.Register]; used {
			named[web] = p
		}
	}
	current := make([]int, registers+1)
	flow := func(to *Block) {
		for r, web := range entries[to.rank-1] {
			parent[find(web)] = find(current[r])
		}
	}
	webs := map[*Expr]int{}
	for i, b := range order {
		for r, web := range entries[i] {
			current[r] = web
		}
		for _, h := range b.Handlers {
			flow(h.Target)
		}
		b.registers(func(e *Expr, sets bool) {
			if sets {
				current[e.Var.Register] = fresh(e.Var)
			}
			webs[e] = current[e.Var.Register]
		})
		for _, s := range b.Succs {
			flow(s)
		}
	}

	variables := make([]*Var, len(parent))
	for web, v := range named {
		switch root := find(web); {
		case v == nil || variables[root] != nil && (variables[root].Param || variables[root].Name != "" && !v.Param):
		case v.Param:
			variables[root] = v
		default:
			variables[root] = &Var{Name: v.Name, Type: v.Type, Temp: v.Name == ""}
			if at := slices.IndexFunc(f.Params, func(p *Var) bool { return p.Name == v.Name && p.Register == v.Register }); at >= 0 {
				variables[root] = f.Params[at]
			}
		}
	}
	for e, web := range webs {
		root := find(web)
		if variables[root] == nil {
			variables[root] = &Var{} // read and never set
		}
		e.Var = variables[root]
	}
	f.coalesce()
	return nil
}

// registers visits the uses and assignments of registers in b, in the order that they happen.
func (b *Block) registers(visit func(e *Expr, sets bool)) {
	use := func(e *Expr) {
		if e.Var != nil && e.Var.Register > 0 {
			visit(e, false)
		}
	}
	for _, s := range b.Code {
		if v := s.assigned(); v != nil && v.Register > 0 {
			s.Args[1].walk(use)
			visit(s.Args[0], true)
		} else {
			s.walk(use)
		}
	}
	b.Test.walk(use)
}

// liveness returns the registers that may be read after entering each block.
func liveness(order []*Block) []big.Int {
	live, set := make([]big.Int, len(order)), make([]big.Int, len(order))
	for i, b := range order {
		b.registers(func(e *Expr, sets bool) {
			if r := e.Var.Register; sets {
				set[i].SetBit(&set[i], r, 1)
			} else if set[i].Bit(r) == 0 {
				live[i].SetBit(&live[i], r, 1)
			}
		})
	}
	var in big.Int
	for changed := true; changed; {
		changed = false
		for i, b := range slices.Backward(order) {
			in.SetInt64(0)
			for _, s := range b.Succs {
				in.Or(&in, &live[s.rank-1])
			}
			in.AndNot(&in, &set[i]).Or(&in, &live[i])
			for _, h := range b.Handlers {
				in.Or(&in, &live[h.Target.rank-1])
			}
			if in.Cmp(&live[i]) != 0 {
				live[i].Set(&in)
				changed = true
			}
		}
	}
	return live
}

// propagateConstants replaces registers by the constants that they hold, since a compiler uses one zero
// as null, false and 0. It also gives its own return to each path that has just set the result.
func (f *Function) propagateConstants(registers int) {
	order := f.link()
	states := make([][]*Expr, len(order))
	states[0] = make([]*Expr, registers)
	changed := true
	meet := func(to *Block, state []*Expr) {
		known := states[to.rank-1]
		if known == nil {
			states[to.rank-1], changed = slices.Clone(state), true
		}
		for r, c := range known {
			if c != nil && (state[r] == nil || state[r].Bits != c.Bits || state[r].Wide != c.Wide) {
				known[r], changed = nil, true
			}
		}
	}
	state := make([]*Expr, registers)
	substitute := func(e *Expr) {
		if e.Var != nil && state[e.Var.Register] != nil {
			*e = *state[e.Var.Register]
		}
	}
	run := func(b *Block, final bool) {
		for _, s := range b.Code {
			v := s.assigned()
			if v == nil || v.Register == 0 {
				if final {
					s.walk(substitute)
				}
				continue
			}
			if final {
				s.Args[1].walk(substitute)
			}
			value := s.Args[1]
			if value.Var != nil {
				value = state[value.Var.Register]
			}
			if state[v.Register] = nil; value != nil && value.Op == Const && v.Name == "" {
				state[v.Register] = value
			}
		}
	}
	for changed {
		changed = false
		for i, b := range order {
			copy(state, states[i])
			for _, h := range b.Handlers {
				meet(h.Target, state)
			}
			run(b, false)
			for _, s := range b.Succs {
				meet(s, state)
			}
		}
	}
	var added []*Block
	for i, b := range order {
		copy(state, states[i])
		run(b, true)
		b.Test.walk(substitute)
		for edge := range b.Succs {
			for steps := 0; b.Succs[edge].isEmpty() && steps < 16; steps++ {
				b.Succs[edge] = b.Succs[edge].Succs[0]
			}
			v, returns := b.Succs[edge].plainReturn()
			if !returns || b.Succs[edge].Test.size() == 1 {
				continue
			}
			if v == nil || state[v.Register] != nil || b.Kind == structure.Jump && len(b.Code) > 0 && b.Code[len(b.Code)-1].assigned().sameRegister(v) {
				own := b.giveReturn(edge)
				own.Test.walk(substitute)
				added = append(added, own)
			}
		}
	}
	f.Add(added...)
}

func (v *Var) sameRegister(w *Var) bool { return v != nil && v.Register == w.Register }
