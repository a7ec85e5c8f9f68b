package bytecode

import "slices"

const (
	// maxExpression bounds the nodes of what is folded into another expression.
	maxExpression = 600
	// maxLocal is the size beyond which a local that the source had is clearer left alone.
	maxLocal = 10
	// maxReach is how many statements a value may move past.
	maxReach = 12
)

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

// operands lists the places of what e evaluates first. A place that is only written or pointed to is not read.
func (e *Expr) operands(visit func(slot **Expr, conditional bool) bool) bool {
	for i := range e.Args {
		if i == 0 && (e.Op == AddressOf || e.Op == Assign && e.Text == "") {
			if !e.Args[0].operands(visit) {
				return false
			}
		} else if !visit(&e.Args[i], i > 0 && (e.Op == And || e.Op == Or || e.Op == Choice || e.Text == "??")) {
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

// A mover looks for the use of a variable that its value can move to.
type mover struct {
	v       *Var
	value   *Expr
	effect  effect
	changes []*Var
	found   **Expr
}

func newMover(v *Var, value *Expr) *mover {
	m := &mover{v: v, value: value, effect: effects(value)}
	value.walk(func(e *Expr) {
		if changed := e.changed(); changed != nil && e.Op != AddressOf {
			m.changes = append(m.changes, changed)
		}
	})
	return m
}

// passes goes through an expression in the order of evaluation, until the use or an obstacle.
func (m *mover) passes(slot **Expr, conditional bool) bool {
	e := *slot
	if e.is(m.v) {
		if !conditional || m.effect&writes == 0 && m.changes == nil {
			m.found = slot
		}
		return false
	}
	if !e.operands(func(operand **Expr, maybe bool) bool { return m.passes(operand, conditional || maybe) }) {
		return false
	}
	if own := e.own(); m.effect&writes != 0 && own != 0 || m.effect != 0 && own&writes != 0 {
		return false
	}
	if changed := e.changed(); changed != nil && e.Op != AddressOf && m.value.mentions(changed) > 0 {
		return false
	}
	return e.Var == nil || !slices.Contains(m.changes, e.Var)
}

// inline folds each value that is used once into its use. It works backwards, so that the
// operands of an expression meet no obstacle but each other, in their own order.
func (f *Function) inline(b *Block) (changed bool) {
	// rest holds the statements after the current one, the nearest last.
	rest := make([]*Expr, 0, len(b.Code)+1)
	if b.Test != nil {
		rest = append(rest, b.Test)
	}
	for _, s := range slices.Backward(b.Code) {
		for s != nil && s.assigned() != nil {
			before := len(rest)
			if rest = f.absorb(s, rest); len(rest) == before {
				break
			}
			changed = true
		}
		if replacement, done := f.fold(s, rest); !done {
			rest = append(rest, s)
		} else if changed = true; replacement != nil {
			rest = append(rest, replacement)
		}
	}
	if b.Test != nil {
		b.Test, rest = rest[0], rest[1:]
	}
	slices.Reverse(rest)
	b.Code = rest
	return changed
}

// fold moves the value that s assigns into one of rest, or drops it if nothing reads it.
// It returns what remains of s.
func (f *Function) fold(s *Expr, rest []*Expr) (remains *Expr, done bool) {
	v := s.assigned()
	if v == nil {
		return nil, false
	}
	value := s.Args[1]
	switch {
	case value.is(v), v.uses == 0 && (value.Op == Caught || effects(value)&writes == 0 && value.Op != Step && value.Op != Assign && (v.Temp || effects(value) == 0)):
		return nil, true
	case v.uses == 0:
		return value, value.Op == Call || value.Op == New || value.Op == Assign || value.Op == Step
	case len(rest) == 0 || value.Op == Caught:
		return nil, false
	}
	if next := rest[len(rest)-1]; next.isKeyword("return") && len(next.Args) == 1 && next.Args[0].is(v) && !v.Escapes {
		next.Args[0] = value
		v.defs, v.uses = v.defs-1, v.uses-1
		return nil, true
	}
	if v.defs != 1 || v.uses != 1 || v.Name != "" {
		return nil, false
	}
	if size := value.size(); size > maxExpression || !v.Temp && size > maxLocal {
		return nil, false
	}
	m := newMover(v, value)
	for i := len(rest) - 1; i >= max(0, len(rest)-maxReach) && m.passes(&rest[i], false); {
		i--
	}
	if m.found == nil {
		return nil, false
	}
	if value.Op == Const && value.Type == nil {
		value.Type = v.Type
	}
	*m.found = value
	return nil, true
}

// absorb takes into the assignment s the statements after it that are part of the same source expression.
func (f *Function) absorb(s *Expr, rest []*Expr) []*Expr {
	v, value := s.assigned(), s.Args[1]
	if len(rest) == 0 || v.defs != 1 && value.Op != NewArray {
		return rest
	}
	next, after := rest[len(rest)-1], rest[:len(rest)-1]
	switch {
	case value.Op == NewArray && len(value.Args) == 1 && value.Args[0].Op == Const:
		return absorbElements(s, rest)
	case !v.Temp:
	case f.Dialect == Java && isBuilder(value):
		return absorbAppends(s, rest)
	case next.Op != Assign || next.Text != "":
	case stepOf(next, v) != "" && equal(next.Args[0], value) && isPlain(value):
		// t = x; x = t + 1
		s.Args[1] = &Expr{Op: Step, Text: stepOf(next, v), Args: []*Expr{value}, At: next.At}
		v.uses--
		return after
	case !next.Args[1].is(v) || value.Op == Caught || len(after) == 0:
	case next.assigned() != nil && next.assigned() != v:
		// t = e; x = t; use(t)
		x, user := next.assigned(), after[len(after)-1]
		if user.mentions(v) == v.uses-1 && user.mentions(x) == 0 && (!x.Escapes || v.uses == 2) {
			user.walk(func(e *Expr) {
				if e.Var == v {
					e.Var = x
					x.uses++
				}
			})
			s.Args[0] = Use(x)
			return after
		}
	case f.Dialect == CSharp && v.uses == 2 && next.Args[0].mentions(v) == 0 && !slices.ContainsFunc(next.Args[0].Args, func(a *Expr) bool { return effects(a) != 0 }):
		// t = e; this.f = t; use(t)
		next.Args[1], s.Args[1] = value, next
		v.uses--
		return after
	}
	return rest
}

// stepOf returns ++ or -- if s assigns one more or less than v.
func stepOf(s *Expr, v *Var) string {
	sum := s.Args[1]
	switch {
	case sum.Op != Binary || !sum.Args[0].is(v):
	case sum.Text == "+" && sum.Args[1].isConst(1):
		return "++"
	case sum.Text == "-" && sum.Args[1].isConst(1):
		return "--"
	}
	return ""
}

// isPlain reports whether evaluating a place twice is the same as once, its own accessor aside.
func isPlain(place *Expr) bool {
	return !slices.ContainsFunc(place.Args, func(a *Expr) bool {
		plain := effects(a)&writes == 0
		a.walk(func(e *Expr) { plain = plain && e.Op != Step && e.Op != Assign })
		return !plain
	})
}

// FillArray is the Intrinsic that stores constants, its other arguments, from the start of an array.
const FillArray = "fillArray"

// absorbElements makes an initialiser of the stores that fill a new array.
func absorbElements(s *Expr, rest []*Expr) []*Expr {
	v, array := s.assigned(), s.Args[1]
	length := array.Args[0].Bits
	if fill := rest[len(rest)-1]; fill.Op == Intrinsic && fill.Text == FillArray && fill.Args[0].is(v) && int64(len(fill.Args)-1) == length {
		array.Op, array.Args = ArrayOf, fill.Args[1:]
		v.uses--
		return rest[:len(rest)-1]
	}
	if length <= 0 || length > int64(2*len(rest)) {
		return rest
	}
	elements, taken := []*Expr{}, 0
	for _, store := range slices.Backward(rest) {
		if store.Op != Assign || store.Text != "" || store.Args[0].Op != Element || store.mentions(v) != 1 {
			break
		}
		place := store.Args[0].Args
		if len(place) != 2 || !place[0].is(v) || place[1].Op != Const || place[1].Bits < int64(len(elements)) || place[1].Bits >= length {
			break
		}
		// A compiler leaves out the stores of zero.
		for int64(len(elements)) < place[1].Bits {
			elements = append(elements, Number(0, nil))
		}
		elements, taken = append(elements, store.Args[1]), taken+1
	}
	if int64(len(elements)) != length {
		return rest
	}
	array.Op, array.Args = ArrayOf, elements
	v.uses -= taken
	return rest[:len(rest)-taken]
}

func isBuilder(e *Expr) bool {
	return e.Op == New && (e.Type.String() == "StringBuilder" || e.Type.String() == "StringBuffer")
}

// absorbAppends chains the appends that D8 makes of a concatenation.
func absorbAppends(s *Expr, rest []*Expr) []*Expr {
	v, taken := s.assigned(), 0
	for _, call := range slices.Backward(rest) {
		if !call.calls("append") || len(call.Args) != 2 || !call.Args[0].is(v) || call.mentions(v) != 1 {
			break
		}
		taken++
	}
	if taken != v.uses-1 || taken > maxExpression {
		return rest
	}
	for _, call := range slices.Backward(rest[len(rest)-taken:]) {
		call.Args[0], s.Args[1] = s.Args[1], call
	}
	v.uses = 1
	return rest[:len(rest)-taken]
}

// propagateCopies replaces the variables that only ever stand for a constant or for another variable.
func (f *Function) propagateCopies() (changed bool) {
	copyOf := func(v *Var) *Expr {
		if v.defs != 1 || v.value == nil || v.Escapes || v.Param {
			return nil
		}
		switch value, source := v.value, v.value.Var; {
		case source != nil && source != v && source.defs == 1 && !source.Escapes && (v.Temp || source.Temp):
			if !v.Temp {
				source.Temp, source.Name, source.Type = false, v.Name, either(v.Type, source.Type)
				v.Temp = true
			}
			return value
		case v.Temp && (value.Op == Const || value.Op == Literal || v.uses > 1 && value.Op == AddressOf && value.Args[0].Op == Local):
			return value
		}
		return nil
	}
	var replace func(slot **Expr, _ bool) bool
	replace = func(slot **Expr, _ bool) bool {
		for steps := 0; (*slot).Var != nil && steps < 8; steps++ {
			value := copyOf((*slot).Var)
			if value == nil {
				break
			}
			*slot, changed = value.Clone(), true
		}
		return (*slot).operands(replace)
	}
	f.roots(func(root **Expr) { replace(root, false) })
	return changed
}
