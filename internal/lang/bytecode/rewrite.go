package bytecode

import (
	"slices"
	"strings"
)

// rewrite applies the rules that hold whatever the types turn out to be, operands first.
func (f *Function) rewrite(slot **Expr) (changed bool) {
	e := *slot
	for i := range e.Args {
		changed = f.rewrite(&e.Args[i]) || changed
	}
	if better := f.rewritten(e); better != nil {
		*slot = better
		return true
	}
	return changed
}

func (f *Function) rewritten(e *Expr) *Expr {
	switch e.Op {
	case Deref:
		if e.Args[0].Op == AddressOf {
			return e.Args[0].Args[0]
		}
	case Field, Call, Element:
		// A struct's members are reached through its address.
		if e.Member != nil && !e.Member.Static && len(e.Args) > 0 && e.Args[0].Op == AddressOf {
			e.Args[0] = e.Args[0].Args[0]
			return e
		}
	case Not:
		if x := e.Args[0]; x.Op == And || x.Op == Or || x.isComparison() && !x.Floating {
			return Negate(x)
		} else if x.Op == Compare {
			return comparison("==", x)
		}
	case Binary:
		if e.isComparison() && e.Args[0].Op == Compare && e.Args[1].isConst(0) {
			return comparison(e.Text, e.Args[0])
		}
	case Choice:
		return f.rewrittenChoice(e)
	case Assign:
		place, value := e.Args[0], e.Args[1]
		// Variables wait for the printer: a plain assignment is what the passes understand.
		if e.Text == "" && place.Op != Local && isCompound(place, value) && isPlain(place) {
			e.Text, e.Args[1] = value.Text, value.Args[1]
			e.Of = value.Type
			return e
		}
	}
	return nil
}

func isCompound(place, value *Expr) bool {
	return value.Op == Binary && !value.isComparison() && value.Text != "??" && equal(place, value.Args[0])
}

// comparison returns the test of a Compare against zero.
func comparison(operator string, c *Expr) *Expr {
	e := &Expr{Op: Binary, Text: operator, Of: c.Of, Args: c.Args, Floating: c.Bits != 0, At: c.At}
	if c.Bits < 0 && operator[0] == '<' || c.Bits > 0 && operator[0] == '>' {
		e.Text = opposites[operator]
		return Make(Not, nil, e)
	}
	return e
}

func (f *Function) rewrittenChoice(e *Expr) *Expr {
	test, yes, no := e.Args[0], e.Args[1], e.Args[2]
	if test.Op == Not {
		test, yes, no = test.Args[0], no, yes
	}
	if f.Dialect == CSharp && test.Op == Local && yes.is(test.Var) && test.Var.Type.Class() == Object {
		return Spelled(Binary, "??", test.Var.Type, test, no)
	}
	return nil
}

// idiom restores what the source's compiler spelled out. It runs once types are settled.
func (f *Function) idiom(e *Expr) *Expr {
	switch {
	case e.Op == Box:
		return e.Args[0]
	case e.Op == Cast && e.Type.String() == f.TypeOf(e.Args[0]).String() && e.Args[0].Op != Binary && e.Args[0].Op != Const:
		return e.Args[0]
	case e.Op == Cast && e.Args[0].Op == Cast && e.Type.Class() == Long && e.Args[0].Type.Class() == Long && f.TypeOf(e.Args[0].Args[0]).Class() <= Int:
		e.Args = e.Args[0].Args // an integer is widened by its own sign
	case (e.Op == Binary || e.Op == Assign) && e.Text == "+" && e.Args[1].Op == Const && e.Args[1].Bits < 0 && e.Args[1].Bits > -1<<31 && e.Args[1].Type.Class() == Int:
		e.Text, e.Args[1] = "-", Number(-e.Args[1].Bits, e.Args[1].Type)
		return f.idiom(e)
	case e.Op == Binary && e.Text == "-" && f.TypeOf(e.Args[0]).Class() == Char && (e.Args[1].isConst('0') || e.Args[1].isConst('A') || e.Args[1].isConst('a')):
		e.Args[1].Type = f.TypeOf(e.Args[0])
	case e.Op == Binary && e.Text == "^" && e.Args[1].isConst(-1):
		return Spelled(Unary, "~", e.Type, e.Args[0])
	case e.Op == Binary && e.Text == "^" && e.Args[1].isConst(1) && f.TypeOf(e).Class() == Bool:
		return Negate(e.Args[0])
	case f.Dialect == CSharp && e.calls("Concat") && e.Member.Owner.String() == "string":
		parts := e.Args
		if len(parts) == 1 && parts[0].Op == ArrayOf {
			parts = parts[0].Args
		}
		return f.concatenation(e, parts)
	case f.Dialect == Java && e.calls("toString") && len(e.Args) == 1:
		var parts []*Expr
		chain := e.Args[0]
		for ; chain.calls("append") && len(chain.Args) == 2 && chain.Member.Params[0].String() != "char[]"; chain = chain.Args[0] {
			parts = append(parts, chain.Args[1])
		}
		if isBuilder(chain) && (len(chain.Args) == 0 || chain.Member.Params[0].Class() == Object) {
			parts = append(parts, chain.Args...)
			slices.Reverse(parts)
			return f.concatenation(e, parts)
		}
	}
	return e
}

// concatenation writes the parts of a string with +.
func (f *Function) concatenation(call *Expr, parts []*Expr) *Expr {
	if len(parts) < 2 {
		return call
	}
	isString := func(e *Expr) bool { return strings.EqualFold(f.TypeOf(e).String(), "string") }
	if !isString(parts[0]) && !isString(parts[1]) {
		parts = slices.Insert(slices.Clone(parts), 0, Spelled(Literal, `""`, call.Type))
	}
	sum := parts[0]
	for _, part := range parts[1:] {
		sum = Spelled(Binary, "+", call.Type, sum, part)
	}
	sum.At = call.At
	return sum
}
