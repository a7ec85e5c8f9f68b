package bytecode

import "slices"

// maxStates bounds blocks times registers.
const maxStates = 8 << 20

// A registerState has, by register, the constant that it is known to hold, or nil.
type registerState []*Expr

// propagateConstants replaces registers by the constants that they hold, since a compiler uses one zero
// as null, false and 0. It also gives its own return to each path that has just set the result.
func (m *Method) propagateConstants() error {
	if len(m.Blocks)*m.Registers > maxStates {
		return ErrTooLarge
	}
	order := m.Link()
	var added []*Block
	for i, state := range entryStates(order, m.Registers) {
		b := order[i]
		for _, s := range b.Code {
			if s.assignedRegister() != nil {
				s.Args[1].walk(state.substitute)
			} else {
				s.walk(state.substitute)
			}
			state.run(s)
		}
		b.Test.walk(state.substitute)
		for edge, s := range b.Succs {
			b.Succs[edge] = s.skipEmpty()
			if state.knowsResult(b, b.Succs[edge]) {
				own := b.giveReturn(edge)
				own.Test.walk(state.substitute)
				added = append(added, own)
			}
		}
	}
	m.Add(added...)
	return nil
}

// entryStates returns what is known on entering each block of a reverse postorder.
func entryStates(order []*Block, registers int) []registerState {
	states := make([]registerState, len(order))
	states[0] = make(registerState, registers+1)
	state := make(registerState, registers+1)
	changed := true
	flow := func(to *Block) {
		if states[to.rank-1] == nil {
			states[to.rank-1] = slices.Clone(state)
			changed = true
		} else if states[to.rank-1].meet(state) {
			changed = true
		}
	}
	for changed {
		changed = false
		for i, b := range order {
			copy(state, states[i])
			for _, h := range b.Handlers {
				flow(h.Target)
			}
			for _, s := range b.Code {
				state.run(s)
			}
			for _, s := range b.Succs {
				flow(s)
			}
		}
	}
	return states
}

// meet forgets what other does not agree with.
func (state registerState) meet(other registerState) (changed bool) {
	for r, c := range state {
		if c != nil && (other[r] == nil || other[r].Bits != c.Bits || other[r].Wide != c.Wide) {
			state[r] = nil
			changed = true
		}
	}
	return changed
}

// run moves the state past a statement.
func (state registerState) run(s *Expr) {
	v := s.assignedRegister()
	if v == nil {
		return
	}
	value := s.Args[1]
	if value.Var != nil {
		value = state[value.Var.Register]
	}
	state[v.Register] = nil
	// A variable that debug data names says more than its value.
	if value != nil && value.Op == Const && v.Name == "" {
		state[v.Register] = value
	}
}

func (state registerState) substitute(e *Expr) {
	if e.Var != nil && state[e.Var.Register] != nil {
		*e = *state[e.Var.Register]
	}
}

// knowsResult reports whether next only returns a value that is settled at the end of b: v0 = x; goto end; end: return v0.
func (state registerState) knowsResult(b, next *Block) bool {
	v, returns := next.plainReturn()
	if !returns || len(next.Test.Args) == 0 {
		return false
	}
	if v == nil || state[v.Register] != nil {
		return true
	}
	last := b.setsLast()
	return last != nil && last.Register == v.Register
}
