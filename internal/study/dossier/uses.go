package dossier

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
)

// Uses are the references to an address, and the string there if it is in one.
type Uses struct {
	String *String `json:"string,omitzero"`
	Total  int     `json:"total"`
	Items  []Use   `json:"items"`
}

// throughTable is the kind of a use by code that names a table which points to the address.
const throughTable analysis.ReferenceKind = "table"

// A Use is one of Uses.
type Use struct {
	Address     analysis.Address       `json:"address"`
	Kind        analysis.ReferenceKind `json:"kind"`
	Procedure   *Named                 `json:"procedure"`
	Instruction string                 `json:"instruction,omitzero"`
}

// UsesOf returns at most so many uses of an address, those by code first.
func UsesOf(ctx context.Context, t *analysis.Program, address analysis.Address, most int) (*Uses, error) {
	texts, err := t.Strings(ctx, "")
	if err != nil {
		return nil, err
	}
	u, wanted := &Uses{}, analysis.At(address)
	if text := analysis.StringHolding(texts, address); text != nil {
		// A linker lets one string be the tail of another.
		u.String, wanted = new(StringOf(*text)), text.Range()
	}
	references, err := referencesTo(ctx, t, wanted)
	if err != nil {
		return nil, err
	}
	u.Total = len(references)
	for _, r := range references[:min(u.Total, most)] {
		item := Use{Address: r.From, Kind: r.Kind}
		owner, err := t.Containing(ctx, r.From)
		if err != nil {
			return nil, err
		}
		if owner != nil {
			item.Procedure = &Named{owner.Entry, owner.Name}
			code, err := t.Instructions(ctx, analysis.At(r.From))
			if err != nil {
				return nil, err
			} else if len(code) > 0 {
				item.Instruction = code[0].Text
			}
		}
		u.Items = append(u.Items, item)
	}
	return u, nil
}

// referencesTo also looks past what would be a dead end: a stub, or a word in the middle of a table.
func referencesTo(ctx context.Context, t *analysis.Program, wanted analysis.Range) ([]analysis.Reference, error) {
	direct, err := t.ReferencesTo(ctx, wanted)
	if err != nil {
		return nil, err
	}
	var code, data []analysis.Reference
	for _, r := range direct {
		found := []analysis.Reference{r}
		if r.Kind == analysis.Points {
			data = append(data, r)
			continue
		} else if r.Kind == analysis.Jumps {
			if stub, err := stubAt(ctx, t, r.From); err != nil {
				return nil, err
			} else if stub != nil && wanted.Contains(*stub.Thunk) {
				found, err = t.ReferencesTo(ctx, analysis.At(stub.Entry))
				if err != nil {
					return nil, err
				}
			}
		}
		code = append(code, found...)
	}
	if data != nil {
		users, err := t.Uses(ctx, wanted)
		if err != nil {
			return nil, err
		}
		for _, user := range users {
			if user.Table != 0 {
				code = append(code, analysis.Reference{From: user.From, Kind: throughTable})
			}
		}
	}
	slices.SortStableFunc(code, func(a, b analysis.Reference) int { return cmp.Compare(a.From, b.From) })
	return slices.CompactFunc(append(code, data...), func(a, b analysis.Reference) bool { return a.From == b.From }), nil
}

// stubAt returns the function at an address if it only jumps to its namesake, as a library's calls to its own exports do.
func stubAt(ctx context.Context, t *analysis.Program, address analysis.Address) (*analysis.Procedure, error) {
	p, err := t.Containing(ctx, address)
	if p == nil || p.Thunk == nil {
		return nil, err
	}
	if name, err := t.NameAt(ctx, *p.Thunk); name != p.Name {
		return nil, err
	}
	return p, nil
}
