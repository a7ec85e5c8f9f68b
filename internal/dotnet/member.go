package dotnet

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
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
	text := s.Spell(m.typed(m.Signature.Result)) + " " + s.Spell(m.Owner) + "::" + m.Name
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

// words joins those that hold.
type words []string

func (w *words) add(holds bool, word string) {
	if holds {
		*w = append(*w, word)
	}
}

func (w words) String() string { return strings.Join(w, " ") }

// Declaration returns that of a class, a field or a method, as C# would write it.
func (a *Assembly) Declaration(t Token) string {
	switch t.Table() {
	case TypeDef:
		return a.declareClass(a.Class(t))
	case Field:
		return a.declareField(t)
	}
	return a.DeclareMethod(t, a.Signature(t))
}

func (a *Assembly) declareClass(c *Class) string {
	scope, kind := a.ScopeOf(c.Token), a.Kind(c)
	w := words{[...]string{"internal", "public", "public", "private", "protected", "internal", "private protected", "protected internal"}[c.Flags&7]}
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
	w = append(w, kind, a.plainName(c.Token, false)+angled(strings.Join(a.generics[c.Token], ", ")))
	w.add(bases != nil, ": "+scope.List(bases))
	return w.String()
}

func (a *Assembly) declareField(t Token) string {
	flags := a.Flags(t)
	w := words{access[flags&7]}
	w.add(flags&isLiteral != 0, "const")
	w.add(flags&(isStatic|isLiteral) == isStatic, "static")
	w.add(flags&0x20 != 0, "readonly")
	w = append(w, a.ScopeOf(t).Spell(a.Signature(t).Result), a.Name(t))
	if flags&0x8000 != 0 {
		w = append(w, "=", cmp.Or(a.ConstantText(t), "default"))
	}
	return w.String()
}

// DeclareMethod is Declaration for a caller that has the method's signature.
func (a *Assembly) DeclareMethod(t Token, s *Signature) string {
	m, scope, name := a.Method(t), a.ScopeOf(t), a.Name(t)
	w := make(words, 0, 6)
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
		w = append(w, scope.Spell(s.Result))
	}
	params := make([]string, len(s.Params))
	for i, row := range a.params(t, len(params)) {
		params[i] = scope.Spell(s.Params[i]) + " " + a.paramName(row, i)
		if s.Params[i].Element == elementByRef {
			params[i] = a.paramMode(row) + params[i][len("ref"):]
		}
		if a.number(row, 0)&0x1000 != 0 {
			params[i] += " = " + cmp.Or(a.ConstantText(row), "default")
		}
	}
	return append(w, name+angled(strings.Join(a.generics[t], ", "))+"("+strings.Join(params, ", ")+")").String()
}

func (a *Assembly) paramName(row Token, i int) string {
	if name := a.Name(row); name != "" {
		return name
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
	return fmt.Sprintf("[DllImport(%q, EntryPoint = %q)]", i.Library, i.Name)
}
