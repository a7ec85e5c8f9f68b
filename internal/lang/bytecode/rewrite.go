package bytecode

// rewrite applies the rules that hold whatever the types turn out to be.
func (m *Method) rewrite() { m.roots(m.rewriteAt) }

func (m *Method) rewriteAt(slot **Expr) {
	e := *slot
	for i := range e.Args {
		m.rewriteAt(&e.Args[i])
	}
	better := rewritten(e)
	if better == nil {
		better = m.Dialect.rewritten(e)
	}
	if better != nil {
		*slot = better
		m.changed = true
	}
}

// rewritten returns a better form of e, which may be e after a change, or nil.
func rewritten(e *Expr) *Expr {
	switch e.Op {
	case Deref:
		// *&x
		if e.Args[0].Op == AddressOf {
			return e.Args[0].Args[0]
		}
	case Field, Call, Element:
		// A struct's members are reached through its address.
		hasReceiver := e.Member != nil && !e.Member.Static && len(e.Args) > 0
		if hasReceiver && e.Args[0].Op == AddressOf {
			e.Args[0] = e.Args[0].Args[0]
			return e
		}
	case Not:
		x := e.Args[0]
		if x.isLogical() || x.isComparison() && !x.Floating {
			return Negate(x)
		}
		if x.Op == Compare {
			return comparison("==", x)
		}
	case Binary:
		// compare(a, b) < 0
		if e.isComparison() && e.Args[0].Op == Compare && e.Args[1].isConst(0) {
			return comparison(e.Text, e.Args[0])
		}
	case Assign:
		// a.f = a.f + x. Variables wait for the printer: a plain assignment is what the passes understand.
		place, value := e.Args[0], e.Args[1]
		if e.isStore() && place.Op != Local && isCompound(place, value) && isPlain(place) {
			e.Text, e.Of = value.Text, value.Type
			e.Args[1] = value.Args[1]
			return e
		}
	}
	return nil
}

// isCompound reports whether assigning value to place can be written with an operator such as +=.
func isCompound(place, value *Expr) bool {
	return value.Op == Binary && !value.isComparison() && value.Text != "??" && equal(place, value.Args[0])
}

// comparison returns the test of a Compare against zero.
func comparison(operator string, c *Expr) *Expr {
	e := &Expr{Op: Binary, Text: operator, Of: c.Of, Args: c.Args, Floating: c.Bits != 0, At: c.At}
	// No operator holds for NaN, so a test that does is the negation of the opposite one: !(a >= b).
	holdsForNaN := c.Bits < 0 && operator[0] == '<' || c.Bits > 0 && operator[0] == '>'
	if holdsForNaN {
		e.Text = opposites[operator]
		return Make(Not, nil, e)
	}
	return e
}
