package tool

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/memory"
	"rea/internal/evidence"
)

// member follows a dotted path, and returns nil when it leads nowhere.
func member(v jsontext.Value, path string) jsontext.Value {
	if path == "" {
		return v
	}
	for name := range strings.SplitSeq(path, ".") {
		memory.Need("reading a record", len(v))
		var members map[string]jsontext.Value
		if json.Unmarshal(v, &members) != nil {
			return nil
		}
		v = members[name]
	}
	return v
}

// filter returns a test for the rows that match every list of values in where.
func (p *Part) filter(view View) (func(row jsontext.Value) bool, error) {
	var lists map[string][]jsontext.Value
	shorthands, err := json.Marshal(view.shorthands())
	if err == nil {
		err = json.Unmarshal(shorthands, &lists)
	}
	if err == nil && len(view.Where) > 0 {
		err = json.Unmarshal(view.Where, &lists)
	}
	if err != nil {
		return nil, fault.Argument("view", "each member of where must be a list of values")
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if p.Filters[name] == "" {
			return nil, fault.Argument("view", "this part has no filter %q; it has %v", name,
				slices.Sorted(maps.Keys(p.Filters)))
		}
	}
	return func(row jsontext.Value) bool {
		for name, values := range lists {
			have := member(row, p.Filters[name])
			if !slices.ContainsFunc(values, func(want jsontext.Value) bool { return sameValue(have, want) }) {
				return false
			}
		}
		return true
	}, nil
}

func sameValue(a, b jsontext.Value) bool {
	a, b = a.Clone(), b.Clone()
	return a.Canonicalize() == nil && b.Canonicalize() == nil && string(a) == string(b)
}

// narrow keeps the chosen fields of a row; nil chooses all.
func (p *Part) narrow(row jsontext.Value, fields []string) (jsontext.Value, error) {
	if fields == nil || row.Kind() != '{' {
		return row, nil
	}
	members, err := Decode[map[string]jsontext.Value](row)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(members, func(name string, _ jsontext.Value) bool {
		return !slices.Contains(fields, name) && !slices.Contains(p.Keep, name)
	})
	return evidence.Canonical(members)
}
