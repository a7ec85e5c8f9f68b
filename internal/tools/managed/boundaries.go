package managed

import (
	"context"
	"fmt"

	"rea/internal/analysis"
	"rea/internal/base/term"
	"rea/internal/lang/dotnet"
	"rea/internal/session"
	"rea/internal/study/bridge"
	"rea/internal/tool"
	"rea/internal/tool/methods"
)

type pinvoke struct {
	row
	MemberToken  dotnet.Token `json:"member_token"`
	MemberKind   string       `json:"member_kind"`
	MemberName   string       `json:"member_name"`
	Method       string       `json:"qualified_name"`
	Name         string       `json:"import_name"`
	ScopeToken   dotnet.Token `json:"import_scope_token"`
	Scope        string       `json:"import_scope_name"`
	Flags        uint16       `json:"mapping_flags"`
	FlagsHex     string       `json:"mapping_flags_hex"`
	NoMangle     bool         `json:"no_mangle"`
	CharSet      string       `json:"char_set"`
	Convention   string       `json:"call_convention"`
	LastError    bool         `json:"supports_last_error"`
	BestFit      string       `json:"best_fit"`
	Unmappable   string       `json:"throw_on_unmappable_char"`
	Verification string       `json:"verification"`
	// Native is the export of that name in a library beside the assembly.
	Native *methods.Function `json:"native,omitzero"`
}

type moduleRef struct {
	row
	Name string `json:"name"`
}

type nativeBody struct {
	row
	Name     string `json:"name"`
	Method   string `json:"qualified_name"`
	Kind     string `json:"boundary_kind"` // native-body, internal-call or runtime-provided
	CodeType string `json:"code_type"`
	RVA      uint32 `json:"rva"`
}

