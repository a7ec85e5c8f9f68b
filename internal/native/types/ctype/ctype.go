// Package ctype models C types: those the decompiler infers, those of library
// functions, and those read from debug information or declared by the user.
package ctype

import (
	"fmt"
	"strings"
)

// A Kind is a class of type.
type Kind uint8

// The kinds. An enum is an Int with Enumerators.
const (
	Void Kind = iota
	Bool
	Char // plain char, whose sign depends on the compiler
	Int
	Float // 4 or 8 bytes; or for long double, 10 significant ones or 16
	Pointer
	Array
	Struct
	Union
	Func
)

// A Type is a C type without qualifiers. It does not change once shared.
type Type struct {
	Kind   Kind
	Size   int // 0 for void, functions and incomplete structs
	Signed bool
	// Name is a struct's or union's tag. For other kinds it is a typedef name to
	// print in place of the type's own spelling (size_t), or "".
	Name     string
	Elem     *Type // of a pointer or array; the result of a function
	Len      int   // of an array
	Fields   []Field
	Params   []Param
	Variadic bool
	// Attribute is the calling convention of a function that is called through a pointer, such as stdcall, or "".
	Attribute string
	// More says that a function takes further arguments after Params, of unknown types, as named ones are passed.
	More        bool
	Enumerators []Enumerator
	// Record is set for a declared struct or union, and nil for an inferred one.
	Record *Record
}

// A Field is a member of a struct or union, other than a bit field.
type Field struct {
	Name   string
	Offset int
	Type   *Type
}

// A Param is a function's parameter.
type Param struct {
	Name string
	Type *Type
}

// An Enumerator is a named constant of an enum.
type Enumerator struct {
	Name  string
	Value int64
}

// The types that need no description.
var (
	VoidType = &Type{Kind: Void}
	BoolType = &Type{Kind: Bool, Size: 1}
	CharType = &Type{Kind: Char, Size: 1, Signed: true}
	Float32  = &Type{Kind: Float, Size: 4}
	Float64  = &Type{Kind: Float, Size: 8}
	// Extended is the x87's long double, and Quad that of the platforms where it is IEEE binary128.
	Extended = &Type{Kind: Float, Size: 10}
	Quad     = &Type{Kind: Float, Size: 16}
)

var integers = func() (table [17][2]*Type) {
	for size := 1; size <= 16; size *= 2 {
		table[size] = [2]*Type{{Kind: Int, Size: size}, {Kind: Int, Size: size, Signed: true}}
	}
	return table
}()

// Integer returns the integer type of 1, 2, 4, 8 or 16 bytes.
func Integer(size int, signed bool) *Type {
	if signed {
		return integers[size][1]
	}
	return integers[size][0]
}

// FloatOf returns the float type of the given size.
func FloatOf(size int) *Type {
	switch size {
	case 4:
		return Float32
	case 8:
		return Float64
	case Quad.Size:
		return Quad
	}
	return Extended
}

// PointerTo returns a pointer of the given size to elem.
func PointerTo(elem *Type, size int) *Type { return &Type{Kind: Pointer, Size: size, Elem: elem} }

// ArrayOf returns an array of n elements.
func ArrayOf(elem *Type, n int) *Type {
	return &Type{Kind: Array, Size: n * elem.Size, Elem: elem, Len: n}
}

// IsInteger reports whether t is an integer, a char or a bool.
func (t *Type) IsInteger() bool { return t.Kind == Int || t.Kind == Char || t.Kind == Bool }

// IsScalar reports whether t is an integer, a float or a pointer.
func (t *Type) IsScalar() bool { return t.Kind >= Bool && t.Kind <= Pointer }

// IsWide reports whether t is __int128 or a Quad: a scalar that the IR holds as two values.
func (t *Type) IsWide() bool { return t.IsScalar() && t.Size == 16 }

// IsExtended reports whether t is the x87's long double.
func (t *Type) IsExtended() bool { return t.Kind == Float && t.Size == Extended.Size }

// IsRecord reports whether t is a struct or a union.
func (t *Type) IsRecord() bool { return t.Kind == Struct || t.Kind == Union }

// Same reports whether two types differ at most in typedef names.
func Same(a, b *Type) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind || a.Size != b.Size && !a.IsRecord() {
		return false
	}
	switch a.Kind {
	case Int:
		return a.Signed == b.Signed
	case Pointer, Array:
		return Same(a.Elem, b.Elem)
	case Struct, Union:
		return sameRecord(a, b)
	case Func:
		return a.Attribute == b.Attribute && a.String() == b.String()
	}
	return true
}

// String spells the type as in a cast.
func (t *Type) String() string { return t.Declare("") }

// Declare spells a declaration of name with this type.
func (t *Type) Declare(name string) string {
	if t.Name != "" && !t.IsRecord() {
		return join(t.Name, name)
	}
	switch t.Kind {
	case Pointer:
		if t.Elem.Attribute != "" {
			return t.Elem.Declare("(__attribute__((" + t.Elem.Attribute + ")) *" + name + ")")
		}
		if e := t.Elem; e.Name == "" && (e.Kind == Array || e.Kind == Func) {
			return e.Declare("(*" + name + ")")
		}
		return t.Elem.Declare("*" + name)
	case Array:
		return t.Elem.Declare(fmt.Sprintf("%s[%d]", name, t.Len))
	case Func:
		return t.Elem.Declare(name + "(" + t.parameterList() + ")")
	}
	return join(t.baseName(), name)
}

func join(base, declarator string) string {
	if declarator == "" {
		return base
	}
	return base + " " + declarator
}

// MoreParameters ends the parameters of a function type that has More set.
const MoreParameters = "more_args_t"

func (t *Type) parameterList() string {
	var parts []string
	for _, p := range t.Params {
		parts = append(parts, p.Type.Declare(p.Name))
	}
	switch {
	case t.More:
		parts = append(parts, MoreParameters)
	case t.Variadic && len(parts) > 0:
		parts = append(parts, "...")
	case !t.Variadic && len(parts) == 0:
		return "void"
	}
	return strings.Join(parts, ", ")
}

func (t *Type) baseName() string {
	switch t.Kind {
	case Bool:
		return "bool"
	case Char:
		return "char"
	case Int:
		if t.Size == 4 && t.Signed {
			return "int"
		}
		if t.Signed {
			return fmt.Sprintf("int%d_t", 8*t.Size)
		}
		return fmt.Sprintf("uint%d_t", 8*t.Size)
	case Float:
		switch t.Size {
		case 4:
			return "float"
		case 8:
			return "double"
		}
		return "long double"
	case Struct:
		return "struct " + t.Name
	case Union:
		return "union " + t.Name
	}
	return "void"
}
