package managed

import (
	"context"
	"slices"
	"strings"

	"rea/internal/base/parallel"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/tool"
)

type membersInput struct {
	pathInput
	TypeNames []string `json:"type_names,omitzero" help:"Only these types and their members, by full, dotted or bare name."`
	Include   string   `json:"include" default:"code" enum:"code,declarations" help:"declarations leaves out bodies, calls, field accesses and strings, which are most of the record."`
}

type row struct {
	Token  dotnet.Token `json:"token"`
	Offset int          `json:"row_offset"`
}

type rowRange struct {
	First int `json:"first_row"`
	Count int `json:"count"`
}

type typeRow struct {
	row
	Namespace     string        `json:"namespace"`
	Name          string        `json:"name"`
	FullName      string        `json:"full_name"`
	QualifiedName string        `json:"qualified_name"`
	NameSHA256    string        `json:"name_sha256"`
	Declaration   string        `json:"declaration"`
	Flags         uint32        `json:"flags"`
	Extends       *dotnet.Token `json:"extends_token"`
	Enclosing     *dotnet.Token `json:"enclosing_type_token"`
	Fields        rowRange      `json:"field_list"`
	Methods       rowRange      `json:"method_list"`
	Generics      []string      `json:"generic_parameters,omitzero"`
	Properties    []string      `json:"properties,omitzero"`
	Events        []string      `json:"events,omitzero"`
	Attributes    []string      `json:"attributes,omitzero"`
}

