// Package managed holds the tools for .NET assemblies.
package managed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"weak"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/tool"
	"rea/internal/tool/files"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	artifactTool   = "inspect_managed_artifact"
	membersTool    = "inspect_managed_members"
	boundariesTool = "inspect_managed_native_boundaries"
)

type pathInput struct {
	Path string `json:"path,omitzero" format:"path" help:"A .NET assembly; outer!/inner reaches into containers. By default the open one, or the last one inspected."`
}

// lastInspected has the path of the assembly that each session read last.
var lastInspected sync.Map

// file reads the assembly's file, and makes it the call's subject.
func (in pathInput) file(call *tool.Call) (*session.File, error) {
	key := weak.Make(call.Session)
	if current := call.Session.Current(); in.Path == "" && (current == nil || current.Header.Language != "csharp") {
		last, _ := lastInspected.Load(key)
		in.Path, _ = last.(string)
	}
	file, err := files.PathInput{Path: in.Path}.File(call)
	if err == nil {
		lastInspected.Store(key, file.Path)
	}
	return file, err
}

func unreadable(file *session.File, cause error) error {
	if errors.As(cause, new(dotnet.Issue)) {
		return fault.New(fault.UnsupportedTarget, "%s is a .NET assembly, but is damaged in %v", file.Path, cause).
			Try("Call %s for what its headers say.", artifactTool)
	}
	return fault.New(fault.UnsupportedTarget, "%s is not a .NET assembly: %v", file.Path, cause).
		Try("Give a managed .dll or .exe; open_binary reads machine code.")
}

func read(file *session.File) (*dotnet.Assembly, error) {
	a, err := dotnet.Read(file.Data)
	if err != nil {
		return nil, unreadable(file, err)
	}
	return a, nil
}

func (in pathInput) assembly(call *tool.Call) (*session.File, *dotnet.Assembly, error) {
	file, err := in.file(call)
	if err != nil {
		return nil, nil, err
	}
	a, err := read(file)
	return file, a, err
}

type coverage struct {
	State  string         `json:"state"`
	Issues []dotnet.Issue `json:"issues"`
}

// An origin is what every inspection says of its file.
type origin struct {
	Artifact struct {
		Path   string `json:"path"`
		SHA256 string `json:"sha256"`
		Length int    `json:"byte_length"`
		Format string `json:"format"`
	} `json:"artifact"`
	Module   *dotnet.ModuleInfo `json:"module"`
	Metadata struct {
		Status  string         `json:"status"`
		Version string         `json:"version"`
		Rows    map[string]int `json:"table_row_counts"`
	} `json:"metadata"`
	Coverage    coverage `json:"coverage"`
	Limitations []string `json:"limitations"`
}

// originOf describes a file; a is nil if it has no metadata that can be read.
func originOf(file *session.File, a *dotnet.Assembly) (o origin) {
	o.Artifact.Path, o.Artifact.SHA256, o.Artifact.Length, o.Artifact.Format = file.Path, file.SHA256, len(file.Data), "pe"
	o.Metadata.Status, o.Coverage.State = "absent", "unavailable"
	if a != nil {
		o.Module, o.Metadata.Version, o.Metadata.Rows = a.Module(), a.Version, a.RowCounts()
		o.Metadata.Status, o.Coverage.State = "complete", "complete"
		for _, issue := range a.Issues {
			o.Metadata.Status = "partial"
			o.damaged(issue)
		}
	}
	return o
}

const maxIssues = 60

func (o *origin) damaged(cause error) {
	var issue dotnet.Issue
	o.Coverage.State = "partial"
	if errors.As(cause, &issue) && len(o.Coverage.Issues) < maxIssues {
		o.Coverage.Issues = append(o.Coverage.Issues, issue)
		if len(o.Limitations) < 5 {
			o.Limitations = append(o.Limitations, "The file is damaged in "+issue.Error()+".")
		}
	}
}

