package assembly

import (
	"slices"
	"strings"

	"rea/internal/evidence"
	"rea/internal/lang/dotnet"
)

// A Row is a place in a table of metadata.
type Row struct {
	Token  dotnet.Token `json:"token"`
	Offset int          `json:"row_offset"`
}

// A RowRange is the fields or the methods of a type.
type RowRange struct {
	First int `json:"first_row"`
	Count int `json:"count"`
}

// A TypeRow is a type that the assembly defines.
type TypeRow struct {
	Row
	Namespace     string        `json:"namespace"`
	Name          string        `json:"name"`
	FullName      string        `json:"full_name"`
	QualifiedName string        `json:"qualified_name"`
	NameSHA256    string        `json:"name_sha256"`
	Declaration   string        `json:"declaration"`
	Flags         uint32        `json:"flags"`
	Extends       *dotnet.Token `json:"extends_token"`
	Enclosing     *dotnet.Token `json:"enclosing_type_token"`
	Fields        RowRange      `json:"field_list"`
	Methods       RowRange      `json:"method_list"`
	Generics      []string      `json:"generic_parameters,omitzero"`
	Properties    []string      `json:"properties,omitzero"`
	Events        []string      `json:"events,omitzero"`
	Attributes    []string      `json:"attributes,omitzero"`
}

// A Signature is that of a field, a method or a body's locals.
type Signature struct {
	RawLength  int      `json:"raw_length"`
	RawSHA256  string   `json:"raw_sha256"`
	SHA256     string   `json:"resolved_sha256"`
	Kind       string   `json:"kind"`
	Status     string   `json:"parse_status"`
	Convention string   `json:"calling_convention,omitzero"`
	Generics   int      `json:"generic_parameter_count"`
	Count      int      `json:"parameter_count"`
	Return     string   `json:"return_type,omitzero"`
	Params     []string `json:"parameter_types"`
	Field      string   `json:"field_type,omitzero"`
	Issue      *string  `json:"issue"`
}

// A MemberRow is what fields and methods have in common.
type MemberRow struct {
	Row
	TypeToken   dotnet.Token `json:"declaring_type_token"`
	Type        string       `json:"declaring_type"`
	Name        string       `json:"name"`
	Declaration string       `json:"declaration"`
	Flags       uint32       `json:"flags"`
	Signature   *Signature   `json:"signature"`
	Attributes  []string     `json:"attributes,omitzero"`
}

// A FieldRow is a field.
type FieldRow struct {
	MemberRow
	Constant *string `json:"constant"`
}

// A MethodRow is a method.
type MethodRow struct {
	MemberRow
	RVA       uint32 `json:"rva"`
	ImplFlags uint16 `json:"impl_flags"`
	Body      *Body  `json:"body,omitzero"`
}

// A Selection is the types that were asked for.
type Selection struct {
	Names     []string `json:"type_names"`
	Unmatched []string `json:"unmatched_type_names"`
}

// Members are the types of an assembly, or some of them, with all that they hold.
type Members struct {
	Origin
	Assembly      *dotnet.Identity `json:"assembly"`
	IdentityScope string           `json:"identity_scope"`
	Resolution    string           `json:"signature_resolution"`
	NestingRead   bool             `json:"nesting_read"`
	Selection     *Selection       `json:"selection"`
	Types         []TypeRow        `json:"types"`
	ExportedTypes []dotnet.Export  `json:"exported_types"`
	Fields        []FieldRow       `json:"fields"`
	Methods       []MethodRow      `json:"methods"`
	Code

	assembly   *dotnet.Assembly
	classes    []*dotnet.Class
	withCode   bool
	signatures map[string]*Signature
}

const identityScope = "Tokens and row offsets hold only for this build."

// ListMembers chooses the named types, or with nil all. Their rows are left for Fill.
func ListMembers(file Artifact, a *dotnet.Assembly, names []string, withCode bool) *Members {
	m := &Members{Origin: originOf(file, a), assembly: a, classes: a.Types, withCode: withCode}
	if names == nil {
		return m
	}
	m.Selection, m.classes = &Selection{names, slices.Clone(names)}, nil
	for _, c := range a.Types {
		own := []string{a.FullName(c.Token), a.ClassName(c.Token), c.Name, strings.Split(c.Name, "`")[0]}
		if matches := func(name string) bool { return slices.Contains(own, name) }; slices.ContainsFunc(names, matches) {
			m.classes, m.Selection.Unmatched = append(m.classes, c), slices.DeleteFunc(m.Selection.Unmatched, matches)
		}
	}
	if len(m.Selection.Unmatched) == 0 {
		m.Selection.Unmatched = nil
	}
	return m
}

