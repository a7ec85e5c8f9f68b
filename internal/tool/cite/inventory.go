package cite

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/study/inventory"
	"rea/internal/tool"
)

// The operations whose records hold an inventory.
const InspectionTool, InventoryOperation = "inspect_artifact", "inventory_artifact"

// InventoryIn reads the inventory out of the result of an inspection, or of the inventory itself.
func InventoryIn[T any](operation string, result jsontext.Value) (held T, err error) {
	if operation == InventoryOperation {
		return tool.Decode[T](result)
	}
	type step struct {
		Evidence struct {
			Inventory T `json:"normalized_result"`
		} `json:"evidence"`
	}
	outer, err := tool.Decode[struct {
		Substeps []step `json:"substeps"`
	}](result)
	if err != nil || len(outer.Substeps) == 0 {
		return held, cmp.Or(err, error(fault.Argument("source", "the record holds no inventory")))
	}
	return outer.Substeps[0].Evidence.Inventory, nil
}

// Inventory returns the inventory in a record that an argument names, and links the call to that record.
func Inventory(
	ctx context.Context, call *tool.Call, argument string, value jsontext.Value,
) (*inventory.Inventory, *evidence.Record, error) {
	record, err := Given(ctx, call, argument, value, InspectionTool, InventoryOperation)
	if err != nil {
		return nil, nil, err
	}
	v, err := InventoryIn[inventory.Inventory](record.Operation, record.Result)
	if err == nil && len(v.Occurrences) != v.Manifest.Occurrences {
		err = fault.Argument(argument, "the inventory in %s has %d of its %d occurrences", argument,
			len(v.Occurrences), v.Manifest.Occurrences)
	}
	call.Record.Links = append(call.Record.Links, record.ID)
	return &v, record, err
}
