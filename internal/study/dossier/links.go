package dossier

import (
	"context"
	"slices"

	"rea/internal/analysis"
	"rea/internal/base/term"
)

// longestLinkedString is enough of a string to tell it from the others in a function.
const longestLinkedString = 200

// Links tie a function's pseudocode to its instructions, and both to what they refer to.
type Links struct {
	Pseudocode string `json:"pseudocode"`
	Signature  string `json:"signature"`
	// Lines holds, for each line, the instructions behind it and the addresses that it names.
	Lines     [][]analysis.Address `json:"lines"`
	Variables []LinkedVariable     `json:"variables"`
	Blocks    []BasicBlock         `json:"basic_blocks"`
	Targets   []LinkedTarget       `json:"targets"`
	Comments  []Comment            `json:"comments"`
}

// A LinkedVariable is a parameter or a local of the pseudocode.
type LinkedVariable struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// A LinkedTarget is an address that the function refers to.
type LinkedTarget struct {
	Address analysis.Address   `json:"address"`
	Name    string             `json:"name,omitzero"`
	String  string             `json:"string,omitzero"`
	Sources []analysis.Address `json:"source_addresses"`
}

// Link returns the links of a function, and the limitations of its pseudocode.
func (d Describer) Link(ctx context.Context, p *Procedure) (l *Links, limitations []string, err error) {
	blocks, err := d.Blocks(ctx, p.Address)
	if err != nil {
		return nil, nil, err
	}
	l = &Links{Comments: comments(d.notes, p), Blocks: basicBlocks(blocks)}
	if d.Can(analysis.CanDecompile) {
		if code, err := d.Decompile(ctx, p.Address); err != nil {
			limitations = []string{noPseudocode(err)}
		} else {
			limitations = code.Limitations
			l.setCode(code)
		}
	}
	if d.Can(analysis.CanFollow) {
		l.Targets, err = targetsOf(ctx, d.Program, p, slices.Concat(l.Lines...))
	}
	return l, limitations, err
}

func (l *Links) setCode(code *analysis.Pseudocode) {
	l.Pseudocode, l.Signature = code.Code, code.Signature
	for _, v := range code.Variables {
		l.Variables = append(l.Variables, LinkedVariable{v.Name, v.Type})
	}
	for _, m := range code.Mentions {
		for len(l.Lines) <= m.Line {
			l.Lines = append(l.Lines, nil)
		}
		l.Lines[m.Line] = append(l.Lines[m.Line], m.Address)
	}
}

// targetsOf describes what a function's instructions refer to, and what else its pseudocode mentions.
func targetsOf(
	ctx context.Context, t *analysis.Program, p *Procedure, mentioned []analysis.Address,
) (targets []LinkedTarget, err error) {
	references, err := overBody(ctx, p, t.ReferencesFrom)
	if err != nil {
		return nil, err
	}
	stated := len(references)
	for _, at := range mentioned {
		if !p.Body.Holds(at) {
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
			target := LinkedTarget{Address: r.To}
			target.Name, err = t.NameAt(ctx, r.To)
			if err != nil {
				return nil, err
			}
			isCode := r.Kind == analysis.Calls || r.Kind == analysis.Jumps
			if text := analysis.StringHolding(texts, r.To); text != nil && !isCode {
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
