package ssa

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/native/ir"
)

var opcodeNames = [numOpcodes - ir.NumOpcodes]string{
	"Param", "Local", "Import", "ThreadLocal", "Register", "VaArea", "Unsure", "Canary", "Phi", "Result",
	"Alloca", "SetSP", "StoreText", "FillBytes", "MoveBytes", "Land", "Copy", "Step",
}

func (k BlockKind) String() string {
	return [...]string{Goto: "goto", If: "if", Switch: "switch", Return: "return", Stop: "stop", Guard: "guard"}[k]
}

// OpName returns the name of v's operation.
func (v *Value) OpName() string {
	if v.Op < ir.NumOpcodes {
		return v.Op.String()
	}
	return opcodeNames[v.Op-ir.NumOpcodes]
}

func (v *Value) String() string {
	switch {
	case v.IsConst():
		return fmt.Sprintf("%#x:%d", v.Imm, v.Size)
	case v.Block == nil:
		return fmt.Sprintf("%s(%#x):%d", v.OpName(), int64(v.Imm), v.Size)
	}
	return fmt.Sprintf("v%d", v.ID)
}

// String lists the function, for those who work on the passes.
func (f *Func) String() string {
	var s strings.Builder
	ids := func(blocks []*Block) (list []int32) {
		for _, b := range blocks {
			list = append(list, b.ID)
		}
		return list
	}
	for _, b := range f.Blocks {
		fmt.Fprintf(&s, "b%d: from %v\n", b.ID, ids(b.Preds))
		for _, v := range slices.Concat(b.Phis, b.Values) {
			fmt.Fprintf(&s, "  %x  %v = %s:%d %v", v.PC, v, v.OpName(), v.Size, v.Args)
			if v.Imm != 0 {
				fmt.Fprintf(&s, " #%d", v.Imm)
			}
			s.WriteByte('\n')
		}
		fmt.Fprintf(&s, "  %s %v %v\n", b.Kind, b.Control, ids(b.Succs))
	}
	return s.String()
}
