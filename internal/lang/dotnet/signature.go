package dotnet

import (
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/lang/bytecode"
)

// The element types that are not primitives.
const (
	elementVoid    = 0x01
	elementBool    = 0x02
	elementChar    = 0x03
	elementInt32   = 0x08
	elementFloat   = 0x0c
	elementDouble  = 0x0d
	elementString  = 0x0e
	elementPointer = 0x0f
	elementByRef   = 0x10
	elementValue   = 0x11
	elementClass   = 0x12
	elementVar     = 0x13
	elementArray   = 0x14
	elementGeneric = 0x15
	elementMethod  = 0x1b
	elementObject  = 0x1c
	elementVector  = 0x1d
	elementMVar    = 0x1e
)

// primitives has, by element type, C#'s keyword, the name in System and the size.
var primitives = [...]struct {
	keyword, class string
	size           int
}{
	0x01: {"void", "Void", 0}, 0x02: {"bool", "Boolean", 1}, 0x03: {"char", "Char", 2}, 0x04: {"sbyte", "SByte", 1}, 0x05: {"byte", "Byte", 1},
	0x06: {"short", "Int16", 2}, 0x07: {"ushort", "UInt16", 2}, 0x08: {"int", "Int32", 4}, 0x09: {"uint", "UInt32", 4}, 0x0a: {"long", "Int64", 8},
	0x0b: {"ulong", "UInt64", 8}, 0x0c: {"float", "Single", 4}, 0x0d: {"double", "Double", 8}, 0x0e: {"string", "String", 0},
	0x16: {"TypedReference", "TypedReference", 0}, 0x18: {"IntPtr", "IntPtr", 0}, 0x19: {"UIntPtr", "UIntPtr", 0}, 0x1c: {"object", "Object", 0},
	0x1f: {},
}

// primitiveTypes are shared by every signature.
var primitiveTypes = func() (all [len(primitives)]Type) {
	for i := range all {
		all[i].Element = byte(i)
	}
	return all
}()

// A Type is a type in a signature, which must not be changed. One that could not be read has Element 0.
type Type struct {
	Element byte
	Class   Token   // of a class or a value type
	Args    []*Type // its generic arguments; or a function pointer's parameters
	Elem    *Type   // what it holds or points to; or a function pointer's result
	Number  int     // an array's rank, or a generic parameter's position
}

// A Signature is the type of a method, a field or a property; or a list of locals or generic arguments.
type Signature struct {
	Raw      []byte
	Flags    byte
	Generics int
	Result   *Type // or a field's type
	Params   []*Type
	Damaged  bool
}

// HasThis reports whether a method takes an object besides its parameters.
func (s *Signature) HasThis() bool { return s.Flags&0x60 == 0x20 }

// IsField reports whether s is a field's.
func (s *Signature) IsField() bool { return s.Flags&0xf == 6 }

// Convention names how a method is called.
func (s *Signature) Convention() string {
	return [16]string{"default", "cdecl", "stdcall", "thiscall", "fastcall", "vararg", 9: "unmanaged"}[s.Flags&0xf]
}

const (
	// maxTypes bounds the types in one signature beyond those that its own bytes pay for: a TypeSpec may refer to others.
	maxTypes = 256
	maxDepth = 40
)

type signatureReader struct {
	binread.Reader
	a       *Assembly
	budget  int
	damaged bool
}

// Signature reads that of a row which has one.
func (a *Assembly) Signature(t Token) *Signature {
	s := a.signature(t) // once this is inlined, most callers allocate nothing for it
	return &s
}

func (a *Assembly) signature(t Token) Signature {
	var raw []byte
	switch t.Table() {
	case MethodDef:
		raw = a.blob(t, 4)
	case Field, MemberRef, Property:
		raw = a.blob(t, 2)
	case MethodSpec:
		raw = a.blob(t, 1)
	case StandAloneSig:
		raw = a.blob(t, 0)
	}
	r := signatureReader{Reader: binread.At(raw, 0), a: a, budget: maxTypes + min(len(raw), 1<<14)}
	s := r.signature(0)
	s.Raw, s.Damaged = raw, r.damaged || r.Failed()
	return s
}

