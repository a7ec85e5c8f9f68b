package bytecode

import (
	"slices"

	"rea/internal/analysis"
)

// A Var is a parameter, a local or a temporary.
type Var struct {
	Name  string // "" to have one made up
	Type  *Type
	Param bool
	Temp  bool // the source had no such variable, as far as is known
	// Escapes says that code may use it where the graph does not show: through its address, or in a finally.
	Escapes bool
	// Register is its number from 1, if it is a register. A statement sets at most one, at its top. The Var in
	// an assignment's place may carry a Name and a Type; the parameters stand for their registers on entry.
	Register int

	defs, uses int
	value      *Expr // that some assignment gives it
}

// A Member is a field, a property or a method.
type Member struct {
	Owner  *Type
	Name   string
	Params []*Type
	// Modes has, for each parameter, "out", "in" or ""; it may be nil.
	Modes     []string
	Static    bool
	Accessor  bool // a property, which runs code
	Extension bool // a static method that is written as one of its first argument
}

// Constructor is the name of a Member that one constructor calls to run another.
const Constructor = "<init>"

// An Op is a kind of expression.
type Op uint8

// The kinds of expression, with what they hold.
const (
	Const     Op = iota // Bits, of Type if that is known
	Literal             // Text
	Local               // Var
	Field               // Member, of Args[0] unless it is static
	Element             // Args[0][Args[1:]]; Member is set for an indexer
	Call                // Member; Args start with the receiver unless it is static
	New                 // Member
	NewArray            // Args are the lengths
	ArrayOf             // Args are the elements
	Binary              // Text is the operator
	Unary               // likewise
	Compare             // -1, 0 or 1; Bits is the result when an operand is NaN
	Not                 // true for false, zero and null
	And                 // &&
	Or                  // ||
	Choice              // ?:
	Cast                // to Type, from Of
	Box                 // from Of
	As                  // Type
	Is                  // Of
	AddressOf           // of a place
	Deref               // of a pointer or a reference
	Assign              // Args[0] Text= Args[1]
	Step                // Args[0] Text, where Text is ++ or --; its value is the earlier one
	Caught              // the exception, first in a handler
	Intrinsic           // Text(Args), for an instruction that the language cannot spell
	Keyword             // a statement: Text, and perhaps Args[0]
)

// An Expr is an expression, or a statement made of one.
type Expr struct {
	Op Op
	// Floating marks a comparison of floats, whose opposite is not the opposite operator.
	// Wide marks a 64-bit constant, and Base a call that skips overrides.
	Floating, Wide, Base bool
	Type, Of             *Type
	Text                 string
	Bits                 int64
	Var                  *Var
	Member               *Member
	Args                 []*Expr
	At                   analysis.Address // of its instruction, or 0
}

// Use returns the value of v.
func Use(v *Var) *Expr { return &Expr{Op: Local, Var: v} }

// Make returns an expression of a kind that needs nothing else.
func Make(op Op, t *Type, args ...*Expr) *Expr { return &Expr{Op: op, Type: t, Args: args} }

// Spelled returns an expression of a kind that has a Text.
func Spelled(op Op, text string, t *Type, args ...*Expr) *Expr {
	return &Expr{Op: op, Text: text, Type: t, Args: args}
}

// Set returns the assignment of value to place.
func Set(place, value *Expr) *Expr { return Make(Assign, nil, place, value) }

// Number returns a constant; t is nil when only its use can tell its type.
func Number(bits int64, t *Type) *Expr { return &Expr{Op: Const, Bits: bits, Type: t} }

// Clone returns a copy of e that shares no expression with it.
func (e *Expr) Clone() *Expr {
	if e == nil {
		return nil
	}
	c := *e
	c.Args = slices.Clone(e.Args)
	for i, a := range c.Args {
		c.Args[i] = a.Clone()
	}
	return &c
}

// walk visits e and all in it, operands first.
func (e *Expr) walk(visit func(*Expr)) {
	if e != nil {
		for _, a := range e.Args {
			a.walk(visit)
		}
		visit(e)
	}
}

// contains reports whether e or anything in it is of some kind.
func (e *Expr) contains(is func(*Expr) bool) (found bool) {
	e.walk(func(x *Expr) { found = found || is(x) })
	return found
}

func (e *Expr) size() (n int) {
	e.walk(func(*Expr) { n++ })
	return n
}

func (e *Expr) mentions(v *Var) (n int) {
	e.walk(func(x *Expr) {
		if x.Var == v {
			n++
		}
	})
	return n
}

func (e *Expr) is(v *Var) bool { return e.Op == Local && e.Var == v }

func (e *Expr) isConst(bits int64) bool { return e.Op == Const && e.Bits == bits }

func (e *Expr) calls(name string) bool { return e.Op == Call && e.Member.Name == name }

func (e *Expr) isKeyword(word string) bool { return e != nil && e.Op == Keyword && e.Text == word }

func (e *Expr) isOperator(operator string) bool { return e.Op == Binary && e.Text == operator }

func (e *Expr) isIntrinsic(name string) bool { return e.Op == Intrinsic && e.Text == name }

func (e *Expr) isLogical() bool { return e.Op == And || e.Op == Or }

// isStore reports whether e is an assignment with = rather than one such as +=.
func (e *Expr) isStore() bool { return e != nil && e.Op == Assign && e.Text == "" }

// isUpdate reports whether e is any assignment, ++ or --.
func (e *Expr) isUpdate() bool { return e.Op == Assign || e.Op == Step }

// assigned returns the variable of a plain assignment to one, or nil.
func (e *Expr) assigned() *Var {
	if !e.isStore() {
		return nil
	}
	return e.Args[0].Var
}

// changed returns the variable that e itself may change, or nil.
func (e *Expr) changed() *Var {
	if e.isUpdate() || e.Op == AddressOf {
		return e.Args[0].Var
	}
	return nil
}

func equal(a, b *Expr) bool {
	sameValue := a.Var == b.Var && a.Text == b.Text && a.Bits == b.Bits
	if a.Op != b.Op || !sameValue || a.Base != b.Base || !sameMember(a.Member, b.Member) {
		return false
	}
	if a.Op == Cast && a.Type.String() != b.Type.String() {
		return false
	}
	return slices.EqualFunc(a.Args, b.Args, equal)
}

func sameMember(a, b *Member) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Name == b.Name && a.Owner.String() == b.Owner.String()
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func (e *Expr) isComparison() bool { return e.Op == Binary && opposites[e.Text] != "" }

func (e *Expr) isEquality() bool { return e.isOperator("==") || e.isOperator("!=") }

func isShift(operator string) bool { return operator == "<<" || operator == ">>" || operator == ">>>" }

func (e *Expr) isBitwise() bool {
	return e.Op == Binary && (e.Text == "&" || e.Text == "|" || e.Text == "^")
}

// Negate returns the opposite of a condition. It may reuse e's parts.
func Negate(e *Expr) *Expr {
	switch {
	case e.Op == Not:
		return e.Args[0]
	case e.Op == And:
		return Make(Or, e.Type, Negate(e.Args[0]), Negate(e.Args[1]))
	case e.Op == Or:
		return Make(And, e.Type, Negate(e.Args[0]), Negate(e.Args[1]))
	case e.isComparison() && (!e.Floating || e.isEquality()):
		c := *e
		c.Text = opposites[e.Text]
		return &c
	}
	return Make(Not, nil, e)
}
