package dossier

import (
	"strconv"
	"strings"

	"rea/internal/analysis"
)

// A Local is a variable that the decompiler found.
type Local struct {
	Description  string `json:"description"`
	Provenance   string `json:"provenance"`
	Name         string `json:"name"`
	Displacement string `json:"stack_displacement,omitzero"`
}

func declaration(v analysis.Variable) string {
	if strings.HasSuffix(v.Type, "*") {
		return v.Type + v.Name
	}
	return v.Type + " " + v.Name
}

// Locals lists the variables of some code that are no parameters.
func Locals(code *analysis.Pseudocode) (found []Local) {
	for _, v := range code.Variables {
		if v.Parameter {
			continue
		}
		l := Local{Description: declaration(v), Provenance: "decompiler", Name: v.Name}
		if v.Storage == "stack" {
			l.Displacement = strconv.FormatInt(v.Offset, 10)
		}
		found = append(found, l)
	}
	return found
}

// A Parameter is one of a function's, and where it is passed.
type Parameter struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Storage string `json:"storage,omitzero"`
}

// A Boundary is how a function meets the code around it.
type Boundary struct {
	Signature  string                `json:"signature"`
	Parameters []Parameter           `json:"parameters"`
	Imports    []string              `json:"imports_called"`
	JumpTables []*analysis.JumpTable `json:"jump_tables"`
}

func boundaryOf(code *analysis.Pseudocode, blocks []analysis.Block, callees []*Procedure) *Boundary {
	b := &Boundary{Signature: code.Signature}
	for _, v := range code.Variables {
		if v.Parameter {
			b.Parameters = append(b.Parameters, Parameter{v.Name, v.Type, v.Storage})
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