func (r *signatureReader) signature(depth int) Signature {
	s := Signature{Flags: r.U8()}
	if s.IsField() {
		s.Result = r.next(depth)
		return s
	}
	if s.Flags&0x10 != 0 {
		s.Generics = int(compressed(&r.Reader))
	}
	count := int(compressed(&r.Reader))
	if s.Result = &primitiveTypes[0]; s.Flags&0xf != 7 && s.Flags&0xf != 0xa {
		s.Result = r.next(depth)
	}
	s.Params = r.list(count, depth)
	return s
}

func (r *signatureReader) list(count, depth int) []*Type {
	if count > r.Len() || count > r.budget {
		r.damaged = true
		return nil
	}
	types := make([]*Type, count)
	for i := range types {
		types[i] = r.next(depth)
	}
	return types
}

func (r *signatureReader) next(depth int) *Type {
	if r.budget--; r.budget < 0 || depth > maxDepth {
		r.damaged = true
		return &Type{}
	}
	element := r.U8()
	if int(element) < len(primitives) && primitives[element].keyword != "" {
		return &primitiveTypes[element]
	}
	if element == elementValue || element == elementClass {
		return r.class(element, depth)
	}
	t := &Type{Element: element}
	switch t.Element {
	case 0x1f, 0x20: // custom modifiers
		compressed(&r.Reader)
		return r.next(depth + 1)
	case 0x41, 0x45: // the sentinel of a vararg call; pinned
		return r.next(depth + 1)
	case elementPointer, elementByRef, elementVector:
		t.Elem = r.next(depth + 1)
	case elementVar, elementMVar:
		t.Number = int(compressed(&r.Reader))
	case elementArray:
		t.Elem, t.Number = r.next(depth+1), min(max(int(compressed(&r.Reader)), 1), 32)
		for range 2 { // sizes, then lower bounds
			for n := compressed(&r.Reader); n > 0 && !r.Failed(); n-- {
				compressed(&r.Reader)
			}
		}
	case elementGeneric:
		*t = *r.next(depth + 1)
		t.Args = r.list(int(compressed(&r.Reader)), depth+1)
	case elementMethod:
		s := r.signature(depth + 1)
		t.Elem, t.Args = s.Result, s.Params
	default:
		t.Element, r.damaged = 0, true
	}
	return t
}

func (r *signatureReader) class(element byte, depth int) *Type {
	class := decodeIndex(typeDefOrRef, compressed(&r.Reader))
	if c := r.a.Class(class); c != nil && c.asType.Element == element {
		return &c.asType
	} else if class.Table() != TypeSpec {
		return &Type{Element: element, Class: class}
	}
	outer := r.Reader
	r.Reader = binread.At(r.a.blob(class, 0), 0)
	t := r.next(depth + 1)
	r.Reader = outer
	return t
}

// TypeOf returns the type that a TypeDef, a TypeRef or a TypeSpec names.
func (a *Assembly) TypeOf(t Token) *Type {
	if t.Table() == TypeSpec {
		r := signatureReader{Reader: binread.At(a.blob(t, 0), 0), a: a, budget: maxTypes}
		return r.next(0)
	}
	c := a.Class(t)
	if c != nil && c.Namespace == "System" || t.Table() == TypeRef && a.text(t, 2) == "System" {
		name := a.Name(t)
		for element, p := range primitives {
			if p.class == name && name != "" {
				return &Type{Element: byte(element)}
			}
		}
	}
	if c != nil {
		return &c.asType
	}
	return &Type{Element: elementClass, Class: t}
}

// with returns t with generic arguments in place of the parameters.
func (t *Type) with(ofClass, ofMethod []*Type) *Type {
	switch {
	case t.Element == elementVar && t.Number < len(ofClass):
		return ofClass[t.Number]
	case t.Element == elementMVar && t.Number < len(ofMethod):
		return ofMethod[t.Number]
	case t.Elem == nil && t.Args == nil || ofClass == nil && ofMethod == nil:
		return t
	}
	c := *t
	if c.Args = nil; t.Elem != nil {
		c.Elem = t.Elem.with(ofClass, ofMethod)
	}
	for _, arg := range t.Args {
		c.Args = append(c.Args, arg.with(ofClass, ofMethod))
	}
	return &c
}

// A Scope spells types as C# does, with the generic parameters of one class and method.
type Scope struct {
	a                 *Assembly
	ofClass, ofMethod []string
	Qualified         bool // with namespaces
	limit             int  // of the text, while a type is being written
}

