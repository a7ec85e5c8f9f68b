package match

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"rea/internal/analysis"
)

// Carried is an annotation that found its place.
type Carried struct {
	From       analysis.Address `json:"from"`
	To         analysis.Address `json:"to"`
	Name       string           `json:"name,omitzero"`
	Basis      string           `json:"basis"`
	Confidence float64          `json:"confidence"`
}

// LeftBehind is an annotation, or a part of one, that has no sure place.
type LeftBehind struct {
	Address analysis.Address `json:"address"`
	Reason  string           `json:"reason"`
}

// A Transfer says what became of one build's annotations in another.
type Transfer struct {
	Types   int          `json:"type_declarations"`
	Carried []Carried    `json:"carried"`
	Left    []LeftBehind `json:"left_behind"`
}

// TransferOptions say what may be carried.
type TransferOptions struct {
	MinConfidence int // of a pair, in percent
	Overwrite     bool
}

// A carrier holds the state of one transfer.
type carrier struct {
	*Result
	TransferOptions
	done          Transfer
	source, notes *analysis.Annotations
	pairs         map[analysis.Address]Pair // by the old entry
	variables     map[analysis.Address]analysis.Address
	// bearers has the address of each name in the target, and symbols those that its file names.
	bearers map[string]analysis.Address
	symbols map[analysis.Address]bool
}

// Carry adds the old build's annotations, source, and its symbols to notes. Those are of target, the new build.
func (r *Result) Carry(
	ctx context.Context, source *analysis.Annotations, target *analysis.Program, notes *analysis.Annotations, o TransferOptions,
) (Transfer, error) {
	c := &carrier{
		Result: r, TransferOptions: o, source: source, notes: notes, variables: r.Variables(),
		pairs: map[analysis.Address]Pair{}, bearers: map[string]analysis.Address{}, symbols: map[analysis.Address]bool{},
	}
	for _, pair := range r.Pairs {
		c.pairs[pair.Old.Entry] = pair
	}
	for _, declaration := range source.Types {
		if slices.Contains(notes.Types, declaration) {
			continue
		}
		types, _, err := target.Declare(notes.Types, declaration)
		if err != nil {
			return Transfer{}, err
		}
		notes.Types = types
		c.done.Types++
	}
	offered, err := c.offered(ctx)
	if err != nil {
		return Transfer{}, err
	}
	names, err := target.Names(ctx)
	if err != nil {
		return Transfer{}, err
	}
	for _, n := range names {
		c.bearers[n.Name] = n.Address
		c.symbols[n.Address] = c.symbols[n.Address] || n.Symbol != "" && !n.Annotated
	}
	for _, from := range slices.Sorted(maps.Keys(offered)) {
		c.carry(ctx, from, offered[from])
	}
	return c.done, nil
}

func (c *carrier) leave(from analysis.Address, reason string) {
	c.done.Left = append(c.done.Left, LeftBehind{from, reason})
}

// carry moves what is offered for one address, less what would be wrong in the target.
func (c *carrier) carry(ctx context.Context, from analysis.Address, note analysis.Annotation) {
	given, annotated := c.source.Addresses[from]
	to, reason := c.place(ctx, from)
	if reason != "" {
		if annotated || c.Old.At(from) != nil {
			c.leave(from, strings.TrimSpace(note.Name+" "+reason))
		}
		return
	}
	switch bearer, taken := c.bearers[note.Name]; {
	case taken && bearer == to.To, given.Name == "" && c.symbols[to.To]:
		note.Name = "" // the target's own symbol is better than one that is inferred
	case taken:
		c.leave(from, "the name "+note.Name+" already belongs to "+bearer.String())
		note.Name = ""
	}
	if c.pairs[from].Changed && note.Variables != nil {
		c.leave(from, "its code changed, so its variables may not be the same")
		note.Variables = nil
	}
	if !merge(c.notes, to.To, note, c.Overwrite) {
		return
	}
	to.Name = note.Name
	if note.Name != "" {
		c.bearers[note.Name] = to.To
	}
	c.done.Carried = append(c.done.Carried, to)
}

// offered returns the source's annotations, with its symbols as names.
func (c *carrier) offered(ctx context.Context) (map[analysis.Address]analysis.Annotation, error) {
	offered := c.source.Clone().Addresses
	names, err := c.Old.program.Names(ctx)
	for _, n := range names {
		if n.Primary && n.Symbol != "" && (n.Kind == analysis.DataName || c.Old.At(n.Address) != nil) {
			note := offered[n.Address]
			note.Name = n.Name
			offered[n.Address] = note
		}
	}
	return offered, err
}

// place finds where an old address is now, or says why it cannot.
func (c *carrier) place(ctx context.Context, from analysis.Address) (to Carried, reason string) {
	if at, ok := c.variables[from]; ok {
		return Carried{From: from, To: at, Basis: "same-access", Confidence: 0.95}, ""
	}
	owner, _ := c.Old.program.Containing(ctx, from)
	if owner == nil {
		return to, "is not read or written by any unchanged function"
	}
	pair, paired := c.pairs[owner.Entry]
	switch {
	case !paired:
		return to, "has no counterpart"
	case pair.Confidence*100 < float64(c.MinConfidence):
		return to, "is paired with " + pair.New.Entry.String() + " below min_confidence"
	}
	to = Carried{From: from, To: pair.New.Entry, Basis: string(pair.Basis), Confidence: pair.Confidence}
	if from != owner.Entry {
		to.To, paired = c.Counterpart(ctx, pair, from)
		if !paired {
			return to, "is in code that changed"
		}
	}
	return to, ""
}

// merge adds what note says to an address, and reports whether that is anything new.
func merge(notes *analysis.Annotations, at analysis.Address, note analysis.Annotation, overwrite bool) (news bool) {
	notes.Edit(at, func(a *analysis.Annotation) {
		fields := map[*string]string{
			&a.Name: note.Name, &a.Type: note.Type, &a.Comment: note.Comment, &a.Inline: note.Inline,
		}
		for field, value := range fields {
			if value != "" && *field != value && (overwrite || *field == "") {
				*field, news = value, true
			}
		}
		for id, v := range note.Variables {
			if old, has := a.Variables[id]; old != v && (overwrite || !has) {
				a.Variables[id], news = v, true
			}
		}
		news = news || a.Bookmark == nil && note.Bookmark != nil
		a.Bookmark = cmp.Or(a.Bookmark, note.Bookmark)
	})
	return news
}
