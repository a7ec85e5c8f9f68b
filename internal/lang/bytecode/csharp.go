package bytecode

import "slices"

// CSharp is the dialect of .NET methods.
var CSharp Dialect = csharp{}

type csharp struct{ braces }

var (
	csharpBool   = &Type{Name: "bool", Kind: Bool}
	csharpObject = &Type{Name: "object", Kind: Object}

	csharpIteration = iteration{start: "GetEnumerator", more: "MoveNext", current: "Current"}
	csharpRules     = []rule{
		handlerClauses, lockScope, usingScope, csharpIteration.loop, forLoop, arrayLoop,
		sharedReturn, returnedTest(returnPair.isShortTruth), positiveTest, checkFirst,
	}

	csharpSyntax = &syntax{
		base: "base", is: "is", lock: "lock", foreach: "foreach", in: "in",
		float: "float", double: "double", infinity: "PositiveInfinity", negativeInfinity: "NegativeInfinity",
		unboundCatch: func(types string) string {
			if types == csharpObject.Name {
				return "catch"
			}
			return "catch (" + types + ")"
		},
	}
)

func (csharp) Constant(bits int64, t *Type) string { return csharpSyntax.constant(bits, t) }
func (csharp) boolType() *Type                     { return csharpBool }
func (csharp) objectType() *Type                   { return csharpObject }
func (csharp) joinBranch(*Block) bool              { return false }
func (csharp) rules() []rule                       { return csharpRules }
func (csharp) sugar() []pass                       { return nil }
func (csharp) exceptionName() string               { return "ex" }
func (csharp) print(w *writer, m *Method)          { csharpSyntax.print(w, m) }

// needsCast is for a change of sign, and for one between an integer and an enum. IL has no instruction for either.
func (csharp) needsCast(have, want *Type) bool {
	if have.isInteger() && want.isInteger() {
		fillsStackSlot := have.Kind == Long || have.Name == "int" || have.Name == "uint"
		return have.Unsigned != want.Unsigned && fillsStackSlot
	}
	return have.isInteger() && want.isEnum() || have.isEnum() && want.isInteger()
}

// prefersChoice can be sure: a ?: leaves its value on the stack, and an if stores to a local.
func (csharp) prefersChoice(v *Var, _ int) bool { return v.Temp }

// absorb makes t = this.f = e of t = e; this.f = t; use(t), which is what dup before a store gives.
func (csharp) absorb(s *Expr, rest []*Expr) (left []*Expr, handled bool) {
	v := s.assigned()
	if v.uses != 2 || !storesAndUses(s, rest) {
		return rest, false
	}
	next, after := splitLast(rest)
	place := next.Args[0]
	touchesMemory := slices.ContainsFunc(place.Args, func(a *Expr) bool { return effects(a) != 0 })
	if place.Op == Local || place.mentions(v) > 0 || touchesMemory {
		return rest, false
	}
	next.Args[1], s.Args[1] = s.Args[1], next
	v.uses--
	return after, true
}

// rewritten makes x ?? y of x ? x : y.
func (csharp) rewritten(e *Expr) *Expr {
	if e.Op != Choice {
		return nil
	}
	test, yes, no := e.Args[0], e.Args[1], e.Args[2]
	if test.Op == Not {
		test = test.Args[0]
		yes, no = no, yes
	}
	if test.Op == Local && yes.is(test.Var) && test.Var.Type.Class() == Object {
		return Spelled(Binary, "??", test.Var.Type, test, no)
	}
	return nil
}

// idiom makes a + b of string.Concat(a, b), which takes an array when there are many parts.
func (csharp) idiom(f *Function, e *Expr) *Expr {
	if !e.calls("Concat") || e.Member.Owner.String() != "string" {
		return e
	}
	parts := e.Args
	if len(parts) == 1 && parts[0].Op == ArrayOf {
		parts = parts[0].Args
	}
	return f.concatenation(e, parts)
}