type boundaries struct {
	origin
	IdentityScope string `json:"identity_scope"`
	Native        struct {
		ILOnly     bool             `json:"il_only"`
		EntryPoint bool             `json:"native_entry_point"`
		Header     dotnet.Directory `json:"managed_native_header"`
		Fixups     dotnet.Directory `json:"vtable_fixups"`
		ReadyToRun string           `json:"ready_to_run_version,omitzero"`
	} `json:"cli_native"`
	Modules []moduleRef  `json:"module_refs"`
	Imports []pinvoke    `json:"pinvoke_imports"`
	Bodies  []nativeBody `json:"native_implementations"`
	Summary struct {
		Modules    int  `json:"module_ref_count"`
		Imports    int  `json:"pinvoke_import_count"`
		Bodies     int  `json:"native_implementation_count"`
		ReadyToRun bool `json:"ready_to_run"`
		Mixed      bool `json:"mixed_mode_or_native_header"`
	} `json:"summary"`
	Next *tool.Next `json:"next,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[pathInput, *boundaries]{
	Info: tool.Info{
		Name: boundariesTool, Family: tool.Managed, Detail: tool.Complete, Command: tool.Command{Operands: []string{"path"}},
		Description: "List where an assembly leaves IL: its P/Invokes, " +
			"each with its export in a library shipped beside it, and its native and runtime-provided methods.",
		Parts: tool.Pages("page", "pinvoke_imports", "native_implementations", "module_refs"),
	},
	Run: func(_ context.Context, call *tool.Call, in pathInput) (*boundaries, error) {
		file, a, err := in.assembly(call)
		if err != nil {
			return nil, err
		}
		b := boundariesOf(file, a)
		call.Limit(b.Limitations...)
		return b, nil
	},
	Text: printBoundaries,
})

func librariesBeside(assembly *session.File) *bridge.Libraries {
	return bridge.Beside(assembly.Path, func(path string) (analysis.Input, error) {
		file, err := session.ReadFile(path)
		if err != nil {
			return analysis.Input{}, err
		}
		return file.Input(), nil
	})
}

// nativeFunction gives an export, or nil, its shape in a reply.
func nativeFunction(e *bridge.Export) *methods.Function {
	if e == nil {
		return nil
	}
	return &methods.Function{Library: e.Library.Path, Address: e.Address, Name: e.Name}
}

func boundariesOf(file *session.File, a *dotnet.Assembly) *boundaries {
	b, c, beside := &boundaries{origin: originOf(file, a), IdentityScope: identityScope}, a.CLI, librariesBeside(file)
	b.Native.ILOnly, b.Native.EntryPoint = c.Flags&dotnet.ILOnly != 0, c.Flags&dotnet.NativeEntryPoint != 0
	b.Native.Header, b.Native.Fixups, b.Native.ReadyToRun = c.NativeHeader, c.VTableFixups, c.ReadyToRun
	qualified := func(t dotnet.Token) string { return a.ClassName(a.Owner(t)) + "." + a.Name(t) }
	for t := range a.Rows(dotnet.ModuleRef) {
		b.Modules = append(b.Modules, moduleRef{row{t, a.RowOffset(t)}, a.Name(t)})
	}
	for _, i := range a.Imports() {
		choice := [4]string{"assembly-default", "enabled", "disabled", "unknown"}
		export, _ := beside.Find(i)
		p := pinvoke{
			row: row{i.Token, a.RowOffset(i.Token)}, MemberToken: i.Member, MemberKind: "method",
			MemberName: a.Name(i.Member), Method: qualified(i.Member),
			Name: i.Name, ScopeToken: i.Module, Scope: i.Library, Flags: i.Flags,
			FlagsHex: fmt.Sprintf("0x%04x", i.Flags), NoMangle: i.Flags&1 != 0,
			CharSet: [4]string{"not-specified", "ansi", "unicode", "auto"}[i.Flags>>1&3],
			Convention: [8]string{
				"not-specified", "winapi", "cdecl", "stdcall", "thiscall", "fastcall", "unknown", "unknown",
			}[i.Flags>>8&7],
			LastError: i.Flags&0x40 != 0, BestFit: choice[i.Flags>>4&3], Unmappable: choice[i.Flags>>12&3],
			Verification: "managed-declaration-only", Native: nativeFunction(export),
		}
		if i.Member.Table() == dotnet.Field {
			p.MemberKind = "field"
		}
		b.Imports = append(b.Imports, p)
		if p.Native != nil && b.Next == nil {
			b.Next = tool.NextCall(methodTool, map[string]string{"path": file.Path, "method": i.Member.String()})
		}
	}
	for t := range a.Rows(dotnet.MethodDef) {
		m, kind := a.Method(t), "runtime-provided"
		switch {
		case m.CodeType() == "native" && m.RVA != 0:
			kind = "native-body"
		case m.InternalCall():
			kind = "internal-call"
		// Every delegate has such methods, which says nothing of the program.
		case m.CodeType() != "runtime" || a.Class(a.Owner(t)) != nil && a.Kind(a.Class(a.Owner(t))) == "delegate":
			continue
		}
		b.Bodies = append(b.Bodies, nativeBody{row{t, a.RowOffset(t)}, a.Name(t), qualified(t), kind, m.CodeType(), m.RVA})
	}
	b.Summary.Modules, b.Summary.Imports, b.Summary.Bodies = len(b.Modules), len(b.Imports), len(b.Bodies)
	b.Summary.ReadyToRun, b.Summary.Mixed = c.ReadyToRun != "", c.Mixed() || c.NativeHeader.RVA != 0
	return b
}

func printBoundaries(p *term.Printer, b *boundaries) {
	var rows [][]string
	for _, i := range b.Imports {
		place := ""
		if i.Native != nil {
			place = i.Native.Address.String() + " in " + i.Native.Library
		}
		rows = append(rows, []string{i.Scope + "!" + i.Name, i.Method, place})
	}
	for _, m := range b.Bodies {
		place := ""
		if m.RVA != 0 {
			place = fmt.Sprintf("RVA %#x", m.RVA)
		}
		rows = append(rows, []string{m.Kind, m.Method, place})
	}
	p.Table("", rows)
	p.Line(term.Dim, "%d P/Invokes, %d other methods without IL.", len(b.Imports), len(b.Bodies))
	b.Next.Print(p, "")
}
