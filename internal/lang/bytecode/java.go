package bytecode

import "slices"

// Java is the dialect of Dalvik methods.
var Java Dialect = java{}

type java struct{ braces }

var (
	javaBool   = &Type{Name: "boolean", Kind: Bool}
	javaObject = &Type{Name: "Object", Kind: Object}

	javaIteration = iteration{start: "iterator", more: "hasNext", current: "next"}
	javaRules     = []rule{
		synchronizedScope, javaIteration.loop, forLoop, arrayLoop,
		sharedReturn, returnedTest(isJavaCondition), positiveTest, checkFirst, copiedFinally,
	}
	javaSugar = []pass{
		{name: "returnEarly", run: plain((*Method).returnEarly), needs: nested},
		// The rules do not know labelled breaks, so it comes after them.
		{name: "labelBlocks", run: plain((*Method).labelBlocks), needs: nested},
	}

	javaSyntax = &syntax{
		base: "super", is: "instanceof", lock: "synchronized", foreach: "for", in: ":",
		float: "Float", double: "Double", infinity: "POSITIVE_INFINITY", negativeInfinity: "NEGATIVE_INFINITY",
		unboundCatch: func(types string) string { return "catch (" + types + " unused)" },
	}
)

func (java) Constant(bits int64, t *Type) string { return javaSyntax.constant(bits, t) }
func (java) boolType() *Type                     { return javaBool }
func (java) objectType() *Type                   { return javaObject }
func (java) needsCast(_, _ *Type) bool           { return false }
func (java) rewritten(*Expr) *Expr               { return nil }
func (java) rules() []rule                       { return javaRules }
func (java) sugar() []pass                       { return javaSugar }
func (java) exceptionName() string               { return "e" }
func (java) print(w *writer, m *Method)          { javaSyntax.print(w, m) }

// maxChoice is the size of two assignments beyond which an if is the likelier source.
const maxChoice = 24

// prefersChoice guesses: with registers, a ?: and an if give the same code.
func (java) prefersChoice(_ *Var, size int) bool { return size <= maxChoice }

// joinBranch makes a ?: of "v = constant; if (c) v = x", which is how D8 writes one.
func (java) joinBranch(b *Block) bool {
	if b.Region != 0 {
		return false // a handler might read the constant
	}
	for side, arm := range b.Succs {
		v := b.loneAssignment(arm)
		if v == nil || !v.Temp || v.defs != 2 || arm.Succs[0] != b.Succs[1-side] {
			continue
		}
		value, at := arm.Code[0].Args[1], unreadConstant(b.Code, v)
		if at < 0 || b.Test.mentions(v) > 0 || value.mentions(v) > 0 {
			continue
		}
		choice := Make(Choice, nil, b.testFor(side), value, b.Code[at].Args[1])
		b.Code = append(slices.Delete(b.Code, at, at+1), Set(Use(v), choice))
		b.endBranch(arm.Succs[0])
		arm.remove()
		return true
	}
	return false
}

// unreadConstant returns the index of the last statement that mentions v, if it sets v to a constant, and else -1.
func unreadConstant(code []*Expr, v *Var) int {
	for at, s := range slices.Backward(code) {
		if s.assigned() == v && s.Args[1].Op == Const {
			return at
		}
		if s.mentions(v) > 0 {
			break
		}
	}
	return -1
}

func isBuilder(e *Expr) bool {
	return e.Op == New && (e.Type.String() == "StringBuilder" || e.Type.String() == "StringBuffer")
}

func isAppend(e *Expr) bool { return e.calls("append") && len(e.Args) == 2 }

// absorb chains the appends that D8 makes of a concatenation: b = new StringBuilder(); b.append(x); b.append(y).
func (java) absorb(s *Expr, rest []*Expr) (left []*Expr, handled bool) {
	if !isBuilder(s.Args[1]) {
		return rest, false
	}
	v, taken := s.assigned(), 0
	for _, call := range slices.Backward(rest) {
		if !isAppend(call) || !call.Args[0].is(v) || call.mentions(v) != 1 {
			break
		}
		taken++
	}
	if taken != v.uses-1 || taken > maxExpression {
		return rest, true
	}
	left = rest[:len(rest)-taken]
	for _, call := range slices.Backward(rest[len(left):]) {
		call.Args[0], s.Args[1] = s.Args[1], call
	}
	v.uses = 1
	return left, true
}

// idiom makes a + b of new StringBuilder(a).append(b).toString().
func (java) idiom(f *Function, e *Expr) *Expr {
	if !e.calls("toString") || len(e.Args) != 1 {
		return e
	}
	var parts []*Expr
	chain := e.Args[0]
	// + would not give the characters of an array.
	for isAppend(chain) && chain.Member.Params[0].String() != "char[]" {
		parts = append(parts, chain.Args[1])
		chain = chain.Args[0]
	}
	// A number given to the constructor is a capacity, and no part of the text.
	if !isBuilder(chain) || len(chain.Args) > 0 && chain.Member.Params[0].Class() != Object {
		return e
	}
	parts = append(parts, chain.Args...)
	slices.Reverse(parts)
	return f.concatenation(e, parts)
}
