package dotnet

import (
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/lang/bytecode"
)

// An Attribute is a custom attribute, with its arguments as C# would write them.
type Attribute struct {
	Token     Token    `json:"token"`
	RowOffset int      `json:"row_offset"`
	Parent    Token    `json:"parent_token"`
	Type      string   `json:"type_name"`
	Arguments []string `json:"arguments"`
	// Partial says that an argument could not be read, such as an enum of another assembly whose size is not 4.
	Partial bool `json:"partial,omitzero"`
}

func (x Attribute) String() string {
	name := strings.TrimSuffix(x.Type[strings.LastIndexByte(x.Type, '.')+1:], "Attribute")
	if len(x.Arguments) == 0 {
		return "[" + name + "]"
	}
	return "[" + name + "(" + strings.Join(x.Arguments, ", ") + ")]"
}

// Attributes returns those of a row.
func (a *Assembly) Attributes(parent Token) (all []Attribute) {
	for _, t := range a.described(parent, CustomAttribute) {
		x := Attribute{Token: t, RowOffset: a.RowOffset(t), Parent: parent, Partial: true}
		if constructor := a.Member(a.link(t, 1)); constructor != nil {
			r := attributeReader{Reader: binread.At(a.blob(t, 2), 2), a: a}
			x.Type, x.Arguments = a.OwnerName(constructor), r.arguments(constructor.params())
			x.Partial = r.Failed() && len(a.blob(t, 2)) > 0
		}
		all = append(all, x)
	}
	return all
}

func (a *Assembly) hasAttribute(parent Token, name string) bool {
	for _, t := range a.described(parent, CustomAttribute) {
		if constructor := a.link(t, 1); a.Name(a.Owner(constructor)) == name || constructor.Table() == MemberRef && a.Name(a.link(constructor, 0)) == name {
			return true
		}
	}
	return false
}

type attributeReader struct {
	binread.Reader
	a *Assembly
}

func (r *attributeReader) arguments(params []*Type) (all []string) {
	add := func(text string) {
		if !r.Failed() {
			all = append(all, text)
		}
	}
	for _, t := range params {
		add(r.value(t, 0))
	}
	for named := r.U16(); named > 0 && !r.Failed(); named-- {
		r.Skip(1) // field or property
		t := r.tag(0)
		name, _ := r.text()
		add(name + " = " + r.value(t, 0))
	}
	return all
}

func (r *attributeReader) fail() { r.Skip(uint64(r.Len()) + 1) }

func (r *attributeReader) text() (text string, present bool) {
	if ahead := r.Reader; ahead.U8() == 0xff {
		r.Skip(1)
		return "", false
	}
	return string(r.Bytes(uint64(compressed(&r.Reader)))), true
}

// tag reads the type that precedes a named or a boxed argument.
func (r *attributeReader) tag(depth int) *Type {
	switch element := r.U8(); {
	case element == elementVector && depth < maxDepth:
		return &Type{Element: element, Elem: r.tag(depth + 1)}
	case element == 0x50:
		return &Type{Element: elementClass}
	case element == 0x51:
		return &Type{Element: elementObject}
	case element == 0x55:
		name, _ := r.text()
		name, _, _ = strings.Cut(name, ",")
		for _, c := range r.a.Types {
			if strings.HasSuffix(name, c.Name) && r.a.FullName(c.Token) == name {
				return &Type{Element: elementValue, Class: c.Token}
			}
		}
		return &Type{Element: elementInt32}
	case element >= elementBool && element <= elementString:
		return &Type{Element: element}
	}
	return &Type{}
}

