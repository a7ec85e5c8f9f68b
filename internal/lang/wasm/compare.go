package wasm

import (
	"cmp"
	"maps"
	"slices"
)

// A Member names an import or an export.
type Member struct {
	Direction string `json:"direction"`
	Module    string `json:"module,omitzero"`
	Name      string `json:"name"`
}

// An Interface holds the types under each name. An import may be declared more than once.
type Interface map[Member][]string

// InterfaceOf returns what a module asks of its host and gives it.
func InterfaceOf(imports []Import, exports []Export) Interface {
	all := Interface{}
	for _, x := range imports {
		key := Member{"import", x.Module, x.Name}
		all[key] = append(all[key], x.Kind+" "+x.Type)
	}
	for _, x := range exports {
		all[Member{"export", "", x.Name}] = []string{x.Kind + " " + x.Type}
	}
	for key, types := range all {
		slices.Sort(types)
		all[key] = slices.Compact(types)
	}
	return all
}

// A Change is a member that came, went or got another type.
type Change struct {
	Member
	Classification string   `json:"classification"`
	Left           []string `json:"left"`
	Right          []string `json:"right"`
	// Breaking says that a host written for the left module may not work with the right.
	Breaking bool `json:"breaking"`
}

// Compare returns how two interfaces differ, and how many members do not.
func Compare(left, right Interface) (changes []Change, unchanged int) {
	both := maps.Clone(left)
	maps.Copy(both, right)
	for _, m := range slices.SortedFunc(maps.Keys(both), func(a, b Member) int {
		return cmp.Or(cmp.Compare(a.Direction, b.Direction), cmp.Compare(a.Module, b.Module), cmp.Compare(a.Name, b.Name))
	}) {
		x := Change{m, "changed", left[m], right[m], true}
		switch {
		case slices.Equal(x.Left, x.Right):
			unchanged++
			continue
		case x.Left == nil:
			x.Classification, x.Breaking = "added", m.Direction == "import"
		case x.Right == nil:
			x.Classification, x.Breaking = "removed", m.Direction == "export"
		}
		changes = append(changes, x)
	}
	return changes, unchanged
}