type signature struct {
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

// A memberRow is what fields and methods have in common.
type memberRow struct {
	row
	TypeToken   dotnet.Token `json:"declaring_type_token"`
	Type        string       `json:"declaring_type"`
	Name        string       `json:"name"`
	Declaration string       `json:"declaration"`
	Flags       uint32       `json:"flags"`
	Signature   *signature   `json:"signature"`
	Attributes  []string     `json:"attributes,omitzero"`
}

type fieldRow struct {
	memberRow
	Constant *string `json:"constant"`
}

type methodRow struct {
	memberRow
	RVA       uint32 `json:"rva"`
	ImplFlags uint16 `json:"impl_flags"`
	Body      *body  `json:"body,omitzero"`
}

type selection struct {
	Names     []string `json:"type_names"`
	Unmatched []string `json:"unmatched_type_names"`
}

type members struct {
	origin
	Assembly      *dotnet.Identity `json:"assembly"`
	IdentityScope string           `json:"identity_scope"`
	Resolution    string           `json:"signature_resolution"`
	NestingRead   bool             `json:"nesting_read"`
	Selection     *selection       `json:"selection"`
	Types         []typeRow        `json:"types"`
	ExportedTypes []dotnet.Export  `json:"exported_types"`
	Fields        []fieldRow       `json:"fields"`
	Methods       []methodRow      `json:"methods"`
	code

	assembly   *dotnet.Assembly
	classes    []*dotnet.Class
	withCode   bool
	signatures map[string]*signature
}

const identityScope = "Tokens and row offsets hold only for this build."

var _ = tool.Declare(&Tools, tool.Spec[membersInput, *members]{
	Info: tool.Info{
		Name: membersTool, Family: tool.Managed, Detail: tool.Complete, Command: tool.Command{Operands: []string{"path", "type_names"}},
		Description: "List an assembly's types, fields and methods, with each body's calls, field accesses and strings. " +
			"The whole is large: give type_names, or use detail summary and page it. inspect_managed_method gives code.",
		Parts: memberParts(),
	},
	Run: func(_ context.Context, call *tool.Call, in membersInput) (*members, error) {
		file, a, err := in.assembly(call)
		if err != nil {
			return nil, err
		}
		m := listMembers(file, a, in.TypeNames, in.Include == "code")
		if call.Limit(m.Limitations...); m.Selection != nil && m.Selection.Unmatched != nil {
			call.Limit("No type is named " + strings.Join(m.Selection.Unmatched, " or ") + ".")
		}
		return m, nil
	},
	Text: printMembers,
})

func memberParts() []tool.Part {
	parts := tool.Pages("managed-members", "methods", "types", "fields", "exported_types", "member_refs", "call_edges", "field_accesses")
	for i := range parts {
		parts[i].Filters = map[string]string{"tokens": "token", "names": "name", "declaring_types": "declaring_type", "callers": "caller", "targets": "target_name"}
	}
	return append(parts, tool.Part{Kind: "managed-members", Collection: "user_strings", Path: "user_strings.literals", Filters: map[string]string{"tokens": "token"}})
}

func listMembers(file *session.File, a *dotnet.Assembly, names []string, withCode bool) *members {
	m := &members{origin: originOf(file, a), assembly: a, classes: a.Types, withCode: withCode}
	if names == nil {
		return m
	}
	m.Selection, m.classes = &selection{names, slices.Clone(names)}, nil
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

// Complete implements tool.Deferred: a listing for people needs none of the rows.
func (m *members) Complete(call *tool.Call) error {
	m.fill(call)
	if call.Stopped() {
		return context.Canceled
	}
	call.Limit(m.Limitations...)
	return nil
}

// fill leaves the code unfinished if the call is stopped.
func (m *members) fill(call *tool.Call) *members {
	a := m.assembly
	if m.signatures != nil {
		return m
	}
	m.Assembly, m.IdentityScope, m.Resolution, m.NestingRead = a.Identity(dotnet.AssemblyDef.Token(1)), identityScope, "names", true
	m.signatures = map[string]*signature{}
	for _, c := range m.classes {
		name := a.FullName(c.Token)
		m.Types = append(m.Types, typeRowOf(a, c, name))
		for _, t := range c.Fields {
			m.Fields = append(m.Fields, fieldRow{m.member(t, name, a.Flags(t)), orNil(a.ConstantText(t))})
		}
		for _, t := range c.Methods {
			method := a.Method(t)
			m.Methods = append(m.Methods, methodRow{m.member(t, name, uint32(method.Flags)), method.RVA, method.ImplFlags, nil})
		}
	}
	if m.Selection == nil {
		m.ExportedTypes = a.Exports()
	}
	if m.UserStrings.State = "not-requested"; m.withCode {
		m.readCode(call)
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

func attributesOf(a *dotnet.Assembly, t dotnet.Token) (all []string) {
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
			text = strings.Join(append(attributesOf(a, t), text), " ")
		}
		all = append(all, text+" }")
	}
	return all
}

func typeRowOf(a *dotnet.Assembly, c *dotnet.Class, qualified string) typeRow {
	span := func(rows []dotnet.Token) rowRange {
		if len(rows) == 0 {
			return rowRange{}
		}
		return rowRange{rows[0].Row(), len(rows)}
	}
	r := typeRow{
		row: row{c.Token, a.RowOffset(c.Token)}, Namespace: c.Namespace, Name: c.Name, FullName: strings.TrimPrefix(c.Namespace+"."+c.Name, "."),
		QualifiedName: qualified, NameSHA256: evidence.SHA256([]byte(qualified)), Declaration: a.Declaration(c.Token), Flags: c.Flags, Extends: orNil(c.Extends),
		Fields: span(c.Fields), Methods: span(c.Methods), Generics: a.Generics(c.Token),
		Properties: declareAll(a, c, c.Properties, true), Events: declareAll(a, c, c.Events, true), Attributes: attributesOf(a, c.Token),
	}
	if c.Enclosing != nil {
		r.Enclosing = &c.Enclosing.Token
	}
	return r
}

func (m *members) member(t dotnet.Token, class string, flags uint32) memberRow {
	a := m.assembly
	return memberRow{row{t, a.RowOffset(t)}, a.Owner(t), class, a.Name(t), a.Declaration(t), flags, m.signature(t), attributesOf(a, t)}
}

// signature describes that of a row. Generic parameters go by position, so equal bytes give equal rows, which are shared.
func (m *members) signature(t dotnet.Token) *signature {
	s := m.assembly.Signature(t)
	if known := m.signatures[string(s.Raw)]; known != nil {
		return known
	}
	scope := m.assembly.ScopeOf(0).Full()
	out := &signature{RawLength: len(s.Raw), RawSHA256: evidence.SHA256(s.Raw), Kind: "method", Status: "decoded", Generics: s.Generics, Count: len(s.Params)}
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
		m.damaged(dotnet.Issue{Code: "invalid-signature", Scope: "the row " + t.String(), Offset: m.assembly.RowOffset(t), Detail: "its signature cannot be read in full"})
	}
	out.SHA256 = evidence.SHA256(append([]byte{byte(s.Generics)}, dotnet.Unnumbered(out.Field+out.Return+"("+strings.Join(out.Params, ",")+")")...))
	if len(s.Raw) > 0 {
		m.signatures[string(s.Raw)] = out
	}
	return out
}

func printMembers(p *term.Printer, m *members) {
	const batch = 32
	_ = parallel.Ordered(context.Background(), (len(m.classes)+batch-1)/batch, func(_ context.Context, i int) (string, error) {
		return m.outline(m.classes[i*batch : min(len(m.classes), (i+1)*batch)]), nil
	}, func(_ int, text string, err error) bool {
		if p.Code(text); err != nil {
			p.Line(term.Red, "%v", err)
		}
		return true
	}) // only a context can fail it
}

// outline writes classes as C# without bodies. Attributes are for a close look, at a selection.
func (m *members) outline(classes []*dotnet.Class) string {
	a := m.assembly
	var out strings.Builder
	line := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
		out.WriteByte('\n')
	}
	declare := func(indent string, t dotnet.Token, end string) {
		if m.Selection != nil {
			for _, x := range attributesOf(a, t) {
				line(indent, x)
			}
		}
		out.WriteString(indent)
		a.Declare(&out, t)
		line(end, t.String())
	}
	rows := 0
	for _, c := range classes {
		rows += 1 + len(c.Fields) + len(c.Properties) + len(c.Methods)
	}
	out.Grow(80 * rows)
	for _, c := range classes {
		declare("", c.Token, " { // ")
		for _, t := range c.Fields {
			declare("    ", t, "; // ")
		}
		for _, text := range declareAll(a, c, c.Properties, m.Selection != nil) {
			line("    ", text)
		}
		for _, text := range declareAll(a, c, c.Events, m.Selection != nil) {
			line("    event ", text)
		}
		for _, t := range c.Methods {
			declare("    ", t, "; // ")
		}
		line("}")
	}
	return out.String()
}
