package managed

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/dotnet"
	"rea/internal/study/assembly"
	"rea/internal/study/bridge"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

// A source is a record that a result was derived from.
type source struct {
	ID     string `json:"evidence_id,omitzero"`
	SHA256 string `json:"artifact_sha256"`
}

// derive names a result after its content, and makes the call's parameters the records that it used, however they were given.
func derive(call *tool.Call, prefix string, result any) (id string, err error) {
	content, err := evidence.Canonical(result)
	if err != nil {
		return "", err
	}
	call.Record.Parameters, err = evidence.Canonical(map[string][]string{"evidence_ids": call.Record.Links})
	return prefix + evidence.SHA256(content), err
}

type verifyInput struct {
	Boundaries   jsontext.Value   `json:"managed_boundaries" help:"A record of inspect_managed_native_boundaries, whole or by reference."`
	Observations []jsontext.Value `json:"native_observations" min:"1" help:"Records about native libraries: inspect_binary_layout, inspect_macho, list_procedures, list_names or analyze_function."`
}

type observation struct {
	source
	Operation string `json:"operation"`
	Library   string `json:"library"`
	Exports   bool   `json:"lists_all_exports"`
	Count     int    `json:"symbol_count"`
	symbols   *bridge.Symbols
}

type verdict struct {
	Token  dotnet.Token `json:"member_token"`
	Method string       `json:"qualified_name"`
	Name   string       `json:"import_name,omitzero"`
	Scope  string       `json:"import_scope_name,omitzero"`
	bridge.Verdict
}

type verification struct {
	ID           string            `json:"verification_id"`
	Algorithm    string            `json:"algorithm"`
	Boundary     source            `json:"managed_boundary"`
	Observations []observation     `json:"native_observations"`
	Summary      map[string]int    `json:"summary"`
	Imports      []verdict         `json:"pinvoke_imports"`
	Bodies       []verdict         `json:"native_implementations"`
	Coverage     assembly.Coverage `json:"coverage"`
}

var _ = tool.Declare(&Tools, tool.Spec[verifyInput, *verification]{
	Info: tool.Info{
		Name: "verify_managed_native_boundaries", Family: tool.Managed, Confidence: evidence.Inferred,
		Command: tool.Command{JSON: true},
		Description: "Check an assembly's P/Invokes against records of native libraries. " +
			"It goes by names, and does not show which library the runtime would load.",
		Parts: tool.Pages("page", "pinvoke_imports", "native_implementations"),
	},
	Run: verify,
	Text: func(p *term.Printer, v *verification) {
		var rows [][]string
		for _, x := range slices.Concat(v.Imports, v.Bodies) {
			rows = append(rows, []string{x.Status, x.Method, x.Address, x.Basis})
		}
		p.Table("", rows)
	},
})

func verify(ctx context.Context, call *tool.Call, in verifyInput) (*verification, error) {
	b, id, err := cite.Result[assembly.Boundaries](ctx, call, "managed_boundaries", in.Boundaries, boundariesTool)
	if err != nil {
		return nil, err
	}
	v := &verification{Algorithm: "export-and-library-names", Boundary: source{id, b.Artifact.SHA256}, Coverage: b.Coverage}
	v.Summary = map[string]int{bridge.Verified: 0, bridge.Inferred: 0, bridge.Contradicted: 0, bridge.Unresolved: 0}
	var libraries []*bridge.Symbols
	for _, value := range in.Observations {
		record, err := cite.Given(ctx, call, "native_observations", value, "inspect_binary_layout", "inspect_macho",
			"list_procedures", "list_names", "analyze_function")
		if err != nil {
			return nil, err
		}
		o, err := observe(record)
		if err != nil {
			return nil, err
		}
		v.Observations, libraries = append(v.Observations, o), append(libraries, o.symbols)
		call.Record.Links = append(call.Record.Links, record.ID)
	}
	for _, i := range b.Imports {
		found := bridge.Verify(dotnet.Import{Name: i.Name, Library: i.Scope, Flags: i.Flags}, libraries)
		v.Imports = append(v.Imports, verdict{i.MemberToken, i.Method, i.Name, i.Scope, found})
	}
	for _, m := range b.Bodies {
		x := verdict{Token: m.Token, Method: m.Method}
		x.Status, x.Basis = bridge.Unresolved, "no record of the assembly's own machine code names it"
		for _, o := range v.Observations {
			if at := o.symbols.Address(m.Name); at != "" && o.SHA256 == b.Artifact.SHA256 {
				const basis = "the assembly's own machine code has that name"
				x.Verdict = bridge.Verdict{Status: bridge.Inferred, Basis: basis, Record: o.ID, Address: at}
			}
		}
		v.Bodies = append(v.Bodies, x)
	}
	for _, x := range slices.Concat(v.Imports, v.Bodies) {
		v.Summary[x.Status]++
	}
	v.ID, err = derive(call, "mnv_", v)
	return v, err
}

func observe(record *evidence.Record) (o observation, err error) {
	type symbol struct {
		Name    string `json:"name"`
		Value   string `json:"value"`
		Address string `json:"address"`
		Binding string `json:"binding"`
		Table   string `json:"table"`
	}
	type listed struct {
		Symbols   []symbol `json:"symbols"`
		Exports   []symbol `json:"exports"`
		Procedure *symbol  `json:"procedure"`
	}
	var found listed
	if record.Subject == nil {
		return o, fault.Argument("native_observations", "the record %s is about no file", record.ID)
	}
	if record.Result.Kind() == '[' {
		found.Exports, err = tool.Decode[[]symbol](record.Result)
	} else {
		found, err = tool.Decode[listed](record.Result)
	}
	if found.Procedure != nil {
		found.Exports = append(found.Exports, *found.Procedure)
	}
	o = observation{
		source: source{record.ID, record.Subject.Digest.SHA256}, Operation: record.Operation,
		Library: record.Subject.Name, Exports: strings.HasPrefix(record.Operation, "inspect_"),
	}
	o.symbols = &bridge.Symbols{Record: record.ID, Library: o.Library, AllExports: o.Exports}
	for _, s := range slices.Concat(found.Exports, found.Symbols) {
		name := cmp.Or(s.Name, s.Value)
		if record.Subject.Format == "mach-o" && o.Exports {
			name = strings.TrimPrefix(name, "_")
		}
		if s.Address != "" && s.Binding != "local" && s.Table != "coff" {
			o.symbols.Add(name, s.Address)
		}
	}
	o.Count = o.symbols.Len()
	return o, err
}
