package infer

import (
	"fmt"

	"rea/internal/native/proto"
	"rea/internal/native/types/ctype"
)

// Tuple returns the struct by which a function returns in several registers or words of the stack.
// Its name spells its members, so that every function agrees on it.
func Tuple(results []proto.Scalar) *ctype.Type {
	t := &ctype.Type{Kind: ctype.Struct, Name: "results_"}
	for i, r := range results {
		member, letter := ctype.Integer(8, true), "i"
		if r.Float {
			member, letter = ctype.Float64, "f"
		} else if r.IsStack() && r.Size <= 4 {
			member, letter = ctype.Integer(4, true), "w"
		}
		t.Size = (t.Size + member.Size - 1) / member.Size * member.Size
		name := fmt.Sprintf("r%d", i)
		if r.IsError() {
			name, letter = r.Name, "e"
		}
		t.Name += letter
		t.Fields = append(t.Fields, ctype.Field{Name: name, Offset: t.Size, Type: member})
		t.Size += member.Size
	}
	return t
}
