package locate

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/session"
	"rea/internal/tool"
)

const needs = analysis.CanList | analysis.CanFollow | analysis.CanDisassemble | analysis.CanDecompile

// program is the corpus of a target, in any language. Its IDs and anchors are addresses.
type program struct{ target *session.Target }

// programScope searches one open target, which becomes the current one.
func programScope(ctx context.Context, call *tool.Call, d *session.Document) (*scope, error) {
	if err := call.Use(ctx, d, needs); err != nil {
		return nil, err
	}
	call.Session.MakeCurrent(d)
	return &scope{corpora: []corpus{program{call.Target}}}, nil
}

func (m program) Target() *session.Target { return m.target }

func (m program) Path() string { return m.target.Path }

func (m program) Identity() string {
	return m.target.SHA256 + m.target.Profile.Digest + m.target.NotesDigest
}

func unitOf(p analysis.Procedure) unit {
	return unit{ID: uint64(p.Entry), Name: p.Name, Location: p.Entry.String()}
}

// isStub reports whether p only stands in for code elsewhere, with no name of its own.
func isStub(p analysis.Procedure) bool { return p.External || p.Thunk != nil && p.Symbol == "" }

func (m program) Units(ctx context.Context) (units []unit, err error) {
	procedures, err := m.target.Procedures(ctx)
	for _, p := range procedures {
		if !isStub(p) {
			units = append(units, unitOf(p))
		}
	}
	return units, err
}

func (m program) Clues(ctx context.Context) ([]clue, error) {
	texts, err := m.target.Strings(ctx, "")
	if err != nil {
		return nil, err
	}
	names, err := m.target.Names(ctx)
	if err != nil {
		return nil, err
	}
	language := m.target.Header().Language
	clues := make([]clue, 0, len(texts)+len(names))
	for _, s := range texts {
		clues = append(clues, clue{stringClue, s.Value, uint64(s.Address), uint64(s.Size)})
	}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := clue{Kind: globalClue, Text: name.Name, ID: uint64(name.Address)}
		if name.Kind == analysis.ImportName {
			c.Kind = importClue
		} else if name.Kind == analysis.DataName && language == "javascript" {
			c.Kind = propertyClue
		} else if name.Kind == analysis.FunctionName {
			p, err := m.target.Containing(ctx, name.Address)
			switch {
			case err != nil:
				return nil, err
			case p != nil && p.External:
				c.Kind = importClue
			case p == nil || p.Unnamed() || isStub(*p):
				continue
			default:
				c.Kind = nameClue
			}
			if open := strings.IndexByte(c.Text, '('); open > 0 && language != "" && language != "javascript" {
				c.Text = c.Text[:open] // the types of its parameters say little of what it does
			}
		}
		clues = append(clues, c)
	}
	return clues, nil
}

func (m program) Uses(ctx context.Context, c clue, reach int) (uses []use, err error) {
	start := analysis.Address(c.ID)
	var found []analysis.Use
	switch {
	case c.Kind == nameClue:
		var p *analysis.Procedure
		if p, err = m.target.Containing(ctx, start); p != nil {
			found = []analysis.Use{{Procedure: *p}}
		}
	case c.Kind == stringClue && c.Extent == uint64(len(c.Text)):
		found, err = m.target.Uses(ctx, analysis.Range{Start: start, End: start + analysis.Address(reach)})
	default:
		found, err = m.target.Uses(ctx, analysis.At(start))
	}
	sizes := map[analysis.Address]int{}
	for _, f := range found {
		if err != nil || isStub(f.Procedure) {
			continue
		}
		if sizes[f.Procedure.Entry] == 0 {
			sizes[f.Procedure.Entry], err = m.size(ctx, f.Procedure.Entry)
		}
		u := use{unit: unitOf(f.Procedure)}
		if u.Size = sizes[f.Procedure.Entry]; f.From != 0 {
			u.Site, u.Anchors = f.From.String(), []uint64{c.ID, uint64(f.From)}
		}
		if f.Table != 0 {
			u.Through, u.Anchors = f.Table.String(), []uint64{uint64(f.Table), uint64(f.From)}
		}
		uses = append(uses, u)
	}
	return uses, err
}

func (m program) size(ctx context.Context, entry analysis.Address) (size int, err error) {
	blocks, err := m.target.Blocks(ctx, entry)
	for _, b := range blocks {
		size += int(b.End - b.Start)
	}
	return size, err
}

func (m program) Callers(ctx context.Context, u unit) (callers, takers []string, err error) {
	entry := analysis.Address(u.ID)
	calling, err := m.target.Callers(ctx, entry)
	for _, p := range calling {
		if !isStub(p) {
			callers = append(callers, p.Name)
		}
	}
	if err != nil || len(callers) > 0 {
		return callers, nil, err
	}
	uses, err := m.target.Uses(ctx, analysis.At(entry))
	for _, found := range uses {
		if p := found.Procedure; !isStub(p) && p.Entry != entry && !slices.Contains(takers, p.Name) {
			takers = append(takers, p.Name)
		}
	}
	return nil, takers, err
}

func (m program) Source(ctx context.Context, u unit) (source, error) {
	code, err := m.target.Decompile(ctx, analysis.Address(u.ID))
	if err != nil {
		return source{}, err
	}
	s := source{Code: code.Code, Limitations: code.Limitations, Origin: code.Origin, Original: code.OriginalSource}
	s.Lines = func(anchor uint64) (lines []int) {
		for _, mention := range code.Mentions {
			if uint64(mention.Address) == anchor {
				lines = append(lines, mention.Line)
			}
		}
		return lines
	}
	if m.target.Header().Language == "javascript" {
		s.Nested = func(line int) *unit {
			if p, _ := m.target.Nested(ctx, analysis.Address(u.ID), code, line); p != nil {
				return new(unitOf(*p))
			}
			return nil
		}
	}
	return s, nil
}

func (m program) Expand(u unit, maxTokens int) *tool.Next {
	return tool.PseudocodeCall(m.target.Handle(), u.Location, maxTokens)
}
