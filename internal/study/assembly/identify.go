package assembly

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/lang/dotnet"
)

// A CLIHeader is what makes a PE file managed.
type CLIHeader struct {
	Offset     int              `json:"header_offset"`
	Runtime    string           `json:"runtime_version"`
	Flags      uint32           `json:"flags"`
	EntryPoint dotnet.Token     `json:"entry_point"`
	Metadata   dotnet.Directory `json:"metadata"`
	Resources  dotnet.Directory `json:"resources"`
	Signed     bool             `json:"strong_name_signed"`
	ReadyToRun string           `json:"ready_to_run_version,omitzero"`
}

// A PEHeader is that of the file around an assembly.
type PEHeader struct {
	Machine         uint16     `json:"machine"`
	MachineHex      string     `json:"machine_hex"`
	Architecture    string     `json:"architecture"`
	OptionalHeader  string     `json:"optional_header"`
	Sections        int        `json:"section_count"`
	Characteristics uint16     `json:"characteristics"`
	CLI             *CLIHeader `json:"cli"`
}

// A Classification says which runtime an assembly is for, and why.
type Classification struct {
	Status         string   `json:"status"`
	Container      string   `json:"container"`
	RuntimeFamily  string   `json:"runtime_family"`
	Implementation string   `json:"implementation"`
	Architecture   string   `json:"managed_architecture"`
	Evidence       []string `json:"evidence"`
}

// An Identification says what an assembly is.
type Identification struct {
	Origin
	PE             PEHeader           `json:"pe"`
	Classification Classification     `json:"classification"`
	Assembly       *dotnet.Identity   `json:"assembly"`
	EntryPoint     string             `json:"entry_point,omitzero"`
	Frameworks     []string           `json:"target_frameworks"`
	References     []*dotnet.Identity `json:"references"`
	Resources      []dotnet.Resource  `json:"resources"`
	Attributes     []dotnet.Attribute `json:"attributes"`
}

// Identify reads what the headers and the manifest of a PE file say, though it be damaged or hold no IL.
func Identify(file Artifact, data []byte) (*Identification, error) {
	f, err := dotnet.ReadFile(data)
	if err != nil {
		return nil, err
	}
	a, err := dotnet.Read(data)
	id := &Identification{
		Origin: originOf(file, a),
		PE: PEHeader{
			f.Machine, fmt.Sprintf("0x%04x", f.Machine), f.Architecture(), "pe32", f.Sections(), f.Characteristics, nil,
		},
		Classification: Classification{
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
	id.PE.CLI = &CLIHeader{
		c.Offset, fmt.Sprintf("%d.%d", c.Major, c.Minor), c.Flags, dotnet.Token(c.EntryPoint), c.Metadata, c.Resources,
		c.Flags&dotnet.StrongNameSigned != 0, c.ReadyToRun,
	}
	if err != nil {
		id.damaged(err)
		id.Metadata.Status, id.Coverage.State = "malformed", "unavailable"
		id.Classification.Status, id.Classification.Implementation = "malformed", "unknown"
		id.Classification.Evidence = []string{"The file has a CLI header."}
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
	startsInIL := c.Flags&dotnet.NativeEntryPoint == 0
	if entry := dotnet.Token(c.EntryPoint); startsInIL && entry.Table() == dotnet.MethodDef && a.Has(entry) {
		id.EntryPoint = a.ClassName(a.Owner(entry)) + "." + a.Name(entry)
	}
	id.classify(a)
	return id, nil
}

func (id *Identification) classify(a *dotnet.Assembly) {
	c := Classification{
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
