package cite

import (
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/evidence"
	"rea/internal/tool"
)

// A PairInput names two things to compare, each by a record or by a path.
type PairInput struct {
	Left      jsontext.Value `json:"left,omitzero" help:"The older record, whole or as {kind:retained-evidence,evidence_id} or {kind:evidence-file,path}."`
	Right     jsontext.Value `json:"right,omitzero" help:"The newer record."`
	LeftPath  string         `json:"left_path,omitzero" format:"path" help:"The older file itself, instead of left."`
	RightPath string         `json:"right_path,omitzero" format:"path" help:"The newer file itself, instead of right."`
}

// Pair loads both sides. The call's parameters become the IDs of what was compared, however it was named.
func Pair[T any](
	call *tool.Call, in PairInput, given func(argument string, value jsontext.Value) (T, error), at func(path string) (T, error),
) (left, right T, err error) {
	side := func(argument string, value jsontext.Value, path string) (none T, err error) {
		switch {
		case (value == nil) == (path == ""):
			return none, fault.Argument(argument, "exactly one of %s and %s_path is needed", argument, argument)
		case path != "":
			return at(path)
		}
		return given(argument, value)
	}
	left, err = side("left", in.Left, in.LeftPath)
	if err == nil {
		right, err = side("right", in.Right, in.RightPath)
	}
	if err == nil {
		call.Record.Parameters, err = evidence.Canonical(struct {
			Sources []string `json:"evidence_ids"`
		}{call.Record.Links})
	}
	return left, right, err
}
