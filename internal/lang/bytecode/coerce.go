package bytecode

import (
	"math"
	"slices"
	"strings"

	"rea/internal/cfg/structure"
)

// coerceAll types the constants and the conditions, and restores the expressions that depend on types.
func (m *Method) coerceAll() {
	for _, b := range m.Blocks {
		for i, s := range b.Code {
			b.Code[i] = m.coerce(s, nil)
		}
		if b.Kind == structure.Branch {
			b.Test = m.condition(b.Test)
		} else if b.Test != nil {
			b.Test = m.coerce(b.Test, nil)
		}
	}
}

// condition returns e as a boolean: the machine's tests also take numbers and references.
func (f *Function) condition(e *Expr) *Expr {
	if f.isTruth(e) {
		return f.coerce(e, f.Dialect.boolType())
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
		e.Type = constantType(e, want)
		return e
	case e.Op == Not:
		return Negate(f.condition(e.Args[0]))
	case e.isEquality() && e.Args[1].isConst(0):
		if test := f.testedTruth(e); test != nil {
			return test
		}
	}
	// Typing one operand changes what would be expected of the next.
	wants := make([]*Type, len(e.Args))
	for i := range e.Args {
		wants[i] = f.expected(e, i, want)
	}
	handed := e.Op == Call || e.Op == New || e.Op == Keyword || e.isStore()
	for i, a := range e.Args {
		if e.isLogical() || e.Op == Choice && i == 0 {
			e.Args[i] = f.condition(a)
		} else {
			e.Args[i] = f.convert(f.coerce(a, wants[i]), wants[i], handed)
		}
	}
	if e.Op == Choice {
		return f.logical(e)
	}
	return f.idiom(e)
}

func constantType(e *Expr, want *Type) *Type {
	isWanted := want != nil && want.Kind != Void
	switch {
	case isWanted && (e.Type == nil || want.isEnum() || e.Type.Kind == want.Kind):
		return want
	case e.Type != nil:
		return e.Type
	case e.Wide:
		return LongType
	}
	return IntType
}

// testedTruth returns what x == 0 or x != 0 comes to when x is a truth or an as, and else nil.
func (f *Function) testedTruth(e *Expr) *Expr {
	x := e.Args[0]
	if x.Op == As {
		x.Op, x.Of = Is, x.Type
	} else if x.Op == Const || !f.isTruth(x) {
		return nil
	}
	if e.Text == "==" {
		return Negate(f.condition(x))
	}
	return f.condition(x)
}

// convert spells out the conversions that the machine makes silently and a reader would miss.
// Between integers and enums, that is only done for a value that is handed over.
func (f *Function) convert(e *Expr, want *Type, handed bool) *Expr {
	switch have := f.TypeOf(e); {
	case want.Class() == Reference && e.Op != AddressOf && e.Op != Const && e.Op != Choice:
		return Make(AddressOf, want, Make(Deref, want.Elem, e))
	case want.Class() == Int && have.Class() == Bool:
		return Make(Choice, want, e, Number(1, want), Number(0, want))
	case handed && e.Op != Const && f.Dialect.needsCast(have, want):
		return Make(Cast, want, e)
	}
	return e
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

// idiom restores what the source's compiler spelled out. It runs once types are settled.
func (f *Function) idiom(e *Expr) *Expr {
	switch e.Op {
	case Box:
		return e.Args[0]
	case Cast:
		return f.shortCast(e)
	case Binary, Assign:
		// x + -1 is how a compiler subtracts.
		if operand := e.Args[1]; e.Text == "+" && isNegativeInt(operand) {
			e.Text, e.Args[1] = "-", Number(-operand.Bits, operand.Type)
		}
		if e.Op == Binary && e.Args[1].Op == Const {
			return f.withConstant(e)
		}
	}
	return f.Dialect.idiom(f, e)
}

func isNegativeInt(e *Expr) bool {
	return e.Op == Const && e.Type.Class() == Int && e.Bits < 0 && e.Bits > math.MinInt32
}

// shortCast drops a cast that changes nothing.
func (f *Function) shortCast(e *Expr) *Expr {
	x := e.Args[0]
	// The type of arithmetic is only worked out roughly, and that of a constant shows only in its cast.
	if e.Type.String() == f.TypeOf(x).String() && x.Op != Binary && x.Op != Const {
		return x
	}
	// (ulong)(long)i: an integer is widened by its own sign.
	widensTwice := x.Op == Cast && e.Type.Class() == Long && x.Type.Class() == Long
	if widensTwice && f.TypeOf(x.Args[0]).Class() <= Int {
		e.Args = x.Args
	}
	return e
}

// withConstant restores the operations that a compiler writes with a constant on the right.
func (f *Function) withConstant(e *Expr) *Expr {
	x, constant := e.Args[0], e.Args[1]
	startsDigits := constant.Bits == '0' || constant.Bits == 'A' || constant.Bits == 'a'
	switch {
	case e.Text == "-" && startsDigits && f.TypeOf(x).Class() == Char:
		constant.Type = f.TypeOf(x) // c - '0'
	case e.Text == "^" && constant.Bits == -1:
		return Spelled(Unary, "~", e.Type, x)
	case e.Text == "^" && constant.Bits == 1 && f.TypeOf(e).Class() == Bool:
		return Negate(x)
	}
	return f.Dialect.idiom(f, e)
}

// concatenation writes with + the parts of the string that call makes.
func (f *Function) concatenation(call *Expr, parts []*Expr) *Expr {
	if len(parts) < 2 {
		return call
	}
	// Two numbers at the start would be added.
	isString := func(e *Expr) bool { return strings.EqualFold(f.TypeOf(e).String(), "string") }
	if !isString(parts[0]) && !isString(parts[1]) {
		parts = slices.Concat([]*Expr{Spelled(Literal, `""`, call.Type)}, parts)
	}
	sum := parts[0]
	for _, part := range parts[1:] {
		sum = Spelled(Binary, "+", call.Type, sum, part)
	}
	sum.At = call.At
	return sum
}