type cliHeader struct {
	Offset     int              `json:"header_offset"`
	Runtime    string           `json:"runtime_version"`
	Flags      uint32           `json:"flags"`
	EntryPoint dotnet.Token     `json:"entry_point"`
	Metadata   dotnet.Directory `json:"metadata"`
	Resources  dotnet.Directory `json:"resources"`
	Signed     bool             `json:"strong_name_signed"`
	ReadyToRun string           `json:"ready_to_run_version,omitzero"`
}

type peHeader struct {
	Machine         uint16     `json:"machine"`
	MachineHex      string     `json:"machine_hex"`
	Architecture    string     `json:"architecture"`
	OptionalHeader  string     `json:"optional_header"`
	Sections        int        `json:"section_count"`
	Characteristics uint16     `json:"characteristics"`
	CLI             *cliHeader `json:"cli"`
}

type classification struct {
	Status         string   `json:"status"`
	Container      string   `json:"container"`
	RuntimeFamily  string   `json:"runtime_family"`
	Implementation string   `json:"implementation"`
	Architecture   string   `json:"managed_architecture"`
	Evidence       []string `json:"evidence"`
}

type identification struct {
	origin
	PE             peHeader           `json:"pe"`
	Classification classification     `json:"classification"`
	Assembly       *dotnet.Identity   `json:"assembly"`
	EntryPoint     string             `json:"entry_point,omitzero"`
	Frameworks     []string           `json:"target_frameworks"`
	References     []*dotnet.Identity `json:"references"`
	Resources      []dotnet.Resource  `json:"resources"`
	Attributes     []dotnet.Attribute `json:"attributes"`
}

var _ = tool.Declare(&Tools, tool.Spec[pathInput, *identification]{
	Info: tool.Info{
		Name: artifactTool, Family: tool.Managed, Detail: tool.Complete, Command: tool.Command{Operands: []string{"path"}},
		Description: "Identify a .NET assembly: its name, framework, references, resources and attributes, " +
			"and whether it is IL, ReadyToRun or mixed-mode.",
		Parts: append(tool.Pages("page", "references", "resources", "attributes"),
			tool.Part{Kind: "managed", Key: "item"}),
	},
	Run: func(_ context.Context, call *tool.Call, in pathInput) (*identification, error) {
		file, err := in.file(call)
		if err != nil {
			return nil, err
		}
		id, err := identify(file)
		if err == nil {
			call.Limit(id.Limitations...)
		}
		return id, err
	},
	Text: printIdentification,
})

func identify(file *session.File) (*identification, error) {
	f, err := dotnet.ReadFile(file.Data)
	if err != nil {
		return nil, unreadable(file, err)
	}
	a, err := dotnet.Read(file.Data)
	id := &identification{
		origin: originOf(file, a),
		PE: peHeader{
			f.Machine, fmt.Sprintf("0x%04x", f.Machine), f.Architecture(), "pe32", f.Sections(), f.Characteristics, nil,
		},
		Classification: classification{
			"not-managed", "pe", "unknown", "not-managed", "unknown", []string{"The file has no CLI header."},
		},
	}
	if f.Wide {
		id.PE.OptionalHeader = "pe32-plus"
	}
	c := f.CLI
	if c == nil {
		return id, nil
	}
	id.PE.CLI = &cliHeader{
		c.Offset, fmt.Sprintf("%d.%d", c.Major, c.Minor), c.Flags, dotnet.Token(c.EntryPoint), c.Metadata, c.Resources,
		c.Flags&dotnet.StrongNameSigned != 0, c.ReadyToRun,
	}
	if err != nil {
		id.damaged(err)
		id.Metadata.Status, id.Coverage.State = "malformed", "unavailable"
		id.Classification.Status, id.Classification.Implementation, id.Classification.Evidence = "malformed", "unknown", []string{"The file has a CLI header."}
		return id, nil
	}
	id.Assembly, id.Resources = a.Identity(dotnet.AssemblyDef.Token(1)), a.Resources()
	id.Attributes = append(a.Attributes(dotnet.AssemblyDef.Token(1)), a.Attributes(dotnet.Module.Token(1))...)
	for t := range a.Rows(dotnet.AssemblyRef) {
		id.References = append(id.References, a.Identity(t))
	}
	for _, x := range id.Attributes {
		if x.Type == "System.Runtime.Versioning.TargetFrameworkAttribute" && len(x.Arguments) > 0 {
			id.Frameworks = append(id.Frameworks, strings.Trim(x.Arguments[0], `"`))
		}
	}
	if entry := dotnet.Token(c.EntryPoint); c.Flags&dotnet.NativeEntryPoint == 0 &&
		entry.Table() == dotnet.MethodDef && a.Has(entry) {
		id.EntryPoint = a.ClassName(a.Owner(entry)) + "." + a.Name(entry)
	}
	id.classify(a)
	return id, nil
}

