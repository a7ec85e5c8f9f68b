package records

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
	"rea/internal/fault"
	"rea/internal/tool"
)

// Given resolves an argument that is a whole record or a Source, and checks which operation
// made it. A summary stands for its retained parent.
func Given(ctx context.Context, call *tool.Call, argument string, value jsontext.Value, operations ...string) (*evidence.Record, error) {
	var source Source
	if err := json.Unmarshal(value, &source); err != nil {
		return nil, fault.Argument(argument, "%s is neither a record nor a reference to one", argument)
	}
	if source.Kind == "" {
		source = Source{Kind: "inline", Evidence: value}
	}
	record, err := source.Resolve(ctx, call)
	if err == nil && record.Operation == tool.ViewTool && len(record.Links) == 1 {
		if source.Kind != "evidence-file" {
			source.Kind = retained
		}
		source.ID = record.Links[0]
		record, err = source.Resolve(ctx, call)
	}
	if err == nil && !slices.Contains(operations, record.Operation) {
		err = fault.Argument(argument, "%s is a record of %s, not of %s", argument, record.Operation, strings.Join(operations, " or "))
	}
	return record, err
}
