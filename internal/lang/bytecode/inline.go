package bytecode

import "slices"

const (
	// maxExpression bounds the nodes of what is folded into another expression.
	maxExpression = 600
	// maxLocal is the size beyond which a local that the source had is clearer left alone.
	maxLocal = 10
	// maxReach is how many statements a value may move past.
	maxReach = 12
	// maxCopies bounds a chain of copies, which may be a cycle.
	maxCopies = 8
)

// inline folds each value that is used once into its use.
func (m *Method) inline() {
	for _, b := range m.Blocks {
		m.inlineBlock(b)
	}
}

// inlineBlock works backwards, so that the operands of an expression meet no obstacle but each other, in their own order.
func (m *Method) inlineBlock(b *Block) {
	// rest holds the statements after the current one, the nearest last.
	rest := make([]*Expr, 0, len(b.Code)+1)
	if b.Test != nil {
		rest = append(rest, b.Test)
	}
	for _, s := range slices.Backward(b.Code) {
		if s.assigned() == nil {
			rest = append(rest, s)
			continue
		}
		for {
			left := m.absorb(s, rest)
			if len(left) == len(rest) {
				break
			}
			rest = left
			m.changed = true
		}
		remains := fold(s, rest)
		if remains != s {
			m.changed = true
		}
		if remains != nil {
			rest = append(rest, remains)
		}
	}
	if b.Test != nil {
		b.Test, rest = rest[0], rest[1:]
	}
	slices.Reverse(rest)
	b.Code = rest
}

// fold moves the value that s assigns into one of rest, or drops it if nothing reads it.
// It returns what remains: s itself, only its value, or nil.
func fold(s *Expr, rest []*Expr) *Expr {
	v, value := s.assigned(), s.Args[1]
	switch {
	case value.is(v):
		return nil
	case v.uses == 0:
		return unread(s)
	case len(rest) == 0 || value.Op == Caught:
		return s
	}
	// v = x; return v needs no v, however often it is used elsewhere.
	next := rest[len(rest)-1]
	if next.isKeyword("return") && len(next.Args) == 1 && next.Args[0].is(v) && !v.Escapes {
		next.Args[0] = value
		v.defs--
		v.uses--
		return nil
	}
	if v.defs != 1 || v.uses != 1 || v.Name != "" {
		return s
	}
	if size := value.size(); size > maxExpression || !v.Temp && size > maxLocal {
		return s
	}
	mover := newMover(v, value)
	for i := len(rest) - 1; i >= max(0, len(rest)-maxReach); i-- {
		if !mover.passes(&rest[i], false) {
			break
		}
	}
	if mover.found == nil {
		return s
	}
	if value.Op == Const && value.Type == nil {
		value.Type = v.Type
	}
	*mover.found = value
	return nil
}

// unread returns what must stay of an assignment to a variable that nothing reads.
func unread(s *Expr) *Expr {
	v, value := s.assigned(), s.Args[1]
	switch value.Op {
	case Caught:
		return nil
	case Call, New, Assign, Step:
		return value // it is a statement by itself
	}
	// A read of memory stays where the source asked for it, as in int unused = this.field.
	if does := effects(value); does == 0 || does == reads && v.Temp {
		return nil
	}
	return s
}

// propagateCopies replaces the variables that only ever stand for a constant or for another variable.
func (m *Method) propagateCopies() {
	changed := false
	var replace func(slot **Expr, _ bool) bool
	replace = func(slot **Expr, _ bool) bool {
		for steps := 0; (*slot).Var != nil && steps < maxCopies; steps++ {
			value := copiedValue((*slot).Var)
			if value == nil {
				break
			}
			*slot = value.Clone()
			changed = true
		}
		return (*slot).operands(replace)
	}
	m.roots(func(root **Expr) { replace(root, false) })
	if changed {
		m.changed = true
		m.count()
	}
}

// copiedValue returns what can stand for v everywhere, or nil. When that is a temporary, it takes over v's name.
func copiedValue(v *Var) *Expr {
	if v.defs != 1 || v.value == nil || v.Escapes || v.Param {
		return nil
	}
	value := v.value
	if source := value.Var; source != nil {
		isSteady := source != v && source.defs == 1 && !source.Escapes
		if !isSteady || !v.Temp && !source.Temp {
			return nil
		}
		if !v.Temp {
			source.Name, source.Type = v.Name, either(v.Type, source.Type)
			source.Temp, v.Temp = false, true
		}
		return value
	}
	// ldloca; dup: a struct's address that is used several times.
	sharedAddress := v.uses > 1 && value.Op == AddressOf && value.Args[0].Op == Local
	if v.Temp && (value.Op == Const || value.Op == Literal || sharedAddress) {
		return value
	}
	return nil
}
