package bytecode

import (
	"slices"

	"rea/internal/analysis"
)

// A Kind is a class of types whose values are written alike.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Void
	Bool
	Char
	Int // and the narrower integers
	Long
	Float
	Double
	Object
	Value // a struct, or an enum whose members are unknown
	Pointer
	Reference
)

// A Type is a type as the dialect spells it. A nil *Type is one that is not known yet.
type Type struct {
	Name     string
	Kind     Kind
	Unsigned bool
	Elem     *Type      // of an array, a pointer or a reference
	Members  []Constant // of an enum
}

// A Constant is a member of an enum.
type Constant struct {
	Name  string
	Value int64
}

func (t *Type) String() string {
	if t == nil {
		return "var"
	}
	return t.Name
}

// Class returns t's kind.
func (t *Type) Class() Kind {
	if t == nil {
		return Unknown
	}
	return t.Kind
}

func (t *Type) element() *Type {
	if t == nil {
		return nil
	}
	return t.Elem
}

func (t *Type) isEnum() bool { return t != nil && (t.Kind == Value || t.Members != nil) }

// The types that both dialects spell alike.
var (
	IntType    = &Type{Name: "int", Kind: Int}
	LongType   = &Type{Name: "long", Kind: Long}
	FloatType  = &Type{Name: "float", Kind: Float}
	DoubleType = &Type{Name: "double", Kind: Double}
)

var (
	boolTypes   = [...]*Type{CSharp: {Name: "bool", Kind: Bool}, Java: {Name: "boolean", Kind: Bool}}
	objectTypes = [...]*Type{CSharp: {Name: "object", Kind: Object}, Java: {Name: "Object", Kind: Object}}
)

// A Var is a parameter, a local or a temporary.
type Var struct {
	Name  string // "" to have one made up
	Type  *Type
	Param bool
	Temp  bool // the source had no such variable, as far as is known
	// Escapes says that code may use it where the graph does not show: through its address, or in a finally.
	Escapes bool
	// Register is its number from 1, if it is a register that SplitRegisters must divide.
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

// assigned returns the variable of a plain assignment to one, or nil.
func (e *Expr) assigned() *Var {
	if e == nil || e.Op != Assign || e.Text != "" {
		return nil
	}
	return e.Args[0].Var
}

// changed returns the variable that e itself may change, or nil.
func (e *Expr) changed() *Var {
	if e.Op == Assign || e.Op == Step || e.Op == AddressOf {
		return e.Args[0].Var
	}
	return nil
}

func equal(a, b *Expr) bool {
	return a.Op == b.Op && a.Var == b.Var && a.Text == b.Text && a.Bits == b.Bits && a.Base == b.Base && (a.Member == nil) == (b.Member == nil) &&
		(a.Member == nil || a.Member.Name == b.Member.Name && a.Member.Owner.String() == b.Member.Owner.String()) &&
		(a.Op != Cast || a.Type.String() == b.Type.String()) && slices.EqualFunc(a.Args, b.Args, equal)
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func (e *Expr) isComparison() bool { return e.Op == Binary && opposites[e.Text] != "" }

func (e *Expr) isBitwise() bool {
	return e.Op == Binary && (e.Text == "&" || e.Text == "|" || e.Text == "^")
}

// Negate returns the opposite of a condition. It may reuse e's parts.
func Negate(e *Expr) *Expr {
	switch {
	case e.Op == Not:
		return e.Args[0]
	case e.Op == And || e.Op == Or:
		return Make(And+Or-e.Op, e.Type, Negate(e.Args[0]), Negate(e.Args[1]))
	case e.isComparison() && (!e.Floating || e.Text == "==" || e.Text == "!="):
		c := *e
		c.Text = opposites[e.Text]
		return &c
	}
	return Make(Not, nil, e)
}

// TypeOf returns the type of e, as far as it is known.
func (f *Function) TypeOf(e *Expr) *Type {
	switch {
	case e.Op == Local:
		return e.Var.Type
	case e.Op == Not || e.Op == And || e.Op == Or || e.Op == Is || e.isComparison():
		return boolTypes[f.Dialect]
	case e.Op == Assign || e.Op == Step:
		return f.TypeOf(e.Args[0])
	case e.Op == Choice:
		return either(f.TypeOf(e.Args[1]), f.TypeOf(e.Args[2]))
	case e.Op == Element && e.Member == nil || e.Op == Deref && e.Type == nil:
		return either(f.TypeOf(e.Args[0]).element(), e.Type)
	case e.Op == Binary && (e.Type == nil || e.isBitwise()):
		return f.typeOfOperation(e)
	case e.Op == Unary && e.Type == nil:
		return f.TypeOf(e.Args[0])
	}
	return e.Type
}

func (f *Function) typeOfOperation(e *Expr) *Type {
	left, right := f.TypeOf(e.Args[0]), f.TypeOf(e.Args[1])
	t := either(left, right)
	switch {
	case e.Text == "<<" || e.Text == ">>":
		t = left
	case right.Class() == Pointer && e.Text == "+":
		return right
	case right.Class() == Pointer && e.Text == "-":
		return LongType
	case e.isBitwise() && (t == nil || t.Kind == Bool || t.isEnum()):
		return t
	}
	if t == nil || t.Kind == Char || t.Kind == Bool || t.Kind == Int && t.Name != "uint" {
		return IntType
	}
	return t
}

// either prefers the type that says more: null has one that gives way to any other.
func either(a, b *Type) *Type {
	if a == nil || a == NullType && b != nil {
		return b
	}
	return a
}

// NullType is the type of the null constant.
var NullType = &Type{Name: "object", Kind: Object}
