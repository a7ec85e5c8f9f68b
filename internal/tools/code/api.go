package code

import (
	"context"
	"fmt"

	"rea/internal/analysis"
	"rea/internal/evidence"
	"rea/internal/tool"
)

type parameter struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Storage string `json:"storage,omitzero"`
}

// A boundary is how a function meets the code around it.
type boundary struct {
	Signature  string                `json:"signature"`
	Parameters []parameter           `json:"parameters"`
	Imports    []string              `json:"imports_called"`
	JumpTables []*analysis.JumpTable `json:"jump_tables"`
}

func boundaryOf(code *analysis.Pseudocode, blocks []analysis.Block, callees []*procedure) *boundary {
	b := &boundary{Signature: code.Signature}
	for _, v := range code.Variables {
		if v.Parameter {
			b.Parameters = append(b.Parameters, parameter{v.Name, v.Type, v.Storage})
		}
	}
	for _, callee := range callees {
		if callee.Classification.External {
			b.Imports = append(b.Imports, callee.Name)
		}
	}
	for _, block := range blocks {
		if block.Table != nil {
			b.JumpTables = append(b.JumpTables, block.Table)
		}
	}
	return b
}

type nativeAPI struct {
	Procedure   named            `json:"procedure"`
	Boundary    *boundary        `json:"boundary"`
	Unsupported []unresolvedCall `json:"unsupported_branches"`
	Unknowns    []string         `json:"residual_unknowns"`
}

var _ = tool.Declare(&Tools, tool.Spec[procedureInput, nativeAPI]{
	Info: tool.Info{
		Name: "inspect_native_api", Family: tool.Enhanced, Needs: canInspect | analysis.CanDecompile, Confidence: evidence.Inferred,
		Description: "Give a function's inferred signature, the imports that it calls and its jump tables.", Command: byProcedure,
	},
	Run: func(ctx context.Context, call *tool.Call, in procedureInput) (nativeAPI, error) {
		r, err := analyzeFunction(ctx, call, in)
		if err != nil {
			return nativeAPI{}, err
		}
		unknowns := each(r.Unresolved, func(u unresolvedCall) string { return fmt.Sprintf("Where does the branch at %s go?", u.Address) })
		return nativeAPI{named{r.Procedure.Address, r.Procedure.Name}, r.API, r.Unresolved, unknowns}, nil
	},
})
