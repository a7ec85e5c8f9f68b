package code

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/session"
	"rea/internal/tool"
)

// longestLinkedString is enough of a string to tell it from the others in a function.
const longestLinkedString = 200

// links tie a function's pseudocode to its instructions, and both to what they refer to.
type links struct {
	Pseudocode string `json:"pseudocode"`
	Signature  string `json:"signature"`
	// Lines holds, for each line, the instructions behind it and the addresses that it names.
	Lines     [][]analysis.Address `json:"lines"`
	Variables []linkedVariable     `json:"variables"`
	Blocks    []basicBlock         `json:"basic_blocks"`
	Targets   []linkedTarget       `json:"targets"`
	Comments  []comment            `json:"comments"`
}

type linkedVariable struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// A linkedTarget is an address that the function refers to.
type linkedTarget struct {
	Address analysis.Address   `json:"address"`
	Name    string             `json:"name,omitzero"`
	String  string             `json:"string,omitzero"`
	Sources []analysis.Address `json:"source_addresses"`
}

func link(ctx context.Context, call *tool.Call, p *procedure) (*links, error) {
	t := call.Target
	blocks, err := t.Blocks(ctx, p.Address)
	if err != nil {
		return nil, err
	}
	l := &links{Comments: comments(t.Notes, p), Blocks: each(blocks, func(b analysis.Block) basicBlock { return basicBlock{b.Start, b.End, b.Successors} })}
	if t.Can(analysis.CanDecompile) {
		if code, err := t.Decompile(ctx, p.Address); err != nil {
			call.Limit("There is no pseudocode: " + fault.From(err).Message)
		} else {
			call.Limit(code.Limitations...)
			l.setCode(code)
		}
	}
	if t.Can(analysis.CanFollow) {
		l.Targets, err = targetsOf(ctx, t, p, slices.Concat(l.Lines...))
	}
	return l, err
}

func (l *links) setCode(code *analysis.Pseudocode) {
	l.Pseudocode, l.Signature = code.Code, code.Signature
	l.Variables = each(code.Variables, func(v analysis.Variable) linkedVariable { return linkedVariable{v.Name, v.Type} })
	for _, m := range code.Mentions {
		for len(l.Lines) <= m.Line {
			l.Lines = append(l.Lines, nil)
		}
		l.Lines[m.Line] = append(l.Lines[m.Line], m.Address)
	}
}

// targetsOf describes what a function's instructions refer to, and what else its pseudocode mentions.
func targetsOf(ctx context.Context, t *session.Target, p *procedure, mentioned []analysis.Address) (targets []linkedTarget, err error) {
	references, err := overBody(ctx, p, t.ReferencesFrom)
	if err != nil {
		return nil, err
	}
	stated := len(references)
	for _, at := range mentioned {
		if !slices.ContainsFunc(p.Body.Ranges, func(r inclusiveRange) bool { return r.Start <= at && at <= r.End }) {
			references = append(references, analysis.Reference{To: at})
		}
	}
	texts, err := t.Strings(ctx, "")
	if err != nil {
		return nil, err
	}
	places := map[analysis.Address]int{}
	for i, r := range references {
		if stub, err := stubAt(ctx, t, r.To); err != nil {
			return nil, err
		} else if stub != nil && stub.Entry != p.Address {
			r.To = *stub.Thunk
		}
		if _, known := places[r.To]; !known {
			target := linkedTarget{Address: r.To}
			if target.Name, err = t.NameAt(ctx, r.To); err != nil {
				return nil, err
			}
			if text := analysis.StringHolding(texts, r.To); text != nil && r.Kind != analysis.Calls && r.Kind != analysis.Jumps {
				target.String = term.Clip(tailOf(text, r.To), longestLinkedString)
			}
			places[r.To], targets = len(targets), append(targets, target)
		}
		if target := &targets[places[r.To]]; i < stated {
			target.Sources = append(target.Sources, r.From)
		}
	}
	return targets, nil
}

// tailOf returns a string from an address inside it on, where its bytes are stored as they are shown.
func tailOf(s *analysis.String, from analysis.Address) string {
	if s.Size != len(s.Value) {
		return s.Value
	}
	return s.Value[from-s.Address:]
}

// uses are the references to an address, and the string there if it is in one.
type uses struct {
	String *stringRow `json:"string,omitzero"`
	Total  int        `json:"total"`
	Items  []use      `json:"items"`
}

// throughTable is the kind of a use by code that names a table which points to the address.
const throughTable analysis.ReferenceKind = "table"

type use struct {
	Address     analysis.Address       `json:"address"`
	Kind        analysis.ReferenceKind `json:"kind"`
	Procedure   *named                 `json:"procedure"`
	Instruction string                 `json:"instruction,omitzero"`
}

func usesOf(ctx context.Context, t *session.Target, address analysis.Address, most int) (*uses, error) {
	texts, err := t.Strings(ctx, "")
	if err != nil {
		return nil, err
	}
	u, wanted := &uses{}, analysis.At(address)
	if text := analysis.StringHolding(texts, address); text != nil {
		// A linker lets one string be the tail of another.
		u.String, wanted = new(stringRowOf(*text)), text.Range()
	}
	references, err := referencesTo(ctx, t, wanted)
	if err != nil {
		return nil, err
	}
	u.Total = len(references)
	for _, r := range references[:min(u.Total, most)] {
		item := use{Address: r.From, Kind: r.Kind}
		owner, err := t.Containing(ctx, r.From)
		if err != nil {
			return nil, err
		}
		if owner != nil {
			item.Procedure = &named{owner.Entry, owner.Name}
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
func referencesTo(ctx context.Context, t *session.Target, wanted analysis.Range) ([]analysis.Reference, error) {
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
				if found, err = t.ReferencesTo(ctx, analysis.At(stub.Entry)); err != nil {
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
func stubAt(ctx context.Context, t *session.Target, address analysis.Address) (*analysis.Procedure, error) {
	p, err := t.Containing(ctx, address)
	if p == nil || p.Thunk == nil {
		return nil, err
	}
	if name, err := t.NameAt(ctx, *p.Thunk); name != p.Name {
		return nil, err
	}
	return p, nil
}
