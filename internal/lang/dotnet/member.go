package dotnet

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"rea/internal/lang/bytecode"
)

// A Member is a field or a method as an instruction names it.
type Member struct {
	Owner     *Type
	Name      string
	Signature *Signature // as declared, with generic parameters
	Args      []*Type    // the method's generic arguments
	// Definition is its row of Field or MethodDef if this module has it, and else its row of MemberRef.
	Definition Token
}

// Member resolves a Field, MethodDef, MemberRef or MethodSpec. It returns nil for any other token.
func (a *Assembly) Member(t Token) *Member {
	var args []*Type
	if t.Table() == MethodSpec {
		t, args = a.link(t, 0), a.Signature(t).Params
	}
	if !a.Has(t) || t.Table() != Field && t.Table() != MethodDef && t.Table() != MemberRef {
		return nil
	}
	m := &Member{Name: a.Name(t), Signature: a.Signature(t), Args: args, Definition: t}
	if t.Table() != MemberRef {
		m.Owner = a.TypeOf(a.Owner(t))
		return m
	}
	parent := a.link(t, 0)
	if parent.Table() == MethodDef { // a call with variable arguments
		m.Definition, parent = parent, a.Owner(parent)
	}
	m.Owner = a.TypeOf(parent)
	if c := a.Class(m.Owner.Class); c != nil {
		candidates, column := c.Methods, 4
		if m.Signature.IsField() {
			candidates, column = c.Fields, 2
		}
		for _, own := range candidates {
			if bytes.Equal(a.blob(own, column), m.Signature.Raw) && a.Name(own) == m.Name {
				m.Definition = own
				break
			}
		}
	}
	return m
}

func (m *Member) typed(t *Type) *Type { return t.with(m.Owner.Args, m.Args) }

func (m *Member) params() []*Type {
	params := make([]*Type, len(m.Signature.Params))
	for i, p := range m.Signature.Params {
		params[i] = m.typed(p)
	}
	return params
}

// Describe spells a member in full, as an IL listing does.
func (s Scope) Describe(m *Member) string {
	text := s.Spell(m.typed(m.Signature.Result)) + " " + s.Spell(m.Owner) + "::" + bytecode.Name(m.Name)
	if m.Signature.IsField() {
		return text
	}
	if m.Signature.HasThis() {
		text = "instance " + text
	}
	return text + angled(s.List(m.Args)) + "(" + s.List(m.params()) + ")"
}

func angled(list string) string {
	if list == "" {
		return ""
	}
	return "<" + list + ">"
}

// OwnerName returns the dotted name of the class that holds m.
func (a *Assembly) OwnerName(m *Member) string {
	switch t := m.Owner; {
	case t.Class != 0:
		return a.ClassName(t.Class)
	case int(t.Element) < len(primitives) && primitives[t.Element].class != "":
		return "System." + primitives[t.Element].class
	}
	return Scope{a: a}.Full().Spell(m.Owner)
}

var access = [...]string{"private", "private", "private protected", "internal", "protected", "protected internal", "public", "public"}

// words is a declaration being written.
type words struct{ *strings.Builder }

// add writes a word and a space, if it holds.
func (w words) add(holds bool, word string) {
	if holds {
		w.WriteString(word)
		w.WriteByte(' ')
	}
}

// Declaration returns that of a class, a field or a method, as C# would write it.
func (a *Assembly) Declaration(t Token) string {
	var b strings.Builder
	a.Declare(&b, t)
	return b.String()
}

// Declare writes what Declaration returns.
func (a *Assembly) Declare(b *strings.Builder, t Token) {
	switch t.Table() {
	case TypeDef:
		a.declareClass(words{b}, a.Class(t))
	case Field:
		a.declareField(words{b}, t)
	default:
		a.declareMethod(words{b}, t)
	}
}

func (a *Assembly) declareClass(w words, c *Class) {
	kind := a.Kind(c)
	w.add(true, [...]string{"internal", "public", "public", "private", "protected", "internal", "private protected", "protected internal"}[c.Flags&7])
	if kind == "class" {
		w.add(c.Flags&0x180 == 0x180, "static")
		w.add(c.Flags&0x180 == 0x80, "abstract")
		w.add(c.Flags&0x180 == 0x100, "sealed")
	}
	var bases []*Type
	if base := a.TypeOf(c.Extends); kind == "class" && c.Extends != 0 && base.Element != elementObject {
		bases = append(bases, base)
	}
	for _, i := range a.Interfaces(c) {
		bases = append(bases, a.TypeOf(i))
	}
	if w.WriteString(kind + " " + a.plainName(c.Token, false) + angled(strings.Join(a.generics[c.Token], ", "))); bases != nil {
		w.WriteString(" : " + a.ScopeOf(c.Token).List(bases))
	}
}

