package bytecode

import "rea/internal/cfg/structure"

// expected returns the type that operand i of e should have, given that e should have want.
func (f *Function) expected(e *Expr, i int, want *Type) *Type {
	if m := e.Member; m != nil {
		if e.Op != New && !m.Static {
			if i--; i < 0 {
				if m.Owner.Class() == Object {
					return m.Owner
				}
				return nil
			}
		}
		if i < len(m.Params) {
			return m.Params[i]
		}
		return nil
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
		return objectTypes[f.Dialect]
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
		return objectTypes[f.Dialect]
	}
	return nil
}

func (f *Function) expectedOperand(e *Expr, i int, want *Type) *Type {
	other := f.TypeOf(e.Args[1-i])
	switch {
	case e.isComparison():
		if e.Of == nil && other == nil && e.Text != "==" && e.Text != "!=" {
			return IntType
		}
		return either(e.Of, other)
	case e.isBitwise() && other == nil && (want.Class() == Bool || want.isEnum()):
		return want
	case i == 0 && (e.Text == "<<" || e.Text == ">>" || e.Text == ">>>"):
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
		if other == nil && declared.Class() == Int || other.Class() == Bool || other.isEnum() {
			return other
		}
	}
	if declared == nil && other != nil && other.Unsigned && other.Kind != Char {
		return other
	}
	return declared
}

// isTest reports whether operand i of e is a condition.
func isTest(e *Expr, i int) bool {
	return e.Op == Not || e.Op == And || e.Op == Or || e.Op == Choice && i == 0
}

// inferTypes types the variables that the lifter could not, then the constants and conditions.
func (f *Function) inferTypes() {
	var open []*Var
	sources, demands := map[*Var][]*Expr{}, map[*Var]*Type{}
	f.roots(func(root **Expr) {
		(*root).walk(func(e *Expr) {
			if v := e.assigned(); v != nil && v.Type == nil {
				if sources[v] == nil {
					open = append(open, v)
				}
				sources[v] = append(sources[v], e.Args[1])
			}
		})
	})
	var demand func(e *Expr, want *Type)
	demand = func(e *Expr, want *Type) {
		if e.Var != nil && want != nil && (demands[e.Var] == nil || demands[e.Var].Name == objectTypes[f.Dialect].Name) {
			demands[e.Var] = want
		}
		for i, a := range e.Args {
			demand(a, f.expected(e, i, want))
		}
	}
	// What is assigned is better evidence than what is expected, and either is better than a guess.
	for _, typeOf := range []func(*Var) *Type{
		func(*Var) *Type { return nil },
		func(v *Var) *Type { return demands[v] },
		func(v *Var) *Type { return either(demands[v], f.guess(sources[v])) },
	} {
		for round, changed := 0, len(open) > 0; changed && round < maxRounds; round++ {
			changed = false
			f.roots(func(root **Expr) { demand(*root, nil) })
			for _, v := range open {
				if v.Type == nil {
					v.Type = either(f.common(sources[v], nil), typeOf(v))
					changed = changed || v.Type != nil
				}
			}
		}
	}
	for _, v := range open {
		v.Type = either(f.common(sources[v], demands[v]), v.Type)
	}
	for _, b := range f.Blocks {
		for i, s := range b.Code {
			b.Code[i] = f.coerce(s, nil)
		}
		if b.Kind == structure.Branch {
			b.Test = f.condition(b.Test)
		} else if b.Test != nil {
			b.Test = f.coerce(b.Test, nil)
		}
	}
}

// common returns a type for a variable that holds all of values. Without a class hierarchy,
// that of differing classes is the one that its uses demand.
func (f *Function) common(values []*Expr, demanded *Type) (t *Type) {
	for _, value := range values {
		switch own := f.TypeOf(value); {
		case own == nil || own == NullType:
		case t == nil:
			t = own
		case t.Name != own.Name && t.Kind == Object && own.Kind == Object:
			return either(demanded, objectTypes[f.Dialect])
		case t.Name != own.Name && t.Kind <= Int && own.Kind <= Int:
			t = IntType
		}
	}
	return t
}

