package indexed

import (
	"cmp"
	"context"
	"slices"

	"rea/internal/analysis"
)

// ReferencesTo implements analysis.References.
func (e *Engine) ReferencesTo(ctx context.Context, target analysis.Range) ([]analysis.Reference, error) {
	return ask(ctx, e, func(t *tables) []analysis.Reference { return t.referencesTo(target) })
}

// ReferencesFrom implements analysis.References.
func (e *Engine) ReferencesFrom(ctx context.Context, source analysis.Range) ([]analysis.Reference, error) {
	return ask(ctx, e, func(t *tables) []analysis.Reference { return t.referencesFrom(source) })
}

// Uses implements analysis.References.
func (e *Engine) Uses(ctx context.Context, target analysis.Range) ([]analysis.Use, error) {
	return ask(ctx, e, func(t *tables) (uses []analysis.Use) {
		for _, r := range t.referencesTo(target) {
			if fn := t.holding(r.From); fn != nil {
				uses = append(uses, analysis.Use{Procedure: fn.Procedure, From: r.From})
				continue
			}
			uses = append(uses, t.throughTable(r.From)...)
		}
		return uses
	})
}

// throughTable finds the code that refers to a word of data, or else to the nearest start of the run of pointers that it is in.
func (t *tables) throughTable(word analysis.Address) (uses []analysis.Use) {
	const widestRow, mostRows = 64, 4096
	for end, rows := word+1, 0; uses == nil && rows < mostRows; rows++ {
		earlier := t.referencesFrom(analysis.Range{Start: word - min(word, widestRow), End: word})
		for _, r := range t.referencesTo(analysis.Range{Start: word, End: end}) {
			if fn := t.holding(r.From); fn != nil {
				uses = append(uses, analysis.Use{Procedure: fn.Procedure, From: r.From, Table: r.To})
			}
		}
		if len(earlier) == 0 || earlier[len(earlier)-1].Kind != analysis.Points {
			break
		}
		word, end = earlier[len(earlier)-1].From, word
	}
	return uses
}

func transfers(r analysis.Reference) bool {
	return r.Kind == analysis.Calls || r.Kind == analysis.Jumps
}

// Callers implements analysis.References.
func (e *Engine) Callers(ctx context.Context, entry analysis.Address) (callers []analysis.Procedure, err error) {
	t, _, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	for _, r := range t.referencesTo(analysis.At(entry)) {
		if fn := t.holding(r.From); fn != nil && transfers(r) && (fn.Entry != entry || r.Kind == analysis.Calls) {
			callers = append(callers, fn.Procedure)
		}
	}
	return distinct(callers), nil
}

// Callees implements analysis.References.
func (e *Engine) Callees(ctx context.Context, entry analysis.Address) (callees []analysis.Procedure, err error) {
	t, caller, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	for _, code := range t.body(caller) {
		for _, r := range t.referencesFrom(code) {
			if fn := t.at(r.To); fn != nil && transfers(r) && (fn.Entry != entry || r.Kind == analysis.Calls) {
				callees = append(callees, fn.Procedure)
			}
		}
	}
	return distinct(callees), nil
}

// UnresolvedCalls implements analysis.References. It sees them only where there are instructions.
func (e *Engine) UnresolvedCalls(ctx context.Context, entry analysis.Address) (sites []analysis.Address, err error) {
	t, fn, err := e.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	for _, code := range t.body(fn) {
		instructions, err := e.Instructions(ctx, code)
		if err != nil {
			return nil, err
		}
		for _, i := range instructions {
			if (i.Flow == "indirect_call" || i.Flow == "indirect_jump") && !slices.ContainsFunc(t.referencesFrom(analysis.At(i.Address)), transfers) {
				sites = append(sites, i.Address)
			}
		}
	}
	return sites, nil
}

func distinct(procedures []analysis.Procedure) []analysis.Procedure {
	slices.SortFunc(procedures, func(a, b analysis.Procedure) int { return cmp.Compare(a.Entry, b.Entry) })
	return slices.CompactFunc(procedures, func(a, b analysis.Procedure) bool { return a.Entry == b.Entry })
}