func (a *Assembly) declareField(w words, t Token) {
	flags := a.Flags(t)
	w.add(true, access[flags&7])
	w.add(flags&isLiteral != 0, "const")
	w.add(flags&(isStatic|isLiteral) == isStatic, "static")
	w.add(flags&0x20 != 0, "readonly")
	a.ScopeOf(t).write(w.Builder, a.Signature(t).Result)
	w.WriteByte(' ')
	w.WriteString(bytecode.Name(a.Name(t)))
	if flags&0x8000 != 0 {
		w.WriteString(" = " + cmp.Or(a.ConstantText(t), "default"))
	}
}

func (a *Assembly) declareMethod(w words, t Token) {
	m, s, scope, name := a.Method(t), a.Signature(t), a.ScopeOf(t), a.Name(t)
	w.add(name != ".cctor", access[m.Flags&7])
	w.add(m.Flags&isStatic != 0, "static")
	w.add(m.RVA == 0 && m.Flags&0x400 == 0, "extern")
	w.add(m.Flags&0x400 != 0, "abstract")
	w.add(m.Flags&0x160 == 0x60, "sealed")
	w.add(m.Flags&0x140 == 0x40, "override")
	w.add(m.Flags&0x560 == 0x140, "virtual")
	if name == ".ctor" || name == ".cctor" {
		name, _, _ = strings.Cut(a.Name(a.Owner(t)), "`")
	} else {
		scope.write(w.Builder, s.Result)
		w.WriteByte(' ')
	}
	w.WriteString(bytecode.Name(name))
	w.WriteString(angled(bytecode.Name(strings.Join(scope.ofMethod, ", "))))
	w.WriteByte('(')
	scope.limit = w.Len() + 4*maxSpelling
	for i, row := range a.params(t, len(s.Params)) {
		if w.Len() > scope.limit {
			break
		}
		p := s.Params[i]
		if w.add(i > 0, ","); p.Element == elementByRef {
			w.add(true, a.paramMode(row))
			p = p.Elem
		}
		scope.write(w.Builder, p)
		w.WriteByte(' ')
		if w.WriteString(a.paramName(row, i)); a.number(row, 0)&0x1000 != 0 {
			w.WriteString(" = " + cmp.Or(a.ConstantText(row), "default"))
		}
	}
	w.WriteByte(')')
}

func (a *Assembly) paramName(row Token, i int) string {
	if name := a.Name(row); name != "" {
		return bytecode.Name(name)
	}
	return "arg" + strconv.Itoa(i+1)
}

func (a *Assembly) paramMode(row Token) string {
	return [...]string{"ref", "in", "out", "ref"}[a.number(row, 0)&3]
}

// MemberType returns the type of a property or an event of c.
func (a *Assembly) MemberType(c *Class, t Token) string {
	if t.Table() == Event {
		return a.ScopeOf(c.Token).Spell(a.TypeOf(a.link(t, 2)))
	}
	return a.ScopeOf(c.Token).Spell(a.Signature(t).Result)
}

// MethodNames returns the qualified name of each method, by row, with the parameter types of those that are overloaded.
func (a *Assembly) MethodNames() []string {
	names := make([]string, a.Count(MethodDef)+1)
	for t := range a.Rows(MethodDef) {
		names[t.Row()] = a.Name(t)
	}
	for _, c := range a.Types {
		class, counts := a.ClassName(c.Token), map[string]int{}
		for _, t := range c.Methods {
			counts[names[t.Row()]]++
		}
		for _, t := range c.Methods {
			name, suffix := a.Name(t), ""
			if counts[name] > 1 {
				s, scope := a.Signature(t), a.ScopeOf(t)
				if suffix = angled(strings.Join(a.generics[t], ", ")) + "(" + scope.List(s.Params) + ")"; name == "op_Explicit" || name == "op_Implicit" {
					suffix += " to " + scope.Spell(s.Result)
				}
			}
			names[t.Row()] = class + "." + name + suffix
		}
	}
	return names
}

// An Import is a P/Invoke: a method that is a function of a native library.
type Import struct {
	Token, Member, Module Token
	Name, Library         string
	Flags                 uint16
}

func (a *Assembly) readImport(t Token) Import {
	member, module := a.link(t, 1), a.link(t, 3)
	return Import{t, member, module, cmp.Or(a.text(t, 2), a.Name(member)), a.Name(module), uint16(a.number(t, 0))}
}

// Imports returns every P/Invoke.
func (a *Assembly) Imports() (all []Import) {
	for t := range a.Rows(ImplMap) {
		all = append(all, a.readImport(t))
	}
	return all
}

// ImportOf returns the P/Invoke that a method is, if it is one.
func (a *Assembly) ImportOf(method Token) (Import, bool) {
	for _, t := range a.described(method, ImplMap) {
		return a.readImport(t), true
	}
	return Import{}, false
}

func (i Import) String() string {
	return fmt.Sprintf("[DllImport(%s, EntryPoint = %s)]", bytecode.Quote(i.Library), bytecode.Quote(i.Name))
}
