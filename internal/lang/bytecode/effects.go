package bytecode

import "slices"

// An effect is what evaluating something does to memory.
type effect uint8

const (
	reads effect = 1 << iota
	writes
)

// own returns what e does to memory, apart from its operands.
func (e *Expr) own() effect {
	switch e.Op {
	case Call, New, Intrinsic, Caught:
		return reads | writes
	case Field, Element, Deref:
		if e.Member != nil && e.Member.Accessor {
			return reads | writes
		}
		return reads
	case Local:
		if e.Var.Escapes {
			return reads
		}
	case Assign, Step:
		if e.Args[0].own() != 0 {
			return reads | writes
		}
	}
	return 0
}

// operands visits the places of what e evaluates first, until visit returns false. A place that is
// only written or pointed to is not read. An operand is conditional when e may skip it.
func (e *Expr) operands(visit func(slot **Expr, conditional bool) bool) bool {
	skipsLater := e.isLogical() || e.Op == Choice || e.Text == "??"
	for i := range e.Args {
		if i == 0 && (e.Op == AddressOf || e.isStore()) {
			if !e.Args[0].operands(visit) {
				return false
			}
		} else if !visit(&e.Args[i], i > 0 && skipsLater) {
			return false
		}
	}
	return true
}

func effects(e *Expr) effect {
	all := e.own()
	e.operands(func(slot **Expr, _ bool) bool {
		all |= effects(*slot)
		return true
	})
	return all
}

// conflicts reports whether the order of two effects matters.
func (a effect) conflicts(b effect) bool { return a&writes != 0 && b != 0 || b&writes != 0 && a != 0 }

// isPlain reports whether evaluating a place twice is the same as once, its own accessor aside.
func isPlain(place *Expr) bool {
	return !slices.ContainsFunc(place.Args, func(a *Expr) bool {
		return effects(a)&writes != 0 || a.contains((*Expr).isUpdate)
	})
}

// A mover looks for the use of a variable that its value can move to.
type mover struct {
	v       *Var
	value   *Expr
	effect  effect
	changes []*Var // that the value assigns
	found   **Expr
}

func newMover(v *Var, value *Expr) *mover {
	m := &mover{v: v, value: value, effect: effects(value)}
	value.walk(func(e *Expr) {
		if e.isUpdate() && e.changed() != nil {
			m.changes = append(m.changes, e.changed())
		}
	})
	return m
}

// passes goes through an expression in the order of evaluation, until the use or an obstacle.
func (m *mover) passes(slot **Expr, conditional bool) bool {
	e := *slot
	if e.is(m.v) {
		maySkip := m.effect&writes == 0 && m.changes == nil
		if !conditional || maySkip {
			m.found = slot
		}
		return false
	}
	if !e.operands(func(operand **Expr, maybe bool) bool { return m.passes(operand, conditional || maybe) }) {
		return false
	}
	if m.effect.conflicts(e.own()) {
		return false
	}
	if e.isUpdate() && e.changed() != nil && m.value.mentions(e.changed()) > 0 {
		return false
	}
	return e.Var == nil || !slices.Contains(m.changes, e.Var)
}
