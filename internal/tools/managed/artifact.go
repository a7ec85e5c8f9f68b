// Package managed holds the tools for .NET assemblies.
package managed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"weak"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/study/assembly"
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

var _ = tool.Declare(&Tools, tool.Spec[pathInput, *assembly.Identification]{
	Info: tool.Info{
		Name: artifactTool, Family: tool.Managed, Detail: tool.Complete, Command: tool.Command{Operands: []string{"path"}},
		Description: "Identify a .NET assembly: its name, framework, references, resources and attributes, " +
			"and whether it is IL, ReadyToRun or mixed-mode.",
		Parts: append(tool.Pages("page", "references", "resources", "attributes"),
			tool.Part{Kind: "managed", Key: "item"}),
	},
	Run: func(_ context.Context, call *tool.Call, in pathInput) (*assembly.Identification, error) {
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

func artifactOf(file *session.File) assembly.Artifact {
	return assembly.Artifact{Path: file.Path, SHA256: file.SHA256, Length: len(file.Data), Format: "pe"}
}

func identify(file *session.File) (*assembly.Identification, error) {
	id, err := assembly.Identify(artifactOf(file), file.Data)
	if err != nil {
		return nil, unreadable(file, err)
	}
	return id, nil
}

func printIdentification(p *term.Printer, id *assembly.Identification) {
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
