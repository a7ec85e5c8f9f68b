package bytecode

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

// The types that the dialects spell alike.
var (
	IntType    = &Type{Name: "int", Kind: Int}
	LongType   = &Type{Name: "long", Kind: Long}
	FloatType  = &Type{Name: "float", Kind: Float}
	DoubleType = &Type{Name: "double", Kind: Double}
	// NullType is the type of the null constant.
	NullType = &Type{Name: "object", Kind: Object}
)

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

func (t *Type) isInteger() bool { return t.Class() == Int || t.Class() == Long }

// either prefers the type that says more: null has one that gives way to any other.
func either(a, b *Type) *Type {
	if a == nil || a == NullType && b != nil {
		return b
	}
	return a
}

// TypeOf returns the type of e, as far as it is known.
func (f *Function) TypeOf(e *Expr) *Type {
	switch e.Op {
	case Local:
		return e.Var.Type
	case Not, And, Or, Is:
		return f.Dialect.boolType()
	case Assign, Step:
		return f.TypeOf(e.Args[0])
	case Choice:
		return either(f.TypeOf(e.Args[1]), f.TypeOf(e.Args[2]))
	case Element:
		if e.Member == nil {
			return either(f.TypeOf(e.Args[0]).element(), e.Type)
		}
	case Deref:
		if e.Type == nil {
			return f.TypeOf(e.Args[0]).element()
		}
	case Binary:
		if e.isComparison() {
			return f.Dialect.boolType()
		}
		// The machine's & of two ints also serves for truths and for flags.
		if e.Type == nil || e.isBitwise() {
			return f.typeOfOperation(e)
		}
	case Unary:
		if e.Type == nil {
			return f.TypeOf(e.Args[0])
		}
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
	// Arithmetic widens whatever is narrower than an int.
	switch t.Class() {
	case Char, Bool:
		return IntType
	case Int:
		if t.Name != "uint" {
			return IntType
		}
	}
	if t == nil {
		return IntType
	}
	return t
}
