package tool

import (
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/term"
	"rea/internal/evidence"
)

// Next is a call that is ready to make.
type Next struct {
	Name      string         `json:"name"`
	Arguments jsontext.Value `json:"arguments"`
}

// NextCall returns a call of the named tool. The arguments are a struct, normally its input.
func NextCall(name string, arguments any) *Next {
	data, err := evidence.Canonical(arguments)
	if err != nil {
		panic(err) // only a type that JSON cannot hold
	}
	return &Next{Name: name, Arguments: data}
}

// PseudocodeTool is the tool that gives one function's code. Many replies lead on to it.
const PseudocodeTool = "procedure_pseudo_code"

// PseudocodeCall returns the call that gives a function's pseudocode, a budget at a time. 0 tokens is all of it.
func PseudocodeCall(document, procedure string, maxTokens int) *Next {
	return NextCall(PseudocodeTool, struct {
		Document  string `json:"document"`
		Procedure string `json:"procedure"`
		MaxTokens int    `json:"max_tokens,omitzero"`
	}{document, procedure, maxTokens})
}

// Print shows a call that continues, if there is one. path is the target that it needs.
func (n *Next) Print(p *term.Printer, path string) {
	if n != nil {
		p.Line(term.Dim, "More: %s", p.Command(path, n.Name, n.Arguments))
	}
}
