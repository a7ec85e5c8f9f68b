package android

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/lang/android"
	"rea/internal/lang/android/dex"
	"rea/internal/tool"
)

const (
	searchTool = "search_android_classes"
	classTool  = "inspect_android_class"
)

type searchInput struct {
	pathInput
	Query string `json:"query" default:"" format:"clearing" help:"Text in the class's full name, in the same case; empty lists all."`
	window
}

type search struct {
	Query      string     `json:"query"`
	Classes    int        `json:"total_classes"`
	Total      int        `json:"total_matches"`
	Matches    []string   `json:"matches"`
	Duplicates []string   `json:"duplicate_names"`
	Coverage   string     `json:"coverage"`
	Next       *tool.Next `json:"next,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[searchInput, *search]{
	Info: tool.Info{
		Name: searchTool, Family: tool.Android, Command: tool.Command{Operands: []string{"path", "query"}},
		Description: "Find an Android app's classes by name, in all its DEX files. locate_feature finds code by what it does.",
	},
	Run: func(_ context.Context, call *tool.Call, in searchInput) (*search, error) {
		a, code, err := in.code(call)
		if err != nil {
			return nil, err
		}
		s := &search{Query: in.Query, Classes: len(code.Classes), Coverage: completeness(code.Problems)}
		for _, c := range code.Classes {
			switch name := c.Type.Java(); {
			case !strings.Contains(name, in.Query) && !strings.Contains(c.Type.Source(), in.Query):
			case code.Class(c.Type) == c:
				s.Matches = append(s.Matches, name)
			case len(s.Duplicates) < in.Limit:
				s.Duplicates = slices.Compact(append(s.Duplicates, name))
			}
		}
		s.Total = len(s.Matches)
		s.Matches, s.Next = tool.Rows(call, s.Matches, in.Offset, in.Limit, func(offset int) searchInput {
			return searchInput{pathInput{a.path}, in.Query, window{offset, in.Limit}}
		})
		return s, nil
	},
	Text: func(p *term.Printer, s *search) {
		for _, name := range s.Matches {
			p.Line(term.Plain, "%s", name)
		}
		p.Line(term.Dim, "%d of %d classes.", s.Total, s.Classes)
		s.Next.Print(p, "")
	},
})

type classInput struct {
	pathInput
	Class string `json:"class_name" help:"The full name or a descriptor; or the end of the name, if only one class has it."`
}

// maxChoices bounds what an error lists.
const maxChoices = 20

// endsAs reports whether typed is a name of t, or a tail of one.
func endsAs(t dex.Type, typed string) bool {
	return string(t) == typed || strings.HasSuffix("."+t.Java(), "."+typed) || strings.HasSuffix("."+t.Source(), "."+typed)
}

func findClass(code *android.Code, name string) (*dex.Class, error) {
	if c := code.Class(dex.Type("L" + strings.ReplaceAll(name, ".", "/") + ";")); c != nil {
		return c, nil
	}
	var found []*dex.Class
	var all, choices []string
	for _, c := range code.Classes {
		all = append(all, c.Type.Java())
		if code.Class(c.Type) == c && endsAs(c.Type, name) {
			found, choices = append(found, c), append(choices, c.Type.Java())
		}
	}
	switch len(found) {
	case 0:
		return nil, fault.Argument("class_name", "the app has no class %q", name).
			Try("Call %s to list its classes.", searchTool).
			Suggest(name, all)
	case 1:
		return found[0], nil
	}
	return nil, fault.Argument("class_name", "%d classes are named %q: %s", len(found), name,
		strings.Join(choices[:min(len(choices), maxChoices)], ", ")).
		Try("Give the full name.")
}

type member struct {
	Name        string           `json:"name"`
	Overload    *int             `json:"overload_index,omitzero"`
	Declaration string           `json:"declaration"`
	Descriptor  string           `json:"descriptor"`
	Address     analysis.Address `json:"address"`
	Value       string           `json:"value,omitzero"`
	Annotations []string         `json:"annotations,omitzero"`
}

func overloads(c *dex.Class, name string) []*dex.Member {
	return slices.DeleteFunc(slices.Clone(c.Methods), func(m *dex.Member) bool { return m.Name != name })
}

func memberOf(code *android.Code, m *dex.Member) member {
	row := member{
		Name: m.Name, Declaration: m.Declaration(), Descriptor: strings.TrimPrefix(m.Descriptor(), ":"),
		Address: code.Address(m), Annotations: m.Owner.Annotations(m),
	}
	if !m.Field {
		row.Overload = new(slices.Index(overloads(m.Owner, m.Name), m))
	}
	return row
}

type class struct {
	Name        string     `json:"class_name"`
	Declaration string     `json:"declaration"`
	Annotations []string   `json:"annotations"`
	DEXFile     string     `json:"dex_file"`
	SourceFile  string     `json:"source_file,omitzero"`
	FieldCount  int        `json:"field_count"`
	MethodCount int        `json:"method_count"`
	Fields      []member   `json:"fields"`
	Methods     []member   `json:"methods"`
	Inner       []string   `json:"inner_classes"`
	Subclasses  []string   `json:"subclasses"`
	Next        *tool.Next `json:"next,omitzero"`
}

type inspectClassInput struct {
	classInput
	window
}

var _ = tool.Declare(&Tools, tool.Spec[inspectClassInput, *class]{
	Info: tool.Info{
		Name: classTool, Family: tool.Android, Command: tool.Command{Operands: []string{"path", "class_name"}},
		Description: "List an Android class's methods and fields with their annotations and constants, " +
			"and its inner classes and subclasses.",
	},
	Run:  inspectClass,
	Text: printClass,
})

func inspectClass(_ context.Context, call *tool.Call, in inspectClassInput) (*class, error) {
	a, code, err := in.code(call)
	if err != nil {
		return nil, err
	}
	c, err := findClass(code, in.Class)
	if err != nil {
		return nil, err
	}
	out := &class{
		Name: c.Type.Java(), Declaration: c.Declaration(), Annotations: c.Annotations(nil), DEXFile: c.File.Name,
		SourceFile: c.Source,
		FieldCount: len(c.Fields), MethodCount: len(c.Methods),
	}
	var shown []*dex.Member
	members := slices.Concat(c.Methods, c.Fields)
	shown, out.Next = tool.Rows(call, members, in.Offset, in.Limit, func(offset int) inspectClassInput {
		return inspectClassInput{classInput{pathInput{a.path}, out.Name}, window{offset, in.Limit}}
	})
	values := c.StaticValues()
	for _, m := range shown {
		row := memberOf(code, m)
		if !m.Field {
			out.Methods = append(out.Methods, row)
			continue
		}
		if at := slices.Index(c.Fields, m); at < len(values) && values[at].Text != "null" {
			row.Value = term.Clip(values[at].Text, 2000)
		}
		out.Fields = append(out.Fields, row)
	}
	for _, other := range code.Classes {
		if strings.HasPrefix(string(other.Type), strings.TrimSuffix(string(c.Type), ";")+"$") {
			out.Inner = append(out.Inner, other.Type.Java())
		}
		if other.Super == c.Type || slices.Contains(other.Interfaces, c.Type) {
			out.Subclasses = append(out.Subclasses, other.Type.Java())
		}
	}
	if len(out.Subclasses) > in.Limit {
		out.Subclasses = out.Subclasses[:in.Limit]
		call.Limit("Only the first subclasses are listed; " + traceTool + " has them all.")
	}
	return out, nil
}

func printClass(p *term.Printer, c *class) {
	lines := slices.Concat([]string{"// " + c.DEXFile}, c.Annotations, []string{c.Declaration + " {"})
	for _, m := range slices.Concat(c.Fields, c.Methods) {
		if m.Value != "" {
			m.Declaration += " = " + m.Value
		}
		lines = append(lines, "    "+strings.Join(append(slices.Clone(m.Annotations), m.Declaration+";"), " "))
	}
	for i, line := range lines {
		lines[i] = term.Escape(line)
	}
	p.Code(strings.Join(lines, "\n") + "\n}\n")
	for _, name := range c.Inner {
		p.Field("inner", name)
	}
	for _, name := range c.Subclasses {
		p.Field("subclass", name)
	}
	c.Next.Print(p, "")
}
