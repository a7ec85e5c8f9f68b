package bytecode

// An inference types the variables that the lifter could not.
type inference struct {
	*Method
	open    []*Var           // in the order that they are first set
	sources map[*Var][]*Expr // what each is assigned
	demands map[*Var]*Type   // what its uses expect
}

func (m *Method) inferTypes() {
	in := &inference{Method: m, sources: map[*Var][]*Expr{}, demands: map[*Var]*Type{}}
	m.walk(func(e *Expr) {
		if v := e.assigned(); v != nil && v.Type == nil {
			if in.sources[v] == nil {
				in.open = append(in.open, v)
			}
			in.sources[v] = append(in.sources[v], e.Args[1])
		}
	})
	if in.open == nil {
		return
	}
	// What is assigned is better evidence than what is expected, and either is better than a guess.
	in.settle(func(*Var) *Type { return nil })
	in.settle(func(v *Var) *Type { return in.demands[v] })
	in.settle(func(v *Var) *Type { return either(in.demands[v], in.guess(in.sources[v])) })
	// A variable may have been typed before some of its sources were.
	for _, v := range in.open {
		v.Type = either(in.common(in.sources[v], in.demands[v]), v.Type)
	}
}

// settle types variables by what they are assigned, or else by fallback, for as long as one leads to another.
func (in *inference) settle(fallback func(*Var) *Type) {
	for round, changed := 0, true; changed && round < maxRounds; round++ {
		changed = false
		in.roots(func(root **Expr) { in.demand(*root, nil) })
		for _, v := range in.open {
			if v.Type == nil {
				v.Type = either(in.common(in.sources[v], nil), fallback(v))
				changed = changed || v.Type != nil
			}
		}
	}
}

// demand notes what is expected of each variable in e, given that e should have the type want.
func (in *inference) demand(e *Expr, want *Type) {
	if e.Var != nil && want != nil {
		if known := in.demands[e.Var]; known == nil || known.Name == in.Dialect.objectType().Name {
			in.demands[e.Var] = want
		}
	}
	for i, a := range e.Args {
		in.demand(a, in.expected(e, i, want))
	}
}

// common returns a type for a variable that holds all of values. Without a class hierarchy,
// that of differing classes is the one that its uses demand.
func (in *inference) common(values []*Expr, demanded *Type) (t *Type) {
	for _, value := range values {
		switch own := in.TypeOf(value); {
		case own == nil || own == NullType:
		case t == nil:
			t = own
		case t.Name == own.Name:
		case t.Kind == Object && own.Kind == Object:
			return either(demanded, in.Dialect.objectType())
		case t.Kind <= Int && own.Kind <= Int:
			t = IntType
		}
	}
	return t
}

// guess types a variable that holds only constants and is only tested.
func (in *inference) guess(values []*Expr) *Type {
	t := in.Dialect.boolType()
	for _, value := range values {
		switch {
		case value.Wide:
			return LongType
		case value.Type == NullType || value.Op == Element:
			return in.Dialect.objectType()
		case !in.isTruth(value) && value.Op != Local:
			t = IntType
		}
	}
	return t
}

// isTruth reports whether e can only be false or true.
func (f *Function) isTruth(e *Expr) bool {
	switch {
	case e.Op == Choice:
		return f.isTruth(e.Args[1]) && f.isTruth(e.Args[2])
	case e.isBitwise():
		return f.isTruth(e.Args[0]) && f.isTruth(e.Args[1])
	case e.Op == Const && e.Type == nil:
		return !e.Wide && (e.Bits == 0 || e.Bits == 1)
	}
	return f.TypeOf(e).Class() == Bool
}

// expected returns the type that operand i of e should have, given that e should have want.
func (f *Function) expected(e *Expr, i int, want *Type) *Type {
	if e.Member != nil {
		return expectedArgument(e, i)
	}
	switch e.Op {
	case Element:
		if i > 0 {
			return IntType
		}
	case NewArray:
		return IntType
	case ArrayOf:
		return e.Type.element()
	case Cast, Box, Compare:
		return e.Of
	case Unary:
		return either(e.Type, want)
	case Is, As:
		return f.Dialect.objectType()
	case Choice:
		if i > 0 {
			return either(want, f.TypeOf(e))
		}
	case Assign:
		if i == 1 {
			return operandType(e.Text, f.TypeOf(e.Args[0]), e.Of)
		}
	case Binary:
		return f.expectedOperand(e, i, want)
	case Keyword:
		if e.Text == "return" {
			return f.Result
		}
		return f.Dialect.objectType()
	}
	return nil
}

func expectedArgument(e *Expr, i int) *Type {
	m, param := e.Member, i
	if e.Op != New && !m.Static {
		param-- // the receiver comes first
	}
	switch {
	case param < 0 && m.Owner.Class() == Object:
		return m.Owner
	case param >= 0 && param < len(m.Params):
		return m.Params[param]
	}
	return nil
}

func (f *Function) expectedOperand(e *Expr, i int, want *Type) *Type {
	other := f.TypeOf(e.Args[1-i])
	switch {
	case e.isComparison():
		// Only numbers have an order.
		if e.Of == nil && other == nil && !e.isEquality() {
			return IntType
		}
		return either(e.Of, other)
	case e.isBitwise() && other == nil && (want.Class() == Bool || want.isEnum()):
		return want
	case i == 0 && isShift(e.Text):
		return e.Type
	}
	return operandType(e.Text, other, e.Type)
}

// operandType returns the type that an operator takes beside other, where the instruction says declared.
func operandType(operator string, other, declared *Type) *Type {
	switch operator {
	case "", "??":
		return other
	case "<<", ">>", ">>>":
		return IntType
	case "&", "|", "^":
		// The instruction says int for truths and flags too.
		mayBeEither := other == nil && declared.Class() == Int
		if mayBeEither || other.Class() == Bool || other.isEnum() {
			return other
		}
	}
	if declared == nil && other != nil && other.Unsigned && other.Kind != Char {
		return other
	}
	return declared
}
