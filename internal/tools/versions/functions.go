package versions

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"rea/internal/analysis"
	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/base/textdiff"
	"rea/internal/session"
	"rea/internal/study/match"
)

// Changes are shown by weight. That of a function starts at functionWeight.
const (
	movedWeight    = 0.1
	fileWeight     = 0.5
	functionWeight = 1

	maxListed   = 8
	longestItem = 120
)

// A delta is what a function has gained and lost.
type delta struct {
	Added   []string `json:"added,omitzero"`
	Removed []string `json:"removed,omitzero"`
	More    int      `json:"more,omitzero"`
}

// deltaOf returns nil if nothing came or went.
func deltaOf(before, after []string) *delta {
	d := &delta{}
	only := func(in, notIn []string) (items []string) {
		others := slices.Sorted(slices.Values(notIn))
		for _, item := range in {
			if _, shared := slices.BinarySearch(others, item); !shared && len(items) < maxListed {
				items = append(items, term.Clip(item, longestItem))
			} else if !shared {
				d.More++
			}
		}
		return items
	}
	if d.Added, d.Removed = only(after, before), only(before, after); d.Added == nil && d.Removed == nil {
		return nil
	}
	return d
}

func (d *delta) size() float64 {
	if d == nil {
		return 0
	}
	return float64(len(d.Added) + len(d.Removed))
}

// A pairing is two programs with their functions matched.
type pairing struct {
	*match.Result
	old, new *session.Target
	partner  map[*match.Function]*match.Function // of each old function

	// pairPlain sets these.
	annotatedOld, annotatedNew *session.Target
	oldNames, newNames         map[string]*match.Function
}

func pairUp(ctx context.Context, older, newer *session.Target) (*pairing, error) {
	var builds [2]*match.Build
	for i, target := range []*session.Target{older, newer} {
		if !target.Can(match.Needs) {
			return nil, fault.New(fault.CapabilityUnavailable, "provider %s cannot read the functions of %s", target.Profile.Provider.ID, target.Path)
		}
		var err error
		if builds[i], err = match.Read(ctx, &target.Program); err != nil {
			return nil, err
		}
	}
	if a, b := older.Header(), newer.Header(); a.Language != b.Language {
		return nil, fault.New(fault.InvalidRequest, "%s (%s) and %s (%s) hold different kinds of code", older.Path, a.Format, newer.Path, b.Format).
			Try("Give two versions of one program.")
	}
	result, err := match.Builds(ctx, builds[0], builds[1])
	if err != nil {
		return nil, err
	}
	p := &pairing{Result: result, old: older, new: newer, partner: map[*match.Function]*match.Function{}}
	for _, pair := range result.Pairs {
		p.partner[pair.Old] = pair.New
	}
	return p, nil
}

func (d *differ) borrow(ctx context.Context, file *session.File) (*session.Target, error) {
	target, err := d.call.Session.BorrowFrom(ctx, file, d.provider)
	if err != nil {
		return nil, err
	}
	d.borrowed = append(d.borrowed, target)
	return target.Current()
}

