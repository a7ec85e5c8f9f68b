package managed

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/study/assembly"
	"rea/internal/tool"
	"rea/internal/tool/cite"
)

type decompiler struct {
	Name    string   `json:"name" help:"Such as ILSpy."`
	Version string   `json:"version,omitzero" help:"Its version."`
	Family  string   `json:"family,omitzero" help:"The kind of tool."`
	SHA256  string   `json:"executable_sha256,omitzero" help:"The digest of its program."`
	Options []string `json:"options,omitzero" help:"How it was run."`
}

type reconstructed struct {
	Token      string `json:"token" help:"The method's token in the record."`
	Signature  string `json:"signature_sha256,omitzero" help:"Its raw or resolved signature digest, to be checked."`
	Normalized string `json:"normalized_il_sha256,omitzero" help:"Its normalized IL digest, to be checked."`
	Text       struct {
		Kind     string `json:"kind,omitzero" help:"Such as decompiled-csharp."`
		Language string `json:"language,omitzero" help:"Such as csharp."`
		Text     string `json:"text" help:"What the decompiler wrote."`
		SHA256   string `json:"text_sha256,omitzero" help:"Its digest, to be checked."`
	} `json:"reconstruction" help:"The outside decompiler's text."`
}

type importInput struct {
	Members    jsontext.Value  `json:"static_members" help:"A record of inspect_managed_members, whole or by reference."`
	Decompiler decompiler      `json:"decompiler" help:"What made the text."`
	Methods    []reconstructed `json:"methods" min:"1" help:"The text for each method."`
	Notes      []string        `json:"notes,omitzero" help:"Anything else to keep with it."`
}

type importedMethod struct {
	reconstructed
	Type string `json:"declaring_type"`
	Name string `json:"name"`
}

type reconstruction struct {
	ID         string           `json:"reconstruction_id"`
	Phase      string           `json:"phase"`
	Executed   bool             `json:"executed"`
	Static     source           `json:"static_observation"`
	Decompiler decompiler       `json:"decompiler"`
	Summary    map[string]int   `json:"summary"`
	Methods    []importedMethod `json:"methods"`
	Notes      []string         `json:"notes"`
}

var _ = tool.Declare(&Tools, tool.Spec[importInput, *reconstruction]{
	Info: tool.Info{
		Name: "import_managed_reconstruction", Family: tool.Managed, Confidence: evidence.Inferred,
		Command: tool.Command{JSON: true},
		Description: "Record another decompiler's text against the methods of one exact build. " +
			"A token or digest that does not fit that build is refused.",
		Parts: tool.Pages("page", "methods"),
	},
	Run: func(ctx context.Context, call *tool.Call, in importInput) (*reconstruction, error) {
		m, id, err := cite.Result[assembly.Members](ctx, call, "static_members", in.Members, membersTool)
		if err != nil {
			return nil, err
		}
		r := &reconstruction{
			Phase: "reconstruction-import", Static: source{id, m.Artifact.SHA256}, Decompiler: in.Decompiler, Notes: in.Notes,
		}
		for _, claim := range in.Methods {
			method, err := attach(m, claim)
			if err != nil {
				return nil, err
			} else if slices.ContainsFunc(r.Methods, func(other importedMethod) bool { return other.Token == method.Token }) {
				return nil, fault.Argument("methods", "the method %s is given twice", method.Token)
			}
			r.Methods = append(r.Methods, method)
		}
		r.Summary = map[string]int{"imported_methods": len(r.Methods), "static_methods": len(m.Methods)}
		call.Limit("The text is the caller's. It is tied to the method, and not compared with its IL.")
		r.ID, err = derive(call, "mre_", r)
		return r, err
	},
})

func attach(m *assembly.Members, claim reconstructed) (none importedMethod, _ error) {
	claim.Token = strings.ToLower(claim.Token)
	at := slices.IndexFunc(m.Methods, func(r assembly.MethodRow) bool { return r.Token.String() == claim.Token })
	if at < 0 || m.Methods[at].Signature == nil {
		return none, fault.Argument("methods", "the record has no method %s", claim.Token)
	}
	r, normalized, text := m.Methods[at], "", evidence.SHA256([]byte(claim.Text.Text))
	if r.Body != nil && r.Body.Normalized != nil {
		normalized = *r.Body.Normalized
	}
	switch {
	case !slices.Contains([]string{"", r.Signature.RawSHA256, r.Signature.SHA256}, claim.Signature):
		return none, fault.Argument("methods", "the signature of %s is not that of this build", claim.Token)
	case claim.Normalized != "" && claim.Normalized != normalized:
		return none, fault.Argument("methods", "the IL of %s is not that of this build", claim.Token)
	case claim.Text.SHA256 != "" && claim.Text.SHA256 != text:
		return none, fault.Argument("methods", "the text for %s does not have its declared digest", claim.Token)
	}
	claim.Signature, claim.Normalized, claim.Text.SHA256 = r.Signature.RawSHA256, normalized, text
	return importedMethod{claim, r.Type, r.Name}, nil
}