// Fill makes the rows, once. It leaves the code unfinished as soon as stopped says so.
func (m *Members) Fill(stopped func() bool) *Members {
	a := m.assembly
	if m.signatures != nil {
		return m
	}
	m.Assembly, m.IdentityScope = a.Identity(dotnet.AssemblyDef.Token(1)), identityScope
	m.Resolution, m.NestingRead = "names", true
	m.signatures = map[string]*Signature{}
	for _, c := range m.classes {
		name := a.FullName(c.Token)
		m.Types = append(m.Types, typeRowOf(a, c, name))
		for _, t := range c.Fields {
			m.Fields = append(m.Fields, FieldRow{m.memberRow(t, name, a.Flags(t)), orNil(a.ConstantText(t))})
		}
		for _, t := range c.Methods {
			method := a.Method(t)
			m.Methods = append(m.Methods, MethodRow{
				m.memberRow(t, name, uint32(method.Flags)), method.RVA, method.ImplFlags, nil,
			})
		}
	}
	if m.Selection == nil {
		m.ExportedTypes = a.Exports()
	}
	m.UserStrings.State = "not-requested"
	if m.withCode {
		m.readCode(stopped)
	}
	return m
}

func orNil[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// AttributesOf spells the custom attributes of a row.
func AttributesOf(a *dotnet.Assembly, t dotnet.Token) (all []string) {
	for _, x := range a.Attributes(t) {
		all = append(all, x.String())
	}
	return all
}

// declareAll spells properties or events, each with its accessors.
func declareAll(a *dotnet.Assembly, c *dotnet.Class, rows []dotnet.Token, withAttributes bool) (all []string) {
	for _, t := range rows {
		text := a.MemberType(c, t) + " " + a.Name(t) + " {"
		for _, method := range a.Accessors(t) {
			name := a.Name(method)
			verb, _, _ := strings.Cut(name[strings.LastIndexByte(name, '.')+1:], "_")
			text += " " + verb + ";"
		}
		if withAttributes {
			text = strings.Join(append(AttributesOf(a, t), text), " ")
		}
		all = append(all, text+" }")
	}
	return all
}

func typeRowOf(a *dotnet.Assembly, c *dotnet.Class, qualified string) TypeRow {
	span := func(rows []dotnet.Token) RowRange {
		if len(rows) == 0 {
			return RowRange{}
		}
		return RowRange{rows[0].Row(), len(rows)}
	}
	r := TypeRow{
		Row: Row{c.Token, a.RowOffset(c.Token)}, Namespace: c.Namespace, Name: c.Name,
		FullName:      strings.TrimPrefix(c.Namespace+"."+c.Name, "."),
		QualifiedName: qualified, NameSHA256: evidence.SHA256([]byte(qualified)), Declaration: a.Declaration(c.Token),
		Flags: c.Flags, Extends: orNil(c.Extends),
		Fields: span(c.Fields), Methods: span(c.Methods), Generics: a.Generics(c.Token),
		Properties: declareAll(a, c, c.Properties, true), Events: declareAll(a, c, c.Events, true),
		Attributes: AttributesOf(a, c.Token),
	}
	if c.Enclosing != nil {
		r.Enclosing = &c.Enclosing.Token
	}
	return r
}

func (m *Members) memberRow(t dotnet.Token, class string, flags uint32) MemberRow {
	a := m.assembly
	return MemberRow{
		Row{t, a.RowOffset(t)}, a.Owner(t), class, a.Name(t), a.Declaration(t), flags, m.signature(t), AttributesOf(a, t),
	}
}

// signature describes that of a row. Generic parameters go by position, so equal bytes give equal rows, which are shared.
func (m *Members) signature(t dotnet.Token) *Signature {
	s := m.assembly.Signature(t)
	if known := m.signatures[string(s.Raw)]; known != nil {
		return known
	}
	scope := m.assembly.ScopeOf(0).Full()
	out := &Signature{
		RawLength: len(s.Raw), RawSHA256: evidence.SHA256(s.Raw), Kind: "method", Status: "decoded",
		Generics: s.Generics, Count: len(s.Params),
	}
	for _, p := range s.Params {
		out.Params = append(out.Params, scope.Spell(p))
	}
	switch {
	case s.IsField():
		out.Kind, out.Field = "field", scope.Spell(s.Result)
	case t.Table() == dotnet.StandAloneSig:
		out.Kind = "locals"
	default:
		out.Convention, out.Return = s.Convention(), scope.Spell(s.Result)
	}
	if s.Damaged {
		out.Status, out.Issue = "malformed", new("The signature cannot be read in full.")
		m.damaged(dotnet.Issue{
			Code: "invalid-signature", Scope: "the row " + t.String(), Offset: m.assembly.RowOffset(t),
			Detail: "its signature cannot be read in full",
		})
	}
	out.SHA256 = evidence.SHA256(append([]byte{byte(s.Generics)},
		dotnet.Unnumbered(out.Field+out.Return+"("+strings.Join(out.Params, ",")+")")...))
	if len(s.Raw) > 0 {
		m.signatures[string(s.Raw)] = out
	}
	return out
}