// programs adds the changes between two programs. If there are none, it returns how their files differ.
func (d *differ) programs(ctx context.Context, at heading, a, b *session.File) (remainder string, err error) {
	analysis.Progress(ctx, "comparing %s", b.Path)
	older, err := d.borrow(ctx, a)
	if err != nil {
		return "", err
	}
	newer, err := d.borrow(ctx, b)
	if err != nil {
		return "", err
	}
	p, err := pairPlain(ctx, older, newer)
	if err != nil {
		return "", err
	}
	found := len(d.Changes)
	if x, y := older.Header().Architecture, newer.Header().Architecture; x != y {
		d.call.Limit(fmt.Sprintf("The builds are for %s and %s, so no function has the same code in both.", x, y))
	}
	for _, pair := range p.Pairs {
		if !pair.Changed {
			d.Functions.Unchanged++
			continue
		}
		c := p.change(ctx, at, changed, pair.Old, pair.New)
		c.Basis, c.Confidence = string(pair.Basis), pair.Confidence
		c.Note = cmp.Or(c.Note, describeTurns(pair.Turns))
		d.Changes, d.Functions.Changed = append(d.Changes, c), d.Functions.Changed+1
	}
	for _, doubt := range p.Unresolved {
		c := p.change(ctx, at, doubtful, doubt.Old, doubt.New)
		c.Confidence, c.Note = doubt.Similarity, "either one function, much changed, or one removed and one added"
		d.Changes, d.Functions.Unresolved = append(d.Changes, c), d.Functions.Unresolved+1
	}
	for _, f := range p.Added {
		d.Changes, d.Functions.Added = append(d.Changes, p.change(ctx, at, added, nil, f)), d.Functions.Added+1
	}
	for _, f := range p.Removed {
		d.Changes, d.Functions.Removed = append(d.Changes, p.change(ctx, at, removed, f, nil)), d.Functions.Removed+1
	}
	data, err := p.dataChanges(ctx, at)
	if err != nil {
		return "", err
	}
	d.Changes = append(d.Changes, data...)
	if len(d.Changes) == found {
		return p.remainder(ctx), ctx.Err()
	}
	return "", ctx.Err()
}

// describeTurns names the variables that a function uses in place of others.
func describeTurns(turns []match.Turn) string {
	var parts []string
	for _, t := range turns[:min(len(turns), maxListed)] {
		if t.Old == t.New {
			parts = append(parts, term.Clip(t.New, longestItem)+" is now another variable")
		} else {
			parts = append(parts, "uses "+term.Clip(t.New, longestItem)+" in place of "+term.Clip(t.Old, longestItem))
		}
	}
	return strings.Join(parts, "; ")
}

// change describes what became of a function. One of a and b may be nil.
func (p *pairing) change(ctx context.Context, at heading, status string, a, b *match.Function) *change {
	c := &change{heading: at, render: func(ctx context.Context) (*alignment, error) { return p.diff(ctx, a, b) }}
	c.Status = status
	var before, after match.Function
	var oldCode, newCode, oldCalls, newCalls []string
	if a != nil {
		before, c.Function, c.Old = *a, a.Name, a.Entry.String()
		oldCode, _ = p.Old.Code(ctx, a)
	}
	if b != nil {
		after, c.Function, c.New = *b, b.Name, b.Entry.String()
		newCode, _ = p.New.Code(ctx, b)
	}
	if a != nil && a.Name != c.Function && !a.Unnamed() {
		c.OldName = a.Name
	}
	for _, f := range before.Callees {
		oldCalls = append(oldCalls, p.newName(f))
	}
	for _, f := range after.Callees {
		newCalls = append(newCalls, f.Name)
	}
	c.Strings, c.Imports, c.Calls = deltaOf(wordy(before.Strings), wordy(after.Strings)), deltaOf(before.Imports, after.Imports), deltaOf(oldCalls, newCalls)
	for _, f := range []match.Function{before, after} {
		if f.Err != nil {
			c.Status, c.Note = unknown, "its code could not be read: "+fault.From(f.Err).Message
		}
	}
	// New text and new dependencies say most about intent. Size counts only as far as a reader
	// can take it in, since a compiler that chose registers anew changes every line.
	const readable = 64
	lost, gained := textdiff.Count(textdiff.Edits(oldCode, newCode))
	size := math.Log2(readable) - math.Abs(math.Log2(float64(1+lost+gained)/readable))
	c.weight = 2*math.Log2(1+c.Strings.size()) + 2*math.Log2(1+c.Imports.size()) + math.Log2(1+c.Calls.size()) + max(size, 0)
	if status != changed {
		c.weight /= 2
	}
	c.weight = functionWeight + math.Round(c.weight*100)/100
	return c
}

// wordy leaves out the tables of bytes that only happen to read as text.
func wordy(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		letters := len(text) - len(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return -1
			}
			return r
		}, text))
		return len(text) > 3 && 4*letters < len(text)
	})
}

// newName is what an old function is called in the new build.
func (p *pairing) newName(f *match.Function) string {
	if partner := p.partner[f]; partner != nil {
		return partner.Name
	}
	return f.Name
}