func (r *attributeReader) value(t *Type, depth int) string {
	switch {
	case depth > 4:
	case t.Element == elementString || t.Element == elementClass:
		text, present := r.text()
		if !present {
			return "null"
		} else if t.Element == elementClass {
			text, _, _ = strings.Cut(text, ", ")
			return "typeof(" + text + ")"
		}
		return bytecode.Quote(text)
	case t.Element == elementObject:
		return r.value(r.tag(0), depth+1)
	case t.Element == elementVector:
		var items []string
		count := r.U32()
		if count == 0xffffffff {
			return "null"
		}
		for ; count > 0 && !r.Failed(); count-- {
			items = append(items, r.value(t.Elem, depth+1))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case t.Element == elementValue:
		return bytecode.CSharp.Constant(primitive(&r.Reader, r.a.underlying(t.Class)), Scope{a: r.a}.lower(t))
	case t.Element >= elementBool && t.Element <= elementDouble:
		return bytecode.CSharp.Constant(primitive(&r.Reader, t.Element), Scope{a: r.a}.lower(t))
	}
	r.fail()
	return ""
}

// primitive reads a number of an element type from bool to double.
func primitive(r *binread.Reader, element byte) int64 {
	if size := primitives[element].size; size >= 4 || element == 0x04 || element == 0x06 {
		return r.Int(size)
	}
	return int64(r.Uint(primitives[element].size))
}

// underlying returns the element type of an enum. That of another assembly is taken to be int.
func (a *Assembly) underlying(enum Token) byte {
	if c := a.Class(enum); c != nil {
		for _, f := range c.Fields {
			if a.Flags(f)&isStatic != 0 {
				continue
			}
			if element := a.Signature(f).Result.Element; element >= elementBool && element < elementFloat {
				return element
			}
		}
	}
	return elementInt32
}

// constant returns the element type and the bytes of the value of a field, a parameter or a property.
func (a *Assembly) constant(t Token) (element byte, value []byte) {
	for _, row := range a.described(t, Constant) {
		return byte(a.number(row, 0)), a.blob(row, 2)
	}
	return 0, nil
}

// ConstantText spells the value of a field, a parameter or a property, or returns "".
func (a *Assembly) ConstantText(t Token) string {
	element, value := a.constant(t)
	switch r := binread.At(value, 0); {
	case element == elementString:
		return bytecode.Quote(decodeUTF16(value))
	case element == elementClass:
		return "null"
	case element == elementInt32:
		return strconv.FormatInt(r.Int(4), 10)
	case element >= elementBool && element <= elementDouble:
		return bytecode.CSharp.Constant(primitive(&r, element), Scope{a: a}.lower(&Type{Element: element}))
	}
	return ""
}

// lower returns t as the decompiler knows types.
func (s Scope) lower(t *Type) *bytecode.Type {
	low := &bytecode.Type{Name: s.Spell(t), Kind: bytecode.Object}
	switch t.Element {
	case elementVoid:
		low.Kind = bytecode.Void
	case elementBool:
		low.Kind = bytecode.Bool
	case elementChar:
		low.Kind, low.Unsigned = bytecode.Char, true
	case 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x18, 0x19:
		low.Kind, low.Unsigned = bytecode.Int, t.Element&1 != 0
	case 0x0a, 0x0b:
		low.Kind, low.Unsigned = bytecode.Long, t.Element&1 != 0
	case elementFloat:
		low.Kind = bytecode.Float
	case elementDouble:
		low.Kind = bytecode.Double
	case elementPointer:
		low.Kind, low.Unsigned = bytecode.Pointer, true
	case elementByRef:
		low.Kind = bytecode.Reference
	case elementValue:
		low.Kind, low.Members = bytecode.Value, s.a.enumMembers(t.Class)
	}
	if t.Elem != nil {
		low.Elem = s.lower(t.Elem)
	}
	return low
}

func (a *Assembly) enumMembers(t Token) (members []bytecode.Constant) {
	c := a.Class(t)
	if c == nil {
		return commonEnum(a.Name(t), a.text(t, 2))
	} else if a.Kind(c) != "enum" {
		return nil
	}
	for _, f := range c.Fields {
		if element, value := a.constant(f); element >= elementBool && element < elementFloat {
			r := binread.At(value, 0)
			members = append(members, bytecode.Constant{Name: a.Name(f), Value: primitive(&r, element)})
		}
	}
	return members
}
