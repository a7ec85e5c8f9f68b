package versions

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/session"
	"rea/internal/study/match"
	"rea/internal/tool"
)

type transferInput struct {
	From          string `json:"from" format:"path" help:"The build that has your annotations, or that has symbols."`
	MinConfidence int    `json:"min_confidence" default:"75" min:"0" max:"100" help:"Leave out pairs below this, in percent."`
	Overwrite     bool   `json:"overwrite" default:"false" help:"Replace annotations that the target already has."`
	DryRun        bool   `json:"dry_run" default:"false" help:"Say what would be carried, and store nothing."`
}

type carried struct {
	From       analysis.Address `json:"from"`
	To         analysis.Address `json:"to"`
	Name       string           `json:"name,omitzero"`
	Basis      string           `json:"basis"`
	Confidence float64          `json:"confidence"`
}

type leftBehind struct {
	Address analysis.Address `json:"address"`
	Reason  string           `json:"reason"`
}

type transfer struct {
	SourceSHA256 string       `json:"source_sha256"`
	Stored       bool         `json:"stored"`
	Types        int          `json:"type_declarations"`
	Carried      []carried    `json:"carried"`
	Left         []leftBehind `json:"left_behind"`
}

var _ = tool.Declare(&Tools, tool.Spec[transferInput, *transfer]{
	Info: tool.Info{
		Name: "transfer_annotations", Family: tool.Comparison, Needs: match.Needs | analysis.CanAnnotate,
		Effects: tool.ChangesSession | tool.WritesFiles, Confidence: evidence.Inferred, Detail: tool.Summary,
		Description: "Carry names, types and comments from another build to this target, or symbols from a debug build to a stripped one. " +
			"Each annotation that has no sure place here is listed with the reason.",
		Parts:   []tool.Part{{Kind: "page", Collection: "carried", Path: "carried"}, {Kind: "page", Collection: "left_behind", Path: "left_behind", Preview: true}},
		Command: tool.Command{Operands: []string{"from"}},
	},
	Run: transferAnnotations,
	Text: func(p *term.Printer, t *transfer) {
		verb := "Would annotate"
		if t.Stored {
			verb = "Annotated"
		}
		p.Line(term.Bold, "%s %d addresses; %d were left behind.", verb, len(t.Carried), len(t.Left))
		var rows [][]string
		for _, l := range t.Left {
			rows = append(rows, []string{l.Address.String(), l.Reason})
		}
		p.Table("  ", rows)
	},
})

func transferAnnotations(ctx context.Context, call *tool.Call, in transferInput) (*transfer, error) {
	file, err := session.ReadFile(in.From)
	if err != nil {
		return nil, err
	}
	if file.SHA256 == call.Target.SHA256 {
		return nil, fault.Argument("from", "%s has the same bytes as the target, so they already share their annotations", in.From)
	}
	borrowed, err := call.Session.Borrow(ctx, file)
	if err != nil {
		return nil, err
	}
	defer call.Session.Return(borrowed) //nolint:errcheck // It was only read.
	source, err := borrowed.Current()
	if err != nil {
		return nil, err
	}
	p, err := pairUp(ctx, source, call.Target)
	if err != nil {
		return nil, err
	}
	t := &transfer{SourceSHA256: file.SHA256, Stored: !in.DryRun}
	call.Record.Authority = evidence.AnalystInference
	if in.DryRun {
		return t, t.carry(ctx, p, in, call.Target, call.Target.Notes.Clone())
	}
	after, err := call.Target.Annotate(ctx, func(before *session.Target, notes *analysis.Annotations) error {
		return t.carry(ctx, p, in, before, notes)
	})
	if err == nil {
		call.Target, call.Committed = after, true
	}
	return t, err
}

// A carrier holds the state of one transfer.
type carrier struct {
	*pairing
	transferInput
	pairs     map[analysis.Address]match.Pair // by the old entry
	variables map[analysis.Address]analysis.Address
}

func (t *transfer) carry(ctx context.Context, p *pairing, in transferInput, before *session.Target, notes *analysis.Annotations) error {
	c := carrier{p, in, map[analysis.Address]match.Pair{}, p.Variables()}
	for _, pair := range p.Pairs {
		c.pairs[pair.Old.Entry] = pair
	}
	for _, declaration := range p.old.Notes.Types {
		if !slices.Contains(notes.Types, declaration) {
			types, _, err := before.Declare(notes.Types, declaration)
			if err != nil {
				return err
			}
			notes.Types, t.Types = types, t.Types+1
		}
	}
	offered, err := c.offered(ctx)
	if err != nil {
		return err
	}
	names, err := before.Names(ctx)
	if err != nil {
		return err
	}
	bearers, symbols := map[string]analysis.Address{}, map[analysis.Address]bool{}
	for _, n := range names {
		bearers[n.Name], symbols[n.Address] = n.Address, symbols[n.Address] || n.Symbol != "" && !n.Annotated
	}
	for _, from := range slices.Sorted(maps.Keys(offered)) {
		note, ours := offered[from], p.old.Notes.Addresses[from]
		to, reason := c.place(ctx, from)
		bearer, taken := bearers[note.Name]
		if reason == "" && (taken && bearer == to.To || ours.Name == "" && symbols[to.To]) {
			note.Name = "" // the target's own symbol is better than one that is inferred
		} else if reason == "" && taken {
			t.Left, note.Name = append(t.Left, leftBehind{from, "the name " + note.Name + " already belongs to " + bearer.String()}), ""
		}
		if pair, ok := c.pairs[from]; ok && pair.Changed && note.Variables != nil && reason == "" {
			t.Left, note.Variables = append(t.Left, leftBehind{from, "its code changed, so its variables may not be the same"}), nil
		}
		if _, annotated := p.old.Notes.Addresses[from]; reason != "" && (annotated || p.Old.At(from) != nil) {
			t.Left = append(t.Left, leftBehind{from, strings.TrimSpace(note.Name + " " + reason)})
		} else if reason == "" && merge(notes, to.To, note, in.Overwrite) {
			if to.Name = note.Name; note.Name != "" {
				bearers[note.Name] = to.To
			}
			t.Carried = append(t.Carried, to)
		}
	}
	return nil
}

// offered returns the source's annotations, with its symbols as names.
func (c carrier) offered(ctx context.Context) (map[analysis.Address]analysis.Annotation, error) {
	offered := c.old.Notes.Clone().Addresses
	names, err := c.old.Names(ctx)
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
func (c carrier) place(ctx context.Context, from analysis.Address) (to carried, reason string) {
	if at, ok := c.variables[from]; ok {
		return carried{From: from, To: at, Basis: "same-access", Confidence: 0.95}, ""
	}
	owner, _ := c.old.Containing(ctx, from)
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
	to = carried{From: from, To: pair.New.Entry, Basis: string(pair.Basis), Confidence: pair.Confidence}
	if from != owner.Entry {
		if to.To, paired = c.Counterpart(ctx, pair, from); !paired {
			return to, "is in code that changed"
		}
	}
	return to, ""
}

// merge adds what note says to an address, and reports whether that is anything new.
func merge(notes *analysis.Annotations, at analysis.Address, note analysis.Annotation, overwrite bool) (news bool) {
	notes.Edit(at, func(a *analysis.Annotation) {
		for field, value := range map[*string]string{&a.Name: note.Name, &a.Type: note.Type, &a.Comment: note.Comment, &a.Inline: note.Inline} {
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
