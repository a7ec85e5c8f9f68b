package assembly

import (
	"fmt"

	"rea/internal/analysis"
	"rea/internal/lang/dotnet"
	"rea/internal/study/bridge"
)

// A PInvoke is a method or a field that a native library implements.
type PInvoke struct {
	Row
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
	Native *Native `json:"native,omitzero"`
}

// Native is an export of a library.
type Native struct {
	Library string           `json:"library"`
	Address analysis.Address `json:"address"`
	Name    string           `json:"name,omitzero"`
}

// A ModuleRef is a library that P/Invokes name.
type ModuleRef struct {
	Row
	Name string `json:"name"`
}

// A NativeBody is a method that has neither IL nor an import.
type NativeBody struct {
	Row
	Name     string `json:"name"`
	Method   string `json:"qualified_name"`
	Kind     string `json:"boundary_kind"` // native-body, internal-call or runtime-provided
	CodeType string `json:"code_type"`
	RVA      uint32 `json:"rva"`
}

// Boundaries are the places where an assembly leaves IL.
type Boundaries struct {
	Origin
	IdentityScope string `json:"identity_scope"`
	Native        struct {
		ILOnly     bool             `json:"il_only"`
		EntryPoint bool             `json:"native_entry_point"`
		Header     dotnet.Directory `json:"managed_native_header"`
		Fixups     dotnet.Directory `json:"vtable_fixups"`
		ReadyToRun string           `json:"ready_to_run_version,omitzero"`
	} `json:"cli_native"`
	Modules []ModuleRef  `json:"module_refs"`
	Imports []PInvoke    `json:"pinvoke_imports"`
	Bodies  []NativeBody `json:"native_implementations"`
	Summary struct {
		Modules    int  `json:"module_ref_count"`
		Imports    int  `json:"pinvoke_import_count"`
		Bodies     int  `json:"native_implementation_count"`
		ReadyToRun bool `json:"ready_to_run"`
		Mixed      bool `json:"mixed_mode_or_native_header"`
	} `json:"summary"`
}

// BoundariesOf lists those of an assembly, and looks for their functions in the libraries beside it.
func BoundariesOf(file Artifact, a *dotnet.Assembly, beside *bridge.Libraries) *Boundaries {
	b, c := &Boundaries{Origin: originOf(file, a), IdentityScope: identityScope}, a.CLI
	b.Native.ILOnly, b.Native.EntryPoint = c.Flags&dotnet.ILOnly != 0, c.Flags&dotnet.NativeEntryPoint != 0
	b.Native.Header, b.Native.Fixups, b.Native.ReadyToRun = c.NativeHeader, c.VTableFixups, c.ReadyToRun
	qualified := func(t dotnet.Token) string { return a.ClassName(a.Owner(t)) + "." + a.Name(t) }
	for t := range a.Rows(dotnet.ModuleRef) {
		b.Modules = append(b.Modules, ModuleRef{Row{t, a.RowOffset(t)}, a.Name(t)})
	}
	for _, i := range a.Imports() {
		choice := [4]string{"assembly-default", "enabled", "disabled", "unknown"}
		p := PInvoke{
			Row: Row{i.Token, a.RowOffset(i.Token)}, MemberToken: i.Member, MemberKind: "method",
			MemberName: a.Name(i.Member), Method: qualified(i.Member),
			Name: i.Name, ScopeToken: i.Module, Scope: i.Library, Flags: i.Flags,
			FlagsHex: fmt.Sprintf("0x%04x", i.Flags), NoMangle: i.Flags&1 != 0,
			CharSet: [4]string{"not-specified", "ansi", "unicode", "auto"}[i.Flags>>1&3],
			Convention: [8]string{
				"not-specified", "winapi", "cdecl", "stdcall", "thiscall", "fastcall", "unknown", "unknown",
			}[i.Flags>>8&7],
			LastError: i.Flags&0x40 != 0, BestFit: choice[i.Flags>>4&3], Unmappable: choice[i.Flags>>12&3],
			Verification: "managed-declaration-only",
		}
		if i.Member.Table() == dotnet.Field {
			p.MemberKind = "field"
		}
		if export, _ := beside.Find(i); export != nil {
			p.Native = &Native{export.Library.Path, export.Address, export.Name}
		}
		b.Imports = append(b.Imports, p)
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
		b.Bodies = append(b.Bodies, NativeBody{Row{t, a.RowOffset(t)}, a.Name(t), qualified(t), kind, m.CodeType(), m.RVA})
	}
	b.Summary.Modules, b.Summary.Imports, b.Summary.Bodies = len(b.Modules), len(b.Imports), len(b.Bodies)
	b.Summary.ReadyToRun, b.Summary.Mixed = c.ReadyToRun != "", c.Mixed() || c.NativeHeader.RVA != 0
	return b
}