// guess types a variable that holds only constants and is only tested.
func (f *Function) guess(values []*Expr) *Type {
	t := boolTypes[f.Dialect]
	for _, value := range values {
		switch {
		case value.Wide:
			return LongType
		case value.Type == NullType || value.Op == Element:
			return objectTypes[f.Dialect]
		case !f.isTruth(value) && value.Op != Local:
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

// condition returns e as a boolean: the machine's tests also take numbers and references.
func (f *Function) condition(e *Expr) *Expr {
	if f.isTruth(e) {
		return f.coerce(e, boolTypes[f.Dialect])
	}
	if e.Op == Compare {
		return f.coerce(comparison("!=", e), nil)
	}
	return f.coerce(Spelled(Binary, "!=", nil, e, Number(0, nil)), nil)
}

// coerce types the constants in e, which should have the type want if that is known.
func (f *Function) coerce(e *Expr, want *Type) *Expr {
	switch {
	case e.Op == Const:
		if want != nil && want.Kind != Void && (e.Type == nil || want.isEnum() || e.Type.Kind == want.Kind) {
			e.Type = want
		} else if e.Type == nil && e.Wide {
			e.Type = LongType
		} else if e.Type == nil {
			e.Type = IntType
		}
		return e
	case e.Op == Not:
		return Negate(f.condition(e.Args[0]))
	case e.isComparison() && e.Args[1].isConst(0) && (e.Text == "==" || e.Text == "!="):
		if x := e.Args[0]; x.Op == As || f.isTruth(x) && x.Op != Const {
			if x.Op == As {
				x.Op, x.Of = Is, x.Type
			}
			if x = f.condition(x); e.Text == "==" {
				return Negate(x)
			}
			return x
		}
	}
	wants := make([]*Type, len(e.Args))
	for i := range e.Args {
		wants[i] = f.expected(e, i, want)
	}
	for i, a := range e.Args {
		if isTest(e, i) {
			e.Args[i] = f.condition(a)
		} else {
			e.Args[i] = f.convert(f.coerce(a, wants[i]), wants[i], e.Op == Call || e.Op == New || e.Op == Keyword || e.Op == Assign && e.Text == "")
		}
	}
	if e.Op == Choice {
		return f.logical(e)
	}
	return f.idiom(e)
}

// convert spells out the conversions that the machine makes silently and a reader would miss.
// Between integers and enums, that is only done for a value that is handed over.
func (f *Function) convert(e *Expr, want *Type, handed bool) *Expr {
	switch have := f.TypeOf(e); {
	case want.Class() == Reference && e.Op != AddressOf && e.Op != Const && e.Op != Choice:
		return Make(AddressOf, want, Make(Deref, want.Elem, e))
	case want.Class() == Int && have.Class() == Bool:
		return Make(Choice, want, e, Number(1, want), Number(0, want))
	case handed && f.Dialect == CSharp && e.Op != Const && reinterprets(have, want):
		return Make(Cast, want, e)
	}
	return e
}

func reinterprets(have, want *Type) bool {
	integer := func(t *Type) bool { return t.Class() == Int || t.Class() == Long }
	if integer(have) && integer(want) {
		return have.Unsigned != want.Unsigned && (have.Kind == Long || have.Name == "int" || have.Name == "uint")
	}
	return integer(have) && want.isEnum() || have.isEnum() && integer(want)
}

// logical writes a choice between truths with && and ||.
func (f *Function) logical(e *Expr) *Expr {
	test, yes, no := e.Args[0], e.Args[1], e.Args[2]
	switch {
	case f.TypeOf(yes).Class() != Bool || f.TypeOf(no).Class() != Bool:
		if test.Op == Not {
			e.Args = []*Expr{test.Args[0], no, yes}
		}
	case yes.isConst(1) && no.isConst(0):
		return test
	case yes.isConst(0) && no.isConst(1):
		return Negate(test)
	case no.isConst(0):
		return Make(And, nil, test, yes)
	case yes.isConst(0):
		return Make(And, nil, Negate(test), no)
	case yes.isConst(1):
		return Make(Or, nil, test, no)
	case no.isConst(1):
		return Make(Or, nil, Negate(test), yes)
	}
	return e
}