func (id *identification) classify(a *dotnet.Assembly) {
	c := classification{
		Status: "managed", Container: "pe", RuntimeFamily: "unknown", Implementation: "metadata-only",
		Architecture: a.Architecture(),
	}
	conclude := func(field *string, value, reason string) { *field, c.Evidence = value, append(c.Evidence, reason) }
	names := []string{a.Name(dotnet.AssemblyDef.Token(1))}
	for _, r := range id.References {
		names = append(names, r.Name)
	}
	framework := strings.Join(id.Frameworks, " ")
	switch {
	case a.CLI.Mixed():
		conclude(&c.RuntimeFamily, "mixed-clr-native", "The CLI header lacks the IL-only flag.")
	case slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "UnityEngine") }):
		conclude(&c.RuntimeFamily, "unity-mono", "It is or refers to UnityEngine.")
	case strings.Contains(framework, ".NETCoreApp"):
		conclude(&c.RuntimeFamily, "modern-dotnet", "It targets "+framework+".")
	case strings.Contains(framework, ".NETFramework") || slices.Contains(names, "mscorlib"):
		conclude(&c.RuntimeFamily, "dotnet-framework", "It targets .NET Framework, or is or refers to mscorlib.")
	case slices.Contains(names, "System.Private.CoreLib") || framework == "" && slices.Contains(names, "System.Runtime"):
		conclude(&c.RuntimeFamily, "modern-dotnet", "It is or refers to the core library of .NET.")
	}
	for t := range a.Rows(dotnet.MethodDef) {
		if a.Method(t).HasIL() {
			c.Implementation = "cil"
		}
	}
	switch flags := a.CLI.Flags; {
	case a.CLI.ReadyToRun != "":
		conclude(&c.Implementation, "cil-and-ready-to-run", "It has a ReadyToRun header, version "+a.CLI.ReadyToRun+".")
	case a.CLI.Mixed():
		c.Implementation = "cpp-cli-mixed"
	case c.Architecture == "x86" && flags&dotnet.Prefers32Bit != 0:
		c.Architecture = "anycpu-prefer-32"
	case c.Architecture == "x86" && flags&dotnet.Requires32Bit == 0:
		c.Architecture = "anycpu"
	}
	id.Classification = c
}

func printIdentification(p *term.Printer, id *identification) {
	c := id.Classification
	if id.Assembly != nil {
		p.Line(term.Bold, "%s %s", id.Assembly.Name, id.Assembly.Version)
	}
	if c.Status != "managed" {
		p.Line(term.Plain, "A PE file for %s that is %s.", id.PE.Architecture, c.Status)
		return
	}
	p.Field("runtime", strings.Join(append([]string{c.RuntimeFamily}, id.Frameworks...), ", "))
	p.Field("code", c.Implementation+", "+c.Architecture)
	if id.EntryPoint != "" {
		p.Field("entry point", id.EntryPoint)
	}
	rows := id.Metadata.Rows
	p.Field("defines", fmt.Sprintf("%d types, %d methods, %d fields, %d P/Invokes", rows["TypeDef"], rows["MethodDef"],
		rows["Field"], rows["ImplMap"]))
	for _, r := range id.References {
		p.Field("refers to", r.Name+" "+r.Version)
	}
	for _, r := range id.Resources {
		p.Field("resource", fmt.Sprintf("%s, %d bytes at %#x", r.Name, r.Length, r.Offset))
	}
	for _, x := range id.Attributes {
		p.Line(term.Dim, "%s", term.Clip(x.String(), 160))
	}
}
