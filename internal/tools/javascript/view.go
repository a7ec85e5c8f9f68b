package javascript

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/evidence"
	"rea/internal/tool"
)

// deliver returns a result, or retains it and returns a view of it.
func deliver(call *tool.Call, view *tool.View, parameters, result any) (any, error) {
	var err error
	if call.Record.Parameters, err = evidence.Canonical(parameters); view == nil || err != nil {
		return result, err
	}
	id, _, err := call.Substep(call.Tool.Name, parameters, result)
	if err != nil {
		return nil, err
	}
	parent, err := call.Session.Ledger.Get(id)
	if err != nil {
		return nil, err
	}
	return call.Project(parent, *view, true)
}

// summarise adapts a typed summary to a tool whose result may also be a view.
func summarise[T any](summary func(*T) any) func(any) any {
	return func(result any) any {
		var typed T
		if data, err := json.Marshal(result); err != nil || json.Unmarshal(data, &typed) != nil {
			return nil
		}
		return summary(&typed)
	}
}

// touching is the part whose rows may be chosen by any of their nodes. Since a filter compares one
// member, each row gets the node that it was chosen by.
func touching[Row any](collection string, filters map[string]string, rows func(*trace) []Row, nodes func(Row) []string) tool.Part {
	type chosen struct {
		Row  jsontext.Value `json:",embed"`
		Node string         `json:"matched_node_id,omitzero"`
	}
	filters["node_ids"] = "matched_node_id"
	return tool.Part{Kind: traceView, Collection: collection, Filters: filters, Extract: func(parent *evidence.Record, view tool.View) (any, error) {
		t, err := tool.Decode[trace](parent.Result)
		var where struct {
			Nodes []string `json:"node_ids"`
		}
		_ = json.Unmarshal(view.Where, &where) // the part's own filter reports a malformed one
		all := []chosen{}
		for _, row := range rows(&t) {
			c := chosen{}
			if c.Row, err = evidence.Canonical(row); err != nil {
				break
			}
			if i := slices.IndexFunc(nodes(row), func(id string) bool { return slices.Contains(where.Nodes, id) }); i >= 0 {
				c.Node = nodes(row)[i]
			}
			all = append(all, c)
		}
		return all, err
	}}
}
