package apple

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/format/apple/swift"
	"rea/internal/format/image"
	"rea/internal/format/image/header"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

const cutShort = "The metadata is out of proportion to the file, so it was read only in part."

func load(call *tool.Call, in files.SliceInput) (*image.Image, error) {
	file, architecture, err := in.Read(call)
	if err != nil {
		return nil, err
	}
	img, err := image.Load(file.Data, image.Options{Architecture: image.Architecture(architecture)})
	if err == nil && img.Format != image.MachO {
		err = header.ErrNotMachO
	}
	if err != nil {
		return nil, unsuited(file.Path, err, wantMachO)
	}
	call.Limit(img.Warnings...)
	return img, nil
}

func readObjC(call *tool.Call, img *image.Image) *image.ObjC {
	o := img.ObjC()
	if o.Cut {
		call.Limit(cutShort)
	}
	if img.Section("__module_info") != nil {
		call.Limit("The file uses the legacy Objective-C runtime, whose metadata is not read.")
	}
	return o
}

type namedInput struct {
	files.SliceInput
	Pattern string `json:"pattern" default:"" help:"Only names that hold this text, in any case."`
}

func (in namedInput) matches(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(in.Pattern))
}

type method struct {
	Name    string           `json:"name"`
	Address analysis.Address `json:"address,omitzero"`
	Types   string           `json:"types"`
}

type variable struct {
	Name   string `json:"name"`
	Type   string `json:"type"`
	Offset uint64 `json:"offset"`
}

type class struct {
	Address    analysis.Address `json:"address"`
	Name       string           `json:"name"`
	Category   string           `json:"category,omitzero"`
	Super      string           `json:"superclass,omitzero"`
	Protocols  []string         `json:"protocols,omitzero"`
	Properties []string         `json:"properties,omitzero"`
	Variables  []variable       `json:"ivars,omitzero"`
	Methods    []method         `json:"methods"`
}

func (in namedInput) describe(all []image.ObjCClass) (classes []class) {
	for _, c := range all {
		row := class{analysis.Address(c.Address), c.Name, c.Category, c.Super, c.Protocols, c.Properties, nil, nil}
		for _, v := range c.Variables {
			row.Variables = append(row.Variables, variable{v.Name, v.Type, v.Offset})
		}
		for _, m := range c.Methods {
			row.Methods = append(row.Methods, method{m.Name, analysis.Address(m.Code), m.Types})
		}
		if in.matches(c.Name) {
			classes = append(classes, row)
		}
	}
	return classes
}

func printClasses(p *term.Printer, keyword string, classes []class) {
	for _, c := range classes {
		head := keyword + " " + c.Name
		if c.Category != "" {
			head += " (" + c.Category + ")"
		} else if c.Super != "" {
			head += " : " + c.Super
		}
		if c.Protocols != nil {
			head += " <" + strings.Join(c.Protocols, ", ") + ">"
		}
		p.Line(term.Bold, "%s", head)
		var rows [][]string
		for _, v := range c.Variables {
			rows = append(rows, []string{fmt.Sprintf("+%d", v.Offset), v.Name, v.Type})
		}
		for _, m := range c.Methods {
			rows = append(rows, []string{strings.TrimPrefix(m.Address.String(), "0x0"), m.Name})
		}
		p.Table("  ", rows)
	}
	p.Line(term.Dim, "%d in all.", len(classes))
}

type classList struct {
	Count      int     `json:"count"`
	Classes    []class `json:"classes"`
	Categories []class `json:"categories"`
}

var _ = tool.Declare(&Tools, tool.Spec[namedInput, classList]{
	Info: tool.Info{
		Name: "get_objc_classes", Family: tool.Enhanced, Parts: tool.Pages("page", "classes", "categories"),
		Command: tool.Command{Operands: []string{"path", "pattern"}},
		Description: "List the Objective-C classes and categories of a Mach-O file, stripped or not, " +
			"with their variables and methods. A method's name or address selects its function.",
	},
	Run: func(_ context.Context, call *tool.Call, in namedInput) (l classList, err error) {
		img, err := load(call, in.SliceInput)
		if err != nil {
			return l, err
		}
		for _, c := range in.describe(readObjC(call, img).Classes) {
			if c.Category == "" {
				l.Classes, l.Count = append(l.Classes, c), l.Count+1
			} else {
				l.Categories = append(l.Categories, c)
			}
		}
		return l, nil
	},
	Text: func(p *term.Printer, l classList) {
		printClasses(p, "@interface", slices.Concat(l.Classes, l.Categories))
	},
})

type protocolList struct {
	Count     int     `json:"count"`
	Protocols []class `json:"protocols"`
}

var _ = tool.Declare(&Tools, tool.Spec[namedInput, protocolList]{
	Info: tool.Info{
		Name: "get_objc_protocols", Family: tool.Enhanced, Parts: tool.Pages("page", "protocols"),
		Command:     tool.Command{Operands: []string{"path", "pattern"}},
		Description: "List the Objective-C protocols that a Mach-O file declares or adopts, with their methods.",
	},
	Run: func(_ context.Context, call *tool.Call, in namedInput) (protocolList, error) {
		img, err := load(call, in.SliceInput)
		if err != nil {
			return protocolList{}, err
		}
		all := in.describe(readObjC(call, img).Protocols)
		return protocolList{len(all), all}, nil
	},
	Text: func(p *term.Printer, l protocolList) { printClasses(p, "@protocol", l.Protocols) },
})

