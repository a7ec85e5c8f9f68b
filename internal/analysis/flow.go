package analysis

import "context"

// ValueTracer follows a value within and across procedures.
type ValueTracer interface {
	TraceValue(ctx context.Context, query ValueQuery) (*ValueFlow, error)
}

// A ValueQuery names a value of a procedure: by default the one that it returns.
type ValueQuery struct {
	Entry     Address
	Parameter int // from 1
	Constant  *uint64
	// Call is a call instruction, or what is called. The value is its Argument, from 1, or else its result.
	Call     *Address
	Argument int

	Backward, Forward                bool
	MaxDepth, MaxFunctions, MaxNodes int
}

// A ValueFlow is the graph round a value.
type ValueFlow struct {
	Seeds      []int       `json:"seeds"`
	Nodes      []ValueNode `json:"nodes"`
	Edges      []ValueEdge `json:"edges"`
	Unresolved []ValueGap  `json:"unresolved"`
	Functions  int         `json:"functions_examined"`
	Truncated  bool        `json:"truncated"`
}

// A ValueNode is a place where a value can be named. Its ID is its index.
type ValueNode struct {
	ID          int     `json:"id"`
	Kind        string  `json:"kind"`
	Description string  `json:"description"`
	Address     Address `json:"address"`
	Procedure   string  `json:"procedure"`
	Entry       Address `json:"procedure_address"`
	Depth       int     `json:"depth"`
}

// A ValueEdge leads the way that a value goes.
type ValueEdge struct {
	From       int      `json:"from"`
	To         int      `json:"to"`
	Kind       string   `json:"kind"`
	Operations []string `json:"operations,omitzero"`
	// Direction is that of the search which found it: backward or forward.
	Direction string `json:"direction"`
}

// A ValueGap is a step that was not followed.
type ValueGap struct {
	Node      int    `json:"node"`
	Direction string `json:"direction"`
	Reason    string `json:"reason"`
}
