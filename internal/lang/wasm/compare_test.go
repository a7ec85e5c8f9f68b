package wasm

import (
	"fmt"
	"slices"
	"testing"
)

func TestAChangeBreaksAHostThatLacksAnImportOrUsesAnExport(t *testing.T) {
	left := InterfaceOf([]Import{{Name: "dropped"}}, []Export{{Name: "kept"}, {Name: "lost"}, {Name: "retyped", Type: "i32"}})
	right := InterfaceOf([]Import{{Name: "wanted"}}, []Export{{Name: "kept"}, {Name: "new"}, {Name: "retyped", Type: "i64"}})
	changes, unchanged := Compare(left, right)
	var got []string
	for _, c := range changes {
		got = append(got, fmt.Sprint(c.Name, " ", c.Classification, " ", c.Breaking))
	}
	want := []string{
		"lost removed true", "new added false", "retyped changed true", "dropped removed false", "wanted added true",
	}
	if !slices.Equal(got, want) || unchanged != 1 {
		t.Errorf("%q, and %d unchanged", got, unchanged)
	}
}