type swiftInput struct {
	namedInput
	Category string `json:"category,omitzero" enum:"classes,structs,enums,protocols,extensions,other" help:"Only types of this kind."`
}

type swiftType struct {
	Address  analysis.Address `json:"address"`
	Name     string           `json:"name"`
	Mangled  []string         `json:"mangled_names"`
	Fields   []string         `json:"fields,omitzero"`
	Conforms []string         `json:"conforms_to,omitzero"`
	Accessor analysis.Address `json:"metadata_accessor,omitzero"`
}

type swiftCategory struct {
	Count int         `json:"count"`
	Items []swiftType `json:"items"`
}

type swiftTypes struct {
	Total      int                      `json:"total"`
	Categories map[string]swiftCategory `json:"categories"`
}

func readSwift(call *tool.Call, img *image.Image) []*swift.Type {
	types, cut := swift.Types(img)
	if cut {
		call.Limit(cutShort)
	}
	return types
}

func swiftParts() (parts []tool.Part) {
	for _, name := range []string{"classes", "structs", "enums", "protocols", "extensions", "other"} {
		parts = append(parts, tool.Part{Kind: "page", Collection: name, Path: "categories." + name + ".items"})
	}
	return parts
}

var _ = tool.Declare(&Tools, tool.Spec[swiftInput, swiftTypes]{
	Info: tool.Info{
		Name: "analyze_swift_types", Family: tool.Enhanced, Parts: swiftParts(),
		Command:     tool.Command{Operands: []string{"path", "pattern"}},
		Description: "List the Swift types of a Mach-O file, stripped or not, with their fields, cases and conformances.",
	},
	Run: func(_ context.Context, call *tool.Call, in swiftInput) (swiftTypes, error) {
		found := swiftTypes{Categories: map[string]swiftCategory{}}
		img, err := load(call, in.SliceInput)
		if err != nil {
			return found, err
		}
		for _, t := range readSwift(call, img) {
			if c := found.Categories[t.Category]; in.matches(t.Name) && (in.Category == "" || in.Category == t.Category) {
				row := swiftType{
					analysis.Address(t.Address), t.Name, t.Mangled, t.Fields, t.Conforms, analysis.Address(t.Accessor),
				}
				found.Total, found.Categories[t.Category] = found.Total+1, swiftCategory{c.Count + 1, append(c.Items, row)}
			}
		}
		call.Limit("An extension is listed only when it makes another module's type conform to a protocol; others " +
			"leave no metadata.")
		return found, nil
	},
})

type dispatchInput struct {
	files.SliceInput
	MaxRecords int `json:"max_records" default:"5000" min:"1" max:"20000" help:"The most records."`
}

type dispatch struct {
	Kind     string           `json:"kind"`
	Owner    string           `json:"owner"`
	Selector string           `json:"selector,omitzero"`
	Types    string           `json:"types,omitzero"`
	Slot     *int             `json:"slot,omitzero"`
	Code     analysis.Address `json:"implementation,omitzero"`
}

type dispatchTable struct {
	Records   []dispatch `json:"records"`
	Total     int        `json:"total"`
	Truncated bool       `json:"truncated"`
}

var _ = tool.Declare(&Tools, tool.Spec[dispatchInput, dispatchTable]{
	Info: tool.Info{
		Name: "inspect_native_dispatch_metadata", Family: tool.Enhanced, Parts: tool.Pages("page", "records"), Command: byPath,
		Description: "List where dynamic calls can land: each Objective-C selector's implementation, " +
			"and each slot of a Swift class's virtual table.",
	},
	Run: func(_ context.Context, call *tool.Call, in dispatchInput) (t dispatchTable, err error) {
		img, err := load(call, in.SliceInput)
		if err != nil {
			return t, err
		}
		for _, c := range readObjC(call, img).Classes {
			for _, m := range c.Methods {
				kind := map[byte]string{'-': "objc-instance-method", '+': "objc-class-method"}[m.Name[0]]
				t.Records = append(t.Records, dispatch{kind, c.Name, m.Selector, m.Types, nil, analysis.Address(m.Code)})
			}
		}
		for _, s := range readSwift(call, img) {
			for slot, m := range s.Methods {
				t.Records = append(t.Records, dispatch{
					Kind: "swift-" + m.Kind, Owner: s.Name, Slot: &slot, Code: analysis.Address(m.Code),
				})
			}
		}
		t.Total, t.Truncated, t.Records = len(
			t.Records), len(t.Records) > in.MaxRecords, t.Records[:min(len(t.Records), in.MaxRecords)]
		call.Limit("Methods added at run time, and Swift's witness tables, " +
			"overrides and generic classes' tables, are not listed.")
		return t, nil
	},
})
