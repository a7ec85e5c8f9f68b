package android

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/lang/android/res"
	"rea/internal/tool"
	"rea/internal/tool/methods"
)

const resourcesTool = "decode_android_resources"

type resourcesInput struct {
	pathInput
	File   string `json:"file,omitzero" help:"A compiled XML file to give as text instead of the table: AndroidManifest.xml, a path, or a resource such as layout/main."`
	Query  string `json:"query,omitzero" help:"Only resources whose ID, type/name or value has this text, in any case."`
	Type   string `json:"type,omitzero" help:"Only resources of this type, such as string."`
	Config string `json:"config" default:"default" help:"Qualifiers such as fr or night; default gives one value for each resource, and all gives every one."`
	window
	methods.Paging
}

type resource struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Config string `json:"config,omitzero"`
	Value  string `json:"value"`
}

type decoded struct {
	File      string          `json:"file,omitzero"`
	XML       *methods.Source `json:"xml,omitzero"`
	Count     int             `json:"resource_count"`
	Types     map[string]int  `json:"types,omitzero"`
	Total     int             `json:"total"`
	Resources []resource      `json:"resources"`
	Coverage  string          `json:"coverage"`
	Next      *tool.Next      `json:"next,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[resourcesInput, *decoded]{
	Info: tool.Info{
		Name: resourcesTool, Family: tool.Android, Command: tool.Command{Operands: []string{"path", "file"}},
		Description: "Decode an Android app's resources to text: search its table of strings, " +
			"styles and other values, or read its manifest or any compiled XML file.",
	},
	Run: decodeResources,
	Text: func(p *term.Printer, d *decoded) {
		if d.XML != nil {
			p.Text(d.XML.Text)
			d.XML.Next.Print(p, "")
			return
		}
		for _, r := range d.Resources {
			p.Span(term.Dim, r.ID+" ")
			p.Span(term.Bold, strings.TrimSpace(r.Name+" "+r.Config))
			p.Line(term.Plain, " = %s", r.Value)
		}
		p.Line(term.Dim, "%d values match, of %d resources.", d.Total, d.Count)
		d.Next.Print(p, "")
	},
})

func decodeResources(_ context.Context, call *tool.Call, in resourcesInput) (*decoded, error) {
	a, err := in.open(call)
	if err != nil {
		return nil, err
	}
	table := a.Resources()
	call.Limit(table.Problems...)
	out := &decoded{Count: table.Len(), Coverage: completeness(table.Problems)}
	in.Path = a.path
	if in.File != "" {
		return out, in.decodeFile(call, a, out)
	}
	out.Types = map[string]int{}
	for _, r := range table.All() {
		out.Types[r.Type]++
		if in.Type == "" || in.Type == r.Type {
			out.Resources = append(out.Resources, in.rows(table, r)...)
		}
	}
	out.Total = len(out.Resources)
	out.Resources, out.Next = tool.Rows(call, out.Resources, in.Offset, in.Limit, func(offset int) resourcesInput {
		in.Offset = offset
		return in
	})
	return out, nil
}

func (in resourcesInput) rows(table *res.Table, r *res.Resource) (rows []resource) {
	id, query, usual := fmt.Sprintf("0x%08x", r.ID), strings.ToLower(in.Query), r.Default()
	for i := range r.Variants {
		v := &r.Variants[i]
		if in.Config == "all" || in.Config == "default" && v == usual || strings.Contains("-"+v.Config+"-", "-"+in.Config+"-") {
			row := resource{id, r.Type + "/" + r.Name, v.Config, table.Describe(r, v)}
			if query == "" || strings.Contains(strings.ToLower(id+"\n"+row.Name+"\n"+row.Value), query) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (in resourcesInput) decodeFile(call *tool.Call, a *app, out *decoded) error {
	table, file := a.Resources(), a.File(in.File)
	for _, r := range table.All() {
		if file == nil && r.Type+"/"+r.Name == strings.TrimPrefix(in.File, "@") {
			file = a.File(table.Resolve(r.Default().Value).Text)
		}
	}
	// Each module has a manifest of its own.
	for _, m := range a.Modules {
		if name, ok := strings.CutPrefix(in.File, m.Name+"/"); ok {
			file = cmp.Or(file, m.File(name))
		}
	}
	if file == nil {
		return fault.Argument("file", "the app has no file or resource %q", in.File).
			Try("Leave out file to list the resources and their files.")
	}
	data, err := file.Read()
	var root *res.Element
	if err == nil {
		root, err = res.ReadXML(data)
	}
	if root == nil {
		return fault.Argument("file", "%s cannot be decoded: %v", file.Name, err).Try("read_artifact gives any file's bytes.")
	} else if err != nil {
		out.Coverage = "partial"
		call.Limit(fmt.Sprintf("%s is decoded only in part: %v.", file.Name, err))
	}
	out.File = file.Name
	out.XML, err = in.Page(table.XML(root), func(next methods.Paging) *tool.Next {
		in.Paging = next
		return tool.NextCall(resourcesTool, in)
	})
	return err
}