// ScopeOf returns the scope inside a class, a field or a method.
func (a *Assembly) ScopeOf(t Token) Scope {
	if t.Table() == TypeDef {
		return Scope{a: a, ofClass: a.generics[t]}
	}
	return Scope{a: a, ofClass: a.generics[a.Owner(t)], ofMethod: a.generics[t]}
}

// Full returns s with namespaces.
func (s Scope) Full() Scope {
	s.Qualified = true
	return s
}

// Spell returns the name of a type.
func (s Scope) Spell(t *Type) string {
	if t.Elem == nil && t.Class == 0 && int(t.Element) < len(primitives) && primitives[t.Element].keyword != "" {
		return primitives[t.Element].keyword
	}
	var b strings.Builder
	s.write(&b, t)
	return b.String()
}

// List returns the names of types, between commas.
func (s Scope) List(types []*Type) string {
	var b strings.Builder
	s.limit = maxSpelling
	s.writeAll(&b, types)
	return b.String()
}

func (s Scope) writeAll(b *strings.Builder, types []*Type) {
	for i, t := range types {
		if i > 0 {
			b.WriteString(", ")
		}
		s.write(b, t)
	}
}

// maxSpelling bounds a name, which substitution could otherwise make enormous.
const maxSpelling = 4096

func (s Scope) write(b *strings.Builder, t *Type) {
	if s.limit == 0 {
		s.limit = b.Len() + maxSpelling
	}
	parameter := func(names []string, mark string) {
		if t.Number < len(names) {
			b.WriteString(bytecode.Name(names[t.Number]))
		} else {
			b.WriteString(mark + strconv.Itoa(t.Number))
		}
	}
	if b.Len() > s.limit {
		return
	}
	switch t.Element {
	case 0:
		b.WriteString("<unreadable>")
	case elementPointer:
		s.write(b, t.Elem)
		b.WriteByte('*')
	case elementByRef:
		b.WriteString("ref ")
		s.write(b, t.Elem)
	case elementVector, elementArray:
		s.write(b, t.Elem)
		b.WriteString("[" + strings.Repeat(",", max(t.Number-1, 0)) + "]")
	case elementVar:
		parameter(s.ofClass, "!")
	case elementMVar:
		parameter(s.ofMethod, "!!")
	case elementMethod:
		b.WriteString("delegate*<")
		s.writeAll(b, append(t.Args[:len(t.Args):len(t.Args)], t.Elem))
		b.WriteByte('>')
	case elementValue, elementClass:
		s.writeClass(b, t)
	default:
		b.WriteString(primitives[t.Element].keyword)
	}
}

// writeClass gives each of the classes around t its share of the generic arguments.
func (s Scope) writeClass(b *strings.Builder, t *Type) {
	if c := s.a.Class(t.Class); c != nil && c.Enclosing == nil && t.Args == nil && !s.Qualified && c.Name != "Decimal" && !strings.Contains(c.Name, "`") {
		b.WriteString(bytecode.Name(c.Name))
		return
	}
	namespace, names := s.a.path(t.Class)
	switch {
	case namespace == "System" && names[0] == "Nullable`1" && len(t.Args) == 1:
		s.write(b, t.Args[0])
		b.WriteByte('?')
		return
	case namespace == "System" && names[0] == "Decimal" && len(names) == 1:
		b.WriteString("decimal")
		return
	case s.Qualified && namespace != "":
		b.WriteString(bytecode.Name(namespace) + ".")
	}
	args := t.Args
	for i, name := range names {
		name, arity, _ := strings.Cut(name, "`")
		n, _ := strconv.Atoi(arity)
		if n = min(max(n, 0), len(args)); i == len(names)-1 {
			n = len(args)
		}
		// A class that the compiler made is known well enough by its own name.
		if last := names[len(names)-1]; !s.Qualified && i < len(names)-1 && strings.HasPrefix(last, "<") {
			args = args[n:]
			continue
		}
		b.WriteString(bytecode.Name(name))
		if n > 0 {
			b.WriteByte('<')
			s.writeAll(b, args[:n])
			b.WriteByte('>')
		}
		if args = args[n:]; i < len(names)-1 {
			b.WriteByte('.')
		}
	}
}
