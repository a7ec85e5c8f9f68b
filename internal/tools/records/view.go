// Package records holds the tools that work on Evidence instead of on a target.
package records

import (
	"context"

	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

type viewInput struct {
	Source Source    `json:"source" help:"The complete record: for a summary, the one named by its parent_evidence_id."`
	View   tool.View `json:"view" help:"What to read of it."`
}

var _ = tool.Declare(&Tools, tool.Spec[viewInput, *tool.Projection]{
	Info: tool.Info{
		Name: tool.ViewTool, Family: tool.Application,
		Description: "Read part of a finished Evidence record without repeating the analysis. " +
			`Start with view {"kind":"summary"}, which lists the record's views. Common ones are ` +
			`{"kind":"native","facet":"pseudocode"} for a function, {"kind":"native-inventory"} for a list or a search, ` +
			`and {"kind":"batch-decompile","collection":"items"}. Follow next, or coverage.next_offset, to the end.`,
		Command: tool.Command{JSON: true},
	},
	Run: func(ctx context.Context, call *tool.Call, in viewInput) (*tool.Projection, error) {
		parent, err := in.Source.Resolve(ctx, call)
		if err != nil {
			return nil, err
		}
		return call.Project(parent, in.View, in.Source.Kind == retained)
	},
})
