package records

import (
	"context"

	"rea/internal/evidence"
	"rea/internal/study/bundles"
	"rea/internal/tool"
)

type compareInput struct {
	Left  string         `json:"left_bundle_path" format:"path" help:"The earlier bundle."`
	Right string         `json:"right_bundle_path" format:"path" help:"The later bundle."`
	Pairs []bundles.Pair `json:"record_pairs,omitzero" help:"Records to treat as two answers to one question."`
}

var _ = tool.Declare(&Tools, tool.Spec[compareInput, *bundles.Comparison]{
	Info: tool.Info{
		Name: "compare_bundles", Family: tool.Session, Confidence: evidence.Derived, Predicate: "rea.bundle-comparison",
		Description: "List the records and unknowns that differ between two saved bundles. " +
			"Two records count as one changed answer when they alone share a tool and its arguments, " +
			"or when record_pairs says so.",
		Parts: []tool.Part{
			{
				Kind: "page", Collection: "changes", Path: "changes",
				Filters: map[string]string{"classifications": "classification"},
			},
		},
		Command: tool.Command{Short: []string{"compare"}, Operands: []string{"left_bundle_path", "right_bundle_path"}},
	},
	Run: func(ctx context.Context, call *tool.Call, in compareInput) (*bundles.Comparison, error) {
		call.Limit("A record on one side only shows that the question was not asked on the other, not that the answer differs.")
		var c *bundles.Comparison
		err := viewFile(ctx, in.Left, func(left *evidence.Bundle) error {
			return viewFile(ctx, in.Right, func(right *evidence.Bundle) (err error) {
				c, err = bundles.Compare(ctx, left, right, in.Pairs)
				return err
			})
		})
		if err != nil {
			return nil, err
		}
		c.Limitations = call.Record.Limitations
		// The record is about the bundles' content, wherever they lie.
		call.Record.CallerInputPaths, err = evidence.Canonical(compareInput{Left: in.Left, Right: in.Right})
		if err != nil {
			return nil, err
		}
		call.Record.Parameters, err = evidence.Canonical(struct {
			Left  string         `json:"left_bundle_sha256"`
			Right string         `json:"right_bundle_sha256"`
			Pairs []bundles.Pair `json:"record_pairs"`
		}{c.Left, c.Right, in.Pairs})
		return c, err
	},
})
